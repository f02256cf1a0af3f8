//! Finding a whole name from a part of it.

use std::sync::LazyLock;

use regex::Regex;

use super::pattern;
use crate::dice;
use crate::framework::{Context, Stop};
use crate::i18n::{fold, msg};
use crate::reply::Reply;
use crate::rules::action::Action;
use crate::rules::character::translations;
pub use crate::rules::names::{fits, is_part_of, words};
use crate::rules::names::{french_action, key};
use crate::rules::sheet::Test;
use crate::rules::terms::{nearest, spelling};
use crate::table::display;
use crate::table::offers::{self, MAX_OFFERS};

const MAX_NAME_WORDS: usize = 8;
/// The most names that are completed in one text. Any further ones have to be typed whole.
const MAX_COMPLETED: usize = 10;

pub static REPEAT: LazyLock<Regex> = LazyLock::new(|| pattern(r"^([0-9]{1,2}) ?[xX×] ?"));

/// The text of `option` with whole names of rolls for parts of them: `Greataxe+Sneak Attack` for
/// `axe+sneak`. A part that fits several is refused, with a button for each.
pub fn complete(
    cx: &Context,
    option: &str,
    mut names: Vec<String>,
    typed: &str,
) -> Result<String, Stop> {
    names.sort_by_cached_key(|name| fold(name));
    names.dedup_by_key(|name| fold(name));
    let mut done = REPEAT.find(typed).map_or("", |found| found.as_str()).to_owned();
    let mut rest = &typed[done.len()..];
    for _ in 0..MAX_COMPLETED {
        let (fitting, after) = name_at_start(&names, rest);
        match fitting[..] {
            [] => {}
            [name] => {
                done.push_str(name);
                rest = after;
            }
            _ => {
                let offer = |name: &&String| {
                    let call = cx.call_with(option, format!("{done}{name}{after}"));
                    offers::button(cx.once(), call, (*name).clone())
                };
                let part = &rest[..rest.len() - after.len()];
                let which = Reply::private(msg!("who-ambiguous", typed = display::quote(part)));
                return Err(which.buttons(fitting.iter().take(MAX_OFFERS).map(offer)).into());
            }
        }
        let Some(plus) = rest.split('#').next().and_then(|code| code.find('+')) else { break };
        done.push_str(&rest[..=plus]);
        rest = rest[plus + 1..].trim_start();
    }
    Ok(done + rest)
}

/// The first word of `text`, the first two and so on, each with what follows.
pub fn runs(text: &str) -> Vec<(&str, &str)> {
    let ends = text.match_indices([' ', '+', '#']).map(|(at, _)| at).chain([text.len()]);
    ends.take(MAX_NAME_WORDS).map(|end| text.split_at(end)).collect()
}

/// `typed` with its first misspelt name put right: `axe+Sneak Attack` for `axe+snaek`.
pub fn respell(names: &[String], typed: &str) -> Option<String> {
    // Each name is spelt by itself, and by each of its words.
    let words = names.iter().flat_map(|name| name.split(' ').map(move |word| (word, name)));
    let spellings: Vec<_> = names.iter().map(|name| (name.as_str(), name)).chain(words).collect();
    let starts = [0].into_iter().chain(typed.match_indices('+').map(|(at, _)| at + 1));
    for start in starts.take(MAX_NAME_WORDS) {
        for (run, rest) in runs(&typed[start..]).into_iter().rev() {
            let is_as_long = |it: &&str| it.matches(' ').count() == run.matches(' ').count();
            let candidates = spellings.iter().map(|(spelling, _)| *spelling).filter(is_as_long);
            let Some(near) = nearest(run, candidates) else { continue };
            if fold(near) == fold(run) {
                break;
            }
            let (_, name) = spellings.iter().find(|(spelling, _)| *spelling == near)?;
            return Some(format!("{}{name}{rest}", &typed[..start]));
        }
    }
    None
}

/// The names that the longest run of words at the start of `text` is, or else is a part of.
fn name_at_start<'n, 't>(names: &'n [String], text: &'t str) -> (Vec<&'n String>, &'t str) {
    if is_written_save(text) {
        return (Vec::new(), text);
    }
    let runs = runs(text);
    // Translations are slow to compare, and dice or numbers are none.
    let tests: &[fn(&str, &str) -> bool] = if text
        .starts_with(|c: char| c.is_ascii_digit() || c == '+')
    {
        &[is_whole, is_part]
    } else {
        &[is_whole, is_translation, is_french_phrase, is_part, is_french, is_part_of_translation]
    };
    for fits in tests {
        for &(run, after) in runs.iter().rev() {
            let fitting: Vec<_> = names.iter().filter(|name| fits(run, name)).collect();
            if !fitting.is_empty() {
                return (fitting, after);
            }
        }
    }
    (Vec::new(), text)
}

/// Whether the text is a save such as `str dc 13`, whose `str` must not be completed to Unarmed
/// Strike.
fn is_written_save(text: &str) -> bool {
    let Some((first, rest)) = text.split_once(' ') else { return false };
    let rest = fold(rest.trim_start());
    let goes_on = ["dc", "dd", "sav"].iter().any(|word| rest.starts_with(word));
    first.starts_with(char::is_alphabetic)
        && matches!(Test::read(first), Ok((Test::Check(_) | Test::Save(_), _)))
        && (goes_on || Action::read(text).is_ok_and(|it| it.save.is_some()))
}

fn is_whole(run: &str, name: &str) -> bool {
    fold(run) == fold(name)
}

fn is_part(run: &str, name: &str) -> bool {
    let is_word = run.chars().count() > 1 && !run.contains(['+', '#']) && !run.ends_with(' ');
    // The last test parses it as dice, which is slow.
    is_word && (is_part_of(run, name) || fold(name).contains(&fold(run))) && !dice::is_reserved(run)
}

fn is_translation(run: &str, name: &str) -> bool {
    translations(name).iter().any(|it| spelling(it) == spelling(run))
}

/// One word may be a part of another name, as `lance` is of `Lance of Dawn`, and keeps that meaning.
fn is_french_phrase(run: &str, name: &str) -> bool {
    run.trim().contains(' ') && is_french(run, name)
}

fn is_french(run: &str, name: &str) -> bool {
    french_action(name).is_some_and(|it| key(it) == key(run)) && !run.ends_with([' ', '+', '#'])
}

/// Two letters, such as `de`, are in too many names.
fn is_part_of_translation(run: &str, name: &str) -> bool {
    let mut all = translations(name).iter().map(String::as_str).chain(french_action(name));
    run.len() > 2 && all.any(|it| is_part(run, it))
}

/// A name that a member gives to something, with single spaces. An empty or a long one is refused.
pub fn given(typed: &str, longest: usize) -> Result<String, Stop> {
    let name = typed.split_whitespace().collect::<Vec<_>>().join(" ");
    if fold(&name).is_empty() || name.chars().count() > longest {
        return Err(msg!("bad-name", longest = longest).into());
    }
    Ok(name)
}
