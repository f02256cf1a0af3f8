//! The spells that last in a fight, for a spell that ends one of them.

use crate::framework::{Context, Stop, refuse};
use crate::i18n::msg;
use crate::ids::CreatureId;
use crate::records::NotLoaded;
use crate::rules::creature::CONCENTRATING;
use crate::table::display;
use crate::table::play::actions;

/// One casting that can be dispelled.
pub struct Lasting {
    pub spell: String,
    /// Whoever concentrates on it, or else bears it.
    pub holder: CreatureId,
}

/// The spells that last on the creatures that the table can see.
pub fn lasting(cx: &mut Context) -> Result<Vec<Lasting>, NotLoaded> {
    let present = actions::present(cx)?;
    let mut all: Vec<Lasting> = Vec::new();
    for &holder in &present {
        for (key, condition) in cx.creature(holder)?.conditions.0 {
            let is_anothers =
                key != CONCENTRATING && condition.held_by.is_some_and(|it| present.contains(&it));
            if let Some(page) = condition.lasting_spell(&key)
                && !is_anothers
                && !all.iter().any(|it| it.holder == holder && it.spell == page.name())
            {
                all.push(Lasting { spell: page.name().to_owned(), holder });
            }
        }
    }
    Ok(all)
}

/// Whom to aim at to end a spell. `None` if several have it.
pub fn holder_of(cx: &mut Context, spell: &str) -> Result<Option<CreatureId>, Stop> {
    let mut all = lasting(cx)?;
    all.retain(|it| it.spell == spell);
    match &all[..] {
        [] => refuse(msg!("spell-not-lasting", name = display::action(spell))),
        [only] => Ok(Some(only.holder)),
        _ => Ok(None),
    }
}
