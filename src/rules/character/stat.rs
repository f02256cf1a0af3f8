//! The single numbers of a sheet: their bounds, and what the rules make of each.

use std::iter::repeat_n;
use std::ops::RangeInclusive;

use super::build::Training;
use super::counters::PactSlots;
use super::slots::{pact_slots, slots};
use crate::i18n::{Message, Text, msg};
use crate::rules::sheet::{
    Ability, MAX_BONUS, MAX_HP, MAX_SCORE, MAX_SLOT_LEVEL, Sheet, Skill, Test,
};

const MAX_SLOTS: i32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stat {
    Score(Ability),
    MaxHp,
    Ac,
    Initiative,
    Save(Ability),
    Skill(Skill),
    SpellDc,
    SpellAttack,
    /// Of this spell level, from 1.
    Slots(u8),
    PactSlots,
}

impl Stat {
    /// The scores come first, since the others depend on them.
    pub fn all() -> impl Iterator<Item = Self> {
        (Ability::ALL.map(Self::Score).into_iter())
            .chain([Self::MaxHp, Self::Ac, Self::Initiative])
            .chain(Ability::ALL.map(Self::Save))
            .chain(Skill::all().map(Self::Skill))
            .chain([Self::SpellDc, Self::SpellAttack])
            .chain((1..=MAX_SLOT_LEVEL).map(Self::Slots))
            .chain([Self::PactSlots])
    }

    /// What its correction is stored under.
    pub fn key(self) -> String {
        match self {
            Self::Score(ability) => ability.key().to_owned(),
            Self::MaxHp => "max_hp".to_owned(),
            Self::Ac => "ac".to_owned(),
            Self::Initiative => "initiative".to_owned(),
            Self::Save(ability) => format!("{} save", ability.key()),
            Self::Skill(skill) => skill.key().to_owned(),
            Self::SpellDc => "spell_dc".to_owned(),
            Self::SpellAttack => "spell_attack".to_owned(),
            Self::Slots(level) => format!("slot {level}"),
            Self::PactSlots => "pact slot".to_owned(),
        }
    }

    pub fn name(self) -> Text {
        match self {
            Self::Score(ability) => ability.short_name(),
            Self::MaxHp => msg!("sheet-max-hp").into(),
            Self::Ac => msg!("sheet-ac").into(),
            Self::Initiative => Test::Initiative.name(),
            Self::Save(ability) => msg!("test-save", ability = ability.short_name()).into(),
            Self::Skill(skill) => skill.name(),
            Self::SpellDc => msg!("sheet-spell-dc").into(),
            Self::SpellAttack => msg!("sheet-spell-attack").into(),
            Self::Slots(level) => msg!("sheet-slots", level = level).into(),
            Self::PactSlots => msg!("sheet-pact-slots").into(),
        }
    }

    /// Whether it is added to a roll, and so is written with a sign.
    pub fn is_bonus(self) -> bool {
        matches!(self, Self::Initiative | Self::Save(_) | Self::Skill(_) | Self::SpellAttack)
    }

    pub fn written(self, value: Option<i32>) -> String {
        match value {
            None => "–".to_owned(),
            Some(value) if self.is_bonus() => format!("{value:+}"),
            Some(value) => value.to_string(),
        }
    }

    fn range(self) -> RangeInclusive<i32> {
        match self {
            Self::Score(_) => 1..=MAX_SCORE,
            Self::MaxHp => 1..=MAX_HP.cast_signed(),
            Self::Ac | Self::SpellDc => 0..=MAX_BONUS,
            Self::Slots(_) | Self::PactSlots => 0..=MAX_SLOTS,
            _ => -MAX_BONUS..=MAX_BONUS,
        }
    }

    pub fn check(self, value: i32) -> Result<i32, Message> {
        within(self.name(), value.into(), self.range())
    }

    pub fn get(self, sheet: &Sheet) -> Option<i32> {
        Some(match self {
            Self::Score(ability) => sheet.score(ability),
            Self::MaxHp => sheet.max_hp.try_into().unwrap_or(i32::MAX),
            Self::Ac => sheet.ac?,
            Self::Initiative => sheet.initiative,
            Self::Save(ability) => sheet.bonus(Test::Save(ability)),
            Self::Skill(skill) => sheet.bonus(Test::Skill(skill)),
            Self::SpellDc => sheet.spell_dc?,
            Self::SpellAttack => sheet.spell_attack?,
            Self::Slots(level) => sheet.slots.get(usize::from(level) - 1).map_or(0, |&n| n.into()),
            Self::PactSlots => sheet.pact_slots.map_or(0, |pact| pact.count.into()),
        })
    }

    /// Sets it as near to `value` as it can be, and moves nothing else.
    pub fn set(self, sheet: &mut Sheet, value: i32) {
        let value = value.clamp(*self.range().start(), *self.range().end());
        let count = u8::try_from(value).unwrap_or_default();
        match self {
            Self::Score(ability) => {
                sheet.scores.insert(ability, value);
            }
            Self::MaxHp => sheet.max_hp = value.unsigned_abs(),
            Self::Ac => sheet.ac = Some(value),
            Self::Initiative => sheet.initiative = value,
            Self::Save(ability) => {
                sheet.saves.insert(ability, value);
            }
            Self::Skill(skill) => {
                sheet.skills.insert(skill, value);
            }
            Self::SpellDc => sheet.spell_dc = Some(value),
            Self::SpellAttack => sheet.spell_attack = Some(value),
            Self::Slots(level) => {
                sheet.slots.resize(MAX_SLOT_LEVEL.into(), 0);
                sheet.slots[usize::from(level) - 1] = count;
                while sheet.slots.pop_if(|count| *count == 0).is_some() {}
            }
            Self::PactSlots => {
                let pact = pact_slots(&sheet.build.classes).or(sheet.pact_slots);
                let level = pact.map_or(1, |pact| pact.level);
                sheet.pact_slots = if count == 0 { None } else { Some(PactSlots { level, count }) };
            }
        }
    }

    /// How far its total is above what the build gives.
    pub fn surplus(self, sheet: &Sheet) -> i32 {
        self.get(sheet).zip(self.derived(sheet)).map_or(0, |(total, derived)| total - derived)
    }

    /// What the scores, the level and the build alone make it: no magic or corrections.
    pub fn derived(self, sheet: &Sheet) -> Option<i32> {
        let build = &sheet.build;
        let roll = |ability, training: Training| {
            sheet.modifier(ability) + training.bonus(sheet.proficiency())
        };
        Some(match self {
            Self::Score(_) => return None,
            Self::MaxHp => fixed_hp(sheet),
            Self::Ac => sheet.derived_ac(),
            Self::Initiative => roll(Ability::Dex, build.initiative),
            Self::Save(ability) if build.saves.contains(&ability) => {
                roll(ability, Training::Proficient)
            }
            Self::Save(ability) => sheet.modifier(ability),
            Self::Skill(skill) => {
                let ability = build.skill_abilities.get(&skill).copied();
                roll(ability.unwrap_or(skill.ability()), build.training(skill))
            }
            Self::SpellDc => 8 + roll(build.casting?, Training::Proficient),
            Self::SpellAttack => roll(build.casting?, Training::Proficient),
            Self::Slots(level) => slots(&build.classes, level).into(),
            Self::PactSlots => pact_slots(&build.classes).map_or(0, |p| p.count.into()),
        })
    }
}

impl Sheet {
    /// What a file or the player has put into the total of a save or a skill.
    pub fn surplus(&self, test: Test) -> i32 {
        match test {
            Test::Save(ability) => Stat::Save(ability).surplus(self),
            Test::Skill(skill) => Stat::Skill(skill).surplus(self),
            Test::Initiative => Stat::Initiative.surplus(self),
            Test::Check(_) => self.check_bonus,
        }
    }
}

/// A full die at first level, then half a die and 1; with Con, at least 1 a level.
fn fixed_hp(sheet: &Sheet) -> i32 {
    let con = sheet.modifier(Ability::Con);
    let levels = sheet.level.unwrap_or(0);
    let classes = sheet.build.classes.iter();
    let mut dice = classes.flat_map(|class| repeat_n(i32::from(class.hit_die), class.level.into()));
    let mut hp = 0;
    for level in 1..=levels {
        hp += match dice.next() {
            Some(die) if level == 1 => (die + con).max(1),
            Some(die) => (die / 2 + 1 + con).max(1),
            // A sheet with no classes has no known dice, but its HP still follow its Con.
            None => con,
        };
    }
    // A file's gain for each level already includes that of the features.
    let from_file = sheet.build.hp_per_level * i32::from(levels);
    if from_file < 0 { hp + from_file } else { hp + from_file.max(sheet.feature_hp()) }
}

/// `value`, or a refusal that gives its name and its bounds.
pub fn within(
    name: impl Into<Text>,
    value: i64,
    range: RangeInclusive<i32>,
) -> Result<i32, Message> {
    match i32::try_from(value) {
        Ok(value) if range.contains(&value) => Ok(value),
        _ => Err(msg!(
            "sheet-out-of-range",
            name = name,
            value = value.to_string(),
            least = i64::from(*range.start()),
            most = i64::from(*range.end()),
        )),
    }
}
