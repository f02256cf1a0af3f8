//! Buttons and menus that run a command, so that nobody retypes one on a phone.

use super::controls::{Fill, Guard, Offer};
use crate::framework::{Call, Context, Control};
use crate::i18n::Text;
use crate::reply::{Button, Entry, Menu};

/// As many buttons as fit in one row.
pub const MAX_OFFERS: usize = 5;
/// A message has five rows, and one is left for buttons.
pub const MAX_MENUS: usize = 4;

impl Context<'_> {
    /// The running command, with one option changed.
    pub fn call_with(&self, option: &str, value: impl ToString) -> Call {
        self.call.clone().unwrap_or_default().with(option, value)
    }

    /// The guard for what a refusal offers, so that a double tap does not run it twice.
    pub fn once(&self) -> Guard {
        Guard::Once(self.request.id)
    }

    /// The guard for an offer that replaces the change that this request makes.
    pub fn instead(&self) -> Guard {
        Guard::Replacing(self.request.id)
    }
}

pub fn button(guard: Guard, call: Call, label: impl Into<Text>) -> Button {
    Offer { guard, call }.button().labelled(label)
}

/// As many menus as the entries need, each made by `menu` from its number and its entries.
pub fn pages(entries: &[Entry], menu: impl Fn(usize, Vec<Entry>) -> Menu) -> Vec<Menu> {
    let pages = entries.chunks(Menu::MAX_ENTRIES).take(MAX_MENUS).enumerate();
    let numbered = pages.map(|(page, some)| {
        let mut menu = menu(page, some.to_vec());
        menu.prompt.push_after(" ", (page > 0).then(|| format!("({})", page + 1)));
        menu
    });
    numbered.collect()
}

/// Menus from which up to `max` entries are picked for an option of the running command.
pub fn fill(
    cx: &Context,
    guard: Guard,
    option: &str,
    prompt: impl Into<Text>,
    entries: &[Entry],
    max: usize,
) -> Vec<Menu> {
    let call = cx.call.clone().unwrap_or_default().without(option);
    let prompt = prompt.into();
    pages(entries, |page, entries| {
        let control = Fill { guard, page, option: option.to_owned(), call: call.clone() };
        Menu { prompt: prompt.clone(), ..control.menu(entries).picking(1, max) }
    })
}
