//! Monsters that fight as their stat blocks say.

use super::*;
use crate::rules::edition::Edition;
use crate::rules::model::{Activity, Occasion, Step};
use crate::rules::monsters;
use crate::rules::profile::Profile;

const PASTE: &str = "gm: /monster import Bog Hound Medium beast, unaligned Armor Class 12 Hit \
    Points 22 Speed 40 ft. Challenge 1 (200 XP) Magic Resistance. The hound has \
    advantage on saving throws against spells and other magical effects. Damp. The \
    hound is never dry. Actions Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., \
    one target. Hit: 5 (1d6 + 2) piercing damage. If the target is a creature, it \
    must succeed on a DC 11 Strength saving throw or be knocked prone. The target \
    then smells of peat.";

/// On the turn of the first of these monsters. The others follow, and then Korga and Mira.
pub(super) fn fight_with(monsters: &[&str]) -> Memory {
    let mut table = Memory::prepared(&[
        ("gm", "/table rules:5e"),
        ("ann", "/character new Korga class:barbarian level:5 scores:18 14 14 8 12 10 hp:50 ac:14"),
        ("bo", "/character new Mira class:wizard level:9 scores:8 14 12 18 12 10 hp:30 ac:12"),
        ("gm", "/combat start"),
        ("ann", "/combat join initiative:2"),
        ("bo", "/combat join initiative:1"),
    ]);
    for (place, name) in monsters.iter().enumerate() {
        table.say(&format!("gm: /combat add {name} initiative:{}", 30 - place));
    }
    table.say("gm: /combat next");
    table
}

#[test]
fn a_claw_brings_its_save_its_condition_and_the_end_of_that() {
    let mut table = fight_with(&["Ghoul", "Ogre", "Zombie"]);
    table
        .rolling(&[15, 1, 2], "gm: /attack claw who:ogre as:ghoul")
        .has("paralyzed")
        .lacks("Yours to apply");
    table.say("gm: /combat next");
    table.say("gm: /hp show who:ogre").has("paralyzed");
    table.say("gm: /combat next");
    table.say("gm: /hp show who:ogre").lacks("paralyzed");
    table
        .rolling(&[15, 1, 2], "gm: /attack claw who:zombie as:ghoul")
        .lacks("paralyzed")
        .lacks("DC 10");
    table.rolling(&[15, 1], "gm: /attack claw who:korga as:ghoul").has("Korga");
    table.rolling(&[1], "ann: click Roll").has("paralyzed");
}

#[test]
fn a_save_that_follows_a_hit_is_named_while_it_waits() {
    let mut table = fight_with(&["Ghoul"]);
    let hit = table.rolling(&[15, 1], "gm: /attack claw as:ghoul who:Korga");
    hit.has("To roll: Korga · Constitution save");
}

#[test]
fn a_bite_topples_only_within_its_size_limit() {
    let mut table = fight_with(&["Wolf", "Ogre"]);
    table.rolling(&[15, 3], "gm: /attack bite who:ogre as:wolf").lacks("prone");
    table.rolling(&[15, 3], "gm: /attack bite who:korga as:wolf").has("prone");
}

#[test]
fn magic_resistance_comes_first_and_then_legendary_resistance() {
    let mut table = fight_with(&["Imp", "Balor"]);
    table
        .rolling(&[2, 18], "bo: /cast hold monster who:imp")
        .has("Magic Resistance")
        .lacks("paralyzed");
    table.rolling(&[1, 1], "bo: /cast hold monster who:balor level:0").has("paralyzed");
    table.say("gm: click Legendary Resistance");
    table.say("gm: /hp show who:balor").lacks("paralyzed");
}

#[test]
fn fire_heals_an_iron_golem_and_a_spell_misses_a_rakshasa() {
    let mut table = fight_with(&["Iron Golem", "Rakshasa"]);
    table.say("gm: /hp damage 50 who:golem");
    table.rolling(&[19, 5, 5], "bo: /cast fire bolt who:golem");
    table.say("gm: /hp show who:golem").has("212/252");
    table.rolling(&[19, 5, 5], "bo: /cast fire bolt who:rakshasa").has("Miss");
    table.say("gm: /hp show who:rakshasa").has("221/221");
}

#[test]
fn a_zombie_may_stay_up_and_a_magmin_bursts() {
    let mut table = fight_with(&["Zombie", "Magmin", "Ogre"]);
    table.say("gm: /hp damage 14 who:zombie");
    table.rolling(&[20], "gm: /hp damage 1 slashing who:zombie");
    table.say("gm: /hp show who:zombie").has("1/15");
    table.rolling(&[20], "gm: /hp damage 1 radiant who:zombie");
    table.say("gm: /hp show who:zombie").has("0/15");
    table.say("gm: /hp damage 99 who:magmin").has("Death Burst");
    table.rolling(&[3, 3, 1], "gm: /act death burst who:ogre as:magmin");
    table.say("gm: /hp show who:ogre").has("62/68");
}

#[test]
fn an_assassin_who_saves_takes_no_damage() {
    let mut table = fight_with(&["Assassin"]);
    table.rolling(&[6, 6, 6, 6, 6, 6, 6, 6, 20], "bo: /cast fireball who:assassin");
    table.say("gm: /hp show who:assassin").has("97/97");
}

#[test]
fn being_bloodied_changes_a_berserker_and_a_swarm() {
    let mut table = fight_with(&["Berserker", "Swarm of Rats", "Ogre"]);
    table.say("gm: /hp damage 40 who:berserker");
    table.rolling(&[2, 15, 1], "gm: /attack greataxe who:ogre as:berserker").has("Bloodied Frenzy");
    table.say("gm: /hp show who:ogre").has("64/68");
    table.say("gm: /hp damage 8 who:rats");
    table.rolling(&[15, 4, 4], "gm: /attack bites who:ogre as:rats");
    table.say("gm: /hp show who:ogre").has("60/68");
    table.say("gm: /hp heal 5 who:rats");
    table.say("gm: /hp show who:rats").has("6/14");
}

#[test]
fn a_goblin_adds_its_die_against_a_restrained_target() {
    let mut table = fight_with(&["Goblin Warrior", "Ogre"]);
    table.say("gm: /condition add restrained who:ogre");
    table.rolling(&[15, 15, 1, 4], "gm: /attack scimitar who:ogre as:goblin");
    table.say("gm: /hp show who:ogre").has("61/68");
}

#[test]
fn a_vampire_spawn_bites_only_whom_it_holds() {
    let mut table = fight_with(&["Vampire Spawn", "Bandit Captain"]);
    table.rolling(&[1], "gm: /attack multiattack who:captain as:spawn");
    table.say("gm: /hp show who:captain").has("52/52");
    table.rolling(
        &[19, 1, 1, 19, 1, 1, 1, 1, 1, 1, 1],
        "gm: /attack multiattack who:captain as:spawn",
    );
    table.say("gm: /hp show who:captain").has("35/49").has("grappled");
}

#[test]
fn a_multiattack_makes_each_part_once_and_goes_on_without_a_spent_one() {
    let mut table = fight_with(&["Behir", "Doppelganger", "Ogre", "Troll"]);
    table
        .rolling(&[1], "gm: /attack multiattack who:ogre, troll as:behir")
        .has("Ogre: 💨 Miss")
        .lacks("Troll: 💨 Miss");
    table.say("gm: /hp show who:ogre").has("68/68");
    table.say("gm: /hp show who:troll").has("83/94").has("grappled");
    table.rolling(&[1], "gm: /act unsettling visage who:ogre as:doppelganger");
    table
        .rolling(&[19, 19, 1, 1, 19, 19, 1, 1], "gm: /attack multiattack who:ogre as:doppelganger");
    table.say("gm: /hp show who:ogre").has("56/68");
}

#[test]
fn divine_aid_is_spent_for_the_day() {
    let mut table = fight_with(&["Priest Acolyte"]);
    table.say("gm: /cast bless who:acolyte as:acolyte");
    table.refuses("gm: /cast healing word who:acolyte as:acolyte", "Divine Aid");
}

#[test]
fn the_swallowed_take_acid_and_are_spat_out_after_enough_damage() {
    let mut table = fight_with(&["Behir", "Ogre", "Troll"]);
    table.rolling(&[1], "gm: /act constrict who:ogre as:behir").has("grappled");
    table.rolling(&[1], "gm: /act swallow who:ogre as:behir").has("swallowed");
    table.say("gm: /hp show who:ogre").has("57/68").lacks("grappled");
    table.refuses("gm: /attack rend who:ogre as:troll", "cannot be used on").has("swallowed");
    table.say("gm: /hp show who:ogre").has("57/68");
    table.say("gm: /combat next");
    table.rolling(&[19], "gm: /attack +30 30 who:behir as:ogre");
    table.rolling(&[1], "gm: /combat next");
    table.say("gm: /hp show who:ogre").has("prone").lacks("swallowed");
    table.say("gm: /combat next");
}

#[test]
fn a_second_failure_petrifies() {
    let mut table = fight_with(&["Gorgon", "Ogre"]);
    table.rolling(&[1], "gm: /act petrifying breath who:ogre as:gorgon").has("restrained");
    table.say("gm: /combat next");
    table.rolling(&[1], "gm: /combat next");
    table.say("gm: /hp show who:ogre").has("petrified").lacks("restrained");
}

#[test]
fn a_wound_bleeds_until_a_spell_heals_it() {
    let mut table = fight_with(&["Bearded Devil", "Ogre"]);
    table
        .rolling(&[15, 1, 1], "gm: /attack infernal glaive who:ogre as:devil")
        .has("infernal wound");
    table.rolling(&[7], "gm: /combat next");
    table.say("gm: /hp show who:ogre").has("57/68");
    table.rolling(&[1], "bo: /cast cure wounds who:ogre");
    table.say("gm: /hp show who:ogre").lacks("infernal wound");
}

#[test]
fn legendary_actions_are_counted_in_and_out_of_a_lair() {
    let mut table = fight_with(&["Aboleth", "Ogre"]);
    table.say("gm: /combat next");
    table.rolling(&[1], "gm: /act lash who:ogre as:aboleth");
    table.rolling(&[1], "gm: /act lash who:ogre as:aboleth");
    table.rolling(&[1], "gm: /act lash who:ogre as:aboleth");
    table.refuses("gm: /act lash who:ogre as:aboleth", "Lash");
    table.say("gm: /condition add in lair who:aboleth");
    table.rolling(&[1], "gm: /act lash who:ogre as:aboleth");
}

#[test]
fn a_paste_of_2014_gets_rules_and_keeps_what_was_not_understood() {
    let mut table = fight_with(&["Ogre"]);
    table.say(PASTE).has("The hound is never dry").lacks("earlier version");
    table.say("gm: /combat add Bog Hound");
    table
        .rolling(&[15, 1, 1], "gm: /attack bite who:ogre as:hound")
        .has("prone")
        .has("smells of peat")
        .lacks("Yours to apply");
    table.rolling(&[2, 18], "bo: /cast hold monster who:hound").has("Magic Resistance");
}

#[test]
fn a_monster_of_the_release_goes_on_as_it_was() {
    let mut table = fight_with(&["Ogre"]);
    table.say(r#"gm: /monster import {"name":"Old Wolf","cr":"1","max_hp":11,"scores":{},"ac":12,"actions":[{"name":"Bite","attack":4,"damage":"1d6+2[piercing]","riders":[{"condition":"prone"}]}]}"#).has("earlier version");
    table.say("gm: /combat add Old Wolf");
    table.rolling(&[15, 1], "gm: /attack bite who:ogre as:wolf").has("Yours to apply");
    table.say("gm: /hp show who:ogre").has("65/68").lacks("prone");
    table.refuses(r#"gm: /monster import {"name":"Bad Wolf","max_hp":11,"scores":{},"rules":"action Bite\n  nibble 3"}"#, "nibble");
}

/// On the turn of a monster called Foe, with a dummy that meets what most actions need.
fn against_a_dummy(edition: Edition) -> Memory {
    let mut table = Memory::prepared(&[
        ("gm", &format!("/table edition:{edition}")),
        ("gm", "/combat start"),
        ("gm", "/combat add Dummy hp:99999 ac:10 initiative:0"),
    ]);
    for condition in ["grappled", "charmed", "frightened", "prone"] {
        table.say(&format!("gm: /condition add {condition} who:dummy"));
    }
    table
}

/// Makes the roll that an answer needs, and returns the command that uses it.
fn command_for(table: &mut Memory, activity: &Activity) -> String {
    match activity.answers {
        Some(Occasion::Hit)
            if activity.name.contains("Missile") || activity.name.contains("Rock") =>
        {
            table.rolling(&[10], "gm: /attack sling +30 1d4 bludgeoning who:foe as:dummy")
        }
        Some(Occasion::Hit) => table.rolling(&[10], "gm: /attack +30 1d4 who:foe as:dummy"),
        Some(Occasion::AllyHit) => return format!("/act {} who:dummy as:foe", activity.name),
        Some(Occasion::AllyFails) => {
            table.rolling(&[1], "gm: /attack Glare wis dc 99 2d4 psychic who:dummy as:foe")
        }
        Some(_) => table.rolling(&[1], "gm: /attack Glare wis dc 99 2d4 psychic who:foe as:dummy"),
        None => {
            let choice = activity.choices.first().map_or("", String::as_str);
            let who = if activity.is_on_self() { "" } else { "who:dummy" };
            return format!("/act {} {choice} {who} as:foe", activity.name);
        }
    };
    format!("/act {} as:foe", activity.name)
}

fn is_as_before(table: &Memory, before: &Memory) -> bool {
    let now = table.creatures();
    let is_kept = |(key, was): &(String, Creature)| {
        now.iter().any(|(other, creature)| other == key && creature.is_like(was))
    };
    before.creatures().iter().all(is_kept)
}

/// What is wrong with one use of an action, if anything is.
fn fault_of(before: &Memory, profile: &Profile, activity: &Activity) -> Option<String> {
    let mut table = before.clone();
    let command = command_for(&mut table, activity);
    let mut parts = activity.makes.iter().flatten().filter_map(|it| profile.activity(&it.name));
    let attacks = activity.first_attack().is_some() || parts.any(|it| it.first_attack().is_some());
    table.faces = vec![if attacks { 19 } else { 1 }];
    let said = match table.run("gm", &command) {
        Ok(reply) => Said(reply),
        Err(refusal) if refusal.buttons.is_empty() || activity.answers.is_some() => {
            return Some(format!("refused: {}", Said(*refusal).text()));
        }
        // It asks which one, or how much.
        Err(_) => return None,
    };
    let text = said.text();
    if ["Yours to apply", "its description", "is the table's"].iter().any(|it| text.contains(it)) {
        return Some(format!("vague: {text}"));
    }
    if activity.answers.is_some() && !text.contains(&activity.name) {
        return Some(format!("not named: {text}"));
    }
    if is_as_before(&table, before) {
        let asks =
            said.public().is_empty() && !(said.0.buttons.is_empty() && said.0.menus.is_empty());
        let offers =
            activity.makes.iter().flatten().any(|made| said.buttons().contains(&made.name))
                || activity
                    .all_steps()
                    .iter()
                    .any(|it| matches!(it, Step::Offer(name) if said.buttons().contains(name)));
        let tells = ["📌", "not affected", "✏"].iter().any(|it| text.contains(it));
        return (!asks && !offers && !tells).then(|| format!("silent: {text}"));
    }
    table.say("gm: /undo");
    (!is_as_before(&table, before)).then(|| format!("not undone: {text}"))
}

/// Those whose place in the list leaves this remainder, so that four tests share the work.
fn use_each_action_of_a_quarter(remainder: usize) {
    let faults = Edition::ALL.map(|edition| faults_of_a_quarter(edition, remainder)).concat();
    assert!(faults.is_empty(), "{faults:#?}");
}

fn faults_of_a_quarter(edition: Edition, remainder: usize) -> Vec<String> {
    let start = against_a_dummy(edition);
    let mut faults = Vec::new();
    for name in monsters::names_of(edition).skip(remainder).step_by(4) {
        let mut table = start.clone();
        table.say(&format!("gm: /combat add Foe like:{name} initiative:9"));
        table.say("gm: /combat next");
        let profile = Profile::from(monsters::find(edition, name).unwrap());
        for activity in profile.activities() {
            let fault = fault_of(&table, &profile, activity);
            faults.extend(
                fault.map(|fault| format!("{name} ({edition}), {}: {fault}", activity.name)),
            );
        }
    }
    faults
}

#[test]
fn each_action_does_or_says_something_and_is_undone_1() {
    use_each_action_of_a_quarter(0);
}

#[test]
fn each_action_does_or_says_something_and_is_undone_2() {
    use_each_action_of_a_quarter(1);
}

#[test]
fn each_action_does_or_says_something_and_is_undone_3() {
    use_each_action_of_a_quarter(2);
}

#[test]
fn each_action_does_or_says_something_and_is_undone_4() {
    use_each_action_of_a_quarter(3);
}
