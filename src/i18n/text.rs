//! Text tagged by meaning. It holds no markup, so what users typed can never become any.

use std::borrow::Cow;

use fluent_bundle::{FluentArgs, FluentValue};
use serde::{Deserialize, Serialize};

use super::Locale;

/// A catalogue entry with its variables: `msg!("saved-full", most = 100)`.
macro_rules! msg {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::i18n::Message::new($key)$(.with(stringify!($name), $value))*
    };
}
pub(crate) use msg;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    Plain,
    /// Kept for a roll's total.
    Bold,
    /// A die that was discarded, or a change that was undone.
    Struck,
    /// A formula or a command.
    Code,
    /// The text is a user's id, or a role's after a `&`.
    Mention,
    /// A message that this front end rendered earlier, to be shown again as it is.
    Rendered,
}

/// Worded text in one style.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub style: Style,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Piece {
    Literal(Style, Cow<'static, str>),
    Number(f64),
    Message(Message),
}

/// Literal text, numbers and catalogue entries, in no language yet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Text(Vec<Piece>);

/// A catalogue entry and its variables. In the entry, `backticks` mark code.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    key: Cow<'static, str>,
    variables: Vec<(Cow<'static, str>, Text)>,
}

impl Text {
    pub fn styled(style: Style, text: impl Into<Cow<'static, str>>) -> Self {
        Self(vec![Piece::Literal(style, text.into())])
    }

    pub fn code(text: impl Into<Cow<'static, str>>) -> Self {
        Self::styled(Style::Code, text)
    }

    pub fn join<T: Into<Self>>(items: impl IntoIterator<Item = T>, between: &'static str) -> Self {
        let mut joined = Self::default();
        for item in items {
            joined.push_after(between, item);
        }
        joined
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn push(&mut self, more: impl Into<Self>) {
        self.push_text(more.into());
    }

    fn push_text(&mut self, mut more: Self) {
        if self.is_empty() {
            *self = more;
        } else {
            self.0.append(&mut more.0);
        }
    }

    /// Appends `more`, with `between` in front unless one of the two sides is empty.
    pub fn push_after(&mut self, between: &'static str, more: impl Into<Self>) {
        let more = more.into();
        if !self.is_empty() && !more.is_empty() {
            self.0.push(Piece::Literal(Style::Plain, between.into()));
        }
        self.push_text(more);
    }

    #[must_use]
    pub fn then(mut self, more: impl Into<Self>) -> Self {
        self.push(more);
        self
    }

    /// Words the text. Neighbours of one style are merged, and no run is empty.
    pub fn runs(&self, locale: Locale) -> Vec<Run> {
        let mut runs = Vec::new();
        self.word(locale, Style::Plain, &mut |style, text| append(&mut runs, style, text));
        runs
    }

    /// Words the text and drops its styles.
    pub fn plain(&self, locale: Locale) -> String {
        let mut plain = String::new();
        self.word(locale, Style::Plain, &mut |_, text| plain.push_str(text));
        plain
    }

    fn word(&self, locale: Locale, around: Style, write: &mut dyn FnMut(Style, &str)) {
        for piece in &self.0 {
            match piece {
                Piece::Literal(Style::Plain, text) => write(around, text),
                Piece::Literal(style, text) => write(*style, text),
                Piece::Number(number) => write(around, &locale.decimal(number)),
                Piece::Message(message) => message.word(locale, around, write),
            }
        }
    }
}

fn append(runs: &mut Vec<Run>, style: Style, text: &str) {
    match runs.last_mut() {
        _ if text.is_empty() => {}
        Some(last) if last.style == style && style != Style::Mention => last.text.push_str(text),
        _ => runs.push(Run { style, text: text.to_owned() }),
    }
}

/// Fluent sees a private-use character in place of each variable but a whole number, so users'
/// text never passes through it and keeps its styles.
const FIRST_STAND_IN: u32 = 0xE000;

impl Message {
    pub fn new(key: impl Into<Cow<'static, str>>) -> Self {
        Self { key: key.into(), variables: Vec::new() }
    }

    #[must_use]
    pub fn with(mut self, name: &'static str, value: impl Into<Text>) -> Self {
        self.variables.push((name.into(), value.into()));
        self
    }

    pub fn plain(self, locale: Locale) -> String {
        Text::from(self).plain(locale)
    }

    fn word(&self, locale: Locale, around: Style, write: &mut dyn FnMut(Style, &str)) {
        let mut args = FluentArgs::with_capacity(self.variables.len());
        for ((name, value), stand_in) in self.variables.iter().zip(FIRST_STAND_IN..) {
            let value = match value.0[..] {
                [Piece::Number(number)] if number.fract() == 0.0 => FluentValue::from(number),
                _ => char::from_u32(stand_in).map(String::from).into(),
            };
            args.set(name.as_ref(), value);
        }
        let mut style = around;
        let entry = locale.format(&self.key, Some(&args));
        let mut written = 0;
        for (at, c) in entry.char_indices() {
            let variable = self.variable(c);
            if variable.is_none() && c != '`' {
                continue;
            }
            write(style, &entry[written..at]);
            written = at + c.len_utf8();
            match variable {
                Some(value) => value.word(locale, style, write),
                None if style == around => style = Style::Code,
                None => style = around,
            }
        }
        write(style, &entry[written..]);
    }

    fn variable(&self, stand_in: char) -> Option<&Text> {
        let index = u32::from(stand_in).checked_sub(FIRST_STAND_IN)?;
        self.variables.get(index as usize).map(|(_, value)| value)
    }
}

impl From<&'static str> for Text {
    fn from(text: &'static str) -> Self {
        Self::styled(Style::Plain, text)
    }
}

impl From<String> for Text {
    /// An empty one is no text, so that nothing is joined to it.
    fn from(text: String) -> Self {
        if text.is_empty() {
            return Self::default();
        }
        Self::styled(Style::Plain, text)
    }
}

impl From<Message> for Text {
    fn from(message: Message) -> Self {
        Self(vec![Piece::Message(message)])
    }
}

impl<T: Into<Text>> From<Option<T>> for Text {
    fn from(text: Option<T>) -> Self {
        text.map(Into::into).unwrap_or_default()
    }
}

/// Counts and measures. Pass a total that may exceed 2^53 as a string.
macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl From<$number> for Text {
            fn from(number: $number) -> Self {
                Self(vec![Piece::Number(number as f64)])
            }
        }
    )*};
}
numbers!(f64, u8, u32, u64, usize, i64);
