//! The spells that GMs have imported. [`Context::spellbook`] has their rules.

use super::collections;
use crate::framework::{Context, Stop};
use crate::i18n::{fold, msg};
use crate::records::{self, Collection, NotLoaded, SpellRecord};
use crate::rules::book::Page;
use crate::rules::homebrew::OwnSpell;

/// Finds a spell by its whole name. Anyone at the table may do so, and not only a GM.
pub fn find(cx: &mut Context, name: &str) -> Result<Option<OwnSpell>, NotLoaded> {
    for collection in cx.spell_collections()? {
        let record: SpellRecord = cx.store.get(&collection.key(name))?;
        if record.spell.is_some() {
            return Ok(record.spell);
        }
    }
    Ok(None)
}

/// Stores a GM's spell, and returns the one that it replaces.
pub fn store(cx: &mut Context, spell: OwnSpell) -> Result<Option<OwnSpell>, Stop> {
    let page = spell.page.clone();
    let make = |is_for_server_gms| SpellRecord::new(spell, is_for_server_gms);
    let replaced = collections::store(cx, page.name(), make, |_| msg!("own-spell-full"))?;
    if let Some((collection, _)) = collections::find::<SpellRecord>(cx, page.name())? {
        relist(cx, collection, page.name(), Some(page.clone()))?;
    }
    Ok(replaced.and_then(|record| record.spell))
}

/// Returns this table's spell of that name, if there was one.
pub fn remove(cx: &mut Context, name: &str) -> Result<Option<OwnSpell>, Stop> {
    let Some(spell) = find(cx, name)? else { return Ok(None) };
    let Some((collection, _)) = collections::find::<SpellRecord>(cx, name)? else {
        return Ok(None);
    };
    collections::remove::<SpellRecord>(cx, name)?;
    relist(cx, collection, name, None)?;
    Ok(Some(spell))
}

/// Replaces the spell of that name in a collection's list, or with `None` takes it off.
fn relist(
    cx: &mut Context,
    collection: Collection,
    name: &str,
    page: Option<Page>,
) -> Result<(), NotLoaded> {
    let has_any = cx.store.update(&records::spell_list(collection), |list| {
        list.pages.retain(|it| fold(it.name()) != fold(name));
        list.pages.extend(page);
        list.pages.sort_by_cached_key(|it| fold(it.name()));
        !list.pages.is_empty()
    })?;
    cx.store.update(&records::table(cx.scope()), |table| table.set_has_spells(collection, has_any))
}
