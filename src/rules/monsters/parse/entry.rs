//! Turns each entry into an action, or else a feature that is known by name.

use super::block::Entry;
use super::grammar::{Extent, Monster, Rules};
use super::unused::Held;
use super::{Reading, Unread, bounded, casting, multiattack, number, rolls};
use crate::health::DamageType;
use crate::rules::action::{Action, Feature, Timing, Traits};
use crate::rules::character::name;
use crate::rules::profile::MAX_RULES;
use crate::rules::sheet::{MAX_ACTIONS, MAX_HP};
use crate::rules::terms::DAMAGE_TYPES;

const MAX_ENTRIES: usize = 2 * MAX_ACTIONS;

pub fn read_all(entries: &[Entry], reading: &mut Reading) {
    if entries.len() > MAX_ENTRIES {
        reading.note(Unread::More);
    }
    let entries = &entries[..entries.len().min(MAX_ENTRIES)];
    let mut actions = actions(entries, reading);
    let mut usable: Vec<_> =
        actions.iter().filter(|action| is_usable(action)).take(MAX_ACTIONS).cloned().collect();
    for (entry, action) in entries.iter().zip(&mut actions) {
        if !is_usable(action) && !multiattack::read(entry, entries, &usable, action) {
            reading.note(Unread::Entry(action.name.clone()));
        }
    }
    let passive = write_rules(entries, &actions, reading);
    usable.retain(|action| !passive.contains(&action.name));

    // A full sheet drops a Multiattack before an attack, so that none names a missing action.
    let mut room = MAX_ACTIONS - usable.len();
    let has_saves = usable.iter().any(|action| action.save.is_some());
    for (entry, action) in entries.iter().zip(actions) {
        if has_saves && entry.only_lists_breaths() {
            continue;
        }
        let sheet = &mut reading.sheet;
        let makes_others = !action.makes.is_empty();
        let is_action = makes_others || (is_usable(&action) && !passive.contains(&action.name));
        if usable.iter().any(|kept| kept.name == action.name) || (makes_others && room > 0) {
            room -= usize::from(makes_others);
            sheet.actions.push(action);
        } else if is_action || sheet.traits.features.len() == MAX_ACTIONS {
            reading.note(Unread::More);
        } else {
            let Action { name, timing, recharge, per_day, .. } = action;
            sheet.traits.features.push(Feature { name, timing, recharge, per_day });
        }
    }
}

/// An action for each entry, with its roll or its spells if it has any.
fn actions(entries: &[Entry], reading: &mut Reading) -> Vec<Action> {
    let mut actions: Vec<Action> = Vec::new();
    // The recharge of an entry that lists breaths, for the breaths that follow it.
    let mut shared_recharge = None;
    for entry in entries {
        let mut action = with_limits(free_name(entry, &actions), entry);
        regeneration(&entry.body, &mut reading.sheet.traits);
        let casts = casting::read(entry, &mut action, reading);
        if !casts && rolls::read(&entry.body, &mut action).is_err() {
            reading.note(Unread::Entry(action.name.clone()));
            action.partial = true;
        }
        if action.attack.is_some() && action.timing == Timing::Trait {
            action.timing = Timing::Action;
        }
        if action.save.is_some() && entry.usage.is_empty() && shared_recharge.is_some() {
            action.recharge = shared_recharge;
            action.partial = true;
        } else if entry.lists_breaths() {
            shared_recharge = action.recharge;
        } else {
            shared_recharge = None;
        }
        actions.push(action);
    }
    actions
}

/// Writes the rules of each entry, and lists the numbers of those that were not read whole.
/// Returns the names of the traits that work by themselves, as a charge does. They are no actions,
/// even if they have a save.
fn write_rules(entries: &[Entry], actions: &[Action], reading: &mut Reading) -> Vec<String> {
    let mut passive = Vec::new();
    let sheet = reading.sheet.clone();
    let monster = Monster::new(&sheet, entries, actions);
    let mut room = MAX_RULES - sheet.traits.rules.len();
    for (entry, action) in entries.iter().zip(actions) {
        let Rules { text, extent } = monster.rules(entry, action);
        let mut unused = Held::by(action, &sheet).lacks(&entry.also);
        if extent == Extent::Whole {
            reading.unread.retain(|unread| *unread != Unread::Entry(action.name.clone()));
        } else {
            unused.splice(..0, Held::by(action, &sheet).lacks(&entry.body));
        }
        reading.note_unused(&action.name, &entry.body, unused);
        reading.note_wrong_averages(&action.name, &entry.body);
        match room.checked_sub(text.chars().count()) {
            Some(left) => {
                reading.sheet.traits.rules += &text;
                room = left;
                if extent == Extent::Whole && text.starts_with("trait ") {
                    passive.push(action.name.clone());
                }
            }
            None => reading.note(Unread::More),
        }
    }
    passive
}

fn is_usable(action: &Action) -> bool {
    action.attack.is_some() || action.save.is_some() || !action.casts.is_empty()
}

/// The entry's name, changed if an earlier action has it already.
fn free_name(entry: &Entry, earlier: &[Action]) -> String {
    let is_free = |name: &String| earlier.iter().all(|action| !name::same(&action.name, name));
    let stem: String = entry.name.chars().take(50).collect();
    let mut names = vec![bounded(&entry.name)];
    if entry.timing == Timing::Legendary {
        names.push(format!("Legendary {stem}"));
    }
    let numbered = (2..).map(|count| format!("{} {count}", stem.trim_end()));
    names.into_iter().chain(numbered).find(is_free).unwrap_or_default()
}

/// An action with the limits that the brackets after the entry's name put on its use.
fn with_limits(name: String, entry: &Entry) -> Action {
    let usage = entry.usage.to_lowercase();
    let recharge = pattern!(r"recharges? (?:on )?([0-9]+)(?: ?[-—] ?6)?").captures(&usage);
    let recharge = recharge.and_then(|face| number(&face[1], 1..=6));
    let per_day = pattern!(r"([0-9]+) ?(?:/|per) ?(?:day|long rest)").captures(&usage);
    let per_day = per_day.and_then(|uses| number(&uses[1], 1..=99));
    let per_rest = usage.contains("short or long rest");
    let is_read = recharge.is_some() || per_day.is_some() || per_rest;
    let partial = !usage.is_empty() && (!is_read || usage.contains([';', ',']));
    Action { name, timing: entry.timing, recharge, per_day, per_rest, partial, ..Action::default() }
}

fn regeneration(body: &str, traits: &mut Traits) {
    let regains = pattern!(
        r"(?i-u)^the [a-z' -]+ regains ([0-9]+) hit points at the start of (?:each of )?its turn"
    );
    let Some(regains) = regains.captures(body) else { return };
    let body = body.to_lowercase();
    traits.regeneration = number(&regains[1], 1..=MAX_HP);
    traits.regenerates_at_zero = body.contains("dies only if");
    let stopped = pattern!(r"takes ([^.]*)doesn't function").captures(&body);
    let words = stopped.iter().flat_map(|stopped| stopped[1].split([' ', ',']));
    let kinds = words.filter(|word| DAMAGE_TYPES.terms.contains(word));
    traits.regeneration_stopped_by = kinds.map(|kind| DamageType(kind.to_owned())).collect();
}
