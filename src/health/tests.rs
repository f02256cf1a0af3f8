use proptest::prelude::*;

use super::Mortality::{DeathSaves, Final, Revivable};
use super::*;

fn attributes(health: f64, max_health: f64) -> AttributeSet {
    let mut attributes = AttributeSet::new(max_health);
    attributes.set_health(health);
    attributes
}

#[test]
fn init() {
    let mut set = attributes(0.0, 40.0);
    for (ratio, health) in
        [(0.5, 20.0), (1.0, 40.0), (7.0, 40.0), (f64::INFINITY, 40.0), (0.25, 10.0)]
    {
        assert_eq!(set.init(ratio), Ok(()));
        assert_eq!(set.health(), health);
    }
    for ratio in [0.0, -0.0, -1.0, f64::NAN] {
        assert_eq!(set.init(ratio), Err(InitError));
        assert_eq!(set, attributes(10.0, 40.0));
    }
}

#[test]
fn set_max_health() {
    for (before, max_health, after) in [
        ((29.0, 100.0), 200.0, (58.0, 200.0)),
        ((50.0, 100.0), -3.0, (0.5, 1.0)),
        ((0.0, 100.0), 200.0, (0.0, 200.0)),
        ((5.0, 10.0), f64::NAN, (5.0, 10.0)),
        ((5.0, 10.0), f64::INFINITY, (5.0, 10.0)),
        ((1e-300, 1e300), 1.0, (f64::MIN_POSITIVE, 1.0)),
    ] {
        let mut set = attributes(before.0, before.1);
        set.set_max_health(max_health);
        assert_eq!((set.health(), set.max_health()), after);
    }
}

#[test]
fn set_health() {
    let mut set = AttributeSet::new(40.0);
    for (given, kept) in
        [(7.5, 7.5), (f64::NAN, 7.5), (-1.0, 0.0), (41.0, 40.0), (f64::NEG_INFINITY, 0.0)]
    {
        set.set_health(given);
        assert_eq!(set.health(), kept);
    }
}

#[test]
fn is_dead() {
    assert!(attributes(0.0, 10.0).is_dead());
    assert!(!attributes(1e-9, 10.0).is_dead());
    assert!(!AttributeSet::default().is_dead());
}

#[test]
fn health_ratio() {
    assert_eq!(
        [0.0, 10.0, 40.0].map(|health| attributes(health, 40.0).health_ratio()),
        [0.0, 0.25, 1.0]
    );
}

proptest! {
    #![proptest_config(crate::testing::seeded(512))]

    #[test]
    fn no_sequence_breaks_the_rules(
        steps in prop::collection::vec((0..3, prop_oneof![prop::num::f64::ANY, -5.0..200.0]), 0..40),
    ) {
        let mut set = AttributeSet::default();
        for (operation, value) in steps {
            let before = set;
            match operation {
                0 => set.set_health(value),
                1 => {
                    set.set_max_health(value);
                    prop_assert_eq!(set.is_dead(), before.is_dead());
                    prop_assert!((set.health_ratio() - before.health_ratio()).abs() < 1e-12);
                }
                _ => match set.init(value) {
                    Ok(()) => prop_assert!(!set.is_dead()),
                    Err(_) => prop_assert_eq!(set, before),
                },
            }
            prop_assert!(set.max_health().is_finite() && set.max_health() >= 1.0);
            prop_assert!((0.0..=set.max_health()).contains(&set.health()));
            prop_assert_eq!(set.is_dead(), set.health() == 0.0);
        }
    }
}

#[derive(Clone, Default)]
struct Creature {
    vitals: Vitals,
    defenses: Defenses,
}

impl Creature {
    fn suffer(&mut self, hit: &Hit, has_saved: bool, mortality: Mortality) -> Wound {
        self.vitals.suffer(hit, has_saved, |kind, _| self.defenses.against(kind), mortality)
    }
}

fn creature(health: f64, max_health: f64) -> Creature {
    let mut vitals = Vitals::new(max_health);
    vitals.set_health(health);
    Creature { vitals, ..Creature::default() }
}

fn kind(name: &str) -> DamageType {
    DamageType(name.to_owned())
}

fn hit(amounts: &[(&str, f64)]) -> Hit {
    Hit {
        amounts: amounts.iter().map(|&(name, amount)| (Some(kind(name)), amount)).collect(),
        critical: false,
    }
}

fn blow(creature: &mut Creature, amount: f64) -> Wound {
    creature.suffer(&hit(&[("force", amount)]), false, DeathSaves)
}

fn state(creature: &Creature) -> Life {
    creature.vitals.life(DeathSaves)
}

fn dying(successes: u8, failures: u8) -> Life {
    Life::Fallen(Fallen::Dying { successes, failures })
}

const SLAIN: Life = Life::Fallen(Fallen::Slain);

#[test]
fn each_halving_rounds_down_for_each_type() {
    let mut target = Creature::default();
    target.defenses.resist = ["fire", "cold", "acid"].map(kind).into();
    target.defenses.vulnerable = ["acid", "poison"].map(kind).into();
    target.defenses.immune = [kind("poison")].into();
    for (amounts, saved, taken) in [
        (&[("acid", 23.0)][..], false, 22.0),
        (&[("fire", 7.0), ("cold", 7.0)], false, 6.0),
        (&[("fire", 27.0)], true, 6.0),
        (&[("poison", 9.0), ("force", 2.5)], false, 2.5),
    ] {
        assert_eq!(target.suffer(&hit(amounts), saved, Revivable).taken, taken);
    }
}

#[test]
fn temp_goes_first_and_never_adds_up_or_wakes() {
    for (start, temp, damage, left) in
        [((11.0, 20.0), 9.0, 2.0, (11.0, 7.0)), ((10.0, 10.0), 4.0, 13.0, (1.0, 0.0))]
    {
        let mut target = creature(start.0, start.1);
        target.vitals.offer_temp(temp);
        target.vitals.offer_temp(1.0);
        blow(&mut target, damage);
        assert_eq!((target.vitals.health(), target.vitals.temp()), left);
    }
    let mut fallen = creature(0.0, 10.0);
    fallen.vitals.offer_temp(5.0);
    assert_eq!(state(&fallen), dying(0, 0));
}

#[test]
fn damage_leaves_no_dust() {
    for (damage, is_dead) in [(9.996, true), (9.99, false)] {
        let mut target = creature(10.0, 10.0);
        blow(&mut target, damage);
        assert_eq!(target.vitals.attributes().is_dead(), is_dead);
    }
}

#[test]
fn no_way_of_changing_the_maximum_kills() {
    for (keep, max_health, health) in [
        (Keep::Ratio, 50.0, 40.0),
        (Keep::Damage, 48.0, 40.0),
        (Keep::Damage, 8.0, 1.0),
        (Keep::Current, 48.0, 32.0),
        (Keep::Current, 20.0, 20.0),
    ] {
        let mut vitals = creature(32.0, 40.0).vitals;
        vitals.set_max_health(max_health, keep);
        assert_eq!(vitals.health(), health);
        vitals.set_health(0.0);
        vitals.set_max_health(99.0, keep);
        assert_eq!(vitals.health(), 0.0);
    }
}

#[test]
fn death_saves_are_counted() {
    use DeathSave::{Failure, NaturalOne, NaturalTwenty, Success};
    for (saves, life) in [
        (&[Success, Failure][..], dying(1, 1)),
        (&[Success, Failure, Success, Success], Life::Fallen(Fallen::Stable)),
        (&[Failure, Success, Failure, Failure], SLAIN),
        (&[NaturalOne], dying(0, 2)),
        (&[Failure, NaturalOne], SLAIN),
        (&[NaturalOne, NaturalTwenty], Life::Up),
    ] {
        let mut target = creature(0.0, 12.0);
        saves.iter().for_each(|&save| target.vitals.death_save(save));
        assert_eq!(state(&target), life, "{saves:?}");
        assert_eq!(target.vitals.health(), if life == Life::Up { 1.0 } else { 0.0 });
    }
}

#[test]
fn damage_at_zero_is_a_failure_and_ends_being_stable() {
    let mut target = creature(0.0, 12.0);
    target.vitals.death_save(DeathSave::Failure);
    target.vitals.stabilize();
    blow(&mut target, 0.0);
    assert_eq!(state(&target), Life::Fallen(Fallen::Stable));
    blow(&mut target, 1.0);
    assert_eq!(state(&target), dying(0, 1));
    target.suffer(&Hit { critical: true, ..hit(&[("force", 1.0)]) }, false, DeathSaves);
    assert_eq!(state(&target), SLAIN);
}

#[test]
fn massive_damage_kills_outright() {
    for (health, damage, life) in [(6.0, 18.0, SLAIN), (6.0, 17.0, dying(0, 0)), (0.0, 12.0, SLAIN)]
    {
        let mut target = creature(health, 12.0);
        blow(&mut target, damage);
        assert_eq!(state(&target), life);
    }
}

#[test]
fn healing_wakes_the_dying_but_not_the_slain() {
    let mut target = creature(0.0, 12.0);
    target.vitals.death_save(DeathSave::NaturalOne);
    target.vitals.heal(0.0, DeathSaves);
    assert_eq!(state(&target), dying(0, 2));
    target.vitals.heal(1.0, DeathSaves);
    blow(&mut target, 1.0);
    assert_eq!(state(&target), dying(0, 0));
    assert!(target.vitals.is_slain(Final));

    blow(&mut target, 12.0);
    target.vitals.heal(5.0, DeathSaves);
    target.vitals.rest(DeathSaves);
    assert_eq!(state(&target), SLAIN);
    target.vitals.heal(5.0, Revivable);
    assert_eq!(state(&target), Life::Up);
}

#[test]
fn the_concentration_dc_is_half_the_damage_within_bounds() {
    for (damage, dc) in [(3.0, 10), (25.0, 12), (90.0, 30)] {
        assert_eq!(concentration_dc(damage, 30), dc);
    }
}
