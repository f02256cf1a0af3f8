//! What holds for any spell that a GM brings. The tests and the fuzzer share it.

use super::{OwnSpell, Spells, export, printed, read_spell_file, read_spells};
use crate::rules::format::Values;
use crate::rules::format::invariants::check_entry;
use crate::rules::model::Automation;

/// Panics unless the file is refused, or gives spells that hold up in play at their lowest and their
/// highest level, and that come back the same from their copy. Tells whether it gave any.
pub fn check_spell_file(bytes: &[u8]) -> bool {
    let Ok(Spells { spells, unread }) = read_spell_file(bytes) else { return false };
    assert!(!spells.is_empty());
    for spell in &spells {
        check_spell(spell);
    }
    if !unread.is_empty() {
        assert_ne!(spells[0].page.activity().automation(), Automation::Applied, "{unread:?}");
    }
    if !std::str::from_utf8(bytes).is_ok_and(super::spelling::is_rules) && bytes.is_ascii() {
        check_dice(&spells[0], &unread);
    }
    true
}

fn check_spell(spell: &OwnSpell) {
    let entry = spell.page.entry();
    let up = spell.page.activity().level.filter(|level| *level > 0).map_or(0, |level| 9 - level);
    for values in [Values::sample(), Values::sample().with("up", up)] {
        assert_eq!(check_entry(&entry, &values), Ok(()), "{}", entry.text());
    }
    let copy = export::own_spell(spell);
    let again = read_spells(&copy).map(|read| read.spells);
    assert_eq!(again, Ok(vec![spell.clone()]), "{copy}");
}

/// Every die of a printed spell is rolled by its rules, or stands in a sentence that is listed.
fn check_dice(spell: &OwnSpell, unread: &[String]) {
    let rules = spell.page.entry().text().to_lowercase();
    for sentence in printed::sentences(&spell.text.join(" ")) {
        for die in pattern!(r"(?-u:\b)[0-9]+(d[1-9][0-9]*)(?-u:\b)").captures_iter(&sentence) {
            let is_listed = unread.iter().any(|it| it.contains(&die[0]));
            let is_a_total = sentence.contains("when you reach");
            assert!(rules.contains(&die[1]) || is_listed || is_a_total, "{sentence}\n{rules}");
        }
    }
}
