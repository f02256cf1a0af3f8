//! `hitdice roll` and `hitdice odds`, which touch no database.

use std::io;
use std::path::Path;

use serde_json::{Value, json};

use super::Screen;
use super::output::{Error, Format, print, refuse, refuse_with};
use crate::dice::{self, DiceSource, Odds, Offer, Part, Roll, RollResult};
use crate::i18n::Text;
use crate::reply::{Line, Reply};
use crate::rules::games;
use crate::table::input::formula::{explain, other_readings};
use crate::table::view::chance::{chart_of, describe_odds};
use crate::table::view::rolling::describe_roll;

/// Prints only the total of a formula such as `2d6+1 adv`, or -1.
pub fn roll_simple(text: &str, dice: &mut impl DiceSource) -> Result<(), Error> {
    let (roll, mode) = Roll::parse_with_mode(text);
    match roll.roll_with(mode, dice) {
        total @ 0.. => print(total),
        bad => Err(refuse_with(bad)),
    }
}

pub fn roll(
    text: &str,
    format: Format,
    dice: &mut impl DiceSource,
    screen: Screen,
) -> Result<(), Error> {
    let refusal = |error: dice::Error| match format {
        Format::Text => complain(&explain(text, &error), screen),
        Format::Json => {
            refuse_with(json!({ "total": -1, "error": error.message().plain(screen.locale) }))
        }
    };
    let formula = games::parse(text, &Default::default()).map_err(refusal)?;
    let rolled = formula.roll(dice).map_err(refusal)?;
    if format == Format::Json {
        for result in rolled.results() {
            print(result_as_json(&formula.parts()[result.part()], result))?;
        }
        return Ok(());
    }
    let mut lines = describe_roll(&formula, &rolled);
    lines.extend(Offer::advice(&other_readings(&formula)).map(Line::aside));
    print(screen.lines(&lines, &[]))
}

fn result_as_json(part: &Part, result: &RollResult) -> Value {
    let mut object = json!({
        "formula": part.formula(),
        "total": result.total(),
        "comment": part.comment(),
        "success": result.success(),
    });
    if part.is_preset() {
        object["outcome"] = json!(result.outcome().map(|outcome| outcome.id));
    }
    object
}

/// The picture in `png` is of the formula's first part.
pub fn odds(text: &str, format: Format, png: Option<&Path>, screen: Screen) -> Result<(), Error> {
    let refusal = |cause: Text, explanation: Reply| match format {
        Format::Text => complain(&explanation, screen),
        Format::Json => refuse_with(json!({ "error": cause.plain(screen.locale) })),
    };
    let formula = games::parse(text, &Default::default())
        .map_err(|error| refusal(error.message(), explain(text, &error)))?;
    let all_odds = dice::odds(&formula)
        .map_err(|error| refusal(error.message(), Reply::private(error.message())))?;
    for (index, (part, odds)) in formula.parts().iter().zip(&all_odds).enumerate() {
        let chart = || chart_of(&part.formula(), odds, screen.locale);
        if let Some(path) = png
            && index == 0
        {
            let named = |error| io::Error::other(format!("{}: {error}", path.display()));
            std::fs::write(path, chart().png().map_err(io::Error::other)?).map_err(named)?;
        }
        if format == Format::Json {
            print(odds_as_json(part, odds)?)?;
        } else {
            print(screen.lines(&describe_odds("", &part.formula(), odds), &[]))?;
            print(chart().histogram().trim_end())?;
        }
    }
    Ok(())
}

fn odds_as_json(part: &Part, odds: &Odds) -> io::Result<String> {
    let mut object = json!({
        "formula": part.formula(),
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
        object["named"] = named.collect();
    }
    // The outcomes go in before the closing brace as text, since a million of them as `json!`
    // values would take ten times the memory.
    let mut line = object.to_string().into_bytes();
    line.pop();
    line.extend(br#","outcomes":"#);
    serde_json::to_writer(&mut line, odds.outcomes())?;
    line.push(b'}');
    String::from_utf8(line).map_err(io::Error::other)
}

/// Standard error may be a file even where standard output is a terminal, so it gets no colour.
fn complain(explanation: &Reply, screen: Screen) -> Error {
    refuse(Screen { colour: false, ..screen }.lines(&explanation.lines, &[]))
}
