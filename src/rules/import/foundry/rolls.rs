//! What a Foundry spell or feature rolls, with its dice kept apart from how they grow.

use serde_json::Value;

use super::activity::Part;
use super::{Actor, ability, damage, formula};
use crate::rules::import::json::{Json, is_blank};
use crate::rules::import::written::{
    Amount, Casting, Dice, Effect, Growth, MAX_ROLLS, Prose, Roll, Test,
};
use crate::rules::model::Distance;
use crate::rules::terms::DAMAGE_TYPES;

/// Reads the rolls of one item.
pub struct Rolls<'a> {
    pub actor: &'a Actor,
    pub item: &'a Value,
    pub prose: Prose,
    pub casting: Casting,
    /// It has a formula, or something else that changes a roll, that was not understood.
    pub has_unread: bool,
    pub has_unread_growth: bool,
}

impl<'a> Rolls<'a> {
    pub fn new(actor: &'a Actor, item: &'a Value, casting: Casting) -> Self {
        let system = &item["system"];
        let trigger = system.at("activation.condition").text();
        let prose = Prose::read(system.at("description.value").text(), trigger);
        Self { actor, item, prose, casting, has_unread: false, has_unread_growth: false }
    }

    pub fn all(&mut self) -> Vec<Roll> {
        let Some(activities) = self.item["system"].get("activities") else {
            return self.of_old_item();
        };
        activities.each().filter_map(|activity| self.of_activity(activity)).collect()
    }

    pub fn of_activity(&mut self, json: &Value) -> Option<Roll> {
        let on_save = json.at("damage.onSave").text();
        let saves = json.at("save.ability");
        let test = match json["type"].text() {
            "attack" => {
                let attack = &json["attack"];
                self.note_attack(&attack["bonus"], attack["flat"] == true);
                self.prose.attacks_with_weapon |= attack.at("type.classification") == "weapon";
                let is_touch = self.item.at("system.range.units") == "touch";
                let is_melee = match attack.at("type.value").text() {
                    "" => is_touch,
                    given => given == "melee",
                };
                Some(Test::Attack(if is_melee { Distance::Melee } else { Distance::Ranged }))
            }
            "save" => {
                self.note_dc(json.at("save.dc.calculation"), json.at("save.dc.formula"));
                self.has_unread |= saves.each().count() > 1 || !is_blank(json.at("save.dc.bonus"));
                let success = self.prose.success(self.level(), Some(on_save == "half"));
                ability(saves).or(ability(&saves[0])).map(|it| Test::Save(it, success))
            }
            "damage" | "heal" | "utility" => None,
            // It only uses another activity at another cost.
            "forward" => return None,
            _ => {
                self.has_unread = true;
                return None;
            }
        };
        let parts = json.at("damage.parts").each().chain(json.get("healing"));
        let mut amounts: Vec<_> = parts.take(MAX_ROLLS).filter_map(|it| self.part(it)).collect();
        amounts.extend(self.amount(Effect::Roll, &json.at("roll.formula").written()));
        let has_lost_its_save = json["type"] == "save" && test.is_none();
        let is_doubtful = on_save == "full" || has_lost_its_save;
        (test.is_some() || !amounts.is_empty()).then_some(Roll { test, amounts, is_doubtful })
    }

    /// Version 3 has one action, and lists under it whatever the spell rolls at any time.
    fn of_old_item(&mut self) -> Vec<Roll> {
        let system = &self.item["system"];
        let kind = system["actionType"].text();
        let mut tests = Vec::new();
        if kind.ends_with("sak") {
            let bonus = system["attack"].get("bonus").unwrap_or(&system["attackBonus"]);
            self.note_attack(bonus, system.at("attack.flat") == true);
            let distance = if kind == "msak" { Distance::Melee } else { Distance::Ranged };
            tests.push(Test::Attack(distance));
        }
        if let Some(against) = ability(system.at("save.ability")) {
            self.note_dc(system.at("save.scaling"), system.at("save.dc"));
            tests.push(Test::Save(against, self.prose.success(self.level(), None)));
        }
        let mut amounts = Vec::new();
        for (at, pair) in system.at("damage.parts").each().take(MAX_ROLLS).enumerate() {
            let effect = effect(&[pair[1].text()]);
            let amount = self.amount(effect.clone(), &pair[0].written());
            if at > 0 {
                amounts.extend(amount);
                continue;
            }
            let other = self.amount(effect, &system.at("damage.versatile").written());
            amounts.extend(amount.into_iter().chain(other).map(|it| self.with_old_growth(it)));
        }
        amounts.extend(self.amount(Effect::Roll, &system["formula"].written()));
        let is_doubtful = tests.len() > 1 || amounts.len() > 1;
        let last = Roll { test: tests.pop(), amounts, is_doubtful };
        let first = tests.pop().map(|test| Roll { test: Some(test), ..Roll::default() });
        let rolls = first.into_iter().chain([last]);
        rolls.filter(|roll| roll.test.is_some() || !roll.amounts.is_empty()).collect()
    }

    fn with_old_growth(&mut self, amount: Amount) -> Amount {
        let scaling = self.item.at("system.scaling");
        let formula = scaling["formula"].written();
        let step = match scaling["mode"].text() {
            "cantrip" if formula.trim().is_empty() => Some(Dice { flat: 0, ..amount.dice }),
            "cantrip" | "level" => Dice::read(&formula),
            _ => return amount,
        };
        self.growing(amount, step, 1)
    }

    fn level(&self) -> i32 {
        self.item.at("system.level").int().unwrap_or(0)
    }

    fn note_attack(&mut self, bonus: &Value, is_flat: bool) {
        match bonus.int() {
            Some(whole) if is_flat => self.casting.attack = Some(whole),
            _ => self.has_unread |= !is_blank(bonus),
        }
    }

    fn note_dc(&mut self, calculation: &Value, formula: &Value) {
        if let Some(from) = ability(calculation) {
            self.casting.ability = Some(from);
        } else if matches!(calculation.text(), "" | "flat") {
            let sum = self.actor.evaluate(&formula.written());
            self.casting.dc = sum.map(|sum| sum.whole()).filter(|dc| *dc > 0);
            self.has_unread |= self.casting.dc.is_none();
        }
    }

    fn part(&mut self, json: &Value) -> Option<Amount> {
        let types: Vec<_> = json["types"].each().map(Json::text).collect();
        let amount = self.amount(effect(&types), &Part::of(json).formula)?;
        let scaling = &json["scaling"];
        let each = match scaling["mode"].text() {
            "whole" => 1,
            "half" => 2,
            _ => return Some(amount),
        };
        let formula = scaling["formula"].written();
        let more =
            if formula.trim().is_empty() { Some(Dice::default()) } else { Dice::read(&formula) };
        let count = if amount.dice.count == 0 { 0 } else { scaling["number"].int().unwrap_or(0) };
        let step = match more {
            Some(more) if more.count == 0 => Some(Dice { count, sides: amount.dice.sides, ..more }),
            Some(more) => Some(Dice { count: count + more.count, ..more }),
            None => None,
        };
        Some(self.growing(amount, step, each))
    }

    fn growing(&mut self, amount: Amount, step: Option<Dice>, each: i32) -> Amount {
        let growth = step.and_then(|step| Growth::adding(step, each, amount.dice));
        self.has_unread_growth |= growth.is_none();
        Amount { growth: growth.unwrap_or(Growth::None), ..amount }
    }

    fn amount(&mut self, effect: Effect, formula: &str) -> Option<Amount> {
        if matches!(formula.trim(), "" | "0") {
            return None;
        }
        let with = |modifier: i32| {
            let sum = formula::evaluate(formula, |path| match path {
                "mod" => Some(modifier.to_string()),
                _ => self.actor.look_up(path),
            })?;
            Dice::read(&damage::written(&sum, None))
        };
        // Working it out with two modifiers shows whether it adds the modifier once, or not at all.
        if let (Some(dice), Some(raised)) = (with(0), with(2)) {
            let adds_modifier = raised == Dice { flat: dice.flat + 2, ..dice };
            if adds_modifier || raised == dice {
                return Some(Amount { adds_modifier, ..Amount::new(effect, dice) });
            }
        }
        self.has_unread = true;
        None
    }
}

fn effect(types: &[&str]) -> Effect {
    let known: Option<Vec<_>> = types.iter().map(|kind| DAMAGE_TYPES.find(kind)).collect();
    match (types, known) {
        (["healing"], _) => Effect::Healing,
        (["temphp"], _) => Effect::TempHp,
        ([_, ..], Some(known)) => Effect::Damage(known),
        _ => Effect::Roll,
    }
}
