//! What any release has stored keeps opening. The samples are never regenerated; a new format adds
//! a pair. Each is the result of typing `tests/formats/N.txt` into `hitdice play --faces 12`.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::terminal::run_in;

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats").join(name)
}

fn assert_whole(folder: &Path) {
    let checks = [
        ("/table", "Rules: `5e`"),
        ("/table", "`en`"),
        (
            "mira: /hp show",
            "mira: 17.5/24 ▰▰▰▰▰▰▰▱▱▱ · 4 temp · Blessed (3 rounds) · resistant: fire, holy",
        ),
        ("/party", "dying (1 success, 0 failures)"),
        ("/combat show", "Round 1 · Wolf 1's turn"),
        ("/hp show who:Wolf 2", "Wolf 2: 9/11"),
        ("mira: /saved list", "불 화살: `2d10[fire]`"),
        ("mira: /luck", "4 d20s"),
        ("tor: /hp history", "Death save by tor"),
        ("tor: /undo", "tor: 0/9 ▱▱▱▱▱▱▱▱▱▱ · 🩸 dying\n"),
        ("mira: /undo", "mira: 17.5/24 ▰▰▰▰▰▰▰▱▱▱ · 4 temp\n"),
        ("mira: /undo", "Defenses"),
    ];
    for (line, expected) in checks {
        let run = run_in(folder, "C", &["play"], line.as_bytes());
        assert!(run.out.contains(expected), "{line}: {}{}", run.out, run.err);
    }
}

#[test]
fn a_database_of_format_1_opens_whole() {
    let folder = TempDir::new().unwrap();
    std::fs::copy(sample("1.sqlite"), folder.path().join("hitdice.db")).unwrap();
    assert_whole(folder.path());
}

#[test]
fn a_backup_of_format_1_restores_whole_and_only_once() {
    let (folder, backup) = (TempDir::new().unwrap(), sample("1.backup"));
    let restore = || run_in(folder.path(), "C", &["restore", backup.to_str().unwrap()], b"");
    assert_eq!(restore().code, 0);
    assert!(restore().err.contains("already holds data"));
    assert_whole(folder.path());
}
