use proptest::prelude::*;

use super::*;
use crate::i18n::Locale;
use crate::testing::seeded;

/// Every roll comes to 70.
fn listed(typed: &str) -> Result<Listed, Message> {
    read(typed, &mut |formula| {
        assert!(formula.parse::<crate::dice::Formula>().is_ok(), "{formula}");
        Ok(70)
    })
}

fn goods(typed: &str) -> Goods {
    listed(typed).unwrap_or_else(|why| panic!("{typed}: {}", why.plain(Locale::ENGLISH))).goods
}

fn shown(goods: &Goods) -> String {
    goods.text().plain(Locale::ENGLISH)
}

#[test]
fn a_list_is_read_as_people_type_it() {
    let mut wrong = Vec::new();
    for (typed, meant) in [
        (
            "120 gp, 5 sp, 2 potions of healing, a brass key",
            "120 gp, 5 sp, Potion of Healing ×2, brass key",
        ),
        ("120gp 5sp", "120 gp, 5 sp"),
        ("120GP5sp+3 cp.", "120 gp, 5 sp, 3 cp"),
        ("1,200 gold", "1200 gp"),
        ("1,200,000 copper pieces and 3 platinum coins", "3 pp, 1200000 cp"),
        ("5gp,100sp", "5 gp, 100 sp"),
        ("2d6*10 gp; 2d6 x 10 sp; (1d4+1)×1,000 cp", "70 gp, 70 sp, 70 cp"),
        ("1d4+1 healing potions", "Potion of Healing ×70"),
        ("12.5 gp", "12 gp, 5 sp"),
        (".25 pp, 1.5 ep", "2 gp, 1 ep, 7 sp, 5 cp"),
        ("1 200 po et 12,5 pa", "1200 gp, 12 sp, 5 cp"),
        ("30 pièces d’or, deux potions de soins, une clé", "30 gp, Potion of Healing ×2, clé"),
        (
            "금화 120개, 5실버, 치유 물약 2병, 횃불 세 개",
            "120 gp, 5 sp, Potion of Healing ×2, 횃불 ×3",
        ),
        ("금화 120 은화 5, 상급 치유물약", "120 gp, 5 sp, Potion of Greater Healing"),
        ("Potion of Healing (Supreme) x2", "Potion of Supreme Healing ×2"),
        ("3 gold rings, a gold ring, a gold piece", "1 gp, gold ring ×4"),
        ("2 50 gp gems, a 10 gp pearl", "50 gp gems ×2, 10 gp pearl"),
        ("+1 longsword, 10-foot pole, key #3", "+1 longsword, 10-foot pole, key #3"),
        ("mortar and pestle and a torch and 5 gp", "5 gp, mortar and pestle, torch"),
        ("10 gp and rope, and arrows (20)", "10 gp, rope, arrows ×20"),
        ("2 knives, a knife, 2 rubies, ruby, 2 torches, torch", "knife ×3, ruby ×3, torch ×3"),
        ("twenty arrows, twelve gp, quinze torches", "12 gp, arrows ×20, torches ×15"),
        ("a cap, 2 capes, a cape", "cap, cape ×3"),
    ] {
        let read = shown(&goods(typed));
        wrong.extend((read != meant).then(|| format!("{typed}: {read}")));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    for typed in ["5 gp for ale", "5 gold # ale", "5 po pour ale"] {
        assert_eq!(listed(typed), Ok(Listed { goods: goods("5 gp"), reason: Some("ale".into()) }));
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let kinds: Vec<_> = (0..=MAX_KINDS).map(|number| format!("key {number}")).collect();
    for (typed, cause) in [
        ("-5 gp", "negative"),
        ("0 gp", "nothing"),
        (", ,", "nothing"),
        ("gold", "both a number"),
        ("5 gp, 7", "both a number"),
        ("0.5 cp", "1 cp"),
        ("1.200 po", "two decimals"),
        ("1.5 torches", "whole"),
        ("50 gp gem", "follows coins"),
        ("50 gold to Mira", "follows coins"),
        ("50 po à Mira", "follows coins"),
        ("99999999999999999999999 gp", "999999999"),
        ("99999999999 arrows", "99999"),
        (&"long ".repeat(20), "60 characters"),
        (&"d6 gp, ".repeat(11), "10 rolls"),
        (&kinds.join(","), "50 kinds"),
    ] {
        let refusal = listed(typed).unwrap_err().plain(Locale::ENGLISH);
        assert!(refusal.contains(cause), "{typed}: {refusal}");
    }
}

#[test]
fn change_is_made_as_a_shopkeeper_would() {
    for (held, price, left) in [
        ("37 gp", "5 sp", "36 gp, 5 sp"),
        ("37 gp, 3 sp", "5 sp", "36 gp, 8 sp"),
        ("1 pp, 1 gp, 1 ep", "1 cp", "1 pp, 1 gp, 4 sp, 9 cp"),
        ("1 pp", "3 gp", "7 gp"),
        ("1 pp, 25 sp", "2 gp", "1 pp, 5 sp"),
        ("2 pp, 3 gp", "15 gp", "8 gp"),
        ("100 cp", "1 gp", "nothing"),
    ] {
        let mut purse = goods(held);
        purse.take(&goods(price)).unwrap();
        assert_eq!(shown(&purse), left, "{price} from {held}");
    }
}

fn coins() -> impl Strategy<Value = Coins> {
    proptest::array::uniform5(prop_oneof![Just(0u64), 0..4u64, 0..150u64]).prop_map(|counts| {
        let mut coins = Coins::default();
        for (coin, count) in Coin::ALL.into_iter().zip(counts) {
            coins[coin] = count;
        }
        coins
    })
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn paying_takes_the_price_exactly_or_nothing(held in coins(), price in coins()) {
        let mut purse = Goods::from(held);
        let payment = purse.take(&price.into());
        prop_assert_eq!(payment.is_ok(), held.worth() >= price.worth());
        if let Ok(Payment { paid, change }) = payment {
            prop_assert_eq!(purse.coins.worth() + price.worth(), held.worth());
            prop_assert!(change.worth() < Coin::Platinum.worth());
            purse.add(&paid).unwrap();
            purse.take(&change.into()).unwrap();
        }
        prop_assert_eq!(purse.coins, held);
    }

    #[test]
    fn any_item_that_was_read_can_be_picked_from_a_menu(
        typed in "(1|20|,|\\.| | | |x|×|\\(|\\)|\\+|#|/|gp|gold|a|and|for|key|개|금화|é){0,9}"
    ) {
        for item in listed(&typed).unwrap_or_default().goods.items {
            prop_assert_eq!(goods(&item.typed_once()).count(&item.name), 1, "{:?}", item);
        }
    }
}
