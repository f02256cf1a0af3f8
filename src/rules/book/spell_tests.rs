//! The spells as data.

use super::*;
use crate::rules::edition::Edition::{Of2014, Of2024};
use crate::rules::format::Values;
use crate::rules::model::Automation;
use crate::rules::sheet::Sheet;

fn of_both(kind: EntryKind) -> impl Iterator<Item = &'static Page> {
    Edition::ALL.into_iter().flat_map(move |edition| written(edition, kind))
}

#[test]
fn every_spell_reads_at_every_level_with_every_choice_and_prints_as_it_reads() {
    let sheet = Sheet { level: Some(17), spell_dc: Some(19), ..Sheet::default() };
    let mut errors = Vec::new();
    for page in of_both(EntryKind::Spell) {
        let own = page.activity();
        let least = own.level.unwrap_or_default();
        let choices =
            own.choices.iter().map(String::as_str).chain(own.choices.is_empty().then_some(""));
        for choice in choices {
            for up in 0..=9 - least {
                let values = Values::of(&sheet).with("up", up).with("choice", choice);
                match page.entry().activity(&values) {
                    Ok(read) if read.to_string().parse().as_ref() == Ok(&read) => {}
                    other => errors.push(format!("{} {choice}: {:?}", page.name(), other.err())),
                }
            }
        }
        if own.components.is_empty() || own.tags.is_empty() || own.is_partial {
            errors.push(format!("{} is not described", page.name()));
        }
    }
    for page in of_both(EntryKind::Condition) {
        let error = page.entry().check(&Values::sample()).err();
        errors.extend(error.map(|error| format!("{}: {error:?}", page.name())));
    }
    errors.dedup();
    assert_eq!(errors, Vec::<String>::new());
    assert_eq!(all(Of2024, EntryKind::Spell).count(), 339);
    assert_eq!(all(Of2014, EntryKind::Spell).count(), 319);
}

#[test]
fn few_spells_leave_a_number_to_the_table() {
    let named = |edition, automation, most| {
        let spells = all(edition, EntryKind::Spell).map(Page::activity);
        let fitting = spells.filter(|it| it.automation() == automation && it.level <= Some(most));
        fitting.map(|it| it.name.as_str()).collect::<Vec<_>>()
    };
    let partly = |edition| named(edition, Automation::Partly, 3);
    assert_eq!(partly(Of2024), ["Beacon of Hope", "Glyph of Warding", "Wind Wall"]);
    assert_eq!(partly(Of2014), ["Beacon of Hope", "Glyph of Warding", "Shatter", "Wind Wall"]);
    assert!(named(Of2024, Automation::Applied, 9).len() >= 190);
    assert!(named(Of2014, Automation::Applied, 9).len() >= 165);
}
