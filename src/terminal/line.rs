//! Reads a typed slash command as Discord's client would.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use sha2::{Digest, Sha256};

use crate::commands::FEATURES;
use crate::framework::{Command, Param, ParamKind};
use crate::i18n::{Message, Text, fold, msg};
use crate::ids::{RoleId, UserId};
use crate::request::{Action, Upload, Value};

static OPTION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?:^|\s)([A-Za-z]+):").expect("a constant pattern"));
static MENTION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(^|[\s,])@([\w-]+)").expect("a constant pattern"));

/// A name always gives the same id, and one that is smaller than any of Discord's.
pub fn user_named(name: &str) -> UserId {
    let hash = Sha256::digest(fold(name));
    UserId(hash[..5].iter().fold(1, |id, &byte| id << 8 | u64::from(byte)))
}

/// The id of a member whom a line names. They are added to `names`.
pub fn note_user(name: &str, names: &mut Vec<(UserId, String)>) -> UserId {
    let id = user_named(name);
    names.push((id, name.to_owned()));
    id
}

pub fn role_named(name: &str) -> RoleId {
    RoleId(user_named(name.trim_start_matches('@')).0)
}

/// The command or Apps entry that a line starts with, and the rest of the line.
pub fn command_of(line: &str) -> Option<(&'static Command, &str)> {
    let (first, rest) = first_word(line.trim_start().trim_start_matches('/'));
    let (second, after) = first_word(rest);
    if let Some(command) = FEATURES.find(&first.to_lowercase()) {
        return Some((command, rest));
    }
    let both = format!("{first} {second}").to_lowercase();
    let entry = || FEATURES.apps_entries().find(|entry| entry.path.to_lowercase() == both);
    Some((FEATURES.find(&both).or_else(entry)?, after))
}

pub fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// A line that is no command and has no slash is rolled. Mentioned players are added to `names`.
pub fn parse(line: &str, names: &mut Vec<(UserId, String)>) -> Result<Action, Message> {
    let Some((command, rest)) = command_of(line) else {
        let group = first_word(line.trim_start_matches('/')).0.to_lowercase();
        let members = FEATURES.commands().filter(|command| first_word(command.path).0 == group);
        let members =
            Text::join(members.map(|command| Text::code(format!("/{}", command.path))), ", ");
        if !members.is_empty() {
            return Err(msg!("play-choose-command", commands = members));
        }
        if line.starts_with('/') {
            return Err(msg!("play-unknown-command", typed = format!("/{group}")));
        }
        return parse(&format!("/roll dice:{line}"), names);
    };
    let mut options: Vec<(String, Value)> = Vec::new();
    for (param, text) in split_options(command, rest)? {
        if options.iter().any(|(name, _)| name == param.name) {
            return Err(msg!("play-repeated-option", option = param.name));
        }
        let value = value(param, text.trim(), names).ok_or_else(|| param.expectation())?;
        options.push((param.name.to_owned(), value));
    }
    Ok(Action::Command { path: command.path.to_owned(), options })
}

/// Text in front of the first `name:` fills the first option.
pub fn split_options<'a>(
    command: &Command,
    rest: &'a str,
) -> Result<Vec<(&'static Param, &'a str)>, Message> {
    let mut options = Vec::new();
    let mut param = None;
    let mut start = 0;
    let named = OPTION.captures_iter(rest).filter_map(|found| {
        Some((Some(command.param(&found[1].to_lowercase())?), found.get_match().range()))
    });
    for (next, place) in named.chain([(None, rest.len()..rest.len())]) {
        let text = &rest[start..place.start];
        if param.is_some() || !text.trim().is_empty() {
            let stray =
                || msg!("play-stray-text", typed = text.to_owned(), usage = command.usage());
            options.push((param.or(command.params.first()).ok_or_else(stray)?, text));
        }
        param = next;
        start = place.end;
    }
    Ok(options)
}

pub fn value(param: &Param, text: &str, names: &mut Vec<(UserId, String)>) -> Option<Value> {
    let mut user = |name: &str| note_user(name, names);
    Some(match param.kind {
        ParamKind::Text if param.takes_mentions => {
            let mention = |found: &Captures| format!("{}<@{}>", &found[1], user(&found[2]));
            Value::Text(MENTION.replace_all(text, mention).into_owned())
        }
        ParamKind::Text => Value::Text(text.to_owned()),
        ParamKind::Choice(_) => Value::Text(text.to_lowercase()),
        ParamKind::Integer { .. } => Value::Integer(text.parse().ok()?),
        ParamKind::Flag => Value::Flag(text.to_lowercase().parse().ok()?),
        ParamKind::User | ParamKind::Role | ParamKind::File(_)
            if text.trim_start_matches('@').is_empty() =>
        {
            return None;
        }
        ParamKind::Role => Value::Role(role_named(text)),
        ParamKind::File(_) => Value::File(Upload { url: text.to_owned(), ..Upload::default() }),
        ParamKind::User => Value::User(user(text.trim_start_matches('@'))),
    })
}
