//! The application, and the commands that we declare to it.

use std::collections::HashMap;
use std::num::NonZeroU64;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use reqwest::Method;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use serenity::all::ApplicationId;
use tokio::time::{Instant, sleep_until};

use super::backoff::Backoff;
use super::declare::declarations;
use super::error::ServeError;
use super::rest::{Body, Rest, RestError};
use super::settings::Mode;

const SERVER_INSTALL: u8 = 0;
const USER_INSTALL: u8 = 1;
const IN_SERVERS: u8 = 0;
const IN_BOT_DM: u8 = 1;
const IN_OTHER_DMS: u8 = 2;
/// The longest of Discord's limits on registering is a daily one.
const MAX_WAIT: Duration = Duration::from_secs(24 * 60 * 60);

/// Only these fields are read: serenity's own type fails on odd values in others.
#[derive(Deserialize)]
pub struct Application {
    pub id: ApplicationId,
    pub name: Option<String>,
    pub verify_key: Option<String>,
    interactions_endpoint_url: Option<String>,
    integration_types_config: Option<HashMap<u8, IgnoredAny>>,
}

impl Application {
    pub async fn fetch(rest: &Rest) -> Result<Self, RestError> {
        rest.fetch(Method::GET, "/applications/@me", Body::default()).await
    }

    /// The ways of installing that the portal has enabled. Discord refuses any other.
    fn installs(&self) -> Vec<u8> {
        let enabled = self.integration_types_config.as_ref().filter(|config| !config.is_empty());
        let all = [SERVER_INSTALL, USER_INSTALL].into_iter();
        all.filter(|install| enabled.is_none_or(|config| config.contains_key(install))).collect()
    }

    /// Whether Discord sends interactions the way that we listen for them.
    pub fn check_route(&self, mode: &Mode) -> Result<(), ServeError> {
        let url = self.interactions_endpoint_url.as_ref().filter(|url| !url.is_empty());
        match (mode, url) {
            (Mode::Gateway(_), Some(_)) => Err(ServeError::UnwantedEndpoint),
            (Mode::Endpoint, None) => Err(ServeError::NoEndpoint),
            _ => Ok(()),
        }
    }

    /// How to add the bot, a line for each way.
    pub fn invitations(&self) -> Vec<String> {
        let link = format!("https://discord.com/oauth2/authorize?client_id={}", self.id);
        let installs = self.installs();
        let mut lines = Vec::new();
        if installs.contains(&SERVER_INSTALL) {
            lines.push(format!(
                "invite the bot to a server: {link}&scope=bot+applications.commands"
            ));
        }
        lines.push(if installs.contains(&USER_INSTALL) {
            format!("add it to your account: {link}&integration_type=1&scope=applications.commands")
        } else {
            "to roll in any server or DM, tick User Install on the portal's Installation page"
                .to_owned()
        });
        lines
    }
}

/// Our list of commands, everywhere or in one server.
pub struct Registration {
    rest: Arc<Rest>,
    path: String,
    installs: Vec<u8>,
    guild: Option<NonZeroU64>,
    has_commands: AtomicBool,
}

impl Registration {
    pub fn new(rest: Arc<Rest>, application: &Application, guild: Option<NonZeroU64>) -> Self {
        let server = guild.map(|guild| format!("/guilds/{guild}")).unwrap_or_default();
        let path = format!("/applications/{}{server}/commands", application.id);
        Self { rest, path, installs: application.installs(), guild, has_commands: false.into() }
    }

    /// Whether members have commands to type, if only those of an earlier start.
    pub fn has_commands(&self) -> bool {
        self.has_commands.load(Ordering::Relaxed)
    }

    /// Replaces the list. If that may work later, gives the wait that Discord asks for.
    pub async fn attempt(&self) -> Result<Option<Duration>, ServeError> {
        let body = Body::new(&self.declarations(), None);
        match self.rest.fetch::<IgnoredAny>(Method::PUT, &self.path, body).await {
            Ok(_) => {
                self.has_commands.store(true, Ordering::Relaxed);
                Ok(None)
            }
            Err(error) if error.is_transient() => {
                tracing::warn!("the commands stay as they were until a later try: {error}");
                Ok(Some(error.retry_after().unwrap_or_default()))
            }
            Err(error) => Err(self.explain(error)),
        }
    }

    /// How many commands Discord has now.
    pub async fn count(&self) -> Result<usize, ServeError> {
        let listed = self.rest.fetch::<Vec<IgnoredAny>>(Method::GET, &self.path, Body::default());
        listed.await.map(|commands| commands.len()).map_err(|error| self.explain(error))
    }

    fn explain(&self, refusal: RestError) -> ServeError {
        if refusal.is_transient() || refusal.status() == Some(401) {
            return refusal.into();
        }
        ServeError::Registration { advice: advice(&refusal, self.guild), refusal }
    }

    /// Goes on after a failed attempt. A refusal no longer stops the bot: a game may be under way.
    pub async fn retry(&self, mut wait: Duration) {
        let mut backoff = Backoff::default();
        loop {
            let next_attempt = Instant::now() + wait.min(MAX_WAIT).max(backoff.next_pause());
            if !self.has_commands() && self.count().await.is_ok_and(|count| count > 0) {
                self.has_commands.store(true, Ordering::Relaxed);
            }
            sleep_until(next_attempt).await;
            match self.attempt().await {
                Ok(Some(asked)) => wait = asked,
                Ok(None) => return tracing::info!("the commands are registered"),
                Err(error) => return tracing::error!("{error}"),
            }
        }
    }

    fn declarations(&self) -> Vec<Value> {
        let mut declared = declarations();
        if self.guild.is_none() {
            let mut contexts = vec![IN_SERVERS, IN_BOT_DM];
            if self.installs.contains(&USER_INSTALL) {
                contexts.push(IN_OTHER_DMS);
            }
            for command in &mut declared {
                command["integration_types"] = json!(self.installs);
                command["contexts"] = json!(contexts);
            }
        }
        declared
    }
}

fn advice(refusal: &RestError, guild: Option<NonZeroU64>) -> &'static str {
    const WOULD_DROP_ENTRY_POINT: u32 = 50240;
    match refusal {
        RestError::Refused { code: WOULD_DROP_ENTRY_POINT, .. } => {
            "This application has an Activity: give the bot an application of its own"
        }
        RestError::Refused { status: 403 | 404, .. } if guild.is_some() => {
            "Check DISCORD_GUILD_ID, and that the bot has been invited to that server"
        }
        RestError::Refused { message, .. }
            if message.contains("integration_types") || message.contains("contexts") =>
        {
            "Tick Guild Install and User Install on the portal's Installation page"
        }
        _ => "Upgrade hitdice, or report this line",
    }
}
