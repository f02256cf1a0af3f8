//! A reply as the JSON of a Discord message.

use serde::Serialize;

use super::layout::{self, Layout};
use super::markdown::flatten;
use crate::i18n::{Locale, Text};
use crate::reply::{self, Line, Ping, Reply, Tone};

const EPHEMERAL: u64 = 1 << 6;
const LABEL: usize = 80;
const ALT_TEXT: usize = 1024;
const BUTTONS_PER_ROW: usize = 5;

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

#[derive(Serialize)]
struct Embed {
    description: String,
}

#[derive(Serialize)]
struct Row<'a> {
    r#type: u8,
    components: Vec<Button<'a>>,
}

#[derive(Serialize)]
struct Button<'a> {
    r#type: u8,
    style: u8,
    custom_id: &'a str,
    label: String,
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

impl<'a> Message<'a> {
    pub fn of(reply: &'a Reply) -> Self {
        let mut message = Self::new(&reply.lines, &reply.buttons, reply.locale);
        message.attachments.extend(reply.file.iter().map(|file| Attachment {
            id: 0,
            filename: file.name,
            description: caption(&file.description, reply.locale, ALT_TEXT),
        }));
        message
    }

    pub fn ping(ping: &'a Ping, locale: Locale) -> Self {
        let mut message = Self::new(&[ping.text.clone().into()], &ping.buttons, locale);
        message.allowed_mentions.users.push(ping.user.to_string());
        message
    }

    /// Says nothing, where Discord wants something said.
    pub fn filler() -> Self {
        Self { content: "…".to_owned(), ..Self::default() }
    }

    /// Only a new message can be made private: an edit may not carry the flag.
    #[must_use]
    pub fn private_if(self, private: bool) -> Self {
        Self { flags: private.then_some(EPHEMERAL), ..self }
    }

    fn new(lines: &[Line], buttons: &'a [reply::Button], locale: Locale) -> Self {
        let row = |buttons: &'a [reply::Button]| Row {
            r#type: 1,
            components: buttons.iter().map(|button| Button::new(button, locale)).collect(),
        };
        let mut message = match layout::fit(lines, locale) {
            Layout::Content(content) if content.trim().is_empty() => Self::filler(),
            Layout::Content(content) => Self { content, ..Self::default() },
            Layout::Embeds(parts) => Self {
                embeds: parts.into_iter().map(|description| Embed { description }).collect(),
                ..Self::default()
            },
        };
        message.components = buttons.chunks(BUTTONS_PER_ROW).map(row).collect();
        message
    }
}

impl<'a> Button<'a> {
    fn new(button: &'a reply::Button, locale: Locale) -> Self {
        let style = match button.tone {
            Tone::Main => 1,
            Tone::Quiet => 2,
            Tone::Good => 3,
            Tone::Danger => 4,
        };
        let label = caption(&button.label, locale, LABEL);
        Self { r#type: 2, style, custom_id: &button.id, label }
    }
}

/// Text for a place where Discord shows no markdown.
fn caption(text: &Text, locale: Locale, most: usize) -> String {
    let text = flatten(&text.plain(locale));
    if text.chars().count() <= most {
        return text;
    }
    text.chars().take(most - 1).chain(['…']).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::{json, to_value};

    use super::*;

    #[test]
    fn an_edit_clears_what_it_does_not_use_and_pings_no_one() {
        let short = to_value(Message::of(&Reply::public(Text::from("a")))).unwrap();
        let expected = json!({
            "content": "a", "embeds": [], "components": [], "attachments": [],
            "allowed_mentions": {"parse": []},
        });
        assert_eq!(short, expected);
        let long = to_value(Message::of(&Reply::public(Text::from("a".repeat(2001))))).unwrap();
        assert_eq!(long["content"], "");
    }

    #[test]
    fn buttons_fill_rows_of_five_and_long_labels_are_cut() {
        let button = |n: u8| reply::Button {
            id: n.to_string(),
            label: "é".repeat(81).into(),
            tone: Tone::Quiet,
        };
        let reply = Reply::public(Text::from("a")).buttons((0..6).map(button));
        let rows = &to_value(Message::of(&reply)).unwrap()["components"];
        assert_eq!(rows[1]["components"][0]["custom_id"], "5");
        assert_eq!(rows[1]["components"][0]["label"], "é".repeat(79) + "…");
    }
}
