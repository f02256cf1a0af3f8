//! What GMs keep by name, for a server or for a campaign's channel. It names no member.

use super::{Key, NotLoaded, Record, Transaction, hashed};
use crate::i18n::fold;
use crate::ids::{ChannelId, Scope};

/// A kind of document that GMs keep by name.
pub trait Collected: Record {
    /// The part of its key that names the kind.
    const FOLDER: &'static str;
    /// How many one collection may hold.
    const MOST: usize;

    /// Its name as names are compared. It is stored so that the database can search for it.
    fn folded_name(&self) -> &str;
    /// Whether only the server's GMs can use it, and not those of single channels.
    fn is_for_server_gms(&self) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collection {
    Server(Scope),
    Channel(Scope, ChannelId),
}

impl Collection {
    fn prefix<T: Collected>(self) -> String {
        match self {
            Self::Server(scope) => format!("{scope}/{}/", T::FOLDER),
            Self::Channel(scope, channel) => format!("{scope}/channel-{}/{channel}/", T::FOLDER),
        }
    }

    /// The name is hashed, so that any name makes a plain key.
    pub fn key<T: Collected>(self, name: &str) -> Key<T> {
        Key::new(self.prefix::<T>() + &hashed(&fold(name)))
    }

    /// Those whose names hold `part`.
    pub fn search<T: Collected>(
        self,
        store: &mut Transaction,
        part: &str,
    ) -> Result<Vec<T>, NotLoaded> {
        let part = fold(part);
        // JSON escapes these two characters, so the database is asked only for what comes before.
        let needle = part.split(['"', '\\']).next().unwrap_or_default();
        let found = store.search::<T>(&self.prefix::<T>(), needle, T::MOST)?;
        let all = found.into_iter().map(|(_, it)| it);
        Ok(all.filter(|it| it.folded_name().contains(&part)).collect())
    }
}
