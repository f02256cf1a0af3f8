//! The values that a control's id can hold.

use super::{Context, OneOf};
use crate::i18n::{Message, msg};
use crate::ids::{ChannelId, CreatureId, RequestId, UserId};

/// A value that can be a field of a control.
pub trait Field: Sized {
    fn write(&self) -> String;
    fn read(text: &str) -> Option<Self>;
}

macro_rules! plain_fields {
    ($($type:ty),*) => {$(
        impl Field for $type {
            fn write(&self) -> String {
                self.to_string()
            }

            fn read(text: &str) -> Option<Self> {
                text.parse().ok()
            }
        }
    )*};
}
plain_fields!(bool, u8, u32, u64, usize, i64, String, UserId, RequestId);

/// A large number, written in two thirds of its decimal length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Short(pub u64);

impl Field for Short {
    fn write(&self) -> String {
        let length = self.0.checked_ilog(36).unwrap_or_default() + 1;
        let digit = |place| {
            b"0123456789abcdefghijklmnopqrstuvwxyz"[(self.0 / 36_u64.pow(place) % 36) as usize]
        };
        (0..length).rev().map(digit).map(char::from).collect()
    }

    fn read(text: &str) -> Option<Self> {
        u64::from_str_radix(text, 36).ok().map(Self)
    }
}

impl Field for CreatureId {
    fn write(&self) -> String {
        self.to_string()
    }

    fn read(text: &str) -> Option<Self> {
        let numbers: Option<Vec<u64>> = text.split('.').map(Field::read).collect();
        Some(match numbers?[..] {
            [user] => Self::Player(UserId(user)),
            [user, slot] => Self::character(UserId(user), slot.try_into().ok()?),
            [channel, fight, number] => Self::Monster {
                channel: ChannelId(channel),
                fight: RequestId(fight),
                number: number.try_into().ok()?,
            },
            _ => return None,
        })
    }
}

impl<T: OneOf> Field for T {
    fn write(&self) -> String {
        self.name().to_owned()
    }

    fn read(text: &str) -> Option<Self> {
        T::named(text)
    }
}

/// For items that hold no comma.
impl<T: Field> Field for Vec<T> {
    fn write(&self) -> String {
        self.iter().map(T::write).collect::<Vec<_>>().join(",")
    }

    fn read(text: &str) -> Option<Self> {
        text.split_terminator(',').map(T::read).collect()
    }
}

/// Text that a control needs, and that its message may already show as code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TextRef {
    Inline(String),
    /// The code span of the message that has this checksum.
    InMessage(u32),
}

impl TextRef {
    pub fn in_message(text: &str) -> Self {
        Self::InMessage(checksum(text))
    }

    pub fn text(&self, cx: &Context) -> Result<String, Message> {
        let text = match self {
            Self::Inline(text) => Some(text.clone()),
            Self::InMessage(sum) => code_span(cx.message(), *sum),
        };
        text.ok_or_else(|| msg!("outdated-button"))
    }
}

impl Field for TextRef {
    fn write(&self) -> String {
        match self {
            Self::Inline(text) => ["=", text].concat(),
            Self::InMessage(sum) => format!("#{sum}"),
        }
    }

    fn read(text: &str) -> Option<Self> {
        match text.split_at_checked(1)? {
            ("=", text) => Some(Self::Inline(text.to_owned())),
            ("#", sum) => sum.parse().ok().map(Self::InMessage),
            _ => None,
        }
    }
}

pub(super) fn code_span(message: &str, sum: u32) -> Option<String> {
    // Removes the zero-width space that the Discord layer adds to break links.
    let spans = message.split('`').map(|span| span.replace("]\u{200B}(", "]("));
    spans.into_iter().find(|span| checksum(span) == sum)
}

/// FNV-1a: unlike the standard hasher, it is the same in every release.
pub(super) fn checksum(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
