//! What the text of `action` asks for.

use super::ACTION;
use crate::dice::{self, Formula, Offer, ParseOptions};
use crate::framework::{Context, Stop, is_accepted, refuse};
use crate::i18n::{fold, msg};
use crate::ids::CreatureId;
use crate::reply::Reply;
use crate::rules::action::Action;
use crate::rules::model::{Activity, Written};
use crate::rules::profile::Profile;
use crate::rules::sheet::Sheet;
use crate::rules::vocabulary;
use crate::table::input::formula::{self, Named};
use crate::table::input::names::{self, REPEAT};
use crate::table::input::who;
use crate::table::play::actions;
use crate::table::{display, offers};

pub const MAX_ATTACKS: usize = 20;
/// Between the names of an action and its riders.
pub const AND: &str = " + ";

/// An activity as it is used once, with what was typed after its name in its numbers.
#[derive(Clone)]
pub struct Planned {
    /// As the sheet has it.
    pub own: Written<Activity>,
    pub activity: Written<Activity>,
}

#[derive(Clone)]
pub struct Plan {
    /// What was named, which may make the others.
    pub named: Written<Activity>,
    /// With its riders.
    pub name: String,
    pub uses: Vec<Planned>,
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
    let profile = cx.profile(actor);
    let saved = cx.saved_rolls(actor)?;
    let profile = profile?;
    // A menu gives the very name.
    if profile.activity(typed).is_some() && saved.is_empty() {
        return Ok(Typed { plan: read(cx, actor, typed)?, action: typed.to_owned(), who });
    }
    let mut names: Vec<_> = known(cx, actor)?.into_iter().map(|(name, _)| name).collect();
    names.extend(profile.activities().iter().map(|it| it.name.clone()));
    let attempt = |cx: &mut Context, typed: &str| {
        let typed = names::complete(cx, ACTION.0.name, names.clone(), typed)?;
        let refusal = match read(cx, actor, &typed) {
            Ok(plan) => return Ok(Typed { plan, action: typed, who: who.clone() }),
            Err(Stop::Refusal(refusal)) if who.is_none() => refusal,
            Err(other) => return Err(other),
        };
        let split = who::split_off(cx, &typed, |cx, start| is_accepted(read(cx, actor, start)))?;
        let (action, who) = split.ok_or(Stop::Refusal(refusal))?;
        let plan = read(cx, actor, action)?;
        Ok(Typed { plan, action: action.to_owned(), who: Some(who.to_owned()) })
    };
    let mut refusal = match attempt(cx, typed) {
        Err(Stop::Refusal(refusal)) if refusal.buttons.is_empty() => refusal,
        result => return result,
    };
    if let Some(mended) = names::respell(&names, typed)
        && is_accepted(attempt(cx, &mended))?
    {
        let call = cx.call_with(ACTION.0.name, &mended);
        refusal.buttons.push(offers::button(cx.once(), call, mended));
    }
    Err(Stop::Refusal(refusal))
}

fn known(cx: &mut Context, actor: CreatureId) -> Result<Named, Stop> {
    let mut known = formula::known_rolls(cx, actor)?;
    for (name, damage) in actions::riders(cx, actor)? {
        if !dice::is_reserved(&name) && known.iter().all(|(other, _)| *other != name) {
            known.push((name, damage));
        }
    }
    Ok(known)
}

/// `text` has whole names.
pub fn read(cx: &mut Context, actor: CreatureId, text: &str) -> Result<Plan, Stop> {
    let profile = cx.profile(actor)?;
    let saved = cx.saved_rolls(actor)?;
    let repeat = REPEAT.captures(text);
    let times: usize = repeat.as_ref().and_then(|found| found[1].parse().ok()).unwrap_or(1);
    let once = &text[repeat.map_or(0, |found| found[0].len())..];
    let starts = |name: &str| {
        once.strip_prefix(name).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
    };
    let is_saved = |name: &str| saved.iter().any(|(saved, _)| fold(saved) == fold(name));
    let longest_saved =
        saved.iter().filter(|(name, _)| starts(name)).map(|(name, _)| name.len()).max();
    let own = profile.activities().iter().filter(|it| starts(&it.name) && !is_saved(&it.name));
    let mut plan = match own.max_by_key(|it| it.name.len()) {
        Some(named) if Some(named.name.len()) > longest_saved => {
            of_sheet(cx, actor, &profile, named, &once[named.name.len()..])?
        }
        _ => written(cx, actor, once)?,
    };
    if times == 0 || plan.uses.len() * times > MAX_ATTACKS {
        return refuse(msg!("attack-too-many", most = MAX_ATTACKS));
    }
    plan.uses = (0..times).flat_map(|_| plan.uses.clone()).collect();
    Ok(plan)
}

/// `rest` is what was typed after the name. Of a Multiattack it goes to each attack.
fn of_sheet(
    cx: &mut Context,
    actor: CreatureId,
    profile: &Profile,
    named: &Written<Activity>,
    rest: &str,
) -> Result<Plan, Stop> {
    let mut parts = Vec::new();
    for made in named.makes.first().into_iter().flatten() {
        parts
            .extend(std::iter::repeat_n(profile.activity(&made.name), made.count.into()).flatten());
    }
    if named.makes.is_empty() || !named.steps.is_empty() {
        parts.push(named);
    }
    let mut uses = Vec::new();
    for own in parts {
        let takes_rest = own.first_attack().is_some() || named.makes.is_empty();
        let formula = if takes_rest && !rest.trim().is_empty() { own.formula() } else { None };
        match formula {
            Some(formula) => uses.extend(with_rest(cx, actor, &named.name, own, formula, rest)?),
            None if named.makes.is_empty() && !rest.trim().is_empty() => {
                return refuse(msg!("attack-leftover", word = display::quote(rest.trim())));
            }
            None => uses.push(Planned { own: own.clone(), activity: own.clone() }),
        }
    }
    let name = match uses.first() {
        Some(only) if named.makes.is_empty() => only.activity.name.clone(),
        _ => named.name.clone(),
    };
    Ok(Plan { named: named.clone(), name, uses })
}

/// An activity with riders and keywords added to its formula. An offer names it by `typed_name`.
fn with_rest(
    cx: &mut Context,
    actor: CreatureId,
    typed_name: &str,
    own: &Written<Activity>,
    formula: String,
    rest: &str,
) -> Result<Vec<Planned>, Stop> {
    /// Stands for the activity, whose own name may be one that the dice language reserves.
    const THIS: &str = "action";
    let known = known(cx, actor)?;
    let options = ParseOptions { saved: &known, ..ParseOptions::default() };
    let this = [(THIS.to_owned(), formula)];
    let parse = |text: &str| Formula::parse_known(text, &this, &options);
    let formula = parse(&format!("{THIS}{rest}")).map_err(|error| {
        let offers = sound_offers(&error, parse).cloned().map(|mut it| {
            it.formula = it.formula.replacen(THIS, typed_name, 1);
            formula::offer_button(cx, ACTION.0.name, &it)
        });
        Reply::private(error.reason()).buttons(offers)
    })?;
    check(&formula)?;
    let name = name_of(&formula, THIS).replacen(THIS, &own.name, 1);
    let renamed = Activity { name, ..Activity::clone(own) };
    let planned = |single: Formula| Planned {
        own: own.clone(),
        activity: renamed.clone().with_formula(&single).into(),
    };
    Ok(formula.one_by_one().into_iter().map(planned).collect())
}

/// A saved roll, `+7 1d12+4 slashing`, or `dex dc 13 2d6 fire half`.
fn written(cx: &mut Context, actor: CreatureId, text: &str) -> Result<Plan, Stop> {
    let known = known(cx, actor)?;
    let parse = |text: &str| Formula::parse_known(text, &known, &ParseOptions::default());
    let formula = match parse(text) {
        Ok(formula) => formula,
        Err(error) => {
            let action =
                Action::read(text).ok().filter(|it| it.attack.is_some() || it.save.is_some());
            if let Some(action) = action {
                let activity = action.activity(&Sheet::default()).into();
                return of_sheet(cx, actor, &Profile::default(), &activity, "");
            }
            if text.starts_with(char::is_alphabetic) && !text.contains(|c: char| c.is_ascii_digit())
            {
                return refuse(msg!("attack-unknown", typed = display::quote(text)));
            }
            let offers =
                sound_offers(&error, parse).map(|it| formula::offer_button(cx, ACTION.0.name, it));
            let refusal = formula::refusal(cx, ACTION.0.name, text, &error);
            return Err(Reply { buttons: offers.collect(), ..refusal }.into());
        }
    };
    check(&formula)?;
    let mut uses = Vec::new();
    for single in formula.one_by_one() {
        if !single.parts()[0].has_d20() {
            return refuse(msg!("attack-no-d20", typed = display::quote(text)));
        }
        let action = Action { name: name_of(&single, ""), attack: Some(0), ..Action::default() };
        let activity = action.activity(&Sheet::default()).with_formula(&single).into();
        uses.push(Planned { own: Written::default(), activity });
    }
    Ok(Plan { named: Written::default(), name: name_of(&formula, ""), uses })
}

/// Those that have no word left over.
fn sound_offers(
    error: &dice::Error,
    parse: impl Fn(&str) -> Result<Formula, dice::Error>,
) -> impl Iterator<Item = &Offer> {
    error.offers().iter().filter(move |it| parse(&it.formula).is_ok_and(|it| check(&it).is_ok()))
}

/// That of its damage, which names the riders too.
fn name_of(formula: &Formula, otherwise: &str) -> String {
    formula.parts().iter().rev().find_map(|part| part.saved_name()).unwrap_or(otherwise).to_owned()
}

/// A stray word may be a target, or a rider that is not saved.
fn check(formula: &Formula) -> Result<(), Stop> {
    if formula.is_secret() {
        return refuse(msg!("amount-secret"));
    }
    let mut comments = formula.parts().iter().filter_map(|part| part.typed_comment());
    match comments.find(|comment| vocabulary::named_type(comment).is_none()) {
        Some(word) => refuse(msg!("attack-leftover", word = display::quote(word))),
        None => Ok(()),
    }
}
