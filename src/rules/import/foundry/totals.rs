//! The numbers of a Foundry actor, as Foundry works them out.

use super::{Actor, Class, ability};
use crate::i18n::Message;
use crate::rules::character::{Stat, Training};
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

impl Actor {
    /// `is_fixed` says that the player set the maximum, so that the classes add nothing.
    pub(super) fn hit_points(
        &self,
        classes: &[Class],
        is_fixed: bool,
        draft: &mut Draft,
    ) -> Result<(), Message> {
        let con = draft.sheet.modifier(Ability::Con);
        let per_level = self.bonus(&["attributes.hp.bonuses.level"], draft);
        draft.set_hp_per_level(per_level);
        let own = self.bonus(&["attributes.hp.max"], draft);
        let overall = self.bonus(&["attributes.hp.bonuses.overall"], draft);
        let mut gains = vec![own, overall, per_level * i32::from(self.level)];
        for (class, held) in classes.iter().zip(&draft.sheet.build.classes) {
            let step =
                class.item.at("system.advancement").each().find(|step| step["type"] == "HitPoints");
            for level in 1..=held.level {
                let die = i32::from(held.hit_die);
                let taken = step.map(|step| &step["value"][level.to_string()]);
                let gain = taken.and_then(|taken| match taken.text() {
                    "max" => Some(die),
                    "avg" => Some(die / 2 + 1),
                    _ => taken.int(),
                });
                gains.extend(gain.map(|gain| (gain + con).max(1)));
                if gain.is_none() && !is_fixed {
                    draft
                        .left_out
                        .add(Reason::Unchosen, &format!("Hit Points ({} {level})", held.name));
                }
            }
        }
        let max = match if is_fixed { own } else { total(gains) } {
            0 => self.at("attributes.hp.value").int().unwrap_or(0).max(1),
            max => max,
        };
        draft.set(Stat::MaxHp, max)
    }

    pub(super) fn saves(&self, draft: &mut Draft) -> Result<(), Message> {
        for ability in Ability::ALL {
            let path = |end: &str| format!("abilities.{}.{end}", ability.key());
            let training = self.training(&path("proficient"));
            if self.has_flag("diamondSoul") || training >= Training::Proficient {
                draft.sheet.build.saves.insert(ability);
            }
            // A sheet knows only whether a save is proficient.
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

    /// From a multiple of the proficiency bonus.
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
            build.skill_abilities.extend((used != skill.ability()).then_some((skill, used)));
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
    pub(super) fn initiative(&self, is_2024: bool, draft: &mut Draft) -> Result<(), Message> {
        let used = ability(self.at("attributes.init.ability")).unwrap_or(Ability::Dex);
        let is_alert = self.has_flag("initiativeAlert");
        draft.sheet.build.initiative = match (is_2024, is_alert) {
            (true, true) => Training::Proficient,
            (true, false) => Training::None,
            (false, _) => self.least_training(used),
        };
        let bonus = self.bonus(&["attributes.init.roll.bonus"], draft)
            + self.check_bonus(used, draft)
            + (draft.sheet.modifier(used) - draft.sheet.modifier(Ability::Dex))
            + if is_alert && !is_2024 { 5 } else { 0 };
        draft.derive(Stat::Initiative, bonus)
    }

    pub(super) fn spellcasting(&self, classes: &[Class], draft: &mut Draft) -> Result<(), Message> {
        for spell in self.items.iter().filter(|item| item["type"] == "spell") {
            draft.add_spell(spell["name"].text());
        }
        let held = classes
            .iter()
            .zip(&draft.sheet.build.classes)
            .filter(|(_, held)| held.caster.is_some());
        let casters: Vec<_> = held
            .filter_map(|(class, held)| {
                Some((ability(&class.casting["ability"])?, held.name.clone()))
            })
            .collect();
        // Foundry's own setting is Int for many who cast nothing.
        let chosen = ability(self.at("attributes.spellcasting")).filter(|chosen| {
            casters.iter().any(|(ability, _)| ability == chosen)
                || (casters.is_empty() && !draft.sheet.spells.is_empty())
        });
        let casting = chosen.or(casters.first().map(|(ability, _)| *ability));
        draft.sheet.build.casting = casting;
        for (_, name) in casters.iter().filter(|(ability, _)| Some(*ability) != casting) {
            draft.left_out.add(Reason::OtherCasting, name);
        }
        let bonus = self.bonus(&["bonuses.spell.dc"], draft);
        draft.derive(Stat::SpellDc, bonus)?;
        let bonus = self.bonus(&["rolls.attack.bonus", RANGED_SPELLS], draft);
        draft.derive(Stat::SpellAttack, bonus)?;
        // A sheet has one spell attack bonus, so a different one for melee is left to be listed.
        if self.fields.peek(MELEE_SPELLS) == self.at(RANGED_SPELLS) {
            self.at(MELEE_SPELLS);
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
}
