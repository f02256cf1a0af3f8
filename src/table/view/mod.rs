//! Wording: how creatures, rolls, fights and odds read, and who may see what.
//! Each module imports only from those above it.

pub mod chance;
pub mod counters;
pub mod imports;
pub mod levels;
pub mod purses;
pub mod statblock;
pub mod status;

pub mod forecast;
pub mod late;
pub mod waits;

pub mod board;
pub mod report;
pub mod rolling;

pub mod rolls;

pub mod events;

pub mod card;
pub mod resolution;
