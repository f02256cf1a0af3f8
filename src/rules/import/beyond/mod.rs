//! D&D Beyond's JSON, which holds what totals are made of and none of the totals.

mod actions;
mod armor;
mod custom;
mod features;
mod modifiers;
mod names;
mod spells;

use serde_json::Value;

use self::custom::{Custom, Customizations};
use self::modifiers::{Features, Modifiers};
use super::draft::{self, Draft, entries};
use super::json::{Json, total};
use super::{Imported, Reason};
use crate::i18n::Message;
use crate::rules::action::Defense;
use crate::rules::character::{Caster, ClassLevel, PactSlots, Source, Stat, Training};
use crate::rules::lookup::CORE_CONDITIONS;
use crate::rules::prose::ABILITY_NAMES;
use crate::rules::sheet::{Ability, MAX_SLOT_LEVEL, Skill};

/// In the order of [`Skill::all`].
const SKILL_IDS: [u8; 18] = [3, 11, 6, 2, 16, 7, 12, 17, 8, 13, 9, 14, 18, 19, 10, 4, 5, 15];

struct Character<'a> {
    json: &'a Value,
    /// The starting class comes first.
    classes: Vec<&'a Value>,
    is_2024: bool,
    features: Features<'a>,
    modifiers: Modifiers<'a>,
    custom: Customizations<'a>,
}

fn ability(id: &Value) -> Option<Ability> {
    by_id(&Ability::ALL, id)
}

/// Ids count from 1.
fn by_id<T: Copy>(all: &[T], id: &Value) -> Option<T> {
    all.get(usize::try_from(id.int()? - 1).ok()?).copied()
}

/// The name of an item, an action, a spell or a feature.
fn title(thing: &Value) -> &str {
    thing["name"].as_str().unwrap_or(thing.at("definition.name").text())
}

fn ability_id(ability: Ability) -> Value {
    (ability as u8 + 1).into()
}

pub fn read(json: &Value) -> Result<Imported, Message> {
    let mut classes = entries(json["classes"].each())?;
    classes.sort_by_key(|class| class["isStartingClass"] != true);
    let levels = classes.iter().map(|class| class_level(class)).collect::<Result<_, _>>()?;
    let mut draft = Draft::new(Source::DndBeyond, json["name"].text(), levels)?;
    let features = Features::of(json);
    let modifiers = Modifiers::of(json, &features, &mut draft.left_out)?;
    let custom = Customizations::of(json);
    let character =
        Character { json, classes, is_2024: features.are_of_2024(), features, modifiers, custom };
    for ability in Ability::ALL {
        draft.set(Stat::Score(ability), character.score(ability))?;
    }
    character.hit_points(&mut draft)?;
    character.armor_class(&mut draft)?;
    character.saves(&mut draft)?;
    character.checks(&mut draft)?;
    character.spellcasting(&mut draft)?;
    character.defenses(&mut draft);
    character.actions(&mut draft)?;
    character.counters(&mut draft)?;
    character.note_unused(&mut draft)?;
    Ok(draft.finish())
}

fn casting_ability(class: &Value) -> Option<Ability> {
    let parts = [&class["subclassDefinition"], &class["definition"]];
    let casts = parts.iter().any(|part| part["canCastSpells"] == true);
    if !casts {
        return None;
    }
    parts.iter().find_map(|part| ability(&part["spellCastingAbilityId"]))
}

fn class_level(class: &Value) -> Result<ClassLevel, Message> {
    let definition = &class["definition"];
    let rules = &definition["spellRules"];
    let level =
        draft::class(definition["name"].text(), class["level"].int(), definition["hitDice"].int())?;
    let rounds_up = rules["multiClassSpellSlotRounding"] == 2 || level.name == "artificer";
    let caster = match rules["multiClassSpellSlotDivisor"].int() {
        _ if matches!(level.name.as_str(), "warlock" | "blood hunter") => Caster::Pact,
        Some(2) if rounds_up => Caster::Half,
        Some(2) => Caster::HalfDown,
        Some(3) => Caster::Third,
        _ => Caster::Full,
    };
    Ok(ClassLevel { caster: casting_ability(class).map(|_| caster), ..level })
}

impl Character<'_> {
    fn custom(&self, kind: Custom, id: &Value) -> &Value {
        self.custom.read(kind, id)
    }

    fn custom_sum(&self, kinds: [Custom; 2], id: &Value) -> i32 {
        total(kinds.into_iter().filter_map(|kind| self.custom(kind, id).int()))
    }

    fn custom_training(&self, kind: Custom, id: &Value) -> Option<Training> {
        let levels = [Training::None, Training::Half, Training::Proficient, Training::Expert];
        by_id(&levels, self.custom(kind, id))
    }

    fn score(&self, of: Ability) -> i32 {
        let listed = |key: &str| {
            let found = self.json[key].each().find(|stat| ability(&stat["id"]) == Some(of));
            found.and_then(|stat| stat["value"].int())
        };
        let subject = format!("{}-score", ABILITY_NAMES[of as usize]);
        let raises = self.modifiers.take(|each| {
            each.subject == "ability-score-maximum"
                && ability(&each.json["statId"]).is_none_or(|raised| raised == of)
        });
        let mut most = 20 + total(raises.iter().map(|each| each.value()));
        // Here a restriction is a note on the maximum, or on which score may be chosen.
        let bonuses = self.modifiers.take(|each| each.kind == "bonus" && each.subject == subject);
        for bonus in
            bonuses.iter().filter(|each| each.restriction().to_lowercase().contains("maximum"))
        {
            let numbers = bonus.restriction().split(|c: char| !c.is_ascii_digit());
            match numbers.filter_map(|number| number.parse::<u8>().ok()).max().map(i32::from) {
                Some(stated @ 20..) => most = most.max(stated),
                Some(by) if raises.is_empty() => most += by,
                _ => {}
            }
        }
        let base = listed("stats").unwrap_or(0);
        let raised = (base + total(bonuses.iter().map(|each| each.value()))).min(most.max(base));
        let set = self.modifiers.take(|each| {
            let is_certain = each.is_certain() || each.restriction().contains("higher");
            each.kind == "set" && each.subject == subject && is_certain
        });
        let own = raised + listed("bonusStats").unwrap_or(0);
        let best = set.iter().map(|each| each.value()).fold(own, i32::max);
        listed("overrideStats").filter(|score| *score != 0).unwrap_or(best)
    }

    fn hit_points(&self, draft: &mut Draft) -> Result<(), Message> {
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

    fn saves(&self, draft: &mut Draft) -> Result<(), Message> {
        for ability in Ability::ALL {
            let id = ability_id(ability);
            let own = format!("{}-saving-throws", ABILITY_NAMES[ability as usize]);
            let subjects = [own.as_str(), "saving-throws"];
            let custom = self.custom_training(Custom::SaveTraining, &id);
            let training = custom.unwrap_or(self.training(&subjects));
            draft.sheet.build.saves.extend((training >= Training::Proficient).then_some(ability));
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

    fn checks(&self, draft: &mut Draft) -> Result<(), Message> {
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
        draft.set_check_bonus(self.modifiers.sum("bonus", &["ability-checks"], &draft.sheet))?;
        // Alert of 2024 adds the proficiency bonus, which grows with the level.
        let alert = self.modifiers.take(|each| {
            let adds_proficiency = each.json["bonusTypes"].each().any(|kind| *kind == 1);
            each.subject == "initiative" && adds_proficiency && each.is_certain()
        });
        let is_alert = !alert.is_empty();
        draft.sheet.build.initiative =
            if is_alert { Training::Proficient } else { self.training(&["initiative"]) };
        let subjects = ["initiative", "ability-checks", "dexterity-ability-checks"];
        let bonus = self.modifiers.sum("bonus", &subjects, &draft.sheet);
        draft.derive(Stat::Initiative, bonus - if is_alert { draft.sheet.proficiency() } else { 0 })
    }

    fn spellcasting(&self, draft: &mut Draft) -> Result<(), Message> {
        let classes = draft.sheet.build.classes.clone();
        let casters =
            || self.classes.iter().zip(&classes).filter(|(_, class)| class.caster.is_some());
        let main = casters().rev().max_by_key(|(_, class)| class.level);
        let granted = || self.json["spells"].each().flat_map(Json::each);
        draft.sheet.build.casting = (main.and_then(|(json, _)| casting_ability(json)))
            .or_else(|| granted().find_map(|spell| ability(&spell["spellCastingAbilityId"])));
        for (json, class) in casters() {
            if casting_ability(json) != draft.sheet.build.casting {
                draft.left_out.add(Reason::OtherCasting, &class.name);
            }
        }
        let name = main.map_or("", |(_, class)| &class.name);
        for (stat, subject) in
            [(Stat::SpellDc, "spell-save-dc"), (Stat::SpellAttack, "spell-attacks")]
        {
            let subjects = [subject, &format!("{name}-{subject}")];
            draft.derive(stat, self.modifiers.sum("bonus", &subjects, &draft.sheet))?;
        }
        // A class's own table holds for homebrew too, but not beside another class's slots.
        let table = |json: &Value, class: &ClassLevel| -> Vec<i32> {
            let row = &json.at("definition.spellRules.levelSpellSlots")[usize::from(class.level)];
            row.each().take(MAX_SLOT_LEVEL.into()).map(|count| count.int().unwrap_or(0)).collect()
        };
        let (pact, others): (Vec<_>, Vec<_>) =
            casters().partition(|(_, class)| class.caster == Some(Caster::Pact));
        let own = if let [(json, class)] = others[..] { table(json, class) } else { Vec::new() };
        for level in 1..=MAX_SLOT_LEVEL {
            match own.get(usize::from(level) - 1) {
                Some(&count) => draft.set(Stat::Slots(level), count)?,
                None => draft.derive(Stat::Slots(level), 0)?,
            }
        }
        draft.derive(Stat::PactSlots, 0)?;
        let row = pact.first().map(|(json, class)| table(json, class)).unwrap_or_default();
        if let Some((level, count)) = (1..).zip(row).filter(|(_, count)| *count > 0).last() {
            let count = Stat::PactSlots.check(count)? as u8;
            draft.sheet.pact_slots = Some(PactSlots { level, count });
        }
        let known = self.json["classSpells"].each().flat_map(|class| class["spells"].each());
        for spell in entries(known.chain(granted()))? {
            draft.add_spell(spell.at("definition.name").text());
        }
        Ok(())
    }

    fn note_unused(&self, draft: &mut Draft) -> Result<(), Message> {
        let json = self.json;
        let named = self.named()?;
        let left_out = &mut draft.left_out;
        self.modifiers.note_unused(left_out);

        let actions = json["actions"].each().flat_map(Json::each);
        let known = json["classSpells"].each().flat_map(|class| class["spells"].each());
        let spells = known.chain(json["spells"].each().flat_map(Json::each));
        let owners = json["inventory"].each().chain(actions).chain(spells);
        let names = owners.filter_map(|owner| Some((owner["id"].as_u64()?, title(owner))));
        self.custom.note_unread(&names.collect(), left_out);

        for condition in entries(json["conditions"].each())? {
            // Their ids follow the glossary's order.
            let name = by_id(&CORE_CONDITIONS, &condition["id"]);
            left_out.add(Reason::Conditional, name.unwrap_or_default());
        }
        let skills = json["customProficiencies"].each().filter(|each| each["type"] == 1);
        for each in entries(skills.chain(json["creatures"].each()))? {
            left_out.add(Reason::NoPlace, title(each));
        }

        let used = self.modifiers.used_sources();
        draft.recognise(&named);
        self.write_features(draft)?;
        self.write_spells(draft)?;
        let features = self.listed_features()?.into_iter();
        let features = features.filter(|feature| feature.at("definition.hideInSheet") != true);
        let unused = features.map(title).filter(|name| {
            let is_ability = ABILITY_NAMES.iter().any(|ability| name.eq_ignore_ascii_case(ability));
            !used.contains(name) && !is_ability
        });
        draft.note_features(entries(unused)?);
        Ok(())
    }

    fn defenses(&self, draft: &mut Draft) {
        let kinds = [
            ("resistance", Defense::Resist),
            ("vulnerability", Defense::Vulnerable),
            ("immunity", Defense::Immune),
        ];
        for (kind, defense) in kinds {
            for each in self.modifiers.take(|each| each.kind == kind && each.is_certain()) {
                if !draft.add_defense(defense, each.subject) {
                    draft.left_out.add(Reason::Conditional, &each.label());
                }
            }
        }
        if self.json["customDefenseAdjustments"].each().next().is_some() {
            draft.left_out.add(Reason::NotUnderstood, "Custom defenses");
        }
    }
}
