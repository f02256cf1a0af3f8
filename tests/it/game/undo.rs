use super::*;

#[test]
fn undo_restores_every_target_once_and_then_the_change_before() {
    let bot = Bot::knowing(&members());
    let [gm, alice, bob] = members();
    bot.send(&gm, "/table rules:5e");
    bot.send(&gm, "/hp maxhp 10 who:@alice");
    bot.send(&bob, "/hp temp 5");
    let fireball = bot.send(&gm, "/hp damage 28 fire who:@alice @bob").has("dead").has("77/100");
    let clicks =
        [0, 1].map(|_| bot.press(&gm, &fireball, &fireball.button_id("Undo"))).map(Reply::wait);
    assert_eq!(clicks.iter().filter(|click| click.is_private()).count(), 1);
    bot.assert_hp(&alice, "10/10");
    bot.send(&bob, "/hp show").has("100/100").has("5 temp");
    bot.send(&gm, "/undo").publicly("100/100");
    bot.send(&gm, "/undo").privately("nothing to undo");
    bot.send(&alice, "/hp history").has("10 → 0/10 💀 dead · undone\n-# Damage by Gm");
}

#[test]
fn a_later_change_stands_in_the_way_until_it_is_undone() {
    let bot = Bot::knowing(&members());
    let [gm, alice, bob] = members();
    bot.send(&gm, "/hp damage 10 who:@alice @bob");
    let heal = bot.send(&bob, "/hp heal 3");
    bot.send(&gm, "/undo").privately("Healing by Bob");
    bot.assert_hp(&alice, "90/100");
    bot.click(&gm, &heal, "Undo").publicly("90/100");
    // What changed nothing is in nobody's way.
    bot.send(&alice, "/hp heal 0");
    bot.send(&gm, "/undo");
    bot.assert_hp(&alice, "100/100");
    bot.assert_hp(&bob, "100/100");
}

#[test]
fn undo_does_not_turn_back_the_rounds_or_stick_on_a_finished_fight() {
    let bot = Bot::knowing(&members());
    let [gm, ..] = members();
    for line in ["/combat start", "/combat join", "/combat next", "/condition add blessed rounds:3"]
    {
        bot.send(&gm, line);
    }
    let prone = bot.send(&gm, "/condition add prone");
    bot.send(&gm, "/combat next");
    bot.click(&gm, &prone, "Undo").has("no longer prone");
    bot.send(&gm, "/hp show").has("blessed (2 rounds)");
    bot.send(&gm, "/combat add Rat hp:5");
    let bite = bot.send(&gm, "/hp damage 1 who:Rat");
    bot.send(&gm, "/combat end");
    bot.click(&gm, &bite, "Undo").has("nothing to restore");
}

#[test]
fn what_is_kept_is_bounded() {
    let bot = Bot::knowing(&members());
    let [_, alice, _] = members();
    (0..35).for_each(|_| _ = bot.send(&alice, "/hp damage 1"));
    assert_eq!((0..35).filter(|_| !bot.send(&alice, "/undo").is_private()).count(), 30);
    bot.assert_hp(&alice, "95/100");
}
