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
    GAMES.iter().find_map(|&game| {
        let named = || game.names.iter().find_map(|name| Some(opening(name, text)?.1.to_owned()));
        let after = respelt(game.spellings, text).or_else(named)?;
        let roll = read(game, &after).ok_or(game.usage);
        Some(roll.map(|(args, left)| (Arc::new(Roll { game, args }) as Arc<dyn Preset>, left)))
    })
}

/// The game's roll that a formula with a comment may have been meant as: `d100 <= 60 penalty`.
pub fn offers(formula: &Formula) -> Option<Offer> {
    let [part] = formula.parts() else { return None };
    let comment = part.typed_comment()?;
    let text = format!("{} {comment}", part.formula());
    let (repeat, roll) = match part.formula().parse::<usize>() {
        Ok(times) => (times, preset(comment)?.ok()?.0.to_string()),
        Err(_) => GAMES.iter().find_map(|&game| {
            let (args, left) = read(game, &respelt(game.lookalikes, &text)?)?;
            left.is_empty().then(|| (part.repeat(), Roll { game, args }.to_string()))
        })?,
    };
    let privacy = match (formula.is_blind(), formula.is_secret()) {
        (true, _) => " blind",
        (_, true) => " secret",
        _ => "",
    };
    let offer = super::parse(&format!("{repeat}x {roll}{privacy}"), &Default::default());
    Some(Offer::new(offer.ok()?.to_string()))
}

/// Rewrites another bot's spelling at the start of `text` as ours, without the game's name.
fn respelt(spellings: &[(&str, &str)], text: &str) -> Option<String> {
    spellings.iter().find_map(|(theirs, ours)| {
        let (numbers, rest) = opening(theirs, text)?;
        let fill = |ours: String, (index, number)| ours.replace(&format!("${index}"), number);
        Some((1..).zip(numbers).fold(format!(" {ours}"), fill) + rest)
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
            numbers.push(Some(number).filter(|number| !number.is_empty())?);
            text = rest;
        } else {
            text = text.strip_prefix([wanted, wanted.to_ascii_uppercase()])?;
        }
        last = wanted;
    }
    let goes_on = |next: char| {
        (last.is_alphabetic() && next.is_alphabetic()) || (last.is_numeric() && next.is_numeric())
    };
    (!text.starts_with(goes_on)).then_some((numbers, text))
}

fn split_while(text: &str, test: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.len() - text.trim_start_matches(test).len())
}

/// Parameters count right after the name and at the end, as a formula's keywords do. The words
/// between them are left over.
fn read(game: &Game, text: &str) -> Option<(Args, String)> {
    let mut reader = Reader { game, text, args: Args::default(), privacy: String::new() };
    reader.first()?;
    reader.run()?;
    let mut left = reader.text;
    if !left.is_empty() && !left.starts_with([' ', ',']) {
        return None;
    }
    let words = left.match_indices(' ').map(|(at, _)| at);
    if let Some(at) = words.into_iter().find(|at| reader.at(&left[*at..]).named() == Some(true)) {
        (left, reader.text) = left.split_at(at);
        reader.run()?;
        reader.text.trim().is_empty().then_some(())?;
    }
    let Reader { args, privacy, .. } = reader;
    let fits =
        |param: &Param| args.get(param).is_none_or(|it| (param.least..=param.most).contains(&it));
    let is_sound = game.params.iter().all(fits) && args.dice(game.params) <= POOL.most;
    is_sound.then(|| (args, format!("{privacy}{left}").trim().to_owned()))
}

/// Its methods give `None` for text that is wrong.
struct Reader<'t> {
    game: &'t Game,
    text: &'t str,
    args: Args,
    privacy: String,
}

impl<'t> Reader<'t> {
    /// A reader to look ahead with.
    fn at(&self, text: &'t str) -> Self {
        Self { game: self.game, text, args: Args::default(), privacy: String::new() }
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
            Some(number) => drop(self.args.values.insert(param.name, number)),
            None if param.kind == ParamKind::Modifier => {}
            None => return None,
        }
        Some(())
    }

    /// Reads parameters for as long as there are any.
    fn run(&mut self) -> Option<()> {
        loop {
            let (word, rest) = self.word();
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
        let (mut word, mut rest) = self.word();
        if is_among(WITH, word) {
            (word, rest) = self.at(rest).word();
        }
        let params = self.game.params;
        let Some(param) = params.iter().find(|param| is_among(param.words, word)) else {
            return Some(false);
        };
        self.text = rest;
        let value = match param.kind {
            ParamKind::Named => {
                self.text = rest.trim_start_matches(['.', ':', '=']);
                // `vs DC 20`
                let (again, rest) = self.word();
                self.text = if is_among(param.words, again) { rest } else { self.text };
                let number = self.signed()?;
                // `vs 10+2` could add to either number.
                (!self.text.starts_with(['+', '-'])).then_some(number)?
            }
            ParamKind::Counted => {
                self.number().unwrap_or(1).checked_add(self.args.number(param))?
            }
            _ => 1,
        };
        for other in
            params.iter().filter(|it| it.kind == ParamKind::Choice && param.kind == it.kind)
        {
            self.args.values.remove(other.name);
        }
        self.args.values.insert(param.name, value);
        Some(true)
    }

    /// The next word, and what follows it.
    fn word(&self) -> (&'t str, &'t str) {
        let text = self.text.trim_start_matches([' ', ',']);
        split_while(text, |c| c.is_alphabetic() || matches!(c, '\'' | '’'))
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
