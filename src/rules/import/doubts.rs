//! Points out numbers far outside what a character's level allows, since they may be misread.

use crate::dice::{Formula, RandomDice};
use crate::i18n::Text;
use crate::rules::action::{Action, Rider};
use crate::rules::character::Stat;
use crate::rules::sheet::{Ability, Sheet, Test};

/// How many rolls of some damage are averaged.
const ROLLS: i64 = 8;

/// Each with its name and its value. The bounds leave room for the best magic of the level.
pub fn of(sheet: &Sheet) -> Vec<Text> {
    let Some(level) = sheet.level.map(i32::from) else { return Vec::new() };
    let mut doubts = Vec::new();
    for stat in Stat::all() {
        let value = stat.get(sheet);
        if value.is_some_and(|value| !is_likely(sheet, level, stat, value)) {
            doubts.push(stat.name().then(format!(" {}", stat.written(value))));
        }
    }
    for action in sheet.actions.iter().filter(|action| !is_likely_action(sheet, level, action)) {
        doubts.push(Text::from(format!("{} ", action.name)).then(action.numbers()));
    }
    doubts
}

fn is_likely(sheet: &Sheet, level: i32, stat: Stat, value: i32) -> bool {
    let proficiency = sheet.proficiency();
    let around = |test: Test| {
        let modifier = sheet.modifier(test.ability());
        modifier - 6..=modifier + 2 * proficiency + 10
    };
    let likely = match stat {
        Stat::Score(_) => 3..=20 + 2 * proficiency,
        Stat::MaxHp => {
            let con = sheet.modifier(Ability::Con);
            level * (con + 2).max(1)..=level * (con + 15) + 15
        }
        Stat::Ac => 5..=21 + proficiency,
        Stat::Initiative => around(Test::Initiative),
        Stat::Save(ability) => around(Test::Save(ability)),
        Stat::Skill(skill) => around(Test::Skill(skill)),
        Stat::SpellDc => 6..=14 + 2 * proficiency,
        Stat::SpellAttack => -3..=8 + 2 * proficiency,
        Stat::Slots(slot_level) if 2 * i32::from(slot_level) - 1 > level => 0..=0,
        Stat::Slots(_) | Stat::PactSlots => 0..=6,
    };
    likely.contains(&value)
}

fn is_likely_action(sheet: &Sheet, level: i32, action: &Action) -> bool {
    // One hit grows more slowly than a breath or a Sneak Attack.
    let most = if action.attack.is_some() { 20 + 2 * level } else { 20 + 4 * level };
    action.attack.is_none_or(|bonus| is_likely(sheet, level, Stat::SpellAttack, bonus))
        && action.save.is_none_or(|save| is_likely(sheet, level, Stat::SpellDc, save.dc))
        && action
            .damage_formulas()
            .all(|formula| average(formula).is_some_and(|it| it <= most.into()))
}

impl Action {
    /// Its own damage, and then that of each of its riders.
    pub(in crate::rules) fn damage_formulas(&self) -> impl Iterator<Item = &String> {
        let of_riders = self.riders.iter().filter_map(|rider| match rider {
            Rider::Extra { damage, .. } | Rider::Instead { damage, .. } => Some(damage),
            Rider::Save { damage, .. } => damage.as_ref(),
            Rider::Condition(_) | Rider::Escape(_) => None,
        });
        self.damage.iter().chain(of_riders)
    }
}

/// An estimate, since exact odds can take long for a formula from a file.
fn average(formula: &str) -> Option<i64> {
    let formula: Formula = formula.parse().ok()?;
    let mut dice = RandomDice::from_seed(1);
    let mut sum = 0_i64;
    for _ in 0..ROLLS {
        sum = sum.checked_add(formula.roll(&mut dice).ok()?.totals().next()?)?;
    }
    Some(sum / ROLLS)
}
