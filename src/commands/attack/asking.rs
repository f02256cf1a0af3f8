//! The private steps that ask for what an attack still lacks.

use super::reading::{AND, Plan};
use super::{ACTION, title};
use crate::dice::{self, RollType};
use crate::framework::{Call, CommandResult, Context, Control, Field, MAX_CHOICE_LENGTH, refuse};
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::records::NotLoaded;
use crate::reply::{Entry, Line, Menu, Reply};
use crate::table::controls::Pick;
use crate::table::input::who::{AS, WHO};
use crate::table::offers::{self, MAX_MENUS, MAX_OFFERS};
use crate::table::play::actions;
use crate::table::state::characters::Target;
use crate::table::view::{rolls, statblock};

/// The targets, and what can be added to the attack first.
pub fn targets(cx: &mut Context, actors: &[Target], plan: &Plan, typed: &str) -> CommandResult {
    let actor = actors[0].id;
    let first = &plan.uses[0].activity;
    let most = match first.first_attack() {
        Some(_) => usize::MAX,
        None => first.most_targets().map_or(usize::MAX, |most| most as usize),
    };
    let menus = actions::target_menus(cx, actor, most, first.is_hostile())?;
    if menus.is_empty() {
        return refuse(msg!("who-none-here"));
    }
    let mut details = Text::from((plan.uses.len() > 1).then(|| format!("{}×", plan.uses.len())));
    let formula = first.formula();
    let without_comment = formula.as_deref().and_then(|formula| formula.split(" #").next());
    details.push_after(" ", without_comment.map(rolls::with_types));
    let profile = cx.profile(actor)?;
    let action = profile.actions.iter().find(|it| it.name == plan.named.name);
    details.push_after(" · ", action.map(statblock::riders));
    let reply = Reply::private(title(actors, plan))
        .lines((!details.is_empty()).then(|| Line::aside(details)))
        .step();
    let Some(attack) = first.first_attack() else { return Ok(reply.menus(menus).into()) };

    let guard = cx.guard()?;
    let offer =
        |text: String, label| offers::button(guard, cx.call_with(ACTION.0.name, text), label);
    let mut buttons = Vec::new();
    if attack.roll.mode() == RollType::Normal {
        buttons.push(offer(format!("{typed} adv"), msg!("amend-advantage")));
        buttons.push(offer(format!("{typed} dis"), msg!("amend-disadvantage")));
    }
    if plan.uses.len() == 1 {
        buttons.push(offer(format!("2x {typed}"), msg!("button-twice")));
    }
    let mut riders = None;
    if menus.len() < MAX_MENUS {
        let menu = Pick { guard, page: 0 }.menu(rider_entries(cx, actor, plan, typed)?);
        riders = Some(Menu { prompt: msg!("menu-riders").into(), ..menu });
    }
    Ok(reply.menus(riders).menus(menus).buttons(buttons).into())
}

fn rider_entries(
    cx: &mut Context,
    actor: CreatureId,
    plan: &Plan,
    typed: &str,
) -> Result<Vec<Entry>, NotLoaded> {
    let name = plan.name.replace(AND, "+");
    let mut entries = Vec::new();
    if name.is_empty() || !typed.contains(&name) {
        return Ok(entries);
    }
    for (rider, damage) in actions::riders(cx, actor)? {
        let term = if dice::is_reserved(&rider) { &damage } else { &rider };
        let call = cx.call_with(ACTION.0.name, typed.replacen(&name, &format!("{name}+{term}"), 1));
        let value = call.write();
        if !plan.name.contains(&rider) && value.chars().count() <= MAX_CHOICE_LENGTH {
            entries.push(Entry {
                detail: damage.into(),
                ..Entry::new(Text::from("+ ").then(rider), value)
            });
        }
    }
    Ok(entries)
}

/// For an action that only casts.
pub fn spell(cx: &mut Context, actor: CreatureId, plan: &Plan, handle: &str) -> CommandResult {
    let guard = cx.guard()?;
    let profile = cx.profile(actor)?;
    let is_planned = |name: &String| plan.uses.iter().any(|it| it.own.name == *name);
    let spells = profile.actions.iter().filter(|it| is_planned(&it.name)).flat_map(|it| &it.casts);
    let who = cx.call.as_ref().and_then(|call| call.get(WHO.0.name));
    let offer = |spell: &String| {
        let mut call = Call::new("cast").with("spell", spell).with(AS.0.name, handle);
        if let Some(who) = who {
            call = call.with(WHO.0.name, who);
        }
        offers::button(guard, call, spell.clone())
    };
    let buttons: Vec<_> = spells.take(4 * MAX_OFFERS).map(offer).collect();
    let line = if buttons.is_empty() {
        msg!("attack-nothing-to-roll")
    } else {
        msg!("attack-which-spell")
    };
    Ok(Reply::private(line.with("name", plan.name.clone())).buttons(buttons).step().into())
}
