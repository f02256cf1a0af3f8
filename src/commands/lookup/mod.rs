//! `/lookup`, and the About button: a card for a spell, a feature, a condition or a monster.

mod finding;
mod reader;

use std::collections::BTreeSet;

use self::finding::{find, suggest_names};
use self::reader::{Found, Reader};
use crate::framework::{
    Args, Command, CommandResult, Context, Control, Feature, MAX_CHOICE_LENGTH, On, Optional,
    Required, Stop, control,
};
use crate::i18n::{Locale, Text, msg};
use crate::ids::CreatureId;
use crate::reply::{Button, Delivery, Entry, Line, Menu, Reply};
use crate::rules::book;
use crate::rules::homebrew::spelling;
use crate::rules::lookup::{BEFORE_PART, Subject};
use crate::table::controls::About;
use crate::table::offers::{self, MAX_OFFERS};
use crate::table::view::card::{self, Card};

pub const FEATURE: Feature = Feature {
    commands: &[LOOKUP],
    controls: &[
        &On(|cx, About { creature, name }| Ok(show(cx, creature, &name, 0)?.into())),
        &On(|cx, TurnCard { page, creature, name }| {
            Ok(show(cx, creature, &name, page)?.step().into())
        }),
        &On(|cx, PickPart { creature, name, .. }| {
            let part = cx.picked().first().cloned().unwrap_or_default();
            let name = if name.is_empty() { part } else { format!("{name}{BEFORE_PART}{part}") };
            Ok(show(cx, creature, &name, 0)?.into())
        }),
        &On(share),
        &On(export_rules),
    ],
};

/// Rules of more bytes than this come only as a file.
const MAX_ONE_LINE: usize = 1200;

const NAME: Required<String> =
    Optional::new("name", "option-lookup").suggesting(suggest_names).required();

const LOOKUP: Command = Command {
    path: "lookup",
    params: &[NAME.0],
    examples: &["/lookup fireball", "/lookup prone"],
    run: lookup,
};

control! {
    struct TurnCard("card", "button-more-card", Main) {
        page: usize,
        creature: CreatureId,
        name: String,
    }
    struct ShareCard("share", "button-share", Quiet) {
        page: usize,
        creature: CreatureId,
        name: String,
    }
    struct ExportRules("rules", "button-rules", Quiet) {
        creature: CreatureId,
        name: String,
    }
    struct PickPart("card-part", "menu-card-part", Quiet) {
        /// Tells the menus of one message apart.
        page: usize,
        creature: CreatureId,
        name: String,
    }
}

fn lookup(cx: &mut Context, args: &Args) -> CommandResult {
    let creature = cx.played_by(cx.me())?;
    Ok(show(cx, creature, &args.required(&NAME), 0)?.into())
}

fn show(cx: &mut Context, creature: CreatureId, typed: &str, page: usize) -> Result<Reply, Stop> {
    let reader = Reader::of(cx, creature)?;
    if typed.trim().is_empty() {
        return Ok(index(&reader));
    }
    let Found { card, name, parts, rules } = find(cx, &reader, typed.trim())?;
    let creature = reader.creature;
    let Shown { page, lines, next } = Shown::of(&card, page);
    let turn = next.map(|page| TurnCard { page, creature, name: name.clone() }.button());
    let share = ShareCard { page, creature, name: name.clone() }.button();
    let export = rules.is_some().then(|| ExportRules { creature, name: name.clone() }.button());
    let related = card.related.iter().filter(|it| reader.may_see(it)).take(MAX_OFFERS);
    let related = related.map(|subject| button(cx, &reader, subject));
    Ok(Reply::default()
        .lines(lines)
        .menus(menus(creature, &name, parts.iter().map(String::as_str)))
        .buttons(turn.into_iter().chain([share]).chain(export).chain(related)))
}

/// All that the reader's creature has, and what anyone can do.
fn index(reader: &Reader) -> Reply {
    let common = book::common_actions(reader.spellbook.edition);
    let of_book = reader.known_spells().into_iter().chain(common.to_vec());
    let names = reader.own_names().chain(of_book.map(|page| -> &str { page.name() }));
    Reply::private(msg!("card-index")).menus(menus(reader.creature, "", names))
}

fn menus<'p>(creature: CreatureId, name: &str, parts: impl Iterator<Item = &'p str>) -> Vec<Menu> {
    let mut seen = BTreeSet::new();
    let parts =
        parts.filter(|part| part.chars().count() <= MAX_CHOICE_LENGTH && seen.insert(*part));
    let entries: Vec<_> = parts.map(|part| Entry::new(card::name(part), part)).collect();
    offers::pages(&entries, |page, entries| {
        PickPart { page, creature, name: name.to_owned() }.menu(entries)
    })
}

fn share(cx: &mut Context, ShareCard { page, creature, name }: ShareCard) -> CommandResult {
    let reader = Reader::of(cx, creature)?;
    let Shown { lines, next, .. } = Shown::of(&find(cx, &reader, &name)?.card, page);
    let turn = next.map(|page| TurnCard { page, creature, name }.button());
    let by = Line::aside(msg!("card-shared-by", name = cx.request.actor.name.clone()));
    let reply = Reply::new(Delivery::Public).lines(lines).line(by);
    Ok(reply.buttons(turn).into())
}

/// As a file, and for a phone also as one line that can be copied.
fn export_rules(cx: &mut Context, ExportRules { creature, name }: ExportRules) -> CommandResult {
    let reader = Reader::of(cx, creature)?;
    let Found { name, rules, .. } = find(cx, &reader, &name)?;
    let rules = rules.ok_or_else(|| msg!("own-rules-lacking", name = name.clone()))?;
    let line = spelling::on_one_line(&rules).filter(|line| line.len() <= MAX_ONE_LINE);
    let name = card::name(&name);
    let reply = Reply::private(msg!("own-rules-exported", name = name.clone()))
        .lines(line.map(Text::code))
        .line(Line::aside(msg!("own-rules-how-to-import")));
    Ok(Reply { file: Some(card::rules_file(name, rules)), ..reply }.into())
}

/// One page of a card.
struct Shown {
    page: usize,
    lines: Vec<Line>,
    /// The page that follows it, if the card has several. The first follows the last.
    next: Option<usize>,
}

impl Shown {
    /// A page that the card does not have is taken for the first.
    fn of(card: &Card, page: usize) -> Self {
        let mut pages = card.pages();
        let count = pages.len();
        let page = if page < count { page } else { 0 };
        let mut shown = Self { page, lines: pages.swap_remove(page), next: None };
        if count > 1 {
            shown.lines.push(Line::aside(msg!("card-page", page = page + 1, count = count)));
            shown.next = Some((page + 1) % count);
        }
        shown
    }
}

fn button(cx: &Context, reader: &Reader, subject: &Subject) -> Button {
    let about = card::about(reader.creature, &reader.label(subject, Locale::ENGLISH));
    about.labelled(reader.label(subject, cx.request.locale))
}
