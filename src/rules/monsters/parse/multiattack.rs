//! Entries that make other actions: Multiattack, and legendary actions such as a tail swipe.

use std::cmp::Reverse;
use std::ops::Range;

use super::block::Entry;
use super::number;
use crate::rules::action::{Action, Repeat, Timing};
use crate::rules::prose::{NUMBER_WORDS, number_word};

const MAX_COUNT: u8 = 10;

/// A place where an entry's text names another action.
struct Mention<'a> {
    span: Range<usize>,
    name: &'a str,
}

/// Fills in what `action` makes, out of `usable`. False for a Multiattack that is not read whole.
pub fn read(entry: &Entry, all: &[Entry], usable: &[Action], action: &mut Action) -> bool {
    if entry.name.to_lowercase().replace(['-', ' '], "").starts_with("multiattack") {
        return read_multiattack(entry, all, usable, action);
    }
    if entry.timing != Timing::Trait {
        read_other(&entry.body.to_lowercase(), usable, action);
    }
    true
}

/// "The dragon makes a tail attack."
fn read_other(body: &str, usable: &[Action], action: &mut Action) {
    let mentions = mentions(body, usable);
    let Some(first) = mentions.first() else { return };
    let verb = pattern!(
        r"(?:makes?|uses?) (?:(?:its|an?|",
        NUMBER_WORDS.join("|"),
        r") )?(?:attack with its )?$"
    );
    let before = &body[..first.span.start];
    if verb.is_match(before) && !pattern!(r"(?:can't|or) uses? $|until ").is_match(before) {
        sequence(body, &mentions, action);
        action.partial |= !pattern!(r"^the [a-z -]+ (?:makes|uses) [a-z ]+\.$").is_match(body);
    }
}

fn read_multiattack(entry: &Entry, all: &[Entry], usable: &[Action], action: &mut Action) -> bool {
    let body = entry.body.to_lowercase();
    let mentions = mentions(&body, usable);
    if action.timing == Timing::Trait {
        action.timing = Timing::Action;
    }
    if pattern!("makes [0-9]*d[0-9]").is_match(&body) {
        return false;
    }
    if !body.contains("only one of which") {
        sequence(&body, &mentions, action);
    }
    let is_attack =
        |made: &Repeat| usable.iter().any(|each| each.name == made.name && each.attack.is_some());
    if !action.makes.iter().any(is_attack) {
        unnamed_attacks(&body, &mentions, usable, action);
    }
    if body.contains("as it has heads")
        && let [made] = &mut action.makes[..]
    {
        let heads =
            all.iter().find_map(|entry| pattern!(r"has ([a-z]+) heads").captures(&entry.body));
        made.count = heads.and_then(|heads| count(&heads[1])).unwrap_or(1);
        action.partial = true;
    }
    let is_feature = |other: &&Entry| usable.iter().all(|action| action.name != other.name);
    let uses_feature = all.iter().filter(is_feature).any(|other| entry.body.contains(&other.name));
    let after_last = mentions.last().map_or("", |last| &body[last.span.end..]);
    let uses_unknown = !uses_feature && after_last.contains(" uses ");
    let has_more = pattern!(
        r" (?:if|to cast|can use|or it makes|or uses|or the|alternatively|form|only)[ ,)]"
    );
    action.partial |= uses_feature || uses_unknown || has_more.is_match(&body);
    let lacks_attack = names_unknown_attack(&body, &mentions);
    action.partial |= lacks_attack;
    !action.makes.is_empty() && !uses_unknown && !lacks_attack
}

/// Whether "one with its horn" or "two Horn attacks" names something that is no action.
fn names_unknown_attack(body: &str, mentions: &[Mention]) -> bool {
    let named = pattern!(
        r"(?-u:\b)(?:",
        NUMBER_WORDS.join("|"),
        r") (?:(?:attacks? )?with (?:its|his|her|their) ([a-z' -]+?)(?: and | or |[.,;]|$)|([a-z'-]+(?: [a-z'-]+)?) attacks?)"
    );
    named.captures_iter(body).filter_map(|found| found.get(1).or(found.get(2))).any(|name| {
        let is_general = pattern!("melee|ranged|weapon|more|other|additional|these|of ");
        let overlaps = |span: &Range<usize>| span.start < name.end() && name.start() < span.end;
        !is_general.is_match(name.as_str()) && !mentions.iter().any(|it| overlaps(&it.span))
    })
}

/// Each action's name. "Stinger" is also one for Tail Stinger, if no other name has that word.
fn spellings(usable: &[Action]) -> Vec<(String, &Action)> {
    let names: Vec<_> = usable.iter().map(|action| action.name.to_lowercase()).collect();
    let mut spellings: Vec<_> = names.iter().cloned().zip(usable).collect();
    for (name, action) in names.iter().zip(usable).filter(|(_, action)| action.attack.is_some()) {
        let Some((_, last)) = name.rsplit_once(' ') else { continue };
        let is_general = last.len() < 3 || ["attack", "weapon"].contains(&last);
        if !is_general && names.iter().filter(|other| other.contains(last)).count() == 1 {
            spellings.push((last.to_owned(), action));
        }
    }
    spellings
}

/// Where the text names an action. The longest name wins, and a plural makes no difference.
fn mentions<'a>(body: &str, usable: &'a [Action]) -> Vec<Mention<'a>> {
    let mut found = Vec::new();
    for (name, action) in spellings(usable) {
        let stem = name.strip_suffix('s').filter(|stem| !stem.is_empty()).unwrap_or(&name);
        for (start, _) in body.match_indices(stem) {
            let end = start + stem.len();
            let end = end + usize::from(body[end..].starts_with('s'));
            let is_word =
                body[..start].ends_with(' ') && !body[end..].starts_with(char::is_alphanumeric);
            // Before the verb stands the monster's own name, which may also be an attack's.
            if is_word && pattern!("make|use|attack").is_match(&body[..start]) {
                found.push(Mention { span: start..end, name: &action.name });
            }
        }
    }
    found.sort_by_key(|Mention { span, name }| {
        (span.start, Reverse(span.end), span.len().abs_diff(name.len()))
    });
    found.dedup_by(|later, earlier| later.span.start < earlier.span.end);
    found
}

/// The words before each name say whether it is the next step, or another choice.
fn sequence(body: &str, mentions: &[Mention], action: &mut Action) {
    let turns_to_choices = pattern!(
        r"replace|alternatively|instead|in place of|\. (?:if|it can|in [a-z]+ form,) |(?-u:\b)or (?:it|he|she|the|makes|uses|",
        NUMBER_WORDS.join("|"),
        ") "
    );
    let mut from = 0;
    let mut only_choices = false;
    for Mention { span, name } in mentions {
        let gap = &body[from..span.start];
        let name = (*name).to_owned();
        from = span.end;
        only_choices |= !action.makes.is_empty() && turns_to_choices.is_match(gap);
        let sentence = gap.rsplit(". ").next().unwrap_or_default();
        // In "makes two attacks and uses Dread", the number belongs to the first verb.
        let last_verb = pattern!(r"(?:and|then) (?:can |it )?uses? ").find_iter(sentence).last();
        let sentence = &sentence[last_verb.map_or(0, |verb| verb.start())..];
        let used = pattern!(
            r"(?-u:\b)(?:uses|makes|attacks with) |(?:^the [a-z -]+|and(?: it)?) can use (?:its )?$"
        )
        .is_match(sentence);
        let times =
            if body[from..].starts_with(" twice") || sentence.contains("twice") { 2 } else { 1 };
        let count = last_count(sentence).or(used.then_some(times));
        let is_step = !only_choices && action.makes.len() < MAX_COUNT.into();
        match count {
            Some(count) if is_step => action.makes.push(Repeat { name, count }),
            _ if action.alternatives.contains(&name) => {}
            _ => action.alternatives.push(name),
        }
    }
    let Action { makes, alternatives, .. } = action;
    alternatives.retain(|name| makes.iter().all(|made| made.name != *name));
}

/// "Makes two melee attacks."
fn unnamed_attacks(body: &str, mentions: &[Mention], usable: &[Action], action: &mut Action) {
    let made = pattern!(r"makes ([a-z0-9]+) (?:melee |ranged |weapon )*attacks(.?)");
    let Some(made) = made.captures(body) else { return };
    let Some(count) = count(&made[1]) else { return };
    // After a colon, the text has said which they are.
    if &made[2] == ":" && !action.makes.is_empty() {
        return;
    }
    let attacks =
        usable.iter().filter(|each| each.attack.is_some() && each.timing == Timing::Action);
    let mut names: Vec<_> = attacks.map(|attack| attack.name.clone()).collect();
    // In "only one of which can be a bite", the attack that is named is the exception.
    names.sort_by_key(|name| mentions.iter().any(|it| it.name == name));
    let mut names = names.into_iter();
    let Some(name) = names.next() else { return };
    let comes_first =
        mentions.first().is_none_or(|first| made.get_match().start() < first.span.start);
    let at = if comes_first { 0 } else { action.makes.len() };
    action.alternatives.retain(|other| *other != name);
    action.makes.insert(at, Repeat { name, count });
    for name in names {
        if !action.alternatives.contains(&name) {
            action.alternatives.push(name);
        }
    }
    action.partial |= !action.alternatives.is_empty();
}

fn last_count(words: &str) -> Option<u8> {
    let words = pattern!(r"[0-9]+ (?:feet|ft)").split(words).last()?;
    words.rsplit([' ', ',', ':', '-', '—']).find_map(count)
}

/// A small number, in letters or in digits.
pub fn count(word: &str) -> Option<u8> {
    number_word(word).filter(|count| *count <= MAX_COUNT).or_else(|| number(word, 1..=MAX_COUNT))
}
