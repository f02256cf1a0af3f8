//! Who is in the fight that is forecast, and how they stand.

use super::Lack;
use crate::health::{Mortality, Vitals};
use crate::ids::{ChannelId, CreatureId, RequestId, UserId};
use crate::rules::book::Spellbook;
use crate::rules::creature::{Condition, Creature, IN_LAIR};
use crate::rules::profile::Profile;
use crate::rules::resolver::Participant;

#[derive(Clone, Debug, Default)]
pub struct Lineup {
    pub spellbook: Spellbook,
    /// In the order of their turns, if those have begun.
    pub entrants: Vec<Entrant>,
    pub underway: Option<Underway>,
    /// No change that has been made to any of them is later.
    pub change: RequestId,
}

#[derive(Clone, Debug)]
pub struct Entrant {
    pub id: CreatureId,
    pub creature: Creature,
    /// As it is stored, whatever form it has for now.
    pub profile: Profile,
    pub is_foe: bool,
}

/// The turn that is going on. What is left of it is played first.
#[derive(Clone, Debug)]
pub struct Underway {
    pub acting: Vec<CreatureId>,
    /// The first of those whose turns follow.
    pub next: Option<CreatureId>,
    pub turn_began: RequestId,
}

impl Lineup {
    pub fn new(spellbook: Spellbook) -> Self {
        Self { spellbook, ..Self::default() }
    }

    /// One who belongs to no table, and is fully rested.
    pub fn add_character(&mut self, profile: Profile) {
        let id = CreatureId::Player(UserId(self.entrants.len() as u64 + 1));
        self.entrants.push(Entrant { id, creature: rested(&profile), profile, is_foe: false });
    }

    /// Monsters that are in no fight yet.
    pub fn add_foes(&mut self, profile: &Profile, count: usize, is_in_lair: bool) {
        let mut creature = rested(profile);
        if is_in_lair {
            let edition = self.spellbook.edition;
            let lair = Condition { edition, ..Condition::named(IN_LAIR) };
            creature.conditions.0.insert(IN_LAIR.to_owned(), lair);
        }
        for _ in 0..count {
            let number = self.entrants.len() as u32 + 1;
            self.entrants.push(Entrant {
                id: CreatureId::Monster { channel: ChannelId(0), fight: RequestId(0), number },
                creature: creature.clone(),
                profile: profile.clone(),
                is_foe: true,
            });
        }
    }

    pub fn check(&self) -> Result<(), Lack> {
        let playing = || self.entrants.iter().filter(|it| it.has_sheet());
        if !playing().any(|it| !it.id.is_monster()) {
            return Err(Lack::Party);
        }
        if playing().any(|it| it.is_foe) { Ok(()) } else { Err(Lack::Foes) }
    }

    /// Whether a creature has slots, and no spell to cast with them.
    pub fn lacks_spells(&self, entrant: &Entrant) -> bool {
        let sheet = &entrant.profile;
        let has_slots = !sheet.slots.is_empty() || sheet.pact_slots.is_some();
        let known = sheet.known_spells(&self.spellbook);
        has_slots && known.iter().all(|page| page.activity().level == Some(0))
    }

    /// Even at a table with the basic rules, a forecast has death saves.
    pub(super) fn participant(&self, entrant: &Entrant) -> Participant {
        let is_monster = entrant.id.is_monster();
        Participant {
            id: entrant.id,
            creature: entrant.creature.clone(),
            profile: entrant.profile.clone().changed_by(&entrant.creature),
            mortality: if is_monster { Mortality::Final } else { Mortality::DeathSaves },
            edition: self.spellbook.edition,
            is_foe: entrant.is_foe,
            is_alone: false,
        }
    }
}

impl Entrant {
    /// Whether enough is known of it. One of whom too little is known takes no part.
    pub fn has_sheet(&self) -> bool {
        let sheet = &self.profile;
        sheet.ac.is_some()
            && self.creature.vitals.max_health() > 0.0
            && !(sheet.scores.is_empty() && sheet.actions.is_empty())
    }
}

fn rested(profile: &Profile) -> Creature {
    let vitals = Vitals::new(profile.max_hp.into());
    Creature { vitals, defenses: profile.defenses.clone(), ..Creature::default() }
}
