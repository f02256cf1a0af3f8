//! Writes out how a total was reached: `[8, 1, 1] + 2`.

use super::ast::{Count, Dice, Expr, Operator, Tally};
use super::eval::{Plan, Replay, Twice, throws_in};
use super::pool::{Critical, Die, Throw, whole_dice};
use super::print::push_number;
use super::result::RollResult;
use crate::i18n::{Style, Text};

pub(super) struct Working<'a> {
    out: &'a mut String,
    dice: &'a [Die],
    /// Written before and after what was discarded.
    strike: char,
    /// Whether what is being written is inside such marks already.
    struck: bool,
    /// How many more dice may be shown.
    room: usize,
    /// Dice have been left out, so the next term is written as `…`.
    cut: bool,
    /// That `…` has been written, and nothing follows it.
    ended: bool,
    has_labels: bool,
}

impl<'a> Working<'a> {
    fn new(result: &'a RollResult, out: &'a mut String) -> Self {
        Self {
            out,
            dice: &result.dice,
            strike: '~',
            struck: false,
            room: usize::MAX,
            cut: false,
            ended: false,
            has_labels: true,
        }
    }

    pub fn plain(result: &'a RollResult, out: &'a mut String) {
        Self::new(result, out).write(result);
    }

    pub fn styled(result: &RollResult, max_dice: usize) -> Text {
        // The only typed text here is labels, which hold no control characters.
        const STRIKE: char = '\0';
        let mut out = String::new();
        // In a reply, the formula beside it already shows a label that stands alone.
        let has_labels = result.part.expr.labels().len() > 1;
        let plain = Working::new(result, &mut out);
        Working { strike: STRIKE, room: max_dice, has_labels, ..plain }.write(result);
        let styles = [Style::Plain, Style::Struck].into_iter().cycle();
        let runs = out.split(STRIKE).zip(styles).filter(|(run, _)| !run.is_empty());
        runs.fold(Text::default(), |text, (run, style)| {
            text.then(Text::styled(style, run.to_owned()))
        })
    }

    fn write(mut self, result: &RollResult) {
        let expr = &result.part.expr;
        if !result.was_rolled() {
            self.text("—");
        } else if result.plan.twice == Twice::Everything {
            self.both(!result.second_kept, " | ", |working, second| {
                working.expr(expr, &mut result.replay(second));
            });
        } else {
            self.expr(expr, &mut result.replay(result.second_kept));
        }
    }

    #[inline]
    fn text(&mut self, text: &str) {
        if !self.ended {
            self.out.push_str(text);
        }
    }

    fn strike_if(&mut self, discarded: bool, write: impl FnOnce(&mut Self)) {
        if !discarded || self.struck || self.ended {
            return write(self);
        }
        self.out.push(self.strike);
        self.struck = true;
        write(self);
        self.struck = false;
        self.out.push(self.strike);
    }

    /// Writes the two rolls of advantage in order. If room is short, each gets half of it.
    fn both(&mut self, first_kept: bool, between: &str, write: impl Fn(&mut Self, bool)) {
        let held_back = self.room / 2;
        let cut = self.cut;
        self.room -= held_back;
        let ended = self.ended;
        self.strike_if(!first_kept, |working| write(working, false));
        self.room += held_back;
        self.cut = cut;
        self.ended = ended;
        self.text(between);
        self.strike_if(first_kept, |working| write(working, true));
    }

    fn expr(&mut self, expr: &Expr, replay: &mut Replay) {
        match expr {
            Expr::Number(number) if !self.ended => push_number(self.out, *number),
            Expr::Number(_) => {}
            Expr::Dice(dice) => self.term(dice, replay),
            Expr::Negate(inner) => {
                self.text("-");
                self.expr(inner, replay);
            }
            Expr::Chain(steps) => {
                for (index, (operator, step)) in steps.iter().enumerate() {
                    match operator {
                        _ if index == 0 => {}
                        Operator::Add => self.text(" + "),
                        Operator::Subtract => self.text(" - "),
                        Operator::Multiply => self.text(" × "),
                        Operator::Divide | Operator::DivideUp => self.text(" ÷ "),
                        Operator::Remainder => self.text(" % "),
                    }
                    self.expr(step, replay);
                }
            }
            Expr::Call(function, arguments) => {
                self.text(function.name());
                self.members(["(", ")"], arguments, replay.counted_members(expr), replay);
            }
            Expr::Group(members, _) => {
                self.members(["{", "}"], members, replay.counted_members(expr), replay);
            }
            Expr::Nested(inner) => {
                self.members(["(", ")"], std::slice::from_ref(inner), None, replay);
            }
            Expr::Labelled(inner, label) => {
                self.expr(inner, replay);
                if self.has_labels {
                    self.text(" ");
                    self.text(label);
                }
            }
        }
    }

    fn members(
        &mut self,
        [open, close]: [&str; 2],
        members: &[Expr],
        counted: Option<Vec<usize>>,
        replay: &mut Replay,
    ) {
        self.text(open);
        for (index, member) in members.iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            let discarded = counted.as_ref().is_some_and(|counted| !counted.contains(&index));
            self.strike_if(discarded, |working| working.expr(member, replay));
        }
        self.text(close);
    }

    fn term(&mut self, dice: &Dice, replay: &mut Replay) {
        let throws = replay.take_term(dice);
        if self.cut {
            self.text("…");
            self.ended = true;
        } else if let Some(discarded) = throws.discarded {
            let second_kept = replay.second;
            self.both(!second_kept, " ", |working, second| {
                working.roll(dice, if second == second_kept { throws.kept } else { discarded });
            });
        } else {
            self.roll(dice, throws.kept);
        }
    }

    /// One roll of a term. The two throws of a critical hit share their brackets if they can.
    fn roll(&mut self, dice: &Dice, throws: &[Throw]) {
        let Count::Computed(count) = &dice.count else {
            return self.pool(throws, dice.tally);
        };
        let per_throw = throws_in(dice);
        let doubled = throws.len() > per_throw;
        if doubled {
            self.text("(");
        }
        for (index, throws) in throws.chunks(per_throw).enumerate() {
            if index > 0 {
                self.text(" + ");
            }
            let mut replay = Replay { throws, plan: Plan::default(), second: false };
            self.members(["(", ")"], std::slice::from_ref(count), None, &mut replay);
            if !self.ended {
                dice.sides.print(self.out);
                self.text(" ");
                self.pool(replay.throws, dice.tally);
            }
        }
        if doubled {
            self.text(")");
        }
    }

    fn pool(&mut self, throws: &[Throw], tally: Option<Tally>) {
        let (Some(first), Some(last)) = (throws.first(), throws.last()) else { return };
        self.out.push('[');
        for (index, faces) in whole_dice(&self.dice[first.dice.start..last.dice.end]).enumerate() {
            if index > 0 {
                self.out.push_str(", ");
            }
            if self.room == 0 {
                self.out.push('…');
                self.cut = true;
                break;
            }
            self.strike_if(faces[0].discarded, |working| working.die(faces, tally));
        }
        self.out.push(']');
    }

    /// `5`, `6!+6!+2` when compounded, `1→2` when bounded, `8✓` when counted.
    #[inline]
    fn die(&mut self, faces: &[Die], tally: Option<Tally>) {
        let [die, compounded @ ..] = faces else { return };
        let out = &mut *self.out;
        let fits = faces.len() <= self.room;
        let mut shown = if fits { die.face.into() } else { die.value };
        self.room -= if fits { faces.len() } else { 1 };
        push_number(out, shown);
        if die.exploded {
            out.push('!');
        }
        let extras = if fits { compounded } else { &[] };
        for extra in extras {
            if extra.value >= 0 {
                out.push('+');
            }
            push_number(out, extra.value);
            if extra.exploded {
                out.push('!');
            }
            shown += extra.value;
        }
        if shown != die.value {
            out.push('→');
            push_number(out, die.value);
        }
        match die.critical {
            Some(Critical::Success) => out.push('▲'),
            Some(Critical::Failure) => out.push('▼'),
            None => {}
        }
        if die.discarded {
            return;
        }
        match tally.map(|tally| tally.score(die.value)) {
            Some(1) => out.push('✓'),
            Some(-1) => out.push('✗'),
            _ => {}
        }
    }
}
