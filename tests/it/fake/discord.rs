//! The fake service: what it knows, and what a test can make it do.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use axum::Router;
use axum::routing::get;
use axum::serve::ListenerExt;
use ed25519_dalek::{Signer, SigningKey};
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};

use super::channels::Channels;
use super::exchange::{Exchange, Reply};
use super::gateway::{self, Order, Session};
use super::limits::text;
use super::rest;
use super::tls::TlsListener;
use super::typing::snowflake;

pub const TOKEN: &str = "MTEwMDAwMDAwMDAwMDAwMDAwMQ.G0fake.good-on-loopback-and-nowhere-else";
pub const APPLICATION: &str = "1100000000000000001";
/// Every interaction's token starts with this.
pub const INTERACTION_SECRET: &str = "aW50ZXJhY3Rpb24-";

pub struct Discord {
    world: Shared,
    pub(super) runtime: Runtime,
    pub(super) client: reqwest::Client,
}

pub type Shared = Arc<Mutex<World>>;

#[derive(Default)]
pub struct World {
    /// How many shards are advised.
    pub shards: u64,
    pub max_concurrency: u64,
    pub identifies_left: u64,
    pub installs: Vec<u64>,
    pub endpoint_url: Option<&'static str>,
    /// Closes the gateway with this code in answer to any identify.
    pub refuse_identify: Option<u16>,
    /// Sends a READY that serenity cannot decode.
    pub odd_ready: bool,
    /// In milliseconds, for new connections.
    pub heartbeat_interval: u64,
    /// Named in place of the fake's own gateway.
    pub gateway_url: Option<String>,
    /// The host in `resume_gateway_url`.
    pub resume_host: &'static str,
    /// Closes the gateway straight after each RESUMED.
    pub closes_after_resume: bool,
    /// Answers 502 to a new connection to the gateway.
    pub is_gateway_down: bool,
    /// A first response after three seconds is refused, but is no fault of the bot's.
    pub allows_expiry: bool,
    /// For a build of commit 379a377, whose User-Agent is not of the documented form.
    pub allows_any_user_agent: bool,
    /// How many seconds Discord's clock is ahead of this machine's.
    pub clock_lead: i64,
    /// How long each HTTP call takes.
    pub latency: Duration,
    /// Each happens to the next call on its route.
    pub mishaps: VecDeque<(Route, Mishap)>,

    pub commands: Vec<Value>,
    /// The path of each registration.
    pub registrations: Vec<String>,
    pub budget_checks: usize,
    /// Shard, total and time.
    pub identifies: Vec<(u64, u64, Instant)>,
    pub resumes: usize,
    pub downloads: usize,
    /// The close codes that the bot has sent.
    pub goodbyes: Vec<u16>,

    pub(super) port: u16,
    /// In PEM format, if it speaks TLS.
    pub(super) certificate: Option<String>,
    pub(super) attachments: HashMap<String, Vec<u8>>,
    pub(super) sessions: HashMap<u64, Session>,
    pub(super) exchanges: HashMap<String, Reply>,
    pub(super) channels: Channels,
    pub(super) faults: Vec<String>,
}

impl World {
    /// `scheme` is `http` or `ws`.
    pub fn origin(&self, scheme: &str, host: &str) -> String {
        let secure = if self.certificate.is_some() { "s" } else { "" };
        format!("{scheme}{secure}://{host}:{}", self.port)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Application,
    Registration,
    CommandList,
    Callback,
    /// Edits, follow-ups and deletions.
    Webhook,
    Attachment,
}

#[derive(Clone, Copy, Debug)]
pub enum Mishap {
    /// Refused with this status and error code.
    Refused(u16, u32),
    /// A 400 that finds fault with this field of every command.
    BadField(&'static str),
    /// Sends the caller to the same address, where a second call would work.
    Redirected,
    /// A 429 that asks for a wait of so many seconds.
    Limited(f64),
    /// Carried out, and answered with this status all the same.
    AnswerLost(u16),
}

impl Discord {
    pub fn start(tls: bool) -> Arc<Self> {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let world = Arc::new(Mutex::new(World {
            shards: 1,
            max_concurrency: 1,
            identifies_left: 1000,
            installs: vec![0, 1],
            heartbeat_interval: 41_250,
            resume_host: "127.0.0.1",
            port: listener.local_addr().unwrap().port(),
            ..World::default()
        }));
        let routes = Router::new()
            .route("/", get(gateway::connect))
            .route(gateway::RESUME_PATH, get(gateway::connect))
            .fallback(rest::serve)
            .with_state(Arc::clone(&world));
        if tls {
            let (listener, certificate) = TlsListener::new(listener);
            world.lock().unwrap().certificate = Some(certificate);
            runtime.spawn(async { axum::serve(listener, routes).await });
        } else {
            let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
            runtime.spawn(async { axum::serve(listener, routes).await });
        }
        let client = reqwest::Client::builder().no_proxy().pool_max_idle_per_host(0).build();
        Arc::new(Self { world, runtime, client: client.unwrap() })
    }

    pub fn world(&self) -> MutexGuard<'_, World> {
        self.world.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    pub fn arrange(&self, route: Route, mishaps: impl IntoIterator<Item = Mishap>) {
        self.world().mishaps.extend(mishaps.into_iter().map(|mishap| (route, mishap)));
    }

    /// Closes every gateway connection with a close frame, which may lack a code.
    pub fn close(&self, code: Option<u16>) {
        self.world().sessions.values_mut().for_each(|session| session.end(Order::Close(code)));
    }

    /// Drops every gateway connection without a word.
    pub fn sever(&self) {
        self.world().sessions.values_mut().for_each(|session| session.end(Order::Sever));
    }

    /// Leaves every gateway connection open, and never speaks on it again.
    pub fn go_silent(&self) {
        self.world().sessions.values_mut().for_each(|session| session.end(Order::Silence));
    }

    /// Puts a file on the CDN, and makes it the value of an option of a typed command.
    pub fn attach(&self, event: &mut Value, option: &str, name: &str, bytes: &[u8]) {
        let id = snowflake().to_string();
        let mut world = self.world();
        let path = format!("/ephemeral-attachments/{id}/file");
        let url = format!("{}{path}?{}", world.origin("http", "127.0.0.1"), rest::SIGNATURE);
        world.attachments.insert(path, bytes.to_vec());
        let data = &mut event["data"];
        data["resolved"]["attachments"][&id] =
            json!({"id": id, "filename": name, "size": bytes.len(), "url": url, "proxy_url": url});
        let leaf = if data["options"][0]["type"] == 1 { &mut data["options"][0] } else { data };
        let mut options = leaf["options"].as_array().cloned().unwrap_or_default();
        options.retain(|given| given["name"] != option);
        options.push(json!({"type": 11, "name": option, "value": id}));
        leaf["options"] = options.into();
    }

    /// Sends a raw frame on every gateway connection.
    pub fn broadcast(&self, frame: &str) {
        self.world().sessions.values().for_each(|session| session.send(frame.to_owned()));
    }

    /// Starts an interaction's three seconds, and forgets any earlier answer to it.
    pub(super) fn expect(&self, event: &Value) -> Reply {
        let mut event = event.clone();
        if let Ok(id) = text(&event["id"]).parse::<i64>() {
            event["id"] = (id + ((self.world().clock_lead * 1000) << 22)).to_string().into();
        }
        let reply = Reply(Arc::new(Mutex::new(Exchange::new(event.clone()))));
        self.world().exchanges.insert(text(&event["token"]).to_owned(), reply.clone());
        reply
    }

    pub(super) fn dispatch(&self, event: &Value) {
        let mut world = self.world();
        let guild: u64 = text(&event["guild_id"]).parse().unwrap_or(0);
        let session = world.sessions.iter_mut().find(|(id, s)| (guild >> 22) % s.total == **id);
        session.expect("that server's shard is connected").1.dispatch("INTERACTION_CREATE", event);
    }

    /// The timestamp and signature headers for `body`, as of so many seconds ago.
    pub fn sign(body: &[u8], age: i64) -> [(&'static str, String); 2] {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs() as i64;
        let timestamp = (now - age).to_string();
        let signature = signing_key().sign(&[timestamp.as_bytes(), body].concat());
        [
            ("X-Signature-Timestamp", timestamp),
            ("X-Signature-Ed25519", hex::encode(signature.to_bytes())),
        ]
    }
}

impl Drop for Discord {
    fn drop(&mut self) {
        let faults = std::mem::take(&mut self.world().faults);
        if std::thread::panicking() {
            eprintln!("Discord's faults: {faults:?}");
        } else {
            assert!(faults.is_empty(), "Discord would have refused: {faults:#?}");
        }
    }
}

pub fn signing_key() -> SigningKey {
    SigningKey::from_bytes(&[20; 32])
}
