//! The command line: reads arguments and settings, starts a front end, and picks the exit status.

mod check;
mod setup;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use crate::config::Config;
use crate::dice::ScriptedDice;
use crate::engine::Engine;
use crate::framework::Dice;
use crate::i18n::msg;
use crate::ids::Scope;
use crate::rules::edition::Edition;
use crate::store::{self, Deletion, StoreError};
use crate::terminal::{self, ForecastRequest, RollFormat, Screen};
use crate::{discord, logging};

/// A Discord bot for dice, exact odds and hit points.
///
/// Without a command it serves if DISCORD_TOKEN is set, and otherwise plays in the terminal.
/// Settings come from the environment, or from .env in the working folder.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Ask for the bot's token, try it, save it in .env and show the invite link
    Setup,
    /// Try the settings, the database, the token, the application and the gateway
    Check {
        /// Check for `serve --http`
        #[arg(long)]
        http: bool,
    },
    /// Run the bot
    Serve {
        /// Answer signed interactions at HTTP_ADDR instead of connecting to the gateway
        #[arg(long)]
        http: bool,
    },
    /// Type the bot's slash commands in the terminal
    Play(Script),
    /// Roll once
    Roll {
        /// Print a line of JSON for each result
        #[arg(long)]
        json: bool,
        /// Take only a formula like 2d6+1, then maybe adv or dis, and print its total or -1
        #[arg(long, conflicts_with = "json")]
        simple: bool,
        #[command(flatten)]
        script: Script,
        #[command(flatten)]
        formula: Words,
    },
    /// Show the exact odds of a roll
    Odds {
        /// Print a line of JSON for each part
        #[arg(long)]
        json: bool,
        /// Also draw the chart into this file
        #[arg(long, value_name = "FILE")]
        png: Option<PathBuf>,
        #[command(flatten)]
        formula: Words,
    },
    /// Print as JSON the sheet that a file gives, or that of an SRD monster
    Sheet {
        /// A character from D&D Beyond, Foundry or hitdice, or a stat block
        #[arg(required_unless_present = "monster", conflicts_with = "monster")]
        file: Option<PathBuf>,
        /// The monster's English name
        #[arg(long, value_name = "NAME")]
        monster: Option<String>,
        #[command(flatten)]
        rules: Rules,
    },
    /// Show the card of a spell, a feature, a class, a condition, a weapon or a monster
    Lookup {
        /// Print it as JSON, with how much of it the bot applies
        #[arg(long)]
        json: bool,
        /// Print its rules in the format that the import commands read
        #[arg(long = "rules", conflicts_with = "json")]
        as_rules: bool,
        /// Its English or French name. `Slow (mastery)` picks among several
        #[arg(required = true)]
        name: Vec<String>,
        #[command(flatten)]
        rules: Rules,
    },
    /// Play a party against some monsters many times, and tell how it may go
    Forecast {
        /// Characters from D&D Beyond, Foundry or hitdice
        #[arg(long, required = true, num_args = 1.., value_name = "FILE")]
        party: Vec<PathBuf>,
        /// SRD monsters: "troll, 2 ogres"
        #[arg(long, required = true, num_args = 1.., value_name = "MONSTERS")]
        against: Vec<String>,
        /// How many fights to play, shared among the tactics
        #[arg(long, value_name = "N", default_value_t = 4_000)]
        #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
        fights: u32,
        /// The same seed gives the same figures
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u64,
        /// Print it as JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        rules: Rules,
    },
    /// Copy everything that is stored into one portable file, even while the bot runs
    Backup { file: PathBuf },
    /// Load a backup into an empty database
    Restore { file: PathBuf },
    /// Delete everything that is stored for one server, even while the bot runs
    ForgetServer {
        /// The server's id
        id: u64,
        /// Delete for good. Without this, only count what would be deleted
        #[arg(long)]
        yes: bool,
    },
}

#[derive(Args)]
struct Script {
    /// Make the dice show these faces in turn, over and over: 4,1,6
    #[arg(long, value_name = "LIST", value_parser = faces)]
    faces: Option<ScriptedDice>,
}

#[derive(Args)]
struct Rules {
    /// The edition of the rules: 2024 or 2014
    #[arg(long, value_name = "YEAR", default_value_t)]
    edition: Edition,
}

#[derive(Args)]
struct Words {
    /// The formula. Put -- in front of one that starts with a minus
    #[arg(required = true, allow_negative_numbers = true)]
    dice: Vec<String>,
}

fn faces(list: &str) -> Result<ScriptedDice, String> {
    let face = |face: &str| face.trim().parse().ok().filter(|face| *face >= 1);
    let faces = list.split(',').map(face).collect::<Option<Vec<u32>>>();
    faces
        .map(ScriptedDice::new)
        .ok_or_else(|| "faces are whole numbers from 1, separated by commas".to_owned())
}

struct Failure {
    status: u8,
    /// Empty if it has been explained already.
    cause: String,
}

impl Failure {
    const QUIET: Self = Self { status: 1, cause: String::new() };

    fn running(cause: impl Display) -> Self {
        Self { status: 1, cause: cause.to_string() }
    }

    fn settings(cause: impl Display) -> Self {
        Self { status: 2, cause: cause.to_string() }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe { Self::QUIET } else { Self::running(error) }
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::BadUrl(_) => Self::settings(error),
            _ => Self::running(format!("{error} (see DATABASE_URL)")),
        }
    }
}

impl From<discord::ServeError> for Failure {
    fn from(error: discord::ServeError) -> Self {
        if error.is_settings() { Self::settings(error) } else { Self::running(error) }
    }
}

/// The whole program. It is public only so that the binary can call it, and is no stable API.
#[doc(hidden)]
pub fn main() -> ExitCode {
    let Err(Failure { status, cause }) = run(Cli::parse().command) else {
        return ExitCode::SUCCESS;
    };
    if !cause.is_empty() {
        let _ = writeln!(io::stderr(), "hitdice: {cause}");
    }
    ExitCode::from(status)
}

fn run(command: Option<Command>) -> Result<(), Failure> {
    let screen = Screen::detect();
    let quiet_unless = |good: bool| if good { Ok(()) } else { Err(Failure::QUIET) };
    match command {
        Some(Command::Roll { json, simple, script, formula }) => {
            let format = match (json, simple) {
                (true, _) => RollFormat::Json,
                (_, true) => RollFormat::Simple,
                _ => RollFormat::Text,
            };
            quiet_unless(terminal::roll(
                &formula.dice.join(" "),
                format,
                &mut Dice::new(script.faces),
                screen,
            )?)
        }
        Some(Command::Odds { json, png, formula }) => {
            quiet_unless(terminal::odds(&formula.dice.join(" "), json, png.as_deref(), screen)?)
        }
        Some(Command::Setup) => configured(setup::run),
        Some(Command::Check { http }) => configured(async |config| check::run(config, http).await),
        Some(Command::Serve { http }) => configured(async |config| serve(config, http).await),
        Some(Command::Play(script)) => {
            configured(async |config| play(config, script.faces, screen).await.map(drop))
        }
        Some(Command::Sheet { file, monster, rules }) => quiet_unless(match file {
            Some(file) => terminal::sheet_of_file(&file, screen)?,
            None => {
                terminal::sheet_of_monster(rules.edition, &monster.unwrap_or_default(), screen)?
            }
        }),
        Some(Command::Lookup { as_rules: true, name, rules, .. }) => {
            quiet_unless(terminal::export(rules.edition, &name.join(" "), screen)?)
        }
        Some(Command::Lookup { json, name, rules, .. }) => {
            quiet_unless(terminal::lookup(rules.edition, &name.join(" "), json, screen)?)
        }
        Some(Command::Forecast { party, against, fights, seed, json, rules }) => {
            let against = against.join(" ");
            let Rules { edition } = rules;
            let asked = ForecastRequest { party, against, fights, seed, edition, as_json: json };
            quiet_unless(terminal::forecast(&asked, screen)?)
        }
        Some(Command::Backup { file }) => configured(async |config| {
            report("back up to", &file, store::back_up(&config.database_url, &file).await)
        }),
        Some(Command::Restore { file }) => configured(async |config| {
            report("restore from", &file, store::restore(&config.database_url, &file).await)
        }),
        Some(Command::ForgetServer { id, yes }) => {
            configured(async |config| forget_server(config, id, yes).await)
        }
        None => configured(async |config| {
            if config.has_token() {
                return serve(config, false).await;
            }
            writeln!(io::stderr(), "{}\n", screen.say(msg!("play-no-token")))?;
            match play(config, None, screen).await? {
                0 => Err(Failure::settings(
                    "set DISCORD_TOKEN to run the bot: `hitdice setup` does it",
                )),
                _ => Ok(()),
            }
        }),
    }
}

fn configured(work: impl AsyncFnOnce(&Config) -> Result<(), Failure>) -> Result<(), Failure> {
    let config = Config::load().map_err(Failure::settings)?;
    logging::init(&config);
    let runtime = tokio::runtime::Runtime::new()?;
    let result = runtime.block_on(work(&config));
    runtime.shutdown_background();
    result
}

async fn serve(config: &Config, http: bool) -> Result<(), Failure> {
    let settings = discord::Settings::new(config, http).map_err(Failure::settings)?;
    let engine = Engine::open(&config.database_url, None).await?;
    let served = discord::serve(settings, engine.clone()).await;
    engine.close().await;
    Ok(served?)
}

async fn play(
    config: &Config,
    faces: Option<ScriptedDice>,
    screen: Screen,
) -> Result<usize, Failure> {
    let engine = Engine::open(&config.database_url, faces).await?;
    let played = terminal::play(engine.clone(), screen).await;
    engine.close().await;
    Ok(played?)
}

async fn forget_server(config: &Config, id: u64, is_confirmed: bool) -> Result<(), Failure> {
    if is_confirmed {
        // A running bot may still hold names and luck counts, which it would save afterwards.
        tokio::time::sleep(3 * crate::engine::FLUSH_INTERVAL).await;
    }
    let deletion = if is_confirmed { Deletion::Confirmed } else { Deletion::CountOnly };
    match store::delete_scope(&config.database_url, Scope::Server(id), deletion).await? {
        0 => Ok(writeln!(io::stdout(), "Nothing is stored for server {id}.")?),
        count if is_confirmed => Ok(writeln!(io::stdout(), "Done. Records deleted: {count}")?),
        count => Err(Failure::running(format!(
            "server {id} has {count} records. Add --yes to delete them for good"
        ))),
    }
}

fn report(
    verb: &str,
    file: &std::path::Path,
    copied: Result<u64, StoreError>,
) -> Result<(), Failure> {
    match copied {
        Ok(count) => Ok(writeln!(io::stdout(), "Done. Records copied: {count}")?),
        Err(error @ StoreError::BadUrl(_)) => Err(error.into()),
        Err(error) => Err(Failure::running(format!("cannot {verb} {}: {error}", file.display()))),
    }
}
