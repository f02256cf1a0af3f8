//! One change of an active effect, and what it makes of a value.

use serde_json::{Value, json};

use super::Actor;
use crate::rules::import::json::{Json, is_blank};

const MAX_VALUE: usize = 300;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// Left to a module.
    Custom,
    Multiply,
    Add,
    Subtract,
    Downgrade,
    Upgrade,
    Override,
}

#[derive(Clone, Copy)]
pub struct Change<'a> {
    pub effect: &'a Value,
    json: &'a Value,
}

impl<'a> Change<'a> {
    /// Foundry 14 moved an effect's changes into its `system`.
    pub fn all_of(effect: &'a Value) -> impl Iterator<Item = Self> {
        let moved = effect.at("system.changes");
        let list = if is_blank(moved) { &effect["changes"] } else { moved };
        list.each().map(move |json| Self { effect, json })
    }

    pub fn key(self) -> &'a str {
        self.json["key"].text().trim()
    }

    pub fn name(self) -> &'a str {
        name_of(self.effect)
    }

    /// Whether it depends on a test, which dnd5e 6 stores as JSON in a string.
    pub fn has_conditions(self) -> bool {
        [&self.json["conditions"], self.effect.at("system.conditions")]
            .into_iter()
            .any(|test| !is_blank(test) && !matches!(test.text().trim(), "{}" | "[]"))
    }

    /// Foundry 14 names the mode, where earlier versions number it.
    fn mode(self) -> Option<Mode> {
        Some(match (self.json["type"].text(), self.json["mode"].int()) {
            ("custom", _) | ("", Some(0)) => Mode::Custom,
            ("multiply", _) | ("", Some(1)) => Mode::Multiply,
            ("add", _) | ("", Some(2) | None) => Mode::Add,
            ("subtract", _) => Mode::Subtract,
            ("downgrade", _) | ("", Some(3)) => Mode::Downgrade,
            ("upgrade", _) | ("", Some(4)) => Mode::Upgrade,
            ("override", _) | ("", Some(5)) => Mode::Override,
            _ => return None,
        })
    }

    pub fn priority(self) -> i32 {
        self.json["priority"].int().unwrap_or(match self.mode() {
            None | Some(Mode::Custom) => 0,
            Some(Mode::Multiply) => 10,
            Some(Mode::Add | Mode::Subtract) => 20,
            Some(Mode::Downgrade) => 30,
            Some(Mode::Upgrade) => 40,
            Some(Mode::Override) => 50,
        })
    }

    /// What it makes of `before`, or `None` if it is not understood.
    pub fn applied_to(self, before: &Value, actor: &Actor) -> Option<Value> {
        let mode = self.mode()?;
        let value = &self.json["value"];
        let written = value.written();
        if written.len() + before.text().len() > MAX_VALUE || before.each().count() > MAX_VALUE {
            return None;
        }
        if before.is_array() || is_list(self.key()) {
            return changed_list(mode, before, value);
        }
        match (mode, written.trim()) {
            (_, flag @ ("true" | "false")) => Some(json!(flag == "true")),
            (Mode::Override, name) if self.key() == "name" => {
                Some(json!(name.replacen("{}", before.text(), 1)))
            }
            (Mode::Add, name) if self.key() == "name" => {
                Some(json!(format!("{} {name}", before.text())))
            }
            (_, formula) => changed_amount(mode, before, formula, actor),
        }
    }
}

pub fn name_of(effect: &Value) -> &str {
    effect["name"].as_str().unwrap_or(effect["label"].text())
}

fn is_list(key: &str) -> bool {
    let ends = [".properties", ".types", ".abilities", ".modifiers", ".formulas", ".bypasses"];
    ends.iter().any(|end| key.ends_with(end))
        || (key.contains(".traits.") && key.ends_with(".value"))
}

fn changed_list(mode: Mode, before: &Value, value: &Value) -> Option<Value> {
    let mut list: Vec<Value> = match mode {
        Mode::Override => Vec::new(),
        Mode::Add | Mode::Subtract | Mode::Custom => before.each().cloned().collect(),
        Mode::Multiply | Mode::Downgrade | Mode::Upgrade => return None,
    };
    for item in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
        match item.text().strip_prefix('-') {
            Some(gone) => list.retain(|each| each != gone.trim()),
            None if mode == Mode::Subtract => list.retain(|each| each != item),
            None => list.push(item.clone()),
        }
    }
    Some(list.into())
}

/// A number stays a number, and anything else becomes a formula.
fn changed_amount(mode: Mode, before: &Value, formula: &str, actor: &Actor) -> Option<Value> {
    let number = |formula: &str| actor.evaluate(formula)?.plain();
    let old = || number(&before.written());
    let is_number = before.is_number() || (before.is_null() && formula.parse::<f64>().is_ok());
    Some(match mode {
        Mode::Custom => return None,
        // `2<=20` adds 2, up to 20.
        Mode::Add if formula.contains("<=") => {
            let (added, limit) = formula.split_once("<=")?;
            json!((old()? + number(added)?).min(number(limit)?).max(old()?))
        }
        Mode::Add if is_number => json!(old()? + number(formula)?),
        Mode::Add => json!(format!("{} + {formula}", before.text())),
        Mode::Subtract if is_number => json!(old()? - number(formula)?),
        Mode::Subtract => json!(format!("{} - ({formula})", before.text())),
        Mode::Override if is_number => json!(number(formula)?),
        Mode::Override => json!(formula.replacen("{}", before.text(), 1)),
        Mode::Downgrade | Mode::Upgrade if before.is_null() => json!(number(formula)?),
        Mode::Downgrade => json!(old()?.min(number(formula)?)),
        Mode::Upgrade => json!(old()?.max(number(formula)?)),
        Mode::Multiply => json!(old()? * number(formula)?),
    })
}
