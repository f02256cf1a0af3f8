//! `/cast`.

mod asking;
mod reading;
mod rolls;

use self::reading::Named;
use crate::framework::{
    Args, Command, CommandResult, Context, Control, Feature, Optional, Required, Short, Stop,
    refuse,
};
use crate::i18n::{Text, fold, msg};
use crate::records::resolution::RollKind;
use crate::records::{self, ChangeKind};
use crate::reply::{Line, Reply};
use crate::rules::sheet::Test;
use crate::rules::spells::{Casting, Kind};
use crate::rules::vocabulary::means_none;
use crate::table::controls::Offer;
use crate::table::display;
use crate::table::input::who::{self, AS, WHO};
use crate::table::play::amendments::{self, Amendment};
use crate::table::play::resolution::{Resolving, evaluate};
use crate::table::play::spells::{self, Caster, Slots};
use crate::table::play::{actions, conditions};

pub const FEATURE: Feature = Feature { commands: &[CAST], controls: &[] };

const SPELL: Required<String> =
    Optional::new("spell", "option-spell").suggesting(reading::suggest).required();
const LEVEL: Optional<i64> = Optional::new("level", "option-slot").between(0, 9);

const CAST: Command = Command {
    path: "cast",
    params: &[SPELL.0, WHO.described("option-targets").0, LEVEL.0, AS.0],
    examples: &["/cast fireball who:goblins", "/cast cure wounds who:Mira level:2"],
    run: cast,
};

/// One casting, before it has targets.
struct Cast {
    caster: Caster,
    named: Named,
    level: u8,
    cost: Cost,
    casting: Casting,
}

enum Cost {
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
    let spelt = args.required(&SPELL);
    let mut typed = args.get(&WHO);
    let handle = cx.handle(actor.id)?;
    cx.call = Some(cx.call_with(AS.0.name, handle));
    let mut named = reading::read(cx, &caster, &spelt)?;
    if typed.is_none() && !named.rest.is_empty() {
        let text = format!(" {}", named.rest);
        let takes_keywords = named.spell.kind == Kind::Attack;
        let is_start = |_: &mut Context, start: &str| Ok(start.is_empty() || takes_keywords);
        if let Some((keywords, who)) = who::split_off(cx, &text, is_start)? {
            let spell = reading::without_label(&spelt).trim_end().strip_suffix(who);
            let spell = spell.unwrap_or(&named.name).trim_end();
            cx.call = Some(cx.call_with(SPELL.0.name, spell).with(WHO.0.name, who));
            (named.rest, typed) = (keywords.to_owned(), Some(who.to_owned()));
        }
    }
    if !named.rest.is_empty() && named.spell.kind != Kind::Attack {
        let cause = msg!("attack-leftover", word = display::quote(&named.rest));
        return Err(Reply::private(cause).buttons(reading::respelt(cx, &caster, &spelt)?).into());
    }
    let (level, cost) =
        cost(cx, &caster, &named, args.get(&LEVEL).and_then(|it| it.try_into().ok()))?;
    let cast = Cast { casting: caster.casting(&named.spell, level), caster, named, level, cost };
    let mut title = Text::from("✨ ").then(actor.label()).then(" · ").then(cast.named.name.clone());
    title.push_after(" ", (level > cast.named.spell.level).then(|| format!("({level})")));
    let spell = &cast.named.spell;
    let targets = match typed.as_deref() {
        _ if spell.kind == Kind::Rider => return smite(cx, &cast),
        _ if !spell.choices.is_empty() => return asking::choice(cx, &cast, title),
        _ if spell.on_self => vec![actor.id],
        Some(typed) if means_none(typed) && spell.repeats => Vec::new(),
        Some(typed) => actions::targets(cx, typed)?,
        None if matches!(spell.kind, Kind::Table { .. }) => Vec::new(),
        None => return asking::targets(cx, &cast, title),
    };
    if let Some(most) = cast.casting.max_targets.filter(|&most| targets.len() > most as usize) {
        return refuse(msg!("spell-too-many", name = cast.named.name.clone(), most = most));
    }
    // No roll names them.
    if matches!(spell.kind, Kind::Table { .. }) && !spell.on_self {
        let names = targets.iter().map(|&id| cx.label(id)).collect::<Result<Vec<_>, _>>()?;
        title.push_after(" → ", Text::join(names, ", "));
    }
    let mut resolving = Resolving::new(cx, Some(ChangeKind::Spell), Some(actor.id), title);
    resolving.change.reason = Some(cast.named.name.clone());
    actions::reveal(cx, actor.id)?;
    resolving.mind_hidden(cx, &targets)?;
    rolls::add(cx, &mut resolving, &cast, &targets, typed.as_deref().unwrap_or_default())?;
    if spell.kind == Kind::Attack && (spell.level == 0 || spell.repeats) {
        let handles = targets.iter().map(|&id| cx.handle(id)).collect::<Result<Vec<_>, _>>()?;
        let call = cx
            .call_with(WHO.0.name, handles.join(","))
            .with(SPELL.0.name, format!("{} {}", cast.named.name, cast.named.rest))
            .without(LEVEL.0.name);
        resolving.record.repeat =
            Some(Offer { guard: cx.guard()?, call }.id()).filter(|_| !targets.is_empty());
    }
    pay(cx, &mut resolving, cast)?;
    Ok(resolving.begin(cx)?.into())
}

/// The level that it is cast at, and what that takes.
fn cost(
    cx: &Context,
    caster: &Caster,
    named: &Named,
    asked: Option<u8>,
) -> Result<(u8, Cost), Stop> {
    let spell = &named.spell;
    if let Some((_, level)) = caster
        .held()
        .filter(|(held, _)| held.name == spell.name && spell.repeats && asked.is_none())
    {
        return Ok((level, Cost::Ongoing));
    }
    if asked.is_some_and(|level| (1..spell.level).contains(&level)) {
        return Err(Reply::private(msg!(
            "spell-level-too-low",
            name = spell.name,
            level = spell.level
        ))
        .buttons(caster.no_slot(cx, spell.level).buttons)
        .into());
    }
    let usual =
        caster.sheet.traits.spell_levels.iter().find(|(name, _)| fold(name) == fold(spell.name));
    let level =
        asked.filter(|level| *level > 0).or(usual.map(|(_, level)| *level)).unwrap_or(spell.level);
    let is_cantrip = spell.level == 0 && !spell.name.is_empty();
    Ok(match caster.daily_use(spell.name) {
        _ if is_cantrip => (0, Cost::Nothing),
        _ if asked == Some(0) || level == 0 => (level, Cost::Nothing),
        Some((true, key)) => (level, Cost::Daily(key)),
        None if caster.id.is_monster() && caster.slots().is_empty() => (level, Cost::Nothing),
        _ => {
            let slots = caster.slot_for(level).ok_or_else(|| caster.no_slot(cx, level))?;
            (slots.level, Cost::Slot(slots))
        }
    })
}

/// Spends the slot, begins to concentrate, and notes both.
fn pay(cx: &mut Context, resolving: &mut Resolving, cast: Cast) -> Result<(), Stop> {
    let Cast { caster, named: Named { spell, .. }, level, cost, casting } = cast;
    let change = &mut resolving.change;
    let mut notes = Text::default();
    if casting.concentration && !matches!(cost, Cost::Ongoing) {
        let held = spells::concentration(&spell, level);
        notes.push(match cx.record(caster.id)?.creature.is_concentrating() {
            true => msg!("spell-concentrates-instead"),
            false => msg!("spell-concentrates"),
        });
        conditions::give(cx, change, caster.id, held)?;
    }
    match cost {
        Cost::Slot(slots) => {
            let left = caster.spend(cx, change, slots)?;
            notes.push_after(" · ", (!caster.id.is_monster()).then_some(left));
        }
        Cost::Daily(key) => spells::spend(cx, change, caster.id, &key)?,
        Cost::Nothing if level > 0 && !caster.id.is_monster() => {
            notes.push_after(" · ", msg!("spell-no-slot-spent"))
        }
        Cost::Ongoing => notes.push_after(" · ", msg!("spell-ongoing")),
        Cost::Nothing => {}
    }
    if let Kind::Table { save } = spell.kind {
        let dc = caster
            .sheet
            .spell_dc
            .filter(|_| !caster.id.is_monster())
            .map(|dc| msg!("resolution-dc", dc = i64::from(dc)));
        match save.map(|ability| Test::Save(ability).name()) {
            Some(save) => resolving.record.notes.push(Text::join([save, dc.into()], " · ").into()),
            None => notes.push_after(" · ", dc),
        }
    }
    notes.push_after(" · ", spell.save_ends.then(|| msg!("spell-save-ends")));
    notes.push_after(
        " · ",
        (spell.partial || matches!(spell.kind, Kind::Table { .. }))
            .then(|| msg!("spell-rest-is-tables")),
    );
    resolving.record.notes.extend((!notes.is_empty()).then(|| Line::aside(notes)));
    Ok(())
}

/// Adds its damage to the caster's last hit.
fn smite(cx: &mut Context, cast: &Cast) -> CommandResult {
    let steps = cx.store.get(&records::undo_stack(cx.scope(), cx.me()))?.changes;
    let last = steps.back().filter(|step| step.kind == ChangeKind::Attack);
    let no_hit = || msg!("spell-needs-hit", name = cast.named.name.clone());
    let mut resolving = Resolving::load(cx, Short(last.ok_or_else(no_hit)?.id.0))?;
    for at in (0..resolving.record.rolls.len()).rev() {
        let mut roll = resolving.record.rolls[at].clone();
        let is_own =
            roll.kind == RollKind::Attack && roll.roller == cast.caster.id && roll.waits.is_none();
        let smite = Amendment::Smite(
            cast.named.spell.name,
            if matches!(cast.cost, Cost::Slot(_)) { cast.level } else { 0 },
        );
        if is_own && !smite.is_used(&roll) && evaluate(cx, &mut roll, false)?.success == Some(true)
        {
            amendments::make(cx, &mut resolving, at, &smite)?;
            return Ok(resolving.finish(cx)?.into());
        }
    }
    refuse(no_hit())
}
