//! Reads each SRD's spells as they are printed, and compares them with the book's rules for them.
//!
//! ```sh
//! HITDICE_SRD=folder cargo test --lib against_srd -- --ignored --nocapture
//! ```
//!
//! The folder holds `srd/spells.md` and `srd-2014/spells.md`.

use std::collections::{BTreeMap, BTreeSet};

use super::read;
use crate::rules::book::{self, Page};
use crate::rules::edition::Edition;
use crate::rules::format::Values;
use crate::rules::homebrew::invariants::check_spell_file;
use crate::rules::lookup::CORE_CONDITIONS;
use crate::rules::model::{Activity, Automation, Gift, Status, Step};
use crate::rules::terms::condition_key;

/// Those that are read whole, and that the book puts otherwise for a reason that is not in the text.
const PUT_OTHERWISE: &[(&str, &str)] = &[("Magic Missile", "Shield's text says that it stops it")];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    /// All of it is read, and it does what the book's does.
    Right,
    /// It lists what it did not read, and applies nothing that the book's does not.
    Partly,
    /// It lists what it did not read, and applies something otherwise than the book's.
    OtherwiseButListed,
    SilentlyWrong,
}

/// Each thing that it does, after the rolls and the tests that lead to it.
fn facts(edition: Edition, spell: &Activity) -> BTreeSet<String> {
    let mut facts = BTreeSet::new();
    add_steps(edition, &spell.steps, "", &mut facts);
    if facts.is_empty() {
        return facts;
    }
    let needs = spell.needs.iter().map(ToString::to_string);
    let needs: Vec<_> = needs.collect();
    facts.extend(needs.iter().flat_map(|it| it.split(" and ")).map(|it| format!("needs {it}")));
    facts.extend(spell.most_targets().map(|most| format!("targets {most}")));
    facts.extend(spell.area.iter().map(|area| format!("area {}", area.feet)));
    facts.extend(spell.repeat_timing.map(|timing| format!("repeats {timing:?}")));
    facts.extend(spell.is_zone.then(|| "zone".to_owned()));
    facts
}

fn add_steps(edition: Edition, steps: &[Step], path: &str, facts: &mut BTreeSet<String>) {
    for step in steps {
        let alone = Activity { steps: vec![step.clone()], ..Activity::default() }.to_string();
        let line = alone.lines().nth(1).unwrap_or_default().trim();
        match step {
            Step::Remind(_) | Step::Leave(_) => {}
            Step::Give(gift) => add_gift(edition, gift, path, facts),
            Step::Save(_) | Step::Attack(_) | Step::If { .. } | Step::To(..) => {
                let mut parts = line.split(", ");
                let roll = parts.next().unwrap_or_default();
                let [then, otherwise] = step.blocks();
                let before = facts.len();
                let under = format!("{path}{} > ", roll.trim_end_matches(" half"));
                add_steps(edition, then, &under, facts);
                add_steps(edition, otherwise, &format!("{under}else > "), facts);
                if facts.len() > before {
                    let half = roll.ends_with(" half").then_some("half");
                    facts.extend(parts.chain(half).map(|it| format!("{under}{it}")));
                }
            }
            _ => drop(facts.insert(format!("{path}{line}"))),
        }
    }
}

/// A condition's own name does not count, unless it is one of the game's.
fn add_gift(edition: Edition, gift: &Gift, path: &str, facts: &mut BTreeSet<String>) {
    let key = condition_key(&gift.status.name);
    let path = format!("{path}give {:?} > ", gift.ends);
    if CORE_CONDITIONS.contains(&key.as_str()) {
        facts.insert(format!("{path}{key}"));
    } else if let Some(of_book) = book::condition(edition, &key) {
        add_status(edition, of_book, &path, facts);
    }
    add_status(edition, &gift.status, &path, facts);
}

fn add_status(edition: Edition, status: &Status, path: &str, facts: &mut BTreeSet<String>) {
    let lines = Status { triggers: Vec::new(), left: Vec::new(), ..status.clone() }.to_string();
    let lines = lines.lines().skip(1).map(str::trim);
    let counts = |line: &&str| !line.starts_with("lasts") && !line.starts_with("usually");
    facts.extend(lines.filter(counts).map(|line| format!("{path}{line}")));
    for trigger in &status.triggers {
        add_steps(edition, &trigger.steps, &format!("{path}on {:?} > ", trigger.on), facts);
    }
}

/// What the lines above its text say.
fn head(spell: &Activity) -> String {
    let Activity { level, timing, takes, needs_concentration, is_ritual, components, .. } = spell;
    let distance = spell.range.or(spell.reach);
    let lasts = spell.lasts;
    format!(
        "{level:?} {timing:?} {takes:?} {distance:?} {lasts:?} {needs_concentration} {is_ritual} {components:?}"
    )
}

/// With what is only in the one that was read, and what is only in the book's.
fn judge(edition: Edition, own: &Page, of_book: &Page, is_listed: bool) -> (Verdict, String) {
    let mut verdict = if is_listed { Verdict::Partly } else { Verdict::Right };
    let mut differences = String::new();
    let level = own.activity().level.unwrap_or_default();
    for higher in [0, 2] {
        let values = Values::sample().with("mod", 3).with("tier", higher);
        let values = values.with("up", if level == 0 { 0 } else { higher.min(9 - level) });
        let [own, of_book] = [own, of_book].map(|page| page.entry().activity(&values).unwrap());
        let mut applied = facts(edition, &own);
        let mut right = facts(edition, &of_book);
        // What a higher slot does to an unread sentence is listed with it.
        if higher == 0 {
            applied.insert(head(&own));
            right.insert(head(&of_book));
        }
        let extra: Vec<_> = applied.difference(&right).collect();
        let lacking: Vec<_> = right.difference(&applied).collect();
        let is_owned_up = own.automation() == Automation::Manual;
        let found = match (is_listed, extra.is_empty()) {
            (true, true) => Verdict::Partly,
            (true, false) => Verdict::OtherwiseButListed,
            (false, true) if lacking.is_empty() => Verdict::Right,
            (false, true) if is_owned_up => Verdict::Partly,
            (false, _) => Verdict::SilentlyWrong,
        };
        if found > verdict {
            verdict = found;
            differences = format!("\n    read {extra:?}\n    book {lacking:?}");
        }
    }
    (verdict, differences)
}

#[test]
#[ignore = "needs the SRDs' text"]
fn no_spell_of_either_srd_is_silently_misread() {
    let folder = std::env::var("HITDICE_SRD").expect("HITDICE_SRD names a folder");
    let mut wrong = Vec::new();
    for (edition, file) in [(Edition::Of2024, "srd"), (Edition::Of2014, "srd-2014")] {
        let text = std::fs::read_to_string(format!("{folder}/{file}/spells.md")).unwrap();
        let mut all = BTreeMap::new();
        let mut of_fights = BTreeMap::new();
        let mut with_steps = 0;
        for printed in pattern!(r"\n#{2,4} ").split(&text).filter(|it| it.contains("**Casting")) {
            let name = printed.lines().next().unwrap().trim_start_matches(['#', ' ']);
            let Some(of_book) = book::spell(edition, name) else {
                println!("{edition} {name}: not in the book");
                continue;
            };
            let Ok(reading) = read(printed) else {
                wrong.push(format!("{edition} {name}, refused"));
                continue;
            };
            let page = &reading.spell.page;
            let flat = read(&printed.replace('\n', " ")).unwrap();
            let rules = |page: &Page| facts(edition, page.activity());
            if rules(&flat.spell.page) != rules(page) {
                wrong.push(format!("{edition} {name}, on one line"));
            }
            if !std::panic::catch_unwind(|| check_spell_file(printed.as_bytes())).unwrap_or(false) {
                wrong.push(format!("{edition} {name}, unsound"));
            }

            let (mut verdict, differences) =
                judge(edition, page, of_book, !reading.unread.is_empty());
            let is_known = PUT_OTHERWISE.iter().any(|(known, _)| *known == name);
            if verdict == Verdict::SilentlyWrong && is_known {
                verdict = Verdict::Right;
            }
            println!("{edition} {name}: {verdict:?}{differences}");
            reading.unread.iter().for_each(|sentence| println!("    left {sentence:.200}"));
            *all.entry(verdict).or_insert(0) += 1;
            if of_book.activity().automation() != Automation::Manual {
                *of_fights.entry(verdict).or_insert(0) += 1;
                with_steps += u32::from(page.activity().automation() != Automation::Manual);
            }
            wrong.extend((verdict == Verdict::SilentlyWrong).then(|| format!("{edition} {name}")));
        }
        println!("SRD of {edition}, all spells: {all:?}");
        println!("SRD of {edition}, those that the book applies: {of_fights:?}");
        println!("SRD of {edition}, of those with any step applied: {with_steps}");
    }
    assert!(wrong.is_empty(), "{wrong:?}");
}
