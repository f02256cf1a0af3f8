//! One language's Fluent entries. Each is parsed when it is first used: parsed whole, a language
//! takes about 2 MiB, and most of its entries are never shown.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentError, FluentResource};
use fluent_syntax::ast::{self, Pattern};
use fluent_syntax::parser::parse_runtime;

pub struct Entries {
    /// It holds the language's plural rules and no messages, so an entry cannot refer to another.
    bundle: FluentBundle<FluentResource>,
    by_key: HashMap<&'static str, Entry>,
}

struct Entry {
    source: &'static str,
    pattern: OnceLock<Option<Pattern<&'static str>>>,
}

impl Entries {
    pub fn new(language: &str, source: &'static str) -> Self {
        let mut bundle = FluentBundle::new_concurrent(vec![language.parse().unwrap_or_default()]);
        bundle.set_use_isolating(false);
        let mut by_key = HashMap::new();
        let mut end = source.len();
        let line_starts = source.rmatch_indices('\n').map(|(at, _)| at + 1).chain([0]);
        for start in line_starts {
            // Only a key starts a line with a letter.
            let source = &source[start..end];
            if source.starts_with(|c: char| c.is_ascii_alphabetic())
                && let Some((key, _)) = source.split_once('=')
            {
                by_key.insert(key.trim_end(), Entry { source, pattern: OnceLock::new() });
                end = start;
            }
        }
        Self { bundle, by_key }
    }

    /// `None` if there is no such entry, or if it is not valid Fluent.
    pub fn format(
        &self,
        key: &str,
        args: Option<&FluentArgs>,
        errors: &mut Vec<FluentError>,
    ) -> Option<Cow<'_, str>> {
        let entry = self.by_key.get(key)?;
        let pattern = entry.pattern.get_or_init(|| parse(entry.source)).as_ref()?;
        Some(self.bundle.format_pattern(pattern, args, errors))
    }
}

fn parse(source: &str) -> Option<Pattern<&str>> {
    match parse_runtime(source).ok()?.body.pop()? {
        ast::Entry::Message(message) => message.value,
        _ => None,
    }
}
