//! The spells that can be cast at one table: its own, and then those of the editions.

use super::Page;
use crate::i18n::fold;
use crate::rules::edition::{ByEdition, Edition};
use crate::rules::format::EntryKind;

#[derive(Clone, Debug, Default)]
pub struct Spellbook {
    pub edition: Edition,
    pub own: Vec<Page>,
}

impl Spellbook {
    pub fn of(edition: Edition) -> Self {
        Self { edition, own: Vec::new() }
    }

    /// Adds more spells, such as a sheet's. Those whose names it has already are left out.
    pub fn and(mut self, more: &[Page]) -> Self {
        if self.own.is_empty() || more.is_empty() {
            self.own.extend_from_slice(more);
            return self;
        }
        let taken: Vec<_> = self.own.iter().map(|page| fold(page.name())).collect();
        self.own.extend(more.iter().filter(|page| !taken.contains(&fold(page.name()))).cloned());
        self
    }

    /// By its name, in any letter case.
    pub fn spell(&self, name: &str) -> Option<&Page> {
        self.own_spell(name).or_else(|| super::spell(self.edition, name))
    }

    pub fn own_spell(&self, name: &str) -> Option<&Page> {
        if self.own.is_empty() {
            return None;
        }
        let wanted = fold(name);
        self.own.iter().find(|page| fold(page.name()) == wanted)
    }

    /// Those that are offered in answer to a roll even to one whose sheet does not list them.
    pub fn for_anyone(&self) -> impl Iterator<Item = &Page> {
        fn is_for_anyone(page: &&Page) -> bool {
            page.entry().has_line("known by anyone")
        }
        static OF_BOOK: ByEdition<Vec<&Page>> = ByEdition::new(|edition| {
            super::all(edition, EntryKind::Spell).filter(is_for_anyone).collect()
        });
        let of_book = OF_BOOK.of(self.edition).iter().filter_map(|page| self.spell(page.name()));
        of_book.chain(self.own.iter().filter(is_for_anyone))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        let of_book = super::spell_names_at(self.edition).map(|name| -> &str { name });
        self.own.iter().map(Page::name).chain(of_book)
    }
}
