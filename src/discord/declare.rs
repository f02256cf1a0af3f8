//! The commands, as Discord wants them declared.

use serde_json::{Value, json};

use super::wire;
use crate::commands::FEATURES;
use crate::framework::{Command, Param, ParamKind, describe_group};
use crate::i18n::{Locale, Message};

pub fn declarations() -> Vec<Value> {
    let mut declared: Vec<Value> = Vec::new();
    for command in FEATURES.commands() {
        let Some((group, name)) = command.path.split_once(' ') else {
            declared.push(runnable(wire::SLASH_COMMAND, command.path, command));
            continue;
        };
        let subcommand = runnable(wire::SUBCOMMAND, name, command);
        let known = declared.iter_mut().find(|known| known["name"] == group);
        match known.and_then(|group| group["options"].as_array_mut()) {
            Some(siblings) => siblings.push(subcommand),
            None => {
                let mut parent = node(wire::SLASH_COMMAND, group, &describe_group(group));
                parent["options"] = json!([subcommand]);
                declared.push(parent);
            }
        }
    }
    declared.extend(FEATURES.apps_entries().map(|entry| {
        let names = translations(&entry.description());
        json!({"type": wire::USER_COMMAND, "name": entry.path, "name_localizations": names})
    }));
    declared
}

fn runnable(kind: u8, name: &str, command: &Command) -> Value {
    let mut node = node(kind, name, &command.description());
    node["options"] = command.params.iter().map(option).collect();
    node
}

fn option(param: &Param) -> Value {
    let of_type = |kind| node(kind, param.name, &param.description());
    let mut option = match param.kind {
        ParamKind::Text => of_type(wire::STRING),
        ParamKind::Flag => of_type(wire::BOOLEAN),
        ParamKind::User => of_type(wire::USER),
        ParamKind::Role => of_type(wire::ROLE),
        ParamKind::File(_) => of_type(wire::ATTACHMENT),
        ParamKind::Integer { min, max } => {
            let mut option = of_type(wire::INTEGER);
            option["min_value"] = min.into();
            option["max_value"] = max.into();
            option
        }
        ParamKind::Choice(choices) => {
            let mut option = of_type(wire::STRING);
            option["choices"] = choices().iter().map(|c| json!({"name": c, "value": c})).collect();
            option
        }
    };
    option["required"] = param.required.into();
    if param.suggests() {
        option["autocomplete"] = true.into();
    }
    option
}

fn node(kind: u8, name: &str, description: &Message) -> Value {
    json!({
        "type": kind,
        "name": name,
        "description": description.clone().plain(Locale::ENGLISH),
        "description_localizations": translations(description),
    })
}

fn translations(message: &Message) -> serde_json::Map<String, Value> {
    Locale::all()
        .filter(|&locale| locale != Locale::ENGLISH)
        .flat_map(|locale| locale.discord_codes().iter().map(move |&code| (code, locale)))
        .map(|(code, locale)| (code.to_owned(), message.clone().plain(locale).into()))
        .collect()
}
