//! The codes in a Foundry description, such as `[[/damage extended]]`, as the words that it shows.

use regex::Captures;
use serde_json::Value;

use super::item::{Item, damage_in_words, two_handed};
use crate::rules::action::Action;
use crate::rules::import::Json;
use crate::rules::sheet::Ability;
use crate::rules::terms::DAMAGE_TYPES;

/// In one description. More are listed.
const MAX_CODES: usize = 100;
const FLAGS: [&str; 8] =
    ["average", "extended", "long", "short", "lowercase", "uppercase", "capitalize", "twoHanded"];

/// What follows a code's command: plain words, and `key=value`.
struct Options<'t>(&'t str);

impl<'t> Options<'t> {
    fn get(&self, key: &str) -> Option<&'t str> {
        let mut pairs = self.0.split_whitespace().filter_map(|word| word.split_once('='));
        pairs.find(|(name, _)| *name == key).map(|(_, value)| value.trim_matches('"'))
    }

    fn has(&self, flag: &str) -> bool {
        self.0.split([' ', '=']).any(|word| word == flag)
    }

    fn words(&self) -> impl Iterator<Item = &'t str> {
        self.0.split_whitespace().filter(|word| !word.contains('=') && !FLAGS.contains(word))
    }
}

impl Item<'_> {
    /// A code that is not understood is added to `unread`.
    pub fn expanded(&self, html: &str, unread: &mut Vec<String>) -> String {
        let code = pattern!(
            r"(?:\[\[/?(?<command>[A-Za-z]*)(?<options>(?:[^\[\]]|\[[^\[\]]*\])*)\]\]",
            r"|(?:&amp;|&|@)(?<link>[A-Za-z]+)\[(?<target>[^\[\]]*)\])",
            r"(?:\{(?<label>[^{}]*)\})?(?<damage>\sdamage)?"
        );
        let mut count = 0;
        let words = |found: &Captures| {
            let part = |name| found.name(name).map_or("", |part| part.as_str());
            let label = found.name("label").map(|label| label.as_str().to_owned());
            count += 1;
            let words = match part("command") {
                _ if count > MAX_CODES => None,
                _ if !part("link").is_empty() => {
                    label.or_else(|| self.link(part("link"), part("target")))
                }
                "lookup" => self.look_up(&Options(part("options"))).or(label),
                command => label.or_else(|| self.command(command, &Options(part("options")))),
            };
            let words = words.unwrap_or_else(|| {
                unread.push(found[0].to_owned());
                "?".to_owned()
            });
            if words.ends_with(" damage") { words } else { words + part("damage") }
        };
        code.replace_all(html, words).into_owned()
    }

    fn link(&self, kind: &str, target: &str) -> Option<String> {
        let first = target.split_whitespace().next()?;
        if kind.eq_ignore_ascii_case("reference") {
            first.rsplit('=').next().map(str::to_owned)
        } else {
            self.item_name(first)
        }
    }

    /// From an id, or from a path that ends in one.
    fn item_name(&self, path: &str) -> Option<String> {
        let id = path.rsplit('.').next()?;
        let is_it = |item: &&Value| item["_id"] == id || item.at("_stats.compendiumSource") == path;
        self.file["items"].each().find(is_it).map(|item| format!("{:.60}", item["name"].text()))
    }

    /// That of the activity which the options name, or else the first that `fits`.
    fn action(&self, options: &Options, fits: impl Fn(&Action) -> bool) -> Option<&Action> {
        let id = options.get("activity");
        let rolls = self.rolls.iter().filter(|roll| id.is_none_or(|id| roll.activity["_id"] == id));
        rolls.filter_map(|roll| roll.action.as_ref()).find(|action| fits(action))
    }

    fn look_up(&self, options: &Options) -> Option<String> {
        let path = options.words().next()?;
        let key = path.strip_prefix('@')?;
        match key {
            "name" => Some(format!("{:.60}", self.file["name"].text().to_lowercase())),
            "item.name" => Some(format!("{:.60}", self.json["name"].text())),
            "save.dc.value" => {
                Some(self.action(options, |it| it.save.is_some())?.save?.dc.to_string())
            }
            "attributes.spell.attack" => self.npc.formula("@attributes.spell.dc - 8"),
            _ => {
                let id = options.get("activity").unwrap_or_default();
                let value = self.json.at("system.activities")[id].at(key);
                match value.int() {
                    Some(number) => Some(number.to_string()),
                    None if value.is_string() => Some(format!("{:.100}", value.text())),
                    // A sheet keeps no target, range or duration.
                    None if pattern!("target|range|duration|activation").is_match(key) => {
                        Some(String::new())
                    }
                    None => self.npc.formula(path),
                }
            }
        }
    }

    fn command(&self, command: &str, options: &Options) -> Option<String> {
        match command {
            "attack" => self.attack(options),
            "damage" | "heal" | "healing" => self.amounts(command, options),
            "save" => self.save(options),
            "check" | "skill" | "tool" => Some(match self.dc(options) {
                Some(dc) => format!("DC {dc} check"),
                None => "check".to_owned(),
            }),
            "item" => {
                let target = options.words().collect::<Vec<_>>().join(" ");
                if target.contains('.') { self.item_name(&target) } else { Some(target) }
            }
            "" | "r" | "roll" | "gmr" | "br" => self.npc.formula(options.0.split('#').next()?),
            _ => None,
        }
    }

    fn attack(&self, options: &Options) -> Option<String> {
        let bonus = match options.get("formula").or(options.words().next()) {
            Some(formula) => self.npc.formula(formula)?.parse().ok()?,
            None => self.action(options, |action| action.attack.is_some())?.attack?,
        };
        Some(if options.has("extended") {
            format!("Attack Roll: {bonus:+}")
        } else {
            format!("{bonus:+} to hit")
        })
    }

    fn amounts(&self, command: &str, options: &Options) -> Option<String> {
        let is_damage = command == "damage";
        let mut amounts = Vec::new();
        for part in options.0.replace("&amp;", "&").split('&').map(Options) {
            let is_type = |word: &&str| word.chars().all(|c| c.is_alphabetic() || c == '/');
            let (types, pieces): (Vec<_>, Vec<_>) = part.words().partition(is_type);
            let formula = part.get("formula").map_or(pieces.join(" "), str::to_owned);
            if formula.is_empty() {
                continue;
            }
            let amount = self.npc.formula(&formula)?;
            amounts.push(match part.get("type").or(types.first().copied()) {
                Some(kind) if DAMAGE_TYPES.terms.contains(&kind) => {
                    format!("{amount} {kind} damage")
                }
                _ if is_damage => damage_in_words(&amount),
                _ => amount,
            });
        }
        if amounts.is_empty() && !is_damage {
            let mut healing = self.rolls.iter().filter(|roll| roll.activity["type"] == "heal");
            return self.npc.formula(healing.next()?.unread.last()?);
        }
        if amounts.is_empty() {
            let action = self.action(options, |action| action.damage.is_some())?;
            let larger = if options.has("twoHanded") { two_handed(action) } else { None };
            amounts.push(damage_in_words(larger.or(action.damage.as_deref())?));
        }
        let lead_in = if options.has("extended") { "Hit: " } else { "" };
        Some(format!("{lead_in}{}", amounts.join(" plus ")))
    }

    fn dc(&self, options: &Options) -> Option<String> {
        let is_dc = |word: &&str| word.starts_with(|c: char| c == '@' || c.is_ascii_digit());
        self.npc.formula(options.get("dc").or(options.words().find(is_dc))?)
    }

    fn save(&self, options: &Options) -> Option<String> {
        let named = options.get("ability").into_iter().chain(options.words()).find_map(|word| {
            Ability::ALL.into_iter().find(|it| word.to_lowercase().starts_with(it.key()))
        });
        let own = self.action(options, |action| action.save.is_some()).and_then(|it| it.save);
        let ability = named.or(own.map(|save| save.ability))?.key();
        let dc = self.dc(options).or(own.map(|save| save.dc.to_string()))?;
        let long = if options.has("long") { " saving throw" } else { "" };
        Some(format!("DC {dc} {ability}{long}"))
    }
}
