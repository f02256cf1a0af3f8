//! Zones with no map. A creature's turn offers those that it may be in.

use super::spells::Caster;
use crate::framework::{Context, Control};
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::records::NotLoaded;
use crate::reply::{Entry, Line, Menu, Reply, Tone};
use crate::rules::book;
use crate::rules::creature::{IN_ZONE, kind_of};
use crate::rules::fight::{Combatant, Fight};
use crate::rules::model::Step;
use crate::rules::resolver::Use;
use crate::table::controls::EnterZone;
use crate::table::display;
use crate::table::view::events;

/// On one turn's message, whose five rows also have to hold its own controls.
const MAX_ZONES: usize = 4;
const MAX_MENUS: usize = 2;

/// A creature's spells and actions with `zone` that are in effect, as yet with no targets.
pub fn of(cx: &mut Context, id: CreatureId) -> Result<Vec<Use>, NotLoaded> {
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
    // Reading all of every sheet's actions would slow each turn.
    if caster.profile.traits.rules.contains("zone") && !cx.is_down(id)? {
        for activity in caster.profile.activities().iter().filter(|it| it.is_zone) {
            zones.push(Use { is_ongoing: true, ..Use::new(id, activity.clone(), Vec::new()) });
        }
    }
    Ok(zones)
}

/// Adds to a turn's message the zones of the other side, and any that those who act were in.
pub fn offer(cx: &mut Context, fight: &Fight, mut reply: Reply) -> Result<Reply, NotLoaded> {
    cx.prefetch_with_sheets(&fight.creatures().collect::<Vec<_>>())?;
    let mut acting = Vec::new();
    for it in fight.acting().filter(|it| !it.is_hidden && !it.is_marker) {
        if !(it.creature.is_monster() && cx.is_down(it.creature)?) {
            acting.push(it);
        }
    }
    let mut offered = 0;
    for source in fight.order().iter().filter(|it| !it.is_hidden && !it.is_marker) {
        let others: Vec<_> = acting.iter().copied().filter(|it| *it != source).collect();
        let Some(first) = others.first() else { continue };
        for zone in of(cx, source.creature)? {
            let inside = inside(cx, &others, &zone)?;
            if offered < MAX_ZONES && (first.is_foe() != source.is_foe() || !inside.is_empty()) {
                offered += 1;
                let offer = Offer { fight, source, zone: &zone, acting: &others, inside };
                offer.add_to(cx, &mut reply)?;
            }
        }
    }
    Ok(reply)
}

/// Those whom it has struck since their last turn began.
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
        let mut about = label.clone().then(" (").then(cx.label(self.source.creature)?).then(")");
        let zone = match book::spell(&self.zone.activity.name) {
            Some(page) if self.zone.activity.level.is_some() => page.activity(),
            _ => &self.zone.activity,
        };
        if let Some(Step::Remind(when)) = zone.steps.iter().find(|it| matches!(it, Step::Remind(_)))
        {
            about.push_after(" · ", events::note(when));
        }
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
