//! What a creature has to pay for a spell with: its slots and its other uses.

use super::action::Timing;
use super::book::{self, Page, Spellbook};
use super::character::{Counter, CounterKind};
use super::creature::{CONCENTRATING, Condition, Creature, EXTRA_TARGET};
use super::format::{Problem, Values};
use super::model::{Activity, Cost, Note, Step, Targets, Written, rating_value, tags};
use super::monsters;
use super::profile::Profile;
use super::resolver::Use;
use super::sheet::MAX_SLOT_LEVEL;
use crate::i18n::{Message, fold, msg};
use crate::ids::{CreatureId, RequestId};

pub struct Caster {
    pub id: CreatureId,
    pub profile: Profile,
    /// Its own profile while it is in another form, since its spells keep their DC and their bonus.
    pub unshaped: Option<Profile>,
    pub creature: Creature,
    /// With the spells that its sheet has written out.
    pub spellbook: Spellbook,
    pub turn_began: RequestId,
    pub has_turn: bool,
}

/// Slots of one level that a caster has.
pub struct Slots {
    pub level: u8,
    pub left: u32,
    pub counter: Counter,
}

/// A spell that can be used again at no cost.
pub struct InEffect {
    pub page: Page,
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
    /// It is used without asking, since what it spends serves for nothing else.
    pub is_usual: bool,
}

/// The uses that a spell has of its own, as one that a monster casts three times a day does.
pub struct OwnUses {
    /// The cost of one casting.
    pub cost: Cost,
    pub is_left: bool,
}

impl OwnUses {
    /// The cost of one casting, unless no use is left.
    fn costs(&self) -> Option<Vec<Cost>> {
        self.is_left.then(|| vec![self.cost.clone()])
    }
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
    pub fn cost(&self) -> Cost {
        Cost::one(&self.counter.key)
    }
}

impl Caster {
    pub fn known_spells(&self) -> Vec<&Page> {
        self.profile.known_spells(&self.spellbook)
    }

    /// What using all of these spends, or else the name of the first that too little is left for.
    pub fn afford(&self, activities: &[&Activity]) -> Result<Vec<Cost>, String> {
        self.profile.afford(&self.creature, activities, self.turn_began)
    }

    /// Its slots of each level, from the lowest.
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
    pub fn casting(&self, spell: &Page, level: u8, choice: Option<&str>) -> Result<Use, Message> {
        let own = spell.activity().level.unwrap_or_default();
        let mut up = if own == 0 { 0 } else { level.min(MAX_SLOT_LEVEL).saturating_sub(own) };
        if self.creature.conditions.has(EXTRA_TARGET) && Self::gains_a_target(spell, up) {
            up += 1;
        }
        let numbers = self.unshaped.as_ref().unwrap_or(&self.profile);
        let mut values = Values::for_spell(numbers, spell.name()).with("up", up);
        if let Some(choice) = choice {
            values = values.with("choice", choice);
            if spell.activity().chosen_type().is_some() {
                let form = monsters::find(self.spellbook.edition, choice);
                let rating = form.as_ref().and_then(|it| rating_value(it.traits.cr.as_ref()?));
                values = values
                    .with("amount", form.map_or(0, |it| it.max_hp))
                    .with("quarters", (4.0 * rating.unwrap_or_default()).max(1.0));
            }
        }
        let mut activity =
            spell.entry().activity(&values).map_err(|error| match error.problem {
                Problem::NoValue(_) => msg!("spell-needs-dc"),
                _ => error.message(),
            })?;
        if let Some(edition) = spell.edition().filter(|it| *it != self.spellbook.edition) {
            activity.steps.push(Step::Remind(Note::with("of-edition", [edition.to_string()])));
        }
        Ok(Use {
            own_spell: spell.edition().is_none().then(|| spell.clone()),
            upcast: (up > 0).then_some(MAX_SLOT_LEVEL.min(own + up)),
            choice: choice.map(str::to_owned),
            ..Use::new(self.id, activity.into(), Vec::new())
        })
    }

    /// Whether one level more than `up` gives a spell another target.
    pub fn gains_a_target(spell: &Page, up: u8) -> bool {
        let targets = |up: u8| {
            let values = Values::sample().with("up", up);
            spell.entry().activity(&values).ok().map(|it| it.targets)
        };
        targets(up) != targets(up + 1)
    }

    /// One more use of a spell, without the reminders that its casting gave.
    pub fn again(&self, spell: &InEffect, choice: Option<&str>) -> Result<Use, Message> {
        let used = self.casting(&spell.page, spell.level, choice.or(spell.choice.as_deref()))?;
        let mut activity = Activity::clone(&used.activity);
        activity.steps.retain(|step| !matches!(step, Step::Remind(_)));
        // In another's turn it is not the caster who brings a zone and its target together.
        if activity.is_zone && !self.has_turn {
            activity.repeat_timing = None;
        }
        Ok(Use { activity: activity.into(), is_ongoing: true, ..used })
    }

    /// The ways to cast a spell with no slot: by its actions that cast the spell, and by the spell's own
    /// uses. The cheapest come first.
    pub fn free_casts(&self, page: &Page) -> Vec<FreeCast> {
        let key = fold(page.name());
        let mut levels = self.profile.traits.spell_levels.iter();
        let usual = levels.find(|(name, _)| fold(name) == key).map(|(_, level)| *level);
        let level = usual.or(page.activity().level).unwrap_or_default();
        let own_uses = self.own_uses(page);

        let mut found = Vec::new();
        for action in self.profile.activities() {
            if let Some(cast) = action.casts.iter().find(|it| fold(&it.spell) == key)
                && !action.has_tag(tags::USUAL_COST)
            {
                let level = cast.level.unwrap_or(level);
                if self.id.is_monster() {
                    found.extend(self.cast_by_monster(action, level, own_uses.as_ref()));
                } else {
                    found.push(self.cast_by_feature(action, level));
                }
            }
        }
        let is_innate = self.id.is_monster() && self.slots().is_empty();
        // A spell that only legendary actions cast is paid for by those, without asking.
        if is_innate && found.iter().all(|it| !it.is_usual) {
            found.iter_mut().for_each(|it| it.is_usual = true);
        }
        // A monster's actions have the spell's own uses among their costs already.
        let is_covered = self.id.is_monster() && !found.is_empty();
        if !is_covered && (is_innate || own_uses.is_some()) {
            let costs = own_uses.map_or(Some(Vec::new()), |own| own.costs());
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

    fn cast_by_feature(&self, action: &Activity, level: u8) -> FreeCast {
        let has_own_counter = action.costs.iter().all(|it| it.counter == fold(&action.name));
        FreeCast {
            feature: Some(action.name.clone()),
            timing: Some(action.timing),
            action: None,
            level,
            costs: self.afford(&[action]).ok(),
            is_usual: action.casts.len() == 1 && (has_own_counter || action.limit.is_some()),
        }
    }

    /// It is `None` if the action only lists the spells that the monster spends its slots on.
    fn cast_by_monster(
        &self,
        action: &Written<Activity>,
        level: u8,
        own_uses: Option<&OwnUses>,
    ) -> Option<FreeCast> {
        let mut costs = self.afford(&[action]).ok();
        if let Some(own) = own_uses {
            costs = costs.zip(own.costs()).map(|(of_action, own)| [of_action, own].concat());
        } else if costs.as_ref().is_some_and(Vec::is_empty)
            && !action.has_tag(tags::AT_WILL)
            && !self.slots().is_empty()
        {
            return None;
        }
        Some(FreeCast {
            feature: Some(action.name.clone()),
            timing: Some(action.timing),
            action: Some(action.clone()),
            level,
            costs,
            is_usual: action.timing != Timing::Legendary,
        })
    }

    /// Whether it has no way to cast a spell but a legendary action.
    pub fn is_only_legendary(&self, page: &Page) -> bool {
        let casts = self.free_casts(page);
        !casts.is_empty()
            && casts.iter().all(|it| it.is_usual && it.timing == Some(Timing::Legendary))
    }

    /// A spell's uses for the day, or else a counter of its name.
    fn own_uses(&self, page: &Page) -> Option<OwnUses> {
        self.daily_uses(page.name()).or_else(|| {
            let key = fold(page.name());
            let counter = self.profile.named_counters.iter().find(|it| fold(&it.name) == key)?;
            Some(self.counted_uses(key, counter.max))
        })
    }

    /// The uses of a spell that a monster casts so many times a day.
    pub fn daily_uses(&self, spell: &str) -> Option<OwnUses> {
        let key = fold(spell);
        let mut daily = self.profile.traits.spells_per_day.iter();
        let (_, &most) = daily.find(|(name, _)| fold(name) == key)?;
        Some(self.counted_uses(key, most.into()))
    }

    fn counted_uses(&self, key: String, most: u32) -> OwnUses {
        OwnUses { is_left: self.creature.spent(&key) < most, cost: Cost::one(key) }
    }

    /// Casts a spell by a free use that it has of it, if one is left.
    pub fn for_free(&self, page: &Page) -> Option<Use> {
        let cast =
            self.free_casts(page).into_iter().find(|it| it.is_usual && it.costs.is_some())?;
        let mut used = self.casting(page, cast.level, None).ok()?;
        cast.pay_for(&mut used);
        Some(used)
    }

    /// Casts a spell by a free use, or else with the lowest slot that is left for it.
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

    /// Whether it has a slot or a free use left for a spell. A sheet with neither at all may simply
    /// be unfinished, so it is allowed to cast.
    pub fn can_pay(&self, page: &Page) -> bool {
        let least = page.activity().level.unwrap_or_default();
        let free = self.free_casts(page);
        least == 0
            || !self.levels_left(least).is_empty()
            || free.iter().any(|it| it.costs.is_some())
            || free.is_empty() && self.slots().is_empty()
    }

    /// The spell that it concentrates on, and the condition that says how it was cast.
    pub fn held(&self) -> Option<(&Page, &Condition)> {
        let held = self.creature.concentration()?;
        Some((held.spell()?, held))
    }

    /// The damage that its hits gain while a spell such as Hex lasts, by the spell's name.
    pub fn marks(&self) -> Vec<(String, String)> {
        let conditions = self.creature.conditions.0.iter().filter(|(key, _)| *key != CONCENTRATING);
        let on_self = conditions.filter_map(|(_, it)| {
            let spell =
                if it.origin.is_some() { it.spell()? } else { book::spell(it.edition, &it.name)? };
            (spell.activity().targets == Targets::You).then_some((spell, it))
        });
        let marks = self.held().into_iter().chain(on_self).filter_map(|(spell, it)| {
            spell.activity().lasting_damage()?;
            let used = self.casting(spell, it.level.unwrap_or(0), it.choice.as_deref()).ok()?;
            let damage = used.activity.lasting_damage()?.formula.to_string();
            Some((spell.name().to_owned(), damage))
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
}
