//! What several features share.
//! Each module imports only from those above it.

pub mod controls;
pub mod display;

pub mod offers;

pub mod state;

pub mod view;

pub mod input;

pub mod play;
