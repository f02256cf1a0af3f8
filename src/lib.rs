//! Dice that are never silently misread, exact odds, and hit points that follow the rules.
//!
//! The library's API is [`dice`] and [`health`]. The rest is the `hitdice` program: a Discord bot,
//! and the same commands in a terminal. Below, each module imports only from those above it;
//! `docs/architecture.md` follows one command through them.

// Plain values.
mod i18n;
mod ids;
mod reply;
mod request;

// Rules and pictures: no storage, no clock, no `async`.
mod chart;
pub mod dice;
pub mod health;
mod rules;

// What is stored, and the commands that read and change it: still no `async`.
mod records;

mod framework;

mod table;

mod commands;

// Storage, and the engine that runs commands against it.
mod store;

mod engine;

// Front ends, which only translate.
mod config;
mod discord;
mod logging;
mod terminal;

mod cli;

#[cfg(test)]
mod testing;

#[doc(hidden)]
pub use cli::main;
#[cfg(fuzzing)]
#[doc(hidden)]
pub use rules::{
    format::invariants::check_rule_text, homebrew::invariants::check_spell_file,
    invariants::check_import, monsters::invariants::check_stat_block,
};
