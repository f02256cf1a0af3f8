//! What `/request` calls for: one roll, or several tests to choose from.

use super::WHAT;
use crate::framework::{Context, Stop, refuse};
use crate::i18n::{Locale, fold, msg};
use crate::reply::Reply;
use crate::rules::character::NoTest;
use crate::rules::resolver::Called;
use crate::rules::sheet::Test;
use crate::table::input::formula::{self, Flags};
use crate::table::play::checks;
use crate::table::{display, offers};

/// The tests to choose from fill one row of buttons.
const MAX_CHOICES: usize = 5;

/// The rolls that the text calls for. There is at least one.
pub fn calls(cx: &mut Context, typed: &str) -> Result<Vec<Called>, Stop> {
    match (formula::parse_stored(typed), Test::read(typed)) {
        (Err(_), Ok((test, rest))) => tests(cx, typed, test, rest),
        (Err(_), Err(NoTest::Unclear(cause))) => refuse(cause),
        _ => Ok(vec![any_roll(cx, typed)?]),
    }
}

fn any_roll(cx: &mut Context, typed: &str) -> Result<Called, Stop> {
    let offer = checks::respelt(cx, WHAT.0.name, typed, |it| Test::read(it).is_ok());
    match formula::read(cx, WHAT.0.name, typed, Flags::default(), None) {
        Err(Stop::Refusal(refusal)) => Err(refusal.buttons(offer).into()),
        read => Ok(Called { text: read?.0.to_string(), ..Called::default() }),
    }
}

/// `arcana, history or religion dc 15` gives each test the last one's DC, and
/// `arcana dc 15 or history dc 18` each its own.
fn tests<'t>(
    cx: &Context,
    typed: &'t str,
    mut test: Test,
    mut rest: &'t str,
) -> Result<Vec<Called>, Stop> {
    let mut earlier = Vec::new();
    while let Some(joint) = Joint::first_in(with_comma(typed, rest)) {
        let is_bare = joint.before.is_empty();
        let Ok((next, after)) = Test::read(joint.after) else {
            if is_bare && joint.is_word {
                return Err(no_test(cx, typed, joint.after).into());
            }
            break;
        };
        // In `perception to hear or see`, the words are a comment.
        if !is_bare && has_comment(joint.before) {
            break;
        }
        earlier.push((test, joint.before));
        test = next;
        rest = after;
    }
    let last = checks::read(cx, WHAT.0.name, typed, test, rest)?;
    let mut calls: Vec<Called> = Vec::new();
    for (test, own) in earlier {
        calls.push(match own {
            "" => Called { test: Some(test), ..last.clone() },
            own => checks::read(cx, WHAT.0.name, typed, test, own)?,
        });
    }
    calls.push(last);
    if calls.len() > MAX_CHOICES {
        return refuse(msg!("request-too-many-choices", most = MAX_CHOICES));
    }
    Ok(calls)
}

/// `rest`, which is the end of `typed`, with the comma that reading a test has passed over.
fn with_comma<'t>(typed: &'t str, rest: &'t str) -> &'t str {
    let start = typed.trim_end().strip_suffix(rest.trim_end()).unwrap_or_default();
    start.trim_end().strip_suffix(',').map_or(rest, |start| &typed[start.len()..])
}

fn has_comment(modifiers: &str) -> bool {
    let is_dc = modifiers.parse::<u8>().is_ok();
    let formula = formula::parse_stored(&format!("1d20 {modifiers}"));
    !is_dc && !formula.is_ok_and(|it| it.parts()[0].comment().is_none())
}

/// The refusal of a word after "or" that is no test. `unknown` is the end of `typed`.
fn no_test(cx: &Context, typed: &str, unknown: &str) -> Reply {
    let offer = Test::respell(unknown, cx.request.locale).map(|mended| {
        let start = typed.trim_end().strip_suffix(unknown).unwrap_or_default();
        let mended = format!("{start}{mended}");
        offers::button(cx.once(), cx.call_with(WHAT.0.name, &mended), mended)
    });
    let word = unknown.split_whitespace().next().unwrap_or_default();
    Reply::private(msg!("request-no-such-choice", typed = display::quote(word))).buttons(offer)
}

/// An "or", a comma or a slash, with the text on each side of it.
struct Joint<'t> {
    before: &'t str,
    after: &'t str,
    is_word: bool,
}

impl<'t> Joint<'t> {
    fn first_in(text: &'t str) -> Option<Self> {
        const SIGNS: [char; 2] = [',', '/'];
        let words: Vec<_> = Locale::all().flat_map(|it| it.words("words-for-or")).collect();
        let after_word = |text: &'t str| {
            let (word, after) = text.trim_start().split_once(' ')?;
            words.contains(&fold(word)).then_some(after)
        };
        for (at, letter) in text.char_indices().take_while(|(_, it)| *it != '#') {
            let (before, after) = text.split_at(at);
            let past_sign = after.strip_prefix(SIGNS);
            if at > 0 && letter != ' ' && past_sign.is_none() {
                continue;
            }
            let past_word = after_word(past_sign.unwrap_or(after));
            if let Some(after) = past_word.or(past_sign) {
                let is_word = past_word.is_some();
                return Some(Self { before: before.trim(), after: after.trim(), is_word });
            }
        }
        None
    }
}
