//! What the bot cannot know without a map. It takes the likelier answer, which the table can change.

use super::frame::Frame;
use super::judge::Judge;
use super::{Event, Guess, Happening};
use crate::rules::model::{Distance, Fact, Role};

impl Judge<'_> {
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
