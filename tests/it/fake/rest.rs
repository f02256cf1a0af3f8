//! The fake HTTP API.

use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use axum::Json;
use axum::extract::{FromRequest, Multipart, Request, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use regex::Regex;
use serde_json::{Value, json};

use super::channels::Channels;
use super::discord::{APPLICATION, Mishap, Route, Shared, TOKEN, World, signing_key};
use super::exchange::{Exchange, Uploads};
use super::limits::{self, list, require};

const FIRST_RESPONSE: Duration = Duration::from_secs(3);
/// The bot is taken to have a slow home connection.
const UPLOAD_BYTES_PER_SECOND: f64 = 200_000.0;
pub const SIGNATURE: &str = "ex=ffffffff&is=0&hm=signed&";

struct Call {
    method: String,
    path: String,
    query: String,
    headers: HeaderMap,
    body: Value,
    uploads: Uploads,
}

pub async fn serve(State(world): State<Shared>, request: Request) -> Response {
    // A bot that is killed leaves requests unfinished, through no fault of its own.
    let Some(call) = read(request).await else { return StatusCode::BAD_REQUEST.into_response() };
    let latency = world.lock().unwrap().latency;
    if !latency.is_zero() {
        tokio::time::sleep(latency).await;
    }
    let mut world = world.lock().unwrap();
    let now = SystemTime::now();
    let lead = Duration::from_secs(world.clock_lead.unsigned_abs());
    let date = httpdate::fmt_http_date(if world.clock_lead < 0 { now - lead } else { now + lead });
    ([("Date", date)], answer_or_fail(&mut world, call)).into_response()
}

fn answer_or_fail(world: &mut World, call: Call) -> Response {
    let route = match call.path.split('/').nth(3) {
        _ if world.attachments.contains_key(&call.path) => Some(Route::Attachment),
        Some("interactions") => Some(Route::Callback),
        Some("webhooks") => Some(Route::Webhook),
        Some("applications") if call.method == "PUT" => Some(Route::Registration),
        Some("applications") if call.path.ends_with("/commands") => Some(Route::CommandList),
        Some("applications") => Some(Route::Application),
        _ => None,
    };
    let due = world.mishaps.iter().position(|&(on, _)| Some(on) == route);
    let mishap = due.and_then(|index| world.mishaps.remove(index)).map(|(_, mishap)| mishap);
    let address = format!("{}?{}", call.path, call.query);
    let carry_out = |world: &mut World| {
        answer(world, call).unwrap_or_else(|fault| {
            world.faults.push(fault);
            error(400, 50035)
        })
    };
    match mishap {
        None => carry_out(world),
        Some(Mishap::Refused(status, code)) => error(status, code),
        Some(Mishap::BadField(field)) => {
            let fault =
                json!({field: {"_errors": [{"code": "INVALID", "message": "Not allowed"}]}});
            let errors: Value = (0..20).map(|index| (index.to_string(), fault.clone())).collect();
            let body = json!({"code": 50035, "message": "Invalid Form Body", "errors": errors});
            (StatusCode::BAD_REQUEST, Json(body)).into_response()
        }
        Some(Mishap::Redirected) => Redirect::temporary(&address).into_response(),
        Some(Mishap::Limited(seconds)) => {
            let body = json!({"message": "slow down", "retry_after": seconds, "global": false});
            let header = [("Retry-After", seconds.ceil().to_string())];
            (StatusCode::TOO_MANY_REQUESTS, header, Json(body)).into_response()
        }
        Some(Mishap::AnswerLost(status)) => {
            carry_out(world);
            (StatusCode::from_u16(status).unwrap(), "<html>Bad gateway</html>").into_response()
        }
    }
}

async fn read(request: Request) -> Option<Call> {
    let mut call = Call {
        method: request.method().to_string(),
        path: request.uri().path().to_owned(),
        query: request.uri().query().unwrap_or_default().to_owned(),
        headers: request.headers().clone(),
        body: Value::Null,
        uploads: Vec::new(),
    };
    let kind = header(&call.headers, "content-type");
    if kind.starts_with("multipart/form-data") {
        let mut parts = Multipart::from_request(request, &()).await.ok()?;
        while let Some(part) = parts.next_field().await.ok()? {
            let field = part.name()?.to_owned();
            let file = part.file_name().map(str::to_owned);
            let bytes = part.bytes().await.ok()?;
            if field == "payload_json" {
                call.body = serde_json::from_slice(&bytes).unwrap_or_default();
            } else if field == format!("files[{}]", call.uploads.len()) {
                call.uploads.extend(file.map(|name| (name, bytes.to_vec())));
            }
        }
    } else if kind == "application/json" {
        let bytes = axum::body::to_bytes(request.into_body(), 1 << 20).await.ok()?;
        call.body = serde_json::from_slice(&bytes).unwrap_or_default();
    }
    Some(call)
}

fn header<'a>(headers: &'a HeaderMap, name: &str) -> &'a str {
    headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

fn error(status: u16, code: u32) -> Response {
    let body = Json(json!({"code": code, "message": "refused"}));
    (StatusCode::from_u16(status).unwrap(), body).into_response()
}

fn answer(world: &mut World, call: Call) -> Result<Response, String> {
    static USER_AGENT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^DiscordBot \(https?://\S+, \d\S*\)").unwrap());
    let Call { method, path, query, headers, body, uploads } = call;
    let is_well_formed = USER_AGENT.is_match(header(&headers, "user-agent"));
    require!(is_well_formed || world.allows_any_user_agent, "a bad User-Agent");
    if let Some(bytes) = world.attachments.get(&path) {
        require!(query == SIGNATURE, "an attachment's signature was altered");
        require!(!headers.contains_key("authorization"), "the token was sent to the CDN");
        world.downloads += 1;
        return Ok(bytes.clone().into_response());
    }
    let route: Vec<&str> = path.strip_prefix("/api/v10/").unwrap_or_default().split('/').collect();
    let authorised = header(&headers, "authorization") == format!("Bot {TOKEN}");
    let json = match (method.as_str(), route.as_slice()) {
        ("POST", ["interactions", id, token, "callback"]) => {
            let mut repeated = false;
            let mut expired = false;
            let allows_expiry = world.allows_expiry;
            on_exchange(world, token, |exchange, channels| {
                require!(exchange.event["id"] == *id, "a callback under another id");
                repeated = exchange.callback.is_some();
                if repeated {
                    exchange.repeats += 1;
                    return Ok(());
                }
                let size: usize = uploads.iter().map(|(_, bytes)| bytes.len()).sum();
                let upload = Duration::from_secs_f64(size as f64 / UPLOAD_BYTES_PER_SECOND);
                let took = exchange.sent.elapsed() + upload;
                expired = took > FIRST_RESPONSE;
                require!(!expired || allows_expiry, "the first response took {took:?}");
                if expired { Ok(()) } else { exchange.acknowledge(&body, uploads, channels) }
            })?;
            if expired {
                return Ok(error(404, 10062));
            }
            let done = StatusCode::NO_CONTENT.into_response();
            return Ok(if repeated { error(400, 40060) } else { done });
        }
        (_, ["webhooks", APPLICATION, token, rest @ ..]) => {
            on_exchange(world, token, |exchange, channels| {
                match (method.as_str(), rest) {
                    ("POST", []) => return exchange.follow_up(&body, uploads, channels),
                    ("PATCH", ["messages", id]) => exchange.edit(id, &body, uploads, channels)?,
                    ("DELETE", ["messages", "@original"]) => exchange.delete(channels)?,
                    _ => return Err(format!("no such route: {method} {path}")),
                }
                Ok(json!({}))
            })?
        }
        _ if !authorised => return Ok(error(401, 0)),
        ("GET", ["gateway", "bot"]) => {
            world.budget_checks += 1;
            let url = world.gateway_url.clone().unwrap_or(world.origin("ws", "127.0.0.1"));
            json!({
                "url": url, "shards": world.shards,
                "session_start_limit": {
                    "total": 1000, "remaining": world.identifies_left, "reset_after": 1000,
                    "max_concurrency": world.max_concurrency,
                },
            })
        }
        ("GET", ["applications", "@me"]) => application(world),
        ("GET", ["applications", APPLICATION, .., "commands"]) => json!(world.commands),
        ("PUT", ["applications", APPLICATION, scope @ .., "commands"]) => {
            require!(matches!(scope, [] | ["guilds", _]), "no such route: {path}");
            limits::commands(list(&body), scope.is_empty(), &world.installs)?;
            world.commands = list(&body).to_vec();
            world.registrations.push(path.clone());
            body
        }
        _ => return Err(format!("no such route: {method} {path}")),
    };
    Ok(Json(json).into_response())
}

fn on_exchange<T>(
    world: &mut World,
    token: &str,
    act: impl FnOnce(&mut Exchange, &mut Channels) -> Result<T, String>,
) -> Result<T, String> {
    let mut exchange =
        world.exchanges.get(token).ok_or("an unknown interaction")?.0.lock().unwrap();
    act(&mut exchange, &mut world.channels)
        .inspect_err(|fault| exchange.fault = Some(fault.clone()))
}

fn application(world: &World) -> Value {
    let installs = world.installs.iter().map(|kind| (kind.to_string(), json!({})));
    json!({
        "id": APPLICATION, "name": "hitdice", "description": "", "bot_public": true,
        "verify_key": hex::encode(signing_key().verifying_key().as_bytes()),
        "interactions_endpoint_url": world.endpoint_url,
        "integration_types_config": installs.collect::<serde_json::Map<_, _>>(),
        // Seen in the wild, and fatal to serenity's own type.
        "redirect_uris": [null],
    })
}
