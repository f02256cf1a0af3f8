//! The one spelling of each formula, which parses back to the same tree.

use std::fmt;

use super::ast::{
    Condition, Count, Dice, Explosion, Expr, Function, Modifier, Operator, Part, Selection, Sides,
};
use super::formula::Audience;
use super::parse::opens_as_roll;
use super::{Formula, RollType};

/// Appends a number. Most of a roll's text is small numbers, for which `write!` is slow.
#[inline(always)]
pub(super) fn push_number(out: &mut String, number: i64) {
    match number {
        0..10 => out.push(last_digit(number as u64)),
        _ => push_long_number(out, number),
    }
}

fn push_long_number(out: &mut String, number: i64) {
    if number < 0 {
        out.push('-');
    }
    let size = number.unsigned_abs();
    if size >= 10 {
        push_number(out, (size / 10) as i64);
    }
    out.push(last_digit(size));
}

fn last_digit(number: u64) -> char {
    char::from(b'0' + (number % 10) as u8)
}

#[inline]
fn push_numbered(out: &mut String, name: &str, number: i64) {
    out.push_str(name);
    push_number(out, number);
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut out = String::new();
        for (index, part) in self.parts.iter().enumerate() {
            if index > 0 {
                out.push_str("; ");
            }
            if part.repeat > 1 {
                push_number(&mut out, part.repeat as i64);
                out.push_str("x ");
            }
            part.print_formula(&mut out);
            // The two cancel, and leave the parser no attack without a mode to move one to.
            if self.would_take_damages_mode(index) {
                out.push_str(" adv dis");
            }
            if index == 0 {
                out.push_str(self.audience.keyword());
            }
            part.print_comment(&mut out);
        }
        f.write_str(&out)
    }
}

impl Formula {
    /// Whether the parser would move an `adv` or a `dis` from this attack's damage to the attack.
    fn would_take_damages_mode(&self, attack: usize) -> bool {
        let roll = &self.parts[attack];
        if roll.mode != RollType::Normal || roll.is_preset() {
            return false;
        }
        self.parts.iter().enumerate().skip(attack + 1).any(|(at, damage)| {
            damage.mode != RollType::Normal
                && self.attack_of(at) == Some(attack)
                && damage.is_typed_damage()
        })
    }
}

impl Audience {
    /// With a space in front.
    fn keyword(self) -> &'static str {
        match self {
            Self::Everyone => "",
            Self::Roller => " secret",
            Self::GameMaster => " blind",
        }
    }
}

impl Part {
    /// Writes the arithmetic and its keywords.
    pub(super) fn print_formula(&self, out: &mut String) {
        if let Some(preset) = &self.preset {
            return out.push_str(&preset.0.to_string());
        }
        self.expr.print(out, false);
        out.push_str(match self.mode {
            RollType::Normal => "",
            RollType::Advantage => " adv",
            RollType::Disadvantage => " dis",
        });
        if self.crit {
            out.push_str(" crit");
        }
        if let Some(ac) = self.ac() {
            push_numbered(out, " ac ", ac);
        } else if let Some(target) = self.target {
            out.push_str(&target.as_target(self.expr.could_count(target)));
        }
    }

    fn print_comment(&self, out: &mut String) {
        let Some(comment) = self.comment() else { return };
        // `2 # d6` would be read as two rolls of a d6.
        let would_repeat =
            !self.is_preset() && matches!(self.expr, Expr::Number(_)) && opens_as_roll(comment);
        out.push_str(if would_repeat { " ! " } else { " # " });
        out.push_str(comment);
    }
}

impl Expr {
    fn print(&self, out: &mut String, in_ceil: bool) {
        match self {
            Self::Number(number) => push_number(out, *number),
            Self::Dice(dice) => dice.print(out, in_ceil),
            Self::Negate(inner) => {
                out.push('-');
                inner.print(out, in_ceil);
            }
            Self::Chain(steps) => {
                for (index, (operator, step)) in steps.iter().enumerate() {
                    match operator {
                        _ if index == 0 => {}
                        Operator::Add => out.push('+'),
                        Operator::Subtract => out.push('-'),
                        Operator::Multiply => out.push('*'),
                        Operator::Divide if in_ceil => out.push_str("//"),
                        Operator::Divide | Operator::DivideUp => out.push('/'),
                        Operator::Remainder => out.push('%'),
                    }
                    step.print(out, in_ceil);
                }
            }
            Self::Call(function, arguments) => {
                let in_ceil = match function {
                    Function::Ceil => true,
                    Function::Floor => false,
                    Function::Abs | Function::Min | Function::Max => in_ceil,
                };
                out.push_str(function.name());
                print_members(out, ['(', ')'], arguments, in_ceil);
            }
            Self::Group(members, selections) => {
                print_members(out, ['{', '}'], members, in_ceil);
                selections.iter().for_each(|selection| selection.print(out));
            }
            Self::Nested(inner) => {
                print_members(out, ['(', ')'], std::slice::from_ref(inner), in_ceil);
            }
            Self::Labelled(inner, label) => {
                inner.print(out, in_ceil);
                out.extend(["[", label, "]"]);
            }
        }
    }
}

fn print_members(out: &mut String, [open, close]: [char; 2], members: &[Expr], in_ceil: bool) {
    out.push(open);
    for (index, member) in members.iter().enumerate() {
        if index > 0 {
            out.push_str(", ");
        }
        member.print(out, in_ceil);
    }
    out.push(close);
}

impl Function {
    pub fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Ceil => "ceil",
            Self::Abs => "abs",
            Self::Min => "min",
            Self::Max => "max",
        }
    }
}

impl Sides {
    pub fn print(self, out: &mut String) {
        match self {
            Self::Numbered(sides) => push_numbered(out, "d", sides.into()),
            Self::Fate => out.push_str("dF"),
        }
    }
}

impl Dice {
    fn print(&self, out: &mut String, in_ceil: bool) {
        match &self.count {
            Count::Fixed(count) => push_number(out, (*count).into()),
            Count::Computed(count) => {
                print_members(out, ['(', ')'], std::slice::from_ref(count), in_ceil);
            }
        }
        self.sides.print(out);
        for (index, modifier) in self.modifiers.iter().enumerate() {
            match *modifier {
                Modifier::Select(selection) => selection.print(out),
                Modifier::Explode(explosion, on) => {
                    let name = match explosion {
                        Explosion::Separate => "!",
                        Explosion::Compound => "!!",
                        Explosion::Penetrate => "!p",
                    };
                    // A number keeps two explosions from reading as `!!`.
                    let twice =
                        matches!(self.modifiers.get(index + 1), Some(Modifier::Explode(..)));
                    if on == Condition::Exactly(self.sides.highest()) && !twice {
                        out.push_str(name);
                    } else {
                        on.print(out, name);
                    }
                }
                Modifier::RerollOnce(on) => on.print(out, "ro"),
                Modifier::RerollAlways(on) => on.print(out, "rr"),
                Modifier::RaiseTo(bound) => push_numbered(out, "min", bound),
                Modifier::LowerTo(bound) => push_numbered(out, "max", bound),
                Modifier::CriticalSuccess(on) => on.print(out, "cs"),
                Modifier::CriticalFailure(on) => on.print(out, "cf"),
            }
        }
        if let Some(tally) = self.tally {
            out.push_str(&tally.success.as_tally());
            match tally.failure {
                Some(Condition::AtMost(most @ 0..)) => push_numbered(out, "f", most),
                Some(other) => other.print_compared(out, "f"),
                None => {}
            }
        }
    }
}

impl Selection {
    fn print(self, out: &mut String) {
        let (name, count) = match self {
            Self::KeepHighest(count) => ("kh", count),
            Self::KeepLowest(count) => ("kl", count),
            Self::KeepMiddle(count) => ("km", count),
            Self::DropHighest(count) => ("dh", count),
            Self::DropLowest(count) => ("dl", count),
        };
        push_numbered(out, name, count.into());
    }
}

impl Condition {
    fn sign_and_number(self) -> (&'static str, i64) {
        match self {
            Self::Exactly(number) => ("=", number),
            Self::AtLeast(number) => (">=", number),
            Self::AtMost(number) => ("<=", number),
        }
    }

    /// Writes it after a modifier whose bare number means that very face.
    fn print(self, out: &mut String, name: &str) {
        match self {
            Self::Exactly(face @ 0..) => push_numbered(out, name, face),
            _ => self.print_compared(out, name),
        }
    }

    fn print_compared(self, out: &mut String, name: &str) {
        let (sign, number) = self.sign_and_number();
        out.push_str(name);
        push_numbered(out, sign, number);
    }

    pub fn as_tally(self) -> String {
        let mut out = String::new();
        match self {
            Self::AtLeast(least @ 0..) => push_numbered(&mut out, "t", least),
            Self::AtMost(most @ 0..) => push_numbered(&mut out, "tl", most),
            _ => self.print_compared(&mut out, "t"),
        }
        out
    }

    /// With a space in front. After a pool, only `vs` makes plain that the total is meant.
    pub fn as_target(self, after_pool: bool) -> String {
        match self.sign_and_number() {
            (">=", number) => format!(" vs {number}"),
            (sign, number) if after_pool => format!(" vs {sign} {number}"),
            (sign, number) => format!(" {sign} {number}"),
        }
    }
}
