//! `/attack` and `/act`.

mod act;
mod answering;
mod asking;
mod needs;
mod potion;
mod reading;
mod rulings;
mod uses;

use self::reading::{AND, Plan, Typed};
use self::uses::Paid;
use crate::framework::{
    Args, Command, CommandResult, Context, Control, Feature, On, Optional, Required, Stop, refuse,
};
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::records::{ChangeKind, NotLoaded};
use crate::reply::{Choice, Line, Reply};
use crate::rules::action::{Rider, Timing, When};
use crate::rules::caster::Caster;
use crate::rules::model::tags;
use crate::rules::model::{Activity, Barred, Step};
use crate::rules::resolver::{Deed, Happening, Hindrance, attacks_per_action};
use crate::rules::resolver::{Ready, Usable};
use crate::table::controls::Offer;
use crate::table::display;
use crate::table::input::choice;
use crate::table::input::who::{AS, WHO};
use crate::table::input::{formula, suggest};
use crate::table::play::actions::{self, ANYWAY};
use crate::table::play::news;
use crate::table::play::resolving::Resolving;
use crate::table::state::characters::Target;
use crate::table::state::scene::Run;
use crate::table::view::statblock;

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
    Optional::new("action", "option-action").suggesting(suggest_action).required();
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

fn perform(cx: &mut Context, args: &Args, mut actors: Vec<Target>, typed: Typed) -> CommandResult {
    let Typed { mut plan, action, who } = typed;
    let first = actors[0].id;
    let handles = actors.iter().map(|it| cx.handle(it.id)).collect::<Result<Vec<_>, _>>()?;
    let mut call = cx.call_with(ACTION.0.name, &action).with(AS.0.name, handles.join(","));
    if let Some(who) = &who {
        call = call.with(WHO.0.name, who);
    }
    cx.call = Some(call);
    let named = plan.named.activity.clone();
    let does_nothing =
        plan.offered.is_empty() && plan.uses.iter().all(|it| it.activity.steps.is_empty());
    if named.only_casts() || does_nothing {
        return asking::spell(cx, first, &plan);
    }
    if let Some(lack) = plan.lacks {
        return asking::lacking(cx, &actors, &plan, &action, lack);
    }
    if named.answers.is_some()
        && let Some(reply) = answer(cx, args, first, &plan, who.is_some())?
    {
        return Ok(reply.into());
    }

    let needs_targets =
        plan.uses.iter().any(|it| it.activity.affects_targets() && !it.activity.is_on_self());
    let targets = match &who {
        Some(who) if !named.is_on_self() => actions::targets(cx, who)?,
        _ => Vec::new(),
    };
    needs::of_character(cx, first, &named, &targets)?;
    let mut notes = Vec::new();
    if !args.flag(&ANYWAY) {
        needs::of_form(cx, first, &plan)?;
        check_limits(cx, &plan, &targets)?;
        notes = leave_out_the_unable(cx, &mut actors, &plan, &targets)?;
        for actor in &actors {
            check_one_attack(cx, actor.id, &plan, &targets)?;
        }
    }
    if let [only] = &actors[..] {
        needs::of_foe(cx, only.id, &mut plan, &targets, args.flag(&ANYWAY))?;
    }
    let mut paid = Vec::new();
    for actor in &actors {
        let own =
            if actor.id == first { plan.clone() } else { reading::read(cx, actor.id, &action)? };
        paid.push(Paid::of(cx, actor.id, own, &targets, args.flag(&FREE), &mut notes)?);
    }
    if needs_targets && targets.is_empty() && !named.has_tag(tags::TARGETS_OPTIONAL) {
        return asking::targets(cx, &actors, &plan, &action);
    }

    let mut resolving = Resolving::new(cx, Some(ChangeKind::Attack), title(&actors, &plan));
    resolving.set_actor(cx, actors[0].id)?;
    resolving.set_reason(Some(plan.name.clone()));
    notes.extend(news::of_features(cx, first)?);
    notes.extend(legendary_namesake(cx, first, &named)?);
    resolving.record.notes = notes;
    let is_free = paid.iter().all(|it| it.costs.is_empty());
    for used in uses::all(cx, paid, who.as_deref().unwrap_or_default(), &targets)? {
        resolving.add(cx, used)?;
    }
    for actor in &actors {
        actions::reveal(cx, actor.id)?;
        // A check such as that to hide needs no further press.
        if named.is_on_self() {
            resolving.record.answers.make_ready(Ready::OfSheet(actor.id));
        }
    }
    if is_free && plan.uses.iter().any(|it| it.activity.first_attack().is_some()) {
        resolving.record.repeat = Some(repeat(cx, &actors, &targets)?.id());
    }
    let run = resolving.begin(cx)?;
    let for_gm = riders_to_apply(cx, &resolving.record.deeds, &run)?;
    Ok(resolving.post_run(cx, &run, for_gm)?.into())
}

/// `None` if no roll fits, and it can be used on a target by itself.
fn answer(
    cx: &mut Context,
    args: &Args,
    actor: CreatureId,
    plan: &Plan,
    has_target: bool,
) -> Result<Option<Reply>, Stop> {
    let Usable { activity, choice, .. } = &plan.named;
    let reply =
        answering::latest(cx, actor, &activity.name, choice.as_deref(), args.flag(&ANYWAY))?;
    let stands_alone = activity.all_steps().iter().all(|step| !matches!(step, Step::This(_)));
    if reply.is_some() || has_target && stands_alone {
        return Ok(reply);
    }
    let cause = match Caster::of(cx, actor)?.afford(&[activity]) {
        Ok(_) => msg!("act-no-roll"),
        Err(_) => msg!("attack-spent"),
    };
    refuse(cause.with("name", display::action(&activity.name)))
}

/// Out of its turn, a monster's action may have been meant as the legendary one of the same name.
fn legendary_namesake(
    cx: &mut Context,
    actor: CreatureId,
    named: &Activity,
) -> Result<Option<Line>, Stop> {
    let name = format!("Legendary {}", named.name);
    if cx.profile(actor)?.activity(&name).is_none() {
        return Ok(None);
    }
    let turn = cx.scene(&[actor], cx.request.id)?.turn;
    let note = Line::aside(msg!("act-not-legendary", name = display::action(&name)));
    Ok(turn.is_some_and(|whose| !whose.contains(&actor)).then_some(note))
}

/// Of its number of targets, and of the monster that was chosen.
fn check_limits(cx: &mut Context, plan: &Plan, targets: &[CreatureId]) -> Result<(), Stop> {
    let Usable { activity, choice: picked, .. } = &plan.named;
    let name = display::action(&activity.name);
    let is_spread = activity.first_attack().is_some() || plan.uses.len() > 1;
    if let Some(most) = activity.most_targets()
        && targets.len() > most as usize
        && !is_spread
    {
        return Err(actions::anyway(cx, msg!("act-too-many", name = name, most = most))?.into());
    }
    let edition = cx.edition()?;
    if picked.as_ref().is_some_and(|picked| !choice::is_allowed(edition, activity, picked)) {
        let reason = if activity.has_tag("no swimmers") {
            msg!("act-too-strong-or-swimming")
        } else if activity.has_tag("no fliers") {
            msg!("act-too-strong-or-flying")
        } else {
            msg!("act-too-strong")
        };
        let reason = reason.with("name", name).with("most", activity.challenge.clone());
        return Err(actions::anyway(cx, reason)?.into());
    }
    Ok(())
}

/// Refuses a second attack to one who makes only one with its action.
fn check_one_attack(
    cx: &mut Context,
    actor: CreatureId,
    plan: &Plan,
    targets: &[CreatureId],
) -> Result<(), Stop> {
    let attack = &plan.named.activity;
    let creature = cx.creature(actor)?;
    if creature.conditions.is_empty()
        || attack.timing != Timing::Action
        || attack.first_attack().is_none()
        || attack.is_follow_up()
    {
        return Ok(());
    }
    let has_acted = creature.has_taken(Timing::Action, cx.turn_began(cx.request.id)?);
    if (has_acted || plan.uses.len() > 1 || targets.len() > 1)
        && let Err(cause) = attacks_per_action(&cx.scene(&[actor], cx.request.id)?, actor, attack)
    {
        let reason =
            actions::explain(cx, actor, &Hindrance::Cannot(Barred::AttackingTwice, cause))?;
        return Err(actions::anyway(cx, reason)?.into());
    }
    Ok(())
}

/// Those who only came with a word such as `goblins` are passed over, with a line each, as long as
/// another can act. Any other who cannot act refuses the command.
fn leave_out_the_unable(
    cx: &mut Context,
    actors: &mut Vec<Target>,
    plan: &Plan,
    targets: &[CreatureId],
) -> Result<Vec<Line>, Stop> {
    let named = &plan.named.activity;
    let activity = if named.makes.is_empty() { &plan.uses[0].activity } else { named };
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

/// For the GM of a monster that has no written rules: what its stat block has after a hit or a failed
/// save.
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
        if profile.entry(name).is_some() {
            continue;
        }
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
    let names = plan.name.split(AND).filter(|name| !name.is_empty());
    let mut what = Text::join(names.map(display::action), AND);
    what.push_after(": ", plan.named.choice.as_deref().map(choice::label));
    what.push_after(" · ", plan.is_at_range.then(|| msg!("attack-at-range")));
    let is_hostile =
        plan.uses.iter().any(|it| it.activity.is_hostile() && !it.activity.is_on_self());
    Text::from(if is_hostile { "🗡️ " } else { "✨ " }).then(Text::join([who, what], " · "))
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
    let profile = cx.profile(actor)?;
    if let Some((before, rider)) = typed.rsplit_once('+') {
        let riders = actions::plain_riders(cx, actor)?.into_iter().map(|(name, _)| name);
        let riders = riders.filter(|name| !crate::dice::is_reserved(name));
        let riders = riders.chain(actions::on_hit(&profile).map(|it| it.name.clone()));
        choices.extend(
            suggest::names(riders, rider)
                .iter()
                .map(|it| Choice::verbatim(&format!("{before}+{}", it.name))),
        );
    }
    let attacks =
        |it: &Activity| it.first_attack().is_some() || it.has_save() || !it.makes.is_empty();
    let actions = profile
        .activities()
        .iter()
        .filter(|it| it.answers.is_none() && (actor.is_monster() || attacks(it)));
    let actions = actions.map(|it| it.name.clone());
    let saved = cx.saved_rolls(actor)?.into_iter();
    let saved = saved.filter(|(_, text)| formula::is_attack(text));
    choices.extend(suggest::actions(actions, typed, cx.request.locale));
    choices.extend(suggest::names(saved.map(|(name, _)| name), typed));
    Ok(choices)
}
