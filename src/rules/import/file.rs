//! From the bytes of an upload to JSON, or to a refusal that says what the file is.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use serde_json::Value;

use super::MAX_FILE_BYTES;
use crate::i18n::{Message, msg};
use crate::rules::prose::without_file_marks;

const ENCODING_SAMPLE: usize = 16 << 10;
const MAX_DEPTH: usize = 64;
/// These bound the memory that parsing takes.
const MAX_OBJECTS: usize = 100_000;
const MAX_VALUES: usize = 1_000_000;
/// These bound the time that reading takes. Only prose is longer, and none of that is kept.
const MAX_LIST: usize = 20_000;
const MAX_TEXT_BYTES: usize = 4_000;

/// The cause, and what to upload instead.
pub fn refusal(cause: Message) -> Message {
    msg!("import-refused", cause = cause)
}

pub fn json(bytes: &[u8]) -> Result<Value, Message> {
    let mut root = text(bytes).and_then(|text| parse_json(&text)).map_err(refusal)?;
    // Our own sheets' rules are the one long text that is kept.
    let rules = root["rules"].as_str().map(Value::from);
    bound(&mut root).map_err(refusal)?;
    if let Some(rules) = rules {
        root["rules"] = rules;
    }
    Ok(root)
}

/// Its texts are whole, however long. An error is only the cause.
pub fn parse_json(text: &str) -> Result<Value, Message> {
    let text = without_file_marks(text);
    match text.trim_start().chars().next() {
        None => return Err(msg!("import-empty")),
        Some('<') => return Err(msg!("import-web-page")),
        Some('{' | '[') => check_size(text)?,
        Some(_) => return Err(msg!("import-not-json")),
    }
    serde_json::from_str(text).map_err(|error| {
        let broken = msg!("import-broken", line = error.line(), column = error.column());
        if error.is_eof() { msg!("import-cut-off") } else { broken }
    })
}

pub(super) fn bound(value: &mut Value) -> Result<(), Message> {
    match value {
        Value::String(text) => text.truncate(text.floor_char_boundary(MAX_TEXT_BYTES)),
        Value::Array(items) if items.len() <= MAX_LIST => items.iter_mut().try_for_each(bound)?,
        Value::Object(map) if map.len() <= MAX_LIST => map.values_mut().try_for_each(bound)?,
        Value::Array(_) | Value::Object(_) => return Err(msg!("import-too-much")),
        _ => {}
    }
    Ok(())
}

pub fn text(bytes: &[u8]) -> Result<Cow<'_, str>, Message> {
    match bytes {
        _ if bytes.len() > MAX_FILE_BYTES => {
            Err(msg!("import-too-large", most = MAX_FILE_BYTES >> 20))
        }
        [b'%', b'P', b'D', b'F', ..] => Err(msg!("import-pdf")),
        [b'P', b'K', 3, 4, ..] | [0x1f, 0x8b, ..] => Err(msg!("import-archive")),
        [0x89, b'P', b'N', b'G', ..]
        | [0xff, 0xd8, 0xff, ..]
        | [b'G', b'I', b'F', b'8', ..]
        | [_, _, _, _, _, _, _, _, b'W', b'E', b'B', b'P', ..]
        | [_, _, _, _, b'f', b't', b'y', b'p', ..] => Err(msg!("import-picture")),
        _ => Ok(decode(bytes)),
    }
}

fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow on all but ASCII, so it sees only the start of the rest.
    let ascii = bytes.iter().take_while(|byte| byte.is_ascii()).count();
    detector.feed(&bytes[..bytes.len().min(ascii + ENCODING_SAMPLE)], false);
    // The domain tips a close call towards Windows-1252.
    detector.guess(Some(b"fr"), Utf8Detection::Allow).decode(bytes).0
}

fn check_size(text: &str) -> Result<(), Message> {
    let mut depth = 0;
    let mut objects = 0;
    let mut values = 0;
    let mut bytes = text.bytes();
    let mut in_string = false;
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' if in_string => drop(bytes.next()),
            _ if in_string => {}
            b'{' | b'[' => {
                depth += 1;
                objects += usize::from(byte == b'{');
                values += 1;
            }
            b'}' | b']' => depth = usize::saturating_sub(depth, 1),
            b',' => values += 1,
            _ => {}
        }
        if depth > MAX_DEPTH {
            return Err(msg!("import-too-deep", most = MAX_DEPTH));
        }
    }
    if objects > MAX_OBJECTS || values > MAX_VALUES { Err(msg!("import-too-much")) } else { Ok(()) }
}
