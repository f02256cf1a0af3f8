//! The application, and the commands that we declare to it.

use std::collections::HashMap;
use std::num::NonZeroU64;

use reqwest::Method;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use serenity::all::ApplicationId;

use super::error::ServeError;
use super::rest::{Body, Rest, RestError};
use super::wire;
use crate::commands::{self, COMMANDS, Command, Kind, Param};
use crate::i18n::{Locale, Message};

const SERVER_INSTALL: u8 = 0;
const USER_INSTALL: u8 = 1;
const IN_SERVERS: u8 = 0;
const IN_BOT_DM: u8 = 1;
const IN_OTHER_DMS: u8 = 2;

/// Only these fields are read: serenity's own type fails on odd values in others.
#[derive(Deserialize)]
pub struct Application {
    pub id: ApplicationId,
    pub verify_key: Option<String>,
    pub interactions_endpoint_url: Option<String>,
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

    pub fn log_invitations(&self) {
        let link = format!("https://discord.com/oauth2/authorize?client_id={}", self.id);
        let installs = self.installs();
        if installs.contains(&SERVER_INSTALL) {
            tracing::info!("invite the bot to a server: {link}&scope=bot+applications.commands");
        }
        if installs.contains(&USER_INSTALL) {
            tracing::info!(
                "or add it to your account: {link}&integration_type=1&scope=applications.commands"
            );
        } else {
            tracing::info!(
                "to roll in any server or DM, tick User Install on the portal's Installation page \
                 and restart"
            );
        }
    }

    /// Replaces the list of commands, everywhere or in one server.
    pub async fn register(&self, rest: &Rest, guild: Option<NonZeroU64>) -> Result<(), ServeError> {
        let mut declared = declarations();
        let mut path = format!("/applications/{}", self.id);
        if let Some(guild) = guild {
            path.push_str(&format!("/guilds/{guild}"));
        } else {
            let installs = self.installs();
            let mut contexts = vec![IN_SERVERS, IN_BOT_DM];
            contexts.extend(installs.contains(&USER_INSTALL).then_some(IN_OTHER_DMS));
            for command in &mut declared {
                command["integration_types"] = json!(installs);
                command["contexts"] = json!(contexts);
            }
        }
        path.push_str("/commands");
        match rest.fetch::<IgnoredAny>(Method::PUT, &path, Body::new(&declared, None)).await {
            Ok(_) => Ok(()),
            // Those of the last start are still there, and a game may be waiting.
            Err(error) if error.is_passing() => {
                tracing::warn!("the commands stay as they were until the next start: {error}");
                Ok(())
            }
            Err(error) if error.status() == Some(401) => Err(ServeError::Token),
            Err(refusal) => {
                Err(ServeError::Registration { advice: advice(&refusal, guild), refusal })
            }
        }
    }
}

fn advice(refusal: &RestError, guild: Option<NonZeroU64>) -> &'static str {
    const WOULD_DROP_ENTRY_POINT: u32 = 50240;
    match refusal {
        RestError::Refused { code: WOULD_DROP_ENTRY_POINT, .. } => {
            "This application has an Activity: give the bot an application of its own"
        }
        _ if guild.is_some() => {
            "Check DISCORD_GUILD_ID, and that the bot has been invited to that server"
        }
        _ => {
            "Check that Guild Install and User Install are ticked on the portal's Installation page"
        }
    }
}

fn declarations() -> Vec<Value> {
    const SLASH_COMMAND: u8 = 1;
    let mut declared: Vec<Value> = Vec::new();
    for command in COMMANDS {
        let Some((group, name)) = command.path.split_once(' ') else {
            declared.push(runnable(SLASH_COMMAND, command.path, command));
            continue;
        };
        let subcommand = runnable(wire::SUBCOMMAND, name, command);
        let known = declared.iter_mut().find(|known| known["name"] == group);
        match known.and_then(|group| group["options"].as_array_mut()) {
            Some(siblings) => siblings.push(subcommand),
            None => {
                let mut parent = node(SLASH_COMMAND, group, &commands::describe_group(group));
                parent["options"] = json!([subcommand]);
                declared.push(parent);
            }
        }
    }
    declared
}

fn runnable(kind: u8, name: &str, command: &Command) -> Value {
    let mut node = node(kind, name, &command.description());
    node["options"] = command.params.iter().map(option).collect();
    node
}

fn option(param: &Param) -> Value {
    let of_type = |kind| node(kind, param.name, &param.description());
    let mut option = match param.kind {
        Kind::Text => of_type(wire::STRING),
        Kind::Flag => of_type(wire::BOOLEAN),
        Kind::User => of_type(wire::USER),
        Kind::Integer { min, max } => {
            let mut option = of_type(wire::INTEGER);
            option["min_value"] = min.into();
            option["max_value"] = max.into();
            option
        }
        Kind::Choice(choices) => {
            let mut option = of_type(wire::STRING);
            option["choices"] = choices().iter().map(|c| json!({"name": c, "value": c})).collect();
            option
        }
    };
    option["required"] = param.required.into();
    if param.suggests() {
        option["autocomplete"] = true.into();
    }
    option
}

fn node(kind: u8, name: &str, description: &Message) -> Value {
    let worded = |locale| description.clone().plain(locale);
    let translations: serde_json::Map<_, _> = Locale::all()
        .filter(|&locale| locale != Locale::ENGLISH)
        .flat_map(|locale| locale.discord_codes().iter().map(move |&code| (code, locale)))
        .map(|(code, locale)| (code.to_owned(), worded(locale).into()))
        .collect();
    json!({
        "type": kind,
        "name": name,
        "description": worded(Locale::ENGLISH),
        "description_localizations": translations,
    })
}
