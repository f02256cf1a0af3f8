use proptest::prelude::*;

use super::*;
use crate::i18n::Locale;
use crate::rules::edition::Edition;
use crate::rules::monsters;

fn read(typed: &str) -> String {
    match List::read(typed, &[]) {
        Ok(list) => list.to_string(),
        Err(refusal) => refusal.plain(Locale::ENGLISH),
    }
}

#[test]
fn a_list_is_read_as_people_type_it() {
    for (typed, list) in [
        ("troll, 2 ogres,4 goblin warrior (group)", "troll, 2 ogres, 4 goblin warrior (group)"),
        ("2x ogre; 2 x imp + 2×rat & 2bats", "2 ogre, 2 imp, 2 rat, 2 bats"),
        ("ogre x2, imp x 2, rat×2, bat (2), cat 2,", "2 ogre, 2 imp, 2 rat, 2 bat, 2 cat"),
        ("troll 2 ogres 3 wolves", "troll, 2 ogres, 3 wolves"),
        ("A troll, and two ogres.", "troll, 2 ogres"),
        ("a pair of wolves with a dozen rats", "2 wolves, 12 rats"),
        ("a group of 4 goblins, a hidden spy", "4 goblins (group), spy (hidden)"),
        ("3 spy [Hidden, grouped], lich in its lair", "3 spy (group hidden), lich (lair)"),
        ("un troll et deux ogres (cachés)", "troll, 2 ogres (hidden)"),
        ("quatre gobelins en groupe, une nuée de rats", "4 gobelins (group), nuée de rats"),
        ("troll과 ogre 두 마리, 3마리의 imp (숨김)", "troll, 2 ogre, 3 imp (hidden)"),
        ("고블린 4마리와 오우거 열두 마리", "4 고블린, 12 오우거"),
        ("ogre, Ogre, 2 imp (group), 2 imp (group)", "2 ogre, 2 imp (group), 2 imp (group)"),
        ("2 giant rat (diseased) (hidden), xorn", "2 giant rat (diseased) (hidden), xorn"),
    ] {
        assert_eq!(read(typed), list);
    }
}

#[test]
fn a_refusal_names_its_cause() {
    for (typed, cause) in [
        (" , ", "troll, 2 ogres"),
        ("troll, 2", "names no monster"),
        ("0 ogres", "at least 1"),
        ("-2 ogres", "at least 1"),
        ("1d4 wolves", "dice"),
        ("61 rats", "60"),
        ("imp, 99999999999999999999999 rats", "60"),
    ] {
        assert!(read(typed).contains(cause), "{typed}: {}", read(typed));
    }
}

#[test]
fn a_tables_own_names_stay_whole() {
    let own = ["Salt and Pepper", "Hidden One", "Zarg, the \"Red\"", "Unit 7"].map(str::to_owned);
    let list = List::read("2 salt and pepper, Hidden Ones x3 and Zarg, the \"Red\", unit 7", &own);
    let list = list.unwrap();
    let items: Vec<_> = list.items().iter().map(|it| (it.count, it.name.as_str())).collect();
    assert_eq!(items, [(2, "salt and pepper"), (3, "Hidden One"), (1, &own[2]), (1, "unit 7")]);
    assert_eq!(List::read(&list.to_string(), &own), Ok(list));
}

#[test]
fn every_name_of_the_srd_is_read_as_itself() {
    for name in monsters::names() {
        let list = List::read(&format!("2 {name}"), &[]).unwrap();
        assert_eq!(list.items(), [Item { count: 2, ..Item::one(name) }]);
    }
}

#[test]
fn plurals_find_their_monsters() {
    for (typed, name) in [
        ("dire wolves", "Dire Wolf"),
        ("mummies", "Mummy"),
        ("zombies", "Zombie"),
        ("liches", "Lich"),
        ("succubi", "Succubus"),
        ("swarms of rats", "Swarm of Rats"),
        ("erinyes", "Erinyes"),
        ("sphinxes", "sphinx"),
        ("Nobodies", "Nobodies"),
    ] {
        assert_eq!(singular(typed, monsters::names()), name);
    }
}

/// The first three are the SRD's own examples.
#[test]
fn budgets_add_up_by_level() {
    assert_eq!(Budget::of([1; 4]).low, 200);
    assert_eq!(Budget::of([3; 5]).moderate, 1_125);
    assert_eq!(Budget::of([15; 6]).high, 46_800);
    let budget = Budget::of([4, 5, 20]);
    assert_eq!(budget, Budget { low: 7_150, moderate: 14_325, high: 23_600 });
    let difficulties = [7_150, 7_151, 23_600, 23_601].map(|xp| budget.difficulty(xp));
    assert_eq!(
        difficulties,
        [Difficulty::Low, Difficulty::Moderate, Difficulty::High, Difficulty::Beyond]
    );
}

#[test]
fn a_lair_adds_xp_only_where_the_stat_block_says_so() {
    let in_lair = |name| worth(&monsters::find(Edition::Of2024, name).unwrap(), true);
    assert_eq!(["Aboleth", "Ogre"].map(in_lair), [Some(7_200), Some(450)]);
}

#[test]
fn a_level_is_reached_at_its_total() {
    assert_eq!(
        [0, 299, 300, 6_499, 6_500, 355_000, u32::MAX].map(level_at),
        [1, 1, 2, 4, 5, 20, 20]
    );
}

proptest! {
    #![proptest_config(crate::testing::seeded(256))]

    #[test]
    fn what_is_printed_reads_back(typed in r#"(imp|and|2|x|a|hidden|마리|[ ,."()]){0,12}"#) {
        if let Ok(list) = List::read(&typed, &[]) {
            prop_assert_eq!(List::read(&list.to_string(), &[]), Ok(list));
        }
    }
}
