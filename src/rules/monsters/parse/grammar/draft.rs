//! The rules of one entry while its clauses are being read, and what each line of a clause does.

use std::collections::BTreeMap;

use super::Source;
use super::ways::{self, Way};
use crate::rules::action::Timing;
use crate::rules::prose::effect_name;
use crate::rules::prose::table::Line;
use crate::rules::sheet::MAX_SLOT_LEVEL;

/// The places in [`Draft::nodes`] of the blocks that every draft has.
pub const STEPS: usize = 0;
pub const TRAIT: usize = 1;
/// The steps that its user takes once, however many targets it has.
pub const OWN_STEPS: usize = 2;
/// Further entries, written out whole.
pub const OTHERS: usize = 3;

#[derive(Clone, Default)]
pub struct Node {
    pub text: String,
    pub under: Vec<usize>,
}

#[derive(Clone)]
pub struct Draft<'s> {
    pub source: &'s Source<'s>,
    pub nodes: Vec<Node>,
    /// The lines that describe the action.
    pub head: Vec<String>,
    /// One of these tests has to hold.
    pub needs: Vec<String>,
    pub ways: Vec<Way>,
    pub casts: bool,
    /// The spell whose brackets are being read.
    pub spell: Option<String>,
    /// How it casts that spell, or else all of its spells.
    pub twists: Vec<(Option<String>, String)>,
    /// Whom "it" stands for.
    pub subject: Subject,
    /// The lines that were written with `@name`.
    marks: BTreeMap<String, usize>,
    /// The blocks that a new sentence adds its steps to.
    base: Vec<usize>,
    gifts: Vec<Gift>,
    sentence: Sentence,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Monster,
    Target,
}

/// What holds until the end of a sentence.
#[derive(Clone, Default)]
struct Sentence {
    number: usize,
    /// The blocks that it adds its steps to.
    blocks: Vec<usize>,
    /// After "While Poisoned", the step that gave that.
    link: Option<usize>,
    /// An end that came before its conditions.
    end: Option<String>,
}

/// A `give` step that later clauses may add to.
#[derive(Clone)]
struct Gift {
    node: usize,
    name: String,
    sentence: usize,
    has_end: bool,
}

impl<'s> Draft<'s> {
    pub fn new(source: &'s Source<'s>) -> Self {
        Self {
            source,
            nodes: vec![Node::default(); OTHERS + 1],
            head: Vec::new(),
            needs: Vec::new(),
            ways: Vec::new(),
            casts: false,
            spell: None,
            twists: Vec::new(),
            subject: Subject::Monster,
            marks: BTreeMap::from([("steps".to_owned(), STEPS)]),
            base: vec![STEPS],
            gifts: Vec::new(),
            sentence: Sentence { blocks: vec![STEPS], ..Sentence::default() },
        }
    }

    /// Its attack, or else its save.
    pub fn roll(&self) -> Option<&Node> {
        self.marks.get("attack").or(self.marks.get("save")).map(|&at| &self.nodes[at])
    }

    /// Whether nothing has been said yet of what its roll does.
    pub fn is_before_outcomes(&self) -> bool {
        self.base == [STEPS]
    }

    /// `None` if the sentence says how long something lasts, and there is nothing that could.
    pub fn end_sentence(&mut self) -> Option<()> {
        if let Some(end) = self.sentence.end.take()
            && !self.give_end(self.gifts.last()?.sentence, &end)
        {
            return None;
        }
        let number = self.sentence.number + 1;
        self.sentence = Sentence { number, blocks: self.base.clone(), ..Sentence::default() };
        Some(())
    }

    /// `None` if a line makes no sense here, as an end does with no condition before it.
    pub fn apply(
        &mut self,
        lines: &[Line],
        number: impl Fn(usize) -> Option<String>,
    ) -> Option<()> {
        for line in lines {
            let value = |name: &str| match name {
                "name" => Some(self.source.action.name.clone()),
                "effect" => Some(effect_name(&self.source.action.name)),
                "save" => Some(self.last_save().unwrap_or("lacking").to_owned()),
                "bonus" => Some(format!("{:+}", self.source.made_attack()?.attack?)),
                "damage" => self.source.made_attack()?.damage.clone(),
                "cantrips" => self.source.spells(0..=0),
                "spells" => self.source.spells(0..=MAX_SLOT_LEVEL),
                _ => number(name.parse().ok()?),
            };
            if let Some(line) = line.filled(&value) {
                self.apply_line(&line)?;
            }
        }
        Some(())
    }

    /// The ability and the DC of its save, such as `con 13`.
    fn last_save(&self) -> Option<&str> {
        let text = &self.nodes[*self.marks.get("save")?].text;
        Some(text.strip_prefix("save ")?.trim_end_matches(" half"))
    }

    fn apply_line(&mut self, line: &Line) -> Option<()> {
        let Source { action, monster, .. } = self.source;
        match line.text.split_once(' ').unwrap_or((&line.text, "")) {
            ("head", text) => self.head.push(text.to_owned()),
            ("needs", test) => self.need(test),
            ("cast", twist) => self.twists.push((self.spell.clone(), twist.to_owned())),
            ("unless", test) => self.spare(test)?,
            ("under", mark) => self.add_under(*self.marks.get(mark)?, &line.under)?,
            ("only", test) => self.give_only_if(test, &line.under)?,
            ("trait", "") => self.add_under(TRAIT, &line.under)?,
            ("self", "") => self.add_under(OWN_STEPS, &line.under)?,
            ("also", "") => self.add_under(OTHERS, &line.under)?,
            ("book", name) if name == action.name => {
                self.add_under(OTHERS, &[Line::new(format!("trait {name}"))])?;
            }
            ("regeneration", "") if monster.sheet.traits.regeneration.is_some() => {}
            ("casts", "") if !action.casts.is_empty() => self.casts = true,
            ("makes", text) if self.roll().is_none() && action.timing != Timing::Trait => {
                self.ways = ways::read(text, &self.ways, monster)?;
            }
            ("book" | "regeneration" | "casts" | "makes", _) => return None,
            ("keep", "") => self.base.clone_from(&self.sentence.blocks),
            ("in", marks) => self.go_to(marks)?,
            ("at", marks) => {
                self.go_to(marks)?;
                self.base.clone_from(&self.sentence.blocks);
            }
            ("half", "") => self.halve()?,
            ("link", name) => {
                self.sentence.link = Some(self.gifts.iter().rfind(|it| it.name == name)?.node);
                self.subject = Subject::Target;
            }
            ("ends", end) => self.end(end)?,
            ("give", name) => self.give(name, line)?,
            ("add", "") => self.add_under(self.sentence.link.or(self.only_gift())?, &line.under)?,
            ("effect", "") => self.add_effect(&line.under)?,
            _ => _ = self.add_step(line)?,
        }
        Some(())
    }

    fn need(&mut self, test: &str) {
        let with = |earlier: &String| {
            Vec::from_iter(test.split(" or ").map(|test| format!("{earlier} and {test}")))
        };
        self.needs = match &self.needs[..] {
            [] => test.split(" or ").map(str::to_owned).collect(),
            earlier => earlier.iter().flat_map(with).collect(),
        };
    }

    /// Whoever meets the test makes no save, but an attack before that still hits them.
    fn spare(&mut self, test: &str) -> Option<()> {
        if self.marks.contains_key("attack") {
            self.nodes[*self.marks.get("then")?].text += &format!(" and not {test}");
        } else {
            self.need(&format!("not {test}"));
        }
        Some(())
    }

    /// Puts the last `give` step under a test, and `otherwise` under an `else` after that.
    fn give_only_if(&mut self, test: &str, otherwise: &[Line]) -> Option<()> {
        let moved = self.nodes.len();
        let place = std::mem::replace(&mut self.gifts.last_mut()?.node, moved);
        let guard = Node { text: format!("if {test}"), under: vec![moved] };
        let gift = std::mem::replace(&mut self.nodes[place], guard);
        self.nodes.push(gift);
        if otherwise.is_empty() {
            return Some(());
        }
        let other = self.add_node(&Line::new("else"))?;
        self.add_under(other, otherwise)?;
        for block in &mut self.nodes {
            if let Some(at) = block.under.iter().position(|&it| it == place) {
                block.under.insert(at + 1, other);
            }
        }
        Some(())
    }

    fn go_to(&mut self, marks: &str) -> Option<()> {
        let blocks = marks.split(", ").map(|mark| self.marks.get(mark).copied());
        self.sentence.blocks = blocks.collect::<Option<_>>()?;
        self.subject = Subject::Target;
        Some(())
    }

    /// The format halves only the damage that a failure begins with.
    fn halve(&mut self) -> Option<()> {
        let save = *self.marks.get("save")?;
        let steps = self.nodes[save].under.iter().map(|&at| &self.nodes[at].text);
        let is_damage = |text: &&String| text.starts_with("damage ");
        let leading = steps.clone().take_while(is_damage).count();
        if leading == 0 || steps.skip(leading).any(|text| is_damage(&text)) {
            return None;
        }
        self.nodes[save].text.push_str(" half");
        Some(())
    }

    fn give(&mut self, name: &str, line: &Line) -> Option<()> {
        if let Some(link) = self.sentence.link
            && line.under.is_empty()
        {
            return self.add_under(link, &[Line::new(format!("like {name}"))]);
        }
        let node = self.add_step(line)?;
        // A duration in the same sentence is never meant for these.
        if !["prone", "exhaustion", "burning"].contains(&name) {
            let has_end = name.contains(", ") || name == "grappled";
            let name = name.split(", ").next()?.to_owned();
            self.gifts.push(Gift { node, name, sentence: self.sentence.number, has_end });
        }
        Some(())
    }

    /// What is no condition of the game goes into one that is named after the action.
    fn add_effect(&mut self, lines: &[Line]) -> Option<()> {
        if let Some(link) = self.sentence.link {
            return self.add_under(link, lines);
        }
        let name = effect_name(&self.source.action.name);
        if self.gifts.iter().all(|it| it.name != name) {
            self.give(&name, &Line::new(format!("give {name}")))?;
        }
        let gift = self.gifts.iter().find(|it| it.name == name)?;
        if gift.has_end || gift.sentence != self.sentence.number {
            return None;
        }
        self.add_under(gift.node, lines)
    }

    /// The last `give` step. `None` if its sentence gave several, since a line that is meant for
    /// all of them cannot go under one.
    fn only_gift(&self) -> Option<usize> {
        let last = self.gifts.last()?;
        let together = self.gifts.iter().filter(|it| it.sentence == last.sentence);
        (together.count() == 1).then_some(last.node)
    }

    fn end(&mut self, end: &str) -> Option<()> {
        if self.sentence.link.is_some() || self.sentence.end.is_some() {
            return None;
        }
        if !self.give_end(self.sentence.number, end) {
            self.sentence.end = Some(end.to_owned());
        }
        Some(())
    }

    /// Gives the end to those conditions of a sentence that have none yet. False if there are none.
    fn give_end(&mut self, sentence: usize, end: &str) -> bool {
        let mut has_ended_any = false;
        for gift in self.gifts.iter_mut().filter(|it| it.sentence == sentence && !it.has_end) {
            self.nodes[gift.node].text += &format!(", {end}");
            gift.has_end = true;
            has_ended_any = true;
        }
        has_ended_any
    }

    pub fn add_step(&mut self, line: &Line) -> Option<usize> {
        if self.sentence.link.is_some() {
            return None;
        }
        let node = self.add_node(line)?;
        for &block in &self.sentence.blocks {
            self.nodes[block].under.push(node);
        }
        Some(node)
    }

    pub fn add_under(&mut self, block: usize, lines: &[Line]) -> Option<()> {
        for line in lines {
            let node = self.add_node(line)?;
            self.nodes[block].under.push(node);
        }
        Some(())
    }

    fn add_node(&mut self, line: &Line) -> Option<usize> {
        let node = self.nodes.len();
        let marked = pattern!("^([^\"]*) @([a-z]+)$").captures(&line.text);
        let text = marked.as_ref().map_or(line.text.as_str(), |found| &found[1]);
        let text = match text.split_once(' ') {
            Some(("offer", name)) => format!("offer {}", self.source.offered(name)?),
            Some(("attack", roll)) if marked.is_some() => self.source.attack_line(roll),
            _ => text.to_owned(),
        };
        self.nodes.push(Node { text, under: Vec::new() });
        match marked.as_ref().map(|found| &found[2]) {
            // A second attack, or a second save beside the first, is beyond these clauses.
            Some(mark @ ("attack" | "save")) if self.marks.contains_key(mark) => return None,
            Some(mark) => _ = self.marks.insert(mark.to_owned(), node),
            None => {}
        }
        self.add_under(node, &line.under)?;
        Some(node)
    }
}
