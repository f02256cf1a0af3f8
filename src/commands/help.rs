//! `/help`: a page of one phone screen for each topic. Someone who only wants dice stops at the first.

use crate::framework::{
    Command, CommandResult, Context, Control, Feature, On, OneOf, Optional, choices, control,
};
use crate::i18n::{Message, Text, msg};
use crate::reply::{Entry, Line, Reply};
use crate::rules::games::GAMES;

pub const FEATURE: Feature = Feature {
    commands: &[HELP],
    controls: &[&On(|_, ShowHelp { topic }| Ok(page(Some(topic)).into())), &On(pick)],
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Topic {
    Dice,
    Saved,
    Odds,
    Games,
    Hp,
    Characters,
    Combat,
    Attacks,
    Spells,
    Encounters,
    Loot,
}

choices!(Topic {
    Dice = "dice", Saved = "saved", Odds = "odds", Games = "games", Hp = "hp",
    Characters = "characters", Combat = "combat", Attacks = "attacks", Spells = "spells",
    Encounters = "encounters", Loot = "loot",
});

const TOPIC: Optional<Topic> = Optional::new("topic", "option-topic");

const HELP: Command = Command {
    path: "help",
    params: &[TOPIC.0],
    examples: &["/help", "/help combat"],
    run: |_, args| Ok(page(args.get(&TOPIC)).into()),
};

control! {
    struct ShowHelp("help", "button-next-step", Main) { topic: Topic }
    struct PickTopic("topics", "menu-topics", Quiet) {}
}

fn pick(cx: &mut Context, _: PickTopic) -> CommandResult {
    Ok(page(cx.picked().first().and_then(|name| Topic::named(name))).into())
}

fn page(topic: Option<Topic>) -> Reply {
    let name = |topic: Topic| Message::new(format!("topic-{}", topic.name()));
    let games = if topic == Some(Topic::Games) { GAMES } else { &[] };
    let games = games.iter().map(|game| {
        let example = Text::code(format!("/roll dice:{}", game.example));
        Line::aside(Text::from(Message::new(game.title)).then(" · ").then(example))
    });
    // Each page leads to the next, from a first roll to a first fight.
    let next = match topic {
        None => vec![Topic::Dice, Topic::Hp],
        Some(Topic::Dice) => vec![Topic::Saved],
        Some(Topic::Saved) => vec![Topic::Odds],
        Some(Topic::Hp) => vec![Topic::Characters],
        Some(Topic::Characters) => vec![Topic::Combat],
        Some(Topic::Combat) => vec![Topic::Attacks],
        Some(Topic::Attacks) => vec![Topic::Spells],
        Some(Topic::Spells) => vec![Topic::Encounters],
        Some(Topic::Encounters) => vec![Topic::Loot],
        Some(Topic::Odds | Topic::Games | Topic::Loot) => Vec::new(),
    };
    let next = next.into_iter().map(|topic| {
        ShowHelp { topic }.button().labelled(msg!("button-next-step", topic = name(topic)))
    });
    let entries = Topic::all().into_iter().map(|topic| Entry::new(name(topic), topic.name()));
    let topics = PickTopic {}.menu(entries);
    let text = Message::new(format!("help-{}", topic.map_or("welcome", Topic::name)));
    let data = topic.is_none().then(|| Line::aside(msg!("help-data")));
    Reply::private(text).lines(games).lines(data).menus([topics]).buttons(next).step()
}
