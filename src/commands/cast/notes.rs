//! The notes and the buttons under a spell's message.

use super::casting::Casting;
use super::payment::{self, Payment};
use super::{SPELL, WITH, choosing, numbers};
use crate::framework::Context;
use crate::i18n::{Text, msg};
use crate::reply::Button;
use crate::rules::book;
use crate::rules::model::{Activity, Step, tags};
use crate::table::view::{card, events};
use crate::table::{display, offers};

impl Casting {
    /// Buttons that cast it again with a feature that may have been meant: one for spells that the
    /// sheet does not record, or one that changes the spell.
    pub fn other_features(&self, cx: &Context) -> Vec<Button> {
        let Self { caster, named, .. } = self;
        let Some(page) = &named.spell else { return Vec::new() };
        if named.feature.is_some() || self.used.is_ongoing {
            return Vec::new();
        }
        let mut free = caster.free_casts(page);
        free.retain(|it| !it.is_usual && it.costs.is_some() && it.level == self.level);
        let is_meant = |feature: &Activity| {
            if feature.has_tag(tags::USUAL_COST) {
                return feature.casts.iter().any(|it| it.spell == named.name);
            }
            matches!(self.payment, Payment::Slot(_))
                && free.iter().any(|it| it.feature.as_ref() == Some(&feature.name))
                && feature.has_tag(tags::PREPARED)
        };
        let mut buttons = Vec::new();
        let casting_features = caster.profile.activities().iter().filter(|it| !it.casts.is_empty());
        for feature in casting_features.filter(|it| is_meant(it)) {
            let call = cx.call_with(SPELL.0.name, named.text()).with(WITH.0.name, &feature.name);
            let label = msg!("button-instead", meant = display::action(&feature.name));
            buttons.push(offers::button(cx.instead(), call, label));
        }
        buttons
    }

    /// `as a ritual`, or the feature that casts it.
    pub fn paid_with(&self) -> Text {
        match &self.payment {
            Payment::Ritual => msg!("spell-as-ritual").into(),
            Payment::Free(cast) => cast.feature.as_deref().map(display::action).into(),
            _ => Text::default(),
        }
    }

    /// A note for a character of the other edition, whose player may expect other numbers.
    fn other_edition(&self) -> Option<Text> {
        let own = self.caster.profile.edition;
        let cast = self.named.spell.as_ref()?;
        let table = cast.edition()?;
        let is_character = self.caster.profile.level.is_some();
        if !is_character || own == self.caster.spellbook.edition || self.used.is_ongoing {
            return None;
        }
        let differs = book::spell(own, cast.name())? != cast;
        differs.then(|| msg!("spell-differs", table = table.year(), own = own.year()).into())
    }

    /// The small print under its message.
    pub fn notes(&self) -> Vec<Text> {
        let spell = &self.used.activity;
        let mut notes = Vec::new();
        if !self.caster.id.is_monster() {
            notes.extend(self.notes_for_player());
        }
        if spell.strikes_only_later() && !self.used.is_ongoing {
            let when = if spell.is_zone {
                msg!("spell-strikes-on-turns")
            } else {
                msg!("spell-strikes-later")
            };
            notes.push(when.into());
        }
        if let Some(page) = &self.named.spell
            && page.activity().steps.is_empty()
        {
            notes.extend(card::purpose_of(page).map(|purpose| Text::from("📌 ").then(purpose)));
        }
        notes.extend(numbers::limits_of_saved(&self.named, &self.used).into_iter().map(Text::from));
        notes.retain(|note| !note.is_empty());
        notes
    }

    /// A monster gets none of these, since they would give away its stat block.
    fn notes_for_player(&self) -> Vec<Text> {
        let spell = &self.used.activity;
        let mut notes = vec![self.paid_with()];
        notes.extend(self.other_edition());
        notes.extend(self.twin_note());
        let variant = payment::variant(&self.caster, &self.named);
        notes.extend(variant.map(|it| display::action(&it.name)));
        for step in self.feature().iter().flat_map(|it| &it.steps) {
            if let Step::Remind(note) | Step::Leave(note) = step {
                notes.push(Text::from("📌 ").then(events::note(note)));
            }
        }
        if let Some(dc) = self.caster.profile.spell_dc
            && !spell.affects_targets()
            && !spell.summons()
        {
            notes.push(msg!("resolution-dc", dc = i64::from(dc)).into());
        }
        if choosing::is_optional(spell) && self.used.choice.is_none() && !self.used.is_ongoing {
            notes.push(choosing::hint(spell));
        }
        notes
    }
}
