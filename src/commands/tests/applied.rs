//! The table in `docs/srd.md` of how much the bot applies.

use crate::rules::edition::Edition;
use crate::rules::lookup::{Subject, SubjectKind};
use crate::rules::model::Automation;

const HEAD: &str = "| | Applied | Partly | Left to the table |\n";

const ROWS: [(SubjectKind, &str); 6] = [
    (SubjectKind::Monster, "Traits and actions of monsters"),
    (SubjectKind::Spell, "Spells"),
    (SubjectKind::Class, "Features of classes and subclasses"),
    (SubjectKind::Species, "Traits of species"),
    (SubjectKind::Feat, "Feats and fighting styles"),
    (SubjectKind::Mastery, "Weapon masteries"),
];

/// Of its parts, if it has any. Nothing for what is borrowed from the other edition.
fn automations(subject: &Subject) -> Vec<Automation> {
    let edition = match subject.kind {
        SubjectKind::Monster => Some(subject.sheet().edition),
        SubjectKind::Spell => subject.pages()[0].edition(),
        _ => Some(subject.rules_of()),
    };
    if edition != Some(subject.edition) {
        return Vec::new();
    }
    match subject.kind {
        SubjectKind::Monster | SubjectKind::Class | SubjectKind::Species => {
            subject.parts().iter().map(|part| part.automation).collect()
        }
        _ => vec![subject.automation()],
    }
}

#[test]
fn the_manual_says_how_much_is_applied() {
    let mut table = format!("{HEAD}|---|--:|--:|--:|\n");
    for edition in Edition::ALL {
        table += &format!("| **{edition}** | | | |\n");
        for (kind, name) in ROWS {
            let subjects = Subject::all(edition).iter().filter(|it| it.kind == kind);
            let all: Vec<_> = subjects.flat_map(automations).collect();
            let [applied, partly, manual] =
                [Automation::Applied, Automation::Partly, Automation::Manual]
                    .map(|wanted| all.iter().filter(|it| **it == wanted).count());
            if !all.is_empty() {
                table += &format!("| {name} | {applied} | {partly} | {manual} |\n");
            }
        }
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/srd.md");
    let page = std::fs::read_to_string(path).unwrap();
    let start = page.find(HEAD).unwrap();
    let end = start + page[start..].find("\n\n").unwrap() + 1;
    if std::env::var_os("HITDICE_BLESS").is_some() {
        std::fs::write(path, [&page[..start], &table, &page[end..]].concat()).unwrap();
    } else {
        assert_eq!(&page[start..end], table, "run `HITDICE_BLESS=1 cargo test` and read the diff");
    }
}
