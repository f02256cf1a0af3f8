//! `/condition`.

use crate::framework::{
    Args, Command, CommandResult, Context, Feature, Optional, Required, Stop, choices, refuse,
};
use crate::health::{CONCENTRATING, Condition, EXHAUSTION};
use crate::i18n::{Message, Text, fold, msg};
use crate::ids::CreatureId;
use crate::records::{ChangeKind, NotLoaded};
use crate::reply::{Button, Choice, Entry, Reply};
use crate::rules::effects::{self, Effect};
use crate::rules::terms::CONDITIONS;
use crate::table::input::suggest::{names, terms};
use crate::table::input::who::{self, AS, Roster, WHO};
use crate::table::play::actions;
use crate::table::play::conditions::{self, key_of};
use crate::table::play::edit::CreatureEdit;
use crate::table::state::access::{self, Reach};
use crate::table::state::characters::Target;
use crate::table::view::report::Notes;
use crate::table::view::status;
use crate::table::{display, offers};

const MAX_NAME_LENGTH: usize = 50;

const CONDITION: Optional<String> = Optional::new("name", "option-condition");
const NAME: Required<String> = CONDITION.suggesting(known_conditions).required();
const ROUNDS: Optional<i64> = Optional::new("rounds", "option-rounds").between(1, 10_000);
const EFFECT: Optional<String> = Optional::new("effect", "option-effect");
const UNTIL: Optional<Until> = Optional::new("until", "option-until");

#[derive(Clone, Copy, PartialEq, Eq)]
enum Until {
    End,
    Start,
    Concentration,
}

choices!(Until { End = "end", Start = "start", Concentration = "concentration" });

pub const FEATURE: Feature = Feature { commands: &[ADD, REMOVE], controls: &[] };

const ADD: Command = Command {
    path: "condition add",
    params: &[NAME.0, WHO.0, ROUNDS.0, EFFECT.0, UNTIL.0, AS.described("option-holder").0],
    examples: &[
        "/condition add poisoned who:Goblin 1 rounds:3",
        "/condition add inspired effect:attack +1d4, ac +2 until:concentration",
    ],
    run: add,
};

const REMOVE: Command = Command {
    path: "condition remove",
    params: &[CONDITION.suggesting(conditions_in_play).required().0, WHO.0],
    examples: &["/condition remove concentrating"],
    run: remove,
};

/// `exhaustion 3` is exhaustion, of that level.
fn read_name(args: &Args) -> Result<Condition, Message> {
    let name = args.required(&NAME).split_whitespace().collect::<Vec<_>>().join(" ");
    if fold(&name).is_empty() || name.chars().count() > MAX_NAME_LENGTH {
        return Err(msg!("bad-name", longest = MAX_NAME_LENGTH));
    }
    Ok(match name.rsplit_once(' ') {
        Some((word, level)) if key_of(word) == EXHAUSTION && level.parse::<u8>().is_ok() => {
            Condition {
                name: word.to_owned(),
                detail: Some(level.to_owned()),
                ..Condition::default()
            }
        }
        _ => Condition { name, ..Condition::default() },
    })
}

fn add(cx: &mut Context, args: &Args) -> CommandResult {
    if args.required(&NAME).is_empty() || args.get(&WHO).is_some_and(|who| who.is_empty()) {
        return ask(cx, args);
    }
    let mut condition = read_name(args)?;
    let targets = who::targets(cx, args)?;
    let until = args.get(&UNTIL);
    let key = key_of(&condition.name);
    let given = args.get(&EFFECT).map(|typed| effects::parse(&typed)).transpose()?;
    condition.effect = given.as_deref().map(effects::write);
    // A shield lasts until its caster's next turn, if there are turns.
    let is_shield = key == "shielded"
        && until.is_none()
        && args.get(&ROUNDS).is_none()
        && cx.next_button()?.is_some();
    condition.counts_at_start = until == Some(Until::Start) || is_shield;
    let is_timed = is_shield || matches!(until, Some(Until::Start | Until::End));
    condition.rounds =
        args.get(&ROUNDS).and_then(|rounds| rounds.try_into().ok()).or(is_timed.then_some(1));
    let holder = (until == Some(Until::Concentration)).then(|| holder(cx, args)).transpose()?;
    condition.held_by = holder.as_ref().map(|holder| holder.id);

    // A name that the rules know can hurt by itself, whatever effect is given with it.
    let helps = |effects: &[Effect]| !effects.is_empty() && effects.iter().all(Effect::is_helpful);
    let known = effects::known(&key, 1).and_then(|known| effects::parse(&known).ok());
    let is_helpful = match CONDITIONS.find(&condition.name) {
        Some(_) => known.as_deref().is_some_and(helps) && given.as_deref().is_none_or(helps),
        None => given.or(known).as_deref().is_some_and(helps),
    };
    let edit = CreatureEdit::new(ChangeKind::Condition, Reach::Anyone);
    let reply = edit.run(cx, &targets, |cx, change, target| {
        // A helpful one must not take the place of another's.
        let was = cx.record(target.id)?.creature.conditions.0.remove(&key);
        let reach = match was.is_none_or(|it| it.by == Some(cx.me())) {
            true if is_helpful => Reach::Anyone,
            false if key == CONCENTRATING => Reach::Themselves,
            // A bite knocks prone, and the bot leaves that to whoever runs the fight.
            _ if cx.combatant(target.id)?.is_some() && access::runs_here(cx)? => Reach::Anyone,
            _ => Reach::ThemselvesOrMonsters,
        };
        access::authorize(cx, std::slice::from_ref(target), reach)?;
        let mut concentrates = None;
        if let Some(holder) = holder.as_ref()
            && !cx.record(holder.id)?.creature.is_concentrating()
        {
            conditions::give(
                cx,
                change,
                holder.id,
                Condition { name: CONCENTRATING.into(), ..Condition::default() },
            )?;
            concentrates = Some(msg!("condition-held-by", name = holder.label()));
        }
        let mut notes = conditions::give(cx, change, target.id, condition.clone())?;
        notes.open.push_after(" · ", concentrates);
        Ok(notes)
    });
    let reply = reply?;
    Ok(reply.buttons(other_reading(cx, args, &condition)?).into())
}

/// Any name makes a condition. For `posioned` or `prone ogre`, this offers what was more likely meant.
fn other_reading(
    cx: &mut Context,
    args: &Args,
    condition: &Condition,
) -> Result<Option<Button>, NotLoaded> {
    let typed = args.required(&NAME);
    let mut split = None;
    if CONDITIONS.find(&condition.name).is_some() || args.get(&EFFECT).is_some() {
        return Ok(None);
    }
    if args.get(&WHO).is_none() {
        split = who::split_off(cx, &typed, |_, start| Ok(CONDITIONS.nearest(start).is_some()))?;
    }
    let start = split.map_or(&*typed, |(start, _)| start);
    let name = CONDITIONS.nearest(start).filter(|_| !start.ends_with(|c: char| c.is_ascii_digit()));
    Ok(name.map(|name| {
        let call = cx.call_with(NAME.0.name, name.plain(cx.request.locale));
        let (call, meant) = match split {
            Some((_, who)) => (call.with(WHO.0.name, who), name.then(" → ").then(who.to_owned())),
            None => (call, name),
        };
        offers::button(cx.instead(), call, msg!("button-instead", meant = meant))
    }))
}

/// Whose concentration a condition hangs on.
fn holder(cx: &mut Context, args: &Args) -> Result<Target, Stop> {
    let holder = actions::actors(cx, args)?.swap_remove(0);
    if holder.id.player() == Some(cx.me()) && access::only_runs_the_game(cx)? {
        return refuse(msg!("condition-needs-holder"));
    }
    actions::reveal(cx, holder.id)?;
    Ok(holder)
}

/// For a menu of actions, which gives the options empty.
fn ask(cx: &mut Context, args: &Args) -> CommandResult {
    let guard = cx.guard()?;
    if args.required(&NAME).is_empty() {
        let entries = CONDITIONS
            .terms
            .iter()
            .filter_map(|&term| Some(Entry::new(CONDITIONS.display(term)?, term)));
        let menus = offers::fill(
            cx,
            guard,
            NAME.0.name,
            msg!("menu-conditions"),
            &entries.collect::<Vec<_>>(),
            1,
        );
        return Ok(Reply::private(display::title(ChangeKind::Condition))
            .menus(menus)
            .step()
            .into());
    }
    let condition = read_name(args)?;
    let rounds = args.get(&ROUNDS);
    let lengths = [1, 10].into_iter().filter(|&other| Some(other) != rounds).map(|rounds| {
        offers::button(
            guard,
            cx.call_with(ROUNDS.0.name, rounds),
            msg!("button-rounds", rounds = rounds),
        )
    });
    let lengths: Vec<_> = lengths.collect();
    let condition = Condition { rounds: rounds.and_then(|it| it.try_into().ok()), ..condition };
    let heading = Text::from("🌀 ").then(status::condition(&key_of(&condition.name), &condition));
    let menus = who::target_menus(cx, guard, usize::MAX, |id| Some(u8::from(id.is_monster())))?;
    Ok(Reply::private(heading).menus(menus).buttons(lengths).step().into())
}

fn remove(cx: &mut Context, args: &Args) -> CommandResult {
    let condition = read_name(args)?;
    let targets = who::targets(cx, args)?;
    // Format 1 stored a name that the rules did not know then by its spelling.
    let keys = [key_of(&condition.name), fold(&args.required(&NAME))];
    let name = status::condition_name(&keys[0], &condition);
    cx.prefetch(targets.iter().map(|it| it.id))?;
    for target in &targets {
        let conditions = cx.record(target.id)?.creature.conditions.0;
        if keys.iter().find_map(|key| conditions.get(key)).is_none_or(|it| it.by != Some(cx.me())) {
            access::authorize(cx, std::slice::from_ref(target), Reach::Themselves)?;
        }
    }
    CreatureEdit::new(ChangeKind::Condition, Reach::Anyone).apply(cx, &targets, |_, subject| {
        let removed = keys.iter().find_map(|key| subject.creature.conditions.0.remove_entry(key));
        let Some((key, condition)) = removed else {
            return subject.skip_or_refuse(msg!("unfit-condition", condition = name.clone()));
        };
        let news =
            msg!("condition-removed", condition = status::condition_name(&key, &condition)).into();
        Ok(Notes { news, condition: Some(key), ..Notes::default() })
    })
}

fn known_conditions(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    Ok(names(terms(&CONDITIONS, cx.request.locale), typed)
        .into_iter()
        .chain([Choice::verbatim(typed)])
        .collect())
}

fn conditions_in_play(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    let creatures: Vec<CreatureId> =
        Roster::here(cx, false)?.all.iter().map(|each| each.target.id).collect();
    cx.prefetch(creatures.iter().copied())?;
    let mut all = Vec::new();
    for creature in creatures {
        for (key, condition) in cx.record(creature)?.creature.conditions.0 {
            all.push(
                CONDITIONS
                    .display(&key)
                    .map_or(condition.name, |name| name.plain(cx.request.locale)),
            );
        }
    }
    Ok(names(all, typed))
}
