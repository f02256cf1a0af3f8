//! All that is worked out once for a forecast, and then shared by its fights.

use super::kinds::{Kind, Kinds, SideDamage};
use super::left_out::LeftOut;
use super::options::Usage;
use super::scenario::{Scenario, Underway};
use crate::health::Vitals;
use crate::rules::action::Timing;
use crate::rules::creature::IN_LAIR;
use crate::rules::model::Occasion;
use crate::rules::profile::Profile;
use crate::rules::resolver::{Participant, Scene};

/// A creature goes by its index in the scene.
pub(super) struct Plan {
    /// The scene as each fight begins.
    pub scene: Scene,
    pub underway: Option<Underway>,
    pub kinds: Kinds,
    /// The kind of each creature as the fight begins.
    pub kind_of: Vec<usize>,
    pub true_forms: Vec<TrueForm>,
    pub damage_per_round: SideDamage,
    /// Those who have legendary actions.
    pub legendary: Vec<usize>,
    /// Those who have a zone or an aura.
    pub with_zones: Vec<usize>,
    /// Those who can answer a roll that is neither by them nor against them.
    pub bystanders: Vec<usize>,
    pub left_out: Vec<LeftOut>,
}

/// What a creature that begins in another form, such as a Wild Shape, turns back into.
pub(super) struct TrueForm {
    pub at: usize,
    pub profile: Profile,
    pub kind: usize,
}

impl Plan {
    pub fn new(scenario: &Scenario) -> Self {
        let scene = scenario.scene();
        let mut kinds = Kinds::default();
        let mut kind_of = Vec::new();
        for creature in &scene.creatures {
            let kind = kinds.find_or_add(model_of(&scene, creature), &scenario.spellbook);
            kinds[kind].count +=
                usize::from(!creature.creature.vitals.is_slain(creature.mortality));
            kind_of.push(kind);
        }
        let mut true_forms = Vec::new();
        for (at, entrant) in scenario.playing().enumerate() {
            if entrant.creature.form().is_some() {
                let profile = entrant.profile.clone();
                let mut model = model_of(&scene, &scene.creatures[at]);
                model.profile = profile.clone();
                let kind = kinds.find_or_add(model, &scenario.spellbook);
                true_forms.push(TrueForm { at, profile, kind });
            }
        }
        kinds.weigh();
        let left_out = kinds.0.iter().filter_map(LeftOut::of).collect();
        kinds.sort_options();

        let those_who = |test: fn(&Kind) -> bool| -> Vec<usize> {
            let in_true_form =
                |at| true_forms.iter().any(|it| it.at == at && test(&kinds[it.kind]));
            (0..kind_of.len()).filter(|&at| test(&kinds[kind_of[at]]) || in_true_form(at)).collect()
        };
        Self {
            legendary: those_who(has_legendary_action),
            with_zones: those_who(has_zone),
            bystanders: those_who(answers_for_others),
            damage_per_round: kinds.damage_per_round(),
            underway: scenario.underway.clone(),
            scene,
            kinds,
            kind_of,
            true_forms,
            left_out,
        }
    }
}

fn has_legendary_action(kind: &Kind) -> bool {
    kind.options.iter().any(|option| option.timing == Timing::Legendary)
}

fn has_zone(kind: &Kind) -> bool {
    kind.options.iter().any(|option| matches!(option.usage, Usage::Zone | Usage::Aura))
}

fn answers_for_others(kind: &Kind) -> bool {
    kind.answers.iter().any(|answer| {
        matches!(answer.occasion, Occasion::AllyFails | Occasion::AllyHit | Occasion::FoeSucceeds)
    })
}

/// A scene's creature as it would be with nothing spent, no wound and no condition.
fn model_of(scene: &Scene, original: &Participant) -> Participant {
    let mut model = original.clone();
    let creature = &mut model.creature;
    creature.vitals = Vitals::new(creature.vitals.max_health());
    creature.spent.clear();
    creature.saves_due.clear();
    creature.conditions.0.retain(|key, _| key == IN_LAIR);
    model.is_alone = scene.creatures.iter().filter(|it| it.is_foe == model.is_foe).count() < 2;
    model
}
