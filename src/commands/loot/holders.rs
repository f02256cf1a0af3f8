//! Whose purse a command is about.

use crate::framework::{Args, Context, Optional, Param, Stop, refuse};
use crate::i18n::msg;
use crate::records::{Holder, NotLoaded};
use crate::reply::Choice;
use crate::rules::vocabulary;
use crate::table::input::{suggest, who};
use crate::table::state::access::{self, Reach};
use crate::table::state::characters::Target;
use crate::table::state::purses;

/// The party's for a GM, and otherwise one's own.
pub fn usual(cx: &mut Context) -> Result<Holder, NotLoaded> {
    if access::is_gm(cx)? { Ok(cx.party_holder()) } else { own(cx) }
}

pub fn own(cx: &mut Context) -> Result<Holder, NotLoaded> {
    Ok(Holder::Character(cx.my_character()?.id))
}

pub fn of_option(cx: &mut Context, args: &Args, option: &Optional<String>) -> Result<Holder, Stop> {
    match args.get(option) {
        Some(typed) => named(cx, &option.0, &typed),
        None => Ok(usual(cx)?),
    }
}

/// `party` is the party's own purse, and not those of its members.
pub fn named(cx: &mut Context, option: &Param, typed: &str) -> Result<Holder, Stop> {
    if vocabulary::means_party(typed) {
        return Ok(cx.party_holder());
    }
    match &who::resolve(cx, option, typed)?[..] {
        [one] => of_character(one),
        _ => refuse(msg!("who-only-one", option = option.name)),
    }
}

pub fn of_character(target: &Target) -> Result<Holder, Stop> {
    if target.id.is_monster() {
        return refuse(msg!("loot-monster"));
    }
    Ok(Holder::Character(target.id))
}

/// The characters of the party, by name.
pub fn members(cx: &mut Context) -> Result<Vec<Holder>, NotLoaded> {
    let party = cx.party()?;
    Ok(cx.targets_by_name(&party)?.iter().map(|it| Holder::Character(it.id)).collect())
}

/// The party's purse, and then those of its members.
pub fn here(cx: &mut Context) -> Result<Vec<Holder>, NotLoaded> {
    Ok([vec![cx.party_holder()], members(cx)?].concat())
}

/// Refuses one who may not take from it.
pub fn authorize(cx: &mut Context, holder: Holder) -> Result<(), Stop> {
    match holder {
        Holder::Party(_) if purses::may_take(cx, holder)? => Ok(()),
        Holder::Party(_) => refuse(msg!("loot-denied")),
        Holder::Character(id) => {
            let target = cx.target(id)?;
            access::authorize(cx, &[target], Reach::Themselves)
        }
    }
}

/// Puts a character in the party when its player or its GM changes its purse, as a change to its HP
/// does.
pub fn seat(cx: &mut Context, holder: Holder) -> Result<(), NotLoaded> {
    let Holder::Character(id) = holder else { return Ok(()) };
    let is_only_gm = id.player() == Some(cx.me()) && access::only_runs_the_game(cx)?;
    if !is_only_gm && access::controls(cx, id)? {
        cx.seat(id)?;
    }
    Ok(())
}

pub fn suggest(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    let mut names = vec![cx.request.locale.words("words-for-party").swap_remove(0)];
    for id in cx.party()? {
        names.push(cx.name(id)?);
    }
    Ok(suggest::names(names, typed))
}
