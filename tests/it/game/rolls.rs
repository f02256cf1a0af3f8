use super::*;

#[test]
fn a_roll_shows_who_what_each_die_and_the_total() {
    let bot = Bot::start();
    let [_, alice, _] = members();
    bot.send(&alice, "/roll 3d1+2 adv ambush")
        .publicly("Alice: **5** · ambush\n-# `3d1+2 adv`")
        .has("~~")
        .has("**5**");
    bot.send(&alice, "/r 2d1 mode:disadvantage").has("`2d1 dis`");
    bot.send(&alice, "/roll 2d1-5").has("**0**").has("-3 → 0");
    bot.send(&alice, "/roll 1d1 stairs\\").has("stairs\\\\\n");
    bot.send(&alice, "/roll 2d1*3*4 a**b**c").has("a\\*\\*b\\*\\*c").has("**24**");
    let slip = bot.send(&alice, "/roll 4d1kq3").privately("`4d1`👉`kq3`");
    bot.click(&alice, &slip, "4d1kh3").publicly("**3**");
    bot.click(&alice, &bot.send(&alice, "/roll p 1d20"), "1d20 secret").privately("**");
}

#[test]
fn a_long_roll_loses_detail_but_never_a_total() {
    let bot = Bot::start();
    let [_, alice, _] = members();
    let many_parts = vec!["99d1000000 a_*_*"; 50].join(";");
    let long_comment = format!("450d1000 a{}", "*`".repeat(490));
    let total = regex::Regex::new(r"\*\*\d+\*\*").unwrap();
    let long_sum = vec!["d1000000"; 110].join("+");
    for (formula, results) in [
        ("450d1000", 1),
        ("50x 100d1000000 adv", 50),
        (&many_parts, 50),
        (&long_comment, 1),
        (&long_sum, 1),
    ] {
        let text = bot.send(&alice, &format!("/roll {formula}")).publicly("").text();
        assert_eq!(total.find_iter(&text).count(), results, "{text}");
    }
}

#[test]
fn again_rolls_as_whoever_presses_even_after_a_restart() {
    let mut bot = Bot::start();
    let [_, alice, bob] = members();
    let long = format!("{} a _quiet_ step", vec!["1d1"; 40].join("+"));
    let rolls = [("2d1+1 sneak", "**3**", "sneak"), (&long, "**40**", "a _quiet_ step")];
    let replies = rolls.map(|(formula, ..)| {
        bot.send(&alice.clone().nicknamed("`Al`ice"), &format!("/roll {formula}"))
    });
    bot.restart();
    for (reply, (_, total, comment)) in replies.iter().zip(rolls) {
        bot.click(&bob, reply, "Again").publicly("Bob: ").has(total).has(comment);
        bot.click(&bob, reply, "Odds").privately("better than");
    }
    let unholdable = bot.send(&alice, &format!("/roll 1d1 {} `x`", "word ".repeat(30)));
    bot.click(&bob, &unholdable, "Again").publicly("word word");
}

#[test]
fn reveal_posts_that_very_roll_once() {
    let mut bot = Bot::start();
    let [_, alice, bob] = members();
    let secret = bot.send(&alice, "/roll 9d1000000 a*b secret").privately("**");
    bot.send(&alice, "/roll d20 secret:true").privately("**");
    let second = bot.click(&alice, &secret, "Again").privately("Try number 2");
    assert!(second.is_in_place());
    bot.click(&alice, &bot.click(&alice, &second, "Again"), "Reveal").publicly("Try number 3");
    bot.click(&bob, &secret, "Reveal").privately("someone else's");
    bot.click(&alice, &secret, "Reveal").publicly(&secret.text());
    bot.restart();
    bot.click(&alice, &secret, "Reveal").privately("already");
}

#[test]
fn a_fireball_is_one_tap_for_each_player() {
    let bot = Bot::start();
    let [gm, alice, bob] = members();
    bot.send(&bob, "/hp defenses resist:fire");
    let fireball = bot.send(&gm, "/roll 27d1 fire");
    bot.click(&alice, &fireball, "Take damage").publicly("73/100");
    bot.click(&alice, &fireball, "Take half").privately("already");
    bot.click(&bob, &fireball, "Take half").publicly("94/100");
    bot.send(&alice, "/undo");
    bot.click(&alice, &fireball, "Take half").publicly("87/100");
    let cure = bot.send(&gm, "/roll 2d1+1[healing]");
    bot.click(&alice, &cure, "Heal").publicly("90/100");
    bot.click(&alice, &cure, "Heal").privately("already");
    for plain in [
        "8d6",
        "d20+5 fire bolt",
        "d20+1d4[bless]",
        "8d6 fire secret",
        "d20+3 Force",
        "d8[slashing]+2d6 fire",
    ] {
        assert!(
            !bot.send(&gm, &format!("/roll {plain}")).buttons().contains(&"Take damage".to_owned()),
            "{plain}"
        );
    }
}

#[test]
fn saved_rolls_belong_to_one_member_in_one_server() {
    let mut bot = Bot::start();
    let [_, alice, bob] = members();
    bot.send(&alice, "/saved add Long Sword dice:1d20+7; 1d1+4[slashing]").privately("Saved");
    bot.send(&alice, "/saved add 불 화살 dice:4d1 fire");
    bot.send(&alice, "/saved add smite dice:2d1");
    bot.send(&alice, "/saved add smite dice:smite+1").has("replaces");
    for name in ["d20", "adv", "2d6 fire"] {
        bot.send(&alice, &format!("/saved add {name} dice:1")).privately("cannot be a name");
    }
    bot.send(&alice, "/saved add broken dice:2d").privately("👉");
    bot.send(&alice, "/saved add broken dice:1d6/(1-1)").privately("zero");
    bot.restart();
    bot.send(&alice, "/roll long sword adv").has("`1d20+7 adv`").has("**5**");
    bot.send(&alice, "/roll SMITE+2 crit").has("**7**");
    bot.send(&alice, "/hp defenses resist:fire");
    bot.send(&alice, "/hp damage long sword crit").publicly("94/100");
    bot.send(&alice, "/hp damage 불 화살").publicly("92/100");
    bot.send(&alice, "/hp damage long sword + 4d1 fire").publicly("85/100");
    bot.send(&alice, "/hp damage long sword fire").privately("of each type");
    bot.send(&alice, "/hp damage smite goblin").privately("`goblin`");
    bot.send(&bob, "/roll smite").privately("");
    bot.send(&alice.clone().in_server(1), "/saved list").has("no saved rolls");
    assert_eq!(
        bot.send(&alice, "/saved remove smiet").privately("no saved roll").buttons(),
        ["smite"]
    );
    bot.send(&alice, "/saved remove Smite");
    bot.send(&alice, "/saved list").has("(2)").lacks("smite");
}

#[test]
fn a_hundred_saved_rolls_are_the_most_and_can_all_be_listed() {
    let bot = Bot::start();
    let [_, alice, _] = members();
    let name = "n".repeat(46);
    let formula = vec!["1d6"; 50].join("+");
    for number in 100..200 {
        bot.send(&alice, &format!("/saved add {name}{number} dice:{formula}")).has("Saved");
    }
    bot.send(&alice, "/saved add extra dice:1").privately("100 saved rolls");
    assert_eq!(bot.send(&alice, "/saved list").text().matches(&name).count(), 100);
}

#[test]
fn autocomplete_offers_what_was_typed_then_saved_then_recent() {
    let bot = Bot::start();
    let [_, alice, _] = members();
    bot.send(&alice, "/saved add Stealth dice:d20+9");
    for line in ["/roll d20 stealthy", "/roll 2d6", "/roll d20 steal secret"] {
        bot.send(&alice, line);
    }
    assert_eq!(bot.suggest(&alice, "/roll dice:ste", "dice"), ["ste", "Stealth", "d20 stealthy"]);
    assert_eq!(bot.suggest(&alice, "/roll dice:", "dice"), ["Stealth", "2d6", "d20 stealthy"]);
    assert!(bot.suggest(&alice, &format!("/roll dice:{}", "1".repeat(101)), "dice").is_empty());
    assert_eq!(bot.suggest(&alice, "/hp defenses resist:fire, co", "resist"), ["fire, cold"]);
}

#[test]
fn a_line_break_is_a_semicolon_and_never_starts_a_line_of_the_reply() {
    let bot = Bot::start();
    let [_, alice, _] = members();
    bot.send(&alice, "/roll 2d1\n3d1").has("**2**").has("**3**");
    bot.send(&alice, "/roll 2d1 # a\n🎲 Bob").lacks("\n🎲");
    bot.send(&alice, "/condition add a\n🎲 Bob").lacks("\n🎲");
}
