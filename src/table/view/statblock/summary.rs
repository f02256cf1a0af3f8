//! An action's numbers in one line, as a stat block or a menu shows them.

use super::words::{listed, name, term, terms, to_hit};
use crate::i18n::{Message, Text, msg};
use crate::rules::action::{Action, GivenCondition, Rider, Save, When};
use crate::table::display::remarked;

/// `+7 to hit, 2d6+4 slashing`, `Con DC 14, 12d6 poison, half on a save`, or `2× Claw, Bite`.
pub fn summary(action: &Action) -> Text {
    let attack = action.attack.map(to_hit);
    let makes = action.makes.iter().map(|made| match made.count {
        1 => name(&made.name),
        count => Text::from(format!("{count}× ")).then(name(&made.name)),
    });
    let mut text = Text::join(attack.map(Text::from).into_iter().chain(makes), ", ");
    text.push_after(", ", roll(action.save, action.damage.as_deref()));
    text.push_after(", ", Text::join(action.make.names(), ", "));
    text.push_after(", ", action.gives.as_ref().map(GivenCondition::text));
    let choices = Text::join(action.alternatives.iter().map(|other| name(other)), ", ");
    remarked(text, listed("statblock-choices", choices))
}

/// What may follow a hit or a failed save. Empty if there is nothing.
pub fn riders(action: &Action) -> Text {
    let rider = |rider: &Rider| match rider {
        Rider::Condition(condition) => term(condition),
        Rider::Escape(dc) => msg!("statblock-escape", dc = dc.to_string()).into(),
        Rider::Extra { damage: extra, when: at } => {
            msg!("statblock-extra", damage = damage(extra), when = when(*at)).into()
        }
        Rider::Instead { damage: other, when: at } => {
            msg!("statblock-instead", damage = damage(other), when = when(*at)).into()
        }
        Rider::Save { save, damage, conditions } => {
            let mut text = roll(Some(*save), damage.as_deref());
            text.push_after(" → ", terms(conditions));
            text
        }
    };
    Text::join(action.riders.iter().map(rider), " · ")
}

fn roll(save: Option<Save>, formula: Option<&str>) -> Text {
    let called = save.map(|save| {
        save.ability.short_name().then(" ").then(msg!("statblock-dc", dc = save.dc.to_string()))
    });
    let half = save.is_some_and(|save| save.half).then(|| msg!("statblock-half").into());
    Text::join([called, formula.map(damage), half].into_iter().flatten(), ", ")
}

/// `2d6+4[slashing]+2d6[poison]` as `2d6+4 slashing + 2d6 poison`, in the reader's language.
fn damage(formula: &str) -> Text {
    let typed = formula.split_terminator(']').map(|piece| {
        let (dice, kind) = piece.split_once('[').unwrap_or((piece, ""));
        let mut text = Text::code(dice.trim_start_matches('+').to_owned());
        if !kind.is_empty() {
            text.push_after(" ", term(kind));
        }
        text
    });
    Text::join(typed, " + ")
}

fn when(when: When) -> Message {
    Message::new(match when {
        When::Advantage => "statblock-when-advantage",
        When::Bloodied => "statblock-when-bloodied",
        When::TargetBloodied => "statblock-when-target-bloodied",
        When::Charge => "statblock-when-charge",
        When::TwoHanded => "statblock-when-two-handed",
        When::Ranged => "statblock-when-ranged",
        When::EachTurn => "statblock-when-each-turn",
        When::Other => "statblock-when-other",
    })
}
