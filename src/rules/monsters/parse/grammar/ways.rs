//! The ways in which a Multiattack, or another action that consists of others, can be made.

use std::cmp::Reverse;

use super::super::multiattack::count;
use super::Monster;
use super::words::with_phrases;

/// More would not fit in a menu.
const MAX_WAYS: usize = 20;
const MAX_PARTS: usize = 20;
const COUNT: &str = "(an?|one|two|three|four|five|six|seven|eight|nine|ten|[0-9])";
/// `#1`, `#1 or #2`, or `#1, #2, or #3`, where each is a place in [`Monster::parts`].
const ONE_OF: &str = "(#[0-9]+(?:(?:, #[0-9]+)*,? or #[0-9]+)?)";

/// What is made, in order, each as its place in [`Monster::parts`].
pub type Way = Vec<usize>;

/// The ways so far, with what a further sentence adds or allows in their place.
pub fn read(text: &str, earlier: &[Way], monster: &Monster) -> Option<Vec<Way>> {
    let text = with_places(text, monster)?;
    let ways = if text.starts_with("can replace ") {
        with_replacement(&text, earlier, monster)?
    } else if let Some(other) = text.strip_prefix("or ") {
        [earlier, &choices(other, monster)?].concat()
    } else if earlier.is_empty() {
        choices(&text, monster)?
    } else if text.starts_with("then ") {
        followed_by(earlier, &choices(&text, monster)?)
    } else {
        // Only "It then makes …" surely adds to what came before.
        return None;
    };
    let mut distinct: Vec<Way> = Vec::new();
    let sorted = |way: &Way| {
        let mut way = way.clone();
        way.sort_unstable();
        way
    };
    for way in ways {
        if distinct.iter().all(|other| sorted(other) != sorted(&way)) {
            distinct.push(way);
        }
        if distinct.len() > MAX_WAYS {
            return None;
        }
    }
    Some(distinct)
}

/// `makes 2 Claw, 1 Bite`
pub fn line(way: &Way, monster: &Monster) -> String {
    let same = way.chunk_by(|one, other| one == other);
    let parts = same.map(|same| format!("{} {}", same.len(), monster.parts[same[0]].name));
    format!("makes {}", parts.collect::<Vec<_>>().join(", "))
}

/// With `#2` for each name. `None` if it casts a spell at another level than the sheet has.
fn with_places(text: &str, monster: &Monster) -> Option<String> {
    let mut spellings = Vec::new();
    for (at, part) in monster.parts.iter().enumerate() {
        let name = part.name.to_lowercase();
        spellings.push((name.clone(), at, 0));
        spellings.push((name.strip_suffix('s').map_or(format!("{name}s"), str::to_owned), at, 1));
        // "Stinger" stands for Tail Stinger.
        let last = name.rsplit_once(' ').filter(|(_, last)| part.is_attack && *last != "attack");
        spellings.extend(last.map(|(_, last)| (last.to_owned(), at, 2)));
    }
    spellings.sort_by_key(|(words, _, rank)| (Reverse(words.len()), *rank));
    let places = spellings.iter().map(|(words, at, _)| (words.as_str(), format!("#{at}")));
    let text = with_phrases(text, &places.collect::<Vec<_>>());
    let cast = pattern!(r"#[0-9]+ to cast #([0-9]+)(?: \(level ([1-9]) version\))?");
    for found in cast.captures_iter(&text) {
        let spell = &monster.parts.get(found[1].parse::<usize>().ok()?)?.name;
        let level = found.get(2).and_then(|level| level.as_str().parse().ok());
        if level.is_some() && level != monster.sheet.traits.spell_levels.get(spell).copied() {
            return None;
        }
    }
    Some(pattern!(r"\([a-c]\) ").replace_all(&cast.replace_all(&text, "#$1"), "").into_owned())
}

/// `makes two #1 attacks or uses #2`
fn choices(text: &str, monster: &Monster) -> Option<Vec<Way>> {
    let text = pattern!(",? or (?:it )?(makes|uses) ").replace_all(text, "|$1 ");
    let text = pattern!(",? or ", COUNT, " ").replace_all(&text, "|$1 ");
    let total = pattern!("^(?:then )?makes ", COUNT, " (?:melee )?attacks:").captures(&text);
    let total = total.and_then(|total| count(&total[1])).map(usize::from);
    let mut ways = Vec::new();
    for choice in text.split('|') {
        let more = sequence(choice, monster)?;
        // In "two attacks: one with #1 and one with #2 or one with #3", the last is no way by itself.
        let is_under_total = pattern!("^", COUNT, " with ").is_match(choice);
        if is_under_total && more.iter().any(|way| Some(way.len()) != total) {
            return None;
        }
        ways.extend(more);
    }
    Some(ways)
}

/// `makes one #1 attack and two #2 attacks, and it uses #3`
fn sequence(mut text: &str, monster: &Monster) -> Option<Vec<Way>> {
    let lead_in = pattern!("^,? ?(?:and )?(?:it )?(?:then )?(can )?(?:makes? |uses? )?");
    let total = pattern!("^", COUNT, " (?:melee )?attacks(?:: |—)");
    let mut ways = vec![Way::new()];
    while !text.is_empty() {
        let lead_in = lead_in.captures(text)?;
        text = &text[lead_in[0].len()..];
        text = &text[total.find(text).map_or(0, |total| total.end())..];
        let (mut choices, length) = part(text, monster)?;
        text = &text[length..];
        let is_optional = lead_in.get(1).is_some();
        if is_optional {
            choices.push(Way::new());
        }
        ways = followed_by(&ways, &choices);
        if ways.len() > MAX_WAYS || ways.iter().any(|way| way.len() > MAX_PARTS) {
            return None;
        }
    }
    Some(ways)
}

/// The choices for the part that the text starts with, and its length.
fn part(text: &str, monster: &Monster) -> Option<(Vec<Way>, usize)> {
    let named = [
        pattern!("^", COUNT, " (?:other )?attacks, using ([#0-9, orand]+) in any combination"),
        pattern!("^", COUNT, " ", ONE_OF, "(?: attacks?|$)"),
        pattern!(
            "^",
            COUNT,
            " (?:(?:melee |ranged )?attacks? )?with (?:its|his|her|their) ",
            ONE_OF
        ),
    ];
    let times = |word: &str| count(word).or(word.starts_with('a').then_some(1));
    if let Some(found) = named.iter().find_map(|form| form.captures(text)) {
        return Some((combinations(&places(&found[2]), times(&found[1])?)?, found[0].len()));
    }
    let unnamed = pattern!(
        "^",
        COUNT,
        " (?:(melee|ranged) )?attacks?(?:, only one of which can be (?:with its |an? )",
        "(?<single>#[0-9]+)(?: attack)?|(?<distinct>, each one with a different weapon))?"
    );
    if let Some(found) = unnamed.captures(text) {
        let distance = found.get(2).map_or("", |distance| distance.as_str());
        let fits = |&at: &usize| {
            let part = &monster.parts[at];
            part.is_attack && part.distances.contains(distance)
        };
        let attacks: Vec<_> = (0..monster.parts.len()).filter(fits).collect();
        let mut ways = combinations(&attacks, times(&found[1])?)?;
        let once = match found.name("single") {
            Some(single) => places(single.as_str()),
            None if found.name("distinct").is_some() => attacks,
            None => Vec::new(),
        };
        ways.retain(|way| way.windows(2).all(|two| two[0] != two[1] || !once.contains(&two[0])));
        return Some((ways, found[0].len()));
    }
    let used = pattern!("^(?:either |its )?", ONE_OF, "( twice)?( if available)?");
    let found = used.captures(text)?;
    let times = if found.get(2).is_some() { 2 } else { 1 };
    let mut choices = combinations(&places(&found[1]), times)?;
    if found.get(3).is_some() {
        choices.push(Way::new());
    }
    Some((choices, found[0].len()))
}

/// `can replace one attack with a use of #2 or #3`
fn with_replacement(text: &str, earlier: &[Way], monster: &Monster) -> Option<Vec<Way>> {
    let form = pattern!(
        "^can replace (one|two|any|the)((?: #[0-9]+(?: or #[0-9]+)?)?) attacks? with (?:a use of |an? )",
        ONE_OF,
        "(?: attack)?(?: if available)?$"
    );
    let found = form.captures(text)?;
    let only = places(&found[2]);
    let can_go = |at: &usize| only.contains(at) || only.is_empty() && monster.parts[*at].is_attack;
    let without_one = |ways: &[Way]| -> Vec<Way> {
        let each = |way: &Way| {
            let gone = (0..way.len()).rev().filter(|&index| can_go(&way[index]));
            let mut ways: Vec<_> = gone.map(|at| [&way[..at], &way[at + 1..]].concat()).collect();
            ways.dedup();
            ways
        };
        ways.iter().flat_map(each).collect()
    };
    let others = combinations(&places(&found[3]), 1)?;
    let mut ways = earlier.to_vec();
    let mut last = earlier.to_vec();
    let replacements = if &found[1] == "any" { MAX_PARTS } else { 1 };
    for _ in 0..replacements {
        if &found[1] == "two" {
            last = without_one(&last);
        }
        last = followed_by(&without_one(&last), &others);
        last.retain(|way| !ways.contains(way));
        if last.len() > 2 * MAX_WAYS {
            return None;
        }
        ways.extend(last.iter().cloned());
    }
    (ways.len() > earlier.len()).then_some(ways)
}

fn places(list: &str) -> Vec<usize> {
    pattern!("#([0-9]+)").captures_iter(list).filter_map(|found| found[1].parse().ok()).collect()
}

/// Every way to pick so many, with repeats. `None` if there is none, or there are too many.
fn combinations(among: &[usize], times: u8) -> Option<Vec<Way>> {
    let mut ways = vec![Way::new()];
    for _ in 0..times {
        let longer = |way: &Way| {
            let from = among.iter().position(|at| Some(at) == way.last()).unwrap_or(0);
            Vec::from_iter(among[from..].iter().map(|&at| [&way[..], &[at]].concat()))
        };
        ways = ways.iter().flat_map(longer).collect();
        if ways.is_empty() || ways.len() > MAX_WAYS {
            return None;
        }
    }
    Some(ways)
}

fn followed_by(firsts: &[Way], seconds: &[Way]) -> Vec<Way> {
    let joined = |first: &Way| Vec::from_iter(seconds.iter().map(|it| [&first[..], it].concat()));
    firsts.iter().flat_map(joined).collect()
}
