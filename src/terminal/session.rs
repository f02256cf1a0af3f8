//! A conversation at the terminal's table: who is speaking, where, and with which role.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use super::controls::{Controls, InReach};
use super::line::{self, command_of, first_word, role_named, user_named};
use super::{Screen, upload};
use crate::engine::{Engine, ExpectedDelivery};
use crate::i18n::{Message, fold, msg};
use crate::ids::{ChannelId, Place, RequestId, RoleId, Scope, UserId};
use crate::reply::{Answer, Choice, Delivery, Line, Reply};
use crate::request::{Action, Actor, Carrier, Request};

/// Whoever types without a name in front. They, and `gm`, may manage the table.
const HOST: &str = "Player";

static SPEAKER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^\s*(?:([\w'’-]{1,32})(?:#([1-9][0-9]{0,3}))?|#([1-9][0-9]{0,3})):\s*")
        .expect("a constant pattern")
});

#[derive(Clone)]
pub struct Session {
    engine: Engine,
    screen: Screen,
    pub names: Vec<(UserId, String)>,
    roles: HashMap<UserId, Vec<RoleId>>,
    controls: Controls,
    last_id: RequestId,
}

/// What `bob#2:` in front of a line says.
#[derive(Clone, Copy)]
pub struct Speaker<'a> {
    name: &'a str,
    channel: ChannelId,
}

impl<'a> Speaker<'a> {
    /// Splits a line into its speaker and the rest.
    pub fn of(line: &'a str) -> (Self, &'a str) {
        let Some(found) = SPEAKER.captures(line) else {
            return (Self { name: HOST, channel: ChannelId(0) }, line.trim_start());
        };
        let number = found.get(2).or(found.get(3)).and_then(|number| number.as_str().parse().ok());
        let name = found.get(1).map_or(HOST, |name| name.as_str());
        (Self { name, channel: ChannelId(number.unwrap_or(1) - 1) }, &line[found[0].len()..])
    }
}

impl Session {
    pub fn new(engine: Engine, screen: Screen) -> Self {
        Self {
            engine,
            screen,
            names: Vec::new(),
            roles: Default::default(),
            controls: Default::default(),
            last_id: RequestId::default(),
        }
    }

    pub async fn answer(&mut self, line: &str) -> Reply {
        let (speaker, typed) = Speaker::of(line.trim());
        let request = self.request(speaker, typed);
        let action = request.as_ref().ok().map(|request| &request.action);
        let was_private =
            matches!(action, Some(Action::Control { message, .. }) if message.is_private);
        let reply = match request {
            Ok(request) => match self.engine.answer(&request, &ExpectedDelivery::default()).await {
                Answer::Reply(reply) => reply,
                Answer::Choices(_) => Reply::default(),
            },
            Err(remark) => Reply { locale: self.screen.locale, ..Reply::private(remark) },
        };
        // The second message is remembered last, as it is shown.
        for reply in [&reply].into_iter().chain(reply.then.as_ref().map(|then| &then.reply)) {
            let text =
                Screen { locale: reply.locale, colour: false }.lines(&reply.lines, &self.names);
            let is_private = reply.delivery == Delivery::Private
                || (reply.delivery == Delivery::InPlace && was_private);
            let carrier = Carrier { text, is_private };
            self.controls.remember(reply, carrier, speaker.channel, user_named(speaker.name));
        }
        reply
    }

    /// What the command's own autocomplete offers.
    pub async fn suggest(&self, speaker: Speaker<'_>, action: Action) -> Vec<Choice> {
        let request = self.request_for(speaker, action, Vec::new());
        match self.engine.answer(&request, &ExpectedDelivery::default()).await {
            Answer::Choices(choices) => choices,
            Answer::Reply(_) => Vec::new(),
        }
    }

    pub fn in_reach(&self, speaker: Speaker) -> InReach<'_> {
        self.controls.in_reach(speaker.channel, user_named(speaker.name))
    }

    pub fn render(&self, reply: &Reply) -> String {
        let screen = Screen { locale: reply.locale, ..self.screen };
        let private =
            (reply.delivery == Delivery::Private).then(|| Line::aside(msg!("play-private")));
        let drawing = reply.file.iter().map(|file| file.as_text.trim_end().to_owned());
        let mut blocks = vec![screen.lines(&reply.lines, &self.names)];
        blocks.extend(drawing.chain(reply.menus.iter().map(|menu| screen.menu(menu))));
        blocks.extend([screen.buttons(&reply.buttons), screen.lines(private.as_slice(), &[])]);
        blocks.extend(reply.then.as_ref().map(|then| self.render(&then.reply)));
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n")
    }

    /// The request that a line makes. A line that makes none, because it is a mistake or only gives
    /// a role, has its whole answer in the error.
    fn request(&mut self, speaker: Speaker, typed: &str) -> Result<Request, Message> {
        let id = user_named(speaker.name);
        let controls = self.in_reach(speaker);
        let mut names = Vec::new();
        let (verb, rest) = first_word(typed);
        // A whole command, such as `undo`, wins over a button with the same label.
        let is_command = command_of(typed)
            .is_some_and(|(command, _)| command.params.iter().all(|param| !param.required));
        let mut action = match (verb.to_lowercase().as_str(), controls.labelled(typed)) {
            (_, Some(press)) if !is_command => press,
            ("click", _) if !rest.is_empty() => controls.click(rest)?,
            ("choose", _) => controls.choose(rest, &mut names)?,
            ("role", _) if !rest.is_empty() => return Err(self.give_roles(speaker, rest)),
            _ => line::parse(typed, &mut names)?,
        };
        upload::fill_in(&mut action)?;
        for named in names.iter().chain([&(id, speaker.name.to_owned())]) {
            if self.names.iter().all(|(id, _)| *id != named.0) {
                self.names.push(named.clone());
            }
        }
        self.last_id = self.next_id();
        Ok(Request { id: self.last_id, ..self.request_for(speaker, action, names) })
    }

    fn request_for(
        &self,
        speaker: Speaker,
        action: Action,
        names: Vec<(UserId, String)>,
    ) -> Request {
        let id = user_named(speaker.name);
        let name = speaker.name.to_owned();
        let manages = [HOST, "gm"].iter().any(|manager| fold(manager) == fold(&name));
        let roles = self.roles.get(&id).cloned().unwrap_or_default();
        let actor = Actor { id, name, roles, manages, ..Actor::default() };
        let place = Place::new(Scope::Terminal, speaker.channel);
        Request { id: self.next_id(), actor, place, locale: self.screen.locale, action, names }
    }

    fn give_roles(&mut self, speaker: Speaker, list: &str) -> Message {
        let names = list.split(',').map(str::trim).filter(|name| fold(name) != "none");
        self.roles.insert(user_named(speaker.name), names.map(role_named).collect());
        msg!("play-roles", name = speaker.name.to_owned(), roles = list.to_owned())
    }

    /// The time, and a random part for two terminals on one database.
    fn next_id(&self) -> RequestId {
        let micros = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64;
        RequestId((micros << 10 | rand::random_range(0..1 << 10)).max(self.last_id.0 + 1))
    }
}
