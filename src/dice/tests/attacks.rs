use std::collections::BTreeMap;

use super::saved::read;
use crate::dice::{EveryRoll, RollResult, ScriptedDice, Strike, odds};

#[test]
fn the_natural_die_overrules_the_ac() {
    for (text, faces, strike, damage) in [
        ("d20+7 ac 15; 1d8+4", &[8, 5][..], Strike::Hit, 9),
        ("d20+7 CA 15; 1d8+4", &[7, 5], Strike::Miss, 0),
        ("d20+7; 1d8+4 방어도 99", &[20, 5, 2], Strike::Critical, 11),
        ("d20+7 ac2; 1d8+4", &[1, 5], Strike::Miss, 0),
        ("d20 dis ac 9; 1d8", &[20, 9, 5], Strike::Hit, 5),
        ("d20 ac 9; 1d8 crit", &[20, 1, 2, 8], Strike::Critical, 3),
        ("longsword adv ac 15", &[2, 20, 1, 2], Strike::Critical, 7),
    ] {
        let formula = read(text).unwrap();
        let rolled = formula.roll(&mut ScriptedDice::new(faces.iter().copied())).unwrap();
        let [attack, dealt] = rolled.results() else { panic!("{text}") };
        assert_eq!((attack.strike(), dealt.total()), (Some(strike), damage), "{text}");
        assert_eq!(attack.success(), Some(strike != Strike::Miss));
        assert_eq!(dealt.is_spared(), strike == Strike::Miss);
        assert_eq!(dealt.is_crit(), strike == Strike::Critical);
    }
}

#[test]
fn a_critical_hit_rolls_a_penalty_die_once() {
    for (text, faces, damage) in [
        ("1d8+3-1d4 crit", &[5, 6, 2][..], 12),
        ("1d8+3+-1d4 crit", &[5, 6, 2], 12),
        ("1d8-(1d4+1)[fire] crit", &[5, 6, 2], 8),
        ("1d8+(-2)*1d4 crit", &[5, 6, 2], 7),
        ("1d8-(1d4-1d6) crit", &[5, 6, 2, 1, 3], 13),
        ("d20 ac 15; 1d8+3-1d4", &[20, 5, 6, 2], 12),
    ] {
        let formula = read(text).unwrap();
        let rolled = formula.roll(&mut ScriptedDice::new(faces.iter().copied())).unwrap();
        assert_eq!(rolled.totals().last(), Some(damage), "{text}");
    }

    let mut attack = read("d20 ac 15; 1d8+3").unwrap();
    attack.add_rider(&read("1d6-1d4").unwrap()).unwrap();
    let rolled = attack.roll(&mut ScriptedDice::new([20, 5, 6, 1, 3, 2])).unwrap();
    assert_eq!(rolled.totals().last(), Some(16));

    let odds = odds(&read("1d8+3-1d4 crit").unwrap()).unwrap();
    assert!((odds[0].mean() - (9.0 + 3.0 - 2.5)).abs() < 1e-12);
}

#[test]
fn damage_under_a_failed_target_is_rolled_but_spared() {
    for (text, faces, spared) in [
        ("d20+4 vs 15; 1d6", &[3, 4][..], &[false, true][..]),
        ("d20+4; 1d6", &[3, 4], &[false, false]),
        ("d20 vs 15; d20; 1d6", &[3], &[false, false, false]),
        ("2x d20 vs 15; 2x 1d6", &[3, 18, 4, 4], &[false, false, true, false]),
        ("2x d20 vs 15; 1d6", &[3, 18, 4], &[false, false, false]),
    ] {
        let formula = read(text).unwrap();
        let rolled = formula.roll(&mut ScriptedDice::new(faces.iter().copied())).unwrap();
        assert_eq!(rolled.results().iter().map(RollResult::is_spared).collect::<Vec<_>>(), spared);
        assert!(rolled.totals().all(|total| total > 0));
    }
}

#[test]
fn keywords_after_damage_go_to_the_d20() {
    for (text, expected) in [
        ("d20+4; 1d6+2 slashing adv", "1d20+4 adv; 1d6+2 # slashing"),
        ("d20+4; 1d6[fire] dis ac 12", "1d20+4 dis ac 12; 1d6[fire]"),
        ("d20 adv; 1d6[fire] adv", "1d20 adv; 1d6[fire] adv"),
        ("d20 adv dis; 1d6[fire] adv", "1d20 adv dis; 1d6[fire] adv"),
        ("d20; 3d8 adv", "1d20; 3d8 adv"),
        ("d20 vs ac 15", "1d20 vs 15"),
    ] {
        assert_eq!(read(text).unwrap().to_string(), expected);
    }
}

#[test]
fn blind_is_secret_from_the_roller_too() {
    for text in
        ["d20+3 insight blind", "d20+3 à l’aveugle insight", "d20+3 secret 블라인드 insight"]
    {
        let formula = read(text).unwrap();
        assert!(formula.is_blind() && formula.is_secret(), "{text}");
        assert_eq!(formula.to_string(), "1d20+3 blind # insight");
    }
    for text in ["d20 secret", "d20 save vs blind", "d20 the blind monk", "d20 # blind"] {
        assert!(!read(text).unwrap().is_blind(), "{text}");
    }
}

#[test]
fn the_odds_of_an_attack_are_those_of_every_roll() {
    assert!((odds(&read("d20+7 ac 15; 1d8+4").unwrap()).unwrap()[1].mean() - 5.75).abs() < 1e-12);
    for text in [
        "longsword adv ac 15",
        "d20+1d4 dis ac 13; 1d4-2",
        "d20cs>=19ro1 ac 25; 2d3",
        "d20+9 ac 2; 1d4 crit",
        "d20 ac 9; 1d6+1-1d4",
        "2d6 ac 1; 1d4",
    ] {
        let formula = read(text).unwrap();
        let mut dice = EveryRoll::default();
        let mut hits = 0.0;
        let mut damage = BTreeMap::new();
        loop {
            let rolled = formula.roll(&mut dice).unwrap();
            hits += dice.chance() * f64::from(rolled.results()[0].success() == Some(true));
            *damage.entry(rolled.results()[1].total()).or_insert(0.0) += dice.chance();
            if !dice.advance() {
                break;
            }
        }
        let odds = odds(&formula).unwrap();
        assert!(odds[0].is_exact() && odds[1].is_exact());
        assert!((odds[0].chance().unwrap() - hits).abs() < 1e-9, "{text}");
        assert_eq!(odds[1].outcomes().len(), damage.len(), "{text}");
        assert_eq!(odds[1].min(), damage.keys().next().copied());
        assert!(odds[1].outcomes().iter().all(|(total, p)| (damage[total] - p).abs() < 1e-9));
    }
}

#[test]
fn an_attack_with_too_many_rolls_is_estimated_and_says_so() {
    let odds = odds(&read("d20+30d2 ac 1; 10").unwrap()).unwrap();
    assert!(!odds[0].is_exact() && !odds[1].is_exact());
    assert!((odds[0].chance().unwrap() - 0.95).abs() < 0.01 && (odds[1].mean() - 9.5).abs() < 0.1);
}
