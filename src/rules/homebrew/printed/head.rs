//! The lines above a spell's text: its name, level, casting time, range, components and duration.

use regex::Match;

use crate::i18n::{Message, msg};
use crate::rules::character::name;
use crate::rules::prose::FEET_IN_A_MILE;
use crate::rules::terms::excerpt;

const SCHOOL: &str =
    "(abjuration|conjuration|divination|enchantment|evocation|illusion|necromancy|transmutation)";

#[derive(Default)]
pub struct Head {
    pub name: String,
    pub level: u8,
    /// In the rule format.
    pub lines: Vec<String>,
    /// Those of its lines that were not understood, as they were written.
    pub unread: Vec<String>,
}

/// The head of a text without markup, and the text that follows it.
pub fn read(text: &str) -> Result<(Head, &str), Message> {
    let casting_time = pattern!(r"(?i)casting\stime:?");
    let time = casting_time.find(text).ok_or_else(|| msg!("own-spell-no-head"))?;
    let label = |pattern: &regex::Regex, after: Match, english: &'static str| {
        pattern.find_at(text, after.end()).ok_or_else(|| msg!("own-spell-no-line", line = english))
    };
    let range = label(pattern!(r"(?i)\srange(?:\s?/\s?area)?:?\s"), time, "Range")?;
    let duration = label(pattern!(r"(?i)\sduration:?\s"), range, "Duration")?;
    let between = &text[range.end()..duration.start()];
    let mut parts = pattern!(r"(?i)(?:^|\s)components?:?\s").splitn(between, 2);
    let distance = parts.next().unwrap_or_default();

    let mut head = Head::default();
    head.title(&text[..time.start()])?;
    let rest = head.duration(&text[duration.end()..])?;
    let rest = head.web_lines(rest);
    if pattern!(r"(?is)casting\stime:?\s.{1,200}\srange.{1,400}\sduration:?\s").is_match(rest) {
        return Err(msg!("own-spell-two"));
    }
    let footer = pattern!(
        r"(?:^|\s)(?:-\s(?:\(|[Ww]hich you take)|Spell Tags:|Available For:|Spell Lists[.:]|Classes:)"
    );
    let (body, footer) = rest.split_at(footer.find(rest).map_or(rest.len(), |it| it.start()));
    let trigger = pattern!(r"(?i)which you take[^\n]*?(?:\n|$|\s-\s|Spell Tags:|Available For:)");
    let trigger = trigger.find(footer).map_or("", |it| it.as_str());
    head.time(&name::tidy(&format!("{} {trigger}", &text[time.end()..range.start()])));
    head.range(&name::tidy(distance));
    head.components(parts.next().unwrap_or_default());
    Ok((head, body.trim()))
}

impl Head {
    fn add(&mut self, line: impl Into<String>) {
        let line = line.into();
        if !self.lines.contains(&line) {
            self.lines.push(line);
        }
    }

    /// `Fireball 3rd-level evocation`, `Light Evocation Cantrip (Bard)` or `Web Level 2nd`.
    fn title(&mut self, text: &str) -> Result<(), Message> {
        let rank = pattern!(
            r"(?i)(?:^|\s)(?:([1-9])\s?(?:st|nd|rd|th)?[\s-]level|level:?\s([0-9])(?:st|nd|rd|th)?",
            r"|(?:level:?\s|",
            SCHOOL,
            r"\s)?cantrip)(?:$|[\s,(])"
        );
        let found = rank.captures(text).ok_or_else(|| msg!("own-spell-no-level"))?;
        let level = found.get(1).or(found.get(2));
        self.level = level.and_then(|it| it.as_str().parse().ok()).unwrap_or_default();
        let (title, rank) = text.split_at(found.get_match().start());
        self.school(rank);
        // A web page puts its source and its badges after the name.
        let badges = pattern!(r"\s(?:Source:|Legacy(?:\s|$)|(?:(?:Concentration|Ritual)\s*)+$)");
        let (title, badges) =
            title.split_at(badges.find(title).map_or(title.len(), |it| it.start()));
        if format!("{badges}{rank}").to_lowercase().contains("ritual") {
            self.add("ritual");
        }
        let title = title.lines().find(|line| line.contains(char::is_alphanumeric));
        // In a heading of the rule format, `;` would end the line.
        let title = title.unwrap_or_default().replace(';', " ");
        self.name =
            name::checked(&without_capitals(&title)).map_err(|_| msg!("own-spell-no-name"))?;
        Ok(())
    }

    fn school(&mut self, text: &str) {
        if let Some(school) = pattern!("(?i)", SCHOOL).find(text) {
            self.add(format!("tags {}", school.as_str().to_lowercase()));
        }
    }

    fn time(&mut self, written: &str) {
        let text = written.to_lowercase();
        let time = pattern!(
            r"^(?:(?:1 |one )?(action|bonus action|reaction)|([0-9]{1,3} (?:minute|hour))s?)",
            r"( or ritual|,? \(?ritual\)?)?(?:$|[ ,.]+)(.*)"
        );
        let Some(found) = time.captures(&text) else {
            return self.unread.push(format!("Casting Time: {written}"));
        };
        let time = found.get(1).or(found.get(2)).map_or("", |it| it.as_str());
        if time != "action" {
            self.add(format!("time {time}"));
        }
        if found.get(3).is_some() {
            self.add("ritual");
        }
        if !self.trigger(&found[4]) {
            self.unread.push(format!("Casting Time: {written}"));
        }
    }

    /// What follows the casting time. False if any of it is not understood.
    fn trigger(&mut self, trigger: &str) -> bool {
        let hitting = pattern!(
            "^which you take immediately after hitting a (?:creature|target) with a ",
            r"(?:(melee weapon or an unarmed strike)|weapon)\W*(?:$|spell tags|available)"
        );
        let damaged = pattern!(
            "^which you take in response to (?:taking damage from|being damaged by) a creature"
        );
        let hit = pattern!(r"^which you take when you are hit by an attack(?: roll)?(?:\W*$| or )");
        if let Some(weapon) = hitting.captures(trigger) {
            self.add("when hitting");
            self.add(match weapon.get(1) {
                Some(_) => "needs melee and not spell",
                None => "needs not spell and not with unarmed strike",
            });
        } else if damaged.is_match(trigger) {
            self.add("when damaged");
        } else if hit.is_match(trigger) {
            self.add("when hit");
            return !trigger.contains(" or ");
        } else {
            return trigger.is_empty();
        }
        true
    }

    fn range(&mut self, written: &str) {
        let text = written.to_lowercase().replace(',', "");
        let range = pattern!(
            r"^(?:(self|touch|sight|unlimited|special)|([0-9]{1,4})[ -]?(feet|foot|ft|mile)s?)\.?",
            r"(?: ?\(([^()]*)\))?$"
        );
        let Some(found) = range.captures(&text) else {
            return self.unread.push(format!("Range: {written}"));
        };
        match found.get(1).map(|it| it.as_str()) {
            Some("self") => {}
            Some("touch") => self.add("reach 5"),
            Some("sight") => self.add("tags sight range"),
            Some("special") => self.add("tags special range"),
            Some(_) => self.add("tags any range"),
            None => {
                let unit = if &found[3] == "mile" { FEET_IN_A_MILE } else { 1 };
                match found[2].parse::<i32>() {
                    Ok(count @ ..=1000) => self.add(format!("range {}", count * unit)),
                    Ok(feet) if unit == 1 => self.add(format!("range {feet}")),
                    _ => self.unread.push(format!("Range: {written}")),
                }
            }
        }
        let area = found.get(4).map_or("", |it| it.as_str().trim());
        let shaped = pattern!(
            r"^([0-9]{1,4})[ -](?:foot|feet|ft\.?)[ -](?:radius[ -])?",
            r"(cone|cube|line|sphere|cylinder|square|emanation|radius)$"
        );
        // On a web page the shape is a picture, which copying loses. The spell's text has it too.
        let is_shapeless = pattern!(r"^(?:[0-9]+ ?ft\.?)?$").is_match(area);
        match shaped.captures(area) {
            Some(area) => {
                let shape = match &area[2] {
                    "radius" if text.starts_with("self") => "emanation",
                    "radius" => "sphere",
                    shape => shape,
                };
                self.add(format!("area {shape} {}", &area[1]));
            }
            None if is_shapeless => {}
            None => self.unread.push(format!("Range: {written}")),
        }
    }

    fn components(&mut self, text: &str) {
        let letters = text.split('(').next().unwrap_or_default().to_lowercase();
        let letters = letters.split([' ', ',', '\n']).filter(|it| ["v", "s", "m"].contains(it));
        let letters: Vec<_> = letters.take(3).collect();
        if !letters.is_empty() {
            self.add(format!("components {}", letters.join(" ")));
        }
    }

    /// Returns what follows it, since a pasted line has nothing else to mark its end.
    fn duration<'t>(&mut self, text: &'t str) -> Result<&'t str, Message> {
        let duration = pattern!(
            r"(?i)^\s*(concentration[,\s]*)?\(?(?:up\sto\s)?(?:([0-9]{1,3}|one)\s(round|minute|hour|day)s?",
            r"|instant(?:aneous)?|(until\sdispelled)(?:\sor\striggered)?|(special))\)?",
            r"(,?\s\(?concentration\)?(?:\n|$))?\.?(?:$|\s)"
        );
        let found = duration.captures(text).ok_or_else(|| {
            let line = text.trim_start().lines().next().unwrap_or_default();
            msg!("own-spell-bad-duration", typed = excerpt(line))
        })?;
        if let Some((count, unit)) = found.get(2).zip(found.get(3)) {
            let count = count.as_str().parse().unwrap_or(1);
            self.add(format!("lasts {count} {}", unit.as_str().to_lowercase()));
        }
        if found.get(1).or(found.get(6)).is_some() {
            self.add("concentration");
        }
        if found.get(4).is_some() {
            self.add("tags until dispelled");
        }
        if found.get(5).is_some() {
            self.add("tags special duration");
        }
        Ok(&text[found.get_match().end()..])
    }

    /// The further lines of a web page, which only sum the text up.
    fn web_lines<'t>(&mut self, text: &'t str) -> &'t str {
        let lines = pattern!(
            r"(?i)^\s*(?:school:?\s+(\w+)\s+)?(?:attack/save:?\s+(?:none|melee|ranged|\w+\ssave)\s+)?",
            r"(?:damage/effect:?\s+\w+(?:\s\(\.+\))?\s+)?(?:classes:(?:\s\w+,)*\s\w+\s+)?"
        );
        let Some(found) = lines.captures(text) else { return text };
        self.school(found.get(1).map_or("", |it| it.as_str()));
        &text[found.get_match().end()..]
    }
}

/// A book prints a name in small capitals, which are copied as capitals.
fn without_capitals(name: &str) -> String {
    if name.contains(char::is_lowercase) {
        return name.to_owned();
    }
    let word = |word: &str| {
        let (first, rest) = word.split_at(word.ceil_char_boundary(1));
        format!("{first}{}", rest.to_lowercase())
    };
    name.split(' ').map(word).collect::<Vec<_>>().join(" ")
}
