//! What serenity's resuming lacks: Discord's address for it, pauses, and surviving a lost heartbeat.

use std::future::poll_fn;
use std::pin::pin;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::Poll;

use reqwest::Url;
use serenity::all::{Event, GatewayEvent, Shard};
use tokio::sync::Mutex;
use tracing::subscriber::{NoSubscriber, with_default};

/// What it takes to resume one of Discord's sessions.
pub struct Resumption {
    first_url: String,
    /// When set, no other host may be sent the token.
    api_host: Option<String>,
    resume_url: OnceLock<String>,
    ready: OnceLock<Event>,
    /// Discord numbers a session's events from 1, so this count is the sequence number.
    events: AtomicU64,
}

impl Resumption {
    pub fn new(first_url: String, api_host: Option<String>) -> Self {
        Self {
            first_url,
            api_host,
            resume_url: Default::default(),
            ready: Default::default(),
            events: Default::default(),
        }
    }

    pub fn record(&self, event: &Event) {
        self.events.fetch_add(1, Ordering::Relaxed);
        let Event::Ready(ready) = event else { return };
        self.ready.get_or_init(|| event.clone());
        if let Ok(mut url) = Url::parse(&ready.ready.resume_gateway_url)
            && self.api_host.as_deref().is_none_or(|host| url.host_str() == Some(host))
        {
            // serenity appends a query of its own, so the address must have none.
            url.set_query(None);
            self.resume_url.get_or_init(|| url.into());
        }
    }

    pub fn is_possible(&self) -> bool {
        self.ready.get().is_some()
    }

    /// Where to connect next.
    pub fn url(&self) -> &str {
        self.resume_url.get().unwrap_or(&self.first_url)
    }

    /// Shows a new shard the session's READY, if there was one. It then resumes at Discord's Hello
    /// instead of identifying.
    pub fn restore(&self, shard: &mut Shard) {
        let Some(ready) = self.ready.get() else { return };
        let event = GatewayEvent::Dispatch(self.events.load(Ordering::Relaxed), ready.clone());
        // Otherwise serenity would log a warning about the jump in the sequence number.
        let _ = with_default(NoSubscriber::new(), || shard.handle_event(&Ok(event)));
    }

    /// Drives a runner, and awaits `before_resuming` each time that it is about to connect again.
    ///
    /// serenity has no hook for this, but it locks `address` before each connection. So we hold
    /// that lock, and let go of it for an instant after each poll. The lock is fair: if we cannot
    /// have it back, the runner was waiting for it.
    pub async fn drive<F: Future<Output = ()>>(
        &self,
        runner: impl Future<Output = ()>,
        address: &Mutex<String>,
        before_resuming: impl Fn() -> F,
    ) {
        let mut runner = pin!(runner);
        loop {
            let mut held = tokio::select! {
                biased;
                guard = address.lock() => Some(guard),
                () = &mut runner => return,
            };
            let has_ended = poll_fn(|cx| {
                if runner.as_mut().poll(cx).is_ready() {
                    return Poll::Ready(true);
                }
                if let Some(mut guard) = held.take() {
                    self.url().clone_into(&mut guard);
                }
                held = address.try_lock().ok();
                if held.is_some() { Poll::Pending } else { Poll::Ready(false) }
            });
            if has_ended.await {
                return;
            }
            before_resuming().await;
        }
    }
}
