//! The numbers at the top of a stat block.

use std::collections::btree_map::Entry;

use super::block::Block;
use super::unused::has_roll;
use super::{Reading, Refusal, Unread, bonus, defenses, number};
use crate::rules::action::{Defense, Movement, Sense, Size, Traits};
use crate::rules::format::Word;
use crate::rules::model::CREATURE_TYPES;
use crate::rules::monsters::ratings::{as_fraction, xp_of};
use crate::rules::prose::{ABILITY, ability, one_line};
use crate::rules::sheet::{Ability, MAX_BONUS, MAX_HP, MAX_SCORE, Skill};

const MAX_SPEED: u32 = 9_999;
pub const LANGUAGES: &str = "Abyssal|Aquan|Auran|Celestial|Common|Deep Speech|Draconic|Druidic\
    |Dwarvish|Elvish|Giant|Gnomish|Goblin|Halfling|Ignan|Infernal|Orc|Primordial|Sylvan|Terran\
    |Undercommon";

pub fn read(block: &Block, reading: &mut Reading) -> Result<(), Refusal> {
    let label = pattern!(
        r"(?i-u)\b(ac|armou?r class|hp|hit points|initiative|speed|saving throws|saves|skills|gear|senses",
        r"|languages?|cr|challenge(?: rating)?|proficiency bonus|habitat|treasure",
        r"|(?:damage |condition )?(?:resistances?|immunit(?:y|ies)|vulnerabilit(?:y|ies)))\b:?"
    );
    let header = one_line(&block.header);
    scores(&one_line(&block.scores), reading);
    reading.sheet.initiative = reading.sheet.modifier(Ability::Dex);
    let mut max_hp = None;
    for (label, value) in label.captures_iter(&header).zip(label.split(&header).skip(1)) {
        let field = Field { label: &label[1], value: value.trim() };
        let value = field.value;
        if let Some(prose) = prose(value) {
            reading.note_words(prose);
        }
        let label = field.label.to_lowercase();
        match label.as_str() {
            "ac" | "armor class" | "armour class" => armor_class(&field, reading),
            "hp" | "hit points" if max_hp.is_none() => max_hp = hit_points(&field, reading)?,
            "initiative" => match bonus(field.first_number()) {
                Some(bonus) => reading.sheet.initiative = bonus,
                None => field.note_as_unread(reading),
            },
            "cr" | "challenge" | "challenge rating" => rating(value, &mut reading.sheet.traits),
            "speed" => speeds(value, &mut reading.sheet.traits),
            "senses" => senses(value, &mut reading.sheet.traits),
            "saving throws" | "saves" | "skills" => bonuses(value, reading),
            _ if label.contains("resist") => defenses::read(Defense::Resist, value, reading),
            _ if label.contains("immun") => defenses::read(Defense::Immune, value, reading),
            _ if label.contains("vulner") => defenses::read(Defense::Vulnerable, value, reading),
            _ => {}
        }
    }
    size_and_type(&block.kind, &mut reading.sheet.traits);
    experience(&header, &mut reading.sheet.traits);
    reading.sheet.max_hp = max_hp.ok_or(Refusal::NoHitPoints)?;
    if reading.sheet.ac.is_none() {
        reading.note(Unread::Ac);
    }
    Ok(())
}

/// A labelled value of the header.
struct Field<'t> {
    label: &'t str,
    value: &'t str,
}

impl Field<'_> {
    /// The number that the value starts with, as it is written. Empty if there is none.
    fn first_number(&self) -> &str {
        let number = pattern!(r"^(?:[+-] ?)?[0-9]+(?:,[0-9]{3})*");
        number.find(self.value).map_or("", |first| first.as_str())
    }

    fn note_as_unread(&self, reading: &mut Reading) {
        reading.note_words(&format!("{} {}", self.label, self.value));
    }
}

fn armor_class(field: &Field, reading: &mut Reading) {
    reading.sheet.ac = reading.sheet.ac.or(number(field.first_number(), 0..=MAX_BONUS));
    // `12 (15 with mage armor)`, `12 or 15`, `11 + PB`
    let has_more = pattern!(r"^[0-9]+(?:(?:,| or) [0-9]| ?\+|.*[0-9] (?:with|in|wh))");
    let prone = pattern!(r", ([0-9]{1,2}) while prone$").captures(field.value);
    let prone = prone.and_then(|prone| number(&prone[1], 0..=MAX_BONUS));
    if let Some((prone, usual)) = prone.zip(reading.sheet.ac) {
        reading.sheet.traits.rules =
            format!("trait Prone AC\n  ac {:+} if you have prone\n", prone - usual);
    } else if has_more.is_match(field.value) {
        field.note_as_unread(reading);
    }
}

/// Hit dice with no average before them are refused, since their count would pass for the total.
fn hit_points(field: &Field, reading: &mut Reading) -> Result<Option<u32>, Refusal> {
    let first = field.first_number();
    let after = field.value[first.len()..].trim_start();
    if pattern!("^[dD][0-9]").is_match(after) {
        return Err(Refusal::NoHitPoints);
    }
    if after.starts_with('+') {
        field.note_as_unread(reading);
    }
    Ok(number(first, 1..=MAX_HP))
}

fn rating(value: &str, traits: &mut Traits) {
    let decimal = value.split(' ').next().and_then(|word| word.parse().ok());
    let written = pattern!(r"^(?:1/[248]|[0-9]{1,2})(?-u:\b)").find(value);
    if let Some(rating) = decimal.and_then(as_fraction).or(written.map(|it| it.as_str())) {
        traits.cr = Some(rating.to_owned());
    }
}

/// `Medium or Small Humanoid` is the first size, and `Large Swarm of Tiny Beasts` a beast.
fn size_and_type(text: &str, traits: &mut Traits) {
    let text = text.to_lowercase();
    let words = || text.split(|c: char| !c.is_alphabetic());
    traits.size = words().find_map(Size::read);
    let is_type = |word: &&str| CREATURE_TYPES.contains(word);
    let kind = words().map(|word| word.trim_end_matches('s')).find(is_type);
    traits.creature_type = kind.map(str::to_owned);
}

/// `30 ft., Fly 60 ft. (hover)`. Of two for one movement, the first counts.
fn speeds(list: &str, traits: &mut Traits) {
    let speed = pattern!(r"(?:^|, ?)(?:(walk|burrow|climb|fly|swim):? )?([0-9]+)");
    for found in speed.captures_iter(&list.to_lowercase()) {
        let Some(feet) = number(&found[2], 0..=MAX_SPEED) else { continue };
        let movement = match found.get(1).map(|movement| movement.as_str()) {
            Some("burrow") => Movement::Burrow,
            Some("climb") => Movement::Climb,
            Some("fly") => Movement::Fly,
            Some("swim") => Movement::Swim,
            _ => {
                traits.speed.get_or_insert(feet);
                continue;
            }
        };
        traits.other_speeds.entry(movement).or_insert(feet);
    }
}

/// Only the senses that see what plain sight and darkvision do not.
fn senses(list: &str, traits: &mut Traits) {
    let sense = pattern!(r"(blindsight|truesight|darkvision) ([0-9]+)([^,;]*)");
    for found in sense.captures_iter(&list.to_lowercase()) {
        let sense = match &found[1] {
            "blindsight" => Sense::Blindsight,
            "truesight" => Sense::Truesight,
            _ if found[3].contains("magical darkness") => Sense::DevilsSight,
            _ => continue,
        };
        traits.senses.extend(number(&found[2], 1..=MAX_SPEED).map(|feet| (sense, feet)));
    }
}

/// Where the stat block states none, it is that of its challenge rating.
fn experience(header: &str, traits: &mut Traits) {
    let stated = pattern!(r"(?i-u)\bxp:? ([0-9][0-9,]*[0-9]|[0-9])|\b([0-9][0-9,]*) xp\b");
    let stated = stated.captures(header).and_then(|xp| number(xp.extract::<1>().1[0], 0..=MAX_HP));
    traits.xp = stated.or(traits.cr.as_deref().and_then(xp_of));
    let in_lair = pattern!(r"(?i-u)or ([0-9,]+) in lair").captures(header);
    traits.lair_xp = in_lair.and_then(|xp| number(&xp[1], 0..=MAX_HP));
}

/// The part of a header's value that looks like a trait or an action whose name was missed.
fn prose(value: &str) -> Option<&str> {
    let without_hit_dice = pattern!(r"^[0-9,]+ ?(?:\([^()]*\))?").replace(value, "");
    let sentence = pattern!(r"(?:\p{Lu}\pL+ )*\pL{3,}(?: \([^()]*\))?[.:] \p{Lu}\pL* [a-z]+ ");
    match sentence.find(value) {
        Some(found) => Some(&value[found.start()..]),
        None => has_roll(&without_hit_dice).then_some(value),
    }
}

/// Either the six names and then six scores, or each name with its score, modifier and save.
fn scores(header: &str, reading: &mut Reading) {
    let names = pattern!(
        r"(?i-u)\bstr[a-z]* dex[a-z]* con[a-z]* int[a-z]* wis[a-z]* cha[a-z]*((?: [0-9]+(?: ?\([0-9 +-]*\)| [+-][0-9]+)?)+)"
    );
    let sheet = &mut reading.sheet;
    let mut slips = Vec::new();
    if let Some(row) = names.captures(header) {
        let cells = pattern!(r" ([0-9]+)(?: ?\([0-9 +-]*\))?").captures_iter(&row[1]);
        let cells: Vec<_> = cells.map(|cell| number(&cell[1], 1..=MAX_SCORE)).collect();
        // With one missing, there is no telling whose the others are.
        if cells.len() == Ability::ALL.len() {
            let scores = Ability::ALL.into_iter().zip(cells);
            sheet.scores.extend(scores.filter_map(|(ability, score)| Some((ability, score?))));
        }
    } else {
        // Small capitals come out of a PDF as "S tr".
        let header =
            pattern!(r"(?i-u)\b([sdciw]) (tr|ex|on|nt|is|ha)\b").replace_all(header, "$1$2");
        let row = pattern!(
            r"(?-u:\b)",
            ABILITY,
            r":? ?([0-9]+)(?: ?\([0-9 +-]*\)| ?[+-][0-9]+(?: ?([+-]?[0-9]+))?)?"
        );
        for row in row.captures_iter(&header) {
            let Some(ability) = ability(&row[1]) else { continue };
            let Some(score) = number(&row[2], 1..=MAX_SCORE) else { continue };
            sheet.scores.entry(ability).or_insert(score);
            let Some(save) = row.get(3).map(|save| save.as_str()) else { continue };
            match bonus(save).filter(|&bonus| bonus == 0 || save.starts_with(['+', '-'])) {
                Some(save) => _ = sheet.saves.insert(ability, save),
                None => slips.push(row[0].to_owned()),
            }
        }
    }
    slips.iter().for_each(|slip| reading.note_words(slip));
    for ability in Ability::ALL {
        if let Entry::Vacant(score) = reading.sheet.scores.entry(ability) {
            score.insert(10);
            reading.note(Unread::Score(ability));
        }
    }
}

/// `Dex +5, Con +6` or `Stealth +6`.
fn bonuses(list: &str, reading: &mut Reading) {
    let item = pattern!(r"([A-Za-z][A-Za-z ]*?):? ?([+-] ?[0-9]+)");
    for found in item.captures_iter(list) {
        let skill = Skill::all().find(|skill| skill.key().eq_ignore_ascii_case(&found[1]));
        let save =
            pattern!("^", ABILITY, "$").captures(&found[1]).and_then(|name| ability(&name[1]));
        match (skill, save, bonus(&found[2])) {
            (Some(skill), _, Some(bonus)) => _ = reading.sheet.skills.insert(skill, bonus),
            (_, Some(save), Some(bonus)) => _ = reading.sheet.saves.insert(save, bonus),
            _ => reading.note_words(&found[0]),
        }
    }
    for rest in item.split(list).filter(|rest| rest.contains(char::is_alphanumeric)) {
        reading.note_words(rest.trim_matches([' ', ',', ';']));
    }
}
