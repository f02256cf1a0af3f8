//! Reads `srd.txt`, one monster at a time and only when asked.

use std::sync::LazyLock;

use crate::i18n::fold;
use crate::rules::sheet::{Ability, Sheet, Skill, Test};

/// Each monster's name, and its JSON with its rules after it.
static MONSTERS: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
    let named =
        |json: &'static str| Some((json.strip_prefix(r#"{"name":""#)?.split('"').next()?, json));
    include_str!("srd.txt").split("\n\n").filter_map(named).collect()
});

/// In alphabetical order.
pub fn names() -> impl Iterator<Item = &'static str> {
    MONSTERS.iter().map(|&(name, _)| name)
}

/// The monster of this name, in any letter case.
pub fn find(name: &str) -> Option<Sheet> {
    let wanted = fold(name);
    let (_, text) = MONSTERS.iter().find(|(name, _)| name.eq_ignore_ascii_case(&wanted))?;
    let (json, rules) = text.split_at(text.find("}\n").map_or(text.len(), |end| end + 2));
    let mut fields = serde_json::to_value(Sheet::default()).ok()?;
    fields.as_object_mut()?.append(&mut serde_json::from_str(json).ok()?);
    let mut sheet: Sheet = serde_json::from_value(fields).ok()?;
    sheet.traits.rules = rules.lines().map(|line| format!("{line}\n")).collect();
    Some(with_all_bonuses(sheet))
}

/// A stat block lists only the saves and skills that differ from their ability's modifier.
pub(super) fn with_all_bonuses(mut sheet: Sheet) -> Sheet {
    sheet.saves = Ability::ALL.map(|ability| (ability, sheet.bonus(Test::Save(ability)))).into();
    sheet.skills = Skill::all().map(|skill| (skill, sheet.bonus(Test::Skill(skill)))).collect();
    sheet
}
