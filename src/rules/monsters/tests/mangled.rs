//! Stat blocks with random damage done to them.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::Index;

use crate::rules::monsters::{invariants, read};

const CASES: u32 = 200;
const BLOCKS: [&str; 2] = [include_str!("2014.txt"), include_str!("2024.txt")];

fn count(counter: &Cell<u32>, happened: bool) {
    counter.set(counter.get() + u32::from(happened));
}

#[test]
fn any_mangled_block_is_refused_or_sound() {
    let refused = Cell::new(0);
    let with_damage = Cell::new(0);
    let with_unread = Cell::new(0);
    let word = r"[0-9d+().,:İß가\n -]{0,5}|[+(]?[0-9]{3}(d[0-9]{1,4})?";
    let edits = prop::collection::vec((any::<Index>(), word), 1..40);
    proptest!(crate::testing::seeded(CASES), |(block in any::<Index>(), edits in edits)| {
        let mut words: Vec<_> = block.get(&BLOCKS).split(' ').collect();
        for (at, word) in &edits {
            *at.get_mut(&mut words) = word;
        }
        let text = words.join(" ");
        invariants::check_stat_block(&text);
        let reading = read(&text);
        count(&refused, reading.is_err());
        if let Ok(reading) = reading {
            count(&with_damage, reading.sheet.actions.iter().any(|each| each.damage.is_some()));
            count(&with_unread, !reading.unread.is_empty());
        }
    });
    assert!(refused.get() > 0);
    assert!(with_damage.get() > CASES / 2, "{with_damage:?}");
    assert!(with_unread.get() > CASES / 4, "{with_unread:?}");
}
