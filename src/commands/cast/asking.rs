//! The private steps that ask for what a casting still lacks.

use super::{Casting, LEVEL, Payment, SPELL, reading};
use crate::framework::{CommandResult, Context};
use crate::i18n::{Text, msg};
use crate::reply::{Line, Reply};
use crate::rules::terms::{CONDITIONS, DAMAGE_TYPES};
use crate::table::input::who::WHO;
use crate::table::offers::{self, MAX_OFFERS};
use crate::table::play::actions;
use crate::table::view::rolls;

pub fn choice(cx: &mut Context, casting: &Casting, title: Text) -> CommandResult {
    let guard = cx.guard()?;
    let named = &casting.named;
    let offer = |choice: &String| {
        let label = DAMAGE_TYPES.display(choice).or_else(|| CONDITIONS.display(choice));
        let text = format!("{} {choice} {}", named.name, named.rest);
        let call = cx.call_with(SPELL.0.name, text.trim());
        offers::button(guard, call, label.unwrap_or_else(|| choice.clone().into()))
    };
    let buttons = casting.used.activity.choices.iter().map(offer);
    Ok(Reply::private(title).line(msg!("spell-choose")).buttons(buttons).step().into())
}

/// The targets, and the other levels that it could be cast at.
pub fn targets(cx: &mut Context, casting: &Casting, title: Text) -> CommandResult {
    let spell = &casting.used.activity;
    let least = spell.level.unwrap_or_default();
    let guard = cx.guard()?;
    let most = spell.most_targets().map_or(usize::MAX, |most| most as usize);
    let menus = actions::target_menus(cx, casting.caster.id, most, spell.is_hostile())?;

    let with = |option: &str, value: &str, label| {
        offers::button(guard, cx.call_with(option, value), label)
    };
    let mut buttons = Vec::new();
    if spell.first_attack().is_some() && casting.named.rest.is_empty() {
        let typed = cx.call.as_ref().and_then(|call| call.get(SPELL.0.name));
        let typed = reading::without_label(typed.unwrap_or_default());
        buttons.push(with(SPELL.0.name, &format!("{typed} adv"), msg!("amend-advantage")));
        buttons.push(with(SPELL.0.name, &format!("{typed} dis"), msg!("amend-disadvantage")));
    }
    if least > 0 {
        if spell.repeats {
            buttons.push(with(WHO.0.name, "none", msg!("button-no-target")));
        }
        for level in casting.caster.levels_left(least) {
            if level != casting.level {
                buttons.push(with(
                    LEVEL.0.name,
                    &level.to_string(),
                    msg!("button-level", level = level),
                ));
            }
        }
    }

    let formula = spell.formula();
    let without_comment = formula.as_deref().and_then(|formula| formula.split(" #").next());
    let mut details = Text::from(without_comment.map(rolls::with_types));
    if let Payment::Slot(slots) = &casting.payment {
        details.push_after(" · ", slots.text());
    }
    Ok(Reply::private(title)
        .lines((!details.is_empty()).then(|| Line::aside(details)))
        .lines(menus.is_empty().then(|| msg!("who-none-here")))
        .menus(menus)
        .buttons(buttons.into_iter().take(MAX_OFFERS))
        .step()
        .into())
}
