//! Who is in the fight that is forecast, and how they stand.

use crate::health::{Mortality, Vitals};
use crate::ids::{ChannelId, CreatureId, RequestId, UserId};
use crate::rules::book::Spellbook;
use crate::rules::creature::{Condition, Creature, IN_LAIR};
use crate::rules::profile::Profile;
use crate::rules::resolver::{Participant, Scene};

/// The side that a scenario lacks, and that a forecast cannot do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lack {
    Party,
    Foes,
}

#[derive(Clone, Debug, Default)]
pub struct Scenario {
    pub spellbook: Spellbook,
    /// In the order of their turns, if those have begun.
    pub entrants: Vec<Entrant>,
    pub underway: Option<Underway>,
    /// The id of the latest change to any of them. The forecast's own changes count on from it.
    pub change: RequestId,
}

#[derive(Clone, Debug)]
pub struct Entrant {
    pub id: CreatureId,
    pub creature: Creature,
    /// Its own sheet, even while it is in another form.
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

impl Scenario {
    pub fn new(spellbook: Spellbook) -> Self {
        Self { spellbook, ..Self::default() }
    }

    /// Adds a character who belongs to no table, and is fully rested.
    pub fn add_character(&mut self, profile: Profile) {
        let id = CreatureId::Player(UserId(self.entrants.len() as u64 + 1));
        self.entrants.push(Entrant { id, creature: rested(&profile), profile, is_foe: false });
    }

    /// Adds monsters that are in no fight yet.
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
        if self.playing().all(|it| it.id.is_monster()) {
            return Err(Lack::Party);
        }
        if !self.playing().any(|it| it.is_foe) {
            return Err(Lack::Foes);
        }
        Ok(())
    }

    /// Whether a creature has slots, and no spell to cast with them.
    pub fn lacks_spells(&self, entrant: &Entrant) -> bool {
        let sheet = &entrant.profile;
        let has_slots = !sheet.slots.is_empty() || sheet.pact_slots.is_some();
        let known = sheet.known_spells(&self.spellbook);
        has_slots && known.iter().all(|page| page.activity().level == Some(0))
    }

    /// The entrants who take part.
    pub(super) fn playing(&self) -> impl Iterator<Item = &Entrant> {
        self.entrants.iter().filter(|it| it.has_sheet())
    }

    /// The scene as each fight begins. Its creatures are in the order of [`Self::playing`].
    pub(super) fn scene(&self) -> Scene {
        let creatures: Vec<_> = self.playing().map(|it| self.participant(it)).collect();
        let with_auras = creatures.iter().filter(|it| !it.id.is_monster() && it.has_aura());
        let auras = with_auras.map(|it| it.id).collect();
        Scene { creatures, auras, change: self.change, ..Scene::default() }
    }

    /// Even at a table with the basic rules, a forecast has death saves.
    fn participant(&self, entrant: &Entrant) -> Participant {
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
    /// Whether it has an AC, HP, and scores or actions. Without those it takes no part.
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
