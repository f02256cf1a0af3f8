//! Turns each entry into an action, or else a feature that is known by name.

use super::block::Entry;
use super::damage::{Effects, effects};
use super::grammar::{Extent, Monster, Rules};
use super::unused::Held;
use super::{Reading, Unread, bonus, bounded, casting, multiattack, number};
use crate::health::DamageType;
use crate::i18n::fold;
use crate::rules::action::{Action, Feature, Rider, Save, Timing, Traits, When};
use crate::rules::profile::MAX_RULES;
use crate::rules::prose::{ABILITY, ability};
use crate::rules::sheet::{MAX_ACTIONS, MAX_BONUS, MAX_HP};
use crate::rules::terms::DAMAGE_TYPES;

const MAX_ENTRIES: usize = 2 * MAX_ACTIONS;
const TO_HIT: &str = r"(?i-u:attack(?: roll)? ?: ?([+-] ?[0-9]+)|([+-] ?[0-9]+) to hit)";

/// An entry has numbers that are beyond the limits, or in no known form.
struct Unreadable;

pub fn read_all(entries: &[Entry], reading: &mut Reading) {
    if entries.len() > MAX_ENTRIES {
        reading.note(Unread::More);
    }
    let entries = &entries[..entries.len().min(MAX_ENTRIES)];
    let mut actions: Vec<Action> = Vec::new();
    let mut shared_recharge = None;
    for entry in entries {
        let mut action = named(entry, &actions);
        regeneration(&entry.body, &mut reading.sheet.traits);
        if !casting::read(entry, &mut action, reading) && rolls(&entry.body, &mut action).is_err() {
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

    let mut usable: Vec<_> =
        actions.iter().filter(|action| is_usable(action)).take(MAX_ACTIONS).cloned().collect();
    for (entry, action) in entries.iter().zip(&mut actions).filter(|(_, action)| !is_usable(action))
    {
        if !multiattack::read(entry, entries, &usable, action) {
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
        let is_made = !action.makes.is_empty();
        let is_lost = is_usable(&action) && !passive.contains(&action.name);
        if usable.iter().any(|kept| kept.name == action.name) || (is_made && room > 0) {
            room -= usize::from(is_made);
            sheet.actions.push(action);
        } else if is_made || is_lost || sheet.traits.features.len() == MAX_ACTIONS {
            reading.note(Unread::More);
        } else {
            let Action { name, timing, recharge, per_day, .. } = action;
            sheet.traits.features.push(Feature { name, timing, recharge, per_day });
        }
    }
}

/// Also lists the numbers of the entries that were not read whole. Returns the names of the traits
/// that call for their saves by themselves, as a charge does, and so are nothing to use.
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

/// With a name that no earlier one has, and the limits on its use.
fn named(entry: &Entry, earlier: &[Action]) -> Action {
    let is_free = |name: &String| earlier.iter().all(|action| fold(&action.name) != fold(name));
    let stem: String = entry.name.chars().take(50).collect();
    let numbered = (2..).map(|count| format!("{} {count}", stem.trim_end()));
    let legendary = (entry.timing == Timing::Legendary).then(|| format!("Legendary {stem}"));
    let name = [bounded(&entry.name)]
        .into_iter()
        .chain(legendary)
        .chain(numbered)
        .find(is_free)
        .unwrap_or_default();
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

fn rolls(body: &str, action: &mut Action) -> Result<(), Unreadable> {
    let mut attacks = pattern!(TO_HIT).captures_iter(body);
    let attack = if body.contains("to hit with spell") { None } else { attacks.next() };
    let effects = if let Some(attack) = attack {
        action.attack = Some(bonus(attack.extract::<1>().1[0]).ok_or(Unreadable)?);
        let after = &body[attack.get(0).map_or(0, |bonus| bonus.end())..];
        let hit =
            pattern!(r"(?i-u)\bhit ?:|^(?: to hit)?[,.;]? [0-9]").find(after).ok_or(Unreadable)?;
        let is_digit = hit.as_str().ends_with(|c: char| c.is_ascii_digit());
        action.partial |= after[..hit.start()].contains('(');
        let mut effects = on_hit(&after[hit.end() - usize::from(is_digit)..])?;
        effects.unread |= attacks.next().is_some();
        effects
    } else if let Some(called) = saving_throw(body)? {
        action.save = Some(called.save);
        let earlier = effects(called.before);
        let mut effects = called.failure;
        effects.partial |= called.before.contains(". ");
        effects.riders.extend(
            earlier.riders.into_iter().filter(|rider| matches!(rider, Rider::Extra { .. })),
        );
        effects
            .riders
            .extend(earlier.damage.map(|damage| Rider::Extra { damage, when: When::Other }));
        effects
    } else {
        let should_roll = pattern!(
            r"(?i-u)(?:weapon|spell|melee|ranged) attack(?: roll)? ?:|saving throw ?:|\bhit ?:|\bdc [a-z]+[0-9]"
        );
        return if should_roll.is_match(body) { Err(Unreadable) } else { Ok(()) };
    };
    action.damage = effects.damage;
    action.riders = effects.riders;
    action.partial |= effects.partial;
    if effects.unread { Err(Unreadable) } else { Ok(()) }
}

fn on_hit(text: &str) -> Result<Effects, Unreadable> {
    let Some(Called { before, save, failure }) = saving_throw(text)? else {
        return Ok(effects(text));
    };
    let mut hit = effects(before);
    let mut conditions = Vec::new();
    let mut later = Vec::new();
    for rider in failure.riders {
        match rider {
            Rider::Condition(name) => conditions.push(name),
            other => later.push(other),
        }
    }
    hit.riders.push(Rider::Save { save, damage: failure.damage, conditions });
    hit.riders.extend(later);
    Ok(Effects { partial: true, unread: hit.unread || failure.unread, ..hit })
}

struct Called<'t> {
    before: &'t str,
    save: Save,
    failure: Effects,
}

/// The first save that the text calls for.
fn saving_throw(text: &str) -> Result<Option<Called<'_>>, Unreadable> {
    let forms = [
        // `Wisdom Saving Throw: DC 12`
        pattern!(ABILITY, r" (?i-u:sav(?:e|ing throw) ?: ?dc) (?<dc>[0-9]+)"),
        // `DC 12 Wisdom saving throw`
        pattern!(
            r"(?i-u:dc) (?<dc>[0-9]+) ",
            ABILITY,
            r"(?-u:\b)(?: (?i-u:sav(?:ing throw|e))|(?<bare>,? or (?:take|be|[0-9])|[,;] [0-9]))"
        ),
        // `Wisdom saving throw (DC 12)`, but not `(DC 5 plus the damage)`
        pattern!(
            r"(?-u:\b)",
            ABILITY,
            r" (?i-u:sav(?:e|ing throw),? (?:\(|against |vs\.? |with a )?dc (?:of )?)(?<dc>[0-9]+)(?:\)|(?<bare>[,.;]| or |$))"
        ),
    ];
    let Some(found) = forms.into_iter().find_map(|form| form.captures(text)) else {
        return Ok(None);
    };
    let before = &text[..found.get_match().start()];
    let after = &text[found.name("bare").map_or(found.get_match().end(), |bare| bare.start())..];
    // This is the monster's own save, to keep down what it swallowed.
    if before.contains("damage or more") {
        return Ok(None);
    }
    let named = pattern!(r"(?-u:\b)", ABILITY).captures(&found[0]);
    let ability = named.and_then(|named| ability(&named[1])).ok_or(Unreadable)?;
    let dc = number(&found["dc"], 1..=MAX_BONUS).ok_or(Unreadable)?;
    let half;
    let failure = if let Some(failure) = pattern!(r"(?i-u)fail(?:ure)? ?:").find(after) {
        let mut parts =
            pattern!(r"(?i-u)(?:failure or )?success ?:").splitn(&after[failure.end()..], 2);
        let mut failure = effects(parts.next().unwrap_or_default());
        failure.partial |= parts
            .next()
            .is_some_and(|rest| !pattern!(r"^ Half damage(?: only)?\.$").is_match(rest));
        half = pattern!(r"(?i-u)success ?: ?half").is_match(after);
        failure
    } else {
        let lead_in = pattern!(
            r"^(?:(?: against [a-z ]+?)?,? (?:taking|or (?:it |the [a-z]+ )?takes?|or suffers?) |[^.]*\. (?:On a fail(?:ure|ed save),|If it fails,)(?: (?:it|(?:a|the) [a-z]+) takes)? |(?:[,;]| or) (?<amount>[0-9]))"
        );
        let start = lead_in.captures(after).map(|lead_in| {
            lead_in.name("amount").map_or(lead_in.get_match().end(), |amount| amount.start())
        });
        let failure = &after[start.unwrap_or(0)..];
        let halved = pattern!(
            r"(?i-u)half (?:as much|(?:of )?(?:the|that) (?:[a-z]+ )?damage|damage|on (?:a )?s)|(?:for|save) half"
        );
        half = halved.is_match(after);
        effects(failure)
    };
    Ok(Some(Called { before, save: Save { ability, dc, half }, failure }))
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
