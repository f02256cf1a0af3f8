//! The forecast, against results that can be worked out.

use super::*;
use crate::dice;
use crate::rules::book::Spellbook;
use crate::rules::edition::Edition;
use crate::rules::forecast::{Forecast, Forecaster, MAX_ROUNDS, Scenario, Tally};
use crate::rules::monsters;
use crate::rules::sheet::{Ability, Sheet};
use crate::table::play::forecasting;

/// A fighter, a rogue, a cleric and a wizard of level 5.
pub(super) fn party() -> Memory {
    let mut table = Memory::prepared(&[("gm", "/table rules:5e")]);
    for (player, sheet, edits) in [
        ("ann", "Bran class:fighter scores:18 12 14 10 10 10 hp:44 ac:18", ""),
        ("bo", "Nyx class:rogue scores:10 18 14 12 12 10 hp:38 ac:16", ""),
        (
            "cy",
            "Odo class:cleric scores:14 10 14 10 18 12 hp:38 ac:18",
            "Sacred Flame, Bless, Cure Wounds, Guiding Bolt, Healing Word, Spiritual Weapon, Spirit Guardians",
        ),
        (
            "di",
            "Mira class:wizard scores:8 14 14 18 12 10 hp:32 ac:15",
            "Fire Bolt, Magic Missile, Shield, Scorching Ray, Web, Misty Step, Fireball, Counterspell",
        ),
    ] {
        table.say(&format!("{player}: /character new {sheet} level:5"));
        for spell in edits.split(", ").filter(|it| !it.is_empty()) {
            table.say(&format!("{player}: /character edit spell {spell}"));
        }
    }
    table
}

/// The table's party against SRD monsters.
pub(super) fn scenario(table: &mut Memory, foes: &[(usize, &str)]) -> Scenario {
    let request = request("gm", "/help");
    let mut cx = Context::new(&request, table, Dice::new(None), 0);
    let party = cx.party().unwrap();
    let mut scenario = forecasting::cast(&mut cx, &party).unwrap().scenario;
    for (count, name) in foes {
        scenario.add_foes(&monsters::find(Edition::Of2024, name).unwrap().into(), *count, false);
    }
    scenario
}

fn play(scenario: &Scenario, fights: u32) -> Forecast {
    let mut forecaster = Forecaster::new(scenario, 7).unwrap();
    forecaster.play(fights);
    forecaster.forecast().clone()
}

/// Over all the tactics.
fn mean(forecast: &Forecast, figure: fn(&Tally) -> f64) -> f64 {
    forecast.tallies.iter().map(figure).sum::<f64>() / forecast.tallies.len() as f64
}

/// Within three and a half standard errors.
#[track_caller]
fn assert_near(forecast: &Forecast, figure: fn(&Tally) -> f64, exact: f64) {
    let margin = 3.5 * (exact * (1.0 - exact) / f64::from(forecast.fights())).sqrt();
    let found = mean(forecast, figure);
    assert!((found - exact).abs() <= margin + 1e-9, "{found} is not {exact} ± {margin}");
}

/// With AC 15 and nothing but these rules. A lead of 50 in initiative always goes first.
fn sheet(hp: u32, initiative: i32, rules: &str) -> Sheet {
    let mut sheet = Sheet { max_hp: hp, ac: Some(15), initiative, ..Sheet::default() };
    sheet.scores = Ability::ALL.map(|it| (it, 10)).into();
    sheet.traits.rules = rules.to_owned();
    sheet
}

fn scenario_of(heroes: &[Sheet], foe: Sheet) -> Scenario {
    let mut scenario = Scenario::new(Spellbook::default());
    for hero in heroes {
        scenario.add_character(Sheet { level: Some(1), ..hero.clone() }.into());
    }
    scenario.add_foes(&foe.into(), 1, false);
    scenario
}

fn attack(bonus: i32, damage: &str) -> String {
    format!("action Strike\n  attack melee +{bonus}\n    damage {damage}[slashing]\n")
}

/// It kills whoever has not won by its turn.
const DOOM: &str = "action Doom\n  targets 1\n  kill\n";

/// What `/odds` gives for the damage of an attack on AC 15, misses included.
fn damage_odds(bonus: i32, damage: &str) -> Vec<(i64, f64)> {
    let formula = format!("1d20+{bonus} ac 15; {damage}").parse().unwrap();
    dice::odds(&formula).unwrap()[1].outcomes().to_vec()
}

#[test]
fn one_blow_fells_as_often_as_the_odds_say() {
    let duel = scenario_of(&[sheet(9, 50, &attack(5, "2d6+3"))], sheet(10, 0, DOOM));
    let exact = damage_odds(5, "2d6+3").iter().filter(|(it, _)| *it >= 10).map(|it| it.1).sum();
    let forecast = play(&duel, 3_000);
    assert_near(&forecast, Tally::win, exact);
    assert_near(&forecast, Tally::any_dead, 1.0 - exact);
    assert_eq!(mean(&forecast, Tally::mean_rounds), 1.0);
}

#[test]
fn a_duel_is_won_as_often_as_its_chain_of_states_says() {
    const HP: usize = 14;
    let ours = damage_odds(5, "1d8+3");
    let theirs = damage_odds(4, "1d10+1");
    // By the HP of each, the chance to win when the hero is about to strike.
    let mut wins = [[0.0; HP + 1]; HP + 1];
    for hero in 1..=HP {
        for foe in 1..=HP {
            let mut onward = 0.0;
            for &(dealt, chance) in &ours {
                let Some(left @ 1..) = foe.checked_sub(dealt as usize) else {
                    onward += chance;
                    continue;
                };
                for &(taken, other) in theirs.iter().filter(|(it, _)| dealt + it > 0) {
                    onward += chance * other * wins[hero.saturating_sub(taken as usize)][left];
                }
            }
            wins[hero][foe] = onward / (1.0 - ours[0].1 * theirs[0].1);
        }
    }
    let hero = sheet(HP as u32, 50, &attack(5, "1d8+3"));
    let forecast = play(&scenario_of(&[hero], sheet(HP as u32, 0, &attack(4, "1d10+1"))), 2_000);
    assert_near(&forecast, Tally::win, wins[HP][HP]);
    assert_near(&forecast, Tally::any_down, 1.0 - wins[HP][HP]);
}

#[test]
fn initiative_is_rolled_and_a_tie_goes_to_the_first_to_join() {
    let forecast = play(&scenario_of(&[sheet(9, 0, DOOM)], sheet(9, 0, DOOM)), 2_000);
    assert_near(&forecast, Tally::win, 0.525);
}

#[test]
fn a_reaction_is_used_when_it_turns_a_hit() {
    let parry = "action Parry\n  time reaction\n  when hit\n  targets you\n  this ac +5\n";
    let foe = sheet(1, 0, &format!("{DOOM}{parry}"));
    // +5 against AC 20 hits on 15 and up.
    assert_near(&play(&scenario_of(&[sheet(9, 50, &attack(5, "3"))], foe), 2_000), Tally::win, 0.3);
}

#[test]
fn legendary_resistance_and_legendary_actions_are_used() {
    let word = "action Word\n  targets 1\n  save wis 30\n    kill\n";
    let resistance = "action Resist\n  time free\n  uses 2 per day\n  when failing a save\n  targets you\n  this save succeed\n";
    let stubborn = play(&scenario_of(&[sheet(9, 50, word)], sheet(9, 0, resistance)), 8);
    assert_eq!(mean(&stubborn, Tally::mean_rounds), 3.0);

    let mut foe = sheet(90, 0, "action Tail\n  time legendary\n  targets 1\n  damage 5[force]\n");
    foe.traits.legendary_uses = Some(3);
    let lashed = play(&scenario_of(&[sheet(10, 50, &attack(0, "1"))], foe), 8);
    assert_eq!(mean(&lashed, Tally::mean_rounds), 2.0);
    assert_eq!(lashed.worst_action().unwrap().0.action, "Tail");
}

#[test]
fn a_breath_recharges_and_catches_two_of_three() {
    let breath = "action Breath\n  recharge 5\n  area cone 60\n  kill\n";
    let heroes = [(); 3].map(|()| sheet(9, 0, ""));
    let forecast = play(&scenario_of(&heroes, sheet(9, 50, breath)), 1_000);
    // The third falls to the second breath, which is three rounds away on average.
    assert!((mean(&forecast, Tally::mean_rounds) - 4.0).abs() < 0.3);
}

#[test]
fn the_fallen_are_healed_and_a_thrifty_party_waits_for_that() {
    let nova = "action Nova\n  uses 1 per day\n  targets 1\n  damage 50[force]\n";
    let mend = "action Mend\n  time bonus action\n  targets 1\n  heal 5\n";
    let foe = sheet(50, 0, "action Zap\n  targets 1\n  damage 6[force]\n");
    let forecast = play(&scenario_of(&[sheet(5, 90, nova), sheet(500, 50, mend)], foe), 40);
    let [spread, _, focus, ruthless] = &forecast.tallies[..] else { panic!() };
    assert_eq!([spread.any_down(), focus.mean_rounds()], [0.0, 1.0]);
    assert_eq!([ruthless.any_down(), ruthless.win(), ruthless.any_dead()], [1.0, 1.0, 0.0]);
}

#[test]
fn sneak_attack_needs_an_ally_and_a_smite_takes_a_slot() {
    let mut table = Memory::prepared(&[
        ("ann", "/character new Nyx class:rogue level:19 scores:10 20 10 10 10 10 ac:15"),
        ("bo", "/character new Al class:paladin level:2 scores:20 10 10 10 10 10 ac:15"),
    ]);
    let party = scenario(&mut table, &[]);
    let rounds = |name: &str, has_ally: bool| {
        let hero = party.entrants.iter().find(|it| it.profile.name == name).unwrap();
        let mut hero = hero.profile.sheet().clone();
        hero.build.chosen.clear();
        let mut heroes = vec![hero];
        heroes.extend(has_ally.then(|| sheet(9, 0, "")));
        let dummy = Sheet { ac: Some(0), ..sheet(if name == "Nyx" { 100 } else { 40 }, 0, "") };
        let mut scenario = scenario_of(&[], dummy);
        heroes.into_iter().for_each(|it| scenario.add_character(it.into()));
        play(&scenario, 80).tallies.iter().map(Tally::mean_rounds).collect::<Vec<_>>()
    };
    // 10d6 and the weapon come to some 44 a round.
    assert!(rounds("Nyx", true).iter().all(|it| (2.0..3.5).contains(it)));
    let paladin = rounds("Al", false);
    assert!(paladin[0] + 1.0 < paladin[1], "{paladin:?}");
}

#[test]
fn a_fight_that_cannot_end_is_cut_off_and_counted() {
    let forecast = play(&scenario_of(&[sheet(9, 0, "")], sheet(9, 0, "")), 4);
    assert_eq!(forecast.cut_off(), 4);
    assert_eq!(mean(&forecast, Tally::win), 0.0);
    assert_eq!(mean(&forecast, Tally::mean_rounds), f64::from(MAX_ROUNDS));
}

#[test]
fn the_same_seed_gives_the_same_fights() {
    let scenario = scenario(&mut party(), &[(1, "Troll"), (2, "Ogre")]);
    let forecast = play(&scenario, 20);
    assert_eq!(format!("{forecast:?}"), format!("{:?}", play(&scenario, 20)));
    let troll = forecast.left_out.iter().find(|it| it.is_foe).unwrap();
    assert!(troll.names.contains(&"Loathsome Limbs".to_owned()), "{troll:?}");
}

#[test]
fn every_monster_can_be_forecast() {
    let hero = sheet(60, 0, &attack(30, "150"));
    for edition in Edition::ALL {
        for name in monsters::names_of(edition) {
            let monster = monsters::find(edition, name).unwrap();
            let mut scenario = scenario_of(std::slice::from_ref(&hero), monster);
            scenario.spellbook.edition = edition;
            let mut forecaster = Forecaster::new(&scenario, 1).unwrap_or_else(|_| panic!("{name}"));
            forecaster.play(1);
            let tally = &forecaster.forecast().tallies[0];
            // One that the resolver gives up on is cut off before its time.
            assert!(tally.cut_off == 0 || tally.mean_rounds() == f64::from(MAX_ROUNDS), "{name}");
        }
    }
}

#[test]
fn an_encounter_is_shown_with_its_forecast() {
    let mut table = party();
    table.say("ed: /character new Pip class:bard level:5 ac:12");
    let shown = table.say("gm: /encounter show young red dragon").has("The party wins");
    let shown = shown.has("Fire Breath (Young Red Dragon) drops").has("their slots: Pip");
    assert!(shown.0.file.is_some() && shown.public().is_empty());
}

#[test]
fn the_gm_alone_gets_a_forecast_from_where_the_fight_stands() {
    let mut table = fight();
    table.say("gm: /combat add Thing hp:500");
    table.refuses("ann: /combat forecast", "GM");
    table.say("gm: /hp damage 68 who:Ogre");
    table.say("gm: /hp damage 10 who:goblins");
    let before = table.creatures();
    table.say("gm: /combat show");
    table.say("gm: click Monster HP");
    let shown = table.say("gm: click Forecast").has("wins: 100%").has("no AC: Thing");
    assert_eq!(shown.has("Rounds to go: 0").public(), "");
    assert_eq!(table.creatures(), before);
    table.say("gm: /combat add Adult Red Dragon initiative:19");
    table.say("gm: /combat forecast").has("wins: 0%");
}
