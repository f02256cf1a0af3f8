//! Writes. Commits that wait together share a transaction, and so a disk flush.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::time::{Instant, timeout};

use super::commit::{Commit, Conflicts, Verdict};
use super::connection::Connection;
use super::pool::{Database, Lease, MIN_TIME_LEFT, Pool};
use super::queue::{Batch, Job, Queue, fail};
use super::rows::Rows;
use super::{Obstacle, StoreError};

/// A write that was sent cannot be called back, so it is awaited well past any deadline.
const MAX_UNCONFIRMED: Duration = Duration::from_secs(10);
/// How long the outcome of one write is taken to hold for the next.
const OUTCOME_HOLDS_FOR: Duration = Duration::from_secs(1);
/// Large enough not to fit into the last gaps of a full disk.
const PROBE_BYTES: usize = 64 * 1024;

/// How a write went, and when.
struct Outcome {
    at: Instant,
    result: Result<(), StoreError>,
}

pub struct Writer {
    pub pool: Pool,
    queue: Queue<Arc<Commit>, Verdict>,
    last: Mutex<Option<Outcome>>,
}

impl Writer {
    pub fn start(pool: Pool) -> Self {
        let database = Arc::clone(&pool.database);
        let serve = move |lease, batch| serve(Arc::clone(&database), lease, batch);
        Self { queue: Queue::start(pool.clone(), serve), pool, last: Mutex::default() }
    }

    pub async fn submit(
        &self,
        commit: Arc<Commit>,
        deadline: Instant,
    ) -> Result<Verdict, StoreError> {
        let result = self.queue.submit(commit, deadline).await;
        match (&result, self.recent_outcome()) {
            // It timed out behind a write that failed, so report that failure's cause.
            (Err(StoreError::Late), Some(Err(cause @ StoreError::CannotSave(_)))) => {
                return Err(cause);
            }
            (Err(error), _) => self.note(Err(error.clone())),
            (Ok(Verdict::Accepted), _) => self.note(Ok(())),
            (Ok(_), _) => {}
        }
        result
    }

    /// Whether writes work. Without a recent write to go by, it makes a trial one: a process that a
    /// load balancer has taken out gets no others, and would never be seen to recover.
    pub async fn health(&self, deadline: Instant) -> Result<(), StoreError> {
        if let Some(outcome) = self.recent_outcome() {
            return outcome;
        }
        let has_failed = self.last().as_ref().is_some_and(|last| last.result.is_err());
        let bytes = if has_failed { PROBE_BYTES } else { 0 };
        self.submit(Arc::new(Commit::probe(bytes)), deadline).await.map(drop)
    }

    fn recent_outcome(&self) -> Option<Result<(), StoreError>> {
        let last = self.last();
        let recent = last.as_ref().filter(|last| last.at.elapsed() < OUTCOME_HOLDS_FOR)?;
        Some(recent.result.clone())
    }

    fn note(&self, result: Result<(), StoreError>) {
        *self.last() = Some(Outcome { at: Instant::now(), result });
    }

    fn last(&self) -> MutexGuard<'_, Option<Outcome>> {
        self.last.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

async fn serve(database: Arc<Database>, mut lease: Lease, batch: Batch<Arc<Commit>, Verdict>) {
    // The connection comes first, so that nobody's deadline depends on how long it takes to make.
    let db = lease.take().await;
    let mut jobs = batch.begin();
    let mut db = match db {
        Ok(db) => db,
        Err(error) => return fail(jobs, &error),
    };
    if let Err(moved) = database.check_files() {
        lease.put_back(db);
        return fail(jobs, &moved);
    }
    let verdicts = match write(&mut db, &mut jobs).await {
        Ok(verdicts) => verdicts,
        Err(error) => return fail(jobs, &error),
    };
    lease.put_back(db);
    match database.check_files() {
        Ok(()) => jobs.into_iter().zip(verdicts).for_each(|(job, verdict)| job.answer(Ok(verdict))),
        Err(moved) => fail(jobs, &StoreError::Unconfirmed(moved.to_string())),
    }
}

/// Offers the commits together. If the database finds a conflict it writes nothing, and they are
/// offered again without those that the conflict rules out.
async fn write(
    db: &mut Connection,
    jobs: &mut Vec<Job<Arc<Commit>, Verdict>>,
) -> Result<Vec<Verdict>, StoreError> {
    let mut conflicts = Conflicts::default();
    let mut why_late = StoreError::Late;
    loop {
        let soon = Instant::now() + MIN_TIME_LEFT;
        fail(jobs.extract_if(.., |job| job.deadline < soon), &why_late);
        let commits: Vec<_> = jobs.iter().map(|job| &*job.question).collect();
        let verdicts = conflicts.verdicts_in_order(&commits);
        let judged = commits.iter().zip(&verdicts);
        let accepted: Vec<_> =
            judged.filter(|(_, verdict)| **verdict == Verdict::Accepted).map(|(c, _)| *c).collect();
        if accepted.is_empty() {
            return Ok(verdicts);
        }
        match timeout(MAX_UNCONFIRMED, Rows::of(&accepted).commit(db)).await {
            Ok(Ok(found)) if found.is_empty() => return Ok(verdicts),
            Ok(Ok(found)) => conflicts.extend(found),
            Ok(Err(locked @ StoreError::CannotSave(Obstacle::Locked))) => why_late = locked,
            Ok(Err(error)) => return Err(error),
            Err(elapsed) => return Err(StoreError::Unconfirmed(elapsed.to_string())),
        }
    }
}
