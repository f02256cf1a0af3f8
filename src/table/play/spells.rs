//! What a creature has to pay with: its slots and its other uses.

use crate::framework::{Context, Stop};
use crate::i18n::{Text, fold, msg};
use crate::ids::CreatureId;
use crate::ids::RequestId;
use crate::records::NotLoaded;
use crate::reply::Reply;
use crate::rules::action::Timing;
use crate::rules::book::{self, Page};
use crate::rules::character::{Counter, CounterKind};
use crate::rules::creature::{
    CONCENTRATING, Condition, Creature, EXTRA_TARGET, SUMMONER, VANISHED, kind_of,
};
use crate::rules::fight::Fight;
use crate::rules::format::{Problem, Values};
use crate::rules::model::{Activity, Cost, Step, Targets, Written, tags};
use crate::rules::monsters;
use crate::rules::profile::Profile;
use crate::rules::resolver::Use;
use crate::rules::sheet::MAX_SLOT_LEVEL;
use crate::rules::terms::condition_key;
use crate::table::offers::{self, MAX_OFFERS};
use crate::table::view::counters;

pub struct Caster {
    pub id: CreatureId,
    pub profile: Profile,
    /// Its own, while a form has taken its numbers for spells away.
    unshaped: Option<Profile>,
    creature: Creature,
    turn_began: RequestId,
    has_turn: bool,
}

/// Slots of one level that a caster has.
pub struct Slots {
    pub level: u8,
    pub left: u32,
    pub counter: Counter,
}

/// A spell that can be used again at no cost.
pub struct InEffect {
    pub page: &'static Page,
    pub level: u8,
    pub choice: Option<String>,
}

/// A way to cast a spell with no slot.
#[derive(Clone)]
pub struct FreeCast {
    /// The action that casts it. `None` for uses that the spell has by itself.
    pub feature: Option<String>,
    timing: Option<Timing>,
    /// That action, if it is a monster's, which may change the spell.
    action: Option<Written<Activity>>,
    pub level: u8,
    /// `None` if too little is left.
    pub costs: Option<Vec<Cost>>,
    /// It is taken without being asked for, since it is good for nothing else.
    pub is_usual: bool,
}

impl FreeCast {
    pub fn unpaid(&self) -> Self {
        Self { costs: Some(Vec::new()), ..self.clone() }
    }

    pub fn pay_for(&self, used: &mut Use) {
        used.costs.extend(self.costs.iter().flatten().cloned());
        // An action that does not say otherwise takes as long as its spell.
        used.takes = self.timing.filter(|it| *it != Timing::Action).or(used.takes);
        if let Some(action) = &self.action {
            used.activity = action.casting(&used.activity).into();
        }
    }
}

impl Slots {
    /// `Slot 3 ●●○`
    pub fn text(&self) -> Text {
        let spent = [(self.counter.key.clone(), self.counter.max - self.left)].into();
        counters::state(&self.counter, &Creature { spent, ..Creature::default() })
    }

    pub fn cost(&self) -> Cost {
        Cost::one(&self.counter.key)
    }
}

impl Caster {
    pub fn of(cx: &mut Context, id: CreatureId) -> Result<Self, NotLoaded> {
        let profile = cx.profile(id);
        let creature = cx.creature(id);
        let turn_began = cx.turn_began(cx.request.id)?;
        let profile = profile?;
        let creature = creature?;
        let unshaped = match creature.form() {
            Some(form) if !form.keeps_mind => Some(cx.stored_profile(id)?),
            _ => None,
        };
        let has_turn = cx.read_fight(|fight| Some(fight.acting().any(|it| it.creature == id)))?;
        Ok(Self { id, profile, unshaped, creature, turn_began, has_turn: has_turn == Some(true) })
    }

    /// What using all of these spends, or else the name of the first that too little is left for.
    pub fn afford(&self, activities: &[&Activity]) -> Result<Vec<Cost>, String> {
        self.profile.afford(&self.creature, activities, self.turn_began)
    }

    /// From the lowest.
    pub fn slots(&self) -> Vec<Slots> {
        let slots = self.profile.counters().into_iter().filter_map(|counter| {
            let (CounterKind::Slot(level) | CounterKind::Pact(level)) = counter.kind else {
                return None;
            };
            Some(Slots { level, left: self.creature.left(&counter), counter })
        });
        let mut slots: Vec<_> = slots.collect();
        slots.sort_by_key(|it| it.level);
        slots
    }

    /// The levels, from `least` up, of which a slot is left.
    pub fn levels_left(&self, least: u8) -> Vec<u8> {
        let left = self.slots().into_iter().filter(|it| it.left > 0 && it.level >= least);
        let mut levels: Vec<_> = left.map(|it| it.level).collect();
        levels.dedup();
        levels
    }

    /// A spell with this caster's numbers, and as yet no targets or cost. A level below the spell's,
    /// such as 0 for no slot, casts it at its own.
    pub fn casting(&self, spell: &Page, level: u8, choice: Option<&str>) -> Result<Use, Stop> {
        let own = spell.activity().level.unwrap_or_default();
        let mut up = if own == 0 { 0 } else { level.min(MAX_SLOT_LEVEL).saturating_sub(own) };
        if self.creature.conditions.has(EXTRA_TARGET) && Self::gains_a_target(spell, up) {
            up += 1;
        }
        let numbers = self.unshaped.as_ref().unwrap_or(&self.profile);
        let mut values = Values::for_spell(numbers, spell.entry.name).with("up", up);
        if let Some(choice) = choice {
            values = values.with("choice", choice);
            if spell.activity().chosen_type().is_some() {
                values = values.with("amount", monsters::find(choice).map_or(0, |it| it.max_hp));
            }
        }
        let activity = spell.entry.activity(&values).map_err(|error| match error.problem {
            Problem::NoValue(_) => msg!("spell-needs-dc"),
            _ => error.message(),
        })?;
        Ok(Use {
            upcast: (up > 0).then_some(MAX_SLOT_LEVEL.min(own + up)),
            choice: choice.map(str::to_owned),
            ..Use::new(self.id, activity.into(), Vec::new())
        })
    }

    /// Whether one level more than `up` gives a spell another target.
    fn gains_a_target(spell: &Page, up: u8) -> bool {
        let targets = |up: u8| {
            let values = Values::sample().with("up", up);
            spell.entry.activity(&values).ok().map(|it| it.targets)
        };
        targets(up) != targets(up + 1)
    }

    /// Its spells that repeat, its marks that nobody bears, and its summons that are not in the fight.
    pub fn in_effect(&self, cx: &mut Context) -> Result<Vec<InEffect>, NotLoaded> {
        let mut found = Vec::new();
        for (key, condition) in &self.creature.conditions.0 {
            let Some(page) = condition.origin.as_deref().and_then(book::spell) else { continue };
            let spell = page.activity();
            let is_on = match kind_of(key) {
                CONCENTRATING if spell.has_tag(tags::MARK) => self.bearers(cx, spell)? == 0,
                CONCENTRATING if spell.has_tag(tags::CHOICE_FOR_EACH) => {
                    self.has_room(cx, page, condition)?
                }
                CONCENTRATING => spell.repeats,
                SUMMONER => cx.fight()?.is_some() && self.bearers(cx, spell)? == 0,
                kind => {
                    let is_own =
                        condition.source == Some(self.id) && kind == condition_key(&spell.name);
                    is_own && spell.repeats && !spell.needs_concentration
                }
            };
            if is_on {
                let level = condition.slot.or(condition.level).or(spell.level).unwrap_or_default();
                let at = if key == CONCENTRATING { 0 } else { found.len() };
                found.insert(at, InEffect { page, level, choice: condition.choice.clone() });
            }
        }
        Ok(found)
    }

    /// Whether the spell that it holds was cast in this turn, and could have had more targets.
    fn has_room(&self, cx: &mut Context, page: &Page, held: &Condition) -> Result<bool, NotLoaded> {
        let began = cx.read_fight(Fight::turn_began)?;
        let Ok(cast) = self.casting(page, held.slot.unwrap_or_default(), None) else {
            return Ok(false);
        };
        let mut own = self.creature.conditions.0.values();
        let bears_it = own.any(|it| it.held_by == Some(self.id));
        let bearers = self.bearers(cx, page.activity())? + u32::from(bears_it);
        Ok(held.since >= began && cast.activity.most_targets().is_none_or(|most| bearers < most))
    }

    /// How many other creatures have a condition from its casting of this spell.
    fn bearers(&self, cx: &mut Context, spell: &Activity) -> Result<u32, NotLoaded> {
        let mut count = 0;
        let bearers = cx.record(self.id)?.affects;
        cx.prefetch(bearers.iter().copied())?;
        for id in bearers {
            let is_its = |(key, it): (&String, &Condition)| {
                it.source == Some(self.id)
                    && it.origin.as_ref() == Some(&spell.name)
                    && kind_of(key) != VANISHED
            };
            count += u32::from(cx.creature(id)?.conditions.0.iter().any(is_its));
        }
        Ok(count)
    }

    /// One more use of a spell, without the reminders that its casting gave.
    pub fn again(&self, spell: &InEffect, choice: Option<&str>) -> Result<Use, Stop> {
        let used = self.casting(spell.page, spell.level, choice.or(spell.choice.as_deref()))?;
        let mut activity = Activity::clone(&used.activity);
        activity.steps.retain(|step| !matches!(step, Step::Remind(_)));
        // In another's turn it is not the caster who brings a zone and its target together.
        if activity.is_zone && !self.has_turn {
            activity.repeat_timing = None;
        }
        Ok(Use { activity: activity.into(), is_ongoing: true, ..used })
    }

    /// By its actions that cast the spell, and by the uses that it has of the spell itself. The
    /// cheapest come first.
    pub fn free_casts(&self, page: &Page) -> Vec<FreeCast> {
        let key = fold(page.entry.name);
        let mut levels = self.profile.traits.spell_levels.iter();
        let usual = levels.find(|(name, _)| fold(name) == key).map(|(_, level)| *level);
        let level = usual.or(page.activity().level).unwrap_or_default();
        let own_uses = self.own_uses(page);
        let is_monster = self.id.is_monster();
        let has_slots = !self.slots().is_empty();

        let mut found = Vec::new();
        for activity in self.profile.activities() {
            let Some(cast) = activity.casts.iter().find(|it| fold(&it.spell) == key) else {
                continue;
            };
            if activity.has_tag(tags::USUAL_COST) {
                continue;
            }
            let mut costs = self.afford(&[activity]).ok();
            let is_unlimited = costs.as_ref().is_some_and(Vec::is_empty);
            match &own_uses {
                Some(own) if is_monster => {
                    costs = costs.zip(own.clone()).map(|(a, b)| [a, b].concat())
                }
                // The list of a stat block with slots is of what those are for.
                None if is_monster && has_slots && is_unlimited => continue,
                _ => {}
            }
            let is_self_paid = activity.costs.iter().all(|it| it.counter == fold(&activity.name));
            found.push(FreeCast {
                feature: Some(activity.name.clone()),
                timing: Some(activity.timing),
                action: is_monster.then(|| activity.clone()),
                level: cast.level.unwrap_or(level),
                costs,
                is_usual: if is_monster {
                    activity.timing != Timing::Legendary
                } else {
                    activity.casts.len() == 1 && is_self_paid
                },
            });
        }
        // What only a legendary action casts is paid for by that.
        if is_monster && !has_slots && found.iter().all(|it| !it.is_usual) {
            found.iter_mut().for_each(|it| it.is_usual = true);
        }
        let is_innate = is_monster && !has_slots && found.is_empty();
        let is_counted = own_uses.is_some() && (!is_monster || found.is_empty());
        if is_innate || is_counted {
            let costs = own_uses.unwrap_or(Some(Vec::new()));
            found.push(FreeCast {
                feature: None,
                timing: None,
                action: None,
                level,
                costs,
                is_usual: true,
            });
        }
        found.sort_by_key(|it| it.costs.as_ref().map_or(usize::MAX, Vec::len));
        found
    }

    /// Whether it has no way to cast a spell but a legendary action.
    pub fn is_only_legendary(&self, page: &Page) -> bool {
        let casts = self.free_casts(page);
        !casts.is_empty()
            && casts.iter().all(|it| it.is_usual && it.timing == Some(Timing::Legendary))
    }

    /// If a spell has uses for the day or a counter of its name: one of those, unless none is left.
    fn own_uses(&self, page: &Page) -> Option<Option<Vec<Cost>>> {
        let (is_left, key) = self.daily_use(page.entry.name).or_else(|| {
            let key = fold(page.entry.name);
            let counter = self.profile.named_counters.iter().find(|it| fold(&it.name) == key)?;
            Some((self.creature.spent(&key) < counter.max, key))
        })?;
        Some(is_left.then(|| vec![Cost::one(key)]))
    }

    /// With a free use that it has for this spell.
    pub fn for_free(&self, page: &Page) -> Option<Use> {
        let cast =
            self.free_casts(page).into_iter().find(|it| it.is_usual && it.costs.is_some())?;
        let mut used = self.casting(page, cast.level, None).ok()?;
        cast.pay_for(&mut used);
        Some(used)
    }

    /// With a free use, or else with its lowest slot.
    pub fn at_least_cost(&self, page: &Page) -> Option<Use> {
        let least = page.activity().level.unwrap_or_default();
        if least == 0 {
            return self.casting(page, 0, None).ok();
        }
        self.for_free(page).or_else(|| {
            let slots = self.slots().into_iter().find(|it| it.left > 0 && it.level >= least)?;
            let used = self.casting(page, slots.level, None).ok()?;
            Some(Use { costs: vec![slots.cost()], ..used })
        })
    }

    /// A sheet that has no slots at all may be one that nobody has finished.
    pub fn can_pay(&self, page: &Page) -> bool {
        let least = page.activity().level.unwrap_or_default();
        let free = self.free_casts(page);
        least == 0
            || !self.levels_left(least).is_empty()
            || free.iter().any(|it| it.costs.is_some())
            || free.is_empty() && self.slots().is_empty()
    }

    /// The spell that it concentrates on, and the condition that says how it was cast.
    pub fn held(&self) -> Option<(&'static Page, &Condition)> {
        let held = self.creature.concentration()?;
        Some((book::spell(held.origin.as_ref()?)?, held))
    }

    /// The damage that its hits gain while a spell such as Hex lasts, by the spell's name.
    pub fn marks(&self) -> Vec<(String, String)> {
        let conditions = self.creature.conditions.0.iter().filter(|(key, _)| *key != CONCENTRATING);
        let on_self = conditions.filter_map(|(_, it)| {
            let spell = book::spell(it.origin.as_ref().unwrap_or(&it.name))?;
            (spell.activity().targets == Targets::You).then_some((spell, it))
        });
        let marks = self.held().into_iter().chain(on_self).filter_map(|(spell, it)| {
            spell.activity().lasting_damage()?;
            let used = self.casting(spell, it.level.unwrap_or(0), it.choice.as_deref()).ok()?;
            let damage = used.activity.lasting_damage()?.formula.to_string();
            Some((spell.entry.name.to_owned(), damage))
        });
        marks.collect()
    }

    /// The slot that a spell of this level takes: one of that level, or else pact slots if it has
    /// no others that could.
    pub fn slot_for(&self, level: u8) -> Option<Slots> {
        let slots = self.slots();
        let is_pact = |it: &Slots| matches!(it.counter.kind, CounterKind::Pact(_));
        let only_pact = slots.iter().all(|it| it.level < level || is_pact(it));
        let fits = |it: &Slots| it.level == level || only_pact && it.level > level;
        slots.into_iter().find(|it| it.left > 0 && fits(it))
    }

    /// Whether a monster has a use left of a spell that it casts so many times a day, and its key.
    pub fn daily_use(&self, spell: &str) -> Option<(bool, String)> {
        let key = fold(spell);
        let mut daily = self.profile.traits.spells_per_day.iter();
        let (_, &most) = daily.find(|(name, _)| fold(name) == key)?;
        Some((self.creature.spent(&key) < most.into(), key))
    }

    /// Offers the running command with a higher slot, or with none.
    pub fn no_slot(&self, cx: &Context, level: u8) -> Reply {
        let offer =
            |level: u8, label| offers::button(cx.once(), cx.call_with("level", level), label);
        let higher = self.levels_left(level).into_iter().take(MAX_OFFERS - 1);
        let higher = higher.map(|level| offer(level, msg!("button-level", level = level)));
        let cause = if self.slots().is_empty() {
            msg!("spell-no-slots-at-all")
        } else {
            msg!("spell-no-slot", level = level)
        };
        Reply::private(cause).buttons(higher).buttons([offer(0, msg!("button-no-slot"))])
    }
}
