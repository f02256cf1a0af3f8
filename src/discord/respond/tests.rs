//! Late answers. The program itself cannot be made late on demand, so here the answer is scripted.

use std::pin::pin;
use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::http::{Method, StatusCode, Uri};
use serde_json::Value;
use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio::time::Instant;

use super::exchange::{DEFER_AFTER, Exchange, SLOW_BYTES_PER_SECOND};
use super::revisable::{self, MessageId, Revisable};
use crate::discord::rest::Rest;
use crate::i18n::{Locale, Text};
use crate::ids::{ChannelId, Place, RequestId, Scope, UserId};
use crate::reply::Delivery::{self, InPlace, Private, Public};
use crate::reply::{Answer, File, Reply};
use crate::request::{Action, Actor, Carrier, Request};

fn command() -> Action {
    Action::Command { path: "roll".into(), options: Vec::new() }
}

fn button() -> Action {
    Action::press("next")
}

fn reply(delivery: Delivery) -> Reply {
    Reply::new(delivery).line(Text::from("17"))
}

fn summary(method: &Method, uri: &Uri, body: &[u8]) -> String {
    // In a form, the JSON has a line to itself.
    let mut lines = body.split(|&byte| byte == b'\n');
    let body: Value = lines.find_map(|line| serde_json::from_slice(line).ok()).unwrap_or_default();
    let (call, message) = match uri.path().rsplit('/').next() {
        Some("callback") => (format!("callback {}", body["type"]), &body["data"]),
        _ => (method.to_string(), &body),
    };
    let private = (message["flags"] == 64).then_some("private");
    let words = [Some(call.as_str()), private, message["content"].as_str()];
    words.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// The calls made when `reply` comes only after the first of them, or at once if it has a file.
/// Discord refuses with the given error code each call that starts with the given words.
async fn calls(
    action: Action,
    expected: Delivery,
    reply: Reply,
    refused: Option<(&'static str, u32)>,
) -> Vec<String> {
    let (record, mut calls) = watch::channel(Vec::new());
    let record = Arc::new(record);
    let discord = Router::new().fallback(move |method: Method, uri: Uri, body: Bytes| async move {
        let call = summary(&method, &uri, &body);
        let refusal = refused.filter(|(words, _)| call.starts_with(words));
        record.send_modify(|calls| calls.push(call));
        match refusal {
            Some((_, code)) => (StatusCode::BAD_REQUEST, format!(r#"{{"code": {code}}}"#)),
            None => (StatusCode::OK, String::new()),
        }
    });
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let rest =
        &Rest::new("a", Some(&format!("http://{}", listener.local_addr().unwrap()))).unwrap();
    tokio::spawn(async { axum::serve(listener, discord).await });

    let request = &Request {
        id: RequestId(1),
        actor: Actor { id: UserId(2), name: "Mira".into(), manages: false, ..Actor::default() },
        place: Place::new(Scope::Server(3), ChannelId(4)),
        locale: Locale::ENGLISH,
        action,
        names: Vec::new(),
    };
    let is_late = reply.file.is_none();
    let mut finished = false;
    {
        let answer = pin!(async {
            calls.wait_for(|calls| !is_late || !calls.is_empty()).await.unwrap();
            finished = true;
            Answer::Reply(reply)
        });
        let created = Instant::now() - DEFER_AFTER * u32::from(is_late);
        let is_pick =
            matches!(&request.action, Action::Control { picked, .. } if !picked.is_empty());
        let mut exchange = Exchange {
            rest,
            application: 5,
            request,
            token: "t",
            is_pick,
            created,
            acknowledged: None,
            deferred: None,
        };
        if let (answer, Ok(())) = exchange.wait_for(answer, || expected).await {
            let _ = exchange.send(&answer).await;
        }
    }
    assert!(finished, "the engine was cancelled");
    calls.borrow().clone()
}

#[tokio::test]
async fn a_late_reply_fills_its_placeholder() {
    assert_eq!(calls(command(), Public, reply(Public), None).await, ["callback 5", "PATCH 17"]);
    let private = calls(command(), Private, reply(Private), None).await;
    assert_eq!(private, ["callback 5 private", "PATCH 17"]);
}

#[tokio::test]
async fn a_private_reply_stays_private_after_a_public_deferral() {
    let calls = calls(command(), Public, reply(Private), None).await;
    assert_eq!(calls, ["callback 5", "PATCH …", "POST private 17", "DELETE"]);
}

#[tokio::test]
async fn a_private_reply_is_withheld_while_a_public_placeholder_would_take_it() {
    let calls = calls(command(), Public, reply(Private), Some(("PATCH", 200_000))).await;
    assert!(calls.iter().all(|call| !call.contains("17")), "{calls:?}");
}

#[tokio::test]
async fn a_public_reply_is_published_after_a_private_deferral() {
    let calls = calls(command(), Private, reply(Public), None).await;
    assert_eq!(calls, ["callback 5 private", "PATCH …", "POST 17", "DELETE"]);
}

#[tokio::test]
async fn a_late_button_can_still_answer_in_every_way() {
    for (delivery, call) in
        [(InPlace, "PATCH 17"), (Public, "POST 17"), (Private, "POST private 17")]
    {
        assert_eq!(calls(button(), Private, reply(delivery), None).await, ["callback 6", call]);
    }
}

#[tokio::test]
async fn a_late_pick_updates_its_message_however_it_is_answered() {
    let pick =
        Action::Control { id: "who".into(), picked: vec!["a".into()], message: Carrier::default() };
    for (delivery, call) in
        [(InPlace, "PATCH 17"), (Public, "POST 17"), (Private, "POST private 17")]
    {
        assert_eq!(calls(pick.clone(), Private, reply(delivery), None).await, ["callback 7", call]);
    }
}

#[tokio::test]
async fn a_ping_always_travels_in_a_new_message() {
    let pinging = |delivery| Reply { pings: vec![UserId(9)], ..reply(delivery) };
    let deferred = calls(command(), Public, pinging(Public), None).await;
    assert_eq!(deferred, ["callback 5", "PATCH …", "POST 17\n<@9>", "DELETE"]);
    let in_place = calls(button(), Public, pinging(InPlace), None).await;
    assert_eq!(in_place, ["callback 6", "PATCH 17\n<@9>", "POST <@9>"]);
    let private = calls(command(), Private, pinging(Private), None).await;
    assert_eq!(private, ["callback 5 private", "PATCH 17"]);
}

#[tokio::test]
async fn a_revision_keeps_to_its_audience_and_still_notifies() {
    let revising = async |is_private, revision: Reply| {
        let earlier = RequestId(u64::from(is_private) + 100);
        let message = MessageId::FollowUp(6);
        revisable::keep(earlier, Revisable { token: "old".into(), message, is_private });
        let reply = reply(Private).then(revision, Some(earlier));
        calls(command(), Private, reply, None).await.split_off(2)
    };
    assert_eq!(revising(true, reply(Public)).await, ["POST 17"]);
    assert_eq!(revising(false, reply(Private)).await, ["POST private 17"]);
    let pinging = Reply { pings: vec![UserId(9)], ..reply(Public) };
    assert_eq!(revising(false, pinging).await, ["PATCH 17\n<@9>", "POST <@9>"]);
}

#[tokio::test]
async fn late_autocomplete_offers_nothing() {
    let action = Action::Suggest {
        path: "roll".into(),
        option: "dice".into(),
        typed: "d".into(),
        options: Vec::new(),
    };
    assert_eq!(calls(action, Private, reply(Private), None).await, ["callback 8"]);
}

#[tokio::test]
async fn a_second_message_follows_a_late_reply_but_not_a_duplicate() {
    let reply = reply(InPlace).then(Reply::public(crate::i18n::Text::from("Your turn")), None);
    let first = calls(button(), InPlace, reply.clone(), None).await;
    assert_eq!(first, ["callback 6", "PATCH 17", "POST Your turn"]);
    assert_eq!(calls(button(), InPlace, reply, Some(("callback", 40060))).await, ["callback 6"]);
}

#[tokio::test]
async fn a_large_file_is_sent_after_a_deferral() {
    let with_file = |size| {
        let file = File {
            name: "a.json",
            bytes: vec![b' '; size],
            as_text: String::new(),
            description: Text::default(),
        };
        Reply { file: Some(file), ..reply(Private) }
    };
    let small = calls(command(), Public, with_file(SLOW_BYTES_PER_SECOND), None).await;
    assert_eq!(small, ["callback 4 private 17"]);
    let large = calls(command(), Public, with_file(SLOW_BYTES_PER_SECOND + 1), None).await;
    assert_eq!(large, ["callback 5 private", "PATCH 17"]);
}
