//! Which spell the text of `spell` names.

use super::SPELL;
use crate::dice::{self, Formula};
use crate::framework::{Context, Stop};
use crate::i18n::{Locale, fold, msg};
use crate::records::NotLoaded;
use crate::reply::{Button, Choice, Reply};
use crate::rules::spells::{self, Kind, Spell};
use crate::rules::terms::{CONDITIONS, DAMAGE_TYPES};
use crate::rules::vocabulary::{means_healing, telling_words};
use crate::table::display;
use crate::table::input::names::{self, is_part_of};
use crate::table::input::{formula, suggest, who};
use crate::table::offers::{self, MAX_OFFERS};
use crate::table::play::actions;
use crate::table::play::spells::Caster;

/// After this, the label of a choice in autocomplete tells the slots that are left.
const SLOTS_LEFT: &str = " · ";

pub struct Named {
    pub name: String,
    pub spell: Spell,
    /// The saved roll of that name, which has the numbers in place of the SRD.
    pub saved: Option<Formula>,
    /// What was typed after the name and the choice.
    pub rest: String,
}

pub fn without_label(typed: &str) -> &str {
    typed.split(SLOTS_LEFT).next().unwrap_or(typed)
}

/// The running command with a misspelt name put right, the caster's own spells first.
pub fn respelt(
    cx: &mut Context,
    caster: &Caster,
    typed: &str,
) -> Result<Option<Button>, NotLoaded> {
    let saved = cx.saved_rolls(caster.id)?.into_iter().map(|(name, _)| name);
    let own = caster.spells().into_iter().map(|it| it.name);
    let names: Vec<_> = saved.chain(own.chain(spells::names()).map(str::to_owned)).collect();
    let mended = names::respell(&names, without_label(typed));
    Ok(mended.map(|it| offers::button(cx.once(), cx.call_with(SPELL.0.name, &it), it)))
}

pub fn read(cx: &mut Context, caster: &Caster, typed: &str) -> Result<Named, Stop> {
    let typed = without_label(typed);
    let saved = cx.saved_rolls(caster.id)?;
    let own = caster.spells();
    let runs = names::runs(typed);
    let mut all: Vec<&str> = spells::names().collect();
    all.splice(..0, saved.iter().map(|(name, _)| name.as_str()));
    let among = |names: Vec<&str>, fits: &dyn Fn(&str, &str) -> bool| {
        runs.iter().rev().find_map(|&(run, rest)| {
            let mut fitting: Vec<_> =
                names.iter().filter(|name| fits(run, name)).map(|&it| it.to_owned()).collect();
            fitting.sort_by_cached_key(|name| fold(name));
            fitting.dedup_by_key(|name| fold(name));
            (!fitting.is_empty()).then_some((fitting, rest.trim()))
        })
    };
    let bare = |name: &str| fold(name).replace(['\'', ' '], "");
    let whole = among(all.clone(), &|run, name| bare(run) == bare(name));
    let part = among(own.iter().map(|it| it.name).collect(), &is_part_of)
        .or_else(|| among(all, &is_part_of));
    // `shield of` is no Shield.
    let found = [part, whole].into_iter().flatten().min_by_key(|(fitting, rest)| {
        (rest.len(), !fitting.iter().any(|it| bare(typed).starts_with(&bare(it))), fitting.len())
    });
    let (fitting, rest) = found.unwrap_or_default();
    let [name] = &fitting[..] else {
        let cause = if fitting.is_empty() { msg!("spell-unknown") } else { msg!("who-ambiguous") };
        let slip = respelt(cx, caster, typed)?;
        let has_targets = who::could_name(cx, rest)?;
        let has_keyword = rest.split(' ').next().is_some_and(dice::is_reserved);
        let offer = |name: &String| {
            let is_attack = spells::find(name).is_none_or(|it| it.kind == Kind::Attack);
            let rest = if has_targets || has_keyword && is_attack { rest } else { "" };
            let text = format!("{name} {rest}").trim().to_owned();
            offers::button(cx.once(), cx.call_with(SPELL.0.name, &text), text)
        };
        let buttons = slip.into_iter().chain(fitting.iter().map(offer)).take(2 * MAX_OFFERS);
        return Err(Reply::private(cause.with("typed", display::quote(typed)))
            .buttons(buttons)
            .into());
    };
    let saved = saved
        .iter()
        .find(|(known, _)| fold(known) == fold(name))
        .map(|(_, text)| formula::stored(text))
        .transpose()?;
    let mut spell = spells::find(name).unwrap_or_default();
    if let Some(saved) = &saved {
        spell.kind = kind_of(saved, spell.kind);
    }
    let (word, after) = rest.split_once(' ').unwrap_or((rest, ""));
    let chosen = DAMAGE_TYPES
        .find(word)
        .or_else(|| CONDITIONS.find(word))
        .and_then(|choice| spell.choose(choice));
    let (spell, rest) = chosen.map_or((spell, rest), |chosen| (chosen, after));
    Ok(Named { name: name.clone(), spell, saved, rest: rest.to_owned() })
}

/// A saved roll keeps the SRD's save, if there is one.
fn kind_of(saved: &Formula, of_srd: Kind) -> Kind {
    let heals = telling_words(&saved.to_string().replace(['[', ']'], " ")).any(means_healing);
    match of_srd {
        _ if saved.parts()[0].has_d20() => Kind::Attack,
        Kind::Table { save: Some(ability) } => Kind::Save { ability, half: true },
        Kind::Table { .. } | Kind::Effect if heals => Kind::Heal,
        Kind::Table { .. } | Kind::Effect => Kind::Damage,
        known => known,
    }
}

/// The caster's own first, each with the slots that are left for it.
pub fn suggest(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    let Some(actor) = actions::suggested_actor(cx)? else { return Ok(Vec::new()) };
    let caster = Caster::of(cx, actor)?;
    let locale = cx.request.locale;
    let own = suggest::names(caster.spells().iter().map(|it| it.name), typed);
    let mut choices: Vec<_> =
        own.into_iter().chain(suggest::names(spells::names(), typed)).take(30).collect();
    for choice in &mut choices {
        choice.name.extend(slots_left(&caster, &choice.value, locale));
    }
    let is_whole = choices
        .first()
        .is_none_or(|first| fold(&first.value) != fold(typed) && spells::find(typed).is_some());
    choices.splice(..0, is_whole.then(|| Choice::verbatim(typed)));
    Ok(choices)
}

fn slots_left(caster: &Caster, name: &str, locale: Locale) -> Option<String> {
    let level = spells::find(name)?.level;
    let slots =
        caster.slot_for(level).or_else(|| caster.slots().into_iter().find(|it| it.level >= level));
    Some(format!("{SLOTS_LEFT}{}", slots.filter(|_| level > 0)?.text().plain(locale)))
}
