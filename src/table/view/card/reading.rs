//! The book's entries read with a creature's numbers, or with an example's, and how they grow.

use std::collections::BTreeSet;

use super::facts;
use super::outline::{self, Phrase};
use super::steps::Wording;
use super::words::{name, word};
use crate::i18n::{Locale, Message, Text, fold, msg};
use crate::reply::Line;
use crate::rules::book::Page;
use crate::rules::edition::Edition;
use crate::rules::format::Values;
use crate::rules::model::{Activity, Status};
use crate::rules::sheet::{Ability, Sheet, proficiency};

pub const EXAMPLE_MODIFIER: i32 = 3;
/// With more steps than these, only the first two and the last are shown.
const MAX_GROWTH: usize = 4;

/// The rules of one card, put into words.
#[derive(Default)]
pub struct Reading {
    facts: Vec<Text>,
    /// Each fact is a line, as a spell's are.
    is_labelled: bool,
    phrases: Vec<Phrase>,
    /// The conditions that it names without explaining them.
    pub mentioned: Vec<String>,
    pub edition: Edition,
}

/// A character with the same modifier in every ability.
pub fn example(level: u8, modifier: i32) -> Sheet {
    Sheet {
        level: Some(level),
        scores: Ability::ALL.map(|ability| (ability, 10 + 2 * modifier)).into(),
        spell_dc: Some(8 + proficiency(level) + modifier),
        ..Sheet::default()
    }
}

impl Reading {
    /// `None` if the values lack something that the entries need. What is called `title` is not named again.
    pub fn of_pages(title: &str, pages: &[&Page], mut wording: Wording) -> Option<Self> {
        let mut activities = Vec::new();
        let mut statuses = Vec::new();
        for page in pages {
            if page.entry().is_activity() {
                let activity = page.entry().activity(&wording.values).ok()?;
                wording.takes_form_hp |= takes_form_hp(page);
                activities.push(activity);
            } else {
                statuses.push(page.entry().status(&wording.values).ok()?);
            }
        }
        Some(Self::of(title, activities.iter(), statuses.iter(), wording))
    }

    pub fn of<'r>(
        title: &str,
        activities: impl Iterator<Item = &'r Activity>,
        statuses: impl Iterator<Item = &'r Status>,
        mut wording: Wording,
    ) -> Self {
        let mut reading = Self { edition: wording.edition, ..Self::default() };
        let mut others = Vec::new();
        for activity in activities {
            if fold(&activity.name) != fold(title) || !reading.facts.is_empty() {
                others.push(wording.named_activity(activity));
                continue;
            }
            reading.is_labelled = activity.level.is_some();
            reading.facts = match activity.level {
                Some(_) => facts::of_spell(activity),
                None => facts::of_action(activity),
            };
            reading.phrases.extend(wording.activity(activity));
        }
        for status in statuses {
            let phrases = wording.status(status);
            if fold(&status.name) == fold(title) {
                reading.phrases.extend(phrases);
            } else if !phrases.is_empty() {
                others.push(Phrase::heading(name(&status.name), phrases));
            }
        }
        reading.phrases.extend(others);
        reading.mentioned = wording.mentioned;
        reading
    }

    pub fn facts(&self) -> Vec<Line> {
        if self.is_labelled || self.facts.is_empty() {
            return self.facts.iter().cloned().map(Line::from).collect();
        }
        vec![Text::join(self.facts.iter().cloned(), " · ").into()]
    }

    pub fn steps(&self) -> Vec<Line> {
        outline::lines(&self.phrases)
    }

    /// What it says that `earlier` does not.
    pub fn changes_from(&self, earlier: &Self) -> Vec<Text> {
        let english = |text: &Text| text.plain(Locale::ENGLISH);
        let mut changed: Vec<_> = self.texts().collect();
        let mut said = BTreeSet::new();
        if changed.len() == earlier.texts().count() {
            // One line may have grown into what another said before.
            let mut before = earlier.texts();
            changed.retain(|text| before.next().map(english) != Some(english(text)));
        } else {
            said.extend(earlier.texts().map(english));
        }
        changed.into_iter().filter(|text| said.insert(english(text))).cloned().collect()
    }

    fn texts(&self) -> impl Iterator<Item = &Text> {
        self.facts.iter().chain(self.phrases.iter().flat_map(Phrase::texts))
    }

    /// A line for each of the later readings that differs from the one before it.
    pub fn growth(&self, later: &[(Message, Self)]) -> Vec<Line> {
        let mut grown: Vec<&(Message, Self)> = Vec::new();
        for step in later {
            let earlier = grown.last().map_or(self, |(_, reading)| reading);
            if !step.1.changes_from(earlier).is_empty() {
                grown.push(step);
            }
        }
        let is_cut = grown.len() > MAX_GROWTH;
        if is_cut {
            grown.drain(2..grown.len() - 1);
        }
        let mut earlier = self;
        let mut lines = Vec::new();
        for (label, reading) in grown {
            let changes = Text::join(reading.changes_from(earlier), " · ");
            let line = msg!("status-line", name = label.clone(), state = changes);
            lines.push(Line::aside(Text::from("⬆️ ").then(line)));
            earlier = reading;
        }
        if is_cut {
            lines[1].text.push(" …");
        }
        lines
    }
}

/// What was taken for the values that only its user can give.
pub fn assumptions(pages: &[&Page], values: &Values) -> Vec<Text> {
    let mut said = Vec::new();
    if pages.iter().any(|page| page.entry().takes_amount() && !takes_form_hp(page)) {
        said.push(msg!("card-for-amount").into());
    }
    for page in pages.iter().filter(|page| page.entry().is_activity()) {
        let [first, second, ..] = &page.activity().choices[..] else { continue };
        let with = |choice| page.entry().activity(&values.clone().with("choice", choice)).ok();
        let text = msg!("card-for-choice", choice = word(first)).into();
        if with(first) != with(second) && !said.contains(&text) {
            said.push(text);
        }
    }
    said
}

fn takes_form_hp(page: &Page) -> bool {
    page.entry().takes_amount() && page.activity().chosen_type().is_some()
}
