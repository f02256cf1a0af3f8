//! The steps that an activity or a trigger takes.

use super::{Amount, Cost, Ends, Modifier, Predicate, Role, Status, Written};
use crate::dice::Formula;
use crate::rules::action::Repeat;
use crate::rules::sheet::{Ability, Skill, Test};

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Attack(Attack),
    Save(Save),
    /// Damage steps that follow each other are rolled and dealt as one hit.
    Damage(Amount),
    Heal(Amount),
    TempHp(Amount),
    /// Brings back even the dead, with so many HP.
    Revive(Amount),
    Stabilize,
    /// Gives back what a short rest does. No time passes.
    ShortRest,
    Kill,
    /// Lowers the maximum HP.
    Drain(Amount),
    /// Adds to a count that starts again with each turn.
    Tally(Amount),
    Give(Gift),
    /// Ends a condition. With a role, it ends only where that creature gave it.
    End(String, Option<Role>),
    /// Ends those of these conditions whose sources pass the test.
    EndFrom(Vec<String>, Predicate),
    /// Takes one level off a condition.
    Ease(String),
    /// Ends spells up to this level, and higher ones on a check with this bonus.
    Dispel {
        level: u8,
        bonus: i32,
    },
    /// The spell that is being answered fails.
    Counter,
    /// Counters a spell up to this level, and a higher one on a check with this bonus.
    CounterUpTo {
        level: u8,
        bonus: i32,
    },
    Summon(Repeat),
    /// Rolls a total for the test `rolled at most`, or for [`Dc::Rolled`].
    Roll(Written<Formula>),
    /// In a trigger, ends the condition that has the trigger.
    EndThis,
    Regain(Cost),
    Spend(Cost),
    /// Gives uses back until so many are left.
    Refill(Cost),
    If {
        test: Predicate,
        then: Vec<Step>,
        otherwise: Vec<Step>,
    },
    /// The steps happen to another than the usual creature.
    To(Role, Vec<Step>),
    /// Changes the roll that is being answered.
    This(Modifier),
    /// Offers one of the creature's activities, for someone to pick its targets.
    Offer(String),
    /// Tells the table of something that the bot never tracks, such as movement.
    Remind(Note),
    /// Tells the table of a number or a condition that the bot does not apply.
    Leave(Note),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Attack {
    /// The d20 with its bonus.
    pub roll: Written<Formula>,
    pub distance: Distance,
    /// What it is made with, for effects such as a rage's.
    pub ability: Option<Ability>,
    /// An AC that was typed, which counts in place of the target's.
    pub ac: Option<i64>,
    pub hit: Vec<Step>,
    pub miss: Vec<Step>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Distance {
    #[default]
    Melee,
    Ranged,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Save {
    /// It may be a check too.
    pub test: Test,
    pub dc: Dc,
    /// A success takes half of the damage that `fail` begins with.
    pub is_half: bool,
    /// Modifiers to the save itself, such as advantage for some targets.
    pub edges: Vec<Modifier>,
    pub fail: Vec<Step>,
    pub pass: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dc {
    Fixed(i64),
    /// This number plus the damage that was just taken.
    PlusDamage(i64),
    /// The total of the last `roll` step.
    Rolled,
    /// The other creature's total on this check. A tie changes nothing.
    Contest(Test),
    /// All that follows the d20 and its bonus, as `/save` takes it: `adv dc 15`.
    Typed(String),
}

/// A condition to be given.
#[derive(Clone, Debug, PartialEq)]
pub struct Gift {
    /// Its name, and what it does beyond what the book has under that name.
    pub status: Written<Status>,
    /// Without one it ends with the activity.
    pub ends: Option<Ends>,
}

/// What the table has to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    /// A message of the catalogue, `note-{key}`, with its values.
    Known { key: String, values: Vec<String> },
    /// A table's own words.
    Own(String),
}

impl Step {
    /// The blocks of steps under it.
    pub fn blocks(&self) -> [&[Self]; 2] {
        match self {
            Self::Attack(attack) => [&attack.hit, &attack.miss],
            Self::Save(save) => [&save.fail, &save.pass],
            Self::If { then, otherwise, .. } => [then, otherwise],
            Self::To(_, steps) => [steps, &[]],
            _ => [&[], &[]],
        }
    }

    /// Each step, followed by those under it.
    pub fn flatten(steps: &[Self]) -> Vec<&Self> {
        fn add<'s>(steps: &'s [Step], all: &mut Vec<&'s Step>) {
            for step in steps {
                all.push(step);
                let [first, second] = step.blocks();
                add(first, all);
                add(second, all);
            }
        }
        let mut all = Vec::new();
        add(steps, &mut all);
        all
    }

    /// The first step that `is_it` accepts, in the order of [`Step::flatten`].
    pub fn find<'s>(steps: &'s [Self], is_it: &dyn Fn(&Self) -> bool) -> Option<&'s Self> {
        for step in steps {
            if is_it(step) {
                return Some(step);
            }
            let [first, second] = step.blocks();
            if let Some(found) = Self::find(first, is_it).or_else(|| Self::find(second, is_it)) {
                return Some(found);
            }
        }
        None
    }

    /// Whether `is_it` accepts any of these steps, at any depth.
    pub fn any(steps: &[Self], is_it: &dyn Fn(&Self) -> bool) -> bool {
        Self::find(steps, is_it).is_some()
    }

    pub fn affects_target(&self) -> bool {
        match self {
            Self::Remind(_) | Self::Leave(_) | Self::Offer(_) | Self::Summon(_) => false,
            Self::To(Role::You, _) | Self::Roll(_) => false,
            Self::If { then, otherwise, .. } => {
                then.iter().chain(otherwise).any(Self::affects_target)
            }
            _ => true,
        }
    }

    /// It is damage, or an `if` with nothing but damage in it.
    pub fn is_damage(&self) -> bool {
        match self {
            Self::Damage(_) => true,
            Self::If { then, otherwise, .. } => then.iter().chain(otherwise).all(Self::is_damage),
            _ => false,
        }
    }
}

impl Attack {
    /// An attack from which nothing follows yet.
    pub fn new(roll: Formula, distance: Distance) -> Self {
        Self {
            roll: roll.into(),
            distance,
            ability: None,
            ac: None,
            hit: Vec::new(),
            miss: Vec::new(),
        }
    }
}

impl Save {
    /// A save from which nothing follows yet.
    pub fn new(test: Test, dc: Dc) -> Self {
        Self { test, dc, is_half: false, edges: Vec::new(), fail: Vec::new(), pass: Vec::new() }
    }

    /// Its target resists with Athletics, or with Acrobatics if that is better.
    pub fn contest(other: Test) -> Self {
        Self::new(Test::Skill(Skill::Athletics), Dc::Contest(other))
    }
}

impl Gift {
    /// A condition that does only what the book has under its name.
    pub fn named(name: &str) -> Self {
        Self { status: Status::named(name).into(), ends: None }
    }
}

impl Note {
    /// A message of the catalogue that takes no values.
    pub fn plain(key: &str) -> Self {
        Self::with(key, [])
    }

    pub fn with(key: &str, values: impl Into<Vec<String>>) -> Self {
        Self::Known { key: key.to_owned(), values: values.into() }
    }
}
