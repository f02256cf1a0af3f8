//! The book's conditions by kind. Every roll asks for those of its creatures, so this is kept quick.

use std::sync::OnceLock;

use super::{Page, written};
use crate::i18n::fold;
use crate::rules::edition::{ByEdition, Edition};
use crate::rules::format::EntryKind;
use crate::rules::model::{Status, Topics, Written};

/// How far one condition may include another that includes a third.
pub const MAX_INCLUDES: usize = 3;

/// There are enough of them that most hold one condition or none.
const BUCKETS: usize = 512;

struct Known {
    kind: String,
    page: &'static Page,
    topics: OnceLock<Topics>,
}

/// A small hash table. A condition that only the other edition has is found too, after the
/// edition's own.
static BY_KIND: ByEdition<Vec<Vec<Known>>> = ByEdition::new(|edition| {
    let mut buckets: Vec<_> = (0..BUCKETS).map(|_| Vec::new()).collect();
    let editions = [edition, edition.other()].into_iter();
    for page in editions.flat_map(|it| written(it, EntryKind::Condition)) {
        let kind = fold(page.name());
        buckets[bucket_of(&kind)].push(Known { kind, page, topics: OnceLock::new() });
    }
    buckets
});

/// Goes by the length and the two ends of a name, which is much quicker than hashing all of it.
fn bucket_of(kind: &str) -> usize {
    let [first, .., last] = kind.as_bytes() else { return 0 };
    (usize::from(*first) * 97 + usize::from(*last) * 17 + kind.len()) % BUCKETS
}

fn known(edition: Edition, kind: &str) -> Option<&'static Known> {
    BY_KIND.of(edition)[bucket_of(kind)].iter().find(|it| it.kind == kind)
}

/// The book's status for a kind of condition.
pub fn condition(edition: Edition, kind: &str) -> Option<&'static Written<Status>> {
    known(edition, kind).map(|it| it.page.status())
}

/// The topics of a condition and of all that it includes.
pub fn topics(edition: Edition, kind: &str) -> Topics {
    let Some(known) = known(edition, kind) else { return Topics::default() };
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
