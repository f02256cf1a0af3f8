//! What holds for any text of rules. The tests and the fuzzer share it.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use super::{Entry, EntryKind, FormatError, Values, entries};
use crate::dice::{RandomDice, ScriptedDice};
use crate::health::{Mortality, Vitals};
use crate::ids::{CreatureId, RequestId, UserId};
use crate::rules::book::Page;
use crate::rules::creature::Creature;
use crate::rules::edition::Edition;
use crate::rules::model::{Activity, Edge, Gift, Step};
use crate::rules::profile::Profile;
use crate::rules::resolver::{Answers, Deed, Edit, Participant, Ready, Rest, Scene, Use, resolve};
use crate::rules::sheet::Sheet;

const USER: CreatureId = CreatureId::Player(UserId(1));
const TARGET: CreatureId = CreatureId::Player(UserId(2));

/// Panics unless the text is refused on one of its lines, or all of it holds up in play.
pub fn check_rule_text(text: &str) -> Result<(), FormatError> {
    let check = |entry: &Entry| {
        entry.check(&Values::sample())?;
        check_entry(entry, &Values::sample())?;
        if entry.kind != EntryKind::Spell {
            return Ok(());
        }
        // A spell is kept as a page, and read again for each casting.
        assert_eq!(Page::own_spell(entry.text()).name(), entry.name);
        check_entry(entry, &Values::sample().with("up", 1).with("tier", 3))
    };
    let checked = entries(text).and_then(|all| all.iter().try_for_each(check));
    if let Err(error) = &checked {
        assert!((1..=text.lines().count()).contains(&error.line), "{error}");
    }
    checked
}

/// Panics unless what it reads as can be stored, and played twice with the same result.
pub fn check_entry(entry: &Entry, values: &Values) -> Result<(), FormatError> {
    let activity = if entry.is_activity() {
        let activity = entry.activity(values)?;
        check_printing(&activity);
        activity
    } else {
        let status = entry.status(values)?;
        check_printing(&status);
        let gift = Gift { status: status.into(), ends: None };
        Activity { name: "Gift".to_owned(), steps: vec![Step::Give(gift)], ..Activity::default() }
    };
    check_play(&round_with(activity));
    Ok(())
}

/// Rules are stored as they print, so one that did not read back would spoil its document.
fn check_printing<T: Display + FromStr<Err = FormatError> + Debug>(rule: &T) {
    let printed = rule.to_string();
    match printed.parse::<T>() {
        Ok(again) => assert_eq!(again.to_string(), printed, "{rule:?}"),
        Err(error) => panic!("{error}\n{printed}"),
    }
}

/// Its use, and then what may set off the conditions that it gave.
fn round_with(activity: Activity) -> Vec<Deed> {
    let club = "action Club\n  attack melee +5\n    damage 4d6[fire]\n    save dex 12\n";
    let club = club.parse::<Activity>().unwrap_or_default();
    let mut deeds = vec![Deed::Use(Use::new(USER, activity.into(), vec![TARGET]))];
    for (one, other) in [(TARGET, USER), (USER, TARGET)] {
        deeds.push(Deed::Turn(one, Edge::Start));
        deeds.push(Deed::Use(Use::new(one, club.clone().into(), vec![other])));
        deeds.push(Deed::Turn(one, Edge::End));
    }
    deeds.push(Deed::Edit(TARGET, Edit::Rest(Rest::Short)));
    deeds
}

fn check_play(deeds: &[Deed]) {
    let mut first = scene();
    let ready = vec![Ready::Anyway(USER), Ready::Anyway(TARGET)];
    let mut answers = Answers { ready, ..Answers::default() };
    if resolve(&mut first, deeds, &mut answers, &mut RandomDice::from_seed(1)).is_err() {
        return;
    }
    let kept = answers.clone();
    let mut again = scene();
    assert!(resolve(&mut again, deeds, &mut answers, &mut ScriptedDice::new([])).is_ok());
    assert_eq!(answers, kept, "it drew a die the second time");

    for (one, other) in first.creatures.iter().zip(&again.creatures) {
        let creature = &one.creature;
        assert_eq!(*creature, other.creature);
        assert!((0.0..=creature.vitals.max_health()).contains(&creature.vitals.health()));
        let stored = serde_json::to_string(creature).and_then(|json| serde_json::from_str(&json));
        assert_eq!(stored.ok().as_ref(), Some(creature));
    }
}

fn scene() -> Scene {
    let participant = |id| Participant {
        edition: Edition::default(),
        id,
        creature: Creature { vitals: Vitals::new(30.0), ..Creature::default() },
        profile: Profile::from(Sheet { ac: Some(10), ..Sheet::default() }),
        mortality: Mortality::DeathSaves,
        is_foe: id == TARGET,
        is_alone: false,
    };
    Scene {
        creatures: vec![participant(USER), participant(TARGET)],
        turn: Some(vec![USER]),
        change: RequestId(1),
        ..Scene::default()
    }
}
