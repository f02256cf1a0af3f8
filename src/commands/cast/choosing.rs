//! What a spell is cast with: its choice, a feature, or as a ritual.

use super::reading::Named;
use crate::framework::{Context, Stop};
use crate::i18n::{Text, fold, msg};
use crate::ids::CreatureId;
use crate::records::NotLoaded;
use crate::reply::Reply;
use crate::rules::book::Spellbook;
use crate::rules::caster::Caster;
use crate::rules::model::{Activity, Step};
use crate::rules::names::{self as translated, NameKind};
use crate::rules::vocabulary::means_ritual;
use crate::table::input::{choice, names};
use crate::table::{display, offers};

/// As a spell's first choice, it says that none has to be made.
pub const NONE: &str = "none";

/// A choice is looked for among this many words after a spell's name.
const MAX_WORDS: usize = 12;

pub fn is_optional(spell: &Activity) -> bool {
    spell.choices.first().is_some_and(|first| first == NONE)
}

/// The choice that a text starts with, and what follows. A spell that dispels takes any spell's name.
fn leading<'t>(
    spellbook: &Spellbook,
    spell: &Activity,
    text: &'t str,
) -> Option<(String, &'t str)> {
    if !spell.dispels() {
        return choice::read(spellbook.edition, spell, text);
    }
    names::runs(text).into_iter().rev().find_map(|(run, rest)| {
        let page = spellbook.spell(translated::english(NameKind::Spell, run).unwrap_or(run))?;
        Some((page.name().to_owned(), rest))
    })
}

/// Takes a choice and the word `ritual` out of what was typed after the name.
pub fn take_from_text(spellbook: &Spellbook, named: &mut Named) {
    let Some(page) = named.spell.clone() else { return };
    let spell = page.activity();
    let words: Vec<_> = named.rest.split_whitespace().collect();
    named.is_ritual = words.iter().any(|word| means_ritual(word));
    let words: Vec<_> = words.into_iter().filter(|word| !means_ritual(word)).collect();
    let mut rest = words.join(" ");
    // The choice stands before the targets or after them, but not among them.
    for at in 0..words.len().min(MAX_WORDS) {
        if let Some((picked, after)) = leading(spellbook, spell, &words[at..].join(" "))
            && (at == 0 || after.is_empty())
        {
            named.choice = Some(picked);
            rest = format!("{}{after}", words[..at].join(" "));
            break;
        }
    }
    named.rest = rest.trim().to_owned();
}

/// Reads the option `with`.
pub fn take_from_option(
    cx: &mut Context,
    caster: &Caster,
    named: &mut Named,
    typed: &str,
) -> Result<(), Stop> {
    let typed = typed.trim();
    let feature = features(caster, &named.name).find(|name| fold(name) == fold(typed));
    let picked =
        named.spell.as_ref().and_then(|page| leading(&caster.spellbook, page.activity(), typed));
    if let Some(feature) = feature {
        named.feature = Some(feature.to_owned());
    } else if means_ritual(typed) {
        named.is_ritual = true;
    } else if let Some((picked, "")) = picked {
        named.choice = Some(picked);
    } else {
        let name = display::action(&named.name);
        let cause = msg!("spell-not-with", name = name.clone(), typed = display::quote(typed));
        let call = cx.call.clone().unwrap_or_default().without(super::WITH.0.name);
        let without = offers::button(cx.once(), call, name);
        return Err(Reply::private(cause).buttons([without]).into());
    }
    Ok(())
}

/// The names of the caster's actions that cast this spell.
pub fn features<'c>(caster: &'c Caster, spell: &'c str) -> impl Iterator<Item = &'c str> {
    let casts_it =
        move |it: &Activity| it.casts.iter().any(|cast| fold(&cast.spell) == fold(spell));
    caster.profile.activities().iter().filter(move |it| casts_it(it)).map(|it| it.name.as_str())
}

/// Whether its choice depends on whom it is cast on.
pub fn follows_targets(spell: &Activity) -> bool {
    spell.chosen_type().is_some() || is_cure(spell)
}

fn is_cure(spell: &Activity) -> bool {
    let ends_a_choice =
        |step: &&Step| matches!(step, Step::End(kind, _) if spell.choices.contains(kind));
    spell.all_steps().iter().any(ends_a_choice)
}

/// The spell with only the choices that suit its one target. A cure keeps the conditions that the
/// target has. A form with no `challenge` line is limited to the target's challenge rating or
/// level.
pub fn for_targets(
    cx: &mut Context,
    spell: &Activity,
    targets: &[CreatureId],
) -> Result<Activity, NotLoaded> {
    let mut spell = spell.clone();
    let [target] = *targets else { return Ok(spell) };
    if is_cure(&spell) {
        let patient = cx.participant(target)?;
        if spell.choices.iter().any(|kind| patient.has(kind)) {
            spell.choices.retain(|kind| patient.has(kind));
        }
    } else if spell.chosen_type().is_some() && spell.challenge.is_none() {
        let own = cx.stored_profile(target)?;
        spell.challenge = own.traits.cr.clone().or(own.level.map(|level| level.to_string()));
    }
    Ok(spell)
}

/// Lists the choices that the spell could have been cast with.
pub fn hint(spell: &Activity) -> Text {
    let options = spell.choices.iter().filter(|it| *it != NONE).map(|it| choice::label(it));
    msg!("spell-could-choose", options = Text::join(options, ", ")).into()
}
