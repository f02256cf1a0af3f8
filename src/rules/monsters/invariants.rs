//! What holds for every monster's sheet. The tests and the fuzzer share it.

use crate::rules::invariants::check_limits;
use crate::rules::profile::check_rules;
use crate::rules::sheet::Sheet;

/// Panics unless the file is refused, or gives a sound sheet. Tells whether it gave one.
pub fn check_stat_block(bytes: &[u8]) -> bool {
    let Ok(super::Imported { sheet, .. }) = super::read_file(bytes) else { return false };
    // A sheet's own JSON may hold actions that no stat block gives.
    let is_sheet = sheet.level.is_some() || String::from_utf8_lossy(bytes).contains("max_hp");
    if is_sheet {
        check_limits(&sheet);
    } else {
        check(&sheet);
    }
    true
}

pub(super) fn check(sheet: &Sheet) {
    check_limits(sheet);
    assert_eq!(check_rules(sheet).err().map(|error| error.to_string()), None);
    for action in &sheet.actions {
        let kinds = [
            action.attack.is_some(),
            action.save.is_some(),
            !action.makes.is_empty(),
            !action.casts.is_empty(),
        ];
        assert_eq!(kinds.into_iter().filter(|&is| is).count(), 1, "{action:?}");
        for name in action.makes.iter().map(|made| &made.name).chain(&action.alternatives) {
            assert!(
                sheet.actions.iter().any(|other| other.name == *name && other.makes.is_empty())
            );
        }
        assert!(action.casts.iter().all(|spell| sheet.spells.contains(spell)));
    }
}
