//! Reads a spell's text, one sentence at a time. A sentence is applied as far as clauses take it.
//! What they leave of it is left to the table, unless it can be seen to hold no rule.

use super::draft::{Draft, Sentence};
use super::table::{Clause, TABLE};
use crate::rules::character::name;
use crate::rules::format::{Entry, Values};
use crate::rules::model::CREATURE_TYPES;
use crate::rules::prose::{NUMBER_WORDS, quoted};
use crate::rules::terms::CONDITIONS;

/// A casting repeats so many sentences, each up to so many characters. The card has them all.
const MAX_NOTES: usize = 10;
const MAX_NOTE: usize = 300;

pub struct Reader {
    pub draft: Draft,
    pub unread: Vec<String>,
    notes: usize,
}

/// A sentence that was understood from its start.
struct Progress {
    draft: Draft,
    /// What follows the last clause, in the patterns' form.
    rest: String,
}

/// The sentences as they were written. One that says how a repeated save ends stays with the one before it.
pub fn split(body: &str) -> Vec<String> {
    // The dashes of a list, which only look like one at the start of a line.
    let body = pattern!(r"([.:]) - (\p{Lu})").replace_all(&name::tidy(body), "$1 $2").into_owned();
    let mut all: Vec<String> = Vec::new();
    let mut start = 0;
    let ends = pattern!(r#"[.!?]["”)]? "#).find_iter(&body).map(|end| end.end());
    for end in ends.chain([body.len()]) {
        let sentence = body[start..end].trim();
        if sentence.ends_with(" ft.") && body[end..].starts_with(char::is_lowercase) {
            continue;
        }
        start = end;
        let is_repeated = pattern!("(?i)end of each of|check against");
        match all.last_mut() {
            Some(last) if sentence.starts_with("On a success") && is_repeated.is_match(last) => {
                *last += &format!(" {sentence}");
            }
            _ if sentence.is_empty() => {}
            _ => all.push(sentence.to_owned()),
        }
    }
    all
}

/// Whether it has a number, a die, a condition, or any word that a rule could hang on.
pub fn may_hold_a_rule(text: &str) -> bool {
    let marks = pattern!(
        r"\d|(?-u:\b)(?:",
        NUMBER_WORDS.join("|"),
        "|twenty|dozen",
        "|hundred|once|twice|half|halve[sd]|double[sd]?|triple[sd]?|damage[sd]?|hit points?|hp",
        "|saves?|(?:dis)?advantage|ac|dc|speed|resistan(?:t|ce)|immun[a-z]+|vulnerab[a-z]+",
        "|attack[a-z]*|(?:re)?actions?|checks?|rolls?|bonus|penalty|modifier|can't|ends|no effect",
        "|(?:un)?affect[a-z]*|dies?|dead|kill[a-z]*|revive[sd]?|stable|cure[sd]?|curse[sd]?|if",
        "|unless|when(?:ever)?|while|until|instead|must|each time|next|turns?|rounds?|slot|level",
        "|concentrat[a-z]+|obscured|cover|terrain|summon[a-z]*|transform[a-z]*|initiative|rest",
        "|dispel[a-z]*|condition|(?:creature|target)s? (?:that|who)|following|(?:",
        CONDITIONS.terms.join("|"),
        "|",
        CREATURE_TYPES.join("|"),
        r")s?)(?-u:\b)"
    );
    marks.is_match(text)
}

impl Reader {
    pub fn new(draft: Draft) -> Self {
        Self { draft, unread: Vec::new(), notes: 0 }
    }

    pub fn read(&mut self, written: &str) {
        let mut aimed = self.draft.clone();
        let text = with_aims_read(&mut aimed, TABLE.rewritten(written));
        match clauses_after_flavor(&aimed, &text) {
            Some(Progress { draft, rest }) => {
                self.draft = draft;
                if !rest.is_empty() {
                    self.leave(&as_written(written, &rest));
                    self.doubt(&rest);
                } else if self.grows_what_was_left(&text) {
                    self.leave(written);
                } else if self.draft.sentence.is_quoted {
                    self.remind(written);
                }
            }
            None if may_hold_a_rule(&text) => {
                self.doubt(&text);
                if !self.draft.is_in_doubt && !self.draft.has_effect() {
                    self.draft = aimed;
                }
                self.leave(written);
            }
            None => {
                self.draft = aimed;
                if self.draft.has_effect() && !text.is_empty() {
                    self.remind(written);
                }
            }
        }
        self.draft.sentence = Sentence::default();
    }

    /// Whether the sentence makes dice grow that are also in a sentence which was left unread.
    fn grows_what_was_left(&self, text: &str) -> bool {
        let Some(grown) = pattern!("increases? by [0-9](d[0-9]+)").captures(text) else {
            return false;
        };
        self.unread.iter().any(|sentence| sentence.contains(&grown[1]))
    }

    /// Notes that these unread words may set a time, or call for another roll, since later sentences
    /// could depend on that.
    fn doubt(&mut self, unread: &str) {
        let sets_a_time = pattern!(
            r"(?-u:\b)(?:if|unless|when(?:ever)?|while|(?:re)?action|each time|turns?|following",
            r"|instead|saves?|attack[a-z]*|check|roll|later|options?|either|summon|(?:that|who) [a-z]+s)(?-u:\b)"
        );
        let rolls = pattern!(
            r"(?-u:\b)(?:makes?|succeeds?|repeats?|fails?|another)(?-u:\b).*(?:save|attack|check)"
        );
        self.draft.is_in_doubt |= sets_a_time.is_match(unread);
        if rolls.is_match(unread) {
            self.draft.close_roll();
        }
    }

    pub fn leave(&mut self, written: &str) {
        let names_others = pattern!(
            r"(?i)(?:other|second|two|three|additional|different|more) (?:\w+ )?(?:target|creature|bolt)"
        );
        self.draft.may_have_more_targets |= names_others.is_match(written);
        self.unread.push(written.to_owned());
        self.note("leave", written);
    }

    pub fn remind(&mut self, written: &str) {
        self.note("remind", written);
    }

    fn note(&mut self, step: &str, written: &str) {
        self.notes += 1;
        if self.notes > MAX_NOTES {
            self.draft.sentence = Sentence::default();
            return self.draft.note(format!("{step} own-spell-more"));
        }
        let words = written.replace(['"', '“', '”'], "'");
        self.draft.note(format!("{step} {}", quoted(&words, MAX_NOTE)));
    }
}

fn carried_out(draft: &Draft, clause: &Clause, found: &regex::Captures) -> Option<Draft> {
    let mut draft = draft.clone();
    let orders = clause.orders(found, draft.level);
    orders.iter().try_for_each(|order| draft.carry_out(order))?;
    Some(draft)
}

/// Notes the area and the targets that a sentence names, and puts plain words in their place.
fn with_aims_read(draft: &mut Draft, mut text: String) -> String {
    if draft.has_effect() || draft.is_in_doubt {
        return text;
    }
    for (aim, words) in &TABLE.aims {
        if let Some(found) = aim.pattern.captures(&text)
            && let Some(aimed) = carried_out(draft, aim, &found)
        {
            *draft = aimed;
            let range = found.get_match().range();
            text.replace_range(range, words);
        }
    }
    text
}

/// Reads the clauses of a sentence that may start with words of no rule, as in "A chill spreads
/// from your hand, and the target must…".
fn clauses_after_flavor(draft: &Draft, text: &str) -> Option<Progress> {
    let subject =
        pattern!("(?:,? and |, |^choose )((?:then )?(?:the target|you|make|it|granting it) )");
    let starts = subject.captures_iter(text).filter_map(|found| Some(found.get(1)?.start()));
    let mut starts = [0].into_iter().chain(starts).take_while(|&at| !may_hold_a_rule(&text[..at]));
    starts.find_map(|at| clauses(draft, &text[at..]))
}

/// Reads all of the text. Failing that, it reads the longest start whose meaning the rest cannot
/// change.
fn clauses(draft: &Draft, mut text: &str) -> Option<Progress> {
    let mut draft = draft.clone();
    let mut start = None;
    while !text.is_empty() {
        let next = TABLE.clauses.iter().find_map(|clause| {
            let found = clause.pattern.captures(text)?;
            Some((carried_out(&draft, clause, &found)?, found.name("next")?.start()))
        });
        let Some((advanced, length)) = next else { return start };
        draft = advanced;
        let link = pattern!("^,? (and )?(?:also )?").captures(&text[length..]);
        text = &text[length + link.as_ref().map_or(0, |it| it.get_match().len())..];

        let is_added = link.is_some_and(|it| it.get(1).is_some())
            && !pattern!("half as much|on a (?:fail|success)|instead").is_match(text);
        let is_bare_branch = draft.sentence.is_in_a_branch() && !draft.sentence.has_steps;
        if !text.is_empty() && !draft.sentence.awaits_an_end() {
            let is_safe = is_bare_branch && start.is_none() || is_added && draft.sentence.has_steps;
            if is_safe && let Some(draft) = finished(draft.clone()) {
                start = Some(Progress { draft, rest: text.to_owned() });
            }
        }
    }
    finished(draft).map(|draft| Progress { draft, rest: String::new() }).or(start)
}

/// `None` if the rules would refuse it, as they do a die with no sides.
fn finished(mut draft: Draft) -> Option<Draft> {
    draft.give()?;
    let text = draft.text();
    let highest = Values::sample().with("up", 9 - draft.level).with("tier", 3);
    Entry::of_spell(&text).check(&highest).ok()?;
    Some(draft)
}

/// The end of a sentence, from where `rest` starts. All of it, if that cannot be told.
fn as_written(written: &str, rest: &str) -> String {
    let start = rest.split(' ').take(3).collect::<Vec<_>>().join(" ");
    let lower = written.to_ascii_lowercase();
    match lower.match_indices(&start).collect::<Vec<_>>()[..] {
        [(at, _)] if lower[..at].ends_with("and ") => format!("…{}", &written[at..]),
        _ => written.to_owned(),
    }
}
