//! What one transaction has read, and what it is waiting for.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use tokio::time::Instant;

use super::cache::{Cache, Versioned};
use super::pending::Pending;
use super::{Fault, Inner};
use crate::ids::{RequestId, UserId};
use crate::records::resolution::is_resolution_of;
use crate::records::{self, Document, KeptReply, NotLoaded, Query, Source, Transaction, Writes};
use crate::store::{Revision, Stored};

/// What a run has asked the database, other than for documents. An answer is `None` until it has
/// been fetched.
struct Answers<Q, A>(Vec<(Q, Option<A>)>);

impl<Q: Clone + PartialEq, A: Clone> Answers<Q, A> {
    fn get(&mut self, question: &Q) -> Result<A, NotLoaded> {
        if let Some((_, answer)) = self.0.iter().find(|(asked, _)| asked == question) {
            return answer.clone().ok_or(NotLoaded);
        }
        self.0.push((question.clone(), None));
        Err(NotLoaded)
    }

    fn open(&mut self) -> impl Iterator<Item = &mut (Q, Option<A>)> {
        self.0.iter_mut().filter(|(_, answer)| answer.is_none())
    }
}

pub struct ReadSet {
    cache: Arc<Cache>,
    pending: Arc<Pending>,
    /// The documents read so far, without their pending updates.
    pub documents: BTreeMap<String, Versioned>,
    /// The documents that have pending updates, with those up to `last_update` applied.
    updated: Writes,
    last_update: Option<u64>,
    missing: BTreeSet<String>,
    /// The request that is being answered. Its resolution is taken to be new without asking the
    /// database, which the commit checks as it does any other read.
    pub request: Option<RequestId>,
    has_been_stale: bool,
    queries: Answers<Query, Vec<String>>,
    receipts: Answers<UserId, Vec<KeptReply>>,
    flushes: Answers<UserId, ()>,
}

impl ReadSet {
    pub fn new(engine: &Inner) -> Self {
        Self {
            cache: Arc::clone(&engine.cache),
            pending: Arc::clone(&engine.pending),
            updated: Writes::new(),
            last_update: None,
            documents: BTreeMap::new(),
            missing: BTreeSet::new(),
            request: None,
            has_been_stale: false,
            queries: Answers(Vec::new()),
            receipts: Answers(Vec::new()),
            flushes: Answers(Vec::new()),
        }
    }

    pub fn begin_run(&mut self) {
        self.updated.clear();
        self.last_update = None;
    }

    /// Those of these documents that their pending updates change.
    pub fn unsaved(&mut self, keys: &[String]) -> Result<Writes, NotLoaded> {
        Transaction::new(self).prefetch(keys)?;
        let changed = self.updated.iter().filter(|(key, updated)| !self.is_stored(key, updated));
        Ok(changed.map(|(key, updated)| (key.clone(), updated.clone())).collect())
    }

    pub fn mark_saving(&self, key: &str, revision: Revision) {
        if let Some(last) = self.last_update
            && self.updated.contains_key(key)
        {
            self.pending.mark_saving(key, revision, last);
        }
    }

    /// After a commit, drops the pending updates that it saved or found to change nothing.
    pub fn drop_saved_updates(&self, written: &Writes) {
        let Some(last) = self.last_update else { return };
        for (key, updated) in &self.updated {
            if written.contains_key(key) || self.is_stored(key, updated) {
                self.pending.remove(key, last);
            }
        }
    }

    fn is_stored(&self, key: &str, document: &Option<Arc<Document>>) -> bool {
        self.documents.get(key).is_some_and(|stored| stored.document == *document)
    }

    fn is_new(&self, key: &str) -> bool {
        !self.has_been_stale && self.request.is_some_and(|id| is_resolution_of(key, id))
    }

    fn stored(&mut self, key: &str) -> Result<Versioned, NotLoaded> {
        if let Some(versioned) = self.documents.get(key) {
            return Ok(versioned.clone());
        }
        let versioned = match self.cache.get(key) {
            Some(cached) => cached,
            None if self.is_new(key) => Versioned::ABSENT,
            None => {
                self.missing.insert(key.to_owned());
                return Err(NotLoaded);
            }
        };
        self.documents.insert(key.to_owned(), versioned.clone());
        Ok(versioned)
    }

    /// Takes over what this process has written since, and tells whether there was anything.
    pub fn catch_up(&mut self) -> bool {
        let mut has_changed = false;
        for (key, seen) in &mut self.documents {
            if let Some(newer) = self.cache.get(key).filter(|now| now.revision != seen.revision) {
                *seen = newer;
                has_changed = true;
                self.queries.0.retain(|(_, keys)| keys.as_ref().is_none_or(|k| !k.contains(key)));
            }
        }
        has_changed
    }

    /// Drops documents that the database found stale, and every query's answer with them.
    pub fn discard(&mut self, keys: &[String]) {
        self.has_been_stale = true;
        self.queries.0.clear();
        for key in keys {
            if let Some(stale) = self.documents.remove(key) {
                self.cache.invalidate(key, stale.revision);
            }
        }
    }

    /// Gets what the last run was waiting for. Waiting for other processes moves the deadline.
    pub async fn fetch(&mut self, engine: &Inner, deadline: &mut Instant) -> Result<(), Fault> {
        let store = &engine.store;
        for (user, done) in self.flushes.open() {
            *done = Some(engine.flush_everywhere(*user, deadline).await?);
        }
        let deadline = *deadline;
        for (user, answer) in self.receipts.open() {
            let kept =
                store.receipts(*user, deadline).await?.into_iter().map(|receipt| KeptReply {
                    id: receipt.id,
                    at: receipt.created,
                    author: receipt.people.first().copied(),
                    reply: serde_json::from_str(&receipt.reply).ok(),
                });
            *answer = Some(kept.collect());
        }
        let mut found = Vec::new();
        for (query, answer) in self.queries.open() {
            let documents = match query {
                Query::Group { name, lifetime, limit } => {
                    store
                        .group(name, &super::transaction::expiry(name, *lifetime), *limit, deadline)
                        .await
                }
                Query::Search { prefix, needle, limit } => {
                    store.search(prefix, needle, *limit, deadline).await
                }
                Query::Mentioning(user) => store.mentioning(*user, deadline).await,
            }?;
            *answer = Some(documents.iter().map(|stored| stored.key.clone()).collect());
            found.extend(documents);
        }
        let missing: Vec<_> = std::mem::take(&mut self.missing).into_iter().collect();
        if !missing.is_empty() {
            found.extend(store.load(&missing, deadline).await?);
        }
        for Stored { key, revision, body } in found {
            let parsed = |document| Versioned {
                revision,
                document: Some(Arc::new(document)),
                bytes: body.len(),
            };
            self.add(key, || Document::read(&body).map(parsed))?;
        }
        for key in missing {
            self.add(key, || Ok(Versioned::ABSENT))?;
        }
        Ok(())
    }

    /// Prefers a copy in memory, which may be newer. If that is stale, the commit is refused.
    fn add(
        &mut self,
        key: String,
        loaded: impl FnOnce() -> serde_json::Result<Versioned>,
    ) -> serde_json::Result<()> {
        if !self.documents.contains_key(&key) {
            let versioned = match self.cache.get(&key) {
                Some(cached) => cached,
                None => self.cache.fill(&key, loaded()?),
            };
            self.documents.insert(key, versioned);
        }
        Ok(())
    }
}

impl Source for ReadSet {
    fn document(&mut self, key: &str) -> Result<Option<Arc<Document>>, NotLoaded> {
        if let Some(updated) = self.updated.get(key) {
            return Ok(updated.clone());
        }
        let Versioned { revision, mut document, .. } = self.stored(key)?;
        let last = *self.last_update.get_or_insert_with(|| self.pending.last_number());
        let updates = self.pending.updates(key, revision, last);
        for same_author in updates.chunk_by(|one, next| one.author == next.author) {
            let erased = Transaction::new(self).get(&records::erasure(same_author[0].author))?.at;
            for update in same_author.iter().filter(|update| update.at > erased) {
                document = update.deferred.apply(document.as_deref()).map(Arc::new);
            }
        }
        if !updates.is_empty() {
            self.updated.insert(key.to_owned(), document.clone());
        }
        Ok(document)
    }

    fn keys(&mut self, query: &Query) -> Result<Vec<String>, NotLoaded> {
        let pending = match query {
            Query::Group { name: prefix, .. } | Query::Search { prefix, .. } => {
                self.pending.keys_under(prefix)
            }
            Query::Mentioning(_) => Vec::new(),
        };
        let loaded = Transaction::new(self).prefetch(&pending);
        let mut keys = loaded.and(self.queries.get(query))?;
        for key in pending {
            let document = self.document(&key)?;
            if !self.is_stored(&key, &document) {
                keys.retain(|found| *found != key);
                if document.is_some_and(|document| query.matches(&key, &document)) {
                    keys.insert(0, key);
                }
            }
        }
        Ok(keys)
    }

    fn receipts(&mut self, user: UserId) -> Result<Vec<KeptReply>, NotLoaded> {
        self.receipts.get(&user)
    }

    fn flush_deferred(&mut self, user: UserId) -> Result<(), NotLoaded> {
        self.flushes.get(&user)
    }
}
