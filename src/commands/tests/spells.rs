//! Spells, effects and concentration.

use super::*;
use crate::rules::book;
use crate::rules::creature::CONCENTRATING;
use crate::rules::edition::Edition;
use crate::rules::format::EntryKind;
use crate::rules::model::Occasion;

/// The usual fight, and Sage, a wizard of level 20 who is not in it.
pub(super) fn casters() -> Memory {
    let mut table = fight();
    table.say("cy: /character new Sage class:wizard level:20 scores:8 14 14 20 12 10 hp:100");
    table
}

impl Memory {
    /// A monster's.
    #[track_caller]
    pub(super) fn creature(&self, name: &str) -> Creature {
        let found = self.documents.values().find_map(|document| match &**document {
            Document::Sheet(record) if record.name == name => Some(record.creature.clone()),
            _ => None,
        });
        found.unwrap_or_else(|| panic!("there is no {name}"))
    }

    #[track_caller]
    pub(super) fn hp(&self, name: &str) -> i64 {
        self.creature(name).vitals.health() as i64
    }

    #[track_caller]
    pub(super) fn bears(&self, name: &str, condition: &str) -> bool {
        self.creature(name).conditions.has(condition)
    }

    /// Returns the message of the last.
    pub(super) fn pass_turns(&mut self, turns: usize) -> Said {
        (1..turns).for_each(|_| drop(self.say("gm: /combat next")));
        self.say("gm: /combat next")
    }
}

#[test]
fn one_undo_gives_back_hit_points_slot_and_concentration() {
    let mut table = fight();
    let before = table.creatures();
    table.rolling(&[3], "bo: /cast fireball monsters").has("DC 15").has("24 fire").has("Slot 3 ●○");
    table.say("gm: /hp show who:ogre").has("44/68");
    table.say("bo: /undo");
    table
        .rolling(&[2], "bo: /cast hideous laughter who:ogre")
        .has("incapacitated")
        .has("concentration");
    table.say("bo: /undo");
    assert_eq!(table.creatures(), before);
}

#[test]
fn with_no_slot_left_a_higher_one_is_offered() {
    let mut table = fight();
    table.say("bo: /use slot 1 amount:4");
    let refusal = table.refuses("bo: /cast magic missile who:ogre, g1", "No slot of level 1");
    assert_eq!(refusal.buttons(), ["Level 2", "Level 3", "Spend no slot"]);
    table.rolling(&[1], "bo: click Level 2").has("Slot 2 ●●○");
    table.say("gm: /hp show who:ogre, g1").has("64/68").has("6/10");
    table.say("bo: /cast magic missile who:ogre, ogre, g1 level:0").has("no slot spent");
    table.say("gm: /hp show who:ogre, g1").has("60/68").has("4/10");
    table.refuses("bo: /cast fireball who:ogre level:2", "level 3 or higher");
}

#[test]
fn losing_concentration_ends_all_that_hung_on_it_and_undo_brings_it_back() {
    let mut table = fight();
    table.say("bo: /cast bless who:Korga, Mira").has("Korga: blessed");
    table.rolling(&[3, 1, 5], "ann: /attack axe who:ogre").has("11 🎯 Hit").has("blessed +1d4");
    table.say("gm: /hp damage 30 who:Mira").has("Korga: no longer blessed").lacks("DC");
    table.say("gm: /undo").has("concentrating (Bless)");
    table.say("ann: /hp show").has("blessed");
    table.say("bo: /cast fly who:Mira").has("Korga: no longer blessed").has("flies 60 feet");
    table.say("bo: /rest").has("no longer concentrating");
}

#[test]
fn effects_are_applied_and_named_and_distance_is_guessed() {
    let mut table = fight();
    table.say("ann: /use rage").has("raging");
    table.rolling(&[10, 1], "ann: /attack axe who:ogre").has("7 slashing").has("raging +2");
    table.say("gm: /hp damage 11 slashing who:Korga").has("45/50").has("resistant (raging): 5");
    table.say("ann: /condition add prone who:ogre");
    table.say("ann: /attack axe who:ogre").has("within 5 feet").has("prone advantage");
    table.say("gm: /condition add restrained who:ogre");
    table.say("ann: /condition add poisoned");
    table.say("ann: /attack axe adv who:ogre").has("poisoned disadvantage").has("1d20+7 [10]");
    for _ in 0..2 {
        table.say("ann: /condition add exhaustion");
    }
    table.rolling(&[10], "ann: /save wis").has(": 7").has("exhaustion 2 -4");
    table.say("ann: /rest").has("exhaustion 1").has("no longer raging");
}

#[test]
fn a_player_helps_an_ally_and_takes_off_only_what_they_put_on() {
    let mut table = fight();
    table.say("bo: /condition add warded who:Korga effect:ac +2, resist fire");
    table.refuses("bo: /condition add cursed who:Korga effect:attack -1d4", "Only a GM");
    table.say("gm: /condition add poisoned who:Korga");
    table.refuses("bo: /condition add poisoned who:Korga effect:ac +1", "Only a GM");
    table.refuses("bo: /condition remove poisoned who:Korga", "Only a GM");
    table.say("bo: /condition remove warded who:Korga");
    table.say("ann: /condition add dodging rounds:1").has("ends with this turn");
}

#[test]
fn a_smite_joins_the_last_hit_and_a_saved_roll_has_the_last_word() {
    let mut table = fight();
    table.say("cy: /character new Aldric class:paladin level:5 scores:16 10 14 8 10 14");
    table.refuses("cy: /cast divine smite", "follows a hit");
    table.rolling(&[15, 4], "cy: /attack sword who:ogre");
    table
        .rolling(&[2], "cy: /cast divine smite level:2")
        .has("6 radiant + 7 slashing")
        .has("Slot 2 ●○");
    table.say("gm: /hp show who:ogre").has("55/68");
    table.say("bo: /saved add Cure Wounds dice:1d8+4");
    table.say("ann: /hp damage 20");
    table.rolling(&[3], "bo: /cast cure wounds who:Korga").has("Korga: 37/50");
}

/// What casting a spell at the ogre does, when every die shows one face. One undo takes it back.
fn results_of(start: &Memory, page: &book::Page, face: u32) -> Vec<&'static str> {
    let mut table = start.clone();
    let before = table.creatures();
    let spell = page.name();
    let activity = page.activity();
    let choice = match activity.chosen_type() {
        Some("celestial") => "pegasus",
        Some("elemental") => "magmin",
        Some("fey") => "dryad",
        Some(_) => "cat",
        None => activity.choices.first().map_or("", String::as_str),
    };
    let said = table.rolling(&[face], &format!("cy: /cast {spell} {choice} who:ogre")).has(spell);
    assert_ne!(said.0.delivery, Delivery::Private, "{}", said.text());
    let mut results = Vec::new();
    for (key, new) in table.creatures() {
        let Some((_, old)) = before.iter().find(|(known, _)| *known == key) else { continue };
        let is_given = |key: &String| key != CONCENTRATING && !old.conditions.has(key);
        let changes = [
            ("hurts", new.vitals.health() < old.vitals.health()),
            ("heals", new.vitals.health() > old.vitals.health()),
            ("gives temporary hit points", new.vitals.temp() > old.vitals.temp()),
            ("gives a condition", new.conditions.0.keys().any(is_given)),
            ("needs concentration", new.is_concentrating()),
            ("spends a slot", new.spent.keys().any(|key| key.starts_with("slot"))),
        ];
        results.extend(changes.into_iter().filter(|(_, happened)| *happened).map(|(it, _)| it));
    }
    table.say("cy: /undo");
    // A smite is a part of the hit that it follows.
    if activity.answers == Some(Occasion::Hitting) {
        let mut without_hit = start.clone();
        without_hit.say("cy: /undo");
        assert_eq!(table.creatures(), without_hit.creatures(), "{spell}");
    } else {
        assert_eq!(table.creatures(), before, "{spell}");
    }
    results
}

fn cast_every_spell(mut start: Memory, edition: Edition) -> Tally {
    start.rolling(&[19, 2], "cy: /attack +0 1d4 piercing who:ogre");
    let tally = Tally::default();
    for spell in book::all(edition, EntryKind::Spell) {
        // A 1 fails every save, and a 19 hits. A 7 does too, and explodes no die.
        let hits = if spell.name() == "Sorcerous Burst" { 7 } else { 19 };
        let results: BTreeSet<_> =
            [1, hits].into_iter().flat_map(|face| results_of(&start, spell, face)).collect();
        results.iter().for_each(|result| tally.count(result));
    }
    tally
}

#[test]
fn every_spell_of_2014_can_be_cast_and_undone() {
    let tally = cast_every_spell(super::spells_2014::casters(), Edition::Of2014);
    tally.expect("hurts", 48);
    tally.expect("heals", 9);
    tally.expect("gives a condition", 110);
    tally.expect("needs concentration", 110);
    tally.expect("spends a slot", 293);
}

#[test]
fn every_spell_can_be_cast_and_undone() {
    let tally = cast_every_spell(casters(), Edition::Of2024);
    tally.expect("hurts", 72);
    tally.expect("heals", 9);
    tally.expect("gives temporary hit points", 4);
    tally.expect("gives a condition", 120);
    tally.expect("needs concentration", 130);
    tally.expect("spends a slot", 310);
}

#[test]
fn a_gift_cannot_hurt_by_its_name_or_break_a_concentration() {
    let mut table = fight();
    for name in ["paralyzed", "exhaustion 6", "concentrating"] {
        table.refuses(&format!("bo: /condition add {name} who:Korga effect:ac +1"), "Only a GM");
    }
    table.refuses("bo: /condition add lucky who:Korga effect:attack +0d4", "0d4");
    table.say("gm: /condition add concentrating who:ogre");
    table.refuses("bo: /condition add concentrating who:ogre", "Only a GM");
}

#[test]
fn an_ongoing_spell_gives_its_condition_and_is_repeated_for_free() {
    let mut table = fight();
    table.say("bo: /cast web who:none");
    table.rolling(&[1], "bo: /cast web who:ogre").has("Ogre: restrained");
    table.say("cy: /character new Wren class:druid level:9");
    table.say("cy: /cast flame blade who:ogre level:4").has("Slot 4");
    table.say("cy: click Again").has("(4)").lacks("Slot 4");
}

#[test]
fn a_new_concentration_owes_no_save_of_the_old() {
    let mut table = fight();
    table.say("bo: /cast bless who:Korga");
    table.say("gm: /hp damage 3 who:Mira");
    table.say("bo: /cast fly who:Mira");
    assert!(table.creatures().iter().all(|(_, it)| it.saves_due.is_empty()));
}

#[test]
fn what_a_monster_holds_ends_when_it_leaves_and_comes_back_with_it() {
    for leaving in ["gm: /combat remove ogre", "gm: /combat end"] {
        let mut table = fight();
        table.refuses(
            "gm: /condition add paralyzed who:Korga until:concentration",
            "who concentrates",
        );
        table.say("gm: /condition add paralyzed who:Korga until:concentration as:ogre");
        let before = table.creatures();
        table.say(leaving).has("Korga: no longer paralyzed");
        table.say("gm: /undo").has("paralyzed");
        assert_eq!(table.creatures(), before);
    }
}

#[test]
fn an_attack_and_a_save_on_one_target_each_show_and_can_be_amended() {
    let mut table = fight();
    table.rolling(&[1], "bo: /cast ice knife who:ogre").has("Miss").has("❌ Ogre");
    table.say("bo: click Amend");
    table.rolling(&[19, 1], "bo: choose Advantage");
    // 1 from the shard, and 2 from the burst.
    table.say("gm: /hp show who:ogre").has("65/68");
    table.say("bo: /undo");
    table.say("gm: /hp show who:ogre").has("68/68");
}
