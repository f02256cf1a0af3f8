//! Buttons and menus, and the one codec of their ids.
//!
//! An id outlives the process and the release that made it, so a control's name and fields are
//! fixed once released. It says what is asked for, never that it is allowed.
//!
//! An id is `2:name:field:field`, with `%`, `:` and whatever a message could alter escaped as in a
//! URL. Ids that start with `1:` escape nothing, and their last field takes all that is left.

use std::fmt::Write;

use super::field::{checksum, code_span};
use super::{CommandResult, Context};
use crate::i18n::{Text, msg};
use crate::reply::{Button, Entry, Line, Menu, Reply};

const MAX_ID_LENGTH: usize = 100;
/// The id of a control whose real id is too long, and stands in its message instead.
const SPELLED_OUT: &str = "2:#";

/// What a button or menu asks for. Declare one with [`control`].
pub trait Control: Sized {
    const NAME: &'static str;
    #[cfg(test)]
    const FIELD_NAMES: &'static [&'static str];

    fn fields(&self) -> Vec<String>;
    fn read(fields: Fields) -> Option<Self>;
    fn button(&self) -> Button;

    fn id(&self) -> String {
        id(Self::NAME, &self.fields())
    }

    /// A menu of the first 25 entries, of which one is picked. Its handler reads
    /// [`Context::picked`]. With no entries it is left out.
    fn menu(&self, entries: impl IntoIterator<Item = Entry>) -> Menu {
        let entries = entries.into_iter().take(Menu::MAX_ENTRIES).collect();
        Menu { entries: Some(entries), ..self.member_menu() }
    }

    fn member_menu(&self) -> Menu {
        let Button { id, label, .. } = self.button();
        Menu { id, prompt: label, entries: None, min: 1, max: 1 }
    }
}

fn id(name: &str, fields: &[String]) -> String {
    let mut id = String::with_capacity(MAX_ID_LENGTH);
    id.extend(["2:", name]);
    for field in fields {
        id.push(':');
        for c in field.chars() {
            match c {
                '%' | ':' | '`' | '\0'..='\x1f' => _ = write!(id, "%{:02x}", u32::from(c)),
                _ => id.push(c),
            }
        }
    }
    id
}

/// Declares a control: its name in ids, its button's label (or its menu's prompt) and tone, and its fields.
macro_rules! control {
    ($(
        $(#[$doc:meta])*
        $vis:vis struct $type:ident($name:literal, $label:literal, $tone:ident) {
            $($(#[$field_doc:meta])* $field:ident: $field_type:ty),* $(,)?
        }
    )*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        $vis struct $type {
            $($(#[$field_doc])* pub $field: $field_type),*
        }

        impl $crate::framework::Control for $type {
            const NAME: &'static str = $name;
            #[cfg(test)]
            const FIELD_NAMES: &'static [&'static str] = &[$(stringify!($field)),*];

            fn fields(&self) -> Vec<String> {
                vec![$($crate::framework::Field::write(&self.$field)),*]
            }

            fn read(fields: $crate::framework::Fields) -> Option<Self> {
                let [$($field),*] = fields.split()?;
                Some(Self { $($field: $crate::framework::Field::read(&$field)?),* })
            }

            fn button(&self) -> $crate::reply::Button {
                let label = $crate::i18n::Message::new($label).into();
                $crate::reply::Button { id: self.id(), label, tone: $crate::reply::Tone::$tone }
            }
        }
    )*};
}
pub(crate) use control;

/// Runs a control of one name. [`On`] makes one from a function.
pub trait Handler: Sync {
    fn name(&self) -> &'static str;
    fn run(&self, cx: &mut Context, fields: Fields) -> CommandResult;

    /// The id that this release would give the same control.
    #[cfg(test)]
    fn current_id(&self, fields: Fields) -> Option<String>;
    #[cfg(test)]
    fn field_names(&self) -> &'static [&'static str];
}

pub struct On<C>(pub fn(&mut Context, C) -> CommandResult);

impl<C: Control> Handler for On<C> {
    fn name(&self) -> &'static str {
        C::NAME
    }

    fn run(&self, cx: &mut Context, fields: Fields) -> CommandResult {
        self.0(cx, C::read(fields).ok_or_else(|| msg!("outdated-button"))?)
    }

    #[cfg(test)]
    fn current_id(&self, fields: Fields) -> Option<String> {
        C::read(fields).map(|control| control.id())
    }

    #[cfg(test)]
    fn field_names(&self) -> &'static [&'static str] {
        C::FIELD_NAMES
    }
}

/// What follows the name in an id.
#[derive(Clone, Copy)]
pub struct Fields<'a> {
    text: &'a str,
    is_escaped: bool,
}

impl<'a> Fields<'a> {
    /// The name and fields of an id.
    pub fn of(id: &'a str) -> Option<(&'a str, Self)> {
        let (version, rest) =
            id.split_once(':').filter(|(version, _)| ["1", "2"].contains(version))?;
        let (name, text) = rest.split_once(':').unwrap_or((rest, ""));
        Some((name, Self { text, is_escaped: version != "1" }))
    }

    pub fn split<const COUNT: usize>(self) -> Option<[String; COUNT]> {
        let read = |field: &str| if self.is_escaped { unescape(field) } else { Some(field.into()) };
        self.text.splitn(COUNT, ':').map(read).collect::<Option<Vec<_>>>()?.try_into().ok()
    }
}

/// The id that a control stands for, given the message that it came with.
pub(super) fn whole_id(id: &str, message: &str) -> Option<String> {
    match id.strip_prefix(SPELLED_OUT) {
        Some(sum) => code_span(message, sum.parse().ok()?),
        None => Some(id.to_owned()),
    }
}

fn unescape(field: &str) -> Option<String> {
    let mut pieces = field.split('%');
    let mut text = pieces.next()?.to_owned();
    for piece in pieces {
        let (code, rest) = piece.split_at_checked(2)?;
        text.push(u8::from_str_radix(code, 16).ok()?.into());
        text.push_str(rest);
    }
    Some(text)
}

/// Counted in UTF-16, the stricter of the two ways in which Discord might.
pub fn fits(id: &str) -> bool {
    id.len() <= MAX_ID_LENGTH || id.encode_utf16().count() <= MAX_ID_LENGTH
}

/// Moves each id that is too long into the small print of its message, which Discord sends back
/// with a press. Unlike storing it, this also works for a refusal, and without the database.
pub(super) fn fit_ids(mut reply: Reply) -> Reply {
    reply.menus.retain(|menu| menu.entries.as_ref().is_none_or(|entries| !entries.is_empty()));
    // Two buttons of one id do the same, and a long id is to be spelled out only once.
    for at in (1..reply.buttons.len()).rev() {
        if reply.buttons[..at].iter().any(|earlier| earlier.id == reply.buttons[at].id) {
            reply.buttons.remove(at);
        }
    }
    let buttons = reply.buttons.iter_mut().map(|button| &mut button.id);
    let menus = reply.menus.iter_mut().map(|menu| &mut menu.id);
    for id in buttons.chain(menus).filter(|id| !fits(id)) {
        let short = format!("{SPELLED_OUT}{}", checksum(id));
        reply.lines.push(Line::aside(Text::code(std::mem::replace(id, short))));
    }
    if let Some(then) = &mut reply.then {
        then.reply = fit_ids(std::mem::take(&mut then.reply));
    }
    reply
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::i18n::{Locale, Style};

    control! {
        struct Pair("pair", "button-again", Quiet) { first: String, second: String }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn any_fields_of_any_length_come_back(first in "[a:%`\n불🎲]{0,70}", second in "[b:%3a]{0,9}") {
            let pair = Pair { first, second };
            let reply = fit_ids(Reply::default().buttons([pair.button()]));
            let runs = reply.lines.iter().flat_map(|line| line.text.runs(Locale::ENGLISH));
            let code = runs.filter(|run| run.style == Style::Code);
            let message: String = code.map(|run| format!("`{}`", run.text)).collect();
            prop_assert!(reply.buttons[0].id.encode_utf16().count() <= MAX_ID_LENGTH);
            let id = whole_id(&reply.buttons[0].id, &message).unwrap();
            let (name, fields) = Fields::of(&id).unwrap();
            prop_assert_eq!((name, Pair::read(fields)), ("pair", Some(pair)));
        }
    }
}
