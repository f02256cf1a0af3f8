//! `hitdice sheet`, which prints a sheet as JSON and touches no database.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use super::Screen;
use crate::i18n::{Message, msg};
use crate::rules::edition::Edition;
use crate::rules::import::MAX_FILE_BYTES;
use crate::rules::monsters;
use crate::rules::sheet::Sheet;
use crate::rules::terms::{excerpt, nearest};

/// One byte more than a file may have, at most.
pub(super) fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| io::Error::other(format!("{}: {error}", path.display())))?;
    Ok(bytes)
}

/// Tells whether the file was good. What was left out goes to standard error.
pub fn sheet_of_file(path: &Path, screen: Screen) -> io::Result<bool> {
    let imported = monsters::read_file(&read_bytes(path)?);
    for line in imported.iter().flat_map(|imported| imported.warnings.clone()) {
        writeln!(io::stderr(), "{}", screen.say(line))?;
    }
    print(imported.map(|imported| imported.sheet), screen)
}

/// Tells whether the SRD has the monster.
pub fn sheet_of_monster(edition: Edition, name: &str, screen: Screen) -> io::Result<bool> {
    print(srd_monster(edition, name), screen)
}

pub(super) fn srd_monster(edition: Edition, name: &str) -> Result<Sheet, Message> {
    let unknown = || match nearest(name, monsters::names()) {
        Some(near) => msg!("sheet-near-monster", typed = excerpt(name), name = near),
        None => msg!("sheet-no-monster", typed = excerpt(name)),
    };
    monsters::find(edition, name).ok_or_else(unknown)
}

fn print(sheet: Result<Sheet, Message>, screen: Screen) -> io::Result<bool> {
    match sheet {
        Ok(sheet) => writeln!(io::stdout(), "{}", serde_json::to_string(&sheet)?).map(|()| true),
        Err(refusal) => writeln!(io::stderr(), "{}", screen.say(refusal)).map(|()| false),
    }
}
