//! How saves and defenses change damage before it lands.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::vitals::Loss;
use super::{Mortality, Vitals};

/// One of the SRD's types by its English name, or any other in its folded spelling.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct DamageType(pub String);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Defenses {
    pub resist: BTreeSet<DamageType>,
    pub vulnerable: BTreeSet<DamageType>,
    pub immune: BTreeSet<DamageType>,
}

/// Damage as it was dealt, summed by type.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredHit", into = "StoredHit")]
pub struct Hit {
    pub amounts: BTreeMap<Option<DamageType>, f64>,
    pub critical: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DamageStep {
    Saved,
    Immune,
    Resistant,
    Vulnerable,
}

/// The damage of one type, and what was left after each step that applied.
#[derive(Clone, Debug, PartialEq)]
pub struct Portion {
    pub kind: Option<DamageType>,
    pub dealt: f64,
    pub steps: Vec<(DamageStep, f64)>,
}

/// What a hit did.
#[derive(Clone, Debug, PartialEq)]
pub struct Wound {
    pub portions: Vec<Portion>,
    /// After saves and defenses, temporary hit points included.
    pub taken: f64,
    pub loss: Loss,
}

/// The defenses that one type of damage meets.
#[derive(Clone, Copy, Debug, Default)]
pub struct DefensesMet {
    pub is_immune: bool,
    pub is_resistant: bool,
    pub is_vulnerable: bool,
}

/// A list of pairs, since untyped damage could not be a key in JSON.
type StoredHit = (Vec<(Option<DamageType>, f64)>, bool);

impl From<StoredHit> for Hit {
    fn from((amounts, critical): StoredHit) -> Self {
        Self { amounts: amounts.into_iter().collect(), critical }
    }
}

impl From<Hit> for StoredHit {
    fn from(hit: Hit) -> Self {
        (hit.amounts.into_iter().collect(), hit.critical)
    }
}

impl Hit {
    pub fn of(kind: Option<DamageType>, amount: f64) -> Self {
        let mut hit = Self::default();
        hit.amounts.insert(kind, amount);
        hit
    }

    pub fn add(&mut self, more: Self) {
        self.critical |= more.critical;
        if self.amounts.is_empty() {
            self.amounts = more.amounts;
            return;
        }
        for (kind, amount) in more.amounts {
            *self.amounts.entry(kind).or_default() += amount;
        }
    }

    #[must_use]
    pub fn halved(mut self) -> Self {
        self.amounts.values_mut().for_each(|amount| *amount = DamageStep::Saved.apply(*amount));
        self
    }

    pub fn total(&self) -> f64 {
        self.amounts.values().sum()
    }
}

impl Portion {
    fn new(kind: Option<DamageType>, dealt: f64, has_saved: bool, guard: DefensesMet) -> Self {
        let mut portion = Self { kind, dealt, steps: Vec::new() };
        for (step, applies) in [
            (DamageStep::Saved, has_saved),
            (DamageStep::Immune, guard.is_immune),
            (DamageStep::Resistant, !guard.is_immune && guard.is_resistant),
            (DamageStep::Vulnerable, !guard.is_immune && guard.is_vulnerable),
        ] {
            if applies {
                portion.steps.push((step, step.apply(portion.taken())));
            }
        }
        portion
    }

    pub fn taken(&self) -> f64 {
        self.steps.last().map_or(self.dealt, |&(_, left)| left)
    }
}

impl Defenses {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn against(&self, kind: Option<&DamageType>) -> DefensesMet {
        let is_in = |list: &BTreeSet<_>| kind.is_some_and(|kind| list.contains(kind));
        DefensesMet {
            is_immune: is_in(&self.immune),
            is_resistant: is_in(&self.resist),
            is_vulnerable: is_in(&self.vulnerable),
        }
    }
}

impl DamageStep {
    fn apply(self, amount: f64) -> f64 {
        match self {
            Self::Saved | Self::Resistant => (amount / 2.0).floor(),
            Self::Immune => 0.0,
            Self::Vulnerable => amount * 2.0,
        }
    }
}

impl Vitals {
    /// Takes a hit. `guard` gives the defenses that each of its types meets, given the amount of it.
    pub fn suffer(
        &mut self,
        hit: &Hit,
        has_saved: bool,
        mut guard: impl FnMut(Option<&DamageType>, f64) -> DefensesMet,
        mortality: Mortality,
    ) -> Wound {
        let portion = |(kind, &dealt): (&Option<DamageType>, &f64)| {
            Portion::new(kind.clone(), dealt, has_saved, guard(kind.as_ref(), dealt))
        };
        let portions: Vec<_> = hit.amounts.iter().map(portion).collect();
        let taken = portions.iter().fold(0.0, |sum, portion| sum + portion.taken());
        Wound { portions, taken, loss: self.lose(taken, hit.critical, mortality) }
    }
}

/// The DC of the concentration save that so much damage calls for.
pub fn concentration_dc(taken: f64, highest: u8) -> u8 {
    (taken / 2.0).floor().clamp(10.0, highest.into()) as u8
}
