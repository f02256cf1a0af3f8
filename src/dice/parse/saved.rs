//! Saved rolls: finding a name, and laying what follows it over the roll that it stands for.

use super::cursor::Cursor;
use super::tail::Keywords;
use super::words::{Meaning, is_damage_type, meaning};
use super::{Dialect, Draft, ParseOptions, Parser, share_keywords};
use crate::dice::Formula;
use crate::dice::ast::{Expr, Operator};
use crate::dice::attack::{is_typed, join, label_end};
use crate::dice::error::{Cause, Error};
use crate::dice::formula::Audience;
use crate::dice::limits::MAX_DEPTH;
use crate::dice::offer::Offer;
use crate::i18n::fold;

/// A name, and the formula that it stands for.
type Saved = (String, String);

/// A saved roll that is added to another.
struct Rider {
    name: String,
    draft: Draft,
    audience: Audience,
}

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
        let mut inner = Parser { presets: self.presets, ..Parser::new(formula, &[]) };
        let mut parts = inner.drafts().map_err(|error| error.cause().at(span.clone()))?;
        self.audience = self.audience.max(inner.audience);
        parts.iter_mut().for_each(|part| part.comment.saved = Some(name.trim().to_owned()));
        let Some(first) = parts.first_mut() else { return Err(Cause::Empty.at(span)) };
        let preset = first.preset.as_ref().map(|preset| preset.0.to_string());
        let (keywords, typed) = match preset.and_then(|preset| self.preset_after(&preset, 1)) {
            Some(more) => {
                let Draft { preset, keywords, comment, .. } = more?;
                first.preset = preset;
                (keywords, comment.text)
            }
            None => {
                if first.expr.is_sum() && self.sees_product() {
                    if inner.deepest == MAX_DEPTH {
                        return Err(Cause::TooDeep.at(span));
                    }
                    first.expr = Expr::Nested(Box::new(first.expr.take()));
                }
                first.expr = self.product_after(first.expr.take())?;
                self.after_name(&mut parts)?
            }
        };
        share_keywords(&mut parts, keywords);
        for (index, part) in parts.iter_mut().enumerate() {
            part.repeat = part.repeat.saturating_mul(repeat);
            let comment = &mut part.comment;
            comment.typed = !typed.is_empty() && (index == 0 || comment.text.is_empty());
            if comment.typed {
                comment.text.clone_from(&typed);
            } else if comment.text.is_empty() {
                comment.text = comment.saved.clone().unwrap_or_default();
            }
        }
        drafts.append(&mut parts);
        Ok(())
    }

    /// Adds the arithmetic and the riders that follow a name, and gives the keywords and the comment.
    fn after_name(&mut self, parts: &mut [Draft]) -> Result<(Keywords, String), Error> {
        let is_damage = |part: &Draft| !part.is_check() && part.keywords.target.is_none();
        let damage = if parts[0].expr.has_d20() { parts.iter().position(is_damage) } else { None };
        self.additions(parts, damage)?;
        let start = self.cursor.at();
        let (keywords, mut typed) = self.tail(&parts[0].expr)?;

        // A rider needs no `+` in `sword smite`. After a check its name is more likely a comment,
        // so there it is only offered.
        let takes_riders = damage.is_some() || is_typed(&parts[0].expr, &parts[0].comment.text);
        let words = self.slice(start..self.cursor.at());
        let unmarked = words.split(['#', '!']).next().unwrap_or_default();
        while let Some((rider, end)) = Parser::new(&typed, self.saved).rider(Cursor::new(&typed, 0))
            && unmarked.contains(&typed[..end])
        {
            if !takes_riders {
                let rest = words.replacen(&typed[..end], "", 1);
                let added = format!("+{} {}", &typed[..end], rest.trim());
                self.notes.offers.push(Offer::new(self.respell(start..self.cursor.at(), &added)));
                break;
            }
            self.add_rider(&mut parts[damage.unwrap_or(0)], rider);
            typed = typed[end..].trim_start_matches([' ', ',', '#']).to_owned();
        }
        Ok((keywords, typed))
    }

    /// Reads what is added to a saved roll. Riders and typed damage go to its `damage`, if it has
    /// any, and the rest to its first part.
    fn additions(&mut self, parts: &mut [Draft], damage: Option<usize>) -> Result<(), Error> {
        // These go to the first part, unless a label further on claims them as damage.
        let mut terms: Vec<(Operator, Expr)> = Vec::new();
        let mut after_damage = false;
        loop {
            if let Some(rider) = self.added_rider() {
                self.add_rider(&mut parts[damage.unwrap_or(0)], rider);
                continue;
            }
            let Some((operator, mut term)) = self.signed_term()? else { break };
            let Some(damage) = damage else {
                parts[0].expr.extend(operator, term);
                continue;
            };
            if operator == Operator::Add {
                self.label_with_type_word(&mut term);
            }
            if after_damage && !term.has_dice() && term.labels().is_empty() {
                parts[damage].expr.extend(operator, term);
                continue;
            }
            after_damage = is_typed(&term, "")
                || (self.dialect == Dialect::Other && adds_bare_dice(operator, &term));
            terms.push((operator, term));
            if after_damage {
                let Draft { expr, comment, .. } = &mut parts[damage];
                join(expr, &comment.text, take_last_damage(&mut terms), "");
            }
        }
        for (operator, term) in terms {
            if adds_bare_dice(operator, &term) {
                self.other_reading = Some("offer-to-the-damage");
            }
            parts[0].expr.extend(operator, term);
        }
        Ok(())
    }

    /// Reads `+smite`, if that is next.
    fn added_rider(&mut self) -> Option<Rider> {
        let sign = self.cursor.past_spaces();
        if sign.peek() != Some('+') {
            return None;
        }
        let (rider, end) = self.rider(sign.next().past_spaces())?;
        self.cursor.move_to(end);
        Some(rider)
    }

    /// Reads the `fire` of `+1d6 fire` as the term's label, if such a word is next.
    fn label_with_type_word(&mut self, term: &mut Expr) {
        let span = self.cursor.past_spaces().token();
        let word = self.slice(span.clone());
        if term.labels().is_empty() && is_damage_type(word) {
            label_end(term, Some(word));
            self.cursor.move_to(span.end);
        }
    }

    /// The saved roll named at `start` and where its name ends, if it is one result without a d20.
    fn rider(&self, start: Cursor<'t>) -> Option<(Rider, usize)> {
        let ((name, formula), end) = self.saved_name(start)?;
        let mut inner = Parser::new(formula, &[]);
        let [draft] = <[Draft; 1]>::try_from(inner.drafts().ok()?).ok()?;
        let Draft { expr, keywords, repeat, .. } = &draft;
        let is_plain = !keywords.has_mode() && !keywords.crit && keywords.target.is_none();
        if !is_plain || *repeat > 1 || expr.has_d20() {
            return None;
        }
        Some((Rider { name: name.trim().to_owned(), draft, audience: inner.audience }, end.at()))
    }

    fn add_rider(&mut self, Draft { expr, comment, .. }: &mut Draft, rider: Rider) {
        join(expr, &comment.text, rider.draft.expr, &rider.draft.comment.text);
        comment.saved.get_or_insert_default().extend([" + ", &rider.name]);
        self.audience = self.audience.max(rider.audience);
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

/// Such dice could be meant for an attack's roll or for its damage.
fn adds_bare_dice(operator: Operator, term: &Expr) -> bool {
    operator == Operator::Add && term.has_dice() && term.labels().is_empty()
}

/// Takes the terms from the last dice on, as one sum: the label of `2d8+3[radiant]` covers its
/// dice. `terms` is not empty.
fn take_last_damage(terms: &mut Vec<(Operator, Expr)>) -> Expr {
    let dice = terms.iter().rposition(|(_, term)| term.has_dice());
    let mut taken = terms.split_off(dice.unwrap_or(terms.len() - 1));
    let mut sum = match taken.remove(0) {
        (Operator::Add, first) => first,
        (_, first) => Expr::Negate(Box::new(first)),
    };
    for (operator, term) in taken {
        sum.extend(operator, term);
    }
    sum
}
