//! What GMs keep by name: a channel's, where it has a GM of its own, and the server's.

use super::access;
use crate::framework::{Context, Stop, refuse};
use crate::i18n::{Message, msg};
use crate::records::{self, Collected, Collection, NotLoaded};

fn of_channel(cx: &Context) -> Collection {
    Collection::Channel(cx.scope(), cx.place().home().channel)
}

/// The collections that the caller may use, in the order in which they are searched. Starting a
/// fight is not enough for that, since anyone may.
fn in_reach(cx: &mut Context) -> Result<Vec<Collection>, NotLoaded> {
    Ok(if access::is_gm(cx)? {
        vec![of_channel(cx), Collection::Server(cx.scope())]
    } else {
        Vec::new()
    })
}

fn may_use(cx: &mut Context, kept: &impl Collected) -> Result<bool, NotLoaded> {
    Ok(!kept.is_for_server_gms() || access::is_server_gm(cx)?)
}

/// The entries whose names contain `part`, in the order of their names.
pub fn all<T: Collected>(cx: &mut Context, part: &str) -> Result<Vec<T>, NotLoaded> {
    // Every search is asked for before any `?`, so that they are loaded together.
    let searches: Vec<_> =
        in_reach(cx)?.iter().map(|it| it.search::<T>(&mut cx.store, part)).collect();
    let mut all = Vec::new();
    for found in searches {
        for kept in found? {
            if may_use(cx, &kept)? {
                all.push(kept);
            }
        }
    }
    all.sort_by(|one, other| one.folded_name().cmp(other.folded_name()));
    all.dedup_by(|one, other| one.folded_name() == other.folded_name());
    Ok(all)
}

/// Finds an entry by its whole name, and tells where it is kept.
pub fn find<T: Collected>(
    cx: &mut Context,
    name: &str,
) -> Result<Option<(Collection, T)>, NotLoaded> {
    let collections = in_reach(cx)?;
    cx.store.prefetch(collections.iter().map(|it| it.key::<T>(name).0))?;
    for collection in collections {
        let kept: T = cx.store.get(&collection.key(name))?;
        if kept != T::default() && may_use(cx, &kept)? {
            return Ok(Some((collection, kept)));
        }
    }
    Ok(None)
}

/// Stores what `make` makes, and returns what that replaces. `make` is told whether it is for the
/// server's GMs only, and `full` words the refusal for a collection that has no room.
pub fn store<T: Collected>(
    cx: &mut Context,
    name: &str,
    make: impl FnOnce(bool) -> T,
    full: impl FnOnce(Collection) -> Message,
) -> Result<Option<T>, Stop> {
    let place = cx.place();
    let has_own_gm =
        cx.store.read(&records::table(place.scope), |it| it.of_channel(place).names_a_gm())?;
    let is_channels = matches!(find::<T>(cx, name)?, Some((Collection::Channel(..), _)));
    let collection =
        if has_own_gm || is_channels { of_channel(cx) } else { Collection::Server(place.scope) };
    let key = collection.key(name);
    let earlier: T = cx.store.get(&key)?;
    let is_new = earlier == T::default();
    if is_new && collection.search::<T>(&mut cx.store, "")?.len() >= T::MOST {
        return refuse(full(collection).with("most", T::MOST));
    }
    let is_for_server_gms = if is_new { !has_own_gm } else { earlier.is_for_server_gms() };
    cx.store.put(&key, make(is_for_server_gms))?;
    Ok((!is_new).then_some(earlier))
}

/// Returns the one of that name, if there was one.
pub fn remove<T: Collected>(cx: &mut Context, name: &str) -> Result<Option<T>, Stop> {
    let Some((collection, kept)) = find(cx, name)? else { return Ok(None) };
    if collection != of_channel(cx) && !access::is_server_gm(cx)? {
        return refuse(msg!("denied-servers-monster", name = name.to_owned()));
    }
    cx.store.put(&collection.key(name), T::default())?;
    Ok(Some(kept))
}
