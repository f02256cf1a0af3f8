//! The dice and the saves of a D&D Beyond character's features that make no action of the sheet's.

use serde_json::Value;

use super::spells::timing;
use super::{Character, ability, title};
use crate::i18n::Message;
use crate::rules::import::draft::Draft;
use crate::rules::import::json::Json;
use crate::rules::import::written::{Amount, Casting, Dice, Effect, Feature, Roll, Success, Test};

impl Character<'_> {
    pub(super) fn write_features(&self, draft: &mut Draft) -> Result<(), Message> {
        let parents = self.listed_features()?;
        let read = |json: &Value| {
            let casting = Casting {
                ability: ability(&json["abilityModifierStatId"]),
                dc: json["fixedSaveDc"].int(),
                attack: None,
            };
            let roll = roll(json, casting)?;
            let is_parent = |it: &&&Value| it.at("definition.id") == &json["componentId"];
            let parent = parents.iter().find(is_parent).map_or("", |parent| title(parent));
            Some(Feature {
                name: self.name_of(json, &json["name"]).to_owned(),
                parent: parent.to_owned(),
                timing: timing(&json["activation"]),
                casting,
                roll,
            })
        };
        draft.add_features(self.listed_actions()?.into_iter().filter_map(read).collect());
        Ok(())
    }
}

/// The file does not say whether its dice heal, hurt or add to another roll, so they are only shown.
/// `None` for an attack, for a save with no DC, and where there is nothing to roll.
fn roll(json: &Value, casting: Casting) -> Option<Roll> {
    if json["attackTypeRange"].is_number() {
        return None;
    }
    let mut roll = Roll::default();
    let dice = json.at("dice.diceString").text();
    if !dice.is_empty() {
        roll.amounts.push(Amount::new(Effect::Roll, Dice::read(dice)?));
    }
    roll.test = ability(&json["saveStatId"]).map(|it| Test::Save(it, Success::Nothing));
    let has_dc = casting.ability.is_some() || casting.dc.is_some();
    let is_whole = if roll.test.is_some() { has_dc } else { !roll.amounts.is_empty() };
    is_whole.then_some(roll)
}
