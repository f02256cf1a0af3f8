//! The monsters that GMs have imported: a channel's, where it has a GM of its own, and the server's.

use super::access;
use crate::framework::{Context, Stop, refuse};
use crate::i18n::{fold, msg};
use crate::records::{self, Bestiary, MAX_OWN_MONSTERS, NotLoaded, OwnMonster};
use crate::rules::sheet::Sheet;

fn of_channel(cx: &Context) -> Bestiary {
    Bestiary::Channel(cx.scope(), cx.place().home().channel)
}

/// In the order in which a name is looked up. Anyone may start a fight, so only a GM has any.
fn in_reach(cx: &mut Context) -> Result<Vec<Bestiary>, NotLoaded> {
    Ok(if access::is_gm(cx)? {
        vec![of_channel(cx), Bestiary::Server(cx.scope())]
    } else {
        Vec::new()
    })
}

fn may_use(cx: &mut Context, monster: &OwnMonster) -> Result<bool, NotLoaded> {
    Ok(!monster.is_for_server_gms || access::is_server_gm(cx)?)
}

/// The names that hold `part`, in order.
pub fn names(cx: &mut Context, part: &str) -> Result<Vec<String>, NotLoaded> {
    let searches: Vec<_> = in_reach(cx)?.iter().map(|it| it.search(&mut cx.store, part)).collect();
    let mut names = Vec::new();
    for found in searches {
        for monster in found? {
            if may_use(cx, &monster)? {
                names.push(monster.sheet.name);
            }
        }
    }
    names.sort_by_cached_key(|name| fold(name));
    names.dedup_by_key(|name| fold(name));
    Ok(names)
}

/// By its whole name, with where it is kept.
pub fn find(cx: &mut Context, name: &str) -> Result<Option<(Bestiary, Sheet)>, NotLoaded> {
    let bestiaries = in_reach(cx)?;
    cx.store.prefetch(bestiaries.iter().map(|it| it.key(name).0))?;
    for bestiary in bestiaries {
        let monster = cx.store.get(&bestiary.key(name))?;
        if monster != OwnMonster::default() && may_use(cx, &monster)? {
            return Ok(Some((bestiary, *monster.sheet)));
        }
    }
    Ok(None)
}

/// Stores a GM's monster, and returns the one that it replaces.
pub fn store(cx: &mut Context, sheet: Sheet) -> Result<Option<Sheet>, Stop> {
    let place = cx.place();
    let has_own_gm =
        cx.store.read(&records::table(place.scope), |it| it.of_channel(place).names_a_gm())?;
    let is_channels = matches!(find(cx, &sheet.name)?, Some((Bestiary::Channel(..), _)));
    let bestiary =
        if has_own_gm || is_channels { of_channel(cx) } else { Bestiary::Server(place.scope) };
    let key = bestiary.key(&sheet.name);
    let earlier = cx.store.get(&key)?;
    let is_new = earlier == OwnMonster::default();
    if is_new && bestiary.search(&mut cx.store, "")?.len() >= MAX_OWN_MONSTERS {
        let full = if has_own_gm { msg!("monster-channel-full") } else { msg!("monster-full") };
        return refuse(full.with("most", MAX_OWN_MONSTERS));
    }
    let mut monster = OwnMonster::new(sheet);
    monster.is_for_server_gms = if is_new { !has_own_gm } else { earlier.is_for_server_gms };
    cx.store.put(&key, monster)?;
    Ok((!is_new).then_some(*earlier.sheet))
}

/// Returns the monster of that name, if there was one.
pub fn remove(cx: &mut Context, name: &str) -> Result<Option<Sheet>, Stop> {
    let Some((bestiary, sheet)) = find(cx, name)? else { return Ok(None) };
    if bestiary != of_channel(cx) && !access::is_server_gm(cx)? {
        return refuse(msg!("denied-servers-monster", name = sheet.name));
    }
    cx.store.put(&bestiary.key(name), OwnMonster::default())?;
    Ok(Some(sheet))
}
