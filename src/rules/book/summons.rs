//! The stat blocks of the creatures that spells bring with them.

use crate::rules::edition::Edition;
use crate::rules::format::Values;
use crate::rules::monsters;
use crate::rules::sheet::{Ability, Sheet};

/// The creature of this name, with the numbers of one casting. Any other name is a monster's.
pub fn summoned(
    edition: Edition,
    name: &str,
    values: &Values,
    choice: Option<&str>,
) -> Option<Sheet> {
    let Some(block) = block_of(edition, name) else { return monsters::find(edition, name) };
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
    block_of(Edition::default(), name).is_some()
}

/// What only the other edition has is taken from there.
fn block_of(edition: Edition, name: &str) -> Option<&'static str> {
    let files = [edition, edition.other()].map(|edition| match edition {
        Edition::Of2024 => include_str!("summons.txt"),
        Edition::Of2014 => include_str!("2014/summons.txt"),
    });
    let mut blocks = files.into_iter().flat_map(|file| file.split("\n\n"));
    blocks.find(|block| block.lines().next() == Some(name))
}

/// `Owl as fey` or `Pony as fey with int 6`, and under that the rules that it gains.
fn changed_monster(edition: Edition, text: &str) -> Option<Sheet> {
    let (head, rules) = text.split_once('\n')?;
    let (monster, creature_type) = head.split_once(" as ")?;
    let (creature_type, int) =
        creature_type.split_once(" with int ").unwrap_or((creature_type, "0"));
    let mut sheet = monsters::find(edition, monster)?;
    raise_score(&mut sheet, Ability::Int, int.parse().ok()?);
    sheet.traits.creature_type = Some(creature_type.to_owned());
    sheet.traits.rules += rules;
    Some(sheet)
}

/// Raises a score to at least `least`, and the save and the skills of that ability with it.
fn raise_score(sheet: &mut Sheet, ability: Ability, least: i32) {
    let before = sheet.modifier(ability);
    sheet.scores.insert(ability, sheet.score(ability).max(least));
    let gain = sheet.modifier(ability) - before;
    let skills = sheet.skills.iter_mut().filter(|(skill, _)| skill.ability() == ability);
    for bonus in skills.map(|(_, bonus)| bonus).chain(sheet.saves.get_mut(&ability)) {
        *bonus += gain;
    }
}

/// The lines of a block for one choice. A line that ends in `when` and another choice is left out,
/// with those under it.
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
