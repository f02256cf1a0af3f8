//! What one member has done lately: changes that they can undo, and buttons that work only once.

use std::collections::{BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::resolution::Ordered;
use super::{ChangeKind, Holder, Key, Kind, Lifetime, People};
use crate::ids::{ChannelId, CreatureId, RequestId, Scope, UserId, grouped};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct UndoStack {
    pub owner: UserId,
    /// The changes that have not been undone, oldest first.
    pub changes: VecDeque<UndoStep>,
    pressed: BTreeSet<Press>,
    /// Presses on this roll and older ones are no longer kept, so they all count as made.
    horizon: RequestId,
    /// The last check or call that they rolled for. It changes no creature, so no history has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last_call: Option<RequestId>,
    /// Oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reactions: Vec<Reaction>,
}

/// Something used in answer to another member's change. It becomes part of that change, so it has
/// no [`UndoStep`] of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reaction {
    /// The request that made it.
    pub id: RequestId,
    pub name: String,
    pub resolution: RequestId,
    /// `None` for one that cannot be taken back by itself.
    pub way_back: Option<WayBack>,
}

/// Where a reaction stands in its resolution, so that it can be taken out again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WayBack {
    /// Its place among its resolution's amendments.
    pub amended: usize,
    pub roll: Ordered,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UndoStep {
    pub id: RequestId,
    #[serde(rename = "deed")]
    pub kind: ChangeKind,
    /// The creatures that it did change.
    #[serde(with = "grouped")]
    pub targets: Vec<CreatureId>,
    /// Those that only took part in it, as one who attacks or is missed does.
    #[serde(default, with = "grouped", skip_serializing_if = "Vec::is_empty")]
    pub others: Vec<CreatureId>,
    /// The purses that it changed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub purses: Vec<Holder>,
    /// Where the fight is, if it changed one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub channel: Option<ChannelId>,
    /// The press that made it, which undoing gives back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub press: Option<Press>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Press {
    pub roll: RequestId,
    pub kind: PressKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PressKind {
    /// Damage and Half are one choice.
    Damage,
    Heal,
    Reveal,
    Offer,
    Push,
    /// Here [`Press::roll`] is the id of the fight whose XP was awarded.
    Award,
}

impl UndoStep {
    /// A step that has changed nothing yet.
    pub fn new(id: RequestId, kind: ChangeKind) -> Self {
        Self {
            id,
            kind,
            targets: Vec::new(),
            others: Vec::new(),
            purses: Vec::new(),
            channel: None,
            press: None,
        }
    }

    /// The members whose characters or purses it names.
    pub(super) fn people(&self) -> impl Iterator<Item = UserId> {
        let Self { targets, others, purses, id: _, kind: _, press: _, channel: _ } = self;
        let players = targets.iter().chain(others).filter_map(|id| id.player());
        players.chain(purses.iter().filter_map(|holder| holder.player()))
    }

    /// Takes a member's characters and purses out of it.
    pub(super) fn erase(&mut self, user: UserId) {
        let Self { targets, others, purses, id: _, kind: _, press: _, channel: _ } = self;
        targets.retain(|target| target.player() != Some(user));
        others.retain(|other| other.player() != Some(user));
        purses.retain(|holder| holder.player() != Some(user));
    }

    fn has_purse_of(&self, user: UserId) -> bool {
        self.purses.iter().any(|holder| holder.player() == Some(user))
    }

    /// The creatures whose histories have an entry for it.
    pub fn creatures(&self) -> Vec<CreatureId> {
        let others = self.others.iter().filter(|it| !self.targets.contains(it));
        self.targets.iter().chain(others).copied().collect()
    }
}

impl UndoStack {
    const MAX_CHANGES: usize = 30;
    const MAX_REACTIONS: usize = 10;
    const MAX_PRESSES: usize = 100;

    pub fn remember(&mut self, change: UndoStep) {
        if self.changes.len() >= Self::MAX_CHANGES {
            // An old turn goes first, so that a GM's many turns do not push out the hits between them.
            let mut older = self.changes.iter().take(Self::MAX_CHANGES / 2);
            let turn = older.position(|it| it.kind == ChangeKind::Turn);
            self.changes.remove(turn.unwrap_or_default());
        }
        self.changes.push_back(change);
    }

    pub fn remember_reaction(&mut self, reaction: Reaction) {
        if self.reactions.len() >= Self::MAX_REACTIONS {
            self.reactions.remove(0);
        }
        self.reactions.push(reaction);
    }

    /// The last reaction, unless a step has followed it.
    pub fn take_last_reaction(&mut self) -> Option<Reaction> {
        let last_step = self.changes.back().map(|step| step.id);
        self.reactions.pop_if(|reaction| Some(reaction.id) > last_step)
    }

    pub fn take_back(&mut self, id: RequestId) -> Option<UndoStep> {
        let position = self.changes.iter().position(|change| change.id == id)?;
        let change = self.changes.remove(position)?;
        if let Some(press) = &change.press {
            self.pressed.remove(press);
        }
        Some(change)
    }

    /// Notes a press, and tells whether it is the first of its kind on that roll.
    pub fn press(&mut self, press: Press) -> bool {
        let is_first = press.roll > self.horizon && self.pressed.insert(press);
        if self.pressed.len() > Self::MAX_PRESSES {
            self.horizon = self.pressed.pop_first().map_or(self.horizon, |oldest| oldest.roll);
        }
        is_first
    }
}

pub fn undo_stack(scope: Scope, user: UserId) -> Key<UndoStack> {
    Key::new(format!("{scope}/trail/{user}"))
}

impl Kind for UndoStack {
    const LIFETIME: Lifetime = Lifetime::Permanent;

    fn people(&self) -> People {
        let Self { owner, changes, pressed: _, horizon: _, last_call: _, reactions: _ } = self;
        changes.iter().flat_map(UndoStep::people).chain([*owner]).collect()
    }

    fn export(&self, user: UserId) -> Value {
        let Self { owner, changes, pressed, horizon: _, last_call: _, reactions: _ } = self;
        let is_own = *owner == user;
        let changes = changes.iter().filter(|c| {
            is_own || c.has_purse_of(user) || c.targets.iter().any(|id| id.player() == Some(user))
        });
        let changes: Vec<_> =
            changes.map(|c| json!({ "change": c.id.to_string(), "deed": c.kind })).collect();
        if is_own {
            json!({ "kind": "what you can undo", "changes": changes, "pressed": pressed })
        } else {
            json!({ "kind": "changes to you that another can undo", "changes": changes })
        }
    }

    fn erase(&mut self, user: UserId) {
        let Self { owner, changes, pressed: _, horizon: _, last_call: _, reactions: _ } = self;
        // Undoing the other half of a gift would make or lose coins.
        changes.retain(|change| change.kind != ChangeKind::Loot || !change.has_purse_of(user));
        for change in changes {
            change.erase(user);
        }
        if *owner == user {
            *self = Self::default();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_press_that_is_no_longer_kept_still_cannot_be_repeated() {
        let press = |roll| Press { roll: RequestId(roll), kind: PressKind::Damage };
        let mut stack = UndoStack::default();
        assert!((1..=300).all(|roll| stack.press(press(roll))));
        assert!((1..=300).all(|roll| !stack.press(press(roll))));
        assert_eq!(stack.pressed.len(), UndoStack::MAX_PRESSES);
    }
}
