use proptest::prelude::*;

use super::properties::expression;
use super::saved::read;
use crate::dice::{Error, Faces, Formula, RandomDice, RollType, ScriptedDice};

/// A roll and its faces, which go through their text between two steps, as they do in storage.
struct Kept(Formula, Faces);

impl Kept {
    fn new(text: &str) -> Self {
        Self(read(text).unwrap(), Faces::default())
    }

    fn roll(&mut self, fresh: &[u32]) -> Vec<i64> {
        self.0 = self.0.to_string().parse().unwrap();
        self.1 = self.1.to_string().parse().unwrap();
        let mut dice = ScriptedDice::new(fresh.iter().copied());
        self.0.roll_keeping(&mut self.1, &mut dice).unwrap().totals().collect()
    }
}

#[test]
fn late_advantage_draws_only_a_second_d20() {
    let mut kept = Kept::new("d20+d4; 2d6");
    assert_eq!(kept.roll(&[7, 3, 4, 2]), [10, 6]);
    kept.0.add_mode(RollType::Advantage).unwrap();
    let rolled = kept.0.roll_keeping(&mut kept.1, &mut ScriptedDice::new([16])).unwrap();
    assert_eq!(rolled.d20_faces().collect::<Vec<_>>(), [16]);
    assert_eq!(kept.roll(&[]), [19, 6]);
    assert_eq!(serde_json::to_string(&kept.1).unwrap(), r#""7-16+3/4.2""#);
    kept.0.add_mode(RollType::Disadvantage).unwrap();
    assert_eq!(kept.roll(&[]), [10, 6]);
}

#[test]
fn damage_follows_the_attack_and_keeps_its_dice() {
    let mut kept = Kept::new("longsword ac 15");
    assert_eq!(kept.roll(&[6]), [13, 0]);
    kept.0.add_bonus("1d4").unwrap();
    assert_eq!(kept.roll(&[2, 5]), [15, 9]);
    kept.0.add_bonus("-5").unwrap();
    assert_eq!(kept.roll(&[]), [10, 0]);
    assert!(kept.0.reroll_d20(&mut kept.1));
    assert_eq!(kept.roll(&[20, 8]), [24, 17]);
    kept.0.add_rider(&read("hex").unwrap()).unwrap();
    assert_eq!(kept.roll(&[6, 3]), [24, 26]);
    assert_eq!(kept.0.parts()[1].formula(), "1d8+4[slashing]+1d6[necrotic]");
}

#[test]
fn a_reroll_takes_the_worst_d20() {
    for (text, faces, total) in [
        ("d4+d20 adv", [1, 15, 3], 16),
        ("d4+d20 dis", [1, 3, 15], 11),
        ("d4+2d20kl1", [1, 15, 3], 11),
    ] {
        let mut kept = Kept::new(text);
        kept.roll(&faces);
        assert!(kept.0.reroll_d20(&mut kept.1));
        assert_eq!(kept.roll(&[10]), [total], "{text}");
    }
    assert!(!read("2d6").unwrap().reroll_d20(&mut Faces::default()));
}

#[test]
fn a_refused_change_changes_nothing() {
    let mut formula = read("d20 dc 12").unwrap();
    for bonus in ["", "1d4 adv", "1d4; 1d6", "bless", "10000d4", &"1+".repeat(498)] {
        assert!(formula.add_bonus(bonus).is_err(), "{bonus}");
    }
    assert!(formula.add_rider(&read("d20").unwrap()).is_err());
    formula.add_bonus("-1d4").unwrap();
    assert_eq!(formula.to_string(), "1d20-1d4 vs 12");
    assert_eq!(formula.parts()[0].formula_without_target(), "1d20-1d4");
}

#[test]
fn repeated_attacks_stand_alone() {
    let singles = read("2x longsword secret; d20+1; d6").unwrap().one_by_one();
    let sword = read("longsword secret").unwrap();
    let other = read("d20+1 secret; d6").unwrap();
    assert_eq!(singles, [sword.clone(), sword, other]);
}

fn change(formula: &mut Formula, kind: u8, more: &str) -> Result<(), Error> {
    match kind {
        0 => formula.add_mode(RollType::Advantage),
        1 => formula.add_mode(RollType::Disadvantage),
        2 => formula.add_bonus(more),
        3 => formula.add_rider(&more.parse()?),
        4 => formula.set_crit(),
        _ => formula.raise_dice(Some(3)),
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(200))]

    #[test]
    fn a_changed_formula_parses_back_and_its_faces_repeat_its_roll(
        (attack, damage) in (expression(), expression()),
        changes in prop::collection::vec((0..6_u8, expression()), 0..4),
        seed: u64,
    ) {
        let Ok(mut formula) = format!("2x d20+{attack}; {damage}").parse::<Formula>() else { return Ok(()) };
let mut faces = Faces::default();
let mut dice = RandomDice::from_seed(seed);
        let shown = |rolled: Result<crate::dice::Rolled, Error>| rolled.map(|it| it.to_string());
        let plain = shown(formula.roll(&mut dice.clone()));
        prop_assert_eq!(shown(formula.roll_keeping(&mut faces, &mut dice)), plain);
        for (kind, more) in changes {
            let _ = change(&mut formula, kind, &more);
            prop_assert_eq!(&formula.to_string().parse::<Formula>().unwrap(), &formula);
            let amended = shown(formula.roll_keeping(&mut faces, &mut dice));
            let mut stored: Faces = faces.to_string().parse().unwrap();
            prop_assert_eq!(shown(formula.roll_keeping(&mut stored, &mut dice)), amended);
            prop_assert_eq!(&stored, &faces);
        }
    }
}
