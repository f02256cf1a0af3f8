//! The tags of an activity that change how it is used. Any other is only for the test `with`.

/// Each repetition has a choice of its own.
pub const NEW_CHOICE: &str = "new choice";
/// While nobody bears what it gives, it can be moved to another at no cost.
pub const MARK: &str = "mark";
/// In the turn of its casting it can be cast on further targets, each with a choice of its own.
pub const CHOICE_FOR_EACH: &str = "choice for each";
/// It is cast on nobody unless targets are named.
pub const TARGETS_OPTIONAL: &str = "targets optional";
/// Casting it only readies it, so its first use takes what a repetition does too.
pub const READIED: &str = "readied";
/// Its concentration goes on when nobody bears what it gave.
pub const LINGERS: &str = "lingers";
/// What it gives ends when its user dies.
pub const DIES_WITH_CASTER: &str = "dies with caster";
/// Only the highest slot dispels it.
pub const HARD_TO_DISPEL: &str = "hard to dispel";
/// Starts a tag that names a condition in which its user cannot use it.
pub const NOT_IN: &str = "not in ";
/// A condition that it gives ends on whoever had that from an earlier use.
pub const ONE_BEARER: &str = "one bearer";
/// Using it again ends what it gave before. A repetition ends what it gave to other targets.
pub const ONLY_ONE: &str = "only one";
/// What it summons rolls initiative, and does not follow its summoner.
pub const OWN_INITIATIVE: &str = "own initiative";
/// A zone that can strike a creature more than once in a turn.
pub const EVERY_STEP: &str = "every step";
/// As a zone does, it strikes a creature only once in a turn.
pub const ONCE_A_TURN: &str = "once a turn";
/// While its caster concentrates on it, each turn says what it leaves to the table.
pub const RECALLED: &str = "recalled";
/// A zone that strikes whoever starts a turn in it.
pub const TURN_START: &str = "turn start";
/// Its spells have no components, so that nothing silences or counters them.
pub const NO_COMPONENTS: &str = "no components";
pub const UNTIL_DISPELLED: &str = "until dispelled";
pub const BEYOND_DISPELLING: &str = "beyond dispelling";
/// A button that offers it after damage gives it that damage's amount, or its type as the choice.
pub const AFTER_DAMAGE: &str = "after damage";
/// A button that offers it aims it at the other creature of what has just happened.
pub const SAME_TARGET: &str = "same target";
/// A button that offers it makes it with the weapon of the attack before it.
pub const SAME_WEAPON: &str = "same weapon";
/// It changes the spell that it casts, which is paid for as usual.
pub const USUAL_COST: &str = "usual cost";
/// It casts only spells that the sheet lists, if that lists any.
pub const PREPARED: &str = "prepared";
/// Before a spell's name: the action is a casting of that spell, with steps of its own.
pub const AS_SPELL: &str = "as ";
/// Before a counter's name: what its `heal` cannot give to a friend goes back there.
pub const HEALS_FROM: &str = "heals from ";
/// The monster that its user chooses has to be one of these.
pub const BEAST_OR_HUMANOID: &str = "beast or humanoid";
/// A zone that the turns of its user's own side offer too.
pub const ALLIES_TOO: &str = "allies too";
/// It reaches even one who `cannot be targeted`.
pub const ANY_TARGET: &str = "any target";
/// A feature that takes a slot of any level, which sets `{up}`.
pub const ANY_SLOT: &str = "any slot";
/// It is aimed at foes, though none of its steps says so.
pub const HARMFUL: &str = "harmful";
/// A spell that it counters does not keep its slot.
pub const SLOT_IS_LOST: &str = "slot is lost";
/// The schools of magic.
pub const SCHOOLS: [&str; 8] = [
    "abjuration",
    "conjuration",
    "divination",
    "enchantment",
    "evocation",
    "illusion",
    "necromancy",
    "transmutation",
];
/// A monster's list of spells that take none of its slots.
pub const AT_WILL: &str = "at will";
/// An attack with a magic weapon. Unlike `magical`, it does not make a save one against magic.
pub const MAGICAL_WEAPON: &str = "magical weapon";
/// An attack whose weapon is known not to be magical, so that the bot does not have to guess.
pub const NONMAGICAL: &str = "nonmagical";
pub const SILVERED: &str = "silvered";
pub const ADAMANTINE: &str = "adamantine";
/// A save against it counts as one against magic, though it is no spell.
pub const MAGICAL: &str = "magical";
/// No menu lists it, since another rule offers it when it is due.
pub const FOLLOW_UP: &str = "follow-up";
/// An attack beyond those of the Attack action. It passes its tags on to the attacks that it makes.
pub const EXTRA: &str = "extra";
/// Of the spells that a feature casts, only those that take one action count.
pub const ACTION_SPELLS: &str = "action spells";
