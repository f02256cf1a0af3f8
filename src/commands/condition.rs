//! `/condition`.

use crate::framework::{
    Args, Command, CommandResult, Context, Feature, Optional, Required, Stop, choices, refuse,
};
use crate::i18n::{Text, fold, msg};
use crate::ids::CreatureId;
use crate::records::{ChangeKind, NotLoaded};
use crate::reply::{Button, Choice, Entry, Reply};
use crate::rules::creature::{CONCENTRATING, Condition, EXHAUSTION};
use crate::rules::model::Modifier;
use crate::rules::resolver::{Edit, MAX_CONDITIONS};
use crate::rules::terms::{CONDITIONS, condition_key};
use crate::rules::{book, effects};
use crate::table::input::who::{self, AS, Roster, WHO};
use crate::table::input::{names, suggest};
use crate::table::play::actions;
use crate::table::play::edit::{self, CreatureEdit};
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
fn read_name(args: &Args) -> Result<Condition, Stop> {
    let name = names::given(&args.required(&NAME), MAX_NAME_LENGTH)?;
    if let Some((word, level)) = name.rsplit_once(' ')
        && condition_key(word) == EXHAUSTION
        && let Ok(level) = level.parse()
    {
        return Ok(Condition { level: Some(level), ..Condition::named(word) });
    }
    Ok(Condition::named(name))
}

fn add(cx: &mut Context, args: &Args) -> CommandResult {
    // The menu of actions gives these options empty.
    if args.required(&NAME).is_empty() {
        return ask_for_name(cx);
    }
    if args.get(&WHO).is_some_and(|who| who.is_empty()) {
        return ask_for_targets(cx, args);
    }
    let mut condition = read_name(args)?;
    let targets = who::targets(cx, args)?;
    let kind = condition_key(&condition.name);
    let source = read_options(cx, args, &mut condition)?;
    let holder = if condition.held_by.is_some() { source } else { None };

    let edit = CreatureEdit::new(ChangeKind::Condition, Reach::Anyone);
    let reply = edit.run(cx, &targets, |cx, change, target| {
        let reach = reach(cx, target.id, &kind, &condition)?;
        access::authorize(cx, std::slice::from_ref(target), reach)?;
        let conditions = cx.creature(target.id)?.conditions.0;
        if conditions.len() >= MAX_CONDITIONS && !conditions.contains_key(&kind) {
            let name = target.label();
            return refuse(msg!("condition-too-many", name = name, most = MAX_CONDITIONS));
        }
        let mut concentrates = None;
        if let Some(holder) = &holder
            && !cx.creature(holder.id)?.is_concentrating()
        {
            change.apply(cx, holder.id, Edit::Give(Box::new(Condition::named(CONCENTRATING))))?;
            concentrates = Some(msg!("condition-held-by", name = holder.label()));
        }
        let mut given = condition.clone();
        given.by = (target.id.player() != Some(cx.me())).then(|| cx.me());
        given.counts_turns_of.take_if(|whose| *whose == target.id);
        let mut notes = edit::make(cx, change, target.id, Edit::Give(Box::new(given)))?;
        notes.open.push_after(" · ", concentrates);
        Ok(notes)
    })?;
    Ok(reply.buttons(other_reading(cx, args, &condition)?).into())
}

/// Gives a condition its effect, its duration and its source, and returns that source.
fn read_options(
    cx: &mut Context,
    args: &Args,
    condition: &mut Condition,
) -> Result<Option<Target>, Stop> {
    if let Some(typed) = args.get(&EFFECT) {
        condition.effect = Some(effects::parse(&typed)?.into());
    }
    let until = args.get(&UNTIL);
    condition.rounds = args.get(&ROUNDS).and_then(|rounds| rounds.try_into().ok());
    if matches!(until, Some(Until::Start | Until::End)) {
        condition.rounds.get_or_insert(1);
    }
    condition.counts_at_start = until == Some(Until::Start);
    let is_held = until == Some(Until::Concentration);
    if !is_held && args.get(&AS).is_none() {
        return Ok(None);
    }
    let source = source(cx, args)?;
    condition.source = Some(source.id);
    if is_held {
        condition.held_by = Some(source.id);
    } else if condition.rounds.is_some() {
        condition.counts_turns_of = Some(source.id);
    }
    Ok(Some(source))
}

/// Whom a player who is no GM may give this condition.
fn reach(
    cx: &mut Context,
    id: CreatureId,
    kind: &str,
    given: &Condition,
) -> Result<Reach, NotLoaded> {
    let helps = |all: &[Modifier]| !all.is_empty() && all.iter().all(|it| it.effect.is_helpful());
    let typed = given.effect.as_ref().map(|effect| helps(&effect.0));
    // A name that the rules know can hurt by itself, whatever effect is given with it.
    let of_book = book::condition(cx.edition()?, kind);
    let is_helpful = match of_book {
        // A condition such as Rage forbids some things, but is taken willingly.
        Some(known) => (known.comes_with_use || helps(&known.modifiers)) && typed != Some(false),
        None => CONDITIONS.find(kind).is_none() && typed == Some(true),
    };
    // A helpful one must not take the place of another's.
    let is_free = cx.creature(id)?.conditions.0.get(kind).is_none_or(|it| it.by == Some(cx.me()));
    let ends_concentration =
        of_book.is_some_and(|it| !it.triggers.is_empty()) && cx.creature(id)?.is_concentrating();
    if is_free && is_helpful && !ends_concentration {
        return Ok(Reach::Anyone);
    }
    if !is_free && kind == CONCENTRATING {
        return Ok(Reach::Themselves);
    }
    if cx.combatant(id)?.is_some() && access::runs_here(cx)? {
        return Ok(Reach::Anyone);
    }
    Ok(Reach::ThemselvesOrMonsters)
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
    if start.ends_with(|c: char| c.is_ascii_digit()) {
        return Ok(None);
    }
    Ok(CONDITIONS.nearest(start).map(|name| {
        let call = cx.call_with(NAME.0.name, name.plain(cx.request.locale));
        let (call, meant) = match split {
            Some((_, who)) => (call.with(WHO.0.name, who), name.then(" → ").then(who.to_owned())),
            None => (call, name),
        };
        offers::button(cx.instead(), call, msg!("button-instead", meant = meant))
    }))
}

/// Whom a condition comes from: it can hang on their concentration, or go by their turns.
fn source(cx: &mut Context, args: &Args) -> Result<Target, Stop> {
    let source = actions::only_actor(cx, args)?;
    if source.id.player() == Some(cx.me()) && access::only_runs_the_game(cx)? {
        return refuse(msg!("condition-needs-holder"));
    }
    actions::reveal(cx, source.id)?;
    Ok(source)
}

fn ask_for_name(cx: &mut Context) -> CommandResult {
    let guard = cx.guard()?;
    let entry = |&term| Some(Entry::new(CONDITIONS.display(term)?, term));
    let entries: Vec<_> = CONDITIONS.terms.iter().filter_map(entry).collect();
    let menus = offers::fill(cx, guard, NAME.0.name, msg!("menu-conditions"), &entries, 1);
    Ok(Reply::private(display::title(ChangeKind::Condition)).menus(menus).step().into())
}

/// Its buttons offer the usual durations.
fn ask_for_targets(cx: &mut Context, args: &Args) -> CommandResult {
    let guard = cx.guard()?;
    let mut condition = read_name(args)?;
    let rounds = args.get(&ROUNDS);
    condition.rounds = rounds.and_then(|it| it.try_into().ok());
    let shown = status::condition(&condition_key(&condition.name), &condition);
    let mut reply = Reply::private(Text::from("🌀 ").then(shown)).step();
    for other in [1, 10].into_iter().filter(|&other| Some(other) != rounds) {
        let call = cx.call_with(ROUNDS.0.name, other);
        reply.buttons.push(offers::button(guard, call, msg!("button-rounds", rounds = other)));
    }
    let menus = who::target_menus(cx, guard, usize::MAX, |id| Some(u8::from(id.is_monster())))?;
    Ok(reply.menus(menus).into())
}

/// A player takes off another's creature only what they put on it.
fn remove(cx: &mut Context, args: &Args) -> CommandResult {
    let condition = read_name(args)?;
    let targets = who::targets(cx, args)?;
    // Format 1 stored a name that the rules did not know then by its spelling.
    let kinds = [condition_key(&condition.name), fold(&args.required(&NAME))];
    cx.prefetch(targets.iter().map(|target| target.id))?;
    for target in &targets {
        let conditions = cx.creature(target.id)?.conditions;
        let all: Vec<_> = kinds.iter().flat_map(|kind| conditions.of_kind(kind)).collect();
        if all.is_empty() || all.iter().any(|(_, it)| it.by != Some(cx.me())) {
            access::authorize(cx, std::slice::from_ref(target), Reach::Themselves)?;
        }
    }
    let edit = CreatureEdit::new(ChangeKind::Condition, Reach::Anyone);
    let reply = edit.run(cx, &targets, |cx, change, target| {
        let conditions = cx.creature(target.id)?.conditions;
        let kind = kinds.iter().find(|kind| conditions.has(kind)).unwrap_or(&kinds[0]);
        let all: Vec<_> = conditions.of_kind(kind).map(|(_, it)| it).collect();
        let name = status::condition_name(kind, all.first().unwrap_or(&&condition));
        if all.is_empty() {
            return edit::skip_or_refuse(target, msg!("unfit-condition", condition = name));
        }
        if let (Some(had), Some(less)) = (all[0].level, condition.level)
            && less < had
        {
            let eased = Condition { level: Some(had - less), effect: None, ..all[0].clone() };
            return edit::make(cx, change, target.id, Edit::Give(Box::new(eased)));
        }
        let notes = edit::make(cx, change, target.id, Edit::Remove(kind.clone()))?;
        let news = msg!("condition-removed", condition = name).into();
        Ok(Notes { news, condition: Some(kind.clone()), ..notes })
    });
    Ok(reply?.into())
}

fn known_conditions(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    let mut choices = suggest::names(suggest::terms(&CONDITIONS, cx.request.locale), typed);
    choices.push(Choice::verbatim(typed));
    Ok(choices)
}

fn conditions_in_play(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    let creatures: Vec<CreatureId> =
        Roster::here(cx)?.all.iter().map(|each| each.target.id).collect();
    cx.prefetch(creatures.iter().copied())?;
    let mut all = Vec::new();
    for creature in creatures {
        for (kind, condition) in cx.creature(creature)?.conditions.listed() {
            let known = CONDITIONS.display(kind).map(|name| name.plain(cx.request.locale));
            all.push(known.unwrap_or_else(|| condition.name.clone()));
        }
    }
    Ok(suggest::names(all, typed))
}
