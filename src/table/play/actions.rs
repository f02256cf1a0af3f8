//! Who acts, at whom, and whether the rules let them.

use crate::dice::Part;
use crate::framework::{Args, Context, Optional, Stop, refuse};
use crate::i18n::{Message, fold, msg};
use crate::ids::CreatureId;
use crate::records::{self, NotLoaded};
use crate::reply::{Menu, Reply};
use crate::rules::action::{Rider, Timing, When};
use crate::rules::caster::Caster;
use crate::rules::model::{Activity, Barred, Occasion, Written};
use crate::rules::profile::Profile;
use crate::rules::resolver::{Hindrance, hindrance, is_barred};
use crate::rules::vocabulary::SEPARATORS;
use crate::table::input::formula::{self, Named};
use crate::table::input::who::{self, AS, WHO};
use crate::table::offers;
use crate::table::state::access::{self, Reach};
use crate::table::state::characters::Target;
use crate::table::view::status;

pub const ANYWAY: Optional<bool> = Optional::new("anyway", "option-anyway");

/// The monster or summon whose turn it is, if the caller runs it, and otherwise their character.
pub fn default_actor(cx: &mut Context) -> Result<Target, NotLoaded> {
    let me = cx.me();
    let acting = cx.read_fight(|fight| Some(fight.acting_for(me).cloned().collect::<Vec<_>>()))?;
    for it in acting.into_iter().flatten().filter(|it| it.creature.is_monster() && !it.is_marker) {
        let runs_it = it.owner.map_or(access::runs_here(cx)?, |owner| owner == cx.me());
        if runs_it && !cx.is_down(it.creature)? {
            return cx.target(it.creature);
        }
    }
    cx.my_character()
}

/// Those whom `as` names, or else the default actor. It is never empty.
pub fn actors(cx: &mut Context, args: &Args) -> Result<Vec<Target>, Stop> {
    let Some(typed) = args.get(&AS) else { return Ok(vec![default_actor(cx)?]) };
    let actors = who::resolve(cx, &AS.0, &typed)?;
    access::authorize(cx, &actors, Reach::Themselves)?;
    standing(cx, actors)
}

/// For what only one can do at a time. Several are refused, with a button for each.
pub fn only_actor(cx: &mut Context, args: &Args) -> Result<Target, Stop> {
    let mut actors = actors(cx, args)?;
    if actors.len() == 1 {
        return Ok(actors.swap_remove(0));
    }
    let mut which = Reply::private(msg!("as-only-one"));
    for actor in actors.iter().take(offers::MAX_OFFERS) {
        let handle = cx.handle(actor.id)?;
        let call = cx.call_with(AS.0.name, handle);
        which.buttons.push(offers::button(cx.once(), call, actor.label()));
    }
    Err(which.into())
}

/// The first actor, or `None` in place of a refusal, which autocomplete cannot show.
pub fn suggested_actor(cx: &mut Context) -> Result<Option<CreatureId>, NotLoaded> {
    match actors(cx, &cx.other_options()) {
        Err(Stop::NotLoaded) => Err(NotLoaded),
        found => Ok(found.ok().map(|actors| actors[0].id)),
    }
}

/// Leaves out the fallen monsters that were named only by a word such as `goblins`.
fn standing(cx: &mut Context, all: Vec<Target>) -> Result<Vec<Target>, Stop> {
    cx.prefetch_with_sheets(&all.iter().map(|it| it.id).collect::<Vec<_>>())?;
    let mut standing = Vec::new();
    for target in all {
        if !(target.is_implied && target.id.is_monster() && cx.is_down(target.id)?) {
            standing.push(target);
        }
    }
    if standing.is_empty() { refuse(msg!("who-nobody")) } else { Ok(standing) }
}

pub fn targets(cx: &mut Context, typed: &str) -> Result<Vec<CreatureId>, Stop> {
    let named = who::resolve(cx, &WHO.0, typed)?;
    Ok(standing(cx, named)?.into_iter().map(|it| it.id).collect())
}

/// A target for each of `count` attacks or rays: as they were listed, if that is one for each, and
/// otherwise in turn.
pub fn spread(
    cx: &mut Context,
    typed: &str,
    targets: &[CreatureId],
    count: usize,
) -> Result<Vec<CreatureId>, Stop> {
    let pieces: Vec<_> = typed.split(SEPARATORS).collect();
    let mut listed: Vec<_> = Vec::new();
    if pieces.len() == count && count > targets.len() {
        for piece in pieces {
            listed.extend(who::try_resolve(cx, piece)?.into_iter().flatten().map(|it| it.id));
        }
    }
    let is_listed = listed.len() == count && listed.iter().all(|id| targets.contains(id));
    Ok(if is_listed { listed } else { targets.iter().copied().cycle().take(count).collect() })
}

/// Menus of targets. For something hostile the other side comes first and the actor is left out.
/// Otherwise its own side comes first.
pub fn target_menus(
    cx: &mut Context,
    actor: CreatureId,
    max: usize,
    is_hostile: bool,
) -> Result<Vec<Menu>, NotLoaded> {
    let fight = cx.fight()?;
    let is_with_party = |id: CreatureId| {
        let combatant = fight.as_ref().and_then(|fight| fight.find(id));
        !id.is_monster() || combatant.is_some_and(|it| it.owner.is_some())
    };
    let rank = |id| {
        if is_hostile && id == actor {
            return None;
        }
        let is_ally = is_with_party(id) == is_with_party(actor);
        let comes_first = if is_hostile { !is_ally } else { is_ally };
        Some(if comes_first { 0 } else { 1 })
    };
    let guard = cx.guard()?;
    who::target_menus(cx, guard, max, rank)
}

/// The party, and all others in the fight whom the table can see.
pub fn present(cx: &mut Context) -> Result<Vec<CreatureId>, NotLoaded> {
    let mut present = cx.party()?;
    let fight = cx.fight()?;
    for it in fight.iter().flat_map(|fight| fight.order()) {
        if !it.is_hidden && !it.is_marker && !present.contains(&it.creature) {
            present.push(it.creature);
        }
    }
    cx.prefetch(present.iter().copied())?;
    Ok(present)
}

/// Shows the table a hidden monster, since it has acted.
pub fn reveal(cx: &mut Context, actor: CreatureId) -> Result<(), NotLoaded> {
    if cx.is_hidden(actor)? {
        let key = records::fight(cx.here()?);
        cx.store
            .update(&key, |fight| fight.iter_mut().for_each(|it| it.set_hidden(actor, false)))?;
    }
    Ok(())
}

/// The damage that can be added to a creature's hits: saved rolls with no d20, features such as
/// Sneak Attack, and spells such as Hex.
pub fn riders(cx: &mut Context, id: CreatureId) -> Result<Named, NotLoaded> {
    let caster = Caster::of(cx, id);
    let mut riders = cx.saved_rolls(id)?;
    let caster = caster?;
    let is_damage = |part: &Part| !part.has_d20() && !part.has_target();
    riders
        .retain(|(_, text)| formula::stored(text).is_ok_and(|it| it.parts().iter().all(is_damage)));
    for action in &caster.profile.actions {
        // A monster's action with rules adds its extra damage by itself.
        if id.is_monster() && caster.profile.entry(&action.name).is_some() {
            continue;
        }
        let rolls = action.attack.is_some() || action.save.is_some();
        if let Some(damage) = &action.damage
            && action.timing == Timing::Trait
            && !rolls
        {
            riders.push((action.name.clone(), damage.clone()));
        }
        for rider in &action.riders {
            // What advantage brings is added by itself.
            if let Rider::Extra { damage, when } = rider
                && *when != When::Advantage
            {
                riders.push((damage.replace('[', " ").replace(']', ""), damage.clone()));
            }
        }
    }
    riders.extend(caster.marks());
    let mut seen = std::collections::BTreeSet::new();
    riders.retain(|(name, _)| seen.insert(fold(name)));
    Ok(riders)
}

/// Refuses what the rules forbid a creature to do, and offers the running command with `anyway`.
pub fn check_able(
    cx: &mut Context,
    actor: CreatureId,
    activity: &Activity,
    targets: &[CreatureId],
) -> Result<(), Stop> {
    let Some(reason) = inability(cx, actor, activity, targets)? else { return Ok(()) };
    Err(anyway(cx, reason)?.into())
}

/// A refusal that offers the running command with `anyway`.
pub fn anyway(cx: &mut Context, reason: Message) -> Result<Reply, NotLoaded> {
    let call = cx.call_with(ANYWAY.0.name, true);
    let button = offers::button(cx.guard()?, call, msg!("button-do-anyway"));
    Ok(Reply::private(reason).buttons([button]))
}

/// Why the rules forbid it, if they do.
pub fn inability(
    cx: &mut Context,
    actor: CreatureId,
    activity: &Activity,
    targets: &[CreatureId],
) -> Result<Option<Message>, NotLoaded> {
    let own = cx.participant(actor)?;
    if own.creature.conditions.is_empty() && !own.creature.is_down() {
        return Ok(None);
    }
    let scene = cx.scene(&[&[actor], targets].concat(), cx.request.id)?;
    hindrance(&scene, actor, activity, targets).map(|it| explain(cx, actor, &it)).transpose()
}

pub fn explain(cx: &mut Context, actor: CreatureId, why: &Hindrance) -> Result<Message, NotLoaded> {
    let reason = match why {
        Hindrance::Down => msg!("unable-down"),
        Hindrance::Cannot(barred, cause) => {
            let is_always = is_barred(&cx.participant(actor)?, *barred);
            let what = match barred {
                Barred::Harming if !is_always => msg!("unable-to-harm-that").into(),
                Barred::Casting if !is_always => msg!("unable-to-cast-that").into(),
                _ => barred.text(),
            };
            msg!("unable", condition = status::cause(cause), barred = what)
        }
    };
    Ok(reason.with("name", cx.label(actor)?))
}

/// The features that a creature can add to a hit, such as Sneak Attack.
pub fn on_hit(profile: &Profile) -> impl Iterator<Item = &Written<Activity>> {
    profile.activities().iter().filter(|it| it.answers == Some(Occasion::Hitting))
}

/// As [`riders`], without those that a feature or a mark of the same name stands for.
pub fn plain_riders(cx: &mut Context, id: CreatureId) -> Result<Named, NotLoaded> {
    let own = cx.participant(id);
    let mut riders = riders(cx, id)?;
    let own = own?;
    riders.retain(|(name, _)| on_hit(&own.profile).all(|it| fold(&it.name) != fold(name)));
    riders.retain(|(name, _)| own.marks().all(|mark| fold(mark) != fold(name)));
    Ok(riders)
}
