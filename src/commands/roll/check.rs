//! `/check` and `/save`.

use super::roll_formula;
use crate::framework::{Args, Command, CommandResult, Context, Optional, Required, Stop};
use crate::i18n::{Message, Text, msg};
use crate::records::NotLoaded;
use crate::records::resolution::{Audience, Called, Payload};
use crate::reply::{Choice, Line, Reply};
use crate::rules::sheet::Test;
use crate::table::input::formula;
use crate::table::input::who::{self, WHO};
use crate::table::play::checks;
use crate::table::play::resolution::Resolving;
use crate::table::state::access::{self, Reach};
use crate::table::state::characters::Target;

const CHECK_WHAT: Required<String> = Optional::new("what", "option-check")
    .suggesting(|cx, typed| suggest(cx, typed, false))
    .required();
const SAVE_WHAT: Required<String> = Optional::new("what", "option-save")
    .suggesting(|cx, typed| suggest(cx, typed, true))
    .required();
/// After this, the label of a choice in autocomplete tells the bonus.
const BONUS: &str = " · ";

pub const CHECK: Command = Command {
    path: "check",
    params: &[CHECK_WHAT.0, WHO.0],
    examples: &["/check stealth adv dc 15", "/check perception+1d4"],
    run: |cx, args| run(cx, args, |typed| Ok(Test::read(typed)?)),
};

pub const SAVE: Command = Command {
    path: "save",
    params: &[SAVE_WHAT.0, WHO.0],
    examples: &["/save dex dc 14"],
    run: |cx, args| {
        run(cx, args, |typed| Ok(Test::read_save(typed).map(|(it, rest)| (Test::Save(it), rest))?))
    },
};

fn run(
    cx: &mut Context,
    args: &Args,
    read: fn(&str) -> Result<(Test, &str), Message>,
) -> CommandResult {
    let typed = without_bonus(&args.required(&CHECK_WHAT));
    let (test, rest) = read(&typed).map_err(|cause| {
        let offer = checks::respelt(cx, CHECK_WHAT.0.name, &typed, |it| read(it).is_ok());
        Reply::private(cause).buttons(offer)
    })?;
    let called = checks::read(cx, CHECK_WHAT.0.name, &typed, test, rest)?;
    let targets = who::targets(cx, args)?;
    let sheets = cx.prefetch_sheets(targets.iter().map(|it| it.id));
    cx.prefetch(targets.iter().map(|it| it.id)).and(sheets)?;
    access::authorize(cx, &targets, Reach::Themselves)?;
    let [roller] = &targets[..] else { return together(cx, called, &targets) };
    let no_sheet = || msg!("check-no-sheet", name = roller.label());
    let bonus = checks::bonus(cx, roller.id, test)?.ok_or_else(no_sheet)?;
    let checks::Prepared { mut formula, applied, .. } =
        checks::prepare(cx, roller.id, &called, bonus)?;
    if applied.fails {
        return together(cx, called, &targets);
    }
    let name = roller.label().then(" · ").then(test.name());
    // A monster's bonus is its GM's.
    if roller.id.is_monster() {
        formula = formula::Flags { secret: true, ..Default::default() }
            .parse(&formula.to_string(), &[])
            .unwrap_or(formula);
    }
    let effects = Some(applied.text()).filter(|it| !it.is_empty());
    let reply = roll_formula(cx, name, &typed, &formula, 1)?.lines(effects.map(Line::aside));
    Ok(reply.lines(applied.reminders.into_iter().map(Line::aside)).into())
}

/// Several rolls in one message, made at once.
fn together(cx: &mut Context, called: Called, targets: &[Target]) -> CommandResult {
    let formula = checks::formula_of(&called, 0)?;
    let mut resolving = Resolving::new(
        cx,
        None,
        None,
        msg!("request-title", name = cx.request.actor.name.clone()).into(),
    );
    resolving.record.audience = match formula.is_secret() {
        _ if formula.is_blind() => Audience::Gm,
        true => Audience::Author,
        false => Audience::Table,
    };
    let payload = resolving.add_payload(Payload { call: Some(called), ..Payload::default() });
    resolving.add_tests(cx, payload, &targets.iter().map(|it| it.id).collect::<Vec<_>>())?;
    for at in resolving.waiting(crate::records::resolution::Wait::Roll) {
        let bonus = resolving.own_bonus(cx, at)?;
        resolving.make_roll(cx, at, bonus)?;
    }
    Ok(resolving.begin(cx)?.into())
}

/// `Stealth · +9 adv` is `Stealth adv`: the bonus is the label's, and must not be added again.
fn without_bonus(typed: &str) -> String {
    let Some((name, rest)) = typed.split_once(BONUS) else { return typed.to_owned() };
    let rest = rest
        .strip_prefix(['+', '-'])
        .unwrap_or(rest)
        .trim_start_matches(|c: char| c.is_ascii_digit());
    format!("{name}{rest}")
}

/// Each with its bonus, for whoever `who` names if the caller may know it.
fn suggest(cx: &mut Context, typed: &str, is_save: bool) -> Result<Vec<Choice>, NotLoaded> {
    let roller = match who::actor(cx, &cx.other_options(), &WHO) {
        Err(Stop::NotLoaded) => return Err(NotLoaded),
        found => found.ok().map(|it| it.id),
    };
    let mut tests = Test::starting_with(typed);
    tests.retain(|test| matches!(test, Test::Save(_)) == is_save);
    let mut choices = Vec::from_iter(tests.is_empty().then(|| Choice::verbatim(typed)));
    for test in tests {
        let value = Text::plain(&test.name(), cx.request.locale);
        let bonus = roller.map(|id| checks::bonus(cx, id, test)).transpose()?.flatten();
        choices.push(Choice {
            name: bonus.map_or_else(|| value.clone(), |bonus| format!("{value}{BONUS}{bonus:+}")),
            value,
        });
    }
    Ok(choices)
}
