//! How the program is started: its folder, its settings and its Discord.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use tempfile::TempDir;

use super::{Bot, Discord, TOKEN};

/// A clone shares the folder and the Discord.
#[derive(Clone)]
pub struct Launch {
    pub discord: Arc<Discord>,
    pub program: PathBuf,
    pub(super) http: bool,
    folder: Arc<TempDir>,
    settings: BTreeMap<&'static str, String>,
}

impl Launch {
    pub fn new() -> Self {
        Self::against(Discord::start(false))
    }

    /// Over `https://` and `wss://`, with the fake's certificate in `SSL_CERT_FILE`.
    pub fn tls() -> Self {
        let launch = Self::against(Discord::start(true));
        let file = launch.folder().join("discord.pem");
        std::fs::write(&file, launch.discord.world().certificate.as_ref().unwrap()).unwrap();
        launch.env("SSL_CERT_FILE", file.to_str().unwrap())
    }

    /// In a new folder, with the same Discord, which so remembers its messages.
    pub fn moved(&self) -> Self {
        Self::against(Arc::clone(&self.discord))
    }

    fn against(discord: Arc<Discord>) -> Self {
        let base = discord.world().origin("http", "127.0.0.1");
        let settings = [("DISCORD_TOKEN", TOKEN.to_owned()), ("DISCORD_API_BASE", base)].into();
        let program = env!("CARGO_BIN_EXE_hitdice").into();
        let folder = TempDir::new().unwrap();
        Self { discord, program, http: false, folder: Arc::new(folder), settings }
    }

    pub fn env(mut self, name: &'static str, value: &str) -> Self {
        // Without it the program would call the real Discord.
        assert!(name != "DISCORD_API_BASE" || value.contains("127.0.0.1"));
        self.settings.insert(name, value.to_owned());
        self
    }

    pub fn unset(mut self, name: &'static str) -> Self {
        assert_ne!(name, "DISCORD_API_BASE");
        self.settings.remove(name);
        self
    }

    /// With `/healthz` and `/metrics`.
    pub fn monitored(self) -> Self {
        self.env("HTTP_ADDR", "127.0.0.1:0")
    }

    /// As a signed endpoint, instead of on the gateway.
    pub fn http(self) -> Self {
        Self { http: true, ..self.monitored() }
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// The program with these settings and no others.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.program);
        command.args(arguments).current_dir(self.folder()).stdin(Stdio::null());
        command.env_clear().envs(&self.settings);
        command
    }

    pub(super) fn serve(&self) -> Command {
        self.command(if self.http { &["serve", "--http"] } else { &["serve"] })
    }

    /// Starts the bot and does not wait for it.
    pub fn spawn(&self) -> Bot {
        Bot::spawn(self.clone(), self.serve())
    }

    /// Starts the bot and waits until it takes commands.
    #[track_caller]
    pub fn start(&self) -> Bot {
        let mut bot = self.spawn();
        bot.wait_until_ready();
        bot
    }

    /// Starts the bot with a limit on its open files.
    #[track_caller]
    pub fn start_with_file_limit(&self, files: u32) -> Bot {
        let script = format!(r#"ulimit -n {files} && exec "$0" serve"#);
        let shell = Self { program: "/bin/sh".into(), ..self.clone() };
        let command = shell.command(&["-c", &script, self.program.to_str().unwrap()]);
        let mut bot = Bot::spawn(self.clone(), command);
        bot.wait_until_ready();
        bot
    }

    /// The exit code and the log of a bot that is not expected to stay up.
    #[track_caller]
    pub fn fail(&self) -> (Option<i32>, String) {
        let mut bot = self.spawn();
        (bot.wait_for_exit(), bot.log())
    }
}
