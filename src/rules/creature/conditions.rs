//! The statuses that a creature has for now: where each came from, and how long it has left.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::ids::{CreatureId, RequestId, UserId};
use crate::rules::book::{self, Page};
use crate::rules::edition::Edition;
use crate::rules::model::{Form, Modifiers, Role, Status, Written, tags};
use crate::rules::sheet::is_default;

pub const CONCENTRATING: &str = "concentrating";
pub const EXHAUSTION: &str = "exhaustion";
pub const DRAINED: &str = "drained";
/// This is not a condition, but `immune to death` protects from a `kill` step.
pub const DEATH: &str = "death";
pub const IN_LAIR: &str = "in lair";
/// Its bearer's spell is one level higher, if that gives it another target.
pub const EXTRA_TARGET: &str = "extra target";
/// Its bearer's spell for one target takes two.
pub const SECOND_TARGET: &str = "second target";
/// An immunity to it also keeps off a condition that is like it.
pub const DISEASED: &str = "diseased";
pub const IN_ZONE: &str = "in zone";
/// A summoned creature has it while it is there.
pub const SUMMONED: &str = "summoned";
/// Its bearer can call what a spell of theirs has summoned into a fight.
pub const SUMMONER: &str = "summoner";
/// A summoned creature has it before it arrives and after it has left.
pub const VANISHED: &str = "vanished";
/// Ends the kind in a key. It is safe for that, since no folded name has a line break.
const AFTER_KIND: char = '\n';

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Condition {
    /// As it was typed.
    pub name: String,
    /// How many more turns it lasts.
    pub rounds: Option<u32>,
    /// The rounds that it has left where no turns are counted for it. Only a rest uses them up.
    #[serde(skip_serializing_if = "is_default")]
    pub lasts: Option<u32>,
    /// In place of the modifiers that the book has under its name.
    #[serde(skip_serializing_if = "is_default")]
    pub effect: Option<Written<Modifiers>>,
    /// The rules that its giver added to those of the book.
    #[serde(skip_serializing_if = "is_default")]
    pub rules: Option<Written<Status>>,
    /// Its level of exhaustion, or the level at which a spell that can be repeated was cast.
    #[serde(skip_serializing_if = "is_default")]
    pub level: Option<u8>,
    /// The spell or action that gave it, or that is concentrated on.
    #[serde(alias = "detail", skip_serializing_if = "is_default")]
    pub origin: Option<String>,
    /// That spell, if it is a table's own. It goes on as it was cast, whatever becomes of the text.
    #[serde(skip_serializing_if = "is_default")]
    pub own_spell: Option<Page>,
    /// The rules under which it was given.
    #[serde(skip_serializing_if = "is_default")]
    pub edition: Edition,
    /// The level that this spell was cast at, if that is above its own.
    #[serde(skip_serializing_if = "is_default")]
    pub slot: Option<u8>,
    /// What was chosen for that spell.
    #[serde(skip_serializing_if = "is_default")]
    pub choice: Option<String>,
    /// The creature that gave it.
    #[serde(skip_serializing_if = "is_default")]
    pub source: Option<CreatureId>,
    /// A turn is counted at its start, rather than at its end.
    #[serde(skip_serializing_if = "is_default")]
    pub counts_at_start: bool,
    /// Format 2 kept no DC for a repeated save, so its bearer is only reminded of it.
    #[serde(skip_serializing_if = "is_default")]
    pub save_ends: bool,
    /// Whose turns are counted, if not its bearer's.
    #[serde(skip_serializing_if = "is_default")]
    pub counts_turns_of: Option<CreatureId>,
    /// It ends with this creature's concentration.
    #[serde(skip_serializing_if = "is_default")]
    pub held_by: Option<CreatureId>,
    /// The change that began that concentration, which tells it from the next.
    #[serde(skip_serializing_if = "is_default")]
    pub since: Option<RequestId>,
    /// Its end would take temporary HP away, but must not, since those that its bearer has now came
    /// from something else.
    #[serde(skip_serializing_if = "is_default")]
    pub spares_temp_hp: bool,
    /// Who put it on another's creature, and so may take it off.
    #[serde(skip_serializing_if = "is_default")]
    pub by: Option<UserId>,
}

/// A key starts with the condition's kind: the English name of one that the rules know, or else a
/// folded spelling. One that was put on by hand has nothing more, so it replaces the last such. One
/// that a rule gave has a key of its own, so that each source ends by itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<String, Condition>")]
pub struct Conditions(pub BTreeMap<String, Condition>);

pub fn kind_of(key: &str) -> &str {
    key.bytes().position(|byte| byte == AFTER_KIND as u8).map_or(key, |end| &key[..end])
}

impl Conditions {
    /// A key that none of these has, even if the same deed has given one of this kind before.
    pub fn new_key(&self, kind: &str, change: RequestId, deed: usize) -> String {
        let mut key = format!("{kind}{AFTER_KIND}{change}.{deed}");
        while self.0.contains_key(&key) {
            key.push('+');
        }
        key
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, kind: &str) -> bool {
        self.of_kind(kind).next().is_some()
    }

    pub fn of_kind(&self, kind: &str) -> impl Iterator<Item = (&String, &Condition)> {
        self.0.iter().filter(move |(key, _)| kind_of(key) == kind)
    }

    pub fn keys_where(&self, is_wanted: impl Fn(&str, &Condition) -> bool) -> Vec<String> {
        self.0.iter().filter(|(key, it)| is_wanted(key, it)).map(|(key, _)| key.clone()).collect()
    }

    /// One of each kind that is not quiet: of several, the one that includes most others, and then
    /// the one that will last longest.
    pub fn listed(&self) -> Vec<(&str, &Condition)> {
        let mut chosen: BTreeMap<&str, &Condition> = BTreeMap::new();
        let rank = |condition: &Condition| {
            let included = condition.rules.as_ref().map_or(0, |own| own.includes.len());
            (included, condition.rounds.unwrap_or(u32::MAX))
        };
        for (key, condition) in &self.0 {
            let kind = kind_of(key);
            let is_outranked = chosen.get(kind).is_some_and(|it| rank(it) >= rank(condition));
            if !is_outranked && !condition.is_quiet(kind) {
                chosen.insert(kind, condition);
            }
        }
        chosen.into_iter().collect()
    }

    /// Puts the forms of an earlier moment in the place of its own.
    pub fn take_forms_of(&mut self, earlier: &Self) {
        self.0.retain(|key, it| it.form(key).is_none());
        let forms = earlier.0.iter().filter(|(key, it)| it.form(key).is_some());
        self.0.extend(forms.map(|(key, it)| (key.clone(), it.clone())));
    }

    /// The creatures that they come from or depend on.
    pub fn sources(&self) -> impl Iterator<Item = CreatureId> {
        self.0.values().flat_map(Condition::sources)
    }

    /// For a creature that is gone: what it held ends, and what went by its turns goes by the
    /// bearer's.
    pub fn untie(&mut self, gone: CreatureId) {
        self.0.retain(|key, condition| {
            let mut statuses = condition.statuses(kind_of(key));
            let needs_source =
                statuses.any(|it| it.ended_by.iter().any(|(by, _)| *by == Role::Source));
            condition.held_by != Some(gone) && !(needs_source && condition.source == Some(gone))
        });
        for condition in self.0.values_mut() {
            condition.counts_turns_of.take_if(|it| *it == gone);
        }
    }

    /// The members whom they name.
    pub fn people(&self) -> impl Iterator<Item = UserId> {
        self.0.values().flat_map(Condition::people)
    }

    /// Forgets who put them on, and drops those that hang on one of that member's characters.
    pub fn erase(&mut self, user: UserId) {
        for condition in self.0.values_mut() {
            condition.by.take_if(|by| *by == user);
            condition.source.take_if(|source| source.player() == Some(user));
        }
        self.0.retain(|_, condition| condition.people().all(|named| named != user));
    }
}

impl Condition {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Whether it is of this kind, or its own lines make it like one.
    pub fn counts_as(&self, key: &str, kind: &str) -> bool {
        kind_of(key) == kind
            || self.rules.iter().any(|own| own.includes.iter().any(|it| it == kind))
    }

    /// Its own status, and the one that the book has for its kind.
    pub fn statuses(&self, kind: &str) -> impl Iterator<Item = &Written<Status>> + use<'_> {
        self.rules.iter().chain(book::condition(self.edition, kind))
    }

    pub fn form(&self, key: &str) -> Option<&Form> {
        self.statuses(kind_of(key)).find_map(|status| status.form.as_ref())
    }

    /// The spell that gave it, or that is concentrated on.
    pub fn spell(&self) -> Option<&Page> {
        self.own_spell.as_ref().or_else(|| book::spell(self.edition, self.origin.as_ref()?))
    }

    /// The spell that keeps it up, if that can be dispelled. No magic keeps a creature prone.
    pub fn lasting_spell(&self, key: &str) -> Option<&Page> {
        let page = self.spell()?;
        let spell = page.activity();

        let is_magic = ![IN_ZONE, SUMMONER, VANISHED, "prone"].contains(&kind_of(key));
        (spell.is_lasting() && is_magic && !spell.has_tag(tags::BEYOND_DISPELLING)).then_some(page)
    }

    pub fn is_quiet(&self, kind: &str) -> bool {
        self.statuses(kind).any(|status| status.is_quiet)
    }

    pub fn sources(&self) -> impl Iterator<Item = CreatureId> + use<> {
        [self.source, self.counts_turns_of, self.held_by].into_iter().flatten()
    }

    /// The members whom it names. The pattern has no `..`, so that a new field is not overlooked.
    pub fn people(&self) -> impl Iterator<Item = UserId> + use<> {
        let Self {
            by,
            source: _,
            counts_turns_of: _,
            held_by: _,
            name: _,
            rounds: _,
            lasts: _,
            effect: _,
            rules: _,
            level: _,
            origin: _,
            own_spell: _,
            edition: _,
            choice: _,
            slot: _,
            counts_at_start: _,
            save_ends: _,
            since: _,
            spares_temp_hp: _,
        } = self;
        self.sources().filter_map(CreatureId::player).chain(*by)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn conditions_of_one_kind_from_one_deed_stand_side_by_side() {
        let mut conditions = Conditions::default();
        for _ in 0..3 {
            let key = conditions.new_key("poisoned", RequestId(1), 0);
            conditions.0.insert(key, Condition::named("poisoned"));
        }
        assert_eq!(conditions.of_kind("poisoned").count(), 3);
    }
}
