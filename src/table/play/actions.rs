//! Who acts, at whom, and the menu of what they can do.

use super::spells::Caster;
use crate::dice::Part;
use crate::framework::Optional;
use crate::framework::{Args, Call, Context, Control, Field, MAX_CHOICE_LENGTH, Stop, refuse};
use crate::i18n::Message;
use crate::i18n::{Text, fold, msg};
use crate::ids::CreatureId;
use crate::records::{self, NotLoaded};
use crate::reply::{Delivery, Entry, Menu, Reply};
use crate::rules::action::Timing;
use crate::rules::action::{Rider, When};
use crate::rules::book::Page;
use crate::rules::character::CounterKind;
use crate::rules::fight::Fight;
use crate::rules::fight::PassedTurn;
use crate::rules::model::{Activity, Limit, Occasion, Step};
use crate::rules::resolver::{Hindrance, hindrance};
use crate::rules::vocabulary::SEPARATORS;
use crate::table::controls::Pick;
use crate::table::input::formula::{self, Named};
use crate::table::input::who::{self, AS, WHO};
use crate::table::offers::MAX_OFFERS;
use crate::table::state::access::{self, Reach};
use crate::table::state::characters::Target;
use crate::table::view::board;
use crate::table::view::report::{Notes, Report};
use crate::table::view::{counters, statblock, status};
use crate::table::{display, offers};

pub const ANYWAY: Optional<bool> = Optional::new("anyway", "option-anyway");

/// The monster or summon whose turn it is, if the caller runs it, and otherwise their character.
pub fn default_actor(cx: &mut Context) -> Result<Target, NotLoaded> {
    let acting = cx.read_fight(|fight| Some(fight.acting().cloned().collect::<Vec<_>>()))?;
    for it in acting.into_iter().flatten().filter(|it| it.creature.is_monster() && !it.is_marker) {
        let runs_it = it.owner.map_or(access::runs_here(cx)?, |owner| owner == cx.me());
        if runs_it && !cx.is_down(it.creature)? {
            return cx.target(it.creature);
        }
    }
    cx.my_character()
}

/// Those whom `as` names, or else the default. Never none.
pub fn actors(cx: &mut Context, args: &Args) -> Result<Vec<Target>, Stop> {
    let Some(typed) = args.get(&AS) else { return Ok(vec![default_actor(cx)?]) };
    let actors = who::resolve(cx, &AS.0, &typed)?;
    access::authorize(cx, &actors, Reach::Themselves)?;
    standing(cx, actors)
}

/// For autocomplete, which refuses nothing.
pub fn suggested_actor(cx: &mut Context) -> Result<Option<CreatureId>, NotLoaded> {
    match actors(cx, &cx.other_options()) {
        Err(Stop::NotLoaded) => Err(NotLoaded),
        found => Ok(found.ok().map(|actors| actors[0].id)),
    }
}

/// Without the fallen monsters that only came with a word such as `goblins`.
fn standing(cx: &mut Context, all: Vec<Target>) -> Result<Vec<Target>, Stop> {
    let sheets = cx.prefetch_sheets(all.iter().map(|it| it.id));
    cx.prefetch(all.iter().map(|it| it.id)).and(sheets)?;
    let mut standing = Vec::new();
    for target in all {
        if !(target.is_implied && target.id.is_monster() && cx.is_down(target.id)?) {
            standing.push(target);
        }
    }
    if standing.is_empty() { refuse(msg!("who-nobody")) } else { Ok(standing) }
}

pub fn targets(cx: &mut Context, typed: &str) -> Result<Vec<CreatureId>, Stop> {
    let named = who::resolve(cx, &WHO.0, typed)?;
    Ok(standing(cx, named)?.into_iter().map(|it| it.id).collect())
}

/// A target for each of `count` attacks or rays: as they were listed, if that is one for each, and
/// otherwise in turn.
pub fn spread(
    cx: &mut Context,
    typed: &str,
    targets: &[CreatureId],
    count: usize,
) -> Result<Vec<CreatureId>, Stop> {
    let pieces: Vec<_> = typed.split(SEPARATORS).collect();
    let mut listed: Vec<_> = Vec::new();
    for piece in pieces.iter().filter(|_| pieces.len() == count && count > targets.len()) {
        listed.extend(who::try_resolve(cx, piece)?.into_iter().flatten().map(|it| it.id));
    }
    let is_listed = listed.len() == count && listed.iter().all(|id| targets.contains(id));
    Ok(if is_listed { listed } else { targets.iter().copied().cycle().take(count).collect() })
}

/// Menus of targets, with the actor's foes first, or else its friends.
pub fn target_menus(
    cx: &mut Context,
    actor: CreatureId,
    max: usize,
    is_hostile: bool,
) -> Result<Vec<Menu>, NotLoaded> {
    let fight = cx.fight()?;
    let is_players = |id: CreatureId| {
        !id.is_monster() || fight.iter().any(|it| it.find(id).is_some_and(|it| it.owner.is_some()))
    };
    let rank = |id| {
        (id != actor || !is_hostile)
            .then(|| u8::from((is_players(id) == is_players(actor)) == is_hostile))
    };
    let guard = cx.guard()?;
    who::target_menus(cx, guard, max, rank)
}

/// A hidden monster that acts is seen.
pub fn reveal(cx: &mut Context, actor: CreatureId) -> Result<(), NotLoaded> {
    if cx.is_hidden(actor)? {
        let key = records::fight(cx.here()?);
        cx.store
            .update(&key, |fight| fight.iter_mut().for_each(|it| it.set_hidden(actor, false)))?;
    }
    Ok(())
}

/// The damage that can be added to a creature's hits: saved rolls with no d20, features such as
/// Sneak Attack, and spells such as Hex.
pub fn riders(cx: &mut Context, id: CreatureId) -> Result<Named, NotLoaded> {
    let caster = Caster::of(cx, id);
    let mut riders = cx.saved_rolls(id)?;
    let caster = caster?;
    let is_damage = |part: &Part| !part.has_d20() && !part.has_target();
    riders
        .retain(|(_, text)| formula::stored(text).is_ok_and(|it| it.parts().iter().all(is_damage)));
    for action in &caster.profile.actions {
        let rolls = action.attack.is_some() || action.save.is_some();
        if let Some(damage) = &action.damage
            && action.timing == Timing::Trait
            && !rolls
        {
            riders.push((action.name.clone(), damage.clone()));
        }
        for rider in &action.riders {
            // What advantage brings is added by itself.
            if let Rider::Extra { damage, when } = rider
                && *when != When::Advantage
            {
                riders.push((damage.replace('[', " ").replace(']', ""), damage.clone()));
            }
        }
    }
    riders.extend(caster.marks());
    let mut seen = std::collections::BTreeSet::new();
    riders.retain(|(name, _)| seen.insert(fold(name)));
    Ok(riders)
}

/// Refuses what the rules forbid a creature to do, and offers the running command with `anyway`.
pub fn check_able(
    cx: &mut Context,
    actor: CreatureId,
    activity: &Activity,
    targets: &[CreatureId],
) -> Result<(), Stop> {
    let Some(reason) = inability(cx, actor, activity, targets)? else { return Ok(()) };
    let call = cx.call_with(ANYWAY.0.name, true);
    let anyway = offers::button(cx.guard()?, call, msg!("button-do-anyway"));
    Err(Reply::private(reason).buttons([anyway]).into())
}

/// Why the rules forbid it, if they do.
pub fn inability(
    cx: &mut Context,
    actor: CreatureId,
    activity: &Activity,
    targets: &[CreatureId],
) -> Result<Option<Message>, NotLoaded> {
    let own = cx.participant(actor)?;
    if own.creature.conditions.is_empty() && !own.creature.is_down() {
        return Ok(None);
    }
    let scene = cx.scene(&[&[actor], targets].concat(), cx.request.id)?;
    hindrance(&scene, actor, activity, targets).map(|it| explain(cx, actor, &it)).transpose()
}

pub fn explain(cx: &mut Context, actor: CreatureId, why: &Hindrance) -> Result<Message, NotLoaded> {
    let reason = match why {
        Hindrance::Down => msg!("unable-down"),
        Hindrance::Cannot(barred, cause) => {
            msg!("unable", condition = status::cause(cause), barred = barred.text())
        }
    };
    Ok(reason.with("name", cx.label(actor)?))
}

/// What a creature can do, as entries whose values are commands. `group` is all who share its turn.
fn entries(
    cx: &mut Context,
    id: CreatureId,
    group: &[CreatureId],
) -> Result<Vec<Entry>, NotLoaded> {
    let saved = cx.saved_rolls(id);
    let caster = Caster::of(cx, id);
    let record = cx.record(id);
    let saved = saved?;
    let caster = caster?;
    let creature = record?.creature;
    let handle = cx.handle(id)?;
    let all = group.iter().map(|&id| cx.handle(id)).collect::<Result<Vec<_>, _>>()?.join(",");
    let entry =
        |label: Text, detail: Text, call: Call| Entry { detail, ..Entry::new(label, call.write()) };
    let attack =
        |name: &str, actors: &str| Call::new("attack").with("action", name).with(AS.0.name, actors);
    let mut entries = Vec::new();
    for activity in caster.profile.activities() {
        let action = caster.profile.actions.iter().find(|it| it.name == activity.name);
        let rolls =
            activity.first_attack().is_some() || activity.has_save() || !activity.makes.is_empty();
        // A character's action with nothing but damage is a rider.
        let is_rider = !id.is_monster() && !rolls && activity.steps.iter().all(Step::is_damage);
        let is_usable = rolls || !activity.steps.is_empty() && !is_rider;
        if !is_usable || activity.answers.is_some() || caster.afford(&[activity]).is_err() {
            continue;
        }
        let name = Text::from(activity.name.clone());
        let summary = Text::from(action.map(statblock::summary));
        entries.push(entry(name.clone(), summary.clone(), attack(&activity.name, &handle)));
        if group.len() > 1 && !activity.has_save() {
            let together = msg!("action-together", name = name, count = group.len());
            entries.push(entry(together.into(), summary, attack(&activity.name, &all)));
        }
    }
    for (name, text) in saved {
        let is_attack = formula::is_attack(&text);
        entries.extend(
            is_attack.then(|| entry(name.clone().into(), text.into(), attack(&name, &handle))),
        );
    }
    for counter in
        caster.profile.counters().into_iter().filter(|it| matches!(it.kind, CounterKind::Named(_)))
    {
        let left = creature.left(&counter);
        let call = Call::new("use").with("name", &counter.key).with(WHO.0.name, &handle);
        let detail = counters::amount(&counter, &creature);
        entries.extend(
            (left > 0).then(|| entry(Text::from("🔋 ").then(counter.kind.name()), detail, call)),
        );
    }
    for spell in caster.profile.known_spells().into_iter().map(Page::activity) {
        if spell.answers == Some(Occasion::Hitting) {
            continue;
        }
        let call = Call::new("cast").with("spell", &spell.name).with(AS.0.name, &handle);
        let level = match spell.level {
            Some(level @ 1..) => msg!("button-level", level = level),
            _ => msg!("spell-cantrip"),
        };
        entries.push(entry(Text::from("✨ ").then(spell.name.clone()), level.into(), call));
    }
    Ok(entries)
}

/// With what anyone can do after them. There are none if `id` can do nothing of its own, unless `always`.
pub fn menus(
    cx: &mut Context,
    id: Option<CreatureId>,
    group: &[CreatureId],
    always: bool,
) -> Result<Vec<Menu>, NotLoaded> {
    let mut entries = id.map(|id| entries(cx, id, group)).transpose()?.unwrap_or_default();
    if entries.is_empty() && !always {
        return Ok(Vec::new());
    }
    let asking = |path, first| Call::new(path).with(first, "").with(WHO.0.name, "").write();
    let common = [
        Entry::new(msg!("action-condition"), asking("condition add", "name")),
        Entry::new(msg!("action-request"), asking("request", "what")),
    ];
    let room = entries.len().min(Menu::MAX_ENTRIES - common.len());
    entries.splice(room..room, common);
    let mut seen = std::collections::BTreeSet::new();
    entries.retain(|it| {
        it.value.chars().count() <= MAX_CHOICE_LENGTH && seen.insert(it.value.clone())
    });
    let guard = cx.guard()?;
    Ok(offers::pages(&entries, |page, entries| Pick { guard, page }.menu(entries)))
}

/// Whether the caller runs whoever has the turn.
pub fn runs_turn(cx: &mut Context, fight: &Fight) -> Result<bool, NotLoaded> {
    match fight.current() {
        Some(it) if it.is_marker => access::runs(cx, fight),
        Some(it) => access::controls(cx, it.creature),
        None => Ok(false),
    }
}

/// For whoever runs the turn, in private: the numbers, what recharged, and the actions.
pub fn panel(cx: &mut Context, fight: &Fight) -> Result<Reply, NotLoaded> {
    let mut report = Report::new(Delivery::Private, "");
    let mut group = Vec::new();
    let mut saves = Vec::new();
    for id in fight.acting_creatures().unwrap_or_default() {
        if id.is_monster() && cx.is_down(id)? {
            continue;
        }
        let numbers = numbers(cx, id, fight.last_passed())?;
        report.add(cx, id, None, Notes { numbers, ..Notes::default() })?;
        saves.extend(board::concentration_due(cx, id)?);
        group.push(id);
    }
    let mut reply = report.into_reply();
    for (line, button) in saves.into_iter().take(MAX_OFFERS - 1) {
        reply = reply.line(line).buttons([button]);
    }
    let first = group.first().copied();
    match (first, fight.current()) {
        (Some(id), _) if id.is_monster() => {
            reply.lines.extend(statblock::actions(cx.profile(id)?.sheet()))
        }
        (None, Some(marker)) => {
            reply.lines.push(Text::from("📍 ").then(marker.name.clone()).into())
        }
        _ => {}
    }
    Ok(reply.menus(menus(cx, first, &group, true)?).buttons(cx.next_button()?))
}

/// Its AC, what the start of its turn did, and the last damage that did nothing to it.
fn numbers(
    cx: &mut Context,
    id: CreatureId,
    passed: Option<&PassedTurn>,
) -> Result<Text, NotLoaded> {
    let profile = cx.profile(id)?;
    let mut parts = Vec::from_iter(profile.ac.map(|ac| msg!("status-ac", ac = i64::from(ac))));
    for (_, gain) in passed.iter().flat_map(|it| &it.regenerated).filter(|(of, _)| *of == id) {
        parts.push(msg!("action-regenerated", amount = display::points(*gain)));
    }
    for (_, name, face) in passed.iter().flat_map(|it| &it.recharges).filter(|(of, ..)| *of == id) {
        let result = match profile.activity(name).and_then(|it| it.limit) {
            Some(Limit::Recharge(least)) if *face >= least => msg!("action-recharged"),
            _ => msg!("action-not-recharged"),
        };
        parts.push(result.with("name", name.clone()).with("face", *face));
    }
    let history = cx.record(id)?.history;
    let last = history.iter().rfind(|it| !it.is_quiet).filter(|it| !it.undone);
    parts.extend(last.and_then(|it| status::immunity(&it.immune)));
    Ok(Text::join(parts, " · "))
}
