//! Reads the changes of `/character edit` that name a choice: `species halfling`, `weapon maul +1`.

use std::sync::LazyLock;

use super::build::Training;
use super::choice::Choice;
use super::equipment::{self, ARMOR, ArmorKind, TOOLS, Tool, WeaponKind};
use super::features::{self, Feature, Origin, OriginKind};
use super::finding::{Named, find, whole};
use super::name;
use super::weapons::Wielded;
use super::written::plain;
use crate::i18n::{Locale, Message, Text, msg};
use crate::rules::action::{Action, Make};
use crate::rules::edition::Edition;
use crate::rules::names::{NameKind, is_part_of};
use crate::rules::sheet::Sheet;
use crate::rules::terms::{Names, excerpt};

/// The most that magic adds to a weapon or to armor.
pub(super) const MAX_MAGIC: u8 = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Subject {
    Weapon,
    Armor,
    Shield,
    Mastery,
    Species,
    Subclass,
    Feat,
    Feature,
    Tool,
}

/// The words for a versatile weapon in two hands.
pub static BOTH_HANDS: LazyLock<Vec<String>> =
    LazyLock::new(|| Locale::all().flat_map(|it| it.words("words-edit-both-hands")).collect());

static TOOL_NAMES: LazyLock<Names<usize>> = LazyLock::new(|| {
    Names::new(TOOLS.iter().map(|tool| format!("words-tool-{}", tool.key)).enumerate())
});

impl Tool {
    /// The tool whose whole name `text` starts with, in any language, and the rest.
    pub fn read(text: &str) -> Option<(&'static Self, &str)> {
        TOOL_NAMES.whole(text).map(|(at, rest)| (&TOOLS[at], rest))
    }

    pub fn starting_with(typed: &str) -> Vec<&'static Self> {
        let fitting = TOOL_NAMES.starting_with(typed);
        (0..TOOLS.len()).filter(|at| fitting.contains(at)).map(|at| &TOOLS[at]).collect()
    }

    pub fn label(&self) -> Text {
        Message::new(format!("tool-{}", self.key)).into()
    }
}

fn all_weapons() -> Vec<Named<&'static WeaponKind>> {
    equipment::weapons(Edition::default())
        .iter()
        .map(|kind| Named::new(kind, NameKind::Weapon, kind.name, &[]))
        .collect()
}

fn all_armor() -> Vec<Named<&'static ArmorKind>> {
    let short = |kind: &ArmorKind| [kind.name.trim_end_matches(" Armor")];
    ARMOR.iter().map(|kind| Named::new(kind, NameKind::Armor, kind.name, &short(kind))).collect()
}

fn all_origins(edition: Edition, kind: OriginKind) -> Vec<Named<&'static Origin>> {
    features::of_kind(edition, kind)
        .map(|it| Named::new(it, NameKind::Species, it.name, &it.aliases))
        .collect()
}

fn of_features(all: impl Iterator<Item = &'static Feature>) -> Vec<Named<&'static Feature>> {
    all.map(|it| Named::new(it, NameKind::Mastery, it.name, &it.aliases)).collect()
}

/// The text without `+1` at its end or its start, and that bonus. `None` for a bonus beyond magic.
fn take_magic(typed: &str) -> Option<(String, u8)> {
    let text = plain(typed);
    let Some((before, after)) = text.split_once('+') else { return Some((text, 0)) };
    let (bonus, rest) = after.trim_start().split_once(' ').unwrap_or((after.trim_start(), ""));
    let magic = bonus.parse().ok().filter(|magic| *magic <= MAX_MAGIC)?;
    Some((format!("{before} {rest}").trim().to_owned(), magic))
}

/// `None` for a text with numbers of its own, which is an action.
pub(super) fn weapon(typed: &str) -> Option<Result<Choice, Message>> {
    let (text, magic) = take_magic(typed)?;
    let mut make = Make::default();
    let text = make.take(&text);
    let lower = text.to_lowercase();
    let weapons = all_weapons();
    // Some French names of weapons end in the words for both hands.
    let without_hands = match whole(&text, &weapons) {
        Some(_) => None,
        None => BOTH_HANDS.iter().find_map(|word| lower.strip_suffix(word.as_str())),
    };
    let name = without_hands.unwrap_or(&text);
    if name.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let found = find(name, &weapons);
    if found.is_err() && typed.contains('+') {
        return None;
    }
    let is_in_both_hands = without_hands.is_some();
    Some(found.map(|kind| Choice::Weapon(Wielded { kind, magic, make, is_in_both_hands })))
}

fn tool(typed: &str) -> Result<&'static Tool, Message> {
    match Tool::read(typed) {
        Some((tool, "")) => Ok(tool),
        _ => {
            let named =
                |tool: &'static Tool| Named { value: tool, english: tool.name, others: Vec::new() };
            find(typed, &TOOLS.each_ref().map(named))
        }
    }
}

/// A lineage such as `wood elf` brings its species.
fn species(edition: Edition, typed: &str) -> Result<Vec<Choice>, Message> {
    for origin in features::of_kind(edition, OriginKind::Species) {
        let options = of_features(origin.features.iter().flat_map(|it| &it.options));
        if let Some(option) = whole(typed, &options) {
            return Ok(vec![Choice::Species(origin), Choice::Feature(option)]);
        }
    }
    Ok(vec![Choice::Species(find(typed, &all_origins(edition, OriginKind::Species))?)])
}

impl Subject {
    /// `training` is for a tool.
    pub fn read(
        self,
        typed: &str,
        training: Training,
        sheet: &Sheet,
    ) -> Result<Vec<Choice>, Message> {
        let unknown = || msg!("edit-choice-unknown", typed = excerpt(typed));
        Ok(vec![match self {
            Self::Weapon => weapon(typed).ok_or_else(unknown)??,
            Self::Armor => {
                let (name, magic) = take_magic(typed).ok_or_else(unknown)?;
                Choice::Armor(find(&name, &all_armor())?, magic)
            }
            Self::Shield if typed.is_empty() => Choice::Shield,
            Self::Shield => return Err(msg!("edit-magic-shield")),
            Self::Mastery => Choice::Mastery(find(typed, &all_weapons())?),
            Self::Species => return species(sheet.edition, typed),
            Self::Subclass => {
                Choice::Subclass(find(typed, &all_origins(sheet.edition, OriginKind::Subclass))?)
            }
            Self::Feat => {
                Choice::Feature(find(typed, &of_features(features::feats(sheet.edition)))?)
            }
            Self::Feature => {
                let all = sheet.nameable_features().into_iter().map(|held| held.feature);
                Choice::Feature(find(typed, &of_features(all))?)
            }
            Self::Tool => Choice::Tool(tool(typed)?, training),
        }])
    }

    /// After `remove`. A weapon is removed as any other action is.
    pub fn read_removal(self, typed: &str, sheet: &Sheet) -> Result<Choice, Message> {
        Ok(match self {
            Self::Armor => Choice::NoArmor,
            Self::Shield => Choice::NoShield,
            Self::Species => Choice::NoSpecies,
            Self::Subclass => subclass_removal(typed, sheet)?,
            Self::Weapon | Self::Mastery => Choice::NoMastery(find(typed, &all_weapons())?),
            Self::Tool => Choice::Tool(tool(typed)?, Training::None),
            Self::Feat | Self::Feature => {
                let held = of_features(sheet.features().into_iter().map(|held| held.feature));
                let not_held = |_| msg!("edit-no-feature", typed = excerpt(typed));
                Choice::NoFeature(find(typed, &held).map_err(not_held)?)
            }
        })
    }
}

/// A name matters only where there are several subclasses. With no name, all are removed.
fn subclass_removal(typed: &str, sheet: &Sheet) -> Result<Choice, Message> {
    let held = &sheet.build.subclasses;
    if typed.is_empty() || held.len() < 2 {
        return Ok(Choice::NoSubclass);
    }
    for (class, _) in sheet.known_classes() {
        if held.get(class.key).is_some_and(|subclass| is_part_of(typed, subclass)) {
            return Ok(Choice::NoSubclassOf(class.key));
        }
    }
    Err(msg!("edit-no-feature", typed = excerpt(typed)))
}

/// What `remove` with no more than a whole name takes away, other than an action or a spell.
pub(super) fn removal(typed: &str, sheet: &Sheet) -> Option<Choice> {
    let held = of_features(sheet.features().into_iter().map(|held| held.feature));
    if let Some(feature) = whole(typed, &held) {
        return Some(Choice::NoFeature(feature));
    }
    let held_origin = |kind| {
        whole(typed, &all_origins(sheet.edition, kind)).filter(|it| sheet.origins().contains(it))
    };
    if held_origin(OriginKind::Species).is_some() {
        return Some(Choice::NoSpecies);
    }
    if let Some(subclass) = held_origin(OriginKind::Subclass) {
        return subclass.class.map(Choice::NoSubclassOf);
    }
    let armor = whole(typed, &all_armor())?;
    if sheet.worn() == Some(armor) { Some(Choice::NoArmor) } else { None }
}

/// The names of its actions that are made with the weapon that is typed.
pub(super) fn weapons_named(typed: &str, sheet: &Sheet) -> Vec<String> {
    whole(typed, &all_weapons()).map(|kind| sheet.plain_weapons(kind)).unwrap_or_default()
}

/// For `dagger silvered`: the attack that the sheet already has, with that added to its make.
pub(super) fn remade(typed: &str, sheet: &Sheet) -> Option<Action> {
    let mut make = Make::default();
    let text = make.take(typed);
    if make == Make::default() || text.is_empty() || text.contains('+') {
        return None;
    }
    let attacks = || sheet.actions.iter().filter(|action| action.attack.is_some());
    let is_named = |action: &&Action| name::same(&Make::default().take(&action.name), &text);
    let of_kind = || {
        let kind = find(&text, &all_weapons()).ok()?;
        attacks().find(|action| sheet.weapon_kind(action).is_some_and(|it| it.name == kind.name))
    };
    let held = attacks().find(is_named).or_else(of_kind)?;
    Some(Action { make: held.make.and(make), ..held.clone() })
}
