//! The fake gateway: identify, heartbeats, and resuming with replay.

use std::time::Instant;

use axum::extract::State;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade};
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::discord::{APPLICATION, Shared, TOKEN, World};
use super::limits::text;

pub const RESUME_PATH: &str = "/resume";

pub enum Order {
    Send(String),
    Close(Option<u16>),
    Sever,
    Silence,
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
        if let Order::Close(Some(4003 | 4007 | 4009)) = how {
            self.id.push_str("-invalidated");
        }
        if let Some(socket) = self.socket.take() {
            let _ = socket.send(how);
        }
    }
}

pub async fn connect(State(world): State<Shared>, uri: Uri, upgrade: WebSocketUpgrade) -> Response {
    if uri.query() != Some("v=10") {
        world.lock().unwrap().faults.push(format!("a gateway query of {:?}", uri.query()));
    }
    if world.lock().unwrap().is_gateway_down {
        return StatusCode::BAD_GATEWAY.into_response();
    }
    let at_resume_url = uri.path() == RESUME_PATH;
    upgrade.on_upgrade(move |socket| converse(socket, world, at_resume_url))
}

async fn converse(mut socket: WebSocket, world: Shared, at_resume_url: bool) {
    let (sender, mut orders) = unbounded_channel();
    let interval = world.lock().unwrap().heartbeat_interval;
    let _ = sender.send(frame(json!({"op": 10, "d": {"heartbeat_interval": interval}})));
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
                    Order::Silence => std::future::pending().await,
                };
                let _ = socket.send(message).await;
            }
            received = socket.recv() => match received {
                Some(Ok(Message::Text(packet))) => {
                    let mut world = world.lock().unwrap();
                    if let Some(order) = hear(&mut world, &packet, &sender, at_resume_url) {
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

fn hear(
    world: &mut World,
    raw: &str,
    socket: &UnboundedSender<Order>,
    at_resume_url: bool,
) -> Option<Order> {
    let packet: Value = serde_json::from_str(raw).unwrap_or_default();
    let data = &packet["d"];
    let authorised = text(&data["token"]).trim_start_matches("Bot ") == TOKEN;
    // A bot that is given an address on another host must keep to the first one.
    let belongs_at_resume_url = packet["op"] == 6 && world.resume_host == "127.0.0.1";
    if matches!(packet["op"].as_u64(), Some(2 | 6)) && at_resume_url != belongs_at_resume_url {
        world.faults.push(format!("op {} at the wrong address", packet["op"]));
    }
    let op = if raw.len() <= 4096 { packet["op"].as_u64() } else { None };
    match op {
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
        "resume_gateway_url": world.origin("ws", world.resume_host) + RESUME_PATH,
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
    if world.closes_after_resume {
        session.end(Order::Close(Some(4000)));
    }
    world.resumes += 1;
    None
}
