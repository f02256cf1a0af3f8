//! Reading and printing a list such as `troll, 2 ogres, 4 goblin warrior (group), spy (hidden)`.

use std::collections::HashMap;
use std::fmt::{self, Display};
use std::sync::LazyLock;

use regex::Regex;

use crate::i18n::{Locale, Message, fold, msg};
use crate::rules::edition::Edition;
use crate::rules::fight::MAX_COMBATANTS;
use crate::rules::terms::{Terms, excerpt, spelling};
use crate::rules::vocabulary::SEPARATORS;

/// So that one menu lists them all.
const MAX_KINDS: usize = 20;
/// In characters.
const MAX_LENGTH: usize = 2_000;

/// What it prints reads back as the same list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct List(Vec<Item>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub count: usize,
    /// As it was typed, so perhaps a plural: see [`singular`](super::singular).
    pub name: String,
    pub placing: Placing,
}

/// How monsters come into a fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placing {
    pub is_group: bool,
    pub is_hidden: bool,
    pub is_in_lair: bool,
}

static WORDS: LazyLock<Terms> = LazyLock::new(|| {
    Terms::new("list", &["and", "group", "hidden", "lair", "filler", "one", "pair", "dozen"])
});

/// The numbers in words, which each language lists from 1.
static NUMBERS: LazyLock<HashMap<String, usize>> = LazyLock::new(|| {
    let numbered = Locale::all().flat_map(|it| it.words("words-list-numbers").into_iter().zip(1..));
    numbered.map(|(word, number)| (spelling(&word), number)).collect()
});

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a constant pattern")
}

/// A name in quotes, a bracket, a sign, or a word.
static TOKEN: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#""[^"]*"|[(\[][^)\]]*[)\]]|[,，、;+&\n]|[^\s,，、;+&(\["]+"#));
/// Korean joins its counters and its word for "and" to the word before.
static KOREAN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"([0-9]+|\b(?:열?[한두세네]|열?(?:다섯|여섯|일곱|여덟|아홉)|열|스무)) ?(?:마리|명)의?(와|과|이?랑|하고)?\b|([A-Za-z0-9)])(와|과|이?랑|하고)\b",
    )
});
static COUNT: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[x×*]?(-?[0-9]+)[x×*]?$"));
static DICE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[0-9]*d[0-9]+$"));
/// `2ogres`, `2×ogre`, `ogre×2`
static JOINED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^([0-9]+[×*]?)(\p{L}{2}.*)$|^(.*\p{L}{2})([×*]?[0-9]+)$"));

impl List {
    /// `own` are a table's own names, which may hold what would otherwise be a count or an `and`.
    pub fn read(typed: &str, own: &[String]) -> Result<Self, Message> {
        if typed.chars().count() > MAX_LENGTH {
            return Err(msg!("encounter-too-many-kinds", most = MAX_KINDS));
        }
        let mut list = Self::default();
        for item in items(&with_quotes(typed, own))? {
            list.add(item)?;
        }
        if list.0.is_empty() { Err(msg!("encounter-empty")) } else { Ok(list) }
    }

    pub fn items(&self) -> &[Item] {
        &self.0
    }

    /// How many monsters.
    pub fn count(&self) -> usize {
        self.0.iter().map(|item| item.count).sum()
    }

    /// It joins its like, unless they are groups, which each have a turn of their own.
    pub fn add(&mut self, item: Item) -> Result<(), Message> {
        self.check_room(item.count)?;
        let is_alike = |it: &Item| {
            fold(&it.name) == fold(&item.name) && it.placing == item.placing && !it.placing.is_group
        };
        match self.0.iter().position(is_alike) {
            Some(at) => self.0[at].count += item.count,
            None if self.0.len() < MAX_KINDS => self.0.push(item),
            None => return Err(msg!("encounter-too-many-kinds", most = MAX_KINDS)),
        }
        Ok(())
    }

    fn check_room(&self, more: usize) -> Result<(), Message> {
        if self.count().saturating_add(more) > MAX_COMBATANTS {
            return Err(msg!("combat-full", most = MAX_COMBATANTS));
        }
        Ok(())
    }
}

impl Display for List {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let items: Vec<_> = self.0.iter().map(Item::to_string).collect();
        out.write_str(&items.join(", "))
    }
}

impl Item {
    pub fn one(name: &str) -> Self {
        Self { count: 1, name: name.to_owned(), placing: Placing::default() }
    }
}

impl Display for Item {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.count > 1 {
            write!(out, "{} ", self.count)?;
        }
        if reads_plainly(&self.name) {
            out.write_str(&self.name)?;
        } else {
            out.write_str(&quoted(&self.name))?;
        }
        let words = self.placing.words();
        if words.is_empty() { Ok(()) } else { write!(out, " ({})", words.join(" ")) }
    }
}

impl Placing {
    /// In English, as a list prints them.
    pub fn words(self) -> Vec<&'static str> {
        let all = [(self.is_group, "group"), (self.is_hidden, "hidden"), (self.is_in_lair, "lair")];
        all.into_iter().filter_map(|(is_so, word)| is_so.then_some(word)).collect()
    }
}

/// Quotes inside it become a sign that people do not type, and come back when it is read.
fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "＂"))
}

fn reads_plainly(name: &str) -> bool {
    let reads_as = |typed: &str, count| items(typed) == Ok(vec![Item { count, ..Item::one(name) }]);
    reads_as(name, 1) && reads_as(&format!("2 {name} ()"), 2)
}

fn with_quotes(typed: &str, own: &[String]) -> String {
    let folded = fold(typed);
    let mut awkward: Vec<_> =
        own.iter().filter(|name| folded.contains(&fold(name)) && !reads_plainly(name)).collect();
    awkward.sort_by_key(|name| std::cmp::Reverse(name.len()));
    let names: Vec<_> = awkward.iter().map(|name| regex::escape(name)).collect();
    match Regex::new(&format!(r#"(?i)({})(?:e?s\b)?|"[^"]*""#, names.join("|"))) {
        Ok(any) if !names.is_empty() => any
            .replace_all(typed, |found: &regex::Captures| {
                found.get(1).map_or_else(|| found[0].to_owned(), |name| quoted(name.as_str()))
            })
            .into_owned(),
        _ => typed.to_owned(),
    }
}

fn items(typed: &str) -> Result<Vec<Item>, Message> {
    let spaced: Vec<_> = typed.split('"').enumerate().map(spaced_out).collect();
    let spaced = spaced.join("\"");
    let tokens: Vec<_> = TOKEN.find_iter(&spaced).map(|token| token.as_str()).collect();
    let is_between = |token: &&str| {
        token.starts_with(SEPARATORS)
            || token.starts_with(['+', '&', '\n'])
            || WORDS.find(token) == Some("and")
    };
    tokens.split(is_between).flat_map(at_counts).map(item).collect()
}

/// Splits `troll 2 ogres` where a number stands between two names.
fn at_counts<'a, 't>(mut tokens: &'a [&'t str]) -> Vec<&'a [&'t str]> {
    let is_name = |token: &&str| !Around::default().take(token);
    let mut pieces = Vec::new();
    while !tokens.is_empty() {
        let first_name = tokens.iter().position(is_name).unwrap_or(tokens.len());
        let starts_another = |at: &usize| {
            tokens[*at].parse::<u32>().is_ok() && tokens.get(at + 1).is_some_and(is_name)
        };
        let end = (first_name + 1..tokens.len()).find(starts_another).unwrap_or(tokens.len());
        pieces.push(&tokens[..end]);
        tokens = &tokens[end..];
    }
    pieces
}

/// Every second piece of a text stands in quotes.
fn spaced_out((number, piece): (usize, &str)) -> String {
    if number % 2 == 1 || piece.is_ascii() {
        return piece.to_owned();
    }
    let spaced = KOREAN.replace_all(piece, |found: &regex::Captures| {
        let and = if found.get(2).or(found.get(4)).is_some() { "," } else { "" };
        match found.get(1) {
            Some(count) => format!(" {} {and}", count.as_str()),
            None => format!("{}{and}", &found[3]),
        }
    });
    spaced.into_owned()
}

/// What stands around a name.
#[derive(Clone, Copy, Default)]
struct Around {
    count: Option<usize>,
    placing: Placing,
}

impl Around {
    /// Whether the word, or all in the bracket, says something about a monster and is not its name.
    fn take(&mut self, token: &str) -> bool {
        if let Some(inside) = token.strip_prefix(['(', '[']) {
            let mut with_it = *self;
            let words = inside.split(|c: char| c.is_whitespace() || ",)]".contains(c));
            let is_known = words
                .filter(|word| !word.is_empty() && WORDS.find(word) != Some("and"))
                .all(|word| with_it.take(word));
            if is_known {
                *self = with_it;
            }
            return is_known;
        }
        let word = spelling(token);
        match WORDS.find(&word) {
            Some("group") => self.placing.is_group = true,
            Some("hidden") => self.placing.is_hidden = true,
            Some("lair") => self.placing.is_in_lair = true,
            Some("pair") => self.times(2),
            Some("dozen") => self.times(12),
            Some("one" | "filler") => {}
            _ => match number(&word) {
                Some(count) if self.count.is_none() => self.count = Some(count),
                _ => return false,
            },
        }
        true
    }

    fn times(&mut self, factor: usize) {
        self.count = Some(self.count.unwrap_or(1).saturating_mul(factor));
    }
}

/// One below 0 counts as 0, and one too long to read as very many.
fn number(word: &str) -> Option<usize> {
    // The year in `Goblin (2014)` is a part of the name.
    if word.parse::<Edition>().is_ok() {
        return None;
    }
    let Some(digits) = COUNT.captures(word) else { return NUMBERS.get(word).copied() };
    Some(if digits[1].starts_with('-') { 0 } else { digits[1].parse().unwrap_or(usize::MAX) })
}

fn item(tokens: &[&str]) -> Result<Item, Message> {
    let typed = excerpt(&tokens.join(" "));
    if tokens.iter().any(|token| DICE.is_match(&fold(token))) {
        return Err(msg!("encounter-dice-count", typed = typed));
    }
    let mut words = Vec::new();
    for &token in tokens {
        match JOINED.captures(token) {
            Some(joined) if !token.starts_with(['"', '(', '[']) => {
                words.extend(joined.iter().skip(1).flatten().map(|half| half.as_str()));
            }
            _ => words.push(token),
        }
    }
    let mut around = Around::default();
    let mut name = &words[..];
    while let [first, rest @ ..] = name
        && around.take(first)
    {
        name = rest;
    }
    while let [rest @ .., last] = name
        && around.take(last.trim_end_matches('.'))
    {
        name = rest;
    }
    let name = name.join(" ");
    let name = if name.starts_with('"') { &name } else { name.trim_end_matches('.') };
    let name = name.replace('"', "").replace('＂', "\"").trim().to_owned();
    match around.count.unwrap_or(1) {
        _ if name.is_empty() => Err(msg!("encounter-no-name", typed = typed)),
        0 => Err(msg!("encounter-none-of", typed = typed)),
        count => Ok(Item { count, name, placing: around.placing }),
    }
}
