//! How a command ends.

use crate::dice;
use crate::i18n::{Locale, Message, Text};
use crate::records::NotLoaded;
use crate::reply::{Choice, Delivery, Reply};

pub type CommandResult = Result<Response, Stop>;

pub enum Response {
    Reply(Box<Reply>),
    Choices(Vec<Choice>),
    /// Work for a thread of its own. It ends in a reply with this delivery, or in a refusal.
    Heavy(Delivery, Box<dyn FnOnce(Locale) -> Result<Reply, Text> + Send>),
}

/// Why a command ended early. Either way, none of its writes are kept.
pub enum Stop {
    /// It will be run again once what it read has been loaded.
    NotLoaded,
    /// Something for the member to fix. Always private.
    Refusal(Box<Reply>),
}

pub fn refuse<T>(message: Message) -> Result<T, Stop> {
    Err(message.into())
}

impl Response {
    pub fn delivery(&self) -> Delivery {
        match self {
            Self::Reply(reply) => reply.delivery,
            Self::Choices(_) => Delivery::Private,
            Self::Heavy(delivery, _) => *delivery,
        }
    }
}

impl From<Reply> for Response {
    fn from(reply: Reply) -> Self {
        Self::Reply(Box::new(reply))
    }
}

impl From<NotLoaded> for Stop {
    fn from(NotLoaded: NotLoaded) -> Self {
        Self::NotLoaded
    }
}

impl From<Reply> for Stop {
    fn from(reply: Reply) -> Self {
        Self::Refusal(Box::new(Reply { delivery: Delivery::Private, ..reply }))
    }
}

impl From<dice::Error> for Stop {
    fn from(error: dice::Error) -> Self {
        Reply::private(error.message()).into()
    }
}

impl From<Message> for Stop {
    fn from(message: Message) -> Self {
        Reply::private(message).into()
    }
}

/// Whether a step that is only being tried would not be refused.
pub fn is_accepted<T>(result: Result<T, Stop>) -> Result<bool, NotLoaded> {
    match result {
        Err(Stop::NotLoaded) => Err(NotLoaded),
        result => Ok(result.is_ok()),
    }
}
