use crate::rules::edition::Edition::Of2024;
use crate::rules::format::Values;
use std::collections::BTreeSet;

use super::*;
use crate::i18n::Locale;
use crate::rules::character::Class;
use crate::rules::format::invariants::check_entry;
use crate::rules::model::Status;
use crate::rules::model::{Activity, Clause, Effect, Modifier, Note, Predicate, State, Step};
use crate::rules::monsters;
use crate::rules::terms::{CONDITIONS, condition_key};

/// With those that only a sheet's `regeneration` keys give.
pub fn values() -> Values<'static> {
    Values::sample()
        .with("hp", 10)
        .with("type", "fire")
        .with("area", "cone 15")
        .with("against", "dex")
}

/// Of both editions.
pub fn pages() -> impl Iterator<Item = &'static Page> {
    Edition::ALL.into_iter().flat_map(|edition| &BOOKS.of(edition).pages)
}

/// All that some rules refer to by name.
#[derive(Default)]
struct Names {
    given: BTreeSet<String>,
    conditions: BTreeSet<String>,
    spells: BTreeSet<String>,
    monsters: BTreeSet<String>,
    notes: BTreeSet<String>,
}

impl Names {
    fn of_book() -> Self {
        let mut names = Self::default();
        for entry in pages().map(Page::entry) {
            if entry.is_activity() {
                names.add_activity(&entry.activity(&values()).unwrap());
            } else {
                names.add_status(&entry.status(&values()).unwrap());
            }
        }
        names
    }

    fn add_activity(&mut self, activity: &Activity) {
        if activity.repeats {
            self.given.insert(condition_key(&activity.name));
        }
        self.given.extend(activity.choices.iter().map(|it| condition_key(it)));
        self.spells.extend(activity.casts.iter().map(|cast| cast.spell.clone()));
        self.add_test(activity.needs.as_ref());
        self.add_steps(&activity.steps);
    }

    fn add_status(&mut self, status: &Status) {
        self.given.insert(condition_key(&status.name));
        self.conditions.extend(status.includes.iter().cloned());
        self.conditions.extend(status.ended_by.iter().map(|(_, kind)| kind.clone()));
        self.monsters.extend(status.form.iter().map(|form| form.monster.clone()));
        status.left.iter().for_each(|note| self.add_note(note));
        status.modifiers.iter().for_each(|modifier| self.add_modifier(modifier));
        status.actions.iter().for_each(|action| self.add_activity(action));
        for trigger in &status.triggers {
            self.add_test(trigger.when.as_ref());
            self.add_steps(&trigger.steps);
        }
    }

    fn add_steps(&mut self, steps: &[Step]) {
        for step in Step::flatten(steps) {
            match step {
                Step::Give(gift) => self.add_status(&gift.status),
                Step::End(kind, _) | Step::Ease(kind) => drop(self.conditions.insert(kind.clone())),
                Step::EndFrom(kinds, _) => self.conditions.extend(kinds.iter().cloned()),
                Step::If { test, .. } => self.add_test(Some(test)),
                Step::Save(save) => save.edges.iter().for_each(|edge| self.add_modifier(edge)),
                Step::This(modifier) => self.add_modifier(modifier),
                Step::Summon(summoned) => drop(self.monsters.insert(summoned.name.clone())),
                Step::Remind(note) | Step::Leave(note) => self.add_note(note),
                _ => {}
            }
        }
    }

    fn add_modifier(&mut self, modifier: &Modifier) {
        if let Effect::Immunity(kind) = &modifier.effect {
            self.conditions.insert(kind.clone());
        }
        self.add_test(modifier.when.as_ref());
    }

    fn add_test(&mut self, test: Option<&Predicate>) {
        for clause in test.iter().flat_map(|test| &test.0).flatten() {
            let clause = if let Clause::Not(negated) = clause { negated } else { clause };
            if let Clause::Has(_, kind, _)
            | Clause::Against(kind)
            | Clause::Is(_, State::ImmuneTo(kind)) = clause
            {
                self.conditions.insert(kind.clone());
            }
        }
    }

    fn add_note(&mut self, note: &Note) {
        match note {
            Note::Known { key, .. } => drop(self.notes.insert(format!("note-{key}"))),
            Note::Own(words) => panic!("the book's notes need translating: {words}"),
        }
    }
}

#[test]
fn every_entry_reads_and_holds_up_in_play() {
    let mut mistakes = Vec::new();
    for file in FILES.iter().chain(FILES_OF_2014) {
        for entry in format::entries(file).unwrap() {
            let checked = check_entry(&entry, &values());
            mistakes.extend(checked.err().map(|error| format!("{}: {error}", entry.name)));
        }
    }
    assert!(mistakes.is_empty(), "{mistakes:#?}");
    assert_eq!(spell_names().count(), 341);
}

#[test]
fn every_spell_reads_at_its_highest_level_and_with_each_choice() {
    let mut choices = 0;
    for page in pages().filter(|page| page.entry().kind == EntryKind::Spell) {
        let spell = page.activity();
        let highest = values().with("up", 9 - spell.level.unwrap()).with("tier", 3);
        assert_eq!(page.entry().check(&highest), Ok(()), "{}", spell.name);
        for choice in &spell.choices {
            let chosen = highest.clone().with("choice", choice);
            assert_eq!(page.entry().check(&chosen), Ok(()), "{} as {choice}", spell.name);
            choices += 1;
        }
    }
    assert!(choices >= 20, "{choices}");
}

#[test]
fn every_condition_reads_at_each_level() {
    for page in pages().filter(|page| page.entry().has_line("starts at level")) {
        for level in 1..=6 {
            let values = values().with("stacks", level);
            assert_eq!(page.entry().check(&values), Ok(()), "{} {level}", page.name());
        }
    }
}

#[test]
fn every_entry_is_found_by_its_name() {
    for page in pages() {
        let Entry { kind, name, .. } = page.entry();
        let found = find(page.edition().unwrap(), kind, name).unwrap();
        assert!(std::ptr::eq(found, page), "{name} is there twice");
        assert!(kind != EntryKind::Condition || condition_key(name) == name, "{name}");
    }
}

#[test]
fn every_condition_spell_and_monster_that_it_names_exists() {
    let mut names = Names::of_book();
    assert!(names.conditions.len() >= 5, "{:?}", names.conditions);
    // The resolver knows these two by itself.
    names.given.extend(["temp hp", "death"].map(str::to_owned));
    // Stat blocks and sheets bring these.
    names.given.extend(
        ["diseased", "labyrinthine recall", "possessed", "shapechanger", "trance", "wild shape"]
            .map(str::to_owned),
    );
    names.conditions.retain(|kind| !names.given.contains(kind) && CONDITIONS.find(kind).is_none());
    // A class stands for its list of spells.
    names
        .spells
        .retain(|name| spell(Of2024, name).is_none() && Class::by_key(&fold(name)).is_none());
    // A choice of monster reads as its type, until one is chosen.
    names
        .monsters
        .retain(|name| monsters::find(Of2024, name).is_none() && !names.given.contains(name));
    names.monsters.retain(|name| !is_of_a_spell(name));
    let unknown = [names.conditions, names.spells, names.monsters];
    assert!(unknown.iter().all(BTreeSet::is_empty), "{unknown:#?}");
}

#[test]
fn every_note_that_it_names_is_in_each_language() {
    let notes = Names::of_book().notes;
    assert!(!notes.is_empty());
    for locale in Locale::all() {
        let keys = locale.source().lines().filter_map(|line| line.split_once(" ="));
        let keys: BTreeSet<_> = keys.map(|(key, _)| key).collect();
        let missing: Vec<_> = notes.iter().filter(|key| !keys.contains(key.as_str())).collect();
        assert!(missing.is_empty(), "{}: {missing:?}", locale.code());
    }
}
