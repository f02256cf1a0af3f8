//! The controls that one feature shows and another handles.

use crate::framework::{Call, Field, Short, TextRef, control};
use crate::health::{DamageType, Fallen, Hit, Life};
use crate::ids::{CreatureId, RequestId, UserId};

control! {
    /// Offers a sheet to a member who has none. It is first a button, and then the menu of classes.
    pub struct StartSheet("start-sheet", "button-make-sheet", Quiet) { creature: CreatureId }
    pub struct LevelUp("level-up", "button-take-level", Good) { character: CreatureId }
    pub struct OddsOfRoll("odds", "button-odds", Quiet) {
        /// The first total of each part.
        totals: Vec<i64>,
        formula: TextRef,
    }
    pub struct TakeDamage("full", "button-damage", Danger) { roll: RequestId, hit: Hit }
    pub struct TakeHalf("half", "button-half", Danger) { roll: RequestId, hit: Hit }
    pub struct TakeHealing("heal", "button-heal", Good) { roll: RequestId, amount: u32 }
    pub struct Undo("undo", "button-undo", Quiet) { change: RequestId, author: UserId }
    pub struct RollDeathSave("save", "button-death-save", Danger) {
        creature: CreatureId,
        /// The tally when the button was shown, so that an old button rolls no second save.
        saves: Saves,
    }
    pub struct RollConcentration("hold", "button-concentration", Main) {
        /// The change that called for it, or 0 for all that are due.
        change: Short,
        creature: CreatureId,
    }

    pub struct Join("join", "button-join", Good) { fight: RequestId }
    pub struct Next("next", "button-next", Main) { fight: RequestId, step: u64 }
    pub struct Back("back", "button-back", Quiet) { fight: RequestId, step: u64 }
    pub struct Act("act", "button-act", Good) { fight: RequestId, step: u64 }
    pub struct RefreshBoard("board", "button-refresh", Quiet) { fight: RequestId }
    pub struct Nudge("nudge", "button-nudge", Quiet) { fight: RequestId }
    pub struct ShowBoard("show", "button-show-board", Quiet) {}
    /// Ends a fight in another channel, which may have been deleted.
    pub struct EndFight("end", "button-end-oldest", Danger) { channel: Short, fight: RequestId }
    pub struct ShowMonsters("monsters", "button-monsters", Quiet) {}

    pub struct Amend("amend", "button-amend", Quiet) { resolution: Short }
    pub struct Repeat("repeat", "button-again", Good) { resolution: Short }
    pub struct RollMine("mine", "button-roll", Good) { resolution: Short }
    /// Roll, on another message than the resolution's own. If the presser has nothing to roll, it
    /// posts the resolution again.
    pub struct Resume("resume", "button-roll", Good) { resolution: Short }
    /// Takes back what a standing order did. `amended` is its place among the amendments.
    pub struct TakeBack("unorder", "button-undo", Quiet) { resolution: Short, amended: usize }
    pub struct RollRest("rest-of", "button-roll-rest", Quiet) { resolution: Short }
    pub struct Close("close", "button-close", Quiet) { resolution: Short }
    pub struct ShowResults("results", "button-results", Quiet) { resolution: Short }
    pub struct Accept("accept", "button-accept", Danger) { resolution: Short }
    pub struct Judge("judge", "button-hit", Good) { resolution: Short, roll: usize, is_hit: bool }

    /// Uses a reaction or a feature in answer to a roll. `value` is its value in Amend's menu.
    pub struct Answer("answer", "button-amend", Main) { resolution: Short, roll: usize, value: String }
    /// Casts a spell in answer to the one that a resolution begins with.
    pub struct AnswerSpell("interrupt", "button-amend", Main) { resolution: Short, by: CreatureId, spell: String }
    /// Strikes creatures with a zone. They go by their numbers in the fight, and a menu's picks are
    /// added to `targets`.
    pub struct EnterZone("zone", "menu-targets", Main) { fight: RequestId, source: u32, name: String, targets: Vec<u32> }
    /// Uses one of a marker's actions on those who are picked.
    pub struct UseMarker("marker", "menu-targets", Main) { fight: RequestId, marker: u32, action: usize }
    /// Shows a GM the legendary actions, and the others whom they can act for.
    pub struct ActFor("act-for", "button-act-for", Quiet) { fight: RequestId }
    pub struct ShowStatBlock("block", "button-stat-block", Quiet) { creature: CreatureId }
    pub struct SetLair("lair", "button-enter-lair", Quiet) { creature: CreatureId, is_inside: bool }
    /// Gives another answer to something that the bot had to guess.
    pub struct Correct("guess", "button-amend", Quiet) { resolution: Short, guess: usize, is_true: bool }

    /// Shows a card, with that creature's numbers if it is the presser's to look at.
    pub struct About("about", "button-about", Quiet) { creature: CreatureId, name: String }

    /// Runs a command as whoever presses it.
    pub struct Offer("do", "button-again", Quiet) { guard: Guard, call: Call }
    /// A menu whose picks are added to an option of a command, which is then run.
    pub struct Fill("fill", "menu-targets", Quiet) {
        guard: Guard,
        /// Tells the menus of one message apart.
        page: usize,
        option: String,
        call: Call,
    }
    pub struct FillMembers("member", "menu-members", Quiet) { guard: Guard, option: String, call: Call }
    /// A menu whose values are commands.
    pub struct Pick("pick", "menu-actions", Quiet) { guard: Guard, page: usize }
}

/// When a control that runs a command may do so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guard {
    Always,
    /// Each member may use one of the offers in the reply to this request.
    Once(RequestId),
    /// It first undoes this change of the presser's.
    Replacing(RequestId),
    /// It works only during this fight, since it names creatures by their numbers in it.
    Fight(RequestId),
}

impl Field for Guard {
    fn write(&self) -> String {
        let (letter, id) = match *self {
            Self::Always => return String::new(),
            Self::Once(id) => ('o', id),
            Self::Replacing(id) => ('r', id),
            Self::Fight(id) => ('f', id),
        };
        format!("{letter}{}", Short(id.0).write())
    }

    fn read(text: &str) -> Option<Self> {
        let Some((letter, id)) = text.split_at_checked(1) else { return Some(Self::Always) };
        let id = RequestId(Short::read(id)?.0);
        match letter {
            "o" => Some(Self::Once(id)),
            "r" => Some(Self::Replacing(id)),
            "f" => Some(Self::Fight(id)),
            _ => None,
        }
    }
}

/// Successes and failures.
#[derive(Clone, Debug, PartialEq)]
pub struct Saves(u8, u8);

impl RollDeathSave {
    /// `None` unless it is a character that is dying.
    pub fn due(creature: CreatureId, life: Life) -> Option<Self> {
        let Life::Fallen(Fallen::Dying { successes, failures }) = life else { return None };
        (!creature.is_monster()).then_some(Self { creature, saves: Saves(successes, failures) })
    }
}

impl Field for Saves {
    fn write(&self) -> String {
        format!("{}-{}", self.0, self.1)
    }

    fn read(text: &str) -> Option<Self> {
        let (successes, failures) = text.split_once('-')?;
        Some(Self(successes.parse().ok()?, failures.parse().ok()?))
    }
}

/// `!7[fire]3[]` is a critical hit for 7 fire damage and 3 of no type.
impl Field for Hit {
    fn write(&self) -> String {
        let mut text = String::from(if self.critical { "!" } else { "" });
        for (kind, amount) in &self.amounts {
            let kind = kind.as_ref().map_or("", |kind| &kind.0).replace(['[', ']'], "");
            text += &format!("{amount}[{kind}]");
        }
        text
    }

    fn read(text: &str) -> Option<Self> {
        let portion = |portion: &str| {
            let (amount, kind) = portion.split_once('[')?;
            let kind = (!kind.is_empty()).then(|| DamageType(kind.to_owned()));
            Some((kind, f64::from(amount.parse::<u32>().ok()?)))
        };
        let amounts = text.trim_start_matches('!').split_terminator(']').map(portion);
        Some(Self { amounts: amounts.collect::<Option<_>>()?, critical: text.starts_with('!') })
    }
}
