//! The names of abilities, skills and tests, to show and to read.

use std::sync::LazyLock;

use crate::dice::is_reserved;
use crate::i18n::{Locale, Message, Text, msg};
use crate::rules::sheet::{Ability, Skill, Test};
use crate::rules::terms::{Names, excerpt};

/// Why a text does not start with a test. It converts into the refusal to show.
#[derive(Clone, Debug, PartialEq)]
pub enum NoTest {
    /// It starts with something else, perhaps a formula.
    Unknown(Message),
    /// It starts with a test, but which one is not clear.
    Unclear(Message),
}

impl From<NoTest> for Message {
    fn from(error: NoTest) -> Self {
        let (NoTest::Unknown(message) | NoTest::Unclear(message)) = error;
        message
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum TestKind {
    Check,
    Save,
}

static TEST_KINDS: LazyLock<Names<TestKind>> = LazyLock::new(|| {
    Names::new([(TestKind::Save, "words-test-save"), (TestKind::Check, "words-test-check")])
});

static CHECKS: LazyLock<Names<Test>> =
    LazyLock::new(|| names(Test::all().filter(|test| !matches!(test, Test::Save(_)))));

static SAVES: LazyLock<Names<Test>> = LazyLock::new(|| names(Ability::ALL.map(Test::Save)));

fn names(tests: impl IntoIterator<Item = Test>) -> Names<Test> {
    Names::new(tests.into_iter().map(|test| {
        let key = match test {
            Test::Check(ability) | Test::Save(ability) => format!("ability-{}", ability.key()),
            Test::Skill(skill) => skill.message_key(),
            Test::Initiative => "test-initiative".to_owned(),
        };
        (test, format!("words-{key}"))
    }))
}

impl Ability {
    pub fn name(self) -> Text {
        Message::new(format!("ability-{}", self.key())).into()
    }

    /// `Dex`.
    pub fn short_name(self) -> Text {
        Message::new(format!("ability-{}-short", self.key())).into()
    }
}

impl Skill {
    pub fn name(self) -> Text {
        Message::new(self.message_key()).into()
    }

    fn message_key(self) -> String {
        format!("skill-{}", self.key().replace(' ', "-"))
    }
}

impl Test {
    /// `Stealth`, `Wisdom`, `Dexterity save`. [`Test::read`] reads it back in every language.
    pub fn name(self) -> Text {
        match self {
            Self::Check(ability) => ability.name(),
            Self::Skill(skill) => skill.name(),
            Self::Save(ability) => msg!("test-save", ability = ability.name()).into(),
            Self::Initiative => msg!("test-initiative").into(),
        }
    }

    /// The test that `text` starts with, and the rest: `stealth adv`, `perc+1d4`, `dex save dc 14`.
    /// An ability alone is a check.
    pub fn read(text: &str) -> Result<(Self, &str), NoTest> {
        read(text, TestKind::Check)
    }

    /// The save that `text` starts with, and the rest: `dex 15`, `wis save adv`.
    pub fn read_save(text: &str) -> Result<(Ability, &str), NoTest> {
        match read(text, TestKind::Save)? {
            (Self::Save(ability), rest) => Ok((ability, rest)),
            _ => Err(NoTest::Unclear(no_save())),
        }
    }

    /// `text` with its first word put right, if that is a misspelt skill or ability.
    pub fn respell(text: &str, locale: Locale) -> Option<String> {
        let end = text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len());
        if CHECKS.start(text).is_some() {
            return None;
        }
        let name = match CHECKS.nearest(&text[..end])? {
            Self::Check(ability) => ability.name(),
            other => other.name(),
        };
        Some(name.plain(locale) + &text[end..])
    }

    /// For autocomplete: every test whose name starts with `typed` in some language.
    pub fn starting_with(typed: &str) -> Vec<Self> {
        let fitting = [CHECKS.starting_with(typed), SAVES.starting_with(typed)].concat();
        Self::all().filter(|test| fitting.contains(test)).collect()
    }
}

fn no_save() -> Message {
    msg!("test-no-save", names = Text::join(Ability::ALL.map(Ability::short_name), ", "))
}

/// `usual` is the kind of test that an ability stands for if the text does not say.
fn read(text: &str, usual: TestKind) -> Result<(Test, &str), NoTest> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '`');
    let (mut kind, text) = take_kind(text);
    let in_brackets = text.strip_prefix('(');
    let text = in_brackets.unwrap_or(text);
    let Some((name, mut rest)) = take_name(text) else {
        return Err(NoTest::Unknown(unknown(text, kind.unwrap_or(usual))));
    };
    if in_brackets.is_some() {
        rest = rest.strip_prefix(')').unwrap_or(rest);
    }
    if kind.is_none() {
        (kind, rest) = take_kind(rest);
    }
    let names = if kind.unwrap_or(usual) == TestKind::Save { &SAVES } else { &CHECKS };
    let found = names.start(name).ok_or_else(|| NoTest::Unclear(no_save()))?;
    let (test, rest) = match found.values[..] {
        [Test::Check(ability)] => with_skill(ability, rest)?,
        [test] => (test, rest),
        _ => {
            let names = Text::join(found.values.into_iter().map(Test::name), ", ");
            let typed = excerpt(name);
            return Err(NoTest::Unclear(msg!("test-ambiguous", typed = typed, names = names)));
        }
    };
    Ok((test, rest.trim_start_matches([',', ':', ' '])))
}

/// Takes a word such as `save` or `check` off the start, if there is one.
fn take_kind(text: &str) -> (Option<TestKind>, &str) {
    match TEST_KINDS.whole(text) {
        Some((kind, rest)) => (Some(kind), rest),
        None => (None, text),
    }
}

/// Splits a text after the name of a skill or an ability, or after the start of one.
fn take_name(text: &str) -> Option<(&str, &str)> {
    if let Some(found) = CHECKS.start(text) {
        // `dis` is the start of Discrétion, and the `d` of `d20` that of several names.
        let is_of_dice = is_reserved(found.typed) || found.typed.eq_ignore_ascii_case("d");
        if !is_of_dice || CHECKS.whole(found.typed).is_some() {
            return Some((found.typed, found.rest));
        }
    }
    joined(text)
}

/// Korean often leaves out the space: 민첩내성.
fn joined(text: &str) -> Option<(&str, &str)> {
    let mut halves = text.char_indices().take(6).map(|(at, _)| text.split_at(at));
    halves.find(|(name, kind)| CHECKS.whole(name).is_some() && TEST_KINDS.whole(kind).is_some())
}

/// The books write `Wisdom (Perception)`, which is not a plain Wisdom check.
fn with_skill(ability: Ability, rest: &str) -> Result<(Test, &str), NoTest> {
    let Some((Test::Skill(skill), rest)) = CHECKS.whole(rest.trim_start_matches([' ', '('])) else {
        return Ok((Test::Check(ability), rest));
    };
    if skill.ability() != ability {
        let ability = skill.ability().name();
        let skill = skill.name();
        return Err(NoTest::Unclear(msg!("test-other-ability", skill = skill, ability = ability)));
    }
    let rest = rest.strip_prefix(')').unwrap_or(rest);
    Ok((Test::Skill(skill), take_kind(rest).1))
}

fn unknown(text: &str, kind: TestKind) -> Message {
    let word = text.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    if kind == TestKind::Save {
        return no_save();
    }
    if word.is_empty() {
        return msg!("test-missing");
    }
    match CHECKS.nearest(word) {
        Some(near) => msg!("test-near", typed = excerpt(word), name = near.name()),
        None => msg!("test-unknown", typed = excerpt(word)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::i18n::Locale;

    fn refusal(text: &str) -> String {
        Message::from(Test::read(text).unwrap_err()).plain(Locale::ENGLISH)
    }

    #[test]
    fn every_name_reads_back_in_every_language() {
        for locale in Locale::all() {
            for test in Test::all() {
                let typed = format!("{} +2", test.name().plain(locale));
                assert_eq!(Test::read(&typed), Ok((test, "+2")), "{typed}");
            }
            for ability in Ability::ALL {
                let typed = ability.short_name().plain(locale);
                assert_eq!(Test::read(&typed), Ok((Test::Check(ability), "")), "{typed}");
            }
        }
    }

    #[test]
    fn a_test_is_read_off_the_start() {
        for (typed, test, rest) in [
            ("stealth adv dc 15", Test::Skill(Skill::Stealth), "adv dc 15"),
            ("perception+1d4", Test::Skill(Skill::Perception), "+1d4"),
            ("ath-1", Test::Skill(Skill::Athletics), "-1"),
            ("PERS", Test::Skill(Skill::Persuasion), ""),
            ("int", Test::Check(Ability::Int), ""),
            ("init", Test::Initiative, ""),
            ("sleight of dis", Test::Skill(Skill::SleightOfHand), "dis"),
            ("animal-handling check, adv", Test::Skill(Skill::AnimalHandling), "adv"),
            ("dex save dc 14", Test::Save(Ability::Dex), "dc 14"),
            ("de saving throw", Test::Save(Ability::Dex), ""),
            ("Wisdom (Perception) check dc 9", Test::Skill(Skill::Perception), "dc 9"),
            ("discre\u{301}tion dd 12", Test::Skill(Skill::Stealth), "dd 12"),
            ("jet de sauvegarde d’intelligence", Test::Save(Ability::Int), ""),
            ("민첩내성 15", Test::Save(Ability::Dex), "15"),
            ("은신 판정", Test::Skill(Skill::Stealth), ""),
        ] {
            assert_eq!(Test::read(typed), Ok((test, rest)), "{typed}");
        }
        assert_eq!(Test::read_save("dex15"), Ok((Ability::Dex, "15")));
        assert_eq!(Test::read_save("in save adv"), Ok((Ability::Int, "adv")));
    }

    #[test]
    fn what_is_not_clear_is_refused_with_the_candidates() {
        assert!(refusal("per adv").contains("Perception, Performance, Persuasion."));
        assert!(refusal("stelth").contains("Did you mean Stealth?"));
        assert!(refusal("str intimidation").starts_with("Intimidation uses Charisma."));
        assert!(refusal("stealth save").contains("Str, Dex, Con, Int, Wis, Cha"));
        assert!(Test::read_save("stealth").is_err());
        for formula in ["d20+5", "2d6", "dis stealth", "adv", "+5", ""] {
            assert!(matches!(Test::read(formula), Err(NoTest::Unknown(_))), "{formula}");
        }
    }

    #[test]
    fn suggestions_hold_checks_and_saves() {
        let dex = [Test::Check(Ability::Dex), Test::Save(Ability::Dex)];
        assert_eq!(Test::starting_with("Dex"), dex);
        assert_eq!(Test::starting_with("").len(), Test::all().count());
    }
}
