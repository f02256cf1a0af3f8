//! `/cast`.

mod answering;
mod asking;
mod casting;
mod checks;
mod choosing;
mod dispelling;
mod french;
mod notes;
mod numbers;
mod payment;
mod reading;
mod searching;
mod suggesting;
mod twinning;
mod zones;

use self::casting::Casting;
use self::payment::Payment;
use self::reading::Named;
use crate::commands::FEATURES;
use crate::framework::{
    Args, Call, Command, CommandResult, Context, Control, Feature, On, Optional, Required, Stop,
};
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::records::{ChangeKind, NotLoaded};
use crate::reply::Line;
use crate::rules::caster::Caster;
use crate::rules::resolver::Use;
use crate::table::controls::Offer;
use crate::table::input::choice;
use crate::table::input::who::{AS, WHO};
use crate::table::play::actions::{self, ANYWAY};
use crate::table::play::resolving::Resolving;
use crate::table::{display, offers};

pub const FEATURE: Feature =
    Feature { commands: &[CAST], controls: &[&On(answering::press), &On(zones::enter)] };

const SPELL: Required<String> =
    Optional::new("spell", "option-spell").suggesting(suggesting::spell).required();
const LEVEL: Optional<i64> = Optional::new("level", "option-slot").between(0, 9);
const WITH: Optional<String> = Optional::new("with", "option-with").suggesting(suggesting::with);

const CAST: Command = Command {
    path: "cast",
    params: &[SPELL.0, WHO.described("option-targets").0, LEVEL.0, WITH.0, AS.0, ANYWAY.0],
    examples: &[
        "/cast fireball who:goblins",
        "/cast cure wounds who:Mira level:2",
        "/cast hex who:Goblin 1 with:wis",
    ],
    run: cast,
};

fn cast(cx: &mut Context, args: &Args) -> CommandResult {
    let actor = actions::only_actor(cx, args)?;
    let caster = Caster::of(cx, actor.id)?;
    let handle = cx.handle(actor.id)?;
    cx.call = Some(cx.call_with(AS.0.name, handle));
    let typed = args.required(&SPELL);
    if typed.trim().is_empty() {
        return asking::spell(cx, &caster);
    }
    if let Some(call) = as_feature(cx, &caster, args)? {
        return call.run(&FEATURES, cx);
    }
    if let Some(earlier) = answering::caster_before_last_spell(cx, &caster, typed.trim())? {
        let casting = Casting::read(cx, earlier, args)?;
        let aimed_at = casting.targets(cx)?.unwrap_or_default();
        if let Some(reply) = answering::to_last_spell(cx, &casting, &aimed_at)? {
            return Ok(reply.into());
        }
    }

    let mut casting = Casting::read(cx, caster, args)?;
    let targets = casting.targets(cx)?;
    let aimed_at = targets.as_deref().unwrap_or_default();
    if !args.flag(&ANYWAY) {
        casting.check_able(cx, aimed_at)?;
    }
    if let Some(reply) = answering::to_latest(cx, &casting, aimed_at)? {
        return Ok(reply.into());
    }

    let spell = casting.used.activity.clone();
    let title = title(actor.label(), &casting.used);
    let suited = choosing::for_targets(cx, &spell, aimed_at)?;
    let waits_for_targets = targets.is_none() && choosing::follows_targets(&spell);
    if casting.lacks_choice() && !waits_for_targets {
        match &suited.choices[..] {
            [only] if spell.chosen_type().is_none() => casting.named.choice = Some(only.clone()),
            _ => return asking::choice(cx, &casting, &suited, title),
        }
        casting.fill_in()?;
    }
    let Some(targets) = targets else { return asking::targets(cx, &casting, title) };
    checks::all(cx, args, &casting, &suited, &targets)?;
    // A spell that was picked from a menu and needs no target has had no chance to name a slot.
    if cx.is_press()
        && args.get(&LEVEL).is_none()
        && casting.who.is_none()
        && casting.could_be_higher()
    {
        return asking::level(cx, &casting, title);
    }
    casting.pay_for_twin(targets.len())?;
    resolve(cx, casting, targets)
}

/// The `/act` command for a feature that takes the place of this spell on the caster's sheet.
/// `None` if a ritual is asked for, or a slot that the feature does not spend.
fn as_feature(cx: &mut Context, caster: &Caster, args: &Args) -> Result<Option<Call>, Stop> {
    let mut features: Vec<_> =
        caster.profile.activities().iter().filter(|it| it.stands_for().is_some()).collect();
    if let Some(level) = args.get(&LEVEL) {
        let slots = caster.slots().into_iter().filter(|it| i64::from(it.level) == level);
        let costs: Vec<_> = slots.map(|it| it.cost()).collect();
        features.retain(|it| it.costs.iter().any(|cost| costs.contains(cost)));
    }
    if features.is_empty() {
        return Ok(None);
    }
    let named = searching::spell(cx, caster, &args.required(&SPELL))?;
    features.retain(|it| it.stands_for() == Some(&named.name));
    let paid = features.iter().find(|it| caster.afford(&[it]).is_ok());
    let Some(feature) = paid.or(features.first()) else { return Ok(None) };
    let rest = args.get(&WITH).or(named.choice).unwrap_or(named.rest);
    let picked = choice::read(caster.spellbook.edition, feature, &rest).map(|(picked, _)| picked);
    if named.is_ritual || picked.is_none() && !rest.is_empty() {
        return Ok(None);
    }
    let what = format!("{} {}", feature.name, picked.unwrap_or_default());
    Ok(Some(Call::new("act").with("what", what.trim()).with(AS.0.name, cx.handle(caster.id)?)))
}

fn resolve(cx: &mut Context, casting: Casting, targets: Vec<CreatureId>) -> CommandResult {
    let spell = casting.used.activity.clone();
    let caster = casting.caster.id;
    let title = title(cx.label(caster)?, &casting.used);
    let mut resolving = Resolving::new(cx, Some(ChangeKind::Spell), title);
    resolving.set_actor(cx, caster)?;
    resolving.set_reason(Some(spell.name.clone()));
    actions::reveal(cx, caster)?;
    let is_free = spell.level == Some(0) || spell.repeats;
    if is_free && spell.first_attack().is_some() && !targets.is_empty() {
        resolving.record.repeat = Some(repeat(cx, &casting.named, &targets)?.id());
    }
    resolving.record.notes = casting.notes().into_iter().map(Line::aside).collect();
    let could_be_ritual = spell.is_ritual && matches!(casting.payment, Payment::Slot(_));
    let who = casting.who.as_deref().unwrap_or_default();
    let targets = match spell.rays {
        Some(rays) if !targets.is_empty() => actions::spread(cx, who, &targets, rays as usize)?,
        _ => targets,
    };
    let other_features = casting.other_features(cx);
    resolving.add(cx, Use { targets, ..casting.used })?;
    let mut reply = resolving.post(cx)?;
    reply.buttons.splice(..0, other_features);
    if could_be_ritual && cx.fight()?.is_none() {
        let call = cx.call_with(WITH.0.name, payment::RITUAL).without(LEVEL.0.name);
        reply.buttons.insert(0, offers::button(cx.instead(), call, msg!("button-ritual")));
    }
    Ok(reply.into())
}

/// `✨ Mira · Hex: Wisdom (3)`
fn title(caster: Text, used: &Use) -> Text {
    let mut title = Text::from("✨ ").then(caster).then(" · ");
    title.push(display::action(&used.activity.name));
    title.push_after(": ", used.choice.as_deref().map(choice::label));
    title.push_after(" ", used.upcast.map(|level| format!("({level})")));
    title
}

/// The same spell on the same targets, with no slot named.
fn repeat(cx: &mut Context, named: &Named, targets: &[CreatureId]) -> Result<Offer, NotLoaded> {
    let who = cx.handles(targets)?;
    let call = cx.call_with(WHO.0.name, who).with(SPELL.0.name, named.text());
    Ok(Offer { guard: cx.guard()?, call: call.without(LEVEL.0.name).without(WITH.0.name) })
}
