//! Modifiers as members type them after `effect:`, in any language, and as they read them.

use std::sync::LazyLock;

use regex::Regex;

use super::action::Defense;
use super::creature::DEATH;
use super::format::Word as _;
use super::model::{Adjustment, Barred, Counts, Effect, Modifier, Modifiers, Stat, Term};
use super::sheet::Ability;
use super::terms::{CONDITIONS, DAMAGE_TYPES, Names, excerpt};
use super::vocabulary::SEPARATORS;
use crate::dice::Formula;
use crate::health::DamageType;
use crate::i18n::{Message, Text, msg};

const MAX_EFFECTS: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Word {
    Stat(Stat),
    Resist,
    Vulnerable,
    Immune,
    All,
    Advantage,
    Disadvantage,
    Fail,
    Remind,
}

const SPELLINGS: [(Word, &str); 14] = [
    (Word::Stat(Stat::Attack), "attack"),
    (Word::Stat(Stat::Attacked), "attacked"),
    (Word::Stat(Stat::Damage), "damage"),
    (Word::Stat(Stat::Save), "save"),
    (Word::Stat(Stat::Check), "check"),
    (Word::Stat(Stat::Ac), "ac"),
    (Word::Resist, "resist"),
    (Word::Vulnerable, "vulnerable"),
    (Word::Immune, "immune"),
    (Word::All, "all"),
    (Word::Advantage, "adv"),
    (Word::Disadvantage, "dis"),
    (Word::Fail, "fail"),
    (Word::Remind, "remind"),
];

static WORDS: LazyLock<Names<Word>> = LazyLock::new(|| {
    Names::new(SPELLINGS.map(|(word, english)| (word, format!("words-effect-{english}"))))
});
static ABILITIES: LazyLock<Names<Ability>> = LazyLock::new(|| {
    Names::new(Ability::ALL.map(|ability| (ability, format!("words-ability-{}", ability.key()))))
});
static BONUS: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"^([-+]?) *((?:[1-9][0-9]?)?[dD][1-9][0-9]{0,2}|[0-9]{1,2})[ \[]*([^\]]*)\]?$";
    Regex::new(pattern).expect("a constant pattern")
});

/// A list with commas. A type alone continues a defense: `resist fire, cold`.
pub fn parse(text: &str) -> Result<Modifiers, Message> {
    let mut effects: Vec<Effect> = Vec::new();
    for piece in text.split(SEPARATORS).map(str::trim).filter(|piece| !piece.is_empty()) {
        let continued = match effects.last() {
            Some(Effect::Defense(defense, _)) => against(*defense, piece),
            _ => None,
        };
        let effect = continued.or_else(|| read(&piece.replace('−', "-")));
        effects.push(effect.ok_or_else(|| msg!("effect-unknown", typed = excerpt(piece)))?);
    }
    match effects.len() {
        0 => Err(msg!("effect-unknown", typed = excerpt(text))),
        1..=MAX_EFFECTS => Ok(Modifiers(effects.into_iter().map(Modifier::from).collect())),
        _ => Err(msg!("effect-too-many", most = MAX_EFFECTS)),
    }
}

fn against(defense: Defense, text: &str) -> Option<Effect> {
    let kind = DAMAGE_TYPES.find(text).map(|kind| DamageType(kind.to_owned()));
    let is_all = matches!(WORDS.whole(text), Some((Word::All, "")));
    (kind.is_some() || is_all).then_some(Effect::Defense(defense, kind))
}

fn read(text: &str) -> Option<Effect> {
    let (ability, text) = ABILITIES.whole(text).map_or((None, text), |(it, rest)| (Some(it), rest));
    let (stat, rest) = match WORDS.whole(text)? {
        (Word::Stat(stat), rest) => (stat, rest),
        _ if ability.is_some() => return None,
        (Word::Resist, rest) => return against(Defense::Resist, rest),
        (Word::Vulnerable, rest) => return against(Defense::Vulnerable, rest),
        (Word::Immune, rest) => return against(Defense::Immune, rest),
        _ => return None,
    };
    let is_d20 = !matches!(stat, Stat::Damage | Stat::Ac);
    let adjustment = match WORDS.whole(rest) {
        Some((Word::Advantage, "")) if is_d20 => Adjustment::Advantage,
        Some((Word::Disadvantage, "")) if is_d20 => Adjustment::Disadvantage,
        Some((Word::Fail, "")) if stat == Stat::Save => Adjustment::Fail,
        Some((Word::Remind, "")) => Adjustment::Remind,
        _ => Adjustment::Bonus(bonus(stat, rest)?),
    };
    Some(Effect::On(ability, stat, adjustment))
}

fn bonus(stat: Stat, text: &str) -> Option<Term> {
    let [sign, amount, kind] = BONUS.captures(text)?.extract().1;
    // A bare number after `ac` could be a new AC as well as a bonus.
    let is_signed_number = !sign.is_empty() && !amount.contains(['d', 'D']);
    let written = match (stat, kind) {
        (Stat::Ac, _) if !is_signed_number => return None,
        (_, "") => amount.to_owned(),
        (Stat::Damage, _) => format!("{amount}[{}]", DAMAGE_TYPES.find(kind)?),
        _ => return None,
    };
    Some(Term { is_penalty: sign == "-", formula: written.parse::<Formula>().ok()?.into() })
}

/// Those that always count. The others are named when they do.
pub fn list(modifiers: &[Modifier]) -> Text {
    let always = modifiers.iter().filter(|it| it.when.is_none());
    Text::join(always.map(Modifier::text), ", ")
}

impl Modifier {
    /// Nothing for a reminder, which is shown when it is due.
    pub fn text(&self) -> Text {
        let text = match &self.effect {
            Effect::On(_, _, Adjustment::Remind) => return Text::default(),
            Effect::On(ability, stat, adjustment) => {
                let stat = match stat {
                    Stat::Skill(skill) => skill.name(),
                    other => word(other.word()),
                };
                Text::join([ability.map(Ability::short_name).into(), stat, adjustment.text()], " ")
            }
            Effect::Defense(defense, kind) => {
                let kind = kind.as_ref().and_then(|kind| DAMAGE_TYPES.display(&kind.0));
                word(defense.word()).then(" ").then(kind.unwrap_or_else(|| word("all")))
            }
            Effect::Absorb(kind) => {
                msg!("effect-absorb", kind = DAMAGE_TYPES.display(&kind.0)).into()
            }
            Effect::Immunity(kind) if kind == DEATH => msg!("effect-no-instant-death").into(),
            Effect::Immunity(kind) => {
                let kind = CONDITIONS.display(kind).unwrap_or_else(|| kind.clone().into());
                msg!("effect-immunity", condition = kind).into()
            }
            Effect::Reduce(kind, dice) => {
                msg!("effect-reduce", dice = dice.to_string(), kind = DAMAGE_TYPES.display(&kind.0))
                    .into()
            }
            Effect::Cannot(barred) => barred.text(),
            Effect::MagicalAttacks => msg!("effect-magical-attacks").into(),
            Effect::Attacks(count) => msg!("effect-attacks", count = *count).into(),
        };
        match self.counts {
            Counts::Always => text,
            Counts::Next => msg!("effect-once", effect = text).into(),
            Counts::OnceATurn => msg!("effect-once-a-turn", effect = text).into(),
        }
    }
}

impl Adjustment {
    pub fn text(&self) -> Text {
        match self {
            Self::Bonus(term) => with_type(&term.to_string()),
            Self::AtLeast(least) => msg!("effect-at-least", least = *least).into(),
            Self::Exactly(ac) => format!("= {ac}").into(),
            Self::Base(base) => msg!("effect-base", base = *base).into(),
            Self::CriticalFrom(face) => msg!("effect-critical-from", face = *face).into(),
            Self::LeastFace(face) => msg!("effect-least-face", face = *face).into(),
            Self::OfType(kind) => {
                msg!("effect-of-type", kind = DAMAGE_TYPES.display(&kind.0)).into()
            }
            Self::RerollUpTo(face) => msg!("effect-reroll-up-to", face = *face).into(),
            Self::FurtherDice(count) => msg!("effect-further-dice", count = *count).into(),
            Self::SlotLevel => msg!("effect-slot-level").into(),
            other => word(other.word()),
        }
    }
}

impl Barred {
    pub fn text(self) -> Text {
        word(&format!("cannot {}", self.word()))
    }
}

/// `+1d6[fire]`, with its type in the reader's language.
fn with_type(bonus: &str) -> Text {
    let typed = bonus.strip_suffix(']').and_then(|it| it.split_once('['));
    match typed.and_then(|(dice, label)| Some((dice, DAMAGE_TYPES.display(label)?))) {
        Some((dice, kind)) => Text::from(format!("{dice}[")).then(kind).then("]"),
        None => bonus.to_owned().into(),
    }
}

/// A word of the rules' format, in the reader's language.
fn word(english: &str) -> Text {
    Message::new(format!("effect-word-{}", english.replace(' ', "-"))).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::i18n::Locale;
    use crate::rules::book;
    use crate::rules::edition::Edition::Of2024;

    #[test]
    fn what_can_be_typed_is_read_as_it_is_shown() {
        for kind in ["baned", "blinded", "poisoned", "restrained", "shielded", "stunned"] {
            for modifier in &book::condition(Of2024, kind).unwrap().modifiers {
                for locale in Locale::all() {
                    let read = parse(&modifier.text().plain(locale)).unwrap();
                    assert_eq!(read.0, std::slice::from_ref(modifier));
                }
            }
        }
    }

    #[test]
    fn every_word_of_a_modifier_is_in_the_catalogue() {
        let stats = Stat::WORDS.iter().map(|(_, english)| word(english));
        let adjustments = Adjustment::WORDS.iter().map(|(it, _)| it.text());
        for text in stats.chain(adjustments).chain(Barred::WORDS.iter().map(|(it, _)| it.text())) {
            assert!(!text.plain(Locale::ENGLISH).starts_with("effect-"));
        }
    }

    #[test]
    fn effects_are_read_as_people_type_them() {
        for (typed, stored) in [
            ("Attacks + 1D4; saving throws d4", "attack +1d4, save +1d4"),
            ("AC+5", "ac +5"),
            ("damage +1d6 fire", "damage +1d6[fire]"),
            ("resistance to fire, cold", "resist fire, resist cold"),
            ("attaque avantage, CA −2", "attack adv, ac -2"),
            ("공격 불리, 저항 화염", "attack dis, resist fire"),
        ] {
            let read = parse(typed).unwrap();
            assert_eq!(read.to_string(), stored);
            assert_eq!(stored.parse(), Ok(read));
        }
        for typed in
            ["", "ac 17", "ac +1d4", "damage adv", "attack +1d4 fire", "resist fier", "speed +10"]
        {
            assert!(parse(typed).is_err(), "{typed}");
        }
    }
}
