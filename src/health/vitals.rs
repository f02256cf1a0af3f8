//! An [`AttributeSet`] with temporary hit points and what happens at 0.

use serde::{Deserialize, Serialize};

use super::{AttributeSet, InitError};

/// Less than this is displayed as nothing, so damage does not leave it behind.
const LEAST_SHOWN: f64 = 0.005;
/// How far a sum of fractional hit points may be off.
const ROUNDING_ERROR: f64 = 1e-9;

/// What 0 Health means for a creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mortality {
    /// The basic rules: dead, until healed.
    Revivable,
    /// A player under the 5e rules.
    DeathSaves,
    /// A monster under the 5e rules.
    Final,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Life {
    Up,
    /// At 0 under the basic rules.
    Dead,
    Fallen(Fallen),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fallen {
    Dying { successes: u8, failures: u8 },
    Stable,
    Slain,
}

impl Fallen {
    const FRESH: Self = Self::Dying { successes: 0, failures: 0 };

    /// Three failures kill, and three successes make it stable.
    fn after(self, more_successes: u8, more_failures: u8) -> Self {
        let (successes, failures) = match self {
            Self::Dying { successes, failures } => (successes, failures),
            Self::Stable => (0, 0),
            Self::Slain => return Self::Slain,
        };
        match (successes + more_successes, failures + more_failures) {
            (_, 3..) => Self::Slain,
            (3.., _) => Self::Stable,
            (successes, failures) => Self::Dying { successes, failures },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeathSave {
    NaturalOne,
    Failure,
    Success,
    NaturalTwenty,
}

impl DeathSave {
    pub const DC: i64 = 10;
}

/// What stays the same when MaxHealth changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Keep {
    Ratio,
    Damage,
    Current,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredVitals", into = "StoredVitals")]
pub struct Vitals {
    attributes: AttributeSet,
    temp: f64,
    /// `None` above 0 Health, and at 0 until a death save, a hit or first aid changes something.
    fallen: Option<Fallen>,
    /// Its own HP, while `attributes` are those of a form.
    beneath: Option<AttributeSet>,
}

/// Where damage went.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Loss {
    pub from_temp: f64,
    pub failures: u8,
    pub kills_outright: bool,
    /// What was left for its own HP, if the damage used up a form's.
    pub carried_over: Option<f64>,
}

impl Vitals {
    pub fn new(max_health: f64) -> Self {
        Self { attributes: AttributeSet::new(max_health), ..Self::default() }
    }

    pub fn attributes(&self) -> &AttributeSet {
        &self.attributes
    }

    pub fn health(&self) -> f64 {
        self.attributes.health()
    }

    pub fn max_health(&self) -> f64 {
        self.attributes.max_health()
    }

    pub fn temp(&self) -> f64 {
        self.temp
    }

    /// Its own HP, while it has a form's in their place.
    pub fn beneath(&self) -> Option<&AttributeSet> {
        self.beneath.as_ref()
    }

    pub fn own_max_health(&self) -> f64 {
        self.beneath.unwrap_or(self.attributes).max_health()
    }

    /// Puts a form's HP in place of its own, until they are used up. Does nothing at 0 Health.
    pub fn take_form(&mut self, max_health: f64) {
        if !self.attributes.is_dead() {
            self.beneath.get_or_insert(self.attributes);
            self.attributes = AttributeSet::new(max_health);
        }
    }

    pub fn leave_form(&mut self) {
        self.attributes = self.beneath.take().unwrap_or(self.attributes);
    }

    pub fn life(&self, mortality: Mortality) -> Life {
        match mortality {
            _ if !self.attributes.is_dead() => Life::Up,
            Mortality::Revivable => Life::Dead,
            Mortality::DeathSaves => Life::Fallen(self.fallen.unwrap_or(Fallen::FRESH)),
            Mortality::Final => Life::Fallen(Fallen::Slain),
        }
    }

    pub fn is_slain(&self, mortality: Mortality) -> bool {
        self.life(mortality) == Life::Fallen(Fallen::Slain)
    }

    pub fn is_dying(&self, mortality: Mortality) -> bool {
        matches!(self.life(mortality), Life::Fallen(Fallen::Dying { .. }))
    }

    pub fn init(&mut self, health_ratio: f64) -> Result<(), InitError> {
        let mut own = self.beneath.unwrap_or(self.attributes);
        own.init(health_ratio)?;
        self.attributes = own;
        self.beneath = None;
        self.temp = 0.0;
        self.fallen = None;
        Ok(())
    }

    /// Any Health above 0 brings back even the slain.
    pub fn set_health(&mut self, health: f64) {
        self.attributes.set_health(health);
        if self.attributes.is_dead() {
            self.leave_form();
        } else {
            self.fallen = None;
        }
    }

    /// Changes the maximum of both its own HP and a form's. A higher maximum heals nothing.
    pub fn change_max_health(&mut self, gain: f64) {
        for hp in self.beneath.iter_mut().chain([&mut self.attributes]) {
            Self::set_max_of(hp, hp.max_health() + gain, Keep::Current);
        }
    }

    /// Sets the maximum of its own HP, even while it has a form's.
    pub fn set_max_health(&mut self, max_health: f64, keep: Keep) {
        Self::set_max_of(self.beneath.as_mut().unwrap_or(&mut self.attributes), max_health, keep);
    }

    fn set_max_of(hp: &mut AttributeSet, max_health: f64, keep: Keep) {
        let before = *hp;
        hp.set_max_health(max_health);
        match keep {
            _ if before.is_dead() => {}
            Keep::Ratio => {}
            Keep::Damage => {
                let kept = hp.max_health() - (before.max_health() - before.health());
                // A lower maximum does not bring anyone down to 0.
                hp.set_health(if kept < LEAST_SHOWN { before.health().min(1.0) } else { kept });
            }
            Keep::Current => hp.set_health(before.health()),
        }
    }

    /// Does nothing for the slain.
    pub fn heal(&mut self, amount: f64, mortality: Mortality) {
        if !self.is_slain(mortality) {
            self.set_health(self.health() + amount);
        }
    }

    /// Does nothing for the slain.
    pub fn rest(&mut self, mortality: Mortality) {
        if !self.is_slain(mortality) {
            self.set_health(self.max_health());
            if let Some(own) = &mut self.beneath {
                own.set_health(own.max_health());
            }
            self.clear_temp();
        }
    }

    /// Temporary hit points never add up: the higher amount stays.
    pub fn offer_temp(&mut self, amount: f64) {
        self.temp = self.temp.max(amount);
    }

    pub fn clear_temp(&mut self) {
        self.temp = 0.0;
    }

    /// Takes damage from its temporary HP, then from a form's, and then from its own.
    pub(super) fn lose(&mut self, amount: f64, critical: bool, mortality: Mortality) -> Loss {
        if amount <= 0.0 {
            return Loss::default();
        }
        let life_before = self.life(mortality);
        let mut loss = Loss { from_temp: self.temp.min(amount), ..Loss::default() };
        self.temp = zero_if_tiny(self.temp - loss.from_temp);
        let mut left = self.health() - (amount - loss.from_temp);
        if self.beneath.is_some() && left < LEAST_SHOWN {
            let excess = zero_if_tiny(-left);
            loss.carried_over = Some(excess);
            self.leave_form();
            left = self.health() - excess;
        }
        if amount > loss.from_temp {
            self.attributes.set_health(zero_if_tiny(left));
        }
        if mortality != Mortality::DeathSaves || life_before == Life::Fallen(Fallen::Slain) {
            return loss;
        }
        // Damage kills outright if what remains of it at 0 HP is at least the maximum.
        if -left >= self.max_health() - ROUNDING_ERROR {
            loss.kills_outright = true;
            self.fallen = Some(Fallen::Slain);
        } else if let Life::Fallen(fallen) = life_before {
            loss.failures = if critical { 2 } else { 1 };
            self.fallen = Some(fallen.after(0, loss.failures));
        }
        loss
    }

    /// Does nothing unless the creature is dying.
    pub fn death_save(&mut self, save: DeathSave) {
        let Life::Fallen(dying @ Fallen::Dying { .. }) = self.life(Mortality::DeathSaves) else {
            return;
        };
        match save {
            DeathSave::NaturalOne => self.fallen = Some(dying.after(0, 2)),
            DeathSave::Failure => self.fallen = Some(dying.after(0, 1)),
            DeathSave::Success => self.fallen = Some(dying.after(1, 0)),
            DeathSave::NaturalTwenty => self.set_health(1.0),
        }
    }

    /// Kills it at once, with no death saves.
    pub fn kill(&mut self) {
        self.leave_form();
        self.attributes.set_health(0.0);
        self.fallen = Some(Fallen::Slain);
    }

    /// Does nothing unless the creature is dying.
    pub fn stabilize(&mut self) {
        if self.is_dying(Mortality::DeathSaves) {
            self.fallen = Some(Fallen::Stable);
        }
    }
}

fn zero_if_tiny(amount: f64) -> f64 {
    if amount < LEAST_SHOWN { 0.0 } else { amount }
}

/// Keeps serde out of [`AttributeSet`]'s public face, and stored numbers within its rules.
#[derive(Serialize, Deserialize)]
struct StoredVitals {
    hp: f64,
    max: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    temp: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fallen: Option<Fallen>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    own: Option<OwnHp>,
}

#[derive(Serialize, Deserialize)]
struct OwnHp {
    hp: f64,
    max: f64,
}

impl From<Vitals> for StoredVitals {
    fn from(vitals: Vitals) -> Self {
        let temp = (vitals.temp > 0.0).then_some(vitals.temp);
        let own = vitals.beneath.map(|own| OwnHp { hp: own.health(), max: own.max_health() });
        Self { hp: vitals.health(), max: vitals.max_health(), temp, fallen: vitals.fallen, own }
    }
}

impl From<StoredVitals> for Vitals {
    fn from(stored: StoredVitals) -> Self {
        let mut vitals = Self { fallen: stored.fallen, ..Self::new(stored.max) };
        vitals.set_health(stored.hp);
        vitals.offer_temp(stored.temp.unwrap_or_default());
        vitals.beneath = stored.own.map(|OwnHp { hp, max }| {
            let mut own = AttributeSet::new(max);
            own.set_health(hp);
            own
        });
        vitals
    }
}
