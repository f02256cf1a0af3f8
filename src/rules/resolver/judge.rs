//! Whether a test holds.

use super::costs::TALLY;
use super::frame::Frame;
use super::temp_hp::TEMP_HP;
use super::{Answers, DiceRoll, Event, Happening, Outcome, Participant, Purpose, Resolver, Scene};
use crate::health::Wound;
use crate::i18n::fold;
use crate::ids::CreatureId;
use crate::rules::action::Size;
use crate::rules::creature::{DISEASED, turn_key};
use crate::rules::model::{
    Activity, Clause, Distance, Fact, Predicate, Quality, Role, State, rating_value, tags,
    without_riders,
};
use crate::rules::sheet::{Ability, Test};

/// Reads the scene, and writes nothing but the guesses that it has to make.
pub(super) struct Judge<'j> {
    pub scene: &'j Scene,
    pub answers: &'j mut Answers,
    pub outcome: &'j mut Outcome,
    pub deed: usize,
    pub last_wound: Option<usize>,
    pub last_roll: i64,
}

impl Resolver<'_> {
    pub(super) fn judge(&mut self) -> Judge<'_> {
        Judge {
            scene: self.scene,
            answers: self.answers,
            outcome: &mut self.outcome,
            deed: self.deed,
            last_wound: self.last_wound,
            last_roll: self.last_roll,
        }
    }

    pub(super) fn last_wound(&self) -> Option<&Wound> {
        wound_at(&self.outcome, self.last_wound)
    }
}

fn wound_at(outcome: &Outcome, at: Option<usize>) -> Option<&Wound> {
    match &outcome.events.get(at?)?.what {
        Happening::Hurt { wound, .. } => Some(wound),
        _ => None,
    }
}

impl Judge<'_> {
    pub fn holds(&mut self, frame: &Frame, predicate: &Predicate) -> bool {
        predicate.0.iter().any(|all| all.iter().all(|clause| self.clause(frame, clause)))
    }

    /// Whether a line's `if` holds, or the line has none.
    pub fn allows(&mut self, frame: &Frame, test: Option<&Predicate>) -> bool {
        test.is_none_or(|test| self.holds(frame, test))
    }

    fn clause(&mut self, frame: &Frame, clause: &Clause) -> bool {
        let scene = self.scene;
        let roll = &frame.roll;
        let you = frame.you.map(|at| &scene.creatures[at]);
        match clause {
            Clause::Not(clause) => !self.clause(frame, clause),
            Clause::Is(role, state) => {
                frame.place_of(*role, scene).is_some_and(|at| self.is(frame, at, state))
            }
            Clause::Has(role, kind, from) => {
                frame.place_of(*role, scene).is_some_and(|at| self.has(frame, at, kind, *from))
            }
            Clause::Roll(quality) => self.quality(frame, *quality),
            Clause::Fact(fact) => self.fact(frame, *fact),
            Clause::With(tag) => roll.activity.is_some_and(|it| it.is_with(tag)),
            Clause::SpellAtMost(most) => roll.spell_level.is_some_and(|level| level <= *most),
            Clause::Slot(most) => roll.has_slot && roll.spell_level <= Some(*most),
            Clause::SpellOf(class) => you.zip(roll.activity).is_some_and(|(you, spell)| {
                roll.spell_level.is_some() && you.profile.casts_as(class, &spell.name)
            }),
            Clause::NoneLeft(counter) => {
                you.is_some_and(|it| it.profile.left(&it.creature, counter) == 0)
            }
            Clause::AllLeft(counter) => you.is_some_and(|it| has_all_left(it, counter)),
            Clause::Held(bonus) => you
                .zip(roll.test)
                .is_some_and(|(you, test)| you.profile.surplus(test) >= bonus.cast_signed()),
            Clause::Keeping(spell) => {
                let held = you.and_then(|it| it.creature.concentration());
                held.and_then(|it| it.origin.as_ref()).is_some_and(|it| fold(it) == *spell)
            }
            Clause::Again => frame.used.map_or(roll.is_again, |used| used.is_ongoing),
            Clause::Choosing(wanted) => is_chosen(frame, wanted),
            Clause::RolledAtMost(most) => self.last_roll <= i64::from(*most),
            Clause::FailedBy(margin) => roll.failed_by >= i64::from(*margin),
            Clause::Tally(least) => you
                .is_some_and(|it| it.creature.spent(&turn_key(TALLY, scene.turn_began)) >= *least),
            Clause::Dealt(kind) => wound_at(self.outcome, self.last_wound).is_some_and(|wound| {
                wound.portions.iter().any(|it| it.kind.as_ref() == Some(kind) && it.taken() > 0.0)
            }),
            Clause::Against(kind) => roll.against.contains(kind),
            Clause::Level(least) => frame.condition.is_some_and(|(_, it)| it.level >= Some(*least)),
            Clause::Holding(least, kind) => self.others_held(frame, kind) >= *least as usize,
        }
    }

    fn quality(&self, frame: &Frame, quality: Quality) -> bool {
        let scene = self.scene;
        let roll = &frame.roll;
        let you = frame.you.map(|at| &scene.creatures[at]);
        match quality {
            Quality::Advantage => roll.advantages.is_advantage(),
            Quality::Disadvantage => roll.advantages.is_disadvantage(),
            Quality::Critical => roll.is_critical,
            Quality::Melee => roll.distance == Some(Distance::Melee),
            Quality::Ranged => roll.distance == Some(Distance::Ranged),
            Quality::Proficient => roll.is_proficient,
            Quality::Untrained => you.zip(roll.test).is_some_and(|(you, test)| {
                !roll.is_proficient && you.profile.build.is_untrained(test)
            }),
            Quality::AttackRoll => roll.distance.is_some(),
            Quality::SavingThrow => roll.is_death_save || matches!(roll.test, Some(Test::Save(_))),
            Quality::AbilityCheck => !matches!(roll.test, None | Some(Test::Save(_))),
            Quality::YourTurn => {
                scene.turn.is_none() || you.is_some_and(|it| scene.has_turn(it.id))
            }
            Quality::Spell => roll.spell_level.is_some(),
            Quality::Cantrip => roll.spell_level == Some(0),
            Quality::OneAction => roll.activity.is_some_and(Activity::takes_one_action),
            Quality::AtFoe => you.is_some_and(|you| {
                let mut targets = roll.targets.iter().filter_map(|id| scene.find(*id));
                targets.any(|it| it.is_foe != you.is_foe)
            }),
            Quality::Magical => {
                roll.spell_level.is_some()
                    || roll.activity.is_some_and(|it| it.has_tag(tags::MAGICAL))
                    || self.is_called_magical(frame)
            }
            Quality::FirstDamage => {
                let mut own = self.outcome.events.iter().filter(|it| it.deed == self.deed);
                own.all(|event| damage_roll(event).is_none())
            }
            Quality::MatchingDice => {
                let before = &self.outcome.events[..self.last_wound.unwrap_or_default()];
                before.iter().rev().find_map(damage_roll).is_some_and(|it| it.has_matching_dice)
            }
            Quality::FirstWound => self.is_first_wound(),
            Quality::Untyped => roll.is_untyped,
            Quality::FromNobody => frame.target.is_none(),
            Quality::TimeIsUp => roll.is_time_up,
        }
    }

    /// Whether a creature has a condition or a trait. With `from`, it has to be a condition that this
    /// creature gave, or whose source is not known.
    fn has(&self, frame: &Frame, at: usize, kind: &str, from: Option<Role>) -> bool {
        let bearer = &self.scene.creatures[at];
        if kind == TEMP_HP {
            return bearer.creature.vitals.temp() > 0.0;
        }
        let conditions = bearer.creature.conditions.0.iter();
        let mut alike = conditions.filter(|(key, it)| it.counts_as(key, kind));
        if let Some(from) = from {
            let giver = frame.id_of(from, self.scene);
            return alike.any(|(_, it)| it.source.is_none() || it.source == giver);
        }
        // The book has no entry for a disease, so `Participant::has` would not find one.
        let is_ill = kind == DISEASED && alike.next().is_some();
        let mut named = bearer.profile.traits.features.iter();
        is_ill || bearer.has(kind) || named.any(|it| it.name.eq_ignore_ascii_case(kind))
    }

    /// How many besides the target have this condition from the activity that is being used.
    fn others_held(&self, frame: &Frame, kind: &str) -> usize {
        let holder = frame.id_of(Role::You, self.scene);
        let target = frame.id_of(Role::Target, self.scene);
        let key_of = |name: &str| fold(without_riders(name));
        let activity = frame.roll.activity.map(|it| key_of(&it.name));
        let is_held = |other: &&Participant| {
            let mut same = other.creature.conditions.of_kind(kind);
            same.any(|(_, it)| it.source == holder && it.origin.as_deref().map(key_of) == activity)
        };
        self.scene.creatures.iter().filter(|it| Some(it.id) != target).filter(is_held).count()
    }

    fn is_first_wound(&self) -> bool {
        let Some(at) = self.last_wound else { return false };
        let last = &self.outcome.events[at];
        !self.outcome.events[..at].iter().any(|it| {
            it.deed == last.deed
                && it.creature == last.creature
                && matches!(&it.what, Happening::Hurt { wound, .. } if wound.taken > 0.0)
        })
    }

    /// Its HP before the last damage, if it was the one to take that.
    fn hp_before_wound(&self, id: CreatureId) -> Option<f64> {
        let event = self.outcome.events.get(self.last_wound?).filter(|it| it.creature == id)?;
        match &event.what {
            Happening::Hurt { wound, hp_before, .. } if wound.taken > 0.0 => Some(*hp_before),
            _ => None,
        }
    }

    fn is(&mut self, frame: &Frame, at: usize, state: &State) -> bool {
        let Participant { id, creature, profile, mortality, is_foe, .. } =
            &self.scene.creatures[at];
        let vitals = &creature.vitals;
        match state {
            State::Hurt => vitals.health() < vitals.max_health(),
            State::Bloodied => vitals.attributes().health_ratio() <= 0.5,
            State::Down => creature.is_down(),
            State::AlreadyBloodied => {
                self.hp_before_wound(*id).is_some_and(|hp| hp <= vitals.max_health() / 2.0)
            }
            State::Felled => {
                creature.is_down() && self.hp_before_wound(*id).is_some_and(|hp| hp > 0.0)
            }
            State::Dead => vitals.is_slain(*mortality),
            State::First => frame.number == 0,
            State::EarlyAlly => frame.you.is_some_and(|you| {
                let caster = &self.scene.creatures[you];
                let named = frame.roll.targets.iter().filter_map(|id| self.scene.find(*id));
                let allies = named.filter(|it| it.is_foe == caster.is_foe && it.id != caster.id);
                let most = 1 + usize::from(frame.roll.spell_level.unwrap_or_default());
                allies.take(most).any(|it| it.id == *id)
            }),
            State::Nimble => {
                profile.bonus(Test::Save(Ability::Dex)) > profile.bonus(Test::Save(Ability::Str))
            }
            State::Ally => frame.you.is_some_and(|you| self.scene.creatures[you].is_foe == *is_foe),
            State::OnSourcesSide => {
                let source = frame.place_of(Role::Source, self.scene);
                source.is_some_and(|source| self.scene.creatures[source].is_foe == *is_foe)
            }
            State::Armored => profile.worn().is_some(),
            State::Same(Role::Source) if frame.source.is_none() => self.fact(frame, Fact::IsSource),
            State::Same(role) => frame.id_of(*role, self.scene) == Some(*id),
            State::HpAtMost(most) => vitals.health() <= f64::from(*most),
            State::RatingAtMost(most) => {
                let own = profile.traits.cr.as_deref().and_then(rating_value);
                own.is_some() && own <= rating_value(most)
            }
            State::ScoreAtMost(ability, most) => profile.score(*ability) <= most.cast_signed(),
            State::SizeAtMost(most) => match profile.traits.size {
                Some(size) => size <= *most,
                None if !id.is_monster() => Size::Medium <= *most,
                None => self.guess(Fact::Qualifies, at, at, Size::Medium <= *most),
            },
            State::OfType(kind) => match &profile.traits.creature_type {
                Some(own) => own == kind,
                None if !id.is_monster() => kind == "humanoid",
                None => self.guess(Fact::Qualifies, at, at, kind == "humanoid"),
            },
            State::ImmuneTo(kind) => profile.condition_immunities.contains(kind),
        }
    }
}

fn damage_roll(event: &Event) -> Option<&DiceRoll> {
    match &event.what {
        Happening::Amount(roll) if roll.purpose == Purpose::Damage => Some(roll),
        _ => None,
    }
}

/// The counter `slots` stands for the slots of every level.
fn has_all_left(it: &Participant, counter: &str) -> bool {
    let is_meant = |key: &String| {
        key == it.profile.own_key(counter) || counter == "slots" && key.starts_with("slot ")
    };
    !it.creature.spent.keys().any(is_meant)
}

/// A choice such as `trip-poison` counts as each of its parts too.
fn is_chosen(frame: &Frame, wanted: &str) -> bool {
    let of_use = frame.used.and_then(|used| used.choice.as_ref());
    let of_condition = frame.condition.and_then(|(_, it)| it.choice.as_ref());
    let Some(choice) = of_use.or(of_condition) else { return false };
    let choice = fold(choice);
    choice == wanted || choice.split('-').any(|part| part == wanted)
}
