use super::*;

#[test]
fn players_may_only_help_other_players() {
    let bot = Bot::knowing(&members());
    let [gm, alice, bob] = members();
    bot.send(&gm, "/table rules:5e");
    bot.send(&bob, "/condition add prone");
    let fallen = bot.send(&bob, "/hp damage 100");
    // Starting a fight gives no power over players.
    bot.send(&alice, "/combat start");
    for line in [
        "/hp damage 1",
        "/hp set 1",
        "/hp maxhp 1",
        "/hp init",
        "/hp temp 0",
        "/hp defenses immune:fire",
        "/hp deathsave",
        "/rest",
        "/condition add blinded",
        "/condition remove prone",
    ] {
        bot.send(&alice, &format!("{line} who:@alice @bob")).privately("Only a GM");
    }
    bot.send(&alice, "/party remove:Bob").privately("Only a GM");
    bot.click(&alice, &fallen, "Death save").privately("Only a GM");
    bot.click(&alice, &fallen, "Undo").privately("Only the author");
    bot.send(&alice, "/hp history").has("no changes");

    bot.send(&alice, "/hp stabilize who:Bob").publicly("stable");
    bot.send(&alice, "/hp temp 3 who:Bob").publicly("3 temp");
    bot.send(&alice, "/hp heal 3 who:Bob").publicly("3/100");
}

#[test]
fn players_may_hurt_monsters_but_not_run_them() {
    let bot = Bot::knowing(&members());
    let [_, alice, bob] = members();
    let board = bot.send(&alice, "/combat start");
    bot.send(&alice, "/combat add Ogre hp:59");
    bot.send(&alice, "/combat join");
    bot.send(&bob, "/condition add prone who:Ogre").publicly("prone");
    bot.send(&alice, "/condition add stunned who:Ogre");
    let hit = bot.send(&bob, "/hp damage 1 who:Ogre").publicly("hurt");
    for line in [
        "/hp set 1",
        "/hp maxhp 1",
        "/hp init",
        "/hp defenses resist:fire",
        "/rest",
        "/condition remove stunned",
    ] {
        bot.send(&bob, &format!("{line} who:Ogre")).privately("Only a GM");
    }
    for line in ["add Rat hp:1", "remove Ogre", "remove Alice", "next", "end"] {
        bot.send(&bob, &format!("/combat {line}")).privately("fight's GM");
    }
    bot.click(&bob, &board, "Next").privately("fight's GM");
    bot.click(&bob, &bot.send(&bob, "/combat show"), "Monster HP")
        .privately("fight's GM")
        .lacks("59");
    bot.click(&alice, &hit, "Undo").publicly("healthy");
}

#[test]
fn only_managers_name_a_gm_and_only_gms_change_settings() {
    let bot = Bot::knowing(&members());
    let [gm, alice, bob] = members();
    for line in ["/table rules:5e", "/table language:fr", "/table gm:@alice"] {
        bot.send(&alice, line).privately("Only");
    }
    bot.send(&gm, "/table gm:@alice");
    bot.send(&alice, "/table rules:5e gm:@bob").privately("manage the server");
    bot.send(&bob, "/table").privately("`basic`");
    bot.send(&alice, "/table rules:5e").publicly("`5e`");
    bot.send(&alice, "/hp damage 1 who:@bob").publicly("99/100");
    bot.send(&bob.clone().in_server(1), "/hp show");
    bot.send(&alice.in_server(1), "/hp damage 1 who:@bob").privately("Only a GM");
    bot.send(&bob.in_direct_message(), "/table rules:5e").publicly("`5e`");
}

#[test]
fn a_button_id_grants_nothing() {
    let bot = Bot::knowing(&members());
    let [gm, alice, bob] = members();
    let hit = bot.send(&alice, "/hp damage 7");
    let undo = hit.button_id("Undo");
    let as_bobs = undo.replace(&alice.id().to_string(), &bob.id().to_string());
    bot.press(&bob, &hit, &as_bobs).wait().privately("already undone");
    bot.press(&gm.clone().in_server(1), &hit, &undo).wait().privately("already undone");
    bot.press(&gm, &hit, &format!("1:forget:{}", alice.id())).wait().privately("someone else's");
    bot.press(&alice, &hit, "1:full:9:4000000000[fire]").wait().privately("at most");
    bot.press(&alice, &hit, "0:undo").wait().privately("no longer works");
    bot.assert_hp(&alice, "93/100");
}

#[test]
fn a_channels_gm_has_that_channel_and_the_characters_played_there() {
    let bot = Bot::start();
    let [gm, alice, bob] = members();
    let carol = Member { roles: vec!["42".into()], ..Member::new("carol") };
    bot.send(&gm, "/table role:42 rules:5e language:fr here:true").publicly("<@&42>");
    bot.send(&alice, "/character new Vex hp:20");
    bot.send(&alice.in_channel(5), "/character new Tor hp:30");
    bot.send(&bob.in_channel(5), "/hp maxhp 9");
    bot.send(&carol.in_thread(), "/hp set 0 who:Vex").publicly("mourant");
    bot.send(&carol, "/hp heal 1 who:Bob");
    for name in ["Tor", "Bob"] {
        bot.send(&carol, &format!("/hp set 0 who:{name}")).privately("not played in this channel");
    }
    bot.send(&carol.in_channel(5), "/hp set 0 who:Vex").privately("Only a GM");
    bot.send(&carol, "/table rules:5e").privately("here:true");
    bot.send(&gm.in_channel(5), "/hp set 0 who:Tor").publicly("dead");
    bot.click(&gm, &bot.send(&gm, "/table"), "server's").publicly("`basic`");
}

#[test]
fn a_look_from_another_campaign_gives_its_gm_no_power() {
    let bot = Bot::knowing(&members());
    let [gm, alice, bob] = members();
    bot.send(&gm.in_channel(5), "/table here:true gm:@bob");
    bot.send(&alice, "/character new Vex class:rogue hp:20");
    let rewrite = || bot.send(&bob.in_channel(5), "/hp set 1 who:Vex");
    for look in ["/hp show", "/character show", "/hp history", "/saved list", "/check stealth"] {
        bot.send(&alice.in_channel(5), look);
        rewrite().privately("not played in this channel");
    }
    bot.send(&alice.in_channel(5), "/hp damage 1");
    rewrite().publicly("1/20");
}
