//! Takes interactions from the gateway or the endpoint, and sees each through to its answer.

mod exchange;
mod revisable;
#[cfg(test)]
mod tests;
mod undelivered;
mod uploads;

use std::pin::pin;
use std::sync::Arc;

use tokio::sync::oneshot;
use tokio::time::Instant;
use tokio_util::task::TaskTracker;

use self::exchange::{DEFER_AFTER, Exchange, Halt, MAX_FIRST_RESPONSE_TIME};
use self::undelivered::Undelivered;
use super::clock::Reading;
use super::decode::{Incoming, decode};
use super::download::Downloader;
use super::rest::Rest;
use super::wire::Interaction;
use crate::engine::{Engine, ExpectedDelivery};
use crate::i18n::msg;
use crate::reply::{Answer, Delivery, Reply};
use crate::request::Request;

pub struct Responder {
    engine: Engine,
    rest: Arc<Rest>,
    application: u64,
    downloader: Downloader,
    undelivered: Undelivered,
    running: TaskTracker,
}

impl Responder {
    pub fn new(engine: Engine, rest: Arc<Rest>, application: u64) -> Arc<Self> {
        Arc::new(Self {
            engine,
            application,
            downloader: Downloader::new(&rest),
            rest,
            undelivered: Undelivered::default(),
            running: TaskTracker::new(),
        })
    }

    /// Answers in a task of its own, which no lost connection can cancel. `acknowledged` is
    /// dropped once the first response is over. False if we cannot make sense of the interaction.
    pub fn accept(
        self: &Arc<Self>,
        interaction: Interaction,
        acknowledged: Option<oneshot::Sender<()>>,
    ) -> bool {
        let kind = interaction.r#type;
        let Some(Incoming { request, token, is_pick }) = decode(interaction) else {
            tracing::warn!("ignored an incomplete or unknown interaction, of type {kind}");
            return false;
        };
        let now = Instant::now();
        let arrival = Reading::of(request.id);
        let age = self.rest.clock.age(arrival).min(MAX_FIRST_RESPONSE_TIME);
        let responder = Arc::clone(self);
        let task = async move {
            let mut exchange = Exchange {
                rest: &responder.rest,
                application: responder.application,
                request: &request,
                token: &token,
                is_pick,
                created: now.checked_sub(age).unwrap_or(now),
                acknowledged,
                deferred: None,
            };
            match responder.respond(&mut exchange, arrival).await {
                Ok(()) => tracing::debug!("answered {} in {:?}", request.id, now.elapsed()),
                Err(Halt::Duplicate) => tracing::debug!("{} was delivered twice", request.id),
                Err(Halt::NotRun(error)) => {
                    exchange.warn("did not take the deferral, so nothing was run for", &error);
                }
                Err(Halt::Failed(error)) => exchange.warn("did not take the answer to", &error),
            }
        };
        // Spawning moves a future several times, and this one is large.
        self.running.spawn(Box::pin(task));
        true
    }

    /// Waits until every interaction accepted so far has been answered.
    pub async fn finish(&self) {
        self.running.close();
        self.running.wait().await;
    }

    async fn respond(&self, exchange: &mut Exchange<'_>, arrival: Reading) -> Result<(), Halt> {
        let request = exchange.request;
        // A late command may have been shown as failed, so it runs only if Discord takes a deferral.
        let is_late = exchange.created.elapsed() >= DEFER_AFTER;
        if is_late || uploads::has_any(request) {
            match Box::pin(exchange.defer(Delivery::Private)).await {
                Err(Halt::Failed(error)) => return Err(Halt::NotRun(error)),
                outcome => outcome?,
            }
        }
        if is_late {
            self.rest.clock.correct(arrival);
        }
        let expected = ExpectedDelivery::default();
        let answer = pin!(async {
            if uploads::has_any(request) {
                Box::pin(self.answer_with_uploads(request, &expected)).await
            } else {
                self.engine.answer(request, &expected).await
            }
        });
        let (answer, mut outcome) = exchange.wait_for(answer, || expected.get()).await;
        if outcome.is_ok() {
            outcome = exchange.send(&answer).await;
        }
        match (&outcome, answer) {
            (Ok(()), Answer::Reply(_)) => self.tell_of_undelivered(exchange).await,
            (Err(Halt::Failed(error)), Answer::Reply(reply)) if expected.is_saved() => {
                let heading = if error.may_have_worked() {
                    msg!("delivery-unconfirmed")
                } else {
                    msg!("delivery-lost")
                };
                self.undelivered.add(request, Reply::private(heading).lines(reply.lines).lines);
            }
            _ => {}
        }
        outcome
    }

    /// Always private, as a file may hold a GM's secrets.
    async fn answer_with_uploads(&self, request: &Request, expected: &ExpectedDelivery) -> Answer {
        let reply = match uploads::download(&self.downloader, request).await {
            Ok(filled) => match self.engine.answer(&filled, expected).await {
                Answer::Reply(reply) => reply,
                choices @ Answer::Choices(_) => return choices,
            },
            Err(refusal) => refusal,
        };
        Answer::Reply(Reply { delivery: Delivery::Private, locale: request.locale, ..reply })
    }

    async fn tell_of_undelivered(&self, exchange: &Exchange<'_>) {
        let lines = self.undelivered.take(exchange.request);
        if !lines.is_empty()
            && let notice = undelivered::notice(&lines, exchange.request.locale)
            && let Err(error) = Box::pin(exchange.post(&notice)).await
        {
            exchange.warn("did not take the notice after", &error);
            if error.is_transient() && !error.may_have_worked() {
                self.undelivered.add(exchange.request, lines);
            }
        }
    }
}
