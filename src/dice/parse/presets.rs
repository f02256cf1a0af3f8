//! Hands a part to the reader of presets, and reads the words that it leaves.

use super::cursor::{Cursor, without_lookalikes};
use super::tail::Keywords;
use super::{Draft, Parser};
use crate::dice::ast::Expr;
use crate::dice::error::{Cause, Error};
use crate::dice::limits::MAX_RESULTS;
use crate::dice::preset::{PresetReader, SharedPreset};

impl Parser<'_> {
    /// Reads the part at the cursor as a preset. `None` if it is none.
    pub(super) fn preset(&mut self, repeat: usize) -> Option<Result<Draft, Error>> {
        let start = self.cursor;
        if let Some(found) = self.preset_after("", repeat) {
            return Some(found);
        }
        // A bare number in front repeats it: `3 fitd2`.
        let mut after = start;
        let times = usize::try_from(after.digits()?).ok()?;
        if repeat > 1 || !after.sees_space() || !(1..=MAX_RESULTS).contains(&times) {
            return None;
        }
        self.cursor = after.past_spaces();
        let found = self.preset_after("", times);
        if found.is_none() {
            self.cursor = start;
        }
        found
    }

    /// As [`Parser::preset`], as if `opening` stood before the cursor.
    pub(super) fn preset_after(
        &mut self,
        opening: &str,
        repeat: usize,
    ) -> Option<Result<Draft, Error>> {
        let start = self.cursor;
        let marks = |at: Cursor| at.sees_space() && at.next().peek() == Some('!');
        let mut end = start;
        while !end.ends_part() && end.peek() != Some('#') && !marks(end) {
            end.bump();
        }
        let typed = without_lookalikes(self.slice(start.at()..end.at()));
        let refusal = |usage| Error::from(Cause::Usage(usage));
        let (preset, words) = match (self.presets?)(format!("{opening} {typed}").trim())? {
            Ok(read) => read,
            Err(usage) => return Some(Err(refusal(usage))),
        };
        self.cursor = end.past_spaces();
        let marked = self.marked_comment().map(|span| self.slice(span).trim()).unwrap_or_default();

        let words = format!(" {words}");
        let mut inner = Parser::new(&words, &[]);
        inner.cursor = Cursor::new(&words, 0);
        let (keywords, comment) = match inner.tail(&Expr::Number(0)) {
            Ok(tail) => tail,
            Err(error) if error.cause() == Cause::NotSecret => {
                return Some(Err(error.cause().into()));
            }
            Err(_) => return Some(Err(refusal(preset.usage()))),
        };
        self.audience = self.audience.max(inner.audience);
        let draft =
            Draft::new(Expr::Number(0), repeat, format!("{comment} {marked}").trim().into());
        Some(Ok(Draft { keywords, preset: Some(SharedPreset(preset)), ..draft }))
    }
}

impl Draft {
    /// Gives a preset the keywords that came from elsewhere. Each game has its own use for them.
    pub(super) fn hand_keywords_to_preset(&mut self, read: PresetReader) -> Result<(), Error> {
        let Some(SharedPreset(preset)) = &mut self.preset else { return Ok(()) };
        let Keywords { advantage, disadvantage, crit, target, .. } =
            std::mem::take(&mut self.keywords);
        let mut words = String::new();
        for (is_given, word) in [(advantage, " adv"), (disadvantage, " dis"), (crit, " crit")] {
            if is_given {
                words.push_str(word);
            }
        }
        words.extend(target.map(|target| target.as_target(true)));
        match read(&format!("{preset}{words}")) {
            Some(Ok((with, left))) if left.is_empty() => *preset = with,
            _ => return Err(Cause::Usage(preset.usage()).into()),
        }
        Ok(())
    }
}
