//! Replies that Discord may not have shown although their change was saved. Each is shown again
//! after its member's next command.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::time::Instant;

use crate::i18n::Locale;
use crate::ids::{Scope, UserId};
use crate::reply::{Line, Reply};
use crate::request::Request;

const MAX_REPLIES: usize = 2048;
const MAX_AGE: Duration = Duration::from_secs(60 * 60);

/// Oldest first.
#[derive(Default)]
pub struct Undelivered(Mutex<VecDeque<Lost>>);

struct Lost {
    member: (Scope, UserId),
    at: Instant,
    lines: Vec<Line>,
}

impl Undelivered {
    pub fn add(&self, request: &Request, lines: Vec<Line>) {
        let mut replies = self.current();
        if replies.len() == MAX_REPLIES {
            replies.pop_front();
        }
        replies.push_back(Lost { member: member(request), at: Instant::now(), lines });
    }

    /// The lines of every reply that this request's author has missed in its server.
    pub fn take(&self, request: &Request) -> Vec<Line> {
        let mut lines = Vec::new();
        self.current().retain_mut(|lost| {
            let is_theirs = lost.member == member(request);
            if is_theirs {
                lines.append(&mut lost.lines);
            }
            !is_theirs
        });
        lines
    }

    fn current(&self) -> MutexGuard<'_, VecDeque<Lost>> {
        let mut replies = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        while replies.pop_front_if(|lost| lost.at.elapsed() > MAX_AGE).is_some() {}
        replies
    }
}

pub fn notice(lines: &[Line], locale: Locale) -> Reply {
    Reply { locale, ..Reply::default().lines(lines.iter().cloned()) }
}

fn member(request: &Request) -> (Scope, UserId) {
    (request.place.scope, request.actor.id)
}
