//! The weapons, armor and tools of the SRDs. `docs/srd.md` has the notice for these figures.

use super::translations::in_english;
use crate::i18n::Text;
use crate::rules::edition::{ByEdition, Edition};
use crate::rules::names::{self, NameKind};
use crate::rules::sheet::Ability::{self, Cha, Dex, Int, Str, Wis};
use crate::rules::terms::spelling;

#[derive(Debug, PartialEq, Eq)]
pub struct WeaponKind {
    pub name: &'static str,
    pub dice: &'static str,
    pub damage_type: &'static str,
    pub mastery: Option<&'static str>,
    pub is_monk_weapon: bool,
    /// `simple` or `martial`, `melee` or `ranged`, and then its properties.
    pub tags: Vec<&'static str>,
    /// Its dice in two hands.
    pub versatile: Option<&'static str>,
    /// Normal and long, in feet: `20/60`.
    pub range: Option<&'static str>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct ArmorKind {
    pub name: &'static str,
    pub ac: i32,
    /// `Some(0)` for heavy armor.
    pub max_dex: Option<i32>,
    /// It gives disadvantage on Stealth.
    pub is_noisy: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Tool {
    pub name: &'static str,
    /// The catalogue has `tool-{key}` and `words-tool-{key}`.
    pub key: &'static str,
    pub ability: Ability,
}

static WEAPONS: ByEdition<Vec<WeaponKind>> = ByEdition::new(|edition| {
    let list = match edition {
        Edition::Of2024 => include_str!("weapons.txt"),
        Edition::Of2014 => include_str!("2014/weapons.txt"),
    };
    list.lines().filter_map(WeaponKind::read).collect()
});

const fn armor(name: &'static str, ac: i32, max_dex: Option<i32>, is_noisy: bool) -> ArmorKind {
    ArmorKind { name, ac, max_dex, is_noisy }
}

pub static ARMOR: [ArmorKind; 12] = [
    armor("Padded Armor", 11, None, true),
    armor("Leather Armor", 11, None, false),
    armor("Studded Leather Armor", 12, None, false),
    armor("Hide Armor", 12, Some(2), false),
    armor("Chain Shirt", 13, Some(2), false),
    armor("Scale Mail", 14, Some(2), true),
    armor("Breastplate", 14, Some(2), false),
    armor("Half Plate Armor", 15, Some(2), true),
    armor("Ring Mail", 14, Some(0), true),
    armor("Chain Mail", 16, Some(0), true),
    armor("Splint Armor", 17, Some(0), true),
    armor("Plate Armor", 18, Some(0), true),
];

const fn tool(name: &'static str, key: &'static str, ability: Ability) -> Tool {
    Tool { name, key, ability }
}

pub static TOOLS: [Tool; 25] = [
    tool("Thieves' Tools", "thief", Dex),
    tool("Disguise Kit", "disguise", Cha),
    tool("Forgery Kit", "forgery", Dex),
    tool("Gaming Set", "game", Wis),
    tool("Herbalism Kit", "herbalism", Int),
    tool("Musical Instrument", "music", Cha),
    tool("Navigator's Tools", "navigator", Wis),
    tool("Poisoner's Kit", "poisoner", Int),
    tool("Alchemist's Supplies", "alchemist", Int),
    tool("Brewer's Supplies", "brewer", Int),
    tool("Calligrapher's Supplies", "calligrapher", Dex),
    tool("Carpenter's Tools", "carpenter", Str),
    tool("Cartographer's Tools", "cartographer", Wis),
    tool("Cobbler's Tools", "cobbler", Dex),
    tool("Cook's Utensils", "cook", Wis),
    tool("Glassblower's Tools", "glassblower", Int),
    tool("Jeweler's Tools", "jeweler", Int),
    tool("Leatherworker's Tools", "leatherworker", Dex),
    tool("Mason's Tools", "mason", Str),
    tool("Painter's Supplies", "painter", Wis),
    tool("Potter's Tools", "potter", Int),
    tool("Smith's Tools", "smith", Str),
    tool("Tinker's Tools", "tinker", Dex),
    tool("Weaver's Tools", "weaver", Dex),
    tool("Woodcarver's Tools", "woodcarver", Dex),
];

pub fn weapons(edition: Edition) -> &'static [WeaponKind] {
    WEAPONS.of(edition)
}

/// The words of a name, without letter case, accents and punctuation.
pub fn words(name: &str) -> Vec<String> {
    let name = spelling(name).replace('\'', "");
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_owned).collect()
}

/// Of those whose every word is in `text`, the one with the most words.
fn mentioned<T>(text: &str, all: impl Iterator<Item = (T, &'static str)>) -> Option<T> {
    let given = words(text);
    let is_given = |word: &str| given.iter().any(|it| it.eq_ignore_ascii_case(word));
    let fitting = all.filter(|(_, name)| name.split(' ').all(is_given));
    fitting.max_by_key(|(_, name)| name.split(' ').count()).map(|(found, _)| found)
}

impl WeaponKind {
    fn read(line: &'static str) -> Option<Self> {
        let columns: Vec<_> = line.split(" | ").collect();
        let [name, damage, mastery, tags, ..] = columns[..] else {
            return None;
        };
        let (dice, damage_type) = damage.split_once(' ')?;
        let after = |word| tags.split(", ").find_map(|tag| tag.strip_prefix(word));
        let words = tags.split(", ").filter_map(|tag| tag.split(' ').next());
        Some(Self {
            name,
            dice,
            damage_type,
            mastery: if mastery == "-" { None } else { Some(mastery) },
            is_monk_weapon: columns.get(4) == Some(&"monk"),
            tags: words.filter(|tag| *tag != "range").collect(),
            versatile: after("versatile "),
            range: after("range "),
        })
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        weapons(Edition::default()).iter().find(|kind| kind.name == name)
    }

    /// By its name without spaces, as Foundry has it.
    pub fn by_id(id: &str) -> Option<&'static Self> {
        weapons(Edition::default())
            .iter()
            .find(|kind| kind.name.replace(' ', "").eq_ignore_ascii_case(id))
    }

    /// What an attack such as `Flame Tongue Greatsword` or `Crossbow, Light` is made with.
    pub fn behind(name: &str) -> Option<&'static Self> {
        let english = in_english(name);
        let all = weapons(Edition::default()).iter().map(|kind| (kind, kind.name));
        if english.is_ascii()
            && let Some(kind) = mentioned(english, all)
        {
            return Some(kind);
        }
        Self::named(names::english(NameKind::Weapon, name)?)
    }

    /// With that edition's numbers, if it has such a weapon. The lookups by name give those of 2024.
    pub fn in_edition(&'static self, edition: Edition) -> &'static Self {
        weapons(edition).iter().find(|kind| kind.name == self.name).unwrap_or(self)
    }

    pub fn is(&self, tag: &str) -> bool {
        self.tags.contains(&tag)
    }

    /// `Topple (Maul)`
    pub fn with_mastery(&self) -> Text {
        let weapon = names::show(NameKind::Weapon, self.name);
        let mastery = self.mastery.map(|it| names::show(NameKind::Mastery, it));
        Text::from(mastery).then(" (").then(weapon).then(")")
    }
}

impl ArmorKind {
    pub fn is_metal(&self) -> bool {
        self.max_dex.is_some() && !self.name.starts_with("Hide")
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        ARMOR.iter().find(|kind| kind.name == name)
    }

    /// What an item such as `Mithral Half Plate` is.
    pub fn behind(name: &str) -> Option<&'static Self> {
        mentioned(name, ARMOR.iter().map(|kind| (kind, kind.name.trim_end_matches(" Armor"))))
    }

    pub fn is_heavy(&self) -> bool {
        self.max_dex == Some(0)
    }
}
