//! What creatures can use in answer to a roll: reactions, features, spells and Legendary Resistance.

mod answerers;
mod buttons;
mod choice;
mod spells;

pub use self::answerers::reach_death_save;
pub use self::buttons::buttons;
pub use self::choice::Choice;
use crate::framework::{Context, Stop};
use crate::ids::CreatureId;
use crate::records::Resolution;
use crate::rules::action::Timing;
use crate::rules::answering::{Made, ac_bonus, leads_on};
use crate::rules::book::Spellbook;
use crate::rules::model::{Activity, Cost, Occasion, Step};
use crate::rules::resolver::{
    Amendment, Answered, Deed, Event, Happening, Participant, Roll, RollKind, Scene, Use,
    hindrance, is_answer_to,
};
use crate::rules::terms::condition_key;
use crate::table::state::scene::Run;

/// A roll that has been made, and that creatures may still answer.
pub struct Answerable<'r> {
    pub record: &'r Resolution,
    pub run: &'r Run,
    pub event: &'r Event,
    pub roll: &'r Roll,
}

impl Answerable<'_> {
    /// The use that called for the roll.
    pub fn used(&self) -> Option<&Use> {
        self.record.deeds.get(self.event.deed).and_then(Deed::as_use)
    }

    fn made(&self) -> Made<'_> {
        let Run { scene, outcome, .. } = self.run;
        Made { scene, outcome, event: self.event, roll: self.roll, used: self.used() }
    }

    pub fn can_be_answered(&self, cx: &mut Context) -> Result<bool, Stop> {
        for id in self.answerers(cx)? {
            if !self.open_to(cx, id)?.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The answers that fit the roll, of those that a creature can still pay for.
    pub fn open_to(&self, cx: &mut Context, id: CreatureId) -> Result<Vec<Choice>, Stop> {
        let answerer = cx.answerer(self.run, id)?;
        let mut found = Vec::new();
        for (occasion, other) in self.made().occasions(&answerer) {
            let mut fitting = self.features(&answerer, occasion, other);
            fitting.extend(self.spells(cx, &answerer, occasion, other)?);
            if fitting.is_empty() {
                continue;
            }
            let scene = self.scene_with(&answerer);
            let answered =
                Answered { roll: self.roll, used: self.used(), answers: &self.run.answers };
            fitting.retain(|choice| {
                let fits = |used: &Use| {
                    is_answer_to(&scene, id, other, &used.activity, &answered)
                        && !self.is_pointless(used)
                        && !self.is_second_of_its_kind(used)
                };
                !choice.is_used(self.record, self.roll.answer) && choice.as_use().is_some_and(fits)
            });
            found.extend(fitting);
        }
        // Those with variants come last, since a full menu leaves out its last entries.
        found.sort_by_key(|it| it.as_use().is_some_and(|used| used.choice.is_some()));
        Ok(found)
    }

    /// The scene as it was before the roll, with the answerer in it.
    fn scene_with(&self, answerer: &Participant) -> Scene {
        let mut scene = self.run.scene_before();
        if scene.find(answerer.id).is_none() {
            scene.creatures.push(answerer.clone());
        }
        scene
    }

    /// `None` unless the answerer could pay at the time of the roll, and still can. A limit for each
    /// turn counts in the turn of the roll, which may be over by now.
    fn costs(&self, answerer: &Participant, activity: &Activity) -> Option<Vec<Cost>> {
        let turn = self.run.scene.turn_began;
        if let Some(then) = self.run.after(answerer.id) {
            answerer.profile.afford(then, &[activity], turn).ok()?;
        }
        answerer.profile.afford(&answerer.creature, &[activity], turn).ok()
    }

    fn features(
        &self,
        answerer: &Participant,
        occasion: Occasion,
        other: CreatureId,
    ) -> Vec<Choice> {
        let mut found = Vec::new();
        for usable in answerer.usable() {
            if usable.activity.answers != Some(occasion) || usable.activity.only_casts() {
                continue;
            }
            let choices = usable.activity.choices.iter();
            let mut ways: Vec<_> =
                choices.filter_map(|it| answerer.choosing(&usable, Some(it), None).ok()).collect();
            if ways.is_empty() {
                ways.push(usable);
            }
            for way in ways {
                if let Some(costs) = self.costs(answerer, &way.activity) {
                    let used = Use { costs, ..answerer.using(&way) };
                    found.push(Choice::reaction(used, other, None));
                }
            }
        }
        found
    }

    /// Whether its user has already spent the same bonus action or reaction on this roll, as on a
    /// free smite before one with a slot.
    fn is_second_of_its_kind(&self, used: &Use) -> bool {
        let timing = used.activity.timing;
        let is_alike = |it: &Use| it.actor == used.actor && it.activity.timing == timing;
        let mut made = self.run.answers.rolls[self.roll.answer].amendments.iter();
        matches!(timing, Timing::Bonus | Timing::Reaction)
            && made.any(|it| matches!(it, Amendment::React(earlier) if is_alike(earlier)))
    }

    /// Whether its user already has all that it gives, or it only raises an AC against a natural 20.
    fn is_pointless(&self, used: &Use) -> bool {
        let activity = &used.activity;
        let user = used.actor.and_then(|id| self.run.scene.find(id));
        let has = |step: &Step| match (step, user) {
            (Step::Give(gift), Some(user)) => user.has(&condition_key(&gift.status.name)),
            _ => false,
        };
        activity.is_on_self() && activity.steps.iter().all(has)
            || self.roll.is_sure_hit() && ac_bonus(activity).is_some() && !leads_on(activity)
    }

    /// Whether the roll is a failed save that brought only conditions to which its roller is immune.
    fn is_harmless_failure(&self) -> bool {
        let events = self.run.outcome.events.iter();
        let own = events.filter(|it| it.deed == self.event.deed && it.creature == self.roll.roller);
        let later = own.skip_while(|it| !std::ptr::eq(*it, self.event)).skip(1);
        let mut effects = later.filter(|it| !matches!(it.what, Happening::Guessed(_))).peekable();
        self.roll.success == Some(false)
            && effects.peek().is_some()
            && effects.all(|it| matches!(it.what, Happening::Immune { .. }))
    }

    /// Whether it could change what came of the roll, and its user is free to use it.
    pub fn is_useful(&self, answerer: &Participant, choice: &Choice) -> bool {
        let Some(used) = choice.as_use() else { return false };
        let activity = &used.activity;
        let is_target_down = self.run.after(self.event.creature).is_some_and(|it| it.is_down());
        let would_matter = match (ac_bonus(activity), self.roll.ac) {
            (Some(bonus), Some(ac)) => self.roll.total < ac + bonus || leads_on(activity),
            _ if activity.answers == Some(Occasion::Hitting) => !is_target_down,
            _ if self.is_harmless_failure() => false,
            _ if self.roll.success.is_some() => true,
            // With no DC, only its roller knows whether it was enough.
            _ => self.roll.kind != RollKind::Attack && self.roll.roller == answerer.id,
        };
        let timing = activity.timing;
        would_matter
            && choice.lacks_slot.is_none()
            && (timing == Timing::Action
                || !answerer.creature.has_taken(timing, self.run.scene.turn_began))
            && hindrance(&self.scene_with(answerer), answerer.id, activity, &used.targets).is_none()
    }
}

/// All that a creature could ever use in answer to a roll. A caster whose sheet lists no spells is
/// taken to have the reactions that anyone may cast.
pub fn all_of(answerer: &Participant, spellbook: &Spellbook, has_slots: bool) -> Vec<Activity> {
    let mut all: Vec<_> =
        answerer.usable().iter().map(|it| Activity::clone(&it.activity)).collect();
    let known = answerer.profile.known_spells(spellbook);
    all.extend(known.iter().map(|page| Activity::clone(page.activity())));
    if has_slots && answerer.profile.sheet().spells.is_empty() {
        let spells = spellbook.for_anyone().map(|page| Activity::clone(page.activity()));
        all.extend(spells.filter(|it| it.timing == Timing::Reaction));
    }
    all.retain(|it| {
        it.answers.is_some_and(|it| it != Occasion::SpellCast) && it.choices.is_empty()
    });
    all.sort_by(|one, other| one.name.cmp(&other.name));
    all.dedup_by(|one, other| one.name == other.name);
    all
}
