use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use fluent_bundle::{FluentBundle, FluentResource};
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use regex::Regex;

use super::*;

/// Keys that the code puts together, from lists that other tests go through.
const COMPOSED: &[&str] = &[
    "ability-",
    "effect-word-",
    "note-",
    "term-",
    "fact-",
    "gist-",
    "card-fact-",
    "card-kind-",
    "card-on-",
    "card-property-",
    "card-roll-",
    "card-state-",
    "card-tag-",
    "card-twist-",
    "card-weapon-",
    "card-when-",
    "card-word-",
    "skill-",
    "tool-",
    "class-",
    "command-",
    "common-",
    "words-",
    "type-",
    "condition-",
    "topic-",
    "help-",
];

fn variables(pattern: &Pattern<&str>, found: &mut BTreeSet<String>) {
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else { continue };
        let (Expression::Inline(inline) | Expression::Select { selector: inline, .. }) = expression;
        if let InlineExpression::VariableReference { id } = inline {
            found.insert(id.name.to_owned());
        }
        if let Expression::Select { variants, .. } = expression {
            variants.iter().for_each(|variant| variables(&variant.value, found));
        }
    }
}

fn entries(locale: Locale) -> BTreeMap<&'static str, BTreeSet<String>> {
    let mut entries = BTreeMap::new();
    for entry in fluent_syntax::parser::parse(locale.source()).expect("valid Fluent").body {
        if let Entry::Message(message) = entry {
            let mut found = BTreeSet::new();
            variables(&message.value.unwrap(), &mut found);
            assert!(
                entries.insert(message.id.name, found).is_none(),
                "{} stands twice",
                message.id.name
            );
        }
    }
    entries
}

fn sources(folder: &Path) -> String {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let read = |path: std::path::PathBuf| match path.extension() {
        None => sources(&path),
        Some(kind) if kind == "rs" => std::fs::read_to_string(path).unwrap(),
        Some(_) => String::new(),
    };
    paths.filter(|path| path.is_dir() || path.extension().is_some()).map(read).collect()
}

#[test]
fn every_language_has_every_key_and_variable() {
    let english = entries(Locale::ENGLISH);
    for locale in Locale::all() {
        let other = entries(locale);
        for key in english.keys().chain(other.keys()) {
            assert_eq!(other.get(key), english.get(key), "{key} in {}", locale.code());
        }
    }
}

#[test]
fn the_code_and_the_catalogue_use_the_same_keys() {
    let code = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let english = entries(Locale::ENGLISH);
    let quoted: BTreeSet<_> = code.split('"').collect();
    for used in Regex::new(r#"msg!\(\s*"([a-z0-9-]+)""#).unwrap().captures_iter(&code) {
        assert!(english.contains_key(&used[1]), "{} is not in the catalogue", &used[1]);
    }
    for key in english.keys().filter(|key| !COMPOSED.iter().any(|prefix| key.starts_with(prefix))) {
        assert!(quoted.contains(key), "{key} is never used");
    }
}

#[test]
fn translations_keep_to_discords_limits_and_close_their_code_spans() {
    for locale in Locale::all() {
        for (key, variables) in entries(locale) {
            let args = variables.iter().map(|name| (name.as_str(), 2)).collect();
            let text = locale.format(key, Some(&args));
            let limit = match key.split('-').next() {
                Some("command" | "option") => 100,
                // A button's label has 80, and may be followed by a name.
                Some("button" | "topic") => 40,
                _ => 1000,
            };
            assert!((1..=limit).contains(&text.chars().count()), "{key} in {}", locale.code());
            assert!(text.matches('`').count().is_multiple_of(2), "{key} in {}", locale.code());
        }
    }
}

#[test]
fn an_entry_read_alone_says_what_it_says_in_its_file() {
    for locale in Locale::all() {
        let mut whole = FluentBundle::new(vec![locale.code().parse().unwrap()]);
        whole.set_use_isolating(false);
        whole.add_resource(FluentResource::try_new(locale.source().to_owned()).unwrap()).unwrap();
        for (key, variables) in entries(locale) {
            let args = variables.iter().map(|name| (name.as_str(), 1)).collect();
            let pattern = whole.get_message(key).unwrap().value().unwrap();
            let expected = whole.format_pattern(pattern, Some(&args), &mut Vec::new());
            assert_eq!(locale.format(key, Some(&args)), expected, "{key} in {}", locale.code());
        }
    }
}

#[test]
fn plurals_and_decimals_follow_the_language() {
    let [english, french, korean] = ["en-GB", "fr_CA.UTF-8", "ko"].map(Locale::from_tag);
    let tallies = || msg!("status-dying-tallies", successes = 0u8, failures = 2u8);
    assert_eq!(tallies().plain(english), "0 successes, 2 failures");
    assert_eq!(tallies().plain(french), "0 réussite, 2 échecs");
    assert_eq!(msg!("odds-mean", mean = 7.5).plain(french), "Moyenne 7,5");
    assert_eq!(msg!("odds-mean", mean = 7.5).plain(korean), "평균 7.5");
    assert_eq!(Locale::from_tag("de"), english);
}

#[test]
fn a_variable_is_never_read_as_part_of_its_message() {
    let name = "`{ $state }` \u{e001}";
    let runs = Text::from(msg!("status-line", name = name, state = "fine")).runs(Locale::ENGLISH);
    assert_eq!(runs, [Run { style: Style::Plain, text: format!("{name}: fine") }]);
}

#[test]
fn no_french_line_can_begin_with_its_punctuation() {
    let code = Regex::new("`[^`]*`").unwrap();
    let loose = Regex::new("[^ =] [:;?!»]|« ").unwrap();
    for line in Locale::from_tag("fr").source().lines().filter(|line| !line.starts_with('#')) {
        assert!(!loose.is_match(&code.replace_all(line, "x")), "{line}");
    }
}
