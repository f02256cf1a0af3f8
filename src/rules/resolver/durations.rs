//! How long a condition that is being given will last, and whose turns count it down.

use super::Resolver;
use super::frame::Frame;
use crate::rules::creature::Condition;
use crate::rules::model::{Edge, Ends, Gift, Role};

impl Resolver<'_> {
    /// Sets when a gift ends: by its own line, or else with the condition or the activity that gives
    /// it. Returns false if it depends on a concentration that has ended already.
    pub(super) fn set_duration(
        &self,
        frame: &Frame,
        gift: &Gift,
        condition: &mut Condition,
    ) -> bool {
        let at = frame.recipient;
        if let Some(ends) = gift.ends {
            self.set_end(condition, at, ends);
            // It still ends with the concentration, if that ends first.
            if let Some(held) = self.concentration_on(frame)
                && ends != Ends::WhenRemoved
            {
                condition.held_by = frame.source;
                condition.since = held.since;
            }
        } else if let Some((_, parent)) = frame.condition {
            self.end_with_parent(frame, parent, condition);
        } else if let Some(activity) = frame.used.map(|used| &used.activity) {
            if activity.needs_concentration {
                let user = frame.you.map(|you| &self.scene.creatures[you].creature);
                let Some(held) = user.and_then(|it| it.concentration()) else { return false };
                condition.held_by = frame.source;
                condition.since = held.since;
                condition.lasts = activity.lasts;
            } else if let Some(rounds) = activity.lasts {
                self.set_end(condition, at, Ends::After(rounds));
            }
        }
        true
    }

    /// Makes a condition last as long as the one whose trigger or action gives it.
    fn end_with_parent(&self, frame: &Frame, parent: &Condition, condition: &mut Condition) {
        condition.held_by = parent.held_by;
        condition.since = parent.since;
        condition.lasts = parent.lasts;
        condition.rounds = parent.rounds;
        condition.counts_at_start = parent.counts_at_start;
        if parent.rounds.is_some() {
            let bearer = self.scene.creatures[frame.recipient].id;
            let whose = parent.counts_turns_of.or(frame.id_of(Role::You, self.scene));
            condition.counts_turns_of = whose.filter(|it| *it != bearer);
        }
    }

    pub(super) fn set_end(&self, condition: &mut Condition, at: usize, ends: Ends) {
        let bearer = self.scene.creatures[at].id;
        let source = condition.source.unwrap_or(bearer);
        let acting = self.scene.turn.as_ref().and_then(|acting| acting.first().copied());
        let (rounds, whose, edge) = match ends {
            Ends::WhenRemoved => return,
            // Out of its source's turn, counting the source's turns would cut the first round short.
            Ends::After(rounds) if acting.is_some() && !self.scene.has_turn(source) => {
                (rounds, bearer, Edge::End)
            }
            Ends::After(rounds) => (rounds, source, Edge::Start),
            // Where several share a turn, the source may end its part before the others do.
            Ends::ThisTurn if self.scene.has_turn(source) => (1, source, Edge::End),
            Ends::ThisTurn => (1, acting.unwrap_or(source), Edge::End),
            Ends::NextTurn(role, edge) => {
                let whose = if role == Role::Source { source } else { bearer };
                // The end of a turn that is going on is not the end of the next one.
                let is_under_way = edge == Edge::End && self.scene.has_turn(whose);
                (1 + u32::from(is_under_way), whose, edge)
            }
        };
        condition.rounds = Some(rounds);
        condition.counts_at_start = edge == Edge::Start;
        condition.counts_turns_of = (whose != bearer).then_some(whose);
    }
}
