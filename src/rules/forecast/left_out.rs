//! What a forecast does not play, or plays only in part.

use super::kinds::Kind;
use super::options::ActionOption;
use crate::ids::CreatureId;
use crate::rules::model::Automation;
use crate::rules::resolver::Participant;
use crate::rules::{book, monsters};

/// The actions, spells and traits that are left out of one kind of creature.
#[derive(Clone, Debug)]
pub struct LeftOut {
    /// The first of its kind.
    pub creature: CreatureId,
    pub is_foe: bool,
    pub names: Vec<String>,
}

impl LeftOut {
    /// The kind must have been weighed, and still have all its options. `None` if all is played.
    pub(super) fn of(kind: &Kind) -> Option<Self> {
        let model = &kind.model;
        let mut names = not_fully_applied(model);
        for name in &kind.names {
            if !is_played(kind, name) && !names.contains(name) {
                names.push(name.clone());
            }
        }
        if names.is_empty() {
            return None;
        }
        // What would change no number, such as Light, goes last.
        names.sort_by_cached_key(|name| automation(model, name) == Automation::Manual);
        Some(Self { creature: model.id, is_foe: model.is_foe, names })
    }
}

/// The names of what the resolver itself leaves to the table.
fn not_fully_applied(model: &Participant) -> Vec<String> {
    let profile = &model.profile;
    if !model.id.is_monster() {
        let partly = profile.traits().iter().filter(|it| it.automation() == Automation::Partly);
        return partly.map(|it| it.name.clone()).collect();
    }
    let is_spell_list = |name: &str| profile.activity(name).is_some_and(|it| it.only_casts());
    let mut entries = monsters::entries(profile);
    entries.retain(|it| it.automation != Automation::Applied && !is_spell_list(&it.name));
    entries.into_iter().map(|it| it.name).collect()
}

/// Whether the kind uses the action or spell of this name, or would use it on other targets.
fn is_played(kind: &Kind, name: &str) -> bool {
    let is_understood = |option: &ActionOption| {
        let mut parts = option.parts.iter().chain(&option.each_round);
        option.gives_action() || parts.any(|part| kind.estimate(part).is_understood)
    };
    kind.options.iter().any(|option| option.name == name && is_understood(option))
        || kind.answers.iter().any(|answer| answer.option.name == name)
}

fn automation(model: &Participant, name: &str) -> Automation {
    if let Some(activity) = model.profile.activity(name) {
        return activity.automation();
    }
    if let Some(status) = model.profile.traits().iter().find(|it| it.name == name) {
        return status.automation();
    }
    book::spell(model.edition, name).map_or(Automation::Manual, |it| it.activity().automation())
}
