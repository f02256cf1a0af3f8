//! Rules that need several casters. The commands' tests play most of the others.

use super::*;
use crate::dice::ScriptedDice;
use crate::health::{Mortality, Vitals};
use crate::ids::{CreatureId, UserId};
use crate::rules::book;
use crate::rules::creature::Creature;
use crate::rules::edition::Edition;
use crate::rules::format::Values;
use crate::rules::model::Activity;
use crate::rules::sheet::Sheet;

fn participant(number: u64) -> Participant {
    Participant {
        id: CreatureId::Player(UserId(number)),
        creature: Creature { vitals: Vitals::new(30.0), ..Creature::default() },
        profile: Sheet { ac: Some(10), ..Sheet::default() }.into(),
        mortality: Mortality::DeathSaves,
        edition: Edition::Of2024,
        is_foe: false,
        is_alone: false,
    }
}

#[test]
fn of_two_castings_of_one_spell_the_higher_bonus_counts() {
    let spell = book::spell(Edition::Of2024, "Magic Weapon").unwrap().entry();
    let club: Activity =
        "action Club\n  attack melee +0\n    damage 5[bludgeoning]".parse().unwrap();
    // A slot of level 2 gives +1, and one of level 6 gives +3.
    for slots in [[2, 6], [6, 2]] {
        let mut scene = Scene { creatures: (0..3).map(participant).collect(), ..Scene::default() };
        let ids: Vec<_> = scene.creatures.iter().map(|it| it.id).collect();
        let mut deeds = Vec::new();
        for (&caster, slot) in ids[1..].iter().zip(slots) {
            let casting = spell.activity(&Values::sample().with("up", slot - 2)).unwrap();
            deeds.push(Deed::Use(Use::new(caster, casting.into(), vec![ids[0]])));
        }
        deeds.push(Deed::Use(Use::new(ids[0], club.clone().into(), vec![ids[1]])));

        let dice = &mut ScriptedDice::new([12]);
        let outcome = resolve(&mut scene, &deeds, &mut Answers::default(), dice).unwrap();
        let totals: Vec<_> = outcome.rolls().map(|(_, roll)| roll.total).collect();
        assert_eq!(totals, [12 + 3], "{slots:?}");
        assert_eq!(scene.creatures[1].creature.vitals.health(), 30.0 - (5.0 + 3.0), "{slots:?}");
    }
}
