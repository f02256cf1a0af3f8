//! The calls that answer one interaction, the first of them within Discord's three seconds.

use std::time::Duration;

use reqwest::Method;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio::sync::oneshot;
use tokio::time::{Instant, timeout_at};

use super::revisable::{self, MessageId, Revisable};
use crate::discord::render::{Message, Thinking, Unchanged};
use crate::discord::rest::{Body, Call, Rest, RestError};
use crate::i18n::msg;
use crate::reply::{Answer, Choice, Delivery, File, FollowUp, Reply};
use crate::request::{Action, Carrier, Request};

pub const DEFER_AFTER: Duration = Duration::from_millis(2200);
pub const MAX_FIRST_RESPONSE_TIME: Duration = Duration::from_secs(3);
const MAX_LATER_CALL_TIME: Duration = Duration::from_secs(10);
/// What a slow home connection uploads in a second. A larger file is sent after a deferral.
pub const SLOW_BYTES_PER_SECOND: usize = 128 * 1024;
const ALREADY_ACKNOWLEDGED: u32 = 40060;
const TOO_LARGE: u16 = 413;

#[derive(Clone, Copy)]
enum Callback {
    Message = 4,
    Thinking = 5,
    Silent = 6,
    Update = 7,
    Choices = 8,
}

/// What a deferral has committed us to.
#[derive(Clone, Copy)]
pub enum Deferred {
    /// Discord shows a placeholder, which can no longer be made private or public.
    Thinking { private: bool },
    /// The use of a control has been acknowledged, with nothing to see.
    Silent,
    /// Autocomplete cannot wait, and has been answered.
    NoChoices,
}

pub enum Halt {
    /// Another delivery of this interaction has been answered.
    Duplicate,
    /// It could not be acknowledged, so its command was not run.
    NotRun(RestError),
    Failed(RestError),
}

impl From<RestError> for Halt {
    fn from(error: RestError) -> Self {
        Self::Failed(error)
    }
}

pub struct Exchange<'a> {
    pub rest: &'a Rest,
    pub application: u64,
    pub request: &'a Request,
    pub token: &'a str,
    /// A menu keeps its pick, and will not send it again, until its message is edited.
    pub is_pick: bool,
    /// When Discord made the interaction.
    pub created: Instant,
    pub acknowledged: Option<oneshot::Sender<()>>,
    pub deferred: Option<Deferred>,
}

impl Exchange<'_> {
    /// Awaits `answer` to its end, whatever happens. If it runs late, defers to the audience that
    /// `expected` gives, and says how that went.
    pub async fn wait_for(
        &mut self,
        mut answer: impl Future<Output = Answer> + Unpin,
        expected: impl FnOnce() -> Delivery,
    ) -> (Answer, Result<(), Halt>) {
        if self.deferred.is_some() {
            return (answer.await, Ok(()));
        }
        match timeout_at(self.created + DEFER_AFTER, &mut answer).await {
            Ok(answer) => (answer, Ok(())),
            // The rare paths are boxed, so that the usual one has a small task to allocate.
            Err(_) => tokio::join!(answer, Box::pin(self.defer(expected()))),
        }
    }

    /// `Ok` once the member has seen the answer, or has been told that Discord refused it.
    pub async fn send(&mut self, answer: &Answer) -> Result<(), Halt> {
        let reply = match answer {
            _ if matches!(self.deferred, Some(Deferred::NoChoices)) => return Ok(()),
            Answer::Choices(choices) => return Box::pin(self.suggest(choices)).await,
            Answer::Reply(reply) => reply,
        };
        let is_large = reply.file.as_ref().is_some_and(|f| f.bytes.len() > SLOW_BYTES_PER_SECOND);
        let delivery = self.delivery(reply);
        let lends_carrier =
            reply.is_revisable && self.carrier().is_some() && reply.delivery != Delivery::Public;
        // A first response that is a new message would put the control's own out of reach.
        let needs_carrier = (self.is_pick || lends_carrier) && delivery != Delivery::InPlace;
        if (is_large || needs_carrier) && self.deferred.is_none() {
            Box::pin(self.defer(delivery)).await?;
        }
        let mut delivered = self.deliver(reply).await;
        if let Err(Halt::Failed(error)) = &delivered
            && matches!(error.status(), Some(400 | 403 | TOO_LARGE))
            && Box::pin(self.apologise(error)).await.is_ok()
        {
            self.warn("refused the answer to", error);
            delivered = Ok(None);
        }
        self.acknowledged = None;
        let own_message = delivered?;
        let is_on_private = self.carrier().is_some_and(|carrier| carrier.is_private);
        if lends_carrier {
            self.keep_revisable(MessageId::Original, is_on_private);
        } else if let Some(message) = own_message
            && reply.is_revisable
        {
            self.keep_revisable(message, delivery == Delivery::Private);
        }
        if delivery == Delivery::InPlace
            && !is_on_private
            && let Err(error) = Box::pin(self.notify_of_edit(reply)).await
        {
            self.warn("did not take the mentions after", &error);
        }
        if let Some(then) = &reply.then
            && let Err(error) = Box::pin(self.send_second(then)).await
        {
            self.warn("did not take the second message of", &error);
        }
        Ok(())
    }

    fn keep_revisable(&self, message: MessageId, is_private: bool) {
        let token = self.token.to_owned();
        revisable::keep(self.request.id, Revisable { token, message, is_private });
    }

    /// It is posted anew if the earlier message is out of reach, or has another audience.
    async fn send_second(&self, FollowUp { reply, revises }: &FollowUp) -> Result<(), RestError> {
        if let Some(Revisable { token, message, is_private }) = revises.and_then(revisable::find)
            && is_private == (reply.delivery == Delivery::Private)
        {
            let earlier = Exchange { token: &token, acknowledged: None, ..*self };
            if earlier.edit(message, Message::of(reply), None).await.is_ok() {
                return self.notify_of_edit(reply).await;
            }
        }
        let is_private = reply.delivery == Delivery::Private;
        let posted = self.follow_up(Message::of(reply).private_if(is_private), None).await?;
        if let Some(message) = posted
            && reply.is_revisable
            && revises.is_none()
        {
            self.keep_revisable(message, is_private);
        }
        Ok(())
    }

    /// An edit notifies nobody, so its mentions follow in a message of their own.
    async fn notify_of_edit(&self, reply: &Reply) -> Result<(), RestError> {
        match Message::pings_of(reply) {
            Some(pings) => self.follow_up(pings, None).await.map(drop),
            None => Ok(()),
        }
    }

    /// Adds a message after the answer.
    pub async fn post(&self, reply: &Reply) -> Result<(), RestError> {
        let message = Message::of(reply).private_if(reply.delivery == Delivery::Private);
        self.follow_up(message, None).await.map(drop)
    }

    pub fn warn(&self, what: &str, error: &RestError) {
        let error = error.to_string().replace(self.token, "[token]");
        tracing::warn!("Discord {what} {}: {error}", self.request.id);
    }

    /// Gives the message that shows the reply, unless Discord did not say which it is.
    async fn deliver(&self, reply: &Reply) -> Result<Option<MessageId>, Halt> {
        match self.deferred {
            None => self.reply(reply).await.map(|()| Some(MessageId::Original)),
            Some(deferred) => Ok(Box::pin(self.reply_late(reply, deferred)).await?),
        }
    }

    /// The message whose control was used.
    fn carrier(&self) -> Option<&Carrier> {
        match &self.request.action {
            Action::Control { message, .. } => Some(message),
            _ => None,
        }
    }

    /// Only a control has a message to replace. Otherwise a reply meant to do so is made private.
    fn delivery(&self, reply: &Reply) -> Delivery {
        match (reply.delivery, self.carrier()) {
            (Delivery::InPlace, None) => Delivery::Private,
            (Delivery::Private, Some(on)) if reply.is_step && on.is_private => Delivery::InPlace,
            (delivery, _) => delivery,
        }
    }

    async fn suggest(&self, choices: &[Choice]) -> Result<(), Halt> {
        let choices: Vec<_> = choices
            .iter()
            .map(|choice| json!({"name": choice.name, "value": choice.value}))
            .collect();
        self.callback(Callback::Choices, Some(json!({"choices": choices})), None).await
    }

    async fn reply(&self, reply: &Reply) -> Result<(), Halt> {
        let delivery = self.delivery(reply);
        let kind = if delivery == Delivery::InPlace { Callback::Update } else { Callback::Message };
        let message = Message::of(reply).private_if(delivery == Delivery::Private);
        self.callback(kind, Some(message), reply.file.as_ref()).await
    }

    /// Gives the first response without the answer. It fails if the interaction has expired.
    pub async fn defer(&mut self, expected: Delivery) -> Result<(), Halt> {
        let _acknowledged = self.acknowledged.take();
        self.deferred = Some(if matches!(self.request.action, Action::Suggest { .. }) {
            self.suggest(&[]).await?;
            Deferred::NoChoices
        } else if self.is_pick {
            self.callback(Callback::Update, Some(Unchanged::default()), None).await?;
            Deferred::Silent
        } else if self.carrier().is_some() {
            // After a placeholder, the button's own message could no longer be replaced.
            self.callback(Callback::Silent, None::<()>, None).await?;
            Deferred::Silent
        } else {
            let private = expected != Delivery::Public;
            self.callback(Callback::Thinking, Some(Thinking::new(private)), None).await?;
            Deferred::Thinking { private }
        });
        Ok(())
    }

    async fn reply_late(
        &self,
        reply: &Reply,
        deferred: Deferred,
    ) -> Result<Option<MessageId>, RestError> {
        let message = Message::of(reply);
        let file = reply.file.as_ref();
        let delivery = self.delivery(reply);
        let private = delivery == Delivery::Private;
        match deferred {
            Deferred::NoChoices => Ok(None),
            Deferred::Silent if delivery == Delivery::InPlace => self.fill(message, file).await,
            Deferred::Silent => self.follow_up(message.private_if(private), file).await,
            // Filling a placeholder is an edit, which notifies nobody.
            Deferred::Thinking { private: promised }
                if promised == private && !message.notifies() =>
            {
                self.fill(message, file).await
            }
            Deferred::Thinking { .. } => {
                // Until the placeholder is filled, a follow-up would take its place and audience.
                self.fill(Message::filler(), None).await?;
                let posted = self.follow_up(message.private_if(private), file).await?;
                let placeholder = MessageId::Original.route();
                if let Err(error) =
                    self.webhook(Method::DELETE, &placeholder, Body::default()).await
                {
                    tracing::debug!("a placeholder stays: HTTP {:?}", error.status());
                }
                Ok(posted)
            }
        }
    }

    /// For when Discord refuses the reply itself, as AutoMod can. Left without a word, the member
    /// would repeat a change that has been made.
    async fn apologise(&self, refusal: &RestError) -> Result<(), Halt> {
        let cause = match refusal.status() {
            Some(TOO_LARGE) => msg!("reply-too-large"),
            _ => msg!("reply-refused"),
        };
        let apology = Reply { locale: self.request.locale, ..Reply::private(cause) };
        self.deliver(&apology).await.map(drop)
    }

    async fn callback(
        &self,
        kind: Callback,
        data: Option<impl Serialize>,
        file: Option<&File>,
    ) -> Result<(), Halt> {
        let call = Call {
            method: Method::POST,
            path: &format!("/interactions/{}/{}/callback", self.request.id, self.token),
            body: Body::new(&Envelope { r#type: kind as u8, data }, file),
            // Whether it is too late is for Discord to say, so even a late call gets a moment.
            deadline: (self.created + MAX_FIRST_RESPONSE_TIME)
                .max(Instant::now() + Duration::from_secs(1)),
        };
        match self.rest.send(call).await {
            // If an earlier attempt may have got through, it is what acknowledged the interaction.
            Err(RestError::Refused { code: ALREADY_ACKNOWLEDGED, maybe_repeated, .. }) => {
                if maybe_repeated {
                    Ok(())
                } else {
                    Err(Halt::Duplicate)
                }
            }
            outcome => Ok(outcome.map(drop)?),
        }
    }

    /// Replaces the placeholder, or the message of the control that was used.
    async fn fill(
        &self,
        message: Message<'_>,
        file: Option<&File>,
    ) -> Result<Option<MessageId>, RestError> {
        self.edit(MessageId::Original, message, file).await?;
        Ok(Some(MessageId::Original))
    }

    async fn edit(
        &self,
        id: MessageId,
        message: Message<'_>,
        file: Option<&File>,
    ) -> Result<(), RestError> {
        self.webhook(Method::PATCH, &id.route(), Body::new(&message, file)).await.map(drop)
    }

    async fn follow_up(
        &self,
        message: Message<'_>,
        file: Option<&File>,
    ) -> Result<Option<MessageId>, RestError> {
        let answer = self.webhook(Method::POST, "", Body::new(&message, file)).await?;
        let posted = serde_json::from_slice::<Posted>(&answer).ok();
        Ok(posted.map(|posted| MessageId::FollowUp(posted.id.get())))
    }

    async fn webhook(
        &self,
        method: Method,
        route: &str,
        body: Body<'_>,
    ) -> Result<Vec<u8>, RestError> {
        let path = &format!("/webhooks/{}/{}{route}", self.application, self.token);
        let upload = Duration::from_secs((body.file_size() / SLOW_BYTES_PER_SECOND) as u64);
        let deadline = Instant::now() + MAX_LATER_CALL_TIME + upload;
        self.rest.send(Call { method, path, body, deadline }).await
    }
}

#[derive(Deserialize)]
struct Posted {
    id: serenity::all::MessageId,
}

#[derive(Serialize)]
struct Envelope<T> {
    r#type: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    data: Option<T>,
}
