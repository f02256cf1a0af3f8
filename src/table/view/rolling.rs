//! How a roll reads: for each part a line with its totals, and under it the formula and the dice.

use super::status;
use crate::dice::{Formula, Natural, Part, RollResult, Rolled, Strike};
use crate::i18n::{Locale, Style, Text, msg};
use crate::reply::Line;
use crate::rules::vocabulary;

/// The dice that a reply shows in all: about a phone's screen.
const MAX_DICE: usize = 120;
/// A longer comment goes into the small print.
const MAX_COMMENT_BESIDE_TOTAL: usize = 20;

pub fn describe_roll(formula: &Formula, rolled: &Rolled) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut first = 0;
    let mut last_comment = None;
    for results in rolled.results().chunk_by(|one, next| one.part() == next.part()) {
        let part = &formula.parts()[results[0].part()];
        let indices = first..first + results.len();
        first = indices.end;
        if !results.iter().any(RollResult::was_rolled) {
            continue;
        }
        let mut totals = totals(part, results);
        let mut brief = None;
        let comment = comment(part).filter(|comment| Some(comment) != last_comment.as_ref());
        let mut details = Text::default();
        if let Some(comment) = &comment {
            let is_short = comment.chars().count() <= MAX_COMMENT_BESIDE_TOTAL;
            match results {
                // The total has this damage type beside it already.
                [_] if !part.has_d20() && vocabulary::named_type(comment).is_some() => {}
                [one] if is_short && verdict(one).is_empty() => {
                    brief = Some(totals.clone());
                    totals.push_after(" · ", comment.clone());
                }
                _ => details.push(comment.clone()),
            }
        }
        last_comment = comment.or(last_comment);
        if let [one] = results {
            details.push_after(" · ", one.note());
        }
        details.push_after(" · ", echo(part));
        details.push_after(" ", Text::join(indices.map(|index| dice(rolled, index)), " · "));
        lines.push(Line { text: totals, brief, aside: false });
        lines.extend(status::details(details));
    }
    lines
}

fn totals(part: &Part, results: &[RollResult]) -> Text {
    if let [one] = results {
        return Text::join([typed_total(part, one), verdict(one)], " ");
    }
    let each = results.iter().map(|it| {
        // A game's results are named in words, since an emoji cannot tell them apart.
        if part.is_preset() {
            Text::join([bold(it.total()), verdict(it)], " ")
        } else {
            bold(it.total()).then(mark(it))
        }
    });
    Text::join(each, " · ")
}

/// As [`describe_roll`], with the roller's name in front.
pub fn describe_roll_by(name: impl Into<Text>, formula: &Formula, rolled: &Rolled) -> Vec<Line> {
    let mut lines = describe_roll(formula, rolled);
    let name = name.into();
    if let Some(Line { text, brief, .. }) = lines.first_mut() {
        for text in [text].into_iter().chain(brief) {
            *text = msg!("roll-by", name = name.clone(), result = std::mem::take(text)).into();
        }
    }
    lines
}

/// A roll that has been amended since, on one line and with its totals struck out.
pub fn describe_replaced(formula: &Formula, rolled: &Rolled) -> Text {
    let mut text = Text::default();
    for (index, result) in rolled.results().iter().enumerate().filter(|(_, it)| it.was_rolled()) {
        let total = Text::styled(Style::Struck, result.total().to_string());
        text.push_after(" · ", Text::join([total, verdict(result)], " "));
        let part = &formula.parts()[result.part()];
        text.push_after(" · ", Text::join([echo(part), dice(rolled, index)], " "));
    }
    text
}

/// A part's comment on one line, after the name of the saved roll that it came from.
fn comment(part: &Part) -> Option<String> {
    let name = part.saved_name().filter(|name| Some(*name) != part.comment());
    let both: Vec<_> = name.into_iter().chain(part.comment()).collect();
    (!both.is_empty()).then(|| both.join(" · ").replace(['\n', '\r'], " "))
}

pub fn echo(part: &Part) -> Text {
    match part.repeat() {
        1 => Text::code(part.formula()),
        times => Text::code(format!("{times}x {}", part.formula())),
    }
}

pub fn bold(total: i64) -> Text {
    Text::styled(Style::Bold, total.to_string())
}

/// `**9** slashing`, if it is damage of one type.
fn typed_total(part: &Part, result: &RollResult) -> Text {
    if part.has_d20() {
        return bold(result.total());
    }
    let kind = match result.by_label().as_deref() {
        Some([(Some(label), _)]) => vocabulary::named_type(label),
        Some([(None, _)]) => part.comment().and_then(vocabulary::named_type),
        _ => None,
    };
    match kind {
        Some(kind) => status::damage_of(bold(result.total()), Some(&kind)).into(),
        None => bold(result.total()),
    }
}

pub fn verdict(result: &RollResult) -> Text {
    if let Some(outcome) = result.outcome() {
        return Text::join([mark(result), outcome.name().into()], " ");
    }
    let outcome = match (result.strike(), result.success()) {
        (Some(strike), _) => return strike_word(strike, result.natural()),
        (None, Some(true)) => Some(msg!("roll-success")),
        (None, Some(false)) => Some(msg!("roll-failure")),
        (None, None) => None,
    };
    let natural = result.natural().map(|natural| match natural {
        Natural::Twenty => msg!("roll-natural-twenty"),
        Natural::One => msg!("roll-natural-one"),
        Natural::CriticalSuccess => msg!("roll-critical-success"),
        Natural::CriticalFailure => msg!("roll-critical-failure"),
    });
    Text::join([outcome, natural], " ")
}

pub fn strike_word(strike: Strike, natural: Option<Natural>) -> Text {
    Text::from(match strike {
        Strike::Critical => msg!("strike-critical"),
        Strike::Hit => msg!("strike-hit"),
        Strike::Miss if natural == Some(Natural::One) => msg!("strike-fumble"),
        Strike::Miss => msg!("strike-miss"),
    })
}

/// A verdict in an emoji or two, for one of several results.
fn mark(result: &RollResult) -> Text {
    let outcome = result.success().map(|success| if success { "✅" } else { "❌" });
    let natural = result.natural().map(|natural| match natural {
        Natural::Twenty | Natural::CriticalSuccess => "🌟",
        Natural::One | Natural::CriticalFailure => "💀",
    });
    Text::from(outcome).then(natural)
}

/// `[4, 4] + 2`, or nothing where that would only repeat the total.
pub fn dice(rolled: &Rolled, index: usize) -> Text {
    let result = &rolled.results()[index];
    if !result.was_rolled() {
        return "–".into();
    }
    let detail = rolled.detail(index, (MAX_DICE / rolled.results().len()).max(4));
    let raw = result.raw_total().to_string();
    if result.raw_total() != result.total() {
        return detail.then(" = ").then(raw).then(" → 0");
    }
    let plain = detail.plain(Locale::ENGLISH);
    let is_single_die = rolled.results().len() == 1 && plain.trim_matches(['[', ']']) == raw;
    if is_single_die || !plain.contains('[') { Text::default() } else { detail }
}
