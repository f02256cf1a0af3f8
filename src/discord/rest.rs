//! Calls to Discord's HTTP API, with bounded retries.
//!
//! This is not serenity's client, whose errors drop `retry_after` and hold the URL (and so the
//! interaction's token), and whose rate limiter keeps a bucket for every interaction for good.

use std::error::Error;
use std::time::Duration;

use reqwest::header::{CONTENT_TYPE, HeaderValue, RETRY_AFTER};
use reqwest::multipart::{Form, Part};
use reqwest::{Client, Method, RequestBuilder, Response, redirect};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, sleep, timeout_at};

use crate::reply::File;

const DISCORD: &str = "https://discord.com";
const USER_AGENT: &str =
    concat!("DiscordBot (", env!("CARGO_PKG_NAME"), ", ", env!("CARGO_PKG_VERSION"), ")");
const ATTEMPTS: u32 = 6;
const FIRST_PAUSE: Duration = Duration::from_millis(100);
/// For calls that no member is waiting on.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Rest {
    client: Client,
    root: String,
    authorization: HeaderValue,
}

pub struct Call<'a> {
    pub method: Method,
    pub path: &'a str,
    pub body: Body<'a>,
    /// When an answer stops being of use.
    pub deadline: Instant,
}

#[derive(Default)]
pub struct Body<'a> {
    json: String,
    file: Option<&'a File>,
}

#[derive(Debug, thiserror::Error)]
pub enum RestError {
    #[error("HTTP {status}, code {code}: {message}")]
    Refused {
        status: u16,
        code: u32,
        message: String,
        /// An earlier attempt failed in a way that leaves open whether it took effect.
        after_doubt: bool,
    },
    #[error("no connection ({0})")]
    Unreachable(String),
    #[error("no usable answer ({0})")]
    Unanswered(String),
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Complaint {
    code: u32,
    message: String,
    errors: Option<serde_json::Value>,
    retry_after: Option<f64>,
}

struct Failure {
    error: RestError,
    retry_after: Option<Duration>,
}

impl<'a> Body<'a> {
    pub fn new(json: &impl Serialize, file: Option<&'a File>) -> Self {
        // Our payloads have only string keys, so this cannot fail.
        Self { json: serde_json::to_string(json).unwrap_or_default(), file }
    }
}

impl Rest {
    pub fn new(token: &str, api_base: Option<&str>) -> Result<Self, Box<dyn Error>> {
        let mut builder = Client::builder()
            .user_agent(USER_AGENT)
            .redirect(redirect::Policy::none())
            .connect_timeout(Duration::from_secs(5));
        if api_base.is_some() {
            builder = builder.no_proxy();
        }
        let mut authorization = HeaderValue::try_from(format!("Bot {token}"))?;
        authorization.set_sensitive(true);
        let root = format!("{}/api/v10", api_base.unwrap_or(DISCORD));
        Ok(Self { client: builder.build()?, root, authorization })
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
        let call = Call { method, path, body, deadline: Instant::now() + PATIENCE };
        let bytes = self.persist(&call, Some(&self.authorization)).await?;
        serde_json::from_slice(&bytes).map_err(|error| RestError::Unanswered(error.to_string()))
    }

    /// A call that the interaction's token in its path authorises.
    pub async fn send(&self, call: Call<'_>) -> Result<(), RestError> {
        self.persist(&call, None).await.map(drop)
    }

    async fn persist(
        &self,
        call: &Call<'_>,
        authorization: Option<&HeaderValue>,
    ) -> Result<Vec<u8>, RestError> {
        // Every other call can be made twice with the effect of once.
        let posts_anew = call.method == Method::POST && call.path.starts_with("/webhooks/");
        let (mut attempts, mut in_doubt) = (0, false);
        loop {
            let request = self.request(call, authorization);
            let failure = match timeout_at(call.deadline, attempt(request, in_doubt)).await {
                Ok(Ok(bytes)) => return Ok(bytes),
                Ok(Err(failure)) => failure,
                Err(_) => return Err(RestError::Unanswered("timed out".to_owned())),
            };
            let pause = failure.retry_after.unwrap_or(FIRST_PAUSE * (1 << attempts));
            attempts += 1;
            let unanswered = matches!(failure.error, RestError::Unanswered(_));
            in_doubt |= unanswered || failure.error.status() >= Some(500);
            if !failure.error.is_passing()
                || (unanswered && posts_anew)
                || attempts == ATTEMPTS
                || pause >= call.deadline.saturating_duration_since(Instant::now())
            {
                return Err(failure.error);
            }
            tracing::debug!("trying Discord again in {pause:?}: {}", failure.error);
            sleep(pause).await;
        }
    }

    fn request(&self, call: &Call<'_>, authorization: Option<&HeaderValue>) -> RequestBuilder {
        let mut request =
            self.client.request(call.method.clone(), [&self.root, call.path].concat());
        if let Some(authorization) = authorization {
            request = request.header(reqwest::header::AUTHORIZATION, authorization);
        }
        let json = HeaderValue::from_static("application/json");
        match &call.body {
            Body { json: text, file: Some(file) } => {
                let kind = if file.name.ends_with(".png") {
                    HeaderValue::from_static("image/png")
                } else {
                    json.clone()
                };
                let typed =
                    |part: Part, kind| part.headers([(CONTENT_TYPE, kind)].into_iter().collect());
                let upload = Part::bytes(file.bytes.clone()).file_name(file.name);
                let form = Form::new()
                    .percent_encode_noop()
                    .part("payload_json", typed(Part::text(text.clone()), json))
                    .part("files[0]", typed(upload, kind));
                request.multipart(form)
            }
            Body { json: text, .. } if text.is_empty() => request,
            Body { json: text, .. } => request.header(CONTENT_TYPE, json).body(text.clone()),
        }
    }
}

async fn attempt(request: RequestBuilder, after_doubt: bool) -> Result<Vec<u8>, Failure> {
    let response = request.send().await?;
    if response.status().is_success() {
        return Ok(response.bytes().await?.into());
    }
    Err(refusal(response, after_doubt).await)
}

async fn refusal(response: Response, after_doubt: bool) -> Failure {
    let status = response.status().as_u16();
    let header = response.headers().get(RETRY_AFTER).and_then(|v| v.to_str().ok()?.parse().ok());
    let body = response.bytes().await.unwrap_or_default();
    let Complaint { code, mut message, errors, retry_after } =
        serde_json::from_slice(&body).unwrap_or_default();
    if let Some(errors) = errors {
        message = format!("{message} {errors}");
    }
    // The body's figure has fractions; the header's is rounded up to a second.
    let retry_after =
        retry_after.or(header).and_then(|wait| Duration::try_from_secs_f64(wait).ok());
    Failure { error: RestError::Refused { status, code, message, after_doubt }, retry_after }
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Self {
        let error = error.without_url();
        let causes = std::iter::successors(Some(&error as &dyn Error), |&error| error.source());
        let cause = causes.last().map(ToString::to_string).unwrap_or_default();
        let kind = if error.is_connect() { RestError::Unreachable } else { RestError::Unanswered };
        Self { error: kind(cause), retry_after: None }
    }
}

impl RestError {
    pub fn status(&self) -> Option<u16> {
        match self {
            Self::Refused { status, .. } => Some(*status),
            Self::Unreachable(_) | Self::Unanswered(_) => None,
        }
    }

    /// Whether the same call may work later.
    pub fn is_passing(&self) -> bool {
        matches!(self.status(), None | Some(429 | 500..))
    }
}
