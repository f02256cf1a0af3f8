//! `hitdice roll` and `hitdice odds`, which touch no database.

use std::io::{self, Write};
use std::path::Path;

use serde_json::json;

use super::Screen;
use crate::dice::{self, DiceSource, Offer, Roll};
use crate::i18n::Text;
use crate::reply::{Line, Reply};
use crate::rules::games;
use crate::table::input::formula::{explain, other_readings};
use crate::table::view::chance::{chart_of, describe_odds};
use crate::table::view::rolling::describe_roll;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RollFormat {
    Text,
    Json,
    Simple,
}

/// Tells whether the formula was good.
pub fn roll(
    text: &str,
    format: RollFormat,
    dice: &mut impl DiceSource,
    screen: Screen,
) -> io::Result<bool> {
    let mut out = io::stdout().lock();
    if format == RollFormat::Simple {
        let (roll, mode) = Roll::parse_with_mode(text);
        let total = roll.roll_with(mode, dice);
        return writeln!(out, "{total}").map(|()| total >= 0);
    }
    let formula = games::parse(text, &Default::default());
    let rolled = formula
        .as_ref()
        .map_err(Clone::clone)
        .and_then(|formula| Ok((formula, formula.roll(dice)?)));
    match rolled {
        Ok((formula, rolled)) if format == RollFormat::Json => {
            for result in rolled.results() {
                let part = &formula.parts()[result.part()];
                let mut line = json!({
                    "formula": part.formula(),
                    "total": result.total(),
                    "comment": part.comment(),
                    "success": result.success(),
                });
                if part.is_preset() {
                    line["outcome"] = json!(result.outcome().map(|outcome| outcome.id));
                }
                writeln!(out, "{line}")?;
            }
            Ok(true)
        }
        Ok((formula, rolled)) => {
            let mut lines = describe_roll(formula, &rolled);
            lines.extend(Offer::advice(&other_readings(formula)).map(Line::aside));
            writeln!(out, "{}", screen.lines(&lines, &[])).map(|()| true)
        }
        Err(error) if format == RollFormat::Json => {
            let line = json!({ "total": -1, "error": error.message().plain(screen.locale) });
            writeln!(out, "{line}").map(|()| false)
        }
        Err(error) => complain(&explain(text, &error), screen),
    }
}

/// Tells whether the formula was good. The chart is of its first part.
pub fn odds(text: &str, as_json: bool, png: Option<&Path>, screen: Screen) -> io::Result<bool> {
    let mut out = io::stdout().lock();
    let fail = |cause: Text, explanation: Reply| {
        if !as_json {
            return complain(&explanation, screen);
        }
        writeln!(io::stdout(), "{}", json!({ "error": cause.plain(screen.locale) })).map(|()| false)
    };
    let formula = match games::parse(text, &Default::default()) {
        Ok(formula) => formula,
        Err(error) => return fail(error.message(), explain(text, &error)),
    };
    let all_odds = match dice::odds(&formula) {
        Ok(odds) => odds,
        Err(error) => return fail(error.message(), Reply::private(error.message())),
    };
    for (index, (part, odds)) in formula.parts().iter().zip(&all_odds).enumerate() {
        let formula = part.formula();
        let chart = || chart_of(&part.formula(), odds, screen.locale);
        if let Some(path) = png
            && index == 0
        {
            let named = |error| io::Error::other(format!("{}: {error}", path.display()));
            std::fs::write(path, chart().png().map_err(io::Error::other)?).map_err(named)?;
        }
        if as_json {
            let mut line = json!({
                "formula": formula,
                "mean": odds.mean(),
                "stdev": odds.stdev(),
                "min": odds.min(),
                "max": odds.max(),
                "exact": odds.is_exact(),
                "margin": odds.margin(),
                "chance": odds.chance(),
            });
            if part.is_preset() {
                let named = odds.named().iter().map(|(outcome, chance)| (outcome.id, chance.value));
                line["named"] = named.collect();
            }
            // Spliced in, since a million outcomes as `json!` values would take ten times the memory.
            let line = line.to_string();
            let outcomes = serde_json::to_string(odds.outcomes())?;
            writeln!(out, "{},\"outcomes\":{outcomes}}}", &line[..line.len() - 1])?;
        } else {
            let summary = screen.lines(&describe_odds("", &formula, odds), &[]);
            writeln!(out, "{summary}\n{}", chart().histogram().trim_end())?;
        }
    }
    Ok(true)
}

fn complain(explanation: &Reply, screen: Screen) -> io::Result<bool> {
    let screen = Screen { colour: false, ..screen };
    writeln!(io::stderr(), "{}", screen.lines(&explanation.lines, &[])).map(|()| false)
}
