//! Reading a formula as a member typed it, saved rolls included, and explaining what is wrong.

use super::names;
use crate::dice::{self, Formula, Offer, ParseOptions, RollType};
use crate::framework::{Context, Stop};
use crate::i18n::{Text, fold, msg};
use crate::ids::CreatureId;
use crate::records::NotLoaded;
use crate::reply::{Button, Reply};
use crate::rules::games;
use crate::table::controls::Guard;
use crate::table::state::characters::Target;
use crate::table::view::rolling;
use crate::table::{display, offers};

/// Names, and the formulas that they stand for.
pub type Named = Vec<(String, String)>;

/// How much of the formula to show on each side of a mistake.
const SURROUNDINGS: usize = 30;

#[derive(Clone, Copy, Default)]
pub struct Flags {
    pub mode: RollType,
    pub crit: bool,
    pub secret: bool,
}

impl Flags {
    pub fn parse(self, text: &str, saved: &[(String, String)]) -> Result<Formula, dice::Error> {
        Formula::parse_with(text, &self.options(saved))
    }

    fn options(self, saved: &[(String, String)]) -> ParseOptions<'_> {
        let Self { mode, crit, secret } = self;
        ParseOptions { mode, crit, secret, saved }
    }
}

/// A formula that we printed, as in a button. Unlike `str::parse`, it knows the other games.
pub fn parse_stored(text: &str) -> Result<Formula, dice::Error> {
    games::parse(text, &ParseOptions::default())
}

/// What else an accepted formula may have been meant as.
pub fn other_readings(formula: &Formula) -> Vec<Offer> {
    formula.offers().into_iter().chain(games::offers(formula)).collect()
}

/// The formula in an option of the running command, and whose saved rolls it used, if any.
/// Storage is only asked when the text is no formula by itself, so plain rolls never wait for it.
pub fn read(
    cx: &mut Context,
    option: &str,
    text: &str,
    flags: Flags,
    of: Option<Target>,
) -> Result<(Formula, Option<Target>), Stop> {
    let error = match flags.parse(text, &[]) {
        Ok(formula) => return Ok((formula, of)),
        Err(error) => error,
    };
    // A saved roll wins over a game's roll of the same name, so saved rolls are loaded for those too.
    let is_game = games::parse(text, &flags.options(&[])).is_ok();
    let offline = if is_game { Reply::default() } else { explain(text, &error) };
    cx.if_offline = Some(offline.line(msg!("fault-saved-offline")));
    let of = of.map_or_else(|| cx.my_character(), Ok)?;
    let known = known_rolls(cx, of.id)?;
    let parse = |text: &str| games::parse(text, &flags.options(&known));
    let formula = parse(text).or_else(|error| {
        // An attack answers to a part of its name, as in `/attack`.
        let attacks =
            known.iter().filter(|(_, text)| is_attack(text)).map(|(name, _)| name.clone());
        let whole = names::complete(cx, option, attacks.collect(), text).ok();
        whole.and_then(|whole| parse(&whole).ok()).ok_or(error)
    });
    let formula = formula.map_err(|error| refusal(cx, option, text, &error))?;
    cx.if_offline = None;
    Ok((formula, Some(of)))
}

/// Whether a saved roll has a d20, and damage after it.
pub fn is_attack(saved: &str) -> bool {
    parse_stored(saved).is_ok_and(|it| it.parts().len() > 1 && it.parts()[0].has_d20())
}

/// A formula that the bot wrote itself.
pub fn stored(text: &str) -> Result<Formula, Stop> {
    Ok(parse_stored(text).map_err(|error| explain(text, &error))?)
}

/// A creature's saved rolls, and those of its sheet's activities whose names are still free.
pub fn known_rolls(cx: &mut Context, id: CreatureId) -> Result<Named, NotLoaded> {
    let profile = cx.profile(id);
    let mut known = cx.saved_rolls(id)?;
    let taken: Vec<_> = known.iter().map(|(name, _)| fold(name)).collect();
    for activity in profile?.activities() {
        if !taken.contains(&fold(&activity.name))
            && let Some(formula) = activity.formula()
        {
            known.push((activity.name.clone(), formula));
        }
    }
    Ok(known)
}

/// As [`explain`], with a button for each offer.
pub fn refusal(cx: &Context, option: &str, text: &str, error: &dice::Error) -> Reply {
    point_out(text, error)
        .line(error.reason())
        .buttons(error.offers().iter().map(|offer| offer_button(cx, option, offer)))
}

pub fn offer_button(cx: &Context, option: &str, offer: &Offer) -> Button {
    let call = cx.call_with(option, &offer.formula);
    // Guarding against a double tap needs the database, and rolling twice does no harm.
    let guard =
        if ["roll", "r", "odds"].contains(&call.path.as_str()) { Guard::Always } else { cx.once() };
    let formula = Text::from(display::shorten(&offer.formula, 40));
    offers::button(guard, call, Text::join([offer.name().into(), formula], " · "))
}

/// The cause and the fix, under the formula with the place pointed out.
pub fn explain(text: &str, error: &dice::Error) -> Reply {
    point_out(text, error).line(error.message())
}

pub fn point_out(text: &str, error: &dice::Error) -> Reply {
    let span = error.span();
    let parts = text.get(..span.start).zip(text.get(span.clone())).zip(text.get(span.end..));
    let Some(((before, wrong), after)) = parts else { return Reply::default() };
    if span == (0..0) {
        return Reply::default();
    }
    let backwards: String = before.chars().rev().collect();
    let before: String = clip(&backwards).chars().rev().collect();
    let mut line = code(&before).then("👉").then(code(&clip(wrong)));
    if !after.trim().is_empty() {
        line.push(Text::from("👈").then(code(&clip(after))));
    }
    Reply::default().line(line)
}

fn code(text: &str) -> Text {
    Text::code(text.trim().to_owned())
}

fn clip(text: &str) -> String {
    match text.char_indices().nth(SURROUNDINGS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Rolls a formula that a command made up. Returns its total, which may be below 0, and the formula with
/// its dice.
pub fn roll_total(cx: &mut Context, text: &str, flags: Flags) -> Result<(i64, Text), Stop> {
    let explain = |error| explain(text, &error);
    let formula = flags.parse(text, &[]).map_err(explain)?;
    let rolled = cx.roll(&formula).map_err(explain)?;
    let total = rolled.results()[0].raw_total();
    let dice = if total < 0 { rolled.detail(0, 2) } else { rolling::dice(&rolled, 0) };
    Ok((total, Text::join([rolling::echo(&formula.parts()[0]), dice], " ")))
}
