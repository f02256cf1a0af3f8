//! An NPC's item as an entry of a stat block.

use serde_json::Value;

use crate::rules::action::{Action, Rider, Timing};
use crate::rules::import::{Json, Npc, Roll};
use crate::rules::monsters::parse::{Block, DICE, MAX_TEXT, has_roll};
use crate::rules::prose::plain;

/// In bytes, with its markup.
const MAX_DESCRIPTION: usize = 2 * MAX_TEXT;
/// The types of item that are no entry, unless they have something to roll.
const GEAR: [&str; 6] = ["backpack", "consumable", "container", "equipment", "loot", "tool"];

pub struct Item<'a> {
    pub file: &'a Value,
    pub json: &'a Value,
    pub npc: &'a Npc,
    pub rolls: Vec<Roll>,
}

impl Item<'_> {
    pub fn add_to(&self, block: &mut Block) {
        let name = format!("{:.100}", self.json["name"].text());
        let is_gear = GEAR.contains(&self.json["type"].text());
        if is_gear && self.actions().next().is_none() {
            return;
        }
        let html = self.json.at("system.description.value").text();
        if html.len() > MAX_DESCRIPTION {
            return block.strays.push(name);
        }
        let description = plain(&self.expanded(html, &mut block.strays));
        // This sentence is for the chat, and says nothing more.
        let description = pattern!(r"The [^.]+ attacks with [^.]+\.$").replace(&description, "");
        let is_save = |action: &&Action| action.save.is_some_and(|save| save.dc > 0);
        let main = self.actions().find(|action| action.attack.is_some());
        let body = match main.or(self.actions().find(is_save)) {
            Some(main) => with_numbers_of(main, &description),
            None => description.into_owned(),
        };

        let mut also: Vec<_> = self.actions().map(in_words).collect();
        for unread in self.rolls.iter().flat_map(|roll| &roll.unread) {
            if has_roll(unread) {
                also.push(self.npc.formula(unread).unwrap_or_else(|| unread.clone()));
            } else if unread.starts_with(char::is_alphabetic) {
                block.strays.push(format!("{name:.30}: {unread}"));
            }
        }
        also.dedup();
        block.add_entry(&format!("{name} ({})", self.usage(&name)), self.timing(), &body);
        block.add_to_last_entry(&also.join(" "));
    }

    fn actions(&self) -> impl Iterator<Item = &Action> {
        self.rolls.iter().filter_map(|roll| roll.action.as_ref())
    }

    fn timing(&self) -> Timing {
        let system = &self.json["system"];
        let holders = system["activities"].each().chain([system]);
        let mut timings = holders.filter_map(|holder| match holder.at("activation.type").text() {
            "action" => Some(Timing::Action),
            "bonus" => Some(Timing::Bonus),
            "legendary" | "mythic" => Some(Timing::Legendary),
            other => other.starts_with("reaction").then_some(Timing::Reaction),
        });
        timings.next().unwrap_or(Timing::Trait)
    }

    /// `Recharge 5`, `3/Day`, or nothing if it has no limit or its name gives it.
    fn usage(&self, name: &str) -> String {
        if pattern!("(?i-u)recharge|/day").is_match(name) {
            return String::new();
        }
        let system = &self.json["system"];
        if let Some(face) = system.at("recharge.value").int() {
            return format!("Recharge {face}");
        }
        if let Some(uses @ 1..) = self.file.at("system.resources.legres.max").int()
            && name.starts_with("Legendary Resistance")
        {
            return format!("{uses}/Day");
        }
        // The limit of a spell that it casts is that spell's own.
        let activities = system["activities"].each().filter(|each| each["type"] != "cast");
        let mut limits = [system].into_iter().chain(activities).map(|holder| &holder["uses"]);
        let Some(limit) = limits.find(|limit| limit["max"].int() > Some(0)) else {
            return String::new();
        };
        let uses = limit["max"].int().unwrap_or(0);
        let recovery = &limit["recovery"][0];
        match recovery.get("period").unwrap_or(&limit["per"]).text() {
            "recharge" => format!("Recharge {}", recovery["formula"].int().unwrap_or(6)),
            "sr" if uses == 1 => "Recharges after a Short or Long Rest".to_owned(),
            "day" | "lr" | "dawn" | "dusk" => format!("{uses}/Day"),
            other => format!("{uses} uses {other:.20}"),
        }
    }
}

/// `2d6+4[slashing]+1d6[fire]` as `2d6+4 slashing damage plus 1d6 fire damage`.
pub fn damage_in_words(formula: &str) -> String {
    let formula = formula.replace(['(', ')'], "");
    let amounts = formula
        .split_terminator(']')
        .map(|amount| format!("{} damage", amount.trim_start_matches('+').replace('[', " ")));
    amounts.collect::<Vec<_>>().join(" plus ")
}

pub fn two_handed(action: &Action) -> Option<&str> {
    action.riders.iter().find_map(|rider| match rider {
        Rider::Instead { damage, .. } => Some(damage.as_str()),
        _ => None,
    })
}

/// Its roll and its damage, as a stat block has them. The last full stop is left out.
fn in_words(action: &Action) -> String {
    let damage = action.damage.as_deref().map(damage_in_words).unwrap_or_default();
    match (action.attack, action.save) {
        (Some(bonus), _) => format!("Attack Roll: {bonus:+}. Hit: {damage}"),
        (None, Some(save)) => {
            let success =
                if save.half && !damage.is_empty() { ". Success: Half damage" } else { "" };
            format!(
                "{} Saving Throw: DC {}. Failure: {damage}{success}",
                save.ability.key(),
                save.dc
            )
        }
        (None, None) => damage,
    }
}

/// A GM who changes a score does not rewrite the description, so its first roll and its first dice
/// give way to those of `action`. A description without a roll gets all of it in front.
fn with_numbers_of(action: &Action, description: &str) -> String {
    let (roll, number) = match action.attack {
        Some(bonus) => (
            pattern!(r"(?i-u)attack(?: roll)? ?: ?([+-] ?[0-9]+)|([+-] ?[0-9]+) to hit"),
            format!("{bonus:+}"),
        ),
        None => (pattern!("DC ([0-9]+)"), action.save.map_or(0, |save| save.dc).to_string()),
    };
    let written: Vec<_> =
        roll.captures_iter(description).filter_map(|it| it.get(1).or(it.get(2))).collect();
    let Some(first) = written.first() else {
        let larger = two_handed(action)
            .map(|formula| format!(", or {} if used with two hands", damage_in_words(formula)));
        return format!("{}{}. {description}", in_words(action), larger.unwrap_or_default());
    };
    let mut text = description.to_owned();
    if written.iter().all(|each| each.as_str() != number) {
        text.replace_range(first.range(), &number);
    }
    let Some(dice) = action.damage.as_deref().and_then(|formula| formula.split('[').next()) else {
        return text;
    };
    let damage = pattern!(r"(?i)((?:[0-9]+ ?\()?(", DICE, r")\)?) [a-z]+ damage");
    let all: Vec<_> = damage.captures_iter(&text).collect();
    let is_there = all.iter().any(|each| each[2].replace(' ', "") == dice);
    let stale = all.first().and_then(|first| first.get(1)).map(|first| first.range());
    if let Some(stale) = stale
        && !is_there
    {
        text.replace_range(stale, dice);
    }
    text
}
