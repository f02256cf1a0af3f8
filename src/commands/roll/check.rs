//! `/check` and `/save`.

use super::show_kept;
use crate::dice::Formula;
use crate::framework::{Args, Command, CommandResult, Context, Optional, Required, Stop, refuse};
use crate::i18n::{Message, Text, msg};
use crate::records::resolution::Audience;
use crate::records::{NotLoaded, Resolution};
use crate::reply::{Choice, Line, Reply};
use crate::rules::character::equipment::Tool;
use crate::rules::model::Adjustment;
use crate::rules::resolver::{Called, Deed, Event, Happening, Ready};
use crate::rules::sheet::Test;
use crate::table::input::formula;
use crate::table::input::who::{self, WHO};
use crate::table::play::answers::Answerable;
use crate::table::play::resolving::Resolving;
use crate::table::play::{checks, news};
use crate::table::state::access::{self, Reach};
use crate::table::state::characters::Target;
use crate::table::state::scene::Run;
use crate::table::view::rolls;

const CHECK_WHAT: Required<String> =
    Optional::new("what", "option-check").suggesting(suggest_check).required();
const SAVE_WHAT: Required<String> =
    Optional::new("what", "option-save").suggesting(suggest_save).required();
/// After this, the label of a choice in autocomplete tells the bonus.
const BONUS: &str = " · ";

pub const CHECK: Command = Command {
    path: "check",
    params: &[CHECK_WHAT.0, WHO.0],
    examples: &["/check stealth adv dc 15", "/check perception+1d4"],
    run: |cx, args| {
        let typed = without_bonus(&args.required(&CHECK_WHAT));
        match checks::with_tool(cx, CHECK_WHAT.0.name, &typed)? {
            Some(called) => roll(cx, args, &called),
            None => run(cx, args, |typed| Ok(Test::read(typed)?)),
        }
    },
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
    roll(cx, args, &called)
}

fn roll(cx: &mut Context, args: &Args, called: &Called) -> CommandResult {
    let targets = who::targets(cx, args)?;
    cx.prefetch_with_sheets(&targets.iter().map(|it| it.id).collect::<Vec<_>>())?;
    access::authorize(cx, &targets, Reach::Themselves)?;
    if let [roller] = &targets[..]
        && let Some(test) = called.test
        && checks::bonus(cx, roller.id, test)?.is_none()
    {
        return refuse(msg!("check-no-sheet", name = roller.label()));
    }

    let title = msg!("request-title", name = cx.request.actor.name.clone());
    let mut resolving = Resolving::new(cx, None, title.into());
    let formula = checks::formula_of(called)?;
    // A monster's roll is private, since it shows a bonus that only its GM may know.
    let is_monster = matches!(&targets[..], [roller] if roller.id.is_monster());
    if formula.is_blind() {
        resolving.record.audience = Audience::Gm;
    } else if formula.is_secret() || is_monster {
        resolving.record.audience = Audience::Author;
    }
    for target in &targets {
        resolving.record.deeds.push(Deed::Call(target.id, called.clone()));
        resolving.record.answers.make_ready(Ready::Anyway(target.id));
    }
    let run = resolving.begin(cx)?;
    if let [roller] = &targets[..] {
        resolving.record.title = Text::from("🎲 ").then(roller.label());
        if !formula.is_blind()
            && let Some(reply) = as_plain_roll(cx, &resolving.record, &run, roller, called)?
        {
            return Ok(reply.into());
        }
    }
    Ok(resolving.post_run(cx, &run, Vec::new())?.into())
}

/// Shows one roll as `/roll` does, which stores nothing. `None` if it has to be stored: a feature
/// sets its total or could answer it, or there is a guess to correct.
fn as_plain_roll(
    cx: &mut Context,
    record: &Resolution,
    run: &Run,
    roller: &Target,
    called: &Called,
) -> Result<Option<Reply>, Stop> {
    let [event @ Event { what: Happening::Rolled(roll), .. }] = &run.outcome.events[..] else {
        return Ok(None);
    };
    let Some(rolled) = &roll.formula else { return Ok(None) };
    let Some(test) = called.test else { return Ok(None) };
    if roll.effects.iter().any(|it| matches!(it.adjustment, Adjustment::AtLeast(_)))
        || (Answerable { record, run, event, roll }).can_be_answered(cx)?
    {
        return Ok(None);
    }
    let mut formula = Formula::clone(rolled);
    if roller.id.is_monster() {
        let secret = formula::Flags { secret: true, ..Default::default() };
        formula = secret.parse(&formula.to_string(), &[]).unwrap_or(formula);
    }
    let name = roller.label().then(" · ").then(rolls::called_name(called));
    let faces = run.answers.rolls[roll.answer].faces.clone();
    let mut reply = show_kept(cx, name, test, &formula, faces)?;
    let effects = rolls::effects(&roll.effects);
    if !effects.is_empty() {
        reply = reply.line(Line::aside(effects));
    }
    Ok(Some(reply.lines(news::of_features(cx, roller.id)?)))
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

fn suggest_check(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    let mut choices = suggest(cx, typed, |test| !matches!(test, Test::Save(_)))?;
    if !typed.trim().is_empty() {
        let tools = Tool::starting_with(typed).into_iter();
        choices.extend(tools.map(|tool| Choice::verbatim(&tool.label().plain(cx.request.locale))));
    }
    Ok(choices)
}

fn suggest_save(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    suggest(cx, typed, |test| matches!(test, Test::Save(_)))
}

/// The tests of one kind that fit, each with the roller's bonus if the caller may know it.
fn suggest(
    cx: &mut Context,
    typed: &str,
    is_of_kind: fn(&Test) -> bool,
) -> Result<Vec<Choice>, NotLoaded> {
    let roller = match who::actor(cx, &cx.other_options(), &WHO) {
        Err(Stop::NotLoaded) => return Err(NotLoaded),
        found => found.ok(),
    };
    let mut choices = Vec::new();
    for test in Test::starting_with(typed).into_iter().filter(is_of_kind) {
        let mut choice = Choice::verbatim(&test.name().plain(cx.request.locale));
        if let Some(roller) = &roller
            && let Some(bonus) = checks::bonus(cx, roller.id, test)?
        {
            choice.name += &format!("{BONUS}{bonus:+}");
        }
        choices.push(choice);
    }
    if choices.is_empty() {
        choices.push(Choice::verbatim(typed));
    }
    Ok(choices)
}
