//! A reply's menus and buttons, within Discord's limits whatever the reply holds.

use std::borrow::Cow;

use serde::Serialize;

use super::markdown::flatten;
use super::wire::{BUTTON, MEMBER_MENU, TEXT_MENU};
use crate::framework::fits;
use crate::i18n::{Locale, Text};
use crate::reply::{self, Reply, Tone};

const MAX_ROWS: usize = 5;
const BUTTONS_PER_ROW: usize = 5;
const MAX_LABEL: usize = 80;
const MAX_ENTRY: usize = 100;
/// Entries are left out rather than cut shorter than this.
const MIN_ENTRY: usize = 12;

const ROW: u8 = 1;

#[derive(Default)]
pub struct Components<'a> {
    has_menus_below: bool,
    menus: Vec<Menu<'a>>,
    buttons: Vec<Button<'a>>,
    /// Something had to be left out, other than a repeat.
    pub is_incomplete: bool,
}

#[derive(Serialize)]
pub struct Row<'a> {
    r#type: u8,
    components: Vec<Component<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Component<'a> {
    Button(Button<'a>),
    Menu(Menu<'a>),
}

#[derive(Serialize)]
struct Button<'a> {
    r#type: u8,
    style: u8,
    custom_id: &'a str,
    label: String,
}

#[derive(Serialize)]
struct Menu<'a> {
    r#type: u8,
    custom_id: &'a str,
    placeholder: String,
    min_values: usize,
    max_values: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    options: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    label: String,
    value: &'a str,
    #[serde(skip_serializing_if = "String::is_empty")]
    description: String,
    default: bool,
}

impl<'a> Components<'a> {
    /// Those of a reply's controls that fit in five rows. Buttons get at least one of them.
    pub fn of(reply: &'a Reply) -> Self {
        let mut all = Self { has_menus_below: reply.has_menus_below, ..Self::default() };
        for menu in &reply.menus {
            all.add_menu(menu, reply.locale);
        }
        for button in &reply.buttons {
            all.add_button(button, reply.locale);
        }
        let most_menus = MAX_ROWS - usize::from(!all.buttons.is_empty());
        all.is_incomplete |= all.menus.len() > most_menus;
        all.menus.truncate(most_menus);
        let most_buttons = (MAX_ROWS - all.menus.len()) * BUTTONS_PER_ROW;
        all.is_incomplete |= all.buttons.len() > most_buttons;
        all.buttons.truncate(most_buttons);
        all
    }

    /// What they add to the size of their message.
    pub fn bytes(&self) -> usize {
        let buttons = self.buttons.iter().map(|button| button.custom_id.len() + button.label.len());
        buttons.chain(self.menus.iter().map(Menu::bytes)).sum()
    }

    /// Gives up the entries' descriptions, then the middles of their labels, and then the last
    /// entries and buttons, until they take no more than `room` bytes.
    pub fn shrink_to(&mut self, room: usize) {
        if self.bytes() > room {
            self.entries().for_each(|entry| entry.description.clear());
        }
        let mut most = MAX_ENTRY;
        while self.bytes() > room && most > MIN_ENTRY {
            most -= 4;
            self.entries().for_each(|entry| drop_middle(&mut entry.label, most));
        }
        while self.bytes() > room {
            self.is_incomplete = true;
            match self.menus.last_mut() {
                Some(menu) if menu.options.len() > 1 => drop(menu.options.pop()),
                Some(_) => drop(self.menus.pop()),
                None => drop(self.buttons.pop()),
            }
        }
    }

    pub fn into_rows(self) -> Vec<Row<'a>> {
        let row = |components| Row { r#type: ROW, components };
        let menus = self.menus.into_iter().map(Menu::with_sound_bounds);
        let mut rows: Vec<_> = menus.map(|menu| row(vec![Component::Menu(menu)])).collect();
        let menu_rows = rows.len();
        let mut buttons = self.buttons.into_iter().map(Component::Button);
        while buttons.len() > 0 {
            rows.push(row(buttons.by_ref().take(BUTTONS_PER_ROW).collect()));
        }
        if self.has_menus_below {
            rows.rotate_left(menu_rows);
        }
        rows
    }

    fn add_button(&mut self, button: &'a reply::Button, locale: Locale) {
        if self.buttons.iter().any(|known| known.custom_id == button.id) {
            return;
        }
        if !self.takes_id(&button.id) {
            self.is_incomplete = true;
            return;
        }
        let style = match button.tone {
            Tone::Main => 1,
            Tone::Quiet => 2,
            Tone::Good => 3,
            Tone::Danger => 4,
        };
        let label = label(&button.label, locale, MAX_LABEL);
        self.buttons.push(Button { r#type: BUTTON, style, custom_id: &button.id, label });
    }

    fn add_menu(&mut self, menu: &'a reply::Menu, locale: Locale) {
        if !self.takes_id(&menu.id) {
            self.is_incomplete = true;
            return;
        }
        let mut options: Vec<Entry> = Vec::new();
        for entry in menu.entries.iter().flatten() {
            if options.iter().any(|known| known.value == entry.value) {
                continue;
            }
            if !is_id(&entry.value) || options.len() == reply::Menu::MAX_ENTRIES {
                self.is_incomplete = true;
                continue;
            }
            options.push(Entry {
                label: label(&entry.label, locale, MAX_ENTRY),
                value: &entry.value,
                description: caption(&entry.detail, locale, MAX_ENTRY),
                default: entry.is_picked,
            });
        }
        if menu.entries.is_some() && options.is_empty() {
            return;
        }
        self.menus.push(Menu {
            r#type: if menu.entries.is_some() { TEXT_MENU } else { MEMBER_MENU },
            custom_id: &menu.id,
            placeholder: caption(&menu.prompt, locale, MAX_ENTRY),
            min_values: menu.min,
            max_values: menu.max,
            options,
        });
    }

    fn takes_id(&self, id: &str) -> bool {
        is_id(id) && self.menus.iter().all(|menu| menu.custom_id != id)
    }

    fn entries(&mut self) -> impl Iterator<Item = &mut Entry<'a>> {
        self.menus.iter_mut().flat_map(|menu| &mut menu.options)
    }
}

impl Menu<'_> {
    fn bytes(&self) -> usize {
        let of_entry = |it: &Entry| it.label.len() + it.value.len() + it.description.len();
        let entries: usize = self.options.iter().map(of_entry).sum();
        self.custom_id.len() + self.placeholder.len() + entries
    }

    /// Neither asks for more entries than it has, nor has more ticked than it takes.
    fn with_sound_bounds(mut self) -> Self {
        let offered =
            if self.r#type == TEXT_MENU { self.options.len() } else { reply::Menu::MAX_ENTRIES };
        self.max_values = self.max_values.clamp(1, offered);
        self.min_values = self.min_values.min(self.max_values);
        for entry in self.options.iter_mut().filter(|entry| entry.default).skip(self.max_values) {
            entry.default = false;
        }
        self
    }
}

/// Whether Discord takes it as a control's id or as an entry's value.
fn is_id(text: &str) -> bool {
    !text.is_empty() && fits(text)
}

/// Text for a place where Discord shows no markdown.
pub fn caption(text: &Text, locale: Locale, most: usize) -> String {
    let mut text = text.plain(locale);
    if let Cow::Owned(flat) = flatten(&text) {
        text = flat;
    }
    if text.chars().count() <= most {
        return text;
    }
    text.chars().take(most - 1).chain(['…']).collect()
}

/// A caption that may not be blank.
fn label(text: &Text, locale: Locale, most: usize) -> String {
    let text = caption(text, locale, most);
    if text.trim().is_empty() { "…".to_owned() } else { text }
}

/// Keeps both ends, since creatures of one name differ only in their numbers.
fn drop_middle(text: &mut String, most: usize) {
    let length = text.chars().count();
    if length > most {
        let head = text.chars().take((most - 1) / 2);
        let tail = text.chars().skip(length - most / 2);
        *text = head.chain(['…']).chain(tail).collect();
    }
}
