//! The numbers that a rule takes from a sheet or from a casting, between braces.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{Problem, Word};
use crate::dice::Formula;
use crate::rules::action::Size;
use crate::rules::character::Class;
use crate::rules::edition::Edition;
use crate::rules::sheet::{Ability, Sheet, proficiency};

/// The levels at which a cantrip grows.
pub const CANTRIP_STEPS: [u8; 3] = [5, 11, 17];
const FUNCTIONS: [&str; 5] = ["min", "max", "floor", "ceil", "abs"];

static NAME: LazyLock<Regex> = LazyLock::new(|| Regex::new("[a-z]+").expect("a constant pattern"));
static SAMPLE: LazyLock<Sheet> =
    LazyLock::new(|| Sheet { level: Some(1), spell_dc: Some(10), ..Sheet::default() });

#[derive(Clone)]
pub struct Values<'s> {
    sheet: &'s Sheet,
    given: Vec<(&'s str, String)>,
}

impl<'s> Values<'s> {
    /// A sheet's values. A spell that is read with these is cast at its own level.
    pub fn of(sheet: &'s Sheet) -> Self {
        Self { sheet, given: Vec::new() }
    }

    /// A sheet's values, with the ability that it casts this spell with.
    pub fn for_spell(sheet: &'s Sheet, spell: &str) -> Self {
        let values = Self::of(sheet);
        let Some(ability) = sheet.other_casting_ability(spell) else { return values };
        let modifier = sheet.modifier(ability);
        // What an item adds to the sheet's own numbers stays in them.
        let shift = sheet.build.casting.map(|own| modifier - sheet.modifier(own));
        let shifted = |name| Some(values.number(name)? + shift?);
        let attack = shifted("attack").unwrap_or(sheet.proficiency() + modifier);
        let dc = shifted("dc").unwrap_or(8 + attack);
        values.with("mod", modifier).with("attack", attack).with("dc", dc)
    }

    /// For looking at an entry that nobody is using.
    pub fn sample() -> Self {
        Self::of(&SAMPLE)
    }

    pub fn edition(&self) -> Edition {
        self.sheet.edition
    }

    #[must_use]
    pub fn with(mut self, name: &'s str, value: impl ToString) -> Self {
        self.given.insert(0, (name, value.to_string()));
        self
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.given.iter().any(|(known, _)| *known == name)
    }

    fn get(&self, name: &str) -> Result<String, Problem> {
        if let Some((_, value)) = self.given.iter().find(|(known, _)| *known == name) {
            return Ok(value.clone());
        }
        if name == "larger" {
            let size = self.sheet.traits.size.unwrap_or(Size::Medium);
            return Ok(size.changed_by(1).word().to_owned());
        }
        if name == "rating" {
            let level = self.sheet.level.map(|level| level.to_string());
            return Ok(level.or(self.sheet.traits.cr.clone()).unwrap_or_else(|| "1".to_owned()));
        }
        let number = self.number(name).ok_or_else(|| Problem::NoValue(name.to_owned()))?;
        Ok(number.to_string())
    }

    fn number(&self, name: &str) -> Option<i32> {
        let sheet = self.sheet;
        let level = sheet.level.or(sheet.traits.caster_level).unwrap_or(1);
        Some(match name {
            "up" => 0,
            "stacks" | "amount" | "quarters" => 1,
            "level" => level.into(),
            "tier" => CANTRIP_STEPS.iter().map(|&step| i32::from(level >= step)).sum(),
            "prof" => proficiency(level),
            "dc" => sheet.spell_dc?,
            "wisdc" => self.dc_with(Ability::Wis),
            "chadc" => self.dc_with(Ability::Cha),
            "grip" if sheet.uses_martial_arts() => {
                sheet.modifier(Ability::Str).max(sheet.modifier(Ability::Dex))
            }
            "grip" => sheet.modifier(Ability::Str),
            "shield" => 2 * i32::from(sheet.build.has_shield),
            "strength" => sheet.score(Ability::Str),
            "attack" => sheet.spell_attack.or(sheet.spell_dc.map(|dc| dc - 8))?,
            "mod" => {
                let of_class = sheet.build.casting.map(|ability| sheet.modifier(ability));
                let from_dc = sheet.spell_dc.map(|dc| dc - 8 - proficiency(level));
                of_class.or(sheet.traits.casting_modifier).or(from_dc).unwrap_or_default()
            }
            _ => match Ability::ALL.into_iter().find(|ability| ability.key() == name) {
                Some(ability) => sheet.modifier(ability),
                None => self.class_level(Class::by_key(name)?).into(),
            },
        })
    }

    /// The spell save DC of a class that casts with this ability, which need not be the sheet's.
    fn dc_with(&self, ability: Ability) -> i32 {
        match self.sheet.spell_dc {
            Some(dc) if self.sheet.build.casting == Some(ability) => dc,
            _ => 8 + self.sheet.proficiency() + self.sheet.modifier(ability),
        }
    }

    /// A sheet with no class of the SRD's counts its whole level.
    fn class_level(&self, class: &Class) -> u8 {
        let classes = &self.sheet.build.classes;
        if classes.iter().all(|held| Class::by_key(&held.name).is_none()) {
            return self.sheet.level.unwrap_or_default();
        }
        classes.iter().find(|held| held.name == class.key).map_or(0, |held| held.level)
    }

    /// Replaces each pair of braces in a line by its value.
    pub fn fill<'t>(&self, line: &'t str) -> Result<Cow<'t, str>, Problem> {
        if !line.contains('{') {
            return Ok(Cow::Borrowed(line));
        }
        let mut filled = String::new();
        let mut rest = line;
        while let Some((before, opened)) = rest.split_once('{') {
            let (inside, after) = opened.split_once('}').ok_or_else(|| Problem::unknown(rest))?;
            filled.push_str(before);
            let value = self.evaluate(inside.trim())?;
            // A modifier of 0 after dice is not worth showing.
            if value != "+0" || !filled.ends_with(|c: char| c.is_ascii_digit()) {
                filled.push_str(&value);
            }
            rest = after;
        }
        Ok(Cow::Owned(filled + rest))
    }

    /// `choice`, `8+up`, `+mod`, or a table such as `rogue | 1: d6 | 5: d8`.
    fn evaluate(&self, inside: &str) -> Result<String, Problem> {
        if let Some((name, rows)) = inside.split_once('|') {
            let reached = self.arithmetic(name)?;
            let mut found = "";
            for row in rows.split('|') {
                let (from, value) = row.split_once(':').ok_or_else(|| Problem::unknown(row))?;
                if self.arithmetic(from)? <= reached {
                    found = value.trim();
                }
            }
            return Ok(found.to_owned());
        }
        if let Some(signed) = inside.strip_prefix('+') {
            return Ok(format!("{:+}", self.arithmetic(signed)?));
        }
        if inside.bytes().all(|byte| byte.is_ascii_lowercase()) {
            return self.get(inside);
        }
        Ok(self.arithmetic(inside)?.to_string())
    }

    fn arithmetic(&self, text: &str) -> Result<i64, Problem> {
        let mut missing = None;
        let numbers = NAME.replace_all(text, |name: &Captures| {
            if FUNCTIONS.contains(&&name[0]) {
                return name[0].to_owned();
            }
            let value = self.get(&name[0]).map_err(|problem| missing = Some(problem));
            format!("({})", value.unwrap_or_default())
        });
        if let Some(problem) = missing {
            return Err(problem);
        }
        let formula = format!("0+{numbers}").parse::<Formula>().ok();
        formula.and_then(|it| it.constant()).ok_or_else(|| Problem::unknown(text))
    }
}
