//! `/request`, with which anyone calls for a roll.

mod choosing;
mod reading;
mod rolling;

use crate::framework::{
    Args, Command, CommandResult, Context, Control, Feature, Field, On, Optional, Required, refuse,
};
use crate::i18n::msg;
use crate::ids::CreatureId;
use crate::records::NotLoaded;
use crate::records::resolution::Audience;
use crate::reply::{Choice, Entry, Menu, Reply};
use crate::rules::resolver::Deed;
use crate::rules::sheet::{Ability, Test};
use crate::table::controls::Pick;
use crate::table::input::who::{self, WHO};
use crate::table::offers;
use crate::table::play::resolving::Resolving;
use crate::table::play::{actions, checks};
use crate::table::state::access::{self, Reach};

pub const FEATURE: Feature = Feature {
    commands: &[REQUEST],
    controls: &[
        &On(rolling::roll_mine),
        &On(rolling::resume),
        &On(rolling::roll_with_bonus),
        &On(choosing::choose),
        &On(rolling::roll_rest),
        &On(rolling::close),
        &On(rolling::show_results),
        &On(rolling::concentration),
    ],
};

const WHAT: Required<String> =
    Optional::new("what", "option-request").suggesting(suggest).required();
const BLIND: Optional<bool> = Optional::new("blind", "option-blind");

const REQUEST: Command = Command {
    path: "request",
    params: &[WHAT.0, WHO.described("option-rollers").0, BLIND.0],
    examples: &["/request perception dc 15", "/request dex save dc 14 who:Mira"],
    run: request,
};

fn request(cx: &mut Context, args: &Args) -> CommandResult {
    let typed = args.required(&WHAT);
    let named = args.get(&WHO);
    // The menu of actions gives these options empty.
    if typed.is_empty() || named.as_deref() == Some("") {
        return ask(cx, &typed);
    }
    let calls = reading::calls(cx, &typed)?;
    let mut is_blind = args.flag(&BLIND);
    for called in &calls {
        let formula = checks::formula_of(called)?;
        if formula.parts().len() > 1 || formula.parts()[0].repeat() > 1 {
            return refuse(msg!("request-one-roll"));
        }
        is_blind |= formula.is_secret();
    }
    let rollers = match &named {
        Some(named) => actions::targets(cx, named)?,
        None => cx.party()?.into_iter().rev().collect(),
    };
    for &monster in rollers.iter().filter(|id| id.is_monster()) {
        let monster = cx.target(monster)?;
        access::authorize(cx, &[monster], Reach::Themselves)?;
    }
    cx.prefetch_with_sheets(&rollers)?;
    let title = if calls.len() > 1 { msg!("request-title-choice") } else { msg!("request-title") };
    let title = title.with("name", cx.request.actor.name.clone());
    let mut resolving = Resolving::new(cx, None, title.into());
    resolving.record.is_open = named.is_none();
    if is_blind {
        resolving.record.audience = Audience::Gm;
    }
    // A deed for nobody says what can be rolled, where the rollers' own deeds do not.
    let deeds = &mut resolving.record.deeds;
    if rollers.is_empty() || calls.len() > 1 {
        deeds.extend(calls.iter().map(|it| Deed::Call(CreatureId::NOBODY, it.clone())));
    }
    for id in rollers {
        deeds.push(Deed::Call(id, choosing::best(cx, id, &calls)?));
    }
    Ok(resolving.post(cx)?.into())
}

/// Asks for the rollers and a DC, or first for the test if `typed` names none.
fn ask(cx: &mut Context, typed: &str) -> CommandResult {
    let Ok((test, rest)) = Test::read(typed) else { return ask_for_test(cx) };
    let guard = cx.guard()?;
    let name = test.name().plain(cx.request.locale);
    let dcs = (5..30u8).map(|dc| {
        let call = cx.call_with(WHAT.0.name, format!("{name} dc {dc}"));
        Entry::new(msg!("resolution-dc", dc = dc), call.write())
    });
    let dcs = Menu { prompt: msg!("menu-dc").into(), ..Pick { guard, page: 0 }.menu(dcs) };
    let called = checks::read(cx, WHAT.0.name, typed, test, rest)?;
    let mut title = test.name();
    if let Some(dc) = checks::formula_of(&called)?.parts()[0].dc() {
        title.push_after(" · ", msg!("resolution-dc", dc = dc));
    }
    let for_party = cx.call.clone().unwrap_or_default().without(WHO.0.name);
    let party = offers::button(guard, for_party, msg!("button-party"));
    let mut menus = who::target_menus(cx, guard, usize::MAX, |id| Some(u8::from(id.is_monster())))?;
    menus.insert(0, dcs);
    menus.truncate(offers::MAX_MENUS);
    Ok(Reply::private(title).menus(menus).buttons([party]).step().into())
}

fn ask_for_test(cx: &mut Context) -> CommandResult {
    let guard = cx.guard()?;
    let saves = Ability::ALL.map(Test::Save).into_iter();
    let skills = Test::all().filter(|it| matches!(it, Test::Skill(_)));
    let entry = |test: Test| Entry::new(test.name(), test.name().plain(cx.request.locale));
    let entries: Vec<_> = saves.chain(skills).map(entry).collect();
    let menus = offers::fill(cx, guard, WHAT.0.name, msg!("menu-tests"), &entries, 1);
    Ok(Reply::private(msg!("action-request")).menus(menus).step().into())
}

fn suggest(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    let names =
        Test::starting_with(typed).into_iter().map(|test| test.name().plain(cx.request.locale));
    Ok([typed.to_owned()].into_iter().chain(names).map(|name| Choice::verbatim(&name)).collect())
}
