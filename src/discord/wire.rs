//! The few fields of an interaction that we use, from JSON or from serenity's model.
//!
//! serenity refuses a whole interaction over any field it finds odd, such as a null in an avatar
//! decoration. These types ask for no more than they need.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;
use serenity::all::{
    self as model, ChannelId, CommandDataOptionValue, ComponentInteractionDataKind as Picked,
    GuildId, InteractionId, Permissions, RoleId, UserId,
};

pub const PING: u8 = 1;
pub const COMMAND: u8 = 2;
pub const CONTROL: u8 = 3;
pub const AUTOCOMPLETE: u8 = 4;

pub const SUBCOMMAND: u8 = 1;
pub const SUBCOMMAND_GROUP: u8 = 2;
pub const STRING: u8 = 3;
pub const INTEGER: u8 = 4;
pub const BOOLEAN: u8 = 5;
pub const USER: u8 = 6;
pub const ROLE: u8 = 8;
pub const ATTACHMENT: u8 = 11;

pub const SLASH_COMMAND: u8 = 1;
pub const USER_COMMAND: u8 = 2;

pub const BUTTON: u8 = 2;
pub const TEXT_MENU: u8 = 3;
pub const MEMBER_MENU: u8 = 5;

pub const THREADS: [u8; 3] = [10, 11, 12];
pub const EPHEMERAL: u64 = 1 << 6;

#[derive(Deserialize)]
pub struct Interaction {
    pub r#type: u8,
    pub id: InteractionId,
    pub token: String,
    pub data: Option<Data>,
    pub guild_id: Option<GuildId>,
    pub channel_id: Option<ChannelId>,
    pub channel: Option<Channel>,
    pub member: Option<Member>,
    pub user: Option<User>,
    pub locale: Option<String>,
    pub message: Option<Message>,
}

#[derive(Default, Deserialize)]
pub struct Data {
    pub name: Option<String>,
    pub options: Option<Vec<Argument>>,
    pub resolved: Option<Resolved>,
    pub custom_id: Option<String>,
    pub component_type: Option<u8>,
    pub values: Option<Vec<String>>,
    /// The member on whom an entry of the Apps menu was used.
    pub target_id: Option<UserId>,
}

#[derive(Deserialize)]
pub struct Argument {
    pub r#type: u8,
    pub name: String,
    #[serde(default)]
    pub value: Value,
    pub options: Option<Vec<Argument>>,
    pub focused: Option<bool>,
}

#[derive(Default, Deserialize)]
pub struct Resolved {
    pub users: Option<HashMap<UserId, User>>,
    pub members: Option<HashMap<UserId, Member>>,
    pub attachments: Option<HashMap<String, Attachment>>,
}

#[derive(Deserialize)]
pub struct Attachment {
    pub filename: String,
    pub size: u64,
    pub url: String,
}

#[derive(Deserialize)]
pub struct Channel {
    pub id: ChannelId,
    pub r#type: Option<u8>,
    /// Of an ordinary channel, its category.
    pub parent_id: Option<ChannelId>,
}

#[derive(Default, Deserialize)]
pub struct Member {
    pub user: Option<User>,
    pub nick: Option<String>,
    pub permissions: Option<Permissions>,
    pub roles: Option<Vec<RoleId>>,
}

#[derive(Deserialize)]
pub struct User {
    pub id: UserId,
    pub username: String,
    pub global_name: Option<String>,
}

#[derive(Deserialize)]
pub struct Message {
    pub content: Option<String>,
    pub embeds: Option<Vec<Embed>>,
    pub flags: Option<u64>,
}

#[derive(Deserialize)]
pub struct Embed {
    pub description: Option<String>,
}

impl Interaction {
    /// `None` for the kinds that we never ask for, such as a modal.
    pub fn from_model(interaction: model::Interaction) -> Option<Self> {
        match interaction {
            model::Interaction::Command(command) => Some(Self::command(COMMAND, command)),
            model::Interaction::Autocomplete(command) => Some(Self::command(AUTOCOMPLETE, command)),
            model::Interaction::Component(press) => Some(Self::control(press)),
            _ => None,
        }
    }

    fn command(r#type: u8, command: model::CommandInteraction) -> Self {
        let model::CommandData { name, options, resolved, target_id, .. } = command.data;
        let options = Some(options.into_iter().map(Into::into).collect());
        Self {
            r#type,
            id: command.id,
            token: command.token,
            data: Some(Data {
                name: Some(name),
                options,
                resolved: Some(resolved.into()),
                target_id: target_id.map(|id| UserId::new(id.get())),
                ..Data::default()
            }),
            guild_id: command.guild_id,
            channel_id: Some(command.channel_id),
            channel: command.channel.map(Into::into),
            member: command.member.map(|member| (*member).into()),
            user: known(command.user),
            locale: Some(command.locale),
            message: None,
        }
    }

    fn control(press: model::ComponentInteraction) -> Self {
        let model::Message { content, embeds, flags, .. } = *press.message;
        let (component_type, values) = match press.data.kind {
            Picked::StringSelect { values } => (TEXT_MENU, values),
            Picked::UserSelect { values } => {
                (MEMBER_MENU, values.iter().map(ToString::to_string).collect())
            }
            _ => (BUTTON, Vec::new()),
        };
        let embeds = embeds.into_iter().map(|embed| Embed { description: embed.description });
        Self {
            r#type: CONTROL,
            id: press.id,
            token: press.token,
            data: Some(Data {
                custom_id: Some(press.data.custom_id),
                component_type: Some(component_type),
                values: Some(values),
                resolved: Some(press.data.resolved.into()),
                ..Data::default()
            }),
            guild_id: press.guild_id,
            channel_id: Some(press.channel_id),
            channel: press.channel.map(Into::into),
            member: press.member.map(Into::into),
            user: known(press.user),
            locale: Some(press.locale),
            message: Some(Message {
                content: Some(content),
                embeds: Some(embeds.collect()),
                flags: flags.map(|flags| flags.bits()),
            }),
        }
    }
}

/// serenity makes up a user where an interaction has none.
fn known(user: model::User) -> Option<User> {
    (user.id != UserId::default()).then(|| user.into())
}

impl From<model::User> for User {
    fn from(user: model::User) -> Self {
        Self { id: user.id, username: user.name, global_name: user.global_name }
    }
}

impl From<model::CommandDataResolved> for Resolved {
    fn from(resolved: model::CommandDataResolved) -> Self {
        if resolved.users.is_empty() && resolved.attachments.is_empty() {
            return Self::default();
        }
        let attachments = resolved.attachments.into_iter().map(|(id, file)| {
            let model::Attachment { filename, size, url, .. } = file;
            (id.to_string(), Attachment { filename, size: size.into(), url })
        });
        let members = resolved
            .members
            .into_iter()
            .map(|(id, it)| (id, Member { nick: it.nick, ..Member::default() }));
        Self {
            users: Some(resolved.users.into_iter().map(|(id, user)| (id, user.into())).collect()),
            members: Some(members.collect()),
            attachments: Some(attachments.collect()),
        }
    }
}

impl From<model::PartialChannel> for Channel {
    fn from(channel: model::PartialChannel) -> Self {
        Self { id: channel.id, r#type: Some(channel.kind.into()), parent_id: channel.parent_id }
    }
}

impl From<model::Member> for Member {
    fn from(member: model::Member) -> Self {
        Self {
            user: Some(member.user.into()),
            nick: member.nick,
            permissions: member.permissions,
            roles: Some(member.roles),
        }
    }
}

impl From<model::CommandDataOption> for Argument {
    fn from(option: model::CommandDataOption) -> Self {
        use CommandDataOptionValue as Given;
        let r#type = option.kind().into();
        let focused = Some(matches!(option.value, Given::Autocomplete { .. }));
        let (value, options) = match option.value {
            Given::SubCommand(inner) | Given::SubCommandGroup(inner) => {
                (Value::Null, Some(inner.into_iter().map(Into::into).collect()))
            }
            Given::String(text) | Given::Autocomplete { value: text, .. } => (text.into(), None),
            Given::Integer(number) => (number.into(), None),
            Given::Number(number) => (number.into(), None),
            Given::Boolean(flag) => (flag.into(), None),
            Given::User(id) => (id.to_string().into(), None),
            Given::Role(id) => (id.to_string().into(), None),
            Given::Attachment(id) => (id.to_string().into(), None),
            _ => (Value::Null, None),
        };
        Self { r#type, name: option.name, value, options, focused }
    }
}
