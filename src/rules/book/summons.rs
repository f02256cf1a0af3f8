//! The stat blocks of the creatures that spells bring with them.

use crate::rules::format::Values;
use crate::rules::monsters;
use crate::rules::sheet::Sheet;

/// The creature of this name, with the numbers of one casting. Any other name is a monster's.
pub fn summoned(name: &str, values: &Values, choice: Option<&str>) -> Option<Sheet> {
    let mut blocks = include_str!("summons.txt").split("\n\n");
    let Some(block) = blocks.find(|block| block.lines().next() == Some(name)) else {
        return monsters::find(name);
    };
    let mut text = String::new();
    for line in for_choice(block, choice) {
        text += &values.fill(line).ok()?;
        text.push('\n');
    }
    let (head, actions) = text.split_at(text.find("\naction ")?);
    let mut sheet = monsters::read_text(head).ok()?.sheet;
    sheet.traits.rules = actions.trim_start().to_owned();
    Some(sheet)
}

/// Without the lines that are for other choices, and those under them.
fn for_choice<'t>(block: &'t str, choice: Option<&str>) -> Vec<&'t str> {
    let mut lines = Vec::new();
    let mut left_out_at = None;
    for line in block.lines() {
        let depth = line.len() - line.trim_start().len();
        if left_out_at.is_some_and(|left_out| depth > left_out) {
            continue;
        }
        left_out_at = None;
        match line.rsplit_once(" when ") {
            None => lines.push(line),
            Some((line, wanted)) if Some(wanted) == choice => lines.push(line),
            Some(_) => left_out_at = Some(depth),
        }
    }
    lines
}
