//! Keeping shards connected, and knowing when to stop trying.

use std::time::{Duration, Instant};

use super::{alice, assert_rolls, health};
use crate::fake::{Bot, Launch, eventually};

fn identified(bot: &Bot, times: usize) {
    eventually("the shards have identified", || bot.discord.world().identifies.len() == times);
}

fn shards(bot: &Bot) -> Vec<(u64, u64)> {
    let mut shards: Vec<_> = bot.discord.world().identifies.iter().map(|i| (i.0, i.1)).collect();
    shards.sort_unstable();
    shards
}

#[test]
fn a_dropped_connection_is_resumed_and_loses_nothing() {
    let bot = Bot::start();
    bot.send(&alice(), "/hp damage 1");
    bot.discord.sever();
    bot.send(&alice(), "/hp damage 1");
    bot.discord.close(Some(4000));
    bot.send(&alice(), "/hp damage 1");
    bot.discord.broadcast(r#"{"op": 7, "d": null}"#);
    eventually("it has resumed thrice", || bot.discord.world().resumes == 3);
    assert_eq!(health(&bot, &alice()), 97);
    assert_eq!(shards(&bot), [(0, 1)]);
}

/// The fake faults a resume at the wrong one of its two addresses.
#[test]
fn a_resume_never_leaves_the_host_of_the_api_base() {
    let launch = Launch::new();
    launch.discord.world().resume_host = "localhost";
    let bot = launch.start();
    assert_rolls(&bot, &alice());
    bot.discord.sever();
    assert_rolls(&bot, &alice());
    assert_eq!(bot.discord.world().resumes, 1);
}

#[test]
fn a_missed_heartbeat_is_resumed_from_the_last_event() {
    let launch = Launch::new();
    launch.discord.world().heartbeat_interval = 1000;
    let bot = launch.start();
    for resumes in 1..=2 {
        let hit = bot.send(&alice(), "/hp damage 1");
        bot.discord.go_silent();
        eventually("it has resumed", || bot.discord.world().resumes >= resumes);
        assert_eq!(health(&bot, &alice()), 100 - resumes as u64);
        assert_eq!(hit.repeats(), 0, "an event that it had seen was replayed");
    }
    assert_eq!(shards(&bot), [(0, 1)]);
}

#[test]
fn a_gateway_that_closes_after_each_resume_is_left_alone_for_ever_longer() {
    let bot = Launch::new().monitored().start();
    bot.wait_for_log("is ready");
    bot.discord.world().closes_after_resume = true;
    let start = Instant::now();
    bot.discord.close(Some(4000));
    bot.wait_for_log("keeps losing its connection: waiting 2s");
    assert!(start.elapsed() >= Duration::from_millis(1750) && bot.discord.world().resumes <= 5);
    assert_eq!(bot.get("/healthz"), (503, "a shard is not connected\n".to_owned()));

    bot.discord.world().closes_after_resume = false;
    eventually("it is healthy again", || bot.get("/healthz").0 == 200);
    assert_rolls(&bot, &alice());
    assert_eq!(shards(&bot), [(0, 1)]);
}

#[test]
fn a_lost_session_is_replaced_without_registering_again() {
    let bot = Launch::new().monitored().start();
    bot.wait_for_log("is ready");
    assert_eq!(bot.get("/healthz").0, 200);
    bot.discord.world().identifies_left = 2;
    bot.discord.broadcast(r#"{"op": 9, "d": false}"#);
    bot.wait_for_log("waiting 1 s for Discord");
    assert_eq!(bot.get("/healthz"), (503, "a shard is not connected\n".to_owned()));

    bot.discord.world().identifies_left = 1000;
    eventually("it is healthy again", || bot.get("/healthz").0 == 200);
    assert_rolls(&bot, &alice());
    assert_eq!(shards(&bot), [(0, 1); 2]);
    assert_eq!(bot.discord.world().registrations.len(), 1);
}

#[test]
fn closes_on_which_serenity_spins_are_recovered_from() {
    let bots = [Some(4003), None].map(|code| {
        let bot = Bot::start();
        bot.wait_for_log("is ready");
        bot.discord.close(code);
        bot
    });
    identified(&bots[0], 2);
    eventually("the other has resumed", || bots[1].discord.world().resumes == 1);
    for bot in bots {
        assert_rolls(&bot, &alice());
        assert!(!bot.log().contains("Error heartbeating"), "it spun until the next heartbeat");
    }
}

/// Over TLS, serenity can still write to a socket that it can no longer read.
#[test]
fn a_failed_resume_after_a_cut_does_not_spin() {
    let bot = Launch::tls().start();
    bot.wait_for_log("is ready");
    bot.discord.world().is_gateway_down = true;
    bot.discord.sever();
    bot.wait_for_log("lost its session");
    assert!(!bot.log().contains("Error heartbeating"), "it spun until the next heartbeat");

    bot.discord.world().is_gateway_down = false;
    identified(&bot, 2);
    assert_rolls(&bot, &alice());
}

#[test]
fn a_fatal_close_ends_the_process_with_its_reason() {
    for (close, exit, reason) in [
        (4004, 2, "DISCORD_TOKEN"),
        (4010, 2, "SHARDS"),
        (4011, 1, "more shards"),
        (4012, 1, "API version"),
        (4013, 1, "invalid intents"),
        (4014, 1, "disallowed intents"),
    ] {
        for at_identify in [true, false] {
            let launch = Launch::new().env("RUST_LOG", "off");
            launch.discord.world().refuse_identify = at_identify.then_some(close);
            let mut bot = launch.spawn();
            if !at_identify {
                bot.wait_until_ready();
                assert_rolls(&bot, &alice());
                bot.discord.close(Some(close));
            }
            assert_eq!(bot.wait_for_exit(), Some(exit), "{close}");
            assert!(bot.log().contains(&format!("code {close}")) && bot.log().contains(reason));
            assert_eq!(shards(&bot), [(0, 1)]);
        }
    }
}

#[test]
fn it_runs_as_many_shards_as_advised_and_no_faster_than_allowed() {
    let launch = Launch::new();
    launch.discord.world().shards = 3;
    launch.discord.world().max_concurrency = 2;
    let bot = launch.start();
    identified(&bot, 3);
    assert_eq!(shards(&bot), [(0, 3), (1, 3), (2, 3)]);
    let identifies = bot.discord.world().identifies.clone();
    let when = |shard| identifies.iter().find(|identify| identify.0 == shard).unwrap().2;
    assert!(when(2) - when(0) >= Duration::from_secs(5), "one bucket identified twice in 5 s");
    (0..3).for_each(|server| assert_rolls(&bot, &alice().in_server(server)));
}

#[test]
fn shards_runs_its_range_and_no_more() {
    let launch = Launch::new().env("SHARDS", "2-3/8").monitored();
    launch.discord.world().max_concurrency = 16;
    let mut bot = launch.start();
    eventually("it is healthy", || bot.get("/healthz").0 == 200);
    assert_rolls(&bot, &alice().in_server(3));
    bot.stop();
    assert_eq!(shards(&bot), [(2, 8), (3, 8)]);
}

#[test]
fn the_last_identifies_are_not_spent() {
    let launch = Launch::new();
    launch.discord.world().identifies_left = 1;
    let mut bot = launch.spawn();
    eventually("it has looked again", || launch.discord.world().budget_checks >= 2);
    assert_eq!(shards(&bot), []);
    bot.stop();
    assert!(bot.log().contains("the day's identifies"));
}

#[test]
fn an_interaction_that_serenity_cannot_decode_is_answered() {
    let bot = Bot::start();
    let mut event = bot.event(&alice(), "/hp damage 7");
    event["member"]["user"]["avatar_decoration_data"] = serde_json::json!({"sku_id": null});
    assert!(bot.deliver(&event).wait().text().contains("93/100"));
    assert!(bot.log().contains("could not decode"));
}

#[test]
fn a_ready_that_serenity_cannot_decode_is_still_ready() {
    let launch = Launch::new();
    launch.discord.world().odd_ready = true;
    let bot = launch.start();
    bot.wait_for_log("is ready");
    assert!(bot.log().contains("could not decode READY"));
    assert_rolls(&bot, &alice());
}

#[test]
fn ctrl_c_says_goodbye_to_discord() {
    let mut bot = Bot::start();
    bot.wait_for_log("is ready");
    bot.signal("INT");
    assert_eq!(bot.wait_for_exit(), Some(0));
    eventually("the close has arrived", || bot.discord.world().goodbyes == [1000]);
}
