//! Something that lasts: what it changes, what it sets off, and how it ends.

use serde::{Deserialize, Serialize};

use super::{Activity, Modifier, Note, Predicate, Role, Step, Written};
use crate::rules::sheet::Test;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Status {
    pub name: String,
    /// The book's conditions that come with it.
    pub includes: Vec<String>,
    pub modifiers: Vec<Modifier>,
    pub triggers: Vec<Trigger>,
    /// It ends when its bearer, or its source, gains one of these conditions.
    pub ended_by: Vec<(Role, String)>,
    /// How it ends if whoever gives it does not say.
    pub usual_end: Option<Ends>,
    /// In rounds. A rest that is as long ends it, even if no rounds are counted.
    pub lasts_at_most: Option<u32>,
    /// It has levels, from this one on. Giving it again adds as many.
    pub first_level: Option<u8>,
    /// Spending a counter of its name gives it.
    pub comes_with_use: bool,
    /// It is the rules' own note of something, and is never listed.
    pub is_quiet: bool,
    pub escape: Option<Escape>,
    /// What its bearer can do because of it.
    pub actions: Vec<Written<Activity>>,
    pub form: Option<Form>,
    /// Its bearer's allies have its modifiers too.
    pub is_aura: bool,
    /// As an aura, it stays on while its bearer is incapacitated but conscious.
    pub lasts_while_conscious: bool,
    /// What the bot does not apply of it.
    pub left: Vec<Note>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Escape {
    /// Without a DC it is a contest against its source's Athletics.
    pub dc: Option<i64>,
    /// Without one it is Athletics or Acrobatics, whichever is better.
    pub check: Option<Test>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Form {
    pub monster: String,
    /// Its bearer keeps its mental scores, its proficiencies and its features.
    pub keeps_mind: bool,
    /// Its bearer has the monster's HP and type. What those HP do not take is carried over.
    pub has_hp: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ends {
    /// After so many rounds, at the start of its source's turn. Given out of turn, it lasts for so
    /// many of its bearer's turns.
    After(u32),
    /// At the next such moment of this creature's. A turn that has begun is not the next.
    NextTurn(Role, Edge),
    /// With the turn that is going on, whoever has it.
    ThisTurn,
    /// It outlasts what gave it, as lying prone does.
    WhenRemoved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edge {
    Start,
    End,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trigger {
    pub on: Moment,
    pub is_once_a_turn: bool,
    pub when: Option<Predicate>,
    pub steps: Vec<Step>,
}

/// What happens to a status or its bearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    Given,
    Ending,
    Turn(Edge),
    SourceTurn(Edge),
    /// It has made an attack roll.
    Attacking,
    Hitting,
    Missing,
    /// An attack, or damage with no area, is meant for it. A `counter` step makes that fail.
    AimedAt,
    /// As `AimedAt`, but also for anything else harmful with no area that a foe means for it.
    Targeted,
    LongRest,
    /// Before the damage, when a `this` step can still make it a miss.
    NearlyHit,
    Hit,
    /// It has joined a fight.
    Initiative,
    /// It has brought another to 0 HP.
    Felling,
    /// It has dealt damage to another.
    Damaging,
    /// An attack has missed its bearer.
    Missed,
    /// A `heal` step has given its bearer HP.
    Healed,
    /// A `heal` step has given HP to whoever summoned its bearer.
    SummonerHealed,
    /// It has healed another.
    Healing,
    ShortRest,
    Casting,
    /// It takes an action or a reaction that is no attack.
    Acting,
    Damaged,
    /// Its temporary HP have been taken away by hand.
    TempHpCleared,
    /// Another has used something harmful on it that dealt no damage.
    OtherHarm,
    /// Damage has just brought it to 0 HP, which a `revive` step can still turn.
    Dropping,
    /// It has fallen to 0 HP, and stayed there.
    Fallen,
    /// Another creature has taken damage that the bearer did not deal.
    AnotherDamaged,
    AnotherFallen,
}

impl Status {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// The condition of its bearer's that turns an aura off.
    pub fn aura_stopped_by(&self) -> &'static str {
        if self.lasts_while_conscious { "unconscious" } else { "incapacitated" }
    }

    /// Whether its bearer matters to what happens between others.
    pub fn reaches_others(&self) -> bool {
        let watches =
            |it: &Trigger| matches!(it.on, Moment::AnotherDamaged | Moment::AnotherFallen);
        self.is_aura || self.triggers.iter().any(watches)
    }

    /// Whether it has nothing but its name.
    pub fn is_bare(&self) -> bool {
        *self == Self::named(self.name.as_str())
    }
}
