//! Fetches the files that members upload.

use std::time::Duration;

use reqwest::{Client, Url};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::rest::{Rest, RestError};
pub use crate::request::MAX_UPLOAD_MIB;

const MAX_BYTES: u64 = MAX_UPLOAD_MIB << 20;
/// Bounds the memory that downloads take.
const MAX_AT_ONCE: usize = 4;
/// Includes the wait for other downloads to end.
const MAX_DURATION: Duration = Duration::from_secs(30);
const CDN: &str = "https://cdn.discordapp.com";

#[derive(Debug, thiserror::Error)]
pub enum DownloadError {
    #[error("it is over {MAX_UPLOAD_MIB} MiB")]
    TooLarge,
    #[error("its address is not Discord's")]
    NotDiscords,
    #[error("{0}")]
    Failed(String),
}

pub struct Downloader {
    /// Follows no redirect, and holds no token: the address is signed.
    client: Client,
    api_host: Option<String>,
    places: Semaphore,
}

impl Downloader {
    pub fn new(rest: &Rest) -> Self {
        let api_host = rest.api_host().map(str::to_owned);
        Self { client: rest.client(), api_host, places: Semaphore::new(MAX_AT_ONCE) }
    }

    /// `size` is what Discord declared. The download is capped whatever it says.
    pub async fn fetch(&self, url: &str, size: u64) -> Result<Vec<u8>, DownloadError> {
        if size > MAX_BYTES {
            return Err(DownloadError::TooLarge);
        }
        let url = allowed(url, self.api_host.as_deref()).ok_or(DownloadError::NotDiscords)?;
        let late = |_| DownloadError::Failed("timed out".to_owned());
        timeout(MAX_DURATION, self.read(url)).await.map_err(late)?
    }

    async fn read(&self, url: Url) -> Result<Vec<u8>, DownloadError> {
        let _place = self.places.acquire().await;
        let mut response = self.client.get(url).send().await?;
        if !response.status().is_success() {
            return Err(DownloadError::Failed(format!("HTTP {}", response.status().as_u16())));
        }
        let mut bytes = Vec::new();
        while let Some(chunk) = response.chunk().await? {
            if (bytes.len() + chunk.len()) as u64 > MAX_BYTES {
                return Err(DownloadError::TooLarge);
            }
            bytes.extend_from_slice(&chunk);
        }
        Ok(bytes)
    }
}

fn allowed(url: &str, api_host: Option<&str>) -> Option<Url> {
    let url = Url::parse(url).ok()?;
    let on_cdn = url.origin().ascii_serialization() == CDN;
    let on_api_host = matches!(url.scheme(), "http" | "https")
        && api_host.is_some()
        && url.host_str() == api_host;
    (on_cdn || on_api_host).then_some(url)
}

impl From<reqwest::Error> for DownloadError {
    fn from(error: reqwest::Error) -> Self {
        Self::Failed(RestError::from(error).to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_discords_cdn_and_the_configured_host_are_allowed() {
        let signed = "https://cdn.discordapp.com/ephemeral-attachments/1/2/a.json?ex=1&is=2&hm=3&";
        for api_host in [None, Some("proxy.test")] {
            assert_eq!(allowed(signed, api_host).unwrap().as_str(), signed);
            assert_eq!(allowed("http://proxy.test:81/a", api_host).is_some(), api_host.is_some());
            for other in [
                "http://cdn.discordapp.com/a",
                "https://cdn.discordapp.com:8443/a",
                "https://cdn.discordapp.com.other.test/a",
                "https://cdn.discordapp.com@other.test/a",
                "ftp://proxy.test/a",
                "a.json",
            ] {
                assert_eq!(allowed(other, api_host), None, "{other}");
            }
        }
    }
}
