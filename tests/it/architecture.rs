//! The table of imports in `docs/architecture.md` is the truth about the code.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use regex::Regex;

/// The code under a path, without comments and tests.
fn code(path: &Path) -> String {
    if path.file_stem().is_some_and(|name| name == "tests") {
        return String::new();
    }
    if path.is_dir() {
        return path.read_dir().unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    let is_rust = path.extension().is_some_and(|kind| kind == "rs");
    let text = if is_rust { std::fs::read_to_string(path).unwrap() } else { String::new() };
    let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().split_inclusive('\n');
    lines.filter(|line| !line.trim_start().starts_with("//")).collect()
}

fn modules() -> BTreeMap<String, String> {
    modules_in("src")
}

fn modules_in(folder: &str) -> BTreeMap<String, String> {
    let paths = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap();
    let paths = paths.map(|entry| entry.unwrap().path());
    let named =
        paths.map(|path| (path.file_stem().unwrap().to_str().unwrap().to_owned(), code(&path)));
    named
        .filter(|(name, _)| !["lib", "main", "mod", "testing", "tests"].contains(&name.as_str()))
        .collect()
}

#[test]
fn each_module_imports_what_the_table_says_and_only_from_above() {
    let mut modules = modules();
    let mut above = BTreeSet::new();
    let row = Regex::new(r"(?m)^\| `(\w+)` \|[^|]*\|([^|]*)\|$").unwrap();
    let path = Regex::new(r"crate::(\w+|\{[^}]*\})").unwrap();
    let word = Regex::new(r"\w+").unwrap();
    let words = |text: &str| {
        word.find_iter(text).map(|found| found.as_str().to_owned()).collect::<BTreeSet<_>>()
    };
    for row in row.captures_iter(include_str!("../../docs/architecture.md")) {
        let (name, code) = modules.remove_entry(&row[1]).expect("a module of that name");
        let mut imports: BTreeSet<_> =
            path.captures_iter(&code).flat_map(|path| words(&path[1])).collect();
        imports.remove(&name);
        assert_eq!(imports, words(&row[2]), "the imports of {name}");
        assert!(imports.is_subset(&above), "{name} imports from below");
        above.insert(name);
    }
    assert!(modules.is_empty(), "missing from the table: {:?}", modules.keys());
}

/// The words in paths that start with `prefix`, which is a pattern.
fn imported(code: &str, prefix: &str) -> BTreeSet<String> {
    let paths = Regex::new(&format!(r"{prefix}::(\w+|\{{[^;]*\}})")).unwrap();
    let paths = paths.captures_iter(code).map(|path| path[1].to_owned()).collect::<Vec<_>>();
    let words =
        paths.iter().flat_map(|path| path.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.map(str::to_owned).collect()
}

/// What a module of `folder` imports from beside it. In a module that is a folder, only its
/// `mod.rs` reaches there with one `super`.
fn neighbours(folder: &str, name: &str, all: &str) -> BTreeSet<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder).join(name);
    let file = root.with_extension("rs");
    let top = code(&if file.exists() { file } else { root.join("mod.rs") });
    let path = folder.replace('/', "::");
    let far = imported(all, &format!("(?:crate::{path}|super::super)"));
    imported(&top, "super").into_iter().chain(far).filter(|word| word != name).collect()
}

#[test]
fn no_feature_imports_another() {
    let features = modules_in("src/commands");
    for (name, code) in &features {
        let mut imports = neighbours("commands", name, code);
        imports.retain(|word| features.contains_key(word));
        assert!(imports.is_empty(), "{name} imports {imports:?}");
    }
}

#[test]
fn each_module_of_table_imports_only_from_those_declared_above_it() {
    let declared = Regex::new(r"(?m)^(?:pub )?mod (\w+);").unwrap();
    for folder in ["table", "table/state", "table/view", "table/input", "table/play"] {
        let mut left = modules_in(&format!("src/{folder}"));
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder);
        for name in declared.captures_iter(&code(&root.join("mod.rs"))) {
            let Some(code) = left.remove(&name[1]) else { continue };
            let mut below = neighbours(folder, &name[1], &code);
            below.retain(|word| left.contains_key(word));
            assert!(below.is_empty(), "{folder}/{} imports {below:?}, from below it", &name[1]);
        }
        assert!(left.is_empty(), "{folder} does not declare {:?}", left.keys());
    }
}

#[test]
fn libraries_and_async_stay_in_their_modules() {
    for (name, code) in modules() {
        for (word, homes) in [
            ("use serenity", &["discord"][..]),
            ("axum::", &["discord"]),
            ("sqlx::", &["store"]),
            ("rustyline::", &["terminal"]),
            ("async ", &["store", "engine", "discord", "terminal", "cli"]),
        ] {
            assert!(!code.contains(word) || homes.contains(&name.as_str()), "{word} in {name}");
        }
    }
}
