//! Reads a `.env` file as editors save it and as people type it.

use std::collections::HashMap;

use super::ConfigError;

/// The file's non-empty values by upper-case name. Of two with one name, the later stands.
pub fn parse(bytes: &[u8]) -> Result<HashMap<String, String>, ConfigError> {
    let text = decode(bytes).replace("\r\n", "\n").replace('\u{FEFF}', "");
    let mut sound = String::new();
    for (line, number) in text.split(['\n', '\r']).map(str::trim).zip(1..) {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        // dotenvy's errors quote the line and do not number it, so each is tried by itself.
        let line = with_value_quoted(line)
            .filter(|line| dotenvy::from_read_iter(line.as_bytes()).all(|entry| entry.is_ok()))
            .ok_or(ConfigError::BadLine(number))?;
        sound.push_str(&line);
        sound.push('\n');
    }
    let entries = dotenvy::from_read_iter(sound.as_bytes()).flatten();
    Ok(entries
        .filter(|(_, value)| !value.trim().is_empty())
        .map(|(name, value)| (name.to_ascii_uppercase(), value))
        .collect())
}

fn decode(bytes: &[u8]) -> String {
    let (rest, unit): (_, fn([u8; 2]) -> u16) = match bytes {
        [0xFF, 0xFE, rest @ ..] => (rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => (rest, u16::from_be_bytes),
        _ => return String::from_utf8_lossy(bytes).into_owned(),
    };
    let units: Vec<u16> = rest.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units)
}

/// Left bare, dotenvy would refuse `Bot abc` and `C:\dice.db`, and eat part of `pa$$word`.
fn with_value_quoted(line: &str) -> Option<String> {
    let (name, value) = line.split_once('=')?;
    if value.trim_start().starts_with(['"', '\'', '#']) {
        return Some(line.to_owned());
    }
    let comment = [" #", "\t#"].iter().filter_map(|mark| value.find(mark)).min();
    let value = value[..comment.unwrap_or(value.len())].trim();
    let escaped = value.replace('\\', r"\\").replace('"', "\\\"").replace('$', r"\$");
    Some(format!("{name}=\"{}\"", escaped.replace(r"\${", "${")))
}
