//! Reads and edits a `.env` file as editors save it and as people type it.

use std::collections::HashMap;

use encoding_rs::{Encoding, UTF_8};

use super::ConfigError;

/// The file's non-empty values by upper-case name. Of two with one name, the later stands.
pub fn parse(bytes: &[u8]) -> Result<HashMap<String, String>, ConfigError> {
    let text = UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\u{FEFF}', "");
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

/// The file with one line for `name`. Other lines keep their bytes, unless a byte order mark
/// names their encoding: they are then written as UTF-8.
pub fn with_setting(bytes: &[u8], name: &str, value: &str) -> Vec<u8> {
    let mut file = Vec::new();
    let mut setting = Some(format!("{name}={value}"));
    let old = match Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding.decode(bytes).0.into_owned().into_bytes(),
        None => bytes.to_vec(),
    };
    let ending = if old.contains(&b'\n') { b'\n' } else { b'\r' };
    for line in old.split_inclusive(|&byte| byte == ending) {
        let text = String::from_utf8_lossy(line).replace('\u{FEFF}', "");
        let left = text.split_once('=').map_or("", |(left, _)| left.trim());
        let exported = left.strip_prefix("export ");
        if !exported.unwrap_or(left).trim().eq_ignore_ascii_case(name) {
            file.extend(line);
        } else if let Some(setting) = setting.take() {
            let export = if exported.is_some() { "export " } else { "" };
            let line_end = &text[text.trim_end_matches(['\r', '\n']).len()..];
            file.extend([export, &setting, line_end].concat().bytes());
        }
    }
    if let Some(setting) = setting {
        if !file.is_empty() && !file.ends_with(b"\n") {
            file.push(b'\n');
        }
        file.extend(setting.bytes().chain([b'\n']));
    }
    file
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
