//! What a creature can use: its sheet's activities, those of its conditions, and anyone's.

use super::{Participant, Use};
use crate::rules::book;
use crate::rules::creature::kind_of;
use crate::rules::format::{Entry, FormatError, Values};
use crate::rules::model::{Activity, Dc, Escape, Save, Step, Targets, Written, tags};
use crate::rules::sheet::{Skill, Test};

/// The name of the action that a status with an escape gives.
pub const ESCAPE: &str = "Escape";

#[derive(Clone, Debug, Default)]
pub struct Usable {
    pub activity: Written<Activity>,
    /// The key of the condition that gives it.
    pub condition: Option<String>,
    /// What its user has picked of its `choose` line.
    pub choice: Option<String>,
}

impl From<Written<Activity>> for Usable {
    fn from(activity: Written<Activity>) -> Self {
        Self { activity, ..Self::default() }
    }
}

impl Participant {
    /// What its conditions let it do, and then what its sheet does.
    pub fn usable(&self) -> Vec<Usable> {
        let mut all = Vec::new();
        for (key, condition) in &self.creature.conditions.0 {
            for status in condition.statuses(kind_of(key)) {
                let escape = status.escape.map(|escape| self.escaping(escape).into());
                for activity in status.actions.iter().cloned().chain(escape) {
                    all.push(Usable { activity, condition: Some(key.clone()), choice: None });
                }
            }
        }
        all.extend(self.profile.activities().iter().cloned().map(Usable::from));
        all
    }

    /// The action of this name that one of its conditions gives it.
    pub(super) fn given_action(&self, name: &str) -> Option<&Written<Activity>> {
        let conditions = self.creature.conditions.0.iter();
        let statuses = conditions.flat_map(|(key, it)| it.statuses(kind_of(key)));
        statuses.flat_map(|status| &status.actions).find(|action| action.name == name)
    }

    /// One of the actions that anyone has, with this creature's numbers.
    pub fn common_action(&self, name: &str) -> Option<Usable> {
        let activity = self.common_entry(name)?.activity(&Values::of(&self.profile)).ok()?;
        Some(Written::from(activity).into())
    }

    /// Its spells, such as Hex, whose damage is added to each hit that they cover.
    pub fn marks(&self) -> impl Iterator<Item = &str> {
        let own = self.creature.conditions.0.values().filter(|it| it.source == Some(self.id));
        let spells = own.filter_map(|it| it.spell());
        spells.filter(|it| it.activity().lasting_damage().is_some()).map(|it| it.name())
    }

    /// The condition of its own that a tag such as `not in animal form` names.
    pub fn wrong_form<'a>(&self, activity: &'a Activity) -> Option<&'a str> {
        let mut barred = activity.tags.iter().filter_map(|tag| tag.strip_prefix(tags::NOT_IN));
        barred.find(|form| self.creature.conditions.has(form))
    }

    /// Whether its user has to give a number.
    pub fn takes_amount(&self, usable: &Usable) -> bool {
        self.text_of(usable).is_some_and(|entry| entry.takes_amount())
    }

    /// As it reads with what its user has picked.
    pub fn choosing(
        &self,
        usable: &Usable,
        choice: Option<&str>,
        amount: Option<u32>,
    ) -> Result<Usable, FormatError> {
        let mut chosen = Usable { choice: choice.map(str::to_owned), ..usable.clone() };
        let Some(entry) = self.text_of(usable) else {
            let name = &usable.activity.name;
            if let Some(attack) = choice.and_then(|it| self.profile.extra_attack_with(name, it)) {
                chosen.activity = attack.into();
            }
            return Ok(chosen);
        };
        let mut values = Values::of(&self.profile);
        if let Some(choice) = choice {
            values = values.with("choice", choice);
        }
        if let Some(amount) = amount {
            values = values.with("amount", amount);
        }
        chosen.activity = entry.activity(&values)?.into();
        Ok(chosen)
    }

    /// A use of it that has no targets and no costs yet.
    pub fn using(&self, usable: &Usable) -> Use {
        Use {
            condition: usable.condition.clone(),
            choice: usable.choice.clone(),
            ..Use::new(self.id, usable.activity.clone(), Vec::new())
        }
    }

    /// The entry to read again with a choice. An action from a condition has none, since it got its
    /// values when the condition was given.
    fn text_of(&self, usable: &Usable) -> Option<Entry<'_>> {
        if usable.condition.is_some() {
            return None;
        }
        let name = &usable.activity.name;
        if usable.activity.is_for_anyone {
            self.common_entry(name)
        } else {
            self.profile.entry(name)
        }
    }

    fn common_entry(&self, name: &str) -> Option<Entry<'static>> {
        let mut common = book::common_actions(self.edition).iter();
        common.find(|page| page.name() == name).map(|page| page.entry())
    }

    fn escaping(&self, Escape { dc, check }: Escape) -> Activity {
        let test = check.unwrap_or_else(|| self.profile.check_to_break_free());
        let dc = dc.map_or(Dc::Contest(Test::Skill(Skill::Athletics)), Dc::Fixed);
        let check = Save { pass: vec![Step::EndThis], ..Save::new(test, dc) };
        Activity {
            name: ESCAPE.to_owned(),
            targets: Targets::You,
            steps: vec![Step::Save(check)],
            ..Activity::default()
        }
    }
}
