//! What a game's roll takes, declared as data.

use std::collections::BTreeMap;
use std::fmt;

use crate::dice::MAX_DICE;

/// Any modifier, skill or target.
const MAX_NUMBER: i64 = 1_000;

#[derive(Debug)]
pub struct Param {
    pub name: &'static str,
    pub kind: ParamKind,
    /// The keys of the lists of words that name it, in every language.
    pub words: &'static [&'static str],
    pub least: i64,
    pub most: i64,
    pub counts_dice: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub enum ParamKind {
    /// The number that must follow the game's name. Without a modifier, `+1` adds to it.
    First,
    /// The sides of the die that must follow the game's name.
    Die,
    /// `+2`, which may be left out.
    Modifier,
    /// A word and a number.
    Named,
    /// A word, and a number that is 1 if it is left out.
    Counted,
    Flag,
    /// A flag that takes the place of any other such flag.
    Choice,
}

pub const MODIFIER: Param = Param::new("modifier", ParamKind::Modifier, &[]).from(-MAX_NUMBER);
pub const TARGET: Param =
    Param::new("vs", ParamKind::Named, &["words-target", "words-game-target"]).from(-MAX_NUMBER);
pub const ADVANTAGE: Param = Param::new("adv", ParamKind::Flag, &["words-advantage"]);
pub const DISADVANTAGE: Param = Param::new("dis", ParamKind::Flag, &["words-disadvantage"]);
pub const SKILL: Param = Param::new("skill", ParamKind::First, &[]);
pub const POOL: Param = Param::new("pool", ParamKind::First, &[]).of_dice();

impl Param {
    pub const fn new(name: &'static str, kind: ParamKind, words: &'static [&'static str]) -> Self {
        Self { name, kind, words, least: 0, most: MAX_NUMBER, counts_dice: false }
    }

    pub const fn from(self, least: i64) -> Self {
        Self { least, ..self }
    }

    pub const fn up_to(self, most: i64) -> Self {
        Self { most, ..self }
    }

    /// It is a number of dice.
    pub const fn of_dice(self) -> Self {
        Self { counts_dice: true, ..self.up_to(MAX_DICE as i64) }
    }

    pub fn print(&self, args: &Args, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { name, kind, .. } = self;
        match (kind, args.get(self)) {
            (ParamKind::Modifier, _) if args.follows_die => match args.number(self) {
                0 => Ok(()),
                modifier => write!(f, "{modifier:+}"),
            },
            (ParamKind::Modifier, _) => write!(f, " {:+}", args.number(self)),
            (_, None) => Ok(()),
            (ParamKind::First, Some(number)) => write!(f, " {number}"),
            (ParamKind::Die, Some(sides)) => write!(f, " d{sides}"),
            (ParamKind::Named | ParamKind::Counted, Some(number)) => write!(f, " {name} {number}"),
            (ParamKind::Flag | ParamKind::Choice, Some(_)) => write!(f, " {name}"),
        }
    }
}

/// What was given for a game's parameters.
#[derive(Clone, Debug, Default)]
pub struct Args {
    pub values: BTreeMap<&'static str, i64>,
    /// The modifier is written as part of a die: `d8+1`.
    pub follows_die: bool,
    /// After its dice, the roll goes on to push them.
    pub is_pushed: bool,
}

impl Args {
    pub fn get(&self, param: &Param) -> Option<i64> {
        self.values.get(param.name).copied()
    }

    /// 0 if it was left out, and 1 for a flag.
    pub fn number(&self, param: &Param) -> i64 {
        self.get(param).unwrap_or(0)
    }

    pub fn has(&self, param: &Param) -> bool {
        self.get(param).is_some()
    }

    /// 1 for advantage, -1 for disadvantage, and 0 for neither or both.
    pub fn edge(&self) -> i64 {
        self.number(&ADVANTAGE) - self.number(&DISADVANTAGE)
    }

    /// How many dice its pools hold.
    pub fn dice(&self, params: &[Param]) -> i64 {
        let pools = params.iter().filter(|param| param.counts_dice);
        pools.map(|pool| self.number(pool).abs()).sum()
    }
}
