//! The private steps that ask for what a casting still lacks.

use super::{Cast, Cost, LEVEL, SPELL, reading};
use crate::framework::{CommandResult, Context};
use crate::i18n::{Text, msg};
use crate::reply::{Line, Reply};
use crate::rules::spells::Kind;
use crate::rules::terms::{CONDITIONS, DAMAGE_TYPES};
use crate::table::input::who::WHO;
use crate::table::offers::{self, MAX_OFFERS};
use crate::table::play::actions;

pub fn choice(cx: &mut Context, cast: &Cast, title: Text) -> CommandResult {
    let guard = cx.guard()?;
    let named = &cast.named;
    let offer = |choice: &&'static str| {
        let label = DAMAGE_TYPES
            .display(choice)
            .or_else(|| CONDITIONS.display(choice))
            .unwrap_or_else(|| (*choice).into());
        offers::button(
            guard,
            cx.call_with(SPELL.0.name, format!("{} {choice} {}", named.name, named.rest).trim()),
            label,
        )
    };
    Ok(Reply::private(title)
        .line(msg!("spell-choose"))
        .buttons(named.spell.choices.iter().map(offer))
        .step()
        .into())
}

/// A private step with the targets, and with the other levels that it could be cast at.
pub fn targets(cx: &mut Context, cast: &Cast, title: Text) -> CommandResult {
    let spell = &cast.named.spell;
    let guard = cx.guard()?;
    let is_hostile =
        matches!(spell.kind, Kind::Attack | Kind::Save { .. } | Kind::Damage | Kind::Mark);
    let most = cast.casting.max_targets.map_or(usize::MAX, |most| most as usize);
    let menus = actions::target_menus(cx, cast.caster.id, most, is_hostile)?;
    let with = |option: &str, value: &str, label| {
        offers::button(guard, cx.call_with(option, value), label)
    };
    let mut buttons = Vec::new();
    if spell.kind == Kind::Attack && cast.named.rest.is_empty() {
        let typed = cx.call.as_ref().and_then(|call| call.get(SPELL.0.name));
        let typed = reading::without_label(typed.unwrap_or_default());
        buttons.push(with(SPELL.0.name, &format!("{typed} adv"), msg!("amend-advantage")));
        buttons.push(with(SPELL.0.name, &format!("{typed} dis"), msg!("amend-disadvantage")));
    }
    buttons.extend(
        (spell.repeats && spell.level > 0)
            .then(|| with(WHO.0.name, "none", msg!("button-no-target"))),
    );
    let others = cast
        .caster
        .levels_left(spell.level)
        .into_iter()
        .filter(|&level| spell.level > 0 && level != cast.level);
    buttons.extend(
        others.map(|level| {
            with(LEVEL.0.name, &level.to_string(), msg!("button-level", level = level))
        }),
    );
    let cost = if let Cost::Slot(slots) = &cast.cost { slots.text() } else { Text::default() };
    let numbers = cast
        .named
        .saved
        .as_ref()
        .map(ToString::to_string)
        .or(cast.casting.formula.clone())
        .filter(|_| spell.kind != Kind::Mark);
    let details = Text::join([Text::from(numbers.map(Text::code)), cost], " · ");
    let reply = Reply::private(title).lines((!details.is_empty()).then(|| Line::aside(details)));
    Ok(reply
        .lines(menus.is_empty().then(|| msg!("who-none-here")))
        .menus(menus)
        .buttons(buttons.into_iter().take(MAX_OFFERS))
        .step()
        .into())
}
