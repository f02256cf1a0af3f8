//! How odds read, and their chart.

use crate::chart::{Chart, ChartError, Series};
use crate::dice::{Chance, Odds, Outcome};
use crate::i18n::{Locale, Message, Text, msg};
use crate::reply::{File, Line, Reply};

pub fn describe_odds(icon: &'static str, formula: &str, odds: &Odds) -> Vec<Line> {
    let (low, high) = odds.usual_range();
    let min = odds.min().map_or_else(|| "−∞".to_owned(), |min| min.to_string());
    let bounds = match odds.max() {
        Some(max) => msg!("odds-bounds", min = min, max = max.to_string()),
        None => msg!("odds-unbounded", min = min),
    };
    let mean = msg!("odds-mean", mean = (odds.mean() * 100.0).round() / 100.0 + 0.0);
    let usual = msg!("odds-usual", low = low.to_string(), high = high.to_string());
    let mut lines =
        vec![Line::with_brief(Text::from(icon).then(Text::code(formula.to_owned())), icon)];
    lines.extend(odds.success().map(|chance| msg!("odds-chance", chance = percent(chance)).into()));
    lines.extend(odds.critical().map(|it| msg!("odds-critical", chance = percent(it)).into()));
    lines.extend(odds.named().iter().map(|(outcome, chance)| named_line(*outcome, *chance)));
    lines.push(Line::with_brief(Text::join([mean.clone(), usual, bounds], " · "), mean));
    if let Some(margin) = odds.margin() {
        lines.push(msg!("odds-estimate", margin = (margin * 10_000.0).ceil() / 100.0).into());
    }
    lines
}

/// `▰▰▱▱▱ Hard success 36%`
fn named_line(outcome: Outcome, chance: Chance) -> Line {
    const CELLS: usize = 5;
    let full = (chance.value * CELLS as f64).round() as usize;
    let bar = "▰".repeat(full) + &"▱".repeat(CELLS - full);
    Text::join([Text::from(bar), outcome.name().into(), percent(chance).into()], " ").into()
}

pub fn chart_of(formula: &str, odds: &Odds, locale: Locale) -> Chart {
    let series = Series { label: formula.to_owned(), bars: odds.outcomes().to_vec() };
    Chart { highlight: odds.target(), ..plain_chart(vec![series], locale) }
}

pub fn plain_chart(series: Vec<Series>, locale: Locale) -> Chart {
    Chart { series, decimal_comma: locale.decimal(0.5).contains(','), ..Chart::default() }
}

pub fn chart_fault(error: ChartError) -> Text {
    msg!("fault-apology", reference = error.to_string()).into()
}

pub fn attach(reply: Reply, chart: &Chart, description: Text) -> Result<Reply, Text> {
    let bytes = chart.png().map_err(chart_fault)?;
    let as_text = chart.histogram();
    Ok(Reply { file: Some(File { name: "chart.png", bytes, as_text, description }), ..reply })
}

/// 0% and 100% are kept for what cannot happen and what must.
pub fn percent(chance: Chance) -> Message {
    match (chance.value * 1000.0).round() / 10.0 {
        _ if chance.certain => msg!("percent", value = 100.0),
        _ if !chance.possible => msg!("percent", value = 0.0),
        ..0.1 => msg!("percent-under", value = 0.1),
        100.0.. => msg!("percent-over", value = 99.9),
        value => msg!("percent", value = value),
    }
}
