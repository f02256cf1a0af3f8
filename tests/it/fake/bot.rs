//! The running program, and what members do to it.

use std::process::{Child, Command};
use std::sync::{Arc, LazyLock};

use regex::Regex;
use serde_json::Value;
use tempfile::NamedTempFile;

use super::discord::INTERACTION_SECRET;
use super::{Discord, Launch, Member, Reply, TOKEN, eventually, typing, until};

pub struct Bot {
    pub discord: Arc<Discord>,
    pub launch: Launch,
    process: Child,
    log: NamedTempFile,
    identifies_before: usize,
}

/// What members do.
impl Bot {
    /// Types `/hp damage 7 who:@bob` and waits for the answer.
    #[track_caller]
    pub fn send(&self, who: &Member, line: &str) -> Reply {
        self.begin(who, line).wait()
    }

    /// Types a command and does not wait.
    pub fn begin(&self, who: &Member, line: &str) -> Reply {
        self.deliver(&self.event(who, line))
    }

    /// The labels offered for `option`, which `line` must fill, if only with nothing: `who:`.
    #[track_caller]
    pub fn suggest(&self, who: &Member, line: &str, option: &str) -> Vec<String> {
        let event = typing::command(&self.discord.world().commands, who, line, Some(option));
        self.deliver(&event).wait().choices()
    }

    /// Presses the first button whose label contains `label`.
    #[track_caller]
    pub fn click(&self, who: &Member, on: &Reply, label: &str) -> Reply {
        self.press(who, on, &on.button_id(label)).wait()
    }

    /// Picks the entries whose labels contain these, or with `@bob` members, in the first menu
    /// that has them.
    #[track_caller]
    pub fn choose(&self, who: &Member, on: &Reply, labels: &[&str]) -> Reply {
        let (menu, values) = on.menu(labels);
        let carrier = on.carrier(menu["custom_id"].as_str().unwrap());
        let sent = self.discord.world().channels.pick(who, &carrier, &menu, values);
        let values = sent.expect("the client sends nothing, since that is still picked");
        let reply =
            self.deliver(&typing::pick(who, &menu, labels, &values, carrier.clone())).wait();
        let is_stuck = self.discord.world().channels.remembers_a_pick(&carrier);
        assert!(!is_stuck, "{labels:?} stays picked, since its message was not edited");
        reply
    }

    /// The text of each message that a member now sees in their channel, oldest first.
    pub fn seen_by(&self, who: &Member) -> Vec<String> {
        self.discord.world().channels.seen_by(who)
    }

    #[track_caller]
    pub fn use_app(&self, who: &Member, entry: &str, on: &Member) -> Reply {
        let event = typing::apps_entry(&self.discord.world().commands, who, entry, on);
        self.deliver(&event).wait()
    }

    /// Sends a custom id, which the message need not have, and does not wait.
    pub fn press(&self, who: &Member, on: &Reply, custom_id: &str) -> Reply {
        self.deliver(&typing::press(who, custom_id, on.carrier(custom_id)))
    }

    /// The interaction for a typed command, to be altered before it is delivered.
    pub fn event(&self, who: &Member, line: &str) -> Value {
        typing::command(&self.discord.world().commands, who, line, None)
    }

    /// Delivers an interaction as if no one had answered it yet.
    pub fn deliver(&self, event: &Value) -> Reply {
        let reply = self.discord.expect(event);
        self.deliver_again(&reply);
        reply
    }

    pub fn deliver_again(&self, reply: &Reply) {
        if !self.launch.http {
            return self.discord.dispatch(&reply.event());
        }
        let body = reply.event().to_string().into_bytes();
        let request = self.posting(&Discord::sign(&body, 0), body);
        let reply = reply.clone();
        self.discord.runtime.spawn(async move {
            let status = request.send().await.map(|response| response.status().as_u16());
            let mut exchange = reply.0.lock().unwrap();
            if !matches!(status, Ok(202)) || exchange.callback.is_none() {
                exchange.fault = Some(format!("the endpoint gave {status:?} and no callback"));
            }
        });
    }
}

/// Its HTTP side.
impl Bot {
    pub fn address(&self) -> String {
        static LISTENING: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"listening on http://(127\.0\.0\.1:\d+)\n").unwrap());
        until("the bot listens", || Some(LISTENING.captures(&self.log())?[1].to_owned()))
    }

    pub fn get(&self, path: &str) -> (u16, String) {
        self.call(self.discord.client.get(format!("http://{}{path}", self.address())))
    }

    pub fn post(&self, headers: &[(&str, String)], body: &[u8]) -> (u16, String) {
        self.call(self.posting(headers, body.to_vec()))
    }

    fn posting(&self, headers: &[(&str, String)], body: Vec<u8>) -> reqwest::RequestBuilder {
        let request = self.discord.client.post(format!("http://{}/interactions", self.address()));
        let request = request.header("Content-Type", "application/json").body(body);
        headers.iter().fold(request, |request, (name, value)| request.header(*name, value))
    }

    fn call(&self, request: reqwest::RequestBuilder) -> (u16, String) {
        self.discord.runtime.block_on(async {
            let response = request.timeout(super::PATIENCE).send().await.unwrap();
            (response.status().as_u16(), response.text().await.unwrap())
        })
    }
}

/// Its life.
impl Bot {
    /// On the gateway of a new Discord, in a new folder.
    #[track_caller]
    pub fn start() -> Self {
        Launch::new().start()
    }

    pub fn spawn(launch: Launch, mut command: Command) -> Self {
        let discord = Arc::clone(&launch.discord);
        let log = NamedTempFile::new().unwrap();
        let identifies_before = discord.world().identifies.len();
        let output = || log.as_file().try_clone().unwrap();
        let process = command.stdout(output()).stderr(output()).spawn().unwrap();
        Self { discord, launch, process, log, identifies_before }
    }

    /// Until it listens, or its first shard has identified.
    #[track_caller]
    pub fn wait_until_ready(&mut self) {
        eventually("the bot is ready", || {
            assert_eq!(self.process.try_wait().unwrap(), None, "the bot has exited");
            if self.launch.http {
                self.log().contains("listening on")
            } else {
                self.discord.world().identifies.len() > self.identifies_before
            }
        });
    }

    #[track_caller]
    pub fn wait_for_log(&self, words: &str) {
        eventually(&format!("the log says {words:?}"), || self.log().contains(words));
    }

    #[track_caller]
    pub fn wait_for_exit(&mut self) -> Option<i32> {
        until("the bot exits", || self.process.try_wait().unwrap()).code()
    }

    pub fn log(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(self.log.path()).unwrap()).into_owned()
    }

    /// `name` is `TERM` or `INT`.
    pub fn signal(&mut self, name: &str) {
        assert_eq!(self.process.try_wait().unwrap(), None, "the bot has exited");
        let kill = format!("kill -{name} {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Sends SIGTERM and expects a clean exit. By then every follow-up has been sent.
    #[track_caller]
    pub fn stop(&mut self) {
        self.signal("TERM");
        assert_eq!(self.wait_for_exit(), Some(0));
    }

    /// Sends SIGKILL.
    pub fn kill(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }

    /// Stops it, and starts it again in the same folder.
    #[track_caller]
    pub fn restart(&mut self) {
        self.stop();
        *self = self.launch.start();
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        self.kill();
        let log = self.log();
        if std::thread::panicking() {
            return eprintln!("The bot's log:\n{log}");
        }
        for forbidden in [TOKEN, "[token]", INTERACTION_SECRET, "panicked"] {
            assert!(!log.contains(forbidden), "the log holds {forbidden}:\n{log}");
        }
    }
}
