//! The fake gateway: identify, heartbeats, and resuming with replay.

use std::time::Instant;

use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade};
use axum::extract::{RawQuery, State};
use axum::response::Response;
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::discord::{APPLICATION, Shared, TOKEN, World};
use super::limits::text;

pub enum Order {
    Send(String),
    Close(Option<u16>),
    Sever,
}

pub struct Session {
    pub total: u64,
    id: String,
    /// Every dispatch so far. The one at index n has the sequence number n + 1.
    history: Vec<String>,
    socket: Option<UnboundedSender<Order>>,
}

impl Session {
    pub fn dispatch(&mut self, name: &str, data: &Value) {
        let frame = json!({"op": 0, "s": self.history.len() + 1, "t": name, "d": data}).to_string();
        self.history.push(frame.clone());
        self.send(frame);
    }

    pub fn send(&self, frame: String) {
        if let Some(socket) = &self.socket {
            let _ = socket.send(Order::Send(frame));
        }
    }

    pub fn end(&mut self, how: Order) {
        if let Some(socket) = self.socket.take() {
            let _ = socket.send(how);
        }
    }
}

pub async fn connect(
    State(world): State<Shared>,
    RawQuery(query): RawQuery,
    upgrade: WebSocketUpgrade,
) -> Response {
    if query.as_deref() != Some("v=10") {
        world.lock().unwrap().faults.push(format!("a gateway query of {query:?}"));
    }
    upgrade.on_upgrade(|socket| converse(socket, world))
}

async fn converse(mut socket: WebSocket, world: Shared) {
    let (sender, mut orders) = unbounded_channel();
    let _ = sender.send(frame(json!({"op": 10, "d": {"heartbeat_interval": 41250}})));
    let mut closing = false;
    loop {
        tokio::select! {
            Some(order) = orders.recv() => {
                let message = match order {
                    Order::Send(frame) => Message::text(frame),
                    Order::Close(code) => {
                        closing = true;
                        Message::Close(code.map(|code| CloseFrame { code, reason: "".into() }))
                    }
                    Order::Sever => return,
                };
                let _ = socket.send(message).await;
            }
            received = socket.recv() => match received {
                Some(Ok(Message::Text(packet))) => {
                    if let Some(order) = hear(&mut world.lock().unwrap(), &packet, &sender) {
                        let _ = sender.send(order);
                    }
                }
                Some(Ok(Message::Close(Some(goodbye)))) if !closing => {
                    world.lock().unwrap().goodbyes.push(goodbye.code);
                }
                Some(Ok(_)) => {}
                Some(Err(_)) | None => return,
            }
        }
    }
}

fn frame(packet: Value) -> Order {
    Order::Send(packet.to_string())
}

fn hear(world: &mut World, raw: &str, socket: &UnboundedSender<Order>) -> Option<Order> {
    let packet: Value = serde_json::from_str(raw).unwrap_or_default();
    let data = &packet["d"];
    let authorised = text(&data["token"]).trim_start_matches("Bot ") == TOKEN;
    match packet["op"].as_u64().filter(|_| raw.len() <= 4096) {
        Some(1) => Some(frame(json!({"op": 11}))),
        Some(2 | 6) if !authorised => Some(Order::Close(Some(4004))),
        Some(2) => identify(world, data, socket),
        Some(3) => None,
        Some(6) => resume(world, data, socket),
        _ => {
            world.faults.push(format!("a bad gateway packet: {raw:.100}"));
            Some(Order::Close(Some(4002)))
        }
    }
}

fn identify(world: &mut World, data: &Value, socket: &UnboundedSender<Order>) -> Option<Order> {
    let [shard, total] = [0, 1].map(|index| data["shard"][index].as_u64().unwrap_or(index as u64));
    world.identifies.push((shard, total, Instant::now()));
    world.identifies_left = world.identifies_left.saturating_sub(1);
    if world.identifies_left == 0 {
        world.faults.push("the day's identifies were used up, and the token reset".to_owned());
    }
    if data["intents"] != 0 {
        world.faults.push(format!("intents {} were asked for", data["intents"]));
    }
    if let Some(code) = world.refuse_identify.or((shard >= total).then_some(4010)) {
        return Some(Order::Close(Some(code)));
    }
    let id = format!("session-{}", world.identifies.len());
    let ready = json!({
        "v": 10, "session_id": id, "shard": [shard, total], "guilds": [],
        "user": {"id": APPLICATION, "username": "hitdice", "avatar": world.odd_ready.then_some("?")},
        "application": {"id": APPLICATION, "flags": 0},
        "resume_gateway_url": format!("ws://127.0.0.1:{}", world.port),
    });
    let mut session = Session { total, id, history: Vec::new(), socket: Some(socket.clone()) };
    session.dispatch("READY", &ready);
    world.sessions.insert(shard, session);
    None
}

fn resume(world: &mut World, data: &Value, socket: &UnboundedSender<Order>) -> Option<Order> {
    let Some(session) = world.sessions.values_mut().find(|s| data["session_id"] == s.id) else {
        return Some(frame(json!({"op": 9, "d": false})));
    };
    session.socket = Some(socket.clone());
    let seen = data["seq"].as_u64().unwrap_or(0) as usize;
    session.history.iter().skip(seen).for_each(|missed| session.send(missed.clone()));
    session.dispatch("RESUMED", &json!({}));
    world.resumes += 1;
    None
}
