//! One of serenity's runners, from connecting until it can no longer resume by itself.
//!
//! serenity's `Client` would identify again without looking at the day's budget, and falls back to
//! Discord's own gateway when a proxy fails. So we start each runner ourselves. Each gets a thread,
//! because after some closes the runner spins without ever yielding to other tasks.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{io, thread};

use serenity::all::{
    GatewayIntents, Http, Shard, ShardInfo, ShardManager, ShardManagerOptions, ShardMessenger,
    ShardRunner, ShardRunnerInfo, ShardRunnerMessage, ShardRunnerOptions,
};
use serenity::gateway::ConnectionStage;
use tokio::runtime::{Builder, Handle};
use tokio::sync::{Mutex, mpsc, oneshot};
use tokio::task::yield_now;
use tokio::time::{Instant, sleep, timeout};

use super::handler::{Handler, SessionEvent};
use super::resume::Resumption;
use crate::discord::backoff::Backoff;
use crate::discord::error::{FatalClose, explain_connection};
use crate::discord::respond::Responder;
use crate::logging;

const CHECK_EVERY: Duration = Duration::from_secs(2);
/// About three heartbeats. serenity puts no time limit on connecting again to resume.
const MAX_SILENCE: Duration = Duration::from_secs(130);
const MAX_CONNECT_TIME: Duration = Duration::from_secs(10);
const MAX_CLOSE_TIME: Duration = Duration::from_secs(2);

/// serenity reports some of these close codes only in its log, and then reconnects for ever.
const FATAL_WARNINGS: [(&str, FatalClose); 6] = [
    ("Gateway(InvalidAuthentication)", FatalClose::Token),
    ("Gateway(InvalidShardData)", FatalClose::Shard),
    ("Gateway(OverloadedShard)", FatalClose::TooFewShards),
    ("Unknown unclean close 4012", FatalClose::Version),
    ("Gateway(InvalidGatewayIntents)", FatalClose::InvalidIntents),
    ("Gateway(DisallowedGatewayIntents)", FatalClose::DisallowedIntents),
];
const HEARTBEAT_WARNING: &str = "Error heartbeating";

/// What all sessions have in common.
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
    thread: Handle,
    /// `None` until the first READY or RESUMED.
    messenger: Option<ShardMessenger>,
    _stop_on_drop: oneshot::Sender<()>,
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
        let manager = idle_manager(&identity.http)?;
        // Without this, a runner that is ending waits five seconds for its manager.
        manager.shutdown_finished(shard.info.id);
        let run = run(identity, Arc::clone(shard), Arc::clone(&handler), Arc::clone(&manager));
        let (_stop_on_drop, dropped) = oneshot::channel();
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let thread = runtime.handle().clone();
        thread::Builder::new().name(format!("shard-{}", shard.info.id)).spawn(move || {
            let listener = Arc::clone(&handler);
            logging::on_library_warning(move |warning| {
                if let Some(&(_, close)) = FATAL_WARNINGS.iter().find(|(w, _)| warning.contains(w))
                {
                    listener.send(SessionEvent::Fatal(close));
                } else if warning.contains(HEARTBEAT_WARNING) {
                    listener.send(SessionEvent::HeartbeatMissed);
                }
            });
            runtime.block_on(async {
                tokio::select! {
                    // Spawned, so that it takes turns with its handlers and a panic ends only it.
                    _ = tokio::spawn(run) => {}
                    _ = dropped => return,
                }
                // The handlers of the last events have been spawned, and have yet to run.
                sleep(Duration::from_millis(20)).await;
            });
            handler.send(SessionEvent::Ended);
        })?;
        let shard = Arc::clone(shard);
        Ok(Self { shard, resumption, events, manager, thread, messenger: None, _stop_on_drop })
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
                Ok(Some(SessionEvent::HeartbeatMissed)) => can_resume = true,
                Ok(Some(SessionEvent::Fatal(close))) => return Err(close),
                Ok(Some(SessionEvent::CannotConnect(_) | SessionEvent::Ended) | None) => break,
                Err(_) => {
                    if self.was_acknowledged() {
                        last_heard = Instant::now();
                    }
                    can_resume |= self.stop_if_spinning().await;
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

    /// A runner that spins on a closed socket stops when it fails to send something.
    async fn stop_if_spinning(&self) -> bool {
        let spins = timeout(CHECK_EVERY, self.thread.spawn(async {})).await.is_err();
        if spins && let Some(messenger) = &self.messenger {
            messenger.set_activity(None);
        }
        spins
    }

    /// Closes properly, so that Discord shows the bot as offline and holds no events for it.
    pub async fn close(mut self) {
        if self.shard.connected.swap(false, Ordering::Relaxed)
            && let Some(messenger) = &self.messenger
        {
            messenger.send_to_shard(ShardRunnerMessage::Shutdown(self.shard.info.id, 1000));
            let _ = timeout(MAX_CLOSE_TIME, self.events.recv()).await;
        }
    }
}

fn run(
    identity: &Identity,
    state: Arc<ShardState>,
    handler: Arc<Handler>,
    manager: Arc<ShardManager>,
) -> impl Future<Output = ()> + use<> {
    let token = identity.token.clone();
    let http = Arc::clone(&identity.http);
    async move {
        let url = Arc::new(Mutex::new(handler.resumption.url().to_owned()));
        let shard = Shard::new(Arc::clone(&url), &token, state.info, GatewayIntents::empty(), None);
        let failed =
            |cause: &str| handler.send(SessionEvent::CannotConnect(explain_connection(cause)));
        let mut shard = match timeout(MAX_CONNECT_TIME, shard).await {
            Ok(Ok(shard)) => shard,
            Ok(Err(error)) => return failed(&error.to_string()),
            Err(_) => return failed("timed out"),
        };
        handler.resumption.restore(&mut shard);
        let mut runner = ShardRunner::new(ShardRunnerOptions {
            data: Arc::default(),
            event_handlers: vec![handler.clone()],
            raw_event_handlers: vec![handler.clone()],
            manager,
            shard,
            http,
        });
        let runner = async {
            if let Err(error) = runner.run().await {
                tracing::debug!("shard {} stopped: {error}", state.info.id);
            }
        };
        let before_resuming = || async {
            // The handler of a RESUMED that came just before the close must report first.
            yield_now().await;
            handler.send(SessionEvent::Disconnected);
            state.pause().await;
        };
        handler.resumption.drive(runner, &url, before_resuming).await;
    }
}

/// serenity's runner needs a manager. The manager's own task would start new runners, so it is
/// spawned on a runtime that is never run.
fn idle_manager(http: &Arc<Http>) -> io::Result<Arc<ShardManager>> {
    let unused_runtime = Builder::new_current_thread().build()?;
    let entered = unused_runtime.enter();
    let (manager, _) = ShardManager::new(ShardManagerOptions {
        data: Arc::default(),
        event_handlers: Vec::new(),
        raw_event_handlers: Vec::new(),
        shard_index: 0,
        shard_init: 0,
        shard_total: 0,
        ws_url: Arc::default(),
        http: Arc::clone(http),
        intents: GatewayIntents::empty(),
        presence: None,
    });
    drop(entered);
    unused_runtime.shutdown_background();
    Ok(manager)
}
