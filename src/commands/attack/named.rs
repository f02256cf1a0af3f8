//! What may follow the name of an action: a choice, a number, a grip, a way to make it, and riders.

use std::sync::LazyLock;

use super::formulas;
use super::plan::{AND, Lack, Plan, Planned};
use crate::framework::{Context, Stop, refuse};
use crate::i18n::{Locale, msg};
use crate::ids::CreatureId;
use crate::records::NotLoaded;
use crate::rules::action::{Make, Repeat};
use crate::rules::character::BOTH_HANDS;
use crate::rules::model::{Activity, Written, tags};
use crate::rules::profile::Profile;
use crate::rules::resolver::{Participant, Taken, Usable};
use crate::rules::sheet::MAX_USES;
use crate::table::display;
use crate::table::input::{choice, names, who};
use crate::table::play::actions;

static AT_RANGE: LazyLock<Vec<String>> =
    LazyLock::new(|| Locale::all().flat_map(|it| it.words("words-at-range")).collect());

/// The plan for an action that the user has. `rest` is what was typed after its name.
pub fn plan(cx: &mut Context, user: &Participant, named: Usable, rest: &str) -> Result<Plan, Stop> {
    let mut plan = Plan { named, ..Plan::default() };
    let rest = take_choice(user, &mut plan, rest)?;
    // A weapon that is thrown is held in one hand, so the two words exclude each other.
    let rest = match without_word(rest, &AT_RANGE) {
        Some(without) if can_be_ranged(user, &plan.named.activity) => {
            plan.is_at_range = true;
            without
        }
        _ => take_grip(user, &mut plan, rest),
    };
    let named = plan.named.activity.clone();
    let (way, rest) = take_way(&named, &rest);
    let way = way.unwrap_or_else(|| usual_way(user, &named));
    let rest = take_features(user, &mut plan, rest);
    let rest = take_make(cx, user, &mut plan, rest)?;

    let parts = user.profile.parts(&named, way);
    plan.offered = parts.spells;
    for mut own in parts.own {
        if plan.is_in_both_hands
            && !own.is(&named)
            && let Some(gripped) = user.profile.two_handed(&own.name)
        {
            own = gripped.into();
        }
        plan.uses.extend(uses_of_part(cx, user, &named, own, &rest)?);
    }
    for used in &mut plan.uses {
        if plan.is_at_range && used.activity.can_be_ranged() {
            used.activity = Activity::clone(&used.activity).at_range().into();
        }
        if plan.make != Make::default() && used.activity.first_attack().is_some() {
            let mut attack = Activity::clone(&used.activity);
            attack.tags.extend(plan.make.tags().map(str::to_owned));
            used.activity = attack.into();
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

/// Adds `rest` to the formula of `own`. Of the parts of a Multiattack, only the attacks take it.
fn uses_of_part(
    cx: &mut Context,
    user: &Participant,
    named: &Activity,
    own: Written<Activity>,
    rest: &str,
) -> Result<Vec<Planned>, Stop> {
    let is_alone = named.makes.is_empty();
    if !rest.trim().is_empty() && (is_alone || own.first_attack().is_some()) {
        if let Some(formula) = own.formula() {
            return formulas::with_rest(cx, user.id, &named.name, &own, formula, rest);
        }
        if is_alone {
            return refuse(msg!("attack-leftover", word = display::quote(rest.trim())));
        }
    }
    Ok(vec![Planned { own: own.clone(), activity: own }])
}

/// Reads the action's choice and its number, and returns what follows them. The first that is
/// missing goes into `plan.lacks`.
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
        if let Some(most) = plan.named.activity.most_amount
            && amount.is_some_and(|it| it > most)
        {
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

/// The text without the first of these words that it has. `None` if it has none.
fn without_word(text: &str, words: &[String]) -> Option<String> {
    words.iter().find_map(|word| {
        let (before, after) = text.split_once(&format!(" {word}"))?;
        (!after.starts_with(char::is_alphanumeric)).then(|| format!("{before}{after}"))
    })
}

/// Reads `(2)` as the second way to make a Multiattack, and returns what follows.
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

/// Moves each feature that follows a `+` into the plan, and returns the rest. A mark such as Hex is
/// dropped, since the resolver adds it anyway.
pub fn take_features(user: &Participant, plan: &mut Plan, rest: &str) -> String {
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

/// Moves the words that call the weapon magical, silvered or adamantine into the plan, and returns
/// the rest.
fn take_make(
    cx: &mut Context,
    user: &Participant,
    plan: &mut Plan,
    rest: String,
) -> Result<String, NotLoaded> {
    let named = &plan.named.activity;
    if rest.is_empty() || named.first_attack().is_none() && named.makes.is_empty() {
        return Ok(rest);
    }
    let (typed, comment) = rest.split_at(rest.find('#').unwrap_or(rest.len()));
    let mut kept = String::new();
    for piece in typed.split_inclusive([' ', '+']) {
        let word = piece.trim_end_matches([' ', '+']);
        let mut make = plan.make;
        let is_make = !word.is_empty() && make.take(word).is_empty();
        if is_make && !kept.ends_with('+') && !is_in_a_name(cx, user.id, word)? {
            plan.make = make;
            kept += &piece[word.len()..];
        } else {
            kept += piece;
        }
    }
    Ok(kept + comment)
}

/// `silver` may be meant for a silver dragon in the fight, and `magic` for a saved roll.
fn is_in_a_name(cx: &mut Context, actor: CreatureId, word: &str) -> Result<bool, NotLoaded> {
    let saved = cx.saved_rolls(actor)?;
    Ok(saved.iter().any(|(name, _)| names::is_part_of(word, name))
        || who::try_resolve(cx, word)?.is_some())
}
