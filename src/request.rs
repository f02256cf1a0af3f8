//! What a member asked for, whichever front end they used.

use crate::i18n::Locale;
use crate::ids::{Place, RequestId, UserId};

#[derive(Clone, Debug)]
pub struct Request {
    pub id: RequestId,
    pub actor: Actor,
    pub place: Place,
    pub locale: Locale,
    pub action: Action,
    /// The display names of the users whom the options mention, as far as they are known.
    pub names: Vec<(UserId, String)>,
}

#[derive(Clone, Debug)]
pub struct Actor {
    pub id: UserId,
    /// Nickname, else display name, else user name.
    pub name: String,
    /// May manage the server. True for everyone in a direct message.
    pub manages: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// `path` is `roll` or `hp damage`.
    Command { path: String, options: Vec<(String, Value)> },
    /// Autocomplete for `option`, which holds `typed` so far.
    Suggest { path: String, option: String, typed: String },
    /// `message` is the text that carried the button, as the front end rendered it.
    Button { id: String, message: String },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Text(String),
    Integer(i64),
    Flag(bool),
    User(UserId),
}
