//! Interactions by gateway: keeps this process's shards connected.

mod budget;
mod handler;
mod resume;
mod runner;
mod session;

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use futures_util::future::join_all;
use serenity::all::{HttpBuilder, ShardId, ShardInfo};
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep_until, timeout};
use tokio_util::sync::CancellationToken;

use self::budget::{Budget, GatewayInfo};
use self::resume::Resumption;
use self::session::{Identity, NotReady, Session, ShardState};
use super::error::ServeError;
use super::respond::Responder;
use super::rest::Rest;
use super::settings::{Settings, Shards};

const BETWEEN_IDENTIFIES: Duration = Duration::from_secs(5);
const MAX_READY_TIME: Duration = Duration::from_secs(30);
/// The limit for a shard that has never been ready. One that has been ready never gives up.
const MAX_FIRST_TRIES: u32 = 4;

pub struct Gateway {
    identity: Identity,
    api_host: Option<String>,
    shards: Vec<Arc<ShardState>>,
    budget: Budget,
    /// When each of Discord's identify buckets is next free.
    buckets: Vec<Mutex<Instant>>,
}

impl Gateway {
    pub async fn prepare(
        settings: &Settings,
        shards: Option<Shards>,
        rest: &Arc<Rest>,
        responder: Arc<Responder>,
    ) -> Result<Self, ServeError> {
        let info = GatewayInfo::fetch(rest).await?;
        Ok(Self::new(settings, shards, rest, info, Some(responder)))
    }

    fn new(
        settings: &Settings,
        shards: Option<Shards>,
        rest: &Arc<Rest>,
        info: GatewayInfo,
        responder: Option<Arc<Responder>>,
    ) -> Self {
        let mut http = HttpBuilder::new("").client(rest.client()).ratelimiter_disabled(true);
        if let Some(base) = &settings.api_base {
            http = http.proxy(base);
        }
        let token = settings.token.clone();
        let http = Arc::new(http.build());
        let Shards { ids, total } = shards.unwrap_or_else(|| Shards::all(info.shards));
        let shard = |id| {
            Arc::new(ShardState {
                info: ShardInfo { id: ShardId(id), total },
                connected: Default::default(),
                backoff: Default::default(),
            })
        };
        Self {
            identity: Identity { token, http, responder },
            api_host: rest.api_host().map(str::to_owned),
            shards: ids.map(shard).collect(),
            buckets: (0..info.concurrency()).map(|_| Mutex::new(Instant::now())).collect(),
            budget: Budget::new(Arc::clone(rest), info),
        }
    }

    /// Connects one shard as far as READY and closes it. Gives the identifies that remain to spend.
    pub async fn try_once(
        settings: &Settings,
        shards: Option<Shards>,
        rest: &Arc<Rest>,
    ) -> Result<u32, ServeError> {
        let info = GatewayInfo::fetch(rest).await?;
        let spare = info.spare_identifies().checked_sub(1).ok_or(ServeError::NoIdentifies)?;
        let gateway = Self::new(settings, shards, rest, info, None);
        if let Some(shard) = gateway.shards.first() {
            gateway.identify(shard).await?.close().await;
        }
        Ok(spare)
    }

    pub fn is_connected(&self) -> bool {
        self.shards.iter().all(|shard| shard.connected.load(Ordering::Relaxed))
    }

    /// Returns when `stop` is cancelled. A shard that cannot go on cancels it.
    pub async fn run(&self, stop: &CancellationToken) -> Result<(), ServeError> {
        let shards = self.shards.iter().map(|shard| async move {
            let mut current = None;
            let connected = self.stay_connected(shard, &mut current);
            let Some(Err(error)) = stop.run_until_cancelled(connected).await else {
                if let Some(session) = current {
                    session.close().await;
                }
                return Ok(());
            };
            stop.cancel();
            Err(error)
        });
        join_all(shards).await.into_iter().collect()
    }

    async fn stay_connected(
        &self,
        shard: &Arc<ShardState>,
        current: &mut Option<Session>,
    ) -> Result<Infallible, ServeError> {
        let ShardInfo { id, total } = shard.info;
        let mut has_worked = false;
        let mut failures = 0;
        loop {
            let mut session = match self.identify(shard).await {
                Ok(session) => session,
                Err(ServeError::NeverReady(_, cause))
                    if has_worked || failures + 1 < MAX_FIRST_TRIES =>
                {
                    failures += 1;
                    tracing::warn!("shard {id} is not ready, and will try again: {cause}");
                    shard.pause().await;
                    continue;
                }
                Err(error) => return Err(error),
            };
            has_worked = true;
            tracing::info!("shard {id} of {total} is ready");
            loop {
                let outcome = current.insert(session).watch().await;
                *current = None;
                let Some(resumption) = outcome.map_err(ServeError::Closed)? else { break };
                session = self.start(shard, resumption)?;
            }
            tracing::warn!("shard {id} lost its session: starting a new one");
            shard.pause().await;
        }
    }

    /// A new session that has got as far as READY.
    async fn identify(&self, shard: &Arc<ShardState>) -> Result<Session, ServeError> {
        let id = shard.info.id.0;
        let mut free_at = self.buckets[id as usize % self.buckets.len()].lock().await;
        sleep_until(*free_at).await;
        let resumption = Resumption::new(self.budget.spend().await?, self.api_host.clone());
        let mut session = self.start(shard, Arc::new(resumption))?;
        let ready = timeout(MAX_READY_TIME, session.ready()).await;
        *free_at = Instant::now() + BETWEEN_IDENTIFIES;
        match ready {
            Ok(Ok(())) => Ok(session),
            Ok(Err(NotReady::Fatal(close))) => Err(ServeError::Closed(close)),
            Ok(Err(NotReady::Failed(cause))) => Err(ServeError::NeverReady(id, cause)),
            Err(_) => Err(ServeError::NeverReady(id, "the gateway sent no READY".to_owned())),
        }
    }

    fn start(
        &self,
        shard: &Arc<ShardState>,
        resumption: Arc<Resumption>,
    ) -> Result<Session, ServeError> {
        Session::start(&self.identity, shard, resumption)
            .map_err(|error| ServeError::System(error.to_string()))
    }
}
