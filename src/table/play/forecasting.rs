//! A forecast of the table's own creatures, made on a worker in the time that a reply can wait.

use std::time::{Duration, Instant};

use crate::framework::{Context, Response};
use crate::ids::CreatureId;
use crate::records::NotLoaded;
use crate::reply::Reply;
use crate::rules::forecast::{Entrant, Forecaster, Scenario, Tactic};
use crate::table::view::forecast::{self, Cast};

/// The time for playing fights, counted from the command's arrival. The rest is for the chart and
/// for Discord.
pub const TIME: Duration = Duration::from_millis(1_200);
/// The time for one who is going through a menu, and will ask again.
pub const SHORT_TIME: Duration = Duration::from_millis(400);
/// The clock is read after so many fights.
const BATCH: u32 = 2 * Tactic::ALL.len() as u32;
/// Fewer fights than these say too little, so until then the longer time is allowed.
const FEW_FIGHTS: u32 = 400;
/// More would change no figure by much.
const MAX_FIGHTS: u32 = 4_000;
/// Asking twice gives the same figures, if the time holds as many fights.
const SEED: u64 = 1;

/// The cast of a forecast, from these creatures as they stand.
pub fn cast(cx: &mut Context, creatures: &[CreatureId]) -> Result<Cast, NotLoaded> {
    cx.prefetch_with_sheets(creatures)?;
    let scenario = Scenario { change: cx.request.id, ..Scenario::new(cx.spellbook()?) };
    let mut cast = Cast { scenario, ..Cast::default() };
    for &id in creatures {
        let profile = cx.stored_profile(id)?;
        if !id.is_monster() || profile.name.is_empty() {
            cast.labels.push((id, cx.label(id)?));
        }
        let entrant = Entrant { id, creature: cx.creature(id)?, profile, is_foe: cx.is_foe(id)? };
        cast.scenario.entrants.push(entrant);
    }
    Ok(cast)
}

/// Puts the verdict at the top of a reply, and its small print before the line at `at`.
pub fn add_to(cx: &Context, mut reply: Reply, at: usize, cast: Cast, time: Duration) -> Response {
    let began = Instant::now();
    let limit = cx.time_to_refine;
    let delivery = reply.delivery;
    let work = move |_| {
        let mut forecaster = Forecaster::new(&cast.scenario, SEED).map_err(forecast::lack)?;
        loop {
            forecaster.play(BATCH);
            let fights = forecaster.forecast().fights();
            let allowed = if fights < FEW_FIGHTS { TIME } else { time };
            if fights >= MAX_FIGHTS || began.elapsed() >= allowed.min(limit) {
                break;
            }
        }
        let lines = forecast::lines(&cast, forecaster.forecast(), false);
        let (small_print, verdict): (Vec<_>, Vec<_>) = lines.into_iter().partition(|it| it.aside);
        reply.lines.splice(at..at, small_print);
        reply.lines.splice(..0, verdict);
        Ok(Reply { file: Some(forecast::chart(forecaster.forecast())?), ..reply })
    };
    Response::Heavy(delivery, Box::new(work))
}
