//! The numbers of a Foundry actor, as Foundry works them out.

use serde_json::Value;

use super::{Actor, Class, ability};
use crate::i18n::Message;
use crate::rules::character::{Stat, Training};
use crate::rules::edition::Edition;
use crate::rules::import::Reason;
use crate::rules::import::draft::Draft;
use crate::rules::import::json::{Json, total};
use crate::rules::sheet::{Ability, MAX_SLOT_LEVEL, Skill};

/// In the order of [`Skill::all`].
const SKILL_KEYS: [&str; 18] = [
    "acr", "ani", "arc", "ath", "dec", "his", "ins", "itm", "inv", "med", "nat", "prc", "prf",
    "per", "rel", "slt", "ste", "sur",
];
const MELEE_SPELLS: &str = "rolls.attack.msak.bonus";
const RANGED_SPELLS: &str = "rolls.attack.rsak.bonus";

/// Where an actor's maximum hit points come from.
#[derive(Clone, Copy)]
pub enum MaxHp {
    /// The player has set them.
    Fixed,
    OfClasses,
}

/// What each level gave, with Constitution. A level for which nothing was taken yet is listed.
fn hp_of_classes(classes: &[Class], draft: &mut Draft) -> i32 {
    let con = draft.sheet.modifier(Ability::Con);
    let mut gains = Vec::new();
    for (class, held) in classes.iter().zip(&draft.sheet.build.classes) {
        let mut steps = class.item.at("system.advancement").each();
        let step = steps.find(|step| step["type"] == "HitPoints").unwrap_or(&Value::Null);
        let die = i32::from(held.hit_die);
        for level in 1..=held.level {
            let taken = &step["value"][level.to_string()];
            let gain = match taken.text() {
                "max" => Some(die),
                "avg" => Some(die / 2 + 1),
                _ => taken.int(),
            };
            match gain {
                Some(gain) => gains.push((gain + con).max(1)),
                None => {
                    let choice = format!("Hit Points ({} {level})", held.name);
                    draft.left_out.add(Reason::Unchosen, &choice);
                }
            }
        }
    }
    total(gains)
}

impl Actor {
    pub(super) fn hit_points(
        &self,
        classes: &[Class],
        max_hp: MaxHp,
        draft: &mut Draft,
    ) -> Result<(), Message> {
        let per_level = self.bonus(&["attributes.hp.bonuses.level"], draft);
        draft.set_hp_per_level(per_level);
        let own = self.bonus(&["attributes.hp.max"], draft);
        let overall = self.bonus(&["attributes.hp.bonuses.overall"], draft);
        let mut max = match max_hp {
            MaxHp::Fixed => own,
            MaxHp::OfClasses => {
                let of_levels = per_level * i32::from(self.level);
                total([own, overall, of_levels, hp_of_classes(classes, draft)])
            }
        };
        if max == 0 {
            max = self.at("attributes.hp.value").int().unwrap_or(0).max(1);
        }
        draft.set(Stat::MaxHp, max)
    }

    pub(super) fn saves(&self, draft: &mut Draft) -> Result<(), Message> {
        for ability in Ability::ALL {
            let path = |end: &str| format!("abilities.{}.{end}", ability.key());
            let training = self.training(&path("proficient"));
            if self.has_flag("diamondSoul") || training >= Training::Proficient {
                draft.sheet.build.saves.insert(ability);
            }
            // A build knows only whether a save is proficient, so any other training is a bonus.
            let proficiency = draft.sheet.proficiency();
            let rest = match training {
                Training::Expert => proficiency,
                _ if draft.sheet.build.saves.contains(&ability) => 0,
                other => other.bonus(proficiency),
            };
            let paths = [&path("save.roll.bonus"), "rolls.ability.save.bonus"];
            let bonus = rest + self.bonus(&paths, draft);
            draft.derive(Stat::Save(ability), bonus)?;
        }
        Ok(())
    }

    /// Foundry stores training as a multiple of the proficiency bonus.
    fn training(&self, path: &str) -> Training {
        let sum = self.evaluate(&self.at(path).written());
        match sum.and_then(|sum| sum.plain()).unwrap_or(0.0) {
            2.0.. => Training::Expert,
            1.0.. => Training::Proficient,
            0.5.. => Training::Half,
            _ if self.at(path) == true => Training::Proficient,
            _ => Training::None,
        }
    }

    /// What every check with this ability gets.
    fn least_training(&self, ability: Ability) -> Training {
        if self.has_flag("remarkableAthlete") && ability <= Ability::Con {
            Training::HalfUp
        } else if self.has_flag("jackOfAllTrades") {
            Training::Half
        } else {
            Training::None
        }
    }

    fn check_bonus(&self, ability: Ability, draft: &mut Draft) -> i32 {
        let own = format!("abilities.{}.check.roll.bonus", ability.key());
        self.bonus(&[&own, "rolls.ability.check.bonus"], draft)
    }

    pub(super) fn skills(&self, draft: &mut Draft) -> Result<(), Message> {
        for (skill, key) in Skill::all().zip(SKILL_KEYS) {
            let path = |end: &str| format!("skills.{key}.{end}");
            let used = ability(self.at(&path("ability"))).unwrap_or(skill.ability());
            let training = self.training(&path("value"));
            let build = &mut draft.sheet.build;
            build.set_training(skill, training.max(self.least_training(used)));
            if used != skill.ability() {
                build.skill_abilities.insert(skill, used);
            }
            let parts = [&path("roll.bonus"), "rolls.ability.skill.bonus"];
            let bonus = self.bonus(&parts, draft) + self.check_bonus(used, draft);
            draft.derive(Stat::Skill(skill), bonus)?;
        }
        // A sheet has one bonus for the plain checks of all six abilities.
        let bonus = self.bonus(&["rolls.ability.check.bonus"], draft);
        for ability in Ability::ALL {
            let own = self.check_bonus(ability, draft) - bonus;
            if own != 0 {
                draft.left_out.add(Reason::NoPlace, &format!("{} check {own:+}", ability.key()));
            }
        }
        draft.set_check_bonus(bonus)
    }

    /// The file lacks the world's choice of rules, so the class's edition decides.
    pub(super) fn initiative(&self, edition: Edition, draft: &mut Draft) -> Result<(), Message> {
        let used = ability(self.at("attributes.init.ability")).unwrap_or(Ability::Dex);
        let is_alert = self.has_flag("initiativeAlert");
        draft.sheet.build.initiative = match edition {
            Edition::Of2024 if is_alert => Training::Proficient,
            Edition::Of2024 => Training::None,
            Edition::Of2014 => self.least_training(used),
        };
        let bonus = self.bonus(&["attributes.init.roll.bonus"], draft)
            + self.check_bonus(used, draft)
            + (draft.sheet.modifier(used) - draft.sheet.modifier(Ability::Dex))
            + if is_alert && edition == Edition::Of2014 { 5 } else { 0 };
        draft.derive(Stat::Initiative, bonus)
    }

    pub(super) fn spellcasting(&self, classes: &[Class], draft: &mut Draft) -> Result<(), Message> {
        for spell in self.items.iter().filter(|item| item["type"] == "spell") {
            draft.add_spell(spell["name"].text());
        }
        self.choose_casting_ability(classes, draft);
        let bonus = self.bonus(&["bonuses.spell.dc"], draft);
        draft.derive(Stat::SpellDc, bonus)?;
        let bonus = self.bonus(&["rolls.attack.bonus", RANGED_SPELLS], draft);
        draft.derive(Stat::SpellAttack, bonus)?;
        // A sheet has one spell attack bonus. A different one for melee stays unread, and so is listed.
        if self.fields.peek(MELEE_SPELLS) == self.at(RANGED_SPELLS) {
            self.fields.read(MELEE_SPELLS);
        }
        let slots = (1..=MAX_SLOT_LEVEL).map(|level| (Stat::Slots(level), format!("spell{level}")));
        for (stat, key) in slots.chain([(Stat::PactSlots, "pact".to_owned())]) {
            match self.at(&format!("spells.{key}.override")).int() {
                Some(count) => draft.set(stat, count)?,
                None => draft.derive(stat, 0)?,
            }
        }
        Ok(())
    }

    /// A sheet casts with one ability. The classes that use another are listed.
    fn choose_casting_ability(&self, classes: &[Class], draft: &mut Draft) {
        let held = classes
            .iter()
            .zip(&draft.sheet.build.classes)
            .filter(|(_, held)| held.caster.is_some());
        let casters: Vec<_> = held
            .filter_map(|(class, held)| {
                Some((ability(&class.casting["ability"])?, held.name.clone()))
            })
            .collect();
        // Foundry's setting defaults to Int, even for one who casts nothing, so it counts only where
        // a class or a spell bears it out.
        let chosen = ability(self.at("attributes.spellcasting")).filter(|chosen| {
            casters.iter().any(|(ability, _)| ability == chosen)
                || (casters.is_empty() && !draft.sheet.spells.is_empty())
        });
        let casting = chosen.or(casters.first().map(|(ability, _)| *ability));
        draft.sheet.build.casting = casting;
        for (_, name) in casters.iter().filter(|(ability, _)| Some(*ability) != casting) {
            draft.left_out.add(Reason::OtherCasting, name);
        }
    }
}
