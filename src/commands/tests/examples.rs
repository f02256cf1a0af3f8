//! Help and the command reference say only what is true.

use std::fmt::Write;

use super::*;
use crate::framework::ParamKind;

fn table() -> Memory {
    Memory::prepared(&[
        ("gm", "/table rules:5e"),
        ("gm", "/character new Korga class:barbarian level:5"),
        ("gm", "/character edit spell dc 15"),
        ("gm", "/counter add slot 1 max:1"),
        ("gm", "/counter add slot 2 max:1"),
        ("gm", "/counter add slot 3 max:1"),
        ("Mira", "/hp set 0"),
        ("gm", "/saved add Longsword dice:1d20+7; 1d8+4[slashing]"),
    ])
}

fn assert_runs(example: &str) {
    let mut table = table();
    if example != "/combat start" {
        for line in ["start", "add Goblin hp:7 count:4", "add Spy hidden:true", "next", "next"] {
            table.say(&format!("gm: /combat {line}"));
        }
        table.say("gm: /combat add Ogre like:Ogre hp:9 initiative:-5");
    }
    let needs = [
        ("encounter remove", FEATURES.find("encounter save").unwrap().examples[0]),
        ("combat forecast", "/combat join"),
        ("deathsave", "/hp set 0"),
        ("/loot", "/loot add 50 gp"),
        ("remove concentrating", "/condition add concentrating"),
        ("monster remove", FEATURES.find("monster import").unwrap().examples[0]),
    ];
    for (_, line) in needs.iter().filter(|(part, _)| example.contains(part)) {
        table.say(&format!("gm: {line}"));
    }
    if example.contains("spell remove") {
        table.say(&format!("gm: {}", FEATURES.find("spell import").unwrap().examples[0]));
        table.say("gm: click Confirm");
    }
    let as_korga = ["/attack", "/cast"].iter().any(|it| example.starts_with(it));
    table.say(&format!("gm: {example}{}", if as_korga { " as:Korga" } else { "" }));
}

#[test]
fn every_command_has_examples_of_itself_that_run() {
    for command in FEATURES.commands() {
        assert!(!command.examples.is_empty());
        for example in command.examples {
            assert!(
                matches!(request("gm", example).action, Action::Command { path, .. } if path == command.path)
            );
            assert_runs(example);
        }
    }
}

const TOPICS: [&str; 12] = [
    "",
    "dice",
    "saved",
    "odds",
    "games",
    "hp",
    "characters",
    "combat",
    "attacks",
    "spells",
    "encounters",
    "loot",
];

fn code(text: &Text, locale: Locale) -> impl Iterator<Item = String> + use<> {
    text.runs(locale).into_iter().filter(|run| run.style == Style::Code).map(|run| run.text)
}

#[test]
fn all_that_help_shows_as_code_runs_in_order_in_every_language() {
    for (topic, locale) in TOPICS.iter().flat_map(|topic| Locale::all().map(move |it| (topic, it)))
    {
        let mut table = table();
        if ["attacks", "spells"].contains(topic) {
            table.say("gm: /combat start");
            table.say("gm: /combat add Ogre");
        }
        let page = table.say(&format!("gm: /help {topic}")).0;
        for code in page.lines.iter().flat_map(|line| code(&line.text, locale)) {
            match code.chars().next() {
                _ if ["who", "/character import", "/monster import", "/spell import", "/odds"]
                    .contains(&code.as_str()) => {}
                Some('/') => drop(table.say(&format!("gm: {code}"))),
                Some('0'..='9') => drop(table.say(&format!("gm: /roll {code}"))),
                _ => {
                    let formula: crate::dice::Formula = format!("d20 {code}").parse().unwrap();
                    assert_eq!(formula.parts()[0].comment(), None, "{code} is no keyword");
                }
            }
        }
    }
}

/// A desktop client posts a pasted command as chat unless its first option is named.
#[test]
fn every_command_in_the_catalogues_can_be_pasted() {
    let spans = regex::Regex::new("`(/[^`]+)`").unwrap();
    let mut wrong = Vec::new();
    for span in Locale::all().flat_map(|locale| spans.captures_iter(locale.source())) {
        if let Some((command, _)) = crate::terminal::line::command_of(&span[1]) {
            wrong.extend((command.pasteable(&span[1]) != span[1]).then(|| span[1].to_owned()));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn each_page_of_help_fits_a_phone() {
    for topic in TOPICS {
        let page = Memory::default().say(&format!("gm: /help {topic}")).0;
        for locale in Locale::all() {
            let rows: usize =
                words(&page, locale).lines().map(|line| line.chars().count().div_ceil(40)).sum();
            assert!(
                rows <= if topic == "games" { 26 } else { 14 },
                "{topic}: {rows} rows in {}",
                locale.code()
            );
        }
    }
}

#[test]
fn the_command_reference_matches_the_declarations() {
    let mut page = String::from(
        "# Commands\n\n`[x]` is optional. Text typed straight after a command fills its first required option; \
         pick\nthe others by name. This page is generated from the commands' declarations.\n",
    );
    for command in FEATURES.commands() {
        let about = command.description().plain(Locale::ENGLISH);
        write!(page, "\n## `{}`\n\n{about}.\n\n", command.usage()).unwrap();
        for param in command.params {
            let choices = match param.kind {
                ParamKind::Choice(choices) => format!(" (`{}`)", choices().join("`, `")),
                ParamKind::Integer { min, max } => format!(" ({min} to {max})"),
                _ => String::new(),
            };
            writeln!(
                page,
                "- `{}`{choices}: {}",
                param.name,
                param.description().plain(Locale::ENGLISH)
            )
            .unwrap();
        }
        let gap = if command.params.is_empty() { "" } else { "\n" };
        writeln!(
            page,
            "{gap}```text\n{}\n```",
            command.examples.iter().map(|it| command.pasteable(it)).collect::<Vec<_>>().join("\n")
        )
        .unwrap();
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/commands.md");
    if std::env::var_os("HITDICE_BLESS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == page,
        "run `HITDICE_BLESS=1 cargo test` and read the diff"
    );
}
