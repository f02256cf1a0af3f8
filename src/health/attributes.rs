//! Health and MaxHealth, and the rules that hold between them.

/// Health and MaxHealth.
///
/// MaxHealth is at least 1, Health lies in `0..=MaxHealth`, and both are finite, whatever the
/// setters are given. The default is 100 of 100.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AttributeSet {
    health: f64,
    max_health: f64,
}

/// The ratio given to [`AttributeSet::init`] was not above 0, so it could not mean "alive".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a health ratio must be above 0")]
#[non_exhaustive]
pub struct InitError;

impl Default for AttributeSet {
    fn default() -> Self {
        Self { health: 100.0, max_health: 100.0 }
    }
}

impl AttributeSet {
    /// At full health, with `max_health` taken as [`set_max_health`](Self::set_max_health) takes it.
    pub fn new(max_health: f64) -> Self {
        let mut attributes = Self::default();
        attributes.set_max_health(max_health);
        attributes
    }

    /// Makes it alive, with Health at MaxHealth × `health_ratio`. A ratio above 1 means full.
    ///
    /// A richer type extends this by calling it first, and resetting its own state on success:
    ///
    /// ```
    /// use hitdice::health::{AttributeSet, InitError};
    ///
    /// struct Mage {
    ///     attributes: AttributeSet,
    ///     mana: f64,
    /// }
    ///
    /// impl Mage {
    ///     fn init(&mut self, health_ratio: f64) -> Result<(), InitError> {
    ///         self.attributes.init(health_ratio)?;
    ///         self.mana = 10.0;
    ///         Ok(())
    ///     }
    /// }
    ///
    /// let mut mage = Mage { attributes: AttributeSet::new(30.0), mana: 0.0 };
    /// mage.init(0.5)?;
    /// assert_eq!((mage.attributes.health(), mage.mana), (15.0, 10.0));
    /// # Ok::<(), InitError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the ratio is 0 or less, or NaN. Nothing changes then.
    pub fn init(&mut self, health_ratio: f64) -> Result<(), InitError> {
        if health_ratio > 0.0 {
            self.health = self.max_health * health_ratio.min(1.0);
            Ok(())
        } else {
            Err(InitError)
        }
    }

    /// The current Health.
    pub fn health(&self) -> f64 {
        self.health
    }

    /// The most that Health can be.
    pub fn max_health(&self) -> f64 {
        self.max_health
    }

    /// Health / MaxHealth, from 0 to 1.
    pub fn health_ratio(&self) -> f64 {
        self.health / self.max_health
    }

    /// Whether Health is 0.
    pub fn is_dead(&self) -> bool {
        self.health == 0.0
    }

    /// Sets Health, clamped to `0..=MaxHealth`. NaN changes nothing.
    pub fn set_health(&mut self, health: f64) {
        if health > 0.0 {
            self.health = health.min(self.max_health);
        } else if health <= 0.0 {
            self.health = 0.0;
        }
    }

    /// Sets MaxHealth, to at least 1, and keeps the health ratio: the living stay alive and the
    /// dead stay dead. NaN and positive infinity change nothing.
    pub fn set_max_health(&mut self, max_health: f64) {
        if max_health.is_nan() || max_health == f64::INFINITY {
            return;
        }
        let max_health = max_health.max(1.0);
        if !self.is_dead() && max_health != self.max_health {
            // Multiplying first keeps whole results whole: 29 of 100 is exactly 58 of 200.
            let scaled = self.health * max_health / self.max_health;
            let is_full = self.health == self.max_health;
            let health = if is_full || scaled.is_infinite() {
                self.health_ratio() * max_health
            } else {
                scaled
            };
            self.health = health.clamp(f64::MIN_POSITIVE, max_health);
        }
        self.max_health = max_health;
    }
}
