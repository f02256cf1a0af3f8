//! What Discord's client does with menus, edits and large messages.

use std::io::Read;

use flate2::read::GzDecoder;

use super::database::Sql;
use super::{alice, fight, health};
use crate::fake::{Bot, Launch, Member, Mishap, Route, eventually};

fn gm() -> Member {
    Member::new("gm").manager()
}

/// Makes the next interaction seem late, so that it is deferred.
fn be_late(bot: &Bot) {
    bot.discord.world().clock_lead -= 60;
}

#[test]
fn the_same_entry_can_be_picked_again_also_after_a_late_answer() {
    for bot in [Bot::start(), Launch::new().http().start()] {
        bot.send(&alice(), "/character new Mira class:fighter level:3");
        let sheet = bot.send(&alice(), "/character show");
        for is_late in [false, false, true, false] {
            if is_late {
                be_late(&bot);
            }
            let check = bot.choose(&alice(), &sheet, &["Athletics"]);
            assert!(check.public_text().contains("Athletics"), "{}", check.text());
        }
        assert_eq!(bot.seen_by(&alice())[1], sheet.text());
    }
}

#[test]
fn a_target_does_not_stay_ticked() {
    let bot = Bot::start();
    bot.send(&gm(), "/combat start");
    bot.send(&gm(), "/combat add Ogre count:2");
    bot.send(&alice(), "/combat join");
    let targets = bot.send(&alice(), "/attack +5 1d4");
    bot.choose(&alice(), &targets, &["Ogre 1"]);
    let second = bot.choose(&alice(), &targets, &["Ogre 2"]).public_text();
    assert!(second.contains("Ogre 2") && !second.contains("Ogre 1"), "{second}");
}

#[test]
fn joining_revises_the_board_however_the_fight_was_started() {
    for (is_pressed, is_late) in [(true, false), (true, true), (false, true)] {
        let bot = Bot::start();
        let offer = bot.send(&gm(), "/combat show");
        if is_late {
            be_late(&bot);
        }
        if is_pressed {
            bot.click(&gm(), &offer, "Start a fight");
        } else {
            bot.send(&gm(), "/combat start");
        }
        bot.send(&alice(), "/combat join initiative:17");
        eventually("the join shows", || bot.seen_by(&gm()).concat().contains("Alice"));
        let seen = bot.seen_by(&gm());
        assert!(
            seen.len() == 2 && seen[0] == offer.text() && seen[1].contains("Alice"),
            "{seen:?}"
        );
    }
}

#[test]
fn sixty_long_names_can_all_be_picked_and_told_apart() {
    let bot = Bot::start();
    bot.send(&gm(), "/combat start");
    bot.send(&gm(), &format!("/combat add {} hp:9 count:59", "불".repeat(57)));
    bot.send(&alice(), "/character new Mira class:wizard level:9");
    bot.send(&alice(), "/combat join");
    let entries = bot.send(&alice(), "/cast fireball").entries();
    for number in 1..=59 {
        let ending = format!("불 {number}");
        assert!(entries.iter().any(|entry| entry.ends_with(&ending)), "{number} in {entries:?}");
    }
}

#[test]
fn two_characters_of_one_name_make_a_menu_that_discord_takes() {
    let bot = Bot::start();
    bot.send(&alice(), "/hp damage 3");
    bot.send(&alice(), "/character new Alice");
    assert!(bot.send(&alice(), "/character use nobody").entries().contains(&"Alice".to_owned()));
}

#[test]
fn a_follow_up_whose_answer_was_lost_is_posted_once() {
    for status in [500, 502, 504] {
        let mut bot = Bot::start();
        let (gm, _, board) = fight(&bot);
        be_late(&bot);
        bot.discord.arrange(Route::Webhook, [Mishap::AnswerLost(status)]);
        let next = bot.click(&gm, &board, "Next");
        bot.stop();
        let turns = bot.seen_by(&gm).into_iter().filter(|text| text.contains("Bob's turn"));
        assert_eq!((turns.count(), next.pinged().len()), (1, 1), "after {status}");
    }
}

#[test]
fn a_change_whose_follow_up_may_be_lost_is_told_to_its_author_once() {
    let mut bot = Bot::start();
    let hit = bot.send(&alice(), "/hp damage 7");
    be_late(&bot);
    bot.discord.arrange(Route::Webhook, [Mishap::Refused(504, 0), Mishap::AnswerLost(504)]);
    bot.press(&alice(), &hit, &hit.button_id("Undo"));
    bot.wait_for_log("HTTP 504");
    let notice = bot.send(&alice(), "/roll d20").follow_up();
    assert!(notice.is_private() && notice.text().contains("may not have arrived"));
    bot.wait_for_log("the notice");
    assert_eq!(health(&bot, &alice()), 100);
    bot.stop();
    assert_eq!(bot.seen_by(&alice()).concat().matches("may not have arrived").count(), 1);
}

#[test]
fn an_export_too_large_for_discord_arrives_compressed() {
    let mut bot = Bot::start();
    bot.send(&alice(), "/saved add Moonblade dice:d8");
    bot.stop();
    let mut sql = Sql::sqlite(&bot.launch);
    sql.run("UPDATE documents SET body = replace(body, 'Moonblade', hex(zeroblob(5500000)))");
    sql.close();
    let (name, file, _) = bot.launch.start().send(&alice(), "/data export").file().unwrap();
    assert_eq!(name, "hitdice-data.json.gz");
    let mut json = String::new();
    GzDecoder::new(&file[..]).read_to_string(&mut json).unwrap();
    let export: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert!(json.len() > 11_000_000);
    assert_eq!(export["user"], alice().id().to_string());
}

#[test]
fn a_file_that_discord_finds_too_large_is_not_blamed_on_automod() {
    let bot = Bot::start();
    bot.discord.arrange(Route::Callback, [Mishap::Refused(413, 40005)]);
    let text = bot.send(&alice(), "/data export").text();
    assert!(text.contains("too large") && !text.contains("AutoMod"), "{text}");
}
