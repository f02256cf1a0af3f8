//! A caster as the table's records have it, and the spells that it has in effect.

use crate::framework::Context;
use crate::i18n::{Text, msg};
use crate::ids::{CreatureId, RequestId};
use crate::records::NotLoaded;
use crate::reply::Reply;
use crate::rules::book::Page;
use crate::rules::caster::{Caster, InEffect, Slots};
use crate::rules::creature::{CONCENTRATING, Condition, Creature, SUMMONER, VANISHED, kind_of};
use crate::rules::fight::Fight;
use crate::rules::model::{Activity, tags};
use crate::rules::profile::Profile;
use crate::rules::resolver::Participant;
use crate::rules::terms::condition_key;
use crate::table::offers::{self, MAX_OFFERS};
use crate::table::view::counters;

impl Slots {
    /// `Slot 3 ●●○`
    pub fn text(&self) -> Text {
        let spent = [(self.counter.key.clone(), self.counter.max - self.left)].into();
        counters::state(&self.counter, &Creature { spent, ..Creature::default() })
    }
}

impl Caster {
    pub fn of(cx: &mut Context, id: CreatureId) -> Result<Self, NotLoaded> {
        let profile = cx.profile(id);
        let creature = cx.creature(id);
        let turn_began = cx.turn_began(cx.request.id)?;
        Self::new(cx, id, profile?, creature?, turn_began)
    }

    /// The caster in the form that it had when the roll that it answers was made.
    pub fn answering(cx: &mut Context, answerer: &Participant) -> Result<Self, NotLoaded> {
        let turn_began = cx.turn_began(cx.request.id)?;
        Self::new(cx, answerer.id, answerer.profile.clone(), answerer.creature.clone(), turn_began)
    }

    fn new(
        cx: &mut Context,
        id: CreatureId,
        profile: Profile,
        creature: Creature,
        turn_began: RequestId,
    ) -> Result<Self, NotLoaded> {
        let unshaped = match creature.form() {
            Some(form) if !form.keeps_mind => Some(cx.stored_profile(id)?),
            _ => None,
        };
        let has_turn = cx.read_fight(|fight| Some(fight.acting().any(|it| it.creature == id)))?;
        let has_turn = has_turn == Some(true);
        let mut spellbook = cx.spellbook()?.and(unshaped.as_ref().unwrap_or(&profile).own_spells());
        // A spell that was removed while it is in effect can still be repeated.
        let own = creature.conditions.0.values().filter(|it| it.source == Some(id));
        for page in own.filter_map(|condition| condition.own_spell.as_ref()) {
            if spellbook.spell(page.name()).is_none() {
                spellbook.own.push(page.clone());
            }
        }
        Ok(Self { id, profile, unshaped, creature, spellbook, turn_began, has_turn })
    }

    /// Its spells that repeat, its marks that nobody bears, and its summons that are not in the fight.
    pub fn in_effect(&self, cx: &mut Context) -> Result<Vec<InEffect>, NotLoaded> {
        let mut found = Vec::new();
        for (key, condition) in &self.creature.conditions.0 {
            let Some(page) = condition.spell() else { continue };
            let spell = page.activity();
            let is_on = match kind_of(key) {
                CONCENTRATING if spell.has_tag(tags::MARK) => self.bearers(cx, spell)? == 0,
                CONCENTRATING if spell.has_tag(tags::CHOICE_FOR_EACH) => {
                    self.has_room(cx, page, condition)?
                }
                CONCENTRATING => spell.repeats,
                SUMMONER => cx.fight()?.is_some() && self.bearers(cx, spell)? == 0,
                kind => {
                    let is_own =
                        condition.source == Some(self.id) && kind == condition_key(&spell.name);
                    is_own && spell.repeats && !spell.needs_concentration
                }
            };
            if is_on {
                let level = condition.slot.or(condition.level).or(spell.level).unwrap_or_default();
                let at = if key == CONCENTRATING { 0 } else { found.len() };
                let choice = condition.choice.clone();
                found.insert(at, InEffect { page: page.clone(), level, choice });
            }
        }
        Ok(found)
    }

    /// Whether the spell that it holds was cast in this turn, and could have had more targets.
    fn has_room(&self, cx: &mut Context, page: &Page, held: &Condition) -> Result<bool, NotLoaded> {
        let began = cx.read_fight(Fight::turn_began)?;
        let Ok(cast) = self.casting(page, held.slot.unwrap_or_default(), None) else {
            return Ok(false);
        };
        let mut own = self.creature.conditions.0.values();
        let bears_it = own.any(|it| it.held_by == Some(self.id));
        let bearers = self.bearers(cx, page.activity())? + u32::from(bears_it);
        Ok(held.since >= began && cast.activity.most_targets().is_none_or(|most| bearers < most))
    }

    /// How many other creatures have a condition from its casting of this spell.
    fn bearers(&self, cx: &mut Context, spell: &Activity) -> Result<u32, NotLoaded> {
        let mut count = 0;
        let bearers = cx.record(self.id)?.affects;
        cx.prefetch(bearers.iter().copied())?;
        for id in bearers {
            let is_its = |(key, it): (&String, &Condition)| {
                it.source == Some(self.id)
                    && it.origin.as_ref() == Some(&spell.name)
                    && kind_of(key) != VANISHED
            };
            count += u32::from(cx.creature(id)?.conditions.0.iter().any(is_its));
        }
        Ok(count)
    }

    /// Offers the running command with a higher slot, or with none.
    pub fn no_slot(&self, cx: &Context, level: u8) -> Reply {
        let offer =
            |level: u8, label| offers::button(cx.once(), cx.call_with("level", level), label);
        let higher = self.levels_left(level).into_iter().take(MAX_OFFERS - 1);
        let higher = higher.map(|level| offer(level, msg!("button-level", level = level)));
        let cause = if self.slots().is_empty() {
            msg!("spell-no-slots-at-all")
        } else {
            msg!("spell-no-slot", level = level)
        };
        Reply::private(cause).buttons(higher).buttons([offer(0, msg!("button-no-slot"))])
    }
}
