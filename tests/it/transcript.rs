//! Conversations kept as text: after each `> ` line stands the reply that it must get.

use std::path::Path;

/// With `HITDICE_BLESS` set the file is rewritten instead, for its diff to be read.
pub fn check(file: &str, mut answer: impl FnMut(&str) -> String) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    let expected = std::fs::read_to_string(&path).unwrap();
    let exchange = |typed| format!("> {typed}\n{}", answer(typed)).trim_end().to_owned() + "\n";
    let actual = typed_lines(&expected).map(exchange).collect::<Vec<_>>().join("\n");
    if std::env::var_os("HITDICE_BLESS").is_some() {
        return std::fs::write(path, actual).unwrap();
    }
    for (actual, expected) in actual.split("\n> ").zip(expected.split("\n> ")) {
        assert_eq!(actual, expected, "in {file}");
    }
}

pub fn typed_lines(transcript: &str) -> impl Iterator<Item = &str> {
    transcript.lines().filter_map(|line| line.strip_prefix("> "))
}
