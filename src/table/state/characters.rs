//! A member's characters: which one they play here, and what it is called.
//!
//! Every member has one in slot 0 without making it, which goes by their own name. A sheet's name
//! is its character's. To change a sheet so that it can be undone, use
//! [`Change::set_sheet`](super::change::Change::set_sheet).

use crate::framework::{Context, Stop, refuse};
use crate::i18n::{Text, fold, msg};
use crate::ids::{CreatureId, RequestId, UserId};
use crate::records::{
    self, Character, CreatureRecord, Holder, Member, NotLoaded, Purse, SavedRolls, Seat,
    SheetRecord,
};
use crate::request::Action;
use crate::rules::creature::Creature;
use crate::rules::sheet::Sheet;
use crate::table::display;

pub const MAX_CHARACTERS: usize = 25;
/// How long, in microseconds, a seat's time is left as it is, so that not every hit writes it.
const SEAT_FRESH_FOR: i64 = 60_000_000;

/// A creature that a command is about.
#[derive(Clone, Debug)]
pub struct Target {
    pub id: CreatureId,
    /// Empty for a member who has only ever been picked from a menu.
    pub name: String,
    /// It was named only by a word such as `party`. A command that cannot apply to it skips it, and
    /// is not refused.
    pub is_implied: bool,
}

impl Target {
    pub fn label(&self) -> Text {
        display::name(self.id, &self.name)
    }
}

impl Context<'_> {
    pub fn member(&mut self, user: UserId) -> Result<Member, NotLoaded> {
        self.store.get(&records::member(self.scope(), user))
    }

    /// The character that a member plays in this channel.
    pub fn played_by(&mut self, user: UserId) -> Result<CreatureId, NotLoaded> {
        let home = self.place().home();
        let slots = |member: &Member| (member.playing(home.channel), member.last_chosen);
        let is_of_format_1 =
            |seat: &Option<Seat>| seat.as_ref().is_some_and(|it| !it.name.is_empty());
        let slot = match self.store.read(&records::member(home.scope, user), slots)? {
            (Some(slot), _) | (None, slot @ 0) => slot,
            _ if self.store.read(&records::seat(home, user), is_of_format_1)? => 0,
            (None, last_chosen) => last_chosen,
        };
        Ok(CreatureId::character(user, slot))
    }

    /// The caller's character here. This fixes it for the channel, so that choosing another
    /// character elsewhere no longer changes it.
    pub fn my_character(&mut self) -> Result<Target, NotLoaded> {
        let me = self.played_by(self.me())?;
        let user = self.me();
        let channel = self.place().home().channel;
        let key = records::member(self.scope(), user);
        let is_new_here = self.store.read(&key, |it| it.playing(channel).is_none())?;
        // Saved after the reply, so that a command that only reads does not wait for a write.
        if is_new_here && !matches!(self.request.action, Action::Suggest { .. }) {
            self.store.update_later(key, move |member| {
                member.id = user;
                member.play(channel, member.playing(channel).unwrap_or(me.slot()));
            });
        }
        self.target(me)
    }

    pub fn target(&mut self, id: CreatureId) -> Result<Target, NotLoaded> {
        Ok(Target { id, name: self.name(id)?, is_implied: false })
    }

    /// Sorted by name, so that the rows of a list do not move between two replies.
    pub fn targets_by_name(&mut self, ids: &[CreatureId]) -> Result<Vec<Target>, NotLoaded> {
        let mut targets = ids.iter().map(|&id| self.target(id)).collect::<Result<Vec<_>, _>>()?;
        targets.sort_by_cached_key(|it| (fold(&it.name), it.id));
        Ok(targets)
    }

    pub fn label(&mut self, id: CreatureId) -> Result<Text, NotLoaded> {
        Ok(self.target(id)?.label())
    }

    pub fn name(&mut self, id: CreatureId) -> Result<String, NotLoaded> {
        let Some(user) = id.player() else {
            let key = records::creature(self.scope(), id);
            return self.store.read(&key, |record| record.name.clone());
        };
        let own = self.store.read(&records::member(self.scope(), user), |member| {
            let character = member.characters.iter().find(|it| it.slot == id.slot());
            character.map(|it| it.name.clone()).filter(|name| !name.is_empty())
        })?;
        own.map_or_else(|| self.member_name(user), Ok)
    }

    /// A member's display name. The name that comes with a mention may lack their nickname, so it
    /// is the last resort.
    pub fn member_name(&mut self, user: UserId) -> Result<String, NotLoaded> {
        if user == self.me() {
            return Ok(self.request.actor.name.clone());
        }
        let mut name =
            self.store.read(&records::member(self.scope(), user), |it| it.name.clone())?;
        if name.is_empty() {
            name = self.record(CreatureId::Player(user))?.name;
        }
        if name.is_empty()
            && let Some((_, mentioned)) = self.request.names.iter().find(|(id, _)| *id == user)
        {
            name.clone_from(mentioned);
        }
        Ok(name)
    }

    /// Puts a character's player in this channel's party, as its most recently active member.
    pub fn seat(&mut self, id: CreatureId) -> Result<(), NotLoaded> {
        let Some(user) = id.player() else { return Ok(()) };
        let place = self.here()?;
        let at = self.now;
        let played = self.played_by(user)?;
        self.keep_playing(played)?;
        self.store.update(&records::seat(place, user), |seat| {
            if seat.as_ref().is_none_or(|seat| at - seat.at > SEAT_FRESH_FOR) {
                *seat = Some(Seat { user, name: String::new(), channel: place.channel, at });
            }
        })
    }

    /// The characters of this channel's party, the most recent first.
    pub fn party(&mut self) -> Result<Vec<CreatureId>, NotLoaded> {
        let place = self.here()?;
        let seats = records::party(&mut self.store, place)?;
        self.store.prefetch(seats.iter().map(|seat| records::member(place.scope, seat.user).0))?;
        seats.iter().map(|seat| self.played_by(seat.user)).collect()
    }

    pub fn saved_rolls(&mut self, of: CreatureId) -> Result<Vec<(String, String)>, NotLoaded> {
        Ok(self.store.get(&records::saved(self.scope(), of))?.rolls)
    }

    /// Stores a sheet with no entry in any history. Storing `Sheet::default()` deletes it.
    pub fn save_sheet(&mut self, id: CreatureId, sheet: Sheet) -> Result<(), NotLoaded> {
        let is_gone = sheet == Sheet::default();
        if let Some(user) = id.player() {
            let character = Character { slot: id.slot(), name: sheet.name.clone() };
            self.update_member(user, |member| {
                member.characters.retain(|it| it.slot != id.slot());
                if !is_gone {
                    member.characters.push(character);
                }
                member.characters.sort_by_key(|it| it.slot);
            })?;
        }
        let owner = if is_gone { None } else { id.player() };
        let key = records::sheet(self.scope(), id);
        let is_told = |old: &SheetRecord| old.knows_features || old.sheet.features().is_empty();
        let knows_features = owner.is_some() && self.store.read(&key, is_told)?;
        self.store.put(&key, SheetRecord { owner, sheet: sheet.into(), knows_features })
    }

    fn keep_playing(&mut self, id: CreatureId) -> Result<(), NotLoaded> {
        let Some(user) = id.player() else {
            return Ok(());
        };
        let channel = self.place().home().channel;
        let key = records::member(self.scope(), user);
        if self.store.read(&key, |it| it.playing(channel).is_some())? {
            return Ok(());
        }
        self.update_member(user, |member| member.play(channel, id.slot()))
    }

    fn update_member(
        &mut self,
        user: UserId,
        change: impl FnOnce(&mut Member),
    ) -> Result<(), NotLoaded> {
        let name = self.member_name(user)?;
        let actor = &self.request.actor;
        self.store.update(&records::member(self.scope(), user), |member| {
            member.id = user;
            member.name = name;
            if user == actor.id {
                member.note(actor);
            }
            change(member);
            member.index();
        })
    }
}

/// A member's characters, by slot. Slot 0 is listed only once it has been used.
pub fn list(cx: &mut Context, user: UserId) -> Result<Vec<Target>, NotLoaded> {
    let first = CreatureId::Player(user);
    let mut slots: Vec<_> = cx.member(user)?.characters.iter().map(|it| it.slot).collect();
    let is_used = cx.whole_record(first)?.history.iter().any(|entry| !entry.is_quiet)
        || !cx.saved_rolls(first)?.is_empty();
    if is_used && !slots.contains(&0) {
        slots.insert(0, 0);
    }
    slots.into_iter().map(|slot| cx.target(CreatureId::character(user, slot))).collect()
}

/// Whether a creature has neither a sheet nor a change that stands: still the 100 of 100 that
/// every member starts with.
pub fn is_unset(cx: &mut Context, id: CreatureId) -> Result<bool, NotLoaded> {
    let CreatureId::Player(user) = id else { return Ok(false) };
    let is_new = |it: &CreatureRecord| {
        it.history.iter().all(|entry| !entry.stands()) && it.creature == Creature::default()
    };
    let has_sheet = |it: &Member| it.characters.iter().any(|it| it.slot == 0);
    Ok(cx.store.read(&records::creature(cx.scope(), id), is_new)?
        && !cx.store.read(&records::member(cx.scope(), user), has_sheet)?)
}

/// Refuses a name that another of the same member's characters has.
pub fn check_name(cx: &mut Context, id: CreatureId, name: &str) -> Result<(), Stop> {
    let Some(user) = id.player() else { return Ok(()) };
    let is_taken = |it: &Character| it.slot != id.slot() && fold(&it.name) == fold(name);
    if cx.member(user)?.characters.iter().any(is_taken) {
        return refuse(msg!("character-name-taken", name = name.to_owned()));
    }
    Ok(())
}

/// Finds the caller a slot for a new character, and plays it here. It exists once it has a sheet.
pub fn create(cx: &mut Context) -> Result<CreatureId, Stop> {
    let me = cx.me();
    let slot = match list(cx, me)?.len() {
        0 => 0,
        MAX_CHARACTERS.. => return refuse(msg!("character-too-many", most = MAX_CHARACTERS)),
        _ => cx.member(me)?.last_slot + 1,
    };
    cx.update_member(me, |member| member.last_slot = member.last_slot.max(slot))?;
    let id = CreatureId::character(me, slot);
    choose(cx, id)?;
    Ok(id)
}

/// Makes a character its player's in this channel, and in those where they have not played yet.
pub fn choose(cx: &mut Context, id: CreatureId) -> Result<(), NotLoaded> {
    let Some(user) = id.player() else { return Ok(()) };
    let channel = cx.place().home().channel;
    cx.update_member(user, |member| {
        member.play(channel, id.slot());
        member.last_chosen = id.slot();
    })?;
    cx.seat(id)
}

/// False for a monster that has left its fight and for a deleted character, neither of which may be
/// stored again.
pub fn exists(cx: &mut Context, id: CreatureId) -> Result<bool, NotLoaded> {
    Ok(match id.player() {
        Some(user) => {
            id.slot() == 0 || cx.member(user)?.characters.iter().any(|it| it.slot == id.slot())
        }
        None => cx
            .store
            .read(&records::creature(cx.scope(), id), |it| *it != CreatureRecord::default())?,
    })
}

/// Whether it is still the creature that an earlier request was about.
pub fn exists_since(
    cx: &mut Context,
    id: CreatureId,
    request: RequestId,
) -> Result<bool, NotLoaded> {
    match id {
        CreatureId::Player(user) => Ok(cx.member(user)?.first_deleted_by < Some(request)),
        _ => exists(cx, id),
    }
}

/// Deletes all the records of a creature. A character also leaves every fight, and the conditions
/// that its concentration held end.
pub fn delete(cx: &mut Context, id: CreatureId) -> Result<(), NotLoaded> {
    let scope = cx.scope();
    if let Some(user) = id.player() {
        for (place, mut fight) in records::fights(&mut cx.store, scope, Some(user), usize::MAX)? {
            fight.remove_for_good(|other| other == id);
            cx.store.put(&records::fight(place), Some(fight))?;
        }
        records::release_bearers(&mut cx.store, scope, id)?;
        cx.store.put(&records::saved(scope, id), SavedRolls::default())?;
        cx.store.put(&records::purse(scope, Holder::Character(id)), Purse::default())?;
        let request = cx.request.id;
        cx.update_member(user, |member| {
            member.remove(id.slot());
            if id.slot() == 0 {
                member.first_deleted_by = Some(request);
            }
        })?;
    }
    cx.save_whole(id, CreatureRecord::default())?;
    cx.save_sheet(id, Sheet::default())
}
