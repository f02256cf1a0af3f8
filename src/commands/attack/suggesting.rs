//! Autocomplete. What was typed comes first, so that Enter never does something else.

use super::reading;
use crate::dice;
use crate::framework::Context;
use crate::records::NotLoaded;
use crate::reply::Choice;
use crate::rules::model::Activity;
use crate::table::input::{formula, suggest};
use crate::table::play::actions;
use crate::table::state::purses;

/// For `/attack`: attacks and saved rolls, or after a `+` what can be added to them.
pub fn attack(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    let mut choices = vec![Choice::verbatim(typed)];
    let Some(actor) = actions::suggested_actor(cx)? else { return Ok(choices) };
    let profile = cx.profile(actor)?;
    if let Some((before, rider)) = typed.rsplit_once('+') {
        let riders = actions::plain_riders(cx, actor)?.into_iter().map(|(name, _)| name);
        let riders = riders.filter(|name| !dice::is_reserved(name));
        let riders = riders.chain(actions::on_hit(&profile).map(|it| it.name.clone()));
        for rider in suggest::names(riders, rider) {
            choices.push(Choice::verbatim(&format!("{before}+{}", rider.name)));
        }
    }
    let is_listed = |it: &Activity| {
        it.answers.is_none()
            && (actor.is_monster()
                || it.first_attack().is_some()
                || it.has_save()
                || !it.makes.is_empty())
    };
    let listed = profile.activities().iter().filter(|it| is_listed(it));
    choices.extend(suggest::actions(listed.map(|it| it.name.clone()), typed, cx.request.locale));
    let mut saved = cx.saved_rolls(actor)?;
    saved.retain(|(_, text)| formula::is_attack(text));
    choices.extend(suggest::names(saved.into_iter().map(|(name, _)| name), typed));
    Ok(choices)
}

/// For `/act`: all that the actor can use, and its potions.
pub fn act(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    let mut choices = vec![Choice::verbatim(typed)];
    let Some(actor) = actions::suggested_actor(cx)? else { return Ok(choices) };
    let potions = purses::potions_of(cx, actor);
    choices.extend(suggest::actions(reading::all_names(cx, actor)?, typed, cx.request.locale));
    let potions = potions?.into_iter().map(|it| it.label().plain(cx.request.locale));
    choices.extend(suggest::names(potions, typed));
    Ok(choices)
}
