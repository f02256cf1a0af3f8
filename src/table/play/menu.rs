//! What a creature can do, as menus whose values are commands.

use std::collections::BTreeSet;

use super::spell_menu::SpellMenu;
use crate::framework::{Call, Context, Control, Field, MAX_CHOICE_LENGTH};
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::records::NotLoaded;
use crate::reply::{Entry, Menu};
use crate::rules::action::Timing;
use crate::rules::book;
use crate::rules::caster::Caster;
use crate::rules::character::CounterKind;
use crate::rules::model::{Activity, Moment, Step};
use crate::rules::purse::{Item, potions};
use crate::rules::resolver::{Participant, Scene, attacks_per_action, is_needed};
use crate::table::controls::Pick;
use crate::table::input::formula;
use crate::table::input::who::{AS, WHO};
use crate::table::state::{access, purses};
use crate::table::view::{counters, statblock};
use crate::table::{display, offers};

/// A monster's action with more spells than these is left out, since they have entries of their own.
const MAX_CAST: usize = 3;

/// A creature whose menu is being made.
struct Actor {
    caster: Caster,
    own: Participant,
    /// Holds only this creature, and those whom its conditions tie it to.
    scene: Scene,
    handle: String,
    spells: SpellMenu,
    potions: Vec<Item>,
}

fn entry(label: impl Into<Text>, detail: impl Into<Text>, call: &Call) -> Entry {
    Entry { detail: detail.into(), ..Entry::new(label, call.write()) }
}

fn attack(name: &str, actors: &str) -> Call {
    Call::new("attack").with("action", name).with(AS.0.name, actors)
}

impl Actor {
    fn of(cx: &mut Context, id: CreatureId) -> Result<Self, NotLoaded> {
        // Asked for first, so that it comes with the rest.
        let potions = purses::potions_of(cx, id);
        let caster = Caster::of(cx, id);
        let scene = cx.scene(&[id], cx.request.id)?;
        let caster = caster?;
        let spells = SpellMenu::of(cx, &caster)?;
        let own = cx.participant(id)?;
        Ok(Self { caster, own, scene, handle: cx.handle(id)?, spells, potions: potions? })
    }

    /// Whether it can be used now, by a pick and with nothing before it.
    fn can_pick(&self, activity: &Activity) -> bool {
        self.does_something(activity)
            && activity.answers.is_none()
            && !activity.is_follow_up()
            && activity.takes.is_none()
            && !self.comes_with_its_fall(activity)
            && is_needed(&self.scene, self.own.id, activity)
            && self.caster.afford(&[activity]).is_ok()
    }

    /// Whether it is offered when the creature drops to 0 HP, as a Death Burst is.
    fn comes_with_its_fall(&self, activity: &Activity) -> bool {
        let triggers = self.own.profile.traits().iter().flat_map(|it| &it.triggers);
        let mut steps = triggers.filter(|it| it.on == Moment::Fallen).flat_map(|it| &it.steps);
        activity.timing == Timing::Trait
            && steps.any(|step| matches!(step, Step::Offer(name) if *name == activity.name))
    }

    fn does_something(&self, activity: &Activity) -> bool {
        let id = self.own.id;
        let most_cast = if id.is_monster() { MAX_CAST } else { usize::MAX };
        if (1..=most_cast).contains(&activity.casts.len()) && activity.timing != Timing::Reaction {
            return true;
        }
        if !activity.makes.is_empty() {
            let is_slowed = attacks_per_action(&self.scene, id, activity).is_err();
            return !(is_slowed && activity.makes_several());
        }
        // A character's free action with nothing but damage is only ever added to a hit.
        let is_rider = !id.is_monster()
            && activity.timing == Timing::Trait
            && activity.steps.iter().all(Step::is_damage);
        !activity.steps.is_empty() && !is_rider
    }

    /// Whether a monster's action does no more than another entry of the same menu. A legendary action
    /// is in a menu of its own, so this is not asked of it.
    fn only_repeats(&self, activity: &Activity) -> bool {
        if !self.own.id.is_monster() || !activity.steps.is_empty() {
            return false;
        }
        match &activity.makes[..] {
            [] => activity.casts.iter().any(|cast| self.spells.casts(&cast.spell)),
            [way] if !activity.makes_several() && activity.limit.is_none() => {
                let mut made = way.iter().filter_map(|it| self.own.profile.activity(&it.name));
                made.any(|other| other.timing == activity.timing && self.can_pick(other))
            }
            _ => false,
        }
    }

    /// The small print of an entry: its numbers, the kind of action that it takes, and its
    /// counters.
    fn detail(&self, activity: &Activity) -> Text {
        let profile = &self.caster.profile;
        let action = profile.actions.iter().find(|it| it.name == activity.name);
        let mut detail = Text::from(action.map(statblock::summary));
        if detail.is_empty() || matches!(activity.timing, Timing::Bonus | Timing::Reaction) {
            detail = Text::join([counters::timing(activity.timing).into(), detail], " · ");
        }
        let costs = self.caster.afford(&[activity]).unwrap_or_default();
        for counter in profile.counters() {
            if costs.iter().any(|cost| cost.counter == counter.key) {
                detail.push_after(" · ", counters::state(&counter, &self.own.creature));
            }
        }
        detail
    }

    /// An attack's entry makes all the attacks that one action gives, as with Extra Attack.
    fn entry(&self, activity: &Activity) -> Entry {
        let name = display::action(&activity.name);
        let is_attack_action =
            activity.timing == Timing::Action && activity.first_attack().is_some();
        match attacks_per_action(&self.scene, self.own.id, activity) {
            Ok(count @ 2..) if is_attack_action => {
                let call = attack(&format!("{count}x {}", activity.name), &self.handle);
                let label = msg!("action-times", name = name, count = count);
                entry(label, self.detail(activity), &call)
            }
            _ => entry(name, self.detail(activity), &attack(&activity.name, &self.handle)),
        }
    }

    /// An entry for each counter that no activity spends.
    fn counters(&self) -> Vec<Entry> {
        let Participant { profile, creature, .. } = &self.own;
        let mut entries = Vec::new();
        for counter in profile.counters() {
            if matches!(counter.kind, CounterKind::Named(_))
                && creature.left(&counter) > 0
                && !profile.activities().iter().any(|it| profile.spends(it, &counter.key))
            {
                let call =
                    Call::new("use").with("name", &counter.key).with(WHO.0.name, &self.handle);
                let label = Text::from("🔋 ").then(counter.kind.name());
                entries.push(entry(label, counters::amount(&counter, creature), &call));
            }
        }
        entries
    }

    /// Two entries for each potion that it carries: to drink it, and to give it to another to
    /// drink.
    fn potions(&self) -> Vec<Entry> {
        let mut entries = Vec::new();
        for page in potions::all(self.own.edition) {
            let Some(item) = self.potions.iter().find(|it| it.name == page.name()) else {
                continue;
            };
            let timing = Text::from(counters::timing(page.activity().timing));
            let detail =
                Text::join([timing, msg!("potion-left", count = item.count).into()], " · ");
            let drink = Call::new("act").with("what", &item.name).with(AS.0.name, &self.handle);
            let give = drink.clone().with(WHO.0.name, "");
            let label = msg!("potion-drink", potion = item.label());
            entries.push(entry(label, detail.clone(), &drink));
            entries.push(entry(msg!("potion-give", potion = item.label()), detail, &give));
        }
        entries
    }

    fn common(&self) -> Vec<Entry> {
        let common = book::common_actions(self.own.edition).iter().map(|page| page.activity());
        let is_own = |it: &Activity| self.own.profile.activity(&it.name).is_some();
        let fitting = common.filter(|it| !is_own(it) && is_needed(&self.scene, self.own.id, it));
        let entry = |it: &Activity| {
            entry(display::action(&it.name), Text::default(), &attack(&it.name, &self.handle))
        };
        fitting.map(entry).collect()
    }
}

/// `group` is all who share its turn.
fn own_entries(
    cx: &mut Context,
    actor: &Actor,
    group: &[CreatureId],
) -> Result<Vec<Entry>, NotLoaded> {
    let all = group.iter().map(|&id| cx.handle(id)).collect::<Result<Vec<_>, _>>()?.join(",");
    let mut entries = actor.spells.first.clone();
    for usable in actor.own.usable() {
        let activity = &usable.activity;
        if activity.timing == Timing::Legendary
            || !actor.can_pick(activity)
            || actor.only_repeats(activity)
        {
            continue;
        }
        entries.push(actor.entry(activity));
        let attacks = activity.first_attack().is_some() || !activity.makes.is_empty();
        if group.len() > 1 && attacks && usable.condition.is_none() {
            let name = display::action(&activity.name);
            let label = msg!("action-together", name = name, count = group.len());
            entries.push(entry(label, actor.detail(activity), &attack(&activity.name, &all)));
        }
    }
    for (name, text) in cx.saved_rolls(actor.own.id)? {
        if formula::is_attack(&text) {
            entries.push(entry(name.clone(), text, &attack(&name, &actor.handle)));
        }
    }
    entries.extend(actor.counters());
    entries.extend(actor.potions());
    entries.extend(actor.spells.others.iter().cloned());
    Ok(entries)
}

/// The legendary actions that a monster can still take.
pub fn legendary_entries(cx: &mut Context, id: CreatureId) -> Result<Vec<Entry>, NotLoaded> {
    let actor = Actor::of(cx, id)?;
    let legendary =
        actor.own.profile.activities().iter().filter(|it| it.timing == Timing::Legendary);
    Ok(legendary.filter(|it| actor.can_pick(it)).map(|it| actor.entry(it)).collect())
}

/// The first menu of a character's, if it can do anything of its own.
pub fn of_turn(cx: &mut Context, id: CreatureId) -> Result<Option<Menu>, NotLoaded> {
    let actor = Actor::of(cx, id)?;
    let mut entries = own_entries(cx, &actor, &[])?;
    if entries.is_empty() && actor.spells.more.is_none() {
        return Ok(None);
    }
    entries.extend(actor.common());
    let last = [add_condition()].into_iter().chain(actor.spells.more).collect();
    Ok(pages(cx, entries, last)?.into_iter().next())
}

/// The menus of all that the first of a group can do. An empty group, as on a marker's turn, gets
/// only the entries that need no actor.
pub fn of_group(cx: &mut Context, group: &[CreatureId]) -> Result<Vec<Menu>, NotLoaded> {
    let mut entries = Vec::new();
    let mut more = None;
    if let Some(&first) = group.first() {
        let actor = Actor::of(cx, first)?;
        entries = own_entries(cx, &actor, group)?;
        entries.extend(actor.common());
        more = actor.spells.more;
    }
    let mut last = vec![add_condition()];
    if access::runs_here(cx)? {
        last.push(Entry::new(msg!("action-request"), asking("request", "what")));
    }
    last.extend(more);
    pages(cx, entries, last)
}

fn add_condition() -> Entry {
    Entry::new(msg!("action-condition"), asking("condition add", "name"))
}

/// A command with an empty option and an empty `who`, both of which it then asks for.
fn asking(path: &str, option: &str) -> String {
    Call::new(path).with(option, "").with(WHO.0.name, "").write()
}

/// The first menu ends with the entries of `last`, however many others there are.
fn pages(
    cx: &mut Context,
    mut entries: Vec<Entry>,
    last: Vec<Entry>,
) -> Result<Vec<Menu>, NotLoaded> {
    let mut seen = BTreeSet::new();
    entries.retain(|it| {
        it.value.chars().count() <= MAX_CHOICE_LENGTH && seen.insert(it.value.clone())
    });
    let room = entries.len().min(Menu::MAX_ENTRIES - last.len());
    entries.splice(room..room, last);
    let guard = cx.guard()?;
    Ok(offers::pages(&entries, |page, entries| Pick { guard, page }.menu(entries)))
}
