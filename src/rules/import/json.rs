//! Forgiving reads of other programs' JSON, where any part may be missing or null.

use serde_json::Value;

/// Far past every limit of a sheet, and small enough that no sum overflows.
const MAX_NUMBER: i32 = 10_000_000;

pub trait Json {
    /// Follows keys that are joined by dots.
    fn at(&self, path: &str) -> &Value;
    fn text(&self) -> &str;
    /// A string as it is, nothing for null, and anything else as JSON.
    fn written(&self) -> String;
    /// A number, or one in a string, rounded down.
    fn int(&self) -> Option<i32>;
    /// The items of a list, or the values of a map.
    fn each(&self) -> impl Iterator<Item = &Value>;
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
        let values = self.as_object().into_iter().flat_map(|map| map.values());
        self.as_array().into_iter().flatten().chain(values)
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

pub fn whole(number: f64) -> Option<i32> {
    number.is_finite().then(|| (number.floor() as i32).clamp(-MAX_NUMBER, MAX_NUMBER))
}

pub fn total(numbers: impl IntoIterator<Item = i32>) -> i32 {
    numbers.into_iter().fold(0, |sum, each| sum.saturating_add(each).clamp(-MAX_NUMBER, MAX_NUMBER))
}

/// Makes `3.0` a 3 and, except under the keys in `texts`, `"3"` too.
pub fn settle_numbers(value: &mut Value, texts: Option<&[&str]>) {
    match value {
        Value::Number(number) if number.is_f64() => {
            let exact = value.int().filter(|whole| value.as_f64() == Some((*whole).into()));
            *value = exact.map_or_else(|| value.take(), Value::from);
        }
        Value::String(text) if texts.is_some() => {
            *value = text.parse::<i64>().map_or_else(|_| value.take(), Value::from);
        }
        Value::Array(items) => items.iter_mut().for_each(|item| settle_numbers(item, texts)),
        Value::Object(map) => {
            for (key, inner) in map {
                let is_text = |texts: &&[&str]| texts.contains(&key.as_str());
                let holds_text = inner.is_string() || inner[0].is_string();
                let texts = texts.filter(|texts| !(holds_text && is_text(texts)));
                settle_numbers(inner, texts);
            }
        }
        _ => {}
    }
}
