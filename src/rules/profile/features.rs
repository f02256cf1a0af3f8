//! A character's features as activities and traits.

use std::collections::BTreeSet;

use super::Profile;
use crate::i18n::fold;
use crate::rules::action::Repeat;
use crate::rules::book::{self, Page};
use crate::rules::character::{Class, CounterKind, spell_lists, translations};
use crate::rules::edition::Edition;
use crate::rules::format::{Entry, EntryKind, Values};
use crate::rules::model::{Activity, Cast, Cost, Status, tags};

/// One of the book's entries that a feature gives.
pub(super) struct Given<'s> {
    pub page: &'static Page,
    pub values: Values<'s>,
}

impl Profile {
    /// The book's entries of this kind that its features give. Each is there once, unless several
    /// features give it with a damage type of their own.
    pub(super) fn given(&self, kind: EntryKind) -> Vec<Given<'_>> {
        let mut all: Vec<Given> = Vec::new();
        for held in self.features() {
            for page in held.feature.pages_at(held.level) {
                let damage_type = held.feature.damage_type();
                let is_new = all.iter().all(|it| !std::ptr::eq(it.page, page));
                if page.entry().kind == kind && (is_new || damage_type.is_some()) {
                    all.push(Given { page, values: held.feature.values(Values::of(self)) });
                }
            }
        }
        all
    }

    pub(super) fn feature_traits(&self) -> Vec<Status> {
        let given = self.given(EntryKind::Trait).into_iter();
        given.filter_map(|it| it.page.entry().status(&it.values).ok()).collect()
    }

    /// The actions that its features give. `attacks` are the sheet's own actions.
    fn feature_activities(&self, attacks: &[Activity]) -> Vec<Activity> {
        let mut all = Vec::new();
        for Given { page, values } in self.given(EntryKind::Action) {
            let Ok(activity) = page.entry().activity(&values) else { continue };
            if activity.has_tag(tags::ANY_SLOT) {
                all.extend(self.for_each_slot(&page.entry(), &values));
            } else {
                all.extend(self.fitted(activity, attacks));
            }
        }
        all
    }

    /// A feature's action with the attacks and the spells that this character can use for it. It is
    /// `None` if it consists of those and the character has none.
    fn fitted(&self, mut activity: Activity, attacks: &[Activity]) -> Option<Activity> {
        let uses_others = |it: &Activity| !it.makes.is_empty() || !it.casts.is_empty();
        let needs_others = uses_others(&activity);
        self.expand(&mut activity, attacks);
        let mut seen = BTreeSet::new();
        activity.casts.retain(|it| seen.insert(it.spell.clone()));
        if activity.has_tag(tags::ACTION_SPELLS) {
            activity.casts.retain(|cast| {
                let spell = book::spell(self.edition, &cast.spell);
                spell.is_some_and(|page| page.activity().takes_one_action())
            });
        }
        if activity.has_tag(tags::PREPARED) {
            let listed = self.listed_among(&activity.casts);
            if self.counts_any_of(&listed) {
                return None;
            }
            // A sheet that lists none of them has not said which it picked.
            if !listed.is_empty() {
                activity.casts = listed;
            }
        }
        if needs_others && !uses_others(&activity) {
            return None;
        }
        Some(activity)
    }

    /// Replaces a kind of weapon by the attacks of that kind, and a class by its spells.
    fn expand(&self, activity: &mut Activity, attacks: &[Activity]) {
        activity.makes = activity.makes.iter().flat_map(|way| ways(way, attacks)).collect();
        activity.casts =
            activity.casts.iter().flat_map(|it| spells_for(self.edition, it)).collect();
    }

    /// An action once for each kind of slot. All but the lowest have the slot's level in their name.
    pub(super) fn for_each_slot(&self, entry: &Entry, values: &Values) -> Vec<Activity> {
        let mut all: Vec<Activity> = Vec::new();
        for counter in self.counters() {
            let (CounterKind::Slot(level) | CounterKind::Pact(level)) = counter.kind else {
                continue;
            };
            let values = values.clone().with("up", level.saturating_sub(1));
            let Ok(mut activity) = entry.activity(&values) else { continue };
            activity.costs.push(Cost::one(counter.key));
            match counter.kind {
                _ if all.is_empty() => {}
                CounterKind::Pact(_) => activity.name += " (pact)",
                _ => activity.name += &format!(" {level}"),
            }
            all.push(activity);
        }
        all
    }

    /// A character's own entry may name a kind of weapon or a class's spells, as a feature does.
    pub(super) fn expand_written(&self, all: &mut [Activity]) {
        if self.level.is_none() || self.traits.rules.is_empty() {
            return;
        }
        let attacks = all.to_vec();
        for activity in all {
            self.expand(activity, &attacks);
        }
    }

    /// Puts its features among the activities of its actions. A feature takes the place and the name
    /// of an action that a class or a file gave for it, and gives way to one that was typed by hand.
    pub(super) fn add_features(&self, all: &mut Vec<Activity>) {
        let features = self.feature_activities(all);
        if self.build.source.is_some() {
            self.drop_parts_of(&features, all);
        }
        for feature in features {
            let is_same = |it: &Activity| {
                let english = translations(&it.name).first().unwrap_or(&it.name);
                fold(english) == fold(&feature.name)
            };
            let Some(same) = all.iter_mut().find(|it| is_same(it)) else {
                if !self.has_variant_of(&feature) {
                    all.push(feature);
                }
                continue;
            };
            let is_own = self.corrections.actions.contains(&fold(&same.name))
                || self.written_entry(&same.name).is_some()
                || same.has_tag(tags::ANY_SLOT);
            if !is_own {
                *same = Activity { name: same.name.clone(), ..feature };
            }
        }
    }

    /// Whether its file has given it as `Breath Weapon (Red)`, with uses of its own.
    fn has_variant_of(&self, feature: &Activity) -> bool {
        let is_variant = |name: &str| {
            let rest = name.strip_prefix(&feature.name).unwrap_or_default();
            (rest.starts_with(" (") || rest.starts_with(" - "))
                && self.named_counters.iter().any(|it| it.name == name)
        };
        self.actions.iter().any(|it| it.save.is_some() && is_variant(&it.name))
    }

    /// Drops the actions that a file has for a part of a feature, such as `Land's Aid: Damage`.
    /// They would do what the feature does, without its cost.
    fn drop_parts_of(&self, features: &[Activity], all: &mut Vec<Activity>) {
        let mut held = self.features();
        held.retain(|it| !it.feature.pages_at(it.level).is_empty());
        all.retain(|activity| {
            let key = fold(&activity.name);
            let owner = key.split(':').next().unwrap_or_default();
            self.corrections.actions.contains(&key)
                || features.iter().any(|it| fold(&it.name) == key)
                || held.iter().all(|it| fold(it.feature.name) != owner)
        });
    }

    /// Whether its file has given one of these spells a counter, which then is its free use.
    fn counts_any_of(&self, casts: &[Cast]) -> bool {
        let is_counted = |cast: &Cast| self.named_counters.iter().any(|it| it.name == cast.spell);
        self.build.source.is_some() && casts.iter().any(is_counted)
    }

    fn listed_among(&self, casts: &[Cast]) -> Vec<Cast> {
        let given = self.feature_spells();
        let is_listed =
            |it: &&Cast| self.spells.contains(&it.spell) || given.contains(&it.spell.as_str());
        casts.iter().filter(is_listed).cloned().collect()
    }
}

/// `Cleric 2` stands for that class's spells of level 2.
fn spells_for(edition: Edition, cast: &Cast) -> Vec<Cast> {
    let (Some(class), Some(level)) = (Class::by_key(&fold(&cast.spell)), cast.level) else {
        return vec![cast.clone()];
    };
    spell_lists::of(edition, class.key, level).map(Cast::plain).collect()
}

/// One way for each of the attacks that `Weapon`, `Melee Weapon`, `Ranged Weapon` or `Unarmed
/// Strike` stands for.
fn ways(way: &[Repeat], attacks: &[Activity]) -> Vec<Vec<Repeat>> {
    let [Repeat { name, count }] = way else { return vec![way.to_vec()] };
    let tags: &[&str] = match name.as_str() {
        "Weapon" => &["weapon"],
        "Melee Weapon" => &["melee weapon", "unarmed"],
        "Ranged Weapon" => &["ranged weapon"],
        "Unarmed Strike" => &["unarmed"],
        _ => return vec![way.to_vec()],
    };
    let fitting = attacks.iter().filter(|it| tags.iter().any(|tag| it.has_tag(tag)));
    let most = if tags == ["unarmed"] { 1 } else { usize::MAX };
    fitting.take(most).map(|it| vec![Repeat { name: it.name.clone(), count: *count }]).collect()
}
