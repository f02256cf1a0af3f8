//! `/encounter`: weighing monsters against the party, keeping them for later, and starting their fight.

mod keeping;
mod reading;
mod showing;
mod starting;
mod suggesting;

use crate::framework::{Command, Feature, On, Optional, Required};

pub const FEATURE: Feature = Feature {
    commands: &[SHOW, SAVE, LIST, REMOVE, START],
    controls: &[
        &On(showing::adjust),
        &On(keeping::press_save),
        &On(keeping::turn_page),
        &On(starting::press),
    ],
};

const MONSTERS: Required<String> =
    Optional::new("monsters", "option-monsters").suggesting(suggesting::monsters).required();
const NAME: Required<String> =
    Optional::new("name", "option-encounter-name").suggesting(suggesting::saved).required();
const NEW_NAME: Required<String> =
    Optional::new("name", "option-encounter-name").suggesting(suggesting::new_name).required();

const SHOW: Command = Command {
    path: "encounter show",
    params: &[MONSTERS.0],
    examples: &["/encounter show troll, 2 ogres"],
    run: showing::typed,
};

const SAVE: Command = Command {
    path: "encounter save",
    params: &[NEW_NAME.0, MONSTERS.0],
    examples: &["/encounter save Bridge monsters:troll, 4 goblin warrior (group), spy (hidden)"],
    run: keeping::save,
};

const LIST: Command = Command {
    path: "encounter list",
    params: &[],
    examples: &["/encounter list"],
    run: |cx, _| keeping::list(cx, 0),
};

const REMOVE: Command = Command {
    path: "encounter remove",
    params: &[NAME.0],
    examples: &["/encounter remove Bridge"],
    run: keeping::remove,
};

const START: Command = Command {
    path: "encounter start",
    params: &[MONSTERS.0],
    examples: &["/encounter start troll, 2 ogres"],
    run: starting::typed,
};
