//! Writes `srd.txt` from a copy of the SRD. `docs/srd.md` has the command.

use std::path::Path;

use regex::Regex;
use serde::Serialize;
use serde_json::Value;

use crate::rules::monsters::parse::{Unread, heading, read};
use crate::rules::sheet::Sheet;

/// Slips in the markdown copy, as patterns with their corrections.
const SLIPS: [(&str, &str); 2] = [
    // The Will-o'-Wisp's Strength.
    (r"<td>-5</td>\s*<td>-5</td>\s*<td>DEX</td>", "<td>1</td> <td>-5</td> <td>-5</td>"),
    // The Young White Dragon's Intelligence save.
    (r"<td>−2</td>\s*<td>2</td>", "<td>-2</td> <td>-2</td>"),
];

/// The keys of the first lines.
const ORDER: [&[&str]; 4] = [
    &["name", "cr", "ac", "max_hp", "initiative"],
    &["size", "type", "speed", "other_speeds", "xp", "lair_xp", "senses"],
    &["scores"],
    &["saves", "skills"],
];

#[test]
#[ignore = "needs a copy of the SRD, in the folder that HITDICE_SRD names"]
fn rebuild_the_monsters() {
    let folder = std::env::var("HITDICE_SRD").expect("HITDICE_SRD names the SRD's folder");
    let files = ["monsters-A-Z.md", "animals.md"];
    let mut source = files
        .map(|file| std::fs::read_to_string(Path::new(&folder).join(file)).unwrap())
        .join("\n");
    for (slip, correction) in SLIPS {
        source = Regex::new(slip).unwrap().replace(&source, correction).into_owned();
    }
    // A monster is a heading and then its size. It ends at the next heading that is not a part of it.
    let title = Regex::new(r"(?m)^#{1,4} (.*)").unwrap();
    let part = Regex::new(r"^(Traits|Reactions|(Bonus |Legendary )?Actions)\s*$").unwrap();
    let starts = title.captures_iter(&source).filter(|found| !part.is_match(&found[1]));
    let starts: Vec<_> =
        starts.map(|found| found.get(0).unwrap().start()).chain([source.len()]).collect();
    let blocks = starts.windows(2).map(|pair| &source[pair[0]..pair[1]]);
    let mut sheets = Vec::new();
    let mut faults = Vec::new();
    // None of the SRD's sentences is kept, so such a trait is known only by its name.
    let unread_trait = Regex::new("(?m)^trait .*\n  leave \".*\n").unwrap();
    for block in blocks.filter(|block| block.contains("**HP**")) {
        let reading = read(block).unwrap_or_else(|refusal| panic!("{refusal:?}: {block}"));
        let name = &reading.sheet.name;
        if reading.unread.iter().any(|unread| !matches!(unread, Unread::Numbers { .. })) {
            faults.push(format!("{name}: {:?}", reading.unread));
        }
        if read(&block.replace("<br>", "").replace('\n', " ")).as_ref() != Ok(&reading) {
            faults.push(format!("{name} reads differently on one line"));
        }
        let mut sheet = reading.sheet.clone();
        sheet.traits.rules = unread_trait.replace_all(&sheet.traits.rules, "").into_owned();
        for passage in sheet.traits.rules.split('"').skip(1).step_by(2) {
            faults.push(format!("{name} needs `{}` for: {passage}", heading(name, passage)));
        }
        sheets.push(sheet);
    }
    sheets.sort_by(|one, other| one.name.cmp(&other.name));

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/rules/monsters/srd.txt");
    let notice = include_str!("../srd.txt").split("\n\n").next().unwrap().trim_end().to_owned();
    let entries: Vec<_> = [notice].into_iter().chain(sheets.into_iter().map(entry)).collect();
    std::fs::write(path, entries.join("\n\n") + "\n").unwrap();
    assert!(faults.is_empty(), "{faults:#?}");
}

/// The sheet's JSON without what follows from the rest, and with a line for each action.
fn entry(mut sheet: Sheet) -> String {
    let whole = sheet.clone();
    let rules = std::mem::take(&mut sheet.traits.rules);
    sheet.saves.retain(|&ability, bonus| *bonus != whole.modifier(ability));
    sheet.skills.retain(|skill, bonus| *bonus != whole.modifier(skill.ability()));
    let Value::Object(mut fields) = serde_json::to_value(&sheet).unwrap() else { panic!() };
    fields.retain(|_, value| !["null", "[]", "{}"].contains(&json(value).as_str()));
    let actions = fields.remove("actions");
    let features = fields.remove("features");
    let field = |key: &str, value: Value| match key {
        "scores" => format!(r#""scores":{}"#, json(&sheet.scores)),
        _ => format!(r#""{key}":{value}"#),
    };
    let mut line = |keys: &[&str]| {
        let present = keys.iter().filter_map(|key| Some(field(key, fields.remove(*key)?)));
        present.collect::<Vec<_>>().join(", ")
    };
    let mut lines = ORDER.map(&mut line).to_vec();
    lines.extend(fields.into_iter().map(|(key, value)| field(&key, value)));
    let nulls = Regex::new(r#","\w+":null"#).unwrap();
    let list = |key: &str, items: Vec<String>| {
        format!("\"{key}\":[\n  {}]", nulls.replace_all(&items.join(",\n  "), ""))
    };
    lines.extend(actions.map(|_| list("actions", sheet.actions.iter().map(json).collect())));
    lines.extend(
        features.map(|_| list("features", sheet.traits.features.iter().map(json).collect())),
    );
    lines.retain(|line| !line.is_empty());
    format!("{{{}}}\n{rules}", lines.join(",\n ")).trim_end().to_owned()
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap()
}
