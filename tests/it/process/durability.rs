//! What has been acknowledged is never lost, and nothing counts twice.

use serde_json::{Value, json};

use super::{FULL, alice, fill_up, health, health_in, on_both_databases};
use crate::fake::{Bot, Launch, Member, Reply, eventually};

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

/// Does not wait. Max HP and Stealth, which are stored apart, both tell the version.
fn upload(bot: &Bot, who: &Member, version: u64) -> Reply {
    let sheet = json!({"name": "Vex", "max_hp": version, "scores": {}, "skills": {"stealth": version % 20}});
    let mut event = bot.event(who, "/character import file:vex.json");
    bot.discord.attach(&mut event, "file", "vex.json", sheet.to_string().as_bytes());
    bot.deliver(&event)
}

#[track_caller]
fn imported_version(bot: &Bot, who: &Member) -> u64 {
    let file = bot.send(who, "/character export").file().unwrap().1;
    let sheet: Value = serde_json::from_slice(&file).unwrap();
    let version = health(bot, who);
    assert_eq!(sheet["skills"]["stealth"], version % 20, "half an import");
    version
}

/// The gold in a member's purse.
#[track_caller]
fn gold(bot: &Bot, who: &Member) -> u64 {
    let text = bot.send(who, "/loot show who:me").text();
    let (before, _) = text.split_once(" gp").expect(&text);
    before.rsplit(' ').next().unwrap().replace(',', "").parse().expect(&text)
}

/// Whether or not it was saved, delivering it again counts it once, with the answer that was shown.
#[track_caller]
fn repeat(bot: &Bot, first: &Reply) -> Reply {
    let shown = first.is_answered().then(|| first.text());
    let again = bot.deliver(&first.event()).wait();
    if let Some(shown) = shown {
        assert_eq!(again.text(), shown);
    }
    again
}

/// `HITDICE_TEST_KILLS=200 cargo test --test it kills_under_load` is the long form.
fn kills_under_load_lose_nothing(launch: Launch) {
    const HITS: u64 = 4;
    const ATTACKS: u64 = 4;
    let kills = std::env::var("HITDICE_TEST_KILLS").map_or(8, |kills| kills.parse().unwrap());
    let members: Vec<Member> = (0..6).map(|n| Member::new(&format!("player{n}"))).collect();
    let gm = Member::new("gm").manager();
    let mut importers = ["ann", "ben"].map(Member::new);
    let mut bot = launch.start();
    members.iter().for_each(|member| fill_up(&bot, member));
    bot.send(&gm, "/combat start");
    bot.send(&gm, &format!("/combat add Wall hp:{FULL} ac:1"));
    for (who, version) in importers.iter().zip(1..) {
        bot.click(who, &upload(&bot, who, version).wait(), "Confirm");
    }
    let [giver, taker, ..] = &members[..] else { unreachable!() };
    bot.send(giver, "/loot add 900 gp");
    bot.send(taker, "/loot add 1 gp");
    let wall = |bot: &Bot| health_in(&bot.send(&gm, "/hp show who:Wall"));
    let landed = |attacks: &[Reply]| {
        attacks.iter().filter(|attack| attack.text().contains("**1** slashing")).count() as u64
    };
    let mut preview = upload(&bot, &importers[0], 3).wait();
    let mut wall_before = FULL;
    let mut cut_short = 0;
    for round in 0..kills {
        let before = FULL - round * HITS;
        let version = round + 3;
        let volley = |member| (0..HITS).map(|_| bot.begin(member, "/hp damage 1")).collect();
        let attack = |member| bot.begin(member, "/attack +9 1 slashing who:Wall");
        let mut hits: Vec<Vec<Reply>> = members[..3].iter().map(volley).collect();
        let file = upload(&bot, &importers[1], version + 1);
        let attacks: Vec<Reply> = members[..ATTACKS as usize].iter().map(attack).collect();
        let gift = bot.begin(giver, "/loot give 1 gp who:player1");
        let encounter =
            bot.begin(&gm, &format!("/encounter save Den monsters:{} rats", round % 50 + 2));
        let confirm = bot.press(&importers[0], &preview, &preview.button_id("Confirm"));
        hits.extend(members[3..].iter().map(volley));
        let saved = |hits: &[Reply]| {
            hits.iter().filter(|hit| hit.is_answered() && !hit.is_private()).count() as u64
        };
        let kill_at = 1 + round * 7 % 26;
        eventually("the volley is under way", || {
            hits.iter().chain([&attacks]).map(|h| saved(h)).sum::<u64>() >= kill_at
        });
        bot.kill();

        bot = launch.start();
        for (member, hits) in members.iter().zip(&hits) {
            let lost = before - health(&bot, member);
            let acknowledged = saved(hits);
            assert!(
                (acknowledged..=HITS).contains(&lost),
                "{lost} of {acknowledged} in round {round}"
            );
            cut_short += HITS - acknowledged;
            hits.iter().for_each(|hit| assert!(!repeat(&bot, hit).is_private()));
            assert_eq!(health(&bot, member), before - HITS, "in round {round}");
        }

        let lost = wall_before - wall(&bot);
        assert!((landed(&attacks)..=ATTACKS).contains(&lost), "{lost} in round {round}");
        let attacks: Vec<Reply> = attacks.iter().map(|attack| repeat(&bot, attack)).collect();
        assert_eq!(saved(&attacks), ATTACKS, "in round {round}");
        wall_before -= landed(&attacks);
        assert_eq!(wall(&bot), wall_before, "in round {round}");

        assert_eq!(gold(&bot, giver) + gold(&bot, taker), 901, "in round {round}");
        repeat(&bot, &gift);
        assert_eq!(gold(&bot, taker), round + 2, "in round {round}");
        repeat(&bot, &encounter);
        let saved = bot.send(&gm, "/encounter list").text();
        assert!(saved.contains(&format!("{} Rat", round % 50 + 2)), "{saved}");

        let found = imported_version(&bot, &importers[0]);
        let may_be_lost = !confirm.is_answered();
        assert!(found == version || may_be_lost && found == version - 2, "in round {round}");
        repeat(&bot, &confirm);
        assert_eq!(imported_version(&bot, &importers[0]), version);
        preview = repeat(&bot, &file);
        importers.reverse();
    }
    assert!(cut_short > 0, "no kill landed while a command was running");
    assert!(wall_before < FULL, "no attack hit");
}
