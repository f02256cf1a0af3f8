//! What the rules forbid of a casting whose targets are known.

use super::casting::Casting;
use super::{payment, zones};
use crate::framework::{Args, Context, Stop, refuse};
use crate::i18n::{Message, Text, msg};
use crate::ids::CreatureId;
use crate::records::NotLoaded;
use crate::reply::Reply;
use crate::rules::model::Activity;
use crate::table::display;
use crate::table::input::choice;
use crate::table::play::actions::{self, ANYWAY};
use crate::table::view::card;

/// `spell` has the limits that suit these targets.
pub fn all(
    cx: &mut Context,
    args: &Args,
    casting: &Casting,
    spell: &Activity,
    targets: &[CreatureId],
) -> Result<(), Stop> {
    let name = display::action(&spell.name);
    if let Some(most) = spell.most_targets()
        && targets.len() > most as usize
    {
        let cause = msg!("spell-too-many", name = name, most = most);
        return Err(Reply::private(cause).buttons(casting.twin_button(cx, targets.len())).into());
    }
    if let Some(feature) = casting.feature()
        && feature.is_on_self()
        && targets.iter().any(|it| *it != casting.caster.id)
    {
        return refuse(msg!("spell-feature-self", name = display::action(&feature.name)));
    }
    if let Some(picked) = &casting.used.choice
        && let Some(least) = spell.level_of_choice(picked)
        && casting.level < least
    {
        let name = Text::join([name, choice::label(picked)], ": ");
        return Err(payment::level_too_low(cx, &casting.caster, name, least).into());
    }
    if !args.flag(&ANYWAY)
        && let Some(reason) = objection(cx, casting, spell, targets)?
    {
        return Err(actions::anyway(cx, reason.with("name", name))?.into());
    }
    Ok(())
}

/// A reason against it that the option `anyway` overrules: a zone strikes twice in one turn, or the
/// chosen form is not allowed.
fn objection(
    cx: &mut Context,
    casting: &Casting,
    spell: &Activity,
    targets: &[CreatureId],
) -> Result<Option<Message>, NotLoaded> {
    if spell.counts_strikes() && casting.used.is_ongoing {
        for &id in targets {
            if zones::has_struck(cx, spell, id)? {
                return Ok(Some(msg!("zone-once")));
            }
        }
    }
    let Some(picked) = &casting.used.choice else { return Ok(None) };
    let edition = casting.caster.spellbook.edition;
    if choice::is_barred(edition, spell, picked) {
        return Ok(Some(msg!("spell-form-barred", limits = card::limits_of_form(spell))));
    }
    if !choice::is_allowed(edition, spell, picked) {
        return Ok(Some(msg!("act-too-strong", most = spell.challenge.clone())));
    }
    Ok(None)
}
