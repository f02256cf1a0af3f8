//! Whether a weapon is magical, silvered or adamantine.

use std::sync::LazyLock;

use super::equipment::WeaponKind;
use crate::i18n::{Locale, Message, msg};
use crate::rules::action::{Action, Make};
use crate::rules::model::tags;
use crate::rules::sheet::Sheet;
use crate::rules::terms::spelling;

static MAGICAL: LazyLock<Vec<String>> = LazyLock::new(|| words("words-magical"));
static SILVERED: LazyLock<Vec<String>> = LazyLock::new(|| words("words-silvered"));
static ADAMANTINE: LazyLock<Vec<String>> = LazyLock::new(|| words("words-adamantine"));

fn words(key: &'static str) -> Vec<String> {
    Locale::all().flat_map(|locale| locale.words(key)).map(|word| spelling(&word)).collect()
}

impl Make {
    /// Notes the words of a text that tell of it, and returns the others.
    pub(super) fn take(&mut self, text: &str) -> String {
        let mut others = Vec::new();
        for word in text.split_whitespace() {
            match spelling(word.trim_matches([',', '(', ')'])) {
                it if MAGICAL.contains(&it) => self.magical = true,
                it if SILVERED.contains(&it) => self.silvered = true,
                it if ADAMANTINE.contains(&it) => self.adamantine = true,
                _ => others.push(word),
            }
        }
        others.join(" ")
    }

    pub fn names(self) -> impl Iterator<Item = Message> {
        let magical = self.magical.then(|| msg!("make-magical"));
        let silvered = self.silvered.then(|| msg!("make-silvered"));
        let adamantine = self.adamantine.then(|| msg!("make-adamantine"));
        [magical, silvered, adamantine].into_iter().flatten()
    }
}

impl Sheet {
    /// By an attack's `make`, and by a name such as `Silvered Dagger` or `Longsword +1`. There are
    /// none where the bot cannot tell.
    pub fn make_tags(&self, action: &Action) -> Vec<&'static str> {
        let mut make = action.make;
        let rest = make.take(&action.name);
        let is_bonus =
            |word: &str| matches!(word.trim_matches([',', '(', ')']), "+1" | "+2" | "+3");
        make.magical |= rest.split(' ').any(is_bonus);
        let known = [
            (tags::MAGICAL_WEAPON, make.magical),
            (tags::SILVERED, make.silvered),
            (tags::ADAMANTINE, make.adamantine),
            (tags::NONMAGICAL, !make.magical && self.is_ordinary(action)),
        ];
        known.into_iter().filter(|(_, holds)| *holds).map(|(tag, _)| tag).collect()
    }

    /// A character's fist, or a weapon with the plain name and the bonus to hit of its kind.
    fn is_ordinary(&self, action: &Action) -> bool {
        let is_plain = |kind: &WeaponKind| {
            let usual = self.build.weapons.get(&action.name).map(|it| it.attack(self));
            let usual = usual.map(|bonus| bonus + self.style_bonus(kind));
            self.plain_weapons(kind).contains(&action.name) && action.attack <= usual
        };
        self.level.is_some()
            && (action.is_unarmed() || self.weapon_kind(action).is_some_and(is_plain))
    }
}
