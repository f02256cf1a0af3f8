//! Who acts, at whom, and the menu of what they can do.

use super::spells::Caster;
use crate::framework::{Args, Call, Context, Control, Field, MAX_CHOICE_LENGTH, Stop, refuse};
use crate::i18n::{Text, fold, msg};
use crate::ids::CreatureId;
use crate::records::{self, NotLoaded};
use crate::reply::{Delivery, Entry, Line, Menu, Reply};
use crate::rules::action::{Action, Timing};
use crate::rules::character::CounterKind;
use crate::rules::fight::Fight;
use crate::rules::sheet::Sheet;
use crate::rules::spells::Kind;
use crate::rules::vocabulary::SEPARATORS;
use crate::table::controls::Pick;
use crate::table::input::formula::{self, Named};
use crate::table::input::who::{self, AS, WHO};
use crate::table::state::access::{self, Reach};
use crate::table::state::characters::Target;
use crate::table::view::report::{Notes, Report};
use crate::table::view::{counters, statblock, status};
use crate::table::{display, offers};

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
    let saved = cx.saved_rolls(id);
    let caster = Caster::of(cx, id);
    let mut riders = saved?;
    let caster = caster?;
    riders.retain(|(_, text)| {
        formula::stored(text)
            .is_ok_and(|it| it.parts().iter().all(|part| !part.has_d20() && !part.has_target()))
    });
    for action in &caster.sheet.actions {
        let is_rider =
            action.timing == Timing::Trait && action.attack.is_none() && action.save.is_none();
        riders.extend(
            action.damage.clone().filter(|_| is_rider).map(|damage| (action.name.clone(), damage)),
        );
        riders.extend(action.riders.iter().filter_map(|rider| match rider {
            crate::rules::action::Rider::Extra { damage, .. } => {
                Some((damage.replace('[', " ").replace(']', ""), damage.clone()))
            }
            _ => None,
        }));
    }
    riders.extend(caster.marks());
    let mut seen = std::collections::BTreeSet::new();
    riders.retain(|(name, _)| seen.insert(fold(name)));
    Ok(riders)
}

/// How many times it can be used before it has recharged or rested, if that is limited.
pub fn uses(sheet: &Sheet, action: &Action) -> Option<u32> {
    let counter = sheet.named_counters.iter().find(|it| fold(&it.name) == fold(&action.name));
    counter
        .map(|it| it.max)
        .or(action.per_day.map(u32::from))
        .or((action.recharge.is_some() || action.per_rest).then_some(1))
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
    for action in &caster.sheet.actions {
        let is_spent = uses(&caster.sheet, action)
            .is_some_and(|most| creature.spent(&fold(&action.name)) >= most);
        let rolls = action.attack.is_some() || action.save.is_some() || !action.makes.is_empty();
        if !is_spent && (rolls || id.is_monster() && action.damage.is_some()) {
            let name = Text::from(action.name.clone());
            let summary = statblock::summary(action);
            entries.push(entry(name.clone(), summary.clone(), attack(&action.name, &handle)));
            let together = msg!("action-together", name = name, count = group.len());
            entries.extend(
                (group.len() > 1 && action.save.is_none())
                    .then(|| entry(together.into(), summary, attack(&action.name, &all))),
            );
        }
    }
    for (name, text) in saved {
        let is_attack = formula::is_attack(&text);
        entries.extend(
            is_attack.then(|| entry(name.clone().into(), text.into(), attack(&name, &handle))),
        );
    }
    for counter in
        caster.sheet.counters().into_iter().filter(|it| matches!(it.kind, CounterKind::Named(_)))
    {
        let left = counters::left(&counter, &creature);
        let call = Call::new("use").with("name", &counter.key).with(WHO.0.name, &handle);
        let detail = counters::amount(&counter, &creature);
        entries.extend(
            (left > 0).then(|| entry(Text::from("🔋 ").then(counter.kind.name()), detail, call)),
        );
    }
    for spell in caster.spells().into_iter().filter(|spell| spell.kind != Kind::Rider) {
        let call = Call::new("cast").with("spell", spell.name).with(AS.0.name, &handle);
        let level = if spell.level == 0 {
            msg!("spell-cantrip")
        } else {
            msg!("button-level", level = spell.level)
        };
        entries.push(entry(Text::from("✨ ").then(spell.name), level.into(), call));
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
    let passed = fight.last_passed().cloned().unwrap_or_default();
    for id in fight.acting().filter(|it| !it.is_marker).map(|it| it.creature) {
        if id.is_monster() && cx.is_down(id)? {
            continue;
        }
        let record = cx.record(id)?;
        let sheet = cx.sheet(id)?.unwrap_or_default();
        let mut numbers = Text::from(sheet.ac.map(|ac| msg!("status-ac", ac = i64::from(ac))));
        for (_, gain) in passed.regenerated.iter().filter(|(of, _)| *of == id) {
            numbers.push_after(" · ", msg!("action-regenerated", amount = display::points(*gain)));
        }
        for (_, name, face) in passed.recharges.iter().filter(|(of, ..)| *of == id) {
            let is_ready = sheet
                .actions
                .iter()
                .any(|it| it.name == *name && it.recharge.is_some_and(|least| *face >= least));
            let result =
                if is_ready { msg!("action-recharged") } else { msg!("action-not-recharged") };
            numbers.push_after(" · ", result.with("name", name.clone()).with("face", *face));
        }
        numbers.push_after(
            " · ",
            record
                .history
                .back()
                .filter(|it| !it.undone)
                .and_then(|it| status::immunity(&it.immune)),
        );
        report.add(cx, id, None, Notes { numbers, ..Notes::default() })?;
        group.push(id);
    }
    let first = group.first().copied();
    let block = first.filter(|id| id.is_monster()).map(|id| cx.sheet(id)).transpose()?.flatten();
    let marker = fight
        .current()
        .filter(|_| first.is_none())
        .map(|it| Line::from(Text::from("📍 ").then(it.name.clone())));
    let reply = report.into_reply().lines(marker).lines(block.iter().flat_map(statblock::actions));
    Ok(reply.menus(menus(cx, first, &group, true)?).buttons(cx.next_button()?))
}
