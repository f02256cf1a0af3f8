//! A creature with its history, which is also what undo restores from.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Key, Kind, Lifetime, People};
use crate::health::DamageType;
use crate::ids::{CreatureId, RequestId, Scope, UserId};
use crate::rules::creature::{Creature, Diff};
use crate::rules::resolver::{Answers, Edit};
use crate::rules::sheet::{Sheet, is_default};
use crate::rules::tally::Tally;

/// A character may be in a fight in each of two channels.
const MAX_TALLIED_FIGHTS: usize = 2;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CreatureRecord {
    /// `None` for a monster.
    pub owner: Option<UserId>,
    /// A monster's. A member's names are in their `Member`, but format 1 kept one here.
    pub name: String,
    pub creature: Creature,
    /// The one they last gave, which the Join button uses if they have no sheet.
    pub initiative_bonus: i64,
    /// The latest changes, oldest first. The others are in an [`OlderHistory`].
    pub history: History,
    /// Those who may bear a condition that goes by this creature's turns or concentration.
    #[serde(default, skip_serializing_if = "VecDeque::is_empty")]
    pub affects: VecDeque<CreatureId>,
    /// The sums of the entries that its history no longer has, for its last fights.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tallies: Vec<Tally>,
}

/// Kept apart, so that most changes rewrite only a short record.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OlderHistory {
    pub owner: Option<UserId>,
    pub history: History,
    /// The latest change that it no longer has, behind which nothing can be worked out again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dropped: RequestId,
}

pub type History = VecDeque<HistoryEntry>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Person {
    pub id: UserId,
    pub name: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ChangeKind {
    Set,
    #[default]
    Damage,
    Heal,
    MaxHp,
    Init,
    Temp,
    Defenses,
    DeathSave,
    Stabilize,
    Rest,
    Condition,
    Concentration,
    Attack,
    Spell,
    Sheet,
    Counter,
    ShortRest,
    HitDie,
    /// Only purses changed.
    Loot,
    /// A turn was passed.
    Turn,
    /// Who is in a fight, or in which order.
    Roster,
    FightEnd,
    /// A fight's XP was awarded.
    Xp,
}

impl ChangeKind {
    /// Whether the command for it, made to a monster, holds that monster's numbers.
    pub fn is_secret(self) -> bool {
        use ChangeKind::{Counter, Defenses, Init, MaxHp, Set, Sheet, Temp};
        matches!(self, Set | MaxHp | Init | Temp | Defenses | Sheet | Counter)
    }
}

/// One change to one creature.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HistoryEntry {
    pub change: RequestId,
    /// How to make it again after a late answer to an earlier change. Format 2 did not keep that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub redo: Option<Redo>,
    /// Format 2 had this on what a resolution's rolls did.
    #[serde(default, skip_serializing)]
    pub part: Option<usize>,
    /// It is not listed and is in no undo's way: a turn that counted down, or a mere part in a change.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_quiet: bool,
    /// The monster that did it, which is named in place of its GM.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub monster: Option<String>,
    /// `None` once its author has asked to be forgotten.
    pub by: Option<Person>,
    #[serde(rename = "deed")]
    pub kind: ChangeKind,
    /// What its author typed after a `#`, or the name of an action.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(flatten)]
    pub diff: Diff,
    /// As it was before, if it changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sheet: Option<Box<Sheet>>,
    /// The damage that an immunity cancelled.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub immune: Vec<DamageType>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tally: Option<Tally>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub undone: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Redo {
    /// By the change's resolution, or by the turn that it passed.
    Resolution,
    /// With none, it only followed from an edit to another creature.
    Edits {
        edits: Vec<Edit>,
        #[serde(default, skip_serializing_if = "Answers::is_empty")]
        answers: Answers,
    },
}

pub fn creature(scope: Scope, id: CreatureId) -> Key<CreatureRecord> {
    Key::new(match id {
        CreatureId::Monster { channel, fight, number } => {
            format!("{scope}/monster/{channel}/{fight}/{number}")
        }
        character => format!("{scope}/sheet/{character}"),
    })
}

pub fn older_history(scope: Scope, id: CreatureId) -> Key<OlderHistory> {
    Key::new(format!("{scope}/history/{id}"))
}

impl Kind for CreatureRecord {
    const LIFETIME: Lifetime = Lifetime::Permanent;

    fn upgrade(&mut self) {
        upgrade(&mut self.history);
        if self.owner.is_none() {
            self.creature.upgrade_regeneration();
        }
    }

    fn people(&self) -> People {
        let Self { owner, history, creature, affects, tallies, name: _, initiative_bonus: _ } =
            self;
        let Creature { conditions, vitals: _, defenses: _, spent: _, saves_due: _ } = creature;
        let affected = affects.iter().filter_map(|other| other.player());
        let credited = tallies.iter().flat_map(Tally::people);
        people(history)
            .chain(*owner)
            .chain(conditions.people())
            .chain(affected)
            .chain(credited)
            .collect()
    }

    fn export(&self, user: UserId) -> Value {
        let Self { owner, history, name, creature, initiative_bonus, tallies, affects: _ } = self;
        let mut export = export(history, *owner, user);
        add_credits(&mut export, "your_earlier_damage_or_healing", tallies.iter(), user);
        if *owner == Some(user) {
            export["name"] = json!(name);
            export["creature"] = without_others(json!(creature));
            export["initiative_bonus"] = json!(initiative_bonus);
        }
        export
    }

    fn erase(&mut self, user: UserId) {
        let Self { owner, history, creature, affects, tallies, name: _, initiative_bonus: _ } =
            self;
        erase(history, user);
        creature.conditions.erase(user);
        tallies.iter_mut().for_each(|tally| tally.erase(user));
        affects.retain(|other| other.player() != Some(user));
        if *owner == Some(user) {
            *self = Self::default();
        }
    }
}

impl Kind for OlderHistory {
    const LIFETIME: Lifetime = Lifetime::Permanent;

    fn upgrade(&mut self) {
        upgrade(&mut self.history);
    }

    fn people(&self) -> People {
        let Self { owner, history, dropped: _ } = self;
        people(history).chain(*owner).collect()
    }

    fn export(&self, user: UserId) -> Value {
        let Self { owner, history, dropped: _ } = self;
        export(history, *owner, user)
    }

    fn erase(&mut self, user: UserId) {
        let Self { owner, history, dropped: _ } = self;
        erase(history, user);
        if *owner == Some(user) {
            *self = Self::default();
        }
    }
}

fn upgrade(history: &mut History) {
    for entry in history {
        if entry.part.take().is_some() {
            entry.redo = Some(Redo::Resolution);
        }
    }
}

fn people(history: &History) -> impl Iterator<Item = UserId> {
    history.iter().flat_map(|entry| {
        let in_edits = entry.redo.iter().flat_map(Redo::people);
        let credited = entry.tally.iter().flat_map(Tally::people);
        entry.diff.people().chain(entry.author()).chain(in_edits).chain(credited)
    })
}

fn export(history: &History, owner: Option<UserId>, user: UserId) -> Value {
    let mut export = export_changes(history, owner, user);
    let tallies = history.iter().filter_map(|entry| entry.tally.as_ref());
    add_credits(&mut export, "your_damage_or_healing", tallies, user);
    export
}

fn add_credits<'t>(
    export: &mut Value,
    key: &str,
    tallies: impl Iterator<Item = &'t Tally>,
    user: UserId,
) {
    let sum: f64 = tallies.map(|tally| tally.credits.of_member(user)).sum();
    if sum > 0.0 {
        export[key] = json!(sum);
    }
}

fn export_changes(history: &History, owner: Option<UserId>, user: UserId) -> Value {
    if owner != Some(user) {
        let own = history.iter().filter(|entry| entry.author() == Some(user) && !entry.is_quiet).map(|e| {
            json!({ "change": e.change.to_string(), "deed": e.kind, "by": e.by, "reason": e.reason })
        });
        return json!({ "kind": "your changes to another creature", "changes": own.collect::<Value>() });
    }
    let history = history.iter().map(|entry| {
        let mut exported = without_others(json!(entry));
        exported["change"] = entry.change.to_string().into();
        exported["by"] = if entry.author() == Some(user) { "you" } else { "another member" }.into();
        exported
    });
    json!({ "kind": "hit points", "history": history.collect::<Value>() })
}

/// Without the fields that may name another member, or hold a monster's numbers.
fn without_others(mut json: Value) -> Value {
    match &mut json {
        Value::Array(items) => {
            items.iter_mut().for_each(|item| *item = without_others(item.take()))
        }
        Value::Object(fields) => fields.retain(|name, value| {
            *value = without_others(value.take());
            !["by", "held_by", "counts_turns_of", "source", "redo", "credits"]
                .contains(&name.as_str())
        }),
        _ => {}
    }
    json
}

fn erase(history: &mut History, user: UserId) {
    for entry in history {
        let HistoryEntry {
            by,
            reason,
            diff,
            redo,
            tally,
            change: _,
            part: _,
            is_quiet: _,
            monster: _,
            kind: _,
            sheet: _,
            immune: _,
            undone: _,
        } = entry;
        if by.take_if(|author| author.id == user).is_some() {
            *reason = None;
        }
        diff.erase(user);
        tally.iter_mut().for_each(|tally| tally.erase(user));
        redo.take_if(|redo| redo.people().contains(&user));
    }
}

impl CreatureRecord {
    /// For a record with its whole history.
    pub fn tally(&self, fight: RequestId) -> Tally {
        let standing =
            self.history.iter().filter(|it| !it.undone).filter_map(|it| it.tally.as_ref());
        let mut sum = Tally { fight, ..Tally::default() };
        self.tallies
            .iter()
            .chain(standing)
            .filter(|it| it.fight == fight)
            .for_each(|it| sum.add(it));
        sum
    }

    /// Keeps the tally of an entry that its history drops.
    pub fn carry(&mut self, tally: Tally) {
        match self.tallies.iter_mut().find(|it| it.fight == tally.fight) {
            Some(sum) => sum.add(&tally),
            None => self.tallies.push(tally),
        }
        self.tallies.drain(..self.tallies.len().saturating_sub(MAX_TALLIED_FIGHTS));
    }
}

impl OlderHistory {
    /// Keeps the last `most` entries that are listed, and as many quiet ones. Returns the tallies of
    /// the others.
    pub fn trim(&mut self, most: usize) -> Vec<Tally> {
        let mut tallies = Vec::new();
        for is_quiet in [false, true] {
            let count = self.history.iter().filter(|it| it.is_quiet == is_quiet).count();
            let mut spare = count.saturating_sub(most);
            self.history.retain(|entry| {
                let is_dropped = spare > 0 && entry.is_quiet == is_quiet;
                if is_dropped {
                    spare -= 1;
                    self.dropped = self.dropped.max(entry.change);
                    if !entry.undone {
                        tallies.extend(entry.tally.clone());
                    }
                }
                !is_dropped
            });
        }
        tallies
    }
}

impl Redo {
    fn people(&self) -> Vec<UserId> {
        let Self::Edits { edits, answers } = self else { return Vec::new() };
        let guessed = answers.creatures().filter_map(CreatureId::player);
        edits.iter().flat_map(Edit::people).chain(guessed).collect()
    }
}

impl HistoryEntry {
    /// It is listed, and has not been undone.
    pub fn stands(&self) -> bool {
        !self.undone && !self.is_quiet
    }

    pub fn author(&self) -> Option<UserId> {
        self.by.as_ref().map(|author| author.id)
    }
}
