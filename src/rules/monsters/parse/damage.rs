//! What a hit or a failed save does. Only damage that is plainly always dealt counts as its own.

use std::ops::Range;

use super::number;
use crate::dice::type_words;
use crate::rules::action::{Rider, When};
use crate::rules::sheet::{MAX_BONUS, MAX_DAMAGE};
use crate::rules::terms::{CONDITIONS, DAMAGE_TYPES};

const MAX_DICE: u32 = 200;
const MAX_SIDES: u32 = 100;
const MAX_FLAT: i32 = 9_999;
const MAX_RIDERS: usize = 12;
pub const DICE: &str = r"[0-9]*d[0-9]+(?: ?[+-] ?[0-9]+(?:d[0-9]+)?)*";
/// One piece of a sum: its sign, its count and any sides.
const PIECE: &str = r"([+-]?)([0-9]*)(?:d([0-9]+))?";

#[derive(Default)]
pub struct Effects {
    pub damage: Option<String>,
    pub riders: Vec<Rider>,
    /// There is more to it than the damage and the riders say.
    pub partial: bool,
    /// It has dice of damage that could not be read.
    pub unread: bool,
}

#[derive(Clone)]
struct Term {
    span: Range<usize>,
    /// `None` beyond the limits.
    amount: Option<String>,
    kind: Option<&'static str>,
}

/// `text` starts where the damage would.
pub fn effects(text: &str) -> Effects {
    let text = text.trim().to_lowercase();
    let terms = terms(&text);
    let before = |index: usize| {
        &text[index.checked_sub(1).map_or(0, |last| terms[last].span.end)..terms[index].span.start]
    };
    let after = |index: usize| &text[terms[index].span.end..];
    let opening = pattern!(r"^(?:(?:the|a|each|that) (?:target|creature) takes |it takes )?$");
    let plus = pattern!(r"^[ ,—]*(?:plus|and|\+)(?: an (?:extra|additional))? $");
    let or = pattern!(r"^(?: in melee)?[ ,—(]*or $");
    let plus_after_or = pattern!(r"^[^.]*[,—)] ?plus $");
    let is_certain = pattern!(
        r"^(?:$|[.;!—]| -|,? (?:and|plus|or|but|then|\+)[ ,]|, (?:the|it|is|knocking|pushing) | \(or ",
        r"| in melee| on (?:a )?(?:hit|fail)| to the target[.,]|,? \(?half )"
    );

    // The run of terms at the start: `a plus b`, or `a, or b if ..., plus c`.
    let mut always = Vec::new();
    let mut instead: Option<(Vec<&Term>, When)> = None;
    let mut run = 0;
    for (index, term) in terms.iter().enumerate() {
        let gap = before(index);
        let certain = is_certain.is_match(after(index));
        let lead_in = if index == 0 { opening } else { plus };
        match &mut instead {
            None if certain && lead_in.is_match(gap) => always.push(term),
            None if index > 0 && or.is_match(gap) => {
                instead = Some((vec![term], when(clause(after(index)))));
            }
            Some((other, _)) if plus.is_match(gap) => other.push(term),
            Some((other, _)) if certain && plus_after_or.is_match(gap) => {
                always.push(term);
                other.push(term);
            }
            _ => break,
        }
        run = index + 1;
    }

    let mut effects = Effects::default();
    let mut formula = |terms: &[&Term]| {
        let formula = formula(terms);
        effects.unread |= formula.is_none() && !terms.is_empty();
        formula
    };
    effects.damage = formula(&always);
    if let Some((terms, when)) = instead {
        effects.riders.extend(formula(&terms).map(|damage| Rider::Instead { damage, when }));
    }
    let mut index = run;
    while index < terms.len() {
        let joined =
            (index + 1..terms.len()).take_while(|&next| plus.is_match(before(next))).count();
        let group: Vec<_> = terms[index..=index + joined].iter().collect();
        let lead_in = before(index).rsplit(". ").next().unwrap_or_default();
        let when = when(&format!("{lead_in} {}", clause(after(index + joined))));
        effects.riders.extend(formula(&group).map(|damage| Rider::Extra { damage, when }));
        index += joined + 1;
    }

    let rest = run.checked_sub(1).map_or(text.as_str(), after);
    let gaps = (0..terms.len())
        .map(before)
        .chain([terms.len().checked_sub(1).map_or(text.as_str(), after)]);
    let stray = pattern!(r"^[0-9(]|[0-9]d[0-9][^.,]*damage(?:[.,]|$)");
    effects.unread |= gaps.into_iter().any(|gap| stray.is_match(gap));
    effects.riders.extend(conditions(rest).into_iter().map(Rider::Condition));
    let escape = pattern!(r"escape dc ([0-9]+)").captures(rest);
    effects.riders.extend(escape.and_then(|dc| number(&dc[1], 1..=MAX_BONUS)).map(Rider::Escape));
    effects.unread |= effects.riders.len() > MAX_RIDERS;
    effects.riders.truncate(MAX_RIDERS);
    let all_said = pattern!(
        r"^(?: on a failed save)?(?:,? or half as much damage on a success(?:ful one)?| at range",
        r"| if (?:the attack roll had advantage|the [a-z]+ is bloodied|used with two hands[a-z ]*))?",
        r"(?:(?:,? ?(?:and )?|\. )the target (?:has the [a-z]+ condition|is [a-z]+)(?: \(escape dc [0-9]+\))?)?\.?$"
    );
    let always_typed = always.iter().all(|term| term.kind.is_some());
    effects.partial = !always_typed
        || !all_said.is_match(terms.len().checked_sub(1).map_or(rest, after))
        || (run..terms.len()).any(|index| !plus.is_match(before(index)));
    effects
}

/// Every amount that the text calls damage, and dice that stand alone at its start.
fn terms(text: &str) -> Vec<Term> {
    let amounts = pattern!(
        r"(?:(?-u:\b)[0-9]+ ?)?\( ?(",
        DICE,
        r") ?\)|(?-u:\b)(",
        DICE,
        r")(?-u:\b)|(?-u:\b)([0-9]+)(?-u:\b)"
    );
    let other_damage = pattern!(r"^ (?:[a-z]+ )?damage(?: of the [^.,]*)?(?-u:\b)");
    let mut terms: Vec<Term> = Vec::new();
    for found in amounts.captures_iter(text) {
        let Range { start, end } = found.get_match().range();
        let (_, [written]) = found.extract();
        let rest = text[end..].strip_prefix(" magical").unwrap_or(&text[end..]);
        let (kind, length) = type_words(rest);
        let stands_alone =
            start == 0 && written.contains('d') && pattern!(r"^(?:$|[.,;]| plus )").is_match(rest);
        let length = match other_damage.find(rest) {
            _ if kind.is_some() => length,
            Some(words) => words.end(),
            None if stands_alone || rest.starts_with(" dmg") => length,
            None => continue,
        };
        let is_inside_last = terms.last().is_some_and(|last| start < last.span.end);
        // "Takes 30 damage or more" is a threshold.
        if !is_inside_last && !rest[length..].starts_with(" or more") {
            terms.push(Term {
                span: start..text.len() - rest.len() + length,
                amount: amount(written),
                kind: kind.and_then(|kind| DAMAGE_TYPES.find(kind)),
            });
        }
    }
    terms
}

/// Of a sum of dice and numbers, such as `2d6 + 4`.
pub fn average(sum: &str) -> f64 {
    let piece = |piece: regex::Captures| {
        let sign = if &piece[1] == "-" { -1.0 } else { 1.0 };
        let sides = piece.get(3).and_then(|sides| sides.as_str().parse::<f64>().ok());
        match sides {
            Some(sides) => sign * piece[2].parse().unwrap_or(1.0) * (sides + 1.0) / 2.0,
            None => sign * piece[2].parse().unwrap_or(0.0),
        }
    };
    pattern!(PIECE).captures_iter(&sum.replace(' ', "")).map(piece).sum()
}

/// `2d6 + 4` as `2d6+4`. `None` beyond the limits.
pub fn amount(written: &str) -> Option<String> {
    let mut amount = String::new();
    for piece in pattern!(PIECE).captures_iter(&written.replace(' ', "")) {
        amount += &piece[1];
        amount += &match piece.get(3) {
            Some(sides) => {
                let count = if piece[2].is_empty() { 1 } else { number(&piece[2], 1..=MAX_DICE)? };
                format!("{count}d{}", number(sides.as_str(), 1..=MAX_SIDES)?)
            }
            None => number(&piece[2], 0..=MAX_FLAT)?.to_string(),
        };
    }
    Some(amount)
}

fn formula(terms: &[&Term]) -> Option<String> {
    // A label covers all that is before it, so damage with no type goes last.
    let mut terms = terms.to_vec();
    terms.sort_by_key(|term| term.kind.is_none());
    let written = terms.iter().map(|term| {
        let label = term.kind.map(|kind| format!("[{kind}]")).unwrap_or_default();
        Some(term.amount.clone()? + &label)
    });
    let formula = written.collect::<Option<Vec<_>>>()?.join("+");
    (1..=MAX_DAMAGE).contains(&formula.len()).then_some(formula)
}

fn clause(text: &str) -> &str {
    text.split(['.', '—']).next().unwrap_or_default()
}

fn when(clause: &str) -> When {
    [
        ("of each of", When::EachTurn),
        ("had advantage", When::Advantage),
        ("has advantage", When::Advantage),
        ("target is bloodied", When::TargetBloodied),
        ("is bloodied", When::Bloodied),
        ("swarm has half", When::Bloodied),
        ("straight toward", When::Charge),
        ("two hands", When::TwoHanded),
        ("at range", When::Ranged),
    ]
    .into_iter()
    .find_map(|(words, when)| clause.contains(words).then_some(when))
    .unwrap_or(When::Other)
}

/// Those that the text gives, and not those that it asks about or ends.
fn conditions(text: &str) -> Vec<String> {
    fn names() -> String {
        format!("(?:{})", CONDITIONS.terms.join("|"))
    }
    let given = pattern!(
        r"((?:if|while|unless|until) (?:it|the [a-z]+) )?(?-u:\b)(?:(?:has|have|give it) the|is|be|becomes?|falls?|knocked|gains 1)",
        r"(?: also| magically)? (",
        names(),
        r"(?:(?:,|,? and) ",
        names(),
        r")*)"
    );
    // From "if it takes 30 damage or more" on, the text is about spitting out what it swallowed.
    let text = text.split("damage or more").next().unwrap_or_default();
    let mut conditions = Vec::new();
    for given in given.captures_iter(text).filter(|given| given.get(1).is_none()) {
        for name in given[2].split([' ', ',']).filter(|name| CONDITIONS.terms.contains(name)) {
            if !conditions.iter().any(|known| known == name) {
                conditions.push(name.to_owned());
            }
        }
    }
    conditions
}
