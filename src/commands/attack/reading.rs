//! What the text of `action` asks for.

use std::sync::LazyLock;

use super::ACTION;
use crate::dice::{self, Formula, Offer, ParseOptions};
use crate::framework::{Context, Stop, is_accepted, refuse};
use crate::i18n::{Locale, fold, msg};
use crate::ids::CreatureId;
use crate::records::NotLoaded;
use crate::reply::Reply;
use crate::rules::action::Action;
use crate::rules::action::{Make, Repeat};
use crate::rules::book;
use crate::rules::character::BOTH_HANDS;
use crate::rules::model::Occasion;
use crate::rules::model::{Activity, Written, tags};
use crate::rules::profile::Profile;
use crate::rules::resolver::{Participant, Taken, Usable};
use crate::rules::sheet::MAX_USES;
use crate::rules::sheet::Sheet;
use crate::rules::vocabulary;
use crate::table::input::choice;
use crate::table::input::formula::{self, Named};
use crate::table::input::names::{self, REPEAT};
use crate::table::input::who;
use crate::table::play::actions;
use crate::table::{display, offers};

pub const MAX_ATTACKS: usize = 20;
/// Between the names of an action and its riders.
pub const AND: &str = " + ";

static AT_RANGE: LazyLock<Vec<String>> =
    LazyLock::new(|| Locale::all().flat_map(|it| it.words("words-at-range")).collect());

/// An activity as it is used once, with what was typed after its name in its numbers.
#[derive(Clone)]
pub struct Planned {
    /// As the sheet has it.
    pub own: Written<Activity>,
    pub activity: Written<Activity>,
}

#[derive(Clone, Default)]
pub struct Plan {
    /// What was named, which may make the others.
    pub named: Usable,
    /// With its riders.
    pub name: String,
    pub uses: Vec<Planned>,
    /// The features that were added to its hits.
    pub on_hit: Vec<Written<Activity>>,
    /// The spells and the areas among its parts, which need targets of their own.
    pub offered: Vec<String>,
    pub lacks: Option<Lack>,
    /// Those of its attacks that can be melee or ranged are ranged.
    pub is_at_range: bool,
    pub is_in_both_hands: bool,
    /// The damage that it answers.
    pub undoes: Option<Taken>,
}

/// What its user still has to give.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lack {
    Choice,
    Amount,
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
    let once = &typed[REPEAT.find(typed).map_or(0, |found| found.len())..];
    if profile.activity(once).is_some() && saved.is_empty() {
        return Ok(Typed { plan: read(cx, actor, typed)?, action: typed.to_owned(), who });
    }
    let names = all_names(cx, actor)?;
    // `s` is a sword before it is Second Wind or a shove.
    let mut likely: Vec<_> = riders_and_saved(cx, actor)?;
    let attacks = profile.activities().iter().filter(|it| {
        it.first_attack().is_some()
            || it.answers == Some(Occasion::Hitting)
            || profile.actions.iter().any(|action| action.name == it.name)
    });
    likely.extend(attacks.map(|it| it.name.clone()));
    let attempt = |cx: &mut Context, typed: &str| {
        let is_whole =
            |name: &String| names::runs(typed).iter().any(|(run, _)| fold(run) == fold(name));
        let mut whole = typed.to_owned();
        if !names.iter().any(is_whole) {
            whole = names::complete(cx, ACTION.0.name, likely.clone(), typed)?;
        }
        let typed = names::complete(cx, ACTION.0.name, names.clone(), &whole)?;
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

fn riders_and_saved(cx: &mut Context, actor: CreatureId) -> Result<Vec<String>, NotLoaded> {
    let mut all = cx.saved_rolls(actor)?;
    all.extend(
        actions::riders(cx, actor)?.into_iter().filter(|(name, _)| !dice::is_reserved(name)),
    );
    Ok(all.into_iter().map(|(name, _)| name).collect())
}

/// Of all that a creature can use, but for its spells.
pub fn all_names(cx: &mut Context, actor: CreatureId) -> Result<Vec<String>, NotLoaded> {
    let usable = cx.participant(actor)?.usable();
    let own = usable.iter().map(|it| it.activity.name.clone());
    let common = book::common_action_names().map(str::to_owned);
    let mut names = Vec::new();
    for name in own.chain(riders_and_saved(cx, actor)?).chain(common) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    Ok(names)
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
    let user = cx.participant(actor)?;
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
    let mut own = user.usable();
    own.retain(|it| starts(&it.activity.name) && !is_saved(&it.activity.name));
    let common = || {
        let page = book::common_actions(user.edition).iter().find(|page| starts(page.name()))?;
        user.common_action(page.name())
    };
    let named = own.into_iter().rev().max_by_key(|it| it.activity.name.len()).or_else(common);
    let mut plan = match named {
        Some(named) if Some(named.activity.name.len()) > longest_saved => {
            of_usable(cx, &user, named.clone(), &once[named.activity.name.len()..])?
        }
        _ => written(cx, &user, once)?,
    };
    if times == 0 || plan.uses.len() * times > MAX_ATTACKS {
        return refuse(msg!("attack-too-many", most = MAX_ATTACKS));
    }
    plan.uses = (0..times).flat_map(|_| plan.uses.clone()).collect();
    Ok(plan)
}

/// `rest` is what was typed after the name: a choice, a number or a way to make it, and then what
/// goes to each of its attacks.
fn of_usable(
    cx: &mut Context,
    user: &Participant,
    named: Usable,
    rest: &str,
) -> Result<Plan, Stop> {
    let mut plan = Plan { named, ..Plan::default() };
    let rest = take_choice(user, &mut plan, rest)?;
    let rest = match without_word(rest, &AT_RANGE) {
        Some(without) if can_be_ranged(user, &plan.named.activity) => {
            plan.is_at_range = true;
            without
        }
        // A thrown weapon is in one hand.
        _ => take_grip(user, &mut plan, rest),
    };
    let named = plan.named.activity.clone();
    let (way, rest) = take_way(&named, &rest);
    let way = way.unwrap_or_else(|| usual_way(user, &named));
    let rest = take_features(user, &mut plan, rest);

    let mut parts = user.profile.parts(&named, way);
    if plan.is_in_both_hands {
        for part in parts.own.iter_mut().filter(|it| !it.is(&named)) {
            if let Some(gripped) = user.profile.two_handed(&part.name) {
                *part = gripped.into();
            }
        }
    }
    plan.offered = parts.spells;
    for own in &parts.own {
        let takes_rest = own.first_attack().is_some() || named.makes.is_empty();
        let formula = if takes_rest && !rest.trim().is_empty() { own.formula() } else { None };
        match formula {
            Some(formula) => {
                plan.uses.extend(with_rest(cx, user.id, &named.name, own, formula, &rest)?)
            }
            None if named.makes.is_empty() && !rest.trim().is_empty() => {
                return refuse(msg!("attack-leftover", word = display::quote(rest.trim())));
            }
            None => plan.uses.push(Planned { own: own.clone(), activity: own.clone() }),
        }
    }
    if plan.is_at_range {
        for used in plan.uses.iter_mut().filter(|it| it.activity.can_be_ranged()) {
            used.activity = Activity::clone(&used.activity).at_range().into();
        }
    }
    plan.name = match plan.uses.first() {
        Some(only) if named.makes.is_empty() => only.activity.name.clone(),
        _ => named.name.clone(),
    };
    for feature in &plan.on_hit {
        plan.name += &format!("{AND}{}", feature.name);
    }
    Ok(plan)
}

/// Returns what follows the choice and the number, of which it notes the first that is missing.
fn take_choice<'t>(
    user: &Participant,
    plan: &mut Plan,
    mut rest: &'t str,
) -> Result<&'t str, Stop> {
    let mut picked = None;
    let mut amount = None;
    if !plan.named.activity.choices.is_empty() {
        match choice::read(user.edition, &plan.named.activity, rest) {
            Some((choice, after)) => {
                picked = Some(choice);
                rest = after;
            }
            None => {
                choice::check_type(user.edition, &plan.named.activity, rest)?;
                plan.lacks = Some(Lack::Choice);
            }
        }
    }
    if user.takes_amount(&plan.named) {
        let (word, after) = names::runs(rest.trim_start())[0];
        amount = word.parse().ok().filter(|amount| (1..=MAX_USES).contains(amount));
        if let Some(most) = plan.named.activity.most_amount.filter(|&most| amount > Some(most)) {
            let name = display::action(&plan.named.activity.name);
            return refuse(msg!("act-amount-too-high", name = name, most = most));
        }
        match amount {
            Some(_) => rest = after,
            None => plan.lacks = plan.lacks.or(Some(Lack::Amount)),
        }
    }
    if let Some(total) = amount
        && plan.named.activity.has_tag(tags::AFTER_DAMAGE)
    {
        // A second number is what temporary HP took of it.
        let (word, after) = names::runs(rest.trim_start())[0];
        let from_temp = word.parse().ok();
        if from_temp.is_some() {
            rest = after;
        }
        plan.undoes = Some(Taken { total, from_temp: from_temp.unwrap_or_default() });
    }
    if picked.is_some() || amount.is_some() {
        let chosen = user.choosing(&plan.named, picked.as_deref(), amount);
        plan.named = chosen.map_err(|error| error.message())?;
    }
    Ok(rest)
}

/// Returns the text without its words for a versatile weapon in two hands.
fn take_grip(user: &Participant, plan: &mut Plan, rest: &str) -> String {
    match without_word(rest, &BOTH_HANDS) {
        Some(without) if is_versatile(&user.profile, &plan.named.activity) => {
            plan.is_in_both_hands = true;
            if let Some(attack) = user.profile.two_handed(&plan.named.activity.name) {
                plan.named.activity = attack.into();
            }
            without
        }
        _ => rest.to_owned(),
    }
}

/// Whether it, or an attack that it makes, can be made with two hands.
pub fn is_versatile(profile: &Profile, named: &Activity) -> bool {
    let parts = named.makes.iter().flatten().map(|it| &it.name);
    parts.chain([&named.name]).any(|name| profile.two_handed(name).is_some())
}

/// Whether it, or an attack that it makes, can be melee or ranged.
fn can_be_ranged(user: &Participant, named: &Activity) -> bool {
    let mut parts = named.makes.iter().flatten().filter_map(|it| user.profile.activity(&it.name));
    named.can_be_ranged() || parts.any(|it| it.can_be_ranged())
}

/// `None` if the text has none of these words.
fn without_word(text: &str, words: &[String]) -> Option<String> {
    words.iter().find_map(|word| {
        let (before, after) = text.split_once(&format!(" {word}"))?;
        (!after.starts_with(char::is_alphanumeric)).then(|| format!("{before}{after}"))
    })
}

/// The way that `(2)` names.
pub fn take_way<'a, 't>(named: &'a Activity, rest: &'t str) -> (Option<&'a [Repeat]>, &'t str) {
    for (number, way) in (1..).zip(&named.makes) {
        if let Some(after) = rest.trim_start().strip_prefix(&format!("({number})")) {
            return (Some(way.as_slice()), after);
        }
    }
    (None, rest)
}

/// The first way that its user's form allows, or else the first of all.
fn usual_way<'a>(user: &Participant, named: &'a Activity) -> &'a [Repeat] {
    let is_allowed = |made: &Repeat| {
        user.profile.activity(&made.name).is_none_or(|part| user.wrong_form(part).is_none())
    };
    let allowed = named.makes.iter().find(|way| way.iter().all(is_allowed));
    allowed.or(named.makes.first()).map_or(&[], Vec::as_slice)
}

/// Returns the text without the features that follow a `+`, or the marks, which add themselves.
fn take_features(user: &Participant, plan: &mut Plan, rest: &str) -> String {
    let mut rest = rest.to_owned();
    for mark in user.marks() {
        rest = rest.replace(&format!("+{mark}"), "");
    }
    let mut features: Vec<_> = actions::on_hit(&user.profile).collect();
    // One name may begin with another.
    features.sort_by_key(|it| std::cmp::Reverse(it.name.len()));
    for feature in features {
        let added = format!("+{}", feature.name);
        if rest.contains(&added) {
            rest = rest.replacen(&added, "", 1);
            plan.on_hit.push(feature.clone());
        }
    }
    rest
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
fn written(cx: &mut Context, user: &Participant, text: &str) -> Result<Plan, Stop> {
    let known = known(cx, user.id)?;
    let mut plan = Plan::default();
    let mut make = Make::default();
    let text = &make.take_after_damage(&take_features(user, &mut plan, text));
    let activity_of = |action: Action| {
        let mut activity = action.activity(&Sheet::default());
        activity.tags.extend(make.tags().map(str::to_owned));
        activity
    };
    let parse = |text: &str| Formula::parse_known(text, &known, &ParseOptions::default());
    let formula = match parse(text) {
        Ok(formula) => formula,
        Err(error) => {
            let action =
                Action::read(text).ok().filter(|it| it.attack.is_some() || it.save.is_some());
            if let Some(action) = action {
                let activity = Written::from(activity_of(action));
                plan.name.clone_from(&activity.name);
                plan.uses.push(Planned { own: activity.clone(), activity });
                return Ok(plan);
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
    for single in formula.one_by_one() {
        if !single.parts()[0].has_d20() {
            return refuse(msg!("attack-no-d20", typed = display::quote(text)));
        }
        let action = Action { name: name_of(&single, ""), attack: Some(0), ..Action::default() };
        let activity = activity_of(action).with_formula(&single).into();
        plan.uses.push(Planned { own: Written::default(), activity });
    }
    let features = plan.on_hit.iter().map(|it| it.name.clone());
    let names: Vec<_> =
        [name_of(&formula, "")].into_iter().chain(features).filter(|it| !it.is_empty()).collect();
    Ok(Plan { name: names.join(AND), ..plan })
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
