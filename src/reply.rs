//! What the bot answers, as a value that each front end renders in its own way.

use serde::{Deserialize, Serialize};

use crate::i18n::{Locale, Message, Text};
use crate::ids::{RequestId, UserId};

#[derive(Clone, Debug)]
pub enum Answer {
    Reply(Reply),
    /// At most 25, each with a name and a value of 1 to 100 characters.
    Choices(Vec<Choice>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub name: String,
    pub value: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Delivery {
    Public,
    #[default]
    Private,
    /// Replaces the message whose button was pressed.
    InPlace,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Reply {
    pub delivery: Delivery,
    /// The language to word it in, chosen once the audience is known.
    pub locale: Locale,
    pub lines: Vec<Line>,
    /// A message has five rows: each menu takes one, and so do five buttons.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub menus: Vec<Menu>,
    pub buttons: Vec<Button>,
    /// Its buttons change what its menus will do, so they come first.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_menus_below: bool,
    #[serde(skip)]
    pub file: Option<File>,
    /// Those to notify, unless it is private. The front end sees to a mention and a new message.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pings: Vec<UserId>,
    /// A private step, which takes the place of the one before if that was private too.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_step: bool,
    /// A later request may revise this message. If this is a private answer to a control, it
    /// revises the control's message instead.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_revisable: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub then: Option<Box<FollowUp>>,
}

/// A second message.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FollowUp {
    pub reply: Reply,
    /// It replaces the message that this request made revisable, if the front end still can.
    pub revises: Option<RequestId>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Menu {
    /// As a button's.
    pub id: String,
    pub prompt: Text,
    /// 1 to 25, or `None` for the server's members, which the front end lists.
    pub entries: Option<Vec<Entry>>,
    /// How many may be picked.
    pub min: usize,
    pub max: usize,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Entry {
    pub label: Text,
    /// At most 100 characters, and unique in its menu.
    pub value: String,
    pub detail: Text,
    pub is_picked: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Line {
    pub text: Text,
    /// What must survive when the reply is too long for its front end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub brief: Option<Text>,
    /// A hint, in small print.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub aside: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Button {
    /// At most 100 characters, and unique in its message.
    pub id: String,
    pub label: Text,
    pub tone: Tone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    Quiet,
    Main,
    Good,
    Danger,
}

#[derive(Clone, Debug)]
pub struct File {
    /// Ends in `.png`, `.json`, `.txt` or `.gz`.
    pub name: &'static str,
    pub bytes: Vec<u8>,
    /// A chart as lines of text, for a front end that shows no pictures.
    pub as_text: String,
    /// Alt text.
    pub description: Text,
}

impl Reply {
    pub fn new(delivery: Delivery) -> Self {
        Self { delivery, ..Self::default() }
    }

    pub fn private(line: impl Into<Line>) -> Self {
        Self::new(Delivery::Private).line(line)
    }

    pub fn public(line: impl Into<Line>) -> Self {
        Self::new(Delivery::Public).line(line)
    }

    #[must_use]
    pub fn line(self, line: impl Into<Line>) -> Self {
        self.lines([line])
    }

    #[must_use]
    pub fn lines<L: Into<Line>>(mut self, lines: impl IntoIterator<Item = L>) -> Self {
        self.lines.extend(lines.into_iter().map(Into::into));
        self
    }

    #[must_use]
    pub fn buttons(mut self, buttons: impl IntoIterator<Item = Button>) -> Self {
        self.buttons.extend(buttons);
        self
    }

    #[must_use]
    pub fn menus(mut self, menus: impl IntoIterator<Item = Menu>) -> Self {
        self.menus.extend(menus);
        self
    }

    #[must_use]
    pub fn menus_below(self, menus: impl IntoIterator<Item = Menu>) -> Self {
        Self { has_menus_below: true, ..self.menus(menus) }
    }

    /// Makes it one of a series of private steps, which share one message.
    #[must_use]
    pub fn step(self) -> Self {
        Self { delivery: Delivery::Private, is_step: true, ..self }
    }

    /// Nobody is notified of what they did themselves.
    pub fn spare(&mut self, author: UserId) {
        self.pings.retain(|user| *user != author);
        if let Some(then) = &mut self.then {
            then.reply.spare(author);
        }
    }

    #[must_use]
    pub fn then(self, reply: Self, revises: Option<RequestId>) -> Self {
        Self { then: Some(Box::new(FollowUp { reply, revises })), ..self }
    }
}

impl Choice {
    pub fn verbatim(text: &str) -> Self {
        Self { name: text.to_owned(), value: text.to_owned() }
    }
}

impl Button {
    #[must_use]
    pub fn labelled(self, label: impl Into<Text>) -> Self {
        Self { label: label.into(), ..self }
    }
}

impl Menu {
    pub const MAX_ENTRIES: usize = 25;

    /// Lets `min` to `max` entries be picked, as far as there are so many.
    #[must_use]
    pub fn picking(self, min: usize, max: usize) -> Self {
        let max = max.min(self.entries.as_ref().map_or(Self::MAX_ENTRIES, Vec::len));
        Self { min, max, ..self }
    }
}

impl Entry {
    pub fn new(label: impl Into<Text>, value: impl Into<String>) -> Self {
        Self { label: label.into(), value: value.into(), ..Self::default() }
    }
}

impl Line {
    pub fn aside(text: impl Into<Text>) -> Self {
        Self { text: text.into(), brief: None, aside: true }
    }

    pub fn with_brief(text: impl Into<Text>, brief: impl Into<Text>) -> Self {
        Self { text: text.into(), brief: Some(brief.into()), aside: false }
    }
}

impl From<Text> for Line {
    fn from(text: Text) -> Self {
        Self { text, ..Self::default() }
    }
}

impl From<Message> for Line {
    fn from(message: Message) -> Self {
        Text::from(message).into()
    }
}
