//! `/odds`, and a roll's Odds button.

use crate::chart::Chart;
use crate::dice::{self, Formula, Odds};
use crate::framework::{
    Args, Command, CommandResult, Context, Feature, On, Optional, Response, Stop, refuse,
};
use crate::i18n::{Locale, Text, msg};
use crate::reply::{Delivery, Line, Reply};
use crate::table::controls::OddsOfRoll;
use crate::table::display;
use crate::table::input::formula::{self, Flags};
use crate::table::input::options::{DICE, SECRET};
use crate::table::input::suggest;
use crate::table::view::chance::{attach, chart_of, describe_odds, percent};

const VERSUS: Optional<String> = Optional::new("versus", "option-versus").suggesting(suggest::dice);

pub const FEATURE: Feature = Feature { commands: &[ODDS], controls: &[&On(of_roll)] };

const ODDS: Command = Command {
    path: "odds",
    params: &[DICE.0, VERSUS.0, SECRET.0],
    examples: &["/odds 4d6kh3", "/odds d20+7 adv vs 16", "/odds 2d6 versus:1d12"],
    run: odds,
};

/// One part of a formula, as it is echoed, with its odds.
struct Solved {
    formula: String,
    odds: Odds,
}

fn solve(formula: &Formula) -> Result<Vec<Solved>, Text> {
    let odds = dice::odds(formula).map_err(|error| error.message())?;
    Ok(formula
        .parts()
        .iter()
        .zip(odds)
        .map(|(part, odds)| Solved { formula: part.formula(), odds })
        .collect())
}

/// One part, or an attack against an AC with its damage.
fn is_one_roll(formula: &Formula) -> bool {
    match formula.parts() {
        [attack, _] => attack.ac().is_some() && formula.attack_of(1).is_some(),
        parts => parts.len() == 1,
    }
}

fn odds(cx: &mut Context, args: &Args) -> CommandResult {
    let mut read = |option, text: &str| {
        Ok::<_, Stop>(formula::read(cx, option, text, Flags::default(), None)?.0)
    };
    let first = read(DICE.0.name, &args.required(&DICE).0)?;
    let second = args.get(&VERSUS).map(|text| read(VERSUS.0.name, &text)).transpose()?;
    if second.as_ref().is_some_and(|second| !is_one_roll(&first) || !is_one_roll(second)) {
        return refuse(msg!("odds-versus-one-part"));
    }
    let is_secret =
        args.flag(&SECRET) || first.is_secret() || second.as_ref().is_some_and(Formula::is_secret);
    let delivery = if is_secret { Delivery::Private } else { Delivery::Public };
    let work = move |locale| {
        let solved = solve(&first)?;
        let Some(second) = second else {
            let lines =
                solved.iter().flat_map(|part| describe_odds("📊 ", &part.formula, &part.odds));
            // An attack's chart shows its damage, not its d20.
            let drawn = if is_one_roll(&first) { &solved[solved.len() - 1..] } else { &solved };
            return illustrate(Reply::new(delivery).lines(lines), drawn, None, locale);
        };
        compare(Reply::new(delivery), &solved, &solve(&second)?, locale)
    };
    Ok(Response::Heavy(delivery, Box::new(work)))
}

fn of_roll(cx: &mut Context, OddsOfRoll { totals, formula }: OddsOfRoll) -> CommandResult {
    let text = &formula.text(cx)?;
    let mut formula =
        formula::parse_stored(text).map_err(|error| formula::explain(text, &error))?;
    let mut parts = 0..totals.len();
    formula.retain_parts(|_| parts.next().is_some());
    let work = move |locale| {
        let solved = solve(&formula)?;
        let mut reply = Reply::new(Delivery::Private);
        for (Solved { formula, odds }, &total) in solved.iter().zip(&totals) {
            let low_is_better = odds.target().is_some_and(|target| *target.start() == i64::MIN);
            let worse = if low_is_better { odds.above(total) } else { odds.below(total) };
            let rank = msg!("odds-rank", total = total.to_string(), share = percent(worse));
            reply = reply.lines(describe_odds("📊 ", formula, odds)).line(rank);
        }
        illustrate(reply, &solved, totals.first().copied(), locale)
    };
    Ok(Response::Heavy(Delivery::Private, Box::new(work)))
}

/// Their last parts are compared.
fn compare(
    reply: Reply,
    ours: &[Solved],
    theirs: &[Solved],
    locale: Locale,
) -> Result<Reply, Text> {
    let (Some(first), Some(second)) = (ours.last(), theirs.last()) else { return Ok(reply) };
    let duel = msg!(
        "odds-duel",
        first = percent(first.odds.beats(&second.odds)),
        second = percent(second.odds.beats(&first.odds)),
        ties = percent(first.odds.ties(&second.odds)),
    );
    let reply = reply
        .lines(ours.iter().flat_map(|part| describe_odds("🟦 ", &part.formula, &part.odds)))
        .lines(theirs.iter().flat_map(|part| describe_odds("🟧 ", &part.formula, &part.odds)))
        .line(duel);
    let mut chart = chart_of(&first.formula, &first.odds, locale);
    chart.series.extend(chart_of(&second.formula, &second.odds, locale).series);
    attach(reply, &chart, alt_text(first).then(" ").then(alt_text(second)))
}

/// The chart is of the first part.
fn illustrate(
    reply: Reply,
    solved: &[Solved],
    marker: Option<i64>,
    locale: Locale,
) -> Result<Reply, Text> {
    let Some(first) = solved.first() else { return Ok(reply) };
    let reply = reply.lines((solved.len() > 1).then(|| Line::aside(msg!("odds-first-part"))));
    attach(
        reply,
        &Chart { marker, ..chart_of(&first.formula, &first.odds, locale) },
        alt_text(first),
    )
}

fn alt_text(Solved { formula, odds }: &Solved) -> Text {
    let (low, high) = odds.usual_range();
    let formula = display::shorten(formula, 200);
    msg!("odds-alt", formula = formula, low = low.to_string(), high = high.to_string()).into()
}
