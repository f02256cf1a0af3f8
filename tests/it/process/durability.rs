//! What has been acknowledged is never lost, and nothing counts twice.

use super::{FULL, alice, fill_up, health, health_in, on_both_databases};
use crate::fake::{Launch, Member, Reply, eventually};

on_both_databases!(
    hp_outlasts_a_restart,
    fifty_hits_at_once_all_count,
    kills_under_load_lose_nothing
);

fn hp_outlasts_a_restart(launch: Launch) {
    let mut bot = launch.start();
    let hit = bot.send(&alice(), "/hp damage 2d1+5");
    bot.restart();
    assert_eq!(bot.deliver(&hit.event()).wait().text(), hit.text());
    assert_eq!(health(&bot, &alice()), 93);
    assert_eq!(health(&bot, &alice().in_server(1)), 100);
    assert_eq!(bot.discord.world().registrations.len(), 2);
}

fn fifty_hits_at_once_all_count(launch: Launch) {
    let bot = launch.start();
    let hits: Vec<Reply> = (0..50).map(|_| bot.begin(&alice(), "/hp damage 1")).collect();
    let mut shown: Vec<u64> = hits.into_iter().map(|hit| health_in(&hit.wait())).collect();
    shown.sort_unstable();
    assert_eq!(shown, (50..100).collect::<Vec<_>>());
    assert_eq!(health(&bot, &alice()), 50);
}

/// `HITDICE_TEST_KILLS=200 cargo test --test it kills_under_load` is the long form.
fn kills_under_load_lose_nothing(launch: Launch) {
    const HITS: u64 = 4;
    let kills = std::env::var("HITDICE_TEST_KILLS").map_or(8, |kills| kills.parse().unwrap());
    let members: Vec<Member> = (0..8).map(|n| Member::new(&format!("player{n}"))).collect();
    let mut bot = launch.start();
    members.iter().for_each(|member| fill_up(&bot, member));
    let mut cut_short = 0;
    for round in 0..kills {
        let before = FULL - round * HITS;
        let volley = |member| (0..HITS).map(|_| bot.begin(member, "/hp damage 1")).collect();
        let hits: Vec<Vec<Reply>> = members.iter().map(volley).collect();
        let saved = |hits: &[Reply]| {
            hits.iter().filter(|hit| hit.is_answered() && !hit.is_private()).count() as u64
        };
        let kill_at = 1 + round * 7 % 24;
        eventually("the volley is under way", || {
            hits.iter().map(|h| saved(h)).sum::<u64>() >= kill_at
        });
        bot.kill();

        bot = launch.start();
        for (member, hits) in members.iter().zip(&hits) {
            let (lost, acknowledged) = (before - health(&bot, member), saved(hits));
            assert!(
                (acknowledged..=HITS).contains(&lost),
                "{lost} of {acknowledged} in round {round}"
            );
            cut_short += HITS - acknowledged;
            // Whether or not each was saved, delivering them all again leaves each counted once.
            let again: Vec<Reply> = hits.iter().map(|hit| bot.deliver(&hit.event())).collect();
            again.into_iter().for_each(|hit| assert!(!hit.wait().is_private()));
            assert_eq!(health(&bot, member), before - HITS, "in round {round}");
        }
    }
    assert!(cut_short > 0, "no kill landed while a command was running");
}
