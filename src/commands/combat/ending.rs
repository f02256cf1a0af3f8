//! The end of a fight: who fell, what each character did, and the XP. It tells nothing of a monster
//! that stayed hidden.

use super::awards::{self, AwardXp, CountXp};
use crate::framework::{Args, Call, CommandResult, Context, Control, refuse};
use crate::i18n::{Message, Text, msg};
use crate::ids::{ChannelId, CreatureId, Place};
use crate::records::{self, NotLoaded, Sharer, Spoils};
use crate::reply::{Button, Line, Reply};
use crate::rules::fight::Fight;
use crate::rules::tally::{Account, Foe};
use crate::table::controls::{EndFight, Guard};
use crate::table::play::edit;
use crate::table::state::tallies::{self, Summary};
use crate::table::state::{access, fights};
use crate::table::view::report::Report;
use crate::table::{display, offers};

pub fn end(cx: &mut Context, _: &Args) -> CommandResult {
    let fight = access::own_fight(cx)?;
    let Summary { account, dropped } = tallies::summary(cx, &fight)?;
    let spoils = spoils(cx, &fight, &account)?;
    let mut reply = Reply::public(msg!("combat-ended", rounds = fight.round()))
        .lines(defeated(&account.foes))
        .lines(fallen(cx, &dropped)?)
        .lines(contributions(cx, &account)?);
    if spoils.xp() > 0 {
        reply.lines.extend(awards::xp_lines(&spoils));
    }
    reply.buttons = offer_xp(cx, &fight, spoils)?;
    let fights::Saved { undo, released } = fights::save(cx, None)?;
    let undo = undo.labelled(msg!("button-bring-back"));
    Ok(reply.lines(Report::ended(cx, &released)?).buttons([undo]).into())
}

fn defeated(foes: &[Foe]) -> Option<Line> {
    let mut kinds: Vec<Foe> = Vec::new();
    for foe in foes.iter().filter(|it| it.is_defeated) {
        match kinds.iter_mut().find(|it| it.kind() == foe.kind()) {
            Some(known) => known.count += foe.count,
            None => kinds.push(foe.clone()),
        }
    }
    let count: u32 = kinds.iter().map(|it| it.count).sum();
    let names = Text::join(kinds.iter().map(awards::foe_name), ", ");
    let line = |names: Text| msg!("ended-defeated", names = names);
    (count > 0).then(|| Line::with_brief(line(names), line(count.into())))
}

fn fallen(cx: &mut Context, dropped: &[CreatureId]) -> Result<Vec<Message>, NotLoaded> {
    let mut living = Text::default();
    let mut dead = Text::default();
    for &id in dropped {
        let names = if edit::is_slain(cx, id)? { &mut dead } else { &mut living };
        names.push_after(", ", cx.label(id)?);
    }
    let living = (!living.is_empty()).then(|| msg!("ended-dropped", names = living));
    let dead = (!dead.is_empty()).then(|| msg!("ended-dead", names = dead));
    Ok(living.into_iter().chain(dead).collect())
}

/// A line for each character who dealt damage or gave healing.
fn contributions(cx: &mut Context, account: &Account) -> Result<Vec<Text>, NotLoaded> {
    let mut lines = Vec::new();
    for &id in &account.characters {
        let damage = display::points(account.damage.of(id));
        let healing = display::points(account.healing.of(id));
        let damage = (damage > 0.0).then(|| msg!("ended-damage", amount = damage));
        let healing = (healing > 0.0).then(|| msg!("ended-healing", amount = healing));
        let did = Text::join([damage, healing], " · ");
        if !did.is_empty() {
            lines.push(msg!("status-line", name = cx.label(id)?, state = did).into());
        }
    }
    Ok(lines)
}

fn spoils(cx: &mut Context, fight: &Fight, account: &Account) -> Result<Spoils, NotLoaded> {
    let foes: Vec<_> = account.foes.iter().filter(|it| it.xp > 0).cloned().collect();
    if foes.iter().all(|it| it.is_hidden) {
        return Ok(Spoils::default());
    }
    Ok(Spoils {
        channel: Some(cx.here()?.channel),
        gm: fight.gm,
        ended_by: cx.me(),
        foes,
        characters: account.characters.iter().map(|&id| Sharer { id, has_share: true }).collect(),
        // It may have been ended before, and brought back.
        awards: cx.store.get(&records::spoils(cx.scope(), fight.id))?.awards,
    })
}

/// Stores the spoils and returns the buttons that award them, if anyone has a level.
fn offer_xp(cx: &mut Context, fight: &Fight, spoils: Spoils) -> Result<Vec<Button>, NotLoaded> {
    let characters = spoils.sharers();
    cx.prefetch_sheets(characters.iter().copied())?;
    let mut has_level = false;
    for id in characters {
        has_level |= cx.stored_profile(id)?.level.is_some();
    }
    if !has_level {
        return Ok(Vec::new());
    }
    let award = (spoils.share() > 0).then(|| AwardXp { fight: fight.id }.button());
    cx.store.put(&records::spoils(cx.scope(), fight.id), spoils)?;
    Ok(award.into_iter().chain([CountXp { fight: fight.id }.button()]).collect())
}

/// Ends a fight in another channel, with no summary.
pub fn end_elsewhere(cx: &mut Context, pressed: EndFight) -> CommandResult {
    let place = Place::new(cx.scope(), ChannelId(pressed.channel.0));
    let fight = cx.store.get(&records::fight(place))?.filter(|it| it.id == pressed.fight);
    let fight = fight.ok_or_else(|| msg!("combat-over"))?;
    if fight.gm != Some(cx.me()) && !access::is_server_gm(cx)? {
        return refuse(msg!("denied-fight"));
    }
    fights::save_in(cx, place, None)?;
    let ended = msg!("combat-ended-elsewhere", channel = display::channel(place.channel));
    let start =
        offers::button(Guard::Always, Call::new("combat start"), msg!("button-start-fight"));
    Ok(Reply::private(ended).buttons([start]).step().into())
}
