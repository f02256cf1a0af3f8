//! What a creature has used in one turn. Those uses are counted under keys that name the turn, so
//! passing a turn need not write to everyone who might have used something in it.

use super::{Creature, IN_ZONE};
use crate::ids::RequestId;
use crate::rules::action::Timing;
use crate::rules::format::Word;

/// The key of a creature's reaction. It names no turn, since it lasts until the creature's own.
pub const REACTION: &str = "\nreaction";
/// Separates a counter from its turn. It is safe for that, since no folded name has a line break.
const BEFORE_TURN: char = '\n';

/// The key that counts uses in one turn. A turn is named by the change that began it.
pub fn turn_key(counter: &str, turn: RequestId) -> String {
    // Every attack makes a few of these, and `format!` takes three times as long.
    let mut key = String::with_capacity(counter.len() + 21);
    key.push_str(counter);
    key.push(BEFORE_TURN);
    let mut unit = 10_u64.pow(turn.0.checked_ilog10().unwrap_or_default());
    while unit > 0 {
        key.push(char::from(b'0' + (turn.0 / unit % 10) as u8));
        unit /= 10;
    }
    key
}

/// Counts whether a zone has struck a creature in a turn.
pub fn zone_key(zone: &str, turn: RequestId) -> String {
    turn_key(&format!("{IN_ZONE} {zone}"), turn)
}

/// The counter and the turn that a [`turn_key`] was made of.
pub fn split_turn_key(key: &str) -> Option<(&str, &str)> {
    let end = key.bytes().position(|byte| byte == BEFORE_TURN as u8)?;
    (end > 0).then(|| (&key[..end], &key[end + 1..]))
}

fn turn_of(key: &str) -> Option<&str> {
    split_turn_key(key).map(|(_, turn)| turn)
}

/// `None` for what a turn does not run out of.
fn key_of(timing: Timing, turn: RequestId) -> Option<String> {
    match timing {
        Timing::Reaction => Some(REACTION.to_owned()),
        Timing::Action | Timing::Bonus => Some(turn_key(timing.word(), turn)),
        Timing::Trait | Timing::Legendary => None,
    }
}

impl Creature {
    /// Notes that it has used its action, its bonus action or its reaction.
    pub fn note_taken(&mut self, timing: Timing, turn: RequestId) {
        if let Some(key) = key_of(timing, turn) {
            // Actions are counted, since a feature can give one back.
            let earlier = if timing == Timing::Action { self.spent(&key) } else { 0 };
            self.set_spent(&key, earlier + 1);
        }
    }

    pub fn has_taken(&self, timing: Timing, turn: RequestId) -> bool {
        if self.spent.is_empty() {
            return false;
        }
        match timing {
            Timing::Reaction => self.spent(REACTION) > 0,
            _ => key_of(timing, turn).is_some_and(|key| self.spent(&key) > 0),
        }
    }

    /// Drops the counts of turns other than this key's.
    pub(super) fn forget_turns_before(&mut self, key: &str) {
        if let Some(turn) = turn_of(key) {
            self.spent.retain(|other, _| turn_of(other).is_none_or(|its| its == turn));
        }
    }

    /// Whether they differ in nothing but what they have used of a turn, which no history lists.
    pub fn is_like(&self, other: &Self) -> bool {
        let Self { vitals, defenses, conditions, spent, saves_due } = self;
        let lasts = |(key, _): &(&String, &u32)| !key.contains(BEFORE_TURN);
        *vitals == other.vitals
            && *defenses == other.defenses
            && *conditions == other.conditions
            && *saves_due == other.saves_due
            && spent.iter().filter(lasts).eq(other.spent.iter().filter(lasts))
    }
}
