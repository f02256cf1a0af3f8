//! A sheet and its creature. The maximum HP and the defenses are on both, and since `/hp` changes
//! only the creature's, those are the ones that count.

use crate::framework::{Context, Stop, refuse};
use crate::health::{Keep, Vitals};
use crate::i18n::msg;
use crate::ids::CreatureId;
use crate::records::{ChangeKind, NotLoaded};
use crate::reply::Button;
use crate::rules::creature::Creature;
use crate::rules::resolver::Edit;
use crate::rules::sheet::{MAX_HP, Sheet};
use crate::table::input::who::{self, WHO};
use crate::table::state::access;
use crate::table::state::change::Change;
use crate::table::state::characters::Target;

fn max_hp(vitals: &Vitals) -> u32 {
    (vitals.own_max_health().round() as u32).min(MAX_HP)
}

/// The sheet as it is now. A creature that has none gets a bare one.
pub fn current(cx: &mut Context, id: CreatureId) -> Result<Sheet, NotLoaded> {
    let sheet = cx.sheet(id);
    let creature = cx.record(id)?.creature;
    let mut sheet = sheet?.unwrap_or_default();
    if sheet.is_bare() {
        sheet.build.language = cx.request.locale;
    }
    if sheet.is_bare() && !id.is_monster() {
        sheet.edition = cx.table_edition()?;
    }
    Ok(Sheet { max_hp: max_hp(&creature.vitals), defenses: creature.defenses, ..sheet })
}

pub fn need(cx: &mut Context, target: &Target) -> Result<Sheet, Stop> {
    if cx.sheet(target.id)?.is_none() {
        return refuse(msg!("character-no-sheet", name = target.label()));
    }
    Ok(current(cx, target.id)?)
}

/// Stores a sheet, and gives the creature its maximum and its defenses. The damage taken stays.
pub fn put(
    cx: &mut Context,
    change: &mut Change,
    id: CreatureId,
    sheet: &Sheet,
) -> Result<(), Stop> {
    change.set_sheet(cx, id, sheet.clone())?;
    let creature = cx.creature(id)?;
    if max_hp(&creature.vitals) != sheet.max_hp {
        change.apply(cx, id, Edit::MaxHp(sheet.max_hp.into(), Keep::Damage))?;
    }
    if creature.defenses != sheet.defenses {
        change.apply(cx, id, Edit::Defenses(sheet.defenses.clone()))?;
    }
    Ok(())
}

/// As [`put`], in a change of its own, whose Undo button it returns.
pub fn save(cx: &mut Context, id: CreatureId, sheet: &Sheet) -> Result<Button, Stop> {
    let mut change = Change::new(cx, ChangeKind::Sheet);
    put(cx, &mut change, id, sheet)?;
    Ok(change.finish(cx)?)
}

/// During autocomplete, the character that `who` names or else the caller's own. `None` unless the
/// caller may change it.
pub fn for_suggestions(cx: &mut Context) -> Result<Option<(Sheet, Creature)>, NotLoaded> {
    let id = match cx.other_options().get(&WHO) {
        Some(typed) => who::try_resolve(cx, &typed)?.and_then(|all| Some(all.first()?.id)),
        None => Some(cx.my_character()?.id),
    };
    match id {
        Some(id) if access::controls(cx, id)? => {
            Ok(Some((current(cx, id)?, cx.record(id)?.creature)))
        }
        _ => Ok(None),
    }
}
