//! `/hp defenses`.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::{IMMUNE, RESIST, VULNERABLE, showing};
use crate::framework::{Args, CommandResult, Context, Optional, Stop};
use crate::health::DamageType;
use crate::i18n::{Locale, Message, Text, msg};
use crate::records::{ChangeKind, NotLoaded};
use crate::reply::{Choice, Reply};
use crate::rules::resolver::Edit;
use crate::rules::terms::DAMAGE_TYPES;
use crate::rules::vocabulary::{self, SEPARATORS, means_none, telling_words};
use crate::table::input::suggest::{matches, split_last, terms};
use crate::table::input::who;
use crate::table::play::edit::CreatureEdit;
use crate::table::state::access::Reach;
use crate::table::view::report::Notes;
use crate::table::view::status;
use crate::table::{display, offers};

const MAX_TYPES: usize = 20;
const MAX_TYPE_LENGTH: usize = 30;

/// What a stat block may put after a list of types.
static QUALIFIER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)\s+(from|that|while|against|des?|d'|contre|provenant)\b.*magi.*$|\(?non-?magi.*$|비마법.*$").expect("a constant pattern")
});

pub fn defenses(cx: &mut Context, args: &Args) -> CommandResult {
    let options = [&RESIST, &VULNERABLE, &IMMUNE];
    let list = |option: &Optional<String>| {
        args.get(option).map(|typed| read_list(cx, option, &typed)).transpose()
    };
    let lists = [list(&RESIST)?, list(&VULNERABLE)?, list(&IMMUNE)?];
    if lists.iter().all(Option::is_none) {
        return showing::show(cx, args);
    }
    let targets = who::targets(cx, args)?;
    let edit = CreatureEdit::new(ChangeKind::Defenses, Reach::Themselves);
    let reply = edit.run(cx, &targets, |cx, change, target| {
        let mut defenses = cx.creature(target.id)?.defenses;
        let mut both = cx.call.clone().unwrap_or_default();
        let slots = [&mut defenses.resist, &mut defenses.vulnerable, &mut defenses.immune];
        let mut has_replaced = false;
        for ((slot, list), option) in slots.into_iter().zip(&lists).zip(options) {
            let Some(list) = list else { continue };
            if !list.is_empty()
                && slot.is_disjoint(list)
                && !slot.is_empty()
                && slot.len() + list.len() <= MAX_TYPES
            {
                both = both.with(option.0.name, write_types(slot.union(list)));
                has_replaced = true;
            }
            slot.clone_from(list);
        }
        let keep_both = (has_replaced && targets.len() == 1)
            .then(|| offers::button(cx.instead(), both, msg!("button-keep-both")));
        let mut notes = Notes { offers: Vec::from_iter(keep_both), ..Notes::default() };
        // A monster's defenses are as secret as its numbers.
        let shown = if target.id.is_monster() { &mut notes.numbers } else { &mut notes.news };
        *shown = if defenses.is_empty() {
            msg!("defenses-none").into()
        } else {
            status::defenses(&defenses)
        };
        change.apply(cx, target.id, Edit::Defenses(defenses))?;
        Ok(notes)
    });
    Ok(reply?.into())
}

/// A refusal offers the list without its qualifier, or with its slip mended.
fn read_list(
    cx: &Context,
    option: &Optional<String>,
    typed: &str,
) -> Result<BTreeSet<DamageType>, Stop> {
    let plain = QUALIFIER.replace(typed, "");
    let (cause, mended) = match read_types(&plain) {
        Ok(types) if plain == typed => return Ok(types),
        Ok(types) => (msg!("defenses-qualifier"), Some(types)),
        Err(cause) => {
            let words = plain.split(SEPARATORS).flat_map(telling_words);
            let near = words
                .map(|word| Some(DamageType(DAMAGE_TYPES.nearest(word)?.plain(Locale::ENGLISH))));
            (cause, near.collect::<Option<BTreeSet<_>>>().filter(|types| !types.is_empty()))
        }
    };
    let offer = mended.map(|types| {
        let label = Text::join(types.iter().map(display::damage_type), ", ");
        offers::button(cx.once(), cx.call_with(option.0.name, write_types(types.iter())), label)
    });
    Err(Reply::private(cause).buttons(offer).into())
}

fn write_types<'t>(types: impl Iterator<Item = &'t DamageType>) -> String {
    let each = types.map(|DamageType(kind)| {
        DAMAGE_TYPES.find(kind).map_or_else(|| format!("[{kind}]"), str::to_owned)
    });
    each.collect::<Vec<_>>().join(",")
}

/// `fire, cold, [holy]`, or `none`.
fn read_types(typed: &str) -> Result<BTreeSet<DamageType>, Message> {
    let mut types = BTreeSet::new();
    if means_none(typed) {
        return Ok(types);
    }
    for piece in typed.split_inclusive(']') {
        let (words, label) = piece.split_once('[').unwrap_or((piece, ""));
        for word in words.split(SEPARATORS).flat_map(telling_words) {
            types.insert(vocabulary::named_type(word).ok_or_else(|| unknown(word))?);
        }
        let label = label.trim_end_matches(']').trim();
        if !label.is_empty() {
            types.insert(vocabulary::labelled_type(label));
        }
    }
    if types.is_empty() {
        return Err(unknown(typed));
    }
    if types.len() > MAX_TYPES || types.iter().any(|kind| kind.0.chars().count() > MAX_TYPE_LENGTH)
    {
        return Err(msg!("defenses-too-many", most = MAX_TYPES, longest = MAX_TYPE_LENGTH));
    }
    Ok(types)
}

fn unknown(word: &str) -> Message {
    match DAMAGE_TYPES.nearest(word) {
        Some(kind) => msg!("amount-near-type", word = display::quote(word), kind = kind),
        None => msg!("defenses-unknown-type", word = display::quote(word)),
    }
}

/// Completes the last type of a list.
pub fn suggest(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    let (listed, last) = split_last(typed);
    let none = listed.is_empty().then(|| "none".to_owned());
    let fitting =
        terms(&DAMAGE_TYPES, cx.request.locale).chain(none).filter(|name| matches(name, last));
    Ok(fitting.map(|name| Choice::verbatim(&format!("{listed}{name}"))).collect())
}
