//! The ways in which a roll can be corrected after it was made, and who may use each.

use super::actions;
use super::resolving::Resolving;
use super::spells::Caster;
use crate::dice::Formula;
use crate::framework::{Context, Stop, refuse};
use crate::i18n::Message;
use crate::i18n::{Style, Text, msg};
use crate::ids::CreatureId;
use crate::records::NotLoaded;
use crate::records::Resolution;
use crate::records::resolution::{Amended, PlainRoll};
use crate::rules::book::{self, Page};
use crate::rules::effects;
use crate::rules::format::EntryKind;
use crate::rules::model::{Activity, Occasion, Step, Targets, Term};
use crate::rules::resolver::hindrance;
use crate::rules::resolver::{Advantages, Amendment, Deed, Event, Happening, Roll, RollKind, Use};
use crate::rules::terms::condition_key;
use crate::table::input::formula;
use crate::table::state::access;
use crate::table::state::scene::Run;
use crate::table::view::rolls;

/// In microseconds.
pub const MAX_AGE: i64 = 3_600_000_000;
const MAX_RIDERS: usize = 8;
const MAX_REACTIONS: usize = 5;
const DICE: [&str; 7] = ["+1d4", "+1d6", "+1d8", "+1d10", "+1d12", "-1d4", "-1d6"];

/// An amendment as a menu offers it. Its key and its value are released, and must not change.
pub struct Choice {
    pub amendment: Amendment,
    /// Of those with one key, a roll takes one.
    key: String,
    pub value: String,
    pub name: Text,
    pub detail: Text,
    /// It takes a slot of this level, and none is left.
    lacks_slot: Option<u8>,
}

impl Choice {
    fn new(amendment: Amendment, key: &str, name: impl Into<Text>) -> Self {
        Self {
            amendment,
            key: key.to_owned(),
            value: key.to_owned(),
            name: name.into(),
            detail: Text::default(),
            lacks_slot: None,
        }
    }

    fn detailed(self, detail: impl Into<Text>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    /// An activity that is used in answer to a roll on `target`.
    pub fn reaction(mut used: Use, target: CreatureId, slot: Option<u8>) -> Self {
        let activity = used.activity.clone();
        let name = &activity.name;
        let is_own = activity.targets == Targets::You;
        used.targets = Vec::from_iter(if is_own { used.actor } else { Some(target) });
        let amendment = Amendment::React(Box::new(used));
        match (activity.answers, slot) {
            // A hit takes one spell, of whichever level.
            (Some(Occasion::Hitting), Some(level)) => {
                let label = msg!("amend-smite", spell = name.clone(), level = level);
                Self { value: format!("{name} {level}"), ..Self::new(amendment, "smite", label) }
            }
            _ => Self::new(
                amendment,
                name,
                Text::join([name.clone().into(), summary(&activity)], ": "),
            ),
        }
    }

    pub fn is_used(&self, record: &Resolution, roll: usize) -> bool {
        record.is_amended_by(roll, &self.key)
    }
}

/// `AC +5`
fn summary(activity: &Activity) -> Text {
    let each = activity.steps.iter().map(|step| match step {
        Step::This(modifier) => modifier.text(),
        Step::Give(gift) => {
            let of_book = book::condition(&condition_key(&gift.status.name));
            effects::list(&of_book.unwrap_or(&gift.status).modifiers)
        }
        _ => Text::default(),
    });
    Text::join(each, ", ")
}

/// Those that the caller may still make to one roll: as its roller or a GM, or as its target.
pub fn available(
    cx: &mut Context,
    record: &Resolution,
    run: &Run,
    event: &Event,
    roll: &Roll,
) -> Result<Vec<Choice>, Stop> {
    let target = event.creature;
    let is_hit = roll.kind == RollKind::Attack && roll.success == Some(true);
    let mut found = Vec::new();
    if access::controls(cx, target)? {
        if is_hit && !roll.is_sure_hit() {
            found.extend(reactions(cx, run, target, roll.roller, Occasion::Hit)?);
        }
        if is_hit || matches!(roll.kind, RollKind::SaveAgainstDamage(_)) {
            let halve = Choice::new(Amendment::Halve, "Halve", msg!("amend-halve"));
            found.push(halve.detailed(msg!("amend-halve-detail")));
        }
    }
    if access::controls(cx, roll.roller)? {
        let used = record.deeds.get(event.deed).and_then(Deed::as_use);
        if roll.success == Some(false) && roll.is_save() {
            found.extend(reactions(cx, run, roll.roller, roll.roller, Occasion::FailingSave)?);
        }
        if roll.success == Some(false) && record.is_change {
            found.extend(reactions(cx, run, roll.roller, roll.roller, Occasion::FailingRoll)?);
        }
        if is_hit {
            let mut added = used.map_or(Vec::new(), |used| used.riders.clone());
            added.extend(added_by_conditions(run, event));
            found.extend(riders(cx, roll.roller, &added)?);
            found.extend(reactions(cx, run, roll.roller, target, Occasion::Hitting)?);
        }
        if let Some(formula) = &roll.formula {
            found.extend(on_the_dice(formula, roll.advantages));
        }
        if is_hit && !roll.is_critical {
            found.push(Choice::new(Amendment::Critical, "Critical", msg!("amend-critical")));
        }
    }
    found.retain(|it| !it.is_used(record, roll.answer));
    Ok(found)
}

/// Those for a `/roll`, a `/check` or a `/save`.
pub fn available_to_plain(
    cx: &mut Context,
    record: &Resolution,
    roll: &PlainRoll,
) -> Result<Vec<Choice>, Stop> {
    if record.author != cx.me() && !access::controls(cx, roll.roller)? {
        return Ok(Vec::new());
    }
    let formula = formula::stored(&roll.formula)?;
    let mut found = Vec::new();
    if formula.parts().iter().any(|part| !part.has_d20()) {
        found = riders(cx, roll.roller, &[])?;
    }
    found.extend(on_the_dice(&formula, roll.advantages));
    found.retain(|it| !it.is_used(record, 0));
    Ok(found)
}

/// The spells whose conditions have added to the damage of a deed's hits on this creature.
fn added_by_conditions(run: &Run, attack: &Event) -> Vec<String> {
    let same = run
        .outcome
        .events
        .iter()
        .filter(|it| it.deed == attack.deed && it.creature == attack.creature);
    let amounts = same.filter_map(|it| match &it.what {
        Happening::Amount(damage) => Some(&damage.effects),
        _ => None,
    });
    amounts.flatten().filter_map(|it| it.cause.as_ref()?.origin.clone()).collect()
}

fn riders(cx: &mut Context, roller: CreatureId, added: &[String]) -> Result<Vec<Choice>, Stop> {
    let mut found = Vec::new();
    let all = actions::riders(cx, roller)?.into_iter().filter(|(name, _)| !added.contains(name));
    for (name, damage) in all.take(MAX_RIDERS) {
        let term = Term { is_penalty: false, formula: formula::stored(&damage)?.into() };
        let label = Text::from("+ ").then(name.clone());
        let key = format!("rider {name}");
        found.push(Choice::new(Amendment::Rider(name, term), &key, label).detailed(damage));
    }
    Ok(found)
}

fn on_the_dice(formula: &Formula, advantages: Advantages) -> Vec<Choice> {
    let mut found = Vec::new();
    if formula.parts().iter().any(|part| part.is_preset()) {
        return found;
    }
    if !advantages.has_advantage {
        found.push(Choice::new(Amendment::Advantage, "Advantage", msg!("amend-advantage")));
    }
    if !advantages.has_disadvantage {
        found.push(Choice::new(
            Amendment::Disadvantage,
            "Disadvantage",
            msg!("amend-disadvantage"),
        ));
    }
    if formula.parts().iter().any(|part| part.has_d20()) {
        let reroll = Choice::new(Amendment::Reroll, "Reroll", msg!("amend-reroll"));
        found.push(reroll.detailed(msg!("amend-reroll-detail")));
    }
    for die in DICE {
        let (sign, dice) = die.split_at(1);
        let Ok(dice) = dice.parse::<Formula>() else { continue };
        let term = Term { is_penalty: sign == "-", formula: dice.into() };
        let detail = match die {
            "+1d4" => Some(msg!("amend-d4-detail")),
            _ => (!term.is_penalty).then(|| msg!("amend-inspiration-detail")),
        };
        let choice = Choice::new(Amendment::Bonus(term), sign, die).detailed(detail);
        found.push(Choice { value: die.to_owned(), ..choice });
    }
    found
}

/// What a creature can use on this occasion, facing `other`.
fn reactions(
    cx: &mut Context,
    run: &Run,
    id: CreatureId,
    other: CreatureId,
    occasion: Occasion,
) -> Result<Vec<Choice>, Stop> {
    static FOR_ANYONE: std::sync::LazyLock<Vec<&Page>> = std::sync::LazyLock::new(|| {
        book::all(EntryKind::Spell).filter(|page| page.entry.has_line("known by anyone")).collect()
    });
    let caster = Caster::of(cx, id)?;
    let mut found = Vec::new();
    for activity in caster.profile.activities().iter().filter(|it| it.answers == Some(occasion)) {
        if let Ok(costs) = caster.afford(&[activity]) {
            let used = Use { costs, ..Use::new(id, activity.clone(), Vec::new()) };
            found.push(Choice::reaction(used, other, None));
        }
    }
    let mut spells = caster.profile.known_spells();
    spells.retain(|page| !page.activity().is_for_anyone);
    spells.extend(FOR_ANYONE.iter());
    for page in spells.into_iter().filter(|page| page.activity().answers == Some(occasion)) {
        let least = page.activity().level.unwrap_or_default();
        let mut levels = caster.levels_left(least);
        let is_out_of_slots = levels.is_empty() && !caster.slots().is_empty();
        if occasion != Occasion::Hitting {
            levels = vec![levels.first().copied().unwrap_or(least)];
        }
        for level in levels {
            let Ok(mut used) = caster.casting(page, level, None) else { continue };
            used.costs.extend(caster.slot_for(level).map(|slots| slots.cost()));
            if !has_all_that_it_gives(run, id, &used.activity) {
                let lacks_slot = is_out_of_slots.then_some(least);
                found.push(Choice { lacks_slot, ..Choice::reaction(used, other, Some(level)) });
            }
        }
    }
    found.truncate(MAX_REACTIONS);
    Ok(found)
}

/// As one who is shielded has, of Shield.
fn has_all_that_it_gives(run: &Run, id: CreatureId, activity: &Activity) -> bool {
    let has = |step: &Step| match (step, run.scene.find(id)) {
        (Step::Give(gift), Some(bearer)) => bearer.has(&condition_key(&gift.status.name)),
        _ => false,
    };
    activity.targets == Targets::You && activity.steps.iter().all(has)
}

/// Why the rules forbade a reaction at the time of its roll, if they did.
pub fn inability(
    cx: &mut Context,
    run: &Run,
    choice: &Choice,
) -> Result<Option<Message>, NotLoaded> {
    let Amendment::React(used) = &choice.amendment else { return Ok(None) };
    let Some(actor) = used.actor else { return Ok(None) };
    let found = hindrance(&run.scene_before(), actor, &used.activity, &used.targets);
    found.map(|it| actions::explain(cx, actor, &it)).transpose()
}

fn check_age(cx: &Context, record: &Resolution) -> Result<(), Stop> {
    if cx.now - record.began > MAX_AGE { refuse(msg!("resolution-gone")) } else { Ok(()) }
}

/// Notes an amendment among the answers. The caller has checked that it is available, and resolves
/// the roll again.
pub fn make(
    cx: &mut Context,
    resolving: &mut Resolving,
    run: &Run,
    roll: &Roll,
    choice: Choice,
) -> Result<(), Stop> {
    let record = &mut resolving.record;
    check_age(cx, record)?;
    if let Some(level) = choice.lacks_slot {
        return refuse(msg!("spell-no-slot", level = level));
    }
    if record.amendments_of(roll.answer).is_empty() {
        let text = original(run, roll);
        record.amended.push(Amended { roll: roll.answer, text, ..Amended::default() });
    }
    note(cx, record, roll.answer, &choice);

    // Looking back may have come upon rolls that format 2 had no answers for.
    record.answers.clone_from(&run.answers);
    let answer = &mut record.answers.rolls[roll.answer];
    let changes_the_hit = match &choice.amendment {
        Amendment::Critical | Amendment::Rider(..) | Amendment::Halve => false,
        Amendment::React(used) => used.activity.answers != Some(Occasion::Hitting),
        _ => true,
    };
    if changes_the_hit && roll.kind == RollKind::Attack {
        answer.verdict = None;
    }
    if let (Amendment::Reroll, Some(formula)) = (&choice.amendment, &roll.formula) {
        formula.reroll_d20(&mut answer.faces);
    }
    answer.amendments.push(choice.amendment);
    Ok(())
}

/// Writes an amendment into a plain roll's formula.
pub fn make_to_plain(cx: &Context, record: &mut Resolution, choice: &Choice) -> Result<(), Stop> {
    check_age(cx, record)?;
    note(cx, record, 0, choice);
    let Some(roll) = &mut record.plain else { return Ok(()) };
    let mut formula = formula::stored(&roll.formula)?;
    roll.advantages.has_advantage |= choice.amendment == Amendment::Advantage;
    roll.advantages.has_disadvantage |= choice.amendment == Amendment::Disadvantage;
    let changed = match &choice.amendment {
        Amendment::Bonus(term) => formula.add_bonus(&term.to_string()),
        Amendment::Rider(_, term) => formula.add_rider(&term.formula),
        Amendment::Reroll => {
            formula.reroll_d20(&mut roll.faces);
            Ok(())
        }
        _ => roll.advantages.apply(&mut formula),
    };
    changed.map_err(|_| msg!("roll-too-long"))?;
    roll.formula = formula.to_string();
    Ok(())
}

fn note(cx: &Context, record: &mut Resolution, roll: usize, choice: &Choice) {
    let name = cx.request.actor.name.clone();
    let text = msg!("amend-made", what = choice.name.clone(), name = name).into();
    record.amended.push(Amended { roll, key: choice.key.clone(), by: Some(cx.me()), text });
}

/// `was 12 💨 Miss`
fn original(run: &Run, roll: &Roll) -> Text {
    let struck = |number: i64| Text::styled(Style::Struck, number.to_string());
    let total = if roll.roller.is_monster() { None } else { rolls::total(roll).map(struck) };
    if roll.kind != RollKind::Attack {
        let verdict = roll.success.map(|_| rolls::test_icon(roll).trim_end());
        return msg!("amend-was", result = Text::join([total.into(), Text::from(verdict)], " "))
            .into();
    }
    let is_it = |it: &&Event| matches!(&it.what, Happening::Rolled(it) if it.answer == roll.answer);
    let later = run.outcome.events.iter().skip_while(|it| !is_it(it)).skip(1);
    let own = later.take_while(|it| !matches!(it.what, Happening::Rolled(_)));
    let damage = own.into_iter().find_map(|it| match &it.what {
        Happening::Amount(damage) if roll.success == Some(true) => Some(damage.amount.total()),
        _ => None,
    });
    let damage = damage.map(|total| struck(total as i64));
    let result = Text::join([total.into(), rolls::verdict(&run.answers, roll), damage.into()], " ");
    msg!("amend-was", result = result).into()
}
