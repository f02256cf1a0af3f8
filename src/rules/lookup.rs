//! All that the bot has a card for, and how much of each it applies.

use std::collections::HashSet;

use super::book::{self, Page, Spellbook};
use super::character::equipment::{self, WeaponKind};
use super::character::features::{self, Feature, Origin, OriginKind};
use super::edition::{ByEdition, Edition};
use super::format::{EntryKind, Values};
use super::model::Automation;
use super::monsters;
use super::profile::Profile;
use super::sheet::Sheet;
use super::terms::CONDITIONS;

/// As in `Troll: Regeneration` and `Paladin: Channel Divinity`.
pub const BEFORE_PART: &str = ": ";

/// The conditions of the SRD's glossary, which a card names without explaining them.
pub const CORE_CONDITIONS: [&str; 15] = [
    "blinded",
    "charmed",
    "deafened",
    "exhaustion",
    "frightened",
    "grappled",
    "incapacitated",
    "invisible",
    "paralyzed",
    "petrified",
    "poisoned",
    "prone",
    "restrained",
    "stunned",
    "unconscious",
];

/// Where several have one name, the earlier kind is the one that the name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SubjectKind {
    Spell,
    Class,
    Species,
    Weapon,
    Mastery,
    Feat,
    /// One that anyone can take.
    Action,
    Monster,
    Subclass,
    Feature,
    Condition,
}

#[derive(Debug)]
pub struct Subject {
    /// That of the table that looks it up.
    pub edition: Edition,
    pub kind: SubjectKind,
    /// In English.
    pub name: String,
    /// A monster of the other edition. Its year tells it from the table's own.
    pub is_borrowed: bool,
    /// For a class, its own features and its subclass's. For a species or a subclass, its own.
    pub origins: Vec<&'static Origin>,
    /// For a feature, a feat or a mastery, each place where it is listed.
    pub holdings: Vec<Holding>,
}

#[derive(Clone, Copy, Debug)]
pub struct Holding {
    pub origin: &'static Origin,
    pub feature: &'static Feature,
}

/// One of a monster's traits and actions, or of a class's features.
pub struct Part {
    pub name: String,
    pub automation: Automation,
}

static SUBJECTS: ByEdition<Vec<Subject>> = ByEdition::new(|edition| {
    let mut all = Vec::new();
    let mut add = |kind, name| all.push(Subject::new(edition, kind, name));
    book::spell_names_at(edition).for_each(|name| add(SubjectKind::Spell, name));
    equipment::weapons(Edition::default())
        .iter()
        .for_each(|weapon| add(SubjectKind::Weapon, weapon.name));
    book::common_actions(edition).iter().for_each(|page| add(SubjectKind::Action, page.name()));
    monsters::names_of(edition).for_each(|name| add(SubjectKind::Monster, name));
    conditions(edition).for_each(|name| add(SubjectKind::Condition, name));
    all.extend(features::origins(edition).iter().filter_map(|origin| of_origin(edition, origin)));
    all.extend(of_features(edition));
    all.extend(only_in_the_other(edition, &all));
    let borrowed =
        |name| Subject { is_borrowed: true, ..Subject::new(edition, SubjectKind::Monster, name) };
    all.extend(monsters::names_of(edition.other()).map(borrowed));
    all.sort_by_cached_key(|subject| (subject.gives_way(), subject.kind));
    all
});

/// Those that can be put on by hand, and the book's that do something and have no spell's name.
fn conditions(edition: Edition) -> impl Iterator<Item = &'static str> {
    let is_worth_a_card = |page: &&Page| {
        let name = page.name();
        let is_elsewhere = CONDITIONS.terms.contains(&name) || book::spell_name(name).is_some();
        let is_only_a_mark = page.entry().has_line("quiet") || page.entry().has_line("starts at");
        !is_elsewhere && !is_only_a_mark && !page.entry().is_empty()
    };
    let of_book = book::all(edition, EntryKind::Condition).filter(is_worth_a_card);
    CONDITIONS.terms.iter().copied().chain(of_book.map(|page| page.name()))
}

fn of_origin(edition: Edition, origin: &'static Origin) -> Option<Subject> {
    let kind = match origin.kind {
        OriginKind::Class => SubjectKind::Class,
        OriginKind::Subclass => SubjectKind::Subclass,
        OriginKind::Species => SubjectKind::Species,
        OriginKind::Feats | OriginKind::Styles | OriginKind::Masteries => return None,
    };
    let mut origins = vec![origin];
    if kind == SubjectKind::Class {
        origins.extend(
            features::of_kind(edition, OriginKind::Subclass).filter(|it| it.class == origin.class),
        );
    }
    Some(Subject { origins, ..Subject::new(edition, kind, origin.name) })
}

/// Features of one name share a card, unless they do different things for different classes.
fn of_features(edition: Edition) -> Vec<Subject> {
    let entries = |feature: &Feature| -> Vec<_> {
        feature.pages().into_iter().map(|page| page.name()).collect()
    };
    let mut all: Vec<Subject> = Vec::new();
    for origin in features::origins(edition) {
        let kind = match origin.kind {
            OriginKind::Feats | OriginKind::Styles => SubjectKind::Feat,
            OriginKind::Masteries => SubjectKind::Mastery,
            OriginKind::Class | OriginKind::Subclass | OriginKind::Species => SubjectKind::Feature,
        };
        for feature in origin.all_features() {
            let is_alike = |it: &Holding| {
                it.origin.name == origin.name || entries(it.feature) == entries(feature)
            };
            let is_same = |it: &&mut Subject| {
                it.kind == kind && it.name == feature.name && it.holdings.iter().any(is_alike)
            };
            let holding = Holding { origin, feature };
            match all.iter_mut().find(is_same) {
                Some(same) => same.holdings.push(holding),
                None => all.push(Subject {
                    holdings: vec![holding],
                    ..Subject::new(edition, kind, feature.name)
                }),
            }
        }
    }
    all
}

/// The other edition's features and feats whose names this one does not know.
fn only_in_the_other(edition: Edition, own: &[Subject]) -> Vec<Subject> {
    let mut known: HashSet<_> = own.iter().map(|it| it.name.to_ascii_lowercase()).collect();
    known.extend(own.iter().flat_map(Subject::aliases).map(str::to_ascii_lowercase));
    let mut others = of_features(edition.other());
    others.retain(|it| !known.contains(&it.name.to_ascii_lowercase()));
    others.into_iter().map(|it| Subject { edition, ..it }).collect()
}

impl SubjectKind {
    pub fn key(self) -> &'static str {
        match self {
            Self::Spell => "spell",
            Self::Class => "class",
            Self::Species => "species",
            Self::Weapon => "weapon",
            Self::Mastery => "mastery",
            Self::Feat => "feat",
            Self::Action => "action",
            Self::Monster => "monster",
            Self::Subclass => "subclass",
            Self::Feature => "feature",
            Self::Condition => "condition",
        }
    }
}

/// No two of one kind have the same name and qualifier.
impl PartialEq for Subject {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && self.name == other.name && self.qualifier() == other.qualifier()
    }
}

impl Subject {
    /// Gives the name a capital, since the book has classes and conditions in lower case.
    fn new(edition: Edition, kind: SubjectKind, name: &str) -> Self {
        let mut letters = name.chars();
        let name = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        Self { edition, kind, name, is_borrowed: false, origins: Vec::new(), holdings: Vec::new() }
    }

    /// In the order of their kinds.
    pub fn all(edition: Edition) -> &'static [Self] {
        SUBJECTS.of(edition)
    }

    pub fn named(edition: Edition, kind: SubjectKind, name: &str) -> Option<&'static Self> {
        Self::all(edition).iter().find(|it| it.kind == kind && it.name.eq_ignore_ascii_case(name))
    }

    /// The word that tells it from others of its name: its kind, the one class that has it, or a year.
    pub fn qualifier(&self) -> &'static str {
        if self.is_borrowed {
            return self.edition.other().year();
        }
        let class = self.holdings.first().and_then(|it| it.origin.class);
        match class {
            Some(key) if self.holdings.iter().all(|it| it.origin.class == class) => key,
            _ => self.kind.key(),
        }
    }

    /// What other editions and programs call it.
    pub fn aliases(&self) -> impl Iterator<Item = &'static str> {
        let of_origin = self.origins.first().into_iter().flat_map(|it| &it.aliases);
        let of_features = self.holdings.iter().flat_map(|it| &it.feature.aliases);
        let mut all: Vec<_> = of_origin.chain(of_features).copied().collect();
        if self.kind == SubjectKind::Spell {
            all.extend(book::other_names(&self.name));
        }
        all.into_iter()
    }

    /// Whether it is a spell that only the other edition has, with the name of a feature of this one.
    pub fn gives_way(&self) -> bool {
        self.kind == SubjectKind::Spell
            && book::spell(self.edition, &self.name).and_then(Page::edition) != Some(self.edition)
            && !book::of_feature(self.edition, &self.name).is_empty()
    }

    /// Whose rules it has. A feature that only the other edition has keeps that one's.
    pub fn rules_of(&self) -> Edition {
        self.holdings.first().map_or(self.edition, |it| it.feature.edition)
    }

    /// The feature of its name that a character of the other edition has, or else itself.
    pub fn as_held_by(&self, profile: &Profile) -> &Self {
        if self.holdings.is_empty() || profile.edition == self.edition {
            return self;
        }
        let is_called = |it: &Self| {
            it.name.eq_ignore_ascii_case(&self.name) || self.aliases().any(|name| name == it.name)
        };
        let mut alike = Self::all(profile.edition).iter().filter(|it| is_called(it));
        alike.find(|it| it.kind == self.kind && it.is_held_by(profile)).unwrap_or(self)
    }

    /// Whether that creature knows the spell, or has the feature.
    pub fn is_held_by(&self, profile: &Profile) -> bool {
        let is_listed = |feature| self.holdings.iter().any(|it| std::ptr::eq(it.feature, feature));
        match self.kind {
            SubjectKind::Spell => {
                let spellbook = Spellbook::of(self.edition);
                profile.known_spells(&spellbook).iter().any(|it| it.name() == self.name)
            }
            SubjectKind::Action => !profile.is_blank(),
            SubjectKind::Feature | SubjectKind::Feat => {
                profile.features().iter().any(|it| is_listed(it.feature))
            }
            _ => false,
        }
    }

    pub fn weapon(&self) -> Option<&'static WeaponKind> {
        if self.kind != SubjectKind::Weapon {
            return None;
        }
        Some(WeaponKind::named(&self.name)?.in_edition(self.edition))
    }

    /// A monster's stat block. Any other subject has a blank one.
    pub fn sheet(&self) -> Sheet {
        let edition = if self.is_borrowed { self.edition.other() } else { self.edition };
        monsters::find(edition, &self.name).unwrap_or_default()
    }

    /// Its rules in the book.
    pub fn pages(&self) -> Vec<&'static Page> {
        let mut pages = Vec::from_iter(match self.kind {
            SubjectKind::Spell => book::spell(self.edition, &self.name),
            SubjectKind::Action => book::find(self.edition, EntryKind::Action, &self.name),
            SubjectKind::Condition => book::find(self.edition, EntryKind::Condition, &self.name),
            _ => None,
        });
        for page in self.holdings.iter().flat_map(|it| it.feature.pages()) {
            if !pages.iter().any(|known| std::ptr::eq(*known, page)) {
                pages.push(page);
            }
        }
        pages
    }

    /// The features of a class or a species, or the options of a feature.
    pub fn features(&self) -> Vec<&'static Feature> {
        let of_origins = self.origins.iter().flat_map(|origin| origin.all_features());
        let options = self.holdings.iter().flat_map(|it| &it.feature.options);
        of_origins.chain(options).collect()
    }

    /// The card of one of its features.
    pub fn feature(&self, name: &str) -> Option<&'static Self> {
        let feature = self.features().into_iter().find(|it| it.name.eq_ignore_ascii_case(name))?;
        Self::all(self.edition)
            .iter()
            .find(|it| it.holdings.iter().any(|it| std::ptr::eq(it.feature, feature)))
    }

    pub fn parts(&self) -> Vec<Part> {
        if self.kind == SubjectKind::Monster {
            let entries = monsters::entries(&self.sheet());
            let part = |it: monsters::Entry| Part { name: it.name, automation: it.automation };
            return entries.into_iter().map(part).collect();
        }
        let part = |it: &Feature| Part { name: it.name.to_owned(), automation: it.automation() };
        self.features().into_iter().map(part).collect()
    }

    pub fn automation(&self) -> Automation {
        if self.kind == SubjectKind::Weapon {
            return Automation::Applied;
        }
        if !self.holdings.is_empty() {
            return Automation::of_all(self.holdings.iter().map(|it| it.feature.automation()));
        }
        let of_page = |page: &Page| {
            if page.entry().is_activity() {
                page.activity().automation()
            } else {
                page.entry().status(&Values::sample()).unwrap_or_default().automation()
            }
        };
        let parts = self.parts().into_iter().map(|part| part.automation);
        Automation::of_all(self.pages().into_iter().map(of_page).chain(parts))
    }
}
