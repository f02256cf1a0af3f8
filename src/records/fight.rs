//! The fight that is going on in a channel, and what undoing a change to it needs.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{CreatureRecord, Key, Kind, Lifetime, NotLoaded, People, Transaction, UndoStep};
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
    /// Set if this change ended the fight. A fight can be brought back for a month, by when the
    /// step may have left its author's undo stack, so a copy is kept here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ending: Option<Ending>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    pub by: UserId,
    pub step: UndoStep,
}

/// How many of the fights that one member has ended in one server can be brought back.
const MAX_ENDED: usize = 20;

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

/// The end of a channel's last fight, until the next one starts there.
pub fn ended_fight(place: Place) -> Key<FightChange> {
    Key::new(format!("{}/fight-ended/{}", place.scope, place.channel))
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
            "your_damage_to_foes_that_left": self.as_ref().map(|it| it.departed.damage.of_member(user)),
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

    fn lifetime(&self) -> Lifetime {
        match &self.ending {
            Some(ending) => Lifetime::Month { owner: ending.by, most: MAX_ENDED },
            None => Self::LIFETIME,
        }
    }

    fn upgrade(&mut self) {
        self.monsters.iter_mut().for_each(|(_, record, _)| record.upgrade());
    }

    fn people(&self) -> People {
        let Self { before, after, monsters, ending } = self;
        let mut people = before.people();
        people.extend(after.people());
        people.extend(monsters.iter().flat_map(|(_, record, _)| record.people()));
        if let Some(Ending { by, step }) = ending {
            people.insert(*by);
            people.extend(step.people());
        }
        people.remove(&UserId::default());
        people
    }

    fn export(&self, user: UserId) -> Value {
        let Self { before, after: _, monsters: _, ending: _ } = self;
        json!({ "kind": "a fight as it was, kept for undo", "fight": before.export(user) })
    }

    /// Both sides change as the fight itself does, so the change can still be undone.
    fn erase(&mut self, user: UserId) {
        let Self { before, after, monsters, ending } = self;
        if let Some(Ending { by, step }) = ending {
            step.erase(user);
            if *by == user {
                *by = UserId::default();
            }
        }
        let theirs = before.as_ref().map(|fight| fight.run_by(user)).unwrap_or_default();
        monsters.retain(|(id, _, _)| !theirs.contains(id));
        monsters.iter_mut().for_each(|(_, record, _)| record.erase(user));
        before.erase(user);
        after.erase(user);
    }
}
