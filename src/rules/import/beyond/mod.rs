//! D&D Beyond's JSON, which holds what totals are made of and none of the totals.

mod actions;
mod armor;
mod casting;
mod counters;
mod custom;
mod features;
mod modifiers;
mod names;
mod spells;
mod totals;
mod weapons;

use serde_json::Value;

use self::casting::class_level;
use self::custom::{Custom, Customizations};
use self::modifiers::{Features, Modifiers};
use super::draft::{Draft, entries};
use super::json::Json;
use super::{Imported, LeftOut, Reason};
use crate::i18n::Message;
use crate::rules::action::Defense;
use crate::rules::character::{Source, Stat};
use crate::rules::lookup::CORE_CONDITIONS;
use crate::rules::prose::ABILITY_NAMES;
use crate::rules::sheet::Ability;

struct Character<'a> {
    json: &'a Value,
    /// The starting class comes first.
    classes: Vec<&'a Value>,
    is_2024: bool,
    /// The die of Martial Arts, if it has that feature.
    martial_arts: Option<&'a str>,
    features: Features<'a>,
    modifiers: Modifiers<'a>,
    custom: Customizations<'a>,
}

fn ability(id: &Value) -> Option<Ability> {
    by_id(&Ability::ALL, id)
}

/// The one of these that has this id. Ids count from 1.
fn by_id<T: Copy>(all: &[T], id: &Value) -> Option<T> {
    all.get(usize::try_from(id.int()? - 1).ok()?).copied()
}

/// The name of an item, an action, a spell or a feature.
fn title(thing: &Value) -> &str {
    thing["name"].as_str().unwrap_or(thing.at("definition.name").text())
}

pub fn read(json: &Value) -> Result<Imported, Message> {
    let mut classes = entries(json["classes"].each())?;
    classes.sort_by_key(|class| class["isStartingClass"] != true);
    let levels = classes.iter().map(|class| class_level(class)).collect::<Result<_, _>>()?;
    let mut draft = Draft::new(Source::DndBeyond, json["name"].text(), levels)?;
    let features = Features::of(json);
    let modifiers = Modifiers::of(json, &features, &mut draft.left_out)?;
    let custom = Customizations::of(json);
    let is_2024 = features.are_of_2024();
    let martial_arts = actions::feature_dice(&classes, "Martial Arts");
    let character = Character { json, classes, is_2024, martial_arts, features, modifiers, custom };
    for ability in Ability::ALL {
        draft.set(Stat::Score(ability), character.score(ability))?;
    }
    character.hit_points(&mut draft)?;
    character.armor_class(&mut draft)?;
    character.saves(&mut draft)?;
    character.checks(&mut draft)?;
    character.initiative(&mut draft)?;
    character.spellcasting(&mut draft)?;
    character.defenses(&mut draft);
    character.weapons(&mut draft)?;
    character.actions(&mut draft)?;
    character.counters(&mut draft)?;
    // This uses the modifiers of tools and masteries, so it comes before the unused ones are listed.
    let named = character.named()?;
    character.note_unused(&mut draft.left_out)?;
    draft.recognise(&named);
    character.write_features(&mut draft)?;
    character.write_spells(&mut draft)?;
    character.note_unused_features(&mut draft)?;
    Ok(draft.finish())
}

impl Character<'_> {
    fn custom(&self, kind: Custom, id: &Value) -> &Value {
        self.custom.read(kind, id)
    }

    fn note_unused(&self, left_out: &mut LeftOut) -> Result<(), Message> {
        let json = self.json;
        self.modifiers.note_unused(left_out);

        let actions = json["actions"].each().flat_map(Json::each);
        let owners = json["inventory"].each().chain(actions).chain(self.all_spells());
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
        Ok(())
    }

    fn note_unused_features(&self, draft: &mut Draft) -> Result<(), Message> {
        let used = self.modifiers.used_sources();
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
