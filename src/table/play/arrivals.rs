//! Room, names and initiative for those who come into a fight.

use crate::dice::RollType;
use crate::framework::{Context, Stop, refuse};
use crate::health::Vitals;
use crate::i18n::{Message, Text, msg};
use crate::ids::{CreatureId, UserId};
use crate::records::{CreatureRecord, NotLoaded};
use crate::rules::creature::Creature;
use crate::rules::fight::{Combatant, Fight, MAX_COMBATANTS};
use crate::rules::resolver::{Answers, Called, Deed, Ready};
use crate::rules::sheet::{Sheet, Test};
use crate::rules::vocabulary::{means_me, means_party};
use crate::table::input::who::comparable;
use crate::table::state::scene::Run;
use crate::table::state::{access, characters, tallies};
use crate::table::view::{events, rolling, rolls};

const MAX_NAME_LENGTH: usize = 100;
/// Characters and summons together, so that no player can fill a fight.
const MAX_OF_PLAYER: usize = 12;

/// Refuses more combatants than a fight holds, or than one player may bring.
pub fn check_room(cx: &mut Context, fight: &Fight, count: usize) -> Result<(), Stop> {
    if !fight.has_room_for(count) {
        return refuse(msg!("combat-full", most = MAX_COMBATANTS));
    }
    if fitting(cx, fight, count)? < count {
        return refuse(msg!("combat-too-many-of-player", most = MAX_OF_PLAYER));
    }
    Ok(())
}

/// How many of `count` more combatants the caller may still bring.
pub fn fitting(cx: &mut Context, fight: &Fight, count: usize) -> Result<usize, NotLoaded> {
    let room = MAX_OF_PLAYER.saturating_sub(fight.run_by(cx.me()).len());
    Ok(if count <= room || access::runs(cx, fight)? { count } else { room })
}

/// The ids for `count` more monsters, if there is room for them.
pub fn make_room(cx: &mut Context, fight: &Fight, count: usize) -> Result<Vec<CreatureId>, Stop> {
    check_room(cx, fight, count)?;
    let channel = cx.here()?.channel;
    let id = |number| CreatureId::Monster { channel, fight: fight.id, number };
    Ok((fight.next_number()..).take(count).map(id).collect())
}

/// The names for `count` more monsters. They are numbered if there are several or the name is
/// taken, going on from the highest number in the fight.
pub fn names_for(typed: &str, count: usize, others: &[&Combatant]) -> Result<Vec<String>, Message> {
    let name = typed.split_whitespace().collect::<Vec<_>>().join(" ");
    let base = comparable(&name);
    if base.replace(',', "").is_empty() || name.chars().count() > MAX_NAME_LENGTH {
        return Err(msg!("bad-name", longest = MAX_NAME_LENGTH));
    }
    if means_me(&name) || means_party(&name) {
        return Err(msg!("combat-reserved-name", name = name));
    }
    let monsters = others.iter().filter(|each| each.creature.is_monster());
    let numbers =
        monsters.filter_map(|monster| match comparable(&monster.name).strip_prefix(&base)? {
            "" => Some(1),
            _ if base.ends_with(|c: char| c.is_ascii_digit()) => None,
            number => number.parse::<u16>().ok(),
        });
    Ok(match numbers.max() {
        None if count == 1 => vec![name],
        highest => {
            let is_free = |name: &String| {
                others.iter().all(|each| comparable(&each.name) != comparable(name))
            };
            let numbered =
                (u32::from(highest.unwrap_or(0)) + 1..).map(|number| format!("{name} {number}"));
            numbered.filter(is_free).take(count).collect()
        }
    })
}

/// Takes out the summons of a player's, or of the GM's, that have vanished.
pub fn clear_vanished(
    cx: &mut Context,
    fight: &mut Fight,
    owner: Option<UserId>,
) -> Result<(), NotLoaded> {
    let theirs = fight.order().iter().filter(|it| it.creature.is_monster() && it.owner == owner);
    let theirs: Vec<_> = theirs.cloned().collect();
    cx.prefetch(theirs.iter().map(|it| it.creature))?;
    for summon in theirs {
        let id = summon.creature;
        if cx.creature(id)?.has_vanished() {
            tallies::add_monster(cx, &mut fight.departed, &summon)?;
            fight.remove_for_good(|other| other == id);
            characters::delete(cx, id)?;
        }
    }
    Ok(())
}

/// A monster as it enters a fight.
pub fn monster(name: &str, sheet: &Sheet, hp: f64) -> CreatureRecord {
    let defenses = sheet.defenses.clone();
    let creature = Creature { vitals: Vitals::new(hp), defenses, ..Creature::default() };
    CreatureRecord { name: name.to_owned(), creature, ..CreatureRecord::default() }
}

/// Rolls initiative for a creature, with all the effects that it has on that roll.
pub fn initiative(
    cx: &mut Context,
    id: CreatureId,
    given: Option<i64>,
    bonus: i64,
    mode: RollType,
) -> Result<(i64, Text), Stop> {
    if let Some(given) = given {
        return Ok((given, given.into()));
    }
    let text = match mode {
        RollType::Normal => "",
        RollType::Advantage => "adv",
        RollType::Disadvantage => "dis",
    };
    let call = Deed::Call(id, Called { text: text.to_owned(), ..Called::plain(Test::Initiative) });
    let mut answers = Answers::default();
    answers.make_ready(Ready::Picked(id, Test::Initiative, bonus.try_into().unwrap_or_default()));
    let scene = cx.scene(&[id], cx.request.id)?;
    let run = Run::new(cx, scene, 0, &[call], answers)?;
    run.count_luck(cx);
    let (_, roll) = run.outcome.rolls().next().ok_or_else(|| msg!("who-nobody"))?;
    let guesses = run.answers.guesses.iter().map(|guess| Text::from(events::guess(guess)));
    let details = [rolling::bold(roll.total), rolls::test_details(&run.answers, roll)];
    Ok((roll.total, Text::join(details.into_iter().chain(guesses), " · ")))
}
