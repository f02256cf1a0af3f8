//! The creature that a spell brings, with the numbers of one casting.

use super::outline::Phrase;
use super::predicates::Voice;
use super::steps::Wording;
use super::words::{times, word};
use crate::i18n::{Text, msg};
use crate::rules::action::Repeat;
use crate::rules::book;
use crate::rules::model::{Clause, Predicate};
use crate::rules::profile::Profile;
use crate::table::display::remarked;

impl Wording<'_> {
    /// The summoned creature as the spell's first choice makes it, and then the actions that only
    /// other choices bring. A monster of the SRD has a card of its own, and is only named.
    pub fn summons(&mut self, summoned: &Repeat) -> Phrase {
        let named = times(summoned.count.into(), word(&summoned.name));
        let forms = self.forms(&summoned.name);
        let Some(((choice, first), others)) = forms.split_first() else {
            return Phrase::plain(msg!("card-summons", list = named));
        };
        let ac = first.ac.map(|ac| msg!("status-ac", ac = i64::from(ac)));
        let hp = msg!("card-hp", hp = first.max_hp);
        let mut under = vec![Phrase::plain(Text::join([Text::from(ac), hp.into()], ", "))];
        let outer = std::mem::replace(&mut self.bearer, Voice::Bearer);
        under.extend(first.activities().iter().map(|it| self.named_activity(it)));
        for status in first.traits() {
            under.extend(self.status(status));
        }
        for (choice, form) in others {
            let own = form.activities().iter().filter(|it| first.activity(&it.name).is_none());
            let own: Vec<_> = own.map(|it| self.named_activity(it)).collect();
            if !own.is_empty() {
                let test = Predicate(vec![vec![Clause::Choosing(choice.clone())]]);
                under.push(Phrase::leading_to(Voice::Caster.test(&test), own));
            }
        }
        self.bearer = outer;
        Phrase::heading(msg!("card-summons", list = remarked(named, [word(choice)])), under)
    }

    /// The summoned creature's profile for each choice of the spell.
    fn forms(&self, name: &str) -> Vec<(String, Profile)> {
        let form = |choice: &String| {
            let values = self.values.clone().with("choice", choice);
            let sheet = book::summoned(self.edition, name, &values, Some(choice))?;
            (sheet.name == name).then(|| (choice.clone(), sheet.into()))
        };
        if !book::is_of_a_spell(name) {
            return Vec::new();
        }
        self.choices.iter().filter_map(form).collect()
    }
}
