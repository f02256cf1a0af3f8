//! Cards: what a spell, a feature or a condition does, worded from the rules that the resolver runs.

mod book;
mod facts;
mod lists;
mod outline;
mod predicates;
mod reading;
mod statuses;
mod steps;
mod summons;
#[cfg(test)]
mod tests;
mod words;

pub use self::facts::limits_of_form;
use self::predicates::Voice;
use self::reading::Reading;
use self::steps::Wording;
pub use self::words::name;
use super::statblock;
use crate::framework::Control;
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::reply::{Button, File, Line};
use crate::rules::book::Page;
use crate::rules::edition::Edition;
use crate::rules::format::Values;
use crate::rules::lookup::{Subject, SubjectKind};
use crate::rules::model::{Activity, Automation, Predicate, Written};
use crate::rules::profile::Profile;
use crate::rules::sheet::Sheet;
use crate::rules::{monsters, names};
use crate::table::controls::About;
use crate::table::display;

/// The rows of a page, which leave room on a phone's screen for its buttons.
const MAX_ROWS: usize = 26;

#[derive(Default)]
pub struct Card {
    title: Text,
    lines: Vec<Line>,
    /// Whose numbers it has, and how much of it is applied. Each page ends with these.
    footer: Vec<Line>,
    /// Other cards that it leads to.
    pub related: Vec<&'static Subject>,
}

/// The button for the card of something that a creature can do. With no name it lists them all.
pub fn about(creature: CreatureId, name: &str) -> Button {
    About { creature, name: name.to_owned() }.button()
}

/// Rules in their own format, to be changed and imported.
pub fn rules_file(name: Text, rules: String) -> File {
    File { name: "rules.txt", bytes: rules.into_bytes(), as_text: String::new(), description: name }
}

/// The name of a subject, in the reader's language.
pub fn title(subject: &Subject) -> Text {
    let name = &subject.name;
    match subject.kind {
        SubjectKind::Spell => names::show(names::NameKind::Spell, name),
        SubjectKind::Monster => names::show(names::NameKind::Monster, name),
        SubjectKind::Weapon => names::show(names::NameKind::Weapon, name),
        SubjectKind::Mastery => names::show(names::NameKind::Mastery, name),
        SubjectKind::Species => names::show(names::NameKind::Species, name),
        SubjectKind::Class => words::fixed("class", name),
        SubjectKind::Condition => words::word(&name.to_lowercase()),
        SubjectKind::Action | SubjectKind::Feat | SubjectKind::Subclass | SubjectKind::Feature => {
            words::name(name)
        }
    }
}

/// `spell`, or the class that has a feature.
pub fn sort(subject: &Subject) -> Text {
    words::known("class", subject.qualifier())
        .unwrap_or_else(|| words::fixed("card-kind", subject.qualifier()))
}

impl Card {
    /// A subject's card, with the numbers of `reader` if that creature has the spell or the
    /// feature.
    pub fn of(subject: &Subject, reader: &Profile) -> Self {
        let table = subject.edition;
        let subject = subject.as_held_by(reader);
        let (icon, mut card) = match subject.kind {
            SubjectKind::Spell => {
                let knower = subject.is_held_by(reader).then_some(reader);
                ("✨ ", Self::of_spell(subject.pages()[0], subject.edition, knower, gist(subject)))
            }
            SubjectKind::Condition => ("🌀 ", Self::of_rules(subject, reader)),
            SubjectKind::Action => ("🗡️ ", Self::of_rules(subject, reader)),
            SubjectKind::Feature | SubjectKind::Feat | SubjectKind::Mastery => {
                ("⭐ ", Self::of_rules(subject, reader))
            }
            SubjectKind::Weapon => ("🗡️ ", Self::of_weapon(subject)),
            SubjectKind::Class | SubjectKind::Subclass | SubjectKind::Species => {
                let card = Self::of_origin(subject);
                return Self { title: Text::from("📖 ").then(title(subject)), ..card };
            }
            SubjectKind::Monster => {
                let sheet = subject.sheet();
                let footer = Vec::from_iter(statblock::other_edition(&sheet, subject.edition));
                return Self { footer, ..Self::of_monster(&sheet) };
            }
        };
        card.title = Text::from(icon).then(title(subject));
        if subject.rules_of() != table {
            card.footer
                .push(Line::aside(msg!("card-of-edition", year = subject.rules_of().year())));
        }
        card.footer.push(verdict(subject.automation()));
        card
    }

    /// A spell that a table or a sheet has written out, with the numbers of one who knows it.
    pub fn of_own_spell(page: &Page, edition: Edition, knower: Option<&Profile>) -> Self {
        let mut card = Self::of_spell(page, edition, knower, None);
        card.title = Text::from("✨ ").then(words::name(page.name()));
        card.footer.push(verdict(page.activity().automation()));
        card
    }

    /// Adds a GM's own description after the rules.
    pub fn with_text(mut self, paragraphs: &[String]) -> Self {
        let quoted = |text: &String| Line::aside(Text::from("📖 ").then(display::unslashed(text)));
        self.lines.extend(paragraphs.iter().map(quoted));
        self
    }

    pub fn of_monster(sheet: &Sheet) -> Self {
        let mut lines = statblock::lines(sheet);
        let title = lines.remove(0).text;
        Self { title, lines, ..Self::default() }
    }

    /// An action or a trait as one creature has it. `None` if it has none of that name.
    pub fn of_own(profile: &Profile, usable: &[Written<Activity>], name: &str) -> Option<Self> {
        let activities = usable.iter().filter(|it| it.name == name).map(|it| &**it);
        let traits = profile.traits().iter().filter(|it| it.name == name).map(|it| &**it);
        let automations = activities.clone().map(|it| it.automation());
        let automations: Vec<_> =
            automations.chain(traits.clone().map(|it| it.automation())).collect();
        if automations.is_empty() {
            return None;
        }
        let reading = Reading::of(name, activities, traits, Wording::new(Values::of(profile)));
        let mut card = Self::new(Line::aside(words::word(&profile.name)), &reading, None);
        card.title = Text::from("🗡️ ").then(words::name(name));
        // A monster's entry also counts the spells that it casts and the actions that it offers.
        let entry = monsters::automation_of(profile, name);
        card.footer.push(verdict(entry.unwrap_or(Automation::of_all(automations))));
        Some(card)
    }

    fn new(subtitle: Line, reading: &Reading, gist: Option<Text>) -> Self {
        let mut lines = vec![subtitle];
        lines.extend(reading.facts());
        lines.extend(gist.map(Line::from));
        lines.extend(reading.steps());
        let related = reading
            .mentioned
            .iter()
            .filter_map(|it| Subject::named(reading.edition, SubjectKind::Condition, it));
        Self { lines, related: related.collect(), ..Self::default() }
    }

    /// All of it, for a front end that has no pages.
    pub fn whole(&self) -> Vec<Line> {
        self.page(&self.lines)
    }

    /// The card as pages, each of which fits a phone's screen in every language.
    pub fn pages(&self) -> Vec<Vec<Line>> {
        let room = MAX_ROWS.saturating_sub(self.page(&[]).iter().map(outline::rows).sum());
        let mut pages = Vec::new();
        let mut first = 0;
        let mut used = 0;
        for (at, line) in self.lines.iter().enumerate() {
            let rows = outline::rows(line);
            if used > 0 && used + rows > room {
                pages.push(self.page(&self.lines[first..at]));
                first = at;
                used = 0;
            }
            used += rows;
        }
        pages.push(self.page(&self.lines[first..]));
        pages
    }

    fn page(&self, lines: &[Line]) -> Vec<Line> {
        [&[self.title.clone().into()], lines, &self.footer].concat()
    }
}

/// What it is for, where the rules do not tell.
fn gist(subject: &Subject) -> Option<Text> {
    if subject.kind == SubjectKind::Spell {
        return purpose_of(subject.pages().first()?);
    }
    let is_subclass = |name: &str| name.ends_with(" Subclass");
    let is_subclass = is_subclass(&subject.name) || subject.aliases().any(is_subclass);
    let name = if is_subclass { "subclass" } else { &subject.name };
    let kind = subject.kind.key();
    words::known(&format!("gist-{}-{kind}", subject.rules_of()), name)
        .or_else(|| words::known(&format!("gist-{kind}"), name))
}

/// What a spell is for, if its rules do not tell.
pub fn purpose_of(spell: &Page) -> Option<Text> {
    let own = words::known(&format!("gist-{}-spell", spell.edition()?), spell.name());
    own.or_else(|| words::known("gist-spell", spell.name()))
}

/// What a spell asks of its targets.
pub fn needs_of(spell: &Activity) -> Option<Text> {
    spell.needs.as_ref().map(|test| Voice::Caster.need(test))
}

fn verdict(automation: Automation) -> Line {
    Line::aside(match automation {
        Automation::Applied => msg!("card-applied"),
        Automation::Partly => msg!("card-partly"),
        Automation::Manual => msg!("card-manual"),
    })
}

/// `Works only if …`, of an action.
pub fn need(test: &Predicate) -> Text {
    predicates::Voice::User.need(test)
}
