//! Finds the parts of a stat block, whatever became of its line breaks.

use std::collections::BTreeSet;
use std::ops::Range;

use super::block::{Block, Entry};
use super::unused::has_roll;
use super::{Refusal, casting, header};
use crate::rules::action::Timing;
use crate::rules::model::CREATURE_TYPES;
use crate::rules::prose::one_line;

const HEADING: &str =
    "(?:(?:Bonus|Legendary|Lair|Mythic|Villain) )?Actions|Reactions|Traits|Regional Effects";
const ROLL: &str = r"(?i-u:melee|ranged|attack\b|[+-][0-9]+\sto\shit|[a-z]+\ssaving\sthrow:|dc\s[0-9]|[a-z]+\ssave\b)";
const MAX_WRAPPED_LINE: usize = 130;

enum Start<'t> {
    Heading(Timing),
    Entry { name: &'t str, usage: &'t str },
}

/// A heading or an entry's name, and where it stands in the text.
struct Title<'t> {
    span: Range<usize>,
    start: Start<'t>,
}

pub fn cut(text: &str) -> Result<Block, Refusal> {
    let hit_points = pattern!(r"(?i-u)\b(?:hp|hit\spoints)[:\s]+[0-9]");
    let after_hp = hit_points.find(text).ok_or(Refusal::NoHitPoints)?.end();
    let another = pattern!(r"(?i-u)\b(?:hp|hit\spoints)[:\s]+[0-9]+\s+(?:\([0-9d +-]+\)|speed\b)");
    if another.is_match(&text[after_hp..]) {
        return Err(Refusal::SeveralMonsters);
    }
    let first_field = pattern!(
        r"(?i-u)\b(?:ac|armou?r\sclass|hp|hit\spoints|initiative|cr|challenge)[:\s]+[+-]?[0-9]"
    );
    let header_start = first_field.find(text).map_or(0, |field| field.start());
    let titles = titles(text, after_hp);
    let top = &text[..header_start];
    let mut block = Block::named(name(top));
    let header_end = titles.first().map_or(text.len(), |title| title.span.start);
    block.header = text[header_start..header_end].into();
    // Some books put the challenge rating in a corner, which is copied last.
    let last_rating = pattern!(r"CR [0-9/]+(?:\s[A-Z][a-z]+)?\s[0-9,]+ XP$").find(text);
    block.add_field("", last_rating.map_or("", |rating| rating.as_str()));
    block.kind = top.replacen(name(top), "", 1);
    // Some layouts put the scores first.
    block.scores = format!("{} {}", block.kind, block.header);
    let misplaced = pattern!(r"(?i-u)\b(?:resist|immun|vulnerab|saving throws|skills)[a-z]*:? ");
    let strays = top.lines().skip(1).filter(|line| has_roll(line) || misplaced.is_match(line));
    block.strays.extend(strays.map(str::to_owned));
    add_entries(text, &titles, &mut block);
    Ok(block)
}

/// What follows each title runs up to the next.
fn add_entries(text: &str, titles: &[Title], block: &mut Block) {
    let mut timing = Timing::Trait;
    for (index, title) in titles.iter().enumerate() {
        let end = titles.get(index + 1).map_or(text.len(), |next| next.span.start);
        let body = text[title.span.end..end].trim();
        match title.start {
            Start::Entry { name, usage } => {
                if !body.is_empty() {
                    block.entries.push(Entry {
                        name: one_line(name),
                        usage: one_line(usage),
                        timing,
                        body: one_line(body),
                        also: String::new(),
                    });
                }
            }
            Start::Heading(heading) => {
                timing = heading;
                // Only legendary and lair actions have an introduction.
                let is_introduction = matches!(timing, Timing::Legendary | Timing::Trait);
                if has_roll(body) || (!is_introduction && body.contains(char::is_alphabetic)) {
                    block.strays.push(body.to_owned());
                }
                if timing == Timing::Legendary {
                    block.read_legendary_uses(body);
                }
            }
        }
    }
}

/// The first line, up to the size and type.
fn name(top: &str) -> &str {
    let size = pattern!(
        r"(?i-u)(?:^|\s)(?:tiny|small|medium|large|huge|gargantuan)(?: or [a-z]+)? (?:swarm|",
        CREATURE_TYPES.join("|"),
        r")\b"
    );
    // "Here is the boss:" is not a name.
    let is_name = |line: &&str| !line.is_empty() && !line.ends_with(':');
    let line = top.lines().find(is_name).or(top.lines().next()).unwrap_or_default();
    // "Huge Giant Crab" looks like a size and a type. It is the name if the real ones follow.
    let is_followed = size.find_iter(top).count() > 1;
    let size = size.find_iter(line).find(|size| size.start() > 0 || !is_followed);
    line[..size.map_or(line.len(), |size| size.start())].trim_matches([' ', ',', ':', '-'])
}

/// The headings and the entries' names, from this place in the text on.
fn titles(text: &str, from: usize) -> Vec<Title<'_>> {
    let after_sentence = pattern!(
        r#"[.!?]["”)]?\s|:\n|\n\n|(?:weaknesses|flaws|breath weapons|below \([^()]*\)):\s"#
    )
    .find_iter(text)
    .map(|end| end.end());
    let skip_space = |at: usize| text.len() - text[at..].trim_start().len();
    // A title is looked for at every word, but with looser patterns at these places.
    let sure: BTreeSet<_> = after_sentence
        .chain(header_ends(text))
        .chain(casting::list_ends(text))
        .map(skip_space)
        .collect();
    let words = pattern!(r"\s\S").find_iter(text).map(|space| space.start() + 1);
    let mut places: BTreeSet<_> =
        words.chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
    places.extend(&sure);

    let is_wrapped = text.lines().all(|line| line.len() <= MAX_WRAPPED_LINE);
    let mut titles: Vec<Title> = Vec::new();
    for &at in places.range(from..) {
        let rest = &text[at..];
        let last = titles.last();
        if last.is_some_and(|last| at < last.span.end) {
            continue;
        }
        let on_new_line = text[..at].ends_with('\n');
        let after_heading = last.is_some_and(|last| {
            matches!(last.start, Start::Heading(_)) && skip_space(last.span.end) == at
        });
        // Text from a page's column breaks its lines in the middle of sentences.
        let is_in_sentence = || {
            is_wrapped
                && text[..at - 1]
                    .ends_with(|c: char| c.is_ascii_alphanumeric() || ",;)-—".contains(c))
        };
        let is_sure = sure.contains(&at)
            || after_heading
            || (on_new_line && (last.is_none() || !is_in_sentence()));
        let mut found = if on_new_line { heading_alone(rest) } else { None };
        if found.is_none() && (is_sure || last.is_none()) {
            found = heading_in_text(rest);
        }
        if found.is_none() && is_sure {
            found = titled(rest);
        }
        if found.is_none() && (is_sure || (on_new_line && rest.starts_with(char::is_uppercase))) {
            found = loosely_titled(rest);
        }
        titles.extend(found.map(|(length, start)| Title { span: at..at + length, start }));
    }
    titles
}

/// Where the header may end. Without line breaks, nothing else marks the first trait.
fn header_ends(text: &str) -> impl Iterator<Item = usize> {
    let last_field = pattern!(
        r"(?i-u:\b(?:cr|challenge(?:\srating)?)[:\s]+[0-9/]+",
        r"|\b(?:proficiency(?:\sbonus)?|pb)\)?:?\s\+[0-9]+|\bpassive\sperception\s[0-9]+",
        r"|\b[0-9,]+\sxp\b|\bxp:?\s[0-9,]+)(?:\s?\([^()]*\))?",
        r"|(?:Challenge|CR|Languages):?\s(?:[—-]|None)(?:\s\([^()]*\))?",
        r"|Languages:?\s(?:(?:",
        header::LANGUAGES,
        r")(?:,\s|\sand\s)?)+"
    );
    last_field.find_iter(text).map(|field| field.end())
}

/// A heading that fills its line. This and the following give the length of the title too.
fn heading_alone(rest: &str) -> Option<(usize, Start<'_>)> {
    heading(rest, pattern!("^(?i-u:(", HEADING, r")):?(?:\n|$)"))
}

fn heading_in_text(rest: &str) -> Option<(usize, Start<'_>)> {
    heading(rest, pattern!("^(", HEADING, "|", HEADING.to_uppercase(), r"):?\s+\p{Lu}"))
}

fn heading<'t>(rest: &'t str, form: &regex::Regex) -> Option<(usize, Start<'t>)> {
    let found = form.captures(rest)?;
    let timing = match found[1].to_lowercase().split(' ').next()? {
        "actions" => Timing::Action,
        "bonus" => Timing::Bonus,
        "reactions" => Timing::Reaction,
        "legendary" | "mythic" | "villain" => Timing::Legendary,
        _ => Timing::Trait,
    };
    let length = found[1].len();
    Some((length + usize::from(rest[length..].starts_with(':')), Start::Heading(timing)))
}

/// `Magic of the Spider Queen (Recharge 5-6).`
fn titled(rest: &str) -> Option<(usize, Start<'_>)> {
    let title = pattern!(
        r"^(?:Variant: |Action [0-9]: )?(\p{Lu}[\pL0-9'/+-]*(?:,? (?:(?:of|the|and|or|to|with|in|on|from|for|by|an?|&) )*[\p{Lu}+][\pL0-9'/+-]*)*)",
        r"(?:\s?\(([^()]*)\))?[.!]\s"
    );
    let is_field = pattern!(
        r"^(?:Languages|Senses|Speed|Skills|Gear|Proficiency Bonus|(?:Damage |Condition )?(?:Immunities|Resistances|Vulnerabilities)) "
    );
    if is_field.is_match(rest) {
        return None;
    }
    let found = title.captures(rest)?;
    Some((found[0].len(), entry(&found)?))
}

/// As people type it: `Rusty sword: Melee Weapon Attack`, or `Acid spit (recharge 6).`
fn loosely_titled(rest: &str) -> Option<(usize, Start<'_>)> {
    let title = pattern!(r"^(\pL[\pL'-]*(?: [\pL'+0-9-]+){0,3})(?: ?\(([^()]*)\))?[.:]\s");
    let found = title.captures(rest)?;
    let has_uses = found
        .get(2)
        .is_some_and(|usage| pattern!("(?i-u)^(?:recharge|[0-9]/day)").is_match(usage.as_str()));
    let is_name = (has_uses || pattern!("^", ROLL).is_match(&rest[found[0].len()..]))
        && !pattern!("(?i-u)attack|sav(?:e|ing throw)|^(?:hit|response|failure|success)$")
            .is_match(&found[1])
        && !found[1].ends_with(" ft");
    if is_name { Some((found[0].len(), entry(&found)?)) } else { None }
}

fn entry<'t>(found: &regex::Captures<'t>) -> Option<Start<'t>> {
    let usage = found.get(2).map_or("", |usage| usage.as_str());
    Some(Start::Entry { name: found.get(1)?.as_str(), usage })
}
