//! `hitdice sheet`, which prints a sheet as JSON and touches no database.

use std::io;
use std::path::Path;

use super::output::{Error, print, refuse, warn};
use super::{Screen, upload};
use crate::i18n::{Message, msg};
use crate::rules::edition::Edition;
use crate::rules::import::MAX_FILE_BYTES;
use crate::rules::monsters;
use crate::rules::sheet::Sheet;
use crate::rules::terms::{excerpt, nearest};
use crate::table::view::statblock;

const MAX_SUGGESTED: usize = 8;

/// Reads enough of a character or a stat block to tell whether it is too large.
pub(super) fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    upload::read_at_most(path, MAX_FILE_BYTES as u64 + 1)
        .map_err(|error| io::Error::other(format!("{}: {error}", path.display())))
}

/// What was left out goes to standard error.
pub fn sheet_of_file(path: &Path, screen: Screen) -> Result<(), Error> {
    let imported =
        monsters::read_file(&read_bytes(path)?).map_err(|cause| refuse(screen.say(cause)))?;
    for warning in imported.warnings.into_iter().chain(imported.left_out.whole_lines()) {
        warn(screen.say(warning))?;
    }
    print_sheet(&imported.sheet)
}

pub fn sheet_of_monster(edition: Edition, name: &str, screen: Screen) -> Result<(), Error> {
    let sheet = srd_monster(edition, name).map_err(|cause| refuse(screen.say(cause)))?;
    if let Some(note) = statblock::other_edition(&sheet, edition) {
        warn(screen.say(note.text))?;
    }
    print_sheet(&sheet)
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

fn print_sheet(sheet: &Sheet) -> Result<(), Error> {
    print(serde_json::to_string(sheet).map_err(io::Error::from)?)
}
