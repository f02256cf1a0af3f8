//! An amendment as a menu or a button offers it.

use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::records::Resolution;
use crate::rules::action::Timing;
use crate::rules::answering::modifiers;
use crate::rules::effects;
use crate::rules::model::{Occasion, tags};
use crate::rules::resolver::{Amendment, Use};
use crate::table::display;
use crate::table::input::choice;

/// Its key is stored and its value is in buttons that are already posted, so neither may change.
pub struct Choice {
    pub amendment: Amendment,
    /// A roll takes only one of the choices that have the same key.
    pub key: String,
    /// What a menu or a button sends to pick it.
    pub value: String,
    pub name: Text,
    pub detail: Text,
    /// It takes a slot of this level, and none is left.
    pub lacks_slot: Option<u8>,
    /// Its user's sheet does not list this spell, so it is in the menu and gets no button.
    pub(super) is_unlisted: bool,
}

impl Choice {
    pub fn new(amendment: Amendment, key: &str, name: impl Into<Text>) -> Self {
        Self {
            amendment,
            key: key.to_owned(),
            value: key.to_owned(),
            name: name.into(),
            detail: Text::default(),
            lacks_slot: None,
            is_unlisted: false,
        }
    }

    pub fn detailed(self, detail: impl Into<Text>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    /// An activity that is used in answer to a roll on `target`.
    pub fn reaction(mut used: Use, target: CreatureId, slot: Option<u8>) -> Self {
        let activity = used.activity.clone();
        let picked = used.choice.clone();
        let name = &activity.name;
        let shown = display::action(name);
        used.targets =
            Vec::from_iter(if activity.is_on_self() { used.actor } else { Some(target) });
        let amendment = Amendment::React(Box::new(used));
        match (activity.answers, slot, picked) {
            // All smites share a key, since a hit takes only one.
            (Some(Occasion::Hitting), Some(level), _) => {
                let label = msg!("amend-smite", spell = shown, level = level);
                Self { value: format!("{name} {level}"), ..Self::new(amendment, "smite", label) }
            }
            (.., Some(picked)) => {
                let label = Text::join([shown, choice::label(&picked)], ": ");
                Self { value: format!("{name} {picked}"), ..Self::new(amendment, name, label) }
            }
            // Its label has to tell it from the smites that take a slot.
            (Some(Occasion::Hitting), ..)
                if activity.timing == Timing::Bonus && activity.limit.is_some() =>
            {
                let label = msg!("amend-no-slot", name = shown);
                Self { value: name.clone(), ..Self::new(amendment, name, label) }
            }
            _ => {
                let key = if activity.has_tag(tags::ANY_SLOT) { "smite" } else { name };
                let changes: Vec<_> = modifiers(&activity).into_iter().cloned().collect();
                Self { value: name.clone(), ..Self::new(amendment, key, shown) }
                    .detailed(effects::list(&changes))
            }
        }
    }

    pub fn is_used(&self, record: &Resolution, roll: usize) -> bool {
        record.is_amended_by(roll, &self.key)
    }

    pub fn as_use(&self) -> Option<&Use> {
        if let Amendment::React(used) = &self.amendment { Some(used) } else { None }
    }
}
