//! Turns each entry into text of the rule format.
//!
//! A passage with a known wording gets its rules from `wordings.txt`. Any other sentence is read
//! clause by clause with `clauses.txt`. What neither takes is left to the table in the GM's own words.

mod draft;
mod sentence;
mod table;
mod ways;
mod wording;
mod words;
mod write;

use std::ops::RangeInclusive;

use self::draft::{Draft, OWN_STEPS, TRAIT};
pub use self::sentence::Extent;
#[cfg(test)]
pub use self::wording::heading;
use self::words::Names;
use self::write::left;
use super::block::Entry;
use super::casting;
use crate::rules::action::{Action, Timing};
use crate::rules::book;
use crate::rules::edition::Edition;
use crate::rules::format::{self, Values};
use crate::rules::model::tags::AT_WILL;
use crate::rules::monsters::ratings::proficiency_of;
use crate::rules::prose::table::Line;
use crate::rules::sheet::{Ability, Sheet};

pub struct Monster<'m> {
    sheet: &'m Sheet,
    actions: &'m [Action],
    names: Names,
    /// What its other actions can consist of: actions and spells.
    parts: Vec<Part>,
    /// The breaths that share a recharge. The others spend the use of the first.
    breaths: Vec<String>,
    /// It has a lycanthrope's three forms.
    has_hybrid_form: bool,
}

struct Part {
    name: String,
    is_attack: bool,
    /// `melee`, `ranged` or both.
    distances: String,
}

/// An entry, with the action that the looser reading in `entry` made of it.
struct Source<'s> {
    monster: &'s Monster<'s>,
    entry: &'s Entry,
    action: &'s Action,
}

pub struct Rules {
    pub text: String,
    pub extent: Extent,
}

impl<'m> Monster<'m> {
    /// There is an action for each entry, also for one that has nothing to roll.
    pub fn new(sheet: &'m Sheet, entries: &[Entry], actions: &'m [Action]) -> Self {
        let text: Vec<_> = entries.iter().map(|entry| entry.body.as_str()).collect();
        let mut parts = Vec::new();
        for (entry, action) in entries.iter().zip(actions) {
            let has_roll = action.attack.is_some() || action.save.is_some();
            // A Swallow that makes a bite attack counts as an attack of its own, not as making another.
            let may_make_others = pattern!("(?i-u) (?:makes?|uses?) ").is_match(&entry.body)
                && !entry.body.contains("If the attack hits");
            let is_single = has_roll
                || !action.casts.is_empty()
                || !may_make_others && action.timing != Timing::Trait;
            if is_single {
                let start = entry.body.split(':').next().unwrap_or_default();
                parts.push(Part {
                    name: action.name.clone(),
                    is_attack: action.attack.is_some() && action.timing == Timing::Action,
                    distances: start.to_lowercase(),
                });
            }
        }
        let spell =
            |name: &String| Part { name: name.clone(), is_attack: false, distances: String::new() };
        parts.extend(sheet.spells.iter().map(spell));
        let after =
            entries.iter().zip(actions).skip_while(|(entry, _)| !entry.lists_breaths()).skip(1);
        let breaths = after
            .take_while(|(entry, action)| entry.usage.is_empty() && action.save.is_some())
            .map(|(_, action)| action.name.clone())
            .collect();
        let has_hybrid_form = entries.iter().any(|entry| entry.usage.contains("Hybrid"));
        let names = Names::of(&sheet.name, &text.join(" "));
        Self { sheet, actions, names, parts, breaths, has_hybrid_form }
    }

    /// The text is empty where the sheet's other keys say it all.
    pub fn rules(&self, entry: &Entry, action: &Action) -> Rules {
        let source = Source { monster: self, entry, action };
        let is_sound = |rules: &Rules| {
            let values = Values::of(self.sheet);
            format::entries(&rules.text)
                .is_ok_and(|all| all.iter().all(|entry| entry.check(&values).is_ok()))
        };
        let readers = [Source::breaths, Source::spell_list, Source::clauses, Source::first_roll];
        let found = readers.into_iter().filter_map(|read| read(&source)).find(is_sound);
        found.unwrap_or(Rules { text: String::new(), extent: Extent::Part })
    }
}

impl Source<'_> {
    fn draft(&self) -> Option<Draft<'_>> {
        let mut draft = Draft::new(self);
        draft.add_under(OWN_STEPS, &self.conditions_of_use())?;
        Some(draft)
    }

    /// The entry over several breaths needs no rules, since each of them is an action.
    fn breaths(&self) -> Option<Rules> {
        if !self.entry.only_lists_breaths() || self.monster.breaths.is_empty() {
            return None;
        }
        Some(Rules { text: String::new(), extent: Extent::Whole })
    }

    /// `At Will: Light. 1/Day: Fear.` Spells that take slots are cast as a character's are.
    fn spell_list(&self) -> Option<Rules> {
        if self.action.casts.is_empty() {
            return None;
        }
        let list = casting::listed(&self.entry.body)?;
        // Its other sentences are not read, so their numbers still have to be looked for.
        let extent = Extent::Part;
        if list.contains("slot") {
            let at_will = casting::at_will(&self.entry.body).join(", ");
            let mut text = String::new();
            if !at_will.is_empty() {
                text = format!("action At-Will Spells\n  tags {AT_WILL}\n  casts {at_will}\n");
            }
            return Some(Rules { text, extent });
        }
        let mut draft = self.draft()?;
        draft.casts = true;
        if !self.monster.sheet.slots.is_empty() {
            draft.head.push(format!("tags {AT_WILL}"));
        }
        for found in pattern!(r"([^,:()]+)\(([^()]*)\)").captures_iter(list) {
            let (_, [name, note]) = found.extract();
            let test = Line::new(format!("if choosing {} @spell", name.trim()));
            draft.apply(&[Line::new("at steps"), test, Line::new("at spell")], |_| None)?;
            draft.spell = Some(name.trim().to_owned());
            draft.read_sentences(note)?;
        }
        Some(Rules { text: draft.text(), extent })
    }

    fn clauses(&self) -> Option<Rules> {
        let action = self.action;
        let mut draft = self.draft()?;
        let extent = draft.read_sentences(&self.entry.body)?;
        let roll = draft.roll();
        // The sheet's `actions` are read more loosely, and may hold more.
        let has_damage = draft.nodes.iter().any(|node| node.text.starts_with("damage "));
        let lacks_roll = roll.is_none() && (action.attack.is_some() || action.save.is_some());
        let lacks_damage = !has_damage && action.damage.is_some();
        let lacks_half = roll.is_some_and(|roll| !roll.text.ends_with("half"))
            && action.save.is_some_and(|save| save.half);
        let lacks_parts = draft.ways.is_empty() && !action.makes.is_empty();
        let lacks_spells = !draft.casts && !action.casts.is_empty();
        let has_less = lacks_roll || lacks_damage || lacks_half || lacks_parts || lacks_spells;
        // A trait has no reply to show its unread sentences in, so a part of it is not applied.
        let is_half_trait = action.timing == Timing::Trait && roll.is_none();
        let is_sound = match extent {
            Extent::Whole => draft.has_action() || action.timing == Timing::Trait,
            Extent::Part => !has_less && !is_half_trait,
        };
        is_sound.then(|| Rules { text: draft.text(), extent })
    }

    /// The last resort: the roll and the damage that the sheet's `actions` have of it, with its
    /// whole text left to the table.
    fn first_roll(&self) -> Option<Rules> {
        let action = self.action;
        let text = left(&self.entry.body);
        let mut draft = Draft::new(self);
        let damage = action.damage.iter().map(|damage| Line::new(format!("damage {damage}")));
        let under = damage.chain([text.clone()]).collect();
        let is_exact = !action.partial && action.riders.is_empty();
        if let Some(bonus) = action.attack {
            if is_exact {
                return Some(Rules { text: String::new(), extent: Extent::Part });
            }
            let is_ranged = pattern!("(?i-u)^ranged").is_match(&self.entry.body);
            let distance = if is_ranged { "ranged" } else { "melee" };
            draft
                .add_step(&Line { text: format!("attack {distance} {bonus:+} @attack"), under })?;
        } else if let Some(save) = action.save {
            let half = if save.half { " half" } else { "" };
            let roll = format!("save {} {}{half} @save", save.ability.key(), save.dc);
            draft.add_step(&Line { text: roll, under })?;
        } else if action.timing == Timing::Trait && self.entry.usage.is_empty() {
            draft.add_under(TRAIT, &[text])?;
        } else {
            let place = |name: &str| self.monster.parts.iter().position(|it| it.name == name);
            let made = action.makes.iter().flat_map(|it| vec![place(&it.name); it.count.into()]);
            draft.ways.extend(made.collect::<Option<Vec<_>>>().filter(|way| !way.is_empty()));
            draft.casts = !action.casts.is_empty();
            draft.add_step(&text)?;
        }
        Some(Rules { text: draft.text(), extent: Extent::Part })
    }

    /// The attack that this entry makes, as a Swallow makes a bite.
    fn made_attack(&self) -> Option<&Action> {
        let made = self.action.makes.first()?;
        self.monster.actions.iter().find(|it| it.name == made.name && it.attack.is_some())
    }

    /// Its spells of these levels, as a `casts` line lists them. `None` if it has none.
    fn spells(&self, levels: RangeInclusive<u8>) -> Option<String> {
        let level = |name: &str| book::spell(Edition::default(), name)?.activity().level;
        let mut spells = self.monster.sheet.spells.clone();
        spells.retain(|name| level(name).is_some_and(|level| levels.contains(&level)));
        (!spells.is_empty()).then(|| spells.join(", "))
    }

    /// An action's name as the sheet spells it.
    fn offered<'n>(&'n self, name: &'n str) -> Option<&'n str> {
        if name.starts_with(char::is_uppercase) || name == self.action.name {
            return Some(name);
        }
        let part = self.monster.parts.iter().find(|part| part.name.to_lowercase() == name);
        part.map(|part| part.name.as_str())
    }

    /// For `melee +7`. The bonus tells whether it is made with Strength or with Dexterity.
    fn attack_line(&self, roll: &str) -> String {
        let sheet = self.monster.sheet;
        let (distance, bonus) = roll.split_once(' ').unwrap_or(("melee", roll));
        let bonus: i32 = bonus.parse().unwrap_or_default();
        let proficiency = proficiency_of(sheet.traits.cr.as_deref().unwrap_or_default());
        let gives_bonus = |ability: &Ability| bonus == sheet.modifier(*ability) + proficiency;
        let likely = match distance {
            "melee" => [Ability::Str, Ability::Dex],
            _ => [Ability::Dex, Ability::Str],
        };
        let is_mental = [Ability::Int, Ability::Wis, Ability::Cha].iter().any(gives_bonus);
        match likely.into_iter().find(gives_bonus) {
            None if is_mental => format!("attack {distance} {bonus:+}"),
            found => format!("attack {distance} {} {bonus:+}", found.unwrap_or(likely[0]).key()),
        }
    }
}
