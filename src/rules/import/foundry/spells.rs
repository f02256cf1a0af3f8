//! The spells of a Foundry actor that no SRD has.

use serde_json::Value;

use super::rolls::Rolls;
use super::{Actor, ability, formula, item_identifier};
use crate::rules::action::Timing;
use crate::rules::import::json::{Json, is_blank};
use crate::rules::import::written::{
    self, Area, Casting, Condition, Duration, Length, Range, Spell, Targets, Time,
};
use crate::rules::import::{LeftOut, Reason};
use crate::rules::lookup::CORE_CONDITIONS;
use crate::rules::model::tags::SCHOOLS;
use crate::rules::prose::FEET_IN_A_MILE;
use crate::rules::sheet::{Ability, Sheet};

/// In the order of [`SCHOOLS`].
const SCHOOL_KEYS: [&str; 8] = ["abj", "con", "div", "enc", "evo", "ill", "nec", "trs"];
const SHAPES: [&str; 8] =
    ["circle", "cone", "cube", "cylinder", "line", "sphere", "square", "wall"];
const COMPONENTS: [(&str, &str); 3] = [("vocal", "v"), ("somatic", "s"), ("material", "m")];

impl Actor {
    /// `totals` has the ability that it usually casts with.
    pub(super) fn spells(&self, totals: &Sheet, left_out: &mut LeftOut) -> Vec<Spell> {
        let mut spells = Vec::new();
        for item in self.items.iter().filter(|item| item["type"] == "spell") {
            let name = item["name"].text();
            if written::is_of_the_book(name) {
                continue;
            }
            match self.spell(item, Casting::with(self.casting_ability(item), totals)) {
                Some(spell) => spells.push(spell),
                None => left_out.add(Reason::NotUnderstood, name),
            }
        }
        spells
    }

    /// Its own, or else that of the class that it was learnt from.
    fn casting_ability(&self, spell: &Value) -> Option<Ability> {
        let source = spell.at("system.sourceClass");
        let mut classes = self.items.iter().filter(|item| item["type"] == "class");
        ability(spell.at("system.ability")).or_else(|| {
            let class = classes.find(|class| *source == item_identifier(class))?;
            ability(class.at("system.spellcasting.ability"))
        })
    }

    fn spell(&self, item: &Value, casting: Casting) -> Option<Spell> {
        let system = &item["system"];
        let level = system["level"].int()?;
        let has = |property| system["properties"].holds(property);
        let mut reader = Rolls::new(self, item, casting);
        let rolls = reader.all();
        let school = SCHOOL_KEYS.iter().position(|key| system["school"] == *key);
        let statuses = item["effects"].each().flat_map(|effect| effect["statuses"].each());
        let statuses: Vec<_> = statuses.map(Json::text).collect();
        let given = CORE_CONDITIONS.into_iter().filter(|name| statuses.contains(name));
        let has_changes = |effect: &Value| {
            !is_blank(&effect["changes"]) || !is_blank(effect.at("system.changes"))
        };
        let range = self.range(&system["range"], level);
        let has_lost_range = range.is_none() && !is_blank(system.at("range.value"));
        Some(Spell {
            name: item["name"].text().to_owned(),
            level,
            school: school.map(|at| SCHOOLS[at]),
            time: time(&system["activation"]),
            range: range.unwrap_or(Range::Special),
            area: self.area(&system["target"], range, level),
            targets: self.targets(&system["target"], level),
            duration: self.duration(&system["duration"], level),
            needs_concentration: has("concentration"),
            is_ritual: has("ritual"),
            components: COMPONENTS.iter().filter(|(key, _)| has(key)).map(|it| it.1).collect(),
            casting: reader.casting,
            rolls,
            conditions: given.map(|name| Condition { name, ends: None }).collect(),
            prose: reader.prose,
            has_more: reader.has_unread
                || has_lost_range
                || (level == 0 && reader.has_unread_growth)
                || item["effects"].each().any(has_changes),
            grows_otherwise: reader.has_unread_growth
                || system.at("duration.value").text().contains('@'),
        })
    }

    /// What a formula comes to when the spell is cast `up` levels above its own. `None` unless that
    /// is a number above 0.
    fn at_level(&self, formula: &Value, level: i32, up: i32) -> Option<i32> {
        let sum = formula::evaluate(&formula.written(), |path| match path {
            "item.level" => Some((level + up).to_string()),
            "scaling.increase" => Some(up.to_string()),
            "scaling" | "scaling.value" => Some((up + 1).to_string()),
            _ => self.look_up(path),
        })?;
        Some(sum.whole()).filter(|number| *number > 0 && !sum.has_dice())
    }

    fn feet(&self, size: &Value, units: &Value, level: i32) -> Option<i32> {
        let size = self.at_level(size, level, 0)?;
        match units.text() {
            "ft" | "" => Some(size),
            "mi" => size.checked_mul(FEET_IN_A_MILE),
            // The translated rules count 1.5 metres as 5 feet.
            "m" => Some((size * 10 + 14) / 15 * 5),
            _ => None,
        }
    }

    fn range(&self, json: &Value, level: i32) -> Option<Range> {
        match json["units"].text() {
            "self" => Some(Range::Caster),
            "touch" => Some(Range::Touch),
            "any" => Some(Range::Any),
            _ => self.feet(&json["value"], &json["units"], level).map(Range::Feet),
        }
    }

    fn area(&self, target: &Value, range: Option<Range>, level: i32) -> Option<Area> {
        let template = target.get("template").unwrap_or(target);
        let shape = match template["type"].text() {
            "radius" if range == Some(Range::Caster) => "emanation",
            "radius" => "sphere",
            other => SHAPES.into_iter().find(|shape| *shape == other)?,
        };
        let size = template.get("size").unwrap_or(&template["value"]);
        Some(Area { shape, feet: self.feet(size, &template["units"], level)? })
    }

    fn targets(&self, target: &Value, level: i32) -> Option<Targets> {
        // Version 3 has no way to say that a higher slot adds targets.
        let count = match target.get("affects") {
            Some(affects) => &affects["count"],
            None if level == 0 && target["type"] == "creature" => &target["value"],
            None => return None,
        };
        let own = self.at_level(count, level, 0)?;
        Some(Targets { count: own, more_per_level: self.at_level(count, level, 1)? - own })
    }

    fn duration(&self, json: &Value, level: i32) -> Duration {
        let units = json["units"].text();
        let unit = ["round", "minute", "hour", "day"].into_iter().find(|unit| *unit == units);
        match (units, self.at_level(&json["value"], level, 0), unit) {
            ("inst", ..) => Duration::Instant,
            ("perm" | "disp" | "dstr", ..) => Duration::UntilDispelled,
            (_, Some(count), Some(unit)) => Duration::For(Length { count, unit }),
            _ => Duration::Special,
        }
    }
}

pub(super) fn timing(activation: &Value) -> Timing {
    match activation["type"].text() {
        "action" => Timing::Action,
        "bonus" => Timing::Bonus,
        other if other.starts_with("reaction") => Timing::Reaction,
        _ => Timing::Trait,
    }
}

fn time(activation: &Value) -> Time {
    let count = activation["value"].int().or(activation["cost"].int()).unwrap_or(1);
    match ["minute", "hour", "day"].into_iter().find(|unit| activation["type"] == *unit) {
        Some(unit) => Time::Long(Length { count, unit }),
        None => Time::Part(timing(activation)),
    }
}
