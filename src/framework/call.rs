//! A command with its options, in a form that a control can hold and run later.

use super::{CommandResult, Context, Features, Field};
use crate::i18n::msg;
use crate::request::Value;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Call {
    pub path: String,
    options: Vec<(String, String)>,
}

impl Call {
    pub fn new(path: &str) -> Self {
        Self { path: path.to_owned(), options: Vec::new() }
    }

    /// An uploaded file is left out.
    pub(super) fn of(path: &str, options: &[(String, Value)]) -> Self {
        let written = options.iter().filter_map(|(name, value)| {
            let text = match value {
                Value::Text(text) => text.clone(),
                Value::Integer(number) => number.to_string(),
                Value::Flag(flag) => flag.to_string(),
                Value::User(user) => user.to_string(),
                Value::Role(role) => role.to_string(),
                Value::File(_) => return None,
            };
            Some((name.clone(), text))
        });
        Self { path: path.to_owned(), options: written.collect() }
    }

    #[must_use]
    pub fn with(self, option: &str, value: impl ToString) -> Self {
        let mut call = self.without(option);
        call.options.push((option.to_owned(), value.to_string()));
        call
    }

    /// Another command with the same options.
    #[must_use]
    pub fn to(self, path: &str) -> Self {
        Self { path: path.to_owned(), ..self }
    }

    #[must_use]
    pub fn without(mut self, option: &str) -> Self {
        self.options.retain(|(name, _)| name != option);
        self
    }

    pub fn get(&self, option: &str) -> Option<&str> {
        self.options.iter().find(|(name, _)| name == option).map(|(_, text)| text.as_str())
    }

    pub fn run(&self, features: &Features, cx: &mut Context) -> CommandResult {
        let command = features.find(&self.path).ok_or_else(|| msg!("outdated-button"))?;
        let typed = |(name, text): &(String, String)| {
            Some((name.clone(), command.param(name)?.kind.read(text)?))
        };
        let options: Option<Vec<_>> = self.options.iter().map(typed).collect();
        command.call(cx, &options.ok_or_else(|| msg!("outdated-button"))?)
    }
}

/// `hp damage|amount=7|who=Ogre`
impl Field for Call {
    fn write(&self) -> String {
        self.options.iter().fold(self.path.clone(), |text, (name, value)| {
            format!("{text}|{name}={}", value.replace('^', "^c").replace('|', "^p"))
        })
    }

    fn read(text: &str) -> Option<Self> {
        let mut pieces = text.split('|');
        let path = pieces.next()?.to_owned();
        let options = pieces.map(|piece| {
            let (name, value) = piece.split_once('=')?;
            Some((name.to_owned(), value.replace("^p", "|").replace("^c", "^")))
        });
        Some(Self { path, options: options.collect::<Option<_>>()? })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn any_options_come_back(one in "[|^cp=]{0,8}", other in "[|^cp=]{0,8}") {
            let call = Call::new("hp damage").with("amount", one).with("who", other);
            prop_assert_eq!(Call::read(&call.write()), Some(call));
        }
    }
}
