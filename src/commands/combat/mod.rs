//! `/combat`: its declarations, and starting and showing a fight.

mod adding;
mod awards;
mod ending;
mod forecast;
mod markers;
mod panels;
mod roster;
mod turns;

use crate::framework::{
    Args, Command, CommandResult, Context, Feature, On, Optional, Required, choices, refuse,
};
use crate::i18n::msg;
use crate::ids::UserId;
use crate::records;
use crate::reply::{Delivery, Reply};
use crate::rules::fight::{Fight, MAX_COMBATANTS};
use crate::table::controls::{RefreshBoard, ShowBoard, ShowMonsters};
use crate::table::input::options::MODE;
use crate::table::input::who::{self, WHO};
use crate::table::state::{access, fights};
use crate::table::view::board::board;
use crate::table::view::report::show_creatures;

pub const FEATURE: Feature = Feature {
    commands: &[
        START, JOIN, ADD, NEXT, BACK, GOTO, MOVE, ORDER, MARKER, REVEAL, SHOW, FORECAST, REMOVE,
        END,
    ],
    controls: &[
        &On(roster::press_join),
        &On(turns::press_next),
        &On(turns::press_back),
        &On(turns::nudge),
        &On(panels::act),
        &On(panels::act_for),
        &On(panels::stat_block),
        &On(panels::lair),
        &On(markers::act),
        &On(ending::end_elsewhere),
        &On(awards::award),
        &On(awards::open),
        &On(awards::overrule),
        &On(awards::level_up),
        &On(|cx, RefreshBoard { fight }| {
            let fight = fights::of_button(cx, fight)?;
            Ok(board(cx, &fight, Delivery::InPlace)?.into())
        }),
        &On(|cx, ShowBoard {}| show(cx)),
        &On(|cx, ShowMonsters {}| monsters(cx)),
    ],
};

const BONUS: Optional<i64> = Optional::new("bonus", "option-bonus");
const INITIATIVE: Optional<i64> = Optional::new("initiative", "option-initiative");
const PLACE: Required<i64> = INITIATIVE.described("option-new-initiative").required();
const MONSTER: Optional<String> = Optional::new("name", "option-monster");
const NAME: Required<String> = MONSTER.suggesting(adding::suggest).required();
const HP: Optional<String> = Optional::new("hp", "option-monster-hp");
const COUNT: Optional<i64> =
    Optional::new("count", "option-count").between(1, MAX_COMBATANTS as i64);
const AC: Optional<i64> = Optional::new("ac", "option-monster-ac").between(0, 99);
const LIKE: Optional<String> = Optional::new("like", "option-like").suggesting(adding::suggest);
const OWNER: Optional<UserId> = Optional::new("owner", "option-owner");
const HIDDEN: Optional<bool> = Optional::new("hidden", "option-hidden");
const GROUP: Optional<bool> = Optional::new("group", "option-group");
const ACTION: Optional<String> = Optional::new("action", "option-marker-action");
const IN_ORDER: Required<String> =
    WHO.described("option-leaving").suggesting(who::suggest_in_order).required();

const TURNS: Required<Order> = Optional::new("turns", "option-turns").required();

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Order {
    #[default]
    Fixed,
    Any,
}

choices!(Order { Fixed = "fixed", Any = "any" });

const START: Command =
    Command { path: "combat start", params: &[], examples: &["/combat start"], run: start };

const JOIN: Command = Command {
    path: "combat join",
    params: &[BONUS.0, INITIATIVE.0, WHO.0, MODE.0],
    examples: &["/combat join bonus:3"],
    run: roster::join,
};

const ADD: Command = Command {
    path: "combat add",
    params: &[
        NAME.0,
        HP.0,
        COUNT.0,
        BONUS.0,
        INITIATIVE.0,
        AC.0,
        LIKE.0,
        OWNER.0,
        HIDDEN.0,
        GROUP.0,
    ],
    examples: &["/combat add Goblin Warrior count:4 group:true", "/combat add Thug hp:2d8+2 ac:12"],
    run: adding::add,
};

const NEXT: Command =
    Command { path: "combat next", examples: &["/combat next"], run: turns::next, ..START };

const BACK: Command =
    Command { path: "combat back", examples: &["/combat back"], run: turns::back, ..START };

const GOTO: Command = Command {
    path: "combat goto",
    params: &[IN_ORDER.0],
    examples: &["/combat goto Goblin 2"],
    run: turns::goto,
};

const MOVE: Command = Command {
    path: "combat move",
    params: &[IN_ORDER.0, PLACE.0],
    examples: &["/combat move Goblin 2 initiative:17"],
    run: roster::move_to,
};

const ORDER: Command = Command {
    path: "combat order",
    params: &[TURNS.0],
    examples: &["/combat order any"],
    run: turns::set_order,
};

const MARKER: Command = Command {
    path: "combat marker",
    params: &[MONSTER.described("option-marker").required().0, PLACE.0, ACTION.0],
    examples: &[
        "/combat marker Lair initiative:20",
        "/combat marker Lair initiative:20 action:Roots str dc 13 restrained 1 round",
    ],
    run: markers::add,
};

const REVEAL: Command = Command {
    path: "combat reveal",
    examples: &["/combat reveal Spy"],
    run: roster::reveal,
    ..GOTO
};

const SHOW: Command =
    Command { path: "combat show", examples: &["/combat show"], run: |cx, _| show(cx), ..START };

const FORECAST: Command = Command {
    path: "combat forecast",
    examples: &["/combat forecast"],
    run: forecast::show,
    ..START
};

const REMOVE: Command = Command {
    path: "combat remove",
    examples: &["/combat remove Goblin 2"],
    run: roster::remove,
    ..GOTO
};

const END: Command =
    Command { path: "combat end", examples: &["/combat end"], run: ending::end, ..START };

/// A thread gets a fight of its own, whether or not its channel has one.
fn start(cx: &mut Context, _: &Args) -> CommandResult {
    if cx.store.read(&records::fight(cx.place()), Option::is_some)? {
        return refuse(msg!("combat-already"));
    }
    let mut fight = Fight::new(cx.request.id, cx.me());
    fight.edition = cx.table_edition()?;
    fights::save_in(cx, cx.place(), Some(fight.clone()))?;
    Ok(Reply { is_revisable: true, ..board(cx, &fight, Delivery::Public)? }.into())
}

fn show(cx: &mut Context) -> CommandResult {
    let fight = cx.need_fight()?;
    Ok(board(cx, &fight, Delivery::Public)?.into())
}

/// Shows the monsters that the caller runs.
fn monsters(cx: &mut Context) -> CommandResult {
    let fight = cx.need_fight()?;
    let runs = access::runs(cx, &fight)?;
    let me = Some(cx.me());
    let monsters = fight.order().iter().filter(|it| it.creature.is_monster() && !it.is_marker);
    let own: Vec<_> = monsters.filter(|it| runs || it.owner == me).map(|it| it.creature).collect();
    if own.is_empty() {
        return refuse(if runs { msg!("combat-no-monsters") } else { msg!("denied-fight") });
    }
    Ok(show_creatures(cx, &own, Delivery::Private)?.buttons(runs.then(forecast::button)).into())
}
