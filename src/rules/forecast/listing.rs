//! Lists all the ways in which a creature can use its actions and its spells.

use super::costs::Costs;
use super::options::{ActionOption, Part, Usage};
use super::sampling;
use crate::rules::action::Timing;
use crate::rules::book::{self, Page, Spellbook};
use crate::rules::caster::{Caster, InEffect};
use crate::rules::model::{Activity, Status, Step, Written, tags};
use crate::rules::resolver::{Participant, Scene, Usable, Use, attacks_per_action};

/// Only the first few of an activity's choices are weighed.
const MAX_CHOICES: usize = 5;
/// The amounts that are weighed where the user gives a number, as for Lay On Hands.
const AMOUNTS: [u32; 3] = [5, 15, 40];

#[derive(Default)]
pub(super) struct Listing {
    pub options: Vec<ActionOption>,
    /// The names of all the creature's actions and spells, whether or not they gave an option.
    pub names: Vec<String>,
}

/// The user must have spent nothing, so that all its slots and uses are found.
pub(super) fn list(user: &Participant, spellbook: &Spellbook) -> Listing {
    let scene = sampling::scene_of(user, user);
    let caster = Caster {
        id: user.id,
        profile: user.profile.clone(),
        unshaped: None,
        creature: user.creature.clone(),
        spellbook: spellbook.clone().and(user.profile.own_spells()),
        turn_began: scene.turn_began,
        has_turn: true,
    };
    let offered = offered_by(user);
    let mut lister = Lister { scene, user, caster, offered, found: Listing::default() };
    for activity in user.profile.activities().iter().filter(|it| !it.only_casts()) {
        lister.add_action(activity);
    }
    for page in lister.spells() {
        lister.add_spell(&page);
    }
    lister.found
}

struct Lister<'u> {
    scene: Scene,
    user: &'u Participant,
    caster: Caster,
    /// The names of the actions that the user's other rules offer.
    offered: Vec<&'u str>,
    found: Listing,
}

impl Lister<'_> {
    fn spells(&self) -> Vec<Page> {
        let mut pages = self.caster.known_spells();
        for activity in self.user.profile.activities() {
            // A character's feature with a list, such as Divine Intervention, has too many to weigh.
            if self.user.id.is_monster() || activity.casts.len() == 1 {
                for cast in &activity.casts {
                    pages.extend(self.caster.spellbook.spell(&cast.spell));
                }
            }
        }
        pages.sort_by_key(|page| page.name());
        pages.dedup_by_key(|page| page.name());
        pages.into_iter().cloned().collect()
    }

    fn add_action(&mut self, activity: &Written<Activity>) {
        if activity.takes.is_some() {
            return;
        }
        if !activity.is_follow_up() {
            self.found.names.push(activity.name.clone());
        }
        if !is_playable(activity) {
            return;
        }
        let Some(usage) = self.usage_of(activity) else { return };
        for variant in self.variants(activity) {
            let used = self.user.using(&variant);
            let costs = Costs::of_activity(&self.caster, &variant.activity);
            if variant.activity.makes.is_empty() {
                self.add_single(used, costs, usage);
            } else {
                self.add_multiattack(&used, &costs, usage);
            }
        }
    }

    /// `None` if its rules do not say when it is used.
    fn usage_of(&self, activity: &Activity) -> Option<Usage> {
        if activity.answers.is_some() {
            return Some(Usage::Answer);
        }
        let is_named_by_offer = self.offered.contains(&activity.name.as_str());
        if activity.is_follow_up() || (is_named_by_offer && activity.timing != Timing::Action) {
            return Some(Usage::Offered);
        }
        match activity.timing {
            Timing::Reaction => None,
            _ if activity.is_zone && !activity.needs_concentration => Some(Usage::Aura),
            // It takes no part of a turn, so if it could be chosen it would be used in every turn.
            Timing::Trait if !activity.is_on_self() && !activity.has_tag("extra") => None,
            _ => Some(Usage::Chosen),
        }
    }

    /// The activity with each of its choices and amounts.
    fn variants(&self, activity: &Written<Activity>) -> Vec<Usable> {
        let usable = Usable::from(activity.clone());
        let amounts = if !self.user.takes_amount(&usable) {
            vec![None]
        } else if activity.most_amount.is_some() {
            vec![activity.most_amount]
        } else {
            AMOUNTS.map(Some).to_vec()
        };
        let mut variants = Vec::new();
        for choice in choices(activity) {
            for &amount in &amounts {
                if choice.is_none() && amount.is_none() {
                    variants.push(usable.clone());
                } else {
                    variants.extend(self.user.choosing(&usable, choice, amount).ok());
                }
            }
        }
        variants
    }

    fn add_single(&mut self, used: Use, costs: Costs, usage: Usage) {
        let activity = used.activity.clone();
        let again = Use { is_ongoing: true, ..used.clone() };
        let is_attack_action = activity.timing == Timing::Action
            && activity.first_attack().is_some()
            && costs.is_at_will();
        let mut option = ActionOption::new(used, costs, usage);
        if usage == Usage::Aura {
            option.parts = vec![again.into()];
        } else if activity.repeats && activity.needs_concentration {
            self.add_repetition(&mut option, again);
        } else if is_attack_action {
            let attacks = attacks_per_action(&self.scene, self.user.id, &activity).unwrap_or(1);
            option.parts = vec![option.parts[0].clone(); attacks.max(1).into()];
        }
        self.found.options.push(option);
    }

    /// Adds an option for each of the sets of attacks that it may make.
    fn add_multiattack(&mut self, multiattack: &Use, costs: &Costs, usage: Usage) {
        for set in &multiattack.activity.makes {
            let made = self.user.profile.parts(&multiattack.activity, set);
            let mut parts = Vec::new();
            for activity in made.own {
                // An action that repeats itself is paid for once, by the option.
                let costs = if activity.is(&multiattack.activity) {
                    Costs::default()
                } else {
                    Costs::of_activity(&self.caster, &activity)
                };
                parts.push(Part { costs, ..Use::new(self.user.id, activity, Vec::new()).into() });
            }
            parts.extend(made.spells.iter().filter_map(|spell| self.free_casting(spell)));
            if !parts.is_empty() {
                let whole = ActionOption::new(multiattack.clone(), costs.clone(), usage);
                self.found.options.push(ActionOption { parts, ..whole });
            }
        }
    }

    fn free_casting(&self, spell: &str) -> Option<Part> {
        let used = self.caster.for_free(self.caster.spellbook.spell(spell)?)?;
        if !is_playable(&used.activity) {
            return None;
        }
        Some(Part { costs: Costs::of_casting(&self.caster, &used.costs), ..used.into() })
    }

    fn add_spell(&mut self, page: &Page) {
        let spell = page.activity();
        if spell.takes.is_some() {
            return;
        }
        self.found.names.push(spell.name.clone());
        let has_no_occasion = spell.timing == Timing::Reaction && spell.answers.is_none();
        if has_no_occasion || !is_playable(spell) {
            return;
        }
        let usage = if spell.answers.is_some() { Usage::Answer } else { Usage::Chosen };
        for choice in choices(spell) {
            for used in self.castings(page, choice) {
                let level = used.upcast.or(spell.level).unwrap_or_default();
                let costs = Costs::of_casting(&self.caster, &used.costs);
                let can_repeat = used.activity.repeats || spell.has_tag(tags::MARK);
                let mut option = ActionOption::new(used, costs, usage);
                let choice = choice.map(str::to_owned);
                let in_effect = InEffect { page: page.clone(), level, choice };
                if can_repeat && let Ok(again) = self.caster.again(&in_effect, None) {
                    self.add_repetition(&mut option, again);
                }
                self.found.options.push(option);
            }
        }
    }

    /// The spell as it is cast with each free use, and with each level of slot.
    fn castings(&self, page: &Page, choice: Option<&str>) -> Vec<Use> {
        let caster = &self.caster;
        let level = page.activity().level.unwrap_or_default();
        let mut castings = Vec::new();
        for cast in caster.free_casts(page).iter().filter(|it| it.costs.is_some()) {
            if (cast.is_usual || self.user.id.is_monster())
                && let Ok(mut used) = caster.casting(page, cast.level, choice)
            {
                cast.pay_for(&mut used);
                castings.push(used);
            }
        }
        if level == 0 {
            // A legendary action that casts a cantrip does not replace casting it in a turn.
            if castings.iter().all(|it| it.takes == Some(Timing::Legendary)) {
                castings.extend(caster.casting(page, 0, choice).ok());
            }
            return castings;
        }
        for slots in caster.slots().iter().filter(|it| it.level >= level) {
            if let Ok(used) = caster.casting(page, slots.level, choice) {
                castings.push(Use { costs: vec![slots.cost()], ..used });
            }
        }
        castings
    }

    /// Adds the option of using a lasting spell again, and credits `first` with those later uses.
    fn add_repetition(&mut self, first: &mut ActionOption, again: Use) {
        let activity = again.activity.clone();
        let is_mark = activity.has_tag(tags::MARK);
        let mut repetition = ActionOption::new(again, Costs::default(), Usage::Repeated);
        if activity.is_zone {
            // The target walks into the zone, so this takes no part of the user's turn.
            let passive = Activity { repeat_timing: None, ..Activity::clone(&activity) };
            repetition.parts[0].used.activity = passive.into();
            repetition.usage = Usage::Zone;
        } else if let Some(timing) = activity.repeat_timing {
            repetition.timing = timing;
        } else if !is_mark {
            return;
        }
        // A repetition that takes the action earns no credit, since it only replaces a cantrip.
        if !is_mark && (activity.is_zone || repetition.timing != Timing::Action) {
            first.each_round = Some(repetition.parts[0].clone());
        }
        self.found.options.push(repetition);
    }
}

/// Nobody is added to a forecast's fight, and nobody takes a new form.
fn is_playable(activity: &Activity) -> bool {
    !activity.summons() && activity.chosen_type().is_none() && !activity.has_tag(tags::AFTER_DAMAGE)
}

fn choices(activity: &Activity) -> Vec<Option<&str>> {
    let open = activity.choices.iter().filter(|it| activity.level_of_choice(it).is_none());
    match activity.choices.first() {
        None => vec![None],
        Some(first) if first == "none" => vec![Some(first)],
        Some(_) => open.take(MAX_CHOICES).map(|it| Some(it.as_str())).collect(),
    }
}

/// The names of the actions that a creature's rules give buttons for.
fn offered_by(user: &Participant) -> Vec<&str> {
    let mut names = Vec::new();
    for status in user.profile.traits() {
        add_offers_of_status(status, &mut names);
    }
    for activity in user.profile.activities() {
        add_offers(&activity.steps, &mut names);
    }
    names
}

fn add_offers<'s>(steps: &'s [Step], names: &mut Vec<&'s str>) {
    for step in Step::flatten(steps) {
        match step {
            Step::Offer(name) => names.push(name),
            Step::Give(gift) => add_offers_of_status(&gift.status, names),
            _ => {}
        }
    }
}

fn add_offers_of_status<'s>(status: &'s Status, names: &mut Vec<&'s str>) {
    for trigger in &status.triggers {
        add_offers(&trigger.steps, names);
    }
}

/// The common action by which a prone creature gets up.
pub(super) fn standing_up(user: &Participant) -> Option<Use> {
    let ends_prone = |step: &Step| matches!(step, Step::End(kind, _) if kind == "prone");
    let page = book::common_actions(user.edition).iter().find(|page| {
        let activity = page.activity();
        activity.is_on_self() && activity.steps.iter().any(ends_prone)
    })?;
    Some(user.using(&user.common_action(page.name())?))
}
