//! Reads a game's name and its parameters.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use super::params::{Args, MODIFIER, POOL, Param, ParamKind};
use super::{GAMES, Game, Roll};
use crate::dice::{Formula, Offer, Preset, PresetRead};
use crate::i18n::{Locale, fold};

const PRIVACY: &[&str] = &["words-secret", "words-blind"];
const WITH: &[&str] = &["words-with"];

/// Each list's key with each of its words.
static WORDS: LazyLock<HashSet<(&str, String)>> = LazyLock::new(|| {
    let params = GAMES.iter().flat_map(|game| game.params);
    let keys: HashSet<_> =
        params.flat_map(|param| param.words).chain(PRIVACY).chain(WITH).collect();
    let words = |key: &'static str| Locale::all().flat_map(move |locale| locale.words(key));
    keys.into_iter().flat_map(|&key| words(key).map(move |word| (key, fold(&word)))).collect()
});

fn is_among(keys: &[&'static str], word: &str) -> bool {
    keys.iter().any(|key| WORDS.contains(&(*key, fold(word))))
}

/// The roll that `text` opens with and the words that are not its own, or else its game's usage.
pub fn preset(text: &str) -> Option<PresetRead> {
    let (game, after_name) =
        GAMES.iter().find_map(|&game| Some((game, after_name(game, text)?)))?;
    Some(match read(game, &after_name) {
        Some((args, left)) => Ok((Arc::new(Roll { game, args }) as Arc<dyn Preset>, left)),
        None => Err(game.usage),
    })
}

/// The parameters and all that follows them, if `text` opens with a roll of this game.
fn after_name(game: &Game, text: &str) -> Option<String> {
    if let Some(respelt) = respelt(game.spellings, text) {
        return Some(respelt);
    }
    let (_, rest) = game.names.iter().find_map(|name| opening(name, text))?;
    Some(rest.to_owned())
}

/// The game's roll that a formula with a comment may have been meant as: `d100 <= 60 penalty`.
pub fn offers(formula: &Formula) -> Option<Offer> {
    let [part] = formula.parts() else { return None };
    let comment = part.typed_comment()?;
    let (repeat, roll) = match part.formula().parse::<usize>() {
        // `3 coc 60` was read as the number 3 with a comment.
        Ok(times) => (times, preset(comment)?.ok()?.0.to_string()),
        Err(_) => (part.repeat(), lookalike(&format!("{} {comment}", part.formula()))?.to_string()),
    };
    let privacy = if formula.is_blind() {
        " blind"
    } else if formula.is_secret() {
        " secret"
    } else {
        ""
    };
    let offer = super::parse(&format!("{repeat}x {roll}{privacy}"), &Default::default());
    Some(Offer::new(offer.ok()?.to_string()))
}

/// The roll that all of `text` is another bot's spelling of, although it is a valid formula here.
fn lookalike(text: &str) -> Option<Roll> {
    GAMES.iter().find_map(|&game| {
        let (args, left) = read(game, &respelt(game.lookalikes, text)?)?;
        if left.is_empty() { Some(Roll { game, args }) } else { None }
    })
}

/// Rewrites another bot's spelling at the start of `text` as ours, without the game's name.
fn respelt(spellings: &[(&str, &str)], text: &str) -> Option<String> {
    spellings.iter().find_map(|(theirs, ours)| {
        let (numbers, rest) = opening(theirs, text)?;
        let mut respelt = format!(" {ours}");
        for (index, number) in (1..).zip(numbers) {
            respelt = respelt.replace(&format!("${index}"), number);
        }
        Some(respelt + rest)
    })
}

/// The numbers of a pattern that `text` opens with, and what follows it. Spaces may stand anywhere
/// but inside a word.
fn opening<'t>(pattern: &str, mut text: &'t str) -> Option<(Vec<&'t str>, &'t str)> {
    let mut numbers = Vec::new();
    let mut last = ' ';
    for wanted in pattern.chars() {
        if !(last.is_alphabetic() && wanted.is_alphanumeric()) {
            text = text.trim_start();
        }
        if wanted == '#' {
            let (number, rest) = split_while(text, |c| c.is_ascii_digit());
            if number.is_empty() {
                return None;
            }
            numbers.push(number);
            text = rest;
        } else {
            text = text.strip_prefix([wanted, wanted.to_ascii_uppercase()])?;
        }
        last = wanted;
    }
    let goes_on = |next: char| {
        (last.is_alphabetic() && next.is_alphabetic()) || (last.is_numeric() && next.is_numeric())
    };
    if text.starts_with(goes_on) { None } else { Some((numbers, text)) }
}

/// The word that a text starts with, and what follows it.
fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches([' ', ',']);
    split_while(text, |c| c.is_alphabetic() || matches!(c, '\'' | '’'))
}

fn split_while(text: &str, test: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.len() - text.trim_start_matches(test).len())
}

/// Parameters count right after the name and at the end, as a formula's keywords do. The words
/// between them are left over.
fn read(game: &Game, text: &str) -> Option<(Args, String)> {
    let mut reader = Reader::new(game, text);
    reader.first()?;
    reader.parameters()?;
    let mut left = reader.text;
    if !left.is_empty() && !left.starts_with([' ', ',']) {
        return None;
    }
    let mut spaces = left.match_indices(' ').map(|(at, _)| at);
    if let Some(at) = spaces.find(|&at| Reader::new(game, &left[at..]).named() == Some(true)) {
        (left, reader.text) = left.split_at(at);
        reader.parameters()?;
        if !reader.text.trim().is_empty() {
            return None;
        }
    }
    let Reader { args, privacy, .. } = reader;
    let fits =
        |param: &Param| args.get(param).is_none_or(|it| (param.least..=param.most).contains(&it));
    if !game.params.iter().all(fits) || args.dice(game.params) > POOL.most {
        return None;
    }
    Some((args, format!("{privacy}{left}").trim().to_owned()))
}

/// Its methods give `None` for text that is wrong.
struct Reader<'t> {
    game: &'t Game,
    text: &'t str,
    args: Args,
    privacy: String,
}

impl<'t> Reader<'t> {
    fn new(game: &'t Game, text: &'t str) -> Self {
        Self { game, text, args: Args::default(), privacy: String::new() }
    }

    /// The number or the die after the name.
    fn first(&mut self) -> Option<()> {
        let param = self.game.params.first()?;
        self.text = self.text.strip_prefix(':').unwrap_or(self.text);
        if param.kind == ParamKind::Die {
            self.args.follows_die = true;
            let die = self.text.trim_start();
            self.text =
                ["d", "D", "1d", "1D"].iter().find_map(|d| die.strip_prefix(d)).unwrap_or(die);
        }
        match self.number() {
            Some(number) => {
                self.args.values.insert(param.name, number);
            }
            None if param.kind == ParamKind::Modifier => {}
            None => return None,
        }
        Some(())
    }

    /// Reads parameters for as long as there are any.
    fn parameters(&mut self) -> Option<()> {
        loop {
            let (word, rest) = first_word(self.text);
            if self.text.trim_start().starts_with(['+', '-']) {
                let params = self.game.params;
                let param = params.iter().find(|it| it.name == MODIFIER.name).or(params.first())?;
                let sum = self.args.number(param).checked_add(self.signed()?)?;
                self.args.values.insert(param.name, sum);
            } else if is_among(PRIVACY, word) {
                self.privacy.extend([" ", word]);
                self.text = rest;
            } else if !self.named()? {
                return Some(());
            }
        }
    }

    /// Reads a parameter that a word names. False if no such word is next.
    fn named(&mut self) -> Option<bool> {
        let (mut word, mut rest) = first_word(self.text);
        if is_among(WITH, word) {
            (word, rest) = first_word(rest);
        }
        let params = self.game.params;
        let Some(param) = params.iter().find(|param| is_among(param.words, word)) else {
            return Some(false);
        };
        self.text = rest;
        let value = match param.kind {
            ParamKind::Named => self.value_of(param)?,
            ParamKind::Counted => {
                self.number().unwrap_or(1).checked_add(self.args.number(param))?
            }
            _ => 1,
        };
        if param.kind == ParamKind::Choice {
            for other in params.iter().filter(|it| it.kind == ParamKind::Choice) {
                self.args.values.remove(other.name);
            }
        }
        self.args.values.insert(param.name, value);
        Some(true)
    }

    /// Reads the number after a parameter's word.
    fn value_of(&mut self, param: &Param) -> Option<i64> {
        self.text = self.text.trim_start_matches(['.', ':', '=']);
        // It may be named twice, as in `vs DC 20`.
        let (word, rest) = first_word(self.text);
        if is_among(param.words, word) {
            self.text = rest;
        }
        let number = self.signed()?;
        // The `+2` of `vs 10+2` could add to the roll or to the target.
        if self.text.starts_with(['+', '-']) { None } else { Some(number) }
    }

    fn number(&mut self) -> Option<i64> {
        let (digits, rest) = split_while(self.text.trim_start(), |c| c.is_ascii_digit());
        let number = digits.parse().ok()?;
        self.text = rest;
        Some(number)
    }

    fn signed(&mut self) -> Option<i64> {
        let text = self.text.trim_start();
        self.text = text.strip_prefix(['+', '-']).unwrap_or(text);
        self.number().map(|number| if text.starts_with('-') { -number } else { number })
    }
}
