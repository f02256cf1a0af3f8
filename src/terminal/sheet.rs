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
use crate::table::view::statblock;

const MAX_SUGGESTED: usize = 8;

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
    let sheet = srd_monster(edition, name);
    if let Some(note) = sheet.as_ref().ok().and_then(|it| statblock::other_edition(it, edition)) {
        writeln!(io::stderr(), "{}", screen.say(note.text))?;
    }
    print(sheet, screen)
}

pub(super) fn srd_monster(edition: Edition, name: &str) -> Result<Sheet, Message> {
    let candidates = monsters::candidates(edition, name, &[]);
    if let [only] = candidates[..]
        && let Some(sheet) = monsters::find(only.edition.unwrap_or(edition), only.name)
    {
        return Ok(sheet);
    }
    let mut near: Vec<_> = candidates.iter().take(MAX_SUGGESTED).map(ToString::to_string).collect();
    if near.is_empty() {
        near.extend(nearest(name, monsters::names()).map(str::to_owned));
    }
    if near.is_empty() {
        return Err(msg!("sheet-no-monster", typed = excerpt(name)));
    }
    Err(msg!("sheet-near-monster", typed = excerpt(name), name = near.join(", ")))
}

fn print(sheet: Result<Sheet, Message>, screen: Screen) -> io::Result<bool> {
    match sheet {
        Ok(sheet) => writeln!(io::stdout(), "{}", serde_json::to_string(&sheet)?).map(|()| true),
        Err(refusal) => writeln!(io::stderr(), "{}", screen.say(refusal)).map(|()| false),
    }
}
