//! Who looks something up, and the cards as they are shown to that reader.

use crate::framework::Context;
use crate::i18n::{Locale, fold};
use crate::ids::CreatureId;
use crate::records::NotLoaded;
use crate::rules::book::{Page, Spellbook};
use crate::rules::homebrew::{OwnSpell, export};
use crate::rules::lookup::{Subject, SubjectKind};
use crate::rules::model::{Activity, Written};
use crate::rules::profile::Profile;
use crate::table::input::{choice, subjects};
use crate::table::state::{access, own_spells};
use crate::table::view::card::Card;

/// After a name, it asks for the book's card and not the table's.
pub const OF_SRD: &str = " (SRD)";

/// Whoever asks, and the creature whose numbers they are shown.
pub struct Reader {
    pub creature: CreatureId,
    pub profile: Profile,
    /// What its sheet and its conditions let it do.
    usable: Vec<Written<Activity>>,
    pub spellbook: Spellbook,
    pub is_gm: bool,
}

pub struct Found {
    pub card: Card,
    /// The name that finds this card again.
    pub name: String,
    /// A monster's traits and actions, or a class's features, each of which has a card too.
    pub parts: Vec<String>,
    /// Its rules, as a text in the rule format.
    pub rules: Option<String>,
}

impl Reader {
    /// If the caller may not look at `creature`, their own character stands in for it.
    pub fn of(cx: &mut Context, creature: CreatureId) -> Result<Self, NotLoaded> {
        let creature =
            if access::controls(cx, creature)? { creature } else { cx.played_by(cx.me())? };
        let own = cx.participant(creature);
        let is_gm = access::runs_here(cx)?;
        let own = own?;
        let usable = own.usable().into_iter().map(|it| it.activity).collect();
        let spellbook = cx.spellbook()?.and(own.profile.own_spells());
        Ok(Self { creature, profile: own.profile, usable, spellbook, is_gm })
    }

    /// A monster is for GMs, and for those who may take its form.
    pub fn may_see(&self, subject: &Subject) -> bool {
        if subject.kind != SubjectKind::Monster || self.is_gm {
            return true;
        }
        let spells = self.known_spells().into_iter().map(Page::activity);
        let mut own = self.usable.iter().map(|it| &**it).chain(spells);
        let is_form = |it: &Activity| choice::is_form_of(subject.edition, it, &subject.name);
        !subject.is_borrowed && own.any(is_form)
    }

    pub fn known_spells(&self) -> Vec<&Page> {
        self.profile.known_spells(&self.spellbook)
    }

    pub fn own_names(&self) -> impl Iterator<Item = &str> {
        let actions = self.usable.iter().map(|it| it.name.as_str());
        actions.chain(self.profile.traits().iter().map(|it| it.name.as_str()))
    }

    pub fn own(&self, typed: &str) -> Option<Found> {
        let name = self.own_names().find(|name| fold(name) == fold(typed))?;
        let card = Card::of_own(&self.profile, &self.usable, name)?;
        let rules = export::part(&self.profile, name);
        Some(Found { card, name: name.to_owned(), parts: Vec::new(), rules })
    }

    pub fn own_spell(&self, cx: &mut Context, page: &Page) -> Result<Found, NotLoaded> {
        let of_sheet = || OwnSpell { page: page.clone(), text: Vec::new() };
        let spell = own_spells::find(cx, page.name())?.unwrap_or_else(of_sheet);
        let knower = self.known_spells().contains(&page).then_some(&self.profile);
        let card = Card::of_own_spell(page, self.spellbook.edition, knower).with_text(&spell.text);
        let rules = Some(export::own_spell(&spell));
        Ok(Found { card, name: page.name().to_owned(), parts: Vec::new(), rules })
    }

    /// The name that finds a subject, even if one of the table's own spells has taken its name.
    pub fn label(&self, subject: &Subject, locale: Locale) -> String {
        let label = subjects::label(subject, locale);
        if self.spellbook.own_spell(&label).is_some() {
            return format!("{}{OF_SRD}", subject.name);
        }
        label
    }

    pub fn subject(&self, subject: &'static Subject) -> Found {
        let name = self.label(subject, Locale::ENGLISH);
        let parts = subject.parts().into_iter().map(|part| part.name).collect();
        Found {
            card: Card::of(subject, &self.profile),
            name,
            parts,
            rules: export::subject(subject),
        }
    }
}
