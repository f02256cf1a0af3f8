//! Text for a terminal: colour on a TTY, and Discord's own marks elsewhere.

use std::io::IsTerminal;

use crate::i18n::{Locale, Run, Style, Text, msg};
use crate::ids::UserId;
use crate::reply::{Button, Entry, Line, Menu};

// The codes of ANSI escape sequences.
const DIM: &str = "2";
const BLUE: &str = "34";
const CYAN: &str = "36";
const BOLD_YELLOW: &str = "1;33";
const STRUCK: &str = "9;2";

#[derive(Clone, Copy, Default)]
pub struct Screen {
    pub locale: Locale,
    pub colour: bool,
}

impl Screen {
    pub fn detect() -> Self {
        let setting = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        // `C` says how to sort and encode, not which language the reader prefers.
        let is_language = |tag: &String| !matches!(tag.split('.').next(), Some("C" | "POSIX"));
        let tag =
            ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().filter_map(setting).find(is_language);
        Self {
            locale: tag.map(|tag| Locale::from_tag(&tag)).unwrap_or_default(),
            colour: std::io::stdout().is_terminal() && setting("NO_COLOR").is_none(),
        }
    }

    /// For the catalogue's own text, which may span lines.
    pub fn say(self, text: impl Into<Text>) -> String {
        self.text(&text.into(), &[])
    }

    pub fn lines(self, lines: &[Line], names: &[(UserId, String)]) -> String {
        let line = |line: &Line| match self.text(&line.text, names) {
            text if line.aside => self.paint(DIM, &text),
            text => text,
        };
        lines.iter().map(line).collect::<Vec<_>>().join("\n")
    }

    pub fn buttons(self, buttons: &[Button]) -> String {
        let each = buttons
            .iter()
            .map(|button| self.paint(BLUE, &format!("[{}]", self.say(button.label.clone()))));
        each.collect::<Vec<_>>().join(" ")
    }

    /// `[choose ▾ Skills] Arcana, ✓ Stealth`, with a line for each entry if they have details.
    pub fn menu(self, menu: &Menu) -> String {
        let entry = |entry: &Entry| {
            let mut text =
                Text::from(if entry.is_picked { "✓ " } else { "" }).then(entry.label.clone());
            text.push_after(" · ", entry.detail.clone());
            self.say(text)
        };
        let entries = match &menu.entries {
            Some(entries) if entries.iter().any(|entry| !entry.detail.is_empty()) => {
                entries.iter().map(|each| format!("\n  {}", entry(each))).collect()
            }
            Some(entries) => {
                format!(" {}", entries.iter().map(entry).collect::<Vec<_>>().join(", "))
            }
            None => format!(" {}", self.say(msg!("play-any-member"))),
        };
        self.paint(BLUE, &format!("[choose ▾ {}]", self.say(menu.prompt.clone()))) + &entries
    }

    pub fn text(self, text: &Text, names: &[(UserId, String)]) -> String {
        let run = |Run { style, text }: Run| {
            let marked = |colour, mark| match inert(&text) {
                text if self.colour => self.paint(colour, &text),
                text => format!("{mark}{text}{mark}"),
            };
            match style {
                Style::Plain => inert(&text),
                Style::Bold => marked(BOLD_YELLOW, "**"),
                Style::Struck => marked(STRUCK, "~~"),
                Style::Code => format!("`{}`", self.paint(CYAN, &inert(&text))),
                Style::Rendered => text,
                Style::Mention => {
                    let known = names.iter().find(|(id, _)| id.to_string() == text);
                    format!("@{}", inert(known.map_or(&text, |(_, name)| name)))
                }
            }
        };
        text.runs(self.locale).into_iter().map(run).collect()
    }

    fn paint(self, code: &str, text: &str) -> String {
        if self.colour { format!("\x1b[{code}m{text}\x1b[0m") } else { text.to_owned() }
    }
}

/// Shows control characters instead of letting them drive the terminal or reorder the line.
fn inert(text: &str) -> String {
    let is_active = |c: char| {
        (c.is_control() && c != '\n')
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.replace('\t', " ").replace(is_active, "\u{fffd}")
}
