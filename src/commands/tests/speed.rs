//! Whole fights through the resolver, beside a bare loop. docs/performance.md has the command.

use std::hint::black_box;
use std::time::{Duration, Instant};

use super::*;
use crate::dice::DiceSource;
use crate::rules::forecast::Forecaster;
use crate::rules::model::{Activity, Edge, Written};
use crate::rules::resolver::{self, Answers, Deed, Edit, Ready, Scene, Use};

const HEROES: usize = 4;
/// The two loops take turns, and each is judged by its best round, which nothing interrupted.
const ROUNDS: usize = 300;

/// The numbers of one creature's attack, as its sheet or stat block has them.
struct Fighter {
    weapon: &'static str,
    attacks: u32,
    to_hit: u32,
    dice: u32,
    sides: u32,
    plus: u32,
    ac: u32,
    hp: u32,
}

const HERO: Fighter = Fighter {
    weapon: "Greatsword",
    attacks: 2,
    to_hit: 7,
    dice: 2,
    sides: 6,
    plus: 4,
    ac: 18,
    hp: 44,
};
const TROLL: Fighter = Fighter { weapon: "Rend", attacks: 3, ac: 15, hp: 94, ..HERO };
const OGRE: Fighter =
    Fighter { weapon: "Greatclub", attacks: 1, to_hit: 6, sides: 8, ac: 11, hp: 68, ..HERO };
const ORDER: [Fighter; 7] = [HERO, HERO, HERO, HERO, TROLL, OGRE, OGRE];

/// The last of the other side who stands, so that the troll falls last and stays down.
fn target_of(at: usize, is_up: impl Fn(usize) -> bool) -> Option<usize> {
    let foes = if at < HEROES { HEROES..ORDER.len() } else { 0..HEROES };
    foes.rev().find(|foe| is_up(*foe))
}

/// Returns the number of attacks that were made.
fn bare_fight(order: &[Fighter; 7], dice: &mut RandomDice) -> u32 {
    let mut hp = order.each_ref().map(|it| it.hp);
    let mut attacks = 0;
    loop {
        for (at, fighter) in order.iter().enumerate() {
            for _ in 0..if hp[at] > 0 { fighter.attacks } else { 0 } {
                let Some(target) = target_of(at, |foe| hp[foe] > 0) else { return attacks };
                attacks += 1;
                let face = dice.face(20);
                if face + fighter.to_hit >= order[target].ac {
                    let count = if face == 20 { 2 * fighter.dice } else { fighter.dice };
                    let damage: u32 = (0..count).map(|_| dice.face(fighter.sides)).sum();
                    hp[target] = hp[target].saturating_sub(damage + fighter.plus);
                }
            }
        }
    }
}

/// The scene that the commands make, and each creature's attack.
struct Arena {
    scene: Scene,
    weapons: Vec<Written<Activity>>,
}

impl Arena {
    fn new() -> Self {
        let mut table = Memory::prepared(&[("gm", "/table rules:5e"), ("gm", "/combat start")]);
        for player in ["ann", "bo", "cy", "di"] {
            let numbers = "class:fighter level:5 scores:18 12 14 10 10 10 hp:44 ac:18";
            table.say(&format!("{player}: /character new Sir {player} {numbers}"));
            table.say(&format!("{player}: /combat join initiative:20"));
        }
        table.say("gm: /combat add Troll initiative:10");
        table.say("gm: /combat add Ogre count:2 initiative:5");
        let request = request("gm", "/help");
        let mut cx = Context::new(&request, &mut table, Dice::new(None), 0);
        let all: Vec<_> = cx.fight().unwrap().unwrap().creatures().collect();
        let scene = cx.scene(&all, request.id).unwrap();
        let mut weapons = Vec::new();
        for (it, fighter) in scene.creatures.iter().zip(&ORDER) {
            let Fighter { weapon, to_hit, dice, sides, plus, ac, hp, .. } = *fighter;
            let weapon = it.profile.activity(weapon).unwrap();
            let formula = weapon.formula().unwrap();
            let expected = format!("1d20+{to_hit}; {dice}d{sides}+{plus}");
            assert!(formula.starts_with(&expected), "{formula}");
            assert_eq!(it.profile.ac.map(i64::from), Some(ac.into()));
            assert_eq!(it.creature.vitals.health(), f64::from(hp));
            weapons.push(weapon.clone());
        }
        Self { scene, weapons }
    }

    /// With every turn's start and end, regeneration and death saves.
    fn fight(&self, dice: &mut RandomDice) -> u32 {
        let mut scene = self.scene.clone();
        let mut attacks = 0;
        let mut perform = |scene: &mut Scene, deed: Deed, target: Option<usize>| {
            let mut answers = Answers::default();
            // A character rolls any save at once.
            answers.ready.extend(target.map(|at| Ready::Anyway(scene.creatures[at].id)));
            scene.change.0 += 1;
            black_box(resolver::resolve(scene, &[deed], &mut answers, dice).unwrap());
        };
        loop {
            for (at, fighter) in ORDER.iter().enumerate() {
                let id = scene.creatures[at].id;
                if !resolver::takes_turns(&scene.creatures[at]) {
                    continue;
                }
                perform(&mut scene, Deed::Turn(id, Edge::Start), None);
                if scene.creatures[at].creature.is_down() {
                    perform(&mut scene, Deed::Edit(id, Edit::DeathSave(Default::default())), None);
                }
                let is_up = |scene: &Scene, at: usize| !scene.creatures[at].creature.is_down();
                for number in 0..if is_up(&scene, at) { fighter.attacks } else { 0 } {
                    let target = target_of(at, |foe| is_up(&scene, foe));
                    let Some(target) = target else { return attacks };
                    attacks += 1;
                    let targets = vec![scene.creatures[target].id];
                    let mut used = Use::new(id, self.weapons[at].clone(), targets);
                    if number > 0 {
                        used.takes = None;
                    }
                    perform(&mut scene, Deed::Use(used), (target < HEROES).then_some(target));
                }
                perform(&mut scene, Deed::Turn(id, Edge::End), None);
            }
        }
    }
}

/// The time and the attacks of a fight, on average over the same seeded fights.
fn measure(fights: u32, mut fight: impl FnMut(&mut RandomDice) -> u32) -> (Duration, f64) {
    let mut dice = RandomDice::from_seed(1);
    let start = Instant::now();
    let attacks: u32 = (0..fights).map(|_| fight(&mut dice)).sum();
    (start.elapsed() / fights, f64::from(attacks) / f64::from(fights))
}

#[test]
fn the_resolver_and_the_bare_loop_play_the_same_fight() {
    let arena = Arena::new();
    let (_, resolved) = measure(100, |dice| arena.fight(dice));
    let (_, bare) = measure(100, |dice| bare_fight(&ORDER, dice));
    // The troll regenerates only in the resolver's, which takes about one more round.
    assert!(bare > 30.0 && (bare..bare + 13.0).contains(&resolved), "{bare}, {resolved}");
}

#[test]
#[ignore = "a measurement; needs --release"]
fn measure_whole_fights() {
    let arena = Arena::new();
    let mut resolved = (Duration::MAX, 0.0);
    let mut bare = resolved;
    for _ in 0..ROUNDS {
        let one = measure(20, |dice| arena.fight(dice));
        let other = measure(2000, |dice| bare_fight(black_box(&ORDER), dice));
        resolved = (resolved.0.min(one.0), one.1);
        bare = (bare.0.min(other.0), other.1);
    }
    for (name, (time, attacks)) in [("The resolver", resolved), ("The bare loop", bare)] {
        println!("{name}: {time:.2?} for a fight of {attacks:.1} attacks");
    }
    let ratio = resolved.0.div_duration_f64(bare.0);
    println!("The resolver takes {ratio:.0} times as long");
}

#[test]
#[ignore = "a measurement; needs --release"]
fn measure_forecasts() {
    const FIGHTS: u32 = 40;
    let scenario = forecasts::scenario(&mut forecasts::party(), &[(1, "Troll"), (2, "Ogre")]);
    let mut weighing = Duration::MAX;
    let mut played = Duration::MAX;
    let mut bare = Duration::MAX;
    for _ in 0..ROUNDS {
        let start = Instant::now();
        let mut forecaster = Forecaster::new(&scenario, 1).unwrap();
        weighing = weighing.min(start.elapsed());
        let start = Instant::now();
        forecaster.play(FIGHTS);
        played = played.min(start.elapsed() / FIGHTS);
        bare = bare.min(measure(2000, |dice| bare_fight(black_box(&ORDER), dice)).0);
    }
    println!("Weighing the options: {weighing:.2?}, once");
    println!("The forecast: {played:.2?} for a fight\nThe bare loop: {bare:.2?} for a fight");
    let ratio = played.div_duration_f64(bare);
    println!("The forecast takes {ratio:.0} times as long");
}
