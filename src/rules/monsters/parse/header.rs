//! The numbers at the top of a stat block.

use std::collections::btree_map::Entry;

use super::block::Block;
use super::unused::has_roll;
use super::{Reading, Refusal, Unread, bonus, number};
use crate::health::DamageType;
use crate::rules::action::{Defense, Harm, Limited, Movement, Sense, Size, Traits, Untracked};
use crate::rules::format::Word;
use crate::rules::model::CREATURE_TYPES;
use crate::rules::prose::{ABILITY, PHYSICAL_TYPES, ability, one_line};
use crate::rules::sheet::{Ability, MAX_BONUS, MAX_HP, MAX_SCORE, Skill};
use crate::rules::terms::{CONDITIONS, DAMAGE_TYPES};

const MAX_QUALIFIED: usize = 10;
const MAX_SPEED: u32 = 9_999;
/// For the whole ratings, from 0.
const XP_BY_RATING: [u32; 31] = [
    10, 200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900, 7_200, 8_400, 10_000,
    11_500, 13_000, 15_000, 18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000,
    90_000, 105_000, 120_000, 135_000, 155_000,
];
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
    let mut hit_points = None;
    for (label, value) in label.captures_iter(&header).zip(label.split(&header).skip(1)) {
        let value = value.trim();
        let first = pattern!(r"^(?:[+-] ?)?[0-9]+(?:,[0-9]{3})*")
            .find(value)
            .map_or("", |first| first.as_str());
        let written = format!("{} {value}", &label[1]);
        let label = label[1].to_lowercase();
        if let Some(prose) = prose(value) {
            reading.note_words(prose);
        }
        match label.as_str() {
            "ac" | "armor class" | "armour class" => {
                reading.sheet.ac = reading.sheet.ac.or(number(first, 0..=MAX_BONUS));
                // `12 (15 with mage armor)`, `12 or 15`, `11 + PB`
                let has_more = pattern!(r"^[0-9]+(?:(?:,| or) [0-9]| ?\+|.*[0-9] (?:with|in|wh))");
                let prone = pattern!(r", ([0-9]{1,2}) while prone$").captures(value);
                let prone = prone.and_then(|prone| number(&prone[1], 0..=MAX_BONUS));
                if let Some((prone, usual)) = prone.zip(reading.sheet.ac) {
                    reading.sheet.traits.rules =
                        format!("trait Prone AC\n  ac {:+} if you have prone\n", prone - usual);
                } else if has_more.is_match(value) {
                    reading.note_words(&written);
                }
            }
            "hp" | "hit points" if hit_points.is_none() => {
                let after = value[first.len()..].trim_start();
                if after.starts_with(['d', 'D'])
                    && after[1..].starts_with(|c: char| c.is_ascii_digit())
                {
                    return Err(Refusal::NoHitPoints);
                }
                if after.starts_with('+') {
                    reading.note_words(&written);
                }
                hit_points = number(first, 1..=MAX_HP);
            }
            "initiative" => match bonus(first) {
                Some(bonus) => reading.sheet.initiative = bonus,
                None => reading.note_words(&written),
            },
            "cr" | "challenge" | "challenge rating" => {
                let rating = pattern!(r"^(?:1/[248]|[0-9]{1,2})(?-u:\b)").find(value);
                let rating = match value.split(' ').next().unwrap_or_default() {
                    "0.125" => Some("1/8"),
                    "0.25" => Some("1/4"),
                    "0.5" => Some("1/2"),
                    _ => rating.map(|rating| rating.as_str()),
                };
                if let Some(rating) = rating {
                    reading.sheet.traits.cr = Some(rating.to_owned());
                }
            }
            "speed" => speeds(value, &mut reading.sheet.traits),
            "senses" => senses(value, &mut reading.sheet.traits),
            "saving throws" | "saves" | "skills" => bonuses(value, reading),
            _ if label.contains("resist") => defenses(Defense::Resist, value, reading),
            _ if label.contains("immun") => defenses(Defense::Immune, value, reading),
            _ if label.contains("vulner") => defenses(Defense::Vulnerable, value, reading),
            _ => {}
        }
    }
    size_and_type(&block.kind, &mut reading.sheet.traits);
    experience(&header, &mut reading.sheet.traits);
    reading.sheet.max_hp = hit_points.ok_or(Refusal::NoHitPoints)?;
    if reading.sheet.ac.is_none() {
        reading.note(Unread::Ac);
    }
    Ok(())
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

/// Those that see what plain sight and darkvision do not.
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
    let of_rating = |rating: &str| match rating {
        "1/8" => Some(25),
        "1/4" => Some(50),
        "1/2" => Some(100),
        _ => XP_BY_RATING.get(rating.parse::<usize>().ok()?).copied(),
    };
    traits.xp = stated.or(traits.cr.as_deref().and_then(of_rating));
    let in_lair = pattern!(r"(?i-u)or ([0-9,]+) in lair").captures(header);
    traits.lair_xp = in_lair.and_then(|xp| number(&xp[1], 0..=MAX_HP));
}

/// A trait or an action in a header's value, from near its start. Its name was not found.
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

fn defenses(defense: Defense, list: &str, reading: &mut Reading) {
    for group in list.to_lowercase().split(';') {
        // In "piercing and slashing from nonmagical attacks", the last words cover both types.
        let mut covered: Vec<&str> = Vec::new();
        let mut plain = Vec::new();
        for item in pattern!(r"(?:\([^()]*\)|[^,])+").find_iter(group) {
            let words = item.as_str().split(|c: char| !c.is_alphanumeric());
            let words = words.filter(|word| !["", "and", "or", "damage", "none"].contains(word));
            let (terms, others): (Vec<_>, Vec<_>) = words.partition(|word| term(word).is_some());
            let terms: Vec<_> = terms.into_iter().filter_map(term).collect();
            let are_weapons = terms.iter().all(|term| PHYSICAL_TYPES.contains(term));
            if !are_weapons || (terms.is_empty() && !others.is_empty()) {
                plain.append(&mut covered);
            }
            covered.extend(&terms);
            if others.is_empty() {
                if !are_weapons {
                    plain.append(&mut covered);
                }
            } else if terms.is_empty() && others.len() == 1 {
                reading.note_words(item.as_str());
            } else if has_room(&reading.sheet.traits) {
                // "Nonmagical bludgeoning, piercing, and slashing" covers what follows it too.
                let qualifier = &group[item.start()..];
                let leads =
                    are_weapons && !terms.is_empty() && qualifier.trim_start().starts_with("non");
                if leads {
                    covered.extend(
                        PHYSICAL_TYPES.iter().filter(|weapon| qualifier.contains(**weapon)),
                    );
                }
                covered.sort_unstable();
                covered.dedup();
                let words = if leads { qualifier } else { item.as_str() };
                add_qualified(
                    defense,
                    &std::mem::take(&mut covered),
                    words,
                    &mut reading.sheet.traits,
                );
                if leads {
                    break;
                }
            } else {
                covered.clear();
                reading.note(Unread::More);
            }
        }
        for term in plain.into_iter().chain(covered) {
            add_defense(defense, term, reading);
        }
    }
}

fn has_room(traits: &Traits) -> bool {
    traits.limited_defenses.len() + traits.untracked_defenses.len() < MAX_QUALIFIED
}

/// It is applied only if all the words of its qualifier are known.
fn add_qualified(defense: Defense, terms: &[&str], words: &str, traits: &mut Traits) {
    let are_damage = terms.iter().all(|term| DAMAGE_TYPES.terms.contains(term));
    match harm(words) {
        Some(from) if are_damage && (from == Harm::Spells || !terms.is_empty()) => {
            let against = terms.iter().map(|term| DamageType((*term).to_owned())).collect();
            traits.limited_defenses.push(Limited { defense, against, from });
        }
        _ => traits.untracked_defenses.push(Untracked {
            defense,
            against: terms.iter().map(|term| (*term).to_owned()).collect(),
            nonmagical: pattern!("non-? ?magic").is_match(words),
        }),
    }
}

fn harm(qualifier: &str) -> Option<Harm> {
    let is_telling = |word: &&str| !["", "and", "damage"].contains(word) && term(word).is_none();
    let words = qualifier.split(|c: char| !c.is_alphanumeric() && c != '\'').filter(is_telling);
    let words = words.collect::<Vec<_>>().join(" ");
    if words == "from spells" {
        return Some(Harm::Spells);
    }
    let known = pattern!(
        "^(?:from )?non ?magical(?: attacks| weapons)?(?: from stoneskin)?",
        "(?: (?:that (?:aren't|are not|isn't)|not made with) (silver(?:ed)?|adamantine)(?: weapons)?)?$"
    );
    Some(match known.captures(&words)?.get(1).map(|metal| metal.as_str()) {
        None => Harm::Nonmagical,
        Some("adamantine") => Harm::NotAdamantine,
        Some(_) => Harm::Unsilvered,
    })
}

/// A damage type or a condition.
fn term(word: &str) -> Option<&'static str> {
    DAMAGE_TYPES.terms.iter().chain(CONDITIONS.terms).find(|term| **term == word).copied()
}

fn add_defense(defense: Defense, term: &str, reading: &mut Reading) {
    let sheet = &mut reading.sheet;
    let kind = DamageType(term.to_owned());
    match (defense, DAMAGE_TYPES.terms.contains(&term)) {
        (Defense::Resist, true) => _ = sheet.defenses.resist.insert(kind),
        (Defense::Vulnerable, true) => _ = sheet.defenses.vulnerable.insert(kind),
        (Defense::Immune, true) => _ = sheet.defenses.immune.insert(kind),
        (Defense::Immune, false) => _ = sheet.condition_immunities.insert(kind.0),
        (_, false) => reading.note_words(term),
    }
}
