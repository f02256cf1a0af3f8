//! A sheet's `actions` as activities.

use crate::dice::Formula;
use crate::i18n::Locale;
use crate::rules::action::{Action, GivenCondition, Rider, When};
use crate::rules::model::{
    Activity, Amount, Attack, Clause, Dc, Distance, Limit, Predicate, Quality, Save, Step,
};
use crate::rules::model::{Cast, Edge, Ends, Gift, Note, Role};
use crate::rules::sheet::Test;
use crate::rules::sheet::{Ability, Sheet};
use crate::rules::terms::{CONDITIONS, spelling};
use std::sync::LazyLock;

/// The ways in which a name tells that an attack is made from afar.
static RANGED: LazyLock<Vec<String>> = LazyLock::new(|| {
    let words = Locale::all().flat_map(|locale| locale.words("words-ranged"));
    words.map(|word| spelling(&word)).collect()
});

/// By an attack's name, for want of anything better.
fn likely_distance(name: &str) -> Distance {
    let name = spelling(name);
    let words = name.split(|c: char| !c.is_alphanumeric());
    let is_ranged = words.into_iter().any(|word| RANGED.iter().any(|known| word == known));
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
    /// Of its riders, only extra damage for advantage is certain enough to be a step.
    pub fn activity(&self, sheet: &Sheet) -> Activity {
        let damage = |text: &str| text.parse::<Formula>().ok().map(Amount::from).map(Step::Damage);
        let mut steps = Vec::from_iter(self.damage.as_deref().and_then(damage));
        if self.attack.is_some() {
            for rider in &self.riders {
                if let Rider::Extra { damage: extra, when: When::Advantage } = rider {
                    steps.extend(damage(extra).map(|extra| Step::If {
                        test: Predicate(vec![vec![Clause::Roll(Quality::Advantage)]]),
                        then: vec![extra],
                        otherwise: Vec::new(),
                    }));
                }
            }
        }
        steps.extend(self.gives.as_ref().and_then(GivenCondition::step));
        if let Some(bonus) = self.attack {
            steps = vec![Step::Attack(Attack {
                roll: Formula::d20(bonus.into(), None).into(),
                distance: self.distance(sheet),
                ability: self.ability(sheet),
                ac: None,
                hit: steps,
                miss: Vec::new(),
            })];
        } else if let Some(save) = self.save {
            steps = vec![Step::Save(Save {
                test: Test::Save(save.ability),
                dc: Dc::Fixed(save.dc.into()),
                is_half: save.half,
                edges: Vec::new(),
                fail: steps,
                pass: Vec::new(),
            })];
        }
        if self.partial && sheet.level.is_some() && sheet.build.source.is_some() {
            steps.push(Step::Leave(Note::plain("from-file")));
        }
        let mut tags = Vec::new();
        if self.attack.is_some() && sheet.carries_weapons() {
            tags = sheet.attack_tags(self, self.distance(sheet) == Distance::Ranged);
        }
        let limit = match (self.per_day, self.recharge) {
            (Some(uses), _) => Some(Limit::PerDay(uses.into())),
            (None, Some(face)) => Some(Limit::Recharge(face)),
            (None, None) => self.per_rest.then_some(Limit::PerRest(1)),
        };
        Activity {
            name: self.name.clone(),
            timing: self.timing,
            limit,
            makes: Vec::from_iter((!self.makes.is_empty()).then(|| self.makes.clone())),
            casts: self.casts.iter().map(Cast::plain).collect(),
            is_partial: self.partial,
            tags,
            steps,
            ..Activity::default()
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
