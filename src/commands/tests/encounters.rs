//! `/encounter`

use super::*;

/// Korga of level 5 and Mira of level 3, whose budgets are 650, 975 and 1,500, and Cy with no sheet.
fn party() -> Memory {
    Memory::prepared(&[
        ("ann", "/character new Korga class:barbarian level:5"),
        ("bo", "/character new Mira class:wizard level:3"),
        ("Cy", "/hp damage 1"),
    ])
}

fn suggested(table: &mut Memory, name: &str, typed: &str) -> Vec<String> {
    let mut request = request(name, "/help");
    request.actor.manages = name == "gm";
    request.action = Action::Suggest {
        path: "encounter show".to_owned(),
        option: "monsters".to_owned(),
        typed: typed.to_owned(),
        options: Vec::new(),
    };
    let mut cx = Context::new(&request, table, Dice::new(None), 0);
    let Ok(Response::Choices(choices)) = run(&mut cx) else { panic!("no choices") };
    choices.into_iter().map(|it| it.value).collect()
}

fn pick(table: &mut Memory, menu: usize, label: &str) -> Said {
    let shown = &mut table.shown.last_mut().unwrap().1;
    shown.menus = vec![shown.menus[menu].clone()];
    table.say(&format!("gm: choose {label}"))
}

#[test]
fn xp_is_set_against_the_budget_of_those_who_have_a_level() {
    let mut table = party();
    let shown = table.say("gm: /encounter show two ogres").has("900 XP").has("Moderate");
    let shown = shown.has("Low 650 · moderate 975 · high 1500").has("level: Cy").lacks("2024");
    assert_eq!(shown.public(), "");
    table
        .say("gm: /encounter show aboleth")
        .has("5900 XP")
        .has("7200 XP in its lair")
        .has("Beyond");
    table.say("gm: /encounter show aboleth in its lair").has("Encounter · 7200 XP");
    table.say("gm: /table edition:2014");
    table.say("gm: /encounter show 3 wolves").has("150 XP").has("Low difficulty").has("2024");
    Memory::default().say("gm: /encounter show ogre").has("450 XP").has("no budget");
}

#[test]
fn the_figures_follow_the_menus() {
    let mut table = party();
    table.say("gm: /encounter show ogre, wolf");
    assert!(pick(&mut table, 0, "Ogre").has("950 XP").has("Moderate").0.is_step);
    pick(&mut table, 0, "Dire Wolf").has("1150 XP").has("High");
    pick(&mut table, 1, "Wolf").has("1100 XP");
    pick(&mut table, 2, "Ogre: one turn").has("2 Ogre (group), Dire Wolf");
}

#[test]
fn a_slip_in_one_name_keeps_the_rest_of_the_list() {
    let mut table = party();
    table.refuses("gm: /encounter show troll, 4 goblins (group)", "several");
    table.say("gm: click Goblin Boss").has("Troll, 4 Goblin Boss (group)");
    table.refuses("gm: /encounter show 2 orge zombie, troll", "No monster");
    table.say("gm: click Ogre Zombie").has("2 Ogre Zombie, Troll");
    table.refuses("gm: /encounter show troll, 2 undead cr 2", "Which");
    table.say("gm: click Ghast").has("Troll, 2 Ghast");
    table.refuses("gm: /encounter show cr 99", "that CR");
    table.refuses("gm: /encounter show undead", "Which");
    table.refuses("gm: /encounter show 70 ogres", "60");
    table.say("gm: /encounter save Bridge monsters:troll");
    table.refuses("gm: /encounter show Brige", "No monster");
    table.say("gm: click Bridge").has("Troll");
    table.say("gm: /encounter show deux loups, Ghast · CR 2 undead").has("2 Loup, Ghast");
}

#[test]
fn autocomplete_finds_the_last_item_by_name_rating_and_type() {
    let mut table = party();
    let undead = ["Ghast", "Minotaur Skeleton", "Ogre Zombie", "Will-o'-Wisp"];
    assert_eq!(suggested(&mut table, "gm", "cr 2 undead"), undead);
    assert_eq!(suggested(&mut table, "gm", "morts-vivants fp 2"), undead);
    let mut has = |typed: &str, choice: &str| {
        let choices = suggested(&mut table, "gm", typed);
        assert!(choices.iter().any(|it| it == choice), "{typed}: {choices:?}");
    };
    has("troll, 3 cr 1/4 undead", "troll, 3 Zombie");
    has("troll and two ogr", "troll and 2 Ogre Zombie");
    has("troll, 2 ", "troll, 2 Aboleth");
    has("oozes", "Black Pudding");
    assert_eq!(suggested(&mut table, "gm", "troll, 2 ogres")[0], "troll, 2 ogres");
}

#[test]
fn saved_encounters_are_the_gms_secret() {
    let mut table = party();
    table.say(
        "gm: /monster import text:Salt and Pepper AC 12 HP 9 CR 1. Bite: +4 to hit, 1d6 piercing",
    );
    table.say("gm: /encounter save Ambush monsters:2 salt and pepper, ogre").has("850 XP");
    assert_eq!(suggested(&mut table, "gm", "amb")[0], "Ambush");
    assert!(!suggested(&mut table, "ann", "").contains(&"Ambush".to_owned()));
    assert!(suggested(&mut table, "ann", "cr 1 salt").is_empty());
    table.refuses("ann: /encounter list", "GM");
    table.refuses("ann: /encounter remove Ambush", "GM");
    table.refuses("ann: /encounter start Ambush", "No monster");
    assert!(
        table
            .documents
            .iter()
            .all(|(key, it)| !key.contains("encounter") || it.people().is_empty())
    );
    table.say("gm: /encounter start ambush");
    table.refuses("ann: /encounter show ogre", "GM");
    table.refuses("ann: /encounter start ogre", "GM");
}

#[test]
fn a_channels_gm_has_encounters_of_their_own() {
    let mut table = party();
    table.say("gm: /encounter save Bridge monsters:troll");
    table.say("gm#2: /table gm:@dee here:true");
    table.say("dee#2: /encounter list").has("No encounter");
    table.say("dee#2: /encounter save Bridge monsters:ogre").lacks("Troll");
    table.say("gm: /encounter show Bridge").has("Troll");
    table.say("dee#2: /encounter show Bridge").has("Ogre");
}

#[test]
fn replacing_or_removing_one_loses_nothing() {
    let mut table = party();
    table.say("gm: /encounter save Bridge monsters:troll");
    table.say("gm: /encounter save bridge monsters:ogre").has("It was Troll");
    table.say("gm: click Undo");
    table.say("gm: /encounter remove Bridge").has("Troll");
    table.say("gm: /encounter list").has("No encounter");
    table.say("gm: click Undo");
    table.say("gm: /encounter show wolf");
    table.say("gm: click Save").has("Encounter 1");
    table.say("gm: click Save");
    table.say("gm: /encounter list").has("2 of 100").has("Bridge: Troll");
    table.say("gm: choose Bridge").has("Bridge · 1800 XP");
    (3..=100)
        .for_each(|number| drop(table.say(&format!("gm: /encounter save E{number} monsters:rat"))));
    table.refuses("gm: /encounter save More monsters:rat", "100");
}

#[test]
fn one_press_starts_the_fight_once_and_one_undo_takes_it_back() {
    let mut table = party();
    let before = table.creatures();
    table.say(
        "gm: /encounter save Camp monsters:spy (hidden), 3 wolves (group), spy, aboleth (lair)",
    );
    let started = table.say("gm: click Start the fight").has("6 monsters");
    let public = started.public();
    assert!(public.contains("Wolf: 1") && public.matches("Spy").count() == 1, "{public}");
    assert!(!public.contains("Spy 2"), "{public}");
    table.refuses("gm: click Start the fight", "already");
    table.say("gm: /undo");
    table.refuses("gm: /combat show", "no fight");
    assert_eq!(table.creatures(), before);

    table.say("gm: click Start the fight");
    table.say("gm: /encounter show 2 wolves");
    assert_eq!(table.say("gm: click Add to the fight").public(), "");
    table.say("gm: /combat show").has("Wolf 5");
    table.refuses("gm: /encounter start 55 rats", "60");
    table.say("gm: /undo").lacks("Wolf 5").has("Aboleth");
}
