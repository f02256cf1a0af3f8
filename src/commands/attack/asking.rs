//! The private steps that ask for what an attack still lacks.

use super::ACTION;
use super::named::{is_versatile, take_way};
use super::plan::{AND, Plan};
use crate::commands::FEATURES;
use crate::dice::{self, RollType};
use crate::framework::{
    Call, CommandResult, Context, Control, Field, MAX_CHOICE_LENGTH, Stop, refuse,
};
use crate::i18n::{Message, Text, msg};
use crate::ids::CreatureId;
use crate::records::NotLoaded;
use crate::reply::{Button, Entry, Line, Menu, Reply};
use crate::rules::action::Repeat;
use crate::rules::book;
use crate::rules::caster::Caster;
use crate::rules::model::{Activity, Step, tags};
use crate::rules::profile::Profile;
use crate::rules::resolver::{Participant, is_ruled_out};
use crate::table::controls::Pick;
use crate::table::display;
use crate::table::input::choice;
use crate::table::input::names::REPEAT;
use crate::table::input::who::{AS, WHO};
use crate::table::offers::{self, MAX_MENUS, MAX_OFFERS};
use crate::table::play::actions;
use crate::table::state::characters::Target;
use crate::table::view::{card, rolls, statblock};

/// The highest number that is offered. A higher one can be typed.
const MAX_ASKED: u32 = 100;
/// More spells than this are listed in menus.
const MAX_SPELL_BUTTONS: usize = 4 * MAX_OFFERS;

/// Asks for the targets, under all that can be added to the attack first.
pub fn targets(cx: &mut Context, actors: &[Target], plan: &Plan, typed: &str) -> CommandResult {
    let actor = actors[0].id;
    let mut activities = plan.uses.iter().map(|it| &it.activity);
    let first = activities.find(|it| it.first_attack().is_some()).unwrap_or(&plan.uses[0].activity);
    let most = match first.most_targets() {
        Some(most) if first.first_attack().is_none() => most as usize,
        _ => usize::MAX,
    };
    let menus = actions::target_menus(cx, actor, most, first.is_hostile())?;
    if menus.is_empty() {
        return refuse(msg!("who-none-here"));
    }
    let profile = cx.profile(actor)?;
    let mut reply = Reply::private(plan.title(actors)).step();
    let details = details(plan, first, &profile);
    if !details.is_empty() {
        reply = reply.line(Line::aside(details));
    }

    let guard = cx.guard()?;
    for (text, label) in variants(plan, first, &profile, typed) {
        reply.buttons.push(offers::button(guard, cx.call_with(ACTION.0.name, text), label));
    }
    reply.buttons.extend(about(cx, actor, plan)?);
    if menus.len() >= MAX_MENUS {
        reply.buttons.truncate(MAX_OFFERS);
    }

    let mut options = vec![(msg!("menu-ways"), way_entries(cx, plan, typed))];
    if first.first_attack().is_some() {
        options.push((msg!("menu-riders"), rider_entries(cx, actor, plan, typed)?));
    }
    // A second row of buttons takes the place of a menu.
    let most_menus = MAX_MENUS - usize::from(reply.buttons.len() > MAX_OFFERS);
    for (prompt, mut entries) in options {
        entries.retain(|it| it.value.chars().count() <= MAX_CHOICE_LENGTH);
        if !entries.is_empty() && reply.menus.len() + menus.len() < most_menus {
            let menu = Pick { guard, page: reply.menus.len() }.menu(entries);
            reply.menus.push(Menu { prompt: prompt.into(), ..menu });
        }
    }
    Ok(reply.menus_below(menus).into())
}

/// The other ways to make an attack, each as the text of `action` with the label of its button.
fn variants(
    plan: &Plan,
    first: &Activity,
    profile: &Profile,
    typed: &str,
) -> Vec<(String, Message)> {
    let mut variants = Vec::new();
    let Some(attack) = first.first_attack() else { return variants };
    if attack.roll.mode() == RollType::Normal {
        variants.push((format!("{typed} adv"), msg!("amend-advantage")));
        variants.push((format!("{typed} dis"), msg!("amend-disadvantage")));
    }
    if !plan.is_in_both_hands && !first.has_tag("two-handed") {
        if plan.uses.iter().any(|it| it.activity.can_be_ranged()) {
            variants.push((format!("{typed} ranged"), msg!("button-at-range")));
        }
        if is_versatile(profile, &plan.named.activity) && !plan.is_at_range {
            variants.push((format!("{typed} two-handed"), msg!("button-two-hands")));
        }
    }
    if let Some(times) = REPEAT.find(typed) {
        variants.push((typed[times.end()..].to_owned(), msg!("button-once")));
    } else if plan.uses.len() == 1 {
        variants.push((format!("2x {typed}"), msg!("button-twice")));
    }
    variants
}

/// The button for the action's card. A saved or a typed roll has none.
fn about(cx: &mut Context, actor: CreatureId, plan: &Plan) -> Result<Option<Button>, NotLoaded> {
    let name = &plan.named.activity.name;
    let is_common = book::common_action_names().any(|it| it == name);
    let is_granted = plan.named.condition.is_some();
    let has_card = is_common || is_granted || cx.profile(actor)?.activity(name).is_some();
    Ok(has_card.then(|| card::about(actor, name)))
}

/// The parts of a Multiattack, or the dice and the riders of any other action.
fn details(plan: &Plan, first: &Activity, profile: &Profile) -> Text {
    let named = &plan.named.activity;
    if !named.makes.is_empty() {
        let parts: Vec<_> = plan.uses.iter().filter(|it| !it.own.is(named)).collect();
        let alike = parts.chunk_by(|one, next| one.own.name == next.own.name);
        let made = alike.map(|same| times(&same[0].own.name, same.len()));
        return Text::join(made.chain(plan.offered.iter().map(|name| times(name, 1))), ", ");
    }
    let mut details = Text::from((plan.uses.len() > 1).then(|| format!("{}×", plan.uses.len())));
    details.push_after(" ", rolls::dice_of(first));
    let action = profile.actions.iter().find(|it| it.name == named.name);
    details.push_after(" · ", action.map(statblock::riders));
    details
}

/// `2× Claw`
fn times(name: &str, count: usize) -> Text {
    Text::from((count > 1).then(|| format!("{count}× "))).then(display::action(name))
}

fn way_entries(cx: &Context, plan: &Plan, typed: &str) -> Vec<Entry> {
    let named = &plan.named.activity;
    let Some((before, rest)) = typed.split_once(&named.name) else { return Vec::new() };
    if named.makes.len() < 2 {
        return Vec::new();
    }
    let (_, rest) = take_way(named, rest);
    let entry = |(number, way): (usize, &Vec<Repeat>)| {
        let label = Text::join(way.iter().map(|it| times(&it.name, it.count.into())), ", ");
        let text = format!("{before}{} ({number}){rest}", named.name);
        Entry::new(label, cx.call_with(ACTION.0.name, text).write())
    };
    (1..).zip(&named.makes).map(entry).collect()
}

fn rider_entries(
    cx: &mut Context,
    actor: CreatureId,
    plan: &Plan,
    typed: &str,
) -> Result<Vec<Entry>, NotLoaded> {
    let name = plan.name.split(AND).next().unwrap_or_default();
    if name.is_empty() || !typed.contains(name) || plan.named.activity.makes.len() > 1 {
        return Ok(Vec::new());
    }
    let caster = Caster::of(cx, actor)?;
    let mut riders = actions::plain_riders(cx, actor)?;
    for feature in actions::on_hit(&caster.profile) {
        // A feature that adds no damage is left to the button under the hit.
        if let Some(damage) = feature.added_damage()
            && feature.choices.is_empty()
            && caster.afford(&[feature]).is_ok()
        {
            riders.push((feature.name.clone(), damage.formula.to_string()));
        }
    }
    let mut entries = Vec::new();
    for (rider, damage) in riders.into_iter().filter(|(rider, _)| !plan.name.contains(rider)) {
        let term = if dice::is_reserved(&rider) { &damage } else { &rider };
        let call = cx.call_with(ACTION.0.name, typed.replacen(name, &format!("{name}+{term}"), 1));
        let label = Text::from("+ ").then(display::action(&rider));
        entries.push(Entry { detail: damage.into(), ..Entry::new(label, call.write()) });
    }
    Ok(entries)
}

/// Asks which of an action's choices is meant.
pub fn choice(cx: &mut Context, actors: &[Target], plan: &Plan, typed: &str) -> CommandResult {
    let name = &plan.named.activity.name;
    let running = cx.call.clone().unwrap_or_default();
    let call = |picked: &str| {
        let text = typed.replacen(name, &format!("{name} {picked}"), 1);
        running.clone().with(ACTION.0.name, text)
    };
    let about = about(cx, actors[0].id, plan)?;
    let suited = with_suited_choices(cx, actors[0].id, plan)?;
    Ok(choice::ask(cx, &suited, plan.title(actors), call)?.buttons(about).into())
}

/// Asks for an action's number, among those that its user can pay for.
pub fn amount(cx: &mut Context, actors: &[Target], plan: &Plan, typed: &str) -> CommandResult {
    let activity = &plan.named.activity;
    let user = cx.participant(actors[0].id)?;
    let caster = Caster::of(cx, user.id)?;
    let is_left = |amount: &u32| {
        let chosen = user.choosing(&plan.named, plan.named.choice.as_deref(), Some(*amount));
        chosen.is_ok_and(|it| caster.afford(&[&it.activity]).is_ok())
    };
    let mut amounts: Vec<_> =
        (1..=activity.most_amount.unwrap_or(MAX_ASKED)).filter(is_left).collect();
    let Some(&most) = amounts.last() else {
        return refuse(msg!("attack-spent", name = display::action(&activity.name)));
    };
    if amounts.len() > Menu::MAX_ENTRIES {
        amounts.retain(|&amount| amount < 5 || amount % 5 == 0 || amount == most);
    }
    let guard = cx.guard()?;
    let entry = |amount: u32| {
        Entry::new(amount, cx.call_with(ACTION.0.name, format!("{typed} {amount}")).write())
    };
    let menu = Pick { guard, page: 0 }.menu(amounts.into_iter().map(entry));
    let menu = Menu { prompt: amount_question(&user, plan).into(), ..menu };
    let about = about(cx, user.id, plan)?;
    Ok(Reply::private(plan.title(actors)).menus([menu]).buttons(about).step().into())
}

/// The named activity, without the choices that would do nothing to the character that it is aimed
/// at.
fn with_suited_choices(cx: &mut Context, actor: CreatureId, plan: &Plan) -> Result<Activity, Stop> {
    let mut activity = Activity::clone(&plan.named.activity);
    if activity.needs.is_none() || activity.answers.is_some() {
        return Ok(activity);
    }
    let who = cx.call.as_ref().and_then(|call| call.get(WHO.0.name)).map(str::to_owned);
    let targets = match who {
        _ if activity.is_on_self() => vec![actor],
        Some(who) => actions::targets(cx, &who)?,
        None => Vec::new(),
    };
    let [target] = targets[..] else { return Ok(activity) };
    let user = cx.participant(actor)?;
    let scene = cx.scene(&[actor, target], cx.request.id)?;
    let is_suited = |picked: &String| {
        let chosen = user.choosing(&plan.named, Some(picked), None);
        chosen.is_ok_and(|it| !is_ruled_out(&scene, actor, &it.activity, target))
    };
    if !target.is_monster() && activity.choices.iter().any(is_suited) {
        activity.choices.retain(is_suited);
    }
    Ok(activity)
}

/// The prompt that says what the action's number stands for.
fn amount_question(user: &Participant, plan: &Plan) -> Message {
    if plan.named.activity.has_tag(tags::AFTER_DAMAGE) {
        return msg!("act-how-much-damage");
    }
    let first = user.choosing(&plan.named, plan.named.choice.as_deref(), Some(1));
    let is_of_slot = first.is_ok_and(|it| {
        let regained = it.activity.all_steps().into_iter().filter_map(|step| match step {
            Step::Regain(cost) => Some(cost),
            _ => None,
        });
        regained.chain(&it.activity.costs).any(|cost| cost.counter == "slot 1")
    });
    if is_of_slot { msg!("act-which-slot") } else { msg!("act-how-much") }
}

/// Asks which spell an action such as Spellcasting is to cast. If it has only one, that is cast.
pub fn spell(cx: &mut Context, actor: CreatureId, plan: &Plan) -> CommandResult {
    let named = &plan.named.activity;
    let mut cast = Call::new("cast").with(AS.0.name, cx.handle(actor)?).with("with", &named.name);
    if let Some(who) = cx.call.as_ref().and_then(|call| call.get(WHO.0.name)) {
        cast = cast.with(WHO.0.name, who);
    }
    let name = display::action(&named.name);
    match &named.casts[..] {
        [] => return Ok(Reply::private(msg!("attack-nothing-to-roll", name = name)).step().into()),
        [only] => return cast.with("spell", &only.spell).run(&FEATURES, cx),
        _ => {}
    }
    let guard = cx.guard()?;
    let question = Reply::private(msg!("attack-which-spell", name = name)).step();
    let spells = named
        .casts
        .iter()
        .map(|it| (display::action(&it.spell), cast.clone().with("spell", &it.spell)));
    if named.casts.len() > MAX_SPELL_BUTTONS {
        let entries: Vec<_> = spells.map(|(name, call)| Entry::new(name, call.write())).collect();
        let menus = offers::pages(&entries, |page, entries| Pick { guard, page }.menu(entries));
        return Ok(question.menus(menus).into());
    }
    Ok(question.buttons(spells.map(|(name, call)| offers::button(guard, call, name))).into())
}
