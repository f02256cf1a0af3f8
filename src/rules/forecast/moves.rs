//! All the ways in which a creature can use its actions and its spells, each ready for the resolver.

use super::price::Price;
use crate::rules::action::Timing;
use crate::rules::book::{self, Page, Spellbook};
use crate::rules::caster::{Caster, InEffect};
use crate::rules::format::Word as _;
use crate::rules::model::{Activity, Status, Step, Written, tags};
use crate::rules::resolver::{Participant, Scene, Usable, Use, attacks_per_action};

/// Of an activity's choices, so many are weighed.
const MAX_CHOICES: usize = 5;
/// What is tried where its user gives a number, as for Lay On Hands.
const AMOUNTS: [u32; 3] = [5, 15, 40];

/// One way to use an action or a spell.
#[derive(Clone)]
pub(super) struct Move {
    pub name: String,
    pub timing: Timing,
    pub when: When,
    pub price: Price,
    /// A Multiattack has several.
    pub parts: Vec<Part>,
    /// What its concentration then lets its user do in each round.
    pub later: Option<Part>,
    /// It is never worth more.
    pub ceiling: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum When {
    /// Its user picks it.
    Chosen,
    /// Its user picks it, while the spell lasts.
    Again,
    /// Another rule offers it.
    Offered,
    /// It strikes others in their turns, while it lasts.
    Zone,
    /// It is an aura, which always does.
    Aura,
    /// It answers a roll or a spell.
    Answer,
}

#[derive(Clone)]
pub(super) struct Part {
    /// With no targets and no costs yet.
    pub used: Use,
    /// Its own, where it is one of several.
    pub price: Price,
    /// Its place among the kit's prospects.
    pub prospect: usize,
}

impl From<Use> for Part {
    fn from(used: Use) -> Self {
        let used = Use { costs: Vec::new(), takes: None, ..used };
        Self { used, price: Price::default(), prospect: 0 }
    }
}

impl Move {
    fn of(used: Use, price: Price, when: When) -> Self {
        Self {
            name: used.activity.name.clone(),
            timing: used.takes.unwrap_or(used.activity.timing),
            when,
            price,
            parts: vec![used.into()],
            later: None,
            ceiling: 0.0,
        }
    }

    /// Its first use.
    pub fn used(&self) -> &Use {
        &self.parts[0].used
    }

    /// Whether it is a further attack with the same weapon, on another creature.
    pub fn is_for_another(&self) -> bool {
        self.used().activity.has_tag(tags::SAME_WEAPON)
    }

    /// Whether it gives its user another action.
    pub fn is_surge(&self) -> bool {
        let regains =
            |step: &Step| matches!(step, Step::Regain(it) if it.counter == Timing::Action.word());
        self.timing == Timing::Trait && self.used().activity.steps.iter().any(regains)
    }
}

/// Lists the moves of one creature, which has spent nothing.
pub(super) struct Lister<'s> {
    scene: &'s Scene,
    user: &'s Participant,
    caster: Caster,
    offered: Vec<&'s str>,
    moves: Vec<Move>,
    /// The names of all that it has looked at, whether or not that gave a move.
    seen: Vec<String>,
}

impl<'s> Lister<'s> {
    /// Returns the moves, and the names of all its actions and spells.
    pub fn list(scene: &'s Scene, at: usize, spellbook: &Spellbook) -> (Vec<Move>, Vec<String>) {
        let user = &scene.creatures[at];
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
        let mut lister = Self { scene, user, caster, offered, moves: Vec::new(), seen: Vec::new() };
        for activity in user.profile.activities().iter().filter(|it| !it.only_casts()) {
            lister.add_action(activity);
        }
        for page in lister.spells() {
            lister.add_spell(&page);
        }
        (lister.moves, lister.seen)
    }

    fn spells(&self) -> Vec<Page> {
        let mut pages = self.caster.known_spells();
        for activity in self.user.profile.activities() {
            // Divine Intervention has a hundred to pick from, and Metamagic none of its own.
            if self.user.id.is_monster() || activity.casts.len() == 1 {
                pages.extend(
                    activity.casts.iter().filter_map(|it| self.caster.spellbook.spell(&it.spell)),
                );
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
            self.seen.push(activity.name.clone());
        }
        if !is_playable(activity) {
            return;
        }
        let is_offered = activity.is_follow_up()
            || activity.timing != Timing::Action && self.offered.contains(&activity.name.as_str());
        let when = match activity.timing {
            _ if activity.answers.is_some() => When::Answer,
            Timing::Reaction if !is_offered => return,
            _ if is_offered => When::Offered,
            _ if activity.is_zone && !activity.needs_concentration => When::Aura,
            // With nothing to say when it happens, it would happen in every turn.
            Timing::Trait if !activity.is_on_self() && !activity.has_tag("extra") => return,
            _ => When::Chosen,
        };
        for way in self.ways(activity) {
            let used = self.user.using(&way);
            let price = Price::of(&self.caster, &way.activity);
            if way.activity.makes.is_empty() {
                self.add_single(used, price, when);
            } else {
                self.add_several(&used, &price, when);
            }
        }
    }

    /// With each of its choices and amounts.
    fn ways(&self, activity: &Written<Activity>) -> Vec<Usable> {
        let usable = Usable::from(activity.clone());
        let amounts = match activity.most_amount {
            _ if !self.user.takes_amount(&usable) => vec![None],
            Some(most) => vec![Some(most)],
            None => AMOUNTS.map(Some).to_vec(),
        };
        let mut ways = Vec::new();
        for choice in choices(activity) {
            for &amount in &amounts {
                if choice.is_none() && amount.is_none() {
                    ways.push(usable.clone());
                } else {
                    ways.extend(self.user.choosing(&usable, choice, amount).ok());
                }
            }
        }
        ways
    }

    fn add_single(&mut self, used: Use, price: Price, when: When) {
        let activity = used.activity.clone();
        let again = Use { is_ongoing: true, ..used.clone() };
        let mut single = Move::of(used, price, when);
        if when == When::Aura {
            single.parts = vec![again.into()];
        } else if activity.repeats && activity.needs_concentration {
            self.add_repetition(&mut single, again);
        } else if activity.timing == Timing::Action
            && activity.first_attack().is_some()
            && single.price.is_at_will()
        {
            let attacks = attacks_per_action(self.scene, self.user.id, &activity).unwrap_or(1);
            single.parts = vec![single.parts[0].clone(); attacks.max(1).into()];
        }
        self.moves.push(single);
    }

    fn add_several(&mut self, named: &Use, price: &Price, when: When) {
        for way in &named.activity.makes {
            let made = self.user.profile.parts(&named.activity, way);
            let mut parts = Vec::new();
            for own in made.own {
                let is_named = own.is(&named.activity);
                let price = if is_named { Price::default() } else { Price::of(&self.caster, &own) };
                parts.push(Part { price, ..Use::new(self.user.id, own, Vec::new()).into() });
            }
            for spell in &made.spells {
                let page = self.caster.spellbook.spell(spell);
                let cast = page.and_then(|page| self.caster.for_free(page));
                if let Some(used) = cast.filter(|it| is_playable(&it.activity)) {
                    parts.push(Part {
                        price: Price::of_costs(&self.caster, &used.costs),
                        ..used.into()
                    });
                }
            }
            if !parts.is_empty() {
                self.moves.push(Move { parts, ..Move::of(named.clone(), price.clone(), when) });
            }
        }
    }

    fn add_spell(&mut self, page: &Page) {
        let spell = page.activity();
        if spell.takes.is_some() {
            return;
        }
        self.seen.push(spell.name.clone());
        if !is_playable(spell) || spell.timing == Timing::Reaction && spell.answers.is_none() {
            return;
        }
        let when = if spell.answers.is_some() { When::Answer } else { When::Chosen };
        for choice in choices(spell) {
            for used in self.castings(page, choice) {
                let level = used.upcast.or(spell.level).unwrap_or_default();
                let price = Price::of_costs(&self.caster, &used.costs);
                let can_repeat = used.activity.repeats || spell.has_tag(tags::MARK);
                let mut cast = Move::of(used, price, when);
                let held =
                    InEffect { page: page.clone(), level, choice: choice.map(str::to_owned) };
                if can_repeat && let Ok(again) = self.caster.again(&held, None) {
                    self.add_repetition(&mut cast, again);
                }
                self.moves.push(cast);
            }
        }
    }

    /// With each free use and each level of slot.
    fn castings(&self, page: &Page, choice: Option<&str>) -> Vec<Use> {
        let caster = &self.caster;
        let least = page.activity().level.unwrap_or_default();
        let free = caster.free_casts(page);
        let mut all = Vec::new();
        for cast in free.iter().filter(|it| it.costs.is_some()) {
            if (cast.is_usual || self.user.id.is_monster())
                && let Ok(mut used) = caster.casting(page, cast.level, choice)
            {
                cast.pay_for(&mut used);
                all.push(used);
            }
        }
        if least == 0 {
            if all.iter().all(|it| it.takes == Some(Timing::Legendary)) {
                all.extend(caster.casting(page, 0, choice).ok());
            }
            return all;
        }
        for slots in caster.slots().iter().filter(|it| it.level >= least) {
            let used = caster.casting(page, slots.level, choice).ok();
            all.extend(used.map(|used| Use { costs: vec![slots.cost()], ..used }));
        }
        all
    }

    fn add_repetition(&mut self, first: &mut Move, again: Use) {
        let activity = again.activity.clone();
        let mut repetition = Move::of(again, Price::default(), When::Again);
        if activity.is_zone {
            // It is not its user who brings a zone and its target together.
            let passive = Activity { repeat_timing: None, ..Activity::clone(&activity) };
            repetition.parts[0].used.activity = passive.into();
            repetition.when = When::Zone;
        } else if let Some(timing) = activity.repeat_timing {
            repetition.timing = timing;
        } else if !activity.has_tag(tags::MARK) {
            return;
        }
        // Taking the action again is little better than a cantrip.
        if !activity.has_tag(tags::MARK)
            && (activity.is_zone || repetition.timing != Timing::Action)
        {
            first.later = Some(repetition.parts[0].clone());
        }
        self.moves.push(repetition);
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

/// The names of the actions that its rules give buttons for.
fn offered_by(user: &Participant) -> Vec<&str> {
    fn add<'s>(steps: &'s [Step], names: &mut Vec<&'s str>) {
        for step in Step::flatten(steps) {
            match step {
                Step::Offer(name) => names.push(name),
                Step::Give(gift) => add_of_status(&gift.status, names),
                _ => {}
            }
        }
    }
    fn add_of_status<'s>(status: &'s Status, names: &mut Vec<&'s str>) {
        status.triggers.iter().for_each(|trigger| add(&trigger.steps, names));
    }
    let mut names = Vec::new();
    user.profile.traits().iter().for_each(|status| add_of_status(status, &mut names));
    user.profile.activities().iter().for_each(|activity| add(&activity.steps, &mut names));
    names
}

/// What anyone uses to get up.
pub(super) fn standing_up(user: &Participant) -> Option<Use> {
    let gets_up = |page: &&&Page| {
        let activity = page.activity();
        let ends_prone = |step: &Step| matches!(step, Step::End(kind, _) if kind == "prone");
        activity.is_on_self() && activity.steps.iter().any(ends_prone)
    };
    let page = book::common_actions(user.edition).iter().find(gets_up)?;
    Some(user.using(&user.common_action(page.name())?))
}
