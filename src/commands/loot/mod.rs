//! `/loot`: a purse for the party, and one for each character.

mod asking;
mod dealing;
mod holders;
mod showing;

use crate::framework::{Command, Feature, Optional, Required};
use crate::table::input::who::WHO;

pub const FEATURE: Feature =
    Feature { commands: &[ADD, SPEND, GIVE, SPLIT, SHOW, HISTORY], controls: &[] };

const FOUND: Required<String> = Optional::new("what", "option-loot-found").required();
const HELD: Optional<String> = Optional::new("what", "option-loot-held");
const SPENT: Required<String> = HELD.suggesting(asking::suggest_spent).required();
const GIVEN: Required<String> = HELD.suggesting(asking::suggest_given).required();
const WHOSE: Optional<String> =
    Optional::new("who", "option-loot-whose").taking_mentions().suggesting(holders::suggest);
const TO: Required<String> = WHOSE.described("option-loot-to").required();
const FROM: Optional<String> =
    Optional::new("from", "option-loot-from").taking_mentions().suggesting(holders::suggest);
const AMONG: Optional<String> = WHO.described("option-loot-among");

const ADD: Command = Command {
    path: "loot add",
    params: &[FOUND.0, WHOSE.0],
    examples: &[
        "/loot add 120 gp, 5 sp, 2 potions of healing, a brass key",
        "/loot add 2d6*10 gp who:Mira",
    ],
    run: dealing::add,
};

const SPEND: Command = Command {
    path: "loot spend",
    params: &[SPENT.0, WHOSE.0],
    examples: &["/loot spend 12.5 gp # rooms for the night"],
    run: dealing::spend,
};

const GIVE: Command = Command {
    path: "loot give",
    params: &[GIVEN.0, TO.0, FROM.0],
    examples: &["/loot give 10 gp who:Mira"],
    run: dealing::give,
};

const SPLIT: Command = Command {
    path: "loot split",
    params: &[AMONG.0],
    examples: &["/loot split"],
    run: dealing::split,
};

const SHOW: Command = Command {
    path: "loot show",
    params: &[WHOSE.0],
    examples: &["/loot show", "/loot show party"],
    run: showing::show,
};

const HISTORY: Command = Command {
    path: "loot history",
    params: &[WHOSE.0],
    examples: &["/loot history"],
    run: showing::history,
};
