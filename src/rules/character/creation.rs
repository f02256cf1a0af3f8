//! Making a new character's sheet.

use super::classes::Class;
use super::name;
use super::stat::{Stat, within};
use crate::i18n::{Locale, Message, msg};
use crate::rules::edition::Edition;
use crate::rules::sheet::{Ability, MAX_LEVEL, Sheet};

/// What a player gives to make a character.
#[derive(Clone, Debug, Default)]
pub struct NewCharacter<'a> {
    pub name: &'a str,
    pub edition: Edition,
    pub class: Option<&'static Class>,
    pub level: Option<i64>,
    pub scores: Option<[i32; 6]>,
    pub hp: Option<i32>,
    pub ac: Option<i32>,
    /// For the names of the class's attacks and counters.
    pub language: Locale,
}

pub fn checked_level(level: i64) -> Result<u8, Message> {
    within(msg!("sheet-level"), level, 1..=MAX_LEVEL.into()).map(|level| level as u8)
}

impl NewCharacter<'_> {
    pub fn sheet(&self) -> Result<Sheet, Message> {
        let level = checked_level(self.level.unwrap_or(1))?;
        let mut sheet = Sheet { name: name::checked(self.name)?, ..Sheet::default() };
        let scores = self.scores.or(self.class.map(|class| class.scores)).unwrap_or([10; 6]);
        for (ability, score) in Ability::ALL.into_iter().zip(scores) {
            sheet.scores.insert(ability, Stat::Score(ability).check(score)?);
        }
        sheet.edition = self.edition;
        sheet.build.language = self.language;
        sheet.initiative = sheet.modifier(Ability::Dex);
        sheet.fill_in(level);
        if let Some(class) = self.class {
            sheet.set_class(class);
        }
        // Scores that the player typed already include what levels and features add to them.
        if self.scores.is_some() {
            sheet.rebuild(|sheet| sheet.scores = Ability::ALL.into_iter().zip(scores).collect());
            sheet.build.open_increases = 0;
        }
        if let Some(hp) = self.hp {
            Stat::MaxHp.set(&mut sheet, Stat::MaxHp.check(hp)?);
        }
        if let Some(ac) = self.ac {
            sheet.set_ac(Stat::Ac.check(ac)?);
        }
        Ok(sheet)
    }
}
