use super::*;

fn export(bot: &Bot, who: &Member) -> String {
    String::from_utf8(bot.send(who, "/data export").privately("").file().unwrap().1).unwrap()
}

#[test]
fn export_has_all_about_a_member_and_forget_leaves_none_of_it() {
    let mut bot = Bot::start();
    let [gm, _, bob] = members();
    let zelda = Member::new("zelda");
    bot.send(&gm, "/table gm:@zelda");
    bot.send(&bob, "/roll 1");
    for line in [
        "/hp maxhp 4321",
        "/hp damage 3 who:@bob",
        "/combat start",
        "/combat join",
        "/combat add Rat hp:3 initiative:1",
        "/attack +5 1d4 who:Rat",
        "/condition add blessed who:Bob until:concentration",
    ] {
        bot.send(&zelda, line);
    }
    bot.send(&bob, "/saved add Bobsecret dice:d6");
    bot.send(&bob, "/combat join initiative:20");
    let heal = bot.send(&bob, "/hp temp 2 who:Zelda");
    bot.send(&zelda.clone().in_server(1), "/character new Zelda the Bold class:bard");
    bot.send(&zelda.clone().in_server(1), "/saved add Moonblade dice:d8");
    bot.send(&zelda.clone().in_direct_message(), "/roll 7d20 unwritten");

    let exported = export(&bot, &zelda);
    for words in [
        "4321",
        "Moonblade",
        "Zelda the Bold",
        "for amending",
        "7d20 unwritten",
        "\"history\"",
        "you_are_gm",
        "you_started_it",
        "Zelda: 4321/4321",
    ] {
        assert!(exported.contains(words), "no {words} in {exported}");
    }
    assert!(!exported.contains("Bobsecret"));

    let ask = bot.send(&zelda, "/data forget").privately("cannot be undone");
    bot.assert_hp(&zelda, "4321/4321");
    bot.send(&zelda, "/roll d20");
    bot.click(&zelda, &ask, "Confirm").privately("deleted");
    bot.deliver_again(&heal);
    let left: serde_json::Value = serde_json::from_str(&export(&bot, &zelda)).unwrap();
    assert_eq!(
        (&left["records"], &left["receipts"]),
        (&serde_json::json!([]), &serde_json::json!([]))
    );
    bot.send(&bob, "/hp history").has("a former member").has("97/100");
    bot.send(&gm, "/combat next").has("Bob").lacks("Zelda");

    bot.kill();
    for file in ["hitdice.db", "hitdice.db-wal"] {
        let bytes = std::fs::read(bot.launch.folder().join(file)).unwrap();
        let stored = String::from_utf8_lossy(&bytes);
        for trace in ["Zelda", "Moonblade", &zelda.id().to_string()] {
            assert!(!stored.contains(trace), "{trace} is still in {file}");
        }
    }
}
