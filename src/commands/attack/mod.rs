//! `/attack`.

mod answers;
mod asking;
mod reading;

use self::reading::{AND, MAX_ATTACKS, Plan, Planned, Typed};
use crate::framework::{
    Args, Command, CommandResult, Context, Control, Feature, On, Optional, Required, Stop, refuse,
};
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::records::{ChangeKind, NotLoaded};
use crate::reply::{Choice, Line, Reply};
use crate::rules::action::{Rider, When};
use crate::rules::model::{Activity, Cost, Step};
use crate::rules::resolver::{Deed, Happening, Use};
use crate::table::controls::Offer;
use crate::table::input::who::{AS, WHO};
use crate::table::input::{formula, suggest};
use crate::table::offers;
use crate::table::play::actions::{self, ANYWAY};
use crate::table::play::resolving::Resolving;
use crate::table::play::spells::Caster;
use crate::table::state::characters::Target;
use crate::table::state::scene::Run;
use crate::table::view::statblock;

pub const FEATURE: Feature = Feature {
    commands: &[ATTACK],
    controls: &[&On(answers::judge), &On(answers::accept), &On(answers::correct)],
};

const ACTION: Required<String> =
    Optional::new("action", "option-action").suggesting(suggest_action).required();
const FREE: Optional<bool> = Optional::new("free", "option-free");

const ATTACK: Command = Command {
    path: "attack",
    params: &[ACTION.0, WHO.described("option-targets").0, AS.0, FREE.0, ANYWAY.0],
    examples: &["/attack longsword adv who:Goblin 1", "/attack +7 1d12+4 slashing who:Goblin 2"],
    run: attack,
};

fn attack(cx: &mut Context, args: &Args) -> CommandResult {
    let mut actors = actions::actors(cx, args)?;
    let Typed { plan, action, who } =
        reading::read_typed(cx, actors[0].id, &args.required(&ACTION), args.get(&WHO))?;
    let handles = actors.iter().map(|it| cx.handle(it.id)).collect::<Result<Vec<_>, _>>()?;
    let mut call = cx.call_with(ACTION.0.name, &action).with(AS.0.name, handles.join(","));
    if let Some(who) = &who {
        call = call.with(WHO.0.name, who);
    }
    cx.call = Some(call);
    if plan.uses.iter().all(|it| it.activity.steps.is_empty()) {
        return asking::spell(cx, actors[0].id, &plan, &handles[0]);
    }

    let is_on_self = plan.uses.iter().all(|it| it.activity.is_on_self());
    let targets = match &who {
        _ if is_on_self => vec![actors[0].id],
        Some(who) => actions::targets(cx, who)?,
        None => Vec::new(),
    };
    let mut notes = Vec::new();
    if !args.flag(&ANYWAY) {
        notes = leave_out_the_unable(cx, &mut actors, &plan, &targets)?;
    }
    let mut planned = Vec::new();
    let mut first_plan = Some(&plan);
    for actor in &actors {
        let own = match first_plan.take() {
            Some(plan) if notes.is_empty() => plan.clone(),
            _ => reading::read(cx, actor.id, &action)?,
        };
        let costs = if args.flag(&FREE) { Vec::new() } else { costs(cx, actor.id, &own)? };
        planned.push((actor.id, own, costs));
    }
    if targets.is_empty() {
        return asking::targets(cx, &actors, &plan, &action);
    }

    let mut resolving = Resolving::new(cx, Some(ChangeKind::Attack), title(&actors, &plan));
    resolving.set_actor(cx, actors[0].id)?;
    resolving.set_reason(Some(plan.name.clone()));
    resolving.record.notes = notes;
    let is_free = planned.iter().all(|(_, _, costs)| costs.is_empty());
    for used in uses(cx, planned, who.as_deref().unwrap_or_default(), &targets)? {
        resolving.add(cx, used)?;
    }
    for actor in &actors {
        actions::reveal(cx, actor.id)?;
    }
    if is_free && plan.uses.iter().any(|it| it.activity.first_attack().is_some()) {
        resolving.record.repeat = Some(repeat(cx, &actors, &targets)?.id());
    }
    let run = resolving.begin(cx)?;
    let for_gm = riders_to_apply(cx, &resolving.record.deeds, &run)?;
    Ok(resolving.post_run(cx, &run, for_gm)?.into())
}

/// Those who only came with a word such as `goblins` are passed over, with a line each, as long as
/// another can act. Any other who cannot act refuses the command.
fn leave_out_the_unable(
    cx: &mut Context,
    actors: &mut Vec<Target>,
    plan: &Plan,
    targets: &[CreatureId],
) -> Result<Vec<Line>, Stop> {
    let activity = if plan.named.makes.is_empty() { &plan.uses[0].activity } else { &plan.named };
    let mut able = Vec::new();
    let mut notes = Vec::new();
    for actor in actors.iter() {
        match actions::inability(cx, actor.id, activity, targets)? {
            None => able.push(actor.clone()),
            Some(reason) if actor.is_implied => notes.push(Line::aside(reason)),
            Some(_) => actions::check_able(cx, actor.id, activity, targets)?,
        }
    }
    if able.is_empty() {
        actions::check_able(cx, actors[0].id, activity, targets)?;
    }
    *actors = able;
    Ok(notes)
}

/// A refusal offers the command with nothing spent.
fn costs(cx: &mut Context, actor: CreatureId, plan: &Plan) -> Result<Vec<Cost>, Stop> {
    let mut activities: Vec<&Activity> = plan.uses.iter().map(|it| &*it.own).collect();
    if !plan.named.makes.is_empty() && plan.named.steps.is_empty() {
        activities.push(&plan.named);
    }
    match Caster::of(cx, actor)?.afford(&activities) {
        Ok(costs) => Ok(costs),
        Err(name) => {
            let call = cx.call_with(FREE.0.name, true);
            let anyway = offers::button(cx.guard()?, call, msg!("button-anyway"));
            Err(Reply::private(msg!("attack-spent", name = name)).buttons([anyway]).into())
        }
    }
}

/// Attack rolls are spread over the targets, and anything else is used on them all.
fn uses(
    cx: &mut Context,
    planned: Vec<(CreatureId, Plan, Vec<Cost>)>,
    who: &str,
    targets: &[CreatureId],
) -> Result<Vec<Use>, Stop> {
    let mut uses = Vec::new();
    let mut attacks = Vec::new();
    for (actor, plan, mut costs) in planned {
        for Planned { activity, .. } in plan.uses {
            let is_attack = activity.first_attack().is_some();
            let riders = activity.name.split(AND).skip(1).map(str::to_owned).collect();
            let targets = match is_attack {
                true => Vec::new(),
                false if activity.is_on_self() => vec![actor],
                false => targets.to_vec(),
            };
            let costs = std::mem::take(&mut costs);
            let used = Use { costs, riders, ..Use::new(actor, activity, targets) };
            if is_attack { attacks.push(used) } else { uses.push(used) }
        }
    }
    let count = if attacks.is_empty() { 0 } else { attacks.len().max(targets.len()) };
    if count > 3 * MAX_ATTACKS {
        return refuse(msg!("attack-too-many", most = 3 * MAX_ATTACKS));
    }
    for (at, target) in actions::spread(cx, who, targets, count)?.into_iter().enumerate() {
        let mut used = Use { targets: vec![target], ..attacks[at % attacks.len()].clone() };
        if at >= attacks.len() {
            used.costs.clear();
        }
        uses.push(used);
    }
    Ok(uses)
}

/// For a monster's GM: what its stat block has after a hit or a failed save, and no step applies.
fn riders_to_apply(cx: &mut Context, deeds: &[Deed], run: &Run) -> Result<Vec<Line>, NotLoaded> {
    let mut lines = Vec::new();
    for (at, used) in deeds.iter().filter_map(Deed::as_use).enumerate() {
        let Some(actor) = used.actor.filter(|actor| actor.is_monster()) else { continue };
        let is_miss = run.outcome.events.iter().filter(|it| it.deed == at).any(|event| {
            let has_missed =
                matches!(&event.what, Happening::Rolled(roll) if roll.success == Some(false));
            has_missed && matches!(&event.what, Happening::Rolled(roll) if !roll.is_save())
        });
        let profile = cx.profile(actor)?;
        let name = used.activity.name.split(AND).next().unwrap_or_default();
        let Some(action) = profile.actions.iter().find(|it| it.name == name) else { continue };
        let mut action = action.clone();
        action.riders.retain(|it| !matches!(it, Rider::Extra { when: When::Advantage, .. }));
        let rest = action.partial.then(|| msg!("attack-partial"));
        let riders = Text::join([statblock::riders(&action), rest.into()], " · ");
        if !is_miss && !riders.is_empty() {
            let line = Line::from(msg!("attack-riders", riders = riders));
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
    }
    Ok(lines)
}

fn title(actors: &[Target], plan: &Plan) -> Text {
    let who = match actors {
        [one] => one.label(),
        several => {
            let kind = several[0].name.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end();
            Text::from(kind.to_owned()).then(" ×").then(several.len())
        }
    };
    Text::from("🗡️ ")
        .then(Text::join([who, (!plan.name.is_empty()).then(|| plan.name.clone()).into()], " · "))
}

/// The same attack on the same targets, by the next of a group if one attacked alone.
fn repeat(cx: &mut Context, actors: &[Target], targets: &[CreatureId]) -> Result<Offer, Stop> {
    let handles = targets.iter().map(|&id| cx.handle(id)).collect::<Result<Vec<_>, _>>()?;
    let mut call = cx.call_with(WHO.0.name, handles.join(","));
    if let ([actor], Some(fight)) = (actors, cx.fight()?) {
        let group = fight.find(actor.id).and_then(|it| it.group);
        let others = fight.order().iter().filter(|it| group.is_some() && it.group == group);
        for next in others.skip_while(|it| it.creature != actor.id).skip(1) {
            if !cx.is_down(next.creature)? {
                call = call.with(AS.0.name, cx.handle(next.creature)?);
                break;
            }
        }
    }
    Ok(Offer { guard: cx.guard()?, call })
}

/// What was typed comes first, so that Enter never does something else.
fn suggest_action(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    let mut choices = vec![Choice::verbatim(typed)];
    let Some(actor) = actions::suggested_actor(cx)? else { return Ok(choices) };
    if let Some((before, rider)) = typed.rsplit_once('+') {
        let riders = actions::riders(cx, actor)?
            .into_iter()
            .map(|(name, _)| name)
            .filter(|name| !crate::dice::is_reserved(name));
        choices.extend(
            suggest::names(riders, rider)
                .iter()
                .map(|it| Choice::verbatim(&format!("{before}+{}", it.name))),
        );
    }
    let profile = cx.profile(actor)?;
    let is_rider = |it: &Activity| !actor.is_monster() && it.steps.iter().all(Step::is_damage);
    let actions = profile.activities().iter().filter(|it| !is_rider(it)).map(|it| it.name.clone());
    let saved = cx.saved_rolls(actor)?.into_iter();
    let saved = saved.filter(|(_, text)| formula::is_attack(text));
    choices.extend(suggest::names(actions.chain(saved.map(|(name, _)| name)), typed));
    Ok(choices)
}
