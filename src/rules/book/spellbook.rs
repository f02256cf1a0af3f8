//! The spells that can be cast at one table: its own, and then those of the editions.

use super::Page;
use crate::i18n::fold;
use crate::rules::edition::Edition;

#[derive(Clone, Debug, Default)]
pub struct Spellbook {
    pub edition: Edition,
    /// Of two with one name, the first counts.
    pub own: Vec<Page>,
}

impl Spellbook {
    pub fn of(edition: Edition) -> Self {
        Self { edition, own: Vec::new() }
    }

    /// With the spells that a sheet has written out, which give way to the table's.
    pub fn and(mut self, of_sheet: &[Page]) -> Self {
        let of_table = self.own.len();
        for page in of_sheet {
            if self.own[..of_table].iter().all(|own| fold(own.name()) != fold(page.name())) {
                self.own.push(page.clone());
            }
        }
        self
    }

    /// By its name, in any letter case.
    pub fn spell(&self, name: &str) -> Option<&Page> {
        self.own_spell(name).or_else(|| super::spell(self.edition, name))
    }

    pub fn own_spell(&self, name: &str) -> Option<&Page> {
        self.own.iter().find(|page| fold(page.name()) == fold(name))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        let of_book = super::spell_names_at(self.edition).map(|name| -> &str { name });
        self.own.iter().map(Page::name).chain(of_book)
    }
}
