//! The event handler: what serenity calls when an event arrives.

use std::sync::Arc;

use serenity::all::{Context, Event, RawEventHandler, ShardMessenger};
use serenity::async_trait;
use tokio::sync::mpsc::UnboundedSender;

use super::resume::Resumption;
use crate::discord::error::FatalClose;
use crate::discord::respond::Responder;
use crate::discord::wire;

/// What a runner tells its session. The channel closes once the runner has ended and its last
/// event has been handled.
pub enum SessionEvent {
    /// READY or RESUMED.
    Connected(ShardMessenger),
    /// The runner will try to resume.
    Disconnected,
    /// The runner is about to end, although Discord would let it resume.
    EndingEarly,
    Fatal(FatalClose),
    CannotConnect(String),
}

pub struct Handler {
    /// `hitdice check` has none: it answers no commands.
    pub responder: Option<Arc<Responder>>,
    pub resumption: Arc<Resumption>,
    pub events: UnboundedSender<SessionEvent>,
}

impl Handler {
    pub fn send(&self, event: SessionEvent) {
        // No one listens once the session has been given up.
        let _ = self.events.send(event);
    }

    fn accept(&self, interaction: wire::Interaction) {
        if let Some(responder) = &self.responder {
            responder.accept(interaction, None);
        }
    }
}

/// Only a raw handler is given the events that serenity cannot decode. There is no second handler,
/// since serenity copies every event for each one.
#[async_trait]
impl RawEventHandler for Handler {
    async fn raw_event(&self, context: Context, event: Event) {
        self.resumption.record(&event);
        match event {
            Event::InteractionCreate(created) => {
                if let Some(interaction) = wire::Interaction::from_model(created.interaction) {
                    self.accept(interaction);
                }
            }
            Event::Ready(_) => self.send(SessionEvent::Connected(context.shard)),
            Event::Resumed(_) => {
                tracing::info!("shard {} has resumed", context.shard_id);
                self.send(SessionEvent::Connected(context.shard));
            }
            Event::Unknown(event) if event.kind == "INTERACTION_CREATE" => {
                tracing::warn!("serenity could not decode an interaction: reading its raw JSON");
                // The error is not logged, as it may quote the interaction's token.
                match serde_json::from_value(event.value) {
                    Ok(interaction) => self.accept(interaction),
                    Err(_) => tracing::warn!("ignored an interaction that lacks its id or token"),
                }
            }
            Event::Unknown(event) if event.kind == "READY" => {
                tracing::warn!("serenity could not decode READY: this session cannot be resumed");
                self.send(SessionEvent::Connected(context.shard));
            }
            Event::Unknown(event) => {
                tracing::debug!("ignored an event of the unknown kind {}", event.kind);
            }
            _ => {}
        }
    }
}
