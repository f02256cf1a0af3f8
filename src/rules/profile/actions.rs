//! A sheet's `actions` as activities.

use std::sync::LazyLock;

use crate::dice::Formula;
use crate::i18n::Locale;
use crate::rules::action::{Action, GivenCondition, Rider, When};
use crate::rules::model::{
    Activity, Amount, Attack, Cast, Clause, Dc, Distance, Edge, Ends, Gift, Limit, Note, Predicate,
    Quality, Role, Save, Step,
};
use crate::rules::sheet::{Ability, Sheet, Test};
use crate::rules::terms::{CONDITIONS, spelling};

/// The ways in which a name tells that an attack is made from afar.
static RANGED: LazyLock<Vec<String>> = LazyLock::new(|| {
    let words = Locale::all().flat_map(|locale| locale.words("words-ranged"));
    words.map(|word| spelling(&word)).collect()
});

/// Guesses from an attack's name whether it is a ranged one.
fn likely_distance(name: &str) -> Distance {
    let name = spelling(name);
    let mut words = name.split(|c: char| !c.is_alphanumeric());
    let is_ranged = words.any(|word| RANGED.iter().any(|known| word == known));
    if is_ranged { Distance::Ranged } else { Distance::Melee }
}

impl GivenCondition {
    /// One round lasts through its bearer's next turn, as it does for `/condition add`.
    fn step(&self) -> Option<Step> {
        let ends = match self.rounds {
            None => Ends::WhenRemoved,
            Some(0 | 1) => Ends::NextTurn(Role::Target, Edge::End),
            Some(rounds) => Ends::After(rounds.into()),
        };
        let name = CONDITIONS.find(&self.condition)?;
        Some(Step::Give(Gift { ends: Some(ends), ..Gift::named(name) }))
    }
}

impl Action {
    pub fn activity(&self, sheet: &Sheet) -> Activity {
        let mut steps = self.steps(sheet);
        if self.partial && sheet.level.is_some() && sheet.build.source.is_some() {
            steps.push(Step::Leave(Note::plain("from-file")));
        }
        let mut activity = Activity {
            name: self.name.clone(),
            timing: self.timing,
            limit: self.limit(),
            casts: self.casts.iter().map(Cast::plain).collect(),
            is_partial: self.partial,
            steps,
            ..Activity::default()
        };
        if !self.makes.is_empty() {
            activity.makes.push(self.makes.clone());
        }
        if self.attack.is_some() && sheet.carries_weapons() {
            activity.tags = sheet.attack_tags(self, self.distance(sheet));
        }
        activity
    }

    fn steps(&self, sheet: &Sheet) -> Vec<Step> {
        let effects = self.effects();
        if let Some(bonus) = self.attack {
            let attack = Attack::new(Formula::d20(bonus.into(), None), self.distance(sheet));
            vec![Step::Attack(Attack { ability: self.ability(sheet), hit: effects, ..attack })]
        } else if let Some(own) = self.save {
            let save = Save::new(Test::Save(own.ability), Dc::Fixed(own.dc.into()));
            vec![Step::Save(Save { is_half: own.half, fail: effects, ..save })]
        } else {
            effects
        }
    }

    /// What a hit or a failed save does. Of the riders, only extra damage for advantage is certain
    /// enough to be a step.
    fn effects(&self) -> Vec<Step> {
        let damage = |text: &str| text.parse::<Formula>().ok().map(Amount::from).map(Step::Damage);
        let mut steps = Vec::from_iter(self.damage.as_deref().and_then(damage));
        for rider in &self.riders {
            if let Rider::Extra { damage: extra, when: When::Advantage } = rider
                && self.attack.is_some()
                && let Some(extra) = damage(extra)
            {
                let test = Predicate(vec![vec![Clause::Roll(Quality::Advantage)]]);
                steps.push(Step::If { test, then: vec![extra], otherwise: Vec::new() });
            }
        }
        steps.extend(self.gives.as_ref().and_then(GivenCondition::step));
        steps
    }

    fn limit(&self) -> Option<Limit> {
        match (self.per_day, self.recharge) {
            (Some(uses), _) => Some(Limit::PerDay(uses.into())),
            (None, Some(face)) => Some(Limit::Recharge(face)),
            (None, None) => self.per_rest.then_some(Limit::PerRest(1)),
        }
    }

    fn distance(&self, sheet: &Sheet) -> Distance {
        let is_ranged =
            sheet.level.is_some() && sheet.weapon_kind(self).is_some_and(|it| it.is("ranged"));
        if is_ranged { Distance::Ranged } else { likely_distance(&self.name) }
    }

    /// A weapon that the sheet does not describe is taken to use Strength, or from afar Dexterity.
    pub(super) fn ability(&self, sheet: &Sheet) -> Option<Ability> {
        match sheet.build.weapons.get(&self.name) {
            Some(weapon) => {
                weapon.abilities.iter().copied().rev().max_by_key(|&it| sheet.score(it))
            }
            None if self.distance(sheet) == Distance::Ranged => Some(Ability::Dex),
            None => Some(Ability::Str),
        }
    }
}
