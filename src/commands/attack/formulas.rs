//! Attacks whose numbers are typed: riders after a name, and attacks that are written out.

use super::plan::{AND, Plan, Planned};
use super::{ACTION, named};
use crate::dice::{self, Formula, Offer, ParseOptions};
use crate::framework::{Context, Stop, refuse};
use crate::i18n::msg;
use crate::ids::CreatureId;
use crate::reply::Reply;
use crate::rules::action::{Action, Make};
use crate::rules::model::{Activity, Written};
use crate::rules::resolver::Participant;
use crate::rules::sheet::Sheet;
use crate::rules::vocabulary;
use crate::table::display;
use crate::table::input::formula::{self, Named};
use crate::table::play::actions;

/// Adds riders and keywords to the formula of an activity. The buttons of a refusal call the
/// activity `typed_name`.
pub fn with_rest(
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

/// Reads a saved roll, `+7 1d12+4 slashing`, or `dex dc 13 2d6 fire half`.
pub fn written(cx: &mut Context, user: &Participant, text: &str) -> Result<Plan, Stop> {
    let known = known(cx, user.id)?;
    let mut plan = Plan::default();
    let mut make = Make::default();
    let text = &make.take_after_damage(&named::take_features(user, &mut plan, text));
    let parse = |text: &str| Formula::parse_known(text, &known, &ParseOptions::default());
    let formula = match parse(text) {
        Ok(formula) => formula,
        Err(error) => {
            let action = Action::read(text).ok();
            let Some(action) = action.filter(|it| it.attack.is_some() || it.save.is_some()) else {
                return Err(unreadable(cx, text, &error, parse).into());
            };
            let activity = Written::from(activity_of(&action, make));
            plan.name.clone_from(&activity.name);
            plan.uses.push(Planned { own: activity.clone(), activity });
            return Ok(plan);
        }
    };
    check(&formula)?;
    for single in formula.one_by_one() {
        if !single.parts()[0].has_d20() {
            return refuse(msg!("attack-no-d20", typed = display::quote(text)));
        }
        let action = Action { name: name_of(&single, ""), attack: Some(0), ..Action::default() };
        let activity = activity_of(&action, make).with_formula(&single).into();
        plan.uses.push(Planned { own: Written::default(), activity });
    }
    let mut names = vec![name_of(&formula, "")];
    names.extend(plan.on_hit.iter().map(|it| it.name.clone()));
    names.retain(|name| !name.is_empty());
    Ok(Plan { name: names.join(AND), ..plan })
}

fn activity_of(action: &Action, make: Make) -> Activity {
    let mut activity = action.activity(&Sheet::default());
    activity.tags.extend(make.tags().map(str::to_owned));
    activity
}

/// The refusal of a text that is neither a formula nor a written action.
fn unreadable(
    cx: &Context,
    text: &str,
    error: &dice::Error,
    parse: impl Fn(&str) -> Result<Formula, dice::Error>,
) -> Reply {
    if text.starts_with(char::is_alphabetic) && !text.contains(|c: char| c.is_ascii_digit()) {
        return Reply::private(msg!("attack-unknown", typed = display::quote(text)));
    }
    let offers = sound_offers(error, parse).map(|it| formula::offer_button(cx, ACTION.0.name, it));
    Reply { buttons: offers.collect(), ..formula::refusal(cx, ACTION.0.name, text, error) }
}

/// The saved rolls and the riders that a formula may name.
fn known(cx: &mut Context, actor: CreatureId) -> Result<Named, Stop> {
    let mut known = formula::known_rolls(cx, actor)?;
    for (name, damage) in actions::riders(cx, actor)? {
        if !dice::is_reserved(&name) && known.iter().all(|(other, _)| *other != name) {
            known.push((name, damage));
        }
    }
    Ok(known)
}

/// The parser's corrections that `/attack` would accept.
fn sound_offers(
    error: &dice::Error,
    parse: impl Fn(&str) -> Result<Formula, dice::Error>,
) -> impl Iterator<Item = &Offer> {
    error.offers().iter().filter(move |it| parse(&it.formula).is_ok_and(|it| check(&it).is_ok()))
}

/// The saved name of a formula's last named part. That is its damage, whose name lists the riders
/// too.
fn name_of(formula: &Formula, otherwise: &str) -> String {
    formula.parts().iter().rev().find_map(|part| part.saved_name()).unwrap_or(otherwise).to_owned()
}

/// Refuses a secret roll, and a stray word. The word may have been meant as a target or a rider, so
/// it must not pass as a comment.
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
