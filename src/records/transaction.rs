//! A command's view of storage: plain calls, with no `async` and no way to save half of its work.
//!
//! Reading something that is not at hand returns [`NotLoaded`]. The command then stops, and is run again
//! from the start once it has been fetched. Writes are only collected here.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Document, Key, Lifetime, Record, departure};
use crate::ids::{RequestId, Scope, UserId};
use crate::reply::Reply;

#[derive(Clone, Copy, Debug)]
pub struct NotLoaded;

/// `None` deletes.
pub type Writes = BTreeMap<String, Option<Arc<Document>>>;

/// A receipt, as far as an export needs it.
#[derive(Clone, Debug)]
pub struct KeptReply {
    pub id: RequestId,
    pub at: i64,
    pub author: Option<UserId>,
    pub reply: Option<Reply>,
}

/// A way to find documents without knowing their keys.
///
/// The documents that it finds count as read: if one changes before the commit, the command runs
/// again and the query with it. One that is added meanwhile goes unnoticed, so a rule such as "no
/// two of one name" belongs in the key.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Query {
    /// Most recently written first.
    Group {
        name: String,
        lifetime: Lifetime,
        limit: usize,
    },
    /// In the order of their keys.
    Search {
        prefix: String,
        needle: String,
        limit: usize,
    },
    Mentioning(UserId),
}

impl Query {
    pub fn matches(&self, key: &str, document: &Document) -> bool {
        match self {
            Self::Group { name, .. } => document.group(key).as_ref() == Some(name),
            Self::Search { prefix, needle, .. } => {
                key.starts_with(prefix)
                    && serde_json::to_string(document).is_ok_and(|body| body.contains(needle))
            }
            Self::Mentioning(user) => document.people().contains(user),
        }
    }
}

pub trait Source {
    fn document(&mut self, key: &str) -> Result<Option<Arc<Document>>, NotLoaded>;
    /// The keys of the stored documents that a query finds.
    fn keys(&mut self, query: &Query) -> Result<Vec<String>, NotLoaded>;
    fn receipts(&mut self, user: UserId) -> Result<Vec<KeptReply>, NotLoaded>;
    /// Waits until every process has saved the deferred updates of a member's requests.
    fn flush_deferred(&mut self, user: UserId) -> Result<(), NotLoaded>;
}

type Change = dyn Fn(Option<&Document>) -> Option<Document> + Send + Sync;

/// A change that is saved after the reply. See [`Transaction::update_later`].
#[derive(Clone)]
pub struct Deferred {
    change: Arc<Change>,
    /// It sets the same fields whatever they were, so of two in a row the first can be left out.
    overwrites: bool,
}

impl Deferred {
    pub fn new<T: Record>(
        key: Key<T>,
        change: impl Fn(&mut T) + Send + Sync + 'static,
    ) -> (String, Self) {
        let change = move |document: Option<&Document>| {
            let mut record = document.and_then(T::from_document).cloned().unwrap_or_default();
            change(&mut record);
            Some(record.into_document()).filter(|document| !document.is_default())
        };
        (key.0, Self { change: Arc::new(change), overwrites: false })
    }

    /// For a change that sets the same fields each time. All such changes to one document must set
    /// the same fields, since only the last is kept.
    pub fn overwriting<T: Record>(
        key: Key<T>,
        change: impl Fn(&mut T) + Send + Sync + 'static,
    ) -> (String, Self) {
        let (key, deferred) = Self::new(key, change);
        (key, Self { overwrites: true, ..deferred })
    }

    pub fn supersedes(&self, earlier: &Self) -> bool {
        self.overwrites && earlier.overwrites
    }

    pub fn apply(&self, document: Option<&Document>) -> Option<Document> {
        (self.change)(document)
    }
}

pub struct Transaction<'a> {
    pub source: &'a mut dyn Source,
    writes: Writes,
    deferred: Vec<(String, Deferred)>,
}

impl<'a> Transaction<'a> {
    pub fn new(source: &'a mut dyn Source) -> Self {
        Self { source, writes: Writes::new(), deferred: Vec::new() }
    }

    pub fn into_writes(self) -> Writes {
        self.writes
    }

    /// The writes so far, for [`Transaction::roll_back`].
    pub fn checkpoint(&self) -> Writes {
        self.writes.clone()
    }

    /// Drops the writes that were made since a checkpoint.
    pub fn roll_back(&mut self, checkpoint: Writes) {
        self.writes = checkpoint;
    }

    pub fn take_deferred(&mut self) -> Vec<(String, Deferred)> {
        std::mem::take(&mut self.deferred)
    }

    /// Changes a record without reading it or waiting for the database. Later commands in this
    /// process see the change at once, and others within a second; a crash can lose it. It is
    /// dropped if the member who made this request is forgotten first, so it must name nobody else.
    pub fn update_later<T: Record>(
        &mut self,
        key: Key<T>,
        change: impl Fn(&mut T) + Send + Sync + 'static,
    ) {
        self.deferred.push(Deferred::new(key, change));
    }

    pub fn get<T: Record>(&mut self, key: &Key<T>) -> Result<T, NotLoaded> {
        self.read(key, T::clone)
    }

    /// Looks at a record without copying it.
    pub fn read<T: Record, R>(
        &mut self,
        key: &Key<T>,
        look: impl FnOnce(&T) -> R,
    ) -> Result<R, NotLoaded> {
        Ok(match self.document(&key.0)?.as_deref().and_then(T::from_document) {
            Some(record) => look(record),
            None => look(&T::default()),
        })
    }

    pub fn put<T: Record>(&mut self, key: &Key<T>, record: T) -> Result<(), NotLoaded> {
        let document = record.into_document();
        self.put_document(&key.0, if document.is_default() { None } else { Some(document) })
    }

    pub fn update<T: Record, R>(
        &mut self,
        key: &Key<T>,
        change: impl FnOnce(&mut T) -> R,
    ) -> Result<R, NotLoaded> {
        let mut record = self.get(key)?;
        let result = change(&mut record);
        self.put(key, record).map(|()| result)
    }

    /// Asks for many documents in one go, instead of waiting for each in turn.
    pub fn prefetch(
        &mut self,
        keys: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<(), NotLoaded> {
        let missing = keys.into_iter().filter(|key| self.source.document(key.as_ref()).is_err());
        if missing.count() == 0 { Ok(()) } else { Err(NotLoaded) }
    }

    /// The documents of a grouped kind whose keys are `name/…`, most recently written first.
    pub fn group<T: Record>(
        &mut self,
        name: &str,
        limit: usize,
    ) -> Result<Vec<(String, T)>, NotLoaded> {
        const { assert!(T::IS_GROUPED) };
        let with_spares = limit.saturating_add(self.writes_under(name));
        let query = Query::Group { name: name.into(), lifetime: T::LIFETIME, limit: with_spares };
        Ok(records(self.find(&query)?, limit))
    }

    /// The documents whose keys start with `prefix` and whose JSON contains `needle`, by key.
    pub fn search<T: Record>(
        &mut self,
        prefix: &str,
        needle: &str,
        limit: usize,
    ) -> Result<Vec<(String, T)>, NotLoaded> {
        let with_spares = limit.saturating_add(self.writes_under(prefix));
        let query =
            Query::Search { prefix: prefix.into(), needle: needle.into(), limit: with_spares };
        let mut found = self.find(&query)?;
        found.sort_by(|(one, _), (other, _)| one.cmp(other));
        Ok(records(found, limit))
    }

    /// Every document that mentions someone, with its key.
    pub fn about(&mut self, user: UserId) -> Result<Vec<(String, Arc<Document>)>, NotLoaded> {
        self.find(&Query::Mentioning(user))
    }

    pub fn forget(&mut self, user: UserId) -> Result<(), NotLoaded> {
        for (key, document) in self.about(user)? {
            if let Document::Fight(fight) = &*document
                && let Some(fight) = &**fight
                && let Some(scope) = Scope::of_key(&key)
            {
                let mut summons = fight.run_by(user);
                summons.retain(|id| id.is_monster());
                departure::delete_summons(self, scope, &summons)?;
            }
        }
        let mut documents = self.about(user)?.into_iter();
        documents.try_for_each(|(key, document)| self.put_document(&key, document.without(user)))
    }

    /// This transaction's own writes come first, as the most recent.
    fn find(&mut self, query: &Query) -> Result<Vec<(String, Arc<Document>)>, NotLoaded> {
        let mut stored = self.source.keys(query)?;
        stored.retain(|key| !self.writes.contains_key(key));
        let mut found: Vec<_> = (self.writes.iter())
            .filter_map(|(key, document)| Some((key.clone(), document.clone()?)))
            .filter(|(key, document)| query.matches(key, document))
            .collect();
        for key in stored {
            found.extend(self.source.document(&key)?.map(|document| (key, document)));
        }
        Ok(found)
    }

    /// How many stored results this transaction's writes could take out of a list.
    fn writes_under(&self, prefix: &str) -> usize {
        self.writes.keys().filter(|key| key.starts_with(prefix)).count()
    }

    fn document(&mut self, key: &str) -> Result<Option<Arc<Document>>, NotLoaded> {
        match self.writes.get(key) {
            Some(written) => Ok(written.clone()),
            None => self.source.document(key),
        }
    }

    fn put_document(&mut self, key: &str, document: Option<Document>) -> Result<(), NotLoaded> {
        if self.source.document(key)?.as_deref() == document.as_ref() {
            self.writes.remove(key);
        } else {
            self.writes.insert(key.to_owned(), document.map(Arc::new));
        }
        Ok(())
    }
}

fn records<T: Record>(found: Vec<(String, Arc<Document>)>, limit: usize) -> Vec<(String, T)> {
    let typed = |(key, document): (_, Arc<_>)| Some((key, T::from_document(&document)?.clone()));
    found.into_iter().filter_map(typed).take(limit).collect()
}
