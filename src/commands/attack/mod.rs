//! `/attack`, and the buttons of an attack that waits for someone.

mod reading;

use self::reading::{MAX_ATTACKS, Plan, Typed};
use crate::dice::RollType;
use crate::framework::{
    Args, Call, Command, CommandResult, Context, Control, Feature, Field, On, Optional, Required,
    Stop, refuse,
};
use crate::i18n::{Text, fold, msg};
use crate::ids::CreatureId;
use crate::records::resolution::{Payload, Wait};
use crate::records::{ChangeKind, NotLoaded};
use crate::reply::{Choice, Entry, Line, Reply};
use crate::rules::action::{Action, Rider, When};
use crate::rules::sheet::{Ability, Sheet};
use crate::table::controls::{Accept, Judge, Offer, Pick};
use crate::table::input::who::{AS, WHO};
use crate::table::input::{formula, suggest};
use crate::table::offers::{self, MAX_OFFERS};
use crate::table::play::resolution::{Resolving, Strike};
use crate::table::play::{actions, conditions, spells};
use crate::table::state::access;
use crate::table::state::characters::Target;
use crate::table::view::{counters, statblock};

pub const FEATURE: Feature = Feature { commands: &[ATTACK], controls: &[&On(judge), &On(accept)] };

const ACTION: Required<String> =
    Optional::new("action", "option-action").suggesting(suggest_action).required();
const FREE: Optional<bool> = Optional::new("free", "option-free");

const ATTACK: Command = Command {
    path: "attack",
    params: &[ACTION.0, WHO.described("option-targets").0, AS.0, FREE.0],
    examples: &["/attack longsword adv who:Goblin 1", "/attack +7 1d12+4 slashing who:Goblin 2"],
    run: attack,
};

fn attack(cx: &mut Context, args: &Args) -> CommandResult {
    let actors = actions::actors(cx, args)?;
    let actor = actors[0].id;
    let typed = args.required(&ACTION);
    let named = args.get(&WHO);
    let Typed { plan, action: typed, who: named } = reading::read_typed(cx, actor, &typed, named)?;
    let handles = actors.iter().map(|it| cx.handle(it.id)).collect::<Result<Vec<_>, _>>()?;
    cx.call = Some(cx.call_with(ACTION.0.name, &typed).with(AS.0.name, handles.join(",")));
    if let Some(named) = &named {
        cx.call = Some(cx.call_with(WHO.0.name, named));
    }
    if plan.uses.iter().all(|it| it.formula.is_none() && it.action.save.is_none()) {
        return offer_spells(cx, &plan, &handles[0]);
    }
    for actor in actors.iter().filter(|_| !args.flag(&FREE)) {
        check_uses(cx, actor, &plan)?;
    }
    let Some(named) = named else { return ask(cx, &actors, &plan, &typed) };
    let targets = actions::targets(cx, &named)?;

    let title = title(&actors, &plan);
    let mut resolving = Resolving::new(cx, Some(ChangeKind::Attack), Some(actor), title);
    resolving.change.reason = Some(plan.name.clone()).filter(|name| !name.is_empty());
    let mut strikes = Vec::new();
    for actor in &actors {
        let own = if actor.id == actors[0].id {
            None
        } else {
            Some(reading::read(cx, actor.id, &typed)?)
        };
        let plan = own.as_ref().unwrap_or(&plan);
        actions::reveal(cx, actor.id)?;
        let sheet = cx.sheet(actor.id)?.unwrap_or_default();
        for (action, _) in limited(&sheet, plan).filter(|_| !args.flag(&FREE)) {
            spells::spend(cx, &mut resolving.change, actor.id, &fold(&action.name))?;
            let counter = sheet
                .counters()
                .into_iter()
                .find(|it| it.key == fold(&action.name) && !actor.id.is_monster());
            let creature = cx.record(actor.id)?.creature;
            resolving
                .record
                .notes
                .extend(counter.map(|it| Line::aside(counters::state(&it, &creature))));
        }
        strikes.extend(add_uses(cx, &mut resolving, actor.id, plan, &targets)?);
    }
    let count = if strikes.is_empty() { 0 } else { strikes.len().max(targets.len()) };
    if count > 3 * MAX_ATTACKS {
        return refuse(msg!("attack-too-many", most = 3 * MAX_ATTACKS));
    }
    for (strike, target) in
        strikes.iter().cycle().zip(actions::spread(cx, &named, &targets, count)?)
    {
        resolving.add_attack(cx, strike.clone(), target)?;
    }
    if !strikes.is_empty() && resolving.change.touched.is_empty() {
        resolving.record.repeat = Some(repeat(cx, &actors, &targets)?.id());
    }
    Ok(resolving.begin(cx)?.into())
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

/// Those of a plan's actions that can only be used so often, with how often.
fn limited<'p>(sheet: &Sheet, plan: &'p Plan) -> impl Iterator<Item = (&'p Action, u32)> {
    let maker = (!plan.named.makes.is_empty()).then_some(&plan.named);
    let all = plan.uses.iter().map(|it| &it.action).chain(maker);
    all.filter_map(|action| Some((action, actions::uses(sheet, action)?)))
}

fn check_uses(cx: &mut Context, actor: &Target, plan: &Plan) -> Result<(), Stop> {
    let mut creature = cx.record(actor.id)?.creature;
    let sheet = cx.sheet(actor.id)?.unwrap_or_default();
    for (action, most) in limited(&sheet, plan) {
        let key = fold(&action.name);
        let spent = creature.spent(&fold(&action.name));
        if spent >= most {
            let anyway =
                offers::button(cx.guard()?, cx.call_with(FREE.0.name, true), msg!("button-anyway"));
            return Err(Reply::private(msg!("attack-spent", name = action.name.clone()))
                .buttons([anyway])
                .into());
        }
        creature.set_spent(&key, spent + 1);
    }
    Ok(())
}

/// Adds the saves and the certain damage, and returns the attack rolls, which are spread over targets.
fn add_uses(
    cx: &mut Context,
    resolving: &mut Resolving,
    actor: CreatureId,
    plan: &Plan,
    targets: &[CreatureId],
) -> Result<Vec<Strike>, Stop> {
    let sheet = cx.sheet(actor)?.unwrap_or_default();
    let mut strikes = Vec::new();
    for each in &plan.uses {
        let action = &each.action;
        let name = each.name.clone();
        let has_advantage =
            each.formula.as_ref().is_some_and(|it| conditions::mode_of(it) == RollType::Advantage);
        let mut due = action.clone();
        due.riders.retain(|it| {
            has_advantage || !matches!(it, Rider::Extra { when: When::Advantage, .. })
        });
        let rest = action.partial.then(|| msg!("attack-partial"));
        let riders = Text::join([statblock::riders(&due), rest.into()], " · ");
        if let (Some(_), Some(formula)) = (action.attack, &each.formula) {
            let payload = resolving.add_payload(Payload { name, riders, ..Payload::default() });
            strikes.push(Strike {
                roller: actor,
                formula: formula.clone(),
                ability: ability(&sheet, action),
                payload,
            });
            continue;
        }
        let payload = Payload { name, riders, ..Payload::rolled(cx, each.formula.as_ref())? };
        if let Some(save) = action.save {
            let payload = resolving.add_payload(payload.saved_against(save, actor));
            resolving.add_tests(cx, payload, targets)?;
        } else if payload.shared.is_some() {
            let payload = resolving.add_payload(payload);
            targets
                .iter()
                .try_for_each(|&target| resolving.add_certain(cx, payload, None, target))?;
        }
    }
    Ok(strikes)
}

/// A weapon that the sheet does not describe is taken to use Strength.
fn ability(sheet: &Sheet, action: &Action) -> Option<Ability> {
    let Some(weapon) = sheet.build.weapons.get(&action.name) else { return Some(Ability::Str) };
    weapon.abilities.iter().copied().rev().max_by_key(|&ability| sheet.score(ability))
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

/// A private step with the targets, and with what can be added to the attack first.
fn ask(cx: &mut Context, actors: &[Target], plan: &Plan, typed: &str) -> CommandResult {
    let actor = actors[0].id;
    let guard = cx.guard()?;
    let menus = actions::target_menus(cx, actor, usize::MAX, true)?;
    if menus.is_empty() {
        return refuse(msg!("who-none-here"));
    }
    let first = plan.uses[0].formula.as_ref();
    let rolls = first.map(|it| {
        Text::code(it.parts().iter().map(|part| part.formula()).collect::<Vec<_>>().join("; "))
    });
    let count = (plan.uses.len() > 1).then(|| format!("{}×", plan.uses.len()));
    let details = Text::join(
        [Text::join([Text::from(count), rolls.into()], " "), statblock::riders(&plan.named)],
        " · ",
    );
    let reply = Reply::private(title(actors, plan))
        .lines((!details.is_empty()).then(|| Line::aside(details)))
        .step();
    let Some(formula) = first.filter(|_| plan.uses[0].action.attack.is_some()) else {
        return Ok(reply.menus(menus).into());
    };
    let with = |cx: &Context, text: String| cx.call_with(ACTION.0.name, text);
    let mut buttons = Vec::new();
    if formula.parts()[0].mode() == RollType::Normal {
        buttons.push(offers::button(
            guard,
            with(cx, format!("{typed} adv")),
            msg!("amend-advantage"),
        ));
        buttons.push(offers::button(
            guard,
            with(cx, format!("{typed} dis")),
            msg!("amend-disadvantage"),
        ));
    }
    buttons.extend(
        (plan.uses.len() == 1)
            .then(|| offers::button(guard, with(cx, format!("2x {typed}")), msg!("button-twice"))),
    );
    let name = &plan.name.replace(" + ", "+");
    let riders = actions::riders(cx, actor)?.into_iter().filter(|(rider, _)| {
        !name.is_empty() && !plan.name.contains(rider) && typed.contains(name)
    });
    let riders = riders.map(|(rider, damage)| {
        let term = if crate::dice::is_reserved(&rider) { &damage } else { &rider };
        let call = with(cx, typed.replacen(name, &format!("{name}+{term}"), 1));
        Entry { detail: damage.into(), ..Entry::new(Text::from("+ ").then(rider), call.write()) }
    });
    let riders =
        riders.filter(|it| it.value.chars().count() <= crate::framework::MAX_CHOICE_LENGTH);
    let riders = Pick { guard, page: 0 }.menu(riders);
    let riders = (menus.len() < 4)
        .then(|| crate::reply::Menu { prompt: msg!("menu-riders").into(), ..riders });
    Ok(reply.menus(riders).menus(menus).buttons(buttons).into())
}

/// An action that only casts.
fn offer_spells(cx: &mut Context, plan: &Plan, actor: &str) -> CommandResult {
    let guard = cx.guard()?;
    let spells = plan.uses.iter().flat_map(|it| &it.action.casts);
    let who = cx.call.as_ref().and_then(|call| call.get(WHO.0.name));
    let offer = |spell: &String| {
        let call = Call::new("cast").with("spell", spell).with(AS.0.name, actor);
        offers::button(
            guard,
            who.into_iter().fold(call, |call, who| call.with(WHO.0.name, who)),
            spell.clone(),
        )
    };
    let buttons: Vec<_> = spells.take(4 * MAX_OFFERS).map(offer).collect();
    let line = if buttons.is_empty() {
        msg!("attack-nothing-to-roll")
    } else {
        msg!("attack-which-spell")
    };
    Ok(Reply::private(line.with("name", plan.name.clone())).buttons(buttons).step().into())
}

fn judge(cx: &mut Context, Judge { resolution, roll, is_hit }: Judge) -> CommandResult {
    let mut resolving = Resolving::load(cx, resolution)?;
    if resolving.waiting(Wait::Verdict).contains(&roll) {
        let at = roll;
        let roll = &mut resolving.record.rolls[roll];
        if !access::runs_here(cx)? && !access::controls(cx, roll.target)? {
            return refuse(msg!("denied-verdict"));
        }
        roll.extras.verdict = Some(is_hit);
        resolving.settle(cx, at)?;
    }
    Ok(resolving.update(cx)?.into())
}

fn accept(cx: &mut Context, Accept { resolution }: Accept) -> CommandResult {
    let mut resolving = Resolving::load(cx, resolution)?;
    let mut accepted = Vec::new();
    let waiting = resolving.waiting(Wait::Consent);
    for &at in &waiting {
        let roll = &mut resolving.record.rolls[at];
        if access::controls(cx, roll.target)? {
            roll.waits = None;
            accepted.push(at);
        }
    }
    if accepted.is_empty() && !waiting.is_empty() {
        return refuse(msg!("denied-accept"));
    }
    accepted.into_iter().try_for_each(|at| resolving.settle(cx, at))?;
    Ok(resolving.update(cx)?.into())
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
    let actions = cx.sheet(actor)?.unwrap_or_default().actions.into_iter();
    let actions = actions
        .filter(|it| actor.is_monster() || it.attack.is_some() || it.save.is_some())
        .map(|it| it.name);
    let saved = cx.saved_rolls(actor)?.into_iter();
    let saved = saved.filter(|(_, text)| formula::is_attack(text));
    choices.extend(suggest::names(actions.chain(saved.map(|(name, _)| name)), typed));
    Ok(choices)
}
