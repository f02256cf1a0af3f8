//! Writes a finished draft in the rule format.

use super::draft::{Draft, OTHERS, OWN_STEPS, STEPS, TRAIT};
use super::{Source, ways};
use crate::rules::action::Timing;
use crate::rules::format::Word;
use crate::rules::model::tags;
use crate::rules::prose::quoted;
use crate::rules::prose::table::Line;

/// In characters, of one piece of a GM's own text.
const MAX_LEFT: usize = 1_000;
/// The conditions that a lycanthrope's change of shape gives.
const HUMANOID_FORM: &str = "humanoid form";
const HYBRID_FORM: &str = "hybrid form";
const ANIMAL_FORM: &str = "animal form";
/// Lines that only make room for later clauses, and are left out if none came.
const OPTIONAL: [&str; 4] = ["else", "if choosing ", "on hitting ", "to target"];

/// The step that shows a GM's own text.
pub fn left(text: &str) -> Line {
    Line::new(format!("leave {}", quoted(text, MAX_LEFT)))
}

impl Draft<'_> {
    pub fn has_action(&self) -> bool {
        let has_steps = [STEPS, OWN_STEPS].iter().any(|&at| !self.nodes[at].under.is_empty());
        let is_made = self.has_head("makes ") || self.has_head("casts ");
        has_steps || is_made || self.casts || !self.ways.is_empty()
    }

    fn has_head(&self, start: &str) -> bool {
        self.head.iter().any(|line| line.starts_with(start))
    }

    pub fn text(&self) -> String {
        let name = &self.source.action.name;
        let mut text = String::new();
        if self.has_action() {
            text += &format!("action {name}\n");
            text.extend(self.description().iter().map(|line| format!("  {line}\n")));
            self.write_steps(&mut text);
        }
        if !self.nodes[TRAIT].under.is_empty() {
            text += &format!("trait {name}\n");
            self.write_block(TRAIT, 1, &mut text);
        }
        self.write_block(OTHERS, 0, &mut text);
        text
    }

    fn description(&self) -> Vec<String> {
        let source = self.source;
        let mut lines = Vec::new();
        if source.action.timing != Timing::Action && !self.has_head("time ") {
            lines.push(format!("time {}", source.action.timing.word()));
        }
        lines.extend(source.limits());
        lines.extend(source.barred_forms());
        for line in &self.head {
            if !lines.contains(line) {
                lines.push(line.clone());
            }
        }
        let body = &source.entry.body;
        let is_magical = pattern!(r"(?-u:\b)(?:magical(?:ly)?|this magic)(?-u:\b)").is_match(body);
        let is_save = self.roll().is_some_and(|roll| roll.text.starts_with("save"));
        if is_magical && is_save || body.contains("Spell Attack:") {
            lines.push("tags magical".to_owned());
        }
        if !self.needs.is_empty() {
            lines.push(format!("needs {}", self.needs.join(" or ")));
        }
        let made = self.ways.iter().filter(|way| !way.is_empty());
        lines.extend(made.map(|way| ways::line(way, source.monster)));
        if self.casts {
            lines.push(self.casts_line());
            if pattern!("no (?:spell )?components").is_match(&source.entry.body) {
                lines.push(format!("tags {}", tags::NO_COMPONENTS));
            }
        }
        lines
    }

    /// `casts Command 2, Invisibility (you)`
    fn casts_line(&self) -> String {
        let Source { entry, action, .. } = self.source;
        let written = |spell: &String| {
            let after = entry.body.split_once(spell.as_str()).map_or("", |(_, after)| after);
            let level = pattern!(r"^(?: spell)? \(level ([1-9]) version").captures(after);
            let mut text = level.map_or(spell.clone(), |level| format!("{spell} {}", &level[1]));
            for (of, twist) in &self.twists {
                if of.as_ref().is_none_or(|of| of.eq_ignore_ascii_case(spell)) {
                    text += &format!(" ({twist})");
                }
            }
            text
        };
        format!("casts {}", Vec::from_iter(action.casts.iter().map(written)).join(", "))
    }

    fn write_steps(&self, text: &mut String) {
        self.write_block(STEPS, 1, text);
        let mut depth = 1;
        let has_own = !self.nodes[OWN_STEPS].under.is_empty();
        let is_for_nobody = |&at: &usize| {
            ["remind ", "leave ", "if choosing "]
                .iter()
                .any(|it| self.nodes[at].text.starts_with(it))
        };
        if has_own && !self.nodes[STEPS].under.iter().all(is_for_nobody) {
            text.push_str("  if target is first\n    to you\n");
            depth = 3;
        }
        self.write_block(OWN_STEPS, depth, text);
    }

    fn write_block(&self, block: usize, depth: usize, text: &mut String) {
        for &at in &self.nodes[block].under {
            let node = &self.nodes[at];
            let mut under = String::new();
            self.write_block(at, depth + 1, &mut under);
            let is_optional = OPTIONAL.iter().any(|start| node.text.starts_with(start));
            if !is_optional || !under.is_empty() {
                *text += &format!("{}{}\n{under}", "  ".repeat(depth), node.text);
            }
        }
    }
}

impl Source<'_> {
    /// What the brackets after its name say of its uses.
    fn limits(&self) -> Vec<String> {
        let usage = self.entry.usage.to_lowercase();
        let action = self.action;
        if self.entry.lists_breaths() {
            return Vec::new();
        }
        if let Some((first, others)) = self.monster.breaths.split_first()
            && others.contains(&action.name)
            && action.recharge.is_some()
        {
            return vec![format!("costs 1 {first}")];
        }
        let mut lines = Vec::from_iter(match (action.per_day, action.recharge) {
            (Some(uses), _) => Some(format!("uses {uses} per day")),
            (None, Some(face)) => Some(format!("recharge {face}")),
            (None, None) if action.per_rest => Some("uses 1 per rest".to_owned()),
            (None, None) => None,
        });
        let lair = pattern!("([0-9]{1,2})/day in lair").captures(&usage);
        lines.extend(lair.map(|uses| format!("lair {}", &uses[1])));
        let cost = pattern!("costs ([1-9]) actions").captures(&usage);
        lines.extend(cost.map(|cost| format!("costs {} legendary actions", &cost[1])));
        lines
    }

    /// Those of a lycanthrope's forms that the brackets name. Empty for any other monster.
    fn allowed_forms(&self) -> Vec<&'static str> {
        if !self.monster.has_hybrid_form {
            return Vec::new();
        }
        let only = pattern!("([A-Z][a-z]+)(?: or ([A-Z][a-z]+))? Form Only");
        let Some(found) = only.captures(&self.entry.usage) else { return Vec::new() };
        let form = |word: &str| match word {
            "Humanoid" => HUMANOID_FORM,
            "Hybrid" => HYBRID_FORM,
            _ => ANIMAL_FORM,
        };
        found.iter().skip(1).flatten().map(|word| form(word.as_str())).collect()
    }

    /// The tags for its other forms.
    fn barred_forms(&self) -> Option<String> {
        let allowed = self.allowed_forms();
        if allowed.is_empty() {
            return None;
        }
        let all = [HUMANOID_FORM, HYBRID_FORM, ANIMAL_FORM];
        let barred = all.into_iter().filter(|form| !allowed.contains(form));
        let barred: Vec<_> = barred.map(|form| format!("{}{form}", tags::NOT_IN)).collect();
        Some(format!("tags {}", barred.join(", ")))
    }

    /// The steps for whatever the brackets after its name say beyond its uses, such as a form.
    pub(super) fn conditions_of_use(&self) -> Vec<Line> {
        let limit = pattern!(
            r"(?i-u)^(?:recharges? (?:on )?[1-6](?: ?- ?6)?|recharges? after a short or long rest",
            r"|(?:or )?[0-9]{1,2} ?(?:/|per) ?(?:day|long rest)(?: in lair)?|costs [1-9] actions",
            r"|1/turn|[a-z]+ in beast form|)$"
        );
        let form = pattern!("^([A-Z][a-z]+)(?: or ([A-Z][a-z]+))? Form Only$");
        let item = pattern!("^Requires ([A-Z][a-z]+) ([A-Z][a-z]+)$");
        let step = |words: &str| {
            let Some(found) = form.captures(words).or(item.captures(words)) else {
                return left(words);
            };
            let reminder = Line::new(match found.get(2).map(|second| second.as_str()) {
                None => format!("remind monster-in-form {}", &found[1]),
                Some(second) if form.is_match(words) => {
                    format!("remind monster-in-forms {} {second}", &found[1])
                }
                Some(second) => format!("remind monster-with-item {} {second}", &found[1]),
            });
            let allowed = self.allowed_forms();
            if !allowed.is_empty() && form.is_match(words) {
                let tests: Vec<_> = allowed.iter().map(|it| format!("not you have {it}")).collect();
                return Line { text: format!("if {}", tests.join(" and ")), under: vec![reminder] };
            }
            reminder
        };
        let pieces = self.entry.usage.split([';', ',']).map(str::trim);
        pieces.filter(|piece| !limit.is_match(piece)).map(step).collect()
    }
}
