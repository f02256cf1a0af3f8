//! Whether the damage that a creature takes is that of a nonmagical attack, and of a silvered one.

use super::frame::Frame;
use super::judge::Judge;
use super::{Guess, Participant, Scene};
use crate::health::Hit;
use crate::rules::action::Harm;
use crate::rules::edition::Edition;
use crate::rules::model::{Activity, Effect, Fact, tags, without_riders};
use crate::rules::prose::PHYSICAL_TYPES;
use crate::rules::sheet::Sheet;

impl Hit {
    /// Whether any of it has a type that weapons deal.
    pub fn is_of_a_weapon(&self) -> bool {
        self.amounts.keys().flatten().any(|it| PHYSICAL_TYPES.contains(&it.0.as_str()))
    }
}

impl Sheet {
    /// Whether it has a defense that some weapons get past.
    pub fn minds_the_weapon(&self) -> bool {
        self.traits.limited_defenses.iter().any(|it| it.from != Harm::Spells)
    }
}

impl Participant {
    /// Whether it has such a defense, for all that the table knows.
    pub fn may_mind_the_weapon(&self) -> bool {
        let is_of_2014 = [self.edition, self.profile.edition].contains(&Edition::Of2014);
        is_of_2014 && self.profile.traits.cr.is_some() || self.profile.minds_the_weapon()
    }
}

impl Scene {
    /// Whether to ask what weapon has hit a creature. Once one monster of a fight minds, it is asked
    /// for all of them alike, so that the question does not tell the table which.
    pub(super) fn asks_about_the_weapon(&self, victim: usize) -> bool {
        let victim = &self.creatures[victim];
        victim.profile.minds_the_weapon() || self.do_weapons_matter && victim.may_mind_the_weapon()
    }
}

impl Judge<'_> {
    /// Makes the guesses about a weapon, whether or not anything depends on them.
    pub(super) fn ask_about_the_weapon(&mut self, frame: &Frame, victim: usize) {
        if self.is_nonmagical_attack(frame, victim) {
            self.is_silvered(frame, victim);
        }
    }

    /// In this frame, `target` is whoever deals the damage.
    pub(super) fn is_nonmagical_attack(&mut self, frame: &Frame, victim: usize) -> bool {
        let roll = frame.roll;
        let is_magical =
            |it: &Activity| it.has_tag(tags::MAGICAL) || it.has_tag(tags::MAGICAL_WEAPON);
        if roll.distance.is_none() && !roll.is_by_hand
            || roll.spell_level.is_some()
            || roll.activity.is_some_and(is_magical)
        {
            return false;
        }
        let enchants = |effect: &Effect| *effect == Effect::MagicalAttacks;
        if let Some(attacker) = frame.target.filter(|at| *at != victim)
            && !roll.is_by_hand
            && !self.in_force(frame, attacker, Some(victim), enchants).is_empty()
        {
            return false;
        }
        self.is_weapon_known(frame)
            || self.guess_of_weapon(Fact::NonmagicalAttack, frame, victim, true)
    }

    pub(super) fn is_silvered(&mut self, frame: &Frame, victim: usize) -> bool {
        frame.roll.activity.is_some_and(|it| it.has_tag(tags::SILVERED))
            || !self.is_weapon_known(frame)
                && self.guess_of_weapon(Fact::Silvered, frame, victim, false)
    }

    /// Whether the table has said that typed damage is a magical weapon's.
    pub(super) fn is_called_magical(&self, frame: &Frame) -> bool {
        let whose = frame.target.or(frame.you).map(|at| self.scene.creatures[at].id);
        let says_so = |it: &Guess| {
            it.fact == Fact::NonmagicalAttack && Some(it.creature) == whose && !it.is_true
        };
        frame.roll.is_by_hand && self.answers.guesses.iter().any(says_so)
    }

    /// Whether the attack's tags or a stat block say what the weapon is, so that nothing need be
    /// guessed.
    fn is_weapon_known(&self, frame: &Frame) -> bool {
        let Some(attack) = frame.roll.activity else { return false };
        let is_of_stat_block = |attacker: usize| {
            let profile = &self.scene.creatures[attacker].profile;
            let name = without_riders(&attack.name);
            profile.traits.cr.is_some() && profile.activity(name).is_some()
        };
        [tags::NONMAGICAL, tags::SILVERED, tags::ADAMANTINE].iter().any(|tag| attack.has_tag(tag))
            || frame.target.is_some_and(is_of_stat_block)
    }

    /// The guess is kept for the attacker alone, so that one answer holds for all its targets.
    fn guess_of_weapon(
        &mut self,
        fact: Fact,
        frame: &Frame,
        victim: usize,
        is_likely: bool,
    ) -> bool {
        let whose = frame.target.unwrap_or(victim);
        self.guess(fact, whose, whose, is_likely)
    }
}
