//! Which of a character's classes a spell belongs to, and the ability that it is cast with.

use super::features::{OriginKind, Part};
use super::spell_lists;
use crate::rules::sheet::{Ability, Sheet};

/// Gives spells from the list of a class that its holder need not have.
const FEAT_WITH_SPELLS: &str = "Magic Initiate";
const LISTS_OF_FEAT: [&str; 3] = ["cleric", "druid", "wizard"];

impl Sheet {
    /// Whether a spell counts as one of this class's. One that nothing else explains does, since a
    /// sheet does not say where a spell was learnt.
    pub fn casts_as(&self, class: &str, spell: &str) -> bool {
        if self.known_classes().next().is_none() {
            return true;
        }
        let is_held = self.known_classes().any(|(held, _)| held.key == class);
        let is_explained = || self.is_of_species_or_feat(spell) || self.is_of_a_class(spell);
        is_held && (self.has_from(class, spell) || !is_explained())
    }

    /// The ability for a spell that is not cast with the sheet's own. `None` where the sheet's spell
    /// DC and attack bonus apply, or nothing on it gives the spell.
    pub fn other_casting_ability(&self, spell: &str) -> Option<Ability> {
        if let Some(ability) = self.ability_of_species(spell) {
            return if self.build.casting == Some(ability) { None } else { Some(ability) };
        }
        if self.spell_dc.is_none() && self.is_of_species_or_feat(spell) {
            let choices = [Ability::Int, Ability::Wis, Ability::Cha];
            return choices.into_iter().max_by_key(|&it| self.score(it));
        }
        let own = self.build.casting?;
        let classes = self.known_classes().filter(|(class, _)| self.has_from(class.key, spell));
        let abilities: Vec<_> = classes.filter_map(|(class, _)| class.casting_ability()).collect();
        if abilities.contains(&own) {
            return None;
        }
        abilities.into_iter().max_by_key(|&it| self.score(it))
    }

    /// For a spell that only its species gives, if that says what it is cast with.
    fn ability_of_species(&self, spell: &str) -> Option<Ability> {
        let ability = |part: &Part| if let Part::CastsWith(it) = part { Some(*it) } else { None };
        let ability = self.origins().into_iter().flat_map(|it| &it.parts).find_map(ability)?;
        if self.is_of_species_or_feat(spell) && !self.is_of_a_class(spell) {
            Some(ability)
        } else {
            None
        }
    }

    fn is_of_a_class(&self, spell: &str) -> bool {
        self.known_classes().any(|(class, _)| self.has_from(class.key, spell))
    }

    /// Whether a class gives the spell, by its list, its features or its subclass.
    fn has_from(&self, class: &str, spell: &str) -> bool {
        let origins = self.origins().into_iter().filter(|origin| origin.class == Some(class));
        let mut given = origins.flat_map(|it| it.all_features()).flat_map(|it| it.spells());
        spell_lists::has(self.edition, class, spell) || given.any(|(_, name)| name == spell)
    }

    /// Whether its species or a feat could have given it the spell.
    fn is_of_species_or_feat(&self, spell: &str) -> bool {
        let species = self.origins().into_iter().filter(|it| it.kind == OriginKind::Species);
        let mut given = species.flat_map(|it| it.all_features()).flat_map(|it| it.spells());
        let is_for_initiates = |class| {
            (0..=1).any(|level| spell_lists::of(self.edition, class, level).any(|it| it == spell))
        };
        given.any(|(_, name)| name == spell)
            || (self.has_feature(FEAT_WITH_SPELLS)
                && LISTS_OF_FEAT.into_iter().any(is_for_initiates))
    }
}
