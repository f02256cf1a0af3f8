//! The private steps that ask for what a casting still lacks.

use super::casting::Casting;
use super::payment::{self, Payment};
use super::{LEVEL, SPELL, choosing, dispelling, reading};
use crate::framework::{Call, CommandResult, Context, Control, Field, MAX_CHOICE_LENGTH, refuse};
use crate::i18n::{Text, msg};
use crate::records::NotLoaded;
use crate::reply::{Button, Entry, Line, Menu, Reply};
use crate::rules::caster::Caster;
use crate::rules::model::{Activity, Step};
use crate::table::controls::Pick;
use crate::table::display;
use crate::table::input::choice;
use crate::table::input::who::WHO;
use crate::table::offers::{self, MAX_MENUS, MAX_OFFERS};
use crate::table::play::{actions, spell_menu};
use crate::table::view::{card, rolls};

/// Asks which of the caster's spells is meant.
pub fn spell(cx: &mut Context, caster: &Caster) -> CommandResult {
    let entries = spell_menu::all(cx, caster)?;
    if entries.is_empty() {
        return refuse(msg!("spell-none-known"));
    }
    let guard = cx.guard()?;
    let menus = offers::pages(&entries, |page, entries| Menu {
        prompt: msg!("menu-spells").into(),
        ..Pick { guard, page }.menu(entries)
    });
    Ok(Reply::private(Text::from("✨ ").then(cx.label(caster.id)?)).menus(menus).step().into())
}

/// The running command with this choice.
fn call_with_choice(running: &Call, casting: &Casting, picked: &str) -> Call {
    let named = &casting.named;
    let text = format!("{} {picked} {}", named.name, named.rest);
    running.clone().with(SPELL.0.name, text.trim())
}

/// Asks for one of the choices of `spell`.
pub fn choice(cx: &mut Context, casting: &Casting, spell: &Activity, title: Text) -> CommandResult {
    let running = cx.call.clone().unwrap_or_default();
    let question =
        choice::ask(cx, spell, title, |picked| call_with_choice(&running, casting, picked))?;
    Ok(question.buttons(about(casting)).into())
}

/// The button for the spell's card. A saved roll that is no spell of the book has none.
fn about(casting: &Casting) -> Option<Button> {
    casting.named.spell.as_ref().map(|page| card::about(casting.caster.id, page.name()))
}

/// Asks for a slot, for a spell that has no target to ask for and gains from a higher one.
pub fn level(cx: &mut Context, casting: &Casting, title: Text) -> CommandResult {
    let guard = cx.guard()?;
    let levels = casting.caster.levels_left(casting.level).into_iter();
    let button = |level: u8| {
        let label = msg!("button-level", level = level);
        offers::button(guard, cx.call_with(LEVEL.0.name, level), label)
    };
    Ok(Reply::private(title)
        .line(msg!("spell-which-slot"))
        .buttons(levels.map(button))
        .buttons(about(casting))
        .step()
        .into())
}

/// Asks for the targets, under all that can be changed first.
pub fn targets(cx: &mut Context, casting: &Casting, title: Text) -> CommandResult {
    let spell = &casting.used.activity;
    let most = spell.most_targets().map_or(usize::MAX, |most| most as usize);
    let revives = spell.all_steps().iter().any(|step| matches!(step, Step::Revive(_)));
    let mut menus = if revives {
        fallen(cx)?
    } else {
        actions::target_menus(cx, casting.caster.id, most, spell.is_hostile())?
    };
    let nobody = menus.is_empty().then(|| msg!("who-none-here"));
    if menus.len() < MAX_MENUS {
        menus.splice(..0, options(cx, casting)?);
    }

    let mut details = rolls::dice_of(spell);
    match &casting.payment {
        Payment::Slot(slots) => details.push_after(" · ", slots.text()),
        Payment::Ongoing(_) => details.push_after(" · ", msg!("spell-ongoing")),
        _ => details.push_after(" · ", casting.paid_with()),
    }
    let room = MAX_OFFERS * if menus.len() < MAX_MENUS { 2 } else { 1 };
    Ok(Reply::private(title)
        .lines((!details.is_empty()).then(|| Line::aside(details)))
        .lines(nobody)
        .buttons(changes(cx, casting)?.into_iter().take(room - 1))
        .buttons(about(casting))
        .menus_below(menus)
        .step()
        .into())
}

/// The buttons for advantage, for no target, for another slot, and for the ways to spend none.
fn changes(cx: &mut Context, casting: &Casting) -> Result<Vec<Button>, NotLoaded> {
    let spell = &casting.used.activity;
    let least = spell.level.unwrap_or_default();
    let guard = cx.guard()?;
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
    if spell.repeats && !casting.used.is_ongoing {
        buttons.push(with(WHO.0.name, "none", msg!("button-no-target")));
    }
    if least == 0 || casting.named.feature.is_some() || casting.named.is_ritual {
        return Ok(buttons);
    }
    let is_by_slot = matches!(casting.payment, Payment::Slot(_));
    for level in casting.caster.levels_left(least) {
        if level != casting.level || !is_by_slot {
            let label = msg!("button-level", level = level);
            buttons.push(with(LEVEL.0.name, &level.to_string(), label));
        }
    }
    if let Some(page) = &casting.named.spell
        && is_by_slot
    {
        buttons.extend(payment::other_ways(cx, &casting.caster, page));
    }
    Ok(buttons)
}

/// The menu of a choice that need not be made, or of the spells that could be dispelled.
fn options(cx: &mut Context, casting: &Casting) -> Result<Option<Menu>, NotLoaded> {
    let spell = &casting.used.activity;
    if casting.used.choice.is_some() {
        return Ok(None);
    }
    let running = cx.call.clone().unwrap_or_default();
    let mut entries = Vec::new();
    let mut prompt = msg!("menu-optional");
    if spell.dispels() {
        prompt = msg!("menu-lasting");
        for it in dispelling::lasting(cx)? {
            let call = call_with_choice(&running, casting, &it.spell);
            let call = call.with(WHO.0.name, cx.handle(it.holder)?);
            let label = display::action(&it.spell).then(" · ").then(cx.label(it.holder)?);
            entries.push(Entry::new(label, call.write()));
        }
    } else if choosing::is_optional(spell) {
        for picked in &spell.choices[1..] {
            let call = call_with_choice(&running, casting, picked);
            entries.push(Entry::new(choice::label(picked), call.write()));
        }
    }
    entries.retain(|it| it.value.chars().count() <= MAX_CHOICE_LENGTH);
    entries.truncate(Menu::MAX_ENTRIES);
    if entries.is_empty() {
        return Ok(None);
    }
    let menu = Pick { guard: cx.guard()?, page: 0 }.menu(entries);
    Ok(Some(Menu { prompt: prompt.into(), ..menu }))
}

/// Menus of the dead, whom the usual menus leave out.
fn fallen(cx: &mut Context) -> Result<Vec<Menu>, NotLoaded> {
    let mut entries = Vec::new();
    for id in actions::present(cx)? {
        let creature = cx.creature(id)?;
        let is_dead =
            creature.vitals.is_slain(cx.mortality(id)?) || id.is_monster() && creature.is_down();
        if is_dead && !creature.has_vanished() {
            entries.push(Entry::new(cx.label(id)?, cx.handle(id)?));
        }
    }
    let guard = cx.guard()?;
    Ok(offers::fill(cx, guard, WHO.0.name, msg!("menu-targets"), &entries, 1))
}
