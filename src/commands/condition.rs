//! `/condition`.

use super::access::Reach;
use super::change::{Edit, Notes};
use super::help::Topic;
use super::spec::{Args, Command, Kind, Param};
use super::suggest::Suggest;
use super::vocabulary::CONDITIONS;
use super::who::{self, WHO};
use super::{Context, Outcome, refuse, status};
use crate::health::Condition;
use crate::i18n::{Message, Text, fold, msg};
use crate::records::Deed;

const MOST_CONDITIONS: usize = 20;
const LONGEST_NAME: usize = 50;

const NAME: Param =
    Param::new("name", Kind::Text, "option-condition").required().suggesting(Suggest::Conditions);
const ROUNDS: Param = Param::new("rounds", Kind::Integer { min: 1, max: 10_000 }, "option-rounds");

pub const ADD: Command = Command {
    path: "condition add",
    params: &[NAME, WHO, ROUNDS],
    examples: &["/condition add poisoned who:Goblin 1 rounds:3"],
    topic: Some(Topic::Combat),
    run: add,
};

pub const REMOVE: Command = Command {
    path: "condition remove",
    params: &[NAME.suggesting(Suggest::ConditionsInPlay), WHO],
    examples: &["/condition remove concentrating"],
    run: remove,
    ..ADD
};

/// The condition, and the key that it is known by in any spelling or language.
fn read(args: &Args) -> Result<(String, Condition), Message> {
    let name = args.required(&NAME).split_whitespace().collect::<Vec<_>>().join(" ");
    let key = CONDITIONS.find(&name).map_or_else(|| fold(&name), str::to_owned);
    if key.is_empty() || name.chars().count() > LONGEST_NAME {
        return Err(msg!("bad-name", longest = LONGEST_NAME));
    }
    let rounds = args.integer(&ROUNDS).and_then(|rounds| rounds.try_into().ok());
    Ok((key, Condition { name, rounds }))
}

fn add(cx: &mut Context, args: &Args) -> Outcome {
    let ((key, condition), targets) = (read(args)?, who::targets(cx, args)?);
    let amount = status::condition_name(&key, &condition);
    let edit = Edit { amount, ..Edit::new(Deed::Condition, Reach::ThemselvesOrMonsters) };
    edit.apply(cx, &targets, |_, subject| {
        let conditions = &mut subject.creature.conditions.0;
        conditions.insert(key.clone(), condition.clone());
        if conditions.len() > MOST_CONDITIONS {
            return refuse(msg!(
                "condition-too-many",
                name = subject.target.label(),
                most = MOST_CONDITIONS
            ));
        }
        Ok(Notes::default())
    })
}

fn remove(cx: &mut Context, args: &Args) -> Outcome {
    let ((key, condition), targets) = (read(args)?, who::targets(cx, args)?);
    let name = status::condition_name(&key, &condition);
    let amount = Text::from(msg!("condition-removed", condition = name.clone()));
    Edit { amount, ..Edit::new(Deed::Condition, Reach::Themselves) }.apply(
        cx,
        &targets,
        |_, subject| match subject.creature.conditions.0.remove(&key) {
            Some(_) => Ok(Notes::default()),
            None => subject.unfit(msg!("unfit-condition", condition = name.clone())),
        },
    )
}
