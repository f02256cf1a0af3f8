//! What any release has stored keeps opening. The samples are never regenerated; a new format adds
//! a pair. Each is the result of typing `tests/formats/N.txt` into `hitdice play --faces 12`.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::terminal::run_in;

/// Lines to type, in order, and what each answer holds. None may need a one-hour document.
type Checks = &'static [(&'static str, &'static [&'static str])];

const FORMAT_1: Checks = &[
    ("/table", &["Rules: `5e`", "`en`"]),
    ("mira: /hp show", &["mira: 17.5/24 · 4 temp\nresistant: fire, holy · blessed (3 rounds)"]),
    ("/party", &["tor: 0/9 🩸 dying\n1 success, 0 failures"]),
    ("/combat show", &["Round 1 · Wolf 1's turn"]),
    ("/hp show who:Wolf 2", &["Wolf 2: 9/11"]),
    ("mira: /saved list", &["불 화살: `2d10[fire]`"]),
    ("mira: /luck", &["4 d20s"]),
    ("tor: /hp history", &["Death save by tor"]),
    ("tor: /undo", &["tor: 0/9 🩸 dying\ntor undid: Death save\n"]),
    ("mira: /undo", &["mira: 17.5/24 · 4 temp\nmira undid: Condition · no longer blessed\n"]),
    ("mira: /undo", &["Defenses"]),
];

const FORMAT_2: Checks = &[
    ("/table", &["Rules: `5e`", "GM: @&2139663163234", "`en`"]),
    ("gm#2: /table", &["Rules: `basic`", "GM here: @1911601056658", "`fr`"]),
    ("/monster show Mud Imp", &["AC 12 · HP 9", "Bite: +4 to hit, `1d6+2` piercing"]),
    ("mira: /character list", &["Vex: Rogue 3 · 16/21", "▶️ 미라: Cleric 5 · 33/33"]),
    ("mira: /character show", &["AC 18", "Stealth +9", "Mace: +5", "Slot 1 ●●●○", "Luck ●●○"]),
    ("mira: /saved list", &["불 화살: `2d10[fire]`"]),
    ("mira: /luck", &["5 d20s"]),
    ("tor: /hp show", &["27.5/40 · 4 temp", "fire, holy", "blessed, inspired (2 rounds)"]),
    ("tor: /hp history", &["Spell by mira", "36 → 35/40"]),
    ("/party", &["pip: 0/9 🩸 dying\n1 success, 0 failures", "concentrating (Bless)"]),
    (
        "/combat show",
        &["Round 1", "`20` 📍 Lair", "▶️ `15` Goblin Warrior: 1🟢 2🟢", "`7` Wolf: 🟢 healthy\n["],
    ),
    ("/hp show who:Grub", &["Grub: 22/30", "AC 12"]),
    ("tor: /hp show who:Wolf", &["Wolf: 11/11"]),
    ("tor: /attack +0 1 slashing who:Goblin Warrior 1", &["blessed +1d4"]),
    ("/combat back", &["Lair's turn"]),
    ("/combat back", &["미라's turn"]),
    ("mira: /condition remove concentrating", &["tor: no longer blessed"]),
    ("mira: /undo", &["concentrating (Bless)"]),
    ("mira: /undo", &["no longer inspired"]),
    ("mira: /undo", &["Grub: 🟢 healthy"]),
    ("/combat reveal Spy", &["Revealed: Spy"]),
    ("pip: /undo", &["pip undid: Death save"]),
];

const FORMAT_3: Checks = &[
    ("tor#2: /monster show Mud Imp", &["HP 9", "This channel's own"]),
    ("/combat show", &["Round 1 · Korga's turn"]),
    ("korga: /hp show", &["90/90", "blessed", "raging"]),
    // 4d6 that all show 6. The attack before it met a Shield.
    ("sage: /hp show", &["26/50"]),
    ("/hp show who:Ogre 2", &["61/68", "stung"]),
    ("/attack +9 1 slashing who:Troll as:Ogre 2", &["stung -2"]),
    ("pip: /hp damage 10 cold", &["19/24"]),
    ("korga: /undo", &["no longer raging"]),
    ("mira: /condition remove concentrating", &["Mira"]),
    ("korga: /hp show", &["blessed"]),
    ("wren: /condition remove concentrating", &["Korga: no longer blessed"]),
    ("/combat next", &["Ogre"]),
    ("/combat back", &["Korga's turn"]),
    ("korga: /orders", &["✅ Roll my saves"]),
    ("/combat goto Lair", &["Roots · Str DC 13, restrained (1 round)"]),
];

const FORMAT_4: Checks = &[
    ("/spell list", &["Frost Lash"]),
    ("/encounter list", &["Bridge"]),
    ("/loot show", &["1 gp", "brass key"]),
    ("korga: /loot show who:me", &["59 gp", "5 sp"]),
    ("korga: /loot history who:me", &["ale"]),
    ("korga: /undo", &["60/90"]),
    ("korga: /act stone skin", &["7 temp"]),
    ("/hp show who:Ogre 1", &["62/68", "chilled"]),
    ("sage: /cast frost lash who:Ogre 1", &["still in effect"]),
    ("/combat end", &["Defeated: Ogre", "Korga: dealt 68"]),
    ("vex#3: /character show", &["350"]),
    ("gm#2: /table", &["Edition: 2014"]),
    ("tor#2: /hp show", &["25/25", "exhaustion 4"]),
    ("gm#2: /hp show who:Werewolf", &["58/58"]),
    ("tor#2: /condition remove exhaustion", &["25/51"]),
];

const FORMATS: [(u32, Checks); 4] = [(1, FORMAT_1), (2, FORMAT_2), (3, FORMAT_3), (4, FORMAT_4)];

fn sample(format: u32, extension: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/formats/{format}.{extension}"))
}

fn assert_whole(folder: &Path, checks: Checks) {
    for (line, expected) in checks {
        let run = run_in(folder, "C", &["play"], line.as_bytes());
        for words in *expected {
            assert!(run.out.contains(words), "{line}: no {words:?} in {}{}", run.out, run.err);
        }
    }
}

#[test]
fn a_database_of_each_format_opens_whole() {
    for (format, checks) in FORMATS {
        let folder = TempDir::new().unwrap();
        std::fs::copy(sample(format, "sqlite"), folder.path().join("hitdice.db")).unwrap();
        assert_whole(folder.path(), checks);
    }
}

#[test]
fn a_backup_of_each_format_restores_whole_and_only_once() {
    for (format, checks) in FORMATS {
        let folder = TempDir::new().unwrap();
        let backup = sample(format, "backup");
        let restore = || run_in(folder.path(), "C", &["restore", backup.to_str().unwrap()], b"");
        assert_eq!(restore().code, 0);
        assert!(restore().err.contains("already holds data"));
        assert_whole(folder.path(), checks);
    }
}
