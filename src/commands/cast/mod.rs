//! `/cast`.

mod asking;
mod numbers;
mod reading;

use self::reading::Named;
use crate::framework::{
    Args, Command, CommandResult, Context, Control, Feature, Optional, Required, Short, Stop,
    refuse,
};
use crate::i18n::{Text, fold, msg};
use crate::ids::CreatureId;
use crate::records::{self, ChangeKind};
use crate::reply::{Line, Reply};
use crate::rules::model::{Activity, Cost, Occasion};
use crate::rules::resolver::{RollKind, Use};
use crate::rules::vocabulary::means_none;
use crate::table::controls::Offer;
use crate::table::display;
use crate::table::input::who::{self, AS, WHO};
use crate::table::play::actions::{self, ANYWAY};
use crate::table::play::amendments::{self, Choice};
use crate::table::play::resolving::Resolving;
use crate::table::play::spells::{Caster, Slots};

pub const FEATURE: Feature = Feature { commands: &[CAST], controls: &[] };

const SPELL: Required<String> =
    Optional::new("spell", "option-spell").suggesting(reading::suggest).required();
const LEVEL: Optional<i64> = Optional::new("level", "option-slot").between(0, 9);

const CAST: Command = Command {
    path: "cast",
    params: &[SPELL.0, WHO.described("option-targets").0, LEVEL.0, AS.0, ANYWAY.0],
    examples: &["/cast fireball who:goblins", "/cast cure wounds who:Mira level:2"],
    run: cast,
};

/// One casting, before it has targets.
struct Casting {
    caster: Caster,
    named: Named,
    level: u8,
    payment: Payment,
    used: Use,
}

enum Payment {
    Nothing,
    Slot(Slots),
    /// One of a monster's uses for the day, by its key.
    Daily(String),
    /// The spell is still in effect, and is only rolled again.
    Ongoing,
}

fn cast(cx: &mut Context, args: &Args) -> CommandResult {
    let actor = actions::actors(cx, args)?.swap_remove(0);
    let caster = Caster::of(cx, actor.id)?;
    let handle = cx.handle(actor.id)?;
    cx.call = Some(cx.call_with(AS.0.name, handle));
    let (named, who) = read(cx, &caster, args)?;
    let casting = prepare(cx, caster, named, args.get(&LEVEL).and_then(|it| it.try_into().ok()))?;
    let spell = casting.used.activity.clone();
    let mut title = Text::from("✨ ").then(actor.label()).then(" · ").then(spell.name.clone());
    title.push_after(" ", casting.used.upcast.map(|level| format!("({level})")));

    let targets = match who.as_deref() {
        _ if spell.is_on_self() => Some(vec![actor.id]),
        _ if spell.answers == Some(Occasion::Hitting) => Some(Vec::new()),
        Some(who) if means_none(who) && spell.repeats => Some(Vec::new()),
        Some(who) => Some(actions::targets(cx, who)?),
        None => (!spell.affects_targets()).then(Vec::new),
    };
    // What goes on by itself, as a wall of fire does, takes no action of its caster's.
    if !args.flag(&ANYWAY) && !casting.used.is_ongoing {
        actions::check_able(cx, actor.id, &spell, targets.as_deref().unwrap_or_default())?;
    }
    if spell.answers == Some(Occasion::Hitting) {
        return after_hit(cx, casting);
    }
    if spell.choices.first().is_some_and(|first| first != "none") && casting.used.choice.is_none() {
        return asking::choice(cx, &casting, title);
    }
    let Some(targets) = targets else { return asking::targets(cx, &casting, title) };
    if let Some(most) = spell.most_targets().filter(|&most| targets.len() > most as usize) {
        return refuse(msg!("spell-too-many", name = spell.name.clone(), most = most));
    }

    let mut resolving = Resolving::new(cx, Some(ChangeKind::Spell), title);
    resolving.set_actor(cx, actor.id)?;
    resolving.set_reason(Some(spell.name.clone()));
    actions::reveal(cx, actor.id)?;
    let is_free = spell.level == Some(0) || spell.repeats;
    if is_free && spell.first_attack().is_some() && !targets.is_empty() {
        resolving.record.repeat = Some(repeat(cx, &casting.named, &targets)?.id());
    }
    if let Some(dc) = casting.caster.profile.spell_dc
        && !spell.affects_targets()
        && !actor.id.is_monster()
    {
        resolving.record.notes.push(Line::aside(msg!("resolution-dc", dc = i64::from(dc))));
    }
    let targets = match spell.rays {
        Some(rays) if !targets.is_empty() => {
            actions::spread(cx, &who.unwrap_or_default(), &targets, rays as usize)?
        }
        _ => targets,
    };
    resolving.add(cx, Use { targets, ..casting.used })?;
    Ok(resolving.post(cx)?.into())
}

/// The spell, and the targets that `who` or the rest of the text names.
fn read(cx: &mut Context, caster: &Caster, args: &Args) -> Result<(Named, Option<String>), Stop> {
    let typed = args.required(&SPELL);
    let mut named = reading::read(cx, caster, &typed)?;
    let mut who = args.get(&WHO);
    let takes_keywords = named.saved.as_ref().is_some_and(|saved| saved.parts()[0].has_d20())
        || named.spell.is_some_and(|spell| spell.activity().first_attack().is_some());
    if who.is_none() && !named.rest.is_empty() {
        let text = format!(" {}", named.rest);
        let is_start = |_: &mut Context, start: &str| Ok(start.is_empty() || takes_keywords);
        if let Some((keywords, targets)) = who::split_off(cx, &text, is_start)? {
            let spell = reading::without_label(&typed).trim_end().strip_suffix(targets);
            let spell = spell.unwrap_or(&named.name).trim_end();
            cx.call = Some(cx.call_with(SPELL.0.name, spell).with(WHO.0.name, targets));
            named.rest = keywords.to_owned();
            who = Some(targets.to_owned());
        }
    }
    if !named.rest.is_empty() && !takes_keywords {
        let cause = msg!("attack-leftover", word = display::quote(&named.rest));
        return Err(Reply::private(cause).buttons(reading::respelt(cx, caster, &typed)?).into());
    }
    Ok((named, who))
}

fn prepare(cx: &Context, caster: Caster, named: Named, asked: Option<u8>) -> Result<Casting, Stop> {
    let (level, payment) = payment(cx, &caster, &named, asked)?;
    let mut used = match named.spell {
        Some(spell) => {
            let held = if let Payment::Ongoing = payment { caster.held() } else { None };
            let choice = named.choice.or(held.and_then(|(_, it)| it.choice.as_deref()));
            caster.casting(spell, level, choice)?
        }
        None => {
            let own = Activity { name: named.name.clone(), level: Some(0), ..Activity::default() };
            Use::new(caster.id, own.into(), Vec::new())
        }
    };
    if named.saved.is_some() || !named.rest.is_empty() {
        let mut spell = Activity::clone(&used.activity);
        if let Some(saved) = &named.saved {
            spell = numbers::with_saved(spell, saved, &caster.profile)?;
        }
        used.activity = numbers::with_keywords(spell, &named.rest)?.into();
    }
    match &payment {
        Payment::Nothing => {}
        Payment::Slot(slots) => used.costs.push(slots.cost()),
        Payment::Daily(key) => used.costs.push(Cost::one(key)),
        Payment::Ongoing => used.is_ongoing = true,
    }
    Ok(Casting { caster, named, level, payment, used })
}

/// The level that it is cast at, and what that takes.
fn payment(
    cx: &Context,
    caster: &Caster,
    named: &Named,
    asked: Option<u8>,
) -> Result<(u8, Payment), Stop> {
    let spell = named.spell.map(|page| page.activity());
    let least = spell.and_then(|it| it.level).unwrap_or_default();
    if let Some((held, condition)) = caster.held()
        && held.entry.name == named.name
        && held.activity().repeats
        && asked.is_none()
    {
        return Ok((condition.level.unwrap_or(least), Payment::Ongoing));
    }
    if asked.is_some_and(|level| (1..least).contains(&level)) {
        let cause = msg!("spell-level-too-low", name = named.name.clone(), level = least);
        return Err(Reply::private(cause).buttons(caster.no_slot(cx, least).buttons).into());
    }
    let mut usual = caster.profile.traits.spell_levels.iter();
    let usual = usual.find(|(name, _)| fold(name) == fold(&named.name)).map(|(_, level)| *level);
    let level = asked.filter(|level| *level > 0).or(usual).unwrap_or(least);
    Ok(match caster.daily_use(&named.name) {
        _ if spell.is_some() && least == 0 => (0, Payment::Nothing),
        _ if asked == Some(0) || level == 0 => (level, Payment::Nothing),
        Some((true, key)) => (level, Payment::Daily(key)),
        None if caster.id.is_monster() && caster.slots().is_empty() => (level, Payment::Nothing),
        _ => {
            let slots = caster.slot_for(level).ok_or_else(|| caster.no_slot(cx, level))?;
            (slots.level, Payment::Slot(slots))
        }
    })
}

/// The same spell on the same targets, with no slot named.
fn repeat(cx: &mut Context, named: &Named, targets: &[CreatureId]) -> Result<Offer, Stop> {
    let handles = targets.iter().map(|&id| cx.handle(id)).collect::<Result<Vec<_>, _>>()?;
    let spell = format!("{} {} {}", named.name, named.choice.unwrap_or_default(), named.rest);
    let spell = spell.split_whitespace().collect::<Vec<_>>().join(" ");
    let call = cx.call_with(WHO.0.name, handles.join(",")).with(SPELL.0.name, spell);
    Ok(Offer { guard: cx.guard()?, call: call.without(LEVEL.0.name) })
}

/// Casts it in answer to the caster's last hit.
fn after_hit(cx: &mut Context, casting: Casting) -> CommandResult {
    let no_hit = || msg!("spell-needs-hit", name = casting.named.name.clone());
    let steps = cx.store.get(&records::undo_stack(cx.scope(), cx.me()))?.changes;
    let last = steps.back().filter(|step| step.kind == ChangeKind::Attack).ok_or_else(no_hit)?;
    let mut resolving = Resolving::load(cx, Short(last.id.0))?;
    let run = resolving.look(cx)?;
    let rolls: Vec<_> = run.outcome.rolls().collect();
    for (event, roll) in rolls.into_iter().rev() {
        let is_hit = roll.kind == RollKind::Attack && roll.success == Some(true);
        let choice = Choice::reaction(casting.used.clone(), event.creature, Some(casting.level));
        if is_hit
            && roll.roller == casting.caster.id
            && !choice.is_used(&resolving.record, roll.answer)
        {
            amendments::make(cx, &mut resolving, &run, roll, choice)?;
            let run = resolving.redo(cx)?;
            return Ok(resolving.finish(cx, &run, &[event.creature])?.into());
        }
    }
    refuse(no_hit())
}
