use super::*;

fn fight(bot: &Bot) -> Reply {
    let [gm, alice, bob] = members();
    bot.send(&gm, "/combat start");
    bot.send(&alice, "/combat join initiative:20");
    bot.send(&gm, "/combat add Ogre hp:5917 initiative:15").privately("5917/5917");
    bot.send(&bob, "/combat join initiative:10");
    bot.send(&gm, "/combat show")
}

#[test]
fn next_advances_once_and_pings_only_whoever_has_the_new_turn() {
    let mut bot = Bot::start();
    let [gm, alice, bob] = members();
    let board = fight(&bot);
    let first = bot.click(&gm, &board, "Next").publicly("Round 1 · Alice's turn");
    let again = bot.click(&gm, &board, "Next").privately("Round 1 · Alice's turn");
    bot.click(&bob, &first, "Next").privately("Only");
    let ogre = bot.click(&alice, &first, "Next").publicly("Ogre's turn");
    bot.restart();
    let third = bot.click(&gm, &ogre, "Next").has("Bob's turn");
    bot.stop();
    let pings = [board, first, again, ogre, third].map(|reply| reply.pinged());
    assert_eq!(pings, [vec![], vec![alice.id()], vec![], vec![gm.id()], vec![bob.id()]]);
}

#[test]
fn dead_monsters_are_skipped_but_dying_players_are_not() {
    let bot = Bot::start();
    let [gm, _, bob] = members();
    fight(&bot);
    for line in ["/table rules:5e", "/combat next", "/hp damage 9999 who:Ogre", "/hp set 0 who:Bob"]
    {
        bot.send(&gm, line);
    }
    let ping = bot.send(&gm, "/combat next").has("Bob's turn");
    let taps =
        [0, 1].map(|_| bot.press(&bob, &ping, &ping.button_id("Death save"))).map(Reply::wait);
    assert_eq!(taps.iter().filter(|tap| tap.is_private()).count(), 1);
    bot.send(&bob, "/combat remove me").follow_up().publicly("Round 2 · Alice's turn");
}

#[test]
fn conditions_count_down_at_the_end_of_their_bearers_turn() {
    let bot = Bot::start();
    let [gm, ..] = members();
    fight(&bot);
    bot.send(&gm, "/condition add Stunned who:ogre rounds:1");
    bot.send(&gm, "/combat next");
    bot.send(&gm, "/combat next").has("stunned (1 round)");
    bot.send(&gm, "/combat next").has("Ogre: no longer stunned").lacks("(1 round)");
}

#[test]
fn a_monsters_numbers_reach_only_its_gm_in_private() {
    let bot = Bot::start();
    let [gm, alice, _] = members();
    let board = fight(&bot);
    for line in ["defenses resist:fire", "maxhp 5917", "set 5917", "temp 0", "init"] {
        bot.send(&gm, &format!("/hp {line} who:Ogre")).privately("5917");
    }
    bot.send(&gm, "/hp init who:Alice, Ogre").privately("5917");
    let mut seen = vec![bot.send(&alice, "/hp temp 2 who:Ogre").publicly("healthy").text()];
    for member in [&gm, &alice] {
        for line in [
            "/hp damage 6000 fire who:Ogre",
            "/hp history who:Ogre",
            "/undo",
            "/combat show",
            "/party",
        ] {
            seen.push(bot.send(member, line).public_text());
        }
        seen.extend(bot.suggest(member, "/hp show who:", "who"));
        seen.push(String::from_utf8(bot.send(member, "/data export").file().unwrap().1).unwrap());
    }
    seen.push(bot.send(&alice, "/hp show who:Ogre").has("healthy").text());
    let numbers = regex::Regex::new(r"\b(5917|2919|3000)\b|resistant").unwrap();
    for text in seen {
        assert!(!numbers.is_match(&text), "{text}");
    }
    bot.send(&gm, "/hp show who:Ogre").privately("5917/5917").has("resistant: fire");
    bot.click(&gm, &board, "Monster HP").privately("5917/5917");
}

#[test]
fn monsters_are_numbered_on_and_reached_by_range() {
    let bot = Bot::start();
    let [gm, ..] = members();
    bot.send(&gm, "/combat start");
    bot.send(&gm, "/combat add Goblin hp:7d1 count:3").has("Goblin 3: 7/7");
    bot.send(&gm, "/combat add goblin hp:9").has("goblin 4: 9/9");
    bot.send(&gm, "/combat remove Goblin 2");
    for _ in 0..3 {
        bot.send(&gm, "/combat add Wolf hp:9");
    }
    bot.send(&gm, "/hp show who:Wolf 1, 3").has("Wolf: 9/9").has("Wolf 3").lacks("Wolf 2");
    bot.send(&gm, "/combat add Lich hp:9 initiative:-99");
    assert_eq!(bot.suggest(&gm, "/hp show who:Wolf 2, li", "who")[0], "Wolf 2, Lich");
    let which = bot.send(&gm, "/hp damage 7 who:Goblin").privately("more than one");
    assert_eq!(which.buttons().len(), 4);
    bot.send(&gm, "/hp damage 7 who:Goblin 1-5").privately("goblin 5");
    let hit = bot.send(&gm, "/hp damage 7 who:Goblin 1-4 half:goblin3");
    hit.has("Goblin 1: 💀 down").has("Goblin 3: 🟡 hurt\n-# saved").has("goblin 4: 🔴 bloodied");
}

#[test]
fn an_empty_fight_or_none_gets_a_private_word() {
    let bot = Bot::start();
    let [gm, alice, _] = members();
    bot.send(&gm, "/combat next").privately("no fight");
    let old = bot.send(&gm, "/combat start");
    bot.send(&gm, "/combat start").privately("already");
    bot.click(&gm, &old, "Next").privately("Nobody");
    assert!(bot.click(&alice, &old, "Join").has("Alice joins").is_in_place());
    bot.click(&alice, &old, "Join").privately("already in");
    bot.send(&gm, "/combat end").publicly("over.");
    bot.send(&gm, "/combat start");
    bot.click(&alice, &old, "Join").privately("over");
}

#[test]
fn sixty_with_long_names_fit_and_more_are_refused() {
    let bot = Bot::start();
    let [gm, alice, _] = members();
    let name = "*_".repeat(50);
    bot.send(&gm, "/combat start");
    bot.send(&gm, &format!("/combat add {name} hp:999999999 count:60 initiative:-1000"))
        .has(" 60: ");
    bot.send(&gm, &format!("/condition add {} who:{name} 1-60 rounds:9999", "~".repeat(50)))
        .has(" 60: ");
    for locale in ["en-US", "fr", "ko"] {
        let board = bot.send(&gm.clone().speaking(locale), "/combat show");
        assert_eq!(board.text().matches('🟢').count(), 60);
    }
    bot.send(&gm, "/combat add Rat hp:1").privately("60");
    bot.send(&alice, "/combat join").privately("60");
}

#[test]
fn a_thread_has_its_channels_party_and_fight_until_it_starts_its_own() {
    let bot = Bot::start();
    let [gm, alice, bob] = members();
    fight(&bot);
    bot.send(&alice.in_thread(), "/hp damage 1 who:ogre").publicly("hurt");
    bot.send(&gm.in_thread(), "/party").has("Alice").has("Bob");
    bot.send(&gm.in_thread(), "/combat start");
    bot.send(&bob.in_thread(), "/combat join");
    bot.send(&gm.in_thread(), "/combat show").has("Bob").lacks("Ogre");
    bot.send(&gm.in_thread(), "/combat end");
    bot.send(&gm.in_thread(), "/combat show").has("Ogre");
}

#[test]
fn joining_and_amending_revise_the_message_and_after_a_restart_post_a_new_one() {
    let mut bot = Bot::start();
    let [gm, alice, _] = members();
    let board = bot.send(&gm, "/combat start");
    bot.send(&alice, "/combat join initiative:7").privately("joins");
    crate::fake::eventually("the board is revised", || board.text().contains("`7` Alice"));

    let menu = bot.click(&alice, &bot.send(&alice, "/roll 3d1 fire"), "Amend").privately("Amend");
    let picked = bot.choose(&alice, &menu, &["Advantage"]);
    crate::fake::eventually("the roll is revised", || {
        menu.public_text().contains("Advantage, by Alice")
    });
    assert!(menu.is_in_place() && picked.is_in_place() && picked.is_private());
    bot.restart();
    bot.choose(&alice, &picked, &["+1d4"]).follow_up().publicly("was ~~3~~");
}
