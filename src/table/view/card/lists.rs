//! The cards that list things: a class's features, and a weapon's numbers.

use std::collections::BTreeMap;

use super::words::{self, name, word};
use super::{Card, gist, sort};
use crate::i18n::{Text, msg};
use crate::reply::Line;
use crate::rules::character::Class;
use crate::rules::character::features::{Origin, OriginKind, Part};
use crate::rules::lookup::{Holding, Subject, SubjectKind};
use crate::rules::names;
use crate::table::display::remarked;

impl Card {
    pub(super) fn of_origin(subject: &Subject) -> Self {
        let mut lines = vec![Line::aside(sort(subject))];
        for origin in &subject.origins {
            if let (OriginKind::Class, Some(class)) = (origin.kind, Class::by_key(origin.name)) {
                let saves = words::all(class.saves.map(|ability| ability.name()));
                lines.push(msg!("card-class", sides = class.hit_die, saves = saves).into());
            } else if subject.kind == SubjectKind::Class {
                lines.push(Line::aside(origin_name(origin)));
            }
            let raised = Part::raised_scores(&origin.parts);
            lines.extend((!raised.is_empty()).then(|| msg!("card-raises", list = raised).into()));
            lines.extend(by_level(origin.features.iter().map(|it| (it.level, name(it.name)))));
        }
        Self { lines, ..Self::default() }
    }

    pub(super) fn of_weapon(subject: &Subject) -> Self {
        let mut card = Self::default();
        let Some(weapon) = subject.weapon() else { return card };
        let damage = |dice| words::damage(&format!("{dice}[{}]", weapon.damage_type));
        let (sorts, properties) = weapon.tags.split_at(2);
        let sorts = sorts.iter().map(|sort| words::fixed("card-weapon", sort));
        card.lines.push(Line::aside(Text::join(sorts, " · ")));

        let mut facts = vec![damage(weapon.dice)];
        if let Some((near, far)) = weapon.range.and_then(|range| range.split_once('/')) {
            facts.push(msg!("card-weapon-range", near = near, far = far).into());
        }
        facts.extend(weapon.versatile.map(|it| msg!("card-two-hands", damage = damage(it)).into()));
        let properties = properties.iter().filter(|property| **property != "versatile");
        facts.extend(properties.map(|property| words::fixed("card-property", property)));
        if let Some(mastery) = weapon.mastery {
            let name = names::show(names::NameKind::Mastery, mastery);
            facts.push(msg!("card-mastery", name = name).into());
            card.related.extend(Subject::named(subject.edition, SubjectKind::Mastery, mastery));
        }
        card.lines.extend(facts.into_iter().map(|fact| Text::from("• ").then(fact).into()));
        card.lines.extend(gist(subject).map(Line::from));
        card
    }
}

/// `Monk 7, Rogue 7`, or else its kind.
pub fn holders(subject: &Subject) -> Text {
    let level = |it: &Holding| Some(it.feature.level).filter(|level| *level > 1);
    if subject.kind != SubjectKind::Feature {
        let level = subject.holdings.first().and_then(level);
        return remarked(sort(subject), level.map(|it| msg!("statblock-level", level = it).into()));
    }
    let holder = |it: &Holding| {
        let level = if it.origin.class.is_some() { Some(it.feature.level) } else { level(it) };
        Text::join([origin_name(it.origin), level.into()], " ")
    };
    Text::join(subject.holdings.iter().map(holder), ", ")
}

/// A feature's options, and the spells that it gives.
pub fn grants(subject: &Subject) -> Vec<Line> {
    let mut lines = Vec::new();
    let options = words::either(subject.features().iter().map(|option| name(option.name)));
    if !options.is_empty() {
        lines.push(msg!("card-choice", value = options).into());
    }
    for (level, entry) in subject.holdings.iter().flat_map(|it| it.feature.later_entries()) {
        lines.push(Line::aside(msg!("card-from-level", name = name(entry), level = level)));
    }
    let spells = subject.holdings.iter().take(1).flat_map(|it| it.feature.spells());
    let spells =
        by_level(spells.map(|(level, it)| (level, names::show(names::NameKind::Spell, it))));
    if !spells.is_empty() {
        lines.push(Line::aside(msg!("card-gives-spells")));
        lines.extend(spells);
    }
    lines
}

fn by_level(items: impl Iterator<Item = (u8, Text)>) -> Vec<Line> {
    let mut levels: BTreeMap<u8, Text> = BTreeMap::new();
    for (level, item) in items {
        levels.entry(level).or_default().push_after(", ", item);
    }
    let line = |(level, list): (u8, Text)| msg!("status-line", name = level, state = list).into();
    levels.into_iter().map(line).collect()
}

fn origin_name(origin: &Origin) -> Text {
    match origin.kind {
        OriginKind::Class => words::fixed("class", origin.name),
        OriginKind::Species => names::show(names::NameKind::Species, origin.name),
        _ => word(origin.name),
    }
}
