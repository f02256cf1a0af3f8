//! What follows the arithmetic: keywords and a comment.

use std::ops::Range;

use super::Parser;
use super::cursor::Cursor;
use super::modifiers::numbered_modifiers;
use super::words::{Meaning, meaning};
use crate::dice::RollType;
use crate::dice::ast::{Condition, Expr};
use crate::dice::error::{Cause, Error};
use crate::dice::formula::Audience;

#[derive(Clone, Copy, Default)]
pub(super) struct Keywords {
    pub advantage: bool,
    pub disadvantage: bool,
    pub crit: bool,
    pub target: Option<Condition>,
    pub against_ac: bool,
}

impl Keywords {
    pub fn has_mode(self) -> bool {
        self.advantage || self.disadvantage
    }

    /// Advantage and disadvantage cancel.
    pub fn mode(self) -> RollType {
        if self.advantage == self.disadvantage {
            RollType::Normal
        } else if self.advantage {
            RollType::Advantage
        } else {
            RollType::Disadvantage
        }
    }

    /// A part has one target at most.
    fn set_target(&mut self, target: Condition, item: &Item) -> Result<(), Error> {
        if self.target.replace(target).is_some() {
            return Err(Cause::Repeated.at(item.span.clone()));
        }
        Ok(())
    }
}

/// A word, or the few words that make one keyword.
pub(super) struct Item {
    pub span: Range<usize>,
    pub kind: ItemKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ItemKind {
    Word(Option<Meaning>),
    /// `vs 15`.
    Target(Condition),
    /// `ac 15`.
    Armour(i64),
    /// `>= 15`, which after a pool might have been meant to count its dice.
    Comparison(Condition),
}

impl Item {
    pub fn means(&self, meaning: Meaning) -> bool {
        self.kind == ItemKind::Word(Some(meaning))
    }

    pub fn is_keyword(&self) -> bool {
        self.kind.is_keyword()
    }
}

impl ItemKind {
    fn is_keyword(self) -> bool {
        match self {
            Self::Word(word) => word.is_some_and(Meaning::is_keyword),
            Self::Target(_) | Self::Armour(_) | Self::Comparison(_) => true,
        }
    }
}

/// The items of a tail: the comment's words, between two runs of keywords.
pub(super) struct Tail {
    /// Where the arithmetic ended.
    pub start: usize,
    pub items: Vec<Item>,
    pub comment: Range<usize>,
}

impl Tail {
    pub fn words(&self) -> &[Item] {
        &self.items[self.comment.clone()]
    }

    pub fn closing_run(&self) -> &[Item] {
        &self.items[self.comment.end..]
    }
}

/// The text from the first of `items` to the last.
pub(super) fn span_of(items: &[Item]) -> Option<Range<usize>> {
    Some(items.first()?.span.start..items.last()?.span.end)
}

impl Parser<'_> {
    /// Reads to the end of the part that `expr` began.
    pub(super) fn tail(&mut self, expr: &Expr) -> Result<(Keywords, String), Error> {
        if self.cursor.ends_part() {
            return Ok(Default::default());
        }
        self.check_touching(expr)?;
        let start = self.cursor.at();
        let items = self.items()?;
        let first = items.iter().position(|item| !item.is_keyword()).unwrap_or(items.len());
        let end = items.iter().rposition(|item| !item.is_keyword()).map_or(first, |last| last + 1);
        let tail = Tail { start, items, comment: first..end };
        self.check_comment(&tail, expr)?;
        let keywords = self.keywords(&tail, expr)?;

        let marked = self.marked_comment();
        let comment = match (span_of(tail.words()), marked) {
            (None, None) => String::new(),
            (Some(only), None) | (None, Some(only)) => self.slice(only).trim().to_owned(),
            (Some(words), Some(marked)) if tail.closing_run().is_empty() => {
                self.slice(words.start..marked.end).trim().to_owned()
            }
            (Some(words), Some(marked)) => {
                format!("{} {}", self.slice(words), self.slice(marked)).trim().to_owned()
            }
        };
        Ok((keywords, comment))
    }

    fn keywords(&mut self, tail: &Tail, expr: &Expr) -> Result<Keywords, Error> {
        let mut keywords = Keywords::default();
        for item in tail.items[..tail.comment.start].iter().chain(tail.closing_run()) {
            match item.kind {
                ItemKind::Word(Some(Meaning::Advantage)) => keywords.advantage = true,
                ItemKind::Word(Some(Meaning::Disadvantage)) => keywords.disadvantage = true,
                ItemKind::Word(Some(Meaning::Crit)) => keywords.crit = true,
                ItemKind::Word(word) => self.audience = self.audience.max(audience(word)),
                ItemKind::Armour(ac) => {
                    keywords.against_ac = true;
                    keywords.set_target(Condition::AtLeast(ac), item)?;
                }
                ItemKind::Comparison(test) if expr.could_count(test) => {
                    let span = item.span.clone();
                    let gap = self.slice(0..span.start).trim_end().len();
                    return Err(Cause::AmbiguousComparison
                        .at(span.clone())
                        .suggest(self.respell(gap..span.end, &test.as_tally()))
                        .suggest(self.respell(gap..span.end, &test.as_target(true))));
                }
                ItemKind::Target(target) | ItemKind::Comparison(target) => {
                    keywords.set_target(target, item)?;
                }
            }
        }
        Ok(keywords)
    }

    /// Whether a keyword is next, as in `1d20+5dis`.
    #[inline]
    pub(super) fn sees_keyword(&self) -> bool {
        // `2dd6` is a slip of the finger, not the French `DD 6`.
        let die = self.cursor.peek() == Some('d')
            && self.cursor.next().sees(|c| c.is_ascii_digit() || c == 'd');
        !die && item(self.cursor).is_ok_and(|(kind, _)| kind.is_keyword())
    }

    /// Splits the text up to a comment's mark or the end of the part.
    fn items(&mut self) -> Result<Vec<Item>, Error> {
        let mut items: Vec<Item> = Vec::new();
        loop {
            let mut start = self.cursor.past_spaces();
            while start.eat(',') || (start.next().sees_space() && start.eat(':')) {
                start = start.past_spaces();
            }
            let spaced = start.at() > self.cursor.at();
            self.cursor = start;
            if start.ends_part() || start.peek() == Some('#') || (spaced && marks_comment(start)) {
                return Ok(items);
            }
            let (mut kind, end) = item(start)?;
            let mut span = start.at()..end.at();
            // `save vs blind` names the condition.
            if kind == ItemKind::Word(Some(Meaning::Blind))
                && items.last().is_some_and(|last| last.means(Meaning::Target))
            {
                kind = ItemKind::Word(None);
            }
            let may_follow_with = matches!(
                kind,
                ItemKind::Word(Some(Meaning::Advantage | Meaning::Disadvantage | Meaning::Blind))
            );
            if may_follow_with && let Some(with) = items.pop_if(|last| last.means(Meaning::With)) {
                span.start = with.span.start;
            }
            items.push(Item { span, kind });
            self.cursor = end;
        }
    }

    /// Reads what follows `#` or `!`. Only a `;` with a roll after it ends such a comment.
    pub(super) fn marked_comment(&mut self) -> Option<Range<usize>> {
        if self.cursor.ends_part() {
            return None;
        }
        let start = self.cursor.next().past_spaces();
        self.cursor = start.past(|c| c != ';');
        while self.cursor.peek().is_some() && !self.cursor.next().sees_roll() {
            self.cursor = self.cursor.next().past(|c| c != ';');
        }
        Some(start.at()..self.cursor.at())
    }
}

pub(super) fn audience(word: Option<Meaning>) -> Audience {
    match word {
        Some(Meaning::Secret) => Audience::Roller,
        Some(Meaning::Blind) => Audience::GameMaster,
        _ => Audience::Everyone,
    }
}

/// Whether a `!` that follows a space opens a comment, and is no stray explosion.
fn marks_comment(mut cursor: Cursor) -> bool {
    if cursor.peek() != Some('!') || numbered_modifiers(cursor).is_some() {
        return false;
    }
    cursor.bump();
    if cursor.sees_space() {
        return !cursor.past_spaces().ends_part();
    }
    cursor.sees(char::is_alphanumeric) && cursor.next().sees(char::is_alphanumeric)
}

fn opens_word(c: char) -> bool {
    matches!(c, '(' | '"' | '“')
}

fn closes_word(c: char) -> bool {
    matches!(c, ')' | '"' | '”' | '.' | '!' | ':')
}

fn ends_word(cursor: Cursor) -> bool {
    cursor.sees_space() || matches!(cursor.peek(), None | Some(';' | ',' | '#'))
}

/// Reads the item that starts here, and gives the place after it.
fn item(start: Cursor) -> Result<(ItemKind, Cursor), Error> {
    let inside = start.past(opens_word);
    if let Some((kind, end)) = target(inside)?
        && ends_word(end.past(closes_word))
        && !(end.peek() == Some(',') && end.next().sees_digit())
    {
        return Ok((kind, end.past(closes_word)));
    }
    let mut end = start.next();
    while !ends_word(end) {
        end.bump();
    }
    let word = start.text()[inside.at().min(end.at())..end.at()].trim_end_matches(closes_word);
    // `w/adv` is two words in one.
    let meaning = meaning(word).or_else(|| meaning(word.strip_prefix("w/")?));
    Ok((ItemKind::Word(meaning), end))
}

/// Reads `>= 15`, `vs 15`, `DC: 15`, `ac 15`, `vs. AC 15` or `vs <= 15`.
fn target(mut cursor: Cursor) -> Result<Option<(ItemKind, Cursor)>, Error> {
    if let Some(condition) = cursor.comparison()? {
        return Ok(Some((ItemKind::Comparison(condition), cursor)));
    }
    let mut named = false;
    for _ in 0..2 {
        let end = cursor.past(char::is_alphabetic);
        if end.at() == cursor.at() {
            break;
        }
        match meaning(&cursor.text()[cursor.at()..end.at()]) {
            Some(Meaning::Target) => named = true,
            Some(Meaning::Armour) if named => {}
            Some(Meaning::Armour) => {
                cursor = end.past(|c| c == ':' || c == '=').past_spaces();
                return Ok(cursor.signed_number()?.map(|ac| (ItemKind::Armour(ac), cursor)));
            }
            _ => return Ok(None),
        }
        cursor = end.past(|c| c == '.' || c == ':');
        // `dc=15` names the number, where `vs = 15` compares with it.
        cursor.eat('=');
        cursor = cursor.past_spaces();
    }
    if !named {
        return Ok(None);
    }
    let condition = match cursor.comparison()? {
        None => cursor.signed_number()?.map(Condition::AtLeast),
        compared => compared,
    };
    Ok(condition.map(|condition| (ItemKind::Target(condition), cursor)))
}
