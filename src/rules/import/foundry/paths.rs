//! What the `@` paths of a formula stand for.

use std::collections::HashMap;

use serde_json::Value;

use super::fields::path_of;
use super::formula::{self, Sum};
use super::{Actor, ability, identifier, item_identifier};
use crate::i18n::Message;
use crate::rules::import::Reason;
use crate::rules::import::draft::{Draft, entries};
use crate::rules::import::json::{Json, total};
use crate::rules::sheet::{Ability, modifier, proficiency};

/// The levels of the classes, and the values that grow with a class's level or the character's.
pub fn of_classes(items: &[&Value], level: u8) -> Result<HashMap<String, String>, Message> {
    let mut values = HashMap::new();
    let classes = items.iter().filter(|item| item["type"] == "class");
    let levels: HashMap<_, _> = classes
        .filter_map(|item| Some((item_identifier(item), item.at("system.levels").int()?)))
        .collect();
    let steps = items
        .iter()
        .flat_map(|item| item.at("system.advancement").each().map(move |step| (item, step)));
    for (item, step) in entries(steps.filter(|(_, step)| step["type"] == "ScaleValue"))? {
        let owner = item_identifier(item);
        let class = item.at("system.classIdentifier").as_str().unwrap_or(&owner);
        let level = levels.get(class).copied().unwrap_or(level.into());
        let title = step.get("title").unwrap_or(&step["name"]);
        let name = identifier(step.at("configuration.identifier"), title);
        for (ending, value) in scale_value(step.at("configuration.scale"), level) {
            values.insert(format!("scale.{owner}.{name}{ending}"), value);
        }
    }
    values.extend(
        levels.iter().map(|(class, level)| (format!("classes.{class}.levels"), level.to_string())),
    );
    Ok(values)
}

/// A scale at this level, under each ending that its path can have.
fn scale_value(scale: &Value, level: i32) -> Vec<(&'static str, String)> {
    // A level leaves out what has not changed.
    let latest = |keys: &[&str]| {
        let rows = (0..=level).rev().map(|level| &scale[level.to_string()]);
        let mut values = rows.flat_map(|row| keys.iter().map(move |key| &row[key]));
        values.find(|value| !value.is_null()).unwrap_or(&Value::Null).clone()
    };
    let Some(faces) = latest(&["faces", "die"]).int() else {
        let value = latest(&["value"]);
        let value = if value.is_null() { "0".to_owned() } else { value.written() };
        return vec![("", value.clone()), (".value", value)];
    };
    // Without a number it is a bare die, so that `2@scale.monk.die` is two of them.
    let number = latest(&["number", "n"]);
    let modifiers: String = latest(&["modifiers"]).each().map(Json::text).collect();
    let dice = format!("{}d{faces}{modifiers}", number.written());
    vec![
        ("", dice.clone()),
        (".formula", dice),
        (".die", format!("d{faces}{modifiers}")),
        (".denom", format!("d{faces}")),
        (".faces", faces.to_string()),
        (".number", number.int().unwrap_or(1).to_string()),
    ]
}

impl Actor {
    pub(super) fn score(&self, ability: Ability) -> i32 {
        self.at(&format!("abilities.{}.value", ability.key())).int().unwrap_or(0)
    }

    pub(super) fn look_up(&self, path: &str) -> Option<String> {
        let proficiency = proficiency(self.level);
        let of = |key: &Value| Some(modifier(self.score(ability(key)?)));
        // Only a plain number, since its formula could name a DC in turn.
        let dc = 8 + proficiency + self.fields.peek("bonuses.spell.dc").int().unwrap_or(0);
        let casting = || of(self.fields.peek("attributes.spellcasting"));
        let number = match path.split('.').collect::<Vec<_>>()[..] {
            ["prof"] | ["attributes", "prof"] => proficiency,
            ["details", "level"] | ["attributes", "hd"] | ["attributes", "hd", "max"] => {
                self.level.into()
            }
            ["abilities", key, "mod"] => of(&key.into())?,
            ["abilities", key, "dc"] => dc + of(&key.into())?,
            ["attributes", "spellmod"] | ["attributes", "spell", "mod"] => casting()?,
            ["attributes", "spelldc"] | ["attributes", "spell", "dc"] => dc + casting()?,
            _ if self.values.contains_key(path) => return self.values.get(path).cloned(),
            _ => self.fields.peek(&path_of(path)).int()?,
        };
        Some(number.to_string())
    }

    pub(super) fn evaluate(&self, formula: &str) -> Option<Sum> {
        formula::evaluate(formula, |path| self.look_up(path))
    }

    /// The number that a formula comes to. What cannot be counted is listed under `owner`.
    pub(super) fn number(&self, formula: &Value, owner: &str, draft: &mut Draft) -> i32 {
        let (number, lost) = self.counted(formula);
        if let Some(reason) = lost {
            draft.left_out.add_part(reason, owner, &formula.written());
        }
        number
    }

    /// The sum of the actor's formulas at these paths. What cannot be counted is listed.
    pub(super) fn bonus(&self, paths: &[&str], draft: &mut Draft) -> i32 {
        total(paths.iter().map(|path| {
            let (number, lost) = self.counted(self.at(path));
            if let Some(reason) = lost {
                let formula = self.at(path).written();
                self.fields.note(path, reason, &formula, &mut draft.left_out);
            }
            number
        }))
    }

    /// A formula's number, and the reason if that is not all of it.
    fn counted(&self, formula: &Value) -> (i32, Option<Reason>) {
        if let Some(number) = formula.int() {
            return (number, None);
        }
        match self.evaluate(&formula.written()) {
            None => (0, Some(Reason::NotUnderstood)),
            Some(sum) => (sum.whole(), sum.has_dice().then_some(Reason::NotANumber)),
        }
    }
}
