//! The limited uses of a Foundry actor and its items.

use serde_json::Value;

use super::Actor;
use crate::rules::character::Reset;
use crate::rules::import::Reason;
use crate::rules::import::draft::Draft;
use crate::rules::import::json::{Json, is_blank};

const SHORT: &[&str] = &["sr"];
const LONG: &[&str] = &["lr", "day", "dawn", "dusk"];

/// How the uses come back in one of these periods, if they do. Version 3 has a single period.
fn recovery<'a>(uses: &'a Value, periods: &[&str]) -> Option<&'a Value> {
    if periods.contains(&uses["per"].text()) {
        return Some(&uses["recovery"]);
    }
    let found = uses["recovery"].each().find(|each| periods.contains(&each["period"].text()))?;
    Some(if found["type"] == "formula" { &found["formula"] } else { &Value::Null })
}

impl Actor {
    pub(super) fn counters(&self, draft: &mut Draft) {
        for resource in ["primary", "secondary", "tertiary"] {
            let field = |key: &str| self.at(&format!("resources.{resource}.{key}"));
            // Both are read, so that neither is listed as left out.
            let on_short_rest = field("sr") == true;
            let on_long_rest = field("lr") == true;
            let reset = if on_short_rest {
                Reset::Short
            } else if on_long_rest {
                Reset::Long
            } else {
                Reset::Never
            };
            draft.add_counter(field("label").text(), field("max").int().unwrap_or(0), reset, 0);
        }
        for item in &self.items {
            let own = item.at("system.activities").each().map(|it| (&it["name"], &it["uses"]));
            let all = std::iter::once((&item["name"], item.at("system.uses"))).chain(own);
            for (index, (title, uses)) in all.filter(|(_, it)| !is_blank(&it["max"])).enumerate() {
                let name = match index {
                    0 => item["name"].text().to_owned(),
                    _ if is_blank(title) => format!("{:.60} ({})", item["name"].text(), index + 1),
                    _ => format!("{:.60} ({:.60})", item["name"].text(), title.text()),
                };
                self.counter(item, &name, uses, draft);
            }
        }
    }

    fn counter(&self, item: &Value, name: &str, uses: &Value, draft: &mut Draft) {
        let long = recovery(uses, LONG);
        let (reset, back) = match recovery(uses, SHORT) {
            Some(all) if is_blank(all) => (Reset::Short, 0),
            Some(formula) => (Reset::Long, self.number(formula, name, draft)),
            None if long.is_some() => (Reset::Long, 0),
            // They come back each turn, or on a die.
            None if uses["recovery"].each().next().is_some() => {
                return draft.left_out.add_part(Reason::NoPlace, name, "uses");
            }
            // A torch or a ration is no counter.
            None if item["type"] != "feat" => return,
            None => (Reset::Never, 0),
        };
        // A sheet's long rest gives back every use, so a formula for fewer is listed.
        if let Some(formula) = long.filter(|formula| !is_blank(formula)) {
            draft.left_out.add_part(Reason::NoPlace, name, &formula.written());
        }
        let max = self.number(&uses["max"], name, draft);
        draft.add_counter(name, max, reset, back);
    }
}
