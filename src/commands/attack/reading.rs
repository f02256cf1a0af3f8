//! What the text of `action` asks for.

use super::ACTION;
use crate::dice::{self, Formula, Offer, ParseOptions};
use crate::framework::{Context, Stop, is_accepted, refuse};
use crate::i18n::{fold, msg};
use crate::ids::CreatureId;
use crate::reply::Reply;
use crate::rules::action::Action;
use crate::table::input::formula::{self, Named};
use crate::table::input::names::{self, REPEAT};
use crate::table::input::who;
use crate::table::play::actions;
use crate::table::{display, offers};

pub const MAX_ATTACKS: usize = 20;

/// An action of a sheet or one that was written out, with what was typed after it.
#[derive(Clone)]
pub struct Use {
    pub action: Action,
    /// With its riders.
    pub name: String,
    /// One roll with its damage, or only the damage of a saving-throw action.
    pub formula: Option<Formula>,
}

pub struct Plan {
    /// What was named, which may make the others.
    pub named: Action,
    pub name: String,
    pub uses: Vec<Use>,
}

/// What a member typed, with whole names, and with the targets apart.
pub struct Typed {
    pub plan: Plan,
    pub action: String,
    pub who: Option<String>,
}

/// A refusal offers the text with a misspelt name put right, if that can be read.
pub fn read_typed(
    cx: &mut Context,
    actor: CreatureId,
    typed: &str,
    who: Option<String>,
) -> Result<Typed, Stop> {
    let actions = cx.sheet(actor)?.unwrap_or_default().actions.into_iter().map(|it| it.name);
    let names: Vec<_> =
        known(cx, actor)?.into_iter().map(|(name, _)| name).chain(actions).collect();
    let attempt = |cx: &mut Context, typed: &str| {
        let typed = names::complete(cx, ACTION.0.name, names.clone(), typed)?;
        let mut split = None;
        if who.is_none() && !is_accepted(read(cx, actor, &typed))? {
            split = who::split_off(cx, &typed, |cx, start| is_accepted(read(cx, actor, start)))?;
        }
        let action = split.map_or(&*typed, |(action, _)| action).to_owned();
        let who = split.map(|(_, who)| who.to_owned()).or(who.clone());
        Ok(Typed { plan: read(cx, actor, &action)?, action, who })
    };
    let mut refusal = match attempt(cx, typed) {
        Err(Stop::Refusal(refusal)) if refusal.buttons.is_empty() => refusal,
        result => return result,
    };
    if let Some(mended) = names::respell(&names, typed)
        && is_accepted(attempt(cx, &mended))?
    {
        refusal.buttons.push(offers::button(
            cx.once(),
            cx.call_with(ACTION.0.name, &mended),
            mended,
        ));
    }
    Err(Stop::Refusal(refusal))
}

fn known(cx: &mut Context, actor: CreatureId) -> Result<Named, Stop> {
    let mut known = formula::known_rolls(cx, actor)?;
    let riders = actions::riders(cx, actor)?.into_iter();
    let riders: Named = riders
        .filter(|(name, _)| !dice::is_reserved(name) && known.iter().all(|it| it.0 != *name))
        .collect();
    known.extend(riders);
    Ok(known)
}

/// `text` has whole names.
pub fn read(cx: &mut Context, actor: CreatureId, text: &str) -> Result<Plan, Stop> {
    let actions = cx.sheet(actor)?.unwrap_or_default().actions;
    let saved = cx.saved_rolls(actor)?;
    let known = known(cx, actor)?;
    let repeat = REPEAT.captures(text);
    let times: usize = repeat.as_ref().and_then(|found| found[1].parse().ok()).unwrap_or(1);
    let once = &text[repeat.map_or(0, |found| found[0].len())..];
    let starts = |name: &str| {
        once.strip_prefix(name).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
    };
    let is_saved = |name: &str| saved.iter().any(|(saved, _)| fold(saved) == fold(name));
    let longest_saved =
        saved.iter().filter(|(name, _)| starts(name)).map(|(name, _)| name.len()).max();
    let named = actions
        .iter()
        .filter(|it| starts(&it.name) && !is_saved(&it.name))
        .max_by_key(|it| it.name.len());
    let mut plan = match named.filter(|it| Some(it.name.len()) > longest_saved) {
        Some(named) => of_sheet(cx, named, &actions, &once[named.name.len()..], &known)?,
        None => written(cx, once, &known)?,
    };
    if times == 0 || plan.uses.len() * times > MAX_ATTACKS {
        return refuse(msg!("attack-too-many", most = MAX_ATTACKS));
    }
    plan.uses = (0..times).flat_map(|_| plan.uses.clone()).collect();
    Ok(plan)
}

fn of_sheet(
    cx: &Context,
    named: &Action,
    actions: &[Action],
    rest: &str,
    known: &Named,
) -> Result<Plan, Stop> {
    /// Stands for the action, whose own name may be one that the dice language reserves.
    const THIS: &str = "action";
    let made = named.makes.iter().flat_map(|made| {
        std::iter::repeat_n(actions.iter().find(|it| it.name == made.name), made.count.into())
            .flatten()
    });
    let mut uses = Vec::new();
    for action in made.chain(named.makes.is_empty().then_some(named)) {
        let mut formula = None;
        if let Some(own) = formula::of_action(action) {
            let text = format!(
                "{THIS}{}",
                if action.attack.is_some() || named.makes.is_empty() { rest } else { "" }
            );
            let options = ParseOptions { saved: known, ..ParseOptions::default() };
            let own = [(THIS.to_owned(), own)];
            let parse = |text: &str| Formula::parse_known(text, &own, &options);
            formula = Some(parse(&text).map_err(|error| {
                let offers = sound_offers(&error, parse).cloned().map(|mut it| {
                    it.formula = it.formula.replacen(THIS, &named.name, 1);
                    formula::offer_button(cx, ACTION.0.name, &it)
                });
                Reply::private(error.reason()).buttons(offers)
            })?);
        }
        let name = formula.as_ref().map_or(THIS.to_owned(), |it| name_of(it, THIS)).replacen(
            THIS,
            &action.name,
            1,
        );
        let formulas = formula
            .as_ref()
            .map_or(vec![None], |it| it.one_by_one().into_iter().map(Some).collect());
        check(formula.as_ref())?;
        uses.extend(formulas.into_iter().map(|formula| Use {
            action: action.clone(),
            name: name.clone(),
            formula,
        }));
    }
    let name = uses
        .first()
        .filter(|_| named.makes.is_empty())
        .map_or(named.name.clone(), |it| it.name.clone());
    Ok(Plan { named: named.clone(), name, uses })
}

/// A saved roll, `+7 1d12+4 slashing`, or `dex dc 13 2d6 fire half`.
fn written(cx: &Context, text: &str, known: &Named) -> Result<Plan, Stop> {
    let with_save = Action::read(text).ok().filter(|action| action.save.is_some());
    let parse = |text: &str| Formula::parse_known(text, known, &ParseOptions::default());
    let formula =
        match (parse(text), Action::read(text).ok().filter(|it| it.attack.is_some()).or(with_save))
        {
            (Ok(formula), _) => formula,
            (Err(_), Some(action)) => return of_sheet(cx, &action, &[], "", known),
            (Err(_), None)
                if text.starts_with(char::is_alphabetic)
                    && !text.contains(|c: char| c.is_ascii_digit()) =>
            {
                return refuse(msg!("attack-unknown", typed = display::quote(text)));
            }
            (Err(error), None) => {
                let offers = sound_offers(&error, parse)
                    .map(|it| formula::offer_button(cx, ACTION.0.name, it));
                let refusal = formula::refusal(cx, ACTION.0.name, text, &error);
                return Err(Reply { buttons: offers.collect(), ..refusal }.into());
            }
        };
    check(Some(&formula))?;
    let singles = formula.one_by_one();
    if singles.iter().any(|it| !it.parts()[0].has_d20()) {
        return refuse(msg!("attack-no-d20", typed = display::quote(text)));
    }
    let action = Action { attack: Some(0), ..Action::default() };
    let uses = singles.into_iter().map(|it| Use {
        action: action.clone(),
        name: name_of(&it, ""),
        formula: Some(it),
    });
    Ok(Plan { name: name_of(&formula, ""), uses: uses.collect(), named: action })
}

/// Those that have no word left over.
fn sound_offers(
    error: &dice::Error,
    parse: impl Fn(&str) -> Result<Formula, dice::Error>,
) -> impl Iterator<Item = &Offer> {
    error
        .offers()
        .iter()
        .filter(move |it| parse(&it.formula).is_ok_and(|it| check(Some(&it)).is_ok()))
}

/// That of its damage, which names the riders too.
fn name_of(formula: &Formula, otherwise: &str) -> String {
    formula.parts().iter().rev().find_map(|part| part.saved_name()).unwrap_or(otherwise).to_owned()
}

/// A stray word may be a target, or a rider that is not saved.
fn check(formula: Option<&Formula>) -> Result<(), Stop> {
    let Some(formula) = formula else { return Ok(()) };
    if formula.is_secret() {
        return refuse(msg!("amount-secret"));
    }
    let mut comments = formula.parts().iter().filter_map(|part| part.typed_comment());
    match comments.find(|comment| crate::rules::vocabulary::named_type(comment).is_none()) {
        Some(word) => refuse(msg!("attack-leftover", word = display::quote(word))),
        None => Ok(()),
    }
}
