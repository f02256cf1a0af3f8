//! The one way in which creatures change: through the resolver, and into their histories.

use super::scene::Run;
use super::{access, characters, tallies};
use crate::framework::{Context, Control, Stop};
use crate::health::{DamageStep, DamageType};
use crate::i18n::msg;
use crate::ids::{ChannelId, CreatureId, RequestId, UserId};
use crate::records::{
    self, ChangeKind, HistoryEntry, NotLoaded, Person, Press, Redo, Resolution, UndoStack, UndoStep,
};
use crate::reply::Button;
use crate::rules::creature::{Creature, Diff};
use crate::rules::resolver::{Answers, Deed, Edit, Happening, Ready, Scene};
use crate::rules::sheet::Sheet;
use crate::rules::tally::Credits;
use crate::table::controls::Undo;

const MAX_AFFECTED: usize = 85;

#[derive(Clone)]
pub struct Change {
    pub id: RequestId,
    pub kind: ChangeKind,
    /// Whose `/undo` takes it back. `None` once they have been forgotten.
    by: Option<Person>,
    /// The monster that does it.
    pub monster: Option<String>,
    pub reason: Option<String>,
    /// The button press behind it, which undoing gives back.
    pub press: Option<Press>,
    /// Where the fight is, if it changes one.
    pub channel: Option<ChannelId>,
    /// Each creature that it has reached, as it was before.
    pub touched: Vec<(CreatureId, Creature)>,
    /// Those whose histories list it.
    listed: Vec<CreatureId>,
    /// It was made before, and is being made again.
    is_repeated: bool,
}

/// What one step of a change adds to a creature's history.
pub(super) struct NewEntry {
    pub redo: Option<Redo>,
    pub is_quiet: bool,
    /// As it was before, if it changed.
    pub sheet: Option<Box<Sheet>>,
    pub immune: Vec<DamageType>,
    pub credits: Credits,
}

impl Change {
    pub fn new(cx: &Context, kind: ChangeKind) -> Self {
        Self {
            id: cx.request.id,
            kind,
            by: Some(Person { id: cx.me(), name: cx.request.actor.name.clone() }),
            monster: None,
            reason: None,
            press: None,
            channel: None,
            touched: Vec::new(),
            listed: Vec::new(),
            is_repeated: false,
        }
    }

    /// An earlier change, to be made again, unless it has been undone.
    pub fn resume(cx: &mut Context, id: RequestId, owner: UserId) -> Result<Self, Stop> {
        let find =
            |stack: &UndoStack| stack.changes.iter().find(|it| it.id == id).map(|it| it.kind);
        let kind = cx.store.read(&records::undo_stack(cx.scope(), owner), find)?;
        Ok(Self::again(cx, id, owner, kind.ok_or_else(|| msg!("undo-gone"))?)?)
    }

    /// An earlier change that is known to stand, to be made again.
    pub fn again(
        cx: &mut Context,
        id: RequestId,
        owner: UserId,
        kind: ChangeKind,
    ) -> Result<Self, NotLoaded> {
        let by = Some(Person { id: owner, name: cx.member_name(owner)? });
        Ok(Self { id, by, is_repeated: true, ..Self::new(cx, kind) })
    }

    /// The change that made an entry of a history, to be made again.
    pub(super) fn of_entry(cx: &Context, entry: &HistoryEntry) -> Self {
        Self {
            id: entry.change,
            by: entry.by.clone(),
            monster: entry.monster.clone(),
            reason: entry.reason.clone(),
            is_repeated: true,
            ..Self::new(cx, entry.kind)
        }
    }

    /// A turn that left nothing in any history, to be passed again.
    pub(super) fn of_turn(cx: &Context, id: RequestId) -> Self {
        Self { id, by: None, is_repeated: true, ..Self::new(cx, ChangeKind::Turn) }
    }

    /// Format 2 wrote whoever rolled a late save into the history, in place of the change's owner.
    pub(super) fn owned_as(self, other: &Self) -> Self {
        Self { by: other.by.clone(), ..self }
    }

    pub fn owner(&self) -> Option<UserId> {
        self.by.as_ref().map(|person| person.id)
    }

    /// A change that is made again is made in the turn in which it was first made.
    fn scene(&self, cx: &mut Context, named: &[CreatureId]) -> Result<Scene, NotLoaded> {
        let mut scene = cx.scene(named, self.id)?;
        scene.author = self.owner();
        if self.is_repeated {
            cx.read_fight(|fight| {
                let next = fight.passed().find(|turn| turn.change >= self.id)?;
                let began = fight.passed().take_while(|turn| turn.change < self.id).last();
                scene.turn = next.ends_a_turn().then(|| next.ended.clone());
                scene.turn_began = began.map_or(self.id, |turn| turn.change);
                Some(())
            })?;
        }
        Ok(scene)
    }

    /// Edits a creature, with all that follows from that by the rules. Check access first.
    pub fn apply(&mut self, cx: &mut Context, id: CreatureId, edit: Edit) -> Result<Run, Stop> {
        self.apply_with(cx, id, edit, None)
    }

    /// `kept` are the answers that its edits to this creature had the first time.
    pub(super) fn apply_with(
        &mut self,
        cx: &mut Context,
        id: CreatureId,
        edit: Edit,
        kept: Option<&Answers>,
    ) -> Result<Run, Stop> {
        let mut named = vec![id];
        match &edit {
            Edit::Give(condition) => named.extend(condition.sources()),
            Edit::Dealt { by, .. } => named.push(*by),
            _ => {}
        }
        let mut scene = self.scene(cx, &named)?;
        cx.add_auras(&mut scene)?;
        let (mut edits, earlier) = self.edits_so_far(cx, id)?;
        let mut answers =
            if earlier.is_empty() { kept.cloned().unwrap_or(earlier) } else { earlier };
        // An edit has no message on which a save could wait, so its saves are rolled at once.
        answers.ready = scene.creatures.iter().map(|it| Ready::Anyway(it.id)).collect();
        let deed = Deed::Edit(id, edit.clone());
        let mut run = Run::new(cx, scene, edits.len(), &[deed], answers)?;
        run.answers.ready.clear();
        edits.push(edit);

        for (now, before) in run.creatures() {
            let is_same = now.creature == *before;
            if is_same && now.id != id {
                continue;
            }
            let (edits, answers) = if now.id == id {
                (std::mem::take(&mut edits), run.answers.clone())
            } else {
                self.edits_so_far(cx, now.id)?
            };
            let note = NewEntry {
                redo: Some(Redo::Edits { edits, answers }),
                // A monster's entry is listed even if nothing changed, or its absence would give
                // away an immunity.
                is_quiet: is_same && !now.id.is_monster(),
                sheet: None,
                immune: cancelled(&run, now.id),
                credits: self.credits(cx, &run, now.id)?,
            };
            self.keep(cx, now.id, &now.creature, note)?;
        }
        note_bearers(cx, &run)?;
        Ok(run)
    }

    /// Resolves a record's deeds with its answers, which it brings up to date.
    pub fn resolve(&mut self, cx: &mut Context, record: &mut Resolution) -> Result<Run, Stop> {
        let named = record.creatures();
        let mut scene = self.scene(cx, &named)?;
        cx.prefetch_spills(&named)?;
        record.kind = Some(self.kind);
        if record.involved.is_empty() {
            record.turn = scene.turn.take();
            record.turn_began = scene.turn_began;
        }
        scene.turn.clone_from(&record.turn);
        scene.turn_began = record.turn_began;
        cx.add_auras(&mut scene)?;
        let run = Run::new(cx, scene, 0, &record.deeds, std::mem::take(&mut record.answers))?;
        record.answers = run.answers.clone();

        let is_turn = self.kind == ChangeKind::Turn;
        for (now, before) in run.creatures() {
            let is_same = now.creature == *before;
            if is_same && (is_turn || !named.contains(&now.id)) {
                continue;
            }
            let is_same = now.creature.is_like(before);
            let is_quiet = if is_turn {
                now.creature.vitals == before.vitals
            } else {
                is_same && !(now.id.is_monster() && was_affected(&run, now.id))
            };
            let immune = cancelled(&run, now.id);
            let credits = self.credits(cx, &run, now.id)?;
            let note =
                NewEntry { redo: Some(Redo::Resolution), is_quiet, sheet: None, immune, credits };
            self.keep(cx, now.id, &now.creature, note)?;
            push_new(&mut record.involved, now.id);
        }
        record.involved.retain(|id| self.before(*id).is_some());
        note_bearers(cx, &run)?;
        Ok(run)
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
        let was = if was == sheet { None } else { Some(Box::new(was)) };
        cx.save_sheet(id, sheet)?;
        Ok(self.note_sheet(cx, id, was)?)
    }

    pub(super) fn note_sheet(
        &mut self,
        cx: &mut Context,
        id: CreatureId,
        was: Option<Box<Sheet>>,
    ) -> Result<(), NotLoaded> {
        let (edits, answers) = self.edits_so_far(cx, id)?;
        let note = NewEntry {
            redo: Some(Redo::Edits { edits, answers }),
            is_quiet: was.is_none() && !id.is_monster(),
            sheet: was,
            immune: Vec::new(),
            credits: Credits::default(),
        };
        let creature = cx.creature(id)?;
        self.keep(cx, id, &creature, note)
    }

    /// Puts it on its owner's undo stack, and returns the button that undoes it.
    pub fn finish(&self, cx: &mut Context) -> Result<Button, NotLoaded> {
        let Self { id, kind, press, channel, .. } = *self;
        let button = |author| Undo { change: id, author }.button();
        let Some(owner) = self.owner() else { return Ok(button(UserId::default())) };
        cx.store.update(&records::undo_stack(cx.scope(), owner), |stack| {
            if !self.is_repeated && stack.changes.iter().all(|step| step.id != id) {
                stack.owner = owner;
                stack.remember(UndoStep { channel, press, ..UndoStep::new(id, kind) });
            }
            let Some(step) = stack.changes.iter_mut().find(|step| step.id == id) else { return };
            for &(creature, _) in &self.touched {
                if self.listed.contains(&creature) {
                    push_new(&mut step.targets, creature);
                } else if kind != ChangeKind::Turn {
                    push_new(&mut step.others, creature);
                }
            }
        })?;
        Ok(button(owner))
    }

    pub fn before(&self, id: CreatureId) -> Option<&Creature> {
        self.touched.iter().find(|(known, _)| *known == id).map(|(_, before)| before)
    }

    pub fn touched_ids(&self) -> Vec<CreatureId> {
        self.touched.iter().map(|(id, _)| *id).collect()
    }

    fn credits(&self, cx: &mut Context, run: &Run, id: CreatureId) -> Result<Credits, NotLoaded> {
        let is_typed = matches!(self.kind, ChangeKind::Damage | ChangeKind::Heal);
        tallies::credits(cx, run, id, if is_typed { self.owner() } else { None })
    }

    fn edits_so_far(
        &self,
        cx: &mut Context,
        id: CreatureId,
    ) -> Result<(Vec<Edit>, Answers), NotLoaded> {
        cx.store.read(&records::creature(cx.scope(), id), |record| {
            let own =
                record.history.back().filter(|entry| entry.change == self.id && !entry.undone);
            match own.and_then(|entry| entry.redo.as_ref()) {
                Some(Redo::Edits { edits, answers }) => (edits.clone(), answers.clone()),
                _ => Default::default(),
            }
        })
    }

    /// Whether this change puts a character in the channel's party. Only its own player or its GM
    /// can do that. Otherwise healing a passer-by could push someone out of a full party, and would
    /// give this channel's GM power over the passer-by.
    fn adds_to_party(
        &self,
        cx: &mut Context,
        id: CreatureId,
        note: &NewEntry,
    ) -> Result<bool, NotLoaded> {
        let only_takes_part = note.is_quiet && note.redo == Some(Redo::Resolution);
        if self.is_repeated || self.kind == ChangeKind::Turn || only_takes_part {
            return Ok(false);
        }
        if id.player() == Some(cx.me()) {
            return Ok(true);
        }
        Ok(!note.is_quiet && access::is_gm_of(cx, id)?)
    }

    /// Stores a creature as it now is. Several edits in one change make one entry.
    pub(super) fn keep(
        &mut self,
        cx: &mut Context,
        id: CreatureId,
        now: &Creature,
        mut note: NewEntry,
    ) -> Result<(), NotLoaded> {
        let mut record = cx.record(id)?;
        let mut before = std::mem::replace(&mut record.creature, now.clone());
        if self.before(id).is_none() {
            self.touched.push((id, before.clone()));
        }
        if self.adds_to_party(cx, id, &note)? {
            cx.seat(id)?;
        }

        let is_edit = |redo: &Option<Redo>| matches!(redo, Some(Redo::Edits { .. }));
        let is_this = |it: &mut HistoryEntry| {
            it.change == self.id && !it.undone && is_edit(&it.redo) && is_edit(&note.redo)
        };
        if let Some(earlier) = record.history.pop_back_if(is_this) {
            earlier.diff.revert(&mut before);
            note.sheet = earlier.sheet.or(note.sheet);
            note.is_quiet &= earlier.is_quiet;
            note.credits.add_all(&earlier.tally.unwrap_or_default().credits);
        }
        let has_dropped = now.is_down() && !before.is_down();
        let tally = tallies::of_entry(cx, id, self.id, note.credits, has_dropped)?;
        if !note.is_quiet {
            push_new(&mut self.listed, id);
        }
        record.history.push_back(HistoryEntry {
            change: self.id,
            redo: note.redo,
            part: None,
            is_quiet: note.is_quiet,
            monster: self.monster.clone(),
            by: self.by.clone(),
            kind: self.kind,
            reason: self.reason.clone(),
            diff: Diff::between(&before, now),
            sheet: note.sheet,
            immune: note.immune,
            tally,
            undone: false,
        });
        cx.save(id, record)
    }
}

fn push_new(list: &mut Vec<CreatureId>, id: CreatureId) {
    if !list.contains(&id) {
        list.push(id);
    }
}

/// Whether anything reached a creature, even if its defenses made nothing of it.
fn was_affected(run: &Run, id: CreatureId) -> bool {
    run.outcome.events.iter().filter(|event| event.creature == id).any(|event| {
        use Happening::{Given, Healed, Hurt, Immune, TempHp};
        matches!(event.what, Hurt { .. } | Healed(_) | TempHp { .. } | Given(_) | Immune { .. })
    })
}

/// The types of the damage that a creature's immunities made nothing of.
pub fn cancelled(run: &Run, id: CreatureId) -> Vec<DamageType> {
    let mut types = Vec::new();
    for event in run.outcome.events.iter().filter(|event| event.creature == id) {
        let Happening::Hurt { wound, .. } = &event.what else { continue };
        for portion in &wound.portions {
            if portion.steps.iter().any(|(step, _)| *step == DamageStep::Immune) {
                types.extend(portion.kind.clone().filter(|kind| !types.contains(kind)));
            }
        }
    }
    types
}

/// Lists in each creature's record those who bear a condition from it, so that they load together.
fn note_bearers(cx: &mut Context, run: &Run) -> Result<(), NotLoaded> {
    for (bearer, before) in run.creatures() {
        if bearer.creature.conditions == before.conditions {
            continue;
        }
        for source in bearer.creature.conditions.sources() {
            // A condition that ends with this turn depends on whoever has the turn, who may not be
            // in the scene.
            let has_turn = run.scene.turn.iter().flatten().any(|acting| *acting == source);
            if source == bearer.id || run.scene.find(source).is_none() && !has_turn {
                continue;
            }
            let mut record = cx.record(source)?;
            if !record.affects.contains(&bearer.id) {
                record.affects.push_front(bearer.id);
                record.affects.truncate(MAX_AFFECTED);
                cx.save(source, record)?;
            }
        }
    }
    Ok(())
}
