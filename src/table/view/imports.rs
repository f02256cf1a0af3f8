//! What the import of a character or a monster left out.

use crate::i18n::{Locale, Text, msg};
use crate::reply::{File, Line, Reply};
use crate::rules::import::LeftOut;

/// Beside a sheet, a list of more characters than this may be shortened to fit a message.
const ROOM_FOR_LEFT_OUT: usize = 2500;

pub fn left_out(left_out: &LeftOut) -> impl Iterator<Item = Text> + use<> {
    left_out.lines().into_iter().map(|line| Text::from("⚠️ ").then(line))
}

/// Attaches the whole list, if the message may not hold it all.
pub fn with_whole_list(reply: Reply, left_out: &LeftOut, locale: Locale) -> Reply {
    let whole = left_out.whole_lines();
    let text: String = whole.iter().map(|line| line.plain(locale) + "\n").collect();
    if left_out.lines() == whole && text.chars().count() <= ROOM_FOR_LEFT_OUT {
        return reply;
    }
    // A reply has one file. A second import replaces nothing, and so has room for the list.
    if reply.file.is_some() {
        return reply.line(Line::aside(msg!("import-left-again")));
    }
    let about = msg!("import-left-in-file");
    let file = File {
        name: "left-out.txt",
        bytes: text.into_bytes(),
        description: about.clone().into(),
        as_text: String::new(),
    };
    Reply { file: Some(file), ..reply.line(Line::aside(about)) }
}
