//! The entries of a creature's history, and their export and erasure.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::health::DamageType;
use crate::ids::{CreatureId, RequestId, UserId};
use crate::rules::creature::Diff;
use crate::rules::resolver::{Answers, Edit};
use crate::rules::sheet::{Sheet, is_default};
use crate::rules::tally::Tally;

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
    /// Whether showing such a change to a monster would give away that monster's numbers.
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
    /// It is not listed, and does not block the undoing of an earlier change. A turn that only
    /// counted durations down is quiet, and so is taking part in a change without being affected.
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
    /// If `edits` is empty, the entry only followed from an edit to another creature.
    Edits {
        edits: Vec<Edit>,
        #[serde(default, skip_serializing_if = "Answers::is_empty")]
        answers: Answers,
    },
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

pub(super) fn upgrade(history: &mut History) {
    for entry in history {
        if entry.part.take().is_some() {
            entry.redo = Some(Redo::Resolution);
        }
    }
}

pub(super) fn people(history: &History) -> impl Iterator<Item = UserId> {
    history.iter().flat_map(|entry| {
        let in_edits = entry.redo.iter().flat_map(Redo::people);
        let credited = entry.tally.iter().flat_map(Tally::people);
        entry.diff.people().chain(entry.author()).chain(in_edits).chain(credited)
    })
}

pub(super) fn export(history: &History, owner: Option<UserId>, user: UserId) -> Value {
    let mut export = export_changes(history, owner, user);
    let tallies = history.iter().filter_map(|entry| entry.tally.as_ref());
    add_credits(&mut export, "your_damage_or_healing", tallies, user);
    export
}

pub(super) fn add_credits<'t>(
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
        let own = history.iter().filter(|entry| entry.author() == Some(user) && !entry.is_quiet);
        let own = own.map(|HistoryEntry { change, kind, by, reason, .. }| {
            json!({ "change": change.to_string(), "deed": kind, "by": by, "reason": reason })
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
pub(super) fn without_others(mut json: Value) -> Value {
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

pub(super) fn erase(history: &mut History, user: UserId) {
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
