//! Keeping a resolution for as long as it matters, and noting whom it waits for.

use super::scene::Run;
use crate::framework::Context;
use crate::ids::{CreatureId, Place, RequestId, UserId};
use crate::records::resolution::{Audience, During, Kept, resolution};
use crate::records::{self, Awaited, NotLoaded, Resolution, Waiting};

/// The most resolutions that one fight lists. An older one is then kept for a month, as one outside
/// a fight is.
const MAX_AWAITED: usize = 50;

/// Stores a resolution as a run has left it. Returns those whom it newly waits for.
pub fn keep(cx: &mut Context, mut record: Resolution, run: &Run) -> Result<Vec<UserId>, NotLoaded> {
    if record.id == cx.request.id {
        let channel = cx.here()?.channel;
        record.during = cx.read_fight(|fight| Some(During { channel, round: fight.round() }))?;
    }
    record.questions.clone_from(&run.outcome.questions);
    record.results = vec![None; run.answers.rolls.len()];
    for (_, roll) in run.outcome.rolls() {
        record.results[roll.answer] = roll.success;
    }

    let mut waited_for: Vec<_> = record.questions.iter().map(|it| it.creature()).collect();
    for (now, before) in run.creatures() {
        // That a monster has to save would tell that it took damage.
        if now.creature.saves_due.len() > before.saves_due.len() && !now.id.is_monster() {
            waited_for.push(now.id);
        }
    }
    let mut newly = Vec::new();
    for id in waited_for {
        if let Some(user) = runner(cx, id)?
            && !record.notified.contains(&user)
        {
            record.notified.push(user);
            newly.push(user);
        }
    }
    store(cx, record)?;
    Ok(newly)
}

/// A creature's player, or else its fight's GM.
pub fn runner(cx: &mut Context, id: CreatureId) -> Result<Option<UserId>, NotLoaded> {
    if !id.is_monster() {
        return Ok(id.player());
    }
    cx.read_fight(|fight| fight.find(id)?.owner.or(fight.gm))
}

/// For a change that is undone: nothing waits for its resolution, and nothing can answer it.
pub fn withdraw(cx: &mut Context, change: RequestId) -> Result<(), NotLoaded> {
    let mut record = cx.store.get(&resolution(cx.scope(), change))?;
    if record.kind.take().is_none() {
        return Ok(());
    }
    record.questions.clear();
    store(cx, record)
}

/// Stores a resolution, and lists it with its fight for as long as it waits.
pub fn store(cx: &mut Context, mut record: Resolution) -> Result<(), NotLoaded> {
    let is_awaited = !record.questions.is_empty() || record.audience == Audience::Gm;
    let was_listed = record.kept == Kept::WithFight;
    // A late answer to an earlier roll of the fight has to resolve it again.
    let may_matter = record.during.is_some() || record.is_open || record.continued_by.is_some();
    record.kept = if is_awaited || may_matter { Kept::Month } else { Kept::Hour };
    if let Some(during) = record.during
        && (is_awaited || was_listed)
    {
        let place = Place::new(cx.scope(), during.channel);
        let fight = cx.store.read(&records::fight(place), |it| it.as_ref().map(|it| it.id))?;
        if fight.is_some_and(|fight| fight < record.id) {
            list(cx, place, &record, is_awaited)?;
            if is_awaited {
                record.kept = Kept::WithFight;
            }
        }
    }
    cx.store.put(&resolution(cx.scope(), record.id), record)
}

/// Puts it on its fight's list, or takes it off.
fn list(
    cx: &mut Context,
    place: Place,
    record: &Resolution,
    is_awaited: bool,
) -> Result<(), NotLoaded> {
    let mut waiting = cx.store.get(&records::waiting(place))?;
    let all = &mut waiting.resolutions;
    all.retain(|it| it.id != record.id);
    if is_awaited {
        if all.len() >= MAX_AWAITED
            && let Some(oldest) = all.pop_front()
        {
            set_kept(cx, oldest.id, Kept::Month)?;
        }
        let questions = record.questions.clone();
        let at = all.partition_point(|it| it.id < record.id);
        all.insert(at, Awaited { id: record.id, author: record.author, questions });
    }
    cx.store.put(&records::waiting(place), waiting)
}

/// What a fight waited for is kept for a month after its end.
pub fn end_fight(cx: &mut Context, place: Place) -> Result<(), NotLoaded> {
    keep_listed(cx, place, Kept::Month)
}

/// When the end of a fight is undone, what it waited for is again kept as long as the fight is.
pub fn resume_fight(cx: &mut Context, place: Place) -> Result<(), NotLoaded> {
    keep_listed(cx, place, Kept::WithFight)
}

/// Sets how long a fight's waiting resolutions are kept, and takes those that are gone off its list.
fn keep_listed(cx: &mut Context, place: Place, kept: Kept) -> Result<(), NotLoaded> {
    let mut waiting = cx.store.get(&records::waiting(place))?;
    let scope = cx.scope();
    cx.store.prefetch(waiting.resolutions.iter().map(|it| resolution(scope, it.id).0))?;
    let mut still = Vec::new();
    for mut awaited in std::mem::take(&mut waiting.resolutions) {
        if let Some(record) = set_kept(cx, awaited.id, kept)? {
            awaited.questions = record.questions;
            still.push(awaited);
        }
    }
    let is_over = kept != Kept::WithFight && !still.is_empty();
    let waiting = Waiting { resolutions: still.into(), nudged: 0, is_over };
    cx.store.put(&records::waiting(place), waiting)
}

/// Sets how long a resolution is kept, and returns it. `None` if it has expired.
fn set_kept(cx: &mut Context, id: RequestId, kept: Kept) -> Result<Option<Resolution>, NotLoaded> {
    cx.store.update(&resolution(cx.scope(), id), |record| {
        if !record.is_begun() {
            return None;
        }
        record.kept = kept;
        Some(record.clone())
    })
}
