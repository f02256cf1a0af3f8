//! Writes `srd.txt` and `srd-2014.txt` from copies of the SRDs. `docs/srd-data.md` has the command.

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

/// What the copy of SRD 5.1 has beyond its stat blocks, and its slips.
const SLIPS_2014: [(&str, &str); 14] = [
    // Variants, a stray link and a footnote.
    (r"(?m)^(?:>|\[Nightmare\]|\\\* ).*", ""),
    // The group that a monster is filed under.
    (r"(?m)^(#{1,5} .*) \(.*\)\s*$", "$1\n"),
    ("# Elf, Drow", "# Drow"),
    ("# Gnome, Deep", "# Deep Gnome"),
    // The paragraphs of lore that follow the last entry of an animal or a person.
    (r"(?m)^(?:[A-Z][^\n]*\*\*[a-z]|\*\*[A-Z][a-z ]+\*\* [a-z]).*(?:\n\n[A-Z].*)*", ""),
    (r"(?m)(\d)- foot", "$1-foot"),
    (r"(?m) Components\s*$", " components:\n"),
    (r"\s+Constitution saving throw", " Constitution saving throw"),
    // The Ancient Green Dragon lacks a heading.
    (r"(?s)(# Ancient Green Dragon.*?)(\*\*\*Multiattack)", "$1###### Actions\n\n$2"),
    // A sheet has one bonus for the Shadow's Stealth.
    (r" \(\+6 in dim light or darkness\)", ""),
    ("It the target", "If the target"),
    ("must make on a", "must make a"),
    ("make a DC 14 Strength and", "make a DC 14 Strength check and"),
    (r"(?m)next 24 hours\s*$", "next 24 hours.\n"),
];

fn corrected(mut source: String, slips: &[(&str, &str)]) -> String {
    for (slip, correction) in slips {
        source = Regex::new(slip).unwrap().replace_all(&source, *correction).into_owned();
    }
    source
}

#[test]
#[ignore = "needs a copy of the SRD, in the folder that HITDICE_SRD names"]
fn rebuild_the_monsters_of_2024() {
    let folder = std::env::var("HITDICE_SRD").expect("HITDICE_SRD names the SRD's folder");
    let files = ["monsters-A-Z.md", "animals.md"];
    let source = files
        .map(|file| std::fs::read_to_string(Path::new(&folder).join(file)).unwrap())
        .join("\n");
    rebuild(&corrected(source, &SLIPS), "srd.txt");
}

#[test]
#[ignore = "needs the monsters of SRD 5.1, in the file that HITDICE_SRD_2014 names"]
fn rebuild_the_monsters_of_2014() {
    let file = std::env::var("HITDICE_SRD_2014").expect("HITDICE_SRD_2014 names the file");
    rebuild(&corrected(std::fs::read_to_string(file).unwrap(), &SLIPS_2014), "srd-2014.txt");
}

fn rebuild(source: &str, file: &str) {
    // A monster is a heading and then its size. It ends at the next heading that is not a part of it.
    let title = Regex::new(r"(?m)^#{1,4} (.*)").unwrap();
    let part = Regex::new(r"^(Traits|Reactions|(Bonus |Legendary )?Actions)\s*$").unwrap();
    let starts = title.captures_iter(source).filter(|found| !part.is_match(&found[1]));
    let starts: Vec<_> =
        starts.map(|found| found.get(0).unwrap().start()).chain([source.len()]).collect();
    let blocks = starts.windows(2).map(|pair| &source[pair[0]..pair[1]]);
    let has_hp = |block: &&str| block.contains("**HP**") || block.contains("**Hit Points**");
    let mut sheets = Vec::new();
    let mut faults = Vec::new();
    // None of the SRD's sentences is kept, so such a trait is known only by its name.
    let unread_trait = Regex::new("(?m)^trait .*\n  leave \".*\n").unwrap();
    for block in blocks.filter(has_hp) {
        let reading = read(block).unwrap_or_else(|refusal| panic!("{refusal:?}: {block}"));
        let name = &reading.sheet.name;
        let is_fault = |unread: &Unread| match unread {
            Unread::Numbers { .. } => false,
            // Of two armor classes, the sheet has the first.
            Unread::Words(words) => !words.starts_with("Armor Class"),
            _ => true,
        };
        if reading.unread.iter().any(is_fault) {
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

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/rules/monsters").join(file);
    let earlier = std::fs::read_to_string(&path).unwrap();
    let notice = earlier.split("\n\n").next().unwrap().trim_end().to_owned();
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
