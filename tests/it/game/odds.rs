use super::*;

#[test]
fn odds_come_with_a_chart_and_never_round_to_certainty() {
    let bot = Bot::start();
    let [_, alice, _] = members();
    let reply = bot.send(&alice, "/odds d20+7 adv vs 16").publicly("84%").has("from 8 to 27");
    let (_, png, alt) = reply.file().unwrap();
    assert!(png.starts_with(b"\x89PNG") && alt.contains("1d20+7"));
    for (formula, chance) in [
        ("10d6 vs 60", "under 0.1%"),
        ("10d6 vs 11", "over 99.9%"),
        ("d6+1 vs 2", " 100%"),
        ("d6 vs 7", " 0%"),
    ] {
        bot.send(&alice, &format!("/odds {formula}")).has(chance);
    }
    bot.send(&alice, "/odds 2d6 versus:1d12").has("🟦 beats 🟧 50% · 🟧 beats 🟦 41.7% · tie 8.3%");
    bot.send(&alice, "/odds 3d6! secret:true").privately("no upper limit");
    bot.send(&alice, "/odds 12/(1d6-1)").privately("zero");
}

#[test]
fn luck_counts_every_public_d20_at_once_and_keeps_them() {
    let mut bot = Bot::start();
    let [_, alice, bob] = members();
    bot.send(&alice, "/luck").has("no d20");
    for line in ["/roll d20 adv", "/roll 3d20kh1+d6", "/roll d20 secret", "/roll 2d20 +"] {
        bot.send(&alice, line);
    }
    assert!(bot.send(&bob, "/luck who:@alice").has("5 d20s").has("too few").file().is_some());
    let last = bot.send(&alice, "/roll 40d20");
    bot.deliver_again(&last);
    bot.restart();
    bot.send(&alice, "/luck").has("45 d20s").lacks("too few");
    bot.send(&alice.in_server(1), "/luck").has("no d20");
}
