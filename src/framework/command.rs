//! A command's declaration. Registration, completion and the reference all follow from it.

use super::option::{Args, Param};
use super::{Call, CommandResult, Context, refuse};
use crate::i18n::{Message, msg};
use crate::request::Value;

pub struct Command {
    /// `roll`, or `hp damage`. With a capital, as `Show HP`, it is an entry in a member's Apps
    /// menu, and its one option is that member.
    pub path: &'static str,
    /// Required ones first.
    pub params: &'static [Param],
    /// Whole lines, each of which a test runs.
    pub examples: &'static [&'static str],
    pub run: fn(&mut Context, &Args) -> CommandResult,
}

impl Command {
    pub fn is_apps_entry(&self) -> bool {
        self.path.starts_with(char::is_uppercase)
    }

    pub fn description(&self) -> Message {
        describe_group(&self.path.to_lowercase().replace(' ', "-"))
    }

    /// An example as it must be pasted: a desktop client posts one as chat unless its first
    /// option is named.
    pub fn pasteable(&self, example: &str) -> String {
        let (command, rest) = example.split_at((self.path.len() + 2).min(example.len()));
        let is_named = rest.split_once(':').is_some_and(|(name, _)| self.param(name).is_some());
        match self.params.first() {
            Some(first) if !is_named && !rest.is_empty() => {
                format!("{command}{}:{rest}", first.name)
            }
            _ => example.to_owned(),
        }
    }

    /// `/hp heal amount [who]`
    pub fn usage(&self) -> String {
        self.params.iter().fold(format!("/{}", self.path), |usage, Param { name, required, .. }| {
            if *required { format!("{usage} {name}") } else { format!("{usage} [{name}]") }
        })
    }

    pub fn param(&self, name: &str) -> Option<&'static Param> {
        self.params.iter().find(|param| param.name == name)
    }

    /// Runs it, if the options fit its declaration.
    pub fn call(&self, cx: &mut Context, options: &[(String, Value)]) -> CommandResult {
        for (name, value) in options {
            let param = self.param(name).ok_or_else(|| msg!("outdated-command"))?;
            if !param.accepts(value) {
                return refuse(param.expectation());
            }
        }
        let is_given = |param: &Param| options.iter().any(|(name, _)| name == param.name);
        if let Some(missing) = self.params.iter().find(|param| param.required && !is_given(param)) {
            let example = self.examples.first().map(|example| self.pasteable(example));
            return refuse(msg!("missing-option", option = missing.name, example = example));
        }
        cx.call = Some(Call::of(self.path, options));
        (self.run)(cx, &Args::new(options))
    }
}

pub fn describe_group(name: &str) -> Message {
    Message::new(format!("command-{name}"))
}
