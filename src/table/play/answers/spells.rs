//! The spells that a creature can cast in answer to a roll, and how it would pay for each.

use super::{Answerable, Choice};
use crate::framework::Context;
use crate::ids::CreatureId;
use crate::records::NotLoaded;
use crate::rules::book::Page;
use crate::rules::caster::Caster;
use crate::rules::model::Occasion;
use crate::rules::resolver::{Participant, Use};

/// A creature that may answer a roll with a spell.
struct Casting<'c> {
    answerable: &'c Answerable<'c>,
    answerer: &'c Participant,
    caster: Caster,
    occasion: Occasion,
    /// Whom the spell would be aimed at.
    other: CreatureId,
}

impl Answerable<'_> {
    pub(super) fn spells(
        &self,
        cx: &mut Context,
        answerer: &Participant,
        occasion: Occasion,
        other: CreatureId,
    ) -> Result<Vec<Choice>, NotLoaded> {
        let profile = &answerer.profile;
        let spellbook = cx.spellbook()?.and(profile.own_spells());
        let known = profile.known_spells(&spellbook);
        let mut pages = known.clone();
        let casts = profile.activities().iter().flat_map(|it| &it.casts);
        pages.extend(casts.filter_map(|cast| spellbook.spell(&cast.spell)));
        // A character's sheet may not list its spells.
        if !answerer.id.is_monster() || profile.is_blank() {
            pages.extend(spellbook.for_anyone());
        }
        pages.retain(|page| page.activity().answers == Some(occasion));
        if pages.is_empty() {
            return Ok(Vec::new());
        }
        pages.sort_by_key(|page| page.name());
        pages.dedup_by_key(|page| page.name());

        let caster = Caster::answering(cx, answerer)?;
        let casting = Casting { answerable: self, answerer, caster, occasion, other };
        Ok(pages.into_iter().flat_map(|page| casting.ways(page, &known)).collect())
    }
}

impl Casting<'_> {
    /// A hit is offered every way to pay, since a higher slot deals more. Any other roll is offered
    /// only the cheapest.
    fn ways(&self, page: &Page, known: &[&Page]) -> Vec<Choice> {
        let Self { answerer, caster, .. } = self;
        if answerer.id.is_monster() {
            let used = self.without_slot(page);
            let casts_with_slots = !caster.slots().is_empty() || answerer.profile.is_blank();
            if used.is_some() || !casts_with_slots {
                return Vec::from_iter(used.map(|used| Choice::reaction(used, self.other, None)));
            }
        }
        let is_hit = self.occasion == Occasion::Hitting;
        let least = page.activity().level.unwrap_or_default();
        let mut ways = Vec::new();
        if let Some(used) = caster.for_free(page) {
            ways.push(Choice::reaction(used, self.other, Some(least)));
            if !is_hit {
                return ways;
            }
        }

        let mut levels = caster.levels_left(least);
        let lacks_slot = (levels.is_empty() && !caster.slots().is_empty()).then_some(least);
        if !is_hit {
            levels = vec![levels.first().copied().unwrap_or(least)];
        }
        let is_unlisted = known.iter().all(|it| it.name() != page.name());
        for level in levels {
            let Ok(mut used) = caster.casting(page, level, None) else { continue };
            used.costs.extend(caster.slot_for(level).map(|slots| slots.cost()));
            let choice = Choice::reaction(used, self.other, Some(level));
            ways.push(Choice { lacks_slot, is_unlisted, ..choice });
        }
        ways
    }

    /// A monster casts a spell at the cost of the action that names it. If no action does and it has
    /// no slots, it casts it at will. Either way the spell's own uses for the day are counted.
    fn without_slot(&self, page: &Page) -> Option<Use> {
        let Self { answerer, caster, .. } = self;
        let action = answerer.profile.activities().iter().find_map(|activity| {
            let cast = activity.casts.iter().find(|it| it.spell == page.name())?;
            Some((activity, cast.level.unwrap_or_default()))
        });
        let mut used = match action {
            Some((activity, level)) => {
                let costs = self.answerable.costs(answerer, activity)?;
                Use { costs, ..caster.casting(page, level, None).ok()? }
            }
            None if caster.slots().is_empty() && !answerer.profile.is_blank() => {
                caster.casting(page, 0, None).ok()?
            }
            None => return None,
        };
        if let Some(daily) = caster.daily_uses(page.name()) {
            if !daily.is_left {
                return None;
            }
            used.costs.push(daily.cost);
        }
        Some(used)
    }
}
