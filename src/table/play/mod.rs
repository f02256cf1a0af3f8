//! Playing: reading what is to be done, having it resolved, and answering with what happened.
//! Each module imports only from those above it.

pub mod arrivals;
pub mod checks;
pub mod forecasting;
mod remainder;
pub mod spells;

pub mod actions;
pub mod answers;
pub mod interrupts;
pub mod spell_menu;
pub mod summons;
pub mod zones;

pub mod menu;

mod amended;

pub mod orders;

pub mod buttons;
mod calls;
pub mod news;
pub mod panel;
pub mod resolving;

pub mod amendments;
pub mod edit;
pub mod turns;
