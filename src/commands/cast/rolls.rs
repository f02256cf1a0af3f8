//! The rolls that a casting makes, and the conditions that they give.

use super::{Cast, Cost};
use crate::dice::Formula;
use crate::framework::{Context, Stop, refuse};
use crate::health::Condition;
use crate::i18n::msg;
use crate::ids::CreatureId;
use crate::records::resolution::{Effect, Payload};
use crate::reply::Reply;
use crate::rules::action::Save;
use crate::rules::spells::{Kind, Until};
use crate::table::display;
use crate::table::input::formula;
use crate::table::play::actions;
use crate::table::play::resolution::{Resolving, Strike};

pub fn add(
    cx: &mut Context,
    resolving: &mut Resolving,
    cast: &Cast,
    targets: &[CreatureId],
    typed: &str,
) -> Result<(), Stop> {
    let Cast { caster, named, casting, .. } = cast;
    let of_srd = casting.formula.as_deref().map(formula::stored).transpose()?;
    let numbers = named.saved.clone().or(of_srd);
    let gives = gives(cx, cast)?;
    let save = |ability, half| {
        let dc = caster.sheet.spell_dc.ok_or_else(|| msg!("spell-needs-dc"))?;
        Ok::<_, Stop>(Save { ability, dc, half })
    };
    let rays = if targets.is_empty() { 0 } else { (casting.rays as usize).max(targets.len()) };
    let plain = Payload { name: named.name.clone(), gives, ..Payload::default() };
    let rolled = |cx: &mut Context, plain: Payload| {
        Ok::<_, Stop>(Payload { shared: Payload::rolled(cx, numbers.as_ref())?.shared, ..plain })
    };
    match named.spell.kind {
        Kind::Table { .. } | Kind::Rider => {}
        _ if targets.is_empty() => {}
        Kind::Attack => {
            let payload = resolving.add_payload(plain);
            let formula = attack_formula(cast, numbers)?;
            let strikes = formula.one_by_one();
            let count = if casting.burst.is_some() { 1 } else { rays.max(strikes.len()) };
            for (formula, target) in
                strikes.into_iter().cycle().zip(actions::spread(cx, typed, targets, count)?)
            {
                resolving.add_attack(
                    cx,
                    Strike { roller: caster.id, formula, ability: None, payload },
                    target,
                )?;
            }
            if let Some((ability, damage)) = &casting.burst {
                let burst = Payload {
                    name: named.name.clone(),
                    ..Payload::rolled(cx, Some(&formula::stored(damage)?))?
                };
                let payload =
                    resolving.add_payload(burst.saved_against(save(*ability, false)?, caster.id));
                resolving.add_tests(cx, payload, targets)?;
            }
        }
        Kind::Save { ability, half } => {
            let save = save(ability, half)?;
            let payload = resolving.add_payload(rolled(cx, plain)?.saved_against(save, caster.id));
            resolving.add_tests(cx, payload, targets)?;
        }
        Kind::Damage if casting.rays > 1 && named.saved.is_none() => {
            let payload = resolving.add_payload(plain);
            for target in actions::spread(cx, typed, targets, rays)? {
                resolving.add_certain(cx, payload, numbers.as_ref(), target)?;
            }
        }
        kind => {
            let payload = match kind {
                Kind::Damage => rolled(cx, plain)?,
                Kind::Heal => rolled(cx, Payload { effect: Effect::Healing, ..plain })?,
                Kind::TempHp => rolled(cx, Payload { effect: Effect::TempHp, ..plain })?,
                _ => plain,
            };
            let payload = resolving.add_payload(payload);
            targets
                .iter()
                .try_for_each(|&target| resolving.add_certain(cx, payload, None, target))?;
        }
    }
    Ok(())
}

/// With what was typed after the spell's name, such as `adv`.
fn attack_formula(cast: &Cast, numbers: Option<Formula>) -> Result<Formula, Stop> {
    const THIS: &str = "spell";
    let sheet = &cast.caster.sheet;
    let own = match numbers {
        Some(whole) if whole.parts()[0].has_d20() => whole.to_string(),
        damage => {
            let bonus = sheet
                .spell_attack
                .or(sheet.spell_dc.map(|dc| dc - 8))
                .ok_or_else(|| msg!("spell-needs-dc"))?;
            damage.map_or_else(
                || formula::d20(bonus),
                |damage| format!("{}; {damage}", formula::d20(bonus)),
            )
        }
    };
    let text = format!("{THIS} {}", cast.named.rest);
    let formula = Formula::parse_known(&text, &[(THIS.to_owned(), own)], &Default::default())
        .map_err(|error| Reply::private(error.reason()))?;
    match formula.parts().iter().find_map(|part| part.typed_comment()) {
        Some(word) => refuse(msg!("attack-leftover", word = display::quote(word))),
        None if formula.is_secret() => refuse(msg!("amount-secret")),
        None => Ok(formula),
    }
}

/// The conditions that its targets get, each with how long it lasts.
fn gives(cx: &mut Context, cast: &Cast) -> Result<Vec<Condition>, Stop> {
    let spell = &cast.named.spell;
    let caster = cast.caster.id;
    let is_own_turn = cx.has_turn(caster)?;
    let of_caster = |rounds, counts_at_start| Condition {
        rounds,
        counts_at_start,
        counts_turns_of: Some(caster),
        ..Condition::default()
    };
    let lasting = match spell.until {
        Until::SpellEnds if cast.casting.concentration => {
            // A late save gives it only if that very concentration still lasts.
            let held = cx.record(caster)?.creature.concentrating_since();
            let since = if matches!(cast.cost, Cost::Ongoing) { held } else { Some(cx.request.id) };
            Condition { held_by: Some(caster), since, ..Condition::default() }
        }
        Until::SpellEnds if spell.rounds.is_some() => of_caster(spell.rounds, true),
        Until::CasterStart => of_caster(Some(1), true),
        Until::CasterEnd => of_caster(Some(1 + u32::from(is_own_turn)), false),
        Until::TargetEnd => Condition { rounds: Some(1), ..Condition::default() },
        Until::SpellEnds | Until::Removed => Condition::default(),
    };
    let gives = spell.gives.iter().map(|it| Condition {
        name: it.name.clone(),
        effect: it.effect.clone(),
        save_ends: spell.save_ends,
        ..lasting.clone()
    });
    Ok(gives.collect())
}
