//! One casting: its spell, its level and its payment, and whom it can be aimed at.

use super::payment::{self, Payment};
use super::reading::{self, Named};
use super::twinning::Twin;
use super::{LEVEL, choosing, dispelling, numbers};
use crate::framework::{Args, Context, Stop};
use crate::i18n::msg;
use crate::ids::CreatureId;
use crate::rules::action::Timing;
use crate::rules::caster::Caster;
use crate::rules::model::{Activity, Occasion, tags};
use crate::rules::resolver::Use;
use crate::rules::vocabulary::means_none;
use crate::table::display;
use crate::table::play::actions;

/// One casting, before it has targets.
pub struct Casting {
    pub caster: Caster,
    pub named: Named,
    /// The text that names its targets.
    pub who: Option<String>,
    pub level: u8,
    pub payment: Payment,
    pub used: Use,
    pub twin: Twin,
}

impl Casting {
    /// Reads the options of `/cast`.
    pub fn read(cx: &mut Context, caster: Caster, args: &Args) -> Result<Self, Stop> {
        let (named, who) = reading::with_options(cx, &caster, args)?;
        let asked = args.get(&LEVEL).and_then(|it| it.try_into().ok());
        let (level, payment) = payment::of(cx, &caster, &named, asked)?;
        let twin = Twin::asked_for(&caster, args);
        let mut casting = Self { caster, named, who, level, payment, used: Use::default(), twin };
        casting.fill_in()?;
        Ok(casting)
    }

    /// Works out `used` from what has been chosen so far.
    pub fn fill_in(&mut self) -> Result<(), Stop> {
        let Self { caster, named, level, payment, .. } = self;
        let picked = named.choice.as_deref();
        let mut used = match (&named.spell, &*payment) {
            (_, Payment::Ongoing(spell)) => caster.again(spell, picked)?,
            (Some(spell), _) => caster.casting(spell, *level, picked)?,
            (None, _) => {
                let name = named.name.clone();
                let own = Activity { name, level: Some(0), ..Activity::default() };
                Use::new(caster.id, own.into(), Vec::new())
            }
        };
        if used.activity.has_tag(tags::NEW_CHOICE) {
            used.choice.clone_from(&named.choice);
        }
        if named.saved.is_some() || !named.rest.is_empty() {
            let mut spell = Activity::clone(&used.activity);
            if let Some(saved) = &named.saved {
                spell = numbers::with_saved(spell, saved, &caster.profile)?;
            }
            used.activity = numbers::with_keywords(spell, &named.rest)?.into();
        }
        match payment {
            Payment::Slot(slots) => used.costs.push(slots.cost()),
            Payment::Free(cast) => cast.pay_for(&mut used),
            Payment::Nothing | Payment::Ritual | Payment::Ongoing(_) => {}
        }
        if let Some(variant) = payment::variant(caster, named) {
            used.activity = variant.casting(&used.activity).into();
            // A legendary action that casts with a slot costs both.
            if variant.timing == Timing::Legendary {
                let spent = |name: String| msg!("attack-spent", name = display::action(&name));
                used.costs.extend(caster.afford(&[variant]).map_err(spent)?);
                used.takes = Some(variant.timing);
            }
        }
        self.used = used;
        self.allow_second_target();
        Ok(())
    }

    /// Refuses what the rules forbid the caster to do. Using a spell that still lasts is no
    /// casting, and is checked only as the action that it takes, if it takes any.
    pub fn check_able(&self, cx: &mut Context, targets: &[CreatureId]) -> Result<(), Stop> {
        let spell = &self.used.activity;
        if !self.used.is_ongoing {
            return actions::check_able(cx, self.caster.id, spell, targets);
        }
        let Some(timing) = self.used.timings().next() else { return Ok(()) };
        let action = Activity { level: None, timing, ..Activity::clone(spell) };
        actions::check_able(cx, self.caster.id, &action, targets)
    }

    /// `None` if they have to be asked for.
    pub fn targets(&self, cx: &mut Context) -> Result<Option<Vec<CreatureId>>, Stop> {
        let spell = &self.used.activity;
        let nobody = Some(Vec::new());
        if spell.is_on_self() {
            return Ok(Some(vec![self.caster.id]));
        }
        // A smite goes to whomever the attack has hit.
        if spell.answers == Some(Occasion::Hitting) {
            return Ok(nobody);
        }
        if let Some(who) = &self.who {
            if means_none(who) && spell.repeats {
                return Ok(nobody);
            }
            return Ok(Some(actions::targets(cx, who)?));
        }
        if let Some(dispelled) = &self.used.choice
            && spell.dispels()
        {
            return Ok(dispelling::holder_of(cx, dispelled)?.map(|holder| vec![holder]));
        }
        if self.feature().is_some_and(Activity::is_on_self) {
            return Ok(Some(vec![self.caster.id]));
        }
        let may_have_none = spell.has_tag(tags::TARGETS_OPTIONAL) || spell.strikes_only_later();
        if may_have_none && !self.used.is_ongoing || !spell.affects_targets() {
            return Ok(nobody);
        }
        Ok(None)
    }

    /// Whether the spell has a choice that must be made, and none has been.
    pub fn lacks_choice(&self) -> bool {
        let spell = &self.used.activity;
        self.used.choice.is_none() && !spell.choices.is_empty() && !choosing::is_optional(spell)
    }

    /// Whether a higher slot is left, and would make a difference.
    pub fn could_be_higher(&self) -> bool {
        let Some(page) = &self.named.spell else { return false };
        let Some(&highest) = self.caster.levels_left(self.level + 1).last() else { return false };
        let at = |level| self.caster.casting(page, level, self.used.choice.as_deref()).ok();
        let differs = at(highest).map(|it| it.activity) != at(self.level).map(|it| it.activity);
        matches!(self.payment, Payment::Slot(_)) && (differs || page.activity().summons())
    }

    /// The feature with which a character casts it.
    pub fn feature(&self) -> Option<&Activity> {
        match &self.payment {
            Payment::Free(cast) if !self.caster.id.is_monster() => {
                self.caster.profile.activity(cast.feature.as_ref()?).map(|it| &**it)
            }
            _ => None,
        }
    }
}
