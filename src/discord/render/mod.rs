//! A reply as the JSON of a message that Discord takes.

use serde::Serialize;

use super::components::{Components, Row, caption};
use super::layout::{Layout, Lines, MAX_CONTENT};
use super::wire::EPHEMERAL;
use crate::i18n::msg;
use crate::reply::{Delivery, Line, Reply};

/// Of text and controls together. Discord fails at about 10,170, with an error that names another
/// cause.
const MAX_BYTES: usize = 8900;
/// Controls are shortened before text gets less than this.
const MIN_TEXT_BYTES: usize = 2500;
/// Room for the line which says that controls were left out.
const NOTE_BYTES: usize = 200;
const MAX_ALT_TEXT: usize = 1024;
/// As many mentions as a message's content holds.
const MAX_PINGS: usize = 80;

/// Every part is sent even when empty, since an edit keeps whatever it leaves out.
#[derive(Default, Serialize)]
pub struct Message<'a> {
    content: String,
    embeds: Vec<Embed>,
    components: Vec<Row<'a>>,
    attachments: Vec<Attachment>,
    allowed_mentions: AllowedMentions,
    #[serde(skip_serializing_if = "Option::is_none")]
    flags: Option<u64>,
}

/// The body of a deferral, which may hold nothing but this flag.
#[derive(Serialize)]
pub struct Thinking {
    flags: u64,
}

/// An edit that changes nothing.
#[derive(Default, Serialize)]
pub struct Unchanged {
    allowed_mentions: AllowedMentions,
}

#[derive(Serialize)]
struct Embed {
    description: String,
}

#[derive(Serialize)]
struct Attachment {
    id: u8,
    filename: &'static str,
    #[serde(skip_serializing_if = "String::is_empty")]
    description: String,
}

#[derive(Default, Serialize)]
struct AllowedMentions {
    parse: [&'static str; 0],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    users: Vec<String>,
}

impl Thinking {
    pub fn new(private: bool) -> Self {
        Self { flags: if private { EPHEMERAL } else { 0 } }
    }
}

impl AllowedMentions {
    /// Those whom a reply notifies, each once. A private one notifies nobody.
    fn of(reply: &Reply) -> Self {
        let mut users = Vec::new();
        if reply.delivery != Delivery::Private {
            users.extend(reply.pings.iter().map(ToString::to_string));
            users.sort();
            users.dedup();
            users.truncate(MAX_PINGS);
        }
        Self { parse: [], users }
    }

    fn mentions(&self) -> impl Iterator<Item = String> {
        self.users.iter().map(|id| format!("<@{id}>"))
    }

    fn line(&self) -> String {
        self.mentions().collect::<Vec<_>>().join(" ")
    }
}

impl<'a> Message<'a> {
    pub fn of(reply: &'a Reply) -> Self {
        let allowed_mentions = AllowedMentions::of(reply);
        let attachments = reply.file.iter().map(|file| Attachment {
            id: 0,
            filename: file.name,
            description: caption(&file.description, reply.locale, MAX_ALT_TEXT),
        });
        let mut message =
            Self { attachments: attachments.collect(), allowed_mentions, ..Self::default() };
        let room = MAX_BYTES - message.allowed_mentions.line().len();

        let mut lines = Lines::new(&reply.lines, reply.locale);
        let mut components = Components::of(reply);
        components.shrink_to(room - lines.bytes().min(MIN_TEXT_BYTES) - NOTE_BYTES);
        if components.is_incomplete {
            lines.push(&Line::aside(msg!("controls-left-out")));
        }
        message.set_text(lines.fit(room - components.bytes()));
        message.components = components.into_rows();
        message
    }

    /// Only the mentions of those whom a reply notifies, if there are any.
    pub fn pings_of(reply: &Reply) -> Option<Self> {
        let allowed_mentions = AllowedMentions::of(reply);
        let content = allowed_mentions.line();
        (!content.is_empty()).then(|| Self { content, allowed_mentions, ..Self::default() })
    }

    /// Says nothing, where Discord wants something said.
    pub fn filler() -> Self {
        Self { content: "…".to_owned(), ..Self::default() }
    }

    pub fn notifies(&self) -> bool {
        !self.allowed_mentions.users.is_empty()
    }

    /// Only a new message can be made private: an edit may not carry the flag.
    #[must_use]
    pub fn private_if(self, private: bool) -> Self {
        Self { flags: private.then_some(EPHEMERAL), ..self }
    }

    /// A mention notifies only from the content, so that gets them if the text there does not.
    fn set_text(&mut self, layout: Layout) {
        let mentions = self.allowed_mentions.line();
        let has_all = |text: &str| self.allowed_mentions.mentions().all(|it| text.contains(&it));
        let mut embeds = Vec::new();
        self.content = match layout {
            Layout::Content(text) if text.trim().is_empty() && mentions.is_empty() => "…".into(),
            Layout::Content(text) if has_all(&text) => text,
            Layout::Content(text) if text.chars().count() + mentions.len() < MAX_CONTENT => {
                format!("{text}\n{mentions}")
            }
            Layout::Content(text) => {
                embeds.push(text);
                mentions
            }
            Layout::Embeds(parts) => {
                embeds = parts;
                mentions
            }
        };
        self.embeds = embeds.into_iter().map(|description| Embed { description }).collect();
    }
}

#[cfg(test)]
mod tests;
