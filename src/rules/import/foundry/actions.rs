//! The attacks and saving-throw features of a Foundry actor's items.

use std::collections::BTreeSet;

use serde_json::Value;

use super::activity::Activity;
use super::effects::awaits_attunement;
use super::formula::{self, Amount, Sum, Term};
use super::{Actor, ability, item_identifier};
use crate::i18n::Message;
use crate::rules::action::{Action, Make, Rider, Save, Timing, When};
use crate::rules::character::equipment::WeaponKind;
use crate::rules::character::{Weapon, damage};
use crate::rules::import::Reason;
use crate::rules::import::draft::{Draft, entries};
use crate::rules::import::json::{Json, is_blank};
use crate::rules::sheet::Ability::{self, Dex, Str};
use crate::rules::sheet::Sheet;

const MAX_PARTS: usize = 10;

/// An activity that is becoming an action.
struct Reading<'a> {
    actor: &'a Actor,
    item: &'a Value,
    name: &'a str,
    activity: &'a Activity<'a>,
}

impl Actor {
    pub(super) fn actions(&self, draft: &mut Draft) -> Result<(), Message> {
        let mut items: Vec<_> = self
            .items
            .iter()
            .filter(|item| !matches!(item["type"].text(), "spell" | "tool"))
            .collect();
        items.sort_by_key(|item| (item["type"] != "weapon", item.at("system.equipped") != true));
        // This refuses a file with too many activities.
        entries(items.iter().flat_map(|item| item.at("system.activities").each()))?;
        for item in items {
            let name = item["name"].text();
            let activities = Activity::all_of(item);
            if item["type"] == "weapon" && !activities.iter().any(Activity::has_roll) {
                draft.left_out.add(Reason::NoAction, name);
            }
            for activity in activities.iter().filter(|activity| activity.has_roll()) {
                let reading = Reading { actor: self, item, name, activity };
                if !reading.is_action() {
                    reading.list(draft);
                } else if draft.reads_action(name) {
                    reading.add_to(draft);
                }
            }
        }
        Ok(())
    }

    /// What one activity rolls, if anything. It does not stay on the sheet.
    pub(super) fn action_of(
        &self,
        item: &Value,
        activity: &Activity,
        draft: &mut Draft,
    ) -> Option<Action> {
        let reading = Reading { actor: self, item, name: item["name"].text(), activity };
        let Activity { attack, save, parts, .. } = activity;
        if parts.len() > MAX_PARTS {
            reading.list(draft);
        } else if attack.is_some() || save.is_some() || !parts.is_empty() {
            reading.add_to(draft);
        }
        draft.sheet.actions.pop()
    }
}

impl Reading<'_> {
    fn is_sneak_attack(&self) -> bool {
        item_identifier(self.item) == "sneak-attack"
    }

    fn is_action(&self) -> bool {
        let Activity { attack, save, parts, .. } = self.activity;
        let deals_damage = !parts.is_empty() && (save.is_some() || self.is_sneak_attack());
        matches!(self.item["type"].text(), "weapon" | "feat")
            && (attack.is_some() || deals_damage)
            && parts.len() <= MAX_PARTS
    }

    /// Notes the activity as left out, with its save if it has one.
    fn list(&self, draft: &mut Draft) {
        match self.activity.save {
            Some(against) if matches!(self.item["type"].text(), "weapon" | "feat") => {
                let (save, _) = self.save(against, draft);
                draft.left_out.add_save(self.name, save);
            }
            _ => draft.left_out.add(Reason::NoAction, self.name),
        }
    }

    fn add_to(&self, draft: &mut Draft) {
        let activity = self.activity;
        let mut action = Action { name: self.name.to_owned(), ..Action::default() };
        let mut weapon = self.weapon(&draft.sheet);
        let mut follows_sheet = false;
        match (activity.attack, activity.save) {
            (Some(kind), after_hit) => {
                action.attack = Some(self.to_hit(kind, &weapon, draft));
                follows_sheet = !activity.is_flat;
                action.make = self.make();
                if let Some(against) = after_hit {
                    let (save, _) = self.save(against, draft);
                    draft.left_out.add_save(self.name, save);
                }
            }
            (None, Some(against)) => {
                let (save, from) = self.save(against, draft);
                action.save = Some(save);
                weapon =
                    Weapon { abilities: BTreeSet::from_iter(from), proficient: true, ..weapon };
                follows_sheet = from.is_some();
            }
            (None, None) => action.timing = Timing::Trait,
        }
        if let Some(first) = activity.parts.first() {
            let modifier = weapon.modifier(&draft.sheet);
            weapon.adds_to_damage = self.with_modifier(&first.formula).contains("@mod");
            action.damage = self.damage(&first.formula, modifier, draft);
            action.partial = action.damage.is_none();
            let larger =
                activity.versatile.as_ref().and_then(|it| self.damage(it, modifier, draft));
            let instead = |damage| Rider::Instead { damage, when: When::TwoHanded };
            action.riders.extend(larger.map(instead));
        }
        for unread in &activity.unread {
            draft.left_out.add_part(Reason::NoPlace, self.name, unread);
        }
        for other in activity.parts.iter().flat_map(|part| &part.other_types) {
            draft.left_out.add_part(Reason::Conditional, self.name, other);
        }
        draft.add_action(action, follows_sheet.then_some(weapon));
    }

    fn make(&self) -> Make {
        let properties = self.item.at("system.properties");
        Make {
            magical: properties.holds("mgc"),
            silvered: properties.holds("sil"),
            adamantine: properties.holds("ada"),
        }
    }

    fn weapon(&self, sheet: &Sheet) -> Weapon {
        let system = &self.item["system"];
        let kind = system.at("type.value").text();
        let attack = self.activity.attack.unwrap_or_default();
        let casting = BTreeSet::from_iter(sheet.build.casting);
        let is_str_or_dex = system["properties"].holds("fin")
            || (kind == "natural" && system.get("activities").is_some());
        let mut abilities = match (ability(self.activity.ability), self.activity.ability.text()) {
            (Some(given), _) => [given].into(),
            (_, "none") => BTreeSet::new(),
            (_, "spellcasting") => casting,
            _ if is_str_or_dex => [Str, Dex].into(),
            _ if attack.ends_with("sak") => casting,
            _ if kind.ends_with('R') || (attack == "rwak" && !kind.ends_with('M')) => [Dex].into(),
            _ => [Str].into(),
        };
        for other in self.activity.other_abilities.each() {
            let is_casting = other == "spellcasting";
            abilities.extend(if is_casting { sheet.build.casting } else { ability(other) });
        }
        let known = self.actor.at("traits.weaponProf.value");
        let is_known = self.item["type"] != "weapon"
            || kind == "natural"
            || known.holds(kind.get(..3).unwrap_or("?"))
            || known.holds(system.at("type.baseItem").text())
            || (kind == "improv" && self.actor.has_flag("tavernBrawlerFeat"));
        let given = &system["proficient"];
        let proficient =
            given.as_bool().or(given.int().map(|times| times >= 1)).unwrap_or(is_known);
        let base = WeaponKind::by_id(system.at("type.baseItem").text());
        let unnamed = base.filter(|base| WeaponKind::behind(self.name) != Some(base));
        let kind = unnamed.map(|base| base.name.to_owned());
        Weapon { abilities, proficient, adds_to_damage: false, kind }
    }

    fn magic(&self, draft: &mut Draft) -> i32 {
        if awaits_attunement(self.item) || self.activity.attack.is_none() {
            return 0;
        }
        self.actor.number(self.item.at("system.magicalBonus"), self.name, draft)
    }

    fn to_hit(&self, kind: &str, weapon: &Weapon, draft: &mut Draft) -> i32 {
        let own = self.actor.number(self.activity.to_hit, self.name, draft);
        if self.activity.is_flat {
            return own;
        }
        let general = ["rolls.attack.bonus", &format!("rolls.attack.{kind}.bonus")];
        own + self.actor.bonus(&general, draft) + weapon.attack(&draft.sheet) + self.magic(draft)
    }

    /// The save, and the ability that its DC follows.
    fn save(&self, against: Ability, draft: &mut Draft) -> (Save, Option<Ability>) {
        let Self { actor, activity, name, .. } = self;
        let mut from = ability(activity.dc_ability);
        if activity.dc_ability.text().starts_with("spell") {
            from = draft.sheet.build.casting.or(ability(actor.at("attributes.spellcasting")));
        }
        let dc = match from {
            Some(from) => {
                let bonus = actor.bonus(&["bonuses.spell.dc"], draft);
                8 + draft.sheet.proficiency() + draft.sheet.modifier(from) + bonus
            }
            None => actor.number(activity.dc, name, draft),
        };
        let dc = dc + actor.number(activity.dc_bonus, name, draft);
        (Save { ability: against, dc, half: activity.half }, from)
    }

    fn evaluate(&self, formula: &str, modifier: i32) -> Option<Sum> {
        formula::evaluate(formula, |path| match path {
            "mod" => Some(modifier.to_string()),
            _ => self.actor.look_up(path),
        })
    }

    /// Foundry adds the modifier to a weapon's dice, but not to a plain number.
    fn with_modifier(&self, formula: &str) -> String {
        let has_dice = self.evaluate(formula, 0).is_some_and(|sum| sum.has_dice());
        if self.activity.has_base && has_dice && !formula.contains("@mod") {
            format!("{formula} + @mod")
        } else {
            formula.to_owned()
        }
    }

    /// All the damage, with `first` as the formula of the first part. A formula that is not
    /// understood is listed, and if it is `first` there is no damage.
    fn damage(&self, first: &str, modifier: i32, draft: &mut Draft) -> Option<String> {
        let parts = &self.activity.parts;
        let first = self.with_modifier(first);
        let magic = self.magic(draft);
        let mut read = |formula: &str| {
            let sum = self.evaluate(formula, modifier);
            if sum.is_none() {
                draft.left_out.add_part(Reason::NotUnderstood, self.name, formula);
            }
            sum
        };
        let mut sum = read(&first)?;
        sum.0.push(Term { amount: Amount::Number(magic.into()), damage_type: None });
        for bonus in self.damage_bonuses().into_iter().filter(|bonus| !is_blank(bonus)) {
            sum.0.extend(read(&bonus.written()).unwrap_or_default().0);
        }
        sum.label(parts[0].damage_type.or(sum.0[0].damage_type));
        for part in &parts[1..] {
            let mut more = read(&part.formula).unwrap_or_default();
            more.label(part.damage_type);
            sum.0.extend(more.0);
        }
        if sum.0.iter().any(|term| term.damage_type.is_none()) && !self.is_sneak_attack() {
            draft.left_out.add(Reason::NoType, self.name);
        }
        let written = super::damage::written(&sum, first.contains("@mod").then_some(modifier));
        let checked = damage::checked(&written).ok();
        if checked.is_none() {
            draft.left_out.add_part(Reason::NotUnderstood, self.name, &written);
        }
        checked
    }

    /// What the item and the actor add to the first part.
    fn damage_bonuses(&self) -> Vec<&Value> {
        let mut bonuses =
            vec![self.item.at("system.damage.bonus"), self.item.at("system.damageBonus")];
        if let Some(kind) = self.activity.attack {
            bonuses.push(self.actor.at(&format!("rolls.damage.{kind}.bonus")));
        }
        bonuses
    }
}
