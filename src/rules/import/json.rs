//! Forgiving reads of other programs' JSON, where any part may be missing or null.

use serde_json::Value;

/// Far past every limit of a sheet, and small enough that no sum overflows.
const MAX_NUMBER: i32 = 10_000_000;

pub trait Json {
    /// Follows keys that are joined by dots.
    fn at(&self, path: &str) -> &Value;
    /// A string, and nothing for any other value.
    fn text(&self) -> &str;
    /// A string as it is, nothing for null, and anything else as JSON.
    fn written(&self) -> String;
    /// A number, or one in a string, rounded down.
    fn int(&self) -> Option<i32>;
    /// The items of a list, or the values of a map.
    fn each(&self) -> impl Iterator<Item = &Value>;
    /// The keys of a map with their values, and nothing for any other value.
    fn pairs(&self) -> impl Iterator<Item = (&String, &Value)>;
    /// Whether it is a list that holds this string.
    fn holds(&self, item: &str) -> bool {
        self.each().any(|each| each == item)
    }
}

impl Json for Value {
    fn at(&self, path: &str) -> &Value {
        path.split('.').fold(self, |value, key| &value[key])
    }

    fn text(&self) -> &str {
        self.as_str().unwrap_or_default()
    }

    fn written(&self) -> String {
        match self {
            Self::Null | Self::String(_) => self.text().to_owned(),
            other => other.to_string(),
        }
    }

    fn int(&self) -> Option<i32> {
        self.as_f64().or_else(|| self.as_str()?.trim().parse().ok()).and_then(whole)
    }

    fn each(&self) -> impl Iterator<Item = &Value> {
        self.as_array().into_iter().flatten().chain(self.pairs().map(|(_, value)| value))
    }

    fn pairs(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.as_object().into_iter().flatten()
    }
}

/// Whether it says nothing: null, false, 0, no text, or a list or a map of only those.
pub fn is_blank(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::Bool(flag) => !flag,
        Value::Number(number) => number.as_f64() == Some(0.0),
        Value::String(text) => text.trim().is_empty() || text.trim().parse() == Ok(0.0),
        Value::Array(_) | Value::Object(_) => value.each().all(is_blank),
    }
}

/// Rounded down, and kept within [`MAX_NUMBER`].
pub fn whole(number: f64) -> Option<i32> {
    number.is_finite().then(|| (number.floor() as i32).clamp(-MAX_NUMBER, MAX_NUMBER))
}

/// A sum that stays within [`MAX_NUMBER`].
pub fn total(numbers: impl IntoIterator<Item = i32>) -> i32 {
    numbers.into_iter().fold(0, |sum, each| sum.saturating_add(each).clamp(-MAX_NUMBER, MAX_NUMBER))
}

/// Makes every `3.0` a 3.
pub fn drop_decimal_points(value: &mut Value) {
    match value {
        Value::Number(number) if number.is_f64() => {
            if let Some(whole) = value.int()
                && value.as_f64() == Some(whole.into())
            {
                *value = whole.into();
            }
        }
        Value::Array(items) => items.iter_mut().for_each(drop_decimal_points),
        Value::Object(map) => map.values_mut().for_each(drop_decimal_points),
        _ => {}
    }
}

/// Makes every `"3"` a 3, except in the texts and the lists of texts under these keys.
pub fn unquote_numbers(value: &mut Value, text_keys: &[&str]) {
    match value {
        Value::String(text) => {
            if let Ok(number) = text.parse::<i64>() {
                *value = number.into();
            }
        }
        Value::Array(items) => items.iter_mut().for_each(|item| unquote_numbers(item, text_keys)),
        Value::Object(map) => {
            for (key, inner) in map {
                let holds_text = inner.is_string() || inner[0].is_string();
                if !holds_text || !text_keys.contains(&key.as_str()) {
                    unquote_numbers(inner, text_keys);
                }
            }
        }
        _ => {}
    }
}

/// `hand-crossbow` for `Hand Crossbow`, as both D&D Beyond and Foundry make a key of a name.
pub fn slug(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    format!("{:.60}", words.take(10).collect::<Vec<_>>().join("-").to_lowercase())
}
