//! What a character's weapons and armor bring: tags, masteries and extra attacks.

use super::Profile;
use crate::i18n::fold;
use crate::rules::action::{Action, Timing};
use crate::rules::book;
use crate::rules::character::add_damage;
use crate::rules::character::equipment::{ArmorKind, WeaponKind};
use crate::rules::character::features::Part;
use crate::rules::format::Values;
use crate::rules::model::{Activity, Clause, Cost, Distance, Limit, Predicate, Status, tags};
use crate::rules::sheet::{Ability, Sheet};

/// The score that a heavy weapon needs.
const HEAVY_SCORE: i32 = 13;

/// An attack that a weapon gives beyond those of the Attack action.
#[derive(Clone, Copy, PartialEq)]
enum Extra {
    Cleave,
    Nick,
    OffHand,
}

impl Extra {
    const ALL: [Self; 3] = [Self::Cleave, Self::Nick, Self::OffHand];

    fn name(self) -> &'static str {
        match self {
            Self::Cleave => "Cleave",
            Self::Nick => "Nick",
            Self::OffHand => "Off Hand",
        }
    }
}

impl Sheet {
    /// False for a monster, and for a character in a monster's form.
    pub(super) fn carries_weapons(&self) -> bool {
        self.traits.cr.is_none() && (self.level.is_some() || self.is_bare())
    }

    /// The tags of an attack. If it is no weapon that the rules know, they are guessed from its
    /// ability and its distance.
    pub(super) fn attack_tags(&self, action: &Action, distance: Distance) -> Vec<String> {
        let is_ranged = distance == Distance::Ranged;
        let described = self.build.weapons.get(&action.name);
        let may_use = |ability| described.is_none_or(|it| it.abilities.contains(&ability));
        let mut tags = Vec::new();
        if action.is_unarmed() {
            tags.push("unarmed");
        } else if let Some(kind) = self.weapon_kind(action) {
            tags = self.weapon_tags(action, kind);
        } else if may_use(Ability::Str) || may_use(Ability::Dex) {
            tags.push("weapon");
            tags.push(if is_ranged { "ranged weapon" } else { "melee weapon" });
            if may_use(Ability::Dex) {
                tags.push("precise");
            }
            if !is_ranged {
                tags.push("monk weapon");
            }
        }
        if tags.contains(&"melee weapon")
            && self.has_part(Part::OneHand)
            && !self.holds_style_in_damage(action)
        {
            tags.push("one hand");
        }
        tags.extend(self.make_tags(action));
        let mut tags: Vec<_> = tags.into_iter().map(str::to_owned).collect();
        tags.extend(self.weapon_kind(action).map(|kind| fold(kind.name)));
        tags
    }

    fn weapon_tags(&self, action: &Action, kind: &WeaponKind) -> Vec<&'static str> {
        let is_ranged = kind.is("ranged");
        let mut tags = vec!["weapon", if is_ranged { "ranged weapon" } else { "melee weapon" }];
        tags.extend(&kind.tags[2..]);
        let damage = action.damage.as_deref().unwrap_or_default();
        let score = self.score(if is_ranged { Ability::Dex } else { Ability::Str });
        let further = [
            ("precise", is_ranged || kind.is("finesse")),
            ("monk weapon", kind.is_monk_weapon),
            ("two-handed", kind.versatile.is_some_and(|dice| damage.starts_with(dice))),
            ("too heavy", kind.is("heavy") && score < HEAVY_SCORE && !self.is_bare()),
            ("mastered", self.is_mastered(kind)),
        ];
        tags.extend(further.into_iter().filter(|(_, holds)| *holds).map(|(tag, _)| tag));
        tags
    }
}

impl Profile {
    fn weapons(&self) -> Vec<(&Action, &'static WeaponKind)> {
        if self.level.is_none() || !self.carries_weapons() {
            return Vec::new();
        }
        self.actions.iter().filter_map(|it| Some((it, self.weapon_kind(it)?))).collect()
    }

    /// The attack of this name with its weapon in two hands, if that is versatile.
    pub fn two_handed(&self, name: &str) -> Option<Activity> {
        let action = self.actions.iter().find(|it| it.name == name && it.attack.is_some())?;
        let mut activity = match self.written_entry(name) {
            Some(entry) if entry.text().contains("with two-handed") => {
                Activity::clone(self.activity(name)?)
            }
            Some(_) => return None,
            None => self.in_both_hands(action)?.activity(self),
        };
        activity.tags.push("two-handed".to_owned());
        Some(activity)
    }

    fn weapon_modifier(&self, action: &Action) -> i32 {
        action.ability(self).map_or(0, |ability| self.modifier(ability))
    }

    /// The masteries of its weapons, and the drawbacks of heavy weapons and of armor.
    pub(super) fn equipment_traits(&self) -> Vec<Status> {
        let of_book = |name: &str, values: &Values| {
            book::of_feature(self.edition, name).last()?.entry().status(values).ok()
        };
        let weapons = self.weapons();
        let mut all = Vec::new();
        for (at, &(action, kind)) in weapons.iter().enumerate() {
            let is_first = weapons[..at].iter().all(|(_, other)| *other != kind);
            if !is_first {
                continue;
            }
            // The book may have a trait for the weapon itself, as it has for a lance.
            all.extend(of_book(kind.name, &Values::of(self)));
            let Some(mastery) = kind.mastery else { continue };
            if !self.is_mastered(kind) {
                continue;
            }
            let modifier = self.weapon_modifier(action);
            let values = Values::of(self).with("mod", modifier).with("type", kind.damage_type);
            all.extend(of_book(mastery, &values).map(|it| only_with(it, kind)));
        }
        if weapons.iter().any(|(_, kind)| kind.is("heavy")) {
            all.extend(of_book("Heavy Weapon", &Values::of(self)));
        }
        if self.worn().is_some_and(ArmorKind::is_heavy) {
            all.extend(of_book("Heavy Armor", &Values::of(self)));
        }
        if self.is_armored_monk() {
            all.extend(of_book("Armored Monk", &Values::of(self)));
        }
        let is_silent = self.build.worn.as_ref().is_some_and(|worn| worn.is_silent);
        if let Some(worn) = self.worn().filter(|worn| worn.is_noisy && !is_silent) {
            let noise = of_book("Noisy Armor", &Values::of(self));
            all.extend(noise.map(|it| Status { name: worn.name.to_owned(), ..it }));
        }
        all
    }

    /// The extra attacks of Cleave, of Nick and of a light weapon in the other hand. If several
    /// weapons can make one, they are its choices.
    pub(super) fn extra_attacks(&self) -> Vec<Activity> {
        let attack = |extra: Extra| {
            let weapons = self.weapons_for(extra);
            let mut attack = self.extra_attack(extra, weapons.first()?);
            if weapons.len() > 1 {
                attack.choices = weapons.iter().map(|it| it.name.clone()).collect();
            }
            Some(attack)
        };
        Extra::ALL.into_iter().filter_map(attack).collect()
    }

    /// The extra attack of this name, made with the weapon that was chosen for it.
    pub fn extra_attack_with(&self, name: &str, weapon: &str) -> Option<Activity> {
        let extra = Extra::ALL.into_iter().find(|it| it.name() == name)?;
        let action = self.weapons_for(extra).into_iter().find(|it| it.name == weapon)?;
        Some(self.extra_attack(extra, action))
    }

    fn weapons_for(&self, extra: Extra) -> Vec<&Action> {
        let weapons = self.weapons();
        let has = |kind: &WeaponKind, mastery: Extra| {
            kind.mastery == Some(mastery.name()) && self.is_mastered(kind)
        };
        let light = weapons.iter().filter(|(_, kind)| kind.is("light")).count();
        let fits = |kind: &WeaponKind| match extra {
            Extra::Cleave | Extra::Nick => has(kind, extra),
            Extra::OffHand => {
                kind.is("light")
                    && !has(kind, Extra::Nick)
                    && (light > 1 || self.has_part(Part::BothHands))
            }
        };
        weapons.into_iter().filter(|(_, kind)| fits(kind)).map(|(action, _)| action).collect()
    }

    fn extra_attack(&self, extra: Extra, action: &Action) -> Activity {
        let mut weaker = action.clone();
        let has_modifier = self.build.weapons.get(&action.name).is_none_or(|it| it.adds_to_damage);
        let keeps_modifier = extra != Extra::Cleave && self.has_part(Part::BothHands);
        if has_modifier && !keeps_modifier {
            add_damage(&mut weaker, -self.weapon_modifier(action).max(0));
        }
        let mut attack = weaker.activity(self);
        attack.name = extra.name().to_owned();
        attack.tags.push(tags::EXTRA.to_owned());
        if extra == Extra::Cleave {
            attack.tags.extend([tags::FOLLOW_UP, tags::SAME_WEAPON].map(str::to_owned));
        }
        if extra != Extra::OffHand {
            return Activity { timing: Timing::Trait, limit: Some(Limit::PerTurn(1)), ..attack };
        }
        // Nick is the same extra attack, of which a turn has one.
        if !self.weapons_for(Extra::Nick).is_empty() {
            attack.costs.push(Cost::one(fold(Extra::Nick.name())));
        }
        Activity { timing: Timing::Bonus, limit: None, ..attack }
    }
}

/// A mastery whose triggers hold for one kind of weapon.
fn only_with(mut mastery: Status, kind: &WeaponKind) -> Status {
    for trigger in &mut mastery.triggers {
        let Predicate(ways) = trigger.when.get_or_insert_with(|| Predicate(vec![Vec::new()]));
        ways.iter_mut().for_each(|clauses| clauses.insert(0, Clause::With(fold(kind.name))));
    }
    mastery
}
