//! The fixed words of the format, each listed once for reading and for writing.

use super::EntryKind;
use crate::rules::action::{Defense, Size, Timing};
use crate::rules::model::Twist;
use crate::rules::model::{
    Adjustment, Barred, Distance, Edge, Ends, Fact, Moment, Occasion, Quality, Role, Stat, State,
};
use crate::rules::sheet::Ability;

pub trait Word: Clone + PartialEq + 'static {
    const WORDS: &'static [(Self, &'static str)];

    fn read(text: &str) -> Option<Self> {
        Self::WORDS.iter().find(|(_, word)| *word == text).map(|(value, _)| value.clone())
    }

    /// The longest that `text` starts with, and what follows it.
    fn read_start(text: &str) -> Option<(Self, &str)> {
        let fitting = Self::WORDS.iter().filter_map(|(value, word)| {
            let rest = text.strip_prefix(word)?;
            (rest.is_empty() || rest.starts_with(' ')).then(|| (value.clone(), rest.trim_start()))
        });
        fitting.min_by_key(|(_, rest)| rest.len())
    }

    /// Empty for a value that has no fixed word.
    fn word(&self) -> &'static str {
        Self::WORDS.iter().find(|(value, _)| value == self).map_or("", |(_, word)| word)
    }
}

macro_rules! words {
    ($($type:ty { $($value:expr => $word:literal),* $(,)? })*) => {$(
        impl Word for $type {
            const WORDS: &'static [(Self, &'static str)] = &[$(($value, $word)),*];
        }
    )*};
}

words! {
    EntryKind {
        Self::Action => "action",
        Self::Spell => "spell",
        Self::Condition => "condition",
        Self::Trait => "trait",
    }
    Ability {
        Self::Str => "str",
        Self::Dex => "dex",
        Self::Con => "con",
        Self::Int => "int",
        Self::Wis => "wis",
        Self::Cha => "cha",
    }
    Timing {
        Self::Trait => "free",
        Self::Action => "action",
        Self::Bonus => "bonus action",
        Self::Reaction => "reaction",
        Self::Legendary => "legendary",
    }
    Occasion {
        Self::Hit => "hit",
        Self::Damaged => "damaged",
        Self::Hitting => "hitting",
        Self::Missed => "missed",
        Self::Missing => "missing",
        Self::FailingSave => "failing a save",
        Self::FailingCheck => "failing a check",
        Self::FoeSucceeds => "a foe succeeds",
        Self::AllyFails => "an ally fails",
        Self::AllyHit => "an ally is hit",
        Self::SpellCast => "a spell is cast",
        Self::FailingRoll => "failing a roll",
    }
    Distance { Self::Melee => "melee", Self::Ranged => "ranged" }
    Role { Self::You => "you", Self::Target => "target", Self::Source => "source" }
    Ends {
        Self::NextTurn(Role::Source, Edge::Start) => "until your next turn starts",
        Self::NextTurn(Role::Source, Edge::End) => "until your next turn ends",
        Self::NextTurn(Role::Target, Edge::Start) => "until its next turn starts",
        Self::NextTurn(Role::Target, Edge::End) => "until its next turn ends",
        Self::ThisTurn => "until this turn ends",
        Self::WhenRemoved => "until removed",
    }
    Moment {
        Self::Given => "gaining this",
        Self::Ending => "losing this",
        Self::Turn(Edge::Start) => "turn start",
        Self::Turn(Edge::End) => "turn end",
        Self::SourceTurn(Edge::Start) => "source turn start",
        Self::SourceTurn(Edge::End) => "source turn end",
        Self::Attacking => "attacking",
        Self::Hitting => "hitting",
        Self::Hit => "being hit",
        Self::Missed => "being missed",
        Self::Healed => "being healed",
        Self::SummonerHealed => "summoner being healed",
        Self::Missing => "missing",
        Self::NearlyHit => "nearly being hit",
        Self::Initiative => "initiative",
        Self::Healing => "healing another",
        Self::ShortRest => "short rest",
        Self::Felling => "felling",
        Self::Damaging => "dealing damage",
        Self::Casting => "casting",
        Self::Acting => "acting",
        Self::AimedAt => "being aimed at",
        Self::Targeted => "being targeted",
        Self::LongRest => "long rest",
        Self::Damaged => "damage",
        Self::TempHpCleared => "clearing temp hp",
        Self::OtherHarm => "other harm",
        Self::Dropping => "dropping",
        Self::Fallen => "falling",
        Self::AnotherDamaged => "damage to another",
        Self::AnotherFallen => "another falling",
    }
    Stat {
        Self::Attack => "attack",
        Self::Attacked => "attacked",
        Self::Damage => "damage",
        Self::Damaged => "damaged",
        Self::Save => "save",
        Self::DeathSave => "death save",
        Self::Concentration => "concentration",
        Self::Check => "check",
        Self::Initiative => "initiative",
        Self::Ac => "ac",
        Self::TargetSave => "target save",
        Self::Dc => "dc",
        Self::SaveDamage => "save damage",
        Self::Healing => "healing",
        Self::Healed => "healed",
        Self::MaxHp => "max hp",
        Self::Speed => "speed",
        Self::Size => "size",
    }
    Adjustment {
        Self::Advantage => "adv",
        Self::Disadvantage => "dis",
        Self::NoAdvantage => "no adv",
        Self::Fail => "fail",
        Self::Succeed => "succeed",
        Self::Critical => "crit",
        Self::Halve => "halve",
        Self::Evade => "evade",
        Self::HighestFace => "max",
        Self::SlotLevel => "+slot",
        Self::Reroll => "reroll",
        Self::RerollOnes => "reroll 1",
        Self::Glance => "glance",
        Self::Remind => "remind",
    }
    Defense { Self::Resist => "resist", Self::Vulnerable => "vulnerable", Self::Immune => "immune" }
    Barred {
        Self::Acting => "act",
        Self::Reacting => "react",
        Self::Actions => "take actions",
        Self::BonusActions => "take bonus actions",
        Self::AttackingTwice => "attack twice",
        Self::TempHp => "gain temp hp",
        Self::Casting => "cast",
        Self::Harming => "harm",
        Self::Healing => "regain hp",
        Self::BeingTargeted => "be targeted",
        Self::HidingFromSource => "hide from source",
        Self::ShortRests => "take short rests",
        Self::LongRests => "take long rests",
    }
    Twist {
        Self::OnSelf => "you",
        Self::OnlyOne => "only one",
        Self::NoConcentration => "no concentration",
        Self::NoTempHp => "no temp hp",
        Self::BeastOrHumanoid => "beast or humanoid",
    }
    State {
        Self::Hurt => "hurt",
        Self::Bloodied => "bloodied",
        Self::AlreadyBloodied => "already bloodied",
        Self::Down => "down",
        Self::Felled => "felled",
        Self::Dead => "dead",
        Self::First => "first",
        Self::EarlyAlly => "an early ally",
        Self::Nimble => "nimble",
        Self::Ally => "an ally",
        Self::OnSourcesSide => "on source's side",
        Self::Armored => "in armor",
        Self::Same(Role::You) => "you",
        Self::Same(Role::Source) => "source",
    }
    Size {
        Self::Tiny => "tiny",
        Self::Small => "small",
        Self::Medium => "medium",
        Self::Large => "large",
        Self::Huge => "huge",
        Self::Gargantuan => "gargantuan",
    }
    Quality {
        Self::Advantage => "advantage",
        Self::Disadvantage => "disadvantage",
        Self::Ranged => "ranged",
        Self::Proficient => "proficient",
        Self::Untrained => "untrained",
        Self::AttackRoll => "attack roll",
        Self::SavingThrow => "saving throw",
        Self::AbilityCheck => "ability check",
        Self::YourTurn => "your turn",
        Self::Cantrip => "cantrip",
        Self::OneAction => "one action",
        Self::AtFoe => "at a foe",
        Self::Magical => "magical",
        Self::FirstDamage => "first damage",
        Self::MatchingDice => "matching dice",
        Self::FirstWound => "first wound",
        Self::Untyped => "untyped",
        Self::FromNobody => "from nobody",
        Self::TimeIsUp => "time is up",
        Self::Critical => "critical",
        Self::Melee => "melee",
        Self::Spell => "spell",
    }
    Fact {
        Self::Darkness => "darkness",
        Self::Underwater => "underwater",
        Self::InAura => "in aura",
        Self::Near => "near",
        Self::Within15Feet => "within 15 feet",
        Self::NearRider => "near rider",
        Self::EnchantedWeapon => "enchanted weapon",
        Self::NearConjured => "near conjured",
        Self::Sensed => "sensed",
        Self::OnHomePlane => "on home plane",
        Self::MetalArmor => "metal armor",
        Self::SourceInSight => "source in sight",
        Self::Sees => "seeing",
        Self::Seen => "seen",
        Self::AllyNear => "ally near",
        Self::Charging => "charging",
        Self::Sunlight => "sunlight",
        Self::BrightLight => "bright light",
        Self::RunningWater => "running water",
        Self::Surprised => "surprised",
        Self::YetToAct => "yet to act",
        Self::AllyInSight => "ally in sight",
        Self::NonmagicalAttack => "nonmagical attack",
        Self::Silvered => "silvered",
        Self::IsSource => "facing source",
        Self::Qualifies => "qualifying",
    }
}

pub const SHAPES: [&str; 9] =
    ["circle", "cone", "cube", "cylinder", "emanation", "line", "sphere", "square", "wall"];
