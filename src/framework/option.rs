//! Options. An option's type is its declaration, so it can only be read as what it is.

use std::marker::PhantomData;
use std::sync::Arc;

use super::Context;
use crate::dice::RollType;
use crate::i18n::{Message, Text, msg};
use crate::ids::{RoleId, UserId};
use crate::records::{NotLoaded, Rules};
use crate::reply::Choice;
use crate::request::{Upload, Value};

/// No option takes more. A formula has a lower limit of its own.
const MAX_TEXT_LENGTH: usize = 6000;

/// Autocomplete, given what has been typed so far.
type Suggest = fn(&mut Context, &str) -> Result<Vec<Choice>, NotLoaded>;

/// An option as the front ends see it, without its type.
#[derive(Clone, Copy)]
pub struct Param {
    pub name: &'static str,
    pub kind: ParamKind,
    pub required: bool,
    /// Its text may mention members.
    pub takes_mentions: bool,
    /// The catalogue key of its description.
    about: &'static str,
    pub(super) suggest: Option<Suggest>,
}

#[derive(Clone, Copy)]
pub enum ParamKind {
    Text,
    Integer {
        min: i64,
        max: i64,
    },
    Flag,
    User,
    Role,
    Choice(fn() -> Vec<&'static str>),
    /// With the function that parses it.
    File(fn(&Upload)),
}

impl ParamKind {
    /// A value of this kind from its text, in which a user or a role is an id.
    pub fn read(self, text: &str) -> Option<Value> {
        Some(match self {
            Self::Text | Self::Choice(_) => Value::Text(text.to_owned()),
            Self::Integer { .. } => Value::Integer(text.parse().ok()?),
            Self::Flag => Value::Flag(text.parse().ok()?),
            Self::User => Value::User(text.parse().ok()?),
            Self::Role => Value::Role(text.parse().ok()?),
            Self::File(_) => return None,
        })
    }
}

/// What a command makes of an uploaded file, refusals included. It is parsed once, off the async
/// threads.
pub trait FromFile: Send + Sync + 'static {
    fn parse(bytes: &[u8]) -> Self;
}

/// The type of a file option.
pub struct Uploaded<T>(pub Arc<T>);

impl<T: FromFile> Uploaded<T> {
    fn of(upload: &Upload) -> Option<Self> {
        let parsed = upload.parsed.get_or_init(|| Arc::new(T::parse(&upload.bytes)));
        Arc::clone(parsed).downcast().ok().map(Self)
    }
}

impl<T: FromFile> Argument for Uploaded<T> {
    const KIND: ParamKind = ParamKind::File(|upload| _ = Self::of(upload));

    fn from_value(value: &Value) -> Option<Self> {
        if let Value::File(upload) = value { Self::of(upload) } else { None }
    }
}

/// A type that an option can have.
pub trait Argument: Sized {
    const KIND: ParamKind;

    fn from_value(value: &Value) -> Option<Self>;
}

/// One of a few named values. Implement it with [`choices`].
pub trait OneOf: Copy {
    fn all() -> Vec<Self>;
    fn name(self) -> &'static str;

    fn named(name: &str) -> Option<Self> {
        Self::all().into_iter().find(|choice| choice.name() == name)
    }
}

/// Names each variant of an enum, once. Leaving one out does not compile.
macro_rules! choices {
    ($type:ty { $($variant:ident = $name:literal),* $(,)? }) => {
        impl $crate::framework::OneOf for $type {
            fn all() -> Vec<Self> {
                vec![$(Self::$variant),*]
            }

            fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),*
                }
            }
        }
    };
}
pub(crate) use choices;

choices!(RollType { Normal = "normal", Advantage = "advantage", Disadvantage = "disadvantage" });
choices!(Rules { Basic = "basic", FifthEdition = "5e" });

/// An option that may be left out. A command lists its `.0`.
pub struct Optional<T>(pub Param, PhantomData<T>);

/// An option that must be given.
pub struct Required<T>(pub Param, PhantomData<T>);

impl<T: Argument> Optional<T> {
    pub const fn new(name: &'static str, about: &'static str) -> Self {
        let required = false;
        let takes_mentions = false;
        Self(
            Param { name, kind: T::KIND, required, takes_mentions, about, suggest: None },
            PhantomData,
        )
    }

    pub const fn described(self, about: &'static str) -> Self {
        Self(Param { about, ..self.0 }, PhantomData)
    }

    pub const fn required(self) -> Required<T> {
        Required(Param { required: true, ..self.0 }, PhantomData)
    }
}

impl<T: Into<String>> Optional<T> {
    pub const fn taking_mentions(self) -> Self {
        Self(Param { takes_mentions: true, ..self.0 }, PhantomData)
    }

    pub const fn suggesting(self, suggest: Suggest) -> Self {
        Self(Param { suggest: Some(suggest), ..self.0 }, PhantomData)
    }
}

impl From<Lines> for String {
    fn from(lines: Lines) -> Self {
        lines.0
    }
}

impl Optional<i64> {
    pub const fn between(self, min: i64, max: i64) -> Self {
        Self(Param { kind: ParamKind::Integer { min, max }, ..self.0 }, PhantomData)
    }
}

/// Options that fit their command's declaration.
pub struct Args<'a>(&'a [(String, Value)]);

impl<'a> Args<'a> {
    pub const NONE: Self = Self(&[]);

    pub(super) fn new(options: &'a [(String, Value)]) -> Self {
        Self(options)
    }

    pub fn get<T: Argument>(&self, option: &Optional<T>) -> Option<T> {
        self.read(&option.0)
    }

    pub fn required<T: Argument + Default>(&self, option: &Required<T>) -> T {
        self.read(&option.0).unwrap_or_default()
    }

    pub fn file<T: FromFile>(&self, option: &Required<Uploaded<T>>) -> Result<Arc<T>, Message> {
        self.read(&option.0).map(|Uploaded(parsed)| parsed).ok_or_else(|| option.0.expectation())
    }

    pub fn flag(&self, option: &Optional<bool>) -> bool {
        self.get(option).unwrap_or_default()
    }

    fn read<T: Argument>(&self, param: &Param) -> Option<T> {
        T::from_value(&self.0.iter().find(|(name, _)| name == param.name)?.1)
    }
}

impl Param {
    pub fn description(&self) -> Message {
        Message::new(self.about)
    }

    pub fn suggests(&self) -> bool {
        self.suggest.is_some()
    }

    /// Says what it takes, for when it was given something else.
    pub fn expectation(&self) -> Message {
        let option = self.name;
        let one_of = |choices: Vec<&'static str>| {
            let choices = Text::join(choices.into_iter().map(Text::code), ", ");
            msg!("bad-option-choice", option = option, choices = choices)
        };
        match self.kind {
            ParamKind::Text => msg!("bad-option-text", option = option, most = MAX_TEXT_LENGTH),
            ParamKind::Integer { min, max } => {
                msg!("bad-option-integer", option = option, min = min, max = max)
            }
            ParamKind::Flag => one_of(vec!["true", "false"]),
            ParamKind::User => msg!("bad-option-user", option = option),
            ParamKind::Role => msg!("bad-option-role", option = option),
            ParamKind::File(_) => msg!("bad-option-file", option = option),
            ParamKind::Choice(choices) => one_of(choices()),
        }
    }

    pub(super) fn accepts(&self, value: &Value) -> bool {
        match (self.kind, value) {
            (ParamKind::Text, Value::Text(text)) => text.chars().count() <= MAX_TEXT_LENGTH,
            (ParamKind::Integer { min, max }, Value::Integer(number)) => {
                (min..=max).contains(number)
            }
            (ParamKind::Choice(choices), Value::Text(text)) => choices().contains(&text.as_str()),
            (ParamKind::Flag, Value::Flag(_)) | (ParamKind::User, Value::User(_)) => true,
            (ParamKind::Role, Value::Role(_)) | (ParamKind::File(_), Value::File(_)) => true,
            _ => false,
        }
    }
}

/// Text with its line breaks, which must not reach a reply. A `String` option has spaces for
/// them, so that no one's text can pass for a line of the bot's own.
#[derive(Default)]
pub struct Lines(pub String);

macro_rules! arguments {
    ($($type:ty: $kind:expr, $pattern:pat => $value:expr;)*) => {$(
        impl Argument for $type {
            const KIND: ParamKind = $kind;

            fn from_value(value: &Value) -> Option<Self> {
                match value {
                    $pattern => Some($value),
                    _ => None,
                }
            }
        }
    )*};
}

arguments! {
    String: ParamKind::Text, Value::Text(text) => text.trim().replace(['\n', '\r'], " ");
    Lines: ParamKind::Text, Value::Text(text) => Lines(text.trim().to_owned());
    RoleId: ParamKind::Role, Value::Role(role) => *role;
    i64: ParamKind::Integer { min: -1000, max: 1000 }, Value::Integer(number) => *number;
    bool: ParamKind::Flag, Value::Flag(flag) => *flag;
    UserId: ParamKind::User, Value::User(user) => *user;
}

impl<T: OneOf> Argument for T {
    const KIND: ParamKind = ParamKind::Choice(|| T::all().into_iter().map(T::name).collect());

    fn from_value(value: &Value) -> Option<Self> {
        T::named(&String::from_value(value)?)
    }
}
