//! `hitdice setup`: asks for the token, tries it, and saves it.

use std::io::{self, IsTerminal, Write};

use super::Failure;
use crate::config::{self, Config};
use crate::discord::{Probe, Settings};

const WHERE_TO_FIND_IT: &str = "\
1. Open https://discord.com/developers/applications and press New Application.
2. On its Bot page, press Reset Token and copy the token.";

pub async fn run(config: &Config) -> Result<(), Failure> {
    let typed = config::clean_token(&ask(config.has_token())?);
    let token = typed.or_else(|| config.token.clone());
    let token =
        token.ok_or_else(|| Failure::settings("no token was given, so nothing was saved"))?;
    let config = Config { token: Some(token.clone()), ..config.clone() };
    let settings = Settings::new(&config, false).map_err(Failure::settings)?;
    let probe = Probe::new(&settings).await?;
    config::save_token(&token)
        .map_err(|error| Failure::running(format!("cannot write .env: {error}")))?;

    let mut out = io::stdout();
    writeln!(out, "Discord accepts the token of {}. It is saved in .env.", probe.name())?;
    if Config::load().is_ok_and(|saved| saved.token != Some(token)) {
        writeln!(out, "Unset DISCORD_TOKEN in the environment: it overrides the file.")?;
    }
    writeln!(out, "\nStart the bot by running `hitdice` in this folder. Then:")?;
    for invitation in probe.invitations() {
        writeln!(out, "- {invitation}")?;
    }
    Ok(())
}

fn ask(has_token: bool) -> io::Result<String> {
    if !io::stdin().is_terminal() {
        return Ok(io::stdin().lines().next().transpose()?.unwrap_or_default());
    }
    writeln!(io::stderr(), "{WHERE_TO_FIND_IT}")?;
    let or_keep = if has_token { ", or nothing to keep the present one" } else { "" };
    rpassword::prompt_password(format!("3. Paste it here{or_keep} (it will not show): "))
}
