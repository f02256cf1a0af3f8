//! `/lookup`, and the About button: a card for a spell, a feature, a condition or a monster.

use std::collections::BTreeSet;

use crate::framework::{
    Args, Call, Command, CommandResult, Context, Control, Feature, MAX_CHOICE_LENGTH, MAX_CHOICES,
    On, Optional, Required, Stop, control, refuse,
};
use crate::i18n::{Locale, Text, fold, msg};
use crate::ids::CreatureId;
use crate::records::NotLoaded;
use crate::reply::{Button, Choice, Delivery, Entry, Line, Menu, Reply};
use crate::rules::book::{self, Page, Spellbook};
use crate::rules::homebrew::{OwnSpell, export, spelling};
use crate::rules::lookup::{BEFORE_PART, Subject, SubjectKind};
use crate::rules::model::{Activity, Written};
use crate::rules::monsters;
use crate::rules::profile::Profile;
use crate::rules::sheet::Sheet;
use crate::rules::terms;
use crate::table::controls::{About, Guard};
use crate::table::display;
use crate::table::input::names::is_part_of;
use crate::table::input::{choice, subjects, suggest};
use crate::table::offers::{self, MAX_OFFERS};
use crate::table::state::{access, own_monsters, own_spells};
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

/// After a name, it asks for the book's card and not the table's.
const OF_SRD: &str = " (SRD)";

/// In bytes, of rules that are shown in a message.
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

/// Whoever asks, and the creature whose numbers they are shown.
struct Reader {
    creature: CreatureId,
    profile: Profile,
    /// What its sheet and its conditions let it do.
    usable: Vec<Written<Activity>>,
    spellbook: Spellbook,
    is_gm: bool,
}

struct Found {
    card: Card,
    /// What finds it again.
    name: String,
    /// A monster's traits and actions, or a class's features, each of which has a card too.
    parts: Vec<String>,
    /// In their own format.
    rules: Option<String>,
}

impl Reader {
    /// Their own character stands in for a creature that is not theirs to look at.
    fn of(cx: &mut Context, creature: CreatureId) -> Result<Self, NotLoaded> {
        let creature =
            if access::controls(cx, creature)? { creature } else { cx.played_by(cx.me())? };
        let own = cx.participant(creature);
        let is_gm = access::runs_here(cx)?;
        let own = own?;
        let usable = own.usable().into_iter().map(|it| it.activity).collect();
        let spellbook = cx.spellbook()?.and(own.profile.own_spells());
        Ok(Self { creature, profile: own.profile, usable, spellbook, is_gm })
    }

    /// A monster is for GMs, and for those who may take its form.
    fn may_see(&self, subject: &Subject) -> bool {
        if subject.kind != SubjectKind::Monster || self.is_gm {
            return true;
        }
        let spells = self.known_spells().into_iter().map(Page::activity);
        let mut own = self.usable.iter().map(|it| &**it).chain(spells);
        let is_form = |it: &Activity| choice::is_form_of(subject.edition, it, &subject.name);
        !subject.is_borrowed && own.any(is_form)
    }

    fn known_spells(&self) -> Vec<&Page> {
        self.profile.known_spells(&self.spellbook)
    }

    fn own_names(&self) -> impl Iterator<Item = &str> {
        let actions = self.usable.iter().map(|it| it.name.as_str());
        actions.chain(self.profile.traits().iter().map(|it| it.name.as_str()))
    }

    fn own(&self, typed: &str) -> Option<Found> {
        let name = self.own_names().find(|name| fold(name) == fold(typed))?;
        let card = Card::of_own(&self.profile, &self.usable, name)?;
        let rules = export::part(&self.profile, name);
        Some(Found { card, name: name.to_owned(), parts: Vec::new(), rules })
    }

    fn own_spell(&self, cx: &mut Context, page: &Page) -> Result<Found, NotLoaded> {
        let of_sheet = || OwnSpell { page: page.clone(), text: Vec::new() };
        let spell = own_spells::find(cx, page.name())?.unwrap_or_else(of_sheet);
        let knower = self.known_spells().contains(&page).then_some(&self.profile);
        let card = Card::of_own_spell(page, self.spellbook.edition, knower).with_text(&spell.text);
        let rules = Some(export::own_spell(&spell));
        Ok(Found { card, name: page.name().to_owned(), parts: Vec::new(), rules })
    }

    /// What finds a subject, even if a spell of the table's own has taken its name.
    fn label(&self, subject: &Subject, locale: Locale) -> String {
        let label = subjects::label(subject, locale);
        if self.spellbook.own_spell(&label).is_some() {
            return format!("{}{OF_SRD}", subject.name);
        }
        label
    }

    fn subject(&self, subject: &'static Subject) -> Found {
        let name = self.label(subject, Locale::ENGLISH);
        let parts = subject.parts().into_iter().map(|part| part.name).collect();
        Found {
            card: Card::of(subject, &self.profile),
            name,
            parts,
            rules: export::subject(subject),
        }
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
    let (page, lines, more) = page_of(&card, page);
    let turn = more.map(|page| TurnCard { page, creature, name: name.clone() }.button());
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
    let of_book = reader
        .known_spells()
        .into_iter()
        .chain(book::common_actions(reader.spellbook.edition).to_vec());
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
    let (_, lines, more) = page_of(&find(cx, &reader, &name)?.card, page);
    let turn = more.map(|page| TurnCard { page, creature, name }.button());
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

/// The page that there is for that number, its lines, and the one that follows it.
fn page_of(card: &Card, page: usize) -> (usize, Vec<Line>, Option<usize>) {
    let mut pages = card.pages();
    let count = pages.len();
    let page = if page < count { page } else { 0 };
    let mut lines = pages.swap_remove(page);
    if count > 1 {
        lines.push(Line::aside(msg!("card-page", page = page + 1, count = count)));
    }
    (page, lines, (count > 1).then_some((page + 1) % count))
}

fn button(cx: &Context, reader: &Reader, subject: &Subject) -> Button {
    let about = card::about(reader.creature, &reader.label(subject, Locale::ENGLISH));
    about.labelled(reader.label(subject, cx.request.locale))
}

fn find(cx: &mut Context, reader: &Reader, typed: &str) -> Result<Found, Stop> {
    let in_book = typed.strip_suffix(OF_SRD).unwrap_or(typed);
    let named = subjects::named(reader.spellbook.edition, in_book);
    let mut allowed: Vec<_> = named.iter().copied().filter(|it| reader.may_see(it)).collect();
    allowed.sort_by_key(|it| (it.gives_way(), it.kind, !it.is_held_by(&reader.profile)));
    let is_monsters_action = reader.creature.is_monster() && reader.own(typed).is_some();
    if !is_monsters_action && let Some(page) = reader.spellbook.own_spell(typed) {
        let mut found = reader.own_spell(cx, page)?;
        found.card.related.splice(..0, allowed);
        return Ok(found);
    }
    // The book's card of a character's spell or feature also tells how it grows.
    let is_of_book = !reader.creature.is_monster()
        && allowed
            .first()
            .is_some_and(|it| fold(&it.name) == fold(typed) && !it.pages().is_empty());
    if !is_of_book && let Some(mut found) = reader.own(typed) {
        found.card.related.extend(allowed);
        return Ok(found);
    }
    if let Some(sheet) = own_monster(cx, reader, typed)?
        && allowed.first().is_none_or(|it| it.kind == SubjectKind::Monster)
    {
        let parts = monsters::entries(&sheet).into_iter().map(|it| it.name).collect();
        let rules = Some(export::monster(&sheet));
        return Ok(Found { card: Card::of_monster(&sheet), name: sheet.name, parts, rules });
    }
    if let Some((first, others)) = allowed.split_first() {
        let mut found = reader.subject(first);
        found.card.related.splice(..0, others.iter().copied());
        return Ok(found);
    }
    if !named.is_empty() {
        return refuse(msg!("card-for-gms"));
    }
    if let Some(found) = part(cx, reader, typed)? {
        return Ok(found);
    }
    let mut fitting = subjects::fitting(reader.spellbook.edition, typed);
    fitting.retain(|subject| reader.may_see(subject));
    let own = reader.spellbook.own.iter().filter(|page| is_part_of(typed, page.name()));
    let own: Vec<_> = own.collect();
    fitting.retain(|subject| reader.spellbook.own_spell(&subject.name).is_none());
    match (&own[..], subjects::only(&fitting, typed)) {
        ([only], _) if fitting.iter().all(|it| it.is_borrowed) => Ok(reader.own_spell(cx, only)?),
        ([], Some(only)) => Ok(reader.subject(only)),
        _ => {
            let of_book = fitting.iter().map(|it| subjects::label(it, cx.request.locale));
            let names = own.iter().map(|page| page.name().to_owned()).chain(of_book);
            Err(unknown(cx, reader, typed, names.take(2 * MAX_OFFERS).collect()).into())
        }
    }
}

fn own_monster(cx: &mut Context, reader: &Reader, name: &str) -> Result<Option<Sheet>, NotLoaded> {
    if !reader.is_gm {
        return Ok(None);
    }
    Ok(own_monsters::find(cx, name)?.map(|(_, sheet)| sheet))
}

fn part(cx: &mut Context, reader: &Reader, typed: &str) -> Result<Option<Found>, Stop> {
    let Some((whole, part)) = typed.split_once(BEFORE_PART) else { return Ok(None) };
    let named = subjects::named(reader.spellbook.edition, whole);
    if let Some(feature) = named.first().and_then(|subject| subject.feature(part)) {
        return Ok(Some(reader.subject(feature)));
    }
    let of_srd = || {
        Some(named.iter().find(|it| it.kind == SubjectKind::Monster && reader.may_see(it))?.sheet())
    };
    let Some(sheet) = own_monster(cx, reader, whole)?.or_else(of_srd) else { return Ok(None) };
    let mut entries = monsters::entries(&sheet).into_iter();
    let Some(entry) = entries.find(|it| fold(&it.name) == fold(part)) else { return Ok(None) };
    let profile = Profile::from(sheet);
    let card = Card::of_own(&profile, profile.activities(), &entry.name);
    let card = card.ok_or_else(|| msg!("card-only-named", name = entry.name.clone()))?;
    let rules = export::part(&profile, &entry.name);
    Ok(Some(Found { card, name: typed.to_owned(), parts: Vec::new(), rules }))
}

fn unknown(cx: &Context, reader: &Reader, typed: &str, fitting: Vec<String>) -> Reply {
    let quoted = display::quote(typed);
    let offer = |label: String| {
        let call = Call::new(LOOKUP.path).with(NAME.0.name, &label);
        offers::button(Guard::Always, call, Text::from(label))
    };
    if !fitting.is_empty() {
        let offered = fitting.into_iter().map(offer);
        return Reply::private(msg!("card-which", typed = quoted)).buttons(offered);
    }
    let own = terms::nearest(typed, reader.spellbook.own.iter().map(Page::name));
    let nearest = own.map(str::to_owned).or_else(|| {
        let subject = subjects::nearest(reader.spellbook.edition, typed, |it| reader.may_see(it))?;
        Some(subjects::label(subject, cx.request.locale))
    });
    Reply::private(msg!("card-unknown", typed = quoted))
        .line(Line::aside(msg!("card-how-to-add")))
        .buttons(nearest.map(offer))
}

/// What their character has comes first.
fn suggest_names(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    let creature = cx.played_by(cx.me())?;
    let reader = Reader::of(cx, creature)?;
    let known = reader.known_spells();
    let is_known = |subject: &Subject| known.iter().any(|page| page.name() == subject.name);
    let mut fitting = subjects::fitting(reader.spellbook.edition, typed);
    fitting.sort_by_key(|subject| !is_known(subject));
    let allowed = fitting.into_iter().filter(|subject| reader.may_see(subject)).take(MAX_CHOICES);
    let labels = allowed.map(|subject| subjects::label(subject, cx.request.locale));

    let own_spells = reader.spellbook.own.iter().map(Page::name);
    let mut choices = suggest::names(reader.own_names().chain(own_spells), typed);
    choices.extend(labels.map(|label| Choice::verbatim(&label)));
    if reader.is_gm {
        choices.splice(..0, suggest::names(own_monsters::names(cx, typed)?, typed));
    }
    Ok(choices)
}
