//! Getting an answer to the member, which is the same by gateway and by endpoint.

use std::time::Duration;

use super::{alice, fight, health};
use crate::fake::{Bot, Launch, Member, Mishap, Route, eventually};

fn by_gateway_and_endpoint(test: impl Fn(Bot)) {
    test(Launch::new().start());
    test(Launch::new().http().start());
}

#[test]
fn replies_are_public_and_refusals_private_in_servers_and_direct_messages() {
    by_gateway_and_endpoint(|bot| {
        for who in [alice(), alice().in_direct_message()] {
            let hit = bot.send(&who, "/hp damage 7");
            assert!(hit.text().contains("93/100") && !hit.is_private() && !hit.is_deferred());
            assert!(bot.send(&who, "/roll 2d6+").is_private());
        }
    });
}

#[test]
fn names_and_comments_stay_text() {
    by_gateway_and_endpoint(|bot| {
        let who = alice().nicknamed("# **Mira** `x`");
        let reply = bot.send(&who, r"/roll 2d1*3*4 a**b**c @everyone https://a.example stairs\");
        let text = reply.text();
        assert!(text.contains(r"\*\*Mira\*\* \`x\`") && text.contains("**24**"), "{text}");
        assert!(text.contains(r"a\*\*b\*\*c \@everyone https\://a.example stairs\\"), "{text}");
        assert!(bot.click(&alice(), &reply, "Again").text().contains("**24**"));
        let forged = bot.send(&alice().nicknamed("a\nb"), "/roll 1d1 c\nd").text();
        assert!(forged.contains("a b") && forged.contains("c d"), "{forged}");
    });
}

#[test]
fn a_long_roll_fits_one_message_and_can_be_rolled_again() {
    by_gateway_and_endpoint(|bot| {
        let formula = vec!["7d1"; 70].join("+");
        let reply = bot.send(&alice(), &format!("/roll {formula}"));
        assert!(reply.text().contains("**490**"), "{}", reply.text());
        assert!(bot.click(&alice(), &reply, "Again").text().contains("**490**"));
        assert!(bot.send(&alice(), "/roll 450d1000").text().contains("**"));
    });
}

#[test]
fn a_refusal_is_in_the_members_language() {
    let bot = Bot::start();
    let [english, french, unknown] = ["en-GB", "fr", "pl"]
        .map(|locale| bot.send(&alice().speaking(locale), "/roll 2d6+").text());
    assert!(french != english && unknown == english, "{english}\n{french}\n{unknown}");
}

#[test]
fn autocomplete_is_answered() {
    by_gateway_and_endpoint(|bot| assert_eq!(bot.suggest(&alice(), "/roll 2d6", "dice")[0], "2d6"));
}

#[test]
fn a_chart_is_uploaded_with_alt_text_even_after_a_retry() {
    by_gateway_and_endpoint(|bot| {
        bot.discord.arrange(Route::Callback, [Mishap::Refused(502, 0)]);
        let (name, bytes, alt) = bot.send(&alice(), "/odds 3d6").file().unwrap();
        assert!(name.ends_with(".png") && bytes.starts_with(b"\x89PNG") && !alt.is_empty());
    });
}

#[test]
fn a_429_or_5xx_is_retried() {
    by_gateway_and_endpoint(|bot| {
        let mishaps = [Mishap::Limited(0.05), Mishap::Refused(500, 0), Mishap::Refused(503, 0)];
        bot.discord.arrange(Route::Callback, mishaps);
        assert!(bot.send(&alice(), "/hp damage 7").text().contains("93/100"));
        assert!(bot.discord.world().mishaps.is_empty());
    });
}

#[test]
fn what_cannot_succeed_in_time_is_not_retried() {
    for (mishap, logged) in
        [(Mishap::Limited(30.0), "HTTP 429"), (Mishap::Refused(404, 10062), "10062")]
    {
        let mut bot = Bot::start();
        bot.discord.arrange(Route::Callback, [mishap]);
        let reply = bot.begin(&alice(), "/roll d20");
        bot.wait_for_log(logged);
        bot.stop();
        assert!(!reply.is_answered());
    }
}

#[test]
fn a_reply_that_discord_refuses_is_owned_up_to() {
    by_gateway_and_endpoint(|bot| {
        bot.discord.arrange(Route::Callback, [Mishap::Refused(400, 200_000)]);
        let reply = bot.send(&alice(), "/hp damage 7");
        assert!(reply.is_private() && reply.text().contains("Discord refused"), "{}", reply.text());
        assert_eq!(health(&bot, &alice()), 93);
    });
}

#[test]
fn a_duplicate_changes_hp_once_and_is_no_error() {
    by_gateway_and_endpoint(|bot| {
        let hit = bot.begin(&alice(), "/hp damage 7");
        bot.deliver_again(&hit);
        bot.deliver_again(&hit.clone().wait());
        eventually("both duplicates are turned away", || hit.repeats() == 2);
        assert_eq!(health(&bot, &alice()), 93);
        assert!(!bot.log().contains("WARN"), "{}", bot.log());
    });
}

#[test]
fn the_next_player_is_pinged_once_however_often_next_is_delivered() {
    by_gateway_and_endpoint(|mut bot| {
        let (gm, bob, board) = fight(&bot);
        bot.discord.arrange(Route::Callback, [Mishap::Limited(0.05)]);
        let next = bot.click(&gm, &board, "Next");
        assert!(!next.is_in_place() && !next.is_private());
        bot.deliver_again(&next);
        eventually("the duplicate is turned away", || next.repeats() == 1);
        bot.stop();
        assert_eq!(next.pinged(), [bob.id()]);
    });
}

#[test]
fn a_turn_whose_receipt_was_lost_pings_once() {
    let mut bot = Bot::start();
    let (gm, bob, board) = fight(&bot);
    bot.discord.arrange(Route::Callback, [Mishap::AnswerLost(502)]);
    let next = bot.click(&gm, &board, "Next");
    bot.stop();
    assert_eq!((next.repeats(), next.pinged()), (1, vec![bob.id()]));
}

#[test]
fn mentioning_someone_pings_no_one() {
    let mut bot = Bot::start();
    let named = bot.send(&Member::new("gm").manager(), "/table gm:@alice");
    bot.stop();
    assert!(named.text().contains(&format!("<@{}>", alice().id())) && named.pinged().is_empty());
}

#[test]
fn sigterm_lets_a_running_command_finish() {
    by_gateway_and_endpoint(|mut bot| {
        bot.discord.arrange(Route::Callback, [Mishap::Limited(0.7)]);
        let hit = bot.begin(&alice(), "/hp damage 7");
        eventually("the answer is being held up", || bot.discord.world().mishaps.is_empty());
        bot.stop();
        assert!(hit.wait().text().contains("93/100"));
    });
}

#[test]
fn a_burst_takes_a_bounded_number_of_connections_and_leaves_the_database_its_files() {
    let bot = Launch::new().env("RUST_LOG", "hitdice=debug").start_with_file_limit(320);
    bot.discord.world().allows_expiry = true;
    bot.discord.world().latency = Duration::from_millis(1500);
    let members = (0..450).map(|number| Member::new(&format!("member{number}")));
    let replies: Vec<_> = members.map(|who| bot.begin(&who, "/roll d20")).collect();
    eventually("the burst is over", || {
        let given_up = bot.log().matches("Discord did not take").count();
        replies.iter().filter(|reply| reply.is_answered()).count() + given_up >= replies.len()
    });
    assert!(!bot.log().contains("open files"));
    bot.discord.world().latency = Duration::ZERO;
    assert!(bot.send(&alice(), "/hp damage 7").text().contains("93/100"));
}
