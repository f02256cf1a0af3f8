//! The same edit to several creatures: authorised, all or none, and shown.

use super::buttons;
use crate::framework::{CommandResult, Context, Stop};
use crate::health::Hit;
use crate::i18n::{Message, Text, msg};
use crate::ids::CreatureId;
use crate::records::{self, ChangeKind, NotLoaded, Press};
use crate::reply::{Line, Reply};
use crate::rules::creature::Creature;
use crate::rules::resolver::{Edit, Rest};
use crate::table::display;
use crate::table::input::amount::Amount;
use crate::table::state::access::{self, Reach};
use crate::table::state::change::Change;
use crate::table::state::characters::{self, Target};
use crate::table::view::report::{Notes, Report};
use crate::table::view::{counters, events};

pub struct CreatureEdit {
    pub kind: ChangeKind,
    pub reach: Reach,
    /// What was done, in place of the kind's name.
    pub heading: Text,
    /// The heading is only this number, which a single creature's line may show already.
    pub plain_amount: Option<f64>,
    pub reason: Option<String>,
    /// The button press behind it, which undoing gives back.
    pub press: Option<Press>,
    /// It is not worth a message to the whole table.
    pub is_private: bool,
}

/// Makes one edit, and tells what came of it.
pub fn make(
    cx: &mut Context,
    change: &mut Change,
    id: CreatureId,
    edit: Edit,
) -> Result<Notes, Stop> {
    let has_saved = matches!(edit, Edit::HalfDamage(_));
    let edit = match edit {
        Edit::Damage(hit) | Edit::HalfDamage(hit) => damage(cx, id, hit, has_saved)?,
        other => other,
    };
    let run = change.apply(cx, id, edit)?;
    run.count_luck(cx);
    let mut notes = events::of_edit(&run, id);
    notes.of_others = events::of_others(&run, id);
    notes.follow_ups = buttons::offered(cx, &[], &run)?;
    // A monster's steps would give away its defenses, but that it saved is no secret.
    if has_saved && id.is_monster() {
        notes.open = Text::join([msg!("step-saved").into(), notes.open], " · ");
    }
    Ok(notes)
}

/// The edit for damage that was typed.
pub fn damage(
    cx: &mut Context,
    victim: CreatureId,
    hit: Hit,
    has_saved: bool,
) -> Result<Edit, NotLoaded> {
    Ok(match dealer(cx, victim)? {
        Some(by) => Edit::Dealt { by, hit, has_saved },
        None if has_saved => Edit::HalfDamage(hit),
        None => Edit::Damage(hit),
    })
}

/// The damage that a player types for a foe is their character's, if that is in the fight.
fn dealer(cx: &mut Context, victim: CreatureId) -> Result<Option<CreatureId>, NotLoaded> {
    if !victim.is_monster() || access::is_gm_of(cx, victim)? || !cx.is_foe(victim)? {
        return Ok(None);
    }
    let own = cx.played_by(cx.me())?;
    Ok(cx.combatant(own)?.map(|it| it.creature))
}

/// A monster's GM may heal it from 0, since trolls get up again.
pub fn heal(
    cx: &mut Context,
    change: &mut Change,
    target: &Target,
    amount: f64,
) -> Result<Notes, Stop> {
    // This holds for a standing monster too, since a late answer may yet drop it to 0 before this.
    if target.id.is_monster() && access::is_gm_of(cx, target.id)? {
        return make(cx, change, target.id, Edit::Raise(amount));
    }
    if is_slain(cx, target.id)? {
        return skip_or_refuse(target, msg!("unfit-slain"));
    }
    make(cx, change, target.id, Edit::Heal(amount))
}

pub fn rest(
    cx: &mut Context,
    change: &mut Change,
    target: &Target,
    rest: Rest,
) -> Result<Notes, Stop> {
    if is_slain(cx, target.id)? {
        return skip_or_refuse(target, msg!("unfit-slain"));
    }
    let before = cx.creature(target.id)?;
    let mut notes = make(cx, change, target.id, Edit::Rest(rest))?;
    let regained =
        counters::changed(cx.profile(target.id)?.sheet(), &before, &cx.creature(target.id)?);
    notes.numbers.push_after(" · ", regained);
    Ok(notes)
}

pub fn is_slain(cx: &mut Context, id: CreatureId) -> Result<bool, NotLoaded> {
    Ok(cx.creature(id)?.vitals.is_slain(cx.mortality(id)?))
}

/// For an edit that cannot apply to a target. It refuses the whole command, unless the target was
/// named only by a word such as `party`.
pub fn skip_or_refuse(target: &Target, reason: Message) -> Result<Notes, Stop> {
    let reason = reason.with("name", target.label());
    if target.is_implied {
        Ok(Notes { open: reason.into(), ..Notes::default() })
    } else {
        Err(reason.into())
    }
}

impl CreatureEdit {
    pub fn new(kind: ChangeKind, reach: Reach) -> Self {
        Self {
            kind,
            reach,
            heading: Text::default(),
            plain_amount: None,
            reason: None,
            press: None,
            is_private: false,
        }
    }

    pub fn of(self, amount: &Amount) -> Self {
        let heading = match self.kind {
            ChangeKind::Damage => amount.shown.clone(),
            kind => msg!("status-line", name = display::kind(kind).1, state = amount.shown.clone())
                .into(),
        };
        let plain_amount = amount.is_plain.then_some(amount.value);
        Self { heading, plain_amount, reason: amount.reason.clone(), ..self }
    }

    /// Makes the same edit to each.
    pub fn apply(self, cx: &mut Context, targets: &[Target], edit: &Edit) -> CommandResult {
        let reply =
            self.run(cx, targets, |cx, change, target| make(cx, change, target.id, edit.clone()));
        Ok(reply?.into())
    }

    /// `edit` is called for each, and makes its edits through the change.
    pub fn run(
        self,
        cx: &mut Context,
        targets: &[Target],
        mut edit: impl FnMut(&mut Context, &mut Change, &Target) -> Result<Notes, Stop>,
    ) -> Result<Reply, Stop> {
        let ids: Vec<_> = targets.iter().map(|target| target.id).collect();
        prefetch(cx, &ids)?;
        access::authorize(cx, targets, self.reach)?;

        let mut change = Change::new(cx, self.kind);
        change.reason = self.reason.clone();
        change.press = self.press;
        let mut report = Report::of_change(cx, self.kind, &ids)?;
        if self.is_private {
            report = report.in_private();
        }
        // A death save's line never says what it was, so it always needs its heading.
        let mut lines_say_all = self.kind != ChangeKind::DeathSave;
        for target in targets {
            let is_unset = characters::is_unset(cx, target.id)?;
            let mut notes = edit(cx, &mut change, target)?;
            if is_unset && !matches!(self.kind, ChangeKind::MaxHp | ChangeKind::Sheet) {
                notes.hint.get_or_insert_with(|| msg!("hint-maxhp"));
            }
            let now = cx.creature(target.id)?;
            let before = change.before(target.id).unwrap_or(&now);
            let has_own_news = !notes.news.is_empty() && self.heading.is_empty();
            let is_lone_character = targets.len() == 1 && !target.id.is_monster();
            lines_say_all &= has_own_news || is_lone_character && self.is_shown_by(before, &now);
            report.add(cx, target.id, Some(before), notes)?;
        }
        let (icon, name) = display::kind(self.kind);
        let mut heading = Text::default();
        if !lines_say_all {
            heading = if self.heading.is_empty() { name.into() } else { self.heading };
        }
        heading.push_after(" · ", self.reason);
        if !heading.is_empty() {
            report.heading = Some(Line::with_brief(heading, Text::from(icon).then("…")));
        }
        Ok(report.finish_change(cx, &change)?)
    }

    /// Whether a creature's own line says all that the heading would.
    fn is_shown_by(&self, before: &Creature, now: &Creature) -> bool {
        let vitals = now.vitals;
        let shown = match self.kind {
            ChangeKind::Set => vitals.health(),
            ChangeKind::MaxHp => vitals.max_health(),
            ChangeKind::Temp => vitals.temp(),
            _ => (vitals.health() - before.vitals.health()).abs(),
        };
        self.plain_amount.is_some_and(|amount| amount > 0.0 && (amount - shown).abs() < 1e-9)
    }
}

/// Fetches at once all that a change to these creatures reads.
fn prefetch(cx: &mut Context, creatures: &[CreatureId]) -> Result<(), NotLoaded> {
    let place = cx.place();
    let players = creatures.iter().filter_map(|id| id.player());
    let seats = players.map(|user| records::seat(place, user).0);
    let own = cx.store.prefetch(seats.chain([records::undo_stack(place.scope, cx.me()).0]));
    cx.prefetch_with_sheets(creatures).and(own)?;
    cx.prefetch_spills(creatures)
}
