//! An action as a player writes it out: `Axe +7 1d12+4 slashing`, `Breath dex dc 13 2d6 fire half`,
//! `Stare wis dc 14 stunned 1 round`.

use std::sync::LazyLock;

use regex::Captures;
use unicode_normalization::UnicodeNormalization;

use super::damage;
use super::stat::within;
use crate::i18n::{Message, Text, msg, plain_minus};
use crate::rules::action::{Action, GivenCondition, Make, Save, Timing};
use crate::rules::sheet::{MAX_BONUS, Test};
use crate::rules::terms::{CONDITIONS, DAMAGE_TYPES, Terms};

static WORDS: LazyLock<Terms> = LazyLock::new(|| Terms::new("action", &["dc", "half", "filler"]));
static CONDITION_WORDS: LazyLock<Terms> = LazyLock::new(|| Terms::new("action", &["and", "round"]));

/// The text with plain digits and signs in place of full-width and typographic ones.
pub(super) fn plain(typed: &str) -> String {
    typed.nfkc().map(plain_minus).collect()
}

fn signed(word: &str) -> Option<i64> {
    if word.starts_with(['+', '-']) { word.parse().ok() } else { None }
}

impl Action {
    /// Reads a name, then a bonus to hit or a save, then damage, then a condition. Only the roll or
    /// the damage has to be there.
    pub fn read(typed: &str) -> Result<Self, Message> {
        let mut make = Make::default();
        let text = make.take_after_damage(&plain(typed));
        let (text, gives) = split_condition(text.trim());
        let mut words: Vec<_> = text.split_whitespace().collect();
        let mut dealt = words.split_off(start_of_damage(&words));
        let half_in_roll = take_keywords(&mut words);
        let half_in_damage = take_keywords(&mut dealt);
        let mut action = Self { gives, make, ..Self::default() };
        if let Some(bonus) = words.last().and_then(|word| signed(word)) {
            action.attack = Some(within(msg!("sheet-to-hit"), bonus, -MAX_BONUS..=MAX_BONUS)?);
            words.pop();
        } else {
            action.save = take_save(&mut words)?
                .map(|save| Save { half: half_in_roll || half_in_damage, ..save });
        }
        if !dealt.is_empty() {
            action.damage = Some(damage::checked(&labelled(&dealt.join(" ")))?);
        }
        if action.attack.is_none() && action.save.is_none() {
            // A number with no sign could be the bonus, or part of the name.
            let is_unclear = words.last().is_some_and(|word| word.parse::<u32>().is_ok());
            if dealt.is_empty() || is_unclear || action.gives.is_some() {
                return Err(msg!("edit-bad-action"));
            }
            action.timing = Timing::Trait;
        }
        action.name = words.join(" ");
        Ok(action)
    }

    /// `+7, 1d12+4 slashing`, without the name.
    pub fn numbers(&self) -> Text {
        let save = self.save.map(|Save { ability, dc, half }| {
            let save = msg!("sheet-save", ability = ability.short_name(), dc = i64::from(dc));
            if half { msg!("sheet-save-half", save = save) } else { save }
        });
        let mut text = Text::from(self.attack.map(|bonus| format!("{bonus:+}"))).then(save);
        text.push_after(", ", self.damage.as_deref().map(worded));
        text.push_after(", ", self.gives.as_ref().map(GivenCondition::text));
        text
    }
}

impl GivenCondition {
    /// `stunned (1 round)`
    pub fn text(&self) -> Text {
        let name = Text::from(CONDITIONS.display(&self.condition));
        match self.rounds {
            Some(rounds) => msg!("status-condition-for", name = name, rounds = rounds).into(),
            None => name,
        }
    }
}

/// The damage starts at the first dice, or else at a plain number that follows a bonus to hit.
fn start_of_damage(words: &[&str]) -> usize {
    if let Some(dice) =
        words.iter().position(|word| pattern!(r"^\(?[0-9]*[dD][0-9]").is_match(word))
    {
        return dice;
    }
    let follows_bonus = |&at: &usize| {
        words[at].starts_with(|c: char| c.is_ascii_digit()) && signed(words[at - 1]).is_some()
    };
    (1..words.len()).rfind(follows_bonus).unwrap_or(words.len())
}

/// Removes words such as `half` and `to hit`, and tells whether `half` was among them. Before the
/// first number they are part of the name, and stay.
fn take_keywords(words: &mut Vec<&str>) -> bool {
    let first_number = words.iter().position(|word| word.contains(|c: char| c.is_ascii_digit()));
    let tail = words.split_off(first_number.unwrap_or(words.len()));
    let mut has_half = false;
    for word in tail {
        match WORDS.find(word) {
            Some(keyword) => has_half |= keyword == "half",
            None => words.push(word),
        }
    }
    has_half
}

/// Takes `or restrained for 1 round` off the end.
fn split_condition(text: &str) -> (&str, Option<GivenCondition>) {
    let mut rest = text;
    let mut rounds = None;
    let length_at_end = pattern!(r" ([0-9]{1,2}|a) ?(\p{L}+)$");
    if let Some(found) = length_at_end.captures(text)
        && CONDITION_WORDS.find(&found[2]) == Some("round")
    {
        rounds = Some(found[1].parse().unwrap_or(1).max(1));
        rest = without_joining_words(&text[..text.len() - found[0].len()]);
    }
    let Some((before, word)) = rest.rsplit_once(' ') else { return (text, None) };
    // `poison` is a type of damage, and `rage` is more likely said of the attacker than given.
    let is_given = |name: &&str| DAMAGE_TYPES.find(word).is_none() && *name != "raging";
    match CONDITIONS.find(word).filter(is_given) {
        Some(name) => {
            let given = GivenCondition { condition: name.to_owned(), rounds };
            (without_joining_words(before), Some(given))
        }
        None => (text, None),
    }
}

fn without_joining_words(mut text: &str) -> &str {
    while let Some((before, word)) = text.trim_end().rsplit_once(' ')
        && CONDITION_WORDS.find(word) == Some("and")
    {
        text = before;
    }
    text.trim_end_matches([' ', ','])
}

/// Takes `dex dc 13`, `dex save 13` or `dc 13 dex` off the end.
fn take_save(words: &mut Vec<&str>) -> Result<Option<Save>, Message> {
    let Some(at) = words.iter().rposition(|word| word.parse::<i64>().is_ok()) else {
        return Ok(None);
    };
    let end = if at > 0 && WORDS.find(words[at - 1]) == Some("dc") { at - 1 } else { at };
    let ability = |words: &[&str]| match Test::read_save(&words.join(" ")) {
        Ok((ability, "")) => Some(ability),
        _ => None,
    };
    let found = if at + 1 < words.len() {
        ability(&words[at + 1..]).map(|ability| (end, ability))
    } else {
        (end.saturating_sub(3)..end).find_map(|from| Some((from, ability(&words[from..end])?)))
    };
    let Some((from, ability)) = found else { return Ok(None) };
    let dc = within(msg!("sheet-dc"), words[at].parse().unwrap_or_default(), 0..=MAX_BONUS)?;
    words.truncate(from);
    Ok(Some(Save { ability, dc, half: false }))
}

/// `1d8 slashing + 2d6 feu` becomes `1d8[slashing] + 2d6[fire]`.
fn labelled(text: &str) -> String {
    let label = |found: &Captures| {
        let word = found.get(1).or(found.get(2)).map_or("", |word| word.as_str());
        DAMAGE_TYPES.find(word).map_or_else(|| found[0].to_owned(), |kind| format!("[{kind}]"))
    };
    // It finds a label, or a word that is not part of dice.
    pattern!(r"\[([^\]]*)\]|(?:\s|\b)([\p{L}\p{M}]+)\b'?").replace_all(text, label).into_owned()
}

/// Turns labels into words in the reader's language.
fn worded(formula: &str) -> Text {
    let mut text = Text::default();
    for piece in formula.split_inclusive(']') {
        let (amount, label) = piece.trim_end_matches(']').split_once('[').unwrap_or((piece, ""));
        match amount.strip_prefix('+') {
            Some(added) => text.push(format!(" + {added}")),
            None => text.push(amount.to_owned()),
        }
        if !label.is_empty() {
            text.push_after(" ", DAMAGE_TYPES.display(label).unwrap_or(label.to_owned().into()));
        }
    }
    text
}
