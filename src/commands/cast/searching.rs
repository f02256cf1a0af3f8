//! Finding the spell that a text starts with, by its whole name or by a part of it.

use super::reading::{Named, without_label};
use super::{SPELL, french};
use crate::dice;
use crate::framework::{Call, Context, Stop};
use crate::i18n::{fold, msg};
use crate::records::NotLoaded;
use crate::reply::{Button, Line, Reply};
use crate::rules::book::{self, Page};
use crate::rules::caster::{Caster, Slots};
use crate::rules::names as translated;
use crate::rules::terms::{CONDITIONS, DAMAGE_TYPES};
use crate::table::display;
use crate::table::input::formula;
use crate::table::input::names::{self, is_part_of};
use crate::table::input::who::{self, WHO};
use crate::table::offers::{self, MAX_OFFERS};

/// The spell or the saved roll that `typed` starts with, and what follows its name.
pub fn spell(cx: &mut Context, caster: &Caster, typed: &str) -> Result<Named, Stop> {
    let typed = without_label(typed);
    let saved = cx.saved_rolls(caster.id)?;
    let with_saved = |name: &str, rest: &str| -> Result<Named, Stop> {
        let same = saved.iter().find(|(known, _)| fold(known) == fold(name));
        let saved = same.map(|(_, text)| formula::stored(text)).transpose()?;
        Ok(Named { saved, ..Named::new(&caster.spellbook, name, rest) })
    };
    // A menu and autocomplete give a whole name, which need not be compared with all the others.
    if let Some(page) = caster.spellbook.spell(typed)
        && fold(page.name()) == fold(typed)
    {
        return with_saved(page.name(), "");
    }
    let mut all: Vec<&str> = saved.iter().map(|(name, _)| name.as_str()).collect();
    all.extend(caster.spellbook.names());
    let typed = &by_usual_name(&french::in_english(cx, typed, &all)?, &all);
    let found = Found::best(caster, &all, typed);

    let is_whole = found.is_whole(typed);
    let is_certain = is_whole && found.names.len() == 1;
    let has_targets = !found.rest.is_empty() && !is_certain && who::could_name(cx, found.rest)?;
    // A part of a name counts only if what follows makes sense: `hunger of hadar` is no part of
    // another spell's name with a target.
    if found.names.is_empty() || !(is_whole || has_targets || found.has_known_rest(caster)) {
        let mut refusal = unknown(cx, caster, typed)?;
        refusal.buttons.splice(..0, respelt(cx, caster, typed)?);
        return Err(refusal.into());
    }
    if let [name] = &found.names[..] {
        return with_saved(name, found.rest);
    }

    let has_keyword = dice::is_reserved(first_word(found.rest));
    let mut buttons = Vec::from_iter(respelt(cx, caster, typed)?);
    for name in &found.names {
        let page = caster.spellbook.spell(name);
        let is_attack = page.is_none_or(|it| it.activity().first_attack().is_some());
        let rest = if has_targets || has_keyword && is_attack { found.rest } else { "" };
        let text = format!("{name} {rest}").trim().to_owned();
        buttons.push(offers::button(cx.once(), cx.call_with(SPELL.0.name, &text), text));
    }
    buttons.truncate(2 * MAX_OFFERS);
    Err(Reply::private(msg!("who-ambiguous", typed = display::quote(typed)))
        .buttons(buttons)
        .into())
}

/// The names that fit the start of a text equally well, and what follows that start.
#[derive(Default)]
struct Found<'t> {
    names: Vec<String>,
    rest: &'t str,
}

impl<'t> Found<'t> {
    /// The reading that uses up most of the text, so that `shield of` is Shield of Faith and not
    /// Shield. A part of a name is looked for among the caster's own spells first.
    fn best(caster: &Caster, all: &[&str], typed: &'t str) -> Self {
        let own: Vec<_> = caster.known_spells().into_iter().map(Page::name).collect();
        let whole = Self::among(all, typed, |run, name| bare(run) == bare(name));
        let part =
            Self::among(&own, typed, is_part_of).or_else(|| Self::among(all, typed, is_part_of));
        let readings = [part, whole].into_iter().flatten();
        let best = readings.min_by_key(|it| (it.rest.len(), !it.is_whole(typed), it.names.len()));
        best.unwrap_or_default()
    }

    /// The names that fit the longest start of the text that any of them fits.
    fn among(all: &[&str], typed: &'t str, fits: fn(&str, &str) -> bool) -> Option<Self> {
        for (run, rest) in names::runs(typed).into_iter().rev() {
            let fitting = all.iter().filter(|name| fits(run, name));
            let mut names: Vec<_> = fitting.map(|&name| name.to_owned()).collect();
            if !names.is_empty() {
                names.sort_by_cached_key(|name| fold(name));
                names.dedup_by_key(|name| fold(name));
                return Some(Self { names, rest: rest.trim() });
            }
        }
        None
    }

    /// Whether one of the names was typed in full.
    fn is_whole(&self, typed: &str) -> bool {
        self.names.iter().any(|name| bare(typed).starts_with(&bare(name)))
    }

    /// Whether what follows is nothing, a choice, a number, a keyword or a term of the game.
    fn has_known_rest(&self, caster: &Caster) -> bool {
        let rest = self.rest;
        let has_choice = |name: &String| Named::new(&caster.spellbook, name, rest).rest != rest;
        !starts_with_unknown_word(rest)
            || CONDITIONS.find(first_word(rest)).is_some()
            || self.names.iter().any(has_choice)
    }
}

/// A name without the apostrophes and the spaces that people leave out.
fn bare(name: &str) -> String {
    fold(name).replace(['\'', ' '], "")
}

fn first_word(text: &str) -> &str {
    text.split(' ').next().unwrap_or_default()
}

/// Whether it starts with a word that is neither a keyword of the dice nor a type of damage.
fn starts_with_unknown_word(text: &str) -> bool {
    let word = first_word(text);
    word.starts_with(char::is_alphabetic)
        && !dice::is_reserved(word)
        && DAMAGE_TYPES.find(word).is_none()
}

/// `typed` with the name that is in use here in place of another that the spell goes by.
fn by_usual_name(typed: &str, usual: &[&str]) -> String {
    for (run, rest) in names::runs(typed).into_iter().rev() {
        if usual.iter().any(|name| translated::key(name) == translated::key(run)) {
            break;
        }
        if let Some(name) = book::other_names(run).find(|name| usual.contains(name)) {
            return format!("{name}{rest}");
        }
    }
    typed.to_owned()
}

/// The running command with a misspelt name put right, the caster's own spells first. It is offered
/// only if what follows the name then makes sense.
pub fn respelt(
    cx: &mut Context,
    caster: &Caster,
    typed: &str,
) -> Result<Option<Button>, NotLoaded> {
    let saved = cx.saved_rolls(caster.id)?.into_iter().map(|(name, _)| name);
    let own = caster.known_spells().into_iter().map(|it| it.name());
    let names: Vec<_> =
        saved.chain(own.chain(caster.spellbook.names()).map(str::to_owned)).collect();
    let Some(mended) = names::respell(&names, without_label(typed)) else { return Ok(None) };
    let rests = names.iter().filter_map(|name| mended.strip_prefix(name.as_str()));
    let rest = rests.min_by_key(|rest| rest.len()).unwrap_or_default().trim();
    if starts_with_unknown_word(rest) && !who::could_name(cx, rest)? {
        return Ok(None);
    }
    Ok(Some(offers::button(cx.once(), cx.call_with(SPELL.0.name, &mended), mended)))
}

/// The refusal of a spell that the bot does not know. It offers to spend a slot all the same.
fn unknown(cx: &mut Context, caster: &Caster, typed: &str) -> Result<Reply, NotLoaded> {
    let handle = cx.handle(caster.id)?;
    let spend = |slots: Slots| {
        let call = Call::new("use").with("name", &slots.counter.key).with(WHO.0.name, &handle);
        offers::button(cx.once(), call, msg!("button-spend", slot = slots.counter.kind.name()))
    };
    let slots = caster.slots().into_iter().filter(|it| it.left > 0).map(spend);
    Ok(Reply::private(msg!("spell-unknown", typed = display::quote(typed)))
        .line(Line::aside(msg!("spell-how-to-add")))
        .buttons(slots.collect::<Vec<_>>()))
}
