//! The ways in which a roll can be corrected after it was made.

use super::actions;
use super::conditions::{self, set_modes, too_long};
use super::resolution::{Resolving, evaluate};
use super::spells::Caster;
use crate::dice::Formula;
use crate::framework::{Context, Stop, refuse};
use crate::health::Condition;
use crate::i18n::{Style, Text, msg};
use crate::records::Resolution;
use crate::records::resolution::{Effect, Roll, RollKind, Wait};
use crate::rules::spells::{self, Kind};
use crate::table::input::formula;
use crate::table::state::access;

/// In microseconds.
pub const MAX_AGE: i64 = 3_600_000_000;
const SHIELD_BONUS: i64 = 5;

#[derive(Clone, Debug, PartialEq)]
pub enum Amendment {
    Advantage,
    Disadvantage,
    /// A die with its sign.
    Die(&'static str),
    Reroll,
    Critical,
    /// A name, and its damage.
    Rider(String, String),
    /// A spell, and the level of its slot.
    Smite(&'static str, u8),
    Shield,
    Halve,
}

impl Amendment {
    /// Of those with one key, a roll takes one.
    fn key(&self) -> String {
        match self {
            Self::Die(die) => die[..1].to_owned(),
            Self::Rider(name, _) => format!("rider {name}"),
            Self::Smite(..) => "smite".to_owned(),
            plain => format!("{plain:?}"),
        }
    }

    pub fn is_used(&self, roll: &Roll) -> bool {
        roll.extras.used.contains(&self.key())
    }

    /// For a menu.
    pub fn value(&self) -> String {
        match self {
            Self::Die(die) => (*die).to_owned(),
            Self::Smite(spell, level) => format!("{spell} {level}"),
            other => other.key(),
        }
    }

    pub fn name(&self) -> Text {
        match self {
            Self::Advantage => msg!("amend-advantage").into(),
            Self::Disadvantage => msg!("amend-disadvantage").into(),
            Self::Die(die) => (*die).into(),
            Self::Reroll => msg!("amend-reroll").into(),
            Self::Critical => msg!("amend-critical").into(),
            Self::Rider(name, _) => Text::from("+ ").then(name.clone()),
            Self::Smite(spell, level) => msg!("amend-smite", spell = *spell, level = *level).into(),
            Self::Shield => msg!("amend-shield").into(),
            Self::Halve => msg!("amend-halve").into(),
        }
    }

    pub fn detail(&self) -> Text {
        match self {
            Self::Die("+1d4") => msg!("amend-d4-detail").into(),
            Self::Die("+1d6" | "+1d8" | "+1d10" | "+1d12") => {
                msg!("amend-inspiration-detail").into()
            }
            Self::Reroll => msg!("amend-reroll-detail").into(),
            Self::Rider(_, damage) => damage.clone().into(),
            Self::Halve => msg!("amend-halve-detail").into(),
            _ => Text::default(),
        }
    }
}

/// Those that the caller may still make to one roll: as its roller or a GM, or as its target.
pub fn available(cx: &mut Context, record: &Resolution, at: usize) -> Result<Vec<Amendment>, Stop> {
    use Amendment::{Advantage, Critical, Die, Disadvantage, Halve, Reroll, Rider, Shield, Smite};
    let roll = &record.rolls[at];
    if roll.kind == RollKind::Certain || matches!(roll.waits, Some(Wait::Roll | Wait::Consent)) {
        return Ok(Vec::new());
    }
    let formula = formula::stored(&roll.formula)?;
    let payload = &record.payloads[roll.payload];
    let result = evaluate(cx, &mut roll.clone(), false)?;
    let is_hit = roll.kind == RollKind::Attack && result.success == Some(true);
    let mut found = Vec::new();
    let is_roller = access::controls(cx, roll.roller)?
        || roll.kind == RollKind::Plain && record.author == cx.me();
    if is_roller && !roll.extras.fails && formula.parts().iter().all(|part| !part.is_preset()) {
        let has_damage = formula.parts().iter().any(|part| !part.has_d20());
        if is_hit || roll.kind == RollKind::Plain && has_damage {
            let is_new = |name: &String| {
                !record.payloads[roll.payload].name.split(" + ").any(|it| it == name)
            };
            let riders =
                actions::riders(cx, roll.roller)?.into_iter().filter(|(name, _)| is_new(name));
            found.extend(riders.take(8).map(|(name, damage)| Rider(name, damage)));
        }
        if is_hit {
            let caster = Caster::of(cx, roll.roller)?;
            let smites = caster.spells().into_iter().filter(|spell| spell.kind == Kind::Rider);
            let smites = smites.flat_map(|it| {
                caster.levels_left(it.level).into_iter().map(move |level| Smite(it.name, level))
            });
            found.extend(smites.take(5));
        }
        let (has_advantage, has_disadvantage) = roll.extras.modes;
        found.extend(
            (!has_advantage)
                .then_some(Advantage)
                .into_iter()
                .chain((!has_disadvantage).then_some(Disadvantage)),
        );
        found.extend(formula.parts().iter().any(|part| part.has_d20()).then_some(Reroll));
        found.extend(["+1d4", "+1d6", "+1d8", "+1d10", "+1d12", "-1d4", "-1d6"].map(Die));
        found.extend((is_hit && !result.hit.critical).then_some(Critical));
    }
    if roll.kind != RollKind::Plain && access::controls(cx, roll.target)? {
        let can_shield = is_hit
            && !result.is_sure_hit
            && !cx.record(roll.target)?.creature.conditions.has("shielded");
        let can_evade = roll.kind == RollKind::Test
            && payload.shared.is_some()
            && payload.effect == Effect::Damage;
        let reactions = [can_shield.then_some(Shield), (is_hit || can_evade).then_some(Halve)];
        found.splice(..0, reactions.into_iter().flatten());
    }
    found.retain(|it| !it.is_used(roll));
    Ok(found)
}

/// Changes the roll and settles its target again. The caller has checked that it is available.
pub fn make(
    cx: &mut Context,
    resolving: &mut Resolving,
    at: usize,
    amendment: &Amendment,
) -> Result<(), Stop> {
    if cx.now - resolving.record.began > MAX_AGE {
        return refuse(msg!("resolution-gone"));
    }
    let mut roll = resolving.record.rolls[at].clone();
    if resolving.record.is_change && resolving.record.outcome(at).is_none() {
        resolving.change.check_is_last(cx, roll.target)?;
    }
    resolving.retract(cx, at)?;
    if roll.extras.amended.is_empty() && roll.kind != RollKind::Plain {
        roll.extras.amended = original(cx, &roll)?;
    }
    let mut formula = formula::stored(&roll.formula)?;
    let cost = change_roll(cx, resolving, &mut roll, &mut formula, amendment)?;
    let what = Text::join([amendment.name(), cost], ", ");
    roll.extras
        .amended
        .push_after(" · ", msg!("amend-made", what = what, name = cx.request.actor.name.clone()));
    roll.extras.used.push(amendment.key());
    roll.formula = formula.to_string();
    let target = roll.target;
    let is_plain = roll.kind == RollKind::Plain;
    resolving.record.rolls[at] = roll;
    if *amendment == Amendment::Shield {
        // It lasts, so the later attacks meet it too.
        let rolls = resolving.record.rolls[at..].iter_mut().filter(|it| it.target == target);
        for Roll { extras, .. } in rolls {
            extras.ac = extras.ac.map(|ac| ac + SHIELD_BONUS);
            extras.verdict = None;
        }
    }
    if is_plain { Ok(()) } else { resolving.settle(cx, at) }
}

/// `was 12 💨 Miss`
fn original(cx: &mut Context, roll: &Roll) -> Result<Text, Stop> {
    let result = evaluate(cx, &mut roll.clone(), false)?;
    let struck = |number: i64| Text::styled(Style::Struck, number.to_string());
    let total = result.total.filter(|_| !roll.roller.is_monster()).map(struck);
    let verdict = match roll.kind {
        RollKind::Attack => result.verdict,
        _ => result.success.map(|success| if success { "✅" } else { "❌" }).into(),
    };
    let damage = (!result.hit.amounts.is_empty()).then(|| struck(result.hit.total() as i64));
    Ok(msg!("amend-was", result = Text::join([total.into(), verdict, damage.into()], " ")).into())
}

/// Returns what it cost.
fn change_roll(
    cx: &mut Context,
    resolving: &mut Resolving,
    roll: &mut Roll,
    formula: &mut Formula,
    amendment: &Amendment,
) -> Result<Text, Stop> {
    let extras = &mut roll.extras;
    let change = &mut resolving.change;
    match amendment {
        Amendment::Advantage | Amendment::Disadvantage => {
            *if *amendment == Amendment::Advantage {
                &mut extras.modes.0
            } else {
                &mut extras.modes.1
            } = true;
            set_modes(formula, extras.modes)?;
            extras.verdict = None;
        }
        Amendment::Die(die) => {
            formula.add_bonus(die).map_err(too_long)?;
            extras.verdict = None;
        }
        Amendment::Reroll => {
            formula.reroll_d20(&mut roll.faces);
            extras.verdict = None;
        }
        Amendment::Critical => formula.set_crit().map_err(too_long)?,
        Amendment::Rider(_, damage) => {
            formula.add_rider(&formula::stored(damage)?).map_err(too_long)?
        }
        Amendment::Halve => extras.is_halved = true,
        Amendment::Smite(name, level) => {
            let caster = Caster::of(cx, roll.roller)?;
            let spell = spells::find(name).unwrap_or_default();
            let casting = caster.casting(&spell, *level);
            formula
                .add_rider(&formula::stored(&casting.formula.unwrap_or_default())?)
                .map_err(too_long)?;
            if casting.concentration {
                let held = super::spells::concentration(&spell, spell.level);
                conditions::give(cx, change, roll.roller, held)?;
            }
            let slots = caster.slot_for(*level).filter(|_| *level > 0);
            return Ok(slots.map(|slots| caster.spend(cx, change, slots)).transpose()?.into());
        }
        Amendment::Shield => {
            let caster = Caster::of(cx, roll.target)?;
            let slots = caster.slots().into_iter().find(|it| it.left > 0);
            if slots.is_none() && !caster.slots().is_empty() {
                return refuse(msg!("spell-no-slot", level = 1u8));
            }
            if cx.next_button()?.is_some() {
                let shield = Condition {
                    name: "shielded".into(),
                    rounds: Some(1),
                    counts_at_start: true,
                    ..Condition::default()
                };
                conditions::give(cx, change, roll.target, shield)?;
            }
            return Ok(slots.map(|slots| caster.spend(cx, change, slots)).transpose()?.into());
        }
    }
    Ok(Text::default())
}
