//! The messages that a later request may revise. Their tokens are secrets, so they stay in memory,
//! and another process posts a new message instead.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::ids::RequestId;

/// Discord honours a token for 15 minutes.
const KEPT_FOR: Duration = Duration::from_secs(14 * 60);
const MAX_KEPT: usize = 4096;

/// Oldest first.
static KEPT: Mutex<VecDeque<(RequestId, Instant, Revisable)>> = Mutex::new(VecDeque::new());

#[derive(Clone)]
pub struct Revisable {
    pub token: String,
    pub message: MessageId,
    pub is_private: bool,
}

/// A message, as the token of an interaction reaches it.
#[derive(Clone, Copy)]
pub enum MessageId {
    /// The first response. If that was no new message, the message of the control that was used.
    Original,
    FollowUp(u64),
}

impl MessageId {
    pub fn route(self) -> String {
        match self {
            Self::Original => "/messages/@original".to_owned(),
            Self::FollowUp(id) => format!("/messages/{id}"),
        }
    }
}

pub fn keep(request: RequestId, message: Revisable) {
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if kept.len() >= MAX_KEPT {
        kept.pop_front();
    }
    kept.push_back((request, Instant::now(), message));
}

pub fn find(request: RequestId) -> Option<Revisable> {
    let kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let (_, since, message) = kept.iter().rfind(|(id, ..)| *id == request)?;
    (since.elapsed() < KEPT_FOR).then(|| message.clone())
}
