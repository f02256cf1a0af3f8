//! A stat block's resistances, immunities, vulnerabilities and regeneration.

use super::words::{listed, terms};
use crate::health::DamageType;
use crate::i18n::{Message, Text, msg};
use crate::rules::action::{Defense, Harm};
use crate::rules::sheet::Sheet;

pub fn defenses(sheet: &Sheet) -> Vec<Text> {
    let mut lines = Vec::new();
    let traits = &sheet.traits;
    for (defense, key, kinds) in [
        (Defense::Vulnerable, "statblock-vulnerable", &sheet.defenses.vulnerable),
        (Defense::Resist, "statblock-resist", &sheet.defenses.resist),
        (Defense::Immune, "statblock-immune", &sheet.defenses.immune),
    ] {
        let mut list = type_names(kinds);
        if defense == Defense::Immune {
            list.push_after(" · ", terms(&sheet.condition_immunities));
        }
        list.push_after(" · ", qualified_defenses(sheet, defense));
        lines.extend(listed(key, list));
    }
    lines.extend(traits.regeneration.map(|hp| {
        let message = match type_names(&traits.regeneration_stopped_by) {
            none if none.is_empty() => msg!("statblock-regenerates"),
            kinds => msg!("statblock-regenerates-unless", list = kinds),
        };
        message.with("hp", hp.to_string()).into()
    }));
    lines
}

/// The defenses of one kind that hold only against some damage, such as that of nonmagical attacks.
pub fn qualified_defenses(sheet: &Sheet, defense: Defense) -> Text {
    let traits = &sheet.traits;
    let mut list = Text::default();
    for limited in traits.limited_defenses.iter().filter(|each| each.defense == defense) {
        let key = match limited.from {
            Harm::Nonmagical => "statblock-from-nonmagical",
            Harm::Unsilvered => "statblock-from-unsilvered",
            Harm::NotAdamantine => "statblock-from-not-adamantine",
            Harm::Spells => "statblock-from-spells",
        };
        let against = match type_names(&limited.against) {
            all if all.is_empty() => msg!("statblock-all-damage").into(),
            against => against,
        };
        list.push_after(" · ", Message::new(key).with("list", against));
    }
    for untracked in traits.untracked_defenses.iter().filter(|each| each.defense == defense) {
        let key = if untracked.nonmagical { "statblock-nonmagical" } else { "statblock-qualified" };
        let against = match terms(&untracked.against) {
            open if open.is_empty() => msg!("statblock-open-type").into(),
            against => against,
        };
        list.push_after(" · ", Message::new(key).with("list", against));
    }
    list
}

fn type_names<'a>(kinds: impl IntoIterator<Item = &'a DamageType>) -> Text {
    terms(kinds.into_iter().map(|kind| &kind.0))
}
