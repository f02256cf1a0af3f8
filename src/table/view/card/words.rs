//! The words and measures that a card is made of.

use crate::health::DamageType;
use crate::i18n::{Locale, Message, Text, fold, msg};
use crate::rules::character::CounterKind;
use crate::rules::format::Word as _;
use crate::rules::model::{Cost, ROUNDS_IN_A_DAY, ROUNDS_IN_A_MINUTE, ROUNDS_IN_AN_HOUR};
use crate::rules::prose::FEET_IN_A_MILE;
use crate::rules::sheet::{Ability, Skill};
use crate::rules::terms;
use crate::table::display::{self, unslashed};
use crate::table::view::status::damage_of;

/// The catalogue's `{prefix}-{name}`, if it has that.
pub fn known(prefix: &str, name: &str) -> Option<Text> {
    let folded = fold(name).replace('\'', "");
    let parts = folded.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty());
    let key = format!("{prefix}-{}", parts.collect::<Vec<_>>().join("-"));
    Locale::variables(&key).map(|_| Message::new(key).into())
}

/// A fixed word of the rules' format. A test sees to it that each is in the catalogue.
pub fn fixed(prefix: &str, english: &str) -> Text {
    known(prefix, english).unwrap_or_else(|| english.to_owned().into())
}

/// A condition, a choice, a tag or a type, in the reader's language if the bot has it there.
pub fn word(name: &str) -> Text {
    let ability = Ability::read(name).map(Ability::name);
    let skill = Skill::all().find(|skill| skill.key() == name).map(Skill::name);
    let found = known("card-word", name).or(ability).or(skill);
    found.unwrap_or_else(|| terms::show(&unslashed(name)))
}

/// The name of an action, a spell or a feature.
pub fn name(english: &str) -> Text {
    let translated = known("term", english).or_else(|| known("class-feature", english));
    translated.unwrap_or_else(|| display::action(&unslashed(english)))
}

/// `a, b or c`
pub fn either(items: impl IntoIterator<Item = Text>) -> Text {
    listed(items.into_iter().collect(), "card-or")
}

/// `a, b and c`
pub fn all(items: impl IntoIterator<Item = Text>) -> Text {
    listed(items.into_iter().collect(), "card-and")
}

fn listed(mut items: Vec<Text>, key: &'static str) -> Text {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        return last;
    }
    Message::new(key).with("first", Text::join(items, ", ")).with("last", last).into()
}

pub fn distance(feet: u32) -> Text {
    let mile = FEET_IN_A_MILE.unsigned_abs();
    if feet >= mile && feet.is_multiple_of(mile) {
        return msg!("card-miles", count = feet / mile).into();
    }
    msg!("card-feet", count = feet).into()
}

pub fn length(rounds: u32) -> Text {
    let units = [
        (ROUNDS_IN_A_DAY, "card-days"),
        (ROUNDS_IN_AN_HOUR, "card-hours"),
        (ROUNDS_IN_A_MINUTE, "card-minutes"),
    ];
    let unit = units.into_iter().find(|(length, _)| rounds.is_multiple_of(*length));
    let (length, key) = unit.unwrap_or((1, "card-rounds"));
    Message::new(key).with("count", rounds / length).into()
}

/// A formula without its comment. Only HP are written with a slash.
pub fn dice(formula: &str) -> String {
    formula.split(" #").next().unwrap_or_default().trim().replace('/', "÷")
}

/// `5d6 fire + 5d6 radiant`
pub fn damage(formula: &str) -> Text {
    let formula = dice(formula);
    let portions = formula.split_terminator(']').map(|portion| {
        let portion = portion.trim_start_matches([' ', '+']);
        match portion.rsplit_once('[') {
            Some((dice, kind)) => {
                // Damage is always rounded down.
                let rounded = dice.strip_prefix("floor(").and_then(|it| it.strip_suffix(')'));
                damage_of(rounded.unwrap_or(dice).to_owned(), Some(&DamageType(kind.into())))
            }
            None => damage_of(portion.to_owned(), None),
        }
    });
    Text::join(portions, " + ")
}

pub fn counter(key: &str) -> Text {
    match CounterKind::read(key) {
        CounterKind::Named(_) => name(key),
        CounterKind::Pact(_) => word(key),
        other => other.name(),
    }
}

/// `2× Focus Points`
pub fn cost(cost: &Cost) -> Text {
    times(cost.amount, counter(&cost.counter))
}

pub fn times(count: u32, what: Text) -> Text {
    Text::from(format!("{count}× ")).then(what)
}
