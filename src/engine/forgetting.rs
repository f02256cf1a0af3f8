//! What remains to be done once a member's documents have been deleted.

use std::sync::atomic::Ordering;
use std::time::Duration;

use tokio::time::Instant;

use super::read_set::ReadSet;
use super::{Fault, Inner};
use crate::ids::UserId;
use crate::records::Transaction;

/// Searching the receipts of a large host takes a while, and the reply can be deferred.
const PATIENCE: Duration = Duration::from_secs(10);

impl Inner {
    pub(super) async fn finish_forgetting(&self, user: UserId) -> Result<(), Fault> {
        let deadline = Instant::now() + PATIENCE;
        // A document may have come to mention them after the erasure listed theirs and before it
        // was saved. Any such commit is now either done or stale, so one more pass finds the rest.
        let mut sweep = |source: &mut ReadSet| {
            let mut store = Transaction::new(source);
            store.forget(user).map(|()| ((), store.into_writes()))
        };
        self.transact(deadline, &mut sweep).await?;
        self.store.erase_receipts(user, deadline).await?;
        self.needs_scrub.store(true, Ordering::Relaxed);
        self.scrub().await;
        Ok(())
    }

    /// If it cannot be done now, upkeep tries again.
    pub(super) async fn scrub(&self) {
        if self.needs_scrub.swap(false, Ordering::Relaxed)
            && !self.store.scrub(Instant::now() + Duration::from_secs(1)).await.unwrap_or(false)
        {
            self.needs_scrub.store(true, Ordering::Relaxed);
        }
    }
}
