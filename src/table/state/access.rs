//! Who may do what. Typed commands and buttons both come through here.

use super::characters::{self, Target};
use crate::framework::{Context, Stop, refuse};
use crate::i18n::msg;
use crate::ids::{CreatureId, Place, Scope, UserId};
use crate::records::{self, NotLoaded, Settings};
use crate::request::Actor;
use crate::rules::fight::Fight;

/// Whom a player who is no GM may do something to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Themselves,
    ThemselvesOrMonsters,
    Anyone,
}

fn names(settings: &Settings, actor: &Actor) -> bool {
    settings.gm == Some(actor.id) || settings.role.is_some_and(|role| actor.roles.contains(&role))
}

pub fn is_server_gm(cx: &mut Context) -> Result<bool, NotLoaded> {
    let actor = &cx.request.actor;
    Ok(actor.manages
        || cx.store.read(&records::table(cx.scope()), |it| names(&it.server, actor))?)
}

/// Whether the caller is a GM of the server, or of this channel.
pub fn is_gm(cx: &mut Context) -> Result<bool, NotLoaded> {
    let actor = &cx.request.actor;
    let place = cx.place();
    Ok(is_server_gm(cx)?
        || cx.store.read(&records::table(place.scope), |it| names(&it.of_channel(place), actor))?)
}

/// Whether `/table` names a GM or a role, for the server or for this channel.
pub fn has_named_gm(cx: &mut Context) -> Result<bool, NotLoaded> {
    let place = cx.place();
    cx.store.read(&records::table(place.scope), |table| {
        table.server.names_a_gm() || table.of_channel(place).names_a_gm()
    })
}

pub fn runs(cx: &mut Context, fight: &Fight) -> Result<bool, NotLoaded> {
    Ok(fight.gm == Some(cx.me()) || is_gm(cx)?)
}

/// Whether the caller is a GM here, or started the fight here.
pub fn runs_here(cx: &mut Context) -> Result<bool, NotLoaded> {
    Ok(cx.read_fight(|fight| fight.gm)? == Some(cx.me()) || is_gm(cx)?)
}

/// The fight in this channel, which the member must be running.
pub fn own_fight(cx: &mut Context) -> Result<Fight, Stop> {
    let fight = cx.need_fight()?;
    if runs(cx, &fight)? { Ok(fight) } else { refuse(msg!("denied-fight")) }
}

/// A monster's GMs are its fight's starter, its owner if it is a summon, and its channel's GM.
/// A character's is the GM of a channel where it is played. The server's GM is GM of all.
pub fn is_gm_of(cx: &mut Context, creature: CreatureId) -> Result<bool, NotLoaded> {
    if is_server_gm(cx)? {
        return Ok(true);
    }
    let me = Some(cx.me());
    let place = cx.place();
    match creature {
        CreatureId::Monster { channel, fight: id, .. } => {
            let is_mine = |fight: &Fight| {
                fight.id == id
                    && (fight.gm == me || fight.find(creature).is_some_and(|it| it.owner == me))
            };
            let key = records::fight(Place::new(place.scope, channel));
            let is_here = [place.channel, place.home().channel].contains(&channel);
            Ok(cx.store.read(&key, |fight| fight.as_ref().is_some_and(is_mine))?
                || is_here && is_gm(cx)?)
        }
        CreatureId::Player(owner) | CreatureId::Character { owner, .. } => {
            Ok(is_gm(cx)? && is_played_here(cx, creature, owner)?)
        }
    }
}

/// Whether a character is in the party or the fight here. A member who has no character anywhere
/// yet counts as playing everywhere.
fn is_played_here(cx: &mut Context, id: CreatureId, owner: UserId) -> Result<bool, NotLoaded> {
    let mut is_seated = false;
    for place in [cx.place().home(), cx.here()?] {
        is_seated |= cx.store.read(&records::seat(place, owner), Option::is_some)?;
    }
    Ok(is_seated && cx.played_by(owner)? == id
        || cx.combatant(id)?.is_some()
        || characters::is_unset(cx, id)?)
}

/// Whether the creature is the caller's own, or the caller is its GM.
pub fn controls(cx: &mut Context, creature: CreatureId) -> Result<bool, NotLoaded> {
    Ok(creature.player() == Some(cx.me()) || is_gm_of(cx, creature)?)
}

pub fn authorize(cx: &mut Context, targets: &[Target], reach: Reach) -> Result<(), Stop> {
    for target in targets {
        let is_in_reach = reach == Reach::Anyone
            || reach == Reach::ThemselvesOrMonsters && target.id.is_monster();
        if !is_in_reach && !controls(cx, target.id)? {
            let denied =
                if is_gm(cx)? { msg!("denied-elsewhere") } else { msg!("denied-creature") };
            return refuse(denied.with("name", target.label()));
        }
    }
    Ok(())
}

/// Whether the caller is a GM with no character, whom a stray press must not put in the party.
pub fn only_runs_the_game(cx: &mut Context) -> Result<bool, NotLoaded> {
    let me = cx.played_by(cx.me())?;
    Ok(!matches!(cx.scope(), Scope::Direct(_)) && characters::is_unset(cx, me)? && runs_here(cx)?)
}

/// Refuses anyone but a GM, for what holds monsters' numbers or the table's own rules.
pub fn need_gm(cx: &mut Context) -> Result<(), Stop> {
    if is_gm(cx)? { Ok(()) } else { refuse(msg!("monster-denied")) }
}
