//! Playing: reading what is to be done, having it resolved, and answering with what happened.
//! Each module imports only from those above it.

pub mod buttons;
pub mod checks;
pub mod orders;
mod remainder;
pub mod spells;

pub mod actions;
pub mod answers;
pub mod menu;

pub mod panel;
pub mod resolving;

pub mod amendments;
pub mod edit;
pub mod turns;
