//! What an actor is about to do, before anything is paid or aimed.

use crate::i18n::{Text, msg};
use crate::rules::action::Make;
use crate::rules::model::{Activity, Written, tags};
use crate::rules::resolver::{Taken, Usable};
use crate::table::display;
use crate::table::input::choice;
use crate::table::state::characters::Target;

pub const MAX_ATTACKS: usize = 20;

/// Between the names of an action and its riders.
pub const AND: &str = " + ";

/// An activity as it is used once, with what was typed after its name in its numbers.
#[derive(Clone)]
pub struct Planned {
    /// The activity as the sheet has it.
    pub own: Written<Activity>,
    pub activity: Written<Activity>,
}

#[derive(Clone, Default)]
pub struct Plan {
    /// What was named. If that is a Multiattack, `uses` holds its parts.
    pub named: Usable,
    /// Its name, followed by those of its riders.
    pub name: String,
    pub uses: Vec<Planned>,
    /// The features that were added to its hits.
    pub on_hit: Vec<Written<Activity>>,
    /// The spells and the areas among its parts. Each gets a button, as it needs its own targets.
    pub offered: Vec<String>,
    pub lacks: Option<Lack>,
    /// Its attacks are made at range, as far as they can be.
    pub is_at_range: bool,
    pub is_in_both_hands: bool,
    /// What its weapon was called after its name, such as silvered.
    pub make: Make,
    /// The damage that it takes back, if it is a reaction to damage.
    pub undoes: Option<Taken>,
}

/// What its user still has to give.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lack {
    Choice,
    Amount,
}

impl Plan {
    /// How many of its uses make an attack roll.
    pub fn attacks(&self) -> usize {
        self.uses.iter().filter(|it| it.activity.first_attack().is_some()).count()
    }

    /// Whether it rolls and changes nothing itself, and at most leads on to a spell.
    pub fn has_nothing_to_resolve(&self) -> bool {
        let has_no_steps = self.uses.iter().all(|it| it.activity.steps.is_empty());
        self.named.activity.only_casts() || self.offered.is_empty() && has_no_steps
    }

    pub fn needs_targets(&self) -> bool {
        let is_aimed = |it: &Planned| it.activity.affects_targets() && !it.activity.is_on_self();
        self.uses.iter().any(is_aimed) && !self.named.activity.has_tag(tags::TARGETS_OPTIONAL)
    }

    /// `🗡️ Goblin ×3 · Scimitar`
    pub fn title(&self, actors: &[Target]) -> Text {
        let who = match actors {
            [one] => one.label(),
            several => {
                let kind = several[0].name.trim_end_matches(|c: char| c.is_ascii_digit());
                Text::from(kind.trim_end().to_owned()).then(" ×").then(several.len())
            }
        };
        let names = self.name.split(AND).filter(|name| !name.is_empty());
        let mut what = Text::join(names.map(display::action), AND);
        what.push_after(": ", self.named.choice.as_deref().map(choice::label));
        if self.is_at_range {
            what.push_after(" · ", msg!("attack-at-range"));
        }
        what.push_after(" · ", Text::join(self.make.names(), ", "));
        let is_hostile = |it: &Planned| it.activity.is_hostile() && !it.activity.is_on_self();
        let icon = if self.uses.iter().any(is_hostile) { "🗡️ " } else { "✨ " };
        Text::from(icon).then(Text::join([who, what], " · "))
    }
}
