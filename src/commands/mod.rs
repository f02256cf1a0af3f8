//! The features. Each declares its own commands, buttons and menus, and none imports another.
//! A command is a plain function from a request to a reply: no `async`, no clock, no randomness of
//! its own, and no knowledge of any front end.

mod attack;
mod cast;
mod character;
mod combat;
mod condition;
mod data;
mod encounter;
mod help;
mod hp;
mod lookup;
mod loot;
mod luck;
mod monster;
mod odds;
mod offer;
mod orders;
mod party;
mod request;
mod roll;
mod saved;
mod settings;
mod spell;
#[cfg(test)]
mod tests;
mod undo;

use crate::framework::{CommandResult, Context, Features, Response};

/// Registration, help, the terminal and the command reference all follow this list.
pub const FEATURES: Features = Features(&[
    roll::FEATURE,
    saved::FEATURE,
    odds::FEATURE,
    luck::FEATURE,
    hp::FEATURE,
    undo::FEATURE,
    party::FEATURE,
    character::FEATURE,
    combat::FEATURE,
    encounter::FEATURE,
    monster::FEATURE,
    attack::FEATURE,
    cast::FEATURE,
    spell::FEATURE,
    request::FEATURE,
    orders::FEATURE,
    condition::FEATURE,
    lookup::FEATURE,
    loot::FEATURE,
    settings::FEATURE,
    data::FEATURE,
    help::FEATURE,
    offer::FEATURE,
]);

pub fn run(cx: &mut Context) -> CommandResult {
    let mut response = FEATURES.run(cx)?;
    if let Response::Reply(reply) = &mut response {
        reply.spare(cx.me());
    }
    Ok(response)
}
