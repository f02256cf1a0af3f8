//! Adding rolls to a resolution.

use super::Resolving;
use crate::dice::Formula;
use crate::framework::{Context, Stop};
use crate::i18n::Text;
use crate::ids::CreatureId;
use crate::records::NotLoaded;
use crate::records::resolution::{Called, Effect, Payload, Roll, RollKind, Wait};
use crate::rules::action::Save;
use crate::rules::effects::Stat;
use crate::rules::sheet::{Ability, Test};
use crate::table::input::{amount, formula};
use crate::table::play::conditions::{Applied, too_long};
use crate::table::state::access;

/// One attack roll with its damage.
#[derive(Clone)]
pub struct Strike {
    pub roller: CreatureId,
    pub formula: Formula,
    /// What it is made with, for effects such as a rage's.
    pub ability: Option<Ability>,
    pub payload: usize,
}

/// Whether the caller may hurt a target without being let: a monster, their own, or, with a monster
/// of a fight that they run, a player who joined it.
pub fn may_force(
    cx: &mut Context,
    actor: Option<CreatureId>,
    target: CreatureId,
) -> Result<bool, NotLoaded> {
    let is_fights = actor.is_some_and(CreatureId::is_monster) && cx.combatant(target)?.is_some();
    Ok(target.is_monster() || access::controls(cx, target)? || is_fights && access::runs_here(cx)?)
}

impl Called {
    pub fn save(ability: Ability, dc: i32, is_secret: bool) -> Self {
        Self { test: Some(Test::Save(ability)), text: format!("dc {dc}"), is_secret }
    }
}

impl Payload {
    /// Its damage or healing is rolled now, once for all.
    pub fn rolled(cx: &mut Context, formula: Option<&Formula>) -> Result<Self, Stop> {
        let Some(formula) = formula else { return Ok(Self::default()) };
        let rolled = formula.roll(&mut cx.dice).map_err(|error| formula::explain("", &error))?;
        Ok(Self { shared: Some(amount::damage_in(formula, &rolled, 0)?), ..Self::default() })
    }

    #[must_use]
    pub fn saved_against(self, save: Save, actor: CreatureId) -> Self {
        let call = Some(Called::save(save.ability, save.dc, actor.is_monster()));
        Self { call, is_halved_by_save: save.half, ..self }
    }
}

impl Resolving {
    /// Returns its place, for rolls to name.
    pub fn add_payload(&mut self, payload: Payload) -> usize {
        self.record.payloads.push(payload);
        self.record.payloads.len() - 1
    }

    /// With the effects of both creatures, against the target's AC unless one was typed.
    pub fn add_attack(
        &mut self,
        cx: &mut Context,
        strike: Strike,
        target: CreatureId,
    ) -> Result<(), Stop> {
        let Strike { roller, mut formula, ability, payload } = strike;
        let [mut to_hit, mut damage, mut armor] = <[Applied; 3]>::default();
        to_hit.add(cx, roller, Stat::Attack, ability)?;
        to_hit.add(cx, target, Stat::Attacked, None)?;
        let mut roll = Roll::new(RollKind::Attack, roller, target, payload);
        roll.extras.modes = to_hit.apply(&mut formula)?;
        if formula.parts().len() > 1 {
            damage.add(cx, roller, Stat::Damage, ability)?;
        }
        if !damage.bonus.is_empty() {
            let rider = damage
                .bonus
                .strip_prefix('+')
                .map_or_else(|| format!("0{}", damage.bonus), str::to_owned);
            formula.add_rider(&formula::stored(&rider)?).map_err(too_long)?;
        }
        roll.extras.ac = formula.parts()[0].dc();
        if roll.extras.ac.is_none() {
            armor.add(cx, target, Stat::Ac, None)?;
            let terms = armor.bonus.replace('-', "+-");
            let bonus: i64 = terms.split('+').filter_map(|term| term.parse::<i64>().ok()).sum();
            roll.extras.ac =
                cx.sheet(target)?.and_then(|sheet| sheet.ac).map(|ac| i64::from(ac) + bonus);
        }
        roll.extras.effects = Text::join([&to_hit, &damage, &armor].map(Applied::text), ", ");
        self.remind(to_hit.reminders);
        self.add(cx, Roll { formula: formula.to_string(), ..roll })
    }

    /// Each target rolls against the payload. Monsters do so at once.
    pub fn add_tests(
        &mut self,
        cx: &mut Context,
        payload: usize,
        targets: &[CreatureId],
    ) -> Result<(), Stop> {
        for &target in targets {
            let at = self.record.rolls.len();
            self.record.rolls.push(Roll {
                waits: Some(Wait::Roll),
                ..Roll::new(RollKind::Test, target, target, payload)
            });
            if target.is_monster() {
                let bonus = self.own_bonus(cx, at)?;
                self.make_roll(cx, at, bonus)?;
            }
        }
        Ok(())
    }

    /// What needs no d20. `formula` is its own damage, if the payload has none.
    pub fn add_certain(
        &mut self,
        cx: &mut Context,
        payload: usize,
        formula: Option<&Formula>,
        target: CreatureId,
    ) -> Result<(), Stop> {
        let roll =
            Roll::new(RollKind::Certain, self.record.actor.unwrap_or(target), target, payload);
        self.add(cx, Roll { formula: formula.map(ToString::to_string).unwrap_or_default(), ..roll })
    }

    fn add(&mut self, cx: &mut Context, mut roll: Roll) -> Result<(), Stop> {
        let payload = &self.record.payloads[roll.payload];
        let hurts = payload.effect == Effect::Damage
            && (payload.shared.is_some() || !roll.formula.is_empty());
        if hurts && !may_force(cx, Some(roll.roller), roll.target)? {
            roll.waits = Some(Wait::Consent);
        }
        self.record.rolls.push(roll);
        Ok(())
    }
}
