//! `/hp damage`.

use super::{AMOUNT, CRIT, HALF, SAVE};
use crate::framework::{Args, Call, CommandResult, Context, Control, Stop, control, refuse};
use crate::health::Hit;
use crate::i18n::{Message, Text, msg};
use crate::ids::CreatureId;
use crate::records::{ChangeKind, NotLoaded};
use crate::reply::{Menu, Reply};
use crate::rules::action::Make;
use crate::rules::model::{self, Activity, Dc, Fact, Moment, Save, Step, tags};
use crate::rules::resolver::{Deed, Edit, Guess, Use};
use crate::rules::sheet::Test;
use crate::table::controls::Guard;
use crate::table::display;
use crate::table::input::amount::{self, Amount, Purpose};
use crate::table::input::who::{self, WHO};
use crate::table::play::checks;
use crate::table::play::edit::{self, CreatureEdit};
use crate::table::play::resolving::Resolving;
use crate::table::state::access::{self, Reach};
use crate::table::state::characters::Target;
use crate::table::view::status;

control! {
    pub struct PickTarget("target", "button-pick-target", Main) { guard: Guard, call: Call }
}

pub fn damage(cx: &mut Context, args: &Args) -> CommandResult {
    let (typed, targets) = amount::and_targets(cx, args, &args.required(&AMOUNT))?;
    let mut make = Make::default();
    let without_make = make.take_after_damage(&typed);
    // Damage by hand cannot be marked as adamantine, so that word stays in the text and is refused.
    let typed = if make.adamantine { typed } else { without_make };
    let plan = amount::read(cx, AMOUNT.0.name, &typed, Purpose::Damage { crit: args.flag(&CRIT) })?;
    let saved = match args.get(&HALF) {
        Some(typed) => who::resolve(cx, &HALF.0, &typed)?,
        None => Vec::new(),
    };
    if let Some(stray) = saved.iter().find(|one| targets.iter().all(|target| target.id != one.id)) {
        return refuse(msg!("damage-half-not-a-target", name = stray.label()));
    }
    let amount = plan.roll(cx)?;
    if let Some(typed) = args.get(&SAVE) {
        if !saved.is_empty() {
            return refuse(msg!("damage-save-or-half"));
        }
        return with_save(cx, &typed, amount, make, &targets);
    }
    let may_be_answered = match &targets[..] {
        [target] if saved.is_empty() => brings_a_save(cx, target.id, &amount.hit)?,
        _ => false,
    };
    if may_be_answered || make != Make::default() || depends_on_weapon(cx, &targets, &amount.hit)? {
        return as_resolution(cx, &amount, make, &targets, &saved);
    }
    let edit = CreatureEdit::new(ChangeKind::Damage, Reach::ThemselvesOrMonsters).of(&amount);
    let mut reply = deal(cx, edit, &amount.hit, &targets, &saved)?;
    // An attack's damage with no `who` was most likely meant for someone else.
    if plan.is_of_attack && cx.call.as_ref().is_some_and(|call| call.get(WHO.0.name).is_none()) {
        let pick = PickTarget { guard: cx.instead(), call: call_of(&amount.hit) };
        reply.buttons.insert(0, pick.button());
    }
    Ok(reply.into())
}

/// The command that deals this very damage.
pub fn call_of(hit: &Hit) -> Call {
    let terms = hit.amounts.iter().map(|(kind, amount)| match kind {
        Some(kind) => format!("{amount}[{}]", kind.0),
        None => amount.to_string(),
    });
    let call = Call::new("hp damage").with(AMOUNT.0.name, terms.collect::<Vec<_>>().join("+"));
    if hit.critical { call.with(CRIT.0.name, true) } else { call }
}

pub fn pick_target(cx: &mut Context, PickTarget { guard, call }: PickTarget) -> CommandResult {
    cx.call = Some(call);
    Ok(target_question(who::target_menus(cx, guard, usize::MAX, monsters_first)?).into())
}

pub fn monsters_first(id: CreatureId) -> Option<u8> {
    Some(u8::from(!id.is_monster()))
}

pub fn target_question(menus: Vec<Menu>) -> Reply {
    let question = if menus.is_empty() { msg!("who-none-here") } else { msg!("who-ask") };
    Reply::private(question).menus(menus)
}

pub fn with_crit(heading: Text, hit: &Hit) -> Text {
    Text::join([heading, hit.critical.then(|| msg!("damage-critical")).into()], " · ")
}

/// Whether a character could drop, and then make a save that its player may want to answer.
fn brings_a_save(cx: &mut Context, id: CreatureId, hit: &Hit) -> Result<bool, NotLoaded> {
    if id.is_monster() {
        return Ok(false);
    }
    let victim = cx.participant(id)?;
    if victim.creature.is_down() || hit.total() < victim.creature.vitals.health() {
        return Ok(false);
    }
    let triggers = victim.profile.traits().iter().flat_map(|it| &it.triggers);
    let mut steps =
        triggers.filter(|it| it.on == Moment::Dropping).flat_map(|it| Step::flatten(&it.steps));
    Ok(steps.any(|step| matches!(step, Step::Save(_))))
}

/// Whether a target's defenses may depend on what weapon dealt it.
fn depends_on_weapon(cx: &mut Context, targets: &[Target], hit: &Hit) -> Result<bool, NotLoaded> {
    if !hit.is_of_a_weapon() {
        return Ok(false);
    }
    let ids: Vec<_> = targets.iter().map(|it| it.id).collect();
    cx.prefetch_with_sheets(&ids)?;
    for id in ids {
        if cx.participant(id)?.may_mind_the_weapon() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Deals it as a resolution, so that a press can answer a save that it brings, or change what
/// weapon it was taken for.
fn as_resolution(
    cx: &mut Context,
    amount: &Amount,
    make: Make,
    targets: &[Target],
    saved: &[Target],
) -> CommandResult {
    access::authorize(cx, targets, Reach::ThemselvesOrMonsters)?;
    let mut resolving = resolution_of(cx, amount);
    let heading = with_crit(amount.shown.clone(), &amount.hit);
    let title = Text::from(display::kind(ChangeKind::Damage).0).then(heading);
    resolving.record.title = Text::join([title, amount.reason.clone().into()], " · ");
    for target in targets {
        let has_saved = saved.iter().any(|one| one.id == target.id);
        let damage = edit::damage(cx, target.id, amount.hit.clone(), has_saved)?;
        // The guess is about the dealer if they are in the scene, and otherwise about the victim.
        let dealer = if let Edit::Dealt { by, .. } = &damage { Some(*by) } else { None };
        for whose in dealer.into_iter().chain([target.id]) {
            let told = |fact, is_true| Guess { fact, creature: whose, other: whose, is_true };
            let guesses = &mut resolving.record.answers.guesses;
            if guesses.iter().all(|guess| guess.creature != whose) {
                guesses.extend(make.magical.then(|| told(Fact::NonmagicalAttack, false)));
                guesses.extend(make.silvered.then(|| told(Fact::Silvered, true)));
            }
        }
        resolving.record.deeds.push(Deed::Edit(target.id, damage));
    }
    Ok(resolving.post(cx)?.into())
}

fn resolution_of(cx: &Context, amount: &Amount) -> Resolving {
    let title =
        Text::join([display::title(ChangeKind::Damage), amount.reason.clone().into()], " · ");
    let mut resolving = Resolving::new(cx, Some(ChangeKind::Damage), title);
    resolving.set_reason(amount.reason.clone());
    resolving.record.notes.extend(status::details(amount.working.clone()));
    resolving
}

/// The targets save for half, as against a spell.
fn with_save(
    cx: &mut Context,
    typed: &str,
    amount: Amount,
    make: Make,
    targets: &[Target],
) -> CommandResult {
    let (ability, rest) = Test::read_save(typed).map_err(Message::from)?;
    let called = checks::read(cx, SAVE.0.name, typed, Test::Save(ability), rest)?;
    if checks::formula_of(&called)?.parts()[0].dc().is_none() {
        return refuse(msg!("damage-save-needs-dc"));
    }
    let mut resolving = resolution_of(cx, &amount);
    let fail = vec![Step::Damage(model::Amount::Exact(amount.hit))];
    let save = Save {
        test: Test::Save(ability),
        edges: Vec::new(),
        dc: Dc::Typed(called.text),
        is_half: true,
        fail,
        pass: Vec::new(),
    };
    let mut activity = Activity { steps: vec![Step::Save(save)], ..Activity::default() };
    // What calls for a save is no attack, so silver makes no difference to it.
    if make.magical {
        activity.tags.push(tags::MAGICAL.to_owned());
    }
    let targets = targets.iter().map(|it| it.id).collect();
    resolving.add(cx, Use { activity: activity.into(), targets, ..Use::default() })?;
    Ok(resolving.post(cx)?.into())
}

fn deal(
    cx: &mut Context,
    mut edit: CreatureEdit,
    hit: &Hit,
    targets: &[Target],
    saved: &[Target],
) -> Result<Reply, Stop> {
    edit.heading = with_crit(edit.heading, hit);
    edit.run(cx, targets, |cx, change, target| {
        let has_saved = saved.iter().any(|one| one.id == target.id);
        let damage = if has_saved { Edit::HalfDamage } else { Edit::Damage };
        edit::make(cx, change, target.id, damage(hit.clone()))
    })
}
