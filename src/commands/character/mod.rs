//! A member's characters and their sheets: `/character`, `/counter`, `/use` and `/shortrest`.

mod choosing;
mod counters;
mod editing;
mod files;
mod making;
mod roster;
mod short_rest;
mod stored;
mod view;

use crate::framework::{Feature, On};

pub const FEATURE: Feature = Feature {
    commands: &[
        making::NEW,
        roster::USE,
        roster::LIST,
        view::SHOW,
        editing::EDIT,
        roster::DELETE,
        files::IMPORT,
        files::EXPORT,
        counters::ADD,
        counters::REMOVE,
        counters::USE,
        short_rest::SHORT_REST,
    ],
    controls: &[
        &On(making::pick),
        &On(making::open_skills),
        &On(making::start),
        &On(choosing::open),
        &On(choosing::pick),
        &On(roster::play),
        &On(roster::confirm_delete),
        &On(files::confirm),
        &On(short_rest::spend),
    ],
};
