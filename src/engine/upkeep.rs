//! Work in the background: saving pending updates, pruning the database and trimming the caches.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::pending::FLUSH_INTERVAL;
use super::{Fault, Inner};
use crate::store;

const TIDY_INTERVAL: Duration = Duration::from_secs(60);

pub async fn flush(engine: Arc<Inner>) {
    loop {
        let gathering = async {
            engine.pending.wait_for_any().await;
            sleep(FLUSH_INTERVAL).await;
        };
        let is_closing = engine.closing.run_until_cancelled(gathering).await.is_none();
        if let Err(fault) = engine.flush(&engine.pending.keys_under("")).await {
            engine.report("saving luck counts and names", &fault);
        }
        if is_closing {
            return;
        }
    }
}

pub async fn tidy(engine: Arc<Inner>) {
    let forever = async {
        loop {
            engine.cache.evict_idle();
            engine.languages.evict_idle();
            engine.scrub().await;
            if let Err(fault) = prune(&engine).await {
                engine.report("pruning", &fault);
            }
            sleep(TIDY_INTERVAL).await;
        }
    };
    engine.closing.run_until_cancelled(forever).await;
}

async fn prune(engine: &Inner) -> Result<(), Fault> {
    let now = store::now();
    while engine.store.prune(now, Instant::now() + Duration::from_secs(5)).await? {}
    Ok(engine.store.prune_surplus(now, Instant::now() + Duration::from_secs(30)).await?)
}
