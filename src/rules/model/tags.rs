//! The tags of an activity that change how it is used. Any other is only for the test `with`.

/// Each repetition has a choice of its own.
pub const NEW_CHOICE: &str = "new choice";
/// While nobody bears what it gives, it can be moved to another at no cost.
pub const MARK: &str = "mark";
/// Using it again ends what it gave before.
pub const ONLY_ONE: &str = "only one";
/// What it summons rolls initiative, and does not follow its summoner.
pub const OWN_INITIATIVE: &str = "own initiative";
/// A zone that can strike a creature more than once in a turn.
pub const EVERY_STEP: &str = "every step";
pub const UNTIL_DISPELLED: &str = "until dispelled";
pub const BEYOND_DISPELLING: &str = "beyond dispelling";
/// A button that offers it after damage gives it that damage's amount, or its type as the choice.
pub const AFTER_DAMAGE: &str = "after damage";
