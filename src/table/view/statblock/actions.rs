//! A stat block's traits and actions, under their headings.

use super::summary::{riders, summary};
use super::words::{feet, name, recharge};
use crate::i18n::{Message, Text, msg};
use crate::reply::Line;
use crate::rules::action::{Action, Timing};
use crate::rules::model::{Activity, Automation, Note, Step};
use crate::rules::monsters;
use crate::rules::profile::Profile;
use crate::rules::sheet::Sheet;
use crate::rules::terms;
use crate::table::display::remarked;

const PARTIAL: &str = " †";
const SECTIONS: [(Timing, &str); 5] = [
    (Timing::Trait, "statblock-traits"),
    (Timing::Action, "statblock-actions"),
    (Timing::Bonus, "statblock-bonus"),
    (Timing::Reaction, "statblock-reactions"),
    (Timing::Legendary, "statblock-legendary"),
];

pub fn actions(sheet: &Sheet) -> Vec<Line> {
    let profile = Profile::from(sheet.clone());
    let partial = partial_names(sheet);
    let mut lines = Vec::new();
    for (timing, key) in SECTIONS {
        let mut section = Vec::new();
        for each in sheet.actions.iter().filter(|action| action.timing == timing) {
            section.extend(action(&profile, each, &partial));
        }
        section.extend(features(&profile, timing));
        if !section.is_empty() {
            lines.push(heading(sheet, timing, key));
            lines.append(&mut section);
        }
    }
    if !partial.is_empty() {
        let has_rules = !sheet.traits.rules.is_empty();
        let key = if has_rules { "statblock-partly" } else { "statblock-partial" };
        lines.push(Line::aside(Message::new(key)));
    }
    lines
}

/// That of the legendary actions says how many there are in a round.
fn heading(sheet: &Sheet, timing: Timing, key: &'static str) -> Line {
    let mut text = Text::from(Message::new(key));
    if timing == Timing::Legendary
        && let Some(count) = sheet.traits.legendary_uses
    {
        text.push_after(" · ", msg!("statblock-per-round", count = count));
        let in_lair = sheet.traits.legendary_lair_uses;
        text.push_after(" · ", in_lair.map(|count| msg!("statblock-in-lair", count = count)));
    }
    Line::aside(text)
}

/// The entries that have no numbers. Those with nothing but a name share the last line.
fn features(profile: &Profile, timing: Timing) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut only_named = Text::default();
    for feature in profile.traits.features.iter().filter(|feature| feature.timing == timing) {
        let title = remarked(name(&feature.name), [uses(feature.recharge, feature.per_day)]);
        let words = own_words(profile, &feature.name);
        if words.is_empty() {
            only_named.push_after(", ", title);
        } else {
            lines.push(entry(title, words));
        }
    }
    if !only_named.is_empty() {
        lines.push(Text::from("• ").then(only_named).into());
    }
    lines
}

/// `partial` has the names of the actions that are only partly applied.
fn action(profile: &Profile, action: &Action, partial: &[String]) -> Vec<Line> {
    let per_rest = action.per_rest.then(|| msg!("statblock-per-rest"));
    let mut title =
        remarked(name(&action.name), [uses(action.recharge, action.per_day), per_rest.into()]);
    if partial.contains(&action.name) {
        title.push(PARTIAL);
    }
    let mut about = if action.casts.is_empty() { summary(action) } else { spells(profile, action) };
    if let Some(activity) = profile.activity(&action.name) {
        about.push_after(" · ", distances(activity));
    }
    let mut lines = vec![entry(title, about)];
    let riders = riders(action);
    if !riders.is_empty() {
        lines.push(Text::from("↳ ").then(riders).into());
    }
    let words = own_words(profile, &action.name);
    if !words.is_empty() {
        lines.push(Line::with_brief(Text::from("📌 ").then(words), "📌 …"));
    }
    lines
}

/// `• Bite: …`, which a reply that is too long cuts down to the name.
fn entry(title: Text, about: Text) -> Line {
    let title = Text::from("• ").then(title);
    Line::with_brief(msg!("status-line", name = title.clone(), state = about), title)
}

fn spells(sheet: &Sheet, action: &Action) -> Text {
    let spell = |spell: &String| {
        let level = sheet.traits.spell_levels.get(spell);
        let level = level.map(|&level| msg!("statblock-level", level = level));
        let per_day = sheet.traits.spells_per_day.get(spell).copied();
        remarked(name(spell), [level.into(), uses(None, per_day)])
    };
    Text::join(action.casts.iter().map(spell), ", ")
}

fn uses(lowest_face: Option<u8>, per_day: Option<u8>) -> Text {
    let per_day = per_day.map(|count| msg!("statblock-per-day", count = count));
    Text::join([lowest_face.map(recharge), per_day], ", ")
}

/// The names of what is only partly applied.
fn partial_names(sheet: &Sheet) -> Vec<String> {
    if sheet.traits.rules.is_empty() {
        return sheet.actions.iter().filter(|it| it.partial).map(|it| it.name.clone()).collect();
    }
    let entries = monsters::entries(sheet).into_iter();
    let is_action = |name: &str| sheet.actions.iter().any(|action| action.name == name);
    let partial = entries.filter(|it| it.automation == Automation::Partly && is_action(&it.name));
    partial.map(|it| it.name).collect()
}

/// `reach 5 ft, range 20 ft`, or `cone 15 ft`.
fn distances(activity: &Activity) -> Text {
    let reach = activity.reach.map(|feet| msg!("statblock-reach", feet = feet.to_string()));
    let range = activity.range.map(|feet| msg!("statblock-range", feet = feet.to_string()));
    let mut text = Text::join(reach.into_iter().chain(range), ", ");
    if let Some(area) = &activity.area {
        text.push_after(", ", terms::show(&area.shape).then(" ").then(feet(area.feet)));
    }
    text
}

/// What the parser did not understand of an entry, as its GM wrote it.
fn own_words(profile: &Profile, entry: &str) -> Text {
    let traits = profile.traits().iter().filter(|it| it.name == entry);
    let mut notes: Vec<&Note> = traits.flat_map(|it| &it.left).collect();
    for step in profile.activity(entry).into_iter().flat_map(|it| it.all_steps()) {
        if let Step::Leave(note) = step
            && !notes.contains(&note)
        {
            notes.push(note);
        }
    }
    let own = notes.into_iter().filter_map(|note| match note {
        Note::Own(words) => Some(name(words)),
        Note::Known { .. } => None,
    });
    Text::join(own, " ")
}
