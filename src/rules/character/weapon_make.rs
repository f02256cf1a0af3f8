//! Whether a weapon is magical, silvered or adamantine.

use std::sync::LazyLock;

use super::equipment::WeaponKind;
use crate::i18n::{Locale, Message, msg};
use crate::rules::action::{Action, Make};
use crate::rules::model::tags;
use crate::rules::sheet::Sheet;
use crate::rules::terms::{DAMAGE_TYPES, spelling};

static MAGICAL: LazyLock<Vec<String>> = LazyLock::new(|| words("words-magical"));
static SILVERED: LazyLock<Vec<String>> = LazyLock::new(|| words("words-silvered"));
static ADAMANTINE: LazyLock<Vec<String>> = LazyLock::new(|| words("words-adamantine"));

fn words(key: &'static str) -> Vec<String> {
    Locale::all().flat_map(|locale| locale.words(key)).map(|word| spelling(&word)).collect()
}

impl Make {
    /// Sets its flags from words such as `silvered` in a text, and returns the other words.
    pub fn take(&mut self, text: &str) -> String {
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

    /// As [`Make::take`], for the words that follow typed damage, as in `1d8+3 slashing magical`.
    /// Those before it are a name, and those after a `#` a comment.
    pub fn take_after_damage(&mut self, text: &str) -> String {
        let (typed, comment) = text.split_at(text.find('#').unwrap_or(text.len()));
        let words: Vec<_> = typed.split_whitespace().collect();
        let is_amount = |word: &&str| {
            !word.starts_with(['+', '-']) && word.contains(|c: char| c.is_ascii_digit())
        };
        let (name, damage) =
            words.split_at(words.iter().position(is_amount).unwrap_or(words.len()));
        let damage = damage.join(" ");
        let mut damage_words = damage.split(|c: char| !c.is_alphabetic());
        if !damage_words.any(|word| DAMAGE_TYPES.find(word).is_some()) {
            return text.to_owned();
        }
        let rest = self.take(&damage);
        if rest == damage {
            return text.to_owned();
        }
        format!("{} {} {comment}", name.join(" "), rest.trim_end_matches(',')).trim().to_owned()
    }

    /// With what `other` is, too.
    pub(super) fn and(self, other: Self) -> Self {
        Self {
            magical: self.magical || other.magical,
            silvered: self.silvered || other.silvered,
            adamantine: self.adamantine || other.adamantine,
        }
    }

    pub fn tags(self) -> impl Iterator<Item = &'static str> {
        let magical = self.magical.then_some(tags::MAGICAL_WEAPON);
        let silvered = self.silvered.then_some(tags::SILVERED);
        let adamantine = self.adamantine.then_some(tags::ADAMANTINE);
        [magical, silvered, adamantine].into_iter().flatten()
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
        let mut all: Vec<_> = make.tags().collect();
        if !make.magical && self.is_ordinary(action) {
            all.push(tags::NONMAGICAL);
        }
        all
    }

    /// Whether an attack is surely not magical: it is a character's Unarmed Strike, or a weapon with
    /// the plain name of its kind and no higher bonus to hit.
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
