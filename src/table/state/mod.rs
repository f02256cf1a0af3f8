//! Loading and saving: creatures, characters and fights, and who may change them.
//! Each module imports only from those above it.

mod context;

pub mod characters;

pub mod access;

pub mod purses;
pub mod scene;

pub mod tallies;
pub mod waiting;

pub mod change;
pub mod undo;

pub mod collections;

pub mod own_monsters;
pub mod own_spells;
pub mod replay;

pub mod fights;

pub use context::press_once;
