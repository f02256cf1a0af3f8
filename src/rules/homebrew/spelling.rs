//! Rules as they reach the bot. A command's option has no line breaks, so two spellings do without.
//!
//! Where lines were pasted, each break has become a space, and the indentation is still there.
//! Typed by hand, `;` ends a line and each `>` indents one further.

use crate::i18n::{Message, msg};
use crate::rules::character::name;
use crate::rules::prose::{without_fences, without_file_marks};

/// In characters. Comments and indentation count.
const MAX_TEXT: usize = 100_000;
const HEADINGS: [&str; 5] = ["spell", "action", "trait", "condition", "monster"];

/// Without a byte order mark, or the fences of a block of code.
pub fn bare(text: &str) -> &str {
    without_fences(without_file_marks(text), "```text")
}

fn is_heading(line: &str) -> bool {
    line.split_once(char::is_whitespace).is_some_and(|(word, _)| HEADINGS.contains(&word))
}

/// Whether it starts with an entry of the rule format. A phone may have capitalized its first word.
pub fn is_rules(text: &str) -> bool {
    let start: String = bare(text).chars().take(MAX_TEXT).collect();
    let lines = lines(&start);
    let mut rules = lines.iter().filter(|line| !is_blank(line));
    let Some(first) = rules.next().filter(|first| is_heading(first)) else { return false };
    // "Spell Sniper" and "Monster Hunter" are names, under which no line of the format stands.
    let word = first.split(' ').next().unwrap_or_default();
    start.starts_with(word) || rules.next().is_some_and(|it| pattern!("^ +[a-z{]").is_match(it))
}

/// With a line for each line of the rules, and a space for each step of indentation.
pub fn unfolded(text: &str) -> Result<String, Message> {
    if text.chars().nth(MAX_TEXT).is_some() {
        return Err(msg!("own-rules-too-long", most = MAX_TEXT));
    }
    Ok(lines(bare(text)).iter().map(|line| format!("{line}\n")).collect())
}

fn lines(text: &str) -> Vec<String> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let was_flattened = !text.contains('\n') && pattern!(r"\s{3}|\s\t").is_match(&text);
    let text = if was_flattened { unflattened(&text) } else { text };
    let mut lines = Vec::new();
    for line in text.lines() {
        if is_heading(&with_lowercase_heading(line)) && line.contains(';') {
            lines.extend(marked(line));
        } else {
            lines.push(tidied(line));
        }
    }
    lines
}

/// Puts back the line breaks that pasting made spaces. A blank line before an entry became two.
fn unflattened(text: &str) -> String {
    let line_break = |gap: &regex::Captures| {
        let gap = gap.get_match();
        let indent = gap.as_str().chars().count() - 1;
        let is_entry = indent == 1 && is_heading(&text[gap.end()..]);
        format!("\n{}", " ".repeat(if is_entry { 0 } else { indent }))
    };
    pattern!(r"\s{2,}").replace_all(text, line_break).into_owned()
}

/// The lines of a text such as `save con {dc} half; > damage 3d6[cold]`.
fn marked(line: &str) -> Vec<String> {
    let pieces = pattern!(r#"(?:["“][^"”]*["”]|[^;])+"#).find_iter(line);
    let line = |piece: &str| {
        let words = piece.trim_start_matches(|c: char| c == '>' || c.is_whitespace());
        let marks = piece[..piece.len() - words.len()].matches('>').count();
        let is_entry = marks == 0 && is_heading(&with_lowercase_heading(words));
        tidied(&format!("{}{words}", "  ".repeat(if is_entry { 0 } else { marks + 1 })))
    };
    pieces.map(|piece| line(piece.as_str())).filter(|line| !line.is_empty()).collect()
}

fn with_lowercase_heading(line: &str) -> String {
    match line.split_once(' ') {
        Some((word, name)) if HEADINGS.contains(&word.to_lowercase().as_str()) => {
            format!("{} {name}", word.to_lowercase())
        }
        _ => line.to_owned(),
    }
}

/// With single spaces, and with straight quotes around a reminder, which a phone's keyboard curls.
fn tidied(line: &str) -> String {
    let indent = line.chars().take_while(|c| c.is_whitespace()).count();
    let words = name::tidy(line);
    if words.is_empty() {
        return words;
    }
    let words = pattern!(r#"^(leave|remind) ["“](.*)["”]$"#).replace(&words, "$1 \"$2\"");
    if indent == 0 { with_lowercase_heading(&words) } else { " ".repeat(indent) + &words }
}

/// Whether it is empty, or a comment.
pub fn is_blank(line: &str) -> bool {
    line.trim().is_empty() || line.trim_start().starts_with('#')
}

pub fn without_comments(rules: &str) -> String {
    rules.lines().filter(|line| !is_blank(line)).map(|line| format!("{line}\n")).collect()
}

/// For a phone, where no file can be edited. `None` if it would not read back as the same.
pub fn on_one_line(rules: &str) -> Option<String> {
    let rules = without_comments(rules);
    let piece = |line: &str| {
        let depth = (line.len() - line.trim_start().len()) / 2;
        format!("{} {}", ">".repeat(depth.saturating_sub(1)), line.trim()).trim().to_owned()
    };
    let line = rules.lines().map(piece).collect::<Vec<_>>().join("; ");
    (unfolded(&line).ok()? == rules).then_some(line)
}
