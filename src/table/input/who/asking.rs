//! Helping someone to name a creature: autocomplete, menus, and refusals with offers.

use super::roster::{Known, Markers, Miss};
use super::{Roster, Search, comparable};
use crate::framework::{Context, Control, MAX_CHOICE_LENGTH, MAX_CHOICES, Stop};
use crate::i18n::{Message, Text, msg};
use crate::ids::{CreatureId, Scope};
use crate::records::NotLoaded;
use crate::reply::{Button, Choice, Entry, Menu, Reply};
use crate::rules::terms::nearest;
use crate::rules::vocabulary::{SEPARATORS, means_everyone};
use crate::table::controls::{FillMembers, Guard};
use crate::table::display;
use crate::table::input::suggest::{matches, split_last};
use crate::table::offers::{self, MAX_OFFERS};
use crate::table::view::status::{self, Status};

/// A longer name is offered by its tag, to leave room in the button's id.
const MAX_OFFERED_NAME: usize = 30;
/// More tags than these would not fit in one button's id.
const MAX_OFFERED_TAGS: usize = 12;

/// The refusal of one name of a list, with a button for each creature that may have been meant.
pub(super) fn refusal(
    cx: &Context,
    search: &Search,
    roster: &Roster,
    piece: &str,
    miss: Miss,
    elsewhere: &[Known],
) -> Stop {
    let offer = |text: &str, label: Text| {
        let call = cx.call_with(search.option.name, search.typed.replacen(piece, text, 1));
        offers::button(cx.once(), call, label)
    };
    let which = Reply::private(msg!("who-ambiguous", typed = display::quote(piece)));
    let reply = match miss {
        Miss::Refused(message) => return message.into(),
        Miss::Ambiguous(several) => which.buttons(candidate_buttons(roster, &several, offer)),
        Miss::Unknown(name) if means_everyone(&name) => {
            let meanings = meanings_of_everyone(cx, roster);
            which.buttons(meanings.iter().map(|words| offer(words, words.clone().into())))
        }
        Miss::Unknown(name) => {
            let unknown = msg!("who-unknown", typed = display::quote(&name));
            let near = nearly_named(roster, elsewhere, &name);
            with_member_menu(cx, search, piece, unknown)
                .buttons(candidate_buttons(roster, &near, offer))
        }
    };
    reply.into()
}

/// The party and the monsters, or either, as far as there are any.
fn meanings_of_everyone(cx: &Context, roster: &Roster) -> Vec<String> {
    let [party, monsters] = group_words(cx);
    let mut meanings = vec![format!("{party}, {monsters}"), party, monsters];
    meanings.retain(|it| it.split(", ").all(|word| matches!(roster.exactly(word), Ok(Some(_)))));
    meanings
}

/// Those whose names `typed` is a misspelling or a part of.
fn nearly_named(roster: &Roster, elsewhere: &[Known], typed: &str) -> Vec<Known> {
    let slip = nearest(typed, roster.all.iter().map(|it| it.target.name.as_str()));
    let is_near =
        |it: &&Known| Some(it.target.name.as_str()) == slip || matches(&it.target.name, typed);
    let here = roster.all.iter().filter(is_near);
    here.chain(elsewhere.iter().filter(|it| it.is_partly(typed))).cloned().collect()
}

/// One for each, and for several monsters one for all of them. `offer` takes a name and a label.
fn candidate_buttons(
    roster: &Roster,
    candidates: &[Known],
    offer: impl Fn(&str, Text) -> Button,
) -> Vec<Button> {
    let are_monsters =
        candidates.len() > 1 && candidates.iter().all(|it| it.target.id.is_monster());
    let mut buttons = Vec::new();
    for known in candidates.iter().take(MAX_OFFERS - usize::from(are_monsters)) {
        let label = roster.label(known);
        let is_long = label.len() > MAX_OFFERED_NAME && known.target.id.is_monster();
        buttons.push(offer(if is_long { &known.tag } else { &label }, label.clone().into()));
    }
    if are_monsters && candidates.len() <= MAX_OFFERED_TAGS {
        let tags: Vec<_> = candidates.iter().map(|it| it.tag.as_str()).collect();
        buttons.push(offer(&tags.join(","), msg!("button-all", count = tags.len()).into()));
    }
    buttons
}

/// `party` and `monsters`, in the caller's language.
fn group_words(cx: &Context) -> [String; 2] {
    ["words-for-party", "words-for-monsters"].map(|key| cx.request.locale.words(key).swap_remove(0))
}

pub(super) fn stranger(cx: &Context, search: &Search, mention: &str) -> Stop {
    with_member_menu(cx, search, mention, msg!("who-stranger")).into()
}

/// A refusal with Discord's menu of members, in which even someone who has never used the bot can
/// be picked.
fn with_member_menu(cx: &Context, search: &Search, piece: &str, cause: Message) -> Reply {
    let option = search.option.name;
    let others = search.typed.replacen(piece, "", 1);
    let call = cx.call_with(option, others.trim_matches(SEPARATORS).trim());
    let menu = FillMembers { guard: cx.once(), option: option.to_owned(), call }.member_menu();
    match cx.scope() {
        Scope::Direct(_) => Reply::private(cause),
        _ => Reply::private(cause).menus([menu.picking(1, Menu::MAX_ENTRIES)]),
    }
}

/// Menus of [`target_entries`], for `who` of the running command.
pub fn target_menus(
    cx: &mut Context,
    guard: Guard,
    max: usize,
    rank: impl Fn(CreatureId) -> Option<u8>,
) -> Result<Vec<Menu>, NotLoaded> {
    let entries = target_entries(cx, rank)?;
    Ok(offers::fill(cx, guard, "who", msg!("menu-targets"), &entries, max))
}

/// Those here who are still in the game. Those for whom `rank` is lower come first, and those for
/// whom it is `None` are left out.
pub fn target_entries(
    cx: &mut Context,
    rank: impl Fn(CreatureId) -> Option<u8>,
) -> Result<Vec<Entry>, NotLoaded> {
    let roster = Roster::here(cx)?;
    let mut known: Vec<_> = roster.all.iter().filter(|it| rank(it.target.id).is_some()).collect();
    known.sort_by_key(|it| rank(it.target.id));
    cx.prefetch(known.iter().map(|it| it.target.id))?;
    let party = cx.party()?;
    let mut entries = Vec::new();
    for known in known {
        let id = known.target.id;
        let name = &known.target.name;
        let creature = &cx.creature(id)?;
        let mortality = cx.mortality(id)?;
        let status = Status { id, name, creature, mortality, shows_numbers: !id.is_monster() };
        if status.is_gone() || !party.contains(&id) && cx.combatant(id)?.is_none() {
            continue;
        }
        let mut detail = Text::default();
        if id.is_monster() {
            detail.push(status.state());
        } else {
            detail.push(status::fraction(&creature.vitals));
            detail.push_after(" · ", status::temp(&creature.vitals));
        }
        detail.push_after(" · ", status.lasting());
        entries.push(Entry { detail, ..Entry::new(roster.label(known), cx.handle(id)?) });
    }
    Ok(entries)
}

pub fn suggest(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    complete(cx, typed, Markers::LeftOut)
}

pub fn suggest_in_order(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    complete(cx, typed, Markers::Included)
}

/// Completes the last name of a list. Each label is its own value, since the client may send either.
fn complete(cx: &mut Context, typed: &str, markers: Markers) -> Result<Vec<Choice>, NotLoaded> {
    let roster = Roster::load(cx, markers)?;
    let (listed, last) = split_last(typed);
    let bare = last.trim_start_matches('@');
    let elsewhere = roster.elsewhere(cx, last)?;
    let wanted = comparable(bare);
    let fits = |it: &&Known| comparable(&it.target.name).contains(&wanted) || it.is_partly(bare);
    let mut here: Vec<_> = roster.all.iter().filter(fits).collect();
    // Enter takes the first, so a name that starts this way comes before one that merely holds it.
    here.sort_by_key(|it| !comparable(&it.target.name).starts_with(&wanted));
    let is_whole = matches!(roster.exactly(last), Ok(Some(_)))
        || roster.plural(last).is_some_and(|all| here.is_empty() && !all.is_empty());
    let mut names = Vec::new();
    if is_whole {
        names.push(last.to_owned());
    }
    let fitting = here.into_iter().chain(elsewhere.iter().filter(fits));
    for known in fitting.filter(|it| !it.target.name.is_empty()) {
        let label = roster.label(known);
        let is_too_long = listed.chars().count() + label.chars().count() > MAX_CHOICE_LENGTH;
        names.push(if is_too_long { known.tag.clone() } else { label });
    }
    let words = group_words(cx)
        .into_iter()
        .filter(|word| matches(word, last) && matches!(roster.exactly(word), Ok(Some(_))));
    let room = names.len().min(MAX_CHOICES - 2);
    names.splice(room..room, words);
    Ok(names.iter().map(|name| Choice::verbatim(&format!("{listed}{name}"))).collect())
}
