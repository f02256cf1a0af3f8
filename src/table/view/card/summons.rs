//! The creature that a spell brings, with the numbers of one casting.

use super::outline::Phrase;
use super::predicates::Voice;
use super::steps::Wording;
use super::words::{remarked, times, word};
use crate::i18n::{Text, msg};
use crate::rules::action::Repeat;
use crate::rules::book;
use crate::rules::profile::Profile;

impl Wording<'_> {
    /// A monster of the SRD has a card of its own, and is only named.
    pub fn summons(&mut self, summoned: &Repeat) -> Phrase {
        let named = times(summoned.count.into(), word(&summoned.name));
        let choice = self.choice.clone();
        let values = self.values.clone().with("choice", choice.as_deref().unwrap_or_default());
        let sheet = book::is_of_a_spell(&summoned.name)
            .then(|| book::summoned(&summoned.name, &values, choice.as_deref()));
        let Some(profile) = sheet.flatten().map(Profile::from) else {
            return Phrase::plain(msg!("card-summons", list = named));
        };
        let ac = profile.ac.map(|ac| msg!("status-ac", ac = i64::from(ac)));
        let hp = msg!("card-hp", hp = profile.max_hp);
        let mut under = vec![Phrase::plain(Text::join([Text::from(ac), hp.into()], ", "))];
        let outer = std::mem::replace(&mut self.bearer, Voice::Bearer);
        under.extend(profile.activities().iter().map(|it| self.named_activity(it)));
        for status in profile.traits() {
            under.extend(self.status(status));
        }
        self.bearer = outer;
        let named = remarked(named, choice.as_deref().map(word));
        Phrase::heading(msg!("card-summons", list = named), under)
    }
}
