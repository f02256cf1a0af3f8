//! Saved rolls: finding a name, and laying what follows it over the roll that it stands for.

use super::cursor::Cursor;
use super::words::{Meaning, meaning};
use super::{Draft, ParseOptions, Parser, share_keywords};
use crate::dice::Formula;
use crate::dice::ast::{Comment, Expr};
use crate::dice::error::{Cause, Error};
use crate::dice::limits::MAX_DEPTH;
use crate::i18n::fold;

/// A name, and the formula that it stands for.
type Saved = (String, String);

/// Whether a saved roll could not go by this name, because typing it would mean something else.
pub(crate) fn is_reserved(name: &str) -> bool {
    let name = name.trim();
    let saved = [(name.to_owned(), "1d2".to_owned())];
    let reaches = |typed: &str| {
        let found =
            Formula::parse_with(typed, &ParseOptions { saved: &saved, ..Default::default() });
        found.is_ok_and(|formula| formula.parts.iter().all(|part| part.comment() == Some(name)))
            && typed.parse::<Formula>().is_err()
    };
    let is_keyword =
        |word| meaning(word).is_some_and(|word| word.is_keyword() || word == Meaning::Target);
    let start = Cursor::new(name, 0);
    name.split_whitespace().all(is_keyword)
        || start.sees_dice()
        || start.past(|c| c != ';').peek().is_some()
        || !reaches(name)
        || !reaches(&format!("2x {name}+1 adv"))
}

impl<'t> Parser<'t> {
    /// The longest saved name that starts at `start`, and the place after it.
    pub(super) fn saved_name(&self, start: Cursor<'t>) -> Option<(&'t Saved, Cursor<'t>)> {
        let names: Vec<_> = self.saved.iter().map(|saved| (fold(&saved.0), saved)).collect();
        let longest = names.iter().map(|(name, _)| name.len()).max()?;
        let mut found = None;
        let mut end = start;
        while !end.ends_part() {
            let after_space = end.sees_space();
            let after_letter = end.sees(char::is_alphanumeric);
            end.bump();
            if after_space || (after_letter && end.sees(char::is_alphanumeric)) {
                continue;
            }
            let typed = fold(self.slice(start.at()..end.at()));
            if typed.len() > longest {
                break;
            }
            // An accent typed as a character of its own still belongs to the word.
            let accented = end.sees(unicode_normalization::char::is_combining_mark);
            if let Some((_, saved)) = names.iter().find(|(name, _)| !accented && *name == typed) {
                found = Some((*saved, end));
            }
        }
        found
    }

    /// Reads what follows a saved name, and adds the saved roll's parts to `drafts`.
    pub(super) fn expand(
        &mut self,
        (name, formula): &Saved,
        repeat: usize,
        drafts: &mut Vec<Draft>,
    ) -> Result<(), Error> {
        let span = self.part_start..self.cursor.at();
        let mut inner = Parser::new(formula, &[]);
        let mut parts = inner.drafts().map_err(|error| error.cause().at(span.clone()))?;
        self.secret |= inner.secret;
        let Some(first) = parts.first_mut() else { return Err(Cause::Empty.at(span)) };

        let mut expr = std::mem::replace(&mut first.expr, Expr::Number(0));
        if expr.is_sum() && self.sees_product() {
            if inner.deepest == MAX_DEPTH {
                return Err(Cause::TooDeep.at(span));
            }
            expr = Expr::Nested(Box::new(expr));
        }
        first.expr = self.arithmetic_after(expr)?;
        let (keywords, typed) = self.tail(&first.expr)?;

        share_keywords(&mut parts, keywords);
        for (index, part) in parts.iter_mut().enumerate() {
            part.repeat = part.repeat.saturating_mul(repeat);
            part.comment.typed = false;
            if !typed.is_empty() && (index == 0 || part.comment.text.is_empty()) {
                part.comment = Comment { text: typed.clone(), typed: true };
            } else if part.comment.text.is_empty() {
                name.trim().clone_into(&mut part.comment.text);
            }
        }
        drafts.append(&mut parts);
        Ok(())
    }

    /// Offers the saved name that is nearest to the words at `start`, if one is near.
    pub(super) fn nearest_name(&self, start: Cursor) -> Option<String> {
        let words = self.slice(start.at()..start.past(|c| !"+;#".contains(c)).at());
        let candidates = self.saved.iter().filter_map(|(name, _)| {
            let last = words.split_whitespace().take(name.split_whitespace().count()).last()?;
            let end = last.as_ptr().addr() - words.as_ptr().addr() + last.len();
            let typed: String = fold(&words[..end]).chars().take(100).collect();
            let folded = fold(name);
            let distance = strsim::osa_distance(&typed, &folded);
            let near = distance <= folded.chars().count().div_ceil(3)
                || (typed.chars().count() >= 3 && folded.starts_with(&typed));
            near.then_some((distance, name, end))
        });
        let (_, name, end) = candidates.min()?;
        Some(self.respell(start.at()..start.at() + end, name))
    }
}
