//! The attack roll or the saving throw of an entry.

use super::damage::{Effects, effects};
use super::{bonus, number};
use crate::rules::action::{Action, Rider, Save, When};
use crate::rules::prose::{ABILITY, ability, halves_damage};
use crate::rules::sheet::MAX_BONUS;

const TO_HIT: &str = r"(?i-u:attack(?: roll)? ?: ?([+-] ?[0-9]+)|([+-] ?[0-9]+) to hit)";

/// An entry has numbers that are beyond the limits, or in no known form.
pub struct Unreadable;

/// Gives the action its roll and what follows from that. An entry with no roll leaves it as it is.
pub fn read(body: &str, action: &mut Action) -> Result<(), Unreadable> {
    let effects = if let Some(effects) = attack(body, action)? {
        effects
    } else if let Some(called) = saving_throw(body)? {
        action.save = Some(called.save);
        called.with_earlier_damage()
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

/// Gives the action its bonus to hit, and returns what a hit does. `None` if it is no attack.
fn attack(body: &str, action: &mut Action) -> Result<Option<Effects>, Unreadable> {
    if body.contains("to hit with spell") {
        return Ok(None);
    }
    let mut attacks = pattern!(TO_HIT).captures_iter(body);
    let Some(first) = attacks.next() else { return Ok(None) };
    let (_, [to_hit]) = first.extract();
    action.attack = Some(bonus(to_hit).ok_or(Unreadable)?);
    let after = &body[first.get_match().end()..];
    // Without the label `Hit:`, the damage follows the bonus at once.
    let hit =
        pattern!(r"(?i-u)\bhit ?:|^(?: to hit)?[,.;]? [0-9]").find(after).ok_or(Unreadable)?;
    let has_label = hit.as_str().ends_with(':');
    let start = if has_label { hit.end() } else { hit.end() - 1 };
    action.partial |= after[..hit.start()].contains('(');
    let mut effects = on_hit(&after[start..])?;
    effects.unread |= attacks.next().is_some();
    Ok(Some(effects))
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

/// A save that a text calls for.
struct Called<'t> {
    /// The text before it.
    before: &'t str,
    save: Save,
    failure: Effects,
}

impl Called<'_> {
    /// What a failure does. Damage that is named before the save becomes a rider.
    fn with_earlier_damage(self) -> Effects {
        let earlier = effects(self.before);
        let mut effects = self.failure;
        effects.partial |= self.before.contains(". ");
        let extra = earlier.riders.into_iter().filter(|it| matches!(it, Rider::Extra { .. }));
        effects.riders.extend(extra);
        if let Some(damage) = earlier.damage {
            effects.riders.push(Rider::Extra { damage, when: When::Other });
        }
        effects
    }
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
    let (failure, half) = match pattern!(r"(?i-u)fail(?:ure)? ?:").find(after) {
        Some(label) => (labelled_failure(&after[label.end()..]), is_labelled_half(after)),
        None => (failure_in_prose(after), halves_damage(after)),
    };
    Ok(Some(Called { before, save: Save { ability, dc, half }, failure }))
}

/// From the text after `Failure:`, as stat blocks of 2024 have it.
fn labelled_failure(text: &str) -> Effects {
    let mut parts = pattern!(r"(?i-u)(?:failure or )?success ?:").splitn(text, 2);
    let mut failure = effects(parts.next().unwrap_or_default());
    if let Some(success) = parts.next() {
        failure.partial |= !pattern!(r"^ Half damage(?: only)?\.$").is_match(success);
    }
    failure
}

fn is_labelled_half(text: &str) -> bool {
    pattern!(r"(?i-u)success ?: ?half").is_match(text)
}

/// From the text after the save, as stat blocks of 2014 have it: "or take 7 (2d6) fire damage".
fn failure_in_prose(text: &str) -> Effects {
    let lead_in = pattern!(
        r"^(?:(?: against [a-z ]+?)?,? (?:taking|or (?:it |the [a-z]+ )?takes?|or suffers?) ",
        r"|[^.]*\. (?:On a fail(?:ure|ed save),|If it fails,)(?: (?:it|(?:a|the) [a-z]+) takes)? ",
        r"|(?:[,;]| or) (?<amount>[0-9]))"
    );
    let start = lead_in.captures(text).map_or(0, |lead_in| {
        lead_in.name("amount").map_or(lead_in.get_match().end(), |amount| amount.start())
    });
    effects(&text[start..])
}
