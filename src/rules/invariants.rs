//! What holds for every sheet. The tests and the fuzzer share it.

use std::collections::BTreeSet;

use crate::dice::{Formula, RandomDice};
use crate::i18n::fold;
use crate::rules::action::Rider;
use crate::rules::import;
use crate::rules::profile::check_rules;
use crate::rules::sheet::{
    MAX_ACTIONS, MAX_BONUS, MAX_DAMAGE, MAX_HP, MAX_NAME, MAX_SCORE, MAX_SPELLS, Sheet,
};

/// Panics unless the file is refused, or gives a sound sheet that stays sound when it is edited.
pub fn check_import(bytes: &[u8]) {
    let Ok(import::Imported { sheet, .. }) = import::read(bytes) else { return };
    check_limits(&sheet);
    assert!(check_rules(&sheet).is_ok());
    for change in ["level 20, scores 30 30 30 30 30 30", "class monk, scores 1 1 1 1 1 1"] {
        let Ok(edited) = sheet.edited(change) else { continue };
        check_limits(&edited);
        check_limits(&sheet.clone().with_corrections_of(&edited));
    }
}

pub fn check_limits(sheet: &Sheet) {
    let features = &sheet.traits.features;
    assert!((1..=MAX_HP).contains(&sheet.max_hp));
    assert_eq!((sheet.scores.len(), sheet.saves.len(), sheet.skills.len()), (6, 6, 18));
    assert!(sheet.scores.values().all(|score| (1..=MAX_SCORE).contains(score)));
    assert!(sheet.actions.len().max(features.len()) <= MAX_ACTIONS);
    assert!(sheet.spells.len() <= MAX_SPELLS);

    let mut names = vec![&sheet.name];
    names.extend(sheet.spells.iter().chain(features.iter().map(|feature| &feature.name)));
    let mut numbers = vec![sheet.ac, sheet.spell_dc, sheet.spell_attack, Some(sheet.initiative)];
    numbers.extend(sheet.saves.values().chain(sheet.skills.values()).copied().map(Some));
    let mut formulas = Vec::new();
    let mut taken = BTreeSet::new();
    for action in &sheet.actions {
        assert!(taken.insert(fold(&action.name)), "{} twice", action.name);
        names.push(&action.name);
        numbers.extend([action.attack, action.save.map(|save| save.dc)]);
        formulas.extend(&action.damage);
        for rider in &action.riders {
            match rider {
                Rider::Extra { damage, .. } | Rider::Instead { damage, .. } => {
                    formulas.push(damage)
                }
                Rider::Save { damage, .. } => formulas.extend(damage),
                Rider::Escape(dc) => numbers.push(Some(*dc)),
                Rider::Condition(name) => names.push(name),
            }
        }
    }
    assert!(numbers.into_iter().flatten().all(|number| number.abs() <= MAX_BONUS));
    for name in names {
        assert!((1..=MAX_NAME).contains(&name.chars().count()), "{name:?}");
        assert!(!name.contains(char::is_control), "{name:?}");
    }
    for text in formulas {
        let formula = text.parse::<Formula>();
        let rolls = formula.is_ok_and(|formula| {
            formula.without_comments() == formula
                && formula.roll(&mut RandomDice::from_seed(1)).is_ok()
        });
        assert!(rolls && text.chars().count() <= MAX_DAMAGE, "{text}");
    }
    let stored = serde_json::to_string(sheet).and_then(|json| serde_json::from_str(&json));
    assert_eq!(stored.ok().as_ref(), Some(sheet));
}
