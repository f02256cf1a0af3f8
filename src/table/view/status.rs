//! How a creature reads: its name, hit points, bar, state and conditions.

use std::collections::BTreeSet;

use crate::health::{DamageType, Defenses, Fallen, Hit, Life, Mortality, Vitals};
use crate::i18n::{Message, Text, msg};
use crate::ids::CreatureId;
use crate::reply::Line;
use crate::rules::action::Defense;
use crate::rules::creature::{CONCENTRATING, Condition, Conditions, Creature, VANISHED};
use crate::rules::effects;
use crate::rules::model::{ROUNDS_IN_A_MINUTE, ROUNDS_IN_AN_HOUR};
use crate::rules::resolver::Cause;
use crate::rules::terms::{self, CONDITIONS, DAMAGE_TYPES};
use crate::table::display::{self, points, remarked, shorten, unslashed};

const BAR_CELLS: usize = 5;
/// A longer name takes the bar's room, so that the line does not wrap on a phone.
const MAX_NAME_BESIDE_BAR: usize = 12;
const MAX_BRIEF_NAME: usize = 22;

/// A creature, as one audience may see it.
pub struct Status<'a> {
    pub id: CreatureId,
    pub name: &'a str,
    pub creature: &'a Creature,
    pub mortality: Mortality,
    /// False for a monster, unless only its GM is looking.
    pub shows_numbers: bool,
}

impl Status<'_> {
    /// `22/38 ▰▰▰▱▱`, `22/38 · 4 temp`, `0/38 🩸 dying` or `🟡 hurt`.
    pub fn state(&self) -> Text {
        let vitals = &self.creature.vitals;
        if self.creature.has_vanished() {
            return terms::show(VANISHED);
        }
        if !self.shows_numbers {
            return health_band(vitals);
        }
        let mut state = fraction(vitals);
        if let Some(life) = life(vitals, self.mortality) {
            state.push_after(" ", life);
        } else if let Some(temp) = temp(vitals) {
            state.push_after(" · ", temp);
        } else if self.name.chars().count() <= MAX_NAME_BESIDE_BAR {
            state.push_after(" ", bar(vitals));
        }
        state
    }

    /// `💥 Mira: {news}`, which a reply that is too long cuts down to the name and the HP.
    pub fn line(&self, prefix: Text, news: Text) -> Line {
        let named = |name: &str, state: Text| {
            let name = display::name(self.id, name);
            prefix.clone().then(msg!("status-line", name = name, state = state))
        };
        let brief = if self.shows_numbers { fraction(&self.creature.vitals) } else { self.state() };
        Line::with_brief(named(self.name, news), named(&shorten(self.name, MAX_BRIEF_NAME), brief))
    }

    /// What lasts, for a list of creatures. The conditions of the dead no longer matter.
    pub fn lasting(&self) -> Text {
        self.lasting_where(|_| !self.is_gone())
    }

    pub fn is_gone(&self) -> bool {
        self.creature.is_down() && self.id.is_monster()
            || self.creature.vitals.is_slain(self.mortality)
    }

    /// For the small print: death saves, and the conditions of the kinds that are wanted.
    pub fn lasting_where(&self, is_wanted: impl Fn(&str) -> bool) -> Text {
        let Creature { vitals, conditions, .. } = self.creature;
        let mut text = Text::default();
        if self.shows_numbers {
            if vitals.attributes().is_dead() {
                text.push(temp(vitals));
            }
            text.push_after(" · ", tallies(vitals, self.mortality));
            text.push_after(" · ", own_hp(vitals));
        }
        let listed = conditions.listed().into_iter().filter(|(kind, _)| is_wanted(kind));
        text.push_after(" · ", Text::join(listed.map(|(kind, it)| explained(kind, it)), ", "));
        text
    }
}

/// Small print, which a reply that is too long leaves out.
pub fn details(text: Text) -> Option<Line> {
    (!text.is_empty()).then(|| Line { brief: Some(Text::default()), ..Line::aside(text) })
}

pub fn fraction(vitals: &Vitals) -> Text {
    Text::from(points(vitals.health())).then("/").then(points(vitals.max_health()))
}

pub fn temp(vitals: &Vitals) -> Option<Message> {
    (vitals.temp() > 0.0).then(|| msg!("status-temp", amount = points(vitals.temp())))
}

/// The HP that a creature gets back when its form ends.
fn own_hp(vitals: &Vitals) -> Option<Message> {
    let own = vitals.beneath()?;
    Some(msg!("status-own-hp", hp = points(own.health()), max = points(own.max_health())))
}

/// The bar is never empty for the living, and never full for the hurt.
fn bar(vitals: &Vitals) -> String {
    let filled = match vitals.attributes().health_ratio() {
        _ if vitals.attributes().is_dead() => 0,
        1.0.. => BAR_CELLS,
        ratio => ((ratio * BAR_CELLS as f64).round() as usize).clamp(1, BAR_CELLS - 1),
    };
    "▰".repeat(filled) + &"▱".repeat(BAR_CELLS - filled)
}

pub fn life(vitals: &Vitals, mortality: Mortality) -> Option<Message> {
    match vitals.life(mortality) {
        Life::Up => None,
        Life::Dead | Life::Fallen(Fallen::Slain) => Some(msg!("status-dead")),
        Life::Fallen(Fallen::Stable) => Some(msg!("status-stable")),
        Life::Fallen(Fallen::Dying { .. }) => Some(msg!("status-dying")),
    }
}

pub fn tallies(vitals: &Vitals, mortality: Mortality) -> Option<Message> {
    let Life::Fallen(Fallen::Dying { successes, failures }) = vitals.life(mortality) else {
        return None;
    };
    (successes + failures > 0)
        .then(|| msg!("status-dying-tallies", successes = successes, failures = failures))
}

/// All that players learn of a monster's hit points.
pub fn health_band(vitals: &Vitals) -> Text {
    let (icon, word) = band(vitals);
    Text::from(icon).then(" ").then(word)
}

pub fn health_icon(vitals: &Vitals) -> &'static str {
    band(vitals).0
}

fn band(vitals: &Vitals) -> (&'static str, Message) {
    match vitals.attributes().health_ratio() {
        _ if vitals.attributes().is_dead() => ("💀", msg!("status-down")),
        ..=0.5 => ("🔴", msg!("status-bloodied")),
        ..1.0 => ("🟡", msg!("status-hurt")),
        _ => ("🟢", msg!("status-healthy")),
    }
}

/// `poisoned`, `exhaustion 2`, `concentrating (Moonbeam 3)`
pub fn condition_name(kind: &str, condition: &Condition) -> Text {
    cause(&Cause::of(kind, condition))
}

pub fn cause(cause: &Cause) -> Text {
    let name =
        CONDITIONS.display(&cause.kind).unwrap_or_else(|| terms::show(&unslashed(&cause.name)));
    let level = Text::from(cause.level);
    match &cause.origin {
        Some(spell) if cause.kind == CONCENTRATING => {
            remarked(name, [Text::join([terms::show(&unslashed(spell)), level], " ")])
        }
        _ => Text::join([name, level], " "),
    }
}

/// A condition with how long it lasts. A length that was typed in rounds is never turned into
/// minutes.
pub fn condition(kind: &str, condition: &Condition) -> Text {
    let mut name = condition_name(kind, condition);
    for included in condition.rules.iter().flat_map(|own| &own.includes) {
        // A Speed of 0 comes with much else, and is not worth the room.
        let own = || if included == "immobile" { None } else { terms::translated(included) };
        name.push_after(" + ", CONDITIONS.display(included).or_else(own));
    }
    if let Some(form) = condition.rules.as_ref().and_then(|own| own.form.as_ref())
        && form.monster != condition.name
    {
        name = name.then(": ").then(terms::show(&form.monster));
    }
    let Some(rounds) = condition.rounds else { return name };
    // What a rule gives until a next turn ends also counts the end of the turn that is under way.
    let is_until_next_end = rounds == 2 && condition.origin.is_some() && !condition.counts_at_start;
    let length = match rounds {
        _ if is_until_next_end => msg!("status-condition-for", rounds = rounds - 1),
        _ if condition.origin.is_none() || rounds <= ROUNDS_IN_A_MINUTE => {
            msg!("status-condition-for", rounds = rounds)
        }
        ..ROUNDS_IN_AN_HOUR => {
            msg!("status-condition-minutes", count = rounds.div_ceil(ROUNDS_IN_A_MINUTE))
        }
        _ => msg!("status-condition-hours", count = rounds.div_ceil(ROUNDS_IN_AN_HOUR)),
    };
    length.with("name", name).into()
}

/// A condition that is named after a monster's action is followed by its effects, since that name
/// does not tell them.
fn explained(kind: &str, given: &Condition) -> Text {
    let mut text = condition(kind, given);
    let is_named_after_action = given.source.is_some_and(|it| it.is_monster())
        && given.origin.as_ref() == Some(&given.name)
        && given.spell().is_none();
    if is_named_after_action {
        text.push_after(" → ", given.rules.as_ref().map(|own| effects::list(&own.modifiers)));
    }
    text
}

/// Names the conditions that were there before, and that no source gives any longer.
pub fn ended_conditions(before: &Conditions, after: &Conditions) -> Option<Message> {
    let ended = before.listed().into_iter().filter(|(kind, _)| !after.has(kind));
    let names = Text::join(ended.map(|(kind, it)| condition_name(kind, it)), ", ");
    (!names.is_empty()).then(|| msg!("condition-removed", condition = names))
}

/// The line of a creature that lost conditions, and to which nothing else happened.
pub fn ended_line(name: Text, ended: impl Into<Text>) -> Line {
    Text::from("⏳ ").then(msg!("status-line", name = name, state = ended)).into()
}

pub fn defenses(defenses: &Defenses) -> Text {
    defenses_and(defenses, |_| Text::default())
}

/// With `more` at the end of each list.
pub fn defenses_and(defenses: &Defenses, more: impl Fn(Defense) -> Text) -> Text {
    let mut text = Text::default();
    for (defense, name, kinds) in [
        (Defense::Resist, msg!("step-resistant"), &defenses.resist),
        (Defense::Vulnerable, msg!("step-vulnerable"), &defenses.vulnerable),
        (Defense::Immune, msg!("step-immune"), &defenses.immune),
    ] {
        let mut list = Text::join(kinds.iter().map(display::damage_type), ", ");
        list.push_after(" · ", more(defense));
        if !list.is_empty() {
            text.push_after(" · ", msg!("status-line", name = name, state = list));
        }
    }
    text
}

pub fn condition_immunities(kinds: &BTreeSet<String>) -> Option<Message> {
    let shown = |kind: &String| CONDITIONS.display(kind).unwrap_or_else(|| unslashed(kind).into());
    let list = Text::join(kinds.iter().map(shown), ", ");
    (!kinds.is_empty()).then(|| msg!("status-condition-immunities", list = list))
}

/// `7 fire`, in the order of the reader's language.
pub fn damage_of(amount: impl Into<Text>, kind: Option<&DamageType>) -> Message {
    let Some(kind) = kind else { return msg!("damage-untyped", amount = amount) };
    let kind = if DAMAGE_TYPES.terms.contains(&kind.0.as_str()) {
        Message::new(format!("type-{}-damage", kind.0)).into()
    } else {
        display::damage_type(kind)
    };
    msg!("damage-typed", amount = amount, kind = kind)
}

/// `7 fire + 3 cold`
pub fn damage(hit: &Hit) -> Text {
    let each = hit.amounts.iter().map(|(kind, amount)| damage_of(points(*amount), kind.as_ref()));
    Text::join(each, " + ")
}

pub fn immunity(types: &[DamageType]) -> Option<Message> {
    let types = Text::join(types.iter().map(display::damage_type), ", ");
    (!types.is_empty()).then(|| msg!("damage-cancelled", types = types))
}
