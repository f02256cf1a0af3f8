//! The stat blocks of the creatures that spells bring with them.

use crate::rules::edition::Edition;
use crate::rules::format::Values;
use crate::rules::monsters;
use crate::rules::sheet::Sheet;

/// The creature of this name, with the numbers of one casting. Any other name is a monster's.
pub fn summoned(
    edition: Edition,
    name: &str,
    values: &Values,
    choice: Option<&str>,
) -> Option<Sheet> {
    let Some(block) = block_of(name) else { return monsters::find(edition, name) };
    let mut text = String::new();
    for line in for_choice(block, choice) {
        text += &values.fill(line).ok()?;
        text.push('\n');
    }
    if let Some((_, changed)) = text.split_once("\nlike ") {
        return changed_monster(edition, changed);
    }
    let (head, actions) = text.split_at(text.find("\naction ")?);
    let mut sheet = monsters::read_text(head).ok()?.sheet;
    sheet.traits.rules = actions.trim_start().to_owned();
    Some(sheet)
}

/// Whether a creature of this name is a spell's own, and no monster.
pub fn is_of_a_spell(name: &str) -> bool {
    block_of(name).is_some()
}

fn block_of(name: &str) -> Option<&'static str> {
    include_str!("summons.txt").split("\n\n").find(|block| block.lines().next() == Some(name))
}

/// `Owl as fey`, and under that the rules that it gains.
fn changed_monster(edition: Edition, text: &str) -> Option<Sheet> {
    let (head, rules) = text.split_once('\n')?;
    let (monster, creature_type) = head.split_once(" as ")?;
    let mut sheet = monsters::find(edition, monster)?;
    sheet.traits.creature_type = Some(creature_type.to_owned());
    sheet.traits.rules += rules;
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
