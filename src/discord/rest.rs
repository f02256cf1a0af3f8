//! Calls to Discord's HTTP API, with bounded retries.
//!
//! This is not serenity's client, whose errors drop `retry_after` and hold the URL (and so the
//! interaction's token), and whose rate limiter keeps a bucket for every interaction for good.

use std::error::Error;
use std::time::Duration;

use axum::body::Bytes;
use reqwest::header::{CONTENT_TYPE, DATE, HeaderValue, RETRY_AFTER};
use reqwest::multipart::{Form, Part};
use reqwest::{Client, Method, RequestBuilder, Response, StatusCode, Url, redirect, retry};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep, timeout_at};

use super::clock::Clock;
use super::error::explain_connection;
use crate::reply::File;

const DISCORD: &str = "https://discord.com";
const USUAL_BODY_BYTES: usize = 1000;
const MAX_ATTEMPTS: u32 = 6;
const FIRST_PAUSE: Duration = Duration::from_millis(100);
/// Each call holds a socket. Without a limit, a burst would leave the database no file descriptors.
const MAX_CALLS_AT_ONCE: usize = 128;
/// Cutting a call off closes its connection, and leaves us not knowing whether it was taken.
const MIN_ATTEMPT_TIME: Duration = Duration::from_secs(2);
/// For calls that no member is waiting on.
const MAX_FETCH_TIME: Duration = Duration::from_secs(30);

pub struct Rest {
    client: Client,
    root: Url,
    api_host: Option<String>,
    authorization: HeaderValue,
    places: Semaphore,
    pub clock: Clock,
}

pub struct Call<'a> {
    pub method: Method,
    pub path: &'a str,
    pub body: Body<'a>,
    /// No attempt starts after this.
    pub deadline: Instant,
}

#[derive(Default)]
pub struct Body<'a> {
    json: Bytes,
    file: Option<&'a File>,
}

#[derive(Debug, thiserror::Error)]
pub enum RestError {
    #[error("HTTP {status}, code {code}: {message}")]
    Refused {
        status: u16,
        code: u32,
        message: String,
        retry_after: Option<Duration>,
        /// An earlier attempt got no clear answer, and may have taken effect.
        maybe_repeated: bool,
    },
    #[error("{}", explain_connection(.0))]
    Unreachable(String),
    #[error("no usable answer ({0})")]
    Unanswered(String),
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ErrorBody {
    code: u32,
    message: String,
    errors: Option<Value>,
    retry_after: Option<f64>,
}

impl<'a> Body<'a> {
    pub fn new(json: &impl Serialize, file: Option<&'a File>) -> Self {
        let mut bytes = Vec::with_capacity(USUAL_BODY_BYTES);
        // Our payloads have only string keys, so this cannot fail.
        let _ = serde_json::to_writer(&mut bytes, json);
        Self { json: bytes.into(), file }
    }

    pub fn file_size(&self) -> usize {
        self.file.map_or(0, |file| file.bytes.len())
    }
}

impl Rest {
    pub fn new(token: &str, api_base: Option<&str>) -> Result<Self, Box<dyn Error>> {
        // Discord asks for `DiscordBot (url, version)` of the library, and lets more follow.
        let ours = concat!(env!("CARGO_PKG_NAME"), "/", env!("CARGO_PKG_VERSION"));
        let mut builder = Client::builder()
            .user_agent(format!("{} {ours}", serenity::constants::USER_AGENT))
            .pool_max_idle_per_host(MAX_CALLS_AT_ONCE)
            .redirect(redirect::Policy::none())
            // We retry by Discord's rules, so the client need not keep a copy of each request.
            .retry(retry::never().max_retries_per_request(0))
            .connect_timeout(Duration::from_secs(5));
        if api_base.is_some() {
            builder = builder.no_proxy();
        }
        let mut authorization = HeaderValue::try_from(format!("Bot {token}"))?;
        authorization.set_sensitive(true);
        Ok(Self {
            client: builder.build()?,
            root: format!("{}/api/v10", api_base.unwrap_or(DISCORD)).parse()?,
            api_host: api_base.and_then(|base| Some(Url::parse(base).ok()?.host()?.to_string())),
            authorization,
            places: Semaphore::new(MAX_CALLS_AT_ONCE),
            clock: Clock::default(),
        })
    }

    /// The host of `DISCORD_API_BASE`, if that is set.
    pub fn api_host(&self) -> Option<&str> {
        self.api_host.as_deref()
    }

    pub fn client(&self) -> Client {
        self.client.clone()
    }

    /// A call in the bot's own name.
    pub async fn fetch<T: DeserializeOwned>(
        &self,
        method: Method,
        path: &str,
        body: Body<'_>,
    ) -> Result<T, RestError> {
        let call = Call { method, path, body, deadline: Instant::now() + MAX_FETCH_TIME };
        let bytes = self.send_with_retries(&call, Some(&self.authorization)).await?;
        serde_json::from_slice(&bytes).map_err(|error| RestError::Unanswered(error.to_string()))
    }

    /// A call that the interaction's token in its path authorises. Gives the answer's body.
    pub async fn send(&self, call: Call<'_>) -> Result<Vec<u8>, RestError> {
        self.send_with_retries(&call, None).await
    }

    async fn send_with_retries(
        &self,
        call: &Call<'_>,
        authorization: Option<&HeaderValue>,
    ) -> Result<Vec<u8>, RestError> {
        // Repeating a follow-up would post it twice. Every other call is idempotent.
        let is_follow_up = call.method == Method::POST && call.path.starts_with("/webhooks/");
        let mut attempts = 0;
        let mut maybe_repeated = false;
        loop {
            let timed_out = |_| RestError::Unanswered("timed out".to_owned());
            let place =
                timeout_at(call.deadline, self.places.acquire()).await.map_err(timed_out)?;
            let attempt = self.attempt(call, authorization, maybe_repeated);
            let cut_off = call.deadline.max(Instant::now() + MIN_ATTEMPT_TIME);
            let error = match timeout_at(cut_off, attempt).await.map_err(timed_out)? {
                Ok(bytes) => return Ok(bytes),
                Err(error) => error,
            };
            drop(place);
            let pause = error.retry_after().unwrap_or(FIRST_PAUSE * (1 << attempts));
            attempts += 1;
            maybe_repeated |= error.may_have_worked();
            if !error.is_transient()
                || (maybe_repeated && is_follow_up)
                || attempts == MAX_ATTEMPTS
                || pause >= call.deadline.saturating_duration_since(Instant::now())
            {
                return Err(error);
            }
            tracing::debug!("trying Discord again in {pause:?}: {error}");
            sleep(pause).await;
        }
    }

    async fn attempt(
        &self,
        call: &Call<'_>,
        authorization: Option<&HeaderValue>,
        maybe_repeated: bool,
    ) -> Result<Vec<u8>, RestError> {
        let response = self.request(call, authorization).send().await?;
        if !response.status().is_success() {
            return Err(refusal(response, maybe_repeated).await);
        }
        if authorization.is_some()
            && let Some(Ok(date)) = response.headers().get(DATE).map(HeaderValue::to_str)
        {
            self.clock.start(date);
        }
        if response.status() == StatusCode::NO_CONTENT {
            return Ok(Vec::new());
        }
        Ok(response.bytes().await?.into())
    }

    fn request(&self, call: &Call<'_>, authorization: Option<&HeaderValue>) -> RequestBuilder {
        // This spares parsing the host again.
        let mut url = self.root.clone();
        url.set_path(&[self.root.path(), call.path].concat());
        let mut request = self.client.request(call.method.clone(), url);
        if let Some(authorization) = authorization {
            request = request.header(reqwest::header::AUTHORIZATION, authorization);
        }
        let json = HeaderValue::from_static("application/json");
        match &call.body {
            Body { json: text, file: Some(file) } => {
                let kind = match file.name.rsplit('.').next() {
                    Some("png") => HeaderValue::from_static("image/png"),
                    Some("txt") => HeaderValue::from_static("text/plain; charset=utf-8"),
                    Some("gz") => HeaderValue::from_static("application/gzip"),
                    _ => json.clone(),
                };
                let typed =
                    |part: Part, kind| part.headers([(CONTENT_TYPE, kind)].into_iter().collect());
                let upload = Part::bytes(file.bytes.clone()).file_name(file.name);
                let form = Form::new()
                    .percent_encode_noop()
                    .part("payload_json", typed(Part::bytes(text.to_vec()), json))
                    .part("files[0]", typed(upload, kind));
                request.multipart(form)
            }
            Body { json: text, .. } if text.is_empty() => request,
            Body { json: text, .. } => request.header(CONTENT_TYPE, json).body(text.clone()),
        }
    }
}

async fn refusal(response: Response, maybe_repeated: bool) -> RestError {
    let status = response.status().as_u16();
    let header = response.headers().get(RETRY_AFTER).and_then(|v| v.to_str().ok()?.parse().ok());
    let body = response.bytes().await.unwrap_or_default();
    let ErrorBody { code, mut message, errors, retry_after } =
        serde_json::from_slice(&body).unwrap_or_default();
    if let Some(first) = errors.as_ref().and_then(first_field_error) {
        message = format!("{message} ({first})");
    }
    // The body's figure has fractions; the header's is rounded up to a second.
    let retry_after =
        retry_after.or(header).and_then(|wait| Duration::try_from_secs_f64(wait).ok());
    RestError::Refused { status, code, message, retry_after, maybe_repeated }
}

/// `0: contexts: Invalid value`. Discord repeats one mistake for every command that has it.
fn first_field_error(errors: &Value) -> Option<String> {
    if let Some(message) = errors["_errors"][0]["message"].as_str() {
        return Some(message.to_owned());
    }
    let mut fields = errors.as_object()?.iter();
    fields.find_map(|(field, inner)| Some(format!("{field}: {}", first_field_error(inner)?)))
}

impl From<reqwest::Error> for RestError {
    fn from(error: reqwest::Error) -> Self {
        let error = error.without_url();
        let causes = std::iter::successors(Some(&error as &dyn Error), |&error| error.source());
        let cause = causes.last().map(ToString::to_string).unwrap_or_default();
        if error.is_connect() { Self::Unreachable(cause) } else { Self::Unanswered(cause) }
    }
}

impl RestError {
    pub fn status(&self) -> Option<u16> {
        match self {
            Self::Refused { status, .. } => Some(*status),
            Self::Unreachable(_) | Self::Unanswered(_) => None,
        }
    }

    pub fn retry_after(&self) -> Option<Duration> {
        match self {
            Self::Refused { retry_after, .. } => *retry_after,
            Self::Unreachable(_) | Self::Unanswered(_) => None,
        }
    }

    /// Whether Discord may have carried out the call all the same.
    pub fn may_have_worked(&self) -> bool {
        matches!(self, Self::Unanswered(_) | Self::Refused { status: 500.., .. })
    }

    /// Whether the same call may work later.
    pub fn is_transient(&self) -> bool {
        matches!(self.status(), None | Some(429 | 500..))
    }
}
