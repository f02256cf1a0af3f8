//! Autocomplete for the options `spell` and `with`.

use super::reading::{SLOTS_LEFT, without_label};
use super::{SPELL, choosing};
use crate::framework::Context;
use crate::i18n::{Locale, fold};
use crate::records::NotLoaded;
use crate::reply::Choice;
use crate::rules::caster::Caster;
use crate::rules::names::{self as translated, NameKind};
use crate::table::input::{choice, suggest};
use crate::table::play::actions;

/// A few more than Discord shows, since the caster's own spells are among them twice.
const MAX_LABELLED: usize = 30;

/// The caster's own spells come first. Each name is followed by the slots that are left for it.
pub fn spell(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    let Some(actor) = actions::suggested_actor(cx)? else { return Ok(Vec::new()) };
    let caster = Caster::of(cx, actor)?;
    let locale = cx.request.locale;
    let known = caster.known_spells();
    let mut choices = suggest::actions(known.iter().map(|it| it.name()), typed, locale);
    choices.extend(suggest::actions(caster.spellbook.names(), typed, locale));
    choices.truncate(MAX_LABELLED);
    for choice in &mut choices {
        choice.name.extend(slots_left(&caster, &choice.value, locale));
    }
    // Enter takes the first choice, which must not turn a whole name into another spell.
    let keeps_typed = choices.first().is_none_or(|first| {
        fold(&first.value) != fold(typed) && caster.spellbook.spell(typed).is_some()
    });
    if keeps_typed {
        choices.insert(0, Choice::verbatim(typed));
    }
    Ok(choices)
}

fn slots_left(caster: &Caster, name: &str, locale: Locale) -> Option<String> {
    let english = translated::english(NameKind::Spell, name);
    let page = caster.spellbook.spell(name).or_else(|| caster.spellbook.spell(english?))?;
    let level = page.activity().level.filter(|level| *level > 0)?;
    let slots =
        caster.slot_for(level).or_else(|| caster.slots().into_iter().find(|it| it.level >= level));
    Some(format!("{SLOTS_LEFT}{}", slots?.text().plain(locale)))
}

/// For the option `with`.
pub fn with(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    let spell = cx.other_options().required(&SPELL);
    let spell = without_label(&spell);
    let as_typed = vec![Choice::verbatim(typed)];
    let Some(actor) = actions::suggested_actor(cx)? else { return Ok(as_typed) };
    let caster = Caster::of(cx, actor)?;
    let name = translated::english(NameKind::Spell, spell).unwrap_or(spell);
    let Some(page) = caster.spellbook.spell(name) else { return Ok(as_typed) };
    let locale = cx.request.locale;
    let spell = page.activity();
    let options = choice::options(caster.spellbook.edition, spell)
        .into_iter()
        .filter(|it| *it != choosing::NONE);
    let mut all: Vec<_> = options.map(|it| choice::label(it).plain(locale)).collect();
    all.extend(choosing::features(&caster, &spell.name).map(str::to_owned));
    all.extend(spell.is_ritual.then(|| locale.words("words-for-ritual").swap_remove(0)));
    Ok(suggest::names(all, typed))
}
