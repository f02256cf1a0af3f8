//! One interaction and the messages that answer it.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use serde_json::{Value, json};

use super::channels::{self, Channels};
use super::discord::APPLICATION;
use super::limits::{self, Verdict, list, require, text};
use super::typing::snowflake;
use super::until;

pub type Uploads = Vec<(String, Vec<u8>)>;

pub struct Exchange {
    pub event: Value,
    pub sent: Instant,
    /// The type of the first response.
    pub callback: Option<u64>,
    /// How many first responses came after that one.
    pub repeats: usize,
    /// Why no answer is coming.
    pub fault: Option<String>,
    choices: Vec<String>,
    original: Option<Message>,
    follow_ups: Vec<Message>,
}

/// A message as this interaction left it. [`Channels`] has what became of it.
#[derive(Clone)]
struct Message {
    json: Value,
    uploads: Uploads,
    pinged: Vec<u64>,
    /// A placeholder, or a control's message that the bot has not changed.
    waiting: bool,
}

impl Message {
    fn blank(event: &Value, flags: &Value) -> Self {
        let json = json!({
            "id": snowflake().to_string(), "channel_id": event["channel_id"], "type": 20,
            "author": {"id": APPLICATION, "username": "hitdice", "bot": true},
            "flags": flags.as_u64().unwrap_or(0), "timestamp": "2025-01-01T00:00:00+00:00",
            "content": "", "embeds": [], "components": [], "attachments": [], "mentions": [],
            "mention_roles": [], "mention_everyone": false, "tts": false, "pinned": false,
        });
        Self::standing(json)
    }

    fn standing(json: Value) -> Self {
        Self { json, uploads: Vec::new(), pinged: Vec::new(), waiting: true }
    }

    fn edit(&mut self, payload: &Value, uploads: Uploads, channels: &mut Channels) -> Verdict {
        require!(payload["flags"].is_null(), "an edit cannot change who sees a message");
        let current = Self { json: channels.current(&self.json)?, ..self.clone() };
        *self = current.with(payload, uploads)?;
        channels.edit(&self.json);
        Ok(())
    }

    /// What a payload leaves out stays.
    fn with(mut self, payload: &Value, uploads: Uploads) -> Result<Self, String> {
        limits::payload(payload, &uploads)?;
        for part in ["content", "embeds", "components", "attachments"] {
            if !payload[part].is_null() {
                self.json[part] = payload[part].clone();
                self.waiting = false;
            }
        }
        limits::message(&self.json)?;
        for attachment in self.json["attachments"].as_array_mut().unwrap() {
            attachment["id"] = snowflake().to_string().into();
            attachment["size"] = 1.into();
            attachment["url"] = "http://127.0.0.1/".into();
            attachment["proxy_url"] = "http://127.0.0.1/".into();
        }
        Ok(Self { uploads, ..self })
    }

    /// Only a new, public message notifies, and only from its content.
    fn posted(
        event: &Value,
        payload: &Value,
        uploads: Uploads,
        channels: &mut Channels,
    ) -> Result<Self, String> {
        let message = Self::blank(event, &payload["flags"]).with(payload, uploads)?;
        channels.post(&message.json, event);
        if message.is_private() {
            return Ok(message);
        }
        let allowed = list(&payload["allowed_mentions"]["users"]).iter().map(text);
        let named = allowed.filter(|id| text(&payload["content"]).contains(&format!("<@{id}>")));
        Ok(Self { pinged: named.map(|id| id.parse().unwrap()).collect(), ..message })
    }

    fn is_private(&self) -> bool {
        channels::is_private(&self.json)
    }

    fn text(&self) -> String {
        channels::text_of(&self.json)
    }
}

impl Exchange {
    pub fn new(event: Value) -> Self {
        Self {
            event,
            sent: Instant::now(),
            callback: None,
            repeats: 0,
            fault: None,
            choices: Vec::new(),
            original: None,
            follow_ups: Vec::new(),
        }
    }

    pub fn acknowledge(
        &mut self,
        body: &Value,
        uploads: Uploads,
        channels: &mut Channels,
    ) -> Verdict {
        let kind = body["type"].as_u64().unwrap_or(0);
        let data = &body["data"];
        let carrier = || Message::standing(self.event["message"].clone());
        self.original = match (self.event["type"].as_u64().unwrap(), kind) {
            (2 | 3, 4) => Some(Message::posted(&self.event, data, uploads, channels)?),
            (2 | 3, 5) => {
                let mut keys = data.as_object().into_iter().flat_map(|data| data.keys());
                require!(keys.all(|key| key == "flags"), "a deferral takes only flags");
                let placeholder = Message::blank(&self.event, &data["flags"]);
                channels.post(&placeholder.json, &self.event);
                Some(placeholder)
            }
            (3, 6) => Some(carrier()),
            (3, 7) => {
                let mut message = carrier();
                message.edit(data, uploads, channels)?;
                Some(message)
            }
            (4, 8) => {
                let choices = list(&data["choices"]);
                limits::choices(choices)?;
                // After a paste the client sends a label as it stands.
                self.choices = choices.iter().map(|c| text(&c["name"]).to_owned()).collect();
                None
            }
            (asked, _) => return Err(format!("callback {kind} cannot answer type {asked}")),
        };
        self.callback = Some(kind);
        Ok(())
    }

    /// `id` is `@original`, or that of one of its follow-ups.
    pub fn edit(
        &mut self,
        id: &str,
        payload: &Value,
        uploads: Uploads,
        channels: &mut Channels,
    ) -> Verdict {
        let message = match id {
            "@original" => self.original.as_mut(),
            _ => self.follow_ups.iter_mut().find(|message| message.json["id"] == id),
        };
        message.ok_or("an edit of no message")?.edit(payload, uploads, channels)
    }

    /// Gives the new message.
    pub fn follow_up(
        &mut self,
        payload: &Value,
        uploads: Uploads,
        channels: &mut Channels,
    ) -> Result<Value, String> {
        require!(self.callback.is_some(), "a follow-up before the first response");
        require!(self.follow_ups.len() < 5, "over 5 follow-ups");
        let thinking =
            self.callback == Some(5) && self.original.as_ref().is_some_and(|m| m.waiting);
        require!(!thinking, "this follow-up would fill the placeholder, whatever its own flags");
        let message = Message::posted(&self.event, payload, uploads, channels)?;
        self.follow_ups.push(message.clone());
        Ok(message.json)
    }

    pub fn delete(&mut self, channels: &mut Channels) -> Verdict {
        channels.delete(&self.original.take().ok_or("a deletion of no message")?.json);
        Ok(())
    }

    fn messages(&self) -> impl Iterator<Item = &Message> {
        self.original.iter().chain(&self.follow_ups).filter(|message| !message.waiting)
    }
}

/// What the bot has answered to one interaction. It stays live: a later follow-up shows up in it.
#[derive(Clone)]
pub struct Reply(pub(super) Arc<Mutex<Exchange>>);

impl Reply {
    fn messages(&self) -> Vec<Message> {
        self.0.lock().unwrap().messages().cloned().collect()
    }

    pub fn is_answered(&self) -> bool {
        let exchange = self.0.lock().unwrap();
        // The bot shows this for a moment when it has to change a deferred reply's audience.
        let is_filler = |message: &Message| message.json["content"] == "…";
        let mut messages = exchange.messages().peekable();
        exchange.callback == Some(8) || (messages.peek().is_some() && !messages.any(is_filler))
    }

    #[track_caller]
    pub fn wait(self) -> Self {
        let asked = self.event()["data"].to_string();
        super::eventually(&format!("the bot answered {asked:.200}"), || {
            let fault = self.0.lock().unwrap().fault.clone();
            assert_eq!(fault, None, "in answer to {asked:.200}");
            self.is_answered()
        });
        self
    }

    pub fn event(&self) -> Value {
        self.0.lock().unwrap().event.clone()
    }

    /// The markdown of every message, content and embeds alike.
    pub fn text(&self) -> String {
        self.messages().iter().map(Message::text).collect::<Vec<_>>().join("\n")
    }

    /// Whether no one else sees any of it.
    pub fn is_private(&self) -> bool {
        self.messages().iter().all(Message::is_private)
    }

    /// Whether it replaced the message whose button was pressed.
    pub fn is_in_place(&self) -> bool {
        let exchange = self.0.lock().unwrap();
        matches!(exchange.callback, Some(6 | 7))
            && exchange.original.as_ref().is_some_and(|message| !message.waiting)
    }

    pub fn is_deferred(&self) -> bool {
        matches!(self.0.lock().unwrap().callback, Some(5 | 6))
    }

    /// How often the bot was told that this interaction had been answered already.
    pub fn repeats(&self) -> usize {
        self.0.lock().unwrap().repeats
    }

    /// The labels that autocomplete offers.
    pub fn choices(&self) -> Vec<String> {
        self.0.lock().unwrap().choices.clone()
    }

    /// The buttons' labels.
    pub fn buttons(&self) -> Vec<String> {
        let messages = self.messages();
        let buttons = messages.iter().flat_map(|message| limits::buttons(&message.json));
        buttons.filter_map(|button| Some(button["label"].as_str()?.to_owned())).collect()
    }

    /// The labels of the entries of all its menus.
    pub fn entries(&self) -> Vec<String> {
        let messages = self.messages();
        let entries = messages
            .iter()
            .flat_map(|it| limits::buttons(&it.json))
            .flat_map(|it| list(&it["options"]));
        entries.map(|entry| text(&entry["label"]).to_owned()).collect()
    }

    /// The first menu that offers these, and their values.
    #[track_caller]
    pub(super) fn menu(&self, labels: &[&str]) -> (Value, Vec<String>) {
        let value = |menu: &Value, label: &str| match label.strip_prefix('@') {
            Some(name) => (menu["type"] == 5).then(|| super::Member::new(name).id().to_string()),
            None => {
                let entry =
                    list(&menu["options"]).iter().find(|it| text(&it["label"]).contains(label))?;
                Some(text(&entry["value"]).to_owned())
            }
        };
        let messages = self.messages();
        let found = messages.iter().flat_map(|it| limits::buttons(&it.json)).find_map(|menu| {
            let values: Option<_> = labels.iter().map(|label| value(menu, label)).collect();
            let takes_them = menu["max_values"].as_u64() >= Some(labels.len() as u64);
            takes_them.then_some((menu.clone(), values?))
        });
        found.unwrap_or_else(|| {
            panic!("no {labels:?} among {:?} on {}", self.entries(), self.text())
        })
    }

    /// Of the messages that everyone sees.
    pub fn public_text(&self) -> String {
        let messages = self.messages();
        messages
            .iter()
            .filter(|it| !it.is_private())
            .map(Message::text)
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// The custom id of the first button whose label contains `label`.
    #[track_caller]
    pub fn button_id(&self, label: &str) -> String {
        let messages = self.messages();
        let mut buttons = messages.iter().flat_map(|message| limits::buttons(&message.json));
        match buttons.find(|button| text(&button["label"]).contains(label)) {
            Some(button) => text(&button["custom_id"]).to_owned(),
            None => panic!("no {label} among {:?} on {}", self.buttons(), self.text()),
        }
    }

    /// The message that has this button, or else the first.
    pub(super) fn carrier(&self, custom_id: &str) -> Value {
        let messages = self.messages();
        let has_it = |m: &&Message| limits::buttons(&m.json).any(|b| b["custom_id"] == custom_id);
        messages.iter().find(has_it).unwrap_or(&messages[0]).json.clone()
    }

    /// The attached file's name, bytes and alt text.
    pub fn file(&self) -> Option<(String, Vec<u8>, String)> {
        self.messages().into_iter().find_map(|mut message| {
            let (name, bytes) = message.uploads.pop()?;
            Some((name, bytes, text(&message.json["attachments"][0]["description"]).to_owned()))
        })
    }

    /// Its first message with its buttons, for a transcript. Later ones may not have come yet.
    pub fn transcribed(&self) -> String {
        let original = self.messages().into_iter().next();
        let first =
            Self(Arc::new(Mutex::new(Exchange { original, ..Exchange::new(self.event()) })));
        let buttons: String = first.buttons().iter().map(|label| format!("[{label}]")).collect();
        let private = if first.is_private() { "(private)" } else { "" };
        format!("{}\n{buttons}{private}", first.text())
    }

    /// Waits for the first follow-up, and gives it as a reply of its own.
    #[track_caller]
    pub fn follow_up(&self) -> Self {
        let message =
            until("a follow-up came", || self.0.lock().unwrap().follow_ups.first().cloned());
        let exchange = Exchange { original: Some(message), ..Exchange::new(self.event()) };
        Self(Arc::new(Mutex::new(exchange)))
    }

    /// The ids of those notified so far. Stop the bot first to be sure that no more will be.
    pub fn pinged(&self) -> Vec<u64> {
        self.messages().into_iter().flat_map(|message| message.pinged).collect()
    }
}
