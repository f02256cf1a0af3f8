//! A resolution from its first message to its last answer. Attacks, spells, saves and calls for
//! rolls all go this way.

mod message;

use super::{calls, orders, remainder, summons};
use crate::framework::{Context, HOUR, Short, Stop, refuse};
use crate::i18n::{Text, msg};
use crate::ids::{CreatureId, RequestId, UserId};
use crate::records::resolution::{Audience, resolution};
use crate::records::{ChangeKind, NotLoaded, Resolution};
use crate::reply::Line;
use crate::rules::resolver::{Deed, Use};
use crate::table::state::change::Change;
use crate::table::state::replay::Replayed;
use crate::table::state::scene::Run;
use crate::table::state::{access, replay, waiting};

/// The attacks, saves and other uses on a target that one command may ask for.
pub const MAX_ROLLS: usize = 200;

/// A resolution that this request is working on.
pub struct Resolving {
    pub record: Resolution,
    /// `None` for one that changes no creature.
    change: Option<Change>,
    /// What a late answer did to later changes.
    reworked: Vec<Line>,
    /// Those whom those changes now wait for.
    pings: Vec<UserId>,
    /// The button that was pressed is on another message than its own.
    pub is_elsewhere: bool,
}

impl Resolving {
    /// `kind` is `None` for one that changes no creature.
    pub fn new(cx: &Context, kind: Option<ChangeKind>, title: Text) -> Self {
        let record = Resolution {
            id: cx.request.id,
            author: cx.me(),
            began: cx.now,
            title,
            is_change: kind.is_some(),
            ..Resolution::default()
        };
        Self::of(record, kind.map(|kind| Change::new(cx, kind)))
    }

    fn of(record: Resolution, change: Option<Change>) -> Self {
        Self { record, change, reworked: Vec::new(), pings: Vec::new(), is_elsewhere: false }
    }

    /// Notes who acts. The histories name a monster in place of the member who runs it.
    pub fn set_actor(&mut self, cx: &mut Context, actor: CreatureId) -> Result<(), NotLoaded> {
        self.record.actor = Some(actor);
        if let Some(change) = &mut self.change
            && actor.is_monster()
        {
            change.monster = Some(cx.name(actor)?);
        }
        Ok(())
    }

    pub fn set_reason(&mut self, reason: Option<String>) {
        if let Some(change) = &mut self.change {
            change.reason = reason.filter(|reason| !reason.is_empty());
        }
    }

    /// Adds a use. If it would hurt another player's character, it waits for them to accept that.
    pub fn add(&mut self, cx: &mut Context, used: Use) -> Result<(), NotLoaded> {
        if used.activity.needs_consent(used.is_ongoing) {
            for &target in &used.targets {
                let unwilling = &mut self.record.answers.unwilling;
                if !unwilling.contains(&target) && !may_force(cx, used.actor, target)? {
                    unwilling.push(target);
                }
            }
        }
        self.record.deeds.push(Deed::Use(used));
        Ok(())
    }

    /// Loads a resolution, unless it has expired or has been undone.
    pub fn load(cx: &mut Context, id: Short) -> Result<Self, Stop> {
        let record = cx.store.get(&resolution(cx.scope(), RequestId(id.0)))?;
        if !record.is_begun() {
            return refuse(msg!("resolution-gone"));
        }
        let change = match record.kind {
            Some(kind) => Some(Change::again(cx, record.id, record.author, kind)?),
            None if record.is_change => Some(Change::resume(cx, record.id, record.author)?),
            None => None,
        };
        Ok(Self::of(record, change))
    }

    /// As [`Resolving::load`], but `None` if it has expired or has been undone.
    pub fn find(cx: &mut Context, id: RequestId) -> Result<Option<Self>, NotLoaded> {
        match Self::load(cx, Short(id.0)) {
            Ok(resolving) => Ok(Some(resolving)),
            Err(Stop::Refusal(_)) => Ok(None),
            Err(Stop::NotLoaded) => Err(NotLoaded),
        }
    }

    /// As [`Resolving::load`], for an answer to one of its questions. If too much has happened to
    /// resolve it again, what still waits goes on as a new resolution, as things stand now.
    pub fn load_waiting(cx: &mut Context, id: Short) -> Result<Self, Stop> {
        let mut old = Self::load(cx, id)?;
        if let Some(next) = old.record.continued_by {
            return Ok(Self { is_elsewhere: true, ..Self::load_waiting(cx, Short(next.0))? });
        }
        let Some(change) = &old.change else { return Ok(old) };
        let is_fresh = cx.now - old.record.began < HOUR
            && cx.turn_began(old.record.id)? == old.record.turn_began;
        if is_fresh
            || old.record.questions.is_empty()
            || replay::is_possible(cx, change, &reached(&old.record))?
        {
            return Ok(old);
        }
        let Some(record) = remainder::of(cx, &old.record) else { return Ok(old) };
        let mut change = change.clone();
        change.id = record.id;
        let mut new = Self { is_elsewhere: true, ..Self::of(record, Some(change)) };
        let run = new.begin(cx)?;
        waiting::keep(cx, new.record.clone(), &run)?;
        new.record = cx.store.get(&resolution(cx.scope(), new.record.id))?;
        old.record.questions.clear();
        old.record.continued_by = Some(new.record.id);
        waiting::store(cx, old.record)?;
        Ok(new)
    }

    /// Resolves it for the first time.
    pub fn begin(&mut self, cx: &mut Context) -> Result<Run, Stop> {
        summons::prepare(cx, &mut self.record)?;
        let named = self.record.creatures();
        let rolls: usize = self.record.deeds.iter().map(rolls_in).sum();
        if rolls > MAX_ROLLS {
            return refuse(msg!("resolution-too-many", rolls = rolls, most = MAX_ROLLS));
        }
        if self.record.audience == Audience::Table && self.is_gms_alone(cx, &named)? {
            self.record.audience = Audience::Author;
        }
        match &mut self.change {
            Some(change) => orders::resolve(cx, change, &mut self.record),
            None => calls::resolve(cx, &mut self.record),
        }
    }

    /// How it stands, without changing anything.
    pub fn look(&self, cx: &mut Context) -> Result<Run, Stop> {
        match &self.change {
            Some(change) => replay::look_back(cx, change, &self.record),
            None => cx.dry_run(|cx| calls::run(cx, &self.record)),
        }
    }

    /// Resolves it again after an answer, and with it all that has happened to its creatures since.
    pub fn redo(&mut self, cx: &mut Context) -> Result<Run, Stop> {
        let Some(change) = &self.change else {
            return calls::resolve(cx, &mut self.record);
        };
        let key = resolution(cx.scope(), self.record.id);
        let named = reached(&self.record);
        let mut replayed = Replayed::default();
        let run = orders::follow(cx, &mut self.record, |cx, record| {
            cx.store.put(&key, record.clone())?;
            replayed = replay::replay(cx, change, &reached(record))?;
            *record = cx.store.get(&key)?;
            Ok(replayed.run.take().ok_or_else(|| msg!("replay-attacker-left"))?)
        })?;
        self.reworked = self.describe_replay(cx, &replayed, &named)?;
        self.pings = replayed.pings;
        Ok(run)
    }

    pub fn store(self, cx: &mut Context) -> Result<(), NotLoaded> {
        cx.store.put(&resolution(cx.scope(), self.record.id), self.record)
    }

    /// Whether it is about a hidden monster, and has no player as a target who would have to see
    /// it.
    fn is_gms_alone(&self, cx: &mut Context, named: &[CreatureId]) -> Result<bool, NotLoaded> {
        let has_players = self.record.deeds.iter().any(|deed| match deed {
            Deed::Use(used) => used.targets.iter().any(|id| !id.is_monster()),
            other => other.creatures().iter().any(|id| !id.is_monster()),
        });
        Ok(!has_players && is_any_hidden(cx, named)?)
    }
}

fn is_any_hidden(cx: &mut Context, creatures: &[CreatureId]) -> Result<bool, NotLoaded> {
    for &id in creatures {
        if cx.is_hidden(id)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The creatures that a resolution names or has changed.
fn reached(record: &Resolution) -> Vec<CreatureId> {
    [record.creatures(), record.involved.clone()].concat()
}

fn rolls_in(deed: &Deed) -> usize {
    deed.as_use().map_or(1, |used| used.targets.len())
}

/// Whether the caller may hurt a target without its consent. They may hurt any monster and whoever
/// they control. The monsters of a fight that they run may also hurt the players who joined it.
pub fn may_force(
    cx: &mut Context,
    actor: Option<CreatureId>,
    target: CreatureId,
) -> Result<bool, NotLoaded> {
    if target.is_monster() || access::controls(cx, target)? {
        return Ok(true);
    }
    let is_monsters = actor.is_some_and(CreatureId::is_monster);
    Ok(is_monsters && cx.combatant(target)?.is_some() && access::runs_here(cx)?)
}

/// Whether the caller is the GM of a resolution. Anyone can start a fight, so having started it
/// counts only for the rolls made after that.
pub fn oversees(cx: &mut Context, record: &Resolution) -> Result<bool, NotLoaded> {
    if access::is_gm(cx)? {
        return Ok(true);
    }
    let started = cx.read_fight(|fight| Some((fight.gm?, fight.id)))?;
    let runs = started.is_some_and(|(gm, fight)| gm == cx.me() && fight < record.id);
    if record.audience != Audience::Gm {
        return Ok(runs);
    }
    // Starting a fight must not reveal one's own blind roll, or the blind rolls that another has
    // called for.
    let is_call = record.blind_roll.is_empty();
    Ok(runs && is_call == (record.author == cx.me()) && !access::has_named_gm(cx)?)
}
