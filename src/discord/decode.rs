//! An interaction as a plain request.

use std::collections::HashMap;

use serde_json::Value as Json;
use serenity::all::Permissions;

use super::wire::{self, Argument, Data, Interaction, Resolved, User};
use crate::i18n::Locale;
use crate::ids::{ChannelId, Place, RequestId, RoleId, Scope, UserId};
use crate::request::{Action, Actor, Carrier, Request, Upload, Value};

/// A request, and the secret that lets us answer it.
pub struct Incoming {
    pub request: Request,
    pub token: String,
    /// It comes from a menu, in which there may be nothing picked.
    pub is_pick: bool,
}

/// `None` when it is of a kind that we never ask for, or does not say who asked or where.
pub fn decode(interaction: Interaction) -> Option<Incoming> {
    let id = |channel: serenity::all::ChannelId| ChannelId(channel.get());
    let channel = id(interaction.channel.as_ref().map(|it| it.id).or(interaction.channel_id)?);
    let is_thread =
        |it: &wire::Channel| it.r#type.is_some_and(|kind| wire::THREADS.contains(&kind));
    let parent = interaction.channel.filter(is_thread).and_then(|thread| thread.parent_id).map(id);
    let scope = interaction.guild_id.map_or(Scope::Direct(channel), |id| Scope::Server(id.get()));
    let member = interaction.member.unwrap_or_default();
    let user = member.user.or(interaction.user)?;
    let managing = Permissions::MANAGE_GUILD | Permissions::ADMINISTRATOR;
    let manages = interaction.guild_id.is_none()
        || member.permissions.is_some_and(|held| held.intersects(managing));
    let other_names = [&user.username].into_iter().chain(&user.global_name);
    let roles = member.roles.into_iter().flatten().map(|role| role.get());
    let actor = Actor {
        id: UserId(user.id.get()),
        other_names: other_names.cloned().map(on_one_line).collect(),
        name: display_name(user, member.nick),
        // Everyone has the role whose id is the server's, though no list says so.
        roles: roles.chain(interaction.guild_id.map(|id| id.get())).map(RoleId).collect(),
        manages,
    };

    let mut data = interaction.data?;
    let is_pick = matches!(data.component_type, Some(wire::TEXT_MENU | wire::MEMBER_MENU));
    let mut resolved = data.resolved.take().unwrap_or_default();
    let mut files = resolved.attachments.take().unwrap_or_default();
    let names = names(resolved);
    let mut options = |arguments: Vec<Argument>| {
        arguments.into_iter().map(|argument| option(argument, &mut files)).collect()
    };
    let action = match (interaction.r#type, data.target_id) {
        (wire::COMMAND, Some(member)) => {
            let options = vec![("member".to_owned(), Value::User(UserId(member.get())))];
            Action::Command { path: data.name?, options }
        }
        (wire::COMMAND, None) => {
            let (path, arguments) = leaf(data)?;
            Action::Command { path, options: options(arguments) }
        }
        (wire::AUTOCOMPLETE, _) => {
            let (path, mut arguments) = leaf(data)?;
            let focused = arguments.iter().position(|argument| argument.focused == Some(true))?;
            let Argument { name: option, value, .. } = arguments.remove(focused);
            Action::Suggest { path, option, typed: text(value), options: options(arguments) }
        }
        (wire::CONTROL, _) => Action::Control {
            id: data.custom_id?,
            picked: data.values.unwrap_or_default(),
            message: interaction.message.map(carrier).unwrap_or_default(),
        },
        _ => return None,
    };
    let request = Request {
        id: RequestId(interaction.id.get()),
        actor,
        place: Place { scope, channel, parent },
        locale: interaction.locale.as_deref().map(Locale::from_tag).unwrap_or_default(),
        action,
        names,
    };
    Some(Incoming { request, token: interaction.token, is_pick })
}

fn display_name(user: User, nick: Option<String>) -> String {
    let chosen = [nick, user.global_name].into_iter().flatten().find(|name| !name.is_empty());
    on_one_line(chosen.unwrap_or(user.username))
}

/// So that no one's text can pass for a line of the bot's own.
fn on_one_line(text: String) -> String {
    if text.contains('\n') { text.replace('\n', " ") } else { text }
}

fn names(resolved: Resolved) -> Vec<(UserId, String)> {
    let mut members = resolved.members.unwrap_or_default();
    let named = resolved.users.into_iter().flatten().map(|(id, user)| {
        let nick = members.remove(&id).and_then(|member| member.nick);
        (UserId(id.get()), display_name(user, nick))
    });
    named.collect()
}

/// The command's whole path, and the arguments of its innermost subcommand.
fn leaf(data: Data) -> Option<(String, Vec<Argument>)> {
    let mut path = data.name?;
    let mut arguments = data.options.unwrap_or_default();
    let nests =
        |last: &mut Argument| matches!(last.r#type, wire::SUBCOMMAND | wire::SUBCOMMAND_GROUP);
    while let Some(subcommand) = arguments.pop_if(nests) {
        path.extend([" ", &subcommand.name]);
        arguments = subcommand.options.unwrap_or_default();
    }
    Some((path, arguments))
}

/// A value of a type that we never declare, from an outdated client, is passed on as text.
fn option(argument: Argument, files: &mut HashMap<String, wire::Attachment>) -> (String, Value) {
    let id = argument.value.as_str();
    let typed = match argument.r#type {
        wire::INTEGER => argument.value.as_i64().map(Value::Integer),
        wire::BOOLEAN => argument.value.as_bool().map(Value::Flag),
        wire::USER => id.and_then(|id| id.parse().ok()).map(Value::User),
        wire::ROLE => id.and_then(|id| id.parse().ok()).map(Value::Role),
        wire::ATTACHMENT => id.and_then(|id| files.remove(id)).map(|file| {
            let wire::Attachment { filename: name, size, url } = file;
            Value::File(Upload { name, size, url, ..Upload::default() })
        }),
        _ => None,
    };
    (argument.name, typed.unwrap_or_else(|| Value::Text(text(argument.value))))
}

fn text(value: Json) -> String {
    match value {
        Json::String(text) => text,
        Json::Null => String::new(),
        other => other.to_string(),
    }
}

fn carrier(message: wire::Message) -> Carrier {
    let is_private = message.flags.is_some_and(|flags| flags & wire::EPHEMERAL != 0);
    let descriptions = message.embeds.into_iter().flatten().filter_map(|embed| embed.description);
    let parts = message.content.into_iter().chain(descriptions).filter(|part| !part.is_empty());
    Carrier { text: parts.collect::<Vec<_>>().join("\n"), is_private }
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    fn event(kind: u8, data: Json) -> Json {
        json!({
            "type": kind, "id": "10", "application_id": "11", "token": "t", "version": 1,
            "guild_id": "12", "channel_id": "13", "locale": "fr", "entitlements": [],
            "attachment_size_limit": 1, "data": data,
            "member": {
                "user": {"id": "14", "username": "alice", "global_name": "Alice"},
                "nick": "Mira", "permissions": "32", "roles": [], "deaf": false, "mute": false,
                "flags": 0,
            },
        })
    }

    /// Decodes from the JSON and from serenity's model, which must agree.
    fn request(event: Json) -> Request {
        let model = Interaction::from_model(from_value(event.clone()).unwrap()).unwrap();
        let [first, second] =
            [model, from_value(event).unwrap()].map(|i| decode(i).unwrap().request);
        assert_eq!(format!("{first:?}"), format!("{second:?}"));
        first
    }

    fn subcommand(options: Json) -> Json {
        json!({
            "id": "15", "type": 1, "name": "hp",
            "options": [{"type": 1, "name": "heal", "options": options}],
            "resolved": {
                "users": {"16": {"id": "16", "username": "bob", "global_name": "Bob"}},
                "members": {"16": {"roles": [], "nick": "Brom"}},
            },
        })
    }

    #[test]
    fn a_subcommand_with_each_kind_of_option() {
        let request = request(event(
            2,
            subcommand(json!([
                {"type": 3, "name": "a", "value": "7"}, {"type": 4, "name": "b", "value": -2},
                {"type": 5, "name": "c", "value": true}, {"type": 6, "name": "d", "value": "16"},
            ])),
        ));
        let values = [
            Value::Text("7".into()),
            Value::Integer(-2),
            Value::Flag(true),
            Value::User(UserId(16)),
        ];
        let options = ["a", "b", "c", "d"].map(String::from).into_iter().zip(values).collect();
        assert_eq!(request.action, Action::Command { path: "hp heal".into(), options });
        assert_eq!(request.names, [(UserId(16), "Brom".to_owned())]);
        assert_eq!((request.actor.name.as_str(), request.actor.manages), ("Mira", true));
        assert_eq!(request.place, Place::new(Scope::Server(12), ChannelId(13)));
        assert_eq!(request.locale.code(), "fr");
    }

    #[test]
    fn autocomplete_takes_the_focused_option() {
        let options = json!([
            {"type": 3, "name": "amount", "value": "7"},
            {"type": 3, "name": "who", "value": "go", "focused": true},
        ]);
        let expected = Action::Suggest {
            path: "hp heal".into(),
            option: "who".into(),
            typed: "go".into(),
            options: vec![("amount".into(), Value::Text("7".into()))],
        };
        assert_eq!(request(event(4, subcommand(options))).action, expected);
    }

    #[test]
    fn only_a_thread_has_a_parent() {
        let mut event = event(2, subcommand(json!([])));
        for (kind, parent) in [(0, None), (11, Some(ChannelId(7)))] {
            event["channel"] = json!({"id": "13", "type": kind, "parent_id": "7"});
            assert_eq!(request(event.clone()).place.parent, parent);
        }
    }

    #[test]
    fn managing_takes_the_permission_except_in_a_direct_message() {
        let mut event = event(2, subcommand(json!([])));
        for (permissions, manages) in [("2048", false), ("8", true)] {
            event["member"]["permissions"] = permissions.into();
            assert_eq!(request(event.clone()).actor.manages, manages);
        }
        event["user"] = event["member"].take()["user"].take();
        event["guild_id"].take();
        let direct = request(event.clone());
        assert_eq!((direct.actor.name.as_str(), direct.actor.manages), ("Alice", true));
        assert_eq!(direct.place.scope, Scope::Direct(ChannelId(13)));

        event.as_object_mut().unwrap().remove("user");
        assert!(Interaction::from_model(from_value(event).unwrap()).and_then(decode).is_none());
    }
}
