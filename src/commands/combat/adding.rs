//! Adding monsters to a fight.

use super::{AC, BONUS, COUNT, GROUP, HIDDEN, HP, INITIATIVE, LIKE, NAME, OWNER};
use crate::dice::RollType;
use crate::framework::{Args, CommandResult, Context, Control, Stop, refuse};
use crate::i18n::msg;
use crate::records::NotLoaded;
use crate::reply::{Choice, Delivery, Line, Reply};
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

/// Private, since its options hold the monsters' numbers. Alike monsters share one initiative.
pub fn add(cx: &mut Context, args: &Args) -> CommandResult {
    let mut fight = cx.need_fight()?;
    let owner = args.get(&OWNER);
    if !access::runs(cx, &fight)? && (owner != Some(cx.me()) || args.flag(&HIDDEN)) {
        let call = cx.call_with(OWNER.0.name, cx.me()).without(HIDDEN.0.name);
        let offer = offers::button(cx.once(), call, msg!("button-my-summon"));
        return Err(Reply::private(msg!("denied-fight")).buttons([offer]).into());
    }
    let count = args.get(&COUNT).unwrap_or(1).unsigned_abs() as usize;
    let mut name = args.required(&NAME);
    let hp = args.get(&HP);
    let is_blank = hp.is_some() && args.get(&LIKE).is_none();
    let is_known = |it: Sheet| it.edition == fight.edition;
    let passed_over = (is_blank && monsters::find(fight.edition, &name).is_some_and(is_known))
        .then(|| Line::aside(msg!("hint-blank-monster", name = name.clone())));
    let mut sheet = match args.get(&LIKE) {
        Some(like) => stat_block(cx, LIKE.0.name, &like)?,
        None if hp.is_some() => Sheet::default(),
        None => stat_block(cx, NAME.0.name, &name)
            .inspect(|sheet| name = bestiary::as_typed(&name, &sheet.name).to_owned())?,
    };
    let borrowed = if is_blank { None } else { bestiary::other_edition(cx, &sheet)? };
    sheet.ac = args.get(&AC).and_then(|ac| ac.try_into().ok()).or(sheet.ac);
    let monsters = make_room(cx, &fight, count)?;
    let sheets = cx.prefetch_sheets(monsters.iter().copied());
    cx.prefetch(monsters.iter().copied()).and(sheets)?;

    let plan =
        hp.map(|typed| amount::read(cx, HP.0.name, &typed, Purpose::Absolute)).transpose()?;
    let is_hidden = args.flag(&HIDDEN);
    // A summon called `Assassin 2` would tell its player that there is another.
    let sees_hidden = owner.is_none() || is_hidden;
    let others: Vec<_> = fight.order().iter().filter(|it| sees_hidden || !it.is_hidden).collect();
    let names = names_for(&name, count, &others)?;
    let mut hps = Vec::new();
    for _ in 0..count {
        hps.push(match plan.as_ref().map(|plan| plan.roll(cx)).transpose()? {
            Some(hp) if hp.value <= 0.0 && !hp.has_dice => return refuse(msg!("combat-no-hp")),
            Some(hp) => hp.value,
            None => sheet.max_hp.into(),
        });
    }
    let bonus = args.get(&BONUS).unwrap_or(sheet.initiative.into());
    let group = (args.flag(&GROUP) && count > 1).then(|| fight.next_number());
    for ((&id, name), hp) in monsters.iter().zip(&names).zip(hps) {
        cx.save(id, arrivals::monster(name, &sheet, hp))?;
        cx.save_sheet(id, sheet.clone())?;
    }
    let given = args.get(&INITIATIVE);
    let (place, shown) = initiative(cx, monsters[0], given, bonus, RollType::Normal)?;
    for (&id, name) in monsters.iter().zip(names) {
        fight.join(Combatant { name, owner, group, is_hidden, ..Combatant::new(id, place, bonus) });
    }
    let undo = fights::save(cx, Some(fight))?.undo;
    let mut reply = show_creatures(cx, &monsters, Delivery::Private)?;
    reply.lines.insert(0, msg!("combat-added", initiative = shown).into());
    let hint = if is_hidden { msg!("hint-hidden") } else { msg!("hint-monsters") };
    Ok(reply
        .lines(passed_over)
        .lines(borrowed)
        .line(Line::aside(hint))
        .buttons([ShowBoard {}.button(), undo])
        .into())
}

fn stat_block(cx: &mut Context, option: &str, typed: &str) -> Result<Sheet, Stop> {
    bestiary::find(cx, option, typed, msg!("monster-not-found"))
}

/// What was typed comes last, for a monster of one's own making.
pub fn suggest(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    let mut choices = bestiary::suggest(cx, typed)?;
    let has_hp = cx.other_options().get(&HP).is_some();
    choices.insert(
        if has_hp { 0 } else { choices.len().min(crate::framework::MAX_CHOICES - 1) },
        Choice::verbatim(typed),
    );
    Ok(choices)
}
