use proptest::prelude::*;

use super::*;

const A: CreatureId = CreatureId::Player(UserId(1));
const B: CreatureId = CreatureId::Player(UserId(2));
const C: CreatureId = CreatureId::Player(UserId(3));
const D: CreatureId = CreatureId::Player(UserId(4));

fn advance(fight: &mut Fight, can_act: impl Fn(CreatureId) -> bool) {
    let (next, round) = fight.upcoming().find(|(each, _)| can_act(each.creature)).unwrap();
    fight.pass_turn(RequestId(1), next.number, round);
}

#[test]
fn a_group_has_one_turn_which_outlasts_its_first() {
    let mut fight = after_turns(1);
    fight.join(Combatant { group: Some(3), ..Combatant::new(D, 10, 0) });
    advance(&mut fight, |_| true);
    assert_eq!(fight.acting().map(|each| each.creature).collect::<Vec<_>>(), [B, D]);
    fight.remove(&[B], |_| true);
    assert_eq!((turn(&fight), fight.step()), ((1, Some(D)), 2));
    advance(&mut fight, |_| true);
    assert_eq!(turn(&fight), (1, Some(C)));
}

fn after_turns(turns: usize) -> Fight {
    let mut fight = Fight::new(RequestId(1), UserId(9));
    for (creature, initiative) in [(C, 5), (A, 20), (B, 10)] {
        fight.join(Combatant::new(creature, initiative, 0));
    }
    (0..turns).for_each(|_| advance(&mut fight, |_| true));
    fight
}

fn turn(fight: &Fight) -> (u32, Option<CreatureId>) {
    (fight.round(), fight.current().map(|current| current.creature))
}

#[test]
fn ties_go_to_the_bonus_then_to_the_first_to_join() {
    let mut fight = Fight::new(RequestId(1), UserId(9));
    for (creature, bonus) in [(D, 1), (B, 1), (C, 3), (A, 1)] {
        fight.join(Combatant::new(creature, 12, bonus));
    }
    let order: Vec<_> = fight.order().iter().map(|each| each.creature).collect();
    assert_eq!(order, [C, D, B, A]);
}

#[test]
fn removing_another_keeps_the_turn() {
    let mut fight = after_turns(2);
    fight.remove(&[A], |_| true);
    assert_eq!(turn(&fight), (1, Some(B)));
}

#[test]
fn removing_the_last_on_their_turn_starts_the_next_round() {
    let mut fight = after_turns(3);
    fight.remove(&[C], |_| true);
    assert_eq!(turn(&fight), (2, Some(A)));
}

#[test]
fn joining_mid_round_costs_no_turn() {
    let mut fight = after_turns(2);
    fight.join(Combatant::new(D, 15, 0));
    for expected in [(1, B), (1, C), (2, A), (2, D), (2, B)] {
        assert_eq!(turn(&fight), (expected.0, Some(expected.1)));
        advance(&mut fight, |_| true);
    }
}

#[test]
fn those_who_cannot_act_are_skipped() {
    let mut fight = after_turns(1);
    advance(&mut fight, |creature| creature != B);
    assert_eq!(turn(&fight), (1, Some(C)));
    advance(&mut fight, |creature| creature == C);
    assert_eq!(turn(&fight), (2, Some(C)));
}

proptest! {
    #![proptest_config(crate::testing::seeded(256))]

    #[test]
    fn the_turn_is_never_lost_and_no_one_acts_twice_in_a_round(
        actions in prop::collection::vec((0..4u8, 1..8u64, 0..4i64), 0..60),
    ) {
        let mut fight = after_turns(1);
        let mut acted = vec![(1, 2)];
        for (action, who, initiative) in actions {
            let creature = CreatureId::Player(UserId(who));
            let before = fight.clone();
            match action {
                0 if fight.find(creature).is_none() => fight.join(Combatant::new(creature, initiative, 0)),
                1 if fight.order().len() > 1 => fight.remove(&[creature], |_| true),
                _ => advance(&mut fight, |_| true),
            }
            let current = fight.current().expect("someone has the turn");
            if fight.step() == before.step() {
                prop_assert_eq!(turn(&fight), turn(&before));
            } else {
                prop_assert!(!acted.contains(&(fight.round(), current.number)));
                prop_assert!(fight.round() - before.round() <= 1);
                acted.push((fight.round(), current.number));
            }
        }
    }
}
