//! A commit: what it expects to find, what it writes, and how it is judged.

use std::collections::{HashMap, HashSet};

use super::{StoreError, Stored};
use crate::ids::{RequestId, UserId};

/// Names one state of a document. It is random rather than counted, so a document that is deleted
/// and made again cannot pass for its former self, and nothing of it has to be kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision(pub(super) i64);

impl Revision {
    pub const ABSENT: Self = Self(0);

    pub fn fresh() -> Self {
        Self(rand::random_range(1..=i64::MAX))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Commit {
    /// Every document that was read, those that are written included.
    pub expected: Vec<(String, Revision)>,
    pub writes: Vec<Write>,
    /// Looked for by every commit, and stored by one that changes something.
    pub receipt: Option<Receipt>,
}

#[derive(Clone, Debug)]
pub struct Write {
    pub key: String,
    /// `None` deletes the document.
    pub content: Option<Content>,
    /// The people whom it mentions from now on, if they have changed.
    pub mentions: Option<Vec<UserId>>,
}

#[derive(Clone, Debug)]
pub struct Content {
    pub revision: Revision,
    pub group: Option<String>,
    pub expiry: Expiry,
    pub touched: i64,
    pub body: String,
}

/// When a document is pruned, counted from its last write.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expiry {
    Never,
    /// After an hour, as receipts are.
    Hour,
    /// After a month, or after an hour if its owner has `most` newer ones. Such a document cannot
    /// be in a group.
    Month {
        owner: String,
        most: usize,
    },
}

#[derive(Clone, Debug)]
pub struct Receipt {
    pub id: RequestId,
    pub created: i64,
    /// Whom the reply may mention, starting with its author.
    pub people: Vec<UserId>,
    pub reply: String,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    /// These documents have changed since they were read.
    Stale(Vec<String>),
    /// The request was carried out before, with this reply.
    Duplicate(String),
}

impl Commit {
    /// Deletes documents with their mentions, unless one has been written since it was read.
    pub(super) fn deleting(documents: Vec<Stored>) -> Self {
        let delete = |stored: &Stored| Write {
            key: stored.key.clone(),
            content: None,
            mentions: Some(Vec::new()),
        };
        let writes = documents.iter().map(delete).collect();
        let expected = documents.into_iter().map(|stored| (stored.key, stored.revision)).collect();
        Self { expected, writes, ..Self::default() }
    }

    /// Writes a document and deletes it again, to find out whether writing works.
    pub(super) fn probe(bytes: usize) -> Self {
        let key = "all/probe".to_owned();
        let body = " ".repeat(bytes);
        let expiry = Expiry::Hour;
        let content =
            Content { revision: Revision::fresh(), group: None, expiry, touched: 0, body };
        let write = |content| Write { key: key.clone(), content, mentions: None };
        let writes = vec![write(Some(content)), write(None)];
        Self { expected: vec![(key, Revision::ABSENT)], writes, receipt: None }
    }
}

impl Write {
    pub fn revision(&self) -> Revision {
        self.content.as_ref().map_or(Revision::ABSENT, |content| content.revision)
    }
}

impl Receipt {
    pub(super) fn from_row(
        (id, created, people, reply): (String, i64, String, String),
    ) -> Result<Self, StoreError> {
        let number =
            |text: &str| text.parse().map_err(|_| StoreError::Damaged(format!("receipt {id}")));
        let people = people.split_whitespace().map(|id| number(id).map(UserId));
        Ok(Self {
            id: RequestId(number(&id)?),
            created,
            people: people.collect::<Result<_, _>>()?,
            reply,
        })
    }
}

/// The `shelf` column: a document's group, after `expiring` if it is kept an hour. For one that is
/// kept a month it is `month/`, how many its owner may have, and its owner.
pub fn shelf(group: Option<&str>, expiry: &Expiry) -> Option<String> {
    match (group, expiry) {
        (group, Expiry::Never) => group.map(str::to_owned),
        (Some(group), Expiry::Hour) => Some(format!("expiring/{group}")),
        (None, Expiry::Hour) => Some("expiring".to_owned()),
        (_, Expiry::Month { owner, most }) => Some(format!("month/{most}/{owner}")),
    }
}

/// A row that the database finds in the way of a commit. It is either a document's key with the
/// revision that it really has, or the id of a receipt that exists already, 0, and its reply.
pub type Conflict = (String, i64, Option<String>);

/// Where the database is known to differ from what some commits expect.
#[derive(Default)]
pub struct Conflicts {
    revisions: HashMap<String, Revision>,
    replies: HashMap<String, String>,
}

impl Conflicts {
    pub fn extend(&mut self, found: Vec<Conflict>) {
        for (name, revision, reply) in found {
            if let Some(reply) = reply {
                self.replies.insert(name, reply);
            } else {
                self.revisions.insert(name, Revision(revision));
            }
        }
    }

    pub fn verdict(&self, commit: &Commit) -> Verdict {
        if !self.replies.is_empty()
            && let Some(receipt) = &commit.receipt
            && let Some(reply) = self.replies.get(&receipt.id.to_string())
        {
            return Verdict::Duplicate(reply.clone());
        }
        stale_if(commit, |key, expected| {
            self.revisions.get(key).is_some_and(|now| *now != expected)
        })
    }

    /// Judges each commit as coming after those before it that were accepted.
    pub fn verdicts_in_order(&self, commits: &[&Commit]) -> Vec<Verdict> {
        let mut written = HashSet::new();
        let mut replies = HashMap::<_, &String>::new();
        let mut verdicts = Vec::new();
        for commit in commits {
            let earlier = commit.receipt.as_ref().and_then(|receipt| replies.get(&receipt.id));
            let verdict = match (earlier, self.verdict(commit)) {
                (Some(&reply), _) => Verdict::Duplicate(reply.clone()),
                (None, Verdict::Accepted) => stale_if(commit, |key, _| written.contains(key)),
                (None, verdict) => verdict,
            };
            if verdict == Verdict::Accepted {
                written.extend(commit.writes.iter().map(|write| write.key.as_str()));
                replies.extend(commit.receipt.iter().map(|receipt| (receipt.id, &receipt.reply)));
            }
            verdicts.push(verdict);
        }
        verdicts
    }
}

fn stale_if(commit: &Commit, is_stale: impl Fn(&str, Revision) -> bool) -> Verdict {
    let stale = commit.expected.iter().filter(|(key, expected)| is_stale(key, *expected));
    let stale: Vec<_> = stale.map(|(key, _)| key.clone()).collect();
    if stale.is_empty() { Verdict::Accepted } else { Verdict::Stale(stale) }
}
