//! Reads `srd.txt` and `srd-2014.txt`, one monster at a time and only when asked.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use crate::i18n::fold;
use crate::rules::edition::{ByEdition, Edition};
use crate::rules::sheet::{Ability, Sheet, Skill, Test};

/// Each monster's name, and its JSON with its rules after it.
pub(super) static MONSTERS: ByEdition<Vec<(&str, &str)>> = ByEdition::new(|edition| {
    let all = match edition {
        Edition::Of2024 => include_str!("srd.txt"),
        Edition::Of2014 => include_str!("srd-2014.txt"),
    };
    let named =
        |json: &'static str| Some((json.strip_prefix(r#"{"name":""#)?.split('"').next()?, json));
    all.split("\n\n").filter_map(named).collect()
});

/// In alphabetical order.
pub fn names_of(edition: Edition) -> impl Iterator<Item = &'static str> {
    MONSTERS.of(edition).iter().map(|&(name, _)| name)
}

/// Of both editions, in alphabetical order.
pub fn names() -> impl Iterator<Item = &'static str> {
    static NAMES: LazyLock<BTreeSet<&str>> =
        LazyLock::new(|| Edition::ALL.into_iter().flat_map(names_of).collect());
    NAMES.iter().copied()
}

/// The monster of this name, in any letter case. One that only the other edition has is taken from
/// there, as its sheet's `edition` tells.
pub fn find(edition: Edition, name: &str) -> Option<Sheet> {
    find_in(edition, name).or_else(|| find_in(edition.other(), name))
}

fn find_in(edition: Edition, name: &str) -> Option<Sheet> {
    let wanted = fold(name);
    let (_, text) =
        MONSTERS.of(edition).iter().find(|(name, _)| name.eq_ignore_ascii_case(&wanted))?;
    let (json, rules) = text.split_at(text.find("}\n").map_or(text.len(), |end| end + 2));
    let mut fields = serde_json::to_value(Sheet::default()).ok()?;
    fields.as_object_mut()?.append(&mut serde_json::from_str(json).ok()?);
    let mut sheet: Sheet = serde_json::from_value(fields).ok()?;
    sheet.traits.rules = rules.lines().map(|line| format!("{line}\n")).collect();
    sheet.edition = edition;
    Some(with_all_bonuses(sheet))
}

/// A stat block lists only the saves and skills that differ from their ability's modifier.
pub(super) fn with_all_bonuses(mut sheet: Sheet) -> Sheet {
    sheet.saves = Ability::ALL.map(|ability| (ability, sheet.bonus(Test::Save(ability)))).into();
    sheet.skills = Skill::all().map(|skill| (skill, sheet.bonus(Test::Skill(skill)))).collect();
    sheet
}
