//! `/hp`: its declarations. The work is in the files beside this one.

mod damage;
mod defenses;
mod dying;
mod recovery;
mod setting;
mod showing;
mod taken;

use self::taken::Share;
use crate::framework::{Command, Feature, On, Optional, Required, choices};
use crate::health::Keep;
use crate::ids::UserId;
use crate::table::controls::{TakeDamage, TakeHalf, TakeHealing};
use crate::table::input::options::MODE;
use crate::table::input::suggest;
use crate::table::input::who::{self, WHO};

pub const FEATURE: Feature = Feature {
    commands: &[
        SHOW,
        SET,
        DAMAGE,
        HEAL,
        MAXHP,
        INIT,
        TEMP,
        DEFENSES,
        DEATHSAVE,
        STABILIZE,
        HISTORY,
        SHOW_MEMBER,
    ],
    controls: &[
        &On(|cx, TakeDamage { roll, hit }| taken::take(cx, roll, Share::Damage(hit))),
        &On(|cx, TakeHalf { roll, hit }| taken::take(cx, roll, Share::Half(hit))),
        &On(|cx, TakeHealing { roll, amount }| taken::take(cx, roll, Share::Healing(amount))),
        &On(taken::give),
        &On(dying::press_death_save),
        &On(damage::pick_target),
    ],
};

const AMOUNT: Required<String> =
    Optional::new("amount", "option-amount").taking_mentions().required();
/// Only damage has autocomplete, since in such an option Discord opens no list of members for `@`.
const DAMAGE_AMOUNT: Required<String> = Optional::new("amount", "option-amount")
    .taking_mentions()
    .suggesting(suggest::amount)
    .required();
const MEMBER: Required<UserId> = Optional::new("member", "option-luck").required();
const HALF: Optional<String> =
    Optional::new("half", "option-half").taking_mentions().suggesting(who::suggest);
const SAVE: Optional<String> = Optional::new("save", "option-damage-save");
const CRIT: Optional<bool> = Optional::new("crit", "option-crit");
const KEEP: Optional<Keep> = Optional::new("keep", "option-keep");
const RATIO: Optional<String> = Optional::new("ratio", "option-ratio");
const RESIST: Optional<String> =
    Optional::new("resist", "option-resist").suggesting(defenses::suggest);
const VULNERABLE: Optional<String> =
    Optional::new("vulnerable", "option-vulnerable").suggesting(defenses::suggest);
const IMMUNE: Optional<String> =
    Optional::new("immune", "option-immune").suggesting(defenses::suggest);

choices!(Keep { Ratio = "ratio", Damage = "damage", Current = "current" });

const SHOW: Command =
    Command { path: "hp show", params: &[WHO.0], examples: &["/hp show"], run: showing::show };

const SHOW_MEMBER: Command =
    Command { path: "Show HP", params: &[MEMBER.0], examples: &[], run: showing::show_member };

const SET: Command = Command {
    path: "hp set",
    params: &[AMOUNT.0, WHO.0],
    examples: &["/hp set 12"],
    run: setting::set,
};

const DAMAGE: Command = Command {
    path: "hp damage",
    params: &[DAMAGE_AMOUNT.0, WHO.0, HALF.0, CRIT.0, SAVE.0],
    examples: &[
        "/hp damage 7",
        "/hp damage 8d6 fire who:Goblin 1-4 half:Goblin 2",
        "/hp damage 3d6 cold who:party save:con 13",
    ],
    run: damage::damage,
};

const HEAL: Command =
    Command { path: "hp heal", examples: &["/hp heal 2d4+2"], run: recovery::heal, ..SET };

const MAXHP: Command = Command {
    path: "hp maxhp",
    params: &[AMOUNT.0, WHO.0, KEEP.0],
    examples: &["/hp maxhp 38", "/hp maxhp 46 keep:damage"],
    run: setting::max_hp,
};

const INIT: Command = Command {
    path: "hp init",
    params: &[RATIO.0, WHO.0],
    examples: &["/hp init ratio:50%"],
    run: setting::init,
};

const TEMP: Command =
    Command { path: "hp temp", examples: &["/hp temp 9"], run: recovery::temp, ..SET };

const DEFENSES: Command = Command {
    path: "hp defenses",
    params: &[RESIST.0, VULNERABLE.0, IMMUNE.0, WHO.0],
    examples: &["/hp defenses resist:fire, cold"],
    run: defenses::defenses,
};

const DEATHSAVE: Command = Command {
    path: "hp deathsave",
    params: &[MODE.0, WHO.0],
    examples: &["/hp deathsave"],
    run: dying::death_save,
};

const STABILIZE: Command = Command {
    path: "hp stabilize",
    examples: &["/hp stabilize who:Mira"],
    run: dying::stabilize,
    ..SHOW
};

const HISTORY: Command =
    Command { path: "hp history", examples: &["/hp history"], run: showing::history, ..SHOW };
