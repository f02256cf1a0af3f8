//! The command line: reads arguments and settings, starts a front end, and picks the exit status.

mod arguments;
mod check;
mod setup;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use arguments::{Cli, Command};
use clap::Parser;
use tokio::runtime::{Builder, Runtime};

use crate::config::Config;
use crate::dice::ScriptedDice;
use crate::engine::Engine;
use crate::framework::Dice;
use crate::i18n::msg;
use crate::ids::Scope;
use crate::store::{self, Deletion, StoreError};
use crate::terminal::{self, ForecastRequest, Format, Screen};
use crate::{discord, logging};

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

impl From<terminal::Error> for Failure {
    fn from(error: terminal::Error) -> Self {
        match error {
            terminal::Error::Refused => Self::QUIET,
            terminal::Error::Io(error) => error.into(),
        }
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
    let Some(command) = command else {
        return serve_or_play(&load_config()?, screen);
    };
    let format = |json: bool| if json { Format::Json } else { Format::Text };
    match command {
        Command::Setup => configured(setup::run)?,
        Command::Check { http } => configured(async |config| check::run(config, http).await)?,
        Command::Serve { http } => serve(&load_config()?, http)?,
        Command::Play(script) => {
            configured(async |config| play(config, script.faces, screen).await.map(drop))?;
        }
        Command::Roll { simple: true, script, formula, .. } => {
            terminal::roll_simple(&formula.text(), &mut Dice::new(script.faces))?;
        }
        Command::Roll { json, script, formula, .. } => {
            terminal::roll(&formula.text(), format(json), &mut Dice::new(script.faces), screen)?;
        }
        Command::Odds { json, png, formula } => {
            terminal::odds(&formula.text(), format(json), png.as_deref(), screen)?;
        }
        Command::Sheet { file: Some(file), .. } => terminal::sheet_of_file(&file, screen)?,
        Command::Sheet { monster, rules, .. } => {
            terminal::sheet_of_monster(rules.edition, &monster.unwrap_or_default(), screen)?;
        }
        Command::Lookup { as_rules: true, name, rules, .. } => {
            terminal::export(rules.edition, &name.join(" "), screen)?;
        }
        Command::Lookup { json, name, rules, .. } => {
            terminal::lookup(rules.edition, &name.join(" "), format(json), screen)?;
        }
        Command::Forecast { party, against, fights, seed, json, rules } => {
            let against = against.join(" ");
            let edition = rules.edition;
            let format = format(json);
            let asked = ForecastRequest { party, against, fights, seed, edition, format };
            terminal::forecast(&asked, screen)?;
        }
        Command::Backup { file } => configured(async |config| {
            report("back up to", &file, store::back_up(&config.database_url, &file).await)
        })?,
        Command::Restore { file } => configured(async |config| {
            report("restore from", &file, store::restore(&config.database_url, &file).await)
        })?,
        Command::ForgetServer { id, yes } => {
            let deletion = if yes { Deletion::Confirmed } else { Deletion::CountOnly };
            configured(async |config| forget_server(config, id, deletion).await)?;
        }
    }
    Ok(())
}

fn load_config() -> Result<Config, Failure> {
    let config = Config::load().map_err(Failure::settings)?;
    logging::init(&config);
    Ok(config)
}

fn configured(work: impl AsyncFnOnce(&Config) -> Result<(), Failure>) -> Result<(), Failure> {
    let config = load_config()?;
    block_on(Runtime::new()?, work(&config))
}

/// Does not wait for workers whose results nobody wants any longer.
fn block_on<T>(runtime: Runtime, work: impl Future<Output = T>) -> T {
    let result = runtime.block_on(work);
    runtime.shutdown_background();
    result
}

/// What the program does without a command.
fn serve_or_play(config: &Config, screen: Screen) -> Result<(), Failure> {
    if config.has_token() {
        return serve(config, false);
    }
    writeln!(io::stderr(), "{}\n", screen.say(msg!("play-no-token")))?;
    // With no input at all, it was probably started as a service whose token is missing.
    if block_on(Runtime::new()?, play(config, None, screen))? == 0 {
        return Err(Failure::settings("set DISCORD_TOKEN to run the bot: `hitdice setup` does it"));
    }
    Ok(())
}

fn serve(config: &Config, http: bool) -> Result<(), Failure> {
    let settings = discord::Settings::new(config, http).map_err(Failure::settings)?;
    // Handing short commands from core to core costs about a tenth of a roll. Long commands, odds
    // and SQLite have threads of their own.
    let runtime = Builder::new_current_thread()
        .enable_all()
        // By default SQLite's answers would wait behind 31 other tasks, and under load time out.
        .global_queue_interval(1)
        .build()?;
    block_on(runtime, async {
        let engine = Engine::open(&config.database_url, None).await?;
        let served = discord::serve(settings, engine.clone()).await;
        engine.close().await;
        Ok(served?)
    })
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

async fn forget_server(config: &Config, id: u64, deletion: Deletion) -> Result<(), Failure> {
    let is_confirmed = deletion == Deletion::Confirmed;
    if is_confirmed {
        // A running bot may still hold names and luck counts, which it would save afterwards.
        tokio::time::sleep(3 * crate::engine::FLUSH_INTERVAL).await;
    }
    match store::delete_scope(&config.database_url, Scope::Server(id), deletion).await? {
        0 => Ok(writeln!(io::stdout(), "Nothing is stored for server {id}.")?),
        count if is_confirmed => Ok(writeln!(io::stdout(), "Done. Records deleted: {count}")?),
        count => Err(Failure::running(format!(
            "server {id} has {count} records. Add --yes to delete them for good"
        ))),
    }
}

fn report(verb: &str, file: &Path, copied: Result<u64, StoreError>) -> Result<(), Failure> {
    match copied {
        Ok(count) => Ok(writeln!(io::stdout(), "Done. Records copied: {count}")?),
        Err(error @ StoreError::BadUrl(_)) => Err(error.into()),
        Err(error) => Err(Failure::running(format!("cannot {verb} {}: {error}", file.display()))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::ExpectedDelivery;
    use crate::reply::Answer;
    use crate::request::{Action, Request};
    use crate::testing::request;

    /// Gives a server a spell, an encounter and two purses, and leaves a spell unconfirmed.
    async fn fill(engine: &Engine, server: u64) {
        let ask = async |mut request: Request| {
            request.place.scope = Scope::Server(server);
            match engine.answer(&request, &ExpectedDelivery::default()).await {
                Answer::Reply(reply) => reply,
                Answer::Choices(_) => panic!("not a reply"),
            }
        };
        let import = "/spell import text:spell Rime Burst; level 1; damage 1[cold]";
        let preview = ask(request("gm", import)).await;
        let confirm = Action::press(&preview.buttons[0].id);
        ask(Request { action: confirm, ..request("gm", import) }).await;
        for line in [
            "/spell import text:spell Cinder; level 1; damage 1[fire]",
            "/encounter save Bridge monsters:troll",
            "/loot add 10 gp",
            "/loot add 5 gp who:me",
        ] {
            ask(request("gm", line)).await;
        }
    }

    /// The lines of a backup that hold a server's documents, and its index of members.
    async fn stored(config: &Config, folder: &Path, server: u64) -> Vec<String> {
        let file = folder.join("backup");
        store::back_up(&config.database_url, &file).await.unwrap();
        let key = format!(r#""key":"server:{server}/"#);
        let backup = std::fs::read_to_string(file).unwrap();
        backup.lines().filter(|line| line.contains(&key)).map(str::to_owned).collect()
    }

    #[tokio::test]
    async fn forgetting_a_server_deletes_its_spells_encounters_and_purses_and_no_others() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        let database_url = format!("sqlite://{}/test.db", folder.display());
        let config = Config { database_url, ..Config::default() };
        let engine = Engine::open(&config.database_url, None).await.unwrap();
        // One id starts with the other.
        fill(&engine, 12).await;
        fill(&engine, 123).await;
        engine.close().await;

        let before = stored(&config, folder, 12).await;
        let kinds = ["own_spell", "spell_list", "spell_import", "encounter"];
        for kind in kinds.map(|kind| format!(r#"{{\"{kind}\":"#)) {
            assert!(before.iter().any(|line| line.contains(&kind)), "no {kind} in {before:#?}");
        }
        for purse in ["/party-purse/", "/purse/"] {
            assert!(before.iter().any(|line| line.contains(purse)), "no {purse} in {before:#?}");
        }
        let other = stored(&config, folder, 123).await;

        assert!(forget_server(&config, 12, Deletion::CountOnly).await.is_err());
        assert_eq!(stored(&config, folder, 12).await, before);
        assert!(forget_server(&config, 12, Deletion::Confirmed).await.is_ok());
        assert_eq!(stored(&config, folder, 12).await, Vec::<String>::new());
        assert_eq!(stored(&config, folder, 123).await, other);
    }
}
