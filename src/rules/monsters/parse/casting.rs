//! Entries that cast spells.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::block::Entry;
use super::{Reading, Unread, bonus, bounded, number};
use crate::rules::action::{Action, Timing};
use crate::rules::book;
use crate::rules::monsters::ratings::proficiency_of;
use crate::rules::prose::{ABILITY, ability};
use crate::rules::sheet::{MAX_BONUS, MAX_LEVEL, MAX_SLOT_LEVEL, MAX_SPELLS, Sheet};

/// What a list of spells follows: `At Will:`, `2/Day Each:` or `1st level (4 slots):`.
const LABEL: &str = r"(?i-u:(?:cantrips\s)?\(?at[\s-]will\)?|([0-9]+)/day(?:\seach)?|([0-9])(?:st|nd|rd|th)[\s-]level\s\(([0-9]+)\s[a-z0-9\s-]*\)):";

struct Listed {
    name: String,
    /// An SRD has it.
    is_known: bool,
    /// The level that it is cast at, if a note gives one.
    level: Option<u8>,
    per_day: Option<u8>,
}

/// Where each list of spells ends, since no full stop marks it.
pub fn list_ends(text: &str) -> impl Iterator<Item = usize> {
    pattern!(LABEL).find_iter(text).map(|label| text.len() - list(&text[label.end()..]).1.len())
}

/// The text from its first list of spells on.
pub fn listed(body: &str) -> Option<&str> {
    pattern!(LABEL).find(body).map(|label| &body[label.start()..])
}

/// Those of "can cast Light and Fly at will", which take none of its slots.
pub fn at_will(body: &str) -> Vec<&'static str> {
    let named = pattern!(" can cast ([^.:]+) at will").captures(body);
    let names = named.iter().flat_map(|found| pattern!(",? and |, ").split(&found[1]));
    names.filter_map(|name| Some(known(name)?.0)).collect()
}

/// Gives the action its spells, and the sheet its numbers for them. False if it casts none.
pub fn read(entry: &Entry, action: &mut Action, reading: &mut Reading) -> bool {
    let body = &entry.body;
    let mut listed = labelled(body, reading);
    let has_labels = !listed.is_empty();
    let is_cast = entry.timing != Timing::Trait || body.contains("innately cast");
    // A Multiattack or an attack may mention a spell too.
    let rolls = pattern!(r" makes? [^.]*attack|(?i-u:hit:|saving throw)");
    if !has_labels && is_cast && !rolls.is_match(body) {
        let verb = pattern!(r" casts? (?:the )?").find(body);
        let spells = verb.into_iter().flat_map(|verb| list(&body[verb.end()..]).0);
        listed.extend(spells.take_while(|spell| spell.is_known));
        action.partial |= body.contains(". ");
    }
    for Listed { name, level, per_day, .. } in listed {
        let sheet = &mut reading.sheet;
        if !sheet.spells.contains(&name) {
            if sheet.spells.len() == MAX_SPELLS {
                reading.note(Unread::More);
                break;
            }
            sheet.spells.push(name.clone());
        }
        sheet.traits.spell_levels.extend(level.map(|level| (name.clone(), level)));
        sheet.traits.spells_per_day.extend(per_day.map(|uses| (name.clone(), uses)));
        if !action.casts.contains(&name) {
            action.casts.push(name);
        }
    }
    if action.casts.is_empty() {
        return false;
    }
    if action.timing == Timing::Trait {
        action.timing = Timing::Action;
    }
    // A sheet has one spell DC. An entry with a list of spells sets it, or else the first that casts.
    if has_labels || reading.sheet.spell_dc.is_none() {
        set_numbers(body, &mut reading.sheet);
    } else if let Some(dc) = stated_dc(body) {
        action.partial |= Some(dc) != reading.sheet.spell_dc;
    }
    true
}

/// The spells of each labelled list. The slots that a label gives go on the sheet.
fn labelled(body: &str, reading: &mut Reading) -> Vec<Listed> {
    let mut listed = Vec::new();
    for label in pattern!(LABEL).captures_iter(body) {
        let field = |index, most| number(label.get(index)?.as_str(), 1..=most);
        if let Some((level, count)) = field(2, MAX_SLOT_LEVEL).zip(field(3, 9)) {
            let slots = &mut reading.sheet.slots;
            slots.resize(slots.len().max(level.into()), 0);
            slots[usize::from(level - 1)] = count;
        }
        let (spells, rest) = list(&body[label.get_match().end()..]);
        // A comma before the next full stop or label shows that the list goes on.
        if pattern!(r"^[^.:,\p{Lu}]*[,;] ?\pL").is_match(rest) {
            reading.note_words(rest);
        }
        listed.extend(spells.into_iter().map(|spell| Listed { per_day: field(1, 99), ..spell }));
    }
    listed
}

fn stated_dc(body: &str) -> Option<i32> {
    let found = pattern!(r"(?i-u)\bdc (?:of |is )?([0-9]+)").captures(body)?;
    number(&found[1], 1..=MAX_BONUS)
}

fn set_numbers(body: &str, sheet: &mut Sheet) {
    let named = pattern!(r"(?:using|ability is) ", ABILITY, r"(?-u:\b)").captures(body);
    let modifier =
        named.and_then(|named| ability(&named[1])).map(|ability| sheet.modifier(ability));
    let proficiency = sheet.traits.cr.as_deref().map(proficiency_of);
    let derived =
        modifier.zip(proficiency).map(|(modifier, proficiency)| 8 + modifier + proficiency);
    let attack = pattern!(
        r"(?i-u)([+-][0-9]+) (?:to hit|(?:to )?spell attack)|spell attacks?(?: bonus| modifier)?:? ([+-][0-9]+)"
    );
    let attack = attack.captures(body).and_then(|attack| bonus(attack.extract::<1>().1[0]));
    let level = pattern!(r"([0-9]+)[a-z][a-z][ -]+level spellcaster").captures(body);
    sheet.spell_dc = stated_dc(body).or(derived).or(sheet.spell_dc);
    sheet.spell_attack = attack.or(sheet.spell_dc.map(|dc| dc - 8));
    sheet.traits.casting_modifier = modifier.or(sheet.traits.casting_modifier);
    sheet.traits.caster_level =
        level.and_then(|level| number(&level[1], 1..=MAX_LEVEL)).or(sheet.traits.caster_level);
}

/// The spells at the start of the text, and what follows them.
fn list(mut text: &str) -> (Vec<Listed>, &str) {
    let unknown = pattern!(r"^\pL[\pL' /-]*");
    let next_part = pattern!(
        r" (?:(?:Bonus |Legendary )?Actions|Reactions|ACTIONS|Cantrips|At [Ww]ill)(?-u:\b)"
    );
    let mut spells = Vec::new();
    while spells.len() <= MAX_SPELLS {
        text = text.trim_start();
        let written = unknown.find(text).map_or("", |written| written.as_str());
        let written = next_part.split(written).next().unwrap_or_default().trim_end();
        let (name, length, is_known) = match known(text) {
            Some((name, length)) if !continues(&text[length..]) => (name.to_owned(), length, true),
            _ if written.is_empty() => break,
            _ => (bounded(written), written.len(), false),
        };
        text = &text[length..];
        let note = pattern!(r"^\s?\([^()]*\)").find(text).map_or("", |note| note.as_str());
        let level = pattern!(r"level\s([0-9])\sversion").captures(note);
        let level = level.and_then(|level| number(&level[1], 1..=MAX_SLOT_LEVEL));
        spells.push(Listed { name, is_known, level, per_day: None });
        text = &text[note.len()..];
        // A letter or a sign after a spell may mark its casting time, or a footnote.
        match pattern!(r"^(?:,?\sor\s|(?: ?[ABR+†‡])?,(?:\sand\s)?)").find(text) {
            Some(between) => text = &text[between.end()..],
            None => break,
        }
    }
    (spells, text)
}

/// Whether the words after a known spell make it another: "shield of dawn" is not Shield.
fn continues(rest: &str) -> bool {
    let ends_name = pattern!(r"^ (?:spell|or|and|on|in|twice|at|as|with|using|requiring)(?-u:\b)");
    pattern!(r"^ (?:[a-z]|\pL{2,},)").is_match(rest) && !ends_name.is_match(rest)
}

/// The longest name of an SRD spell that the text starts with, and its length there.
fn known(text: &str) -> Option<(&'static str, usize)> {
    const MAX_WORDS: usize = 7;
    static SPELLS: LazyLock<HashMap<String, &str>> =
        LazyLock::new(|| book::spell_names().map(|name| (letters(name), name)).collect());
    let phrase = pattern!(r"^[A-Za-z'/\s-]+").find(text)?.as_str();
    let ends = pattern!(r"[A-Za-z'/-]+").find_iter(phrase).take(MAX_WORDS).map(|word| word.end());
    ends.filter_map(|end| Some((*SPELLS.get(&letters(&phrase[..end]))?, end))).last()
}

/// Only the letters, so that a name matches however it is spaced or hyphenated.
fn letters(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase()).collect()
}
