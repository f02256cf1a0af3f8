//! The bot's own settings, checked before anything connects.

use std::net::{SocketAddr, ToSocketAddrs};
use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::{env, fs};

use reqwest::Url;
use serenity::interactions_endpoint::Verifier;
use tokio::net::TcpListener;

use super::error::ServeError;
use super::rest::Rest;
use crate::config::{Config, ConfigError};

pub struct Settings {
    pub(super) token: String,
    /// An origin, without a closing slash.
    pub(super) api_base: Option<String>,
    pub(super) guild: Option<NonZeroU64>,
    pub(super) http_addr: Option<SocketAddr>,
    pub(super) public_key: Option<String>,
    pub(super) mode: Mode,
}

/// How interactions reach us. Discord uses one way or the other, never both.
pub(super) enum Mode {
    Gateway(Option<Shards>),
    Endpoint,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Shards {
    pub ids: RangeInclusive<u32>,
    pub total: u32,
}

impl Settings {
    /// `http` chooses the signed endpoint over the gateway.
    pub fn new(config: &Config, http: bool) -> Result<Self, ConfigError> {
        let problem = "is not a bot token: copy it again from the Bot page of the developer portal";
        let token =
            read(&config.token, token, "DISCORD_TOKEN", problem)?.ok_or(ConfigError::Setting {
                name: "DISCORD_TOKEN",
                problem: "is not set: run `hitdice setup`, or put the bot's token in .env",
            })?;
        let problem = "should be an origin, such as http://127.0.0.1:3000";
        let api_base = read(&config.api_base, origin, "DISCORD_API_BASE", problem)?;
        let problem = "should be a server's id, which is a long number";
        let guild = read(&config.guild_id, |id| id.parse().ok(), "DISCORD_GUILD_ID", problem)?;
        let problem = "should be an address and a port, such as 127.0.0.1:8080";
        let address = |text: &str| text.to_socket_addrs().ok()?.min_by_key(SocketAddr::is_ipv6);
        let http_addr = read(&config.http_addr, address, "HTTP_ADDR", problem)?;
        let problem = "should be the 64 hexadecimal digits of the application's public key";
        let key = |text: &str| verifier(text).map(|_| text.to_ascii_lowercase());
        let public_key = read(&config.public_key, key, "DISCORD_PUBLIC_KEY", problem)?;
        let problem = "should look like 0-3/8 (shards 0 to 3 of 8) or 2/8, counting from 0";
        let shards = read(&config.shards, Shards::parse, "SHARDS", problem)?;
        if http && http_addr.is_none() {
            let problem = "must be set for --http, to an address such as 127.0.0.1:8080";
            return Err(ConfigError::Setting { name: "HTTP_ADDR", problem });
        }
        // The TLS libraries read this themselves, and pass over a wrong file or fail obscurely.
        if let Some(file) = env::var_os("SSL_CERT_FILE")
            && !fs::read(file).is_ok_and(|pem| String::from_utf8_lossy(&pem).contains("-BEGIN "))
        {
            let problem = "should name a readable file of certificates in PEM format, or be unset";
            return Err(ConfigError::Setting { name: "SSL_CERT_FILE", problem });
        }
        let mode = if http { Mode::Endpoint } else { Mode::Gateway(shards) };
        Ok(Self { token, api_base, guild, http_addr, public_key, mode })
    }

    /// What a host should know if the environment names a proxy, which only some connections use.
    pub fn proxy_note(&self) -> Option<String> {
        let names = ["HTTPS_PROXY", "https_proxy", "ALL_PROXY", "all_proxy"];
        let is_set = |name: &&str| env::var_os(name).is_some_and(|value| !value.is_empty());
        let name = names.into_iter().find(is_set)?;
        self.note_on_proxy(name)
    }

    fn note_on_proxy(&self, name: &str) -> Option<String> {
        match (&self.api_base, &self.mode) {
            (Some(_), _) => Some(format!(
                "the gateway always ignores {name}, and with DISCORD_API_BASE set so do calls to \
                 the API"
            )),
            (None, Mode::Gateway(_)) => Some(format!(
                "calls to Discord's API go through {name}, but the gateway ignores it and \
                 connects directly. If only the proxy reaches Discord, use `serve --http`"
            )),
            (None, Mode::Endpoint) => None,
        }
    }

    pub(super) async fn listen(&self) -> Result<Option<TcpListener>, ServeError> {
        let Some(address) = self.http_addr else { return Ok(None) };
        TcpListener::bind(address).await.map(Some).map_err(|e| ServeError::Listen(address, e))
    }

    pub(super) fn rest(&self) -> Result<Arc<Rest>, ServeError> {
        Rest::new(&self.token, self.api_base.as_deref())
            .map(Arc::new)
            .map_err(|error| ServeError::System(error.to_string()))
    }
}

fn read<T>(
    text: &Option<String>,
    parse: impl Fn(&str) -> Option<T>,
    name: &'static str,
    problem: &'static str,
) -> Result<Option<T>, ConfigError> {
    text.as_deref()
        .map(|text| parse(text).ok_or(ConfigError::Setting { name, problem }))
        .transpose()
}

/// Refuses only what cannot go in a header. Whether the token is valid is for Discord to say.
fn token(text: &str) -> Option<String> {
    text.bytes().all(|byte| byte.is_ascii_graphic()).then(|| text.to_owned())
}

fn origin(text: &str) -> Option<String> {
    let url = Url::parse(text).ok()?;
    let origin = url.origin().ascii_serialization();
    let rest = url.as_str().strip_prefix(&origin)?.trim_end_matches('/');
    (matches!(url.scheme(), "http" | "https") && matches!(rest, "" | "/api" | "/api/v10"))
        .then_some(origin)
}

pub(super) fn verifier(key: &str) -> Option<Verifier> {
    Verifier::try_new(hex::FromHex::from_hex(key).ok()?).ok()
}

impl Shards {
    /// Far more than any bot has. It keeps a slip from asking for millions of connections.
    const MAX: u32 = 1 << 16;

    pub fn all(total: u32) -> Self {
        let total = total.clamp(1, Self::MAX);
        Self { ids: 0..=total - 1, total }
    }

    fn parse(text: &str) -> Option<Self> {
        let number = |text: &str| text.trim().parse::<u32>().ok();
        let (ids, total) = text.split_once('/')?;
        let (first, last) = ids.split_once(['-', '–']).unwrap_or((ids, ids));
        let first = number(first)?;
        let last = number(last)?;
        let total = number(total)?;
        (first <= last && last < total && total <= Self::MAX)
            .then_some(Self { ids: first..=last, total })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proxy_is_noted_where_the_gateway_would_bypass_it() {
        let note = |mode| {
            let settings = Settings {
                token: String::new(),
                api_base: None,
                guild: None,
                http_addr: None,
                public_key: None,
                mode,
            };
            settings.note_on_proxy("HTTPS_PROXY")
        };
        assert!(note(Mode::Gateway(None)).unwrap().contains("the gateway ignores it"));
        assert_eq!(note(Mode::Endpoint), None);
    }

    #[test]
    fn a_range_of_shards_includes_its_end() {
        assert_eq!(Shards::parse("0-3/8"), Some(Shards { ids: 0..=3, total: 8 }));
        assert_eq!(Shards::parse("7 / 8"), Some(Shards { ids: 7..=7, total: 8 }));
        for bad in ["8", "0-8/8", "3-1/8", "0/0", "-1/2", "a/b", "0-1/99999999"] {
            assert_eq!(Shards::parse(bad), None, "{bad}");
        }
    }

    #[test]
    fn the_api_base_is_an_origin() {
        for good in ["http://127.0.0.1:9", "http://127.0.0.1:9/", "http://127.0.0.1:9/api/v10/"] {
            assert_eq!(origin(good).as_deref(), Some("http://127.0.0.1:9"));
        }
        for bad in ["localhost:9", "ws://localhost", "http://a:b@localhost", "http://localhost/x"] {
            assert_eq!(origin(bad), None, "{bad}");
        }
    }
}
