//! The resolver's rolls in words: their totals, their dice and the effects that counted.

use super::{rolling, status};
use crate::dice::{Formula, Part, Rolled, ScriptedDice, Strike};
use crate::health::Hit;
use crate::i18n::{Text, msg};
use crate::rules::character::equipment::TOOLS;
use crate::rules::model::{Activity, Adjustment, Stat};
use crate::rules::resolver::{Answers, Applied, Called, Cause, DiceRoll, Purpose, Roll, RollKind};
use crate::rules::terms::DAMAGE_TYPES;
use crate::table::display::remarked;

/// Gives a formula with the faces that it was rolled with to `read`.
fn read_back<T: Default>(
    answers: &Answers,
    answer: usize,
    formula: &Formula,
    read: impl FnOnce(&Rolled) -> T,
) -> T {
    let mut faces = answers.rolls[answer].faces.clone();
    let rolled = formula.roll_keeping(&mut faces, &mut ScriptedDice::new([]));
    rolled.map(|rolled| read(&rolled)).unwrap_or_default()
}

/// `None` if it was not rolled.
pub fn total(roll: &Roll) -> Option<i64> {
    let is_signed = roll.formula.as_ref()?.parts().iter().any(|part| !part.has_d20());
    Some(if is_signed { roll.total } else { roll.total.max(0) })
}

/// `🎯 Hit`, or the natural die or a game's outcome.
pub fn verdict(answers: &Answers, roll: &Roll) -> Text {
    match (roll.kind, roll.success, &roll.formula) {
        (RollKind::Attack, None, _) => msg!("strike-undecided").into(),
        (RollKind::Attack, Some(false), _) => rolling::strike_word(Strike::Miss, roll.natural),
        (RollKind::Attack, ..) if roll.is_critical => rolling::strike_word(Strike::Critical, None),
        (RollKind::Attack, ..) => rolling::strike_word(Strike::Hit, None),
        (_, _, Some(formula)) => read_back(answers, roll.answer, formula, |rolled| {
            rolled.results().first().map(rolling::verdict).into()
        }),
        (_, _, None) => Text::default(),
    }
}

/// The formula with its dice, and without its AC or DC.
pub fn working(answers: &Answers, roll: &Roll) -> Text {
    let Some(formula) = &roll.formula else { return Text::default() };
    let written = Text::code(formula.parts()[0].formula_without_target());
    let dice = read_back(answers, roll.answer, formula, |rolled| match roll.total {
        ..0 => rolled.detail(0, 2),
        _ => rolling::dice(rolled, 0),
    });
    Text::join([written, dice], " ")
}

/// `formula [dice]` for each of the results that has any working to show.
pub fn workings(formula: &Formula, rolled: &Rolled) -> Text {
    let results = rolled.results().iter().enumerate().filter(|(_, it)| !it.is_spared());
    Text::join(results.map(|(at, it)| part_working(&formula.parts()[it.part()], rolled, at)), "; ")
}

pub fn part_working(part: &Part, rolled: &Rolled, index: usize) -> Text {
    let formula = part.formula();
    if !part.has_dice() && !formula.contains(['*', '/', '%', '(']) {
        return Text::default();
    }
    Text::join([with_types(&formula), rolling::dice(rolled, index)], " ")
}

/// A formula as code, with its damage types in the reader's language.
pub fn with_types(formula: &str) -> Text {
    let mut text = Text::default();
    for piece in formula.split_inclusive(']') {
        let typed = piece.strip_suffix(']').and_then(|piece| piece.rsplit_once('['));
        match typed.and_then(|(dice, label)| Some((dice, DAMAGE_TYPES.display(label)?))) {
            Some((dice, kind)) => text.push(Text::from(format!("{dice}[")).then(kind).then("]")),
            None => text.push(piece.to_owned()),
        }
    }
    msg!("roll-code", formula = text).into()
}

/// An activity's formula without its comment. It is empty if the activity rolls nothing.
pub fn dice_of(activity: &Activity) -> Text {
    let formula = activity.formula();
    formula.as_deref().and_then(|formula| formula.split(" #").next()).map(with_types).into()
}

/// The formula and the dice of damage or healing.
pub fn amount_working(answers: &Answers, roll: &DiceRoll) -> Text {
    let Some((written, answer)) = &roll.formula else { return Text::default() };
    let mut untyped = None;
    if has_added_dice(roll) {
        untyped = without_types(&written.to_string()).parse::<Formula>().ok();
    }
    let formula: &Formula = untyped.as_ref().unwrap_or(written);
    read_back(answers, *answer, formula, |rolled| workings(formula, rolled))
}

/// Whether something such as a smite has added dice to damage. Naming the type of each die would then
/// fill a phone's screen, so the small print leaves the types to the total above it.
fn has_added_dice(roll: &DiceRoll) -> bool {
    let adds_dice = |it: &Applied| match &it.adjustment {
        Adjustment::Bonus(term) => term.formula.parts().iter().any(Part::has_dice),
        _ => false,
    };
    roll.purpose == Purpose::Damage && roll.effects.iter().any(adds_dice)
}

/// `1d8+4+2d8` for `1d8+4[slashing]+2d8[radiant]`.
fn without_types(formula: &str) -> String {
    formula.split(']').filter_map(|piece| piece.split('[').next()).collect()
}

/// The effects on an amount that its small print names. A change of type needs explaining only where
/// the working shows the type that was changed.
pub fn amount_effects(roll: &DiceRoll) -> impl Iterator<Item = &Applied> {
    let shows_types = !has_added_dice(roll);
    let changes_type = |it: &Applied| matches!(it.adjustment, Adjustment::OfType(_));
    roll.effects.iter().filter(move |it| shows_types || !changes_type(it))
}

/// `**7** fire`, or `**10** (7 fire + 3 cold)`.
pub fn damage_total(hit: &Hit) -> Text {
    if hit.total().fract() != 0.0 {
        return status::damage(hit);
    }
    let total = rolling::bold(hit.total() as i64);
    match hit.amounts.keys().collect::<Vec<_>>()[..] {
        [kind] => status::damage_of(total, kind.as_ref()).into(),
        _ => remarked(total, [status::damage(hit)]),
    }
}

pub fn amount(roll: &DiceRoll) -> Text {
    let total = rolling::bold(roll.amount.total() as i64);
    match roll.purpose {
        Purpose::Damage => damage_total(&roll.amount),
        Purpose::Healing => msg!("resolution-healing", amount = total).into(),
        Purpose::TempHp => msg!("status-temp", amount = total).into(),
        Purpose::HpPool => msg!("resolution-pool", amount = total).into(),
        Purpose::Chance => Text::from("🎲 ").then(total),
        Purpose::Drain => msg!("resolution-drain", amount = total).into(),
    }
}

/// `blessed +1d4, target prone advantage, Divine Smite +2d8+1d8`
pub fn effects<'a>(applied: impl IntoIterator<Item = &'a Applied>) -> Text {
    let mut list = Text::default();
    let mut said = Vec::new();
    let mut last_bonus = None;
    for Applied { cause, stat, adjustment, .. } in applied {
        let Some(cause) = cause else { continue };
        let text = effect(cause, *stat, adjustment);
        if said.contains(&text) {
            continue;
        }
        said.push(text.clone());
        let bonus = matches!(adjustment, Adjustment::Bonus(_)).then_some((cause, stat));
        if bonus.is_some() && bonus == last_bonus {
            list.push(change(adjustment));
        } else {
            list.push_after(", ", text);
        }
        last_bonus = bonus;
    }
    list
}

fn effect(cause: &Cause, stat: Stat, adjustment: &Adjustment) -> Text {
    let mut name = status::cause(cause);
    if *adjustment == Adjustment::Fail && stat == Stat::Attacked {
        return msg!("effect-turned-away", condition = name).into();
    }
    if matches!(stat, Stat::Attacked | Stat::Damaged | Stat::Ac) {
        name = msg!("effect-of-target", condition = name).into();
    }
    match adjustment {
        Adjustment::Remind => msg!("effect-mind", condition = name).into(),
        other => name.then(" ").then(change(other)),
    }
}

/// A bonus to damage goes without its type, which the total shows.
fn change(adjustment: &Adjustment) -> Text {
    match adjustment {
        Adjustment::Bonus(term) => without_types(&term.to_string()).into(),
        other => other.text(),
    }
}

/// The small print of a save or a check: its dice, and the effects that counted.
pub fn test_details(answers: &Answers, roll: &Roll) -> Text {
    Text::join([working(answers, roll), test_effects(roll)], " · ")
}

/// The part of that small print that the table may read of a monster's roll.
pub fn test_effects(roll: &Roll) -> Text {
    let no_bonus = roll.lacks_bonus.then(|| msg!("roll-no-bonus"));
    Text::join([effects(&roll.effects), no_bonus.into()], ", ")
}

pub fn test_icon(roll: &Roll) -> &'static str {
    roll.success.map_or("🎲 ", |success| if success { "✅ " } else { "❌ " })
}

/// `Stealth`, or `Thieves' Tools (Dex)`. A plain formula has none.
pub fn called_name(called: &Called) -> Option<Text> {
    let test = called.test?;
    Some(match TOOLS.iter().find(|tool| Some(tool.name) == called.tool.as_deref()) {
        Some(tool) => remarked(tool.label(), [test.ability().short_name()]),
        None => test.name(),
    })
}
