//! Settings as hosts write them, and secrets staying out of the log.

use std::fs;

use super::{alice, assert_rolls};
use crate::fake::{Launch, Mishap, Route, TOKEN};

fn with_dotenv(contents: impl AsRef<[u8]>) -> Launch {
    let launch = Launch::new().env("DISCORD_TOKEN", "");
    fs::write(launch.folder().join(".env"), contents).unwrap();
    launch
}

#[test]
fn the_token_is_read_from_dotenv_as_editors_save_it() {
    let example = include_str!("../../../.env.example");
    let filled = example.replace("DISCORD_TOKEN=", &format!("DISCORD_TOKEN={TOKEN}"));
    let notepad = format!("\u{FEFF}DISCORD_TOKEN = Bot {TOKEN} \r\nSHARDS=\"\"\r\n");
    let powershell = notepad.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for contents in [filled.into_bytes(), notepad.into_bytes(), powershell] {
        assert_rolls(&with_dotenv(contents).start(), &alice());
    }
}

#[test]
fn a_dotenv_in_a_parent_folder_is_not_read() {
    let launch = with_dotenv(format!("DISCORD_TOKEN={TOKEN}"));
    let inner = launch.folder().join("inner");
    fs::create_dir(&inner).unwrap();
    let mut command = launch.command(&["serve"]);
    command.current_dir(inner);
    let mut bot = crate::fake::Bot::spawn(launch, command);
    assert_eq!(bot.wait_for_exit(), Some(2));
    assert!(bot.log().contains("DISCORD_TOKEN is not set"));
}

#[test]
fn a_bad_line_is_reported_without_its_text() {
    for line in [TOKEN, "DATABASE_URL=\"postgres://dice:hunter2@127.0.0.1/dice"] {
        let (code, log) = with_dotenv(format!("# mine\n{line}\n")).fail();
        assert_eq!(code, Some(2));
        assert!(log.contains("line 2 of .env") && !log.contains("hunter2"), "{log}");
    }
}

#[test]
fn a_bad_setting_is_named_before_any_call_and_stops_only_the_bot() {
    for name in [
        "DISCORD_TOKEN",
        "DISCORD_GUILD_ID",
        "DISCORD_API_BASE",
        "HTTP_ADDR",
        "DISCORD_PUBLIC_KEY",
        "SHARDS",
    ] {
        let launch = Launch::new().env(name, "hunter2 127.0.0.1");
        let (code, log) = launch.fail();
        assert_eq!(code, Some(2), "{log}");
        assert!(log.contains(name) && !log.contains("hunter2"), "{log}");
        assert!(launch.discord.world().registrations.is_empty());
        assert!(launch.command(&["play"]).output().unwrap().status.success(), "{name}");
    }
}

#[test]
fn the_endpoint_needs_an_address() {
    let (code, log) = Launch::new().http().env("HTTP_ADDR", "").fail();
    assert_eq!(code, Some(2));
    assert!(log.contains("HTTP_ADDR must be set"), "{log}");
}

#[test]
fn a_database_password_is_not_shown() {
    for url in
        ["postgres://dice:hunter2@127.0.0.1:port/dice", "mysql://dice:hunter2@127.0.0.1/dice"]
    {
        let (code, log) = Launch::new().env("DATABASE_URL", url).env("RUST_LOG", "trace").fail();
        assert_ne!(code, Some(0));
        assert!(log.contains("DATABASE_URL") && !log.contains("hunter2"), "{log}");
    }
}

/// Dropping the bot searches its log for both kinds of token.
#[test]
fn the_finest_log_holds_no_token() {
    for launch in [Launch::new(), Launch::new().http()] {
        let mut bot = launch.env("RUST_LOG", "trace,serenity=trace,tungstenite=trace").start();
        bot.discord.arrange(Route::Callback, [Mishap::Refused(500, 0)]);
        bot.send(&alice(), "/hp damage 1");
        let mut event = bot.event(&alice(), "/roll d20");
        // A frame that serenity cannot parse, and so quotes.
        bot.discord.broadcast(&format!("{{\"op\": 0, \"d\": {event}"));
        event["attachment_size_limit"].take();
        bot.deliver(&event).wait();
        bot.discord.arrange(Route::Callback, [Mishap::Refused(404, 10062)]);
        bot.begin(&alice(), "/roll d20");
        bot.wait_for_log("10062");
        bot.stop();
        assert!(bot.log().contains("DEBUG"));
    }
}

#[test]
fn commands_leave_no_trace_in_the_default_log() {
    let mut bot = crate::fake::Bot::start();
    bot.wait_for_log("shard 0 of 1 is ready");
    let before = bot.log().lines().count();
    bot.send(&alice(), "/hp damage 1");
    bot.send(&alice(), "/roll nonsense");
    bot.stop();
    assert_eq!(bot.log().lines().count(), before + 1, "{}", bot.log());
}
