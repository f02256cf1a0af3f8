//! Stat blocks with random damage done to them.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use super::formats::FILES;
use crate::rules::monsters::invariants;
use crate::rules::monsters::parse::read;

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
        invariants::check_stat_block(text.as_bytes());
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

fn pointers(value: &Value, path: &str, all: &mut Vec<String>) {
    let keys: Vec<String> = match value {
        Value::Object(map) => map.keys().cloned().collect(),
        Value::Array(items) => (0..items.len()).map(|at| at.to_string()).collect(),
        _ => Vec::new(),
    };
    for key in keys {
        let inner = value.pointer(&format!("/{key}")).unwrap();
        all.push(format!("{path}/{key}"));
        pointers(inner, &format!("{path}/{key}"), all);
    }
}

#[test]
fn any_values_in_a_monsters_json_give_a_refusal_or_a_sound_sheet() {
    const CASES: u32 = 100;
    let odd = [
        json!(null),
        json!(-1),
        json!(200),
        json!(i32::MIN),
        json!(1e300),
        json!(true),
        json!(""),
        json!("İ\u{1b}(".repeat(200)),
        json!("{@hit 999} [[/attack]] Hit: 9999999d9999999 + @prof fire damage"),
        json!([[], {"name": "."}]),
        json!({}),
    ];
    for file in FILES {
        let whole: Value = serde_json::from_str(file).unwrap();
        let mut places = Vec::new();
        pointers(&whole, "", &mut places);
        let sheets = Cell::new(0);
        let edits = prop::collection::vec(any::<(Index, Index)>(), 1..4);
        proptest!(crate::testing::seeded(CASES), |(edits in edits)| {
            let mut changed = whole.clone();
            for (place, value) in edits {
                if let Some(place) = changed.pointer_mut(place.get(&places).as_str()) {
                    *place = value.get(&odd).clone();
                }
            }
            count(&sheets, invariants::check_stat_block(changed.to_string().as_bytes()));
        });
        assert!((CASES / 2..CASES).contains(&sheets.get()), "{sheets:?} of {file}");
    }
}
