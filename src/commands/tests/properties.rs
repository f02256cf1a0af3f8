//! What holds whatever the table does.

use crate::rules::edition::Edition::Of2024;
use proptest::prelude::*;

use super::*;
use crate::framework::ParamKind;
use crate::health::{Fallen, Life, Mortality};
use crate::rules::book;
use crate::rules::format::EntryKind;
use crate::testing::seeded;

const CHANGES: &[&str] = &[
    "/hp damage # fire",
    "/hp damage #.5",
    "/hp damage 2d6+#[cold] crit",
    "/hp damage # fire save:dex 12",
    "/hp heal #",
    "/hp set #",
    "/hp set 0",
    "/hp maxhp #",
    "/hp maxhp # keep:damage",
    "/hp maxhp # keep:current",
    "/hp init ratio:#%",
    "/hp temp #",
    "/hp defenses resist:fire vulnerable:cold",
    "/hp defenses resist:none immune:fire",
    "/hp deathsave",
    "/hp stabilize",
    "/rest",
    "/condition add concentrating rounds:2",
    "/condition add mood #",
    "/condition add stunned rounds:1 until:start",
    "/condition add exhaustion",
    "/condition remove concentrating",
    "/attack 2x +# 2d6 fire as:Korga",
    "/attack scimitar as:goblins",
    "/cast bless as:Mira",
    "/cast hold person as:Mira",
    "/cast guiding bolt as:Mira",
    "/cast fireball as:Mira",
    "/use rage",
];
const TURNS: &[&str] = &[
    "/combat next",
    "/combat next",
    "/combat next",
    "/combat goto ogre",
    "/combat move Mira initiative:#",
    "/combat remove g1",
    "/combat add Troll",
];
const TARGETS: &[&str] = &["Korga", "Mira", "party", "Ogre", "goblins, Korga", "troll"];

fn line(templates: &'static [&'static str]) -> impl Strategy<Value = String> {
    (prop::sample::select(templates), 0..30u8)
        .prop_map(|(line, n)| line.replace('#', &n.to_string()))
}

fn change() -> impl Strategy<Value = String> {
    (line(CHANGES), prop::sample::select(TARGETS))
        .prop_map(|(line, who)| format!("{line} who:{who}"))
}

fn evening(length: usize) -> impl Strategy<Value = Vec<String>> {
    prop::collection::vec(prop_oneof![2 => change(), 1 => line(TURNS)], 1..length)
}

fn table(fifth_edition: bool) -> Memory {
    let mut table = fight();
    table.say(if fifth_edition { "gm: /table rules:5e" } else { "gm: /table rules:basic" });
    table
}

/// The creatures, and the fight without what it keeps for Back.
fn state(table: &mut Memory) -> (Vec<(String, Creature)>, String) {
    (table.creatures(), table.say("gm: /combat show").text())
}

/// `hp damage` of `/hp damage 3 who:Mira`.
fn command_of(line: &str) -> String {
    let Action::Command { path, .. } = request("gm", line).action else { unreachable!() };
    path
}

#[test]
fn undo_and_back_restore_every_earlier_state() {
    let tally = Tally::default();
    proptest!(seeded(48), |(fifth: bool, lines in evening(20), by_button: bool)| {
        let mut table = table(fifth);
        let mut states = Vec::new();
        for line in lines {
            let before = state(&mut table);
            if let Ok(reply) = table.run("gm", &line) {
                if Said(reply).buttons().contains(&"GM: the rest".to_owned()) {
                    table.say("gm: click GM: the rest");
                }
                states.push((before, line));
            }
        }
        while let Some((before, line)) = states.pop() {
            let is_back = by_button && line == "/combat next";
            if state(&mut table) != before {
                tally.count(&if is_back { "combat back".to_owned() } else { command_of(&line) });
            }
            table.say(if is_back { "gm: /combat back" } else { "gm: /undo" });
            prop_assert_eq!(state(&mut table), before, "{}", line);
        }
    });
    for command in ["hp damage", "hp maxhp", "condition add", "cast", "combat next", "combat back"]
    {
        tally.expect(command, 10);
    }
    for command in ["attack", "hp set", "hp temp", "combat add", "combat move", "combat remove"] {
        tally.expect(command, 3);
    }
}

#[test]
fn undo_restores_the_state_before_any_spell_of_the_book_and_all_that_it_set_off() {
    const AFTER: &[&str] = &[
        "/combat next",
        "/combat next",
        "/attack axe as:Korga who:ogre",
        "/attack greatclub as:ogre who:Korga",
        "/hp damage 60 fire who:Korga, Mira",
        "/condition remove concentrating who:Mira",
        "/rest who:Korga",
    ];
    let tally = Tally::default();
    let mut lasting =
        book::all(Of2024, EntryKind::Spell).map(|page| page.activity()).collect::<Vec<_>>();
    lasting.retain(|it| it.lasts.is_some() && it.choices.is_empty() && it.affects_targets());
    let cast = (prop::sample::select(lasting), prop::sample::select(&["Korga", "Ogre"][..]))
        .prop_map(|(spell, who)| format!("/cast {} as:Mira level:0 who:{who}", spell.name));
    let after = prop::sample::select(AFTER).prop_map(str::to_owned);
    let lines = prop::collection::vec(prop_oneof![cast, after], 4..12);
    let start = fight();
    proptest!(seeded(40), |(lines in lines)| {
        let mut table = start.clone();
        let mut states = Vec::new();
        for line in lines {
            let before = state(&mut table);
            let Ok(reply) = table.run("gm", &line) else { continue };
            let buttons = Said(reply).buttons();
            if buttons.contains(&"GM: the rest".to_owned()) {
                table.say("gm: click GM: the rest");
            }
            if buttons.contains(&"Undo".to_owned()) || line == "/combat next" {
                states.push((before, line));
            }
        }
        while let Some((before, line)) = states.pop() {
            if table.creatures() != before.0 {
                tally.count(&command_of(&line));
            }
            table.say("gm: /undo");
            prop_assert_eq!(state(&mut table), before, "{}", line);
        }
    });
    tally.expect("cast", 60);
    for command in ["attack", "combat next", "hp damage"] {
        tally.expect(command, 8);
    }
}

fn calls_for_a_save(line: &str) -> bool {
    ["save:", "hold person", "fireball"].iter().any(|it| line.contains(it))
}

/// What everyone sees of an evening with one more monster, which is called Secret.
fn public_text(secrets: [&str; 2], evening: &[(&str, String)], tally: &Tally) -> String {
    let [numbers, defenses] = secrets;
    let mut table = fight();
    table.say(&format!("gm: /combat add Secret {numbers} initiative:12"));
    table.say(&format!("gm: /hp defenses {defenses} who:Secret"));
    table.say("gm: /condition add concentrating who:Secret");
    let looks = ["/hp history who:Secret", "/hp show who:Secret", "/combat show", "/undo"];
    let mut public = String::new();
    for (at, (name, line)) in evening.iter().enumerate() {
        // Whether it is hit and whether it saves are plain to see, so the dice leave no doubt.
        let (face, case) = match at % 2 {
            0 if calls_for_a_save(line) => (2, "a failed save".to_owned()),
            _ if calls_for_a_save(line) => (19, "a successful save".to_owned()),
            _ => (19, command_of(line)),
        };
        table.faces = vec![face];
        let mut seen = |line| Said(table.run(name, line).unwrap_or_else(|it| *it)).public();
        let answer = seen(line);
        if answer.contains("Secret") {
            tally.count(&case);
        }
        public += &answer;
        public += &seen(looks[at % looks.len()]);
    }
    public.replace("🟢 healthy", "").replace("🟡 hurt", "")
}

#[test]
fn two_monsters_that_differ_only_in_their_secrets_give_the_same_public_text() {
    let tally = Tally::default();
    let name = prop::sample::select(&["ann", "bo", "gm", "gm"][..]);
    proptest!(seeded(48), |(lines in evening(25), names in prop::collection::vec(name, 25))| {
        // New hit points show in its health word.
        let sets_hp = |line: &String| ["hp set", "hp maxhp", "hp init"].contains(&&*command_of(line));
        let at_secret = |line: String| {
            ["who:Ogre", "who:troll", "who:party"].iter().fold(line, |line, who| line.replace(who, "who:Secret"))
        };
        let lines = lines.into_iter().filter(|line| !sets_hp(line)).map(at_secret);
        let evening: Vec<_> = names.into_iter().zip(lines).collect();
        let one = ["hp:9000 ac:5 like:Bandit", "immune:fire resist:cold"];
        let other = ["hp:70000 ac:12 like:Spy", "vulnerable:fire, radiant"];
        prop_assert_eq!(public_text(one, &evening, &tally), public_text(other, &evening, &tally));
    });
    for case in ["a failed save", "a successful save", "hp damage", "attack", "condition add"] {
        tally.expect(case, 6);
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn no_evening_breaks_the_rules_or_loses_the_turn(
        fifth: bool,
        lines in evening(50),
        names in prop::collection::vec(prop::sample::select(&["ann", "bo", "gm", "gm"][..]), 50),
    ) {
        let mut table = table(fifth);
        for (line, name) in lines.iter().zip(names) {
            let _ = table.run(name, if line.ends_with('7') { "/undo" } else { line });
            for (_, Creature { vitals, .. }) in table.creatures() {
                prop_assert!(vitals.max_health() >= 1.0 && vitals.temp() >= 0.0);
                prop_assert!((0.0..=vitals.max_health()).contains(&vitals.health()));
                if let Life::Fallen(Fallen::Dying { successes, failures }) = vitals.life(Mortality::DeathSaves) {
                    prop_assert!(successes < 3 && failures < 3);
                }
            }
            let board = table.say("gm: /combat show").text();
            prop_assert!(board.contains("'s turn") && board.matches('▶').count() <= 1, "{}", board);
        }
    }

    #[test]
    fn an_amended_attack_leaves_what_one_made_that_way_would(
        (first, second, die) in (1..=20u32, 1..=20u32, 1..=4u32),
        hp in 1..40u8,
        way in 0..4usize,
    ) {
        let (amendment, typed) = [("Advantage", "axe adv"), ("Disadvantage", "axe dis"), ("+1d4", "axe+1d4"), ("+ smite", "axe+smite")][way];
        let mut table = fight();
        for line in ["ann: /saved add smite dice:2d8 radiant", "bo: /cast bless who:Mira", &format!("gm: /hp set {hp} who:Mira")] {
            table.say(line);
        }
        let mut direct = table.clone();
        let damage = [die; 8];
        let late: &[u32] = &[vec![second], vec![second], vec![die], vec![]][way];
        direct.rolling(&[&[first], late, &damage].concat(), &format!("gm: /attack {typed} who:Mira as:Korga"));
        table.rolling(&[&[first][..], &damage].concat(), "gm: /attack axe who:Mira as:Korga");
        if way < 3 || first + 7 >= 12 {
            table.say("gm: click Amend");
            table.rolling(&[late, &damage].concat(), &format!("gm: choose {amendment}"));
        }
        prop_assert_eq!(table.creatures(), direct.creatures());
    }
}

/// Every option that takes text, with a line that gives the command's other options.
fn text_options() -> Vec<(&'static str, &'static str)> {
    let options = FEATURES.commands().flat_map(|command| {
        let texts = command.params.iter().filter(|param| matches!(param.kind, ParamKind::Text));
        texts.map(|param| (command.examples[0], param.name))
    });
    options.collect()
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn any_text_in_any_option_gets_an_answer(
        (example, option) in prop::sample::select(text_options()),
        text in r"([0-9]{1,22}|[-+,.%#;@<>\[\]` d]|fire|Orc|party|crit|é|불|\PC){0,7}",
    ) {
        let mut request = request("gm", example);
        let Action::Command { path, options } = &mut request.action else { unreachable!() };
        options.retain(|(name, _)| name != option);
        options.push((option.to_owned(), crate::request::Value::Text(text.clone())));
        let suggest = Action::Suggest { path: path.clone(), option: option.to_owned(), typed: text, options: Vec::new() };
        for action in [request.action.clone(), suggest] {
            request.action = action;
            let mut table = table(true);
            match run(&mut Context::new(&request, &mut table, Dice::new(Some(crate::dice::ScriptedDice::new([2, 1]))), 0)) {
                Ok(Response::Reply(reply)) | Err(Stop::Refusal(reply)) => {
                    prop_assert!(Locale::all().all(|locale| !words(&reply, locale).trim().is_empty()));
                }
                Ok(Response::Choices(choices)) => prop_assert!(choices.len() <= 25),
                Ok(Response::Heavy(..)) => {}
                Err(Stop::NotLoaded) => prop_assert!(false, "everything is in memory"),
            }
        }
    }
}
