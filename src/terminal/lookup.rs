//! `hitdice lookup`, which prints a card and touches no database.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::Screen;
use super::output::{Error, Format, print, refuse};
use crate::i18n::{Text, fold, msg};
use crate::reply::Line;
use crate::rules::edition::Edition;
use crate::rules::homebrew;
use crate::rules::lookup::{BEFORE_PART, Part, Subject, SubjectKind};
use crate::rules::profile::Profile;
use crate::rules::terms::excerpt;
use crate::table::input::subjects;
use crate::table::view::card::Card;

const MAX_SUGGESTED: usize = 5;

pub fn lookup(edition: Edition, name: &str, format: Format, screen: Screen) -> Result<(), Error> {
    let mut found = named(edition, name);
    if found.is_empty()
        && let Some((whole, part)) = name.split_once(BEFORE_PART)
    {
        let wholes = named(edition, whole);
        if let Some((entry, card)) = monster_part(&wholes, part) {
            return print_part(&entry, card, format, screen);
        }
        found.extend(wholes.first().and_then(|subject| subject.feature(part)));
    }
    let Some((&subject, others)) = found.split_first() else {
        return Err(refuse(screen.say(unknown(edition, name, screen))));
    };
    if format == Format::Json {
        let mut object = describe(subject, screen);
        if !others.is_empty() {
            object["also"] = others.iter().map(|other| describe(other, screen)).collect();
        }
        return print(object);
    }
    let mut lines = Card::of(subject, &Profile::default()).whole();
    if !others.is_empty() {
        lines.push(Line::aside(msg!("card-see-also", list = labels(others, screen))));
    }
    print(screen.lines(&lines, &[]))
}

/// Those of this whole name, or else the other edition's monster of that name.
fn named(edition: Edition, name: &str) -> Vec<&'static Subject> {
    let found = subjects::named(edition, name);
    if found.is_empty() {
        subjects::named(edition, &format!("{name} {}", edition.other()))
    } else {
        found
    }
}

/// Prints what has this name in the rule format.
pub fn export(edition: Edition, name: &str, screen: Screen) -> Result<(), Error> {
    let found = named(edition, name);
    let of_part = || {
        let (whole, part) = name.split_once(BEFORE_PART)?;
        let wholes = named(edition, whole);
        let Some((entry, _)) = monster_part(&wholes, part) else {
            return homebrew::export::subject(wholes.first()?.feature(part)?);
        };
        let monster = wholes.iter().find(|it| it.kind == SubjectKind::Monster)?;
        homebrew::export::part(&monster.sheet().into(), &entry.name)
    };
    let cause = match found.iter().copied().find_map(homebrew::export::subject).or_else(of_part) {
        Some(rules) => return Ok(write!(io::stdout(), "{rules}")?),
        None if found.is_empty() => unknown(edition, name, screen),
        None => msg!("own-rules-lacking", name = name.to_owned()).into(),
    };
    Err(refuse(screen.say(cause)))
}

/// The trait or the action of this name, of the monster among `wholes`.
fn monster_part(wholes: &[&Subject], name: &str) -> Option<(Part, Card)> {
    let monster = wholes.iter().find(|it| it.kind == SubjectKind::Monster)?;
    let part = monster.parts().into_iter().find(|it| fold(&it.name) == fold(name))?;
    let profile = Profile::from(monster.sheet());
    let card = Card::of_own(&profile, profile.activities(), &part.name)?;
    Some((part, card))
}

fn print_part(part: &Part, card: Card, format: Format, screen: Screen) -> Result<(), Error> {
    match format {
        Format::Text => print(screen.lines(&card.whole(), &[])),
        Format::Json => print(json!({
            "name": part.name,
            "kind": "entry",
            "automation": part.automation,
            "card": plain_lines(card, screen),
        })),
    }
}

fn plain_lines(card: Card, screen: Screen) -> Vec<String> {
    card.whole().iter().map(|line| line.text.plain(screen.locale)).collect()
}

fn describe(subject: &Subject, screen: Screen) -> Value {
    let mut object = json!({
        "name": subject.name,
        "kind": subject.kind.key(),
        "automation": subject.automation(),
        "card": plain_lines(Card::of(subject, &Profile::default()), screen),
    });
    match subject.kind {
        SubjectKind::Spell => object["level"] = json!(subject.pages()[0].activity().level),
        SubjectKind::Monster
        | SubjectKind::Class
        | SubjectKind::Subclass
        | SubjectKind::Species => {
            let parts = subject.parts().into_iter();
            let entries = parts.map(|it| json!({ "name": it.name, "automation": it.automation }));
            object["entries"] = entries.collect();
        }
        _ => {}
    }
    object
}

fn unknown(edition: Edition, name: &str, screen: Screen) -> Text {
    let mut near = Vec::from_iter(subjects::nearest(edition, name, |_| true));
    if near.is_empty() && !name.trim().is_empty() {
        near = subjects::fitting(edition, name);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_of_a_monster_is_found_by_its_name() {
        let troll = subjects::named(Edition::Of2024, "Troll");
        let name = |typed| monster_part(&troll, typed).map(|(part, _)| part.name);
        assert_eq!(name("regeneration").as_deref(), Some("Regeneration"));
        assert_eq!(name("Fire Breath"), None);
    }
}
