//! `/roll`, `/check` and `/save`, and the buttons under a roll.

mod amend;
mod check;
mod effects;
mod plain;
mod push;

use crate::dice::{Faces, Formula, RollType, Rolled};
use crate::framework::{
    Args, Call, Command, CommandResult, Context, Control, Feature, On, Stop, TextRef, control,
    fits, refuse,
};
use crate::i18n::{Style, Text, msg};
use crate::ids::{RequestId, UserId};
use crate::records::resolution::Audience;
use crate::records::{NotLoaded, Press, PressKind};
use crate::reply::{Button, Delivery, Line, Reply};
use crate::rules::sheet::Test;
use crate::table::controls::{Guard, OddsOfRoll};
use crate::table::input::formula::{self, Flags};
use crate::table::input::options::{DICE, MODE, SECRET};
use crate::table::input::who::{self, AS, WHO};
use crate::table::offers;
use crate::table::play::resolving::Resolving;
use crate::table::state::characters::Target;
use crate::table::state::press_once;
use crate::table::view::rolling;

pub const FEATURE: Feature = Feature {
    commands: &[ROLL, R, check::CHECK, check::SAVE],
    controls: &[
        &On(again),
        &On(retry),
        &On(reveal),
        &On(push::push),
        &On(amend::open_roll),
        &On(amend::open_test),
        &On(amend::open),
        &On(amend::pick_roll),
        &On(amend::amend),
        &On(amend::amend_anyway),
    ],
};

const ROLL: Command = Command {
    path: "roll",
    params: &[DICE.0, MODE.0, SECRET.0, AS.0],
    examples: &[
        "/roll 2d6+3",
        "/roll d20+5 adv vs 15",
        "/roll 6x 4d6kh3",
        "/roll 8d6[fire]",
        "/roll d20+7; 1d8+4 crit",
        "/roll d20+2 secret",
    ],
    run: roll,
};

const R: Command = Command { path: "r", examples: &["/r d20"], ..ROLL };

/// The most that autocomplete can offer.
const MAX_RECENT_LENGTH: usize = 100;

control! {
    struct Again("again", "button-again", Quiet) { formula: TextRef }
    /// Again, on a secret roll.
    struct Retry("retry", "button-again", Quiet) { tries: u32, formula: TextRef }
    struct Reveal("reveal", "button-reveal", Main) { roll: RequestId, author: UserId }
}

fn roll(cx: &mut Context, args: &Args) -> CommandResult {
    let typed = &args.required(&DICE).0;
    let flags = Flags {
        mode: args.get(&MODE).unwrap_or_default(),
        secret: args.flag(&SECRET),
        crit: false,
    };
    let actor = args.get(&AS).map(|_| who::actor(cx, args, &AS)).transpose()?;
    let (formula, actor) = match formula::read(cx, DICE.0.name, typed, flags, actor.clone()) {
        Err(Stop::Refusal(mut refusal)) => {
            refusal.buttons.splice(..0, offer_check(cx, typed, flags, actor)?);
            return Err(Stop::Refusal(refusal));
        }
        read => read?,
    };
    if typed.chars().count() <= MAX_RECENT_LENGTH && !typed.contains('\n') {
        cx.rolled.recent.push(typed.to_owned());
    }
    let name = actor.map_or_else(|| cx.request.actor.name.clone().into(), |actor| actor.label());
    let offers = formula::other_readings(&formula);
    let reply = roll_formula(cx, name, typed, &formula, 1)?;
    Ok(reply
        .buttons(offers.iter().map(|offer| formula::offer_button(cx, DICE.0.name, offer)))
        .into())
}

/// For `/roll perception`, if the roller has a sheet.
fn offer_check(
    cx: &mut Context,
    typed: &str,
    flags: Flags,
    actor: Option<Target>,
) -> Result<Option<Button>, NotLoaded> {
    let Ok((test, rest)) = Test::read(typed) else { return Ok(None) };
    let roller = match &actor {
        Some(actor) => actor.id,
        None => cx.played_by(cx.me())?,
    };
    if formula::parse_stored(&format!("1d20 {rest}")).is_err() || cx.sheet(roller)?.is_none() {
        return Ok(None);
    }
    let mode = match flags.mode {
        RollType::Normal => "",
        RollType::Advantage => " adv",
        RollType::Disadvantage => " dis",
    };
    let secret = if flags.secret { " secret" } else { "" };
    // Before any comment, where they would be only words.
    let (code, comment) = typed.split_at(typed.find('#').unwrap_or(typed.len()));
    let what = format!("{}{mode}{secret} {comment}", code.trim_end());
    let mut call = Call::new("check").with("what", what.trim_end());
    let mut guard = Guard::Always;
    if actor.is_some() {
        call = call.with(WHO.0.name, cx.handle(roller)?);
        guard = cx.guard()?;
    }
    Ok(Some(offers::button(guard, call, Text::from("🎲 ").then(test.name()))))
}

fn again(cx: &mut Context, Again { formula }: Again) -> CommandResult {
    retry(cx, Retry { tries: 1, formula })
}

/// A secret roll replaces the message of the try before, so that the count of tries is right.
fn retry(cx: &mut Context, Retry { tries, formula }: Retry) -> CommandResult {
    let text = &formula.text(cx)?;
    let formula = formula::parse_stored(text).map_err(|error| formula::explain(text, &error))?;
    let reply = roll_formula(
        cx,
        cx.request.actor.name.clone().into(),
        text,
        &formula,
        tries.saturating_add(1),
    )?;
    Ok(if reply.delivery == Delivery::Private { reply.step() } else { reply }.into())
}

fn roll_formula(
    cx: &mut Context,
    name: Text,
    typed: &str,
    formula: &Formula,
    tries: u32,
) -> Result<Reply, Stop> {
    let explain = |error| formula::explain(typed, &error);
    let roller = Roller::caller(cx, name, tries);
    if formula.is_blind() {
        let rolled = formula.roll(&mut cx.dice).map_err(explain)?;
        return blind(
            cx,
            roller.name.clone(),
            rolling::describe_roll_by(roller.name, formula, &rolled),
        );
    }
    if amend::is_amendable(formula) {
        let mut faces = Faces::default();
        let rolled = formula.roll_keeping(&mut faces, &mut cx.dice).map_err(explain)?;
        cx.count_luck(&rolled);
        return Ok(show_roll(roller, formula, &rolled, |formula| {
            amend::button(cx, &faces, None, formula)
        }));
    }
    let (rolled, push) = push::roll(cx, formula, tries).map_err(explain)?;
    let mut reply = show_roll(roller, formula, &rolled, |_| None);
    reply.buttons.splice(..0, push);
    Ok(reply)
}

/// For a roll that the resolver has made.
fn show_kept(
    cx: &mut Context,
    name: Text,
    test: Test,
    formula: &Formula,
    mut faces: Faces,
) -> Result<Reply, Stop> {
    let rolled = formula.roll_keeping(&mut faces, &mut cx.dice)?;
    let amend = |text| {
        if amend::is_amendable(formula) {
            amend::button(cx, &faces, Some(test), text)
        } else {
            None
        }
    };
    let roller = Roller { is_check: true, ..Roller::caller(cx, name, 1) };
    Ok(show_roll(roller, formula, &rolled, amend))
}

/// A roll that only the GM may see. It is stored, since anyone could read it in a button's id.
fn blind(cx: &mut Context, name: Text, lines: Vec<Line>) -> Result<Reply, Stop> {
    let mut resolving = Resolving::new(cx, None, Text::from("🎲 ").then(name));
    resolving.record.audience = Audience::Gm;
    resolving.record.blind_roll = lines;
    resolving.post(cx)
}

/// Whose roll it is.
struct Roller {
    roll: RequestId,
    author: UserId,
    name: Text,
    tries: u32,
    /// A check or a save has no Again and no Odds.
    is_check: bool,
}

impl Roller {
    fn caller(cx: &Context, name: Text, tries: u32) -> Self {
        Self { roll: cx.request.id, author: cx.me(), name, tries, is_check: false }
    }
}

/// `amend` makes that button from the formula.
fn show_roll(
    Roller { roll, author, name, tries, is_check }: Roller,
    formula: &Formula,
    rolled: &Rolled,
    amend: impl Fn(TextRef) -> Option<Button>,
) -> Reply {
    let mut lines = rolling::describe_roll_by(name, formula, rolled);
    let tries = formula.is_secret().then_some(tries);
    let whole = formula.to_string();
    let has_comment = formula.parts().iter().any(|it| it.comment().or(it.saved_name()).is_some());
    let bare = if has_comment { formula.without_comments().to_string() } else { whole.clone() };
    let mut buttons =
        again_and_odds(rolled, tries, TextRef::Inline(whole.clone()), TextRef::Inline(bare));
    let mut amending = amend(TextRef::Inline(whole.clone()));
    // A formula too long for a button is spelled out whole in the message, and read from there.
    if buttons.iter().chain(&amending).any(|button| !fits(&button.id))
        && !whole.contains(['`', '\n'])
        && formula::parse_stored(&whole).is_ok()
    {
        let shown = TextRef::in_message(&whole);
        buttons = again_and_odds(rolled, tries, shown.clone(), shown.clone());
        amending = amend(shown);
        match (formula.parts(), lines.last_mut()) {
            ([part], Some(details)) if part.formula() == whole => {
                details.brief = Some(Text::code(whole))
            }
            _ => lines.push(Line::aside(Text::code(whole))),
        }
    }
    if let Some(tries @ 2..) = tries {
        lines.push(Line::aside(msg!("roll-try", tries = tries)));
    }
    let mut reply = if formula.is_secret() {
        Reply::new(Delivery::Private).buttons([Reveal { roll, author }.button()])
    } else {
        Reply::new(Delivery::Public).buttons(effects::offered(roll, formula, rolled))
    };
    reply.lines = lines;
    if !is_check {
        reply.buttons.extend(buttons);
    }
    reply.buttons(amending)
}

/// `tries` is for a secret roll.
fn again_and_odds(
    rolled: &Rolled,
    tries: Option<u32>,
    formula: TextRef,
    for_odds: TextRef,
) -> [Button; 2] {
    const MAX_TOTALS: usize = 4;
    let firsts = rolled.results().chunk_by(|one, next| one.part() == next.part());
    let totals = firsts.take(MAX_TOTALS).map(|results| results[0].total()).collect();
    let again = match tries {
        Some(tries) => Retry { tries, formula }.button(),
        None => Again { formula }.button(),
    };
    [again, OddsOfRoll { totals, formula: for_odds }.button()]
}

/// Publishes the very text that was shown in private, so that it cannot be another roll.
fn reveal(cx: &mut Context, Reveal { roll, author }: Reveal) -> CommandResult {
    if author != cx.me() {
        return refuse(msg!("denied-button"));
    }
    press_once(cx, Press { roll, kind: PressKind::Reveal })?;
    let lines = cx.message().lines().map(|line| Text::styled(Style::Rendered, line.to_owned()));
    Ok(Reply::public(msg!("roll-revealed", name = cx.request.actor.name.clone()))
        .lines(lines)
        .into())
}
