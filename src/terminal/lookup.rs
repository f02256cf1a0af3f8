//! `hitdice lookup`, which prints a card and touches no database.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::Screen;
use crate::i18n::{Text, msg};
use crate::reply::Line;
use crate::rules::lookup::{Kind, Subject};
use crate::rules::profile::Profile;
use crate::rules::terms::excerpt;
use crate::table::input::subjects;
use crate::table::view::card::Card;

const MAX_SUGGESTED: usize = 5;

/// Tells whether the name is known.
pub fn lookup(name: &str, as_json: bool, screen: Screen) -> io::Result<bool> {
    let found = subjects::named(name);
    let Some((&subject, others)) = found.split_first() else {
        return writeln!(io::stderr(), "{}", screen.say(unknown(name, screen))).map(|()| false);
    };
    if as_json {
        let mut object = describe(subject, screen);
        if !others.is_empty() {
            object["also"] = others.iter().map(|other| describe(other, screen)).collect();
        }
        return writeln!(io::stdout(), "{object}").map(|()| true);
    }
    let mut lines = Card::of(subject, &Profile::default()).whole();
    if !others.is_empty() {
        lines.push(Line::aside(msg!("card-see-also", list = labels(others, screen))));
    }
    writeln!(io::stdout(), "{}", screen.lines(&lines, &[])).map(|()| true)
}

fn describe(subject: &Subject, screen: Screen) -> Value {
    let lines = Card::of(subject, &Profile::default()).whole();
    let lines: Vec<_> = lines.iter().map(|line| line.text.plain(screen.locale)).collect();
    let mut object = json!({
        "name": subject.name,
        "kind": subject.kind.key(),
        "automation": subject.automation(),
        "card": lines,
    });
    match subject.kind {
        Kind::Spell => object["level"] = json!(subject.pages()[0].activity().level),
        Kind::Monster | Kind::Class | Kind::Subclass | Kind::Species => {
            let parts = subject.parts().into_iter();
            let entries = parts.map(|it| json!({ "name": it.name, "automation": it.automation }));
            object["entries"] = entries.collect();
        }
        _ => {}
    }
    object
}

fn unknown(name: &str, screen: Screen) -> Text {
    let mut near = Vec::from_iter(subjects::nearest(name, |_| true));
    if near.is_empty() && !name.trim().is_empty() {
        near = subjects::fitting(name);
        near.truncate(MAX_SUGGESTED);
    }
    let mut text = Text::from(msg!("card-unknown", typed = excerpt(name)));
    if near.is_empty() {
        text.push_after("\n", msg!("card-how-to-add"));
    } else {
        text.push_after(" ", msg!("card-did-you-mean", list = labels(&near, screen)));
    }
    text
}

fn labels(all: &[&Subject], screen: Screen) -> Text {
    Text::join(all.iter().map(|subject| subjects::label(subject, screen.locale)), ", ")
}
