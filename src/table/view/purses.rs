//! How a purse reads after a change.

use crate::framework::Context;
use crate::i18n::{Text, msg};
use crate::records::{Holder, NotLoaded};
use crate::reply::Line;
use crate::rules::purse::{Coin, Goods};

/// `Korga has 36 gp, 5 sp`: what is there now of the kinds that moved.
pub fn balance(cx: &mut Context, holder: Holder, moved: &Goods) -> Result<Line, NotLoaded> {
    let held = cx.goods(holder)?.like(moved);
    let name = cx.holder_label(holder)?;
    if held.is_empty() && moved.coins.is_empty() {
        return Ok(Line::aside(msg!("loot-none-left", name = name)));
    }
    let has_no_coins = held.coins.is_empty() && !moved.coins.is_empty();
    let no_coins = has_no_coins.then(|| Coin::Gold.text(0));
    let rest = (!held.is_empty()).then(|| held.text());
    Ok(Line::aside(msg!("loot-balance", name = name, goods = Text::join([no_coins, rest], ", "))))
}
