//! What a file has and its sheet lacks, to be shown before the sheet is saved.

use std::collections::{BTreeMap, BTreeSet};

use crate::i18n::{Message, Text, fold, msg};
use crate::rules::action::Save;
use crate::rules::character::name;

/// So many names are shown for each reason. More are only counted.
const MAX_LISTED: usize = 30;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LeftOut {
    names: BTreeMap<Reason, BTreeSet<String>>,
    /// Numbers that were kept, but are unlikely to be right.
    pub(super) doubts: Vec<Text>,
}

/// In the order in which they are shown: what can make a number wrong comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reason {
    Version,
    NotUnderstood,
    TooMany,
    Conditional,
    /// A bonus that is rolled, or advantage.
    NotANumber,
    Unchosen,
    NotAttuned,
    NotEquipped,
    /// A class that casts with another ability than the sheet's spell DC.
    OtherCasting,
    /// Damage with no type, or with a choice of them.
    NoType,
    /// A value or a rule that a sheet cannot hold.
    NoPlace,
    /// Dice or a DC that are neither an attack nor a save against damage.
    NoAction,
    /// An item that a player wrote in, with no numbers.
    CustomItem,
    /// A class, a subclass or a species that the SRD does not have.
    Origin,
    /// A feature from which nothing was taken.
    Feature,
    /// A spell or a feature that no SRD has, whose rolls were read.
    Written,
    /// A spell that no SRD has, for which the file has no rolls.
    NoRolls,
    /// Such a spell has bonuses or other effects, which were not read.
    SpellEffects,
}

impl Reason {
    fn message(self, names: Text) -> Message {
        match self {
            Self::Version => msg!("import-left-version", names = names),
            Self::NotUnderstood => msg!("import-left-not-understood", names = names),
            Self::TooMany => msg!("import-left-too-many", names = names),
            Self::Conditional => msg!("import-left-conditional", names = names),
            Self::NotANumber => msg!("import-left-not-a-number", names = names),
            Self::Unchosen => msg!("import-left-unchosen", names = names),
            Self::NotAttuned => msg!("import-left-not-attuned", names = names),
            Self::NotEquipped => msg!("import-left-not-equipped", names = names),
            Self::OtherCasting => msg!("import-left-other-casting", names = names),
            Self::NoType => msg!("import-left-no-type", names = names),
            Self::NoPlace => msg!("import-left-no-place", names = names),
            Self::NoAction => msg!("import-left-no-action", names = names),
            Self::CustomItem => msg!("import-left-custom-item", names = names),
            Self::Origin => msg!("import-left-origin", names = names),
            Self::Feature => msg!("import-left-feature", names = names),
            Self::Written => msg!("import-written", names = names),
            Self::NoRolls => msg!("import-no-rolls", names = names),
            Self::SpellEffects => msg!("import-left-spell-effects", names = names),
        }
    }
}

impl LeftOut {
    pub(super) fn add(&mut self, reason: Reason, what: &str) {
        let what = name::fitted(what.trim_start_matches([' ', '+']));
        let what = if what.is_empty() { "?".to_owned() } else { what };
        self.names.entry(reason).or_default().insert(what);
    }

    /// `Greatsword (2d6xo)`.
    pub(super) fn add_part(&mut self, reason: Reason, owner: &str, part: &str) {
        let part = part.trim_start_matches([' ', '+']);
        self.add(reason, &format!("{owner:.40} ({part:.60})"));
    }

    pub(super) fn add_save(&mut self, owner: &str, save: Save) {
        if save.dc <= 0 {
            return self.add(Reason::NoAction, owner);
        }
        // As `/attack` takes it, in any language.
        self.add_part(Reason::NoAction, owner, &format!("{} dc {}", save.ability.key(), save.dc));
    }

    /// Removes from the list the rolls and the bonuses that the bot's own rules turn out to apply.
    pub(super) fn forget_applied(&mut self, is_applied: impl Fn(&str) -> bool) {
        use Reason::{Conditional, NoAction, NoPlace, NoType, NotANumber};
        for reason in [Conditional, NotANumber, NoType, NoPlace, NoAction] {
            self.names.entry(reason).or_default().retain(|name| !is_applied(name));
        }
        self.names.retain(|_, names| !names.is_empty());
    }

    /// Removes from the list the dice or the save of a feature that has been written out.
    pub(super) fn forget_roll(&mut self, feature: &str) {
        let start = format!("{feature:.40} (");
        let names = self.names.entry(Reason::NoAction).or_default();
        names.retain(|name| name != feature && !name.starts_with(&start));
        self.names.retain(|_, names| !names.is_empty());
    }

    /// The folded names of all that is listed, without the parts in parentheses.
    pub(super) fn owners(&self) -> impl Iterator<Item = String> {
        self.names.values().flatten().map(|name| owner(name))
    }

    /// A line for the unlikely numbers, and one for each reason.
    pub fn lines(&self) -> Vec<Text> {
        self.lines_of(MAX_LISTED)
    }

    /// As [`LeftOut::lines`], with every name.
    pub fn whole_lines(&self) -> Vec<Text> {
        self.lines_of(usize::MAX)
    }

    fn lines_of(&self, most: usize) -> Vec<Text> {
        let mut lines = Vec::new();
        if !self.doubts.is_empty() {
            lines.push(
                msg!("import-doubts", names = listed(self.doubts.iter().cloned(), most)).into(),
            );
        }
        for (reason, names) in &self.names {
            lines.push(reason.message(listed(names.iter().cloned(), most)).into());
        }
        lines
    }
}

/// `rage` for `Rage (Enter)`, and `poisoner` for `Poisoner: Potent Poison`.
pub(super) fn owner(name: &str) -> String {
    fold(name::fitted(name).split(['(', ':']).next().unwrap_or_default())
}

fn listed<T: Into<Text>>(all: impl ExactSizeIterator<Item = T>, most: usize) -> Text {
    let more = all.len().saturating_sub(most);
    let mut text = Text::join(all.take(most), "; ");
    if more > 0 {
        text.push(format!(" (+{more})"));
    }
    text
}
