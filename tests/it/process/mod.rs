//! The bot as a process: how it starts, connects, answers, fails and stops.

mod client;
mod database;
mod delivery;
mod durability;
mod endpoint;
mod expiry;
mod gateway;
mod install;
mod network;
mod outages;
mod presses;
mod proxy;
mod settings;
mod sharing;
mod startup;
mod upgrade;
mod uploads;

use regex::Regex;

use crate::fake::{Bot, Launch, Member, Reply};

/// Enough HP that no test runs out.
const FULL: u64 = 1_000_000;

fn alice() -> Member {
    Member::new("alice")
}

/// The Health that a reply ends on.
#[track_caller]
fn health_in(reply: &Reply) -> u64 {
    let text = reply.text();
    let found = Regex::new(r"(\d+)/\d+").unwrap().captures_iter(&text).last();
    found.unwrap_or_else(|| panic!("no HP in {text}"))[1].parse().unwrap()
}

#[track_caller]
fn health(bot: &Bot, who: &Member) -> u64 {
    health_in(&bot.send(who, "/hp show"))
}

#[track_caller]
fn fill_up(bot: &Bot, who: &Member) {
    assert_eq!(health_in(&bot.send(who, &format!("/hp maxhp {FULL}"))), FULL);
}

#[track_caller]
fn assert_rolls(bot: &Bot, who: &Member) {
    let reply = bot.send(who, "/roll 2d1+15");
    assert!(!reply.is_private() && reply.text().contains("**17**"), "{}", reply.text());
}

/// Processes that share a database, each a signed endpoint.
fn copies<const N: usize>(launch: Launch) -> [Bot; N] {
    let launch = launch.http();
    let mut bots = std::array::from_fn(|_| launch.spawn());
    bots.iter_mut().for_each(Bot::wait_until_ready);
    bots
}

/// A fight of two on its first turn: its manager, the member who goes second, and its board.
fn fight(bot: &Bot) -> (Member, Member, Reply) {
    let gm = Member::new("gm").manager();
    let bob = Member::new("bob");
    bot.send(&gm, "/combat start");
    bot.send(&alice(), "/combat join initiative:20");
    bot.send(&bob, "/combat join initiative:10");
    let board = bot.send(&gm, "/combat next");
    (gm, bob, board)
}

/// Runs each named `fn(Launch)` on SQLite, and as an ignored test on PostgreSQL.
macro_rules! on_both_databases {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[test]
            fn sqlite() {
                super::$test(crate::fake::Launch::new());
            }

            #[test]
            #[ignore = "needs the PostgreSQL server in HITDICE_TEST_POSTGRES"]
            fn postgres() {
                let database = crate::process::database::Postgres::create();
                super::$test(crate::fake::Launch::new().env("DATABASE_URL", &database.url));
            }
        }
    )*};
}
use on_both_databases;
