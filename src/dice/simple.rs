//! The simple formula, `[count]d<sides>[+|-<modifier>]`.

/// Whether the dice are rolled once, or twice to keep one result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum RollType {
    /// Rolls once.
    #[default]
    Normal,
    /// Rolls twice and keeps the better result.
    Advantage,
    /// Rolls twice and keeps the worse result.
    Disadvantage,
}
