//! Damage and healing, as `/hp`, attacks and spells all deal them.

use super::edit::Subject;
use crate::framework::{Context, Stop};
use crate::health::{CONCENTRATING, Hit, Mortality, Step, Wound};
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::rules::effects;
use crate::table::display::{self, points};
use crate::table::state::access;
use crate::table::state::change::Change;
use crate::table::state::characters::Target;
use crate::table::view::report::Notes;
use crate::table::view::status;

/// The key under which a creature notes that it will not regenerate on its next turn.
pub const REGENERATION: &str = "regeneration";

/// Takes a hit through a save, defenses, temporary HP, death saves and concentration.
pub fn hurt(
    cx: &mut Context,
    change: &mut Change,
    id: CreatureId,
    hit: &Hit,
    has_saved: bool,
) -> Result<Notes, Stop> {
    let mortality = cx.mortality(id)?;
    let types: Vec<_> = hit.amounts.keys().flatten().collect();
    let stoppers = if id.is_monster() && !types.is_empty() {
        cx.store.read(&crate::records::sheet(cx.scope(), id), |it| {
            it.sheet.traits.regeneration_stopped_by.clone()
        })?
    } else {
        Default::default()
    };
    let this = change.id;
    let (wound, sources) = change.edit(cx, id, |_, creature| {
        let (defenses, keys) = effects::defenses(creature, &types);
        let named = keys
            .iter()
            .filter_map(|&key| Some(status::condition_name(key, creature.conditions.0.get(key)?)));
        let sources = Text::join(named, ", ");
        let wound = creature.suffer(hit, has_saved, &defenses, mortality);
        creature.saves_due.extend(wound.concentration_dc.map(|dc| (this, dc)));
        if wound.portions.iter().any(|it| {
            it.taken() > 0.0 && it.kind.as_ref().is_some_and(|kind| stoppers.contains(kind))
        }) {
            creature.set_spent(REGENERATION, 1);
        }
        Ok((wound, sources))
    })?;
    let cancelled =
        wound.portions.iter().filter(|it| it.steps.iter().any(|(step, _)| *step == Step::Immune));
    let cancelled: Vec<_> = cancelled.filter_map(|it| it.kind.clone()).collect();
    let dc = wound.concentration_dc.map(|dc| msg!("damage-concentration", dc = dc));
    let for_gm = Text::join([status::immunity(&cancelled).into(), Text::from(dc.clone())], " · ");
    if !cancelled.is_empty() {
        change.note_immunity(cx, id, cancelled)?;
    }
    Ok(Notes {
        numbers: Text::join([steps(&wound, &sources), dc.into()], " · "),
        // A monster's steps would give away its defenses, but that it saved is no secret.
        open: (has_saved && id.is_monster()).then(|| msg!("step-saved")).into(),
        for_gm,
        condition: wound
            .concentration_dc
            .filter(|_| !id.is_monster())
            .map(|_| CONCENTRATING.into()),
        concentration: (id.is_monster() || wound.concentration_dc.is_some()).then_some(this),
        ..Notes::default()
    })
}

/// `saved: 13 · resistant: 6 · 4 taken by temp HP`
fn steps(wound: &Wound, sources: &Text) -> Text {
    let mut text = Text::default();
    for portion in &wound.portions {
        for &(step, left) in &portion.steps {
            let mut name = Text::from(match step {
                Step::Saved => msg!("step-saved"),
                Step::Immune => msg!("step-immune"),
                Step::Resistant => msg!("step-resistant"),
                Step::Vulnerable => msg!("step-vulnerable"),
            });
            let kind = portion
                .kind
                .as_ref()
                .filter(|_| wound.portions.len() > 1)
                .map(display::damage_type);
            let why = Text::join(
                [Text::from(kind), (step != Step::Saved).then(|| sources.clone()).into()],
                ", ",
            );
            name.push((!why.is_empty()).then(|| Text::from(" (").then(why).then(")")));
            text.push_after(" · ", msg!("status-line", name = name, state = points(left)));
        }
    }
    let loss = wound.loss;
    text.push_after(
        " · ",
        (loss.from_temp > 0.0).then(|| msg!("damage-from-temp", amount = points(loss.from_temp))),
    );
    text.push_after(
        " · ",
        (loss.failures > 0).then(|| msg!("damage-failures", count = loss.failures)),
    );
    text.push_after(" · ", loss.kills_outright.then(|| msg!("damage-massive")));
    text
}

/// A monster's GM may heal it from 0, since trolls get up again.
pub fn heal(
    cx: &mut Context,
    change: &mut Change,
    target: &Target,
    amount: f64,
) -> Result<Notes, Stop> {
    let may_rise = target.id.is_monster() && access::is_gm_of(cx, target.id)?;
    let mortality = if may_rise { Mortality::Revivable } else { cx.mortality(target.id)? };
    change.edit(cx, target.id, |_, creature| {
        if creature.vitals.is_slain(mortality) {
            return Subject { target, creature, mortality }.skip_or_refuse(msg!("unfit-slain"));
        }
        creature.vitals.heal(amount, mortality);
        Ok(Notes::default())
    })
}

pub fn give_temp(
    cx: &mut Context,
    change: &mut Change,
    id: CreatureId,
    amount: f64,
) -> Result<Notes, Stop> {
    change.edit(cx, id, |_, creature| {
        let had = creature.vitals.temp();
        creature.vitals.offer_temp(amount);
        let numbers = (had > 0.0).then(|| msg!("temp-higher-stays", had = points(had))).into();
        Ok(Notes { numbers, ..Notes::default() })
    })
}
