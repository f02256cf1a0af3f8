//! Zones with no map. A creature's turn offers those that it may be in.

use super::actions;
use crate::framework::{Context, Control};
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::records::NotLoaded;
use crate::reply::{Entry, Line, Menu, Reply, Tone};
use crate::rules::action::Timing;
use crate::rules::book::Spellbook;
use crate::rules::caster::Caster;
use crate::rules::creature::{IN_ZONE, kind_of};
use crate::rules::fight::{Combatant, Fight};
use crate::rules::model::{Activity, Predicate, Step, tags};
use crate::rules::resolver::{Use, is_ruled_out};
use crate::table::controls::EnterZone;
use crate::table::display;
use crate::table::display::remarked;
use crate::table::view::events;

/// The most zones on one turn's message, whose five rows also have to hold its own controls.
const MAX_ZONES: usize = 4;
const MAX_MENUS: usize = 2;

/// A creature's spells and actions with `zone` that are in effect, as yet with no targets.
pub fn of(cx: &mut Context, id: CreatureId) -> Result<Vec<Use>, NotLoaded> {
    // Each turn asks this of everyone, and reading all of every sheet's actions would slow it.
    let has_own = cx.profile(id)?.traits.rules.contains("zone");
    if !has_own && cx.creature(id)?.conditions.is_empty() {
        return Ok(Vec::new());
    }
    let caster = Caster::of(cx, id)?;
    let mut zones = Vec::new();
    for spell in caster.in_effect(cx)? {
        if spell.page.activity().is_zone {
            zones.extend(caster.again(&spell, None).ok());
        }
    }
    for (key, condition) in &cx.creature(id)?.conditions.0 {
        let given = condition.statuses(kind_of(key)).flat_map(|status| &status.actions);
        for activity in given.filter(|it| it.is_zone) {
            zones.push(Use { is_ongoing: true, ..Use::new(id, activity.clone(), Vec::new()) });
        }
    }
    if (has_own || caster.creature.is_concentrating()) && !cx.is_down(id)? {
        for activity in caster.profile.activities().iter().filter(|it| it.is_zone) {
            if is_on(cx, id, activity)? {
                // A reaction is taken anew each time.
                let is_ongoing = activity.timing != Timing::Reaction;
                zones.push(Use { is_ongoing, ..Use::new(id, activity.clone(), Vec::new()) });
            }
        }
    }
    if !zones.is_empty() && is_away(cx, id)? {
        // What it has put somewhere else stays there.
        zones.retain(|it| it.activity.level.is_some() && it.activity.range.is_some());
    }
    Ok(zones)
}

fn is_away(cx: &mut Context, id: CreatureId) -> Result<bool, NotLoaded> {
    Ok(!cx.creature(id)?.conditions.is_empty() && cx.participant(id)?.is_away())
}

/// An action's zone is always on, unless it takes concentration or a reaction.
fn is_on(cx: &mut Context, id: CreatureId, zone: &Activity) -> Result<bool, NotLoaded> {
    let creature = cx.creature(id)?;
    if zone.timing == Timing::Reaction {
        let has_reacted = creature.has_taken(Timing::Reaction, cx.turn_began(cx.request.id)?);
        return Ok(!has_reacted && actions::inability(cx, id, zone, &[])?.is_none());
    }
    Ok(!zone.needs_concentration || creature.concentrates_on(&zone.name))
}

/// Those who act, without those on whom a zone could have no effect.
fn within_reach<'f>(
    cx: &mut Context,
    source: CreatureId,
    zone: &Activity,
    acting: &[&'f Combatant],
) -> Result<Vec<&'f Combatant>, NotLoaded> {
    let mut reached = acting.to_vec();
    // A spell's missing button must give away no more than conditions, which anyone can see.
    let is_open = |needs: &Predicate| zone.level.is_none() || needs.conditions().next().is_some();
    if zone.needs.as_ref().is_some_and(is_open) {
        let all: Vec<_> = acting.iter().map(|it| it.creature).chain([source]).collect();
        let scene = cx.scene(&all, cx.request.id)?;
        reached.retain(|it| !is_ruled_out(&scene, source, zone, it.creature));
    }
    Ok(reached)
}

/// Leaves out the allies who are immune to all that a zone gives, so that a pack of ghasts is not
/// asked about each other's stench in every round.
fn without_the_immune<'f>(
    cx: &mut Context,
    zone: &Activity,
    allies: &[&'f Combatant],
) -> Result<Vec<&'f Combatant>, NotLoaded> {
    let [Step::Save(save)] = &zone.steps[..] else { return Ok(allies.to_vec()) };
    let mut open = Vec::new();
    for &ally in allies {
        let immunities = &cx.profile(ally.creature)?.condition_immunities;
        let does_nothing = |step: &Step| matches!(step, Step::Give(gift) if immunities.contains(&gift.status.name));
        if !save.fail.iter().all(does_nothing) {
            open.push(ally);
        }
    }
    Ok(open)
}

/// The words for whom a zone strikes, and when.
fn trigger(spellbook: &Spellbook, zone: &Activity) -> Option<Text> {
    if zone.has_tag(tags::TURN_START) {
        let feet = zone.area.as_ref().map(|area| area.feet).or(zone.range)?;
        return Some(msg!("zone-turn-start", feet = feet).into());
    }
    let steps = match spellbook.spell(&zone.name) {
        Some(page) if zone.level.is_some() => page.activity().steps.iter().collect(),
        _ => zone.all_steps(),
    };
    steps.into_iter().find_map(|step| match step {
        Step::Remind(when) => Some(events::note(when)),
        _ => None,
    })
}

/// Adds to a turn's message the zones of the other side, those that spare no ally, and any that
/// those who act were in.
pub fn offer(cx: &mut Context, fight: &Fight, mut reply: Reply) -> Result<Reply, NotLoaded> {
    cx.prefetch_with_sheets(&fight.creatures().collect::<Vec<_>>())?;
    let mut acting = Vec::new();
    for it in fight.acting().filter(|it| !it.is_hidden && !it.is_marker) {
        let has_fallen = it.creature.is_monster() && cx.is_down(it.creature)?;
        if !has_fallen && !is_away(cx, it.creature)? {
            acting.push(it);
        }
    }
    let mut offered = 0;
    for source in fight.order().iter().filter(|it| !it.is_hidden && !it.is_marker) {
        reply.lines.extend(recalled(cx, source.creature)?);
        let others: Vec<_> = acting.iter().copied().filter(|it| *it != source).collect();
        let Some(first) = others.first() else { continue };
        for zone in of(cx, source.creature)? {
            let mut others = within_reach(cx, source.creature, &zone.activity, &others)?;
            let is_opposed = first.is_foe() != source.is_foe();
            let reaches_allies = zone.activity.has_tag(tags::ALLIES_TOO);
            if reaches_allies && !is_opposed {
                others = without_the_immune(cx, &zone.activity, &others)?;
            }
            if others.is_empty() {
                continue;
            }
            let inside = inside(cx, &others, &zone)?;
            if offered < MAX_ZONES && (is_opposed || reaches_allies || !inside.is_empty()) {
                offered += 1;
                let offer = Offer { fight, source, zone: &zone, acting: &others, inside };
                offer.add_to(cx, &mut reply)?;
            }
        }
    }
    Ok(reply)
}

/// What the spell that a creature holds leaves to the table in anyone's turn, as a wall does.
fn recalled(cx: &mut Context, caster: CreatureId) -> Result<Option<Line>, NotLoaded> {
    let creature = cx.creature(caster)?;
    let held = creature.concentration().and_then(|it| it.spell());
    let Some(spell) = held.map(|it| it.activity()).filter(|it| it.has_tag(tags::RECALLED)) else {
        return Ok(None);
    };
    let mut text = Text::from("📌 ").then(display::action(&spell.name));
    for step in &spell.steps {
        if let Step::Leave(note) = step {
            text.push_after(" · ", events::note(note));
        }
    }
    Ok(Some(Line::aside(text)))
}

/// Those whom a zone has struck since their last turn began.
fn inside<'f>(
    cx: &mut Context,
    acting: &[&'f Combatant],
    zone: &Use,
) -> Result<Vec<&'f Combatant>, NotLoaded> {
    let mut inside = Vec::new();
    for &it in acting {
        let conditions = cx.creature(it.creature)?.conditions;
        let was_in_it = conditions.of_kind(IN_ZONE).any(|(_, mark)| {
            mark.source == zone.actor && mark.origin.as_ref() == Some(&zone.activity.name)
        });
        if was_in_it {
            inside.push(it);
        }
    }
    Ok(inside)
}

struct Offer<'o> {
    fight: &'o Fight,
    source: &'o Combatant,
    zone: &'o Use,
    acting: &'o [&'o Combatant],
    inside: Vec<&'o Combatant>,
}

impl Offer<'_> {
    /// A button for those who are likely in it, and for a group a menu.
    fn add_to(&self, cx: &mut Context, reply: &mut Reply) -> Result<(), NotLoaded> {
        let label = Text::from("🌀 ").then(display::action(&self.zone.activity.name));
        let mut about = remarked(label.clone(), [cx.label(self.source.creature)?]);
        let spellbook = Spellbook::of(cx.edition()?).and(self.zone.own_spell.as_slice());
        about.push_after(" · ", trigger(&spellbook, &self.zone.activity));
        let mut names = Text::default();
        for it in &self.inside {
            names.push_after(", ", cx.label(it.creature)?);
        }
        if !self.inside.is_empty() {
            about.push_after(" · ", msg!("zone-was-in", names = names));
        }
        reply.lines.push(Line::aside(about));

        let has_menu = self.acting.len() > 1 && reply.menus.len() < MAX_MENUS;
        if has_menu {
            let mut entries = Vec::new();
            for it in self.acting.iter().take(Menu::MAX_ENTRIES) {
                entries.push(Entry::new(cx.label(it.creature)?, it.number.to_string()));
            }
            let most = entries.len();
            let menu = self.control(&[]).menu(entries).picking(1, most);
            let prompt = msg!("zone-who", zone = label.clone()).into();
            reply.menus.push(Menu { prompt, ..menu });
        }
        if !self.inside.is_empty() {
            reply.buttons.insert(0, self.control(&self.inside).button().labelled(label));
        } else if !has_menu {
            let mut button = self.control(self.acting).button().labelled(label);
            button.tone = Tone::Quiet;
            reply.buttons.push(button);
        }
        Ok(())
    }

    fn control(&self, targets: &[&Combatant]) -> EnterZone {
        EnterZone {
            fight: self.fight.id,
            source: self.source.number,
            name: self.zone.activity.name.clone(),
            targets: targets.iter().map(|it| it.number).collect(),
        }
    }
}
