//! The fight that is going on in a channel, and what undoing a change to it needs.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{CreatureRecord, Key, Kind, Lifetime, NotLoaded, People, Transaction};
use crate::ids::{CreatureId, Place, RequestId, Scope, UserId};
use crate::rules::fight::Fight;
use crate::rules::sheet::Sheet;

/// A fight on both sides of a change to who is in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FightChange {
    pub before: Option<Fight>,
    pub after: Option<Fight>,
    /// The monsters that left, with their whole histories.
    pub monsters: Vec<(CreatureId, CreatureRecord, Option<Sheet>)>,
}

pub fn fight(place: Place) -> Key<Option<Fight>> {
    Key::new(format!("{}/fight/{}", place.scope, place.channel))
}

/// Up to `limit` of a server's fights, with their places. With `naming`, only those that name that member.
pub fn fights(
    store: &mut Transaction,
    scope: Scope,
    naming: Option<UserId>,
    limit: usize,
) -> Result<Vec<(Place, Fight)>, NotLoaded> {
    let prefix = format!("{scope}/fight/");
    let needle = naming.map(|user| user.to_string()).unwrap_or_default();
    let found = store.search::<Option<Fight>>(&prefix, &needle, limit)?;
    let placed = found.into_iter().filter_map(|(key, fight)| {
        let channel = key.strip_prefix(&prefix)?.parse().ok()?;
        Some((Place::new(scope, channel), fight?))
    });
    Ok(placed.collect())
}

pub fn fight_change(scope: Scope, change: RequestId) -> Key<FightChange> {
    Key::new(format!("{scope}/fight-change/{change}"))
}

impl Kind for Option<Fight> {
    const LIFETIME: Lifetime = Lifetime::Permanent;

    fn people(&self) -> People {
        self.iter().flat_map(Fight::members).collect()
    }

    fn export(&self, user: UserId) -> Value {
        let all = || self.iter().flat_map(Fight::order);
        let summons = all().filter(|each| each.owner == Some(user)).map(|summon| &*summon.name);
        json!({
            "kind": "fight",
            "you_started_it": self.as_ref().is_some_and(|fight| fight.gm == Some(user)),
            "you": all().filter(|each| each.creature.player() == Some(user)).collect::<Vec<_>>(),
            "your_summons": summons.collect::<Value>(),
        })
    }

    fn erase(&mut self, user: UserId) {
        if let Some(fight) = self {
            fight.erase(user);
        }
    }
}

impl Kind for FightChange {
    const LIFETIME: Lifetime = Lifetime::OneHour;

    fn upgrade(&mut self) {
        self.monsters.iter_mut().for_each(|(_, record, _)| record.upgrade());
    }

    fn people(&self) -> People {
        let Self { before, after, monsters } = self;
        let in_histories = monsters.iter().flat_map(|(_, record, _)| record.people());
        before.people().into_iter().chain(after.people()).chain(in_histories).collect()
    }

    fn export(&self, user: UserId) -> Value {
        let Self { before, after: _, monsters: _ } = self;
        json!({ "kind": "a fight as it was, kept an hour for undo", "fight": before.export(user) })
    }

    /// Both sides change as the fight itself does, so the change can still be undone.
    fn erase(&mut self, user: UserId) {
        let Self { before, after, monsters } = self;
        let theirs = before.as_ref().map(|fight| fight.run_by(user)).unwrap_or_default();
        monsters.retain(|(id, _, _)| !theirs.contains(id));
        monsters.iter_mut().for_each(|(_, record, _)| record.erase(user));
        before.erase(user);
        after.erase(user);
    }
}
