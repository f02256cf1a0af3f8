//! The lines of attack rolls and their damage. Many rays or darts at one target share a line.

use super::{MAX_APART, Teller};
use crate::framework::{Context, Stop};
use crate::health::Hit;
use crate::i18n::{Text, msg};
use crate::reply::Line;
use crate::rules::resolver::{DiceRoll, Event, Purpose, Roll};
use crate::table::display;
use crate::table::view::{rolling, rolls, status};

/// An attack roll with its damage, or an amount that needed no attack roll.
pub(super) struct Attack<'e> {
    pub event: &'e Event,
    pub roll: Option<&'e Roll>,
    pub damage: Option<&'e DiceRoll>,
    /// The condition or trait that set it off, if any.
    pub trigger: Text,
}

impl Teller<'_> {
    /// `**19** 🎯 Hit · **13** slashing`, and the dice under it.
    pub(super) fn attack(&mut self, cx: &mut Context, attack: &Attack) -> Result<(), Stop> {
        let roller = match attack.roll {
            Some(roll) => Some(roll.roller),
            None => self.used(attack.event).and_then(|used| used.actor),
        };
        let sees = match roller {
            Some(id) => self.sees_numbers(cx, id)?,
            // The dice of a trigger outside any use may be a monster's.
            None => self.is_private(),
        };

        let target = attack.event.creature;
        let mut text = Text::default();
        if let Some(roll) = attack.roll {
            // A player who is asked whether it hits has to know the total.
            let is_asked = !target.is_monster() && roll.success.is_none();
            if sees || is_asked {
                text.push(rolls::total(roll).map(rolling::bold));
            }
            text.push_after(" ", rolls::verdict(&self.run.answers, roll));
        }
        text.push_after(" · ", attack.damage.map(rolls::amount));
        if self.aimed_at() != Some(target) {
            text = msg!("status-line", name = cx.label(target)?, state = text).into();
        }
        if self.is_by_part && attack.roll.is_some() {
            text = Text::join([self.part(attack.event).into(), text], " · ");
        }
        self.told.lines.push(text.into());

        let mut details = attack.trigger.clone();
        details.push_after(" · ", self.attacker_and_action(cx, attack)?);
        if sees {
            details.push_after(" · ", self.attack_dice(attack));
        }
        let on_roll = attack.roll.into_iter().flat_map(|roll| &roll.effects);
        let on_damage = attack.damage.into_iter().flat_map(rolls::amount_effects);
        details.push_after(" · ", rolls::effects(on_roll.chain(on_damage)));
        self.told.lines.extend(status::details(details));

        let amended = Text::from(attack.roll.map(|roll| self.record.amendments_of(roll.answer)));
        if !amended.is_empty() {
            self.told.lines.push(Line::aside(amended));
        }
        Ok(())
    }

    /// Each of the two is named only if the message has several, and no larger line names it.
    fn attacker_and_action(&self, cx: &mut Context, attack: &Attack) -> Result<Text, Stop> {
        let mut text = Text::default();
        let (Some(used), Some(_)) = (self.used(attack.event), attack.roll) else { return Ok(text) };
        if let Some(actor) = used.actor
            && self.uses().any(|other| other.actor != used.actor)
        {
            text.push(cx.label(actor)?);
        }
        let is_named = self.is_by_part && self.part(attack.event).is_some();
        if !is_named && self.uses().any(|other| other.activity.name != used.activity.name) {
            text.push_after(" · ", display::action(&used.activity.name));
        }
        Ok(text)
    }

    fn attack_dice(&self, attack: &Attack) -> Text {
        let answers = &self.run.answers;
        let to_hit = attack.roll.map(|roll| rolls::working(answers, roll));
        let damage = attack.damage.map(|damage| rolls::amount_working(answers, damage));
        Text::join([to_hit, damage], " · ")
    }

    /// Whether an attack roll is one of so many rays that they share a line.
    pub(super) fn is_of_volley(&self, event: &Event, roll: &Roll) -> bool {
        let Some(used) = self.used(event) else { return false };
        used.activity.rays.is_some()
            && used.targets.len() > MAX_APART
            && roll.success.is_some()
            && self.record.amendments_of(roll.answer).is_empty()
    }

    /// `Ogre: 3 of 4 hit · **21** fire`, and each ray under it.
    pub(super) fn volley(
        &mut self,
        cx: &mut Context,
        name: &Text,
        rays: &[(&Roll, Option<&DiceRoll>)],
    ) -> Result<(), Stop> {
        let Some((first, _)) = rays.first() else { return Ok(()) };
        let sees = self.sees_numbers(cx, first.roller)?;
        let mut total = Hit::default();
        let mut details = Text::default();
        let mut effects = Vec::new();
        for (roll, damage) in rays {
            let mut ray = Text::from(if sees { rolls::total(roll) } else { None });
            ray.push_after(" ", rolls::verdict(&self.run.answers, roll));
            effects.extend(&roll.effects);
            if let Some(damage) = damage {
                total.add(damage.amount.clone());
                ray.push_after(" ", damage.amount.total() as i64);
                effects.extend(&damage.effects);
            }
            details.push_after(" · ", ray);
        }
        details.push_after(" · ", rolls::effects(effects));

        let hits = rays.iter().filter(|(roll, _)| roll.success == Some(true)).count();
        let mut state = Text::from(msg!("spell-rays-hit", hits = hits, all = rays.len()));
        if hits > 0 {
            state.push_after(" · ", rolls::damage_total(&total));
        }
        self.told.lines.push(msg!("status-line", name = name.clone(), state = state).into());
        self.told.lines.extend(status::details(details));
        Ok(())
    }

    /// Whether an amount is that of a ray that needs no attack roll, such as Magic Missile's.
    pub(super) fn is_dart(&self, event: &Event, amount: &DiceRoll) -> bool {
        let Some(used) = self.used(event) else { return false };
        amount.purpose == Purpose::Damage
            && used.activity.rays.is_some()
            && used.activity.first_attack().is_none()
            && used.targets.contains(&event.creature)
    }

    /// `Ogre: **11** force`, and what each dart dealt under it.
    pub(super) fn darts(
        &mut self,
        cx: &mut Context,
        name: &Text,
        darts: &[&DiceRoll],
    ) -> Result<(), Stop> {
        let Some(first) = darts.first() else { return Ok(()) };
        let mut total = Hit::default();
        for dart in darts {
            total.add(dart.amount.clone());
        }
        let line = msg!("status-line", name = name.clone(), state = rolls::damage_total(&total));
        self.told.lines.push(line.into());

        let mut details = Text::from(format!("{}×", darts.len()));
        if self.sees_numbers_of_any(cx, self.record.actor)? {
            if let Some((formula, _)) = &first.formula {
                details.push_after(" ", rolls::with_types(&formula.to_string()));
            }
            let each = darts.iter().map(|dart| dart.amount.total() as i64);
            details.push_after(" · ", Text::join(each, " + "));
        }
        details.push_after(" · ", rolls::effects(darts.iter().flat_map(|dart| &dart.effects)));
        self.told.lines.extend(status::details(details));
        Ok(())
    }
}
