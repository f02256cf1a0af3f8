//! Foundry's formulas, such as `(@prof)d6 + max(1, @abilities.wis.mod)`, worked out up to their dice.

use crate::rules::import::json::whole;
use crate::rules::terms::DAMAGE_TYPES;

const MAX_LENGTH: usize = 300;
/// Of what one `@` path stands for.
const MAX_SUBSTITUTE: usize = 30;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sum(pub Vec<Term>);

#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    pub amount: Amount,
    /// From a label, as in `1d8[radiant]`.
    pub damage_type: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Amount {
    Number(f64),
    /// `dice` is in our notation.
    Dice {
        dice: String,
        is_subtracted: bool,
    },
}

impl Sum {
    fn of(amount: Amount) -> Self {
        Self(vec![Term { amount, damage_type: None }])
    }

    pub fn has_dice(&self) -> bool {
        self.0.iter().any(|term| matches!(term.amount, Amount::Dice { .. }))
    }

    /// The total, unless it needs a roll.
    pub fn plain(&self) -> Option<f64> {
        if self.has_dice() { None } else { Some(self.number()) }
    }

    /// The total of all but the dice, rounded down.
    pub fn whole(&self) -> i32 {
        whole(self.number()).unwrap_or(0)
    }

    fn number(&self) -> f64 {
        let number = |term: &Term| match term.amount {
            Amount::Number(number) => number,
            Amount::Dice { .. } => 0.0,
        };
        self.0.iter().map(number).sum()
    }

    /// Gives a type to the terms that have none.
    pub fn label(&mut self, damage_type: Option<&'static str>) {
        for term in &mut self.0 {
            term.damage_type = term.damage_type.or(damage_type);
        }
    }

    fn negate(&mut self) {
        for term in &mut self.0 {
            match &mut term.amount {
                Amount::Number(number) => *number = -*number,
                Amount::Dice { is_subtracted, .. } => *is_subtracted = !*is_subtracted,
            }
        }
    }
}

/// `None` if any part is not understood. `look_up` gives the text for the path after an `@`.
pub fn evaluate(formula: &str, look_up: impl Fn(&str) -> Option<String>) -> Option<Sum> {
    if formula.len() > MAX_LENGTH {
        return None;
    }
    let is_digit = |c: char| c.is_ascii_digit();
    let mut pieces = formula.split('@');
    let mut text = pieces.next()?.to_owned();
    for piece in pieces {
        let end = piece.find(|c: char| !c.is_ascii_alphanumeric() && !"._-".contains(c));
        let (path, rest) = piece.split_at(end.unwrap_or(piece.len()));
        let found = look_up(path)?;
        // `2@dice` would become `21d8` if the path stands for `1d8`, which its author did not mean.
        let joins_numbers = text.ends_with(is_digit) && found.starts_with(is_digit);
        if joins_numbers || found.len() > MAX_SUBSTITUTE {
            return None;
        }
        text.extend([&found, rest]);
    }
    if text.trim().is_empty() {
        return Some(Sum::default());
    }
    let mut rest = Rest(&text);
    let sum = rest.sum()?;
    let is_whole = rest.0.trim().is_empty() && sum.number().is_finite();
    is_whole.then_some(sum)
}

/// The text that is still to be read.
struct Rest<'a>(&'a str);

impl<'a> Rest<'a> {
    fn take(&mut self, start: char) -> bool {
        let Some(rest) = self.0.trim_start().strip_prefix(start) else { return false };
        self.0 = rest;
        true
    }

    fn take_while(&mut self, fits: impl Fn(char) -> bool) -> &'a str {
        let text = self.0.trim_start();
        self.0 = text.trim_start_matches(fits);
        &text[..text.len() - self.0.len()]
    }

    fn sum(&mut self) -> Option<Sum> {
        let mut sum = self.product()?;
        while self.0.trim_start().starts_with(['+', '-']) {
            sum.0.extend(self.product()?.0);
        }
        Some(sum)
    }

    fn product(&mut self) -> Option<Sum> {
        let mut product = self.signed()?;
        while self.0.trim_start().starts_with(['*', '/']) {
            let operator = self.take_while(|c| c == '*' || c == '/');
            let factor = self.signed()?;
            let number = match operator {
                "*" => product.plain()? * factor.plain()?,
                "/" => product.plain()? / factor.plain()?,
                _ => return None,
            };
            let label = product.0.iter().chain(&factor.0).find_map(|term| term.damage_type);
            product = Sum::of(Amount::Number(number));
            product.label(label);
        }
        Some(product)
    }

    fn signed(&mut self) -> Option<Sum> {
        let signs = self.take_while(|c| "+- ".contains(c));
        let mut value = self.dice()?;
        if self.take('[') {
            let (label, rest) = self.0.split_once(']')?;
            self.0 = rest;
            value.label(DAMAGE_TYPES.find(label));
        }
        if signs.matches('-').count() % 2 == 1 {
            value.negate();
        }
        Some(value)
    }

    fn dice(&mut self) -> Option<Sum> {
        let has_count = !self.0.starts_with(['d', 'D']);
        let count = if has_count { self.atom()? } else { Sum::of(Amount::Number(1.0)) };
        if !self.take('d') && !self.take('D') {
            return Some(count);
        }
        let count = whole(count.plain()?)?;
        let sides = whole(self.atom()?.plain()?)?;
        let mut dice = format!("{count}d{sides}");
        while self.0.starts_with(|c: char| c.is_ascii_alphabetic()) {
            dice += &self.modifier()?;
        }
        if count <= 0 {
            return Some(Sum::default());
        }
        Some(Sum::of(Amount::Dice { dice, is_subtracted: false }))
    }

    /// One modifier of dice, in our notation.
    fn modifier(&mut self) -> Option<String> {
        let name = match self.take_while(|c| c.is_ascii_alphabetic()) {
            "r" => "ro",
            "x" => "!",
            "k" => "kh",
            "d" => "dl",
            same @ ("rr" | "kh" | "kl" | "dh" | "dl" | "min" | "max") => same,
            _ => return None,
        };
        let comparison = self.take_while(|c| "<>=".contains(c));
        Some([name, comparison, self.take_while(|c| c.is_ascii_digit())].concat())
    }

    fn atom(&mut self) -> Option<Sum> {
        if let Ok(number) = self.take_while(|c| c.is_ascii_digit() || c == '.').parse() {
            return Some(Sum::of(Amount::Number(number)));
        }
        let function = self.take_while(|c| c.is_ascii_alphabetic());
        if !self.take('(') {
            return None;
        }
        let mut arguments = vec![self.sum()?];
        while self.take(',') {
            arguments.push(self.sum()?);
        }
        if !self.take(')') {
            return None;
        }
        if function.is_empty() && arguments.len() == 1 {
            return arguments.pop();
        }
        let numbers: Vec<_> = arguments.iter().map(Sum::plain).collect::<Option<_>>()?;
        Some(Sum::of(Amount::Number(match (function, &numbers[..]) {
            ("floor", [number]) => number.floor(),
            ("ceil", [number]) => number.ceil(),
            ("round", [number]) => number.round(),
            ("abs", [number]) => number.abs(),
            ("max", _) => numbers.into_iter().reduce(f64::max)?,
            ("min", _) => numbers.into_iter().reduce(f64::min)?,
            _ => return None,
        })))
    }
}
