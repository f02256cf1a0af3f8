//! Numbers and names as replies write them.

use crate::health::DamageType;
use crate::i18n::{Message, Style, Text, fold, msg};
use crate::ids::{ChannelId, CreatureId, UserId};
use crate::records::{ChangeKind, HistoryEntry};
use crate::rules::resolver::ESCAPE;
use crate::rules::terms::{self, DAMAGE_TYPES};
use crate::rules::{book, names};

/// Rounds to two decimals. A positive amount is never rounded to 0.
pub fn points(amount: f64) -> f64 {
    let rounded = (amount * 100.0).round() / 100.0;
    if amount > 0.0 { rounded.max(0.01) } else { rounded + 0.0 }
}

/// `+7` or `−7`.
pub fn signed(amount: f64) -> Text {
    Text::from(if amount < 0.0 { "−" } else { "+" }).then(points(amount.abs()))
}

/// Cuts out the middle, since the end of a name often holds its number.
pub fn shorten(text: &str, most: usize) -> String {
    let count = text.chars().count();
    if count <= most {
        return text.to_owned();
    }
    let head = text.chars().take(most - 5);
    let tail = text.chars().skip(count - 4);
    head.chain(['…']).chain(tail).collect()
}

/// Something that a member typed, short enough to repeat in a refusal.
pub fn quote(typed: &str) -> String {
    shorten(typed, 60)
}

/// On a creature's line only its hit points have a slash between numbers: `3/4 cover` gets a
/// fraction slash.
pub fn unslashed(text: &str) -> String {
    if text.contains(|c: char| c.is_ascii_digit()) {
        text.replace('/', "⁄")
    } else {
        text.to_owned()
    }
}

/// `text (remarks)`, or `text` if there are none.
pub fn remarked(text: Text, remarks: impl IntoIterator<Item = Text>) -> Text {
    let remarks = Text::join(remarks, ", ");
    if remarks.is_empty() { text } else { text.then(" (").then(remarks).then(")") }
}

pub fn mention(user: UserId) -> Text {
    Text::styled(Style::Mention, user.to_string())
}

/// Discord shows it as a link, with the channel's name.
pub fn channel(channel: ChannelId) -> Text {
    Text::styled(Style::Rendered, format!("<#{channel}>"))
}

/// A member whose name we have never seen is shown as a mention, which notifies no one.
pub fn name(creature: CreatureId, name: &str) -> Text {
    match creature.player() {
        Some(user) if name.is_empty() => mention(user),
        _ => unslashed(name).into(),
    }
}

pub fn damage_type(kind: &DamageType) -> Text {
    DAMAGE_TYPES.display(&kind.0).unwrap_or_else(|| unslashed(&kind.0).into())
}

/// The emoji of a kind of change, with a space after it, and its name.
pub fn kind(kind: ChangeKind) -> (&'static str, Message) {
    match kind {
        ChangeKind::Set => ("✏️ ", msg!("change-set")),
        ChangeKind::Damage => ("💥 ", msg!("change-damage")),
        ChangeKind::Heal => ("💚 ", msg!("change-heal")),
        ChangeKind::MaxHp => ("❤️ ", msg!("change-maxhp")),
        ChangeKind::Init => ("✨ ", msg!("change-init")),
        ChangeKind::Temp => ("🛡️ ", msg!("change-temp")),
        ChangeKind::Defenses => ("🛡️ ", msg!("change-defenses")),
        ChangeKind::DeathSave => ("🎲 ", msg!("change-death-save")),
        ChangeKind::Stabilize => ("🩹 ", msg!("change-stabilize")),
        ChangeKind::Rest => ("🏕️ ", msg!("change-rest")),
        ChangeKind::Condition => ("🌀 ", msg!("change-condition")),
        ChangeKind::Concentration => ("🧠 ", msg!("change-concentration")),
        ChangeKind::Attack => ("🗡️ ", msg!("change-attack")),
        ChangeKind::Spell => ("✨ ", msg!("change-spell")),
        ChangeKind::Sheet => ("📝 ", msg!("change-sheet")),
        ChangeKind::Counter => ("🔋 ", msg!("change-counter")),
        ChangeKind::ShortRest => ("☕ ", msg!("change-short-rest")),
        ChangeKind::HitDie => ("💚 ", msg!("change-hit-die")),
        ChangeKind::Loot => ("💰 ", msg!("change-loot")),
        ChangeKind::Turn => ("⏭️ ", msg!("change-turn")),
        ChangeKind::Roster => ("⚔️ ", msg!("change-roster")),
        ChangeKind::Xp => ("⭐ ", msg!("sheet-xp")),
        ChangeKind::FightEnd => ("🏁 ", msg!("change-fight-end")),
    }
}

pub fn title(of: ChangeKind) -> Text {
    let (icon, name) = kind(of);
    Text::from(icon).then(name)
}

pub fn author(entry: &HistoryEntry) -> Text {
    if let Some(monster) = &entry.monster {
        return unslashed(monster).into();
    }
    match &entry.by {
        Some(author) => unslashed(&author.name).into(),
        None => msg!("history-forgotten").into(),
    }
}

/// The name of an action, in the reader's language if the bot has a translation.
pub fn action(name: &str) -> Text {
    let is_common = book::common_action_names().any(|it| it == name);
    if is_common || name == ESCAPE {
        return Message::new(format!("common-{}", fold(name).replace(' ', "-"))).into();
    }
    let translated = terms::translated(name).or_else(|| terms::class_feature(name));
    translated.unwrap_or_else(|| names::show_action(name))
}
