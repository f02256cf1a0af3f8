//! What the table asks of the rules before it does something. Nothing here changes a scene.

use super::attack::{changed_ac, stands_for};
use super::frame::{Frame, RollFacts};
use super::judge::Judge;
use super::{Advantages, Answers, Cause, Guess, Outcome, Participant, Roll, RollKind, Scene, Use};
use crate::ids::CreatureId;
use crate::rules::action::Timing;
use crate::rules::model::{Activity, Adjustment, Barred, Effect, Fact, Modifier, Stat, Topics};
use crate::rules::sheet::{Skill, Test};

/// Why the rules forbid something.
pub enum Hindrance {
    Down,
    Cannot(Barred, Cause),
}

/// A roll that an activity may answer.
pub struct Answered<'a> {
    pub roll: &'a Roll,
    /// What called for it.
    pub used: Option<&'a Use>,
    /// As they stand, so that what the table has corrected holds.
    pub answers: &'a Answers,
}

fn ask<R>(scene: &Scene, mut answers: Answers, question: impl FnOnce(&mut Judge) -> R) -> R {
    let outcome = &mut Outcome::default();
    question(&mut Judge {
        scene,
        answers: &mut answers,
        outcome,
        deed: 0,
        last_wound: None,
        last_roll: 0,
    })
}

fn using(at: usize, activity: &Activity) -> Frame<'_> {
    let roll =
        RollFacts { activity: Some(activity), spell_level: activity.level, ..RollFacts::default() };
    Frame { roll, ..Frame::alone(0, at) }
}

/// What keeps a creature from using an activity on these targets. The table may do it anyway, so
/// the resolver itself never asks.
pub fn hindrance(
    scene: &Scene,
    actor: CreatureId,
    activity: &Activity,
    targets: &[CreatureId],
) -> Option<Hindrance> {
    let at = scene.place_of(actor)?;
    if activity.timing == Timing::Trait {
        return None;
    }
    if scene.creatures[at].creature.is_down() {
        return Some(Hindrance::Down);
    }
    let mut asked = vec![(Barred::Acting, None)];
    match activity.timing {
        Timing::Reaction => asked.push((Barred::Reacting, None)),
        Timing::Action => asked.push((Barred::Actions, None)),
        Timing::Bonus => asked.push((Barred::BonusActions, None)),
        _ => {}
    }
    if activity.makes_several() {
        asked.push((Barred::AttackingTwice, None));
    }
    if activity.level.is_some() {
        asked.push((Barred::Casting, None));
    }
    if activity.is_hostile() || !activity.makes.is_empty() {
        asked.extend(targets.iter().map(|&target| (Barred::Harming, scene.place_of(target))));
    }
    let mut frame = using(at, activity);
    frame.roll.distance = activity.first_attack().map(|attack| attack.distance);
    // If the source of a charm is not known, no target is taken to be it: a guess must not refuse.
    let not_source = |&other: &CreatureId| Guess {
        fact: Fact::IsSource,
        creature: actor,
        other,
        is_true: false,
    };
    let answers =
        Answers { guesses: targets.iter().map(not_source).collect(), ..Answers::default() };
    ask(scene, answers, |judge| {
        asked.into_iter().find_map(|(barred, other)| {
            let cause = judge.barring(&frame, at, other, barred)?;
            Some(Hindrance::Cannot(barred, cause))
        })
    })
}

/// Whether a status of its own always bars this.
pub fn is_barred(it: &Participant, barred: Barred) -> bool {
    let bars = |it: &Modifier| it.when.is_none() && it.effect == Effect::Cannot(barred);
    it.may_have(Topics::barred(barred))
        && !it.statuses_where(|active| active.modifiers.iter().any(bars)).is_empty()
}

/// Whether the dice of any healing that it gets show their highest faces.
pub fn is_healed_most(it: &Participant) -> bool {
    let raises = |it: &Modifier| {
        it.when.is_none()
            && matches!(it.effect, Effect::On(_, Stat::Healed, Adjustment::HighestFace))
    };
    !it.statuses_where(|active| active.modifiers.iter().any(raises)).is_empty()
}

/// How often a creature makes this attack with one action, or else what holds it to one attack.
pub fn attacks_per_action(
    scene: &Scene,
    actor: CreatureId,
    attack: &Activity,
) -> Result<u8, Cause> {
    let Some(at) = scene.place_of(actor) else { return Ok(1) };
    let frame = using(at, attack);
    ask(scene, Answers::default(), |judge| {
        if let Some(cause) = judge.barring(&frame, at, None, Barred::AttackingTwice) {
            return Err(cause);
        }
        let all = judge.in_force(&frame, at, None, |it| matches!(it, Effect::Attacks(_)));
        let counts = all.into_iter().filter_map(|it| match it.effect {
            Effect::Attacks(count) => Some(count),
            _ => None,
        });
        Ok(counts.max().unwrap_or(1))
    })
}

/// A creature's AC with all that changes it now, against no attacker in particular.
pub fn armor_class(creature: Participant) -> Option<i64> {
    let own = creature.profile.ac.map(i64::from);
    let scene = Scene { creatures: vec![creature], ..Scene::default() };
    let is_on_ac = |effect: &Effect| matches!(effect, Effect::On(_, Stat::Ac, _));
    let frame = Frame::alone(0, 0);
    let all = ask(&scene, Answers::default(), |judge| judge.in_force(&frame, 0, None, is_on_ac));
    changed_ac(own, all.iter().filter_map(|it| it.effect.adjustment()))
}

/// 10 and its bonus with all that adds a number to it, and 5 more or less for advantage or
/// disadvantage. `None` if no sheet says.
pub fn passive_score(scene: &Scene, id: CreatureId, skill: Skill) -> Option<i64> {
    let at = scene.place_of(id)?;
    let test = Test::Skill(skill);
    let mut score = 10 + i64::from(scene.creatures[at].profile.known_bonus(test)?);
    let mut frame = Frame::alone(0, at);
    frame.roll.test = Some(test);
    let stats = [Stat::Check, Stat::Skill(skill)];
    let fits = |effect: &Effect| effect.change_to(&stats, Some(skill.ability())).is_some();
    let mut advantages = Advantages::default();
    for it in ask(scene, Answers::default(), |judge| judge.in_force(&frame, at, None, fits)) {
        match it.effect {
            Effect::On(.., Adjustment::Advantage) => advantages.has_advantage = true,
            Effect::On(.., Adjustment::Disadvantage) => advantages.has_disadvantage = true,
            Effect::On(.., Adjustment::Bonus(term)) => score += term.number().unwrap_or_default(),
            _ => {}
        }
    }
    if advantages.is_advantage() {
        score += 5;
    } else if advantages.is_disadvantage() {
        score -= 5;
    }
    Some(score)
}

/// False for an activity on its user whose `needs` do not hold, as for standing up when one stands.
pub fn is_needed(scene: &Scene, actor: CreatureId, activity: &Activity) -> bool {
    let (Some(needs), Some(at)) = (&activity.needs, scene.place_of(actor)) else { return true };
    let frame = Frame { target: Some(at), ..using(at, activity) };
    !activity.is_on_self() || ask(scene, Answers::default(), |judge| judge.holds(&frame, needs))
}

/// Whether a target fails an activity's `needs`, with nothing guessed that the table could correct.
pub fn is_ruled_out(
    scene: &Scene,
    actor: CreatureId,
    activity: &Activity,
    target: CreatureId,
) -> bool {
    let (Some(needs), Some(at)) = (&activity.needs, scene.place_of(actor)) else { return false };
    let frame =
        Frame { target: scene.place_of(target), source: Some(actor), ..using(at, activity) };
    ask(scene, Answers::default(), |judge| {
        !judge.holds(&frame, needs) && judge.answers.guesses.is_empty()
    })
}

/// What keeps a creature from being an activity's target. It is `None` if that depends on a guess.
pub fn shelter(
    scene: &Scene,
    actor: CreatureId,
    activity: &Activity,
    target: CreatureId,
) -> Option<Cause> {
    let you = scene.place_of(actor)?;
    let at = scene.place_of(target).filter(|at| *at != you)?;
    let frame = Frame { target: Some(at), recipient: at, ..using(you, activity) };
    ask(scene, Answers::default(), |judge| {
        let cause = judge.barring(&frame, at, Some(you), Barred::BeingTargeted);
        if judge.answers.guesses.is_empty() { cause } else { None }
    })
}

/// Whether an activity's `needs` hold for a roll, in which its user faces `other`.
pub fn is_answer_to(
    scene: &Scene,
    actor: CreatureId,
    other: CreatureId,
    activity: &Activity,
    Answered { roll, used, answers }: &Answered,
) -> bool {
    if used.is_some_and(|it| it.actor == Some(actor) && is_added_to(it, activity)) {
        return false;
    }
    let Some(needs) = &activity.needs else { return true };
    let Some(at) = scene.place_of(actor) else { return false };
    let target = scene.place_of(other);
    let mut frame = Frame { target, used: *used, ..Frame::alone(0, at) }.for_own_roll();
    frame.roll.advantages = roll.advantages;
    frame.roll.is_critical = roll.is_critical;
    frame.roll.is_death_save = roll.kind == RollKind::DeathSave;
    frame.roll.test = match roll.kind {
        RollKind::SaveAgainstDamage(ability) => Some(Test::Save(ability)),
        RollKind::Test(test) => test,
        RollKind::Attack | RollKind::DeathSave => None,
    };
    frame.roll.against = &roll.against;
    if let Some(used) = used
        && roll.kind == RollKind::Attack
    {
        frame.roll.distance = used.activity.first_attack().map(|attack| attack.distance);
    }
    let guessed = Answers { guesses: answers.guesses.clone(), ..Answers::default() };
    ask(scene, guessed, |judge| judge.holds(&frame, needs))
}

/// Whether an answer was added to a use beforehand, by its own name or by that of what it spends.
fn is_added_to(used: &Use, answer: &Activity) -> bool {
    let counters = answer.costs.iter().map(|cost| &cost.counter);
    let mut names = counters.chain([&answer.name]);
    names.any(|name| used.riders.iter().any(|rider| stands_for(rider, name)))
        || used.on_hit.iter().any(|it| it.origin() == answer.origin())
}
