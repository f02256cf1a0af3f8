//! `hitdice check`: a line for each thing that the bot needs.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use tokio::time::timeout;

use super::Failure;
use crate::config::Config;
use crate::discord::{Probe, Settings, try_listening};
use crate::engine::Engine;

const MAX_STEP_TIME: Duration = Duration::from_secs(10);

#[derive(Default)]
struct Report {
    has_failed: bool,
}

impl Report {
    /// Prints how a step went, and gives its result if it went well.
    async fn step<T, E: Display>(
        &mut self,
        subject: &str,
        step: impl Future<Output = Result<T, E>>,
        describe: impl FnOnce(&T) -> String,
    ) -> io::Result<Option<T>> {
        let outcome = match timeout(MAX_STEP_TIME, step).await {
            Ok(outcome) => outcome.map_err(|error| error.to_string()),
            Err(_) => {
                Err(format!("no answer in {MAX_STEP_TIME:?}. Check the network and firewall"))
            }
        };
        match &outcome {
            Ok(found) => writeln!(io::stdout(), "ok      {subject}: {}", describe(found))?,
            Err(problem) => writeln!(io::stdout(), "FAILED  {subject}: {problem}")?,
        }
        self.has_failed |= outcome.is_err();
        Ok(outcome.ok())
    }
}

pub async fn run(config: &Config, http: bool) -> Result<(), Failure> {
    let mut report = Report::default();
    let settings =
        report.step("settings", settings(config, http), |(_, note)| note.to_string()).await?;
    if let Some(note) = settings.as_ref().and_then(|(settings, _)| settings.proxy_note()) {
        writeln!(io::stdout(), "note    proxy: {note}")?;
    }
    report.step("database", database(config), |()| "opens and answers".to_owned()).await?;
    let accepted = |probe: &Probe| format!("accepted, for the application {}", probe.name());
    if let Some((settings, _)) = &settings
        && let Some(probe) = report.step("token", Probe::new(settings), accepted).await?
    {
        let suits = |&(): &()| "set up to send commands to this bot".to_owned();
        report.step("application", probe.application(), suits).await?;
        report.step("gateway", probe.gateway(), String::clone).await?;
        writeln!(io::stdout(), "\n{}", probe.invitations().join("\n"))?;
    } else {
        writeln!(io::stdout(), "Mend that and check again: the rest could not be tried.")?;
    }
    if report.has_failed { Err(Failure::QUIET) } else { Ok(()) }
}

async fn settings(config: &Config, http: bool) -> Result<(Settings, &'static str), String> {
    let settings = Settings::new(config, http).map_err(|error| error.to_string())?;
    let note = try_listening(&settings).await.map_err(|error| error.to_string())?;
    Ok((settings, note))
}

async fn database(config: &Config) -> Result<(), String> {
    let opened = Engine::open(&config.database_url, None).await;
    let engine = opened.map_err(|error| Failure::from(error).cause)?;
    let health = engine.health().await;
    engine.close().await;
    health.map_err(|cause| format!("{cause} (see DATABASE_URL)"))
}
