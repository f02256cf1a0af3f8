//! Room and names for those who come into a fight.

use crate::framework::{Context, Stop, refuse};
use crate::i18n::{Message, msg};
use crate::ids::{CreatureId, UserId};
use crate::records::NotLoaded;
use crate::rules::fight::{Combatant, Fight, MAX_COMBATANTS};
use crate::rules::vocabulary::{means_me, means_party};
use crate::table::input::who::comparable;
use crate::table::state::{access, characters};

const MAX_NAME_LENGTH: usize = 100;
/// Characters and summons together, so that no player can fill a fight.
const MAX_OF_PLAYER: usize = 12;

/// Refuses more combatants than a fight holds, or than one player may bring.
pub fn check_room(cx: &mut Context, fight: &Fight, count: usize) -> Result<(), Stop> {
    if !fight.has_room_for(count) {
        return refuse(msg!("combat-full", most = MAX_COMBATANTS));
    }
    if fight.run_by(cx.me()).len() + count > MAX_OF_PLAYER && !access::runs(cx, fight)? {
        return refuse(msg!("combat-too-many-of-player", most = MAX_OF_PLAYER));
    }
    Ok(())
}

/// The ids that so many more will have.
pub fn make_room(cx: &mut Context, fight: &Fight, count: usize) -> Result<Vec<CreatureId>, Stop> {
    check_room(cx, fight, count)?;
    let channel = cx.here()?.channel;
    let id = |number| CreatureId::Monster { channel, fight: fight.id, number };
    Ok((fight.next_number()..).take(count).map(id).collect())
}

/// Numbers them if there are several, or if the name is taken, going on from those already there.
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
    let theirs: Vec<_> = theirs.map(|it| it.creature).collect();
    cx.prefetch(theirs.iter().copied())?;
    for id in theirs {
        if cx.creature(id)?.has_vanished() {
            fight.remove_for_good(|other| other == id);
            characters::delete(cx, id)?;
        }
    }
    Ok(())
}
