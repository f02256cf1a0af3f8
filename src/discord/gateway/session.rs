//! A shard's session, from connecting until its runner has ended or hangs.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serenity::all::{
    Http, ShardInfo, ShardManager, ShardMessenger, ShardRunnerInfo, ShardRunnerMessage,
};
use serenity::gateway::ConnectionStage;
use tokio::sync::{Mutex, mpsc};
use tokio::time::{Instant, sleep, timeout};
use tokio_util::task::AbortOnDropHandle;

use super::handler::{Handler, SessionEvent};
use super::resume::Resumption;
use super::runner;
use crate::discord::backoff::Backoff;
use crate::discord::error::FatalClose;
use crate::discord::respond::Responder;

const CHECK_EVERY: Duration = Duration::from_secs(2);
/// About three heartbeats. serenity puts no time limit on connecting again to resume.
const MAX_SILENCE: Duration = Duration::from_secs(130);
const MAX_CLOSE_TIME: Duration = Duration::from_secs(2);

/// What all sessions have in common.
#[derive(Clone)]
pub struct Identity {
    pub token: String,
    /// serenity's contexts must hold one. Nothing is sent through it.
    pub http: Arc<Http>,
    pub responder: Option<Arc<Responder>>,
}

/// What lasts from one of a shard's sessions to the next.
pub struct ShardState {
    pub info: ShardInfo,
    pub connected: AtomicBool,
    pub backoff: Mutex<Backoff>,
}

pub struct Session {
    shard: Arc<ShardState>,
    resumption: Arc<Resumption>,
    events: mpsc::UnboundedReceiver<SessionEvent>,
    manager: Arc<ShardManager>,
    /// `None` until the first READY or RESUMED.
    messenger: Option<ShardMessenger>,
    runner: AbortOnDropHandle<()>,
}

pub enum NotReady {
    Fatal(FatalClose),
    Failed(String),
}

impl ShardState {
    /// Waits before connecting: the longer, the more connections have failed lately.
    pub async fn pause(&self) {
        let pause = self.backoff.lock().await.next_pause();
        if pause >= CHECK_EVERY {
            tracing::warn!("shard {} keeps losing its connection: waiting {pause:?}", self.info.id);
        }
        sleep(pause).await;
    }
}

impl Session {
    /// Resumes if `resumption` makes that possible, and otherwise identifies.
    pub fn start(
        identity: &Identity,
        shard: &Arc<ShardState>,
        resumption: Arc<Resumption>,
    ) -> io::Result<Self> {
        let (sender, events) = mpsc::unbounded_channel();
        let handler = Arc::new(Handler {
            responder: identity.responder.clone(),
            resumption: Arc::clone(&resumption),
            events: sender,
        });
        let manager = runner::idle_manager(&identity.http)?;
        // Without this, a runner that is ending waits five seconds for its manager.
        manager.shutdown_finished(shard.info.id);
        let run = runner::run(identity.clone(), Arc::clone(shard), handler, Arc::clone(&manager));
        let runner = AbortOnDropHandle::new(tokio::spawn(run));
        let shard = Arc::clone(shard);
        Ok(Self { shard, resumption, events, manager, messenger: None, runner })
    }

    /// Waits for the answer to an identify.
    pub async fn ready(&mut self) -> Result<(), NotReady> {
        match self.events.recv().await {
            Some(SessionEvent::Connected(messenger)) => {
                self.on_connected(messenger).await;
                Ok(())
            }
            Some(SessionEvent::Fatal(close)) => Err(NotReady::Fatal(close)),
            Some(SessionEvent::CannotConnect(cause)) => Err(NotReady::Failed(cause)),
            _ => Err(NotReady::Failed("the gateway ended the session before READY".to_owned())),
        }
    }

    async fn on_connected(&mut self, messenger: ShardMessenger) {
        // With an entry here, the runner notes each heartbeat's latency in it.
        let stage = ConnectionStage::Connected;
        let entry = ShardRunnerInfo { latency: None, runner_tx: messenger.clone(), stage };
        self.messenger = Some(messenger);
        self.manager.runners.lock().await.insert(self.shard.info.id, entry);
        self.shard.connected.store(true, Ordering::Relaxed);
    }

    /// Waits until the runner has ended or hangs. Gives what the next one can resume, if anything.
    pub async fn watch(&mut self) -> Result<Option<Arc<Resumption>>, FatalClose> {
        let mut last_heard = Instant::now();
        let mut can_resume = false;
        while last_heard.elapsed() < MAX_SILENCE {
            match timeout(CHECK_EVERY, self.events.recv()).await {
                Ok(Some(SessionEvent::Connected(messenger))) => {
                    last_heard = Instant::now();
                    self.on_connected(messenger).await;
                }
                Ok(Some(SessionEvent::Disconnected)) => {
                    self.shard.connected.store(false, Ordering::Relaxed);
                }
                Ok(Some(SessionEvent::EndingEarly)) => can_resume = true,
                Ok(Some(SessionEvent::Fatal(close))) => return Err(close),
                Ok(Some(SessionEvent::CannotConnect(_)) | None) => break,
                Err(_) => {
                    if self.was_acknowledged() {
                        last_heard = Instant::now();
                    }
                }
            }
        }
        self.shard.connected.store(false, Ordering::Relaxed);
        // A resume that never got through is not tried again.
        can_resume &= self.messenger.is_some() && self.resumption.is_possible();
        Ok(can_resume.then(|| Arc::clone(&self.resumption)))
    }

    /// Whether Discord has answered a heartbeat since the last call.
    fn was_acknowledged(&self) -> bool {
        let runners = self.manager.runners.try_lock();
        runners.is_ok_and(|mut runners| runners.values_mut().any(|r| r.latency.take().is_some()))
    }

    /// Closes properly, so that Discord shows the bot as offline and holds no events for it.
    pub async fn close(mut self) {
        if self.shard.connected.swap(false, Ordering::Relaxed)
            && let Some(messenger) = &self.messenger
        {
            // The runner needs this lock before it connects again.
            let _backoff = self.shard.backoff.lock().await;
            // serenity's `Shutdown` would loop for ever if the socket had just been closed.
            messenger.send_to_shard(ShardRunnerMessage::Close(1000, None));
            let _ = timeout(MAX_CLOSE_TIME, self.events.recv()).await;
            self.runner.abort();
        }
    }
}
