//! The one way in which purses change: into their histories, and onto the caller's undo stack.
//!
//! A purse is no part of a creature, so a late answer, which makes changes to creatures again,
//! never touches one.

use super::context::character_handle;
use super::{access, characters};
use crate::framework::{Context, Control, Stop, refuse};
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::records::{
    self, ChangeKind, Dealing, Holder, NotLoaded, Person, Purse, PurseEntry, UndoStep,
};
use crate::reply::{Button, Reply};
use crate::rules::purse::{Goods, Item, Payment, potions};
use crate::table::controls::Undo;

impl Context<'_> {
    /// A thread uses its channel's purse even while it has a fight of its own. Otherwise the coins
    /// would vanish when that fight ends.
    pub fn party_holder(&self) -> Holder {
        Holder::Party(self.place().home().channel)
    }

    pub fn purse(&mut self, holder: Holder) -> Result<Purse, NotLoaded> {
        let purse = self.store.get(&records::purse(self.scope(), holder))?;
        Ok(Purse { owner: holder.player(), ..purse })
    }

    pub fn goods(&mut self, holder: Holder) -> Result<Goods, NotLoaded> {
        self.store.read(&records::purse(self.scope(), holder), |purse| purse.goods.clone())
    }

    pub fn prefetch_purses(&mut self, holders: &[Holder]) -> Result<(), NotLoaded> {
        let scope = self.scope();
        let purses = holders.iter().map(|&holder| records::purse(scope, holder).0);
        let players = holders.iter().filter_map(|holder| holder.player());
        self.store.prefetch(purses.chain(players.map(|user| records::member(scope, user).0)))
    }

    pub fn holder_label(&mut self, holder: Holder) -> Result<Text, NotLoaded> {
        match holder {
            Holder::Party(_) => Ok(msg!("loot-party").into()),
            Holder::Character(id) => self.label(id),
        }
    }
}

/// A spelling for an option such as `who`, which outlasts a fight.
pub fn handle(holder: Holder) -> String {
    match holder {
        Holder::Party(_) => "party".to_owned(),
        Holder::Character(id) => character_handle(id),
    }
}

/// The potions in a character's purse. A monster has no purse.
pub fn potions_of(cx: &mut Context, id: CreatureId) -> Result<Vec<Item>, NotLoaded> {
    if id.is_monster() {
        return Ok(Vec::new());
    }
    let key = records::purse(cx.scope(), Holder::Character(id));
    cx.store.read(&key, |purse| potions::among(&purse.goods))
}

pub fn is_gm_of(cx: &mut Context, holder: Holder) -> Result<bool, NotLoaded> {
    match holder {
        Holder::Party(_) if holder == cx.party_holder() => access::is_gm(cx),
        Holder::Party(_) => access::is_server_gm(cx),
        Holder::Character(id) => access::is_gm_of(cx, id),
    }
}

/// Whether the purse is that of the caller's character or party, or the caller is its GM.
pub fn may_take(cx: &mut Context, holder: Holder) -> Result<bool, NotLoaded> {
    let mut is_own = holder.player() == Some(cx.me());
    if holder == cx.party_holder() {
        for place in [cx.place().home(), cx.here()?] {
            is_own |= cx.store.read(&records::seat(place, cx.me()), Option::is_some)?;
        }
    }
    Ok(is_own || is_gm_of(cx, holder)?)
}

/// What one request does to purses, each of which it may change once. Check access first.
pub struct Ledger {
    dealing: Dealing,
    reason: Option<String>,
    holders: Vec<Holder>,
    /// The two purses of a gift.
    ends: Vec<Holder>,
}

impl Ledger {
    pub fn new(dealing: Dealing, reason: Option<String>) -> Self {
        Self { dealing, reason, holders: Vec::new(), ends: Vec::new() }
    }

    #[must_use]
    pub fn between(self, from: Holder, to: Holder) -> Self {
        Self { ends: vec![from, to], ..self }
    }

    pub fn add(&mut self, cx: &mut Context, holder: Holder, goods: &Goods) -> Result<(), Stop> {
        let mut purse = cx.purse(holder)?;
        purse.goods.add(goods)?;
        purse.is_imported |= self.dealing == Dealing::Import;
        purse.note(PurseEntry { gained: goods.clone(), ..self.entry(cx, holder) });
        Ok(self.keep(cx, holder, purse)?)
    }

    pub fn take(
        &mut self,
        cx: &mut Context,
        holder: Holder,
        goods: &Goods,
    ) -> Result<Payment, Stop> {
        let mut purse = cx.purse(holder)?;
        let payment = match purse.goods.take(goods) {
            Ok(payment) => payment,
            Err(lacking) => return Err(shortage(cx, holder, &lacking)?.into()),
        };
        let lost = payment.paid.clone();
        purse.note(PurseEntry { lost, gained: payment.change.into(), ..self.entry(cx, holder) });
        self.keep(cx, holder, purse)?;
        Ok(payment)
    }

    /// Returns the button that undoes it. If the request has changed creatures too, that change
    /// has to be finished first, and one Undo takes back both.
    pub fn finish(self, cx: &mut Context) -> Result<Button, NotLoaded> {
        let id = cx.request.id;
        let author = cx.me();
        cx.store.update(&records::undo_stack(cx.scope(), author), |stack| {
            stack.owner = author;
            match stack.changes.iter_mut().find(|step| step.id == id) {
                Some(step) => step.purses = self.holders,
                None => stack.remember(UndoStep {
                    purses: self.holders,
                    ..UndoStep::new(id, ChangeKind::Loot)
                }),
            }
        })?;
        Ok(Undo { change: id, author }.button())
    }

    fn entry(&self, cx: &Context, holder: Holder) -> PurseEntry {
        PurseEntry {
            change: cx.request.id,
            by: Some(Person { id: cx.me(), name: cx.request.actor.name.clone() }),
            dealing: self.dealing,
            other: self.ends.iter().copied().find(|it| *it != holder),
            reason: self.reason.clone(),
            gained: Goods::default(),
            lost: Goods::default(),
            undone: false,
        }
    }

    fn keep(&mut self, cx: &mut Context, holder: Holder, purse: Purse) -> Result<(), NotLoaded> {
        self.holders.push(holder);
        cx.store.put(&records::purse(cx.scope(), holder), purse)
    }
}

fn shortage(cx: &mut Context, holder: Holder, lacking: &Goods) -> Result<Reply, NotLoaded> {
    let name = cx.holder_label(holder)?;
    let held = cx.goods(holder)?.like(lacking);
    let there = (!held.is_empty()).then(|| msg!("loot-only", goods = held.text()));
    Ok(Reply::private(msg!("loot-lacks", name = name, goods = lacking.text())).lines(there))
}

/// Takes back what a step did to purses. Later changes are in its way only if they have left too
/// little. Returns each purse with what moved in it.
pub fn undo(cx: &mut Context, step: &UndoStep) -> Result<Vec<(Holder, Goods)>, Stop> {
    cx.prefetch_purses(&step.purses)?;
    let mut restored = Vec::new();
    for &holder in &step.purses {
        if let Holder::Character(id) = holder
            && !characters::exists_since(cx, id, step.id)?
        {
            // Half of a gift cannot be undone, but the healing of a potion can.
            if step.kind == ChangeKind::Loot {
                return refuse(msg!("loot-undo-deleted"));
            }
            continue;
        }
        let mut purse = cx.purse(holder)?;
        let entry = purse.history.iter_mut().find(|it| it.change == step.id && !it.undone);
        let entry = entry.ok_or_else(|| msg!("undo-gone"))?;
        purse.goods.add(&entry.lost)?;
        if let Err(lacking) = purse.goods.take(&entry.gained) {
            let name = cx.holder_label(holder)?;
            return refuse(msg!("loot-undo-gone", name = name, goods = lacking.text()));
        }
        entry.undone = true;
        purse.is_imported &= entry.dealing != Dealing::Import;
        let moved = if entry.lost.is_empty() { &entry.gained } else { &entry.lost };
        restored.push((holder, moved.clone()));
        cx.store.put(&records::purse(cx.scope(), holder), purse)?;
    }
    Ok(restored)
}
