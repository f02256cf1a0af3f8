//! The cards of spells, and of the book's features and conditions.

use super::reading::{EXAMPLE_MODIFIER, Reading, assumptions, example};
use super::steps::{Difficulties, Wording};
use super::{Card, facts, gist, lists, words};
use crate::i18n::{Message, Text, msg};
use crate::reply::Line;
use crate::rules::book::Page;
use crate::rules::edition::Edition;
use crate::rules::format::{CANTRIP_STEPS, Values};
use crate::rules::lookup::{Subject, SubjectKind};
use crate::rules::model::Activity;
use crate::rules::profile::Profile;
use crate::rules::sheet::{MAX_LEVEL, MAX_SLOT_LEVEL, Sheet};

/// Examples, for damage whose type is that of a weapon or of another feature.
const WEAPON_TYPE: &str = "slashing";
const ELEMENT: &str = "fire";

impl Card {
    /// With the numbers of `knower`, if it has a spell DC. `about` is what it is for.
    pub(super) fn of_spell(
        page: &Page,
        edition: Edition,
        knower: Option<&Profile>,
        about: Option<Text>,
    ) -> Self {
        let pages = [page];
        let spell = page.activity();
        let knower = knower.filter(|it| it.spell_dc.is_some());
        let is_known = knower.is_some();
        // The first level at which anyone has a slot for it.
        let first_level = (2 * spell.level.unwrap_or_default()).max(2) - 1;
        let standing_in = example(first_level, EXAMPLE_MODIFIER);
        let sheet = knower.map_or(&standing_in, Profile::sheet);
        let read = |sheet: &Sheet, values: Values| {
            let difficulties = match sheet.spell_dc {
                Some(dc) if !is_known => Difficulties::AllBut(dc.into()),
                _ => Difficulties::All,
            };
            let wording = Wording { edition, difficulties, ..Wording::new(values) };
            Reading::of_pages(page.name(), &pages, wording).unwrap_or_default()
        };
        let values = Values::for_spell(sheet, page.name());
        let reading = read(sheet, values.clone());

        let later = stronger_castings(spell, sheet, &values).into_iter();
        let later: Vec<_> = later.map(|(label, values)| (label, read(sheet, values))).collect();
        let mut card = Self::new(Line::aside(facts::rank(spell)), &reading, about);
        card.lines.extend(reading.growth(&later));
        if let Some(other) = page.edition().filter(|it| *it != edition) {
            card.footer.push(Line::aside(msg!("card-spell-of-edition", edition = other.year())));
        }

        let mut taken = assumptions(&pages, &values);
        let stronger = example(first_level + 1, EXAMPLE_MODIFIER + 1);
        if let Some(knower) = knower {
            taken.insert(0, msg!("card-for-reader", name = knower.name.clone()).into());
        } else if !read(&stronger, Values::of(&stronger)).changes_from(&reading).is_empty() {
            let modifier = format!("{EXAMPLE_MODIFIER:+}");
            let caster = msg!("card-for-caster", level = first_level, modifier = modifier);
            taken.insert(0, caster.into());
        }
        card.footer.extend(shown_for(taken));
        card
    }

    /// The card of a condition, an action, a feature, a feat or a mastery.
    pub(super) fn of_rules(subject: &Subject, reader: &Profile) -> Self {
        let pages = subject.pages();
        let values = |sheet| {
            let example = if subject.kind == SubjectKind::Mastery { WEAPON_TYPE } else { ELEMENT };
            let values = Values::of(sheet).with("type", example);
            subject.holdings.iter().rev().fold(values, |values, it| it.feature.values(values))
        };
        let read = |sheet, difficulties| {
            let wording = Wording {
                edition: subject.rules_of(),
                difficulties,
                ..Wording::new(values(sheet))
            };
            Reading::of_pages(&subject.name, &pages, wording).unwrap_or_default()
        };
        let first_level = subject.holdings.iter().map(|it| it.feature.level).min().unwrap_or(1);
        let examples = (first_level..=MAX_LEVEL).map(|level| example(level, EXAMPLE_MODIFIER));
        let examples: Vec<_> = examples.collect();
        let stronger = example(MAX_LEVEL, EXAMPLE_MODIFIER + 1);
        let is_own = subject.is_held_by(reader);
        let sheet = if is_own { reader.sheet() } else { &examples[0] };
        let reading = read(sheet, Difficulties::All);

        let mut card = Self::new(Line::aside(lists::holders(subject)), &reading, gist(subject));
        card.lines.extend(lists::grants(subject));
        let mut taken = assumptions(&pages, &values(sheet));
        if !read(&stronger, Difficulties::All).changes_from(&reading).is_empty() {
            let whose = msg!("card-for-reader", name = reader.name.clone());
            taken.insert(0, if is_own { whose.into() } else { for_example(sheet) });
            if !is_own {
                // Every DC grows with the level, which is not worth a line.
                let read = |sheet| read(sheet, Difficulties::None);
                let later = examples[1..].iter();
                let later = later.map(|it| (msg!("button-level", level = it.level), read(it)));
                card.lines.extend(read(sheet).growth(&later.collect::<Vec<_>>()));
            }
        }
        card.footer.extend(shown_for(taken));
        card
    }
}

/// The values of a spell with each higher slot, or of a cantrip at each later tier, with their labels.
fn stronger_castings<'v>(
    spell: &Activity,
    caster: &Sheet,
    values: &Values<'v>,
) -> Vec<(Message, Values<'v>)> {
    let mut castings = Vec::new();
    if let Some(least @ 1..) = spell.level {
        for level in least + 1..=MAX_SLOT_LEVEL {
            castings
                .push((msg!("card-slot", level = level), values.clone().with("up", level - least)));
        }
        return castings;
    }
    let reached = caster.level.or(caster.traits.caster_level).unwrap_or(1);
    for (tier, level) in (1_u8..).zip(CANTRIP_STEPS).filter(|(_, level)| *level > reached) {
        castings.push((msg!("button-level", level = level), values.clone().with("tier", tier)));
    }
    castings
}

fn for_example(sheet: &Sheet) -> Text {
    let modifier = format!("{EXAMPLE_MODIFIER:+}");
    msg!("card-for-example", level = sheet.level, modifier = modifier).into()
}

fn shown_for(taken: Vec<Text>) -> Option<Line> {
    (!taken.is_empty()).then(|| Line::aside(msg!("card-shown-for", list = words::all(taken))))
}
