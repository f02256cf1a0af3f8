//! Amounts of hit points: a number or a roll, with damage types, and a reason only after a `#`.

mod typing;

use self::typing::{Doubt, Fix};
pub use self::typing::{after_plus, plain_number, ratio};
use super::formula::{self, Flags, Named};
use super::who::{self, WHO};
use crate::dice::{self, Formula, Part, Rolled};
use crate::framework::{Args, Call, Context, Stop, refuse};
use crate::health::Hit;
use crate::i18n::{Text, msg};
use crate::records::NotLoaded;
use crate::reply::Reply;
use crate::rules::model::damage_in;
use crate::table::state::characters::Target;
use crate::table::view::{rolling, rolls, status};
use crate::table::{display, offers};

pub const MAX_AMOUNT: f64 = 1e9;
const MAX_REASON: usize = 80;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Damage {
        crit: bool,
    },
    /// Healing or temporary hit points.
    Gain,
    /// A new value, which may be out of range and is clamped later.
    Absolute,
}

/// An amount that has been read, and can be rolled any number of times.
pub struct Plan {
    text: String,
    formula: Formula,
    /// A number that the dice language cannot hold, such as 7.5. The formula has 1 in its place.
    number: Option<f64>,
    purpose: Purpose,
    reason: Option<String>,
    /// It is the damage of an attack.
    pub is_of_attack: bool,
}

#[derive(Default)]
pub struct Amount {
    pub value: f64,
    /// The same by damage type.
    pub hit: Hit,
    /// The number, or the formula with its working.
    pub shown: Text,
    /// The formula of damage with its dice, and without the total.
    pub working: Text,
    pub has_dice: bool,
    /// A number with no type and no arithmetic.
    pub is_plain: bool,
    pub reason: Option<String>,
}

enum Unread {
    Doubt(Doubt),
    /// With the text that the error is about.
    Formula(String, dice::Error),
}

/// The text of `amount` without its mentions, and whom they and `who` name, or else the caller.
pub fn and_targets(
    cx: &mut Context,
    args: &Args,
    typed: &str,
) -> Result<(String, Vec<Target>), Stop> {
    let (amount, reason) = typing::split_reason(typed);
    let (amount, mentioned) = typing::split_mentions(amount);
    if mentioned.is_empty() {
        return Ok((typed.to_owned(), who::targets(cx, args)?));
    }
    let amount = reason.map_or(amount.clone(), |reason| format!("{amount} # {reason}"));
    let names = args.get(&WHO).map_or(mentioned.clone(), |named| format!("{named}, {mentioned}"));
    cx.call = Some(cx.call_with("amount", &amount).with(WHO.0.name, &names));
    Ok((amount, who::resolve(cx, &WHO.0, &names)?))
}

/// Reads the text of an option of the running command.
pub fn read(cx: &mut Context, option: &str, typed: &str, purpose: Purpose) -> Result<Plan, Stop> {
    if let Ok(plan) = plan(cx, typed, purpose, &[]) {
        return Ok(plan);
    }
    let me = cx.played_by(cx.me())?;
    let saved = formula::known_rolls(cx, me)?;
    let is_accepted = |cx: &Context, text: &str| plan(cx, text, purpose, &saved).is_ok();
    match plan(cx, typed, purpose, &saved) {
        Ok(plan) => Ok(plan),
        Err(Unread::Formula(text, error)) => {
            let offers = error.offers().iter().filter(|offer| is_accepted(cx, &offer.formula));
            let buttons: Vec<_> =
                offers.map(|offer| formula::offer_button(cx, option, offer)).collect();
            Err(formula::point_out(&text, &error).line(error.reason()).buttons(buttons).into())
        }
        Err(Unread::Doubt(Doubt { message, fix })) => {
            let mut refusal = Reply::private(message);
            if let Some(fix) = fix {
                let (call, label) = mend(cx, option, typed, fix)?;
                if call.get(option).is_none_or(|text| is_accepted(cx, text)) {
                    refusal.buttons.push(offers::button(cx.once(), call, label));
                }
            }
            Err(refusal.into())
        }
    }
}

/// The command that a fix makes of the running one, and the label of its button.
fn mend(cx: &mut Context, option: &str, typed: &str, fix: Fix) -> Result<(Call, Text), NotLoaded> {
    let amount = match fix {
        Fix::Ratio(ratio) => {
            let call = like(cx, "hp init").with("ratio", &ratio);
            return Ok((call, msg!("button-init", ratio = ratio).into()));
        }
        Fix::Amount(amount) => amount,
        Fix::Word(slip, word) => typed.replacen(&slip, &word, 1),
        Fix::Leftover(words) => {
            let rest = typed.rsplit_once(&words).map_or(typed, |(rest, _)| rest).trim();
            let may_be_who = option == "amount"
                && cx.call.as_ref().is_some_and(|it| it.get(WHO.0.name).is_none());
            if may_be_who && let Some(targets) = who::try_resolve(cx, &words)? {
                let label =
                    if let [one] = &targets[..] { one.label() } else { words.clone().into() };
                let call = cx.call_with(option, rest).with(WHO.0.name, words);
                return Ok((call, Text::from("→ ").then(label)));
            }
            format!("{rest} # {words}")
        }
    };
    Ok((cx.call_with(option, &amount), amount.into()))
}

/// Another command for the same `who`.
pub fn like(cx: &Context, path: &str) -> Call {
    match cx.call.as_ref().and_then(|call| call.get(WHO.0.name)) {
        Some(who) => Call::new(path).with(WHO.0.name, who),
        None => Call::new(path),
    }
}

fn plan(
    cx: &Context,
    typed: &str,
    purpose: Purpose,
    saved: &[(String, String)],
) -> Result<Plan, Unread> {
    let (typed, reason) = typing::split_reason(typed);
    let (text, number) = typing::as_formula(typed, purpose).map_err(Unread::Doubt)?;
    let flags = Flags { crit: purpose == Purpose::Damage { crit: true }, ..Flags::default() };
    let damages: Named = saved.iter().cloned().map(without_roll_to_hit).collect();
    let read = |text: String| {
        let mut formula =
            flags.parse(&text, &damages).map_err(|error| Unread::Formula(text.clone(), error))?;
        let is_pasted_attack =
            !text.contains(';') && formula.parts().len() > 1 && formula.attack_of(1).is_some();
        if is_pasted_attack {
            formula.retain_parts(|part| !part.has_d20());
        }
        check(cx, &text, &formula, purpose).map_err(Unread::Doubt)?;
        let names = formula.parts().iter().filter_map(Part::saved_name);
        let was_attack = |name: &str| {
            saved.iter().zip(&damages).any(|(it, damage)| name.starts_with(&it.0) && it != damage)
        };
        let is_of_attack = is_pasted_attack || names.into_iter().any(was_attack);
        let reason = reason.map(|reason| display::shorten(reason, MAX_REASON));
        Ok(Plan { text, formula, number, purpose, reason, is_of_attack })
    };
    if !matches!(purpose, Purpose::Damage { .. }) {
        return read(text);
    }
    // The words that are made labels may be part of a saved roll's name, or of a stat block.
    match read(typing::with_labels(&text)) {
        Err(Unread::Formula(..)) => read(text),
        Err(doubt) if text.contains('(') => read(text).map_err(|_| doubt),
        labelled => labelled,
    }
}

fn check(cx: &Context, text: &str, formula: &Formula, purpose: Purpose) -> Result<(), Doubt> {
    for comment in formula.parts().iter().filter_map(Part::typed_comment) {
        typing::check_leftover(comment, purpose, cx.request.locale)?;
    }
    if text.contains(';')
        || formula.parts().iter().any(|part| part.repeat() > 1 || part.has_target())
    {
        return Err(msg!("amount-not-one").into());
    }
    if formula.is_secret() { Err(msg!("amount-secret").into()) } else { Ok(()) }
}

/// A saved attack with only its damage, so that `longsword+2d6` adds to that.
fn without_roll_to_hit((name, text): (String, String)) -> (String, String) {
    let is_damage = |part: &Part| !part.has_d20() && !part.has_target();
    match text.parse::<Formula>() {
        Ok(mut formula)
            if formula.parts().iter().any(is_damage) && !formula.parts().iter().all(is_damage) =>
        {
            formula.retain_parts(is_damage);
            (name, formula.to_string())
        }
        _ => (name, text),
    }
}

impl Plan {
    /// With each die at its highest face.
    pub fn at_highest(mut self) -> Result<Self, Stop> {
        self.formula.raise_dice(None).map_err(|error| formula::explain(&self.text, &error))?;
        Ok(self)
    }

    pub fn roll(&self, cx: &mut Context) -> Result<Amount, Stop> {
        let saved_name = self.formula.parts().first().and_then(Part::saved_name);
        let reason = self.reason.clone().or(saved_name.map(str::to_owned));
        let mut amount = Amount { reason, ..Amount::default() };
        if self.purpose == Purpose::Absolute
            && let Some(average) = self.formula.stated_average()
        {
            let value = (average as f64).min(MAX_AMOUNT);
            return Ok(Amount { value, shown: value.into(), is_plain: true, ..amount });
        }

        let rolled =
            cx.roll(&self.formula).map_err(|error| formula::explain(&self.text, &error))?;
        amount.has_dice = self.formula.parts().iter().any(Part::has_dice);
        if self.number.is_some() && (amount.has_dice || rolled.totals().any(|total| total != 1)) {
            return refuse(msg!("amount-fraction"));
        }
        let scale = self.number.unwrap_or(1.0);
        for result in rolled.results() {
            // A roll stops at 0, but a typed number may be negative.
            let total = if amount.has_dice { result.total() } else { result.raw_total() };
            amount.value += scale * total as f64;
        }
        self.check_range(cx, amount.value)?;

        if matches!(self.purpose, Purpose::Damage { .. }) {
            amount.hit =
                damage_in(&self.formula, &rolled).ok_or_else(|| msg!("amount-mixed-types"))?;
            amount.hit.amounts.values_mut().for_each(|portion| *portion *= scale);
            amount.working = rolls::workings(&self.formula, &rolled);
            amount.shown = describe_damage(&amount);
        } else {
            amount.shown = self.describe(amount.value, &rolled);
        }
        let is_worked_out = amount.has_dice || self.text.contains(['*', '/', '%', '(']);
        let is_typed = amount.hit.amounts.keys().any(Option::is_some);
        amount.is_plain = !is_worked_out && !is_typed && !amount.hit.critical;
        Ok(amount)
    }

    /// An amount that is no damage, with its working if it has any.
    fn describe(&self, value: f64, rolled: &Rolled) -> Text {
        let parts = self.formula.parts().iter().enumerate();
        let working =
            Text::join(parts.map(|(at, part)| rolls::part_working(part, rolled, at)), "; ");
        if working.is_empty() {
            return display::points(value.max(-MAX_AMOUNT)).into();
        }
        rolling::bold(value as i64).then(" · ").then(working)
    }

    fn check_range(&self, cx: &Context, value: f64) -> Result<(), Stop> {
        let amount = display::points(value.abs());
        let (message, other, label) = match self.purpose {
            _ if value > MAX_AMOUNT => return refuse(msg!("amount-too-large", most = MAX_AMOUNT)),
            Purpose::Damage { .. } if value < 0.0 => {
                (msg!("amount-negative-damage"), "hp heal", msg!("button-heal-by"))
            }
            Purpose::Gain if value < 0.0 => {
                (msg!("amount-negative-gain"), "hp damage", msg!("button-damage-by"))
            }
            _ => return Ok(()),
        };
        let mut refusal = Reply::private(message);
        if amount <= MAX_AMOUNT {
            let call = like(cx, other).with("amount", amount);
            refusal.buttons.push(offers::button(cx.once(), call, label.with("amount", amount)));
        }
        Err(refusal.into())
    }
}

fn describe_damage(amount: &Amount) -> Text {
    if amount.working.is_empty() {
        return status::damage(&amount.hit);
    }
    Text::join([rolls::damage_total(&amount.hit), amount.working.clone()], " · ")
}
