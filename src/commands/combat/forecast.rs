//! How the fight may go from here.

use crate::framework::{Args, Call, CommandResult, Context};
use crate::i18n::msg;
use crate::reply::{Button, Reply};
use crate::rules::forecast::Underway;
use crate::table::controls::Guard;
use crate::table::play::forecasting;
use crate::table::state::access;
use crate::table::view::forecast;
use crate::table::{display, offers};

pub fn show(cx: &mut Context, _: &Args) -> CommandResult {
    let fight = access::own_fight(cx)?;
    let mut cast = forecasting::cast(cx, &fight.creatures().collect::<Vec<_>>())?;
    if let Err(lack) = cast.scenario.check() {
        return Err(Reply::private(forecast::lack(lack)).lines(cast.warnings()).into());
    }
    let playing = |id| cast.scenario.entrants.iter().any(|it| it.id == id && it.has_sheet());
    let next = fight.upcoming().map(|(it, _)| it.creature).find(|id| playing(*id));
    cast.scenario.underway = Some(Underway {
        acting: fight.acting_creatures().unwrap_or_default(),
        next,
        turn_began: cx.turn_began(cx.request.id)?,
    });
    let markers = fight.order().iter().filter(|it| it.is_marker && !it.actions.is_empty());
    cast.markers = markers.map(|it| display::unslashed(&it.name).into()).collect();
    Ok(forecasting::add_to(cx, Reply::default(), 0, cast, forecasting::TIME))
}

pub fn button() -> Button {
    offers::button(Guard::Always, Call::new("combat forecast"), msg!("button-forecast"))
}
