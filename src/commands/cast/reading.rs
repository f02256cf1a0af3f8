//! Which spell the text of `spell` names.

use super::payment::RITUAL;
use super::{SPELL, choosing, french};
use crate::dice::{self, Formula};
use crate::framework::Call;
use crate::framework::{Context, Stop};
use crate::i18n::{Locale, fold, msg};
use crate::records::NotLoaded;
use crate::reply::Line;
use crate::reply::{Button, Choice, Reply};
use crate::rules::book::{self, Page, Spellbook};
use crate::rules::caster::Caster;
use crate::rules::caster::Slots;
use crate::rules::names::{self as translated, NameKind};
use crate::rules::terms::{CONDITIONS, DAMAGE_TYPES};
use crate::table::display;
use crate::table::input::names::{self, is_part_of};
use crate::table::input::who::WHO;
use crate::table::input::{formula, suggest, who};
use crate::table::offers::{self, MAX_OFFERS};
use crate::table::play::actions;

/// After this, the label of a choice in autocomplete tells the slots that are left.
const SLOTS_LEFT: &str = " · ";

pub struct Named {
    pub name: String,
    /// `None` for a saved roll that is no spell of the book.
    pub spell: Option<Page>,
    pub choice: Option<String>,
    /// The action of the caster's that casts it.
    pub feature: Option<String>,
    pub is_ritual: bool,
    /// The saved roll of that name, which has the numbers in place of the SRD.
    pub saved: Option<Formula>,
    /// What was typed after the name and the choice.
    pub rest: String,
}

impl Named {
    fn new(spellbook: &Spellbook, name: &str, rest: &str) -> Self {
        let mut named = Self {
            name: name.to_owned(),
            spell: spellbook.spell(name).cloned(),
            choice: None,
            feature: None,
            is_ritual: false,
            saved: None,
            rest: rest.to_owned(),
        };
        choosing::take_from_text(spellbook, &mut named);
        named
    }

    /// As it could be typed.
    pub fn text(&self) -> String {
        let ritual = if self.is_ritual { RITUAL } else { "" };
        let parts = [&self.name, self.choice.as_deref().unwrap_or_default(), ritual, &self.rest];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
    }
}

pub fn without_label(typed: &str) -> &str {
    typed.split(SLOTS_LEFT).next().unwrap_or(typed)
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
    let first_word = rest.split(' ').next().unwrap_or_default();
    let is_known = dice::is_reserved(first_word) || DAMAGE_TYPES.find(first_word).is_some();
    if rest.starts_with(char::is_alphabetic) && !is_known && !who::could_name(cx, rest)? {
        return Ok(None);
    }
    Ok(Some(offers::button(cx.once(), cx.call_with(SPELL.0.name, &mended), mended)))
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

pub fn read(cx: &mut Context, caster: &Caster, typed: &str) -> Result<Named, Stop> {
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
    let own = caster.known_spells();
    let mut all: Vec<&str> = caster.spellbook.names().collect();
    all.splice(..0, saved.iter().map(|(name, _)| name.as_str()));
    let typed = &by_usual_name(&french::in_english(cx, typed, &all)?, &all);
    let runs = names::runs(typed);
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
    let part = among(own.iter().map(|it| it.name()).collect(), &is_part_of)
        .or_else(|| among(all, &is_part_of));
    // `shield of` is no Shield.
    let found = [part, whole].into_iter().flatten().min_by_key(|(fitting, rest)| {
        (rest.len(), !fitting.iter().any(|it| bare(typed).starts_with(&bare(it))), fitting.len())
    });
    let (fitting, rest) = found.unwrap_or_default();
    // `hunger of hadar` is no Hunger with a target, nor a slip for another spell.
    let is_whole = fitting.iter().any(|it| bare(typed).starts_with(&bare(it)));
    let has_targets =
        !rest.is_empty() && (fitting.len() != 1 || !is_whole) && who::could_name(cx, rest)?;
    let first_word = rest.split(' ').next().unwrap_or_default();
    let is_understood = rest.is_empty()
        || has_targets
        || fitting.iter().any(|name| Named::new(&caster.spellbook, name, rest).rest != rest)
        || !first_word.starts_with(char::is_alphabetic)
        || dice::is_reserved(first_word)
        || DAMAGE_TYPES.find(first_word).or_else(|| CONDITIONS.find(first_word)).is_some();
    if fitting.is_empty() || !is_whole && !is_understood {
        let mut refusal = unknown(cx, caster, typed)?;
        refusal.buttons.splice(..0, respelt(cx, caster, typed)?);
        return Err(refusal.into());
    }
    let [name] = &fitting[..] else {
        let cause = msg!("who-ambiguous");
        let slip = respelt(cx, caster, typed)?;
        let has_keyword = rest.split(' ').next().is_some_and(dice::is_reserved);
        let offer = |name: &String| {
            let is_attack = caster
                .spellbook
                .spell(name)
                .is_none_or(|it| it.activity().first_attack().is_some());
            let rest = if has_targets || has_keyword && is_attack { rest } else { "" };
            let text = format!("{name} {rest}").trim().to_owned();
            offers::button(cx.once(), cx.call_with(SPELL.0.name, &text), text)
        };
        let buttons = slip.into_iter().chain(fitting.iter().map(offer)).take(2 * MAX_OFFERS);
        return Err(Reply::private(cause.with("typed", display::quote(typed)))
            .buttons(buttons)
            .into());
    };
    with_saved(name, rest)
}

/// What was typed is no spell that the bot knows. A slot can be spent for it all the same.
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

/// The caster's own first, each with the slots that are left for it.
pub fn suggest(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    let Some(actor) = actions::suggested_actor(cx)? else { return Ok(Vec::new()) };
    let caster = Caster::of(cx, actor)?;
    let locale = cx.request.locale;
    let known = caster.known_spells();
    let own = suggest::actions(known.iter().map(|it| it.name()), typed, locale);
    let mut choices: Vec<_> = own
        .into_iter()
        .chain(suggest::actions(caster.spellbook.names(), typed, locale))
        .take(30)
        .collect();
    for choice in &mut choices {
        choice.name.extend(slots_left(&caster, &choice.value, locale));
    }
    let is_whole = choices.first().is_none_or(|first| {
        fold(&first.value) != fold(typed) && caster.spellbook.spell(typed).is_some()
    });
    choices.splice(..0, is_whole.then(|| Choice::verbatim(typed)));
    Ok(choices)
}

fn slots_left(caster: &Caster, name: &str, locale: Locale) -> Option<String> {
    let english = translated::english(NameKind::Spell, name);
    let level = caster
        .spellbook
        .spell(name)
        .or_else(|| caster.spellbook.spell(english?))?
        .activity()
        .level
        .filter(|level| *level > 0)?;
    let slots =
        caster.slot_for(level).or_else(|| caster.slots().into_iter().find(|it| it.level >= level));
    Some(format!("{SLOTS_LEFT}{}", slots?.text().plain(locale)))
}
