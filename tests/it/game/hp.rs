use super::*;

#[test]
fn hit_points_start_at_100_and_belong_to_one_member_in_one_place() {
    let bot = Bot::start();
    let [_, alice, bob] = members();
    bot.send(&alice, "/hp show").publicly("100/100").has("/hp maxhp");
    bot.send(&alice, "/hp damage 7").publicly("💥 Alice: 93/100 ▰▰▰▰▱ (−7)");
    bot.send(&alice.clone().in_direct_message(), "/hp damage 1").publicly("99/100");
    bot.assert_hp(&Member { channel: 5, ..alice.clone() }, "93/100");
    bot.assert_hp(&alice.in_server(1), "100/100");
    bot.assert_hp(&bob, "100/100");
}

#[test]
fn amounts_are_read_as_people_type_them() {
    let bot = Bot::start();
    let [_, alice, _] = members();
    bot.send(&alice, "/hp defenses resist:fire, cold [holy] vulnerable:acid immune:poison");
    for (amount, left) in [
        ("7.5", "92.5"),
        ("7,5", "92.5"),
        (".5", "99.5"),
        ("0,125", "99.88"),
        ("７", "93"),
        ("+7", "93"),
        ("`2d1+3`", "95"),
        ("2d1+3 crit", "93"),
        ("2d1+3 crit:true", "93"),
        ("7 crit", "93"),
        ("2d1-20", "100"),
        ("7 fire", "97"),
        ("7 Fire damage", "97"),
        ("7fire", "97"),
        ("7.5 acid", "85"),
        ("7 fire + 7 cold", "94"),
        ("4d1[slashing]+4d1 fire", "94"),
        ("4d1[acid]+4d1[holy]", "90"),
        ("4d1 crit fire", "96"),
        ("4d1 fire crit", "96"),
        ("8d1 poison", "100"),
        ("10 slashing damage + 10 points of fire damage", "85"),
        ("4d1 tranchant + 4d1 d'acide", "88"),
        ("10 화염피해", "95"),
        ("99.99", "0.01"),
        ("99.996", "0"),
        ("1000000000", "0"),
    ] {
        bot.send(&alice, &format!("/hp damage {amount}")).publicly(&format!(" {left}/100 "));
        bot.send(&alice, "/hp init");
    }
}

#[test]
fn a_doubtful_amount_is_refused_and_changes_nothing() {
    let bot = Bot::start();
    let [_, alice, bob] = members();
    bot.send(&bob, "/roll 1");
    for (line, hint) in [
        ("damage 7 goblin", "`goblin` was not understood"),
        ("damage 7 fier", "`fire`"),
        ("damage 7.5 goblin", "`goblin`"),
        ("damage 7 fire goblin", "`goblin`"),
        ("damage 1,000", "two ways"),
        ("damage 1 000", "two ways"),
        ("damage 1 2d6", "one roll"),
        ("damage -5", "/hp heal"),
        ("damage −0.5", "/hp heal"),
        ("damage 3-5", "/hp heal"),
        ("heal -5", "/hp damage"),
        ("heal 5 fire", "not understood"),
        ("damage 1000000001", "1000000000"),
        ("set 99999999999999999999999", "1000000000"),
        ("damage 1.5 + 2", "stand alone"),
        ("damage 2x 1d6", "one roll"),
        ("damage 1d6; 1d6", "one roll"),
        ("damage d20 vs 10", "one roll"),
        ("damage NaN", "👉"),
        ("set 22/38", "/hp maxhp amount:38"),
        ("maxhp 38/38", "/hp set amount:38"),
        ("set 50%", "ratio:50%"),
        ("damage 7 fire cold", "of each type"),
        ("damage 7 @nobody", "Nobody here"),
        ("damage 2d6 secret", "cannot be secret"),
        ("set +5", "not a change"),
        ("maxhp +8", "not a change"),
        ("init ratio:0", "above 0"),
        ("init ratio:half", "50%"),
        ("defenses resist:fier", "`fire`"),
        ("damage 5 who:@alice, nobody", "nobody"),
        ("damage 5 half:bob", "not among the targets"),
        ("deathsave", "/table rules:5e"),
    ] {
        bot.send(&alice, &format!("/hp {line}")).privately(hint);
    }
    bot.send(&alice, "/hp history").has("no changes");
}

#[test]
fn new_values_are_clamped_and_explained() {
    let bot = Bot::start();
    let [_, alice, _] = members();
    bot.send(&alice, "/hp set 500").has("100/100").has("clamped");
    bot.send(&alice, "/hp set -5").has("0/100").has("clamped").has("dead").has("/table rules");
    bot.send(&alice, "/hp maxhp 40").has(" 0/40").has("dead");
    bot.send(&alice, "/hp heal 32").has("32/40").lacks("dead");
    bot.send(&alice, "/hp maxhp 48 keep:damage").has("40/48");
    bot.send(&alice, "/hp maxhp 24").has("20/24").has("ratio was kept");
    bot.send(&alice, "/hp maxhp 30 keep:current").has("20/30");
    bot.send(&alice, "/hp set 0.001").has("0.01/30").lacks("dead");
    bot.send(&alice, "/hp maxhp 0").has("/1 ").has("clamped");
    bot.send(&alice, "/hp init ratio:50%").has("0.5/1");
}

#[test]
fn the_line_shows_the_steps_and_temp_never_adds_up() {
    let bot = Bot::start();
    let [_, alice, _] = members();
    bot.send(&alice, "/hp defenses resist:fire");
    bot.send(&alice, "/hp temp 4");
    bot.send(&alice, "/hp temp 3").has("4 temp").has("higher stays");
    bot.send(&alice, "/condition add Concentration");
    let line = "💥 Alice: 98/100 ▰▰▰▰▱ (−2)\n-# 27 fire · saved: 13 · resistant: 6 · 4 taken by temp HP \
                · concentration save DC 10";
    bot.send(&alice, "/hp damage 27 fire half:me").has(line);
    bot.send(&alice, "/hp temp 9");
    bot.send(&alice, "/hp temp 1d1-5").has("9 temp");
    bot.send(&alice, "/hp temp 0").lacks("9 temp");
    bot.send(&alice, "/hp temp 9");
    bot.send(&alice, "/hp init").lacks("temp").has("no longer concentrating");
    bot.send(&alice, "/hp show").has("resistant: fire");
    bot.send(&alice, "/hp damage 15/2").has("`15/2`").has("93/100");
    bot.send(&alice, "/condition add 3/4 cover").has("Alice: 3⁄4 cover\n-# 93/100");
    assert_eq!(bot.suggest(&alice, "/condition remove name:", "name"), ["3/4 cover"]);
    bot.send(&alice, "/hp history").has("· 3⁄4 cover").has("no longer concentrating");
}

#[test]
fn the_slain_stop_a_list_but_not_the_party() {
    let bot = Bot::start();
    let [gm, alice, bob] = members();
    bot.send(&gm, "/table rules:5e");
    bot.send(&alice, "/hp damage 200").has("dead");
    bot.send(&bob, "/hp damage 100").has("dying").lacks("dead");
    bot.send(&gm, "/hp heal 5 who:Bob, Alice").privately("Alice is dead");
    bot.assert_hp(&bob, "0/100");
    bot.send(&gm, "/rest who:party").publicly("Alice is dead");
    bot.assert_hp(&bob, "100/100");
    bot.send(&gm, "/hp set 1 who:alice").has("1/100").lacks("dead");
}

#[test]
fn names_match_loosely_but_never_ambiguously() {
    let bot = Bot::start();
    let [gm, alice, bob] = members();
    let alice = alice.nicknamed("D’Éon, the Bold");
    let bob = bob.nicknamed("Orc");
    for member in [&alice, &bob] {
        bot.send(member, "/hp maxhp 50");
    }
    bot.send(&gm, "/hp damage 1 who:d'E\u{301}ON, the bold, orc, @bob").publicly("Bold: 49/50");
    bot.assert_hp(&bob, "49/50");
    bot.send(&gm, "/combat start");
    bot.send(&gm, "/combat add Orc hp:9");
    let labels = ["Orc (@bob)", "Orc (#1)"];
    assert_eq!(bot.send(&gm, "/hp damage 1 who:Orc").privately("more than one").buttons(), labels);
    assert_eq!(bot.suggest(&gm, "/hp damage 1 who:or", "who"), labels);
    bot.send(&gm, "/hp damage 1 who:Orc (#1)").publicly("hurt");
    bot.assert_hp(&bob, "49/50");
}

#[test]
fn the_party_is_a_channels_25_most_recent() {
    let bot = Bot::start();
    let [gm, ..] = members();
    for number in 10..37 {
        bot.send(&Member::new(&format!("p{number}")), "/hp damage 1");
    }
    let board = bot.send(&gm, "/party").lacks("P11").has("P12").has("P36");
    assert_eq!(board.text().matches("99/100").count(), 25);
    bot.send(&Member::new("p20"), "/party remove:me").publicly("P20");
    bot.send(&gm, "/hp heal 0 who:@p20");
    bot.send(&gm, "/party remove:P21");
    assert!(bot.click(&gm, &board, "Refresh").lacks("P20").lacks("P21").is_in_place());
    bot.send(&Member { channel: 5, ..gm }, "/party").has("no party");
}

#[test]
fn anyone_who_has_used_the_bot_can_be_named_and_anyone_else_picked() {
    let bot = Bot::start();
    let [gm, alice, bob] = members();
    bot.send(&bob.clone().nicknamed("Brom").in_channel(5), "/roll d20");
    for name in ["bob", "@Bob", "brom", "@Brom"] {
        bot.send(&gm, &format!("/hp show who:{name}")).publicly("Brom: 100/100");
    }
    bot.send(&alice.nicknamed("Brom"), "/hp maxhp 9");
    let labels = bot.suggest(&gm, "/hp show who:@br", "who");
    assert_eq!(labels, ["Brom", "Brom (@bob)"]);
    for (label, hp) in labels.iter().zip(["8/9", "99/100"]) {
        bot.send(&gm, &format!("/hp damage 1 who:{label}")).publicly(hp);
    }
    let unknown = bot.send(&gm, "/hp damage 3 who:carol").privately("Nobody here");
    bot.choose(&gm, &unknown, &["@carol"]).publicly("Carol: 97/100");
    bot.send(&gm, "/hp heal 1 @carol").publicly("Carol: 98/100");
    bot.use_app(&bob, "Show HP", &Member::new("carol")).privately("Carol: 98/100");
    bot.send(&bob, "/saved add Axe dice:d20; d12");
    assert_eq!(bot.suggest(&bob, "/hp damage a", "amount"), ["a", "Axe"]);
}

#[test]
fn helping_others_pushes_no_one_out_of_the_party() {
    let bot = Bot::start();
    let [gm, alice, _] = members();
    bot.send(&alice, "/hp temp 1 @bob @carol").publicly("Carol");
    bot.send(&gm, "/party").has("no party");
}
