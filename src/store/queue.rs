//! Requests that wait for a connection together are served together, so a distant or slow database
//! makes batches larger instead of queues longer.

use std::sync::{Arc, Mutex, PoisonError};

use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, timeout_at};

use super::StoreError;
use super::pool::{Lease, Pool};

const MAX_BATCH: usize = 128;
const MAX_QUEUED: usize = 4096;

pub struct Job<Q, A> {
    pub question: Q,
    pub deadline: Instant,
    answer: oneshot::Sender<Result<A, StoreError>>,
}

impl<Q, A> Job<Q, A> {
    pub fn answer(self, answer: Result<A, StoreError>) {
        // Sending fails only if the caller has stopped waiting.
        let _ = self.answer.send(answer);
    }
}

pub fn fail<Q, A>(jobs: impl IntoIterator<Item = Job<Q, A>>, error: &StoreError) {
    jobs.into_iter().for_each(|job| job.answer(Err(error.clone())));
}

/// A queued job goes to whoever takes it first: a batch, or its owner giving up.
type Slot<Q, A> = Arc<Mutex<Option<Job<Q, A>>>>;

fn take<Q, A>(slot: &Slot<Q, A>) -> Option<Job<Q, A>> {
    slot.lock().unwrap_or_else(PoisonError::into_inner).take()
}

pub struct Batch<Q, A>(Vec<Slot<Q, A>>);

impl<Q, A> Batch<Q, A> {
    /// The jobs that are still wanted. From here on their owners wait for an answer.
    pub fn begin(self) -> Vec<Job<Q, A>> {
        self.0.iter().filter_map(take).collect()
    }
}

pub struct Queue<Q, A>(mpsc::Sender<Slot<Q, A>>);

impl<Q: Send + 'static, A: Send + 'static> Queue<Q, A> {
    pub fn start<F: Future<Output = ()> + Send + 'static>(
        pool: Pool,
        serve: impl Fn(Lease, Batch<Q, A>) -> F + Send + 'static,
    ) -> Self {
        let (sender, mut queued) = mpsc::channel(MAX_QUEUED);
        tokio::spawn(async move {
            while let Some(first) = queued.recv().await {
                let lease = pool.lease().await;
                let more = std::iter::from_fn(|| queued.try_recv().ok());
                let batch = Batch([first].into_iter().chain(more).take(MAX_BATCH).collect());
                match lease {
                    Ok(lease) => drop(tokio::spawn(serve(lease, batch))),
                    Err(error) => fail(batch.begin(), &error),
                }
            }
        });
        Self(sender)
    }

    /// Gives up at the deadline only if the job has not begun, so `Late` means that it never will.
    pub async fn submit(&self, question: Q, deadline: Instant) -> Result<A, StoreError> {
        let (sender, mut answer) = oneshot::channel();
        let slot = Arc::new(Mutex::new(Some(Job { question, deadline, answer: sender })));
        self.0.try_send(Arc::clone(&slot)).map_err(|_| StoreError::Late)?;
        let answer = match timeout_at(deadline, &mut answer).await {
            Ok(answer) => answer,
            Err(_) if take(&slot).is_some() => return Err(StoreError::Late),
            Err(_) => answer.await,
        };
        answer.unwrap_or_else(|_| Err(StoreError::Unconfirmed("its task stopped".to_owned())))
    }
}
