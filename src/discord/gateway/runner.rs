//! Runs one of serenity's shard runners, and learns from its log what it does not report.
//!
//! serenity's `Client` would identify again without looking at the day's budget, and falls back to
//! Discord's own gateway when a proxy fails. So we start each runner ourselves.

use std::future::poll_fn;
use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use serenity::all::{
    GatewayIntents, Http, Shard, ShardManager, ShardManagerOptions, ShardMessenger, ShardRunner,
    ShardRunnerMessage, ShardRunnerOptions,
};
use tokio::runtime::Builder;
use tokio::sync::Mutex;
use tokio::time::{sleep, timeout};

use super::handler::{Handler, SessionEvent};
use super::session::{Identity, ShardState};
use crate::discord::error::{FatalClose, explain_connection};
use crate::logging::{self, LibraryEvent};

const MAX_CONNECT_TIME: Duration = Duration::from_secs(10);
/// Time for the handlers of events that came just before a close.
const HANDLING_TIME: Duration = Duration::from_millis(20);
/// A runner logs two steps for each event, and tokio makes it yield after some hundreds of events.
/// One that takes this many steps without yielding is spinning on a closed socket.
const MAX_STEPS_PER_POLL: u32 = 4000;
/// Discord ends the session on a close with 1000 or 1001, and keeps it on any other.
const RESUMABLE_CLOSE: u16 = 4000;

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

/// Connects, and returns once the runner can no longer resume by itself.
pub async fn run(
    identity: Identity,
    state: Arc<ShardState>,
    handler: Arc<Handler>,
    manager: Arc<ShardManager>,
) {
    let url = Arc::new(Mutex::new(handler.resumption.url().to_owned()));
    let intents = GatewayIntents::empty();
    let connecting = Shard::new(Arc::clone(&url), &identity.token, state.info, intents, None);
    let failed = |cause: &str| handler.send(SessionEvent::CannotConnect(explain_connection(cause)));
    let mut shard = match timeout(MAX_CONNECT_TIME, connecting).await {
        Ok(Ok(shard)) => shard,
        Ok(Err(error)) => return failed(&error.to_string()),
        Err(_) => return failed("timed out"),
    };
    handler.resumption.restore(&mut shard);
    let runner = ShardRunner::new(ShardRunnerOptions {
        data: Arc::default(),
        event_handlers: Vec::new(),
        raw_event_handlers: vec![handler.clone()],
        manager,
        shard,
        http: identity.http,
    });
    let running = async {
        if let Err(error) = run_watched(runner, Arc::clone(&handler)).await {
            tracing::debug!("shard {} stopped: {error}", state.info.id);
        }
    };
    let before_resuming = || async {
        // A RESUMED that came just before the close must be reported first.
        sleep(HANDLING_TIME).await;
        handler.send(SessionEvent::Disconnected);
        state.pause().await;
    };
    handler.resumption.drive(running, &url, before_resuming).await;
}

/// After some closes a runner loops on its closed socket without ever yielding, which would hold up
/// every command. It stops when it fails to send something, so we then give it
/// something to send.
async fn run_watched(runner: ShardRunner, handler: Arc<Handler>) -> serenity::Result<()> {
    let messenger = ShardMessenger::new(&runner);
    let steps = Arc::new(AtomicU32::new(0));
    let counted = Arc::clone(&steps);
    let listener = move |event: LibraryEvent| match event {
        LibraryEvent::Warning(warning) => report(warning, &handler),
        LibraryEvent::RunnerStep => {
            if counted.fetch_add(1, Ordering::Relaxed) == MAX_STEPS_PER_POLL {
                handler.send(SessionEvent::EndingEarly);
                // One write to a half-closed socket may succeed, but none can follow a close.
                messenger.send_to_shard(ShardRunnerMessage::Close(RESUMABLE_CLOSE, None));
                messenger.set_activity(None);
            }
        }
    };
    let mut running = pin!(logging::listen(listener, hitdice_shard_loop::run(runner)));
    poll_fn(|cx| {
        steps.store(0, Ordering::Relaxed);
        running.as_mut().poll(cx)
    })
    .await
}

fn report(warning: &str, handler: &Handler) {
    if let Some(&(_, close)) = FATAL_WARNINGS.iter().find(|(text, _)| warning.contains(text)) {
        handler.send(SessionEvent::Fatal(close));
    } else if warning.contains(HEARTBEAT_WARNING) {
        handler.send(SessionEvent::EndingEarly);
    }
}

/// serenity's runner needs a manager. The manager's own task would start new runners, so it is
/// spawned on a runtime that is never run.
pub fn idle_manager(http: &Arc<Http>) -> io::Result<Arc<ShardManager>> {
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
