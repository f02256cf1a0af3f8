//! Reads the changes of `/character edit` that name a choice: `species halfling`, `weapon maul +1`.

use std::sync::LazyLock;

use super::build::Training;
use super::choice::Choice;
use super::classes::translations;
use super::equipment::{self, ARMOR, ArmorKind, TOOLS, Tool, WeaponKind, words};
use super::features::{self, Feature, Origin, OriginKind};
use super::name;
use super::weapons::Wielded;
use super::written::plain;
use crate::i18n::{Locale, Message, Text, msg};
use crate::rules::action::{Action, Make};
use crate::rules::edition::Edition;
use crate::rules::names::{self, NameKind};
use crate::rules::sheet::Sheet;
use crate::rules::terms::{Names, excerpt, nearest};

/// The most that magic adds to a weapon or to armor.
pub(super) const MAX_MAGIC: u8 = 3;
/// A longer list is not worth showing in a refusal.
const MAX_NAMED: usize = 13;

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

/// Something that can be chosen, with its names. The first is the English one.
struct Named<T>(T, Vec<&'static str>);

fn named<T>(value: T, kind: NameKind, name: &'static str, others: &[&'static str]) -> Named<T> {
    let mut all = vec![name];
    all.extend(others);
    all.extend(names::french(kind, name));
    all.extend(translations(name).iter().map(String::as_str));
    Named(value, all)
}

fn whole<T: Copy>(typed: &str, all: &[Named<T>]) -> Option<T> {
    let key = names::key(typed);
    let is_english = |it: &&Named<T>| names::key(it.1[0]) == key;
    let is_other = |it: &&Named<T>| it.1.iter().any(|name| names::key(name) == key);
    all.iter().find(is_english).or_else(|| all.iter().find(is_other)).map(|it| it.0)
}

/// By a whole name, or by the starts of words that fit only one.
fn find<T: Copy>(typed: &str, all: &[Named<T>]) -> Result<T, Message> {
    if let Some(found) = whole(typed, all) {
        return Ok(found);
    }
    let starts = words(typed);
    let fits = |name: &&str| {
        let words = words(name);
        starts.iter().all(|start| words.iter().any(|word| word.starts_with(start)))
    };
    let mut fitting: Vec<&Named<T>> = Vec::new();
    for each in all.iter().filter(|it| it.1.iter().any(fits)) {
        if fitting.iter().all(|other| other.1[0] != each.1[0]) {
            fitting.push(each);
        }
    }
    let list = |all: Vec<&Named<T>>| Text::join(all.iter().take(MAX_NAMED).map(|it| it.1[0]), ", ");
    let near = nearest(typed, all.iter().flat_map(|it| it.1.iter().copied()));
    let typed = excerpt(typed);
    match (&fitting[..], near) {
        _ if starts.is_empty() => Err(msg!("edit-choice-missing", names = list(fitting))),
        ([only], _) => Ok(only.0),
        ([], Some(name)) => Err(msg!("edit-choice-near", typed = typed, name = name)),
        ([], None) if all.len() <= MAX_NAMED => {
            Err(msg!("edit-choice-among", typed = typed, names = list(all.iter().collect())))
        }
        ([], None) => Err(msg!("edit-choice-unknown", typed = typed)),
        _ => Err(msg!("test-ambiguous", typed = typed, names = list(fitting))),
    }
}

fn all_weapons() -> Vec<Named<&'static WeaponKind>> {
    equipment::weapons(Edition::default())
        .iter()
        .map(|kind| named(kind, NameKind::Weapon, kind.name, &[]))
        .collect()
}

fn all_armor() -> Vec<Named<&'static ArmorKind>> {
    let short = |kind: &ArmorKind| [kind.name.trim_end_matches(" Armor")];
    ARMOR.iter().map(|kind| named(kind, NameKind::Armor, kind.name, &short(kind))).collect()
}

fn all_origins(edition: Edition, kind: OriginKind) -> Vec<Named<&'static Origin>> {
    features::of_kind(edition, kind)
        .map(|it| named(it, NameKind::Species, it.name, &it.aliases))
        .collect()
}

fn of_features(all: impl Iterator<Item = &'static Feature>) -> Vec<Named<&'static Feature>> {
    all.map(|it| named(it, NameKind::Mastery, it.name, &it.aliases)).collect()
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
    let without_hands = BOTH_HANDS.iter().find_map(|word| lower.strip_suffix(word.as_str()));
    // Some French names end in those words.
    let is_whole = whole(&text, &all_weapons()).is_some();
    let without_hands = if is_whole { None } else { without_hands };
    let name = without_hands.unwrap_or(&text);
    if name.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let found = find(name, &all_weapons());
    if found.is_err() && typed.contains('+') {
        return None;
    }
    let is_in_both_hands = without_hands.is_some();
    Some(found.map(|kind| Choice::Weapon(Wielded { kind, magic, make, is_in_both_hands })))
}

fn tool(typed: &str) -> Result<&'static Tool, Message> {
    match Tool::read(typed) {
        Some((tool, "")) => Ok(tool),
        _ => find(typed, &Vec::from_iter(TOOLS.iter().map(|it| Named(it, vec![it.name])))),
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
            Self::Subclass => Choice::NoSubclass,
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

/// What `remove` with no more than a whole name takes away, other than an action or a spell.
pub(super) fn removal(typed: &str, sheet: &Sheet) -> Option<Choice> {
    let held = of_features(sheet.features().into_iter().map(|held| held.feature));
    let is_held = |kind| {
        whole(typed, &all_origins(sheet.edition, kind))
            .is_some_and(|it| sheet.origins().contains(&it))
    };
    if let Some(feature) = whole(typed, &held) {
        Some(Choice::NoFeature(feature))
    } else if is_held(OriginKind::Species) {
        Some(Choice::NoSpecies)
    } else if is_held(OriginKind::Subclass) {
        Some(Choice::NoSubclass)
    } else {
        whole(typed, &all_armor()).filter(|it| sheet.worn() == Some(it)).map(|_| Choice::NoArmor)
    }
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
