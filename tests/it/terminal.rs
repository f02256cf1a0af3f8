//! `hitdice roll`, `odds` and `play`.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::transcript;

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// With no settings but `LANG`, and so no token.
pub fn run_in(folder: &Path, language: &str, arguments: &[&str], input: &[u8]) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hitdice"));
    command
        .args(arguments)
        .current_dir(folder)
        .env_clear()
        .env("LANG", language)
        .env("TMPDIR", folder);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: output.status.code().unwrap(), out, err }
}

fn run(arguments: &[&str], input: &str) -> Run {
    run_in(TempDir::new().unwrap().path(), "C", arguments, input.as_bytes())
}

fn json_lines(run: &Run) -> Vec<Value> {
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_simple_roll_prints_one_integer() {
    for (formula, total) in
        [("2d6", 8), ("d6+1 adv", 5), ("2d6-20", 0), ("-1d8", -1), ("2d6/1", -1), ("hd6", -1)]
    {
        let run = run(&["roll", "--simple", "--faces", "4", "--", formula], "");
        assert_eq!((run.out, run.code), (format!("{total}\n"), i32::from(total < 0)), "{formula}");
    }
}

#[test]
fn json_has_a_line_for_each_result() {
    let rolled = run(&["roll", "--json", "--faces", "4,1", "2d6+1;", "2x d20 vs 3", "sneak"], "");
    let line = |formula, total, comment: Option<&str>, success: Option<bool>| json!({ "formula": formula, "total": total, "comment": comment, "success": success });
    let checks = [(4, true), (1, false)]
        .map(|(total, met)| line("1d20 vs 3", total, Some("sneak"), Some(met)));
    assert_eq!(json_lines(&rolled), [&[line("2d6+1", 6, None, None)][..], &checks].concat());

    let bad = run(&["roll", "--json", "2d"], "");
    assert!(
        bad.code == 1
            && json_lines(&bad)[0]["total"] == -1
            && json_lines(&bad)[0]["error"].is_string()
    );
    for usage in [&["roll"][..], &["roll", "--faces", "0", "d6"], &["serve", "--faces", "1"]] {
        assert_eq!(run(usage, "").code, 2);
    }
}

#[test]
fn odds_come_as_json_text_and_png_without_a_database() {
    let folder = TempDir::new().unwrap();
    let odds =
        |arguments: &[&str]| run_in(folder.path(), "C", &[&["odds"], arguments].concat(), b"");
    let lines = json_lines(&odds(&["--json", "--png", "chart.png", "d2 vs 2; d6!"]));
    let coin = json!({
        "formula": "1d2 vs 2", "mean": 1.5, "stdev": 0.5, "min": 1, "max": 2, "exact": true,
        "margin": null, "chance": 0.5, "outcomes": [[1, 0.5], [2, 0.5]],
    });
    assert_eq!(lines[0], coin);
    assert!(lines[1]["max"].is_null() && lines[1]["chance"].is_null());
    assert!(odds(&["3d6"]).out.contains("Average 10.5 · usually"));
    assert!(json_lines(&odds(&["--json", "0d6"]))[0]["error"].is_string());
    let files: Vec<_> =
        folder.path().read_dir().unwrap().map(|file| file.unwrap().file_name()).collect();
    assert_eq!(files, ["chart.png"]);
}

#[test]
fn without_a_token_it_plays_unless_nobody_is_there() {
    let played = run(&[], "/hp damage 7\n");
    let unattended = run(&[], "");
    assert!(
        played.code == 0 && played.out.contains("93/100") && played.err.contains("DISCORD_TOKEN")
    );
    assert!(
        unattended.code == 2 && unattended.err.ends_with("run the bot: `hitdice setup` does it\n")
    );
}

#[test]
fn play_keeps_its_table_follows_lang_and_shows_control_characters_harmlessly() {
    let folder = TempDir::new().unwrap();
    let first = run_in(
        folder.path(),
        "C",
        &["play"],
        b"\xef\xbb\xbfbob: /hp damage 7.5\r\n/roll 1 \x1b[2J \xff\n",
    );
    assert!(
        first.out.contains("92.5/100")
            && !first.out.contains('\x1b')
            && !first.err.contains("panic")
    );
    let second = run_in(folder.path(), "fr_FR.UTF-8", &["play"], b"/hp show who:Bob");
    assert!(second.out.contains("bob\u{a0}: 92,5/100"), "{}", second.out);
}

#[test]
fn scripted_dice_play_out_the_rules() {
    let file = "tests/transcripts/terminal.txt";
    let script = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(file)).unwrap();
    // A line that is refused without touching the dice marks where each reply ends.
    let input: String =
        transcript::typed_lines(&script).map(|line| format!("{line}\n/-\n")).collect();
    let played = run(&["play", "--faces", "10,9,1,4,20,17,3"], &input).out;
    let mut replies = played.split("There is no command `/-`. Try `/help`.\n(only you see this)\n");
    transcript::check(file, |_| replies.next().unwrap().to_owned());
}

#[test]
fn the_manuals_transcript_is_real() {
    let manual = include_str!("../../docs/terminal.md");
    let (faces, shown) =
        manual.split_once("$ hitdice play --faces ").unwrap().1.split_once('\n').unwrap();
    let shown = shown.split_once("```").unwrap().0;
    let input: String = transcript::typed_lines(shown).map(|line| format!("{line}\n")).collect();
    let replies: String =
        shown.split_inclusive('\n').filter(|line| !line.starts_with("> ")).collect();
    assert_eq!(run(&["play", "--faces", faces], &input).out, replies);
}

#[test]
fn a_label_presses_its_button_in_the_channel_that_shows_it() {
    let lines = "/roll d4\nbob#2: odds\nbob#2: click Odds\n[odds]\n";
    let out = run(&["play", "--faces", "3"], lines).out;
    let (elsewhere, here) = out.split_once("No recent reply has a button called `Odds`.").unwrap();
    assert!(!elsewhere.contains('█') && here.contains("3  25.00% ████"), "{out}");
}

#[test]
fn each_channel_has_its_own_fight() {
    let lines = "/combat start\n/combat add Wolf hp:9\n#2: /hp damage 2 who:wolf\ngm#1: /hp damage 3 who:wolf\n\
        /hp show wolf\n";
    let out = run(&["play"], lines).out;
    assert!(out.contains("6/9"), "{out}");
}

#[test]
fn a_role_makes_a_gm_who_uploads_a_file_and_picks_in_a_menu() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("mud imp.txt"), "Mud Imp\r\nAC 12\r\nHP 9").unwrap();
    let play = |lines: &str| run_in(folder.path(), "C", &["play"], lines.as_bytes()).out;
    let import = "bob: /monster import file:'mud imp.txt'\n";
    assert!(play(&format!("/table role:Keepers\n{import}")).contains("Only a GM"));
    assert!(play(&format!("bob: role @keepers\n{import}")).contains("Saved"));
    let listed = play("/monster list\nchoose mud\n/monster import file:none.txt\n");
    for expected in
        ["[choose ▾ See a stat block] Mud Imp", "AC 12 · HP 9", "`none.txt` cannot be read"]
    {
        assert!(listed.contains(expected), "{listed}");
    }
}

#[test]
fn an_apps_entry_takes_a_players_name() {
    let out = run(&["play"], "bob: /hp damage 7\nShow HP @bob\n").out;
    assert_eq!(out.matches("93/100").count(), 2, "{out}");
}

#[test]
fn a_sheet_is_printed_as_json_and_what_was_left_out_apart_from_it() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/src/rules/import/tests/foundry.json");
    let folder = TempDir::new().unwrap();
    let sheet =
        |arguments: &[&str]| run_in(folder.path(), "C", &[&["sheet"], arguments].concat(), b"");
    let json = |run: &Run| serde_json::from_str::<Value>(&run.out).unwrap();
    let brann = sheet(&[file]);
    assert_eq!((brann.code, &json(&brann)["slots"]), (0, &json!([4, 2])));
    assert!(brann.err.contains("not attuned: Cloak"));
    assert_eq!(json(&sheet(&["--monster", "young green dragon"]))["max_hp"], 136);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);

    std::fs::write(folder.path().join("imp.txt"), b"F\xe9e Imp HP 9. Spines. It deals 1d4.")
        .unwrap();
    let imp = sheet(&["imp.txt"]);
    assert_eq!((imp.code, &json(&imp)["name"]), (0, &json!("Fée Imp")));
    assert!(imp.err.contains("1d4"), "{}", imp.err);

    std::fs::write(folder.path().join("a.pdf"), "%PDF-1.7").unwrap();
    for (arguments, cause) in
        [(&["a.pdf"][..], "PDF"), (&["b.json"], "b.json"), (&["--monster", "Orge"], "Ogre")]
    {
        let run = sheet(arguments);
        assert!(run.code == 1 && run.out.is_empty() && run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn a_card_is_printed_as_text_or_json_without_a_database() {
    let folder = TempDir::new().unwrap();
    let lookup = |language, arguments: &[&str]| {
        run_in(folder.path(), language, &[&["lookup"], arguments].concat(), b"")
    };
    let json = |name| json_lines(&lookup("C", &[name, "--json"])).remove(0);
    let entry = |object: &Value, name: &str| {
        let mut entries = object["entries"].as_array().unwrap().iter();
        entries.find(|entry| entry["name"] == name).map(|entry| entry["automation"].clone())
    };
    let fireball = json("fireball");
    assert_eq!([&fireball["name"], &fireball["kind"]], ["Fireball", "spell"]);
    assert_eq!(fireball["level"], 3);
    assert_eq!(fireball["automation"], "applied");
    assert_eq!(json("Augury")["automation"], "manual");
    assert_eq!(entry(&json("Troll"), "Regeneration").unwrap(), "applied");
    assert_eq!(entry(&json("Fighter"), "Improved Critical").unwrap(), "applied");
    assert_eq!(json("Druid")["also"][0]["kind"], "monster");
    for (name, kind) in [
        ("Druid", "class"),
        ("Druid (monster)", "monster"),
        ("Alert", "feat"),
        ("Topple", "mastery"),
        ("prone", "condition"),
        ("Maul", "weapon"),
        ("Halfling", "species"),
        ("Sneak Attack", "feature"),
    ] {
        assert_eq!(json(name)["kind"], kind);
    }
    assert!(lookup("fr_FR.UTF-8", &["boule", "de", "feu"]).out.contains("8d6 dégâts de feu"));

    let slip = lookup("C", &["fierball", "--json"]);
    assert_eq!((slip.code, slip.out.as_str()), (1, ""));
    assert!(slip.err.contains("Did you mean Fireball?"), "{}", slip.err);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
