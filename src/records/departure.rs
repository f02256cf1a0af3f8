//! What a creature that is gone for good must not leave behind in other documents.

use super::{CreatureRecord, NotLoaded, OlderHistory, SheetRecord, Transaction};
use crate::ids::{CreatureId, Scope};

/// Makes the conditions that a creature gave stop depending on it. The histories of their bearers
/// do not note this, since nothing can undo it.
pub fn release_bearers(
    store: &mut Transaction,
    scope: Scope,
    source: CreatureId,
) -> Result<(), NotLoaded> {
    let bearers = store.get(&super::creature(scope, source))?.affects;
    store.prefetch(bearers.iter().map(|&id| super::creature(scope, id).0))?;
    for id in bearers {
        store.update(&super::creature(scope, id), |it| it.creature.conditions.untie(source))?;
    }
    Ok(())
}

pub(super) fn delete_summons(
    store: &mut Transaction,
    scope: Scope,
    summons: &[CreatureId],
) -> Result<(), NotLoaded> {
    let keys = |&id: &CreatureId| {
        [super::creature(scope, id).0, super::older_history(scope, id).0, super::sheet(scope, id).0]
    };
    store.prefetch(summons.iter().flat_map(keys))?;
    for &id in summons {
        release_bearers(store, scope, id)?;
        store.put(&super::creature(scope, id), CreatureRecord::default())?;
        store.put(&super::older_history(scope, id), OlderHistory::default())?;
        store.put(&super::sheet(scope, id), SheetRecord::default())?;
    }
    Ok(())
}
