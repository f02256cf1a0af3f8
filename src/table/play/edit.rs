//! The same edit to several creatures: authorised, all or none, and shown.

use crate::framework::{CommandResult, Context, Stop};
use crate::health::{Creature, Mortality};
use crate::i18n::{Message, Text, msg};
use crate::records::{self, ChangeKind, Press};
use crate::reply::{Line, Reply};
use crate::table::display;
use crate::table::input::amount::Amount;
use crate::table::state::access::{self, Reach};
use crate::table::state::change::Change;
use crate::table::state::characters::{self, Target};
use crate::table::view::report::{Notes, Report};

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
}

/// The creature that is being edited.
pub struct Subject<'a> {
    pub target: &'a Target,
    pub creature: &'a mut Creature,
    pub mortality: Mortality,
}

impl Subject<'_> {
    /// This cannot be done to them. That refuses it for all, unless they only came with `party`.
    pub fn skip_or_refuse(&self, reason: Message) -> Result<Notes, Stop> {
        let reason = reason.with("name", self.target.label());
        if self.target.is_implied {
            Ok(Notes { open: reason.into(), ..Notes::default() })
        } else {
            Err(reason.into())
        }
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

    pub fn apply(
        self,
        cx: &mut Context,
        targets: &[Target],
        mut edit: impl FnMut(&mut Context, Subject) -> Result<Notes, Stop>,
    ) -> CommandResult {
        let reply = self.run(cx, targets, |cx, change, target| {
            let mortality = cx.mortality(target.id)?;
            change.edit(cx, target.id, |cx, creature| {
                edit(cx, Subject { target, creature, mortality })
            })
        });
        Ok(reply?.into())
    }

    /// As [`CreatureEdit::apply`], for an edit that needs the change itself.
    pub fn run(
        self,
        cx: &mut Context,
        targets: &[Target],
        mut edit: impl FnMut(&mut Context, &mut Change, &Target) -> Result<Notes, Stop>,
    ) -> Result<Reply, Stop> {
        let place = cx.place();
        let ids: Vec<_> = targets.iter().map(|target| target.id).collect();
        let seats =
            ids.iter().filter_map(|id| id.player()).map(|user| records::seat(place, user).0);
        let own = cx.store.prefetch(seats.chain([records::undo_stack(place.scope, cx.me()).0]));
        cx.prefetch(ids.iter().copied()).and(own)?;
        cx.prefetch_spills(&ids)?;
        access::authorize(cx, targets, self.reach)?;

        let mut change = Change::new(cx, self.kind);
        change.reason = self.reason.clone();
        change.press = self.press;
        let mut report = Report::of_change(cx, self.kind, &ids)?;
        let mut is_told = true;
        for target in targets {
            let is_unset = characters::is_unset(cx, target.id)?;
            let mut notes = edit(cx, &mut change, target)?;
            if is_unset && !matches!(self.kind, ChangeKind::MaxHp | ChangeKind::Sheet) {
                notes.hint.get_or_insert_with(|| msg!("hint-maxhp"));
            }
            let before = change.before(target.id);
            is_told &= !notes.news.is_empty() && self.heading.is_empty()
                || targets.len() == 1
                    && self.is_shown_by(before, &cx.record(target.id)?.creature)
                    && !target.id.is_monster();
            report.add(cx, target.id, before, notes)?;
        }
        let (icon, name) = display::kind(self.kind);
        let what = if self.heading.is_empty() { name.into() } else { self.heading };
        let is_told = is_told && self.kind != ChangeKind::DeathSave;
        let text = Text::join([(!is_told).then_some(what).into(), Text::from(self.reason)], " · ");
        report.heading =
            (!text.is_empty()).then(|| Line::with_brief(text, Text::from(icon).then("…")));
        Ok(report.finish_change(cx, &change)?)
    }

    /// Whether a creature's own line says all that the heading would.
    fn is_shown_by(&self, before: Option<&Creature>, now: &Creature) -> bool {
        let Some(before) = before else { return false };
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
