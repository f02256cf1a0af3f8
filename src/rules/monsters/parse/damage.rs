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

/// One amount of damage in a text.
struct Term {
    span: Range<usize>,
    /// `None` beyond the limits.
    amount: Option<String>,
    kind: Option<&'static str>,
}

/// A text in lower case, with the amounts of damage in it.
struct Passage<'t> {
    text: &'t str,
    terms: Vec<Term>,
}

/// The terms that a passage starts with: `a plus b`, or `a, or b if ..., plus c`.
#[derive(Default)]
struct Opening<'p> {
    always: Vec<&'p Term>,
    /// What is dealt in place of those, and when.
    instead: Option<(Vec<&'p Term>, When)>,
    /// How many of the passage's terms it has.
    length: usize,
}

/// `text` starts where the damage would.
pub fn effects(text: &str) -> Effects {
    let text = text.trim().to_lowercase();
    let passage = Passage { text: &text, terms: terms(&text) };
    let opening = passage.opening();
    let mut effects = Effects {
        partial: !passage.is_all_said(&opening),
        unread: passage.has_stray_damage(),
        ..Effects::default()
    };
    effects.damage = effects.formula(&opening.always);
    if let Some((terms, when)) = opening.instead
        && let Some(damage) = effects.formula(&terms)
    {
        effects.riders.push(Rider::Instead { damage, when });
    }
    for (terms, when) in passage.later_sums(opening.length) {
        if let Some(damage) = effects.formula(&terms) {
            effects.riders.push(Rider::Extra { damage, when });
        }
    }

    let rest = passage.after_first(opening.length);
    effects.riders.extend(conditions(rest).into_iter().map(Rider::Condition));
    let escape = pattern!(r"escape dc ([0-9]+)").captures(rest);
    effects.riders.extend(escape.and_then(|dc| number(&dc[1], 1..=MAX_BONUS)).map(Rider::Escape));
    effects.unread |= effects.riders.len() > MAX_RIDERS;
    effects.riders.truncate(MAX_RIDERS);
    effects
}

impl Effects {
    /// The formula of these terms. If they are beyond the limits, they count as unread.
    fn formula(&mut self, terms: &[&Term]) -> Option<String> {
        let formula = formula(terms);
        self.unread |= formula.is_none() && !terms.is_empty();
        formula
    }
}

impl Passage<'_> {
    /// The text after its first `count` terms.
    fn after_first(&self, count: usize) -> &str {
        &self.text[self.terms[..count].last().map_or(0, |term| term.span.end)..]
    }

    /// The text between this term and the one before it.
    fn before(&self, index: usize) -> &str {
        let start = self.terms[..index].last().map_or(0, |term| term.span.end);
        &self.text[start..self.terms[index].span.start]
    }

    /// Whether this term is added to the one before it.
    fn is_added(&self, index: usize) -> bool {
        pattern!(r"^[ ,—]*(?:plus|and|\+)(?: an (?:extra|additional))? $")
            .is_match(self.before(index))
    }

    fn opening(&self) -> Opening<'_> {
        let takes = pattern!(r"^(?:(?:the|a|each|that) (?:target|creature) takes |it takes )?$");
        let or = pattern!(r"^(?: in melee)?[ ,—(]*or $");
        let plus_after_or = pattern!(r"^[^.]*[,—)] ?plus $");
        let sets_no_condition = pattern!(
            r"^(?:$|[.;!—]| -|,? (?:and|plus|or|but|then|\+)[ ,]|, (?:the|it|is|knocking|pushing) | \(or ",
            r"| in melee| on (?:a )?(?:hit|fail)| to the target[.,]|,? \(?half )"
        );
        let mut opening = Opening::default();
        for (index, term) in self.terms.iter().enumerate() {
            let before = self.before(index);
            let after = self.after_first(index + 1);
            let is_certain = sets_no_condition.is_match(after);
            let goes_on = if index == 0 { takes.is_match(before) } else { self.is_added(index) };
            match &mut opening.instead {
                None if is_certain && goes_on => opening.always.push(term),
                None if index > 0 && or.is_match(before) => {
                    opening.instead = Some((vec![term], when(clause(after))));
                }
                Some((other, _)) if goes_on => other.push(term),
                Some((other, _)) if is_certain && plus_after_or.is_match(before) => {
                    opening.always.push(term);
                    other.push(term);
                }
                _ => break,
            }
            opening.length += 1;
        }
        opening
    }

    /// The terms from this one on, in the sums that "plus" makes of them, each with when it is dealt.
    fn later_sums(&self, mut start: usize) -> Vec<(Vec<&Term>, When)> {
        let count = self.terms.len();
        let mut sums = Vec::new();
        while start < count {
            let end = (start + 1..count).find(|&next| !self.is_added(next)).unwrap_or(count);
            let lead_in = self.before(start).rsplit(". ").next().unwrap_or_default();
            let when = when(&format!("{lead_in} {}", clause(self.after_first(end))));
            sums.push((self.terms[start..end].iter().collect(), when));
            start = end;
        }
        sums
    }

    /// Whether a number or a die that looks like damage is in none of its terms.
    fn has_stray_damage(&self) -> bool {
        let stray = pattern!(r"^[0-9(]|[0-9]d[0-9][^.,]*damage(?:[.,]|$)");
        let count = self.terms.len();
        (0..count).any(|index| stray.is_match(self.before(index)))
            || stray.is_match(self.after_first(count))
    }

    /// Whether the damage and the riders hold all that it says.
    fn is_all_said(&self, opening: &Opening) -> bool {
        let known_ending = pattern!(
            r"^(?: on a failed save)?(?:,? or half as much damage on a success(?:ful one)?| at range",
            r"| if (?:the attack roll had advantage|the [a-z]+ is bloodied|used with two hands[a-z ]*))?",
            r"(?:(?:,? ?(?:and )?|\. )the target (?:has the [a-z]+ condition|is [a-z]+)(?: \(escape dc [0-9]+\))?)?\.?$"
        );
        let count = self.terms.len();
        opening.always.iter().all(|term| term.kind.is_some())
            && known_ending.is_match(self.after_first(count))
            && (opening.length..count).all(|index| self.is_added(index))
    }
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

/// Up to the end of the sentence, or to a dash.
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
