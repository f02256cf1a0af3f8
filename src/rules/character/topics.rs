//! What there is to choose for a character, as lists to pick from.

use super::build::Training;
use super::choice::Choice;
use super::equipment::{self, ARMOR, TOOLS, WeaponKind};
use super::features::{self, Feature, OriginKind, Part};
use super::holding::Held;
use super::weapons::Wielded;
use super::{Class, Stat, spell_lists};
use crate::i18n::{Message, Text, fold, msg};
use crate::rules::action::Make;
use crate::rules::book;
use crate::rules::names::{self, NameKind};
use crate::rules::sheet::{Ability, MAX_SLOT_LEVEL, Sheet};
use crate::rules::terms::DAMAGE_TYPES;

/// The highest that a score increase takes a score.
const INCREASE_MOST: i32 = 20;
/// A feat from this level on takes the place of a score increase.
const GENERAL_FEAT_LEVEL: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    Weapons,
    Armor,
    Species,
    Subclass,
    Masteries,
    Increase,
    Style,
    Feats,
    /// Those of this feature.
    Options(&'static Feature),
    /// Of this level.
    Spells(u8),
    Tools,
}

/// One entry of a topic's list.
pub struct Offered {
    /// Its English name.
    pub key: &'static str,
    pub label: Text,
    pub detail: Text,
    pub is_picked: bool,
    does: Does,
}

/// What picking an entry does to the sheet.
enum Does {
    Choose { on_pick: Choice, on_drop: Choice },
    Wield(&'static WeaponKind),
    Raise(Ability),
    Learn,
}

impl Topic {
    /// A menu's id holds it, so it must not change.
    pub fn key(self) -> String {
        match self {
            Self::Weapons => "weapons".to_owned(),
            Self::Armor => "armor".to_owned(),
            Self::Species => "species".to_owned(),
            Self::Subclass => "subclass".to_owned(),
            Self::Masteries => "masteries".to_owned(),
            Self::Increase => "increase".to_owned(),
            Self::Style => "style".to_owned(),
            Self::Feats => "feats".to_owned(),
            Self::Options(feature) => names::key(feature.name),
            Self::Spells(level) => format!("spells{level}"),
            Self::Tools => "tools".to_owned(),
        }
    }

    pub fn name(self) -> Text {
        let name = match self {
            Self::Weapons => msg!("choose-weapons"),
            Self::Armor => msg!("choose-armor"),
            Self::Species => msg!("choose-species"),
            Self::Subclass => msg!("choose-subclass"),
            Self::Masteries => msg!("choose-masteries"),
            Self::Increase => msg!("choose-increase"),
            Self::Style => msg!("choose-style"),
            Self::Feats => msg!("choose-feats"),
            Self::Options(feature) => return feature.name.into(),
            Self::Spells(0) => msg!("choose-cantrips"),
            Self::Spells(level) => msg!("choose-spells", level = level),
            Self::Tools => msg!("choose-tools"),
        };
        name.into()
    }
}

impl Offered {
    fn new(key: &'static str, label: impl Into<Text>, is_picked: bool, does: Does) -> Self {
        Self { key, label: label.into(), detail: Text::default(), is_picked, does }
    }

    fn detailed(self, detail: impl Into<Text>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    /// Whether a sheet can have only one of its sort.
    fn is_exclusive(&self) -> bool {
        matches!(self.does, Does::Choose { on_pick: Choice::Armor(..) | Choice::Species(_), .. })
    }

    fn is_general_feat(&self) -> bool {
        let Does::Choose { on_pick: Choice::Feature(feat), .. } = self.does else { return false };
        feat.level >= GENERAL_FEAT_LEVEL
    }
}

impl Sheet {
    /// The topics in which it has anything to pick.
    pub fn topics(&self) -> Vec<Topic> {
        let mut all = vec![Topic::Weapons, Topic::Armor, Topic::Species, Topic::Subclass];
        all.extend([Topic::Masteries, Topic::Increase, Topic::Style]);
        let parents = self.features().into_iter().filter(|it| !it.feature.options.is_empty());
        all.extend(parents.map(|held| Topic::Options(held.feature)));
        all.extend((0..=MAX_SLOT_LEVEL).map(Topic::Spells));
        all.extend([Topic::Feats, Topic::Tools]);
        all.retain(|&topic| self.picks(topic) != Some(0) && !self.offered(topic).is_empty());
        all
    }

    /// How many may be picked. `None` where the sheet does not count them.
    pub fn picks(&self, topic: Topic) -> Option<usize> {
        Some(match topic {
            Topic::Species => 1,
            Topic::Subclass => self.offered(topic).len(),
            Topic::Masteries => usize::from(self.mastery_count()).max(self.build.masteries.len()),
            Topic::Increase if self.build.open_increases > 0 => 2,
            Topic::Increase => 0,
            Topic::Style => self.parts().iter().filter(|it| **it == Part::FightingStyle).count(),
            Topic::Options(feature) => self.held(feature).map_or(0, Held::picks),
            Topic::Weapons | Topic::Armor | Topic::Feats | Topic::Spells(_) | Topic::Tools => {
                return None;
            }
        })
    }

    /// Whether its level or its species has brought a pick that it has not made.
    pub fn is_open(&self, topic: Topic) -> bool {
        let picked = self.offered(topic).iter().filter(|it| it.is_picked).count();
        match topic {
            Topic::Species => self.build.species.is_none(),
            Topic::Subclass => self.picks(topic) > Some(self.build.subclasses.len()),
            _ => self.picks(topic) > Some(picked),
        }
    }

    /// What an edit would type for each entry that is not picked, for autocomplete.
    pub fn typed_choices(&self) -> Vec<Text> {
        let mut all = Vec::new();
        for topic in self.topics() {
            let word = match topic {
                Topic::Weapons => "weapon",
                Topic::Armor => "armor",
                Topic::Species => "species",
                Topic::Subclass => "subclass",
                Topic::Masteries => "mastery",
                Topic::Style | Topic::Feats => "feat",
                Topic::Options(_) => "feature",
                Topic::Tools => "tool",
                Topic::Increase | Topic::Spells(_) => continue,
            };
            let open = self.offered(topic).into_iter().filter(|it| !it.is_picked);
            all.extend(open.map(|it| match it.does {
                Does::Choose { on_pick: Choice::Shield, .. } => it.label,
                _ => Text::from(word).then(" ").then(it.label),
            }));
        }
        all
    }

    fn held(&self, feature: &Feature) -> Option<Held> {
        self.features().into_iter().find(|held| std::ptr::eq(held.feature, feature))
    }

    pub fn offered(&self, topic: Topic) -> Vec<Offered> {
        let level = self.level.unwrap_or(1);
        match topic {
            Topic::Weapons => {
                equipment::weapons(self.edition).iter().map(|it| self.weapon_entry(it)).collect()
            }
            Topic::Armor => self.armor_entries(),
            Topic::Species => self.species_entries(),
            Topic::Subclass => self.subclass_entries(),
            Topic::Masteries => self.mastery_entries(),
            Topic::Increase => self.increase_entries(),
            Topic::Style => {
                self.feature_entries(features::listed(self.edition, OriginKind::Styles), level)
            }
            Topic::Feats => {
                self.feature_entries(features::listed(self.edition, OriginKind::Feats), level)
            }
            Topic::Options(feature) => {
                let level = self.held(feature).map_or(0, |held| held.level);
                self.feature_entries(feature.options.iter(), level)
            }
            Topic::Spells(level) => self.spell_entries(level),
            Topic::Tools => self.tool_entries(),
        }
    }

    fn weapon_entry(&self, kind: &'static WeaponKind) -> Offered {
        let is_held = !self.plain_weapons(kind).is_empty();
        let label = names::show(NameKind::Weapon, kind.name);
        let dealt = [kind.dice.into(), DAMAGE_TYPES.display(kind.damage_type).unwrap_or_default()];
        Offered::new(kind.name, label, is_held, Does::Wield(kind)).detailed(Text::join(dealt, " "))
    }

    fn armor_entries(&self) -> Vec<Offered> {
        let mut all = Vec::new();
        for kind in &ARMOR {
            let does = Does::Choose { on_pick: Choice::Armor(kind, 0), on_drop: Choice::NoArmor };
            let label = names::show(NameKind::Armor, kind.name);
            let mut detail = Stat::Ac.name().then(" ").then(i64::from(kind.ac));
            if !kind.is_heavy() {
                detail = detail.then(" + ").then(Ability::Dex.short_name());
                detail.push(kind.max_dex.map(|most| format!(" (≤{most})")));
            }
            let is_worn = self.worn() == Some(kind);
            all.push(Offered::new(kind.name, label, is_worn, does).detailed(detail));
        }
        let does = Does::Choose { on_pick: Choice::Shield, on_drop: Choice::NoShield };
        let shield = Offered::new("Shield", msg!("sheet-shield"), self.build.has_shield, does);
        all.push(shield.detailed(Stat::Ac.name().then(" +2")));
        all
    }

    fn species_entries(&self) -> Vec<Offered> {
        let origins = self.origins();
        let entry = |it| {
            let does = Does::Choose { on_pick: Choice::Species(it), on_drop: Choice::NoSpecies };
            let label = names::show(NameKind::Species, it.name);
            Offered::new(it.name, label, origins.contains(&it), does)
        };
        features::of_kind(self.edition, OriginKind::Species).map(entry).collect()
    }

    fn subclass_entries(&self) -> Vec<Offered> {
        let origins = self.origins();
        let mut all = Vec::new();
        for (class, level) in self.known_classes() {
            let subclasses = features::of_kind(self.edition, OriginKind::Subclass);
            for it in subclasses.filter(|it| it.class == Some(class.key) && it.level() <= level) {
                let does = Does::Choose {
                    on_pick: Choice::Subclass(it),
                    on_drop: Choice::NoSubclassOf(class.key),
                };
                all.push(Offered::new(it.name, it.name, origins.contains(&it), does));
            }
        }
        all
    }

    /// Its own weapons come first.
    fn mastery_entries(&self) -> Vec<Offered> {
        let carried: Vec<_> = self.actions.iter().filter_map(|it| self.weapon_kind(it)).collect();
        let mut kinds: Vec<_> = equipment::weapons(self.edition).iter().collect();
        kinds.sort_by_key(|kind| !carried.contains(kind));
        let entry = |kind: &'static WeaponKind| {
            let does =
                Does::Choose { on_pick: Choice::Mastery(kind), on_drop: Choice::NoMastery(kind) };
            let is_picked = self.build.masteries.contains(kind.name);
            Offered::new(kind.name, names::show(NameKind::Weapon, kind.name), is_picked, does)
                .detailed(kind.mastery.map(|it| names::show(NameKind::Mastery, it)))
        };
        kinds.into_iter().map(entry).collect()
    }

    fn increase_entries(&self) -> Vec<Offered> {
        let abilities = Ability::ALL.into_iter().filter(|&it| self.score(it) < INCREASE_MOST);
        let entry = |it: Ability| {
            let label = it.name().then(" ").then(i64::from(self.score(it)));
            Offered::new(it.key(), label, false, Does::Raise(it))
        };
        abilities.map(entry).collect()
    }

    fn feature_entries(
        &self,
        all: impl Iterator<Item = &'static Feature>,
        level: u8,
    ) -> Vec<Offered> {
        let entry = |it: &'static Feature| {
            let does =
                Does::Choose { on_pick: Choice::Feature(it), on_drop: Choice::NoFeature(it) };
            Offered::new(it.name, it.name, self.build.chosen.contains(it.name), does)
        };
        // A score increase has a topic of its own.
        let fitting = all.filter(|it| it.level <= level && it.name != "Ability Score Improvement");
        fitting.map(entry).collect()
    }

    fn spell_entries(&self, level: u8) -> Vec<Offered> {
        let casts = |(class, own): &(&Class, u8)| level <= class.highest_spell(self.edition, *own);
        let classes = self.known_classes().filter(casts);
        let mut all: Vec<_> =
            classes.flat_map(|(it, _)| spell_lists::of(self.edition, it.key, level)).collect();
        for part in self.parts() {
            if let Part::Learns(name) = part
                && book::spell(self.edition, name)
                    .is_some_and(|it| it.activity().level == Some(level))
            {
                all.push(name);
            }
        }
        all.sort_unstable();
        all.dedup();
        let known: Vec<_> = self.spells.iter().map(|spell| fold(spell)).collect();
        let entry = |name| {
            let is_known = known.contains(&fold(name));
            Offered::new(name, names::show(NameKind::Spell, name), is_known, Does::Learn)
        };
        all.into_iter().map(entry).collect()
    }

    fn tool_entries(&self) -> Vec<Offered> {
        let entry = |tool| {
            let does = Does::Choose {
                on_pick: Choice::Tool(tool, Training::Proficient),
                on_drop: Choice::Tool(tool, Training::None),
            };
            let is_picked = self.build.tools.contains_key(tool.name);
            Offered::new(tool.name, tool.label(), is_picked, does)
        };
        TOOLS.iter().map(entry).collect()
    }

    /// Makes exactly those of `shown` picked whose keys are given.
    pub fn pick(
        &mut self,
        topic: Topic,
        shown: &[Offered],
        keys: &[String],
    ) -> Result<(), Message> {
        let is_wanted = |it: &Offered| keys.iter().any(|key| key == it.key);
        let added: Vec<_> = shown.iter().filter(|it| is_wanted(it) && !it.is_picked).collect();
        for dropped in shown.iter().filter(|it| it.is_picked && !is_wanted(it)) {
            // Going straight from one armor or species to the next keeps what else is in a total.
            let is_replaced = dropped.is_exclusive() && added.iter().any(|it| it.is_exclusive());
            if !is_replaced {
                self.drop_offered(dropped)?;
            }
        }
        // A score increase is 2 for one score, or 1 for each of two.
        let increase = if added.len() == 1 { 2 } else { 1 };
        for entry in &added {
            self.take_offered(entry, increase)?;
        }
        let increases_spent = match topic {
            Topic::Increase => added.len().min(1),
            Topic::Feats => added.iter().filter(|it| it.is_general_feat()).count(),
            _ => 0,
        };
        self.build.open_increases = self.build.open_increases.saturating_sub(increases_spent as u8);
        Ok(())
    }

    fn take_offered(&mut self, entry: &Offered, increase: i32) -> Result<(), Message> {
        match entry.does {
            Does::Choose { on_pick, .. } => self.choose(on_pick),
            Does::Wield(kind) => {
                let make = Make::default();
                self.choose(Choice::Weapon(Wielded {
                    kind,
                    magic: 0,
                    make,
                    is_in_both_hands: false,
                }))
            }
            Does::Learn => self.put_spell(entry.key.to_owned()),
            Does::Raise(ability) => {
                let raised = (self.score(ability) + increase).min(INCREASE_MOST);
                self.correct(Stat::Score(ability), raised);
                Ok(())
            }
        }
    }

    fn drop_offered(&mut self, entry: &Offered) -> Result<(), Message> {
        match entry.does {
            Does::Choose { on_drop, .. } => self.choose(on_drop)?,
            Does::Wield(kind) => {
                for name in self.plain_weapons(kind) {
                    self.remove_action(&name);
                }
            }
            Does::Learn => self.remove_spell(entry.key),
            Does::Raise(_) => {}
        }
        Ok(())
    }
}
