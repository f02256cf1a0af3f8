//! Languages: the catalogues, and text that is worded only once its reader is known.

mod catalogue;
mod entries;
mod fold;
#[cfg(test)]
mod tests;
mod text;

pub use catalogue::Locale;
pub use fold::{fold, folds_to, is_invisible, plain_minus};
pub(crate) use text::msg;
pub use text::{Message, Run, Style, Text};
