//! The book's conditions by kind. Every roll asks for those of its creatures, so this is kept quick.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::OnceLock;

use super::{Page, written};
use crate::i18n::fold;
use crate::rules::edition::{ByEdition, Edition};
use crate::rules::format::EntryKind;
use crate::rules::model::{Status, Topics, Written};

/// How far one condition may include another that includes a third.
pub const MAX_INCLUDES: usize = 3;

struct Known {
    page: &'static Page,
    topics: OnceLock<Topics>,
}

/// What only the other edition has is taken from there.
static BY_KIND: ByEdition<HashMap<String, Known, BuildHasherDefault<Glance>>> =
    ByEdition::new(|edition| {
        let mut by_kind = HashMap::default();
        let editions = [edition, edition.other()].into_iter();
        for page in editions.flat_map(|it| written(it, EntryKind::Condition)) {
            by_kind.entry(fold(page.name())).or_insert(Known { page, topics: OnceLock::new() });
        }
        by_kind
    });

/// Looks at a name's length and three of its letters. Only the book's names are ever stored.
#[derive(Default)]
struct Glance(u64);

impl Hasher for Glance {
    #[inline]
    fn write(&mut self, name: &[u8]) {
        if let (Some(&first), Some(&last)) = (name.first(), name.last()) {
            let seen = u32::from_le_bytes([first, name[name.len() / 2], last, name.len() as u8]);
            self.0 = (self.0 ^ u64::from(seen)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

/// By the kind of a creature's condition.
pub fn condition(edition: Edition, kind: &str) -> Option<&'static Written<Status>> {
    BY_KIND.of(edition).get(kind).map(|known| known.page.status())
}

/// Those of a condition and of all that it includes.
pub fn topics(edition: Edition, kind: &str) -> Topics {
    let Some(known) = BY_KIND.of(edition).get(kind) else { return Topics::default() };
    *known.topics.get_or_init(|| with_included(edition, known.page.status(), MAX_INCLUDES))
}

fn with_included(edition: Edition, status: &Status, depth: usize) -> Topics {
    let mut topics = Topics::of_lines(status);
    if let Some(depth) = depth.checked_sub(1) {
        for included in status.includes.iter().filter_map(|kind| condition(edition, kind)) {
            topics = topics | with_included(edition, included, depth);
        }
    }
    topics
}
