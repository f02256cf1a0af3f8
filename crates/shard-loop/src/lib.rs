//! This crate exists to shorten the release build.
//!
//! An `async fn` is compiled in the crate that calls it, and serenity's shard loop brings with it
//! the decoders of every Discord event. At optimisation level 1, which this crate has, rustc reuses
//! serenity's own copy of them. At level 2, which hitdice has, it would compile them all again.

use std::pin::Pin;

use serenity::gateway::ShardRunner;

/// Runs a shard until it has to be replaced.
#[inline(never)]
pub fn run(mut runner: ShardRunner) -> Pin<Box<dyn Future<Output = serenity::Result<()>> + Send>> {
    Box::pin(async move { runner.run().await })
}
