//! Active effects, which change an actor or an item before anything is worked out.

use serde_json::{Value, json};

use super::Actor;
use super::armor::USUAL_CALCULATIONS;
use super::change::{Change, name_of};
use super::fields::{MAX_PATH, is_ignored, is_under, path_of};
use crate::i18n::Message;
use crate::rules::import::draft::entries;
use crate::rules::import::json::{Json, is_blank};
use crate::rules::import::{LeftOut, Reason};

/// What an enchantment can change on any item, and have it count.
const READ_ON_ITEM: &[&str] = &[
    "name",
    "system.armor",
    "system.damage.base",
    "system.damage.bonus",
    "system.damage.versatile",
    "system.damageBonus",
    "system.magicalBonus",
    "system.proficient",
    "system.properties",
    "system.uses",
];
/// The same for an item of version 3, which has no activities.
const READ_ON_OLD_ITEM: &[&str] = &["system.ability", "system.attack", "system.save"];
const READ_ON_ACTIVITY: &[&str] =
    &["attack.abilities", "attack.ability", "attack.bonus", "attack.flat", "save.dc"];
const IGNORED_ON_ITEM: &[&str] = &[
    "img",
    "system.attunement",
    "system.description",
    "system.price",
    "system.range",
    "system.rarity",
    "system.strength",
    "system.unidentified",
    "system.weight",
];
const MAX_ACTIVITIES: usize = 20;

pub fn awaits_attunement(item: &Value) -> bool {
    let attunement = item.at("system.attunement");
    *attunement == 1 || (attunement == "required" && item.at("system.attuned") != true)
}

fn is_enchantment(effect: &Value) -> bool {
    effect["type"] == "enchantment" || effect.at("flags.dnd5e.type") == "enchantment"
}

/// Whether it is on, and will stay on. A spell that runs as the file is saved is not.
fn is_lasting(effect: &Value) -> bool {
    let duration = &effect["duration"];
    let lengths = ["seconds", "rounds", "turns", "value"];
    let is_timed = lengths.iter().any(|length| duration[length].int() > Some(0));
    let ends_on_rest = duration["expiry"].text().ends_with("Rest");
    effect["disabled"] != true && !is_timed && !ends_on_rest
}

/// Whether the effect gives a condition, or changes anything that a sheet could hold.
fn matters(effect: &Value) -> bool {
    !is_blank(&effect["statuses"])
        || Change::all_of(effect).any(|change| !is_ignored(&path_of(change.key())))
}

/// Whether the item holds this effect only to put it on other items.
fn is_template(item: &Value, effect: &Value) -> bool {
    let Some(id) = effect["_id"].as_str() else { return false };
    let activities = item.at("system.activities").each().take(MAX_ACTIVITIES);
    let enchants = activities.filter(|activity| activity["type"] == "enchant");
    item.at("flags.dnd5e.riders.effect").holds(id)
        || enchants.flat_map(|activity| activity["effects"].each()).any(|each| each["_id"] == id)
}

/// Whether an enchantment came from elsewhere, and so is on the item that holds it.
fn is_applied(item: &Value, effect: &Value) -> bool {
    let own_id = item["_id"].as_str().unwrap_or("?");
    let origins = std::iter::once(&effect["origin"]).chain(effect.at("system.origin").each());
    origins.map(Json::text).any(|origin| !origin.is_empty() && !origin.ends_with(own_id))
}

/// The changes that always apply, in Foundry's order. The others are listed.
fn lasting_changes<'a>(effects: &[&'a Value], left_out: &mut LeftOut) -> Vec<Change<'a>> {
    let mut changes = Vec::new();
    for effect in effects.iter().filter(|effect| matters(effect)) {
        if !is_lasting(effect) || !is_blank(&effect["statuses"]) {
            left_out.add(Reason::Conditional, name_of(effect));
        }
    }
    for effect in effects.iter().filter(|effect| is_lasting(effect)) {
        for change in Change::all_of(effect).filter(|change| !change.key().is_empty()) {
            if change.key().len() > MAX_PATH {
                left_out.add(Reason::NotUnderstood, change.name());
            } else if change.has_conditions() {
                left_out.add(Reason::Conditional, change.name());
            } else {
                changes.push(change);
            }
        }
    }
    changes.sort_by_key(|change| change.priority());
    changes
}

/// The paths in `item` that a key stands for. `None` if changing them would not count.
fn paths_on_item(item: &Value, key: &str) -> Option<Vec<String>> {
    let is_among = |path: &str, patterns: &[&str]| patterns.iter().any(|it| is_under(path, it));
    let activities = item.at("system.activities").as_object();
    if is_among(key, READ_ON_ITEM) || (activities.is_none() && is_among(key, READ_ON_OLD_ITEM)) {
        return Some(vec![key.to_owned()]);
    }
    // `activities[attack].attack.bonus` is for every activity of that type.
    let (kind, path) = key.strip_prefix("activities[")?.split_once("].")?;
    if !is_among(path, READ_ON_ACTIVITY) {
        return None;
    }
    let of_kind = activities?.iter().take(MAX_ACTIVITIES).filter(|(_, it)| it["type"] == kind);
    Some(of_kind.map(|(id, _)| format!("system.activities.{id:.30}.{path}")).collect())
}

fn set(root: &mut Value, path: &str, value: Value) -> Option<()> {
    let mut place = root;
    for step in path.split('.') {
        if !place.is_object() && !place.is_null() {
            return None;
        }
        place = &mut place[step];
    }
    *place = value;
    Some(())
}

impl Actor {
    /// `file` is the actor as it was exported.
    pub(super) fn apply_effects(
        &mut self,
        file: &Value,
        left_out: &mut LeftOut,
    ) -> Result<(), Message> {
        // This refuses a file with too many effects or changes.
        let of_items = file["items"].each().flat_map(|item| item["effects"].each());
        let all = entries(file["effects"].each().chain(of_items))?;
        entries(all.into_iter().flat_map(Change::all_of))?;

        let mut on_actor: Vec<_> = file["effects"].each().collect();
        for (at, item) in file["items"].each().enumerate() {
            let own = item["effects"].each().filter(|effect| !is_template(item, effect));
            let (enchantments, effects): (Vec<_>, Vec<_>) = own.partition(|it| is_enchantment(it));
            if item["type"] != "spell" {
                self.enchant(at, item, enchantments, left_out);
            }
            on_actor.extend(transferred(item, effects, left_out));
        }
        let mut changes = lasting_changes(&on_actor, left_out);
        // The scores go first, since other formulas use them.
        changes.sort_by_key(|change| !is_under(&path_of(change.key()), "abilities.*.value"));
        for change in changes {
            self.change_actor(change, left_out);
        }
        Ok(())
    }

    fn change_actor(&mut self, change: Change, left_out: &mut LeftOut) {
        let path = path_of(change.key());
        let mut before = self.fields.peek(&path).clone();
        if path == "attributes.ac.calcs" && before.is_null() {
            before = json!(USUAL_CALCULATIONS);
        }
        match change.applied_to(&before, self) {
            Some(after) => self.fields.change(&path, after, change.name()),
            None if is_ignored(&path) => {}
            None => left_out.add(Reason::NotUnderstood, change.name()),
        }
    }

    /// `item` is the one at this index, as it was exported.
    fn enchant(&mut self, at: usize, item: &Value, effects: Vec<&Value>, left_out: &mut LeftOut) {
        let (applied, others): (Vec<_>, Vec<_>) =
            effects.into_iter().partition(|effect| is_applied(item, effect));
        others.iter().for_each(|effect| left_out.add(Reason::Conditional, name_of(effect)));
        for change in lasting_changes(&applied, left_out) {
            let is_cosmetic = IGNORED_ON_ITEM.iter().any(|it| is_under(change.key(), it));
            if !is_cosmetic && self.change_item(at, change).is_none() {
                let name = format!("{:.60} ({:.60})", item["name"].text(), change.name());
                left_out.add(Reason::NotUnderstood, &name);
            }
        }
    }

    fn change_item(&mut self, at: usize, change: Change) -> Option<()> {
        for path in paths_on_item(&self.items[at], change.key())? {
            let after = change.applied_to(self.items[at].at(&path), self)?;
            set(&mut self.items[at], &path, after)?;
        }
        Some(())
    }
}

/// Those of an item's effects that it gives its owner now. The others are listed.
fn transferred<'a>(
    item: &Value,
    effects: Vec<&'a Value>,
    left_out: &mut LeftOut,
) -> Vec<&'a Value> {
    let name = item["name"].text();
    let (passive, on_use): (Vec<_>, Vec<_>) =
        effects.into_iter().partition(|effect| effect["transfer"] == true);
    if item["type"] != "spell"
        && let Some(effect) = on_use.into_iter().find(|it| matters(it))
    {
        match name_of(effect) {
            same if same == name => left_out.add(Reason::Conditional, name),
            other => left_out.add_part(Reason::Conditional, name, other),
        }
    }
    let has_effect = passive.iter().any(|effect| matters(effect));
    if awaits_attunement(item) {
        let bonuses = ["system.magicalBonus", "system.armor.magicalBonus"];
        let is_enchanted = item["effects"].each().any(is_enchantment);
        if has_effect || is_enchanted || bonuses.iter().any(|path| !is_blank(item.at(path))) {
            left_out.add(Reason::NotAttuned, name);
        }
        return Vec::new();
    }
    if item.at("system.equipped") == false {
        if has_effect {
            left_out.add(Reason::NotEquipped, name);
        }
        return Vec::new();
    }
    passive
}
