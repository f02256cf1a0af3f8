//! A spell's rules while its sentences are read. A spell has one roll at most, and its steps stand
//! under that. An order that does not fit what has been read so far gives `None`.

use regex::Captures;

use super::head::Head;
use crate::rules::prose::effect_name;

const WITH_THE_SPELL: &str = "with the spell";

#[derive(Clone, Default)]
pub struct Draft {
    name: String,
    pub level: u8,
    head: Vec<String>,
    needs: Vec<String>,
    roll: Option<Roll>,
    /// On a hit or a failed save, or with no roll at all. Each is a step with the lines under it.
    effects: Vec<String>,
    otherwise: Vec<String>,
    notes: Vec<String>,
    zone: Zone,
    has_many_targets: bool,
    /// A sentence that was not understood speaks of further targets, so the rules set no limit.
    pub may_have_more_targets: bool,
    /// A sentence that was not understood may say when the following ones hold.
    pub is_in_doubt: bool,
    pub sentence: Sentence,
}

#[derive(Clone, Default)]
struct Roll {
    line: String,
    is_half: bool,
    edges: Vec<String>,
    /// Another roll has been spoken of since, which "on a failed save" may now be about.
    is_closed: bool,
}

#[derive(Clone, Default)]
struct Zone {
    strikes_only_later: bool,
    strikes_once_a_turn: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Branch {
    Effects,
    Otherwise,
}

/// What the sentence that is being read has said so far.
#[derive(Clone, Default)]
pub struct Sentence {
    branch: Option<Branch>,
    conditions: Vec<String>,
    modifiers: Vec<String>,
    end: Option<String>,
    pub has_steps: bool,
    /// The table is to be reminded of it in its own words.
    pub is_quoted: bool,
}

impl Sentence {
    pub fn is_in_a_branch(&self) -> bool {
        self.branch.is_some()
    }

    fn has_gifts(&self) -> bool {
        !self.conditions.is_empty() || !self.modifiers.is_empty()
    }

    /// Whether the rest of the sentence could still say how long something lasts.
    pub fn awaits_an_end(&self) -> bool {
        self.has_gifts() && self.end.is_none()
    }
}

fn only_if(holds: bool) -> Option<()> {
    holds.then_some(())
}

impl Draft {
    pub fn new(head: &Head) -> Self {
        let mut draft = Self { name: head.name.clone(), level: head.level, ..Self::default() };
        for line in &head.lines {
            match line.strip_prefix("needs ") {
                Some(test) => draft.needs.push(test.to_owned()),
                None => draft.head.push(line.clone()),
            }
        }
        draft
    }

    pub fn has_effect(&self) -> bool {
        self.roll.is_some() || !self.effects.is_empty()
    }

    pub fn close_roll(&mut self) {
        if let Some(roll) = &mut self.roll {
            roll.is_closed = true;
        }
    }

    /// A `leave` or a `remind`, under the part of the roll that the sentence is about.
    pub fn note(&mut self, line: String) {
        match self.sentence.branch {
            Some(Branch::Effects) => self.effects.push(line),
            Some(Branch::Otherwise) => self.otherwise.push(line),
            None if self.notes.contains(&line) => {}
            None => self.notes.push(line),
        }
    }

    pub fn carry_out(&mut self, order: &str) -> Option<()> {
        let (word, rest) = order.split_once(' ').unwrap_or((order, ""));
        match word {
            "has" => only_if(self.has(rest))?,
            "lacks" => only_if(!self.has(rest))?,
            "same" => only_if(rest.split(' ').all(|it| Some(it) == rest.split(' ').next()))?,
            "head" => self.describe(rest)?,
            "choose" => {
                let choices = pattern!(",? or |, | ").split(rest).collect::<Vec<_>>().join(", ");
                self.describe(&format!("choose {choices}"))?;
            }
            "needs" if self.needs.iter().any(|it| it == rest) => {}
            "needs" => self.needs.push(rest.to_owned()),
            "many" => self.has_many_targets = true,
            "other" => only_if(!self.has("targets you"))?,
            "self" => self.aim_at_caster()?,
            "roll" => self.begin_roll(rest)?,
            "in" => self.enter(rest)?,
            "half" => self.halve()?,
            "edge" => self.open_save()?.edges.push(rest.to_owned()),
            "step" => {
                self.steps()?.push(rest.to_owned());
                self.sentence.has_steps = true;
            }
            "instead" => self.vary_damage(rest)?,
            "condition" => self.sentence.conditions.push(rest.to_owned()),
            "modifier" => self.sentence.modifiers.push(rest.to_owned()),
            "end" => only_if(self.sentence.end.get_or_insert_with(|| rest.to_owned()) == rest)?,
            "lasting" => self.add_to_gift(rest)?,
            "again" => self.repeat_save(rest)?,
            "zone" => {
                only_if(self.has("lasts"))?;
                self.describe("zone")?;
            }
            "later" => {
                only_if(!self.has_effect())?;
                self.zone.strikes_only_later = true;
            }
            "once" => self.zone.strikes_once_a_turn = true,
            "note" if self.notes.iter().any(|it| it == rest) => {}
            "note" => self.notes.push(rest.to_owned()),
            "quote" => self.sentence.is_quoted = true,
            "grow" => self.grow(rest)?,
            "raise" => self.raise(rest)?,
            _ => unreachable!("the clauses have no other order: {order}"),
        }
        Some(())
    }

    fn aim_at_caster(&mut self) -> Option<()> {
        let reaches_others = ["range", "reach", "area"].iter().any(|it| self.has(it));
        only_if(!reaches_others && self.roll.is_none())?;
        self.describe("targets you")
    }

    fn begin_roll(&mut self, line: &str) -> Option<()> {
        only_if(!self.has_effect() && !self.is_in_doubt && !self.has("targets you"))?;
        only_if(!self.sentence.has_gifts() && self.sentence.end.is_none())?;
        self.roll = Some(Roll { line: line.to_owned(), ..Roll::default() });
        Some(())
    }

    /// The format halves only the damage that a failure begins with.
    fn halve(&mut self) -> Option<()> {
        let is_damage = |it: &String| it.starts_with("damage ") || it.starts_with("if ");
        let (first, others) = self.effects.split_first()?;
        only_if(is_damage(first) && !others.iter().any(is_damage))?;
        self.open_save()?.is_half = true;
        Some(())
    }

    /// `target is hurt: 1d12[necrotic]` is a test, and the damage in place of the usual if it holds.
    fn vary_damage(&mut self, order: &str) -> Option<()> {
        let (test, damage) = order.split_once(": ")?;
        only_if(!self.roll.as_ref()?.is_closed && self.effects.len() == 1)?;
        let usual = self.effects.first_mut().filter(|it| it.starts_with("damage "))?;
        *usual = format!("if {test}\n  damage {damage}\nelse\n  {usual}");
        Some(())
    }

    /// A save at the end of each turn ends what the spell gives. With no ability named, it is the
    /// spell's own save again.
    fn repeat_save(&mut self, named: &str) -> Option<()> {
        let roll = &self.roll.as_ref()?.line;
        let ability = match named {
            "" => roll.strip_prefix("save ")?.split(' ').next()?,
            named => named,
        };
        let lines = format!("on turn end\n  save {ability} {{dc}}\n  else\n    end this");
        self.add_to_gift(&lines)
    }

    /// Whether any line so far starts with these words.
    fn has(&self, start: &str) -> bool {
        let roll = self.roll.iter().map(|roll| &roll.line);
        let all = self.head.iter().chain(roll).chain(&self.effects);
        all.flat_map(|it| it.lines()).any(|line| line.trim_start().starts_with(start))
    }

    /// Adds a line to the head. `None` if an earlier line of that kind says otherwise.
    fn describe(&mut self, line: &str) -> Option<()> {
        let word = line.split(' ').next().filter(|word| *word != "tags");
        let Some(earlier) = self.head.iter_mut().find(|it| it.split(' ').next() == word) else {
            self.head.push(line.to_owned());
            return Some(());
        };
        // The range may give an area's size, and the text its shape.
        let has_same_size = earlier.rsplit(' ').next() == line.rsplit(' ').next();
        only_if(earlier == line || word == Some("area") && has_same_size)?;
        line.clone_into(earlier);
        Some(())
    }

    fn open_save(&mut self) -> Option<&mut Roll> {
        self.roll.as_mut().filter(|roll| roll.line.starts_with("save ") && !roll.is_closed)
    }

    fn enter(&mut self, outcome: &str) -> Option<()> {
        let roll = self.roll.as_ref().filter(|roll| !roll.is_closed)?;
        only_if(roll.line.starts_with(if outcome == "failure" { "save " } else { "attack " }))?;
        let branch = if outcome == "miss" { Branch::Otherwise } else { Branch::Effects };
        only_if(*self.sentence.branch.get_or_insert(branch) == branch)
    }

    /// Where the sentence's steps go. After a roll, it has to say which outcome it is about.
    fn steps(&mut self) -> Option<&mut Vec<String>> {
        let is_aimed = self.has_many_targets
            || ["targets", "rays", "when hitting"].iter().any(|it| self.has(it));
        let stands_alone = is_aimed && !self.is_in_doubt && !self.has("zone");
        match self.sentence.branch {
            Some(Branch::Effects) => Some(&mut self.effects),
            Some(Branch::Otherwise) => Some(&mut self.otherwise),
            None if self.roll.is_none() && stands_alone => Some(&mut self.effects),
            None => None,
        }
    }

    /// Writes the conditions and the modifiers of the sentence, which all end together.
    pub fn give(&mut self) -> Option<()> {
        let end = self.sentence.end.take();
        if !self.sentence.has_gifts() {
            return only_if(end.is_none());
        }
        let end = match end.as_deref() {
            None | Some(WITH_THE_SPELL) if self.has("lasts") => String::new(),
            None | Some(WITH_THE_SPELL) => return None,
            Some(end) => format!(", {end}"),
        };
        let conditions = std::mem::take(&mut self.sentence.conditions);
        let modifiers = std::mem::take(&mut self.sentence.modifiers);
        let own = format!("give {}", effect_name(&self.name));
        // A second `give` of the same name would replace the first. And a `next` modifier ends its
        // whole condition once it is used, so it has to be alone there.
        only_if(modifiers.is_empty() || !self.has(&own))?;
        only_if(modifiers.len() < 2 || !modifiers.iter().any(|it| it.starts_with("next ")))?;
        let steps = self.steps()?;
        steps.extend(conditions.iter().map(|name| format!("give {name}{end}")));
        if !modifiers.is_empty() {
            steps.push(format!("{own}{end}\n{}", indented(&modifiers).trim_end()));
        }
        self.sentence.has_steps = true;
        Some(())
    }

    /// Adds lines under the one thing that the spell gives.
    fn add_to_gift(&mut self, lines: &str) -> Option<()> {
        self.give()?;
        let is_gift = |it: &&mut String| it.starts_with("give ") && !it.starts_with("give prone");
        let mut gifts = self.effects.iter_mut().filter(is_gift);
        let gift = gifts.next()?;
        only_if(gifts.next().is_none())?;
        *gift += &format!("\n{}", indented(&[lines.to_owned()]).trim_end());
        self.close_roll();
        Some(())
    }

    /// `fire 1 6 up` adds one die to the d6 of fire for each level of the slot. `None` unless it is
    /// clear which dice are meant.
    fn grow(&mut self, order: &str) -> Option<()> {
        let [what, by, sides, unit] = order.split(' ').collect::<Vec<_>>()[..] else { return None };
        let dice = pattern!(r"([0-9]+)d([0-9]+)((?:\+[0-9]+)?(?:\{\+mod\})?(?:\[([^\]]+)\])?)");
        let step = if by == "1" { unit.to_owned() } else { format!("{by}*{unit}") };
        let mut meant = 0;
        let mut grown = 0;
        for effect in self.effects.iter_mut().chain(&mut self.otherwise) {
            if effect.starts_with("leave ") {
                continue;
            }
            let is_healing = effect.starts_with("heal ");
            let grow = |found: &Captures| {
                let is_meant = match (what, found.get(4)) {
                    ("healing", _) => is_healing,
                    ("damage" | "all", kind) => kind.is_some(),
                    (_, kind) => kind.is_some_and(|it| it.as_str() == what),
                };
                meant += u32::from(is_meant);
                if !is_meant || sides != "any" && sides != &found[2] {
                    return found[0].to_owned();
                }
                grown += 1;
                format!("{{{}+{step}}}d{}{}", &found[1], &found[2], &found[3])
            };
            *effect = dice.replace_all(effect, grow).into_owned();
        }
        only_if(grown == meant && (grown == 1 || grown > 1 && what == "all"))
    }

    /// `targets 1`: the number that ends that line rises by so much for each level.
    fn raise(&mut self, order: &str) -> Option<()> {
        let (word, by) = order.split_once(' ')?;
        let mut lines = self.head.iter_mut().chain(&mut self.effects);
        let line = lines.find(|line| line.split(' ').next() == Some(word))?;
        let (start, number) = line.split_at(line.rfind([' ', '+'])? + 1);
        let number: u32 = number.parse().ok()?;
        let step = if by == "1" { "up".to_owned() } else { format!("{by}*up") };
        *line = format!("{start}{{{number}+{step}}}");
        Some(())
    }

    pub fn text(&self) -> String {
        let mut lines = vec![format!("level {}", self.level)];
        lines.extend(self.head.iter().cloned());
        if self.has("rays") || self.may_have_more_targets {
            lines.retain(|line| !line.starts_with("targets") || line == "targets you");
        }
        if self.has("zone") && !self.zone.strikes_once_a_turn {
            lines.push("tags every step".to_owned());
        }
        if !self.needs.is_empty() {
            lines.push(format!("needs {}", self.needs.join(" and ")));
        }
        let mut steps = self.effects.clone();
        if let Some(roll) = &self.roll {
            let half = if roll.is_half { " half" } else { "" };
            let edges: String = roll.edges.iter().map(|edge| format!(", {edge}")).collect();
            steps = vec![format!("{}{half}{edges}\n{}", roll.line, indented(&self.effects))];
            if !self.otherwise.is_empty() {
                steps.push(format!("else\n{}", indented(&self.otherwise)));
            }
        }
        if self.zone.strikes_only_later && !steps.is_empty() {
            steps = vec![format!("if again\n{}", indented(&steps))];
        }
        lines.extend(steps);
        lines.extend(self.notes.iter().cloned());
        format!("spell {}\n{}", self.name, indented(&lines))
    }
}

fn indented(steps: &[String]) -> String {
    steps.iter().flat_map(|step| step.lines()).map(|line| format!("  {line}\n")).collect()
}
