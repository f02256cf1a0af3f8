//! The members whom a fight mentions, and how one of them is erased from it.

use super::{Combatant, Fight, PassedTurn};
use crate::ids::{CreatureId, UserId};

impl Fight {
    /// Everyone whose id or name it holds. Without `..`, so that a new field is not overlooked.
    pub fn members(&self) -> impl Iterator<Item = UserId> {
        let Self {
            gm,
            order,
            past,
            departed,
            id: _,
            edition: _,
            arrivals: _,
            round: _,
            turn: _,
            step: _,
            is_any_order: _,
            shared: _,
        } = self;
        let players = order.iter().filter_map(|combatant| {
            let Combatant {
                creature,
                owner,
                number: _,
                name: _,
                initiative: _,
                bonus: _,
                group: _,
                is_hidden: _,
                is_marker: _,
                actions: _,
            } = combatant;
            creature.player().or(*owner)
        });
        let ticks = past.iter().flat_map(|turn| &turn.ticks);
        let passed = past.iter().flat_map(PassedTurn::creatures).filter_map(CreatureId::player);
        players
            .chain(*gm)
            .chain(passed)
            .chain(departed.people())
            .chain(ticks.flat_map(|(id, diff)| diff.people().chain(id.player())))
    }

    /// Takes out a member, their characters and their summons.
    pub fn erase(&mut self, user: UserId) {
        self.gm.take_if(|gm| *gm == user);
        let theirs = self.run_by(user);
        self.remove_for_good(|id| id.player() == Some(user) || theirs.contains(&id));
        let ticks = self.past.iter_mut().flat_map(|turn| &mut turn.ticks);
        ticks.for_each(|(_, diff)| diff.erase(user));
    }
}
