//! What an activity's first lines say: its time, range, area, duration and costs.

use super::words::{self, distance, either, fixed, known, length, word};
use crate::i18n::{Text, msg};
use crate::rules::action::Timing;
use crate::rules::format::Word as _;
use crate::rules::model::{Activity, Limit, Targets, tags};
use crate::table::display::remarked;
use crate::table::view::{counters, statblock};

/// The tags that stand in place of a range, and of a duration.
const RANGES: [&str; 3] = ["any range", "sight range", "special range"];
const DURATIONS: [&str; 2] = ["until dispelled", "special duration"];
const TOUCH: u32 = 5;

/// `Level 3 · evocation · ritual`
pub fn rank(spell: &Activity) -> Text {
    let level = match spell.level {
        Some(level @ 1..) => msg!("button-level", level = level),
        _ => msg!("spell-cantrip"),
    };
    let ritual = spell.is_ritual.then(|| msg!("card-ritual"));
    Text::join([level.into(), tagged(spell, &tags::SCHOOLS).into(), Text::from(ritual)], " · ")
}

/// A spell's time, range, area, components and duration, each as a labelled line.
pub fn of_spell(spell: &Activity) -> Vec<Text> {
    let range = match (spell.range, spell.reach) {
        (None, Some(TOUCH)) => msg!("card-touch").into(),
        (Some(feet), _) | (None, Some(feet)) => distance(feet),
        (None, None) => tagged(spell, &RANGES).unwrap_or_else(|| msg!("card-self").into()),
    };
    let components = spell.components.iter().map(|it| it.to_uppercase().to_string());
    let components = Text::join(components, ", ");
    let duration = duration(spell).unwrap_or_else(|| msg!("card-instant").into());
    let lines = [
        Some(msg!("card-time", value = time(spell))),
        Some(msg!("card-range", value = range)),
        area(spell).map(|area| msg!("card-area", value = area)),
        (!components.is_empty()).then(|| msg!("card-components", value = components)),
        Some(msg!("card-duration", value = duration)),
    ];
    lines.into_iter().flatten().map(Text::from).chain(targets(spell)).collect()
}

/// The facts that an action has, short enough to share a line.
pub fn of_action(action: &Activity) -> Vec<Text> {
    let limit = action.limit.map(|limit| match limit {
        Limit::PerDay(count) => msg!("statblock-per-day", count = count),
        Limit::PerRest(count) => msg!("card-per-rest", count = count),
        Limit::PerRound(count) => msg!("statblock-per-round", count = count),
        Limit::PerTurn(count) => msg!("card-per-turn", count = count),
        Limit::Recharge(face) => statblock::recharge(face),
    });
    let costs = words::all(action.costs.iter().map(words::cost));
    let facts = [
        Some(time(action)),
        action.reach.map(|feet| msg!("card-reach", value = distance(feet)).into()),
        action.range.map(|feet| msg!("card-ranges", value = distance(feet)).into()),
        area(action),
        if action.most_targets() == Some(1) { None } else { targets(action) },
        duration(action),
        limit.map(Text::from),
        action.lair_uses.map(|count| msg!("card-in-lair", count = count).into()),
        (!costs.is_empty()).then(|| msg!("card-costs", value = costs).into()),
        action.is_free_on_failure.then(|| msg!("card-free-on-failure").into()),
    ];
    facts.into_iter().flatten().collect()
}

/// How an activity goes on once it has been used, and what its tags change.
pub fn of_later_uses(activity: &Activity) -> Vec<Text> {
    let is_capped = !activity.has_tag(tags::EVERY_STEP);
    let once = is_capped.then(|| msg!("card-once-a-turn").into());
    let zone = activity.is_zone.then(|| remarked(msg!("card-zone").into(), once));
    let timing = activity.repeat_timing.map(|it| counters::timing(it).into());
    let is_repeated = activity.repeats && (!activity.is_zone || timing.is_some());
    let again = is_repeated.then(|| remarked(msg!("card-repeats").into(), timing));
    let extra = activity.most_extra_dice.map(|most| msg!("card-explodes", most = most).into());
    let tagged = activity.tags.iter().filter_map(|tag| known("card-tag", tag));
    extra.into_iter().chain(zone).chain(again).chain(tagged).collect()
}

/// What its user picks, if anything.
pub fn choice(activity: &Activity) -> Option<Text> {
    let options = match activity.chosen_type() {
        Some(kind) => {
            let rating = activity.challenge.as_ref().map(|it| it.replace('/', "⁄"));
            let rating = rating.map(|it| msg!("card-up-to-cr", cr = it));
            remarked(word(kind), [rating.into(), limits_of_form(activity)])
        }
        None => either(activity.choices.iter().map(|choice| {
            let level = activity.level_of_choice(choice);
            remarked(word(choice), level.map(|it| msg!("card-slot", level = it).into()))
        })),
    };
    (!options.is_empty()).then(|| msg!("card-choice", value = options).into())
}

/// `not construct or undead`
pub fn limits_of_form(activity: &Activity) -> Text {
    if let Some(types) = activity.either_type() {
        return known("card-twist", &types.join(" or ")).unwrap_or_else(|| either(types.map(word)));
    }
    let barred = either(activity.barred_forms().map(word));
    (!barred.is_empty()).then(|| msg!("card-barred-forms", list = barred)).into()
}

fn time(activity: &Activity) -> Text {
    let occasion = activity.answers.map(|occasion| fixed("card-when", occasion.word()));
    let time = match activity.takes {
        Some(rounds) => length(rounds),
        None if activity.timing == Timing::Trait && occasion.is_some() => Text::default(),
        None => counters::timing(activity.timing).into(),
    };
    Text::join([time, occasion.into()], ", ")
}

fn area(activity: &Activity) -> Option<Text> {
    let area = activity.area.as_ref()?;
    Some(msg!("card-shape", shape = word(&area.shape), size = distance(area.feet)).into())
}

fn targets(activity: &Activity) -> Option<Text> {
    let message = match (activity.rays, activity.targets) {
        (Some(count), _) => msg!("card-rays", count = count),
        (None, Targets::AtMost(count)) => msg!("card-targets", count = count),
        _ => return None,
    };
    Some(message.into())
}

fn duration(activity: &Activity) -> Option<Text> {
    let lasts = activity.lasts.map(length).or_else(|| tagged(activity, &DURATIONS));
    let concentration = activity.needs_concentration.then(|| msg!("spell-concentrates"));
    let text = Text::join([lasts.into(), Text::from(concentration)], ", ");
    if text.is_empty() { None } else { Some(text) }
}

fn tagged(activity: &Activity, among: &[&str]) -> Option<Text> {
    activity.tags.iter().find(|tag| among.contains(&tag.as_str())).map(|tag| word(tag))
}
