//! Hit points.
//!
//! ```
//! use hitdice::health::AttributeSet;
//!
//! let mut mira = AttributeSet::new(40.0);
//! mira.set_health(10.0);
//! mira.set_max_health(80.0);
//! assert_eq!(mira.health(), 20.0);
//!
//! mira.set_health(-5.0);
//! assert!(mira.is_dead());
//! ```

mod attributes;
mod damage;
#[cfg(test)]
mod tests;
mod vitals;

pub use attributes::{AttributeSet, InitError};
pub(crate) use damage::{DamageStep, DamageType, Defenses, Hit, Wound, concentration_dc};
pub(crate) use vitals::{DeathSave, Fallen, Keep, Life, Mortality, Vitals};
