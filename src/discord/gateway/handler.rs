//! What serenity calls when an event arrives.

use std::sync::Arc;

use serenity::all::{
    Context, Event, EventHandler, Interaction, RawEventHandler, Ready, ResumedEvent, ShardMessenger,
};
use serenity::async_trait;
use tokio::sync::mpsc::UnboundedSender;

use crate::discord::error::FatalClose;
use crate::discord::respond::Responder;
use crate::discord::wire;

/// What a session's thread tells the shard that owns it.
pub enum News {
    Ready(ShardMessenger),
    Fatal(FatalClose),
    Ended,
}

pub struct Handler {
    pub responder: Arc<Responder>,
    pub news: UnboundedSender<News>,
}

impl Handler {
    pub fn tell(&self, news: News) {
        // No one listens once the session has been given up.
        let _ = self.news.send(news);
    }
}

#[async_trait]
impl EventHandler for Handler {
    async fn ready(&self, context: Context, _: Ready) {
        self.tell(News::Ready(context.shard));
    }

    async fn resume(&self, context: Context, _: ResumedEvent) {
        tracing::info!("shard {} has resumed", context.shard_id);
    }

    async fn interaction_create(&self, _: Context, interaction: Interaction) {
        if let Some(interaction) = wire::Interaction::from_model(interaction) {
            self.responder.accept(interaction, None);
        }
    }
}

/// An event that serenity cannot decode reaches only this handler.
#[async_trait]
impl RawEventHandler for Handler {
    async fn raw_event(&self, context: Context, event: Event) {
        let Event::Unknown(event) = event else { return };
        match event.kind.as_str() {
            "INTERACTION_CREATE" => {
                tracing::warn!("serenity could not decode an interaction: reading its raw JSON");
                // The error is not logged, as it may quote the interaction's token.
                match serde_json::from_value(event.value) {
                    Ok(interaction) => drop(self.responder.accept(interaction, None)),
                    Err(_) => tracing::warn!("ignored an interaction that lacks its id or token"),
                }
            }
            "READY" => {
                tracing::warn!("serenity could not decode READY: this session cannot be resumed");
                self.tell(News::Ready(context.shard));
            }
            other => tracing::debug!("ignored an event of the unknown kind {other}"),
        }
    }
}
