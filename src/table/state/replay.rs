//! Late answers. The creatures are taken back to just before the change that was answered, and that
//! change and all later ones are made again, each with the dice that it had.

use std::collections::BTreeMap;

use super::change::{Change, NewEntry};
use super::scene::Run;
use super::undo::{blocked, revert_entry};
use super::{characters, waiting};
use crate::framework::{Context, Stop, refuse};
use crate::health::Hit;
use crate::i18n::{Text, msg};
use crate::ids::{CreatureId, RequestId, UserId};
use crate::records::resolution::{Audience, Kept, resolution};
use crate::records::{self, CreatureRecord, HistoryEntry, NotLoaded, Redo, Resolution};
use crate::rules::creature::{Creature, Diff};
use crate::rules::resolver::{Deed, Edit, RollKind};

/// Bounds the work of one late answer.
const MAX_LATER_CHANGES: usize = 150;

/// One change to one creature, taken out of its history.
struct Past {
    id: CreatureId,
    entry: HistoryEntry,
    before: Creature,
    after: Creature,
}

/// What is to be made again.
#[derive(Default)]
struct Rewound {
    changes: BTreeMap<RequestId, Vec<Past>>,
    /// The deeds of the turns that were passed meanwhile.
    turns: BTreeMap<RequestId, Vec<Deed>>,
    /// Each creature as it was a moment ago.
    present: Vec<(CreatureId, Creature)>,
}

#[derive(Default)]
pub struct Replayed {
    /// The new run of the resolution that was answered.
    pub run: Option<Run>,
    /// The new run of each edit, with its change and its creature.
    pub edits: Vec<(RequestId, CreatureId, Run)>,
    /// The creatures that have later changes in their histories, as they were a moment ago.
    pub reworked: Vec<(CreatureId, Creature)>,
    /// The rolls of later resolutions that came out otherwise.
    pub turned: Vec<Turned>,
    /// Those whom later resolutions now wait for.
    pub pings: Vec<UserId>,
}

pub struct Turned {
    /// The title of its resolution.
    pub title: Text,
    /// `None` for a roll that is no longer made.
    pub now: Option<TurnedRoll>,
}

pub struct TurnedRoll {
    /// An attack's target, and otherwise the roller.
    pub creature: CreatureId,
    pub is_attack: bool,
    pub is_success: bool,
}

/// Makes `first` again, by its stored resolution or edits, and then all that came after it.
pub fn replay(cx: &mut Context, first: &Change, named: &[CreatureId]) -> Result<Replayed, Stop> {
    let mut rewound = Rewound::default();
    let mut waiting = named.to_vec();
    for turn in cx.fight()?.iter().flat_map(|fight| fight.passed()) {
        let deeds = turn.deeds();
        if turn.change > first.id && !deeds.is_empty() {
            waiting.extend(turn.creatures());
            rewound.changes.entry(turn.change).or_default();
            rewound.turns.insert(turn.change, deeds);
        }
    }
    while !waiting.is_empty() {
        waiting = rewound.take_back(cx, first.id, &waiting)?;
        waiting.extend(rewound.others_involved(cx)?);
        waiting.retain(|id| rewound.present.iter().all(|(known, _)| known != id));
        if rewound.changes.len() > MAX_LATER_CHANGES {
            return refuse(msg!("replay-too-late"));
        }
    }
    rewound.changes.entry(first.id).or_default();

    let is_later = |past: &&Past| past.entry.change > first.id && past.entry.stands();
    let later: Vec<_> =
        rewound.changes.values().flatten().filter(is_later).map(|it| it.id).collect();
    let mut reworked = std::mem::take(&mut rewound.present);
    reworked.retain(|(id, _)| later.contains(id));
    let mut replayed = Replayed { reworked, ..Replayed::default() };
    for (id, entries) in &rewound.changes {
        let run = rewound.make_again(cx, *id, entries, first, &mut replayed)?;
        if *id == first.id {
            replayed.run = run;
        }
    }
    Ok(replayed)
}

/// Resolves a stored change as things then stood, and saves nothing.
pub fn look_back(cx: &mut Context, change: &Change, record: &Resolution) -> Result<Run, Stop> {
    cx.dry_run(|cx| {
        let mut rewound = Rewound::default();
        let bearers = rewound.take_back(cx, change.id, &record.creatures())?;
        rewound.take_back(cx, change.id, &bearers)?;
        let entries = rewound.changes.get(&change.id).map_or(&[][..], Vec::as_slice);
        let mut change = change.clone();
        repeat_diffs_of_format_2(cx, &mut change, entries)?;
        change.resolve(cx, &mut record.clone())
    })
}

/// Puts other edits in the place of those that a change made to a creature, for [`replay`] to make.
pub fn replace_edits(
    cx: &mut Context,
    change: RequestId,
    id: CreatureId,
    edits: Vec<Edit>,
) -> Result<(), NotLoaded> {
    let mut record = cx.whole_record(id)?;
    let Some(entry) = record.history.iter_mut().find(|it| it.change == change && !it.undone) else {
        return Ok(());
    };
    let answers = match entry.redo.take() {
        Some(Redo::Edits { answers, .. }) => answers,
        _ => Default::default(),
    };
    entry.redo = Some(Redo::Edits { edits, answers });
    cx.save_whole(id, record)
}

impl Rewound {
    /// Takes `since` and all later changes out of these creatures, and returns those whom their
    /// conditions tie them to.
    fn take_back(
        &mut self,
        cx: &mut Context,
        since: RequestId,
        creatures: &[CreatureId],
    ) -> Result<Vec<CreatureId>, Stop> {
        cx.prefetch_histories(creatures)?;
        let mut tied = Vec::new();
        for &id in creatures {
            if self.present.iter().any(|(known, _)| *known == id) {
                continue;
            }
            self.present.push((id, cx.creature(id)?));
            if id == CreatureId::NOBODY || !characters::exists(cx, id)? {
                continue;
            }
            let mut record = cx.record(id)?;
            tied.extend(record.affects.iter().copied().chain(record.creature.conditions.sources()));
            let taken = split_history(cx, id, &mut record, since)?;
            if taken.is_empty() {
                continue;
            }
            for entry in taken.into_iter().rev() {
                tied.extend(entry.diff.sources());
                let after = record.creature.clone();
                if !entry.undone {
                    revert_entry(&entry, &mut record.creature);
                }
                let past = Past { id, entry, before: record.creature.clone(), after };
                self.changes.entry(past.entry.change).or_default().insert(0, past);
            }
            cx.save(id, record)?;
        }
        Ok(tied)
    }

    /// Those who took part in the resolutions among its changes.
    fn others_involved(&self, cx: &mut Context) -> Result<Vec<CreatureId>, NotLoaded> {
        let is_resolved = |past: &Past| past.entry.redo == Some(Redo::Resolution);
        let resolved = self
            .changes
            .iter()
            .filter(|(id, entries)| self.turns.contains_key(id) || entries.iter().any(is_resolved));
        let keys: Vec<_> = resolved.map(|(id, _)| resolution(cx.scope(), *id)).collect();
        cx.store.prefetch(keys.iter().map(|key| &key.0))?;
        let mut involved = Vec::new();
        for key in &keys {
            cx.store.read(key, |record| {
                involved.extend(record.creatures().iter().chain(&record.involved));
            })?;
        }
        Ok(involved)
    }

    /// Returns the run of its resolution, if it has one.
    fn make_again(
        &self,
        cx: &mut Context,
        id: RequestId,
        entries: &[Past],
        first: &Change,
        replayed: &mut Replayed,
    ) -> Result<Option<Run>, Stop> {
        for past in entries.iter().filter(|past| past.entry.undone) {
            let mut record = cx.record(past.id)?;
            record.history.push_back(past.entry.clone());
            cx.save(past.id, record)?;
        }
        let standing: Vec<_> = entries.iter().filter(|past| !past.entry.undone).collect();
        let mut change = match standing.first() {
            Some(past) if id == first.id => Change::of_entry(cx, &past.entry).owned_as(first),
            Some(past) => Change::of_entry(cx, &past.entry),
            None if id == first.id => first.clone(),
            None if self.turns.contains_key(&id) => Change::of_turn(cx, id),
            None => return Ok(None),
        };
        repeat_diffs_of_format_2(cx, &mut change, entries)?;

        let mut run = None;
        let is_resolved = |past: &&&Past| past.entry.redo == Some(Redo::Resolution);
        let resolved: Vec<_> = standing.iter().filter(is_resolved).collect();
        if !resolved.is_empty() || id == first.id || self.turns.contains_key(&id) {
            match self.record_of(cx, id)? {
                Some(record) => {
                    run = Some(resolve_again(cx, &mut change, record, first.id, replayed)?);
                }
                None => resolved.iter().try_for_each(|past| repeat_diff(cx, &mut change, past))?,
            }
        }
        for past in standing {
            let Some(Redo::Edits { edits, answers }) = &past.entry.redo else { continue };
            if past.entry.sheet.is_some() {
                change.note_sheet(cx, past.id, past.entry.sheet.clone())?;
            }
            for edit in edits {
                let run = change.apply_with(cx, past.id, edit.clone(), Some(answers))?;
                replayed.edits.push((id, past.id, run));
            }
        }
        change.finish(cx)?;
        Ok(run)
    }

    /// The resolution of a change. `None` if it has expired, or if one of its attackers has left
    /// the fight, since that attacker's conditions are needed to make its rolls again.
    fn record_of(&self, cx: &mut Context, id: RequestId) -> Result<Option<Resolution>, NotLoaded> {
        let record = cx.store.get(&resolution(cx.scope(), id))?;
        if record.deeds.is_empty() {
            let turn = |deeds: &Vec<Deed>| Resolution {
                id,
                deeds: deeds.clone(),
                is_change: true,
                ..record
            };
            return Ok(self.turns.get(&id).map(turn));
        }
        for used in record.deeds.iter().filter_map(Deed::as_use) {
            if let Some(actor) = used.actor
                && used.activity.first_attack().is_some()
                && !characters::exists_since(cx, actor, id)?
            {
                return Ok(None);
            }
        }
        Ok(Some(record))
    }
}

/// `answered` is the change that got the late answer. Its own message is made by the caller.
fn resolve_again(
    cx: &mut Context,
    change: &mut Change,
    mut record: Resolution,
    answered: RequestId,
    replayed: &mut Replayed,
) -> Result<Run, Stop> {
    let run = change.resolve(cx, &mut record)?;
    // A turn that rolled nothing the first time was not stored, and has to be now that it has dice.
    if !record.is_begun() && !record.answers.is_empty() {
        record.began = cx.now;
        record.kept = Kept::Month;
    }
    if change.id == answered {
        cx.store.put(&resolution(cx.scope(), change.id), record)?;
    } else if record.is_begun() {
        replayed.turned.extend(turned(&record, &run));
        replayed.pings.extend(waiting::keep(cx, record, &run)?);
    }
    Ok(run)
}

/// The rolls whose results are not those that the table was shown.
fn turned(record: &Resolution, run: &Run) -> Vec<Turned> {
    let mut all = Vec::new();
    if record.audience != Audience::Table {
        return all;
    }
    for (at, was) in record.results.iter().enumerate() {
        let Some(was) = *was else { continue };
        let now = match run.outcome.rolls().find(|(_, roll)| roll.answer == at) {
            Some((_, roll)) if roll.success != Some(!was) => continue,
            Some((event, roll)) => Some(TurnedRoll {
                creature: event.creature,
                is_attack: roll.kind == RollKind::Attack,
                is_success: !was,
            }),
            None => None,
        };
        all.push(Turned { title: record.title.clone(), now });
    }
    all
}

/// Whether a change can still be made again, with all that came after it.
pub fn is_possible(
    cx: &mut Context,
    first: &Change,
    named: &[CreatureId],
) -> Result<bool, NotLoaded> {
    match cx.dry_run(|cx| replay(cx, first, named)) {
        Ok(replayed) => Ok(replayed.run.is_some()),
        Err(Stop::Refusal(_)) => Ok(false),
        Err(Stop::NotLoaded) => Err(NotLoaded),
    }
}

/// Takes `since` and what follows it off a record's history, and off its older one if need be.
fn split_history(
    cx: &mut Context,
    id: CreatureId,
    record: &mut CreatureRecord,
    since: RequestId,
) -> Result<Vec<HistoryEntry>, Stop> {
    let key = records::older_history(cx.scope(), id);
    let mut older = cx.store.get(&key)?;
    if older.dropped >= since {
        return refuse(msg!("replay-too-late"));
    }
    let is_taken = |entry: &HistoryEntry| entry.change >= since;
    let Some(from) = older.history.iter().position(is_taken) else {
        let from = record.history.iter().position(is_taken).unwrap_or(record.history.len());
        return Ok(record.history.split_off(from).into());
    };
    let mut taken = older.history.split_off(from);
    taken.append(&mut record.history);
    cx.store.put(&key, older)?;
    Ok(taken.into())
}

/// Stored format 2 kept only the diff of a change, and not its edits, so that diff is applied
/// again.
fn repeat_diffs_of_format_2(
    cx: &mut Context,
    change: &mut Change,
    entries: &[Past],
) -> Result<(), Stop> {
    let mut bare = entries.iter().filter(|past| past.entry.redo.is_none() && !past.entry.undone);
    bare.try_for_each(|past| repeat_diff(cx, change, past))
}

/// Applies an entry's diff again. If the creature now starts from other HP, the result is exact
/// only for a plain loss or gain, and anything else is refused.
fn repeat_diff(cx: &mut Context, change: &mut Change, past: &Past) -> Result<(), Stop> {
    let Past { id, entry, before, after } = past;
    let mut creature = cx.creature(*id)?;
    let vitals = creature.vitals;
    Diff::between(after, before).revert(&mut creature);
    if before.vitals != after.vitals && before.vitals != vitals {
        let points = |it: &Creature| it.vitals.health() + it.vitals.temp();
        let lost = points(before) - points(after);
        let is_clamped = before.is_down() || after.is_down();
        let is_plain_gain = after.vitals.health() < after.vitals.max_health()
            && after.vitals.temp() == before.vitals.temp();
        let is_exact = !is_clamped && (lost > 0.0 || is_plain_gain);
        if !is_exact || before.vitals.max_health() != after.vitals.max_health() {
            return refuse(blocked(cx, *id, entry)?);
        }
        let mortality = cx.mortality(*id)?;
        creature.vitals = vitals;
        if lost > 0.0 {
            let hit = Hit::of(None, lost);
            creature.vitals.suffer(&hit, false, |_, _| Default::default(), mortality);
        } else {
            creature.vitals.heal(-lost, mortality);
        }
    }
    let note = NewEntry {
        redo: entry.redo.clone(),
        is_quiet: entry.is_quiet,
        sheet: entry.sheet.clone(),
        immune: entry.immune.clone(),
        credits: entry.tally.clone().unwrap_or_default().credits,
    };
    Ok(change.keep(cx, *id, &creature, note)?)
}
