//! `/check` and `/save`.

use super::show_kept;
use crate::dice::Formula;
use crate::framework::{Args, Command, CommandResult, Context, Optional, Required, Stop};
use crate::i18n::{Message, Text, msg};
use crate::records::NotLoaded;
use crate::records::resolution::Audience;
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
use crate::table::view::rolls;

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
    let sheets = cx.prefetch_sheets(targets.iter().map(|it| it.id));
    cx.prefetch(targets.iter().map(|it| it.id)).and(sheets)?;
    access::authorize(cx, &targets, Reach::Themselves)?;
    let no_sheet = |roller: &Target| msg!("check-no-sheet", name = roller.label());
    if let ([roller], Some(test)) = (&targets[..], called.test) {
        checks::bonus(cx, roller.id, test)?.ok_or_else(|| no_sheet(roller))?;
    }

    let title = msg!("request-title", name = cx.request.actor.name.clone());
    let mut resolving = Resolving::new(cx, None, title.into());
    let formula = checks::formula_of(called)?;
    // A monster's bonus is its GM's.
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
    let [roller] = &targets[..] else {
        return Ok(resolving.post_run(cx, &run, Vec::new())?.into());
    };
    resolving.record.title = Text::from("🎲 ").then(roller.label());
    // One plain roll needs no storing, unless a feature sets its total or could answer it, or there
    // is a guess to correct.
    let record = &resolving.record;
    if let [event @ Event { what: Happening::Rolled(roll), .. }] = &run.outcome.events[..]
        && let Some(rolled) = &roll.formula
        && let Some(test) = called.test
        && !formula.is_blind()
        && !roll.effects.iter().any(|it| matches!(it.adjustment, Adjustment::AtLeast(_)))
        && !(Answerable { record, run: &run, event, roll }).can_be_answered(cx)?
    {
        let mut formula = Formula::clone(rolled);
        if is_monster {
            let secret = formula::Flags { secret: true, ..Default::default() };
            formula = secret.parse(&formula.to_string(), &[]).unwrap_or(formula);
        }
        let name = roller.label().then(" · ").then(rolls::called_name(called));
        let reply =
            show_kept(cx, name, test, &formula, run.answers.rolls[roll.answer].faces.clone())?;
        let effects = Some(rolls::effects(&roll.effects)).filter(|it| !it.is_empty());
        let news = news::of_features(cx, roller.id)?;
        return Ok(reply.lines(effects.map(Line::aside)).lines(news).into());
    }
    Ok(resolving.post_run(cx, &run, Vec::new())?.into())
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
    if !is_save && !typed.trim().is_empty() {
        let tools = Tool::starting_with(typed).into_iter();
        choices.extend(tools.map(|tool| Choice::verbatim(&tool.label().plain(cx.request.locale))));
    }
    Ok(choices)
}
