//! Spells that a table or a sheet has written out.

use super::*;

#[test]
fn a_spell_on_a_sheet_has_a_card_that_grows_with_the_slot() {
    let mut table = fight();
    let rules = r"spell Frost Lash\n  level 1\n  range 30\n  save con {dc} half\n    damage {3+up}d6[cold]\nspell Fireball\n  level 3\n  damage 1d4[fire]\n";
    let sheet = format!(
        r#"{{"name":"Ysa","level":5,"max_hp":20,"slots":[2],"scores":{{}},"spell_dc":14,"rules":"{rules}"}}"#
    );
    table.say(&format!("cy: /character import file:={sheet}"));
    table.say("cy: click Confirm");
    table.say("cy: /lookup frost lash").has("DC 14").has("3d6 cold").has("4d6 cold");
    table.say("cy: /lookup frost la").has("Shown for Ysa");
    table.refuses("cy: /lookup frost lahs", "nothing called");
    table.say("cy: click Frost Lash").has("3d6 cold");
    table.say("cy: /cast frost lash");
    table.say("cy: click About").has("Range: 30 feet");
    table.refuses("ann: /lookup frost lash", "nothing called");

    table.say("cy: /lookup fireball").has("1d4 fire");
    table.say("cy: click Fireball (SRD)").has("8d6 fire");
    assert!(table.say("cy: click Share").public().contains("8d6 fire"));
}

const LASH: &str =
    "spell Frost Lash; level 1; targets 1; save con {dc} half; > damage {3+up}d6[cold]";
const BRAMBLES: &str = "spell Brambles; level 1; range 60; lasts 1 minute; concentration; zone; \
    damage {1+up}d4[piercing]; give restrained; remind \"thorny\"";

impl Memory {
    #[track_caller]
    fn import(&mut self, text: &str) -> Said {
        self.say(&format!("gm: /spell import text:{text}"));
        self.say("gm: click Confirm")
    }

    fn suggestions(&mut self, name: &str, line: &str) -> Vec<String> {
        let mut request = request(name, line);
        let Action::Command { path, options } = request.action else { unreachable!() };
        let [(option, Value::Text(typed))] = &options[..] else { unreachable!() };
        let options = Vec::new();
        request.action =
            Action::Suggest { path, option: option.clone(), typed: typed.clone(), options };
        let dice = Dice::Scripted(ScriptedDice::new([]));
        let Ok(Response::Choices(choices)) = run(&mut Context::new(&request, self, dice, 0)) else {
            panic!("{line}")
        };
        choices.into_iter().map(|choice| choice.value).collect()
    }
}

impl Said {
    /// As the value of a `file` option.
    fn file(&self) -> String {
        let text = String::from_utf8(self.0.file.clone().unwrap().bytes).unwrap();
        format!("={}", text.replace('\n', "↵"))
    }
}

#[test]
fn a_pasted_spell_is_shown_with_what_was_not_read_and_then_cast_by_anyone() {
    let mut table = fight();
    let pasted = include_str!("../../rules/homebrew/printed/samples/web.txt")
        .replace("At Higher", "Water freezes for 10 minutes. At Higher");
    table.refuses(&format!("bo: /spell import text:{pasted}"), "Only a GM");
    let preview = table.say(&format!("gm: /spell import text:{pasted}"));
    preview.has("3d6 cold").has("Not read").has("• Water freezes for 10 minutes.");
    table.refuses("bo: /cast rime burst who:ogre", "/spell import");
    let confirm = table.control("gm", &["Confirm"], false);
    table.say("gm: click Confirm").has("Saved: Rime Burst");
    let again = Request { action: confirm, ..request("gm", "/help") };
    assert!(table.answer("gm", again).is_err());

    // Four dice of 2, and a failed save.
    table.rolling(&[2], "bo: /cast rime burst who:ogre level:3").has("Water freezes");
    assert_eq!(table.hp("Ogre"), 60);
    table.say("ann: /spell list").has("1 of 100").has("Level 2: Rime Burst");
    let card = table.say("ann: choose Rime Burst").text() + &table.say("ann: click Rules").file();
    assert!(card.contains("Frost spreads from a point"), "{card}");
    table.refuses("ann: /spell remove Rime Burst", "Only a GM");
}

#[test]
fn a_replaced_or_removed_spell_comes_back_from_its_copy() {
    let mut table = fight();
    table.import(include_str!("../../rules/homebrew/printed/samples/2014.txt"));
    let card = table.say("ann: /lookup rime burst").has("📖 Frost spreads").text();
    let copy = table.import("spell rime burst; level 1; damage 1[cold]").file();
    table.say("ann: /lookup rime burst").has("1 cold");
    table.say(&format!("gm: /spell import file:{copy}")).has("replaces");
    table.say("gm: click Confirm");
    assert_eq!(table.say("gm: /spell remove RIME BURST").file(), copy);
    table.refuses("gm: /spell remove rime burst", "no spell of its own");
    assert!(table.documents.keys().all(|key| !key.contains("spell")));
    table.say(&format!("gm: /spell import file:{copy}"));
    table.say("gm: click Confirm");
    assert_eq!(table.say("ann: /lookup rime burst").text(), card);
}

#[test]
fn spells_belong_to_their_campaign() {
    let mut table = fight();
    table.import(LASH);
    table.say("gm#2: /table gm:@cy here:true");
    table.say("ann#3: /lookup frost lash");
    table.refuses("ann#2: /lookup frost lash", "nothing called");
    table.refuses("cy#2: /spell remove Frost Lash", "no spell of its own");
    table.refuses("cy: /spell import text:spell Zap; damage 1", "Only a GM");
    table.say("cy#2: /spell import text:spell Zap; damage 1");
    table.say("cy#2: click Confirm");
    table.say("ann#2: /spell list").has("Zap").lacks("Frost Lash");
    table.say("ann: /spell list").has("Frost Lash").lacks("Zap");
}

#[test]
fn a_table_has_room_for_a_hundred() {
    let mut table = fight();
    for lot in 0..4 {
        let spells: Vec<_> = (0..25).map(|n| format!("spell Zap {lot}x{n}; damage 1")).collect();
        table.import(&spells.join("; "));
    }
    table.say("gm: /spell list").has("100 of 100");
    table.say(&format!("gm: /spell import text:{LASH}"));
    table.refuses("gm: click Confirm", "which is the most");
    table.import("spell Zap 0x0; damage 2");
}

#[test]
fn a_casting_searches_for_nothing_and_a_table_without_spells_reads_none() {
    let mut table = fight();
    table.import(LASH);
    let searches = table.searches;
    table.say("bo: /cast frost lash who:ogre");
    table.say("gm: /combat next");
    assert_eq!(table.searches, searches);

    let list = table.documents.keys().find(|key| key.ends_with("/spell-list")).unwrap().clone();
    let kept = table.documents[&list].clone();
    table.say("gm: /spell remove Frost Lash");
    // It would be found, if the list were read.
    table.documents.insert(list, kept);
    table.refuses("bo: /cast frost lash who:ogre", "No spell");
}

#[test]
fn only_an_unconfirmed_spell_is_a_members_data() {
    let mut table = fight();
    table.import(LASH);
    table.say(&format!("gm: /spell import text:{BRAMBLES}"));
    let exported = table.say("gm: /data export").file();
    assert!(exported.contains("Brambles") && !exported.contains("Frost Lash"));
    table.say("gm: /data forget");
    table.say("gm: click Confirm");
    assert!(table.documents.keys().all(|key| !key.contains("spell-import")));
    table.say("ann: /spell list").has("Frost Lash");
}

#[test]
fn a_zone_goes_on_as_it_began_when_its_spell_is_changed_or_removed() {
    for change in [None, Some("/spell remove Brambles"), Some("click Confirm")] {
        let mut table = fight();
        table.import(BRAMBLES);
        table.say("gm: /combat next");
        table.rolling(&[3], "bo: /cast brambles who:ogre level:2").has("restrained");
        assert_eq!(table.hp("Ogre"), 62);
        table.say("gm: /spell import text:spell Brambles; level 1; damage 50[fire]");
        change.map(|line| table.say(&format!("gm: {line}")));

        table.say("gm: /combat next").has("Brambles (Mira) · thorny");
        table.rolling(&[3], "gm: click Brambles");
        assert_eq!(table.hp("Ogre"), 56, "{change:?}");
        table.rolling(&[1], "bo: /cast brambles who:Goblin Warrior 1").has("2 piercing");
        table.say("bo: /cast dispel magic who:ogre anyway:true");
        table.say("gm: /hp show who:ogre").lacks("restrained");
    }
}

#[test]
fn what_an_own_spell_gives_ends_with_its_concentration() {
    let mut table = fight();
    table.import(BRAMBLES);
    table.say("bo: /cast brambles who:ogre");
    table.say("gm: /spell remove Brambles");
    table.say("bo: /condition remove concentrating");
    table.say("gm: /hp show who:ogre").lacks("restrained");
    table.refuses("bo: /cast brambles who:ogre", "No spell");
}

#[test]
fn a_spell_that_repeats_takes_no_second_slot() {
    let mut table = fight();
    table.import(
        "spell Orb; level 3; targets 1; lasts 1 minute; repeats bonus action; damage 1d6[force]",
    );
    table.say("bo: /cast orb who:ogre").has("Slot 3 ●○");
    table.say("gm: /spell remove Orb");
    table.rolling(&[4], "bo: /cast orb who:ogre").has("4 force").lacks("Slot 3");
}

#[test]
fn a_character_knows_an_own_spell_and_autocomplete_offers_it() {
    let mut table = fight();
    table.import(LASH);
    for line in ["/cast frost l", "/lookup frost l", "/spell remove frost l"] {
        assert!(table.suggestions("bo", line).contains(&"Frost Lash".to_owned()), "{line}");
    }
    table.say("bo: /character edit spell frost lash");
    table.say("bo: /lookup frost lash").has("DC 15");
    table.say("bo: /cast spell:");
    table.say("bo: choose Frost Lash").has("Frost Lash");
}

#[test]
fn a_pasted_monster_casts_an_own_spell() {
    let mut table = fight();
    table.import(LASH);
    table.say(
        "gm: /monster import text:Rime Hag AC 12 HP 40 Actions Spellcasting. The hag casts one of the \
        following spells (spell save DC 13): 1/Day Each: Frost Lash",
    );
    table.say("gm: /combat add Rime Hag");
    table.rolling(&[2], "gm: /cast frost lash who:ogre as:Rime Hag");
    assert_eq!(table.hp("Ogre"), 62);
    table.refuses("gm: /cast frost lash who:ogre as:Rime Hag", "");
}

#[test]
fn a_changed_export_takes_the_place_of_the_books_spell() {
    let mut table = fight();
    table.say("gm: /lookup fireball");
    let rules = table.say("gm: click Rules").has("; > damage {8+up}d6[fire]").file();
    let changed = rules.replace("d6[fire]", "d4[cold]");
    table.say(&format!("gm: /spell import file:{changed}")).has("the SRD's Fireball");
    table.say("gm: click Confirm");
    table.rolling(&[2], "bo: /cast fireball who:ogre").has("16 cold");
    table.say("gm: /spell remove fireball");
    table.rolling(&[2], "bo: /cast fireball who:ogre").has("16 fire");
}

#[test]
fn a_changed_export_takes_the_place_of_a_feature_or_a_monsters_action() {
    let mut table = fight();
    table.say("cy: /character new Hal class:fighter level:3 hp:30");
    table.say("cy: /hp damage 25");
    table.say("cy: /lookup second wind");
    let changed = table.say("cy: click Rules").file().replace("1d10", "2d10");
    table.say(&format!("cy: /character import file:{changed}")).has("Rules written: Second Wind");
    table.rolling(&[5], "cy: /act second wind").has("18/30");
    table.say("cy: /character edit remove second wind").has("Rules removed: Second Wind");
    table.rolling(&[5], "cy: /act second wind anyway:true").has("26/30");

    table.say("gm: /lookup troll");
    let changed = table.say("gm: click Rules").file().replace("2d6+4[slashing]", "3d6[cold]");
    let changed = changed.replace("monster Troll", "monster Ice Troll").replace("hp 94", "hp 99");
    table
        .say(&format!("gm: /monster import file:{changed}"))
        .has("HP 99")
        .has("+7 to hit, 3d6 cold");
    table.say("gm: /combat add Ice Troll");
    table.rolling(&[15, 2, 2, 2], "gm: /attack rend who:Korga as:Ice Troll").has("6 cold");
    table.refuses("gm: /monster import text:monster A; like Troll; without Wings", "Line 3");
    table.refuses("gm: /monster import text:monster A; like Troll; action B; kil", "Line 4");
    table.say("gm: /monster import text:monster A; like Troll; without Rend").has("makes Rend");
}

#[test]
fn a_saved_roll_points_to_the_edition_and_to_import() {
    let mut table = fight();
    table.say("bo: /saved add Cure Wounds dice:1d8+4");
    table.say("bo: /cast cure wounds who:Korga level:2").has("edition").has("/spell import");
}

#[test]
fn every_example_of_the_page_on_homebrew_works() {
    let mut table = fight();
    let blocks = include_str!("../../../docs/homebrew.md").split("```text\n").skip(1);
    for block in blocks.map(|rest| rest.split("```").next().unwrap()) {
        let file = block.replace('\n', "↵");
        let lines = match block.split(' ').next().unwrap() {
            "spell" => format!("/spell import file:={file}"),
            "monster" => format!("/monster import file:={file}"),
            "action" => format!("/character import file:={file}"),
            _ => block.to_owned(),
        };
        for line in lines.lines() {
            let is_players = line.starts_with("/character") || line.starts_with("/cast");
            table.say(&format!("{}: {line}", if is_players { "bo" } else { "gm" }));
            if line.starts_with("/spell import") {
                table.say("gm: click Confirm");
            }
        }
    }
    table.say("bo: /act stone skin").has("6");
    table.say("bo: /cast greater bless who:Korga");
    table.say("ann: /hp show").has("greatly blessed");
    table.say("gm: /lookup frost troll").has("HP 120").has("6d6 cold").lacks("Loathsome");
    table.say("gm: /lookup mud imp").has("Mud Ball");
}
