//! How a D&D Beyond character casts spells: its ability, its slots and the spells that it knows.

use serde_json::Value;

use super::{Character, ability};
use crate::i18n::Message;
use crate::rules::character::{Caster, ClassLevel, PactSlots, Stat};
use crate::rules::import::Reason;
use crate::rules::import::draft::{self, Draft, entries};
use crate::rules::import::json::Json;
use crate::rules::sheet::{Ability, MAX_SLOT_LEVEL};

/// A class that casts spells, as the file has it and as the sheet does.
struct CastingClass<'a> {
    json: &'a Value,
    held: ClassLevel,
}

pub fn casting_ability(class: &Value) -> Option<Ability> {
    let parts = [&class["subclassDefinition"], &class["definition"]];
    let casts = parts.iter().any(|part| part["canCastSpells"] == true);
    if !casts {
        return None;
    }
    parts.iter().find_map(|part| ability(&part["spellCastingAbilityId"]))
}

pub fn class_level(class: &Value) -> Result<ClassLevel, Message> {
    let definition = &class["definition"];
    let rules = &definition["spellRules"];
    let level =
        draft::class(definition["name"].text(), class["level"].int(), definition["hitDice"].int())?;
    let rounds_up = rules["multiClassSpellSlotRounding"] == 2 || level.name == "artificer";
    let caster = match rules["multiClassSpellSlotDivisor"].int() {
        _ if matches!(level.name.as_str(), "warlock" | "blood hunter") => Caster::Pact,
        Some(2) if rounds_up => Caster::Half,
        Some(2) => Caster::HalfDown,
        Some(3) => Caster::Third,
        _ => Caster::Full,
    };
    Ok(ClassLevel { caster: casting_ability(class).map(|_| caster), ..level })
}

impl<'a> Character<'a> {
    /// Those of its species, its feats, its items and its class features.
    pub(super) fn granted_spells(&self) -> impl Iterator<Item = &'a Value> {
        self.json["spells"].each().flat_map(Json::each)
    }

    pub(super) fn all_spells(&self) -> impl Iterator<Item = &'a Value> {
        let known = self.json["classSpells"].each().flat_map(|class| class["spells"].each());
        known.chain(self.granted_spells())
    }

    pub(super) fn spellcasting(&self, draft: &mut Draft) -> Result<(), Message> {
        let classes = self.classes.iter().zip(draft.sheet.build.classes.clone());
        let casters: Vec<_> = classes
            .filter(|(_, held)| held.caster.is_some())
            .map(|(json, held)| CastingClass { json, held })
            .collect();
        // A sheet casts with one ability. It is that of the highest class, and the first of equals.
        let main = casters.iter().rev().max_by_key(|class| class.held.level);
        let of_granted =
            || self.granted_spells().find_map(|spell| ability(&spell["spellCastingAbilityId"]));
        let casting = main.and_then(|class| casting_ability(class.json)).or_else(of_granted);
        draft.sheet.build.casting = casting;
        for other in casters.iter().filter(|class| casting_ability(class.json) != casting) {
            draft.left_out.add(Reason::OtherCasting, &other.held.name);
        }

        let name = main.map_or("", |class| &class.held.name);
        for (stat, subject) in
            [(Stat::SpellDc, "spell-save-dc"), (Stat::SpellAttack, "spell-attacks")]
        {
            let subjects = [subject, &format!("{name}-{subject}")];
            draft.derive(stat, self.modifiers.sum("bonus", &subjects, &draft.sheet))?;
        }
        set_slots(&casters, draft)?;
        for spell in entries(self.all_spells())? {
            draft.add_spell(spell.at("definition.name").text());
        }
        Ok(())
    }
}

fn set_slots(casters: &[CastingClass], draft: &mut Draft) -> Result<(), Message> {
    let (pact, others): (Vec<_>, Vec<_>) =
        casters.iter().partition(|class| class.held.caster == Some(Caster::Pact));
    // A class's own table holds for homebrew too, but not beside another class's slots.
    let own = if let [only] = others[..] { only.slots() } else { Vec::new() };
    for level in 1..=MAX_SLOT_LEVEL {
        match own.get(usize::from(level) - 1) {
            Some(&count) => draft.set(Stat::Slots(level), count)?,
            None => draft.derive(Stat::Slots(level), 0)?,
        }
    }
    draft.derive(Stat::PactSlots, 0)?;
    let of_pact = pact.first().map(|class| class.slots()).unwrap_or_default();
    if let Some((level, count)) = (1..).zip(of_pact).filter(|(_, count)| *count > 0).last() {
        let count = Stat::PactSlots.check(count)? as u8;
        draft.sheet.pact_slots = Some(PactSlots { level, count });
    }
    Ok(())
}

impl CastingClass<'_> {
    /// The row of its own table of slots for its level.
    fn slots(&self) -> Vec<i32> {
        let table = self.json.at("definition.spellRules.levelSpellSlots");
        let row = table[usize::from(self.held.level)].each().take(MAX_SLOT_LEVEL.into());
        row.map(|count| count.int().unwrap_or(0)).collect()
    }
}
