//! Wording: how creatures, rolls, fights and odds read, and who may see what.
//! Each module imports only from those above it.

pub mod chance;
pub mod counters;
pub mod statblock;
pub mod status;

pub mod board;
pub mod late;
pub mod report;
pub mod rolling;
pub mod waits;

pub mod rolls;

pub mod events;

pub mod resolution;
