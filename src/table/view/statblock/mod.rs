//! A monster's sheet as lines for a phone. All of it is the GM's secret, so send it privately.

mod actions;
mod defenses;
mod summary;
#[cfg(test)]
mod tests;
mod words;

pub use self::actions::actions;
pub use self::defenses::{defenses, qualified_defenses};
pub use self::summary::{riders, summary};
pub use self::words::recharge;
use self::words::{feet, listed, to_hit};
use crate::i18n::{Message, Text, msg};
use crate::reply::Line;
use crate::rules::action::{Movement, Traits};
use crate::rules::edition::Edition;
use crate::rules::format::Word;
use crate::rules::names::{self, NameKind};
use crate::rules::sheet::{Ability, Sheet, Test};
use crate::rules::terms;
use crate::table::display::unslashed;

pub fn lines(sheet: &Sheet) -> Vec<Line> {
    let numbers = numbers(sheet).into_iter().chain(defenses(sheet));
    let outdated = is_outdated(sheet).then(|| Line::aside(msg!("statblock-outdated")));
    numbers.map(Line::from).chain(actions(sheet)).chain(outdated).collect()
}

/// The note that a monster of the SRD is of another edition than the table's.
pub fn other_edition(sheet: &Sheet, table: Edition) -> Option<Line> {
    let note = msg!("monster-other-edition", edition = sheet.edition.year());
    (sheet.edition != table).then(|| Line::aside(note))
}

/// Whether it was imported without rules, and has parts that a new import would give rules to.
fn is_outdated(sheet: &Sheet) -> bool {
    let has_more = sheet.actions.iter().any(|it| it.partial || !it.riders.is_empty())
        || sheet.traits.features.iter().any(|it| it.name != "Regeneration");
    has_more && sheet.traits.rules.is_empty() && sheet.traits.cr.is_some()
}

fn numbers(sheet: &Sheet) -> Vec<Text> {
    let mut title = Text::from("📜 ").then(names::show(NameKind::Monster, &unslashed(&sheet.name)));
    if let Some(rating) = &sheet.traits.cr {
        title.push_after(" · ", msg!("statblock-cr", cr = unslashed(rating)));
    }
    let ac = sheet.ac.map(|ac| Text::from(msg!("statblock-ac", ac = ac.to_string())));
    let hp = msg!("statblock-hp", hp = sheet.max_hp.to_string()).into();
    let initiative = Test::Initiative.name().then(format!(" {:+}", sheet.initiative));
    let mut lines = vec![title, Text::join(ac.into_iter().chain([hp, initiative]), " · ")];
    lines.extend(abilities(sheet));
    lines.extend(kind_and_speed(&sheet.traits));
    let dc = sheet.spell_dc.map(|dc| msg!("statblock-dc", dc = dc.to_string()));
    let casting = Text::join([dc, sheet.spell_attack.map(to_hit)], ", ");
    lines.extend(listed("statblock-spells", casting));
    let slots = Text::join(sheet.slots.iter().map(u8::to_string), ", ");
    lines.extend(listed("statblock-slots", slots));
    lines
}

/// The scores, and the saves and skills that differ from their modifiers.
pub fn abilities(sheet: &Sheet) -> Vec<Text> {
    let with_bonus = |label: Text, test| label.then(format!(" {:+}", sheet.bonus(test)));
    let mut lines = Vec::new();
    let score = |&ability: &Ability| {
        let numbers = format!(" {} ({:+})", sheet.score(ability), sheet.modifier(ability));
        ability.short_name().then(numbers)
    };
    lines.extend(Ability::ALL.chunks(3).map(|row| Text::join(row.iter().map(score), " ")));

    let mut saves = Text::default();
    let mut skills = Text::default();
    for test in Test::all().filter(|&test| sheet.bonus(test) != sheet.modifier(test.ability())) {
        match test {
            Test::Save(ability) => saves.push_after(", ", with_bonus(ability.short_name(), test)),
            Test::Skill(skill) => skills.push_after(", ", with_bonus(skill.name(), test)),
            Test::Check(_) | Test::Initiative => {}
        }
    }
    lines.extend(listed("statblock-saves", saves));
    if !skills.is_empty() {
        lines.push(skills);
    }
    lines
}

/// `large dragon · 5000 XP`, and its speeds.
fn kind_and_speed(traits: &Traits) -> Vec<Text> {
    let words = traits.size.map(|size| size.word()).into_iter();
    let mut kind = Text::join(words.chain(traits.creature_type.as_deref()).map(terms::show), " ");
    if let Some(xp) = traits.xp {
        kind.push_after(" · ", msg!("statblock-xp", xp = xp.to_string()));
    }
    if let Some(xp) = traits.lair_xp {
        kind.push_after(", ", msg!("statblock-in-lair", count = xp.to_string()));
    }
    let mut speeds = Text::from(traits.speed.map(feet));
    for (movement, speed) in &traits.other_speeds {
        let key = match movement {
            Movement::Burrow => "statblock-burrow",
            Movement::Climb => "statblock-climb",
            Movement::Fly => "statblock-fly",
            Movement::Swim => "statblock-swim",
        };
        speeds.push_after(", ", Text::from(Message::new(key)).then(" ").then(feet(*speed)));
    }
    let mut lines = Vec::new();
    if !kind.is_empty() {
        lines.push(kind);
    }
    lines.extend(listed("statblock-speed", speeds));
    lines
}
