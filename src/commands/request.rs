//! `/request`, and the buttons of any roll that is called for: a save against a spell or a breath,
//! and a concentration save.

use crate::framework::{
    Args, Command, CommandResult, Context, Control, Feature, Field, On, Optional, Required, Short,
    Stop, control, refuse,
};
use crate::i18n::{Text, msg};
use crate::ids::{CreatureId, RequestId};
use crate::records::resolution::{Audience, Called, Effect, Payload, Wait};
use crate::records::{ChangeKind, NotLoaded};
use crate::reply::{Choice, Entry, Menu, Reply};
use crate::rules::character::NoTest;
use crate::rules::sheet::{Ability, Test};
use crate::table::controls::{Close, Pick, RollConcentration, RollMine, RollRest, ShowResults};
use crate::table::input::formula::{self, Flags};
use crate::table::input::who::{self, WHO};
use crate::table::offers;
use crate::table::play::resolution::{self, Resolving, may_force, oversees};
use crate::table::play::{actions, checks};
use crate::table::state::access::{self, Reach};

pub const FEATURE: Feature = Feature {
    commands: &[REQUEST],
    controls: &[
        &On(roll_mine),
        &On(roll_with_bonus),
        &On(roll_rest),
        &On(close),
        &On(show_results),
        &On(concentration),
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

const MAX_ROLLERS: usize = 85;

control! {
    struct WithBonus("bonus", "menu-bonus", Quiet) {
        resolution: Short,
        roller: CreatureId,
        /// The press on Roll, through which its message can be revised.
        opened_by: Short,
    }
}

fn request(cx: &mut Context, args: &Args) -> CommandResult {
    let typed = args.required(&WHAT);
    let named = args.get(&WHO);
    if typed.is_empty() || named.as_deref() == Some("") {
        return ask(cx, &typed);
    }
    let called = match (formula::parse_stored(&typed), Test::read(&typed)) {
        (Err(_), Ok((test, rest))) => checks::read(cx, WHAT.0.name, &typed, test, rest)?,
        (Err(_), Err(NoTest::Unclear(cause))) => return refuse(cause),
        _ => {
            let offer = checks::respelt(cx, WHAT.0.name, &typed, |it| Test::read(it).is_ok());
            let (formula, _) = match formula::read(cx, WHAT.0.name, &typed, Flags::default(), None)
            {
                Err(Stop::Refusal(refusal)) => return Err(refusal.buttons(offer).into()),
                read => read?,
            };
            Called { text: formula.to_string(), ..Called::default() }
        }
    };
    let formula = checks::formula_of(&called, 0)?;
    if formula.parts().len() > 1 || formula.parts()[0].repeat() > 1 {
        return refuse(msg!("request-one-roll"));
    }
    let rollers = match &named {
        Some(named) => actions::targets(cx, named)?,
        None => cx.party()?.into_iter().rev().collect(),
    };
    for &monster in rollers.iter().filter(|id| id.is_monster()) {
        let monster = cx.target(monster)?;
        access::authorize(cx, &[monster], Reach::Themselves)?;
    }
    cx.prefetch(rollers.iter().copied())?;
    let title = msg!("request-title", name = cx.request.actor.name.clone());
    let mut resolving = Resolving::new(cx, None, None, title.into());
    resolving.record.is_open = named.is_none();
    if args.flag(&BLIND) || formula.is_secret() {
        resolving.record.audience = Audience::Gm;
    }
    let payload = resolving.add_payload(Payload { call: Some(called), ..Payload::default() });
    resolving.add_tests(cx, payload, &rollers)?;
    Ok(resolving.begin(cx)?.into())
}

/// For a menu of actions, which gives the options empty.
fn ask(cx: &mut Context, typed: &str) -> CommandResult {
    let guard = cx.guard()?;
    let locale = cx.request.locale;
    let Ok((test, rest)) = Test::read(typed) else {
        let saves_first = Ability::ALL
            .map(Test::Save)
            .into_iter()
            .chain(Test::all().filter(|it| matches!(it, Test::Skill(_))));
        let entries: Vec<_> =
            saves_first.map(|test| Entry::new(test.name(), test.name().plain(locale))).collect();
        let menus = offers::fill(cx, guard, WHAT.0.name, msg!("menu-tests"), &entries, 1);
        return Ok(Reply::private(msg!("action-request")).menus(menus).step().into());
    };
    let dcs = (5..30u8).map(|dc| {
        let call = cx.call_with(WHAT.0.name, format!("{} dc {dc}", test.name().plain(locale)));
        Entry::new(msg!("resolution-dc", dc = dc), call.write())
    });
    let dcs = Menu { prompt: msg!("menu-dc").into(), ..Pick { guard, page: 0 }.menu(dcs) };
    let dc =
        checks::formula_of(&checks::read(cx, WHAT.0.name, typed, test, rest)?, 0)?.parts()[0].dc();
    let title =
        Text::join([test.name(), dc.map(|dc| msg!("resolution-dc", dc = dc)).into()], " · ");
    let party = offers::button(
        guard,
        cx.call.clone().unwrap_or_default().without(WHO.0.name),
        msg!("button-party"),
    );
    let rollers = who::target_menus(cx, guard, usize::MAX, |id| Some(u8::from(id.is_monster())))?;
    Ok(Reply::private(title)
        .menus([dcs])
        .menus(rollers.into_iter().take(3))
        .buttons([party])
        .step()
        .into())
}

fn roll_mine(cx: &mut Context, RollMine { resolution }: RollMine) -> CommandResult {
    let mut resolving = Resolving::load(cx, resolution)?;
    let mut own = own_rolls(cx, &resolving);
    let has_rolled =
        resolving.record.rolls.iter().any(|roll| roll.roller.player() == Some(cx.me()));
    if own.is_empty()
        && !has_rolled
        && resolving.record.is_open
        && resolving.record.rolls.len() < MAX_ROLLERS
        && !access::only_runs_the_game(cx)?
    {
        let me = cx.my_character()?.id;
        resolving.add_tests(cx, 0, &[me])?;
        own = own_rolls(cx, &resolving);
    }
    let Some(&first) = own.first() else {
        return refuse(if has_rolled {
            msg!("request-already-rolled")
        } else {
            msg!("request-not-yours")
        });
    };
    for &at in &own {
        let Some(bonus) = resolving.own_bonus(cx, at)? else {
            if at != first {
                break;
            }
            let roller = resolving.record.rolls[at].roller;
            let opened_by = Short(cx.request.id.0);
            let menu = WithBonus { resolution, roller, opened_by }.menu(checks::bonus_entries());
            resolving.finish(cx)?;
            return Ok(Reply {
                is_revisable: true,
                ..Reply::private(msg!("request-your-bonus")).menus([menu])
            }
            .into());
        };
        roll(cx, &mut resolving, at, Some(bonus))?;
    }
    Ok(resolving.update(cx)?.into())
}

fn own_rolls(cx: &Context, resolving: &Resolving) -> Vec<usize> {
    let mut own = resolving.waiting(Wait::Roll);
    own.retain(|&at| resolving.record.rolls[at].roller.player() == Some(cx.me()));
    own
}

fn roll(
    cx: &mut Context,
    resolving: &mut Resolving,
    at: usize,
    bonus: Option<i32>,
) -> Result<(), Stop> {
    resolving.make_roll(cx, at, bonus)?;
    resolving.settle(cx, at)
}

fn roll_with_bonus(
    cx: &mut Context,
    WithBonus { resolution, roller, opened_by }: WithBonus,
) -> CommandResult {
    let mut resolving = Resolving::load(cx, resolution)?;
    let own = own_rolls(cx, &resolving)
        .into_iter()
        .find(|&at| resolving.record.rolls[at].roller == roller);
    let bonus = checks::picked_bonus(cx).ok_or_else(|| msg!("outdated-button"))?;
    roll(cx, &mut resolving, own.ok_or_else(|| msg!("request-already-rolled"))?, Some(bonus))?;
    let message = Reply { then: None, ..resolving.finish(cx)? };
    Ok(Reply::default()
        .lines(message.lines.clone())
        .step()
        .then(message, Some(RequestId(opened_by.0)))
        .into())
}

fn roll_rest(cx: &mut Context, RollRest { resolution }: RollRest) -> CommandResult {
    let mut resolving = Resolving::load(cx, resolution)?;
    let waiting = resolving.waiting(Wait::Roll);
    let rollers: Vec<_> = waiting.iter().map(|&at| resolving.record.rolls[at].roller).collect();
    let sheets = cx.prefetch_sheets(rollers.iter().copied());
    cx.prefetch_histories(&rollers).and(sheets)?;
    let oversees = oversees(cx, &resolving.record)?;
    let mut has_rolled = waiting.is_empty();
    for (at, roller) in waiting.into_iter().zip(rollers) {
        if oversees
            && (!resolving.record.is_change || may_force(cx, resolving.record.actor, roller)?)
        {
            let bonus = resolving.own_bonus(cx, at)?;
            roll(cx, &mut resolving, at, bonus)?;
            has_rolled = true;
        }
    }
    if has_rolled { Ok(resolving.update(cx)?.into()) } else { refuse(msg!("denied-roll-rest")) }
}

fn close(cx: &mut Context, Close { resolution }: Close) -> CommandResult {
    let mut resolving = Resolving::load(cx, resolution)?;
    if resolving.record.is_change || resolving.record.author != cx.me() && !access::is_gm(cx)? {
        return refuse(msg!("denied-close"));
    }
    resolving.record.rolls.retain(|roll| roll.waits.is_none());
    resolving.record.is_open = false;
    Ok(resolving.update(cx)?.into())
}

fn show_results(cx: &mut Context, ShowResults { resolution }: ShowResults) -> CommandResult {
    let resolving = Resolving::load(cx, resolution)?;
    if !oversees(cx, &resolving.record)? {
        return refuse(msg!("denied-results"));
    }
    Ok(Reply::default().lines(resolution::for_gm(cx, &resolving.record)?).into())
}

/// Rolls the saves that one hit has made due. One who has no sheet is asked for their bonus first.
fn concentration(cx: &mut Context, pressed: RollConcentration) -> CommandResult {
    let id = pressed.creature;
    let change = RequestId(pressed.change.0);
    let test = Test::Save(Ability::Con);
    let target = cx.target(id)?;
    access::authorize(cx, &[target], Reach::Themselves)?;
    let due = cx.record(id)?.creature.saves_due.into_iter().filter(|(by, _)| *by == change);
    let dcs: Vec<_> = due.map(|(_, dc)| dc).collect();
    if dcs.is_empty() {
        return refuse(msg!("concentration-none-due"));
    }
    let Some(bonus) = checks::bonus(cx, id, test)?.or_else(|| checks::picked_bonus(cx)) else {
        let menu =
            Menu { prompt: msg!("menu-bonus").into(), ..pressed.menu(checks::bonus_entries()) };
        return Ok(Reply::private(test.name())
            .line(msg!("request-your-bonus"))
            .menus([menu])
            .into());
    };
    let title = crate::table::display::title(ChangeKind::Concentration);
    let mut resolving = Resolving::new(cx, Some(ChangeKind::Concentration), None, title);
    resolving.change.edit(cx, id, |_, creature| {
        creature.saves_due.retain(|(by, _)| *by != change);
        Ok(())
    })?;
    for dc in dcs {
        let call = Some(Called::save(Ability::Con, dc.into(), id.is_monster()));
        let payload = resolving.add_payload(Payload {
            call,
            effect: Effect::EndsConcentration,
            ..Payload::default()
        });
        resolving.add_tests(cx, payload, &[id])?;
        resolving.make_roll(cx, resolving.record.rolls.len() - 1, Some(bonus))?;
    }
    Ok(resolving.begin(cx)?.into())
}

fn suggest(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    let names =
        Test::starting_with(typed).into_iter().map(|test| test.name().plain(cx.request.locale));
    Ok([typed.to_owned()].into_iter().chain(names).map(|name| Choice::verbatim(&name)).collect())
}
