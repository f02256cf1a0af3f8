//! Phrases pasted from a stat block, and damage with its types in words.
//!
//! They are tried only on text that is no formula, and are rewritten as one.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::cursor::Cursor;
use super::words::{Meaning, is_damage_type, is_filler, meaning};
use super::{Draft, Parser, as_plain, share_last_keywords};
use crate::dice::error::{Cause, Error};
use crate::dice::offer::Offer;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a constant pattern")
}

/// What may stand before the damage: an attack's line up to its `Hit:`, or a heading.
static OPENING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"^(?:(?:[^:#;]*(?:melee|ranged)[a-z ]* attack(?: roll)? ?: ?([+-] ?[0-9]+)|([+-][0-9]+) to hit)",
        r"((?:[,.]| to hit| \().*?)?(?: ?hit ?:|$)",
        r"|(?:hit|(?:[^#;]*saving throw ?:.*?)?failure) ?:|(?:hp|hit points|pv|points de vie) ?:?)? *",
    ))
});
/// `7 (2d6)`, `2d6 + 1` or `7`.
static AMOUNT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"([0-9]+) ?\( ?([0-9]+)d([0-9]+)(?: ?([+-] ?[0-9]+))? ?\)",
        r"|(?:[0-9]*d[0-9][a-z0-9!<>=]*|[0-9]+)(?: ?[+-] ?(?:[0-9]*d[0-9][a-z0-9!<>=]*|[0-9]+))*",
    ))
});

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Always,
    /// On some condition, on top of the rest.
    Extra,
    /// On some condition, in place of what came before it.
    Instead,
}

/// Some damage of one type.
struct Damage {
    span: Range<usize>,
    formula: String,
    stated: Option<i64>,
    role: Role,
}

struct ToHit {
    formula: String,
    /// Whether its line says that it has advantage on some condition.
    mentions_advantage: bool,
}

/// A phrase, taken apart.
struct Phrase {
    attack: Option<ToHit>,
    damage: Vec<Damage>,
    keywords: String,
    /// Which of its words are prose, between the damage and the keywords.
    prose: Range<usize>,
}

impl Parser<'_> {
    /// Reads the part at the cursor as such a phrase. `None` if it is none.
    pub(super) fn stat_block(
        &mut self,
        repeat: usize,
        drafts: &mut Vec<Draft>,
    ) -> Option<Result<(), Error>> {
        let end = phrase_end(self.cursor);
        let text = self.slice(self.cursor.at()..end.at());
        let (typed, marked) = text.split_once('#').unwrap_or((text, ""));
        let typed = without_markup(typed);
        let words: Vec<_> = typed.split_whitespace().collect();
        let phrase = Phrase::read(&as_plain(&words.join(" ")))?;

        let formula = phrase.formula(None, repeat);
        let offer = |name, formula: &str| {
            Offer::named(name, self.respell(self.part_start..end.at(), formula))
        };
        if let Some(other) = phrase.damage.iter().position(|damage| damage.role != Role::Always) {
            let usual = offer("offer-usual-damage", &formula);
            let other = offer("offer-condition-met", &phrase.formula(Some(other), repeat));
            return Some(Err(Error::from(Cause::ConditionalDamage).offer(usual).offer(other)));
        }
        let mut inner = Parser::new(&formula, &[]);
        let mut parts = inner.drafts().ok()?;
        if phrase.attack.as_ref().is_some_and(|attack| attack.mentions_advantage) {
            let with_advantage = offer("offer-advantage", &format!("{formula} adv"));
            self.notes.offers.push(with_advantage);
        }
        if let Some(last) = parts.last_mut() {
            let prose = words.get(phrase.prose.clone()).unwrap_or_default().join(" ");
            let prose = prose.trim_start_matches(['.', ',', '-', ' ']);
            let comment = format!("{} {prose} {}", last.comment.text, marked.trim());
            last.comment.text = comment.trim().replace(';', ",");
        }
        share_last_keywords(&mut parts);
        let stands_alone = phrase.attack.is_none() && drafts.is_empty();
        self.notes.average = if stands_alone { phrase.stated_average() } else { None };
        self.audience = self.audience.max(inner.audience);
        self.cursor = end;
        drafts.append(&mut parts);
        Some(Ok(()))
    }
}

impl Phrase {
    /// `text` is in lower case, with single spaces.
    fn read(text: &str) -> Option<Self> {
        let end = keywords_start(text);
        let opening = OPENING.captures(&text[..end])?;
        if opening[0].starts_with(|c: char| c.is_ascii_digit())
            || words(&opening[0]).any(|word| Cursor::new(word, 0).sees_dice() || is_keyword(word))
        {
            return None;
        }
        let attack = opening.get(1).or(opening.get(2)).map(|bonus| ToHit {
            formula: format!("d20{}", bonus.as_str().replace(' ', "")),
            mentions_advantage: opening.get(3).is_some_and(|it| it.as_str().contains("with adv")),
        });
        let start = opening.get(0)?.end();
        let mut damage = all_damage(&text[..end], start);
        if damage.first().is_none_or(|first| first.span.start > start) {
            // An attack that only grapples has no damage of its own.
            attack.as_ref()?;
            damage.iter_mut().for_each(|damage| damage.role = Role::Extra);
        }
        // `2d6 fire` is an ordinary formula, so the error already found for it stands.
        if start == 0
            && let [only] = &damage[..]
            && !text[only.span.clone()].contains('(')
        {
            return None;
        }
        let after = damage.last().map_or(start, |last| last.span.end);
        let rest = &text[after..end];
        let is_conditional = damage.iter().any(|damage| damage.role != Role::Always);
        let is_sentence = rest.starts_with(',') || rest.contains(". ") || rest.ends_with('.');
        // These would apply to the last term alone, or be lost in the comment.
        if rest.trim_start().starts_with(['*', '/', '%'])
            || (!damage.is_empty() && rest.starts_with(char::is_alphanumeric))
            || (is_sentence && words(rest).any(is_keyword))
            || (is_sentence && rest.trim_start().starts_with('+'))
        {
            return None;
        }
        // Anything but a sentence is left to the parser, so that no rule is lost in a comment.
        let end = if is_conditional || is_sentence { end } else { after };
        let rest = text[after..end].trim_start_matches(['.', ',', ' ']);
        let words_before = |at: usize| text[..at].split_whitespace().count();
        let prose = words_before(end - rest.len())..words_before(end);
        Some(Self { attack, damage, keywords: text[end..].to_owned(), prose })
    }

    /// The formula, with one conditional damage or with none.
    fn formula(&self, with: Option<usize>, repeat: usize) -> String {
        let first_dealt = match with {
            Some(with) if self.damage[with].role == Role::Instead => with,
            _ => 0,
        };
        let dealt = self.damage.iter().enumerate().filter(|(index, damage)| {
            Some(*index) == with || (damage.role == Role::Always && *index >= first_dealt)
        });
        let damage: Vec<_> = dealt.map(|(_, damage)| &damage.formula[..]).collect();
        let times = if repeat > 1 { format!("{repeat}x ") } else { String::new() };
        let mut parts = Vec::new();
        if let Some(attack) = &self.attack {
            parts.push(format!("{times}{}", attack.formula));
        }
        if !damage.is_empty() {
            parts.push(format!("{times}{}", damage.join("+")));
        }
        parts.join("; ") + &self.keywords
    }

    /// The sum of the averages, if each damage states one.
    fn stated_average(&self) -> Option<i64> {
        self.damage.iter().try_fold(0_i64, |sum, damage| sum.checked_add(damage.stated?))
    }
}

/// Prose may hold a `;`, so only one with a roll or with nothing after it ends the phrase.
fn phrase_end(start: Cursor) -> Cursor {
    let mut end = start.past(|c| c != ';');
    while end.peek().is_some() && !end.next().sees_roll() && !end.next().past_spaces().ends_part() {
        end = end.next().past(|c| c != ';');
    }
    end
}

/// Without the Markdown and HTML that come with a pasted stat block.
fn without_markup(text: &str) -> String {
    let text = text.replace("<br>", " ").replace(['_', '`'], "").replace("**", "");
    text.replace(":*", ":").replace(". *", ". ").replace('—', " -- ")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric())
}

/// Whether it is a keyword that a player added. "Advantage" in full is the stat block's own word.
fn is_keyword(word: &str) -> bool {
    !word.ends_with("advantage") && meaning(word).is_some_and(Meaning::is_keyword)
}

/// Where the keywords start that were typed after the phrase. A sentence's own last word has a full
/// stop after it.
fn keywords_start(text: &str) -> usize {
    let mut end = text.len();
    while !text[..end].ends_with('.')
        && let Some((before, word)) = text[..end].rsplit_once(' ')
    {
        let names_target = |word| matches!(meaning(word), Some(Meaning::Target | Meaning::Armour));
        end = match before.rsplit_once(' ') {
            Some((before, name)) if names_target(name) && word.parse::<i64>().is_ok() => {
                before.len()
            }
            // `if it had advantage`, cut short of its full stop.
            Some((_, "had" | "has" | "no" | "without")) => break,
            _ if meaning(word).is_some_and(Meaning::is_keyword) => before.len(),
            _ => break,
        };
    }
    end
}

/// Every amount from `start` on that has a damage type, and a first one that has a stated average.
fn all_damage(text: &str, start: usize) -> Vec<Damage> {
    let has_heading = start > 0;
    let mut all: Vec<Damage> = Vec::new();
    for found in AMOUNT.captures_iter(&text[start..]) {
        let Some(amount) = found.get(0) else { continue };
        let (kind, length) = type_words(&text[start + amount.end()..]);
        let span = start + amount.start()..start + amount.end() + length;
        // In `acid6`, the `d6` overlaps the type of the damage before it.
        if all.last().is_some_and(|last| last.span.end > span.start) {
            continue;
        }
        let number = |group| found.get(group)?.as_str().replace(' ', "").parse::<i64>().ok();
        let stated = number(1);
        let dice = match stated {
            Some(_) => {
                format!("{}d{}{}", &found[2], &found[3], found.get(4).map_or("", |m| m.as_str()))
            }
            None => amount.as_str().to_owned(),
        };
        let mean = number(2).zip(number(3)).map(|(count, sides)| {
            count as f64 * (sides as f64 + 1.0) / 2.0 + number(4).unwrap_or(0) as f64
        });
        // `2 (1d6)` is more likely a product.
        let is_average = stated.zip(mean).is_some_and(|(stated, mean)| {
            has_heading || (stated as f64 - mean).abs() <= (mean / 4.0).max(0.5)
        });
        let says_damage = text[start + amount.end()..span.end].contains("damage");
        if kind.is_none() && !says_damage && !(is_average && span.start == start) {
            continue;
        }
        let label = kind.map(|kind| format!("[{kind}]")).unwrap_or_default();
        let role =
            all.last().map_or(Role::Always, |last| role(last, &text[last.span.end..span.start]));
        let stated = stated.or(dice.parse().ok());
        all.push(Damage { span, formula: dice.replace(' ', "") + &label, stated, role });
    }
    mark_conditional(&mut all, text);
    all
}

/// Words right after added damage are its condition: `plus 2 (1d4) fire damage if…`.
fn mark_conditional(all: &mut [Damage], text: &str) {
    for index in 1..all.len() {
        let end = all.get(index + 1).map_or(text.len(), |next| next.span.start);
        let after = text[all[index].span.end..end].trim_start_matches([',', '-', '(', ' ']);
        let is_plain = after.is_empty()
            || [".", "+", "plus", "and ", "et ", "or ", "on a failed", "on a hit"]
                .iter()
                .any(|plain| after.starts_with(plain));
        if all[index].role == Role::Always && !is_plain {
            all[index].role = Role::Extra;
        }
    }
}

/// What the words between two amounts of damage make of the second.
fn role(previous: &Damage, between: &str) -> Role {
    let words: Vec<_> = between.split([' ', ',']).filter(|word| !word.is_empty()).collect();
    match (previous.role, &words[..]) {
        (Role::Always, [] | ["plus" | "and" | "et" | "+"]) => Role::Always,
        (Role::Always, [.., "or" | "ou"]) if !between.contains('.') => Role::Instead,
        (Role::Instead, [.., "--", "plus"]) => Role::Always,
        (Role::Instead, _) if between.ends_with(", plus ") => Role::Always,
        _ => Role::Extra,
    }
}

/// The type that `fire damage` or `dégâts de feu` names at the start of `text`, and their length.
pub(crate) fn type_words(text: &str) -> (Option<&str>, usize) {
    let mut kind = None;
    let mut length = 0;
    let mut at = 0;
    loop {
        let rest = text[at..].trim_start_matches([' ', '\'', '’']);
        let word = rest.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        at = text.len() - rest.len() + word.len();
        if kind.is_none() && is_damage_type(word) {
            kind = Some(word);
            length = at;
        } else if !is_filler(word) || matches!(word, "and" | "et") {
            return (kind, length);
        } else if word.len() > 2 {
            length = at;
        }
    }
}
