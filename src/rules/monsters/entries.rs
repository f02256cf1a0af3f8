//! How much of each of a monster's traits and actions is applied.

use serde::Serialize;

use crate::rules::book;
use crate::rules::edition::Edition;
use crate::rules::model::{Activity, Automation, Status, Step};
use crate::rules::profile::Profile;
use crate::rules::sheet::Sheet;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Entry {
    pub name: String,
    pub automation: Automation,
}

/// Its traits and all its actions. An action that only another offers is a part of that one.
pub fn entries(sheet: &Sheet) -> Vec<Entry> {
    let profile = Profile::from(sheet.clone());
    let features = sheet.traits.features.iter().map(|feature| feature.name.as_str());
    let mut names: Vec<_> =
        sheet.actions.iter().map(|it| it.name.as_str()).chain(features).collect();
    let activities = profile.activities().iter().map(|it| it.name.as_str());
    let written: Vec<_> =
        activities.chain(profile.traits().iter().map(|it| it.name.as_str())).collect();
    let offered: Vec<_> = written.iter().flat_map(|name| offers(&profile, name)).collect();
    let is_defense = |name| sheet.traits.limited_defenses.iter().any(|it| it.name() == name);
    for name in written {
        if !names.contains(&name) && !offered.contains(&name) && !is_defense(name) {
            names.push(name);
        }
    }
    let entry = |&name: &&str| {
        let parts = offers(&profile, name).into_iter().filter(|part| !names.contains(part));
        let all = parts.chain([name]).flat_map(|part| automations(&profile, part));
        Entry { name: name.to_owned(), automation: Automation::of_all(all) }
    };
    names.iter().map(entry).collect()
}

/// `None` for a character, and for a name that is none of its entries.
pub fn automation_of(profile: &Profile, name: &str) -> Option<Automation> {
    profile.traits.cr.as_ref()?;
    entries(profile).into_iter().find(|it| it.name == name).map(|it| it.automation)
}

fn traits<'p>(profile: &'p Profile, name: &str) -> impl Iterator<Item = &'p Status> {
    profile.traits().iter().filter(move |it| it.name == name).map(|it| &**it)
}

/// Of the action and of the trait with this name.
fn automations(profile: &Profile, name: &str) -> Vec<Automation> {
    let activity = profile.activity(name).map(|it| with_spells(profile.edition, it));
    activity.into_iter().chain(traits(profile, name).map(Status::automation)).collect()
}

/// An action that casts is only as far applied as its spells are.
fn with_spells(edition: Edition, activity: &Activity) -> Automation {
    let spells = activity.casts.iter().map(|cast| match book::spell(edition, &cast.spell) {
        Some(page) => page.activity().automation(),
        None => Automation::Manual,
    });
    let spells: Vec<_> = spells.collect();
    // A manual spell, such as Light, changes no number, so it does not lower the others.
    if spells.contains(&Automation::Partly) {
        return activity.automation().min(Automation::Partly);
    }
    activity.automation().min(spells.into_iter().max().unwrap_or(Automation::Applied))
}

/// The actions that an entry gives a button for, but for itself.
fn offers<'p>(profile: &'p Profile, name: &str) -> Vec<&'p str> {
    let triggers = traits(profile, name).flat_map(|status| &status.triggers);
    let blocks = triggers.map(|it| &it.steps).chain(profile.activity(name).map(|it| &it.steps));
    let mut steps: Vec<_> = blocks.flat_map(|steps| Step::flatten(steps)).collect();
    let of_gifts = steps.iter().filter_map(|step| match step {
        Step::Give(gift) => Some(&gift.status.triggers),
        _ => None,
    });
    let later: Vec<_> = of_gifts.flatten().flat_map(|it| Step::flatten(&it.steps)).collect();
    steps.extend(later);
    let offered = steps.into_iter().filter_map(|step| match step {
        Step::Offer(other) if other != name => Some(other.as_str()),
        _ => None,
    });
    offered.collect()
}
