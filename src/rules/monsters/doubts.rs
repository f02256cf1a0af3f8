//! Numbers that are far outside what a monster's challenge rating allows.

use super::parse::average;
use crate::i18n::{Text, msg};
use crate::rules::action::{Action, Rider};
use crate::rules::sheet::{Sheet, Test};

const MAX_RATING: i32 = 30;
const MAX_LISTED: usize = 10;

/// Every monster of both SRDs is within these.
struct Limits {
    least_hp: i64,
    hp: i64,
    ac: i32,
    to_hit: i32,
    dc: i32,
    /// Of a save, a skill or initiative.
    bonus: i32,
    /// The average of one roll.
    damage: f64,
}

impl Limits {
    /// A fraction counts as 0. Without a rating, only what no monster has is doubted.
    fn of(rating: Option<&str>) -> Self {
        let given = rating.map(|rating| rating.parse().unwrap_or(0).clamp(0, MAX_RATING));
        let rating = given.unwrap_or(MAX_RATING);
        Self {
            least_hp: (3 * given.unwrap_or(0)).into(),
            hp: (80 + 50 * rating).into(),
            ac: 21 + rating / 3,
            to_hit: 9 + rating * 2 / 3,
            dc: 17 + rating / 2,
            bonus: 12 + rating,
            damage: (25 + 14 * rating).into(),
        }
    }

    fn doubts_about(&self, action: &Action) -> Vec<Text> {
        let mut saves = Vec::from_iter(action.save);
        for rider in &action.riders {
            if let Rider::Save { save, .. } = rider {
                saves.push(*save);
            }
        }
        let mut doubts = self.rolls(action.attack, saves.iter().map(|save| save.dc));
        for formula in action.damage_formulas() {
            let dice = pattern!(r"\[[^\]]*\]").replace_all(formula, "").into_owned();
            if average(&dice) > self.damage {
                doubts.push(Text::code(dice));
            }
        }
        let named = |doubt| Text::from(action.name.clone()).then(" ").then(doubt);
        doubts.into_iter().map(named).collect()
    }

    fn rolls(&self, to_hit: Option<i32>, dcs: impl IntoIterator<Item = i32>) -> Vec<Text> {
        let mut doubts = Vec::new();
        if let Some(bonus) = to_hit.filter(|bonus| !(-5..=self.to_hit).contains(bonus)) {
            doubts.push(msg!("statblock-to-hit", bonus = format!("{bonus:+}")).into());
        }
        for dc in dcs.into_iter().filter(|dc| !(5..=self.dc).contains(dc)) {
            doubts.push(msg!("statblock-dc", dc = dc.to_string()).into());
        }
        doubts
    }
}

/// The unlikely numbers as one list, which is empty for a usual monster.
pub fn of(sheet: &Sheet) -> Text {
    let limits = Limits::of(sheet.traits.cr.as_deref());
    let mut doubts: Vec<Text> = Vec::new();
    if let Some(ac) = sheet.ac.filter(|ac| !(5..=limits.ac).contains(ac)) {
        doubts.push(msg!("statblock-ac", ac = ac.to_string()).into());
    }
    if !(limits.least_hp..=limits.hp).contains(&sheet.max_hp.into()) {
        doubts.push(msg!("statblock-hp", hp = sheet.max_hp.to_string()).into());
    }
    for test in Test::all().filter(|&test| sheet.bonus(test).abs() > limits.bonus) {
        doubts.push(test.name().then(format!(" {:+}", sheet.bonus(test))));
    }
    doubts.extend(limits.rolls(sheet.spell_attack, sheet.spell_dc));
    doubts.extend(sheet.actions.iter().flat_map(|action| limits.doubts_about(action)));
    if doubts.len() > MAX_LISTED {
        doubts.truncate(MAX_LISTED);
        doubts.push("…".into());
    }
    Text::join(doubts, ", ")
}
