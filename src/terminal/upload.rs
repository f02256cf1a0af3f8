//! A `file:` option is a path, and the file is read as Discord's would be downloaded.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::i18n::{Message, msg};
use crate::request::{Action, MAX_UPLOAD_MIB, Upload, Value};

pub fn fill_in(action: &mut Action) -> Result<(), Message> {
    let Action::Command { options, .. } = action else { return Ok(()) };
    for (_, value) in options {
        if let Value::File(upload) = value {
            *upload = read(&upload.url)?;
        }
    }
    Ok(())
}

fn read(typed: &str) -> Result<Upload, Message> {
    let path = path_of(typed);
    let most = MAX_UPLOAD_MIB << 20;
    let bytes = read_at_most(&path, most + 1).map_err(|error| {
        msg!("play-unreadable-file", path = typed.to_owned(), cause = error.to_string())
    })?;
    let size = bytes.len() as u64;
    if size > most {
        return Err(msg!("upload-too-large", most = MAX_UPLOAD_MIB));
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Ok(Upload { name, size, url: typed.to_owned(), bytes: bytes.into(), ..Upload::default() })
}

pub fn read_at_most(path: &Path, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A file that is dragged into a terminal comes in quotes, or with its spaces escaped.
fn path_of(typed: &str) -> PathBuf {
    if Path::new(typed).exists() {
        return typed.into();
    }
    let plain = typed.trim_matches(['"', '\'']).replace("\\ ", " ");
    let in_home = plain.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| plain.into())
}
