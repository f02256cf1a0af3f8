//! The fake HTTP API.

use std::time::Duration;

use axum::Json;
use axum::extract::{FromRequest, Multipart, Request, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::discord::{APPLICATION, Mishap, Route, Shared, TOKEN, World, signing_key};
use super::exchange::{Exchange, Uploads};
use super::limits::{self, Verdict, list, require};

const FIRST_RESPONSE: Duration = Duration::from_secs(3);

struct Call {
    method: String,
    path: String,
    headers: HeaderMap,
    body: Value,
    uploads: Uploads,
}

pub async fn serve(State(world): State<Shared>, request: Request) -> Response {
    // A bot that is killed leaves requests unfinished, through no fault of its own.
    let Some(call) = read(request).await else { return StatusCode::BAD_REQUEST.into_response() };
    let mut world = world.lock().unwrap();
    let route = match call.path.split('/').nth(3) {
        Some("interactions") => Some(Route::Callback),
        Some("webhooks") => Some(Route::Webhook),
        Some("applications") if call.method == "PUT" => Some(Route::Registration),
        Some("applications") => Some(Route::Application),
        _ => None,
    };
    let due = world.mishaps.iter().position(|&(on, _)| Some(on) == route);
    let mishap = due.and_then(|index| world.mishaps.remove(index)).map(|(_, mishap)| mishap);
    let carry_out = |world: &mut World| {
        answer(world, call).unwrap_or_else(|fault| {
            world.faults.push(fault);
            error(400, 50035)
        })
    };
    match mishap {
        None => carry_out(&mut world),
        Some(Mishap::Refused(status, code)) => error(status, code),
        Some(Mishap::Limited(seconds)) => {
            let body = json!({"message": "slow down", "retry_after": seconds, "global": false});
            let header = [("Retry-After", seconds.ceil().to_string())];
            (StatusCode::TOO_MANY_REQUESTS, header, Json(body)).into_response()
        }
        Some(Mishap::AnswerLost) => {
            carry_out(&mut world);
            (StatusCode::BAD_GATEWAY, "<html>Bad gateway</html>").into_response()
        }
    }
}

async fn read(request: Request) -> Option<Call> {
    let mut call = Call {
        method: request.method().to_string(),
        path: request.uri().path().to_owned(),
        headers: request.headers().clone(),
        body: Value::Null,
        uploads: Vec::new(),
    };
    let kind = header(&call.headers, "content-type");
    if kind.starts_with("multipart/form-data") {
        let mut parts = Multipart::from_request(request, &()).await.ok()?;
        while let Some(part) = parts.next_field().await.ok()? {
            let (field, file) = (part.name()?.to_owned(), part.file_name().map(str::to_owned));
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
    let Call { method, path, headers, body, uploads } = call;
    require!(header(&headers, "user-agent").starts_with("DiscordBot ("), "a bad User-Agent");
    let route: Vec<&str> = path.strip_prefix("/api/v10/").unwrap_or_default().split('/').collect();
    let authorised = header(&headers, "authorization") == format!("Bot {TOKEN}");
    let json = match (method.as_str(), route.as_slice()) {
        ("POST", ["interactions", id, token, "callback"]) => {
            let mut repeated = false;
            on_exchange(world, token, |exchange| {
                require!(exchange.event["id"] == *id, "a callback under another id");
                repeated = exchange.callback.is_some();
                if repeated {
                    exchange.repeats += 1;
                    return Ok(());
                }
                let took = exchange.sent.elapsed();
                require!(took <= FIRST_RESPONSE, "the first response took {took:?}");
                exchange.acknowledge(&body, uploads)
            })?;
            let done = StatusCode::NO_CONTENT.into_response();
            return Ok(if repeated { error(400, 40060) } else { done });
        }
        (_, ["webhooks", APPLICATION, token, rest @ ..]) => {
            on_exchange(world, token, |exchange| match (method.as_str(), rest) {
                ("POST", []) => exchange.follow_up(&body, uploads),
                ("PATCH", ["messages", "@original"]) => exchange.edit(&body, uploads),
                ("DELETE", ["messages", "@original"]) => exchange.delete(),
                _ => Err(format!("no such route: {method} {path}")),
            })?;
            json!({})
        }
        _ if !authorised => return Ok(error(401, 0)),
        ("GET", ["gateway", "bot"]) => {
            world.budget_checks += 1;
            json!({
                "url": format!("ws://127.0.0.1:{}", world.port), "shards": world.shards,
                "session_start_limit": {
                    "total": 1000, "remaining": world.identifies_left, "reset_after": 1000,
                    "max_concurrency": world.max_concurrency,
                },
            })
        }
        ("GET", ["applications", "@me"]) => application(world),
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

fn on_exchange(world: &World, token: &str, act: impl FnOnce(&mut Exchange) -> Verdict) -> Verdict {
    let mut exchange =
        world.exchanges.get(token).ok_or("an unknown interaction")?.0.lock().unwrap();
    act(&mut exchange).inspect_err(|fault| exchange.fault = Some(fault.clone()))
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
