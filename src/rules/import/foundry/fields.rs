//! An actor's data by path. It remembers what was read, so that the rest can be listed.

use std::cell::Cell;
use std::collections::BTreeMap;

use serde_json::Value;

use crate::i18n::{Message, msg};
use crate::rules::import::json::is_blank;
use crate::rules::import::{LeftOut, Reason};

pub const MAX_PATH: usize = 100;
const MAX_FIELDS: usize = 10_000;

/// Paths of dnd5e 3 to 5, and where version 6 keeps the same thing. A `*` is any one step.
const MOVED: [(&str, &str); 7] = [
    ("bonuses.abilities.*", "rolls.ability.*.bonus"),
    ("bonuses.*.attack", "rolls.attack.*.bonus"),
    ("bonuses.*.damage", "rolls.damage.*.bonus"),
    ("abilities.*.bonuses.check", "abilities.*.check.roll.bonus"),
    ("abilities.*.bonuses.save", "abilities.*.save.roll.bonus"),
    ("skills.*.bonuses.check", "skills.*.roll.bonus"),
    ("attributes.init.bonus", "attributes.init.roll.bonus"),
];

/// What changes no roll and no total of a sheet, or only says what has been spent.
const IGNORED: &[&str] = &[
    "abilities.*.max",
    "attributes.attunement",
    "attributes.concentration.limit",
    "attributes.death.failure",
    "attributes.death.success",
    "attributes.encumbrance",
    "attributes.hp.temp",
    "attributes.hp.value",
    "attributes.inspiration",
    "attributes.loyalty",
    "attributes.movement",
    "attributes.senses",
    "bastion",
    "currency",
    "details",
    "favorites",
    "resources.*.value",
    "skills.*.bonuses.passive",
    "spells.*.value",
    "tools",
    "traits.armorProf",
    "traits.languages",
    "traits.size",
    "traits.weaponProf.custom",
    "traits.weaponProf.value",
    "flags.dnd5e.halflingNimbleness",
    "flags.dnd5e.observantFeat",
    "flags.dnd5e.persistSourceMigration",
    "flags.dnd5e.powerfulBuild",
    "flags.dnd5e.showTokenPortrait",
    "flags.dnd5e.tokenRing",
    "ATL",
    "token",
];

/// What players call the paths that most often go unread. Any other is listed as it is.
const NAMES: [(&str, &str); 5] = [
    ("attributes.exhaustion", "Exhaustion"),
    ("attributes.hp.tempmax", "Temporary maximum HP"),
    ("flags.dnd5e.halflingLucky", "Halfling Luck"),
    ("flags.dnd5e.reliableTalent", "Reliable Talent"),
    ("traits.weaponProf.mastery", "Weapon Mastery"),
];

#[derive(Default)]
pub struct Fields(BTreeMap<String, Field>);

#[derive(Default)]
struct Field {
    value: Value,
    /// The names of the effects that changed it.
    effects: Vec<String>,
    is_read: Cell<bool>,
}

/// Whether `path` is `pattern`, or lies below it.
pub fn is_under(path: &str, pattern: &str) -> bool {
    let mut steps = path.split('.');
    pattern
        .split('.')
        .all(|wanted| steps.next().is_some_and(|step| wanted == "*" || wanted == step))
}

pub fn is_ignored(path: &str) -> bool {
    IGNORED.iter().any(|pattern| is_under(path, pattern))
}

/// The path in version 6 of an effect's key, without its `system.`.
pub fn path_of(key: &str) -> String {
    let path = key.strip_prefix("system.").or(key.strip_prefix("data.")).unwrap_or(key);
    let Some((old, new)) = MOVED.into_iter().find(|(old, _)| is_under(path, old)) else {
        return path.to_owned();
    };
    let any = old.split('.').zip(path.split('.')).find(|(wanted, _)| *wanted == "*");
    new.replace('*', any.map_or("", |(_, step)| step))
}

impl Fields {
    pub fn of(actor: &Value) -> Result<Self, Message> {
        let mut fields = Self::default();
        fields.add("system", &actor["system"])?;
        fields.add("flags.dnd5e", &actor["flags"]["dnd5e"])?;
        Ok(fields)
    }

    fn add(&mut self, key: &str, value: &Value) -> Result<(), Message> {
        match value {
            _ if self.0.len() > MAX_FIELDS => return Err(msg!("import-too-much")),
            Value::Object(map) if key.len() < MAX_PATH => {
                for (step, inner) in map {
                    self.add(&format!("{key}.{step:.MAX_PATH$}"), inner)?;
                }
            }
            _ if value.is_null() || value == "" => {}
            _ => self.0.entry(path_of(key)).or_default().value = value.clone(),
        }
        Ok(())
    }

    /// The value, which now counts as used.
    pub fn read(&self, path: &str) -> &Value {
        if let Some(field) = self.0.get(path) {
            field.is_read.set(true);
        }
        self.peek(path)
    }

    pub fn peek(&self, path: &str) -> &Value {
        self.0.get(path).map_or(&Value::Null, |field| &field.value)
    }

    pub fn change(&mut self, path: &str, value: Value, effect: &str) {
        let field = self.0.entry(path.to_owned()).or_default();
        field.value = value;
        field.effects.push(effect.to_owned());
    }

    /// Lists a field under the effects that changed it, or else as `otherwise`.
    pub fn note(&self, path: &str, reason: Reason, otherwise: &str, left_out: &mut LeftOut) {
        match self.0.get(path).map(|field| &field.effects[..]) {
            None | Some([]) => left_out.add(reason, otherwise),
            Some(effects) => effects.iter().for_each(|effect| left_out.add(reason, effect)),
        }
    }

    pub fn note_unread(&self, left_out: &mut LeftOut) {
        for (path, field) in &self.0 {
            if field.is_read.get() || is_blank(&field.value) || is_ignored(path) {
                continue;
            }
            let is_advantage =
                path.ends_with(".mode") || path.ends_with("Adv") || path.contains("advantage");
            let reason = if is_advantage { Reason::NotANumber } else { Reason::NoPlace };
            let name = NAMES.into_iter().find(|(pattern, _)| is_under(path, pattern));
            let name = name.map_or(path.trim_start_matches("flags.dnd5e."), |(_, name)| name);
            self.note(path, reason, name, left_out);
        }
    }
}
