//! A spell as an action casts it.

use super::{Activity, Clause, Step, Targets, tags};
use crate::i18n::fold;
use crate::rules::book;

#[derive(Clone, Debug, PartialEq)]
pub struct Cast {
    pub spell: String,
    /// In place of the spell's own.
    pub level: Option<u8>,
    pub twists: Vec<Twist>,
}

/// How such a casting differs from the spell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Twist {
    OnSelf,
    /// In rounds.
    Lasts(u32),
    OnlyOne,
    NoConcentration,
    NoTempHp,
    /// Of the form that it gives.
    BeastOrHumanoid,
}

impl Cast {
    pub fn plain(spell: impl Into<String>) -> Self {
        Self { spell: spell.into(), level: None, twists: Vec::new() }
    }
}

impl Twist {
    fn apply(self, spell: &mut Activity) {
        match self {
            Self::OnSelf => spell.targets = Targets::You,
            Self::Lasts(rounds) => spell.lasts = Some(rounds),
            Self::OnlyOne => spell.tags.push(tags::ONLY_ONE.to_owned()),
            Self::BeastOrHumanoid => spell.tags.push(tags::BEAST_OR_HUMANOID.to_owned()),
            Self::NoConcentration => {
                spell.needs_concentration = false;
                // It is the concentration that would be repeated.
                spell.repeats = false;
            }
            Self::NoTempHp => {
                let gives_some = |step: &Step| matches!(step, Step::TempHp(_));
                spell.steps.retain(|step| !Step::any(std::slice::from_ref(step), &gives_some));
            }
        }
    }
}

impl Activity {
    /// The spell that it is a casting of, by its tag.
    pub fn stands_for(&self) -> Option<&'static str> {
        let name = self.tags.iter().find_map(|tag| tag.strip_prefix(tags::AS_SPELL))?;
        book::spell_name(name)
    }

    /// What the conditions that it gives are said to come from.
    pub fn origin(&self) -> &str {
        self.stands_for().unwrap_or(&self.name)
    }

    /// One of its spells, with its twists and with this action's own reminders for it.
    pub fn casting(&self, spell: &Self) -> Self {
        let key = fold(&spell.name);
        let mut spell = spell.clone();
        for cast in self.casts.iter().filter(|it| fold(&it.spell) == key) {
            cast.twists.iter().for_each(|twist| twist.apply(&mut spell));
        }
        if self.has_tag(tags::NO_COMPONENTS) {
            spell.components.clear();
            spell.tags.push(tags::NO_COMPONENTS.to_owned());
        }
        let is_chosen = [[Clause::Choosing(key)]];
        for step in &self.steps {
            match step {
                Step::If { test, then, .. } if test.0 == is_chosen => {
                    spell.steps.extend(then.iter().cloned());
                }
                Step::Remind(_) | Step::Leave(_) => spell.steps.push(step.clone()),
                _ => {}
            }
        }
        spell
    }
}
