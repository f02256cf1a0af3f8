//! Playing: damage, conditions, checks, attacks, spells and turns.
//! Each module imports only from those above it.

pub mod edit;

pub mod conditions;
pub mod damage;

pub mod checks;
pub mod spells;

pub mod actions;

pub mod resolution;

pub mod amendments;
pub mod turns;
