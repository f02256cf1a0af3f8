//! The monsters that GMs have imported.

use super::collections;
use crate::framework::{Context, Stop};
use crate::i18n::msg;
use crate::records::{Collection, NotLoaded, OwnMonster};
use crate::rules::sheet::Sheet;

/// The sheets whose names contain `part`, in the order of their names.
pub fn sheets(cx: &mut Context, part: &str) -> Result<Vec<Sheet>, NotLoaded> {
    Ok(collections::all(cx, part)?.into_iter().map(sheet_of).collect())
}

pub fn names(cx: &mut Context, part: &str) -> Result<Vec<String>, NotLoaded> {
    Ok(sheets(cx, part)?.into_iter().map(|sheet| sheet.name).collect())
}

/// Finds a monster by its whole name, and tells where it is kept.
pub fn find(cx: &mut Context, name: &str) -> Result<Option<(Collection, Sheet)>, NotLoaded> {
    Ok(collections::find(cx, name)?.map(|(collection, it)| (collection, sheet_of(it))))
}

/// Stores a GM's monster, and returns the one that it replaces.
pub fn store(cx: &mut Context, sheet: Sheet) -> Result<Option<Sheet>, Stop> {
    let name = sheet.name.clone();
    let make = |is_for_server_gms| {
        let mut monster = OwnMonster::new(sheet);
        monster.is_for_server_gms = is_for_server_gms;
        monster
    };
    let full = |collection| match collection {
        Collection::Channel(..) => msg!("monster-channel-full"),
        Collection::Server(_) => msg!("monster-full"),
    };
    Ok(collections::store(cx, &name, make, full)?.map(sheet_of))
}

/// Returns the monster of that name, if there was one.
pub fn remove(cx: &mut Context, name: &str) -> Result<Option<Sheet>, Stop> {
    Ok(collections::remove(cx, name)?.map(sheet_of))
}

fn sheet_of(monster: OwnMonster) -> Sheet {
    *monster.sheet
}
