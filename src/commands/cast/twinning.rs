//! A second target for a spell that has one, which is paid for when it is named.

use super::casting::Casting;
use super::{SPELL, WITH};
use crate::framework::{Args, Context, Stop};
use crate::i18n::{Text, fold, msg};
use crate::reply::{Button, Reply};
use crate::rules::caster::Caster;
use crate::rules::creature::{EXTRA_TARGET, SECOND_TARGET};
use crate::rules::model::{Activity, Cost, Step, Targets};
use crate::table::view::counters;
use crate::table::{display, offers};

const POINTS: &str = "sorcery points";

/// Whether a casting has a second target.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Twin {
    NotAsked,
    /// One was asked for, and the spell has not been found to allow it.
    Asked,
    Allowed,
}

impl Twin {
    /// A caster asks with the option `with`, or by using the feature beforehand.
    pub fn asked_for(caster: &Caster, args: &Args) -> Self {
        let is_asked = caster.creature.conditions.has(SECOND_TARGET)
            || args.get(&WITH).is_some_and(|with| is_named(caster, &with));
        if is_asked { Self::Asked } else { Self::NotAsked }
    }
}

/// The action of a caster's that gives it this condition.
fn giver<'c>(caster: &'c Caster, kind: &str) -> Option<&'c Activity> {
    let gives = |step: &Step| matches!(step, Step::Give(gift) if gift.status.name == kind);
    caster.profile.activities().iter().map(|it| &**it).find(|it| it.steps.iter().any(gives))
}

/// Whether the option `with` asks for a second target.
pub fn is_named(caster: &Caster, with: &str) -> bool {
    giver(caster, SECOND_TARGET).is_some_and(|it| fold(&it.name) == fold(with.trim()))
}

/// The spell with a second target. `None` unless it has exactly one at its level.
fn doubled(spell: &Activity) -> Option<Activity> {
    if spell.most_targets() != Some(1) || spell.is_on_self() || spell.repeats {
        return None;
    }
    Some(match spell.rays {
        None => Activity { targets: Targets::AtMost(2), ..spell.clone() },
        Some(1) => Activity { rays: Some(2), ..spell.clone() },
        Some(_) => return None,
    })
}

impl Casting {
    pub fn allow_second_target(&mut self) {
        if self.twin == Twin::NotAsked {
            return;
        }
        match doubled(&self.used.activity) {
            Some(spell) => {
                self.twin = Twin::Allowed;
                self.used.activity = spell.into();
            }
            None => self.twin = Twin::Asked,
        }
    }

    /// Adds a sorcery point for each level, or one for a cantrip. If only one target was named, the
    /// spell is cast as usual.
    pub fn pay_for_twin(&mut self, targets: usize) -> Result<(), Stop> {
        if self.twin != Twin::Allowed {
            return Ok(());
        }
        if targets < 2 {
            self.twin = Twin::NotAsked;
            return self.fill_in();
        }
        let cost = Cost { counter: POINTS.to_owned(), amount: self.level.max(1).into() };
        let name = giver(&self.caster, SECOND_TARGET).map_or(SECOND_TARGET, |it| &it.name);
        let twin = Activity { name: name.to_owned(), costs: vec![cost], ..Activity::default() };
        let Ok(costs) = self.caster.afford(&[&twin]) else {
            let cause = counters::lack(&self.caster.profile, &self.caster.creature, &twin);
            return Err(Reply::private(cause).into());
        };
        self.used.costs.extend(costs);
        Ok(())
    }

    /// Offers the feature to a caster who has named one target too many.
    pub fn twin_button(&self, cx: &Context, targets: usize) -> Option<Button> {
        if targets != 2 {
            return None;
        }
        let feature = giver(&self.caster, SECOND_TARGET)?;
        doubled(&self.used.activity)?;
        let call = cx.call_with(SPELL.0.name, self.named.text()).with(WITH.0.name, &feature.name);
        Some(offers::button(cx.once(), call, display::action(&feature.name)))
    }

    /// Names the feature that gave a second target, or that was used in vain.
    pub fn twin_note(&self) -> Option<Text> {
        if self.used.is_ongoing {
            return None;
        }
        let name = |kind: &str| giver(&self.caster, kind).map(|it| display::action(&it.name));
        if self.twin == Twin::Allowed {
            return name(SECOND_TARGET);
        }
        if self.twin == Twin::Asked {
            return Some(msg!("spell-not-twinned", name = name(SECOND_TARGET)?).into());
        }
        let page = self.named.spell.as_ref()?;
        let up = self.level.saturating_sub(page.activity().level?);
        if self.caster.creature.conditions.has(EXTRA_TARGET) && !Caster::gains_a_target(page, up) {
            return Some(msg!("spell-not-twinned", name = name(EXTRA_TARGET)?).into());
        }
        None
    }
}
