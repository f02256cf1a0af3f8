//! `/hp`: its declarations. The work is in the files beside this one.

mod damage;
mod defenses;
mod dying;
mod recovery;
mod setting;
mod showing;

pub use damage::take_damage;
pub use dying::press_death_save;
pub use recovery::take_healing;
pub use showing::show_creatures;

use super::help::Topic;
use super::roll::MODE;
use super::spec::{Command, Kind, Param};
use super::suggest::Suggest;
use super::who::WHO;

const AMOUNT: Param = Param::new("amount", Kind::Text, "option-amount").required();
const HALF: Param = Param::new("half", Kind::Text, "option-half").suggesting(Suggest::Who);
const CRIT: Param = Param::new("crit", Kind::Flag, "option-crit");
const KEEP: Param =
    Param::new("keep", Kind::Choice(|| vec!["ratio", "damage", "current"]), "option-keep");
const RATIO: Param = Param::new("ratio", Kind::Text, "option-ratio");
const RESIST: Param = Param::new("resist", Kind::Text, "option-resist").suggesting(Suggest::Types);
const VULNERABLE: Param =
    Param::new("vulnerable", Kind::Text, "option-vulnerable").suggesting(Suggest::Types);
const IMMUNE: Param = Param::new("immune", Kind::Text, "option-immune").suggesting(Suggest::Types);

pub const SHOW: Command = Command {
    path: "hp show",
    params: &[WHO],
    examples: &["/hp show"],
    topic: Some(Topic::Hp),
    run: showing::show,
};

pub const SET: Command = Command {
    path: "hp set",
    params: &[AMOUNT, WHO],
    examples: &["/hp set 12"],
    run: setting::set,
    ..SHOW
};

pub const DAMAGE: Command = Command {
    path: "hp damage",
    params: &[AMOUNT, WHO, HALF, CRIT],
    examples: &["/hp damage 7", "/hp damage 8d6 fire who:Goblin 1-4 half:Goblin 2"],
    run: damage::damage,
    ..SHOW
};

pub const HEAL: Command =
    Command { path: "hp heal", examples: &["/hp heal 2d4+2"], run: recovery::heal, ..SET };

pub const MAXHP: Command = Command {
    path: "hp maxhp",
    params: &[AMOUNT, WHO, KEEP],
    examples: &["/hp maxhp 38", "/hp maxhp 46 keep:damage"],
    run: setting::max_hp,
    ..SHOW
};

pub const INIT: Command = Command {
    path: "hp init",
    params: &[RATIO, WHO],
    examples: &["/hp init ratio:50%"],
    run: setting::init,
    ..SHOW
};

pub const TEMP: Command =
    Command { path: "hp temp", examples: &["/hp temp 9"], run: recovery::temp, ..SET };

pub const DEFENSES: Command = Command {
    path: "hp defenses",
    params: &[RESIST, VULNERABLE, IMMUNE, WHO],
    examples: &["/hp defenses resist:fire, cold"],
    run: defenses::defenses,
    ..SHOW
};

pub const DEATHSAVE: Command = Command {
    path: "hp deathsave",
    params: &[MODE, WHO],
    examples: &["/hp deathsave"],
    run: dying::death_save,
    ..SHOW
};

pub const STABILIZE: Command = Command {
    path: "hp stabilize",
    examples: &["/hp stabilize who:Mira"],
    run: dying::stabilize,
    ..SHOW
};

pub const HISTORY: Command =
    Command { path: "hp history", examples: &["/hp history"], run: showing::history, ..SHOW };
