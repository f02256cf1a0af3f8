//! A parsed formula.

use super::ast::Part;

/// Anything that `/roll` takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    pub(super) parts: Vec<Part>,
    pub(super) secret: bool,
}

impl Formula {
    pub(crate) fn parts(&self) -> &[Part] {
        &self.parts
    }
}
