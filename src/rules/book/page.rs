//! One entry of the rules, from the book or from a table, and what it reads as with sample values.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::rules::edition::Edition;
use crate::rules::format::{Entry, Values};
use crate::rules::model::{Activity, Status, Written};

#[derive(Clone, Debug)]
pub struct Page(Arc<Inner>);

#[derive(Debug)]
struct Inner {
    source: Source,
    activity: OnceLock<Activity>,
    status: OnceLock<Written<Status>>,
}

#[derive(Debug)]
enum Source {
    Book(Entry<'static>, Edition),
    OwnSpell(String),
}

impl Page {
    pub(super) fn of_book(entry: Entry<'static>, edition: Edition) -> Self {
        Self::new(Source::Book(entry, edition))
    }

    /// From the text of one `spell` entry, which has been checked.
    pub fn own_spell(text: &str) -> Self {
        Self::new(Source::OwnSpell(text.to_owned()))
    }

    fn new(source: Source) -> Self {
        Self(Arc::new(Inner { source, activity: OnceLock::new(), status: OnceLock::new() }))
    }

    pub fn entry(&self) -> Entry<'_> {
        match &self.0.source {
            Source::Book(entry, _) => *entry,
            Source::OwnSpell(text) => Entry::of_spell(text),
        }
    }

    pub fn name(&self) -> &str {
        self.entry().name
    }

    /// `None` for a table's own spell.
    pub fn edition(&self) -> Option<Edition> {
        match self.0.source {
            Source::Book(_, edition) => Some(edition),
            Source::OwnSpell(_) => None,
        }
    }

    /// For what is the same whoever uses it, such as a spell's level and its kind of steps.
    pub fn activity(&self) -> &Activity {
        self.0.activity.get_or_init(|| self.entry().activity(&Values::sample()).unwrap_or_default())
    }

    pub(super) fn status(&self) -> &Written<Status> {
        let read = || self.entry().status(&Values::sample()).unwrap_or_default().into();
        self.0.status.get_or_init(read)
    }
}

impl PartialEq for Page {
    fn eq(&self, other: &Self) -> bool {
        self.entry().text() == other.entry().text()
    }
}

/// Only a table's own spells are stored, as their text.
impl Serialize for Page {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.entry().text())
    }
}

impl<'de> Deserialize<'de> for Page {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from).map(|text| Self::new(Source::OwnSpell(text)))
    }
}
