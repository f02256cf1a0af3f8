//! Every offer is a button, which the command that made it accepts.

use super::*;

#[test]
fn a_surprising_reading_is_kept_and_its_button_replaces_it() {
    for (line, kept, button, meant) in [
        ("/hp set -5", "0/50", "Take 5 damage", "35/50"),
        ("/hp set 60", "50/50", "Raise maximum to 60", "48/60"),
        ("/hp maxhp -5", "/1", "Lower it", "40/45"),
        ("/hp maxhp 60", "48/60", "Level up: 50/60", "50/60"),
        ("/hp defenses resist:cold", "cold", "Keep both", "cold, fire"),
    ] {
        let mut table = fight();
        table.say("ann: /hp defenses resist:fire");
        table.say("ann: /hp damage 10");
        let before = table.creatures();
        table.say(&format!("ann: {line}")).has(kept);
        table.refuses(&format!("bo: click {button}"), "someone else's");
        table.say(&format!("ann: click {button}")).has(meant);
        table.refuses(&format!("ann: click {button}"), "already");
        table.say("ann: /undo");
        assert_eq!(table.creatures(), before);
    }
}

#[test]
fn a_saved_attack_with_no_target_offers_to_pick_one() {
    let mut table = fight();
    table.rolling(&[6], "ann: /hp damage greataxe").has("Korga: 40/50");
    table.say("ann: click Pick a target");
    table.say("ann: choose Ogre").has("10 slashing");
    table.say("gm: /hp show who:Korga, Ogre").has("50/50").has("58/68");
}

#[test]
fn ordinary_amounts_are_read() {
    let mut table = fight();
    table.faces = vec![1];
    table.say("ann: /hp defenses resist:slashing");
    for (amount, left) in [
        ("17 (2d10 + 6) piercing damage plus 7 (2d6) fire damage", 40),
        ("4d6 fire damage and 4d6 radiant damage", 42),
        ("Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) Piercing damage.", 47),
        ("1d8+3 [magical slashing]", 48),
        ("7 # fell off a roof", 43),
        ("7 @ann", 43),
    ] {
        table.say(&format!("ann: /hp damage {amount}")).has(&format!("Korga: {left}/50"));
        table.say("ann: /undo");
    }
    table.say("ann: /hp history").has("fell off a roof");
    table.say("gm: /combat add Giant hp:135 (18d10 + 36)").has("135/135");
    table.say("gm: /hp damage 999 who:giant");
    table.refuses("ann: /hp heal 10 who:giant", "dead");
    table.say("gm: /hp heal 10 who:giant").has("bloodied");
    table.say("ann: /roll 1d1[a﹈999﹇fire]");
    table.say("ann: click Take damage").has("49/50");
    assert!(
        !table
            .rolling(&[2], "ann: /roll d20+4 vs 15; 1d6[piercing]")
            .buttons()
            .contains(&"Take damage".into())
    );
    assert_eq!(table.refuses("ann: /hp heal 5 potion", "potion").buttons(), ["5 # potion"]);
    assert_eq!(table.refuses("ann: /hp damage 5 ogre", "ogre").buttons(), ["→ Ogre"]);
    let qualified =
        "ann: /hp defenses resist:bludgeoning, piercing, and slashing from nonmagical attacks";
    assert_eq!(
        table.refuses(qualified, "not tracked").buttons(),
        ["bludgeoning, piercing, slashing"]
    );
    assert!(table.say("ann: /hp temp 50 who:me, Ogre").public().contains("50 temp"));
}

#[test]
fn a_part_of_a_name_is_enough_where_it_can_only_mean_one() {
    let mut table = fight();
    for (typed, whom) in [
        ("gob 1", 1),
        ("g2", 1),
        ("goblins", 2),
        ("gob 1-2", 2),
        ("monsters", 3),
        ("ann", 1),
        ("kor, @bo", 2),
    ] {
        assert_eq!(
            table.say(&format!("ann: /hp show who:{typed}")).text().matches(": ").count(),
            whom,
            "{typed}"
        );
    }
    let which = table.refuses("ann: /hp damage 1 who:gob", "more than one");
    assert_eq!(which.buttons(), ["Goblin Warrior 1", "Goblin Warrior 2", "All 2"]);
    table.refuses("ann: /hp temp 1 who:<@1> <@2>", "has not used the bot");
}

const COMMANDS: &[&str] = &[
    "/roll #",
    "/odds #",
    "/saved add x dice:#",
    "/hp damage #",
    "/hp heal #",
    "/hp set #",
    "/hp maxhp #",
    "/check stealth #",
    "/attack axe # who:ogre",
    "/request #",
    "/hp heal 1 who:#",
    "/combat add #",
    "/hp defenses resist:#",
    "/cast # who:ogre",
];
const SLIPS: &[&str] = &[
    "1d20+5 t6",
    "+d20 + 5",
    "s#2d20",
    "p 3 2d6",
    "2d20+4 d1",
    "3d6p",
    "3d-1",
    "2d6>=5",
    "d66",
    "6d6 half",
    "4d6#4",
    "3d6r!=5",
    "7 fier",
    "5 ogre",
    "5 potion",
    "-5",
    "+5",
    "1,000",
    "50%",
    "gob",
    "Korgo",
    "4d6kq3",
    "t6",
    "ea",
    "firebal",
    "fier",
    "wall",
    "dragon",
];

/// Every slip in every command, by one who may do what is offered.
#[test]
fn each_offer_is_accepted() {
    let mut start = fight();
    let mut refused = Vec::new();
    let mut pressed = 0;
    for name in ["gm", "bo"] {
        start.say(&format!("{name}: /saved add axe dice:d20+5; 1d6 slashing"));
    }
    start.say("bo: /counter add slot 5 max:1");
    // For a smite to follow.
    start.rolling(&[19], "bo: /attack +5 1 who:ogre");
    start.faces.clear();
    for (command, slip) in COMMANDS.iter().flat_map(|it| SLIPS.iter().map(move |slip| (it, slip))) {
        let mut table = start.clone();
        let line = command.replace('#', slip);
        let name =
            if command.contains("combat") || command.starts_with("/hp") { "gm" } else { "bo" };
        let reply = table.run(name, &line).unwrap_or_else(|refusal| *refusal);
        for button in reply.buttons.iter().filter(|it| it.id.starts_with("2:do:")) {
            let action = Action::Control {
                id: button.id.clone(),
                picked: Vec::new(),
                message: carrier(&reply),
            };
            let result = table.clone().answer(name, Request { action, ..request(name, "/help") });
            let cause = result.err().map(|refusal| words(&refusal, Locale::ENGLISH));
            // A spell that was named rightly may still lack its slot.
            let cause = cause.filter(|cause| !cause.starts_with("No slot"));
            refused.extend(cause.map(|cause| format!("{line}, then {}: {cause}", button.id)));
            pressed += 1;
        }
    }
    assert!(refused.is_empty() && pressed > 150, "of {pressed}: {refused:#?}");
}

#[test]
fn a_skill_in_a_roll_is_offered_as_its_check() {
    let mut table = fight();
    for (line, label, total) in [
        ("/roll perception", "Perception", "Perception: 5"),
        ("/r dex save dc 6", "Dexterity", "Success"),
        ("/roll athletics+2 mode:advantage", "Athletics", "Athletics: 21"),
    ] {
        table.refuses(&format!("ann: {line}"), "");
        table.rolling(&[4, 15], &format!("ann: click {label}")).has(total);
    }
    table.refuses("gm: /roll stealth as:ogre", "");
    assert_eq!(table.say("gm: click Stealth").has("Ogre").public(), "");
    table.refuses("ann: /roll insight secret:true", "");
    assert_eq!(table.say("ann: click Insight").public(), "");
    assert!(table.refuses("cy: /roll perception", "neither dice").buttons().is_empty());
}

#[test]
fn a_saved_roll_with_a_saving_throw_is_offered_as_an_action() {
    for dice in ["wis dc 17 2d12 necrotic", "2d12 necrotic wis dc 17", "dc 17 wis 2d12 necrotic"] {
        let mut table = fight();
        let refusal = table.refuses(&format!("bo: /saved add Toll dice:{dice}"), "saving throw");
        assert_eq!(refusal.buttons(), ["Add as an action"]);
        table.say("bo: click Add as an action");
        table.rolling(&[12], "bo: /attack toll who:ogre").has("DC 17");
        table.say("gm: /hp show who:ogre").has("44/68");
        table.rolling(&[20], "bo: /attack toll who:ogre");
        table.say("gm: /hp show who:ogre").has("44/68");
    }
    for dice in ["d20+5 wis dc 17", "3d6 vs 12 # dex", "3d6 dex 12"] {
        fight().say(&format!("bo: /saved add Test dice:{dice}")).has("Saved");
    }
}
