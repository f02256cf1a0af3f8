//! The messages of every channel as they now stand, and what their menus remember.

use std::collections::{BTreeMap, HashMap};

use serde_json::Value;

use super::Member;
use super::limits::{list, text};

const EPHEMERAL: u64 = 1 << 6;

/// By id, and so oldest first.
#[derive(Default)]
pub struct Channels(BTreeMap<u64, Kept>);

struct Kept {
    json: Value,
    /// Whose interaction it answered. Only they see a private message.
    asker: u64,
    /// By member and menu. The client keeps these until the message is edited.
    picks: HashMap<(u64, String), Vec<String>>,
}

impl Channels {
    pub fn post(&mut self, message: &Value, event: &Value) {
        let user = event.get("user").unwrap_or(&event["member"]["user"]);
        let kept = Kept { json: message.clone(), asker: id_of(user), picks: HashMap::new() };
        self.0.insert(id_of(message), kept);
    }

    /// What has become of a message since this copy was made.
    pub fn current(&self, message: &Value) -> Result<Value, String> {
        let kept = self.0.get(&id_of(message)).ok_or("an unknown message")?;
        Ok(kept.json.clone())
    }

    pub fn edit(&mut self, message: &Value) {
        let kept = self.0.get_mut(&id_of(message)).unwrap();
        kept.json = message.clone();
        kept.picks.clear();
    }

    pub fn delete(&mut self, message: &Value) {
        self.0.remove(&id_of(message));
    }

    /// What the client sends for a pick, if anything. A phone keeps a menu's earlier ticks.
    pub fn pick(
        &mut self,
        who: &Member,
        message: &Value,
        menu: &Value,
        mut values: Vec<String>,
    ) -> Option<Vec<String>> {
        let picks = &mut self.0.get_mut(&id_of(message)).unwrap().picks;
        let before = picks.entry((who.id(), text(&menu["custom_id"]).to_owned())).or_default();
        if menu["max_values"].as_u64() > Some(1) {
            values.retain(|value| !before.contains(value));
            values.splice(..0, before.iter().cloned());
        }
        if values == *before {
            return None;
        }
        before.clone_from(&values);
        Some(values)
    }

    pub fn remembers_a_pick(&self, message: &Value) -> bool {
        self.0.get(&id_of(message)).is_some_and(|kept| !kept.picks.is_empty())
    }

    /// The text of each message that a member sees in their channel.
    pub fn seen_by(&self, who: &Member) -> Vec<String> {
        let channel = who.channel.to_string();
        let here = self.0.values().filter(|kept| kept.json["channel_id"] == channel);
        let seen = here.filter(|kept| !is_private(&kept.json) || kept.asker == who.id());
        seen.map(|kept| text_of(&kept.json)).collect()
    }
}

fn id_of(object: &Value) -> u64 {
    text(&object["id"]).parse().unwrap()
}

pub fn is_private(message: &Value) -> bool {
    message["flags"].as_u64().is_some_and(|flags| flags & EPHEMERAL != 0)
}

/// Its content and its embeds.
pub fn text_of(message: &Value) -> String {
    let embeds = list(&message["embeds"]).iter().map(|embed| &embed["description"]);
    let parts = [&message["content"]].into_iter().chain(embeds).map(text);
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}
