//! A rule that is parsed once, shared, and stored as its text.

use std::fmt::Display;
use std::ops::Deref;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Storing the text keeps the model free to change: only the format has to keep opening.
#[derive(Debug, Default)]
pub struct Written<T>(Arc<T>);

impl<T> Written<T> {
    /// Whether the two are one, and not merely alike.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> From<T> for Written<T> {
    fn from(rule: T) -> Self {
        Self(Arc::new(rule))
    }
}

impl<T> Clone for Written<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Deref for Written<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// Equal when they are stored alike.
impl<T: PartialEq + Display> PartialEq for Written<T> {
    fn eq(&self, other: &Self) -> bool {
        self.is(other) || self.0 == other.0 || self.0.to_string() == other.0.to_string()
    }
}

impl<T: Display> Serialize for Written<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Written<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = String::deserialize(from)?;
        text.parse::<T>().map(Self::from).map_err(de::Error::custom)
    }
}
