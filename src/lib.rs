//! Dice that are never silently misread, exact odds, and hit points that follow the rules.

pub mod dice;

mod chart;

mod i18n;

mod ids;

mod reply;

mod request;

mod config;

mod logging;
