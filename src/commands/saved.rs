//! `/saved`: a member's own named rolls.

use crate::dice::{self, RandomDice};
use crate::framework::{
    Args, Call, Command, CommandResult, Context, Feature, Optional, Required, refuse,
};
use crate::i18n::{Text, fold, msg};
use crate::records::{self, NotLoaded, SavedRolls};
use crate::reply::{Choice, Line, Reply};
use crate::rules::action::Action;
use crate::rules::terms::nearest;
use crate::rules::vocabulary::SEPARATORS;
use crate::table::input::formula::{self, Flags, Named};
use crate::table::input::options::DICE;
use crate::table::input::{names, suggest};
use crate::table::{display, offers};

const MAX_SAVED: usize = 100;
const MAX_NAME_LENGTH: usize = 50;

const SAVED: Optional<String> = Optional::new("name", "option-saved-name");
const NAME: Required<String> = SAVED.required();

pub const FEATURE: Feature = Feature { commands: &[ADD, LIST, REMOVE], controls: &[] };

const ADD: Command = Command {
    path: "saved add",
    params: &[NAME.0, DICE.0],
    examples: &["/saved add Longsword dice:1d20+7; 1d8+4[slashing]"],
    run: add,
};

const LIST: Command =
    Command { path: "saved list", params: &[], examples: &["/saved list"], run: list };

const REMOVE: Command = Command {
    path: "saved remove",
    params: &[SAVED.suggesting(suggest_saved).required().0],
    examples: &["/saved remove Longsword"],
    run: remove,
};

fn own_rolls(cx: &mut Context) -> Result<Named, NotLoaded> {
    let me = cx.my_character()?.id;
    cx.saved_rolls(me)
}

fn suggest_saved(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    Ok(suggest::names(own_rolls(cx)?.iter().map(|(name, _)| name), typed))
}

fn store(cx: &mut Context, rolls: Named) -> Result<(), NotLoaded> {
    let me = cx.my_character()?.id;
    let saved =
        if rolls.is_empty() { SavedRolls::default() } else { SavedRolls { owner: cx.me(), rolls } };
    cx.store.put(&records::saved(cx.scope(), me), saved)
}

/// Other saved rolls in it are written out now, so none can ever refer to itself.
fn add(cx: &mut Context, args: &Args) -> CommandResult {
    let name = names::given(&args.required(&NAME), MAX_NAME_LENGTH)?;
    if dice::is_reserved(&name) {
        return refuse(msg!("saved-reserved", name = name));
    }
    let typed = args.required(&DICE).0;
    if let Some(action) = with_save(&typed) {
        let what = format!("action {} {action}", name.replace(SEPARATORS, " "));
        let call = Call::new("character edit").with("what", what);
        let offer = offers::button(cx.once(), call, msg!("button-add-action"));
        return Err(Reply::private(msg!("saved-has-save")).buttons([offer]).into());
    }
    let (formula, _) = formula::read(cx, DICE.0.name, &typed, Flags::default(), None)?;
    let text = formula.to_string();
    check(&text).map_err(|error| formula::explain(&text, &error))?;

    let mut rolls = own_rolls(cx)?;
    let replaced = position(&rolls, &name).map(|known| rolls.remove(known));
    if rolls.len() >= MAX_SAVED {
        return refuse(msg!("saved-full", most = MAX_SAVED));
    }
    let reply = Reply::private(msg!("saved-added", name = name.clone(), formula = text.clone()))
        .lines(replaced.map(|(_, formula)| Line::aside(msg!("saved-replaced", formula = formula))));
    rolls.push((name, text));
    rolls.sort_by_cached_key(|(name, _)| fold(name));
    store(cx, rolls)?;
    Ok(reply.into())
}

/// The text as an action, if it is damage with a saving throw before or after it. As a formula,
/// `2d12 necrotic wis dc 17` would be a roll against 17.
fn with_save(typed: &str) -> Option<String> {
    const MAX_WORDS: usize = 16;
    let is_other_roll = formula::parse_stored(typed).is_ok_and(|formula| {
        formula.parts().iter().all(|part| part.has_d20() || part.dc().is_none())
    });
    let words: Vec<_> = typed.split_whitespace().collect();
    if is_other_roll || typed.contains('#') || words.len() > MAX_WORDS {
        return None;
    }
    let mut orders = (0..words.len()).map(|at| [&words[at..], &words[..at]].concat().join(" "));
    orders.find(|text| Action::read(text).is_ok_and(|it| it.save.is_some() && it.name.is_empty()))
}

/// Refuses a formula that has grown too long by being written out, or that fails in every one of a
/// few trial rolls, as `1/(1-1)` does.
fn check(text: &str) -> Result<(), dice::Error> {
    let formula = formula::parse_stored(text)?;
    let trial = |seed| formula.roll(&mut RandomDice::from_seed(seed)).map(drop);
    (1..8).fold(trial(0), |so_far, seed| so_far.or_else(|_| trial(seed)))
}

fn list(cx: &mut Context, _: &Args) -> CommandResult {
    let rolls = own_rolls(cx)?;
    let heading = if rolls.is_empty() {
        msg!("saved-none")
    } else {
        msg!("saved-heading", count = rolls.len())
    };
    let lines = rolls.into_iter().map(|(name, formula)| {
        let line = msg!("status-line", name = name.clone(), state = Text::code(formula));
        Line::with_brief(line, name)
    });
    Ok(Reply::private(heading).lines(lines).into())
}

fn remove(cx: &mut Context, args: &Args) -> CommandResult {
    let typed = &args.required(&NAME);
    let mut rolls = own_rolls(cx)?;
    let Some(known) = position(&rolls, typed) else {
        let near = nearest(typed, rolls.iter().map(|(name, _)| name.as_str()));
        let offer = near.map(|near| {
            offers::button(cx.once(), cx.call_with(NAME.0.name, near), near.to_owned())
        });
        let cause = msg!("saved-unknown", typed = display::quote(typed));
        return Err(Reply::private(cause).buttons(offer).into());
    };
    let (name, formula) = rolls.remove(known);
    store(cx, rolls)?;
    Ok(Reply::private(msg!("saved-removed", name = name, formula = formula)).into())
}

fn position(rolls: &[(String, String)], name: &str) -> Option<usize> {
    let wanted = fold(name);
    rolls.iter().position(|(name, _)| fold(name) == wanted)
}
