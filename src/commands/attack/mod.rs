//! `/attack` and `/act`.

mod act;
mod answering;
mod asking;
mod checks;
mod formulas;
mod named;
mod notes;
mod plan;
mod potion;
mod reading;
mod rulings;
mod suggesting;
mod uses;

use self::plan::{Lack, Plan};
use self::reading::Typed;
use self::uses::Paid;
use crate::framework::{
    Args, Command, CommandResult, Context, Control, Feature, On, Optional, Required,
};
use crate::i18n::msg;
use crate::ids::CreatureId;
use crate::records::{ChangeKind, NotLoaded};
use crate::reply::Button;
use crate::rules::resolver::{Ready, Use};
use crate::table::controls::Offer;
use crate::table::input::who::{AS, WHO};
use crate::table::offers;
use crate::table::play::actions::{self, ANYWAY};
use crate::table::play::news;
use crate::table::play::resolving::Resolving;
use crate::table::state::characters::Target;

pub const FEATURE: Feature = Feature {
    commands: &[ATTACK, act::ACT],
    controls: &[
        &On(rulings::judge),
        &On(rulings::accept),
        &On(rulings::correct),
        &On(answering::press),
    ],
};

const ACTION: Required<String> =
    Optional::new("action", "option-action").suggesting(suggesting::attack).required();
const FREE: Optional<bool> = Optional::new("free", "option-free");

const ATTACK: Command = Command {
    path: "attack",
    params: &[ACTION.0, WHO.described("option-targets").0, AS.0, FREE.0, ANYWAY.0],
    examples: &["/attack longsword adv who:Goblin 1", "/attack +7 1d12+4 slashing who:Goblin 2"],
    run: attack,
};

fn attack(cx: &mut Context, args: &Args) -> CommandResult {
    let actors = actions::actors(cx, args)?;
    let typed = reading::read_typed(cx, actors[0].id, &args.required(&ACTION), args.get(&WHO))?;
    perform(cx, args, actors, typed)
}

/// Asks for what the command still lacks, checks it, and resolves it.
fn perform(cx: &mut Context, args: &Args, mut actors: Vec<Target>, typed: Typed) -> CommandResult {
    let Typed { mut plan, action, who } = typed;
    let first = actors[0].id;
    // Buttons run the command again, and must then find the same action, actors and targets.
    let ids: Vec<_> = actors.iter().map(|it| it.id).collect();
    let mut call = cx.call_with(ACTION.0.name, &action).with(AS.0.name, cx.handles(&ids)?);
    if let Some(who) = &who {
        call = call.with(WHO.0.name, who);
    }
    cx.call = Some(call);

    if plan.has_nothing_to_resolve() {
        return asking::spell(cx, first, &plan);
    }
    match plan.lacks {
        Some(Lack::Choice) => return asking::choice(cx, &actors, &plan, &action),
        Some(Lack::Amount) => return asking::amount(cx, &actors, &plan, &action),
        None => {}
    }
    if plan.named.activity.answers.is_some()
        && let Some(reply) = answering::with_plan(cx, args, first, &plan, who.as_deref())?
    {
        return Ok(reply.into());
    }

    let targets = match &who {
        Some(who) if !plan.named.activity.is_on_self() => actions::targets(cx, who)?,
        _ => Vec::new(),
    };
    let mut notes = checks::all(cx, &mut actors, &mut plan, &targets, args.flag(&ANYWAY))?;
    let mut paid = Vec::new();
    for actor in &actors {
        let own =
            if actor.id == first { plan.clone() } else { reading::read(cx, actor.id, &action)? };
        paid.push(Paid::of(cx, actor.id, own, &targets, args.flag(&FREE), &mut notes)?);
    }
    if plan.needs_targets() && targets.is_empty() {
        return asking::targets(cx, &actors, &plan, &action);
    }
    notes.extend(news::of_features(cx, first)?);
    notes.extend(notes::legendary_namesake(cx, first, &plan.named.activity)?);

    let mut resolving = Resolving::new(cx, Some(ChangeKind::Attack), plan.title(&actors));
    resolving.record.notes = notes;
    if plan.attacks() > 0 && paid.iter().all(|it| it.costs.is_empty()) {
        resolving.record.repeat = Some(repeat(cx, &actors, &targets)?.id());
    }
    let uses = uses::all(cx, paid, who.as_deref().unwrap_or_default(), &targets)?;
    resolve(cx, resolving, &actors, &plan, uses)
}

fn resolve(
    cx: &mut Context,
    mut resolving: Resolving,
    actors: &[Target],
    plan: &Plan,
    uses: Vec<Use>,
) -> CommandResult {
    resolving.set_actor(cx, actors[0].id)?;
    resolving.set_reason(Some(plan.name.clone()));
    for used in uses {
        resolving.add(cx, used)?;
    }
    for actor in actors {
        actions::reveal(cx, actor.id)?;
        // The actor's own check, such as that to hide, is rolled without a further press.
        if plan.named.activity.is_on_self() {
            resolving.record.answers.make_ready(Ready::OfSheet(actor.id));
        }
    }
    let run = resolving.begin(cx)?;
    let for_gm = notes::riders_to_apply(cx, &resolving.record.deeds, &run)?;
    Ok(resolving.post_run(cx, &run, for_gm)?.into())
}

/// Runs the command again with the option `free`, so that nothing is spent.
fn free_button(cx: &mut Context) -> Result<Button, NotLoaded> {
    Ok(offers::button(cx.guard()?, cx.call_with(FREE.0.name, true), msg!("button-anyway")))
}

/// The same attack on the same targets, by the next of a group if one attacked alone.
fn repeat(cx: &mut Context, actors: &[Target], targets: &[CreatureId]) -> Result<Offer, NotLoaded> {
    let who = cx.handles(targets)?;
    let mut call = cx.call_with(WHO.0.name, who);
    if let [actor] = actors
        && let Some(next) = next_of_group(cx, actor.id)?
    {
        call = call.with(AS.0.name, cx.handle(next)?);
    }
    Ok(Offer { guard: cx.guard()?, call })
}

/// The next in the order who shares its turn and is not down.
fn next_of_group(cx: &mut Context, actor: CreatureId) -> Result<Option<CreatureId>, NotLoaded> {
    let Some(fight) = cx.fight()? else { return Ok(None) };
    let Some(group) = fight.find(actor).and_then(|it| it.group) else { return Ok(None) };
    let members = fight.order().iter().filter(|it| it.group == Some(group));
    for next in members.skip_while(|it| it.creature != actor).skip(1) {
        if !cx.is_down(next.creature)? {
            return Ok(Some(next.creature));
        }
    }
    Ok(None)
}
