//! What is stored. Each kind of document has a file, which says all that [`Kind`] asks of it. The
//! keys and the JSON are a format that must keep opening.

mod bestiary;
mod collection;
mod creature;
mod departure;
mod encounter;
mod erasure;
mod fight;
mod history;
mod import;
mod member;
mod orders;
mod purse;
pub mod resolution;
mod rolls;
mod saved;
mod seat;
mod settings;
mod sheet;
mod spells;
mod spoils;
mod transaction;
mod undo_stack;
mod waiting;

use std::collections::BTreeSet;
use std::marker::PhantomData;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

pub use bestiary::{MAX_OWN_MONSTERS, OwnMonster};
pub use collection::{Collected, Collection};
pub use creature::{CreatureRecord, OlderHistory, creature, older_history};
pub use departure::release_bearers;
pub use encounter::{MAX_ENCOUNTERS, SavedEncounter};
pub use erasure::{Erasure, erasure};
pub use fight::{Ending, FightChange, ended_fight, fight, fight_change, fights};
pub use history::{ChangeKind, HistoryEntry, Person, Redo};
pub use import::{PendingImport, pending_import};
pub use member::{Character, Member, member, members};
pub use orders::{Orders, When};
pub use purse::{Dealing, Holder, Purse, PurseEntry, purse};
pub use resolution::Resolution;
pub use rolls::{RollLog, rolls};
pub use saved::{SavedRolls, saved};
pub use seat::{Seat, named_seats, party, seat};
pub use settings::{Rules, Settings, TableSettings, table};
pub use sheet::{SheetRecord, sheet};
pub use spells::{
    MAX_OWN_SPELLS, PendingSpells, SpellList, SpellRecord, pending_spells, spell_list,
};
pub use spoils::{Sharer, Spoils, spoils};
pub use transaction::{Deferred, KeptReply, NotLoaded, Query, Source, Transaction, Writes};
pub use undo_stack::{Press, PressKind, Reaction, UndoStack, UndoStep, WayBack, undo_stack};
pub use waiting::{Awaited, Waiting, waiting};

use crate::ids::UserId;
use crate::rules::fight::Fight;

pub type People = BTreeSet<UserId>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lifetime {
    Permanent,
    /// Deleted an hour after it was last written.
    OneHour,
    /// Deleted 30 days after it was last written, or after the hour if its owner has `most` newer
    /// ones in that server. Kinds that have the same `most` are counted together, so each kind
    /// needs a number of its own.
    Month {
        owner: UserId,
        most: usize,
    },
}

/// What each kind of document says about itself.
///
/// The three methods on privacy take their record apart without `..`, so that a new field does not
/// compile until each has decided what to do with it.
pub trait Kind: Clone + Default + PartialEq {
    const LIFETIME: Lifetime;
    /// Whether it can be listed with the documents whose keys differ only after the last slash.
    const IS_GROUPED: bool = false;

    /// For a kind whose records are not all kept as long.
    fn lifetime(&self) -> Lifetime {
        Self::LIFETIME
    }

    /// Brings a record that an earlier release stored up to date. It runs on every read, since a
    /// restored backup brings old records into a new database. A new field only needs
    /// `#[serde(default)]`.
    fn upgrade(&mut self) {}

    /// Everyone whose id or name it holds.
    fn people(&self) -> People;

    /// One of those people's part of it. Other members' data and monsters' numbers stay out.
    fn export(&self, user: UserId) -> Value;

    /// Takes one of those people out of it.
    fn erase(&mut self, user: UserId);
}

/// The content of a document. One that is absent reads as the default, and the default is stored
/// by deleting it.
pub trait Record: Kind {
    fn from_document(document: &Document) -> Option<&Self>;
    fn into_document(self) -> Document;
}

/// Declares [`Document`], whose methods pass on to whichever record it holds.
macro_rules! documents {
    ($($variant:ident($record:ty)),* $(,)?) => {
        /// Boxed, so that the many small ones in memory are not each as large as the largest.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Document {
            $($variant(Box<$record>)),*
        }

        impl Document {
            /// Parses a stored body, of this release or an earlier one.
            pub fn read(json: &str) -> serde_json::Result<Self> {
                let mut document = serde_json::from_str(json)?;
                match &mut document {
                    $(Self::$variant(record) => record.upgrade()),*
                }
                Ok(document)
            }

            /// In bytes, without all that its record points to.
            pub fn size(&self) -> usize {
                match self {
                    $(Self::$variant(_) => size_of::<Self>() + size_of::<$record>()),*
                }
            }

            pub fn lifetime(&self) -> Lifetime {
                match self {
                    $(Self::$variant(record) => record.lifetime()),*
                }
            }

            /// The group that lists it, given its key.
            pub fn group(&self, key: &str) -> Option<String> {
                let is_grouped = match self {
                    $(Self::$variant(_) => <$record>::IS_GROUPED),*
                };
                let (group, _) = key.rsplit_once('/')?;
                is_grouped.then(|| group.to_owned())
            }

            pub fn people(&self) -> People {
                match self {
                    $(Self::$variant(record) => record.people()),*
                }
            }

            pub fn export(&self, user: UserId) -> Value {
                match self {
                    $(Self::$variant(record) => record.export(user)),*
                }
            }

            /// What is left of it without that member.
            pub fn without(&self, user: UserId) -> Option<Self> {
                let mut rest = self.clone();
                if self.people().contains(&user) {
                    match &mut rest {
                        $(Self::$variant(record) => record.erase(user)),*
                    }
                }
                (!rest.is_default()).then_some(rest)
            }

            fn is_default(&self) -> bool {
                match self {
                    $(Self::$variant(record) => **record == <$record>::default()),*
                }
            }
        }

        $(impl Record for $record {
            fn from_document(document: &Document) -> Option<&Self> {
                match document {
                    Document::$variant(record) => Some(record),
                    _ => None,
                }
            }

            fn into_document(self) -> Document {
                Document::$variant(Box::new(self))
            }
        })*
    };
}

// The variants' names are stored.
documents! {
    Sheet(CreatureRecord),
    Trail(UndoStack),
    Seat(Option<Seat>),
    Fight(Option<Fight>),
    Table(TableSettings),
    Saved(SavedRolls),
    Rolls(RollLog),
    Erasure(Erasure),
    Member(Member),
    History(OlderHistory),
    Stats(SheetRecord),
    OwnMonster(OwnMonster),
    Encounter(SavedEncounter),
    FightChange(FightChange),
    Spoils(Spoils),
    Import(PendingImport),
    Purse(Purse),
    OwnSpell(SpellRecord),
    SpellList(SpellList),
    SpellImport(PendingSpells),
    Resolution(Resolution),
    Waiting(Waiting),
}

/// Where a record of type `T` is stored: `scope/kind/…`.
pub struct Key<T>(pub String, PhantomData<T>);

impl<T> Key<T> {
    fn new(path: String) -> Self {
        Self(path, PhantomData)
    }
}

/// Stands for some text in a key. Stored keys depend on it, so it must not change.
fn hashed(text: &str) -> String {
    hex::encode(&Sha256::digest(text)[..12])
}
