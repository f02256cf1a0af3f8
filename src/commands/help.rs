//! `/help`, drawn from the commands' own declarations.

use super::COMMANDS;
use super::buttons::Tap;
use super::spec::{Command, Kind, Param};
use crate::i18n::{Message, Text, msg};
use crate::reply::{Line, Reply};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Dice,
    Odds,
    Hp,
    Combat,
    Saved,
}

const TOPIC: Param =
    Param::new("topic", Kind::Choice(|| Topic::ALL.map(Topic::name).to_vec()), "option-topic");

pub const HELP: Command = Command {
    path: "help",
    params: &[TOPIC],
    examples: &["/help", "/help combat"],
    topic: None,
    run: |_, args| Ok(args.text(&TOPIC).and_then(Topic::named).map_or_else(overview, page).into()),
};

impl Topic {
    const ALL: [Self; 5] = [Self::Dice, Self::Odds, Self::Hp, Self::Combat, Self::Saved];

    pub fn name(self) -> &'static str {
        match self {
            Self::Dice => "dice",
            Self::Odds => "odds",
            Self::Hp => "hp",
            Self::Combat => "combat",
            Self::Saved => "saved",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|topic| topic.name() == name)
    }

    pub fn title(self) -> Message {
        Message::new(format!("topic-{}", self.name()))
    }
}

fn overview() -> Reply {
    let steps = [
        (msg!("help-first-roll"), &super::roll::ROLL),
        (msg!("help-first-maxhp"), &super::hp::MAXHP),
        (msg!("help-first-damage"), &super::hp::DAMAGE),
        (msg!("help-first-heal"), &super::hp::HEAL),
        (msg!("help-first-undo"), &super::undo::UNDO),
    ];
    let steps =
        steps.map(|(step, command)| step.with("example", command.examples.first().copied()));
    with_topics(
        Reply::private(msg!("help-welcome")).lines(steps).line(Line::aside(msg!("help-data"))),
        None,
    )
}

pub fn page(topic: Topic) -> Reply {
    let mut reply = Reply::private(Message::new(format!("help-{}", topic.name())));
    for command in COMMANDS.iter().filter(|command| command.topic == Some(topic)) {
        let examples = command.examples.iter().map(|example| Text::code(*example));
        reply = reply.lines(examples).line(Line::aside(command.description()));
    }
    with_topics(reply, Some(topic))
}

fn with_topics(reply: Reply, shown: Option<Topic>) -> Reply {
    let others = Topic::ALL.into_iter().filter(|topic| Some(*topic) != shown);
    reply.buttons(others.filter_map(|topic| Tap::Help(topic).button()))
}
