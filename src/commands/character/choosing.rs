//! The menus for a character's equipment, species, subclass and other choices.

use super::making::{self, own_sheet};
use super::{stored, view};
use crate::framework::{CommandResult, Context, Control, Stop, control};
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::reply::{Button, Entry, Line, Menu, Reply};
use crate::rules::character::features::Part;
use crate::rules::character::{Offered, Topic};
use crate::rules::format::Word as _;
use crate::rules::sheet::Sheet;
use crate::table::{display, offers};

/// A topic's entry names this many of its picks.
const MAX_NAMED: usize = 3;

control! {
    /// With no topic it is the menu of topics, or the button that opens that.
    pub struct OpenTopic("choices", "button-choices", Quiet) { creature: CreatureId, topic: String }
    pub struct PickChoices("chosen", "menu-choose", Quiet) {
        creature: CreatureId,
        topic: String,
        page: usize,
    }
}

pub fn button(creature: CreatureId) -> Button {
    OpenTopic { creature, topic: String::new() }.button()
}

/// A button for each choice that the sheet has gained since `before`, and has yet to make.
pub fn buttons(creature: CreatureId, before: &Sheet, after: &Sheet) -> Vec<Button> {
    let old = before.topics();
    let is_new = |topic: &Topic| match topic {
        Topic::Spells(_) => !old.contains(topic),
        Topic::Increase => after.build.open_increases > before.build.open_increases,
        _ => after.is_open(*topic) && after.picks(*topic) > before.picks(*topic),
    };
    let button =
        |topic: Topic| OpenTopic { creature, topic: topic.key() }.button().labelled(topic.name());
    after.topics().into_iter().filter(is_new).map(button).collect()
}

fn find(sheet: &Sheet, key: &str) -> Option<Topic> {
    sheet.topics().into_iter().find(|topic| topic.key() == key)
}

pub fn open(cx: &mut Context, OpenTopic { creature, topic }: OpenTopic) -> CommandResult {
    let sheet = own_sheet(cx, creature)?;
    let key = cx.picked().first().cloned().unwrap_or(topic);
    let topic = find(&sheet, &key);
    if topic.is_none() && !key.is_empty() {
        return Err(msg!("choice-made").into());
    }
    Ok(panel(cx, creature, &sheet, topic, Vec::new())?.into())
}

pub fn pick(cx: &mut Context, PickChoices { creature, topic, page }: PickChoices) -> CommandResult {
    let before = own_sheet(cx, creature)?;
    let topic = find(&before, &topic).ok_or_else(|| msg!("choice-made"))?;
    let offered = before.offered(topic);
    let shown =
        offered.chunks(Menu::MAX_ENTRIES).nth(page).ok_or_else(|| msg!("outdated-button"))?;
    let mut after = before.clone();
    after.pick(topic, shown, cx.picked())?;
    if after == before {
        return Ok(panel(cx, creature, &after, Some(topic), Vec::new())?.into());
    }
    let undo = stored::save(cx, creature, &after)?;
    // A species may bring a lineage to pick.
    let old = before.topics();
    let brought = after.topics().into_iter().find(|it| !old.contains(it) && after.is_open(*it));
    let next = brought.or_else(|| find(&after, &topic.key()));
    let news = view::changes(&before, &after);
    Ok(panel(cx, creature, &after, next, news)?.buttons([undo]).into())
}

/// The menus of one topic, and a menu of all topics.
fn panel(
    cx: &mut Context,
    creature: CreatureId,
    sheet: &Sheet,
    topic: Option<Topic>,
    news: Vec<Line>,
) -> Result<Reply, Stop> {
    let title = Text::join([Text::from("📜 ").then(cx.label(creature)?), sheet.classes()], " · ");
    let mut reply = Reply::private(title).lines(news).step();
    reply = match topic {
        Some(topic) => {
            reply.line(Line::aside(hint(sheet, topic))).menus(menus(creature, sheet, topic))
        }
        None => reply.line(Line::aside(msg!("choose-optional"))),
    };
    let entries = sheet.topics().into_iter().map(|topic| topic_entry(sheet, topic));
    let topics = OpenTopic { creature, topic: String::new() }.menu(entries);
    let topics = Menu { prompt: msg!("menu-choose").into(), ..topics };
    Ok(reply.menus([topics]).buttons([making::back_to_sheet(creature)]))
}

fn hint(sheet: &Sheet, topic: Topic) -> Text {
    let how = match (topic, sheet.picks(topic)) {
        (Topic::Increase, _) => msg!("choose-increase-hint", count = sheet.build.open_increases),
        (Topic::Armor, _) => msg!("choose-armor-hint"),
        (Topic::Weapons, _) => msg!("choose-weapons-hint"),
        (_, Some(count)) => msg!("choose-count", count = count),
        (_, None) => msg!("choose-any"),
    };
    msg!("status-line", name = topic.name(), state = how).into()
}

fn menus(creature: CreatureId, sheet: &Sheet, topic: Topic) -> Vec<Menu> {
    let entry = |it: Offered| Entry {
        label: it.label,
        value: it.key.to_owned(),
        detail: it.detail,
        is_picked: it.is_picked,
    };
    let entries: Vec<_> = sheet.offered(topic).into_iter().map(entry).collect();
    let picked = |entries: &[Entry]| entries.iter().filter(|it| it.is_picked).count();
    let most = match topic {
        Topic::Armor => 2,
        _ => sheet.picks(topic).unwrap_or(usize::MAX),
    };
    let room = most.saturating_sub(picked(&entries));
    offers::pages(&entries, |page, entries| {
        let most = picked(&entries).saturating_add(room).max(1);
        let menu = PickChoices { creature, topic: topic.key(), page }.menu(entries);
        Menu { prompt: topic.name(), ..menu.picking(0, most) }
    })
}

fn topic_entry(sheet: &Sheet, topic: Topic) -> Entry {
    let picked: Vec<_> = sheet.offered(topic).into_iter().filter(|it| it.is_picked).collect();
    let more = picked.len().saturating_sub(MAX_NAMED);
    let mut detail = Text::join(picked.into_iter().take(MAX_NAMED).map(|it| it.label), ", ");
    detail.push_after(" ", (more > 0).then(|| format!("(+{more})")));
    detail.push_after(" · ", sheet.is_open(topic).then(|| msg!("choose-open")));
    Entry { detail, ..Entry::new(topic.name(), topic.key()) }
}

/// Lines for what a change has brought: features, and points for ability scores.
pub fn gained(before: &Sheet, after: &Sheet) -> Vec<Line> {
    let mut lines = Vec::new();
    let features = new_features(before, after);
    if !features.is_empty() {
        let list = Text::join(features.into_iter().map(display::action), ", ");
        lines.push(msg!("features-gained", list = list).into());
    }
    let old = before.parts();
    let mut parts = after.parts();
    let points = |parts: &[Part]| parts.iter().filter(|it| **it == Part::ScorePoint).count();
    if points(&parts) > points(&old) {
        lines.push(Line::aside(msg!("features-point")));
    }
    // A new species brings all of its increases, even those that the old one had too.
    if before.build.species == after.build.species {
        parts.retain(|it| !old.contains(it));
    }
    if let Some(Part::Raises(ability, _)) = parts.iter().find(|it| matches!(it, Part::Raises(..))) {
        let list = Part::raised_scores(parts.iter());
        lines.push(Line::aside(msg!("features-raises", list = list, score = ability.word())));
    }
    lines
}

/// The features that a change has brought, other than those that were picked by name.
fn new_features(before: &Sheet, after: &Sheet) -> Vec<&'static str> {
    let old = before.features();
    let mut names = Vec::new();
    for held in after.features() {
        let name = held.feature.name;
        let is_named = after.build.chosen.contains(name) || before.build.removed.contains(name);
        let had = old.iter().any(|it| {
            let is_of_other_edition = it.feature.edition != held.feature.edition;
            std::ptr::eq(it.feature, held.feature) || is_of_other_edition && it.feature.name == name
        });
        if !is_named && !had && !names.contains(&name) {
            names.push(name);
        }
    }
    names
}
