//! The scores, hit points, saves and skills of a D&D Beyond character, as the site works them out.

use serde_json::Value;

use super::modifiers::Modifier;
use super::{Character, Custom, ability, by_id};
use crate::i18n::Message;
use crate::rules::character::{Stat, Training};
use crate::rules::import::draft::Draft;
use crate::rules::import::json::{Json, total};
use crate::rules::prose::ABILITY_NAMES;
use crate::rules::sheet::{Ability, Skill};

const USUAL_MAXIMUM_SCORE: i32 = 20;
/// In the order of [`Skill::all`].
const SKILL_IDS: [u8; 18] = [3, 11, 6, 2, 16, 7, 12, 17, 8, 13, 9, 14, 18, 19, 10, 4, 5, 15];

fn ability_id(ability: Ability) -> Value {
    (ability as u8 + 1).into()
}

impl Character<'_> {
    pub(super) fn score(&self, of: Ability) -> i32 {
        let listed = |key: &str| {
            let found = self.json[key].each().find(|stat| ability(&stat["id"]) == Some(of));
            found.and_then(|stat| stat["value"].int())
        };
        let subject = format!("{}-score", ABILITY_NAMES[of as usize]);
        // The restriction of such a bonus is no condition. It is a note on the score's maximum, or
        // on which score may be chosen.
        let bonuses = self.modifiers.take(|each| each.kind == "bonus" && each.subject == subject);
        let base = listed("stats").unwrap_or(0);
        let most = self.maximum_score(of, &bonuses).max(base);
        let raised = (base + total(bonuses.iter().map(|each| each.value()))).min(most);
        let set = self.modifiers.take(|each| {
            let is_certain = each.is_certain() || each.restriction().contains("higher");
            each.kind == "set" && each.subject == subject && is_certain
        });
        let own = raised + listed("bonusStats").unwrap_or(0);
        let best = set.iter().map(|each| each.value()).fold(own, i32::max);
        listed("overrideStats").filter(|score| *score != 0).unwrap_or(best)
    }

    /// The note on a bonus may state a new maximum, or by how much the maximum rises.
    fn maximum_score(&self, of: Ability, bonuses: &[&Modifier]) -> i32 {
        let raises = self.modifiers.take(|each| {
            each.subject == "ability-score-maximum"
                && ability(&each.json["statId"]).is_none_or(|raised| raised == of)
        });
        let mut most = USUAL_MAXIMUM_SCORE + total(raises.iter().map(|each| each.value()));
        let notes = bonuses.iter().map(|bonus| bonus.restriction());
        for note in notes.filter(|note| note.to_lowercase().contains("maximum")) {
            let numbers = note.split(|c: char| !c.is_ascii_digit());
            match numbers.filter_map(|number| number.parse::<u8>().ok()).max().map(i32::from) {
                Some(stated @ USUAL_MAXIMUM_SCORE..) => most = most.max(stated),
                Some(by) if raises.is_empty() => most += by,
                _ => {}
            }
        }
        most
    }

    pub(super) fn custom_sum(&self, kinds: [Custom; 2], id: &Value) -> i32 {
        total(kinds.into_iter().filter_map(|kind| self.custom(kind, id).int()))
    }

    fn custom_training(&self, kind: Custom, id: &Value) -> Option<Training> {
        let levels = [Training::None, Training::Half, Training::Proficient, Training::Expert];
        by_id(&levels, self.custom(kind, id))
    }

    pub(super) fn hit_points(&self, draft: &mut Draft) -> Result<(), Message> {
        let level = draft.sheet.level.unwrap_or(1).into();
        let gains = self.modifiers.find("bonus", &["hit-points-per-level"]);
        let extra = total(gains.iter().map(|each| {
            each.value() * each.class.and_then(|class| class["level"].int()).unwrap_or(level)
        }));
        let is_fixed = self.json.at("preferences.hitPointType") == 1 && !self.classes.is_empty();
        let base = if is_fixed { None } else { self.json["baseHitPoints"].int() };
        let rolled = base.map(|base| base + draft.sheet.modifier(Ability::Con) * level);
        let own = rolled.or(Stat::MaxHp.derived(&draft.sheet)).unwrap_or(0).max(level)
            + extra
            + self.modifiers.sum("bonus", &["hit-points"], &draft.sheet);
        let max = self.json["overrideHitPoints"].int().filter(|max| *max > 0).unwrap_or(own);
        draft.set_hp_per_level(extra / level);
        draft.set(Stat::MaxHp, max + self.json["bonusHitPoints"].int().unwrap_or(0))
    }

    pub(super) fn saves(&self, draft: &mut Draft) -> Result<(), Message> {
        for ability in Ability::ALL {
            let id = ability_id(ability);
            let own = format!("{}-saving-throws", ABILITY_NAMES[ability as usize]);
            let subjects = [own.as_str(), "saving-throws"];
            let custom = self.custom_training(Custom::SaveTraining, &id);
            let training = custom.unwrap_or(self.training(&subjects));
            if training >= Training::Proficient {
                draft.sheet.build.saves.insert(ability);
            }
            let bonus = self.modifiers.sum("bonus", &subjects, &draft.sheet)
                + self.custom_sum([Custom::SaveMisc, Custom::SaveMagic], &id);
            match self.custom(Custom::Save, &id).int() {
                Some(fixed) => draft.set(Stat::Save(ability), fixed)?,
                None => draft.derive(Stat::Save(ability), bonus)?,
            }
        }
        Ok(())
    }

    fn training(&self, subjects: &[&str]) -> Training {
        let kinds = [
            ("half-proficiency", Training::Half),
            ("half-proficiency-round-up", Training::HalfUp),
            ("proficiency", Training::Proficient),
            ("expertise", Training::Expert),
            ("twice-proficiency", Training::Expert),
        ];
        let held = kinds.into_iter().filter(|(kind, _)| self.modifiers.has(kind, subjects));
        held.map(|(_, training)| training).max().unwrap_or_default()
    }

    pub(super) fn checks(&self, draft: &mut Draft) -> Result<(), Message> {
        for (skill, id) in Skill::all().zip(SKILL_IDS.map(Value::from)) {
            let other = ability(self.custom(Custom::SkillAbility, &id));
            let checks = format!(
                "{}-ability-checks",
                ABILITY_NAMES[other.unwrap_or(skill.ability()) as usize]
            );
            let own = skill.key().replace(' ', "-");
            let subjects = [own.as_str(), &checks, "ability-checks"];
            let custom = self.custom_training(Custom::SkillTraining, &id);
            draft.sheet.build.set_training(skill, custom.unwrap_or(self.training(&subjects)));
            draft.sheet.build.skill_abilities.extend(other.map(|other| (skill, other)));
            let bonus = self.modifiers.sum("bonus", &subjects, &draft.sheet)
                + self.custom_sum([Custom::SkillMisc, Custom::SkillMagic], &id);
            match self.custom(Custom::Skill, &id).int() {
                Some(fixed) => draft.set(Stat::Skill(skill), fixed)?,
                None => draft.derive(Stat::Skill(skill), bonus)?,
            }
        }
        draft.set_check_bonus(self.modifiers.sum("bonus", &["ability-checks"], &draft.sheet))
    }

    pub(super) fn initiative(&self, draft: &mut Draft) -> Result<(), Message> {
        // Alert of 2024 adds the proficiency bonus, which grows with the level.
        let alert = self.modifiers.take(|each| {
            each.subject == "initiative" && each.adds_proficiency() && each.is_certain()
        });
        let is_alert = !alert.is_empty();
        draft.sheet.build.initiative =
            if is_alert { Training::Proficient } else { self.training(&["initiative"]) };
        let subjects = ["initiative", "ability-checks", "dexterity-ability-checks"];
        let mut bonus = self.modifiers.sum("bonus", &subjects, &draft.sheet);
        if is_alert {
            // The build counts it already, as training.
            bonus -= draft.sheet.proficiency();
        }
        draft.derive(Stat::Initiative, bonus)
    }
}
