//! The modifiers that a D&D Beyond character really has, out of all that the file lists.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::ability;
use crate::i18n::Message;
use crate::rules::import::draft::entries;
use crate::rules::import::json::{Json, total};
use crate::rules::import::{LeftOut, Reason};
use crate::rules::sheet::Sheet;

pub struct Modifier<'a> {
    pub json: &'a Value,
    pub kind: &'a str,
    pub subject: &'a str,
    /// The name of the feature or the item that gives it.
    source: &'a str,
    /// The class whose feature gives it.
    pub class: Option<&'a Value>,
    pub item: Option<&'a Value>,
    is_used: Cell<bool>,
}

pub struct Modifiers<'a>(Vec<Modifier<'a>>);

/// The types of modifier that change no roll. An unused proficiency is in a tool, in armor, or in
/// a weapon that is not carried.
const IGNORED_TYPES: &[&str] =
    &["carrying-capacity", "language", "proficiency", "sense", "set-base", "size"];
/// The same for words in a modifier's subject.
const IGNORED_SUBJECTS: &[&str] = &[
    "attunement",
    "carrying",
    "movement",
    "passive",
    "sense",
    "blindsight",
    "truesight",
    "speed",
    "spell-group",
    "subclass",
    "vision",
];

/// Whether the item's modifiers count: it is equipped and attuned, if it needs to be.
pub fn is_active(item: &Value) -> bool {
    let definition = &item["definition"];
    let is_held = item["equipped"] == true || definition["canEquip"] == false;
    is_held && definition["isConsumable"] != true && !awaits_attunement(item)
}

pub fn awaits_attunement(item: &Value) -> bool {
    item["definition"]["canAttune"] == true && item["isAttuned"] != true
}

/// The features and options of the classes, by their ids.
#[derive(Default)]
pub struct Features<'a> {
    reached: HashMap<u64, (&'a str, &'a Value)>,
    /// Not reached yet, or replaced by an optional feature.
    absent: HashSet<u64>,
    /// Optional features and their options, of which the file says no more than that they were chosen.
    chosen: HashSet<u64>,
}

impl<'a> Features<'a> {
    pub fn of(character: &'a Value) -> Self {
        let mut features = Self::default();
        let has_optional = character.at("preferences.enableOptionalClassFeatures") != false;
        let listed = if has_optional { &character["optionalClassFeatures"] } else { &Value::Null };
        let optional = || listed.each();
        features.chosen.extend(optional().filter_map(|each| each["classFeatureId"].as_u64()));
        let replaced: HashSet<_> =
            optional().filter_map(|each| each["affectedClassFeatureId"].as_u64()).collect();
        for class in character["classes"].each() {
            let held = class["classFeatures"].each().map(|feature| &feature["definition"]);
            let listed =
                ["definition", "subclassDefinition"].map(|key| &class[key]["classFeatures"]);
            for feature in held.chain(listed.into_iter().flat_map(Json::each)) {
                let Some(id) = feature["id"].as_u64() else { continue };
                if feature["requiredLevel"].int() > class["level"].int() || replaced.contains(&id) {
                    features.absent.insert(id);
                } else {
                    features.reached.insert(id, (feature["name"].text(), class));
                }
            }
        }
        for option in character.at("options.class").each() {
            let Some(id) = option.at("definition.id").as_u64() else { continue };
            if features.lacks(option) {
                features.absent.insert(id);
            } else if let Some((_, class)) = features.giving(option) {
                features.reached.entry(id).or_insert((option.at("definition.name").text(), class));
            } else {
                features.chosen.insert(id);
            }
        }
        features
    }

    /// The name and the class of the feature that gives `part`.
    fn giving(&self, part: &Value) -> Option<(&'a str, &'a Value)> {
        self.reached.get(&part["componentId"].as_u64()?).copied()
    }

    /// Whether `part` is left over from a subclass or an option that the character no longer has.
    fn is_stray(&self, part: &Value) -> bool {
        let is_unknown = |id| !self.reached.contains_key(&id) && !self.chosen.contains(&id);
        !self.reached.is_empty()
            && part["componentId"].as_u64().is_some_and(|id| id != 0 && is_unknown(id))
    }

    /// Whether any class is of the rules of 2024.
    pub fn are_of_2024(&self) -> bool {
        self.reached.values().any(|(name, _)| name.starts_with("Core "))
    }

    pub fn has(&self, id: &Value) -> bool {
        id.as_u64().is_some_and(|id| self.reached.contains_key(&id))
    }

    pub fn lacks(&self, part: &Value) -> bool {
        let is_absent = part["componentId"].as_u64().is_some_and(|id| self.absent.contains(&id));
        is_absent && self.giving(part).is_none()
    }
}

impl<'a> Modifiers<'a> {
    pub fn of(
        character: &'a Value,
        features: &Features<'a>,
        left_out: &mut LeftOut,
    ) -> Result<Self, Message> {
        let others = (character["feats"].each().chain(character.at("race.racialTraits").each()))
            .chain(["race", "feat"].iter().flat_map(|key| character["options"][key].each()));
        let names: HashMap<_, _> = others
            .map(|each| (each.at("definition.id").as_u64(), each.at("definition.name").text()))
            .collect();
        let listed = |key: &str| character["modifiers"][key].each();
        let named = |json: &'a Value| {
            Modifier::new(
                json,
                names.get(&json["componentId"].as_u64()).copied().unwrap_or_default(),
            )
        };
        // A background of 2024 gives the ability score increases that a species of 2014 gave.
        let mut granted = character.at("background.definition.grantedFeats").each();
        let replaces_scores = granted.any(|feat| feat["name"].text().starts_with("Ability Score"));
        let is_increase =
            |each: &Modifier| each.kind == "bonus" && each.subject.ends_with("-score");
        let race = listed("race").map(named).filter(|each| !(replaces_scores && is_increase(each)));
        let class = listed("class").filter_map(|json| Modifier::of_class(json, features, left_out));
        let items = character["inventory"].each().filter(|item| is_active(item)).flat_map(of_item);
        let rest = listed("background").chain(listed("feat")).map(named);
        entries(race.chain(class).chain(rest).chain(items)).map(Self)
    }

    /// Those that fit, with or without a restriction. They count as used from now on.
    pub fn take(&self, fits: impl Fn(&Modifier) -> bool) -> Vec<&Modifier<'a>> {
        let taken = self.0.iter().filter(|each| fits(each));
        taken.inspect(|each| each.is_used.set(true)).collect()
    }

    /// Those that always apply, and need no roll.
    pub fn find(&self, kind: &str, subjects: &[&str]) -> Vec<&Modifier<'a>> {
        self.take(|each| {
            each.kind == kind
                && subjects.contains(&each.subject)
                && each.is_certain()
                && !each.is_rolled()
        })
    }

    pub fn has(&self, kind: &str, subjects: &[&str]) -> bool {
        !self.find(kind, subjects).is_empty()
    }

    pub fn sum(&self, kind: &str, subjects: &[&str], sheet: &Sheet) -> i32 {
        total(self.find(kind, subjects).into_iter().map(|each| each.amount(sheet)))
    }

    /// The names of the features that gave a modifier which counted.
    pub fn used_sources(&self) -> HashSet<&'a str> {
        self.0.iter().filter(|each| each.is_used.get()).map(|each| each.source).collect()
    }

    /// Lists each that was not used, unless it is known to change no roll.
    pub fn note_unused(&self, left_out: &mut LeftOut) {
        for each in self.0.iter().filter(|each| !each.is_used.get()) {
            let reason = match each.kind {
                "language" => continue,
                _ if each.subject.starts_with("choose-") => Reason::Unchosen,
                _ if IGNORED_TYPES.contains(&each.kind) => continue,
                _ if IGNORED_SUBJECTS.iter().any(|word| each.subject.contains(word)) => continue,
                // One feature often gives advantage on several rolls.
                "advantage" | "disadvantage" if !each.source.is_empty() => {
                    left_out.add(Reason::NotANumber, each.source);
                    continue;
                }
                "advantage" | "disadvantage" => Reason::NotANumber,
                _ => each.why_unused(),
            };
            left_out.add(reason, &each.label());
        }
    }
}

pub fn of_item(item: &Value) -> impl Iterator<Item = Modifier<'_>> {
    let name = item.at("definition.name").text();
    let granted = item.at("definition.grantedModifiers").each();
    granted.map(move |json| Modifier { item: Some(item), ..Modifier::new(json, name) })
}

impl<'a> Modifier<'a> {
    fn new(json: &'a Value, source: &'a str) -> Self {
        let kind = json["type"].text();
        let subject = json["subType"].text();
        Self { json, kind, subject, source, class: None, item: None, is_used: Cell::new(false) }
    }

    /// `None` if the character lacks the feature that gives it, or has that class only as a later
    /// one, which gives fewer proficiencies.
    fn of_class(json: &'a Value, features: &Features<'a>, left_out: &mut LeftOut) -> Option<Self> {
        if features.lacks(json) {
            return None;
        }
        if features.is_stray(json) {
            left_out.add(Reason::NotUnderstood, &Self::new(json, "").label());
            return None;
        }
        let Some((source, class)) = features.giving(json) else { return Some(Self::new(json, "")) };
        let modifier = Self { class: Some(class), ..Self::new(json, source) };
        let gives_save = modifier.subject.ends_with("-saving-throws")
            && (source == "Proficiencies" || source.starts_with("Core "));
        let is_only_for_first_class = gives_save
            || (modifier.kind == "proficiency" && json["availableToMulticlass"] == false);
        if is_only_for_first_class && class["isStartingClass"] == false {
            return None;
        }
        Some(modifier)
    }

    /// Whether this very item gives it, and not only one that is alike.
    pub fn is_of(&self, item: &Value) -> bool {
        self.item.is_some_and(|own| std::ptr::eq(own, item))
    }

    pub fn adds_proficiency(&self) -> bool {
        self.json["bonusTypes"].each().any(|kind| *kind == 1)
    }

    pub fn restriction(&self) -> &'a str {
        self.json["restriction"].text().trim()
    }

    /// A restriction on a proficiency is about choosing it, not about using it.
    pub fn is_certain(&self) -> bool {
        self.restriction().is_empty() || self.kind == "proficiency"
    }

    pub fn dice(&self) -> Option<&'a str> {
        ["dice", "die"].iter().find_map(|key| self.json[key]["diceString"].as_str())
    }

    fn is_rolled(&self) -> bool {
        self.dice().is_some_and(|dice| dice.contains('d'))
    }

    pub fn value(&self) -> i32 {
        self.json["value"].int().or(self.json["fixedValue"].int()).unwrap_or(0)
    }

    /// Its number, with the ability modifier or the proficiency bonus that it names.
    pub fn amount(&self, sheet: &Sheet) -> i32 {
        let modifier = ability(&self.json["statId"]).map_or(0, |ability| sheet.modifier(ability));
        let mut amount = self.value() + modifier;
        // Aura of Protection and its like give at least 1.
        if self.class.is_some() && self.subject == "saving-throws" {
            amount = amount.max(1);
        }
        if self.adds_proficiency() {
            amount += sheet.proficiency();
        }
        amount
    }

    fn why_unused(&self) -> Reason {
        if !self.is_certain() {
            Reason::Conditional
        } else if self.is_rolled() {
            Reason::NotANumber
        } else {
            Reason::NoPlace
        }
    }

    pub fn label(&self) -> String {
        let subject: String = self.subject.chars().take(60).collect();
        match self.source {
            "" => subject.replace('-', " "),
            source => format!("{source:.60} ({})", subject.replace('-', " ")),
        }
    }
}
