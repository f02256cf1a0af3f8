//! Adding monsters to a fight.

use super::{AC, BONUS, COUNT, GROUP, HIDDEN, HP, INITIATIVE, LIKE, NAME, OWNER};
use crate::dice::RollType;
use crate::framework::{Args, CommandResult, Context, Control, MAX_CHOICES, Stop, refuse};
use crate::i18n::msg;
use crate::records::NotLoaded;
use crate::reply::{Choice, Delivery, Line, Reply};
use crate::rules::edition::Edition;
use crate::rules::fight::Combatant;
use crate::rules::monsters;
use crate::rules::sheet::Sheet;
use crate::table::controls::ShowBoard;
use crate::table::input::amount::{self, Purpose};
use crate::table::input::bestiary;
use crate::table::offers;
use crate::table::play::arrivals::{self, initiative, make_room, names_for};
use crate::table::state::{access, fights};
use crate::table::view::report::show_creatures;

/// The reply is private, since the options hold the monsters' numbers.
pub fn add(cx: &mut Context, args: &Args) -> CommandResult {
    let mut fight = cx.need_fight()?;
    let owner = args.get(&OWNER);
    let is_hidden = args.flag(&HIDDEN);
    if !access::runs(cx, &fight)? && (owner != Some(cx.me()) || is_hidden) {
        let call = cx.call_with(OWNER.0.name, cx.me()).without(HIDDEN.0.name);
        let offer = offers::button(cx.once(), call, msg!("button-my-summon"));
        return Err(Reply::private(msg!("denied-fight")).buttons([offer]).into());
    }
    let count = args.get(&COUNT).unwrap_or(1).unsigned_abs() as usize;
    let Monster { name, mut sheet, note } = Monster::read(cx, args, fight.edition)?;
    sheet.ac = args.get(&AC).and_then(|ac| ac.try_into().ok()).or(sheet.ac);
    let ids = make_room(cx, &fight, count)?;
    cx.prefetch_with_sheets(&ids)?;

    // A summon called `Assassin 2` would tell its player that there is another.
    let sees_hidden = owner.is_none() || is_hidden;
    let others: Vec<_> = fight.order().iter().filter(|it| sees_hidden || !it.is_hidden).collect();
    let names = names_for(&name, count, &others)?;
    let hps = hit_points(cx, args, &sheet, count)?;
    for ((&id, name), hp) in ids.iter().zip(&names).zip(hps) {
        cx.save(id, arrivals::monster(name, &sheet, hp))?;
        cx.save_sheet(id, sheet.clone())?;
    }

    // They all share one roll for initiative.
    let bonus = args.get(&BONUS).unwrap_or(sheet.initiative.into());
    let (place, shown) = initiative(cx, ids[0], args.get(&INITIATIVE), bonus, RollType::Normal)?;
    let group = (args.flag(&GROUP) && count > 1).then(|| fight.next_number());
    for (&id, name) in ids.iter().zip(names) {
        fight.join(Combatant { name, owner, group, is_hidden, ..Combatant::new(id, place, bonus) });
    }
    let undo = fights::save(cx, Some(fight))?.undo;
    let mut reply = show_creatures(cx, &ids, Delivery::Private)?;
    reply.lines.insert(0, msg!("combat-added", initiative = shown).into());
    let hint = if is_hidden { msg!("hint-hidden") } else { msg!("hint-monsters") };
    Ok(reply.lines(note).line(Line::aside(hint)).buttons([ShowBoard {}.button(), undo]).into())
}

/// What the options `name`, `like` and `hp` ask for.
struct Monster {
    name: String,
    sheet: Sheet,
    /// Says so if the stat block is of the other edition, or if there is one that was not used.
    note: Option<Line>,
}

impl Monster {
    /// With `hp` and without `like`, the monster is the GM's own and has no stat block.
    fn read(cx: &mut Context, args: &Args, edition: Edition) -> Result<Self, Stop> {
        let mut name = args.required(&NAME);
        let sheet = if let Some(like) = args.get(&LIKE) {
            stat_block(cx, LIKE.0.name, &like)?
        } else if args.get(&HP).is_none() {
            let sheet = stat_block(cx, NAME.0.name, &name)?;
            name = bestiary::as_typed(&name, &sheet.name).to_owned();
            sheet
        } else {
            let is_in_srd = monsters::find(edition, &name).is_some_and(|it| it.edition == edition);
            let note =
                is_in_srd.then(|| Line::aside(msg!("hint-blank-monster", name = name.clone())));
            return Ok(Self { name, sheet: Sheet::default(), note });
        };
        let note = bestiary::other_edition(cx, &sheet)?;
        Ok(Self { name, sheet, note })
    }
}

/// The HP of each of `count` monsters. Dice in the option `hp` are rolled for each.
fn hit_points(
    cx: &mut Context,
    args: &Args,
    sheet: &Sheet,
    count: usize,
) -> Result<Vec<f64>, Stop> {
    let Some(typed) = args.get(&HP) else { return Ok(vec![sheet.max_hp.into(); count]) };
    let plan = amount::read(cx, HP.0.name, &typed, Purpose::Absolute)?;
    let mut all = Vec::new();
    for _ in 0..count {
        let hp = plan.roll(cx)?;
        if hp.value <= 0.0 && !hp.has_dice {
            return refuse(msg!("combat-no-hp"));
        }
        all.push(hp.value);
    }
    Ok(all)
}

fn stat_block(cx: &mut Context, option: &str, typed: &str) -> Result<Sheet, Stop> {
    bestiary::find(cx, option, typed, msg!("monster-not-found"))
}

/// What was typed is offered too, for a monster of the GM's own making: first if `hp` is given, and
/// otherwise last.
pub fn suggest(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    let mut choices = bestiary::suggest(cx, typed)?;
    let has_hp = cx.other_options().get(&HP).is_some();
    let at = if has_hp { 0 } else { choices.len().min(MAX_CHOICES - 1) };
    choices.insert(at, Choice::verbatim(typed));
    Ok(choices)
}
