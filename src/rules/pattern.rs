//! For the readers of prose.

/// A pattern that is compiled once, when it is first used.
macro_rules! pattern {
    ($($piece:expr),+ $(,)?) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            regex::Regex::new(&[$(&*$piece),+].concat()).expect("a valid pattern")
        });
        &*PATTERN
    }};
}
