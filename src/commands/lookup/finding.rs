//! Which card a name stands for.

use super::reader::{Found, OF_SRD, Reader};
use super::{LOOKUP, NAME};
use crate::framework::{Call, Context, MAX_CHOICES, Stop, refuse};
use crate::i18n::{Text, fold, msg};
use crate::records::NotLoaded;
use crate::reply::{Choice, Line, Reply};
use crate::rules::book::Page;
use crate::rules::homebrew::export;
use crate::rules::lookup::{BEFORE_PART, Subject, SubjectKind};
use crate::rules::profile::Profile;
use crate::rules::sheet::Sheet;
use crate::rules::{monsters, terms};
use crate::table::controls::Guard;
use crate::table::display;
use crate::table::input::names::is_part_of;
use crate::table::input::{subjects, suggest};
use crate::table::offers::{self, MAX_OFFERS};
use crate::table::state::own_monsters;
use crate::table::view::card::Card;

/// The table's own spells come first, then what the reader's creature has, then the table's own
/// monsters, and then the book.
pub fn find(cx: &mut Context, reader: &Reader, typed: &str) -> Result<Found, Stop> {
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
    by_part_of_name(cx, reader, typed)
}

/// The one card whose name `typed` is a part of. If there are several, the refusal offers them.
fn by_part_of_name(cx: &mut Context, reader: &Reader, typed: &str) -> Result<Found, Stop> {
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

/// The card of one feature of a class, or of one trait or action of a monster.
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
pub fn suggest_names(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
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
