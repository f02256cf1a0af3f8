//! Limits on work in flight, overall and for each member, and the workers that keep heavy
//! work and long commands off the async thread.

use std::sync::Arc;
use std::time::Duration;

use dashmap::DashMap;
use tokio::sync::{Mutex, Semaphore, SemaphorePermit};
use tokio::task::{JoinError, spawn_blocking};
use tokio::time::{Instant, timeout, timeout_at};

use crate::ids::{Scope, UserId};

const MAX_IN_FLIGHT: usize = 2048;
const MAX_IN_FLIGHT_EACH: usize = 256;
/// Heavy work beyond this is turned away at once.
const MAX_HEAVY: usize = 72;
/// Heavy work is also turned away if its member has more requests than this in flight.
const MAX_HEAVY_EACH: usize = 16;
/// Short enough to answer "busy" before the reply is deferred, after which it could not be private.
const MAX_QUEUEING: Duration = Duration::from_millis(1500);
/// No run of a long command starts after this time. It is ordinary play, so it may be deferred.
const MAX_COMMAND_TIME: Duration = Duration::from_secs(20);
const MAX_LONG_COMMANDS: usize = 4;

pub struct Admission {
    in_flight: Semaphore,
    heavy: Semaphore,
    workers: Semaphore,
    /// The lock lets a member use one worker at a time. Each of their requests holds a clone of the
    /// `Arc`, so its count tells how many they have in flight.
    members: DashMap<UserId, Arc<Mutex<()>>>,
    long_commands: Semaphore,
    /// The lock lets a server run one long command at a time, so that it cannot take every worker.
    servers: DashMap<Scope, Arc<Mutex<()>>>,
}

/// Permission for one request to run. Dropping it frees its place.
pub struct Pass<'a> {
    admission: &'a Admission,
    user: UserId,
    turn: Option<Arc<Mutex<()>>>,
    _permit: SemaphorePermit<'a>,
}

impl Default for Admission {
    fn default() -> Self {
        // At least two, so that one member's heavy work never holds up everyone else's.
        let workers = std::thread::available_parallelism().map_or(2, |cores| cores.get() / 2);
        Self {
            in_flight: Semaphore::new(MAX_IN_FLIGHT),
            heavy: Semaphore::new(MAX_HEAVY),
            workers: Semaphore::new(workers.clamp(2, 4)),
            members: DashMap::new(),
            long_commands: Semaphore::new(MAX_LONG_COMMANDS),
            servers: DashMap::new(),
        }
    }
}

impl Admission {
    pub fn enter(&self, user: UserId) -> Option<Pass<'_>> {
        let permit = self.in_flight.try_acquire().ok()?;
        let turn = self.members.entry(user).or_default();
        if Arc::strong_count(&turn) > MAX_IN_FLIGHT_EACH {
            return None;
        }
        Some(Pass { admission: self, user, turn: Some(Arc::clone(&turn)), _permit: permit })
    }

    /// Runs `work` off the async thread, or returns `None` if its turn comes too long after
    /// the command `began`.
    pub async fn long_command<T: Send + 'static>(
        &self,
        scope: Scope,
        began: Instant,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        let latest = began + MAX_COMMAND_TIME;
        let turn = Arc::clone(&self.servers.entry(scope).or_default());
        let queue = async { (turn.lock_owned().await, self.long_commands.acquire().await) };
        let outcome = match timeout_at(latest, queue).await {
            Ok(_held) if Instant::now() < latest => Some(spawn_blocking(work).await),
            _ => None,
        };
        self.servers.remove_if(&scope, |_, turn| Arc::strong_count(turn) == 1);
        passing_on_panic(outcome?)
    }
}

/// `None` if the work was dropped because the program is ending.
fn passing_on_panic<T>(outcome: Result<T, JoinError>) -> Option<T> {
    match outcome {
        Ok(result) => Some(result),
        Err(failure) => std::panic::resume_unwind(failure.try_into_panic().ok()?),
    }
}

impl Pass<'_> {
    /// Runs `work` off the async thread, or returns `None` if its turn does not come soon.
    pub async fn heavy<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        let turn =
            self.turn.as_ref().filter(|turn| Arc::strong_count(turn) <= MAX_HEAVY_EACH + 1)?;
        let _place = self.admission.heavy.try_acquire().ok()?;
        let queue = async { (turn.lock().await, self.admission.workers.acquire().await) };
        let _held = timeout(MAX_QUEUEING, queue).await.ok()?;
        passing_on_panic(spawn_blocking(work).await)
    }
}

impl Drop for Pass<'_> {
    fn drop(&mut self) {
        self.turn = None;
        self.admission.members.remove_if(&self.user, |_, turn| Arc::strong_count(turn) == 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_is_capped_and_leaves_room_for_others() {
        let admission = Admission::default();
        let flood: Vec<_> = (0..5000).filter_map(|_| admission.enter(UserId(1))).collect();
        assert_eq!(flood.len(), MAX_IN_FLIGHT_EACH);
        let crowd: Vec<_> = (2..5000).filter_map(|user| admission.enter(UserId(user))).collect();
        assert_eq!(flood.len() + crowd.len(), MAX_IN_FLIGHT);
        drop((flood, crowd));
        assert!(admission.members.is_empty());
    }

    #[tokio::test(start_paused = true)]
    async fn a_full_queue_is_reported_without_waiting() {
        let admission = Admission::default();
        let _queue = admission.heavy.try_acquire_many(MAX_HEAVY as u32).unwrap();
        let started = Instant::now();
        assert_eq!(admission.enter(UserId(1)).unwrap().heavy(|| ()).await, None);
        assert_eq!(started.elapsed(), Duration::ZERO);
    }

    #[tokio::test(start_paused = true)]
    async fn a_long_command_is_not_run_again_for_ever() {
        let admission = Admission::default();
        let began = Instant::now();
        assert_eq!(admission.long_command(Scope::Server(1), began, || 17).await, Some(17));
        tokio::time::advance(MAX_COMMAND_TIME).await;
        assert_eq!(admission.long_command(Scope::Server(1), began, || 17).await, None);
        assert!(admission.servers.is_empty());
    }

    #[tokio::test]
    async fn one_member_gets_one_worker_and_is_told_when_the_queue_is_long() {
        let admission = Admission::default();
        let [first, second, other] = [1, 1, 2].map(|user| admission.enter(UserId(user)).unwrap());
        let (release, released) = std::sync::mpsc::channel();
        let meanwhile = async {
            let results = (other.heavy(|| "served").await, second.heavy(|| "served").await);
            release.send(()).unwrap();
            results
        };
        let (_, results) = tokio::join!(biased; first.heavy(move || released.recv()), meanwhile);
        assert_eq!(results, (Some("served"), None));
    }
}
