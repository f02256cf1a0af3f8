//! Reading and writing the table's records, as a command sees them.

use crate::framework::{Call, Context, Control, Stop, refuse};
use crate::health::Mortality;
use crate::i18n::msg;
use crate::ids::{CreatureId, Place, RequestId};
use crate::records::{
    self, Collection, CreatureRecord, NotLoaded, OlderHistory, Press, PressKind, Rules,
};
use crate::reply::{Button, Reply, Tone};
use crate::rules::book::Spellbook;
use crate::rules::creature::Creature;
use crate::rules::edition::Edition;
use crate::rules::fight::{Combatant, Fight};
use crate::rules::profile::Profile;
use crate::rules::sheet::Sheet;
use crate::table::controls::{Guard, Next};
use crate::table::offers;

/// A creature's history keeps at least this many changes.
pub const MAX_HISTORY: usize = 30;
/// Its own record holds at most this many, so that a hit rewrites little.
const MAX_RECENT_HISTORY: usize = 5;

impl Context<'_> {
    /// The channel whose party and fight count here: a thread's parent, unless it has a fight.
    pub fn here(&mut self) -> Result<Place, NotLoaded> {
        let place = self.place();
        let is_own =
            place.parent.is_none() || self.store.read(&records::fight(place), Option::is_some)?;
        Ok(if is_own { place } else { place.home() })
    }

    pub fn rules(&mut self) -> Result<Rules, NotLoaded> {
        let place = self.place();
        self.store.read(&records::table(place.scope), |table| table.rules(place))
    }

    /// A fight keeps the edition that it began with.
    pub fn edition(&mut self) -> Result<Edition, NotLoaded> {
        let of_table = self.table_edition();
        Ok(self.read_fight(|fight| Some(fight.edition))?.unwrap_or(of_table?))
    }

    pub fn table_edition(&mut self) -> Result<Edition, NotLoaded> {
        let place = self.place();
        self.store.read(&records::table(place.scope), |table| table.edition(place))
    }

    pub fn spellbook(&mut self) -> Result<Spellbook, NotLoaded> {
        let collections = self.spell_collections();
        let mut spellbook = Spellbook::of(self.edition()?);
        for collection in collections? {
            let key = records::spell_list(collection);
            spellbook = self.store.read(&key, |list| spellbook.and(&list.pages))?;
        }
        Ok(spellbook)
    }

    pub fn spell_collections(&mut self) -> Result<Vec<Collection>, NotLoaded> {
        let place = self.place();
        self.store.read(&records::table(place.scope), |table| table.spell_collections(place))
    }

    pub fn mortality(&mut self, creature: CreatureId) -> Result<Mortality, NotLoaded> {
        Ok(match self.rules()? {
            Rules::Basic => Mortality::Revivable,
            Rules::FifthEdition if creature.is_monster() => Mortality::Final,
            Rules::FifthEdition => Mortality::DeathSaves,
        })
    }

    pub fn fight(&mut self) -> Result<Option<Fight>, NotLoaded> {
        self.read_fight(|fight| Some(fight.clone()))
    }

    /// Looks at the fight here, if there is one, without copying it.
    pub fn read_fight<R>(
        &mut self,
        look: impl FnOnce(&Fight) -> Option<R>,
    ) -> Result<Option<R>, NotLoaded> {
        let key = records::fight(self.here()?);
        self.store.read(&key, |fight| fight.as_ref().and_then(look))
    }

    /// The creatures in the fight here, in its order. Empty outside a fight.
    pub fn fighters(&mut self) -> Result<Vec<CreatureId>, NotLoaded> {
        Ok(self.read_fight(|fight| Some(fight.creatures().collect()))?.unwrap_or_default())
    }

    /// Whether a monster is hidden in its own fight, which may be in another channel.
    pub fn is_hidden(&mut self, id: CreatureId) -> Result<bool, NotLoaded> {
        let CreatureId::Monster { channel, .. } = id else { return Ok(false) };
        let key = records::fight(Place::new(self.scope(), channel));
        self.store.read(&key, |fight| {
            fight.as_ref().and_then(|fight| fight.find(id)).is_some_and(|it| it.is_hidden)
        })
    }

    pub fn is_down(&mut self, id: CreatureId) -> Result<bool, NotLoaded> {
        let key = records::creature(self.scope(), id);
        self.store.read(&key, |it| it.creature.vitals.attributes().is_dead())
    }

    pub fn combatant(&mut self, id: CreatureId) -> Result<Option<Combatant>, NotLoaded> {
        self.read_fight(|fight| fight.find(id).cloned())
    }

    pub fn need_fight(&mut self) -> Result<Fight, Stop> {
        if let Some(fight) = self.fight()? {
            return Ok(fight);
        }
        let start =
            offers::button(Guard::Always, Call::new("combat start"), msg!("button-start-fight"));
        Err(Reply::private(msg!("combat-none")).buttons([start]).into())
    }

    /// Whether a creature is in the fight here, and the turns have begun.
    pub fn takes_turns(&mut self, id: CreatureId) -> Result<bool, NotLoaded> {
        let found = self.read_fight(|fight| Some(fight.round() > 0 && fight.find(id).is_some()))?;
        Ok(found == Some(true))
    }

    /// The Next button that every public message gets once the turns have begun, so that no one
    /// scrolls back for it. It is grey, so that it is not taken for the next step of an action.
    pub fn next_button(&mut self) -> Result<Option<Button>, NotLoaded> {
        self.read_fight(|fight| {
            let next = Next { fight: fight.id, step: fight.step() }.button();
            (fight.round() > 0).then_some(Button { tone: Tone::Quiet, ..next })
        })
    }

    /// The guard for a control that names creatures by their [`Context::handle`].
    pub fn guard(&mut self) -> Result<Guard, NotLoaded> {
        Ok(self.read_fight(|fight| Some(Guard::Fight(fight.id)))?.unwrap_or(Guard::Always))
    }

    /// A short spelling for `who` that fits no other creature.
    pub fn handle(&mut self, id: CreatureId) -> Result<String, NotLoaded> {
        let number = self.read_fight(|fight| Some(fight.find(id)?.number))?;
        Ok(number.map_or_else(|| character_handle(id), |number| format!("#{number}")))
    }

    /// The handles of several creatures, as one value for `who` or `as`.
    pub fn handles(&mut self, ids: &[CreatureId]) -> Result<String, NotLoaded> {
        let handles: Result<Vec<_>, _> = ids.iter().map(|&id| self.handle(id)).collect();
        Ok(handles?.join(","))
    }

    /// Runs `work`, and then drops what it wrote and puts back the dice that it drew.
    pub fn dry_run<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        let checkpoint = self.store.checkpoint();
        let dice = self.dice.clone();
        let result = work(self);
        self.store.roll_back(checkpoint);
        self.dice = dice;
        result
    }

    /// A creature's record with its recent history. A character's has its owner set, even if it was
    /// never stored.
    pub fn record(&mut self, id: CreatureId) -> Result<CreatureRecord, NotLoaded> {
        let record = self.store.get(&records::creature(self.scope(), id))?;
        Ok(CreatureRecord { owner: id.player(), ..record })
    }

    /// A creature's record with all its history.
    pub fn whole_record(&mut self, id: CreatureId) -> Result<CreatureRecord, NotLoaded> {
        let older = self.store.get(&records::older_history(self.scope(), id));
        let mut record = self.record(id)?;
        let mut history = older?.history;
        history.append(&mut record.history);
        Ok(CreatureRecord { history, ..record })
    }

    pub fn save(&mut self, id: CreatureId, mut record: CreatureRecord) -> Result<(), NotLoaded> {
        if record.history.len() > MAX_RECENT_HISTORY {
            self.store.update(&records::older_history(self.scope(), id), |older| {
                older.owner = id.player();
                older.history.extend(record.history.drain(..record.history.len() - 1));
                older.trim(MAX_HISTORY).into_iter().for_each(|tally| record.carry(tally));
            })?;
        }
        self.store.put(&records::creature(self.scope(), id), record)
    }

    /// Saves what [`Context::whole_record`] gave. Saving `CreatureRecord::default()` deletes it.
    pub fn save_whole(&mut self, id: CreatureId, record: CreatureRecord) -> Result<(), NotLoaded> {
        self.store.update(&records::older_history(self.scope(), id), |older| {
            older.history.clear();
            if record.history.is_empty() || older.dropped == RequestId::default() {
                *older = OlderHistory::default();
            }
        })?;
        self.save(id, record)
    }

    /// A copy of a creature's sheet, for changing it. To read it, [`Context::profile`] is cheaper.
    pub fn sheet(&mut self, id: CreatureId) -> Result<Option<Sheet>, NotLoaded> {
        let profile = self.stored_profile(id)?;
        Ok((!profile.is_blank()).then(|| profile.sheet().clone()))
    }

    /// A creature's profile in the form that it has now, as under Wild Shape.
    pub fn profile(&mut self, id: CreatureId) -> Result<Profile, NotLoaded> {
        let stored = self.stored_profile(id);
        let key = records::creature(self.scope(), id);
        self.store.read(&key, |record| Ok(stored?.changed_by(&record.creature)))?
    }

    pub fn stored_profile(&mut self, id: CreatureId) -> Result<Profile, NotLoaded> {
        self.store.read(&records::sheet(self.scope(), id), |record| record.sheet.clone())
    }

    pub fn creature(&mut self, id: CreatureId) -> Result<Creature, NotLoaded> {
        self.store.read(&records::creature(self.scope(), id), |record| record.creature.clone())
    }

    pub fn prefetch_with_sheets(&mut self, creatures: &[CreatureId]) -> Result<(), NotLoaded> {
        let sheets = self.prefetch_sheets(creatures.iter().copied());
        self.prefetch(creatures.iter().copied()).and(sheets)
    }

    /// Fetches at once what showing or changing these creatures will need.
    pub fn prefetch(
        &mut self,
        creatures: impl IntoIterator<Item = CreatureId>,
    ) -> Result<(), NotLoaded> {
        let place = self.place();
        let scope = self.scope();
        let mut keys = vec![records::table(scope).0, records::fight(place).0];
        for id in creatures {
            keys.push(records::creature(scope, id).0);
            keys.extend(id.player().map(|user| records::member(scope, user).0));
        }
        self.store.prefetch(keys)
    }

    pub fn prefetch_sheets(
        &mut self,
        creatures: impl IntoIterator<Item = CreatureId>,
    ) -> Result<(), NotLoaded> {
        let scope = self.scope();
        self.store.prefetch(creatures.into_iter().map(|id| records::sheet(scope, id).0))
    }

    /// Fetches at once the older histories that one more change will add to.
    pub fn prefetch_spills(&mut self, creatures: &[CreatureId]) -> Result<(), NotLoaded> {
        let scope = self.scope();
        let mut keys = Vec::new();
        for &id in creatures {
            let length = self.store.read(&records::creature(scope, id), |it| it.history.len())?;
            if length >= MAX_RECENT_HISTORY {
                keys.push(records::older_history(scope, id).0);
            }
        }
        self.store.prefetch(keys)
    }

    pub fn prefetch_histories(&mut self, creatures: &[CreatureId]) -> Result<(), NotLoaded> {
        let scope = self.scope();
        let older =
            self.store.prefetch(creatures.iter().map(|&id| records::older_history(scope, id).0));
        self.prefetch(creatures.iter().copied()).and(older)
    }
}

/// A spelling for `who` that names one of a member's characters, in a fight or outside one.
pub(super) fn character_handle(id: CreatureId) -> String {
    format!("<@{}.{}>", id.player().unwrap_or_default(), id.slot())
}

/// Refuses a button that works once for each member, if they have pressed it before.
pub fn press_once(cx: &mut Context, press: Press) -> Result<(), Stop> {
    let me = cx.me();
    let is_first = cx.store.update(&records::undo_stack(cx.scope(), me), |stack| {
        stack.owner = me;
        stack.press(press)
    })?;
    match press.kind {
        _ if is_first => Ok(()),
        PressKind::Reveal => refuse(msg!("roll-already-revealed")),
        PressKind::Damage | PressKind::Heal => refuse(msg!("roll-already-applied")),
        PressKind::Push => refuse(msg!("game-already-pushed")),
        PressKind::Offer | PressKind::Award => refuse(msg!("fault-duplicate")),
    }
}
