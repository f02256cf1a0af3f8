//! Dice that are never silently misread, exact odds, and hit points that follow the rules.

mod i18n;

mod ids;

mod reply;

mod request;
