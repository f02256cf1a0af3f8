use proptest::prelude::*;
use serde_json::{Value, json, to_value};

use super::*;
use crate::i18n::Text;
use crate::ids::UserId;
use crate::reply::{Button, Entry, Menu, Tone};

/// The rules by which the fake Discord refuses a message.
#[path = "../../../tests/it/fake/limits.rs"]
#[expect(dead_code, unused_imports)]
mod limits;

fn sent(reply: &Reply) -> Value {
    to_value(Message::of(reply)).unwrap()
}

fn saying(text: &str) -> Reply {
    Reply::public(Text::from(text.to_owned()))
}

fn button(id: String, label: String) -> Button {
    Button { id, label: label.into(), tone: Tone::Quiet }
}

fn menu(id: &str, entries: impl IntoIterator<Item = Entry>) -> Menu {
    let entries = Some(entries.into_iter().collect());
    Menu { id: id.to_owned(), prompt: Text::default(), entries, min: 1, max: 1 }
}

#[test]
fn an_edit_clears_what_it_does_not_use_and_pings_no_one() {
    let expected = json!({
        "content": "a", "embeds": [], "components": [], "attachments": [],
        "allowed_mentions": {"parse": []},
    });
    assert_eq!(sent(&saying("a")), expected);
    assert_eq!(sent(&saying(&"a".repeat(2001)))["content"], "");
}

#[test]
fn buttons_fill_rows_of_five_and_long_labels_are_cut() {
    let buttons = (0..6).map(|number| button(number.to_string(), "é".repeat(81)));
    let rows = &sent(&saying("a").buttons(buttons))["components"];
    assert_eq!(rows[1]["components"][0]["custom_id"], "5");
    assert_eq!(rows[1]["components"][0]["label"], "é".repeat(79) + "…");
}

#[test]
fn whoever_is_notified_is_mentioned_in_the_content() {
    let content = |text: &str| {
        let reply = Reply { pings: vec![UserId(7), UserId(7)], ..saying(text) };
        sent(&reply)["content"].take()
    };
    assert_eq!(content("a"), "a\n<@7>");
    assert_eq!(content(&"a".repeat(2000)), "<@7>");
    assert_eq!(content(&"a".repeat(3000)), "<@7>");
}

#[test]
fn what_is_left_out_is_owned_up_to_unless_it_is_a_repeat() {
    let with = |value: &str| {
        let entries = [Entry::new("a", "a"), Entry::new("b", value)];
        sent(&saying("Who?").menus([menu("who", entries)]))
    };
    let repeated = with("a");
    assert_eq!(limits::list(&repeated["components"][0]["components"][0]["options"]).len(), 1);
    assert_eq!(repeated["content"], "Who?");
    assert!(limits::text(&with(&"b".repeat(101))["content"]).contains("did not fit"));
}

/// Of any length around Discord's limits, in characters of one to four bytes, and often the same.
fn words() -> impl Strategy<Value = String> {
    let letter = prop::sample::select(&["a", "*", " ", "é", "불", "🎲"][..]);
    (letter, prop_oneof![0..4usize, 0..110usize]).prop_map(|(letter, times)| letter.repeat(times))
}

prop_compose! {
    fn any_entry()(label in words(), value in words(), detail in words(), is_picked: bool) -> Entry {
        Entry { label: label.into(), value, detail: detail.into(), is_picked }
    }
}

prop_compose! {
    fn any_menu()(
        id in words(),
        prompt in words(),
        entries in prop::option::weighted(0.9, prop::collection::vec(any_entry(), 0..45)),
        min in 0..30usize,
        max in 0..30usize,
    ) -> Menu {
        Menu { id, prompt: prompt.into(), entries, min, max }
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(96))]

    #[test]
    fn discord_takes_any_reply(
        lines in prop::collection::vec(words(), 0..60),
        menus in prop::collection::vec(any_menu(), 0..8),
        buttons in prop::collection::vec((words(), words()), 0..40),
        pings in prop_oneof![0..2u64, 0..120u64],
    ) {
        let reply = Reply {
            pings: (0..pings).map(|number| UserId(u64::MAX - number)).collect(),
            ..Reply::new(Delivery::Public)
        };
        let buttons = buttons.into_iter().map(|(id, label)| button(id, label));
        let reply = reply.lines(lines.into_iter().map(Text::from)).menus(menus).buttons(buttons);
        prop_assert_eq!(limits::message(&sent(&reply)), Ok(()));
    }
}
