use super::*;
use crate::transcript;

const KORGA: &str = "/character new Korga class:barbarian level:5 scores:16 14 14 8 12 10";
const FOUNDRY: &str = include_str!("../../../src/rules/import/tests/foundry.json");

fn upload(bot: &Bot, who: &Member, file: &[u8]) -> Reply {
    let mut event = bot.event(who, "/character import file:a.json");
    bot.discord.attach(&mut event, "file", "a.json", file);
    bot.deliver(&event).wait()
}

fn import(bot: &Bot, who: &Member, file: &str) -> Reply {
    bot.click(who, &upload(bot, who, file.as_bytes()), "Confirm")
}

#[test]
fn a_name_and_a_few_taps_make_a_playable_character() {
    let bot = Bot::start();
    let [_, alice, _] = members();
    let mut sheet = bot.send(&alice, "/character new Vex").privately("8/8");
    for picks in [&["Rogue"][..], &["Level 5"], &["Stealth", "Arcana"], &["Stealth"]] {
        sheet = bot.choose(&alice, &sheet, picks);
        assert!(sheet.is_in_place());
    }
    sheet.has("Vex · Rogue 5").has("Arcana +5, Stealth +8").has("Shortsword: +5 to hit");
    bot.assert_hp(&alice, "33/33");
    bot.send(&alice, "/undo");
    bot.send(&alice, "/character show").privately("Stealth +5");

    let given = bot.send(&alice, "/character new Tor hp:30");
    bot.choose(&alice, &given, &["Fighter"]).has("30/30");
    bot.send(&alice, "/character new tor").privately("Another character");
    bot.send(&alice, "/character new Al scores:15 14").privately("six scores");
}

#[test]
fn a_new_level_adds_its_hp_and_keeps_the_damage() {
    let bot = Bot::start();
    let [gm, alice, bob] = members();
    bot.send(&alice, KORGA);
    bot.send(&alice, "/hp maxhp 52");
    bot.send(&alice, "/hp damage 12");
    let edited = bot.send(&alice, "/character edit level 6").publicly("49/61").has("Rage 3 → 4");
    bot.click(&alice, &edited, "Undo").has("40/52");
    bot.send(&alice, "/character edit ac 17, luck 3").privately("nothing changed");
    bot.send(&bob, "/character edit ac 1 who:Korga").privately("Korga");
    bot.send(&bob, "/character show Korga").privately("Barbarian 5").has("AC 14");
    bot.send(&gm, "/character edit ac 17 who:Korga").publicly("AC 14 → 17");
    assert!(
        bot.suggest(&alice, "/character edit dex 16, a", "what").contains(&"dex 16, AC 17".into())
    );
}

#[test]
fn what_a_member_had_before_is_their_first_character() {
    let bot = Bot::start();
    let [_, alice, _] = members();
    bot.send(&alice, "/hp maxhp 38");
    bot.send(&alice, "/hp damage 8");
    bot.send(&alice, "/character show").privately("has no sheet");
    bot.send(&alice, "/character edit name Thorn, fighter 4")
        .publicly("Thorn: 30/38")
        .has("Alice → Thorn");
    bot.send(&alice, KORGA);
    let list = bot.send(&alice, "/character list").privately("Thorn: Fighter 4 · 30/38");
    bot.choose(&alice, &list, &["Thorn"]).has("▶️ Thorn");
    bot.assert_hp(&alice, "30/38");
}

#[test]
fn counters_refuse_what_is_not_there_and_rests_give_back_what_they_should() {
    let bot = Bot::start();
    let [_, alice, _] = members();
    bot.send(&alice, KORGA);
    for add in ["Ki max:9 reset:short", "Wish max:1 reset:never", "slot 2 max:2"] {
        bot.send(&alice, &format!("/counter add {add}")).publicly("Korga");
    }
    bot.send(&alice, "/use rage amount:4").privately("too few left: Rage ●●●");
    bot.send(&alice, "/use rage amount:-1").privately("not spent");
    bot.send(&alice, "/use ki amount:4").privately("Ki 5 of 9");
    for spent in ["rage amount:3", "wish", "Slot 2 · ●●"] {
        bot.send(&alice, &format!("/use {spent}")).privately("○");
    }
    assert_eq!(bot.suggest(&alice, "/use sl", "name"), ["Slot 2 · ●○"]);
    bot.send(&alice, "/shortrest").publicly("Rage ●○○ · Ki 9 of 9").lacks("Slot");
    let rest = bot.send(&alice, "/rest").publicly("Rage ●●● · Slot 2 ●●");
    bot.send(&alice, "/use wish").privately("too few");
    bot.click(&alice, &rest, "Undo").has("Rage ●○○ · Slot 2 ●○");
    bot.send(&alice, "/counter remove ki").publicly("Ki removed");
    let sheet = bot.send(&alice, "/character show").has("Slot 2 ●○").lacks("Ki");
    bot.choose(&alice, &sheet, &["Rage ●○○"]).publicly("Rage ○○○");
}

#[test]
fn hit_dice_are_spent_under_the_rests_message() {
    let bot = Bot::start();
    let [gm, alice, bob] = members();
    // With this Con a d6 comes to 1 at the most.
    bot.send(&alice, "/character new Mira class:wizard level:2 scores:8 8 1 16 8 8 hp:10");
    bot.send(&bob, KORGA);
    bot.send(&alice, "/hp damage 5");
    let alone = bot.send(&alice, "/shortrest");
    bot.click(&bob, &alone, "Hit die").privately("Mira");
    let spent = bot.click(&alice, &alone, "Hit die").has("6/10").has("●○");
    assert!(spent.is_in_place());

    let asked = bot.send(&gm, "/shortrest").privately("no character");
    let party = bot.click(&gm, &asked, "Rest the party").publicly("Korga").lacks("Gm");
    bot.click(&bob, &party, "Hit die").privately("full HP");
    let spent = bot.choose(&gm, &party, &["Mira"]).has("7/10").has("Korga: 50/50");
    bot.click(&alice, &spent, "Hit die").privately("no such hit die left");
    bot.click(&gm, &spent, "Undo").has("6/10");
    bot.send(&alice, "/rest").has("Hit dice (d6) ●●");
}

#[test]
fn an_import_is_shown_first_and_a_second_one_keeps_what_happened_since() {
    let bot = Bot::start();
    let [_, alice, _] = members();
    let shown = upload(&bot, &alice, FOUNDRY.as_bytes()).privately("not attuned: Cloak");
    bot.send(&alice, "/character list").has("no character yet");
    bot.click(&alice, &shown, "Confirm").has("You now play Brann");
    bot.click(&alice, &shown, "Confirm").privately("saved already");
    bot.send(&alice, "/hp damage 20 cold").has("53/63");
    bot.send(&alice, "/use slot 1");
    bot.send(&alice, "/character edit name Bran, ac 19");

    let higher = FOUNDRY
        .replace(r#""levels": 5"#, r#""levels": 6"#)
        .replace(r#""5": 9"#, r#""5": 9, "6": 4"#);
    import(&bot, &alice, &higher).has("Bran · Ranger 6").has("63/73 · AC 19").has("Slot 1 ●●●○");
    bot.send(&alice, "/undo").has("53/63");
    upload(&bot, &alice, b"%PDF-1.7").privately("PDF");
}

#[test]
fn an_export_brings_a_character_to_another_server() {
    let bot = Bot::start();
    let [_, alice, bob] = members();
    bot.send(&alice, KORGA);
    bot.send(&alice, "/hp maxhp 55");
    bot.send(&bob, "/character export Korga").privately("Korga").lacks("The sheet of");
    let (_, file, _) = bot.send(&alice, "/character export").file().unwrap();
    let elsewhere = alice.clone().in_server(1);
    import(&bot, &elsewhere, std::str::from_utf8(&file).unwrap());
    assert_eq!(
        bot.send(&elsewhere, "/character show").text(),
        bot.send(&alice, "/character show").text()
    );
}

#[test]
fn an_import_that_waits_is_exported_and_erased_with_the_rest() {
    let bot = Bot::start();
    let [_, alice, _] = members();
    let shown = upload(&bot, &alice, FOUNDRY.as_bytes());
    let data = || String::from_utf8(bot.send(&alice, "/data export").file().unwrap().1).unwrap();
    assert!(data().contains("Brann"));
    bot.click(&alice, &bot.send(&alice, "/data forget"), "Confirm");
    assert!(!data().contains("Brann"));
    bot.click(&alice, &shown, "Confirm").privately("Upload the file again");
}

#[test]
fn deleting_asks_first_and_an_old_button_spares_a_new_character() {
    let bot = Bot::start();
    let [_, alice, bob] = members();
    bot.send(&alice, KORGA);
    let asked = bot.send(&alice, "/character delete kor").privately("Delete Korga");
    bot.click(&bob, &asked, "Confirm").lacks("deleted");
    bot.assert_hp(&alice, "50/50");
    bot.click(&alice, &asked, "Confirm").has("Korga is deleted");
    bot.send(&alice, "/character list").has("no character yet");
    bot.send(&alice, KORGA);
    bot.click(&alice, &asked, "Confirm").privately("was not deleted");
}

/// `ann#2` speaks in the second campaign's channel, and `ann#thread` in a thread of that.
#[test]
fn two_campaigns_in_one_server_across_a_restart() {
    let mut bot = Bot::start();
    let mut last = None::<Reply>;
    transcript::check("tests/transcripts/campaigns.txt", |typed| {
        let Some((speaker, line)) = typed.split_once(": ") else {
            bot.restart();
            return String::new();
        };
        let (name, place) = speaker.split_once('#').unwrap_or((speaker, ""));
        let first = if name == "gm" { Member::new(name).manager() } else { Member::new(name) };
        let member = match (place, first.in_channel(first.channel + 1)) {
            ("", _) => first,
            ("thread", second) => second.in_thread(),
            (_, second) => second,
        };
        let reply = last.insert(match (line.split_once(' '), &last) {
            (Some(("click", label)), Some(on)) => bot.click(&member, on, label),
            (Some(("choose", list)), Some(on)) => {
                bot.choose(&member, on, &list.split(", ").collect::<Vec<_>>())
            }
            _ => bot.send(&member, line),
        });
        reply.transcribed()
    });
}
