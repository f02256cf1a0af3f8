//! The species, features, tools and armor that a D&D Beyond character's file names.

use serde_json::Value;

use super::armor::{is_noisy, is_shield};
use super::{Character, title};
use crate::i18n::Message;
use crate::rules::action::Size;
use crate::rules::character::Training;
use crate::rules::character::equipment::{ArmorKind, Tool, WeaponKind};
use crate::rules::edition::Edition;
use crate::rules::import::draft::entries;
use crate::rules::import::json::Json;
use crate::rules::import::recognise::{Named, NamedArmor};

impl<'a> Character<'a> {
    /// Its classes' features, its options, its species' traits and its feats.
    pub(super) fn listed_features(&self) -> Result<Vec<&'a Value>, Message> {
        let json = self.json;
        let of_classes = self.classes.iter().flat_map(|class| class["classFeatures"].each());
        let reached = of_classes.filter(|it| self.features.has(it.at("definition.id")));
        let options = json["options"].each().flat_map(Json::each);
        entries(
            reached
                .chain(options.filter(|option| !self.features.lacks(option)))
                .chain(json.at("race.racialTraits").each())
                .chain(json["feats"].each()),
        )
    }

    pub(super) fn named(&self) -> Result<Named<'a>, Message> {
        let race = &self.json["race"];
        let subclass = |class: &&'a Value| {
            (class.at("definition.name").text(), class.at("subclassDefinition.name").text())
        };
        let masteries = self.modifiers.take(|each| each.kind == "weapon-mastery");
        let equipped = || self.json["inventory"].each().filter(|item| item["equipped"] == true);
        let is_of_2014 = !self.is_2024 && !self.classes.is_empty();
        Ok(Named {
            edition: if is_of_2014 { Edition::Of2014 } else { Edition::Of2024 },
            species: race["fullName"].text(),
            size: (race["sizeId"] == 3).then_some(Size::Small),
            speed: race.at("weightSpeeds.normal.walk").int(),
            xp: self.json["currentXp"].int(),
            subclasses: self.classes.iter().map(subclass).collect(),
            features: self.listed_features()?.into_iter().map(title).collect(),
            masteries: masteries.iter().filter_map(|it| WeaponKind::behind(it.subject)).collect(),
            tools: self.tools(),
            armor: equipped().find_map(armor),
            has_shield: equipped().any(is_shield),
        })
    }

    fn tools(&self) -> Vec<(&'static Tool, Training)> {
        let tool = |subject| Tool::read(subject).map(|(tool, _)| tool);
        let mut all = Vec::new();
        for (kind, training) in
            [("proficiency", Training::Proficient), ("expertise", Training::Expert)]
        {
            let held =
                self.modifiers.take(|it| it.kind == kind && Tool::read(it.subject).is_some());
            all.extend(held.iter().filter_map(|it| Some((tool(it.subject)?, training))));
        }
        all
    }
}

fn armor(item: &Value) -> Option<NamedArmor<'_>> {
    let name = title(item);
    let base = item.at("definition.baseArmorName").as_str().unwrap_or(name);
    if !item.at("definition.armorClass").is_number() {
        return None;
    }
    let kind = ArmorKind::behind(base)?;
    Some(NamedArmor { name, kind, is_noisy: is_noisy(item) })
}
