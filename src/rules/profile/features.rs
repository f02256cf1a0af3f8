//! A character's features as activities and traits.

use std::collections::BTreeSet;

use super::Profile;
use crate::i18n::fold;
use crate::rules::action::{Repeat, Timing};
use crate::rules::book::{self, Page};
use crate::rules::character::{Class, spell_lists, translations};
use crate::rules::format::{EntryKind, Values};
use crate::rules::model::{Activity, Cast, Status, tags};

/// One of the book's entries that a feature gives.
pub(super) struct Given<'s> {
    pub page: &'static Page,
    pub values: Values<'s>,
}

impl Profile {
    /// Each once, however many of its features give it.
    pub(super) fn given(&self, kind: EntryKind) -> Vec<Given<'_>> {
        let mut all: Vec<Given> = Vec::new();
        for held in self.features() {
            for page in held.feature.pages_at(held.level) {
                let damage_type = held.feature.damage_type();
                let is_new = all.iter().all(|it| !std::ptr::eq(it.page, page));
                if page.entry().kind == kind && (is_new || damage_type.is_some()) {
                    let values = Values::of(self).with("type", damage_type.unwrap_or("force"));
                    all.push(Given { page, values });
                }
            }
        }
        all
    }

    pub(super) fn feature_traits(&self) -> Vec<Status> {
        let given = self.given(EntryKind::Trait).into_iter();
        given.filter_map(|it| it.page.entry().status(&it.values).ok()).collect()
    }

    /// `attacks` are the sheet's actions. A feature that has nothing to make or cast is left out.
    fn feature_activities(&self, attacks: &[Activity]) -> Vec<Activity> {
        let mut all = Vec::new();
        for Given { page, values } in self.given(EntryKind::Action) {
            let Ok(mut activity) = page.entry().activity(&values) else { continue };
            let needs_others = !activity.makes.is_empty() || !activity.casts.is_empty();
            activity.makes = activity.makes.iter().flat_map(|way| ways(way, attacks)).collect();
            activity.casts = activity.casts.iter().flat_map(spells_for).collect();
            let mut seen = BTreeSet::new();
            activity.casts.retain(|it| seen.insert(it.spell.clone()));
            if activity.has_tag("action spells") {
                let takes_action = |page: &Page| {
                    page.activity().timing == Timing::Action && page.activity().takes.is_none()
                };
                activity
                    .casts
                    .retain(|it| book::spell(self.edition, &it.spell).is_some_and(takes_action));
            }
            if activity.has_tag(tags::PREPARED) {
                let listed = self.listed_among(&activity.casts);
                if self.counts_any_of(&listed) {
                    continue;
                }
                // A sheet that lists none of them has not said which it picked.
                if !listed.is_empty() {
                    activity.casts = listed;
                }
            }
            if !needs_others || !activity.makes.is_empty() || !activity.casts.is_empty() {
                all.push(activity);
            }
        }
        all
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
                all.push(feature);
                continue;
            };
            let is_own = self.corrections.actions.contains(&fold(&same.name))
                || self.written_entry(&same.name).is_some();
            if !is_own {
                *same = Activity { name: same.name.clone(), ..feature };
            }
        }
    }

    /// A file's action for a part of a feature, such as `Land's Aid: Damage`, would cost nothing.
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
fn spells_for(cast: &Cast) -> Vec<Cast> {
    let (Some(class), Some(level)) = (Class::by_key(&fold(&cast.spell)), cast.level) else {
        return vec![cast.clone()];
    };
    spell_lists::of(class.key, level).map(Cast::plain).collect()
}

/// A way for each of the attacks that `Weapon`, `Melee Weapon` or `Unarmed Strike` stands for.
fn ways(way: &[Repeat], attacks: &[Activity]) -> Vec<Vec<Repeat>> {
    let [Repeat { name, count }] = way else { return vec![way.to_vec()] };
    let tags: &[&str] = match name.as_str() {
        "Weapon" => &["weapon"],
        "Melee Weapon" => &["melee weapon", "unarmed"],
        "Unarmed Strike" => &["unarmed"],
        _ => return vec![way.to_vec()],
    };
    let fitting = attacks.iter().filter(|it| tags.iter().any(|tag| it.has_tag(tag)));
    let most = if tags == ["unarmed"] { 1 } else { usize::MAX };
    fitting.take(most).map(|it| vec![Repeat { name: it.name.clone(), count: *count }]).collect()
}
