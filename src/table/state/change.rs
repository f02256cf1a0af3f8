//! The one way in which creatures change: recorded in their histories, and undone as a whole.

use super::context::MAX_HISTORY;
use super::{access, characters};
use crate::framework::{Context, Control, Stop, refuse};
use crate::health::{Creature, DamageType, Diff};
use crate::i18n::{Message, msg};
use crate::ids::{ChannelId, CreatureId, RequestId, UserId};
use crate::records::{self, ChangeKind, HistoryEntry, NotLoaded, Person, Press, UndoStep};
use crate::reply::Button;
use crate::rules::sheet::Sheet;
use crate::table::controls::Undo;
use crate::table::display;

const MAX_AFFECTED: usize = 85;

pub struct Change {
    pub id: RequestId,
    pub kind: ChangeKind,
    /// Whose `/undo` takes it back.
    owner: UserId,
    /// Marks what is edited next, so that [`Change::retract`] can take back that alone.
    pub part: Option<usize>,
    pub reason: Option<String>,
    /// The button press behind it, which undoing gives back.
    pub press: Option<Press>,
    /// Where the fight is, if it changes one.
    pub channel: Option<ChannelId>,
    /// While this is `Some`, edits are collected here and stay out of histories, so that passing
    /// a turn is in no undo's way.
    pub ticks: Option<Vec<(CreatureId, Diff)>>,
    /// Each creature that has been edited, as it was before.
    pub touched: Vec<(CreatureId, Creature)>,
    /// Those whose histories have it.
    pub changed: Vec<CreatureId>,
}

impl Change {
    pub fn new(cx: &Context, kind: ChangeKind) -> Self {
        Self {
            id: cx.request.id,
            kind,
            owner: cx.me(),
            part: None,
            reason: None,
            press: None,
            channel: None,
            ticks: None,
            touched: Vec::new(),
            changed: Vec::new(),
        }
    }

    /// Goes on with an earlier change, unless that has been undone.
    pub fn resume(cx: &mut Context, id: RequestId, owner: UserId) -> Result<Self, Stop> {
        let find = |stack: &records::UndoStack| {
            stack.changes.iter().find(|it| it.id == id).map(|it| it.kind)
        };
        let kind = cx.store.read(&records::undo_stack(cx.scope(), owner), find)?;
        Ok(Self { id, owner, ..Self::new(cx, kind.ok_or_else(|| msg!("undo-gone"))?) })
    }

    /// Changes a creature, and ends what hung on its concentration if that ends. Check access first.
    pub fn edit<R>(
        &mut self,
        cx: &mut Context,
        id: CreatureId,
        edit: impl FnOnce(&mut Context, &mut Creature) -> Result<R, Stop>,
    ) -> Result<R, Stop> {
        let mut record = cx.record(id)?;
        let before = record.creature.clone();
        let result = edit(cx, &mut record.creature)?;
        record.creature.check_concentration(&before);
        let since = |it: &Creature| it.is_concentrating().then(|| it.concentrating_since());
        let has_let_go = before.is_concentrating() && since(&before) != since(&record.creature);
        let affected = if has_let_go { Vec::from(record.affects.clone()) } else { Vec::new() };
        self.keep(cx, id, record, before, None)?;
        cx.prefetch(affected.iter().copied())?;
        for other in affected {
            self.end_held(cx, other, id)?;
        }
        Ok(result)
    }

    /// Gives a creature a new sheet, and a character that sheet's name. Its HP stay as they are.
    pub fn set_sheet(
        &mut self,
        cx: &mut Context,
        id: CreatureId,
        sheet: Sheet,
    ) -> Result<(), Stop> {
        if !sheet.name.is_empty() {
            characters::check_name(cx, id, &sheet.name)?;
        }
        let was = cx.sheet(id)?.unwrap_or_default();
        let record = cx.record(id)?;
        let before = record.creature.clone();
        let was = (was != sheet).then(|| Box::new(was));
        cx.save_sheet(id, sheet)?;
        Ok(self.keep(cx, id, record, before, was)?)
    }

    /// Notes in its last entry the damage that an immunity cancelled.
    pub fn note_immunity(
        &self,
        cx: &mut Context,
        id: CreatureId,
        types: Vec<DamageType>,
    ) -> Result<(), NotLoaded> {
        let mut record = cx.record(id)?;
        let Some(entry) = record.history.back_mut().filter(|it| it.change == self.id) else {
            return Ok(());
        };
        entry.immune = types;
        cx.save(id, record)
    }

    /// Refuses if anything was done to a creature after this change began, and still stands.
    pub fn check_is_last(&self, cx: &mut Context, id: CreatureId) -> Result<(), Stop> {
        match cx
            .whole_record(id)?
            .history
            .iter()
            .rfind(|it| !it.undone)
            .filter(|it| it.change > self.id)
        {
            Some(later) => Err(blocked(cx, id, later)?.into()),
            None => Ok(()),
        }
    }

    /// Takes one part of the change out of these creatures and their histories.
    pub fn retract(
        &mut self,
        cx: &mut Context,
        part: usize,
        creatures: &[CreatureId],
    ) -> Result<(), Stop> {
        cx.prefetch_histories(creatures)?;
        creatures.iter().try_for_each(|&id| revert(cx, id, self.id, Some(part)).map(drop))
    }

    /// Puts it on its owner's undo stack, and returns the button that undoes it.
    pub fn finish(&self, cx: &mut Context) -> Result<Button, NotLoaded> {
        let Self { id, kind, owner, press, channel, .. } = *self;
        cx.store.update(&records::undo_stack(cx.scope(), owner), |stack| {
            stack.owner = owner;
            match stack.changes.iter_mut().find(|step| step.id == id) {
                Some(step) => self.changed.iter().for_each(|&new| push_new(&mut step.targets, new)),
                None => stack.remember(UndoStep {
                    id,
                    kind,
                    targets: self.changed.clone(),
                    channel,
                    press,
                }),
            }
        })?;
        Ok(Undo { change: id, author: owner }.button())
    }

    pub fn before(&self, id: CreatureId) -> Option<&Creature> {
        self.touched.iter().find(|(known, _)| *known == id).map(|(_, before)| before)
    }

    pub fn touched_ids(&self) -> Vec<CreatureId> {
        self.touched.iter().map(|(id, _)| *id).collect()
    }

    fn end_held(
        &mut self,
        cx: &mut Context,
        bearer: CreatureId,
        holder: CreatureId,
    ) -> Result<(), Stop> {
        if cx.record(bearer)?.creature.conditions.0.values().all(|it| it.held_by != Some(holder)) {
            return Ok(());
        }
        let end: &dyn Fn(&mut Context, &mut Creature) -> Result<(), Stop> = &move |_, creature| {
            creature.conditions.0.retain(|_, it| it.held_by != Some(holder));
            Ok(())
        };
        self.edit(cx, bearer, end)
    }

    fn keep(
        &mut self,
        cx: &mut Context,
        id: CreatureId,
        mut record: records::CreatureRecord,
        mut before: Creature,
        mut sheet: Option<Box<Sheet>>,
    ) -> Result<(), NotLoaded> {
        if self.before(id).is_none() {
            self.touched.push((id, before.clone()));
        }
        let is_same = before == record.creature && sheet.is_none();
        if let Some(ticks) = &mut self.ticks {
            ticks.extend((!is_same).then(|| (id, Diff::between(&before, &record.creature))));
            return if is_same { Ok(()) } else { cx.save(id, record) };
        }
        // Helping someone must not push others out of the party, nor give a channel's GM power.
        if id.player() == Some(cx.me()) || !is_same && access::is_gm_of(cx, id)? {
            cx.seat(id)?;
        }
        // That nothing changed for a monster would give away an immunity.
        if is_same && !id.is_monster() {
            return Ok(());
        }
        let is_this = |it: &mut HistoryEntry| (it.change, it.part) == (self.id, self.part);
        if let Some(earlier) = record.history.pop_back_if(is_this) {
            earlier.diff.revert(&mut before);
            sheet = earlier.sheet.or(sheet);
        }
        record.history.push_back(HistoryEntry {
            change: self.id,
            part: self.part,
            by: Some(Person { id: cx.me(), name: cx.request.actor.name.clone() }),
            kind: self.kind,
            reason: self.reason.clone(),
            diff: Diff::between(&before, &record.creature),
            sheet,
            immune: Vec::new(),
            undone: false,
        });
        push_new(&mut self.changed, id);
        cx.save(id, record)
    }
}

fn blocked(cx: &mut Context, id: CreatureId, later: &HistoryEntry) -> Result<Message, NotLoaded> {
    if cx.is_hidden(id)? && !access::is_gm_of(cx, id)? {
        return Ok(msg!("undo-blocked-by", author = display::author(later)));
    }
    Ok(msg!(
        "undo-blocked",
        name = cx.label(id)?,
        author = display::author(later),
        change = display::title(later.kind)
    ))
}

fn push_new(list: &mut Vec<CreatureId>, id: CreatureId) {
    if !list.contains(&id) {
        list.push(id);
    }
}

/// Notes that `bearer` has a condition that goes by the turns or the concentration of `source`.
pub fn tie(cx: &mut Context, source: CreatureId, bearer: CreatureId) -> Result<(), NotLoaded> {
    let mut record = cx.record(source)?;
    record.affects.retain(|known| *known != bearer);
    record.affects.push_front(bearer);
    record.affects.truncate(MAX_AFFECTED);
    cx.save(source, record)
}

/// Takes a change off its author's stack. It is looked up in this scope, so a forged id finds nothing.
pub fn take_step(
    cx: &mut Context,
    author: UserId,
    id: RequestId,
) -> Result<Option<UndoStep>, NotLoaded> {
    cx.store.update(&records::undo_stack(cx.scope(), author), |stack| stack.take_back(id))
}

/// Undoes a change to these creatures, and returns those that it restored, as they were.
pub fn undo(
    cx: &mut Context,
    change: RequestId,
    creatures: &[CreatureId],
) -> Result<Vec<(CreatureId, Creature)>, Stop> {
    cx.prefetch_histories(creatures)?;
    let restored =
        creatures.iter().map(|&id| Ok(revert(cx, id, change, None)?.map(|was| (id, was))));
    let restored = restored.filter_map(Result::transpose).collect::<Result<_, Stop>>()?;
    // A slip must not leave a GM in the party.
    if creatures.contains(&CreatureId::Player(cx.me())) && access::only_runs_the_game(cx)? {
        let seat = records::seat(cx.here()?, cx.me());
        cx.store.put(&seat, None)?;
    }
    Ok(restored)
}

/// With `part` the entries are removed, and otherwise marked as undone. `None` if there is nothing
/// to restore, as for a monster that has left its fight.
fn revert(
    cx: &mut Context,
    id: CreatureId,
    change: RequestId,
    part: Option<usize>,
) -> Result<Option<Creature>, Stop> {
    let mut record = cx.whole_record(id)?;
    let is_it = |it: &HistoryEntry| {
        it.change == change && !it.undone && (part.is_none() || it.part == part)
    };
    let Some(first) = record.history.iter().position(is_it) else {
        let may_be_dropped = record
            .history
            .front()
            .is_some_and(|oldest| oldest.change > change && record.history.len() > MAX_HISTORY);
        return if may_be_dropped { refuse(msg!("undo-gone")) } else { Ok(None) };
    };
    // A late roll goes on with a change after others. Those are in its way only if they built on it.
    let entries: Vec<_> = record.history.range(first..).filter(|it| !it.undone).collect();
    let is_in_the_way = |&at: &usize| {
        let earlier = &entries[..at];
        let entry = entries[at];
        let overlaps = |own: &HistoryEntry| own.diff.overlaps(&entry.diff) || own.sheet.is_some();
        !is_it(entry)
            && (!entries[at..].iter().any(|it| is_it(it))
                || earlier.iter().any(|it| is_it(it) && overlaps(it)))
    };
    if let Some(at) = (0..entries.len()).rfind(is_in_the_way) {
        return refuse(blocked(cx, id, entries[at])?);
    }
    let was = record.creature.clone();
    let mut sheet = None;
    for entry in record.history.range_mut(first..).rev().filter(|it| is_it(it)) {
        entry.diff.revert(&mut record.creature);
        sheet = entry.sheet.take().or(sheet);
        entry.undone = true;
    }
    record.history.retain(|it| part.is_none() || (it.change, it.part) != (change, part));
    cx.save_whole(id, record)?;
    match sheet {
        // Only its sheet made it a character.
        Some(sheet) if id.slot() > 0 && *sheet == Sheet::default() => {
            characters::delete(cx, id)?;
            return Ok(None);
        }
        Some(sheet) => cx.save_sheet(id, *sheet)?,
        None => {}
    }
    Ok(Some(was))
}
