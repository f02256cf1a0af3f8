//! Whether a test holds.

use super::effects::{Judge, wound_at};
use super::frame::Frame;
use super::{Event, Guess, Happening, Participant, Purpose};
use crate::i18n::fold;
use crate::ids::CreatureId;
use crate::rules::action::{Size, Timing};
use crate::rules::creature::{DISEASED, turn_key};
use crate::rules::model::{Clause, Distance, Fact, Predicate, Quality, Role, State, rating_value};
use crate::rules::sheet::Ability;
use crate::rules::sheet::Test;

/// A test can ask for them, and a step can end them, as if they were a condition.
pub(super) const TEMP_HP: &str = "temp hp";
/// The counter of the `tally` steps.
pub(super) const TALLY: &str = "tally";

impl Judge<'_> {
    pub fn holds(&mut self, frame: &Frame, predicate: &Predicate) -> bool {
        predicate.0.iter().any(|all| all.iter().all(|clause| self.clause(frame, clause)))
    }

    fn clause(&mut self, frame: &Frame, clause: &Clause) -> bool {
        let scene = self.scene;
        let roll = frame.roll;
        match clause {
            Clause::Not(clause) => !self.clause(frame, clause),
            Clause::Is(role, state) => {
                frame.place_of(*role, scene).is_some_and(|at| self.is(frame, at, state))
            }
            Clause::Has(role, kind, _) if kind == TEMP_HP => frame
                .place_of(*role, scene)
                .is_some_and(|at| scene.creatures[at].creature.vitals.temp() > 0.0),
            Clause::Has(role, kind, from) => frame.place_of(*role, scene).is_some_and(|at| {
                let bearer = &scene.creatures[at];
                let Some(from) = from else {
                    let mut named = bearer.profile.traits.features.iter();
                    // The book has no entry for a disease, so no status stands for it.
                    let mut own = bearer.creature.conditions.0.iter();
                    let is_ill = kind == DISEASED && own.any(|(key, it)| it.counts_as(key, kind));
                    return is_ill
                        || bearer.has(kind)
                        || named.any(|it| it.name.eq_ignore_ascii_case(kind));
                };
                let giver = frame.id_of(*from, scene);
                let mut same =
                    bearer.creature.conditions.0.iter().filter(|(key, it)| it.counts_as(key, kind));
                same.any(|(_, it)| it.source.is_none() || it.source == giver)
            }),
            Clause::Roll(Quality::Advantage) => roll.advantages.is_advantage(),
            Clause::Roll(Quality::Disadvantage) => roll.advantages.is_disadvantage(),
            Clause::Roll(Quality::Critical) => roll.is_critical,
            Clause::Roll(Quality::Melee) => roll.distance == Some(Distance::Melee),
            Clause::Roll(Quality::Ranged) => roll.distance == Some(Distance::Ranged),
            Clause::Roll(Quality::Proficient) => roll.is_proficient,
            Clause::Roll(Quality::Untrained) => {
                frame.you.zip(roll.test).is_some_and(|(you, test)| {
                    !roll.is_proficient && scene.creatures[you].profile.build.is_untrained(test)
                })
            }
            Clause::Roll(Quality::Spell) => roll.spell_level.is_some(),
            Clause::Roll(Quality::Cantrip) => roll.spell_level == Some(0),
            Clause::Roll(Quality::Magical) => {
                roll.spell_level.is_some() || roll.activity.is_some_and(|it| it.has_tag("magical"))
            }
            Clause::Roll(Quality::OneAction) => {
                roll.activity.is_some_and(|it| it.timing == Timing::Action && it.takes.is_none())
            }
            Clause::Roll(Quality::AtFoe) => frame.you.is_some_and(|you| {
                let mut targets = roll.targets.iter().filter_map(|id| scene.find(*id));
                targets.any(|it| it.is_foe != scene.creatures[you].is_foe)
            }),
            Clause::SpellAtMost(most) => roll.spell_level.is_some_and(|level| level <= *most),
            Clause::Roll(Quality::Untyped) => roll.is_untyped,
            Clause::Roll(Quality::FromNobody) => frame.target.is_none(),
            Clause::Roll(Quality::TimeIsUp) => roll.is_time_up,
            Clause::Roll(Quality::MatchingDice) => self.has_matching_dice(),
            Clause::Roll(Quality::FirstWound) => self.is_first_wound(),
            Clause::With(tag) => roll.activity.is_some_and(|it| it.is_with(tag)),
            Clause::Roll(Quality::AttackRoll) => roll.distance.is_some(),
            Clause::Roll(Quality::SavingThrow) => {
                roll.is_death_save || matches!(roll.test, Some(Test::Save(_)))
            }
            Clause::Roll(Quality::FirstDamage) => {
                let mut own = self.outcome.events.iter().filter(|it| it.deed == self.deed);
                !own.any(
                    |it| matches!(&it.what, Happening::Amount(it) if it.purpose == Purpose::Damage),
                )
            }
            Clause::Slot(most) => roll.has_slot && roll.spell_level <= Some(*most),
            Clause::SpellOf(class) => frame.you.zip(roll.activity).is_some_and(|(you, spell)| {
                roll.spell_level.is_some()
                    && scene.creatures[you].profile.casts_as(class, &spell.name)
            }),
            Clause::Roll(Quality::AbilityCheck) => !matches!(roll.test, None | Some(Test::Save(_))),
            Clause::Roll(Quality::YourTurn) => {
                scene.turn.is_none()
                    || frame.you.is_some_and(|you| scene.has_turn(scene.creatures[you].id))
            }
            Clause::NoneLeft(counter) => frame.you.is_some_and(|you| {
                let Participant { profile, creature, .. } = &scene.creatures[you];
                profile.left(creature, counter) == 0
            }),
            Clause::AllLeft(counter) => frame.you.is_some_and(|you| {
                let Participant { profile, creature, .. } = &scene.creatures[you];
                // `slots` stands for those of every level.
                let is_meant = |key: &String| {
                    key == profile.own_key(counter)
                        || counter == "slots" && key.starts_with("slot ")
                };
                !creature.spent.keys().any(is_meant)
            }),
            Clause::Held(bonus) => frame.you.zip(roll.test).is_some_and(|(you, test)| {
                scene.creatures[you].profile.surplus(test) >= bonus.cast_signed()
            }),
            Clause::Keeping(spell) => {
                let held = frame.you.and_then(|you| scene.creatures[you].creature.concentration());
                held.and_then(|it| it.origin.as_ref()).is_some_and(|it| fold(it) == *spell)
            }
            Clause::Again => frame.used.map_or(roll.is_again, |used| used.is_ongoing),
            Clause::Choosing(wanted) => {
                let of_use = frame.used.and_then(|used| used.choice.as_ref());
                let choice = of_use.or(frame.condition.and_then(|(_, it)| it.choice.as_ref()));
                // `trip-poison` is both of them.
                choice
                    .map(|it| fold(it))
                    .is_some_and(|it| it == *wanted || it.split('-').any(|part| part == wanted))
            }
            Clause::RolledAtMost(most) => self.last_roll <= i64::from(*most),
            Clause::FailedBy(margin) => roll.failed_by >= i64::from(*margin),
            Clause::Tally(least) => frame.you.is_some_and(|you| {
                scene.creatures[you].creature.spent(&turn_key(TALLY, scene.turn_began)) >= *least
            }),
            Clause::Dealt(kind) => wound_at(self.outcome, self.last_wound).is_some_and(|wound| {
                wound.portions.iter().any(|it| it.kind.as_ref() == Some(kind) && it.taken() > 0.0)
            }),
            Clause::Against(kind) => roll.against.contains(kind),
            Clause::Level(least) => frame.condition.is_some_and(|(_, it)| it.level >= Some(*least)),
            Clause::Holding(least, kind) => self.held(frame, kind) >= *least as usize,
            Clause::Fact(fact) => self.fact(frame, *fact),
        }
    }

    fn has_matching_dice(&self) -> bool {
        let before = &self.outcome.events[..self.last_wound.unwrap_or_default()];
        let last = before.iter().rev().find_map(|event| match &event.what {
            Happening::Amount(roll) if roll.purpose == Purpose::Damage => Some(roll),
            _ => None,
        });
        last.is_some_and(|roll| roll.has_matching_dice)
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

    /// How many besides the target have a condition from the activity that is being used.
    fn held(&self, frame: &Frame, kind: &str) -> usize {
        let holder = frame.id_of(Role::You, self.scene);
        let target = frame.id_of(Role::Target, self.scene);
        // What was added to an attack follows its name.
        let bare = |name: &str| fold(name.split(" + ").next().unwrap_or_default());
        let means = frame.roll.activity.map(|it| bare(&it.name));
        let is_held = |other: &&Participant| {
            let mut same = other.creature.conditions.of_kind(kind);
            same.any(|(_, it)| it.source == holder && it.origin.as_deref().map(bare) == means)
        };
        self.scene.creatures.iter().filter(|it| Some(it.id) != target).filter(is_held).count()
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

    pub fn fact(&mut self, frame: &Frame, fact: Fact) -> bool {
        let Some(you) = frame.you else { return false };
        let other = frame.target.unwrap_or(you);
        let creatures = &self.scene.creatures;
        let is_melee = frame.roll.distance == Some(Distance::Melee);
        let sees = |one: usize, seen: usize| creatures[one].likely_sees(&creatures[seen], is_melee);
        match fact {
            Fact::Near if frame.target.is_none() => false,
            // It is one distance, whichever of the two asks.
            Fact::Near => {
                let is_first = creatures[you].id < creatures[other].id;
                let (one, another) = if is_first { (you, other) } else { (other, you) };
                self.guess(fact, one, another, is_melee)
            }
            Fact::Within15Feet => self.guess(fact, you, other, is_melee),
            Fact::Sensed => self.guess(fact, other, you, creatures[other].likely_senses(is_melee)),
            Fact::OnHomePlane => self.guess(fact, other, you, false),
            Fact::MetalArmor => {
                let worn = creatures[other].profile.worn();
                self.guess(fact, other, you, worn.is_some_and(|armor| armor.is_metal()))
            }
            Fact::Sees => self.guess(Fact::Sees, you, other, sees(you, other)),
            Fact::Seen => self.guess(Fact::Sees, other, you, sees(other, you)),
            Fact::SourceInSight => self.guess(fact, you, you, !creatures[you].has("blinded")),
            Fact::IsSource => self.guess(fact, you, other, is_melee),
            Fact::AllyNear => self.guess(fact, you, other, !creatures[you].is_alone),
            Fact::Qualifies => self.guess(fact, you, other, true),
            Fact::InAura => match frame.place_of(Role::Source, self.scene) {
                Some(source) if source != you => self.guess(fact, you, source, true),
                _ => true,
            },
            Fact::Surprised => self.guess(fact, you, other, creatures[other].has("surprised")),
            Fact::YetToAct => self.guess(fact, you, other, true),
            Fact::NonmagicalAttack => self.is_nonmagical_attack(frame, you),
            Fact::Silvered => self.is_silvered(frame, you),
            Fact::NearRider | Fact::EnchantedWeapon | Fact::AllyInSight => {
                self.guess(fact, you, you, true)
            }
            Fact::Charging => self.guess(fact, you, other, false),
            Fact::Sunlight
            | Fact::NearConjured
            | Fact::BrightLight
            | Fact::RunningWater
            | Fact::Darkness
            | Fact::Underwater => self.guess(fact, you, you, false),
        }
    }

    /// What the table has answered, or else what is likely.
    pub(super) fn guess(&mut self, fact: Fact, at: usize, other: usize, is_likely: bool) -> bool {
        let creature = self.scene.creatures[at].id;
        let other = self.scene.creatures[other].id;
        let guesses = &mut self.answers.guesses;
        let is_it = |it: &Guess| it.fact == fact && it.creature == creature && it.other == other;
        let place = guesses.iter().position(is_it).unwrap_or_else(|| {
            guesses.push(Guess { fact, creature, other, is_true: is_likely });
            guesses.len() - 1
        });
        let what = Happening::Guessed(place);
        self.outcome.events.push(Event { deed: self.deed, creature, what, by: None });
        guesses[place].is_true
    }
}
