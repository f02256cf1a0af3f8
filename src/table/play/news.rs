//! Tells a player once which class features their character has, if its sheet was stored without
//! any.

use crate::framework::Context;
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::records::{self, NotLoaded};
use crate::reply::Line;
use crate::table::display;

/// Only its own player is told, so that nobody else uses the news up.
pub fn of_features(cx: &mut Context, id: CreatureId) -> Result<Option<Line>, NotLoaded> {
    let key = records::sheet(cx.scope(), id);
    if id.player() != Some(cx.me()) || cx.store.read(&key, |it| it.knows_features)? {
        return Ok(None);
    }
    let mut features = cx.stored_profile(id)?.features();
    features.retain(|held| !held.feature.pages_at(held.level).is_empty());
    if features.is_empty() {
        return Ok(None);
    }
    cx.store.update(&key, |record| record.knows_features = true)?;
    let list = Text::join(features.iter().map(|held| display::action(held.feature.name)), ", ");
    Ok(Some(Line::aside(msg!("features-new", name = cx.label(id)?, list = list))))
}
