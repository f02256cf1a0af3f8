//! Turns a request into an answer: admits it, runs its command, saves the result, picks a language.

mod admission;
mod attempt;
mod cache;
mod forgetting;
mod languages;
mod metrics;
mod pending;
mod read_set;
#[cfg(test)]
mod tests;
mod transaction;
mod upkeep;

use std::panic::AssertUnwindSafe;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use futures_util::FutureExt;
use tokio::time::{Instant, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use self::admission::Admission;
use self::attempt::CommandWork;
use self::cache::Cache;
use self::languages::Languages;
use self::metrics::{Metrics, RequestStatus};
pub use self::pending::FLUSH_INTERVAL;
use self::pending::Pending;
use self::transaction::Settled;
use crate::commands;
use crate::dice::ScriptedDice;
use crate::framework::{self, Context, Dice, Response, Stop};
use crate::i18n::{Locale, Text, msg};
use crate::records;
use crate::reply::{Answer, Delivery, Reply};
use crate::request::{Action, Request};
use crate::store::{self, Store, StoreError};

/// Leaves time to send a refusal within Discord's three seconds.
const STORE_PATIENCE: Duration = Duration::from_millis(1800);

#[derive(Clone)]
pub struct Engine(Arc<Inner>);

struct Inner {
    store: Store,
    cache: Arc<Cache>,
    languages: Languages,
    pending: Arc<Pending>,
    admission: Admission,
    metrics: Metrics,
    /// Only ever set in the terminal, which runs one command at a time.
    script: Option<Mutex<ScriptedDice>>,
    /// When the database last accepted or refused a write.
    last_verdict: Mutex<Instant>,
    /// Deleted data may still be in SQLite's log.
    needs_scrub: AtomicBool,
    closing: CancellationToken,
    upkeep: TaskTracker,
}

/// Who will see an answer, as far as is known while it is being worked out.
#[derive(Default)]
pub struct ExpectedDelivery {
    delivery: Mutex<Delivery>,
    is_saved: AtomicBool,
}

impl ExpectedDelivery {
    pub fn get(&self) -> Delivery {
        *self.delivery.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether the answer tells of a change that has been saved.
    pub fn is_saved(&self) -> bool {
        self.is_saved.load(Ordering::Relaxed)
    }

    fn set(&self, delivery: Delivery) {
        *self.delivery.lock().unwrap_or_else(PoisonError::into_inner) = delivery;
    }
}

/// A failure of the bot, as opposed to a refusal of what the member typed.
#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("a stored document cannot be read: {0}")]
    Format(#[from] serde_json::Error),
}

impl Engine {
    /// Opens the database. With `script` the dice show those faces instead of random ones.
    pub async fn open(url: &str, script: Option<ScriptedDice>) -> Result<Self, StoreError> {
        let inner = Arc::new(Inner {
            store: Store::open(url).await?,
            cache: Arc::default(),
            languages: Languages::default(),
            pending: Arc::default(),
            admission: Admission::default(),
            metrics: Metrics::default(),
            script: script.map(Mutex::new),
            last_verdict: Mutex::new(Instant::now()),
            needs_scrub: AtomicBool::new(false),
            closing: CancellationToken::new(),
            upkeep: TaskTracker::new(),
        });
        inner.upkeep.spawn(upkeep::flush(Arc::clone(&inner)));
        inner.upkeep.spawn(upkeep::tidy(Arc::clone(&inner)));
        inner.upkeep.close();
        Ok(Self(inner))
    }

    /// Saves the pending updates, and closes the database.
    pub async fn close(&self) {
        self.0.closing.cancel();
        self.0.upkeep.wait().await;
        self.0.store.close().await;
    }

    /// Always answers, with an apology if need be. Do not cancel it: a change may be half announced.
    pub async fn answer(&self, request: &Request, expected: &ExpectedDelivery) -> Answer {
        self.0.answer(request, expected, commands::run).await
    }

    /// Whether changes can be saved. If not, the cause, in words that are safe to show to anyone.
    pub async fn health(&self) -> Result<(), String> {
        // A trial write is awaited past its deadline, which a health check cannot afford.
        let trial = self.0.store.health(Instant::now() + STORE_PATIENCE);
        match timeout(STORE_PATIENCE, trial).await {
            Ok(Ok(())) => Ok(()),
            Ok(Err(cause @ StoreError::CannotSave(_))) => Err(cause.to_string()),
            _ => Err("the database does not answer".to_owned()),
        }
    }

    pub fn metrics(&self) -> String {
        self.0.metrics.text()
    }
}

type Handler = fn(&mut Context) -> Result<Response, Stop>;

impl Inner {
    async fn answer(
        &self,
        request: &Request,
        expected: &ExpectedDelivery,
        handler: Handler,
    ) -> Answer {
        let started = Instant::now();
        let work = AssertUnwindSafe(self.work_out(request, expected, handler)).catch_unwind().await;
        let (outcome, mut answer) = work.unwrap_or_else(|_| {
            tracing::error!("request {} panicked", request.id);
            (RequestStatus::Fault, apology(request))
        });
        match &mut answer {
            Answer::Reply(_) if matches!(request.action, Action::Suggest { .. }) => {
                answer = Answer::Choices(framework::suggest_offline(request));
            }
            Answer::Reply(reply) => {
                reply.locale = self.locale(request, reply.delivery).await;
                if let Some(then) = &mut reply.then {
                    then.reply.locale = self.locale(request, then.reply.delivery).await;
                }
            }
            Answer::Choices(_) => {}
        }
        self.metrics.count(commands::FEATURES.name(&request.action), outcome, started.elapsed());
        answer
    }

    async fn work_out(
        &self,
        request: &Request,
        expected: &ExpectedDelivery,
        handler: Handler,
    ) -> (RequestStatus, Answer) {
        let Some(pass) = self.admission.enter(request.actor.id) else { return busy() };
        if let Some(parse) = commands::FEATURES.parsing(&request.action)
            && pass.heavy(parse).await.is_none()
        {
            return busy();
        }
        let scope = request.place.scope;
        let began = store::now();
        let mut work = CommandWork {
            engine: self,
            request,
            expected,
            handler,
            dice: self.dice(),
            began: Instant::now(),
            is_long: false,
            if_offline: None,
        };
        let attempt = match self.transact(work.began + STORE_PATIENCE, &mut work).await {
            Ok(Settled::Done { result, written }) => {
                expected.is_saved.store(!written.is_empty(), Ordering::Relaxed);
                if !written.is_empty()
                    && let Some(table) = written.get(&records::table(scope).0)
                {
                    self.languages.set(scope, table.as_deref()).await;
                }
                result
            }
            Ok(Settled::Duplicate(reply)) => {
                let reply = reply.unwrap_or_else(|| Reply::private(msg!("fault-duplicate")));
                return (RequestStatus::Duplicate, Answer::Reply(reply));
            }
            Err(fault) => return self.explain(&fault, request, work.if_offline),
        };
        if attempt.forgets
            && let Err(fault) = self.finish_forgetting(request.actor.id).await
        {
            let half_done = Reply::private(msg!("data-half-forgotten"));
            return self.explain(&fault, request, Some(half_done));
        }
        if let (Some(script), Dice::Scripted(rest)) = (&self.script, attempt.dice)
            && attempt.outcome == RequestStatus::Ok
        {
            *script.lock().unwrap_or_else(PoisonError::into_inner) = rest;
        }
        self.pending.add(request.id, request.actor.id, began, attempt.deferred);
        match attempt.response {
            Response::Reply(reply) => (attempt.outcome, Answer::Reply(*reply)),
            Response::Choices(choices) => (attempt.outcome, Answer::Choices(choices)),
            Response::Heavy(delivery, work) => {
                let locale = self.locale(request, delivery).await;
                answer_of_heavy(pass.heavy(move || work(locale)).await)
            }
        }
    }

    async fn locale(&self, request: &Request, delivery: Delivery) -> Locale {
        match delivery {
            Delivery::Private => request.locale,
            _ => self.languages.of(request.place, &self.store).await.unwrap_or(request.locale),
        }
    }

    fn dice(&self) -> Dice {
        let script = self.script.as_ref();
        Dice::new(
            script.map(|script| script.lock().unwrap_or_else(PoisonError::into_inner).clone()),
        )
    }

    fn explain(
        &self,
        fault: &Fault,
        request: &Request,
        if_offline: Option<Reply>,
    ) -> (RequestStatus, Answer) {
        self.report(&format!("request {}", request.id), fault);
        let reply = match fault {
            Fault::Format(_) => return (RequestStatus::Fault, apology(request)),
            Fault::Store(StoreError::Unconfirmed(_)) => Reply::private(msg!("fault-unconfirmed")),
            Fault::Store(StoreError::CannotSave(_)) => {
                if_offline.unwrap_or_else(|| Reply::private(msg!("fault-cannot-save")))
            }
            Fault::Store(_) => if_offline.unwrap_or_else(|| Reply::private(msg!("fault-offline"))),
        };
        (RequestStatus::Unavailable, Answer::Reply(reply))
    }

    fn report(&self, during: &str, fault: &Fault) {
        self.metrics.store_errors.inc();
        tracing::warn!("{during}: {fault}");
    }
}

/// `result` is `None` if no worker became free in time.
fn answer_of_heavy(result: Option<Result<Reply, Text>>) -> (RequestStatus, Answer) {
    match result {
        Some(Ok(reply)) => (RequestStatus::Ok, Answer::Reply(reply)),
        Some(Err(cause)) => (RequestStatus::Refused, Answer::Reply(Reply::private(cause))),
        None => busy(),
    }
}

fn busy() -> (RequestStatus, Answer) {
    (RequestStatus::Busy, Answer::Reply(Reply::private(msg!("fault-busy"))))
}

fn apology(request: &Request) -> Answer {
    Answer::Reply(Reply::private(msg!("fault-apology", reference = request.id.to_string())))
}
