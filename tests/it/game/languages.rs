use super::*;

#[test]
fn private_replies_follow_the_member_and_public_ones_the_table() {
    let mut bot = Bot::start();
    let [gm, alice, bob] = members();
    let alice = alice.speaking("fr");
    let bob = bob.speaking("de");
    assert_eq!(bot.send(&alice, "/hp damage 7,5").publicly("92,5/100").buttons(), ["Annuler"]);
    bot.send(&bob, "/roll 1").publicly("Bob: **1**");
    bot.send(&gm, "/table language:ko").publicly("언어");
    assert_eq!(
        bot.send(&alice, "/hp damage 1 fire").publicly("화염 피해 1").buttons(),
        ["되돌리기"]
    );
    bot.restart();
    bot.send(&bob, "/hp maxhp 5").publicly("이전 최대치");
    bot.send(&alice, "/hp damage -1").privately("négatifs");
    bot.send(&gm, "/table language:auto");
    bot.send(&alice, "/roll 30d1 feu").publicly("Alice\u{a0}: **30** dégâts de feu");
}

#[test]
fn typed_words_of_every_language_meet() {
    let bot = Bot::start();
    let [_, alice, _] = members();
    bot.send(&alice, "/hp defenses resist:fire, 냉기, necrotique");
    for (amount, left) in [
        ("8 feu", 96),
        ("8 dégâts de froid", 92),
        ("8ㅇ1 화염 치명타", 84),
        ("8[Nécrotique]", 80),
        ("8화염", 76),
    ] {
        bot.send(&alice, &format!("/hp damage {amount}")).publicly(&format!("{left}/100"));
    }
    bot.send(&alice, "/hp damage 2d1 de feu").has("`2d1[feu]`");
    bot.send(&alice, "/condition add empoisonné").has("poisoned");
    bot.send(&alice, "/condition remove 중독 who:moi").publicly("no longer poisoned");
}
