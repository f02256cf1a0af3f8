//! The few things that only a spell's text says about its numbers. None of the text is kept.

use super::Success;
use crate::rules::prose::halves_damage;

#[derive(Clone, Copy, Default)]
pub struct Prose {
    /// `None` if the file has no text for it.
    halves: Option<bool>,
    /// It speaks of damage before it speaks of the save, which then may be against something else.
    pub damage_comes_first: bool,
    pub has_several_attacks: bool,
    /// An attack that it has is a weapon's, with that weapon's bonus.
    pub attacks_with_weapon: bool,
    /// It is cast right after a melee weapon's hit.
    pub follows_a_hit: bool,
    pub speaks_of_hurt: bool,
}

/// Whether it speaks of a target that has lost HP.
pub fn speaks_of_hurt(text: &str) -> bool {
    let text = text.to_lowercase();
    text.contains("missing any") && (text.contains("hit points") || text.contains("hp"))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic())
}

impl Prose {
    /// `trigger` says when it can be cast.
    pub fn read(description: &str, trigger: &str) -> Self {
        let text = description.to_lowercase();
        let trigger = trigger.to_lowercase();
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
        let save = text.find("saving throw");
        let halves = halves_damage(&text);
        // A text in another language, or one that words it otherwise, settles nothing.
        let is_clear = halves || (save.is_some() && !says(&["half", "halve"]));
        Self {
            halves: is_clear.then_some(halves),
            damage_comes_first: save.is_some_and(|at| words(&text[..at]).any(|it| it == "damage")),
            has_several_attacks: says(&["attack for each", "attack roll for each"]),
            attacks_with_weapon: says(&["weapon"]) && !says(&["spell attack"]),
            follows_a_hit: trigger.contains("after hitting") && trigger.contains("melee weapon"),
            speaks_of_hurt: speaks_of_hurt(&text),
        }
    }

    /// `recorded` is what a field of the file says, which is often just its default.
    pub fn success(self, level: i32, recorded: Option<bool>) -> Success {
        match (self.halves, recorded) {
            (None, _) if level == 0 => Success::Nothing,
            (Some(true), None | Some(true)) | (None, Some(true)) => Success::Half,
            (Some(false), None | Some(false)) | (None, Some(false)) => Success::Nothing,
            (Some(false), Some(true)) if level == 0 => Success::Nothing,
            _ => Success::Unknown,
        }
    }
}
