//! The dice and the saves of a Foundry actor's features that make no action of the sheet's.

use serde_json::Value;

use super::Actor;
use super::rolls::Rolls;
use super::spells::timing;
use crate::rules::action::Timing;
use crate::rules::import::draft::Draft;
use crate::rules::import::json::Json;
use crate::rules::import::written::{Casting, Effect, Feature, MAX_ROLLS, Roll, Test};

impl Actor {
    pub(super) fn write_features(&self, draft: &mut Draft) {
        let items = || self.items.iter().filter(|item| item["type"] == "feat");
        for item in items() {
            draft.mark_as_partial(item["name"].text(), "");
        }
        draft.add_features(items().flat_map(|item| self.features_of(item)).collect());
    }

    /// One for each of its activities that rolls. There are none if any of them is not understood.
    fn features_of(&self, item: &Value) -> Vec<Feature> {
        let system = &item["system"];
        let name = item["name"].text();
        let activities = system.get("activities").map(|all| all.each().take(MAX_ROLLS).collect());
        let mut features = Vec::new();
        let mut has_action = false;
        for json in activities.unwrap_or(vec![system]) {
            let mut reader = Rolls::new(self, item, Casting::default());
            let is_old = std::ptr::eq(json, system);
            let roll = if is_old { reader.all().pop() } else { reader.of_activity(json) };
            if reader.has_unread {
                return Vec::new();
            }
            let Some(mut roll) = roll else { continue };
            if is_action(&roll) || json["actionType"].text().ends_with("ak") {
                has_action = true;
                continue;
            }
            // Nothing says which ability a feature's `@mod` is.
            if roll.amounts.iter().any(|amount| amount.adds_modifier) {
                return Vec::new();
            }
            let timing = timing(&json["activation"]);
            // Damage is only shown, since nothing says when it is dealt. So is healing that takes no
            // action of its own, since that often stands for damage that is prevented.
            let is_used_alone =
                matches!(timing, Timing::Action | Timing::Bonus) && roll.test.is_none();
            for amount in roll.amounts.iter_mut().filter(|it| it.is_damage() || !is_used_alone) {
                amount.effect = Effect::Roll;
            }
            let part = json["name"].text().to_owned();
            features.push(Feature {
                name: part,
                parent: name.to_owned(),
                timing,
                casting: reader.casting,
                roll,
            });
        }
        let is_alone = features.len() == 1 && !has_action;
        for (number, feature) in (1..).zip(&mut features) {
            feature.name = match feature.name.trim() {
                _ if is_alone => name.to_owned(),
                "" => format!("{name:.40} ({})", number + usize::from(has_action)),
                part => format!("{name:.40} ({part:.16})"),
            };
        }
        features
    }
}

/// Whether it has become one of the sheet's actions.
fn is_action(roll: &Roll) -> bool {
    match roll.test {
        Some(Test::Attack(_)) => true,
        Some(Test::Save(..)) => roll.amounts.iter().any(|amount| amount.is_damage()),
        None => false,
    }
}
