//! What GMs keep by name, for a server or for a campaign's channel. It names no member.

use sha2::{Digest, Sha256};

use super::{Key, NotLoaded, Record, Transaction};
use crate::i18n::fold;
use crate::ids::{ChannelId, Scope};

/// A kind of document that is collected.
pub trait Collected: Record {
    /// In its keys.
    const FOLDER: &'static str;
    /// In one collection.
    const MOST: usize;

    /// It is stored, for the database to search.
    fn folded_name(&self) -> &str;
    /// Of one of the server's: the GMs of single channels cannot use it.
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

    /// Hashed, so that any name makes a plain key.
    pub fn key<T: Collected>(self, name: &str) -> Key<T> {
        Key::new(self.prefix::<T>() + &hex::encode(&Sha256::digest(fold(name))[..12]))
    }

    /// Those whose names hold `part`.
    pub fn search<T: Collected>(
        self,
        store: &mut Transaction,
        part: &str,
    ) -> Result<Vec<T>, NotLoaded> {
        let part = fold(part);
        let needle = part.split(['"', '\\']).next().unwrap_or_default();
        let found = store.search::<T>(&self.prefix::<T>(), needle, T::MOST)?;
        let all = found.into_iter().map(|(_, it)| it);
        Ok(all.filter(|it| it.folded_name().contains(&part)).collect())
    }
}
