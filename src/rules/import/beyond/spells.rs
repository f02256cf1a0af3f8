//! The spells of a D&D Beyond character that no SRD has.

use serde_json::Value;

use super::casting::casting_ability;
use super::{Character, ability, by_id, title};
use crate::i18n::Message;
use crate::rules::action::Timing;
use crate::rules::import::Reason;
use crate::rules::import::draft::{Draft, entries};
use crate::rules::import::json::{Json, is_blank};
use crate::rules::import::written::{
    self, Amount, Area, Casting, Condition, Dice, Duration, Effect, Growth, Length, MAX_ROLLS,
    Prose, Range, Roll, Spell, Test, Time,
};
use crate::rules::lookup::CORE_CONDITIONS;
use crate::rules::model::Distance;
use crate::rules::model::tags::SCHOOLS;
use crate::rules::terms::DAMAGE_TYPES;

const SHAPES: [&str; 8] =
    ["circle", "cone", "cube", "cylinder", "emanation", "line", "sphere", "square"];
/// The `typeId`s of what a higher level adds: more dice or points, and more beams or darts.
const MORE_POINTS: i32 = 15;
const MORE_ATTACKS: i32 = 16;
/// From this many damage rolls with the same dice on, they are a choice of type. Two such rolls
/// may well both be dealt.
const LEAST_CHOICES: usize = 3;
/// A condition's remark, and the same in the rule format.
const ENDINGS: [(&str, &str); 4] = [
    ("until the start of your next turn", "until your next turn starts"),
    ("until the end of your next turn", "until your next turn ends"),
    ("until the start of its next turn", "until its next turn starts"),
    ("until the end of its next turn", "until its next turn ends"),
];

/// One of a spell's amounts, and the remark that limits it.
struct Listed<'a> {
    amount: Amount,
    remark: &'a str,
}

impl Character<'_> {
    pub(super) fn write_spells(&self, draft: &mut Draft) -> Result<(), Message> {
        let of_classes = self.json["classSpells"].each().flat_map(|list| {
            let class = self.classes.iter().find(|class| class["id"] == list["characterClassId"]);
            let usual = class.and_then(|class| casting_ability(class));
            list["spells"].each().map(move |json| (json, usual))
        });
        let granted = self.granted_spells().map(|json| (json, None));
        let mut spells = Vec::new();
        for (json, usual) in entries(of_classes.chain(granted))? {
            let name = json.at("definition.name").text();
            if name.is_empty() || written::is_of_the_book(name) {
                continue;
            }
            let ability = ability(&json["spellCastingAbilityId"]).or(usual);
            let dc = json["overrideSaveDc"].int().filter(|dc| *dc > 0);
            let casting = Casting { dc, ..Casting::with(ability, &draft.sheet) };
            match spell(&json["definition"]) {
                Some(spell) => spells.push(Spell { casting, ..spell }),
                None => draft.left_out.add(Reason::NotUnderstood, name),
            }
        }
        written::add_spells(spells, &mut draft.sheet, &mut draft.left_out);
        Ok(())
    }
}

fn named(all: &[&'static str], name: &Value) -> Option<&'static str> {
    all.iter().copied().find(|it| it.eq_ignore_ascii_case(name.text()))
}

pub(super) fn timing(activation: &Value) -> Timing {
    match activation["activationType"].int() {
        Some(1) => Timing::Action,
        Some(3) => Timing::Bonus,
        Some(4) => Timing::Reaction,
        _ => Timing::Trait,
    }
}

fn spell(json: &Value) -> Option<Spell> {
    let count = json.at("activation.activationTime").int().unwrap_or(1);
    let shape = named(&SHAPES, json.at("range.aoeType"));
    let size = json.at("range.aoeValue").int().filter(|feet| *feet > 0);
    let components = json["components"].each().take(3);
    let mut spell = Spell {
        name: title(json).to_owned(),
        level: json["level"].int()?,
        school: named(&SCHOOLS, &json["school"]),
        time: match json.at("activation.activationType").int() {
            Some(6) => Time::Long(Length { count, unit: "minute" }),
            Some(7) => Time::Long(Length { count, unit: "hour" }),
            _ => Time::Part(timing(&json["activation"])),
        },
        range: range(&json["range"]),
        area: shape.zip(size).map(|(shape, feet)| Area { shape, feet }),
        duration: duration(&json["duration"]),
        needs_concentration: json["concentration"] == true,
        is_ritual: json["ritual"] == true,
        components: components.filter_map(|id| by_id(&["v", "s", "m"], id)).collect(),
        prose: Prose::read(json["description"].text(), json["castingTimeDescription"].text()),
        grows_otherwise: !is_blank(json.at("atHigherLevels.higherLevelDefinitions")),
        ..Spell::default()
    };
    spell.prose.has_several_attacks |= higher_levels(json).any(|it| it["typeId"] == MORE_ATTACKS);
    add_rolls(json, &mut spell);
    add_conditions(json, &mut spell);
    Some(spell)
}

fn range(json: &Value) -> Range {
    match (json["origin"].text(), json["rangeValue"].int()) {
        ("Self", _) => Range::Caster,
        ("Touch", _) => Range::Touch,
        ("Sight", _) => Range::Sight,
        (_, Some(feet @ 1..)) => Range::Feet(feet),
        ("Unlimited", _) => Range::Any,
        _ => Range::Special,
    }
}

fn duration(json: &Value) -> Duration {
    let unit = named(&["round", "minute", "hour", "day"], &json["durationUnit"]);
    match (json["durationType"].text(), json["durationInterval"].int(), unit) {
        ("Instantaneous", ..) => Duration::Instant,
        (kind, ..) if kind.starts_with("Until Dispelled") => Duration::UntilDispelled,
        (_, Some(count @ 1..), Some(unit)) => Duration::For(Length { count, unit }),
        _ => Duration::Special,
    }
}

fn higher_levels(json: &Value) -> impl Iterator<Item = &Value> {
    json.at("atHigherLevels.higherLevelDefinitions").each()
}

fn add_rolls(json: &Value, spell: &mut Spell) {
    let listed = listed_amounts(json, spell);
    let mut tests = Vec::new();
    // Such an attack is the weapon's, with the weapon's bonus.
    let is_with_weapon = json["asPartOfWeaponAttack"] == true;
    if json["requiresAttackRoll"] == true && !is_with_weapon {
        let distance = if json["attackType"] == 1 { Distance::Melee } else { Distance::Ranged };
        tests.push(Test::Attack(distance));
    }
    if let Some(ability) = ability(&json["saveDcAbilityId"])
        && json["requiresSavingThrow"] == true
    {
        tests.push(Test::Save(ability, spell.prose.success(spell.level, None)));
    }
    let is_for_damage = is_blank(&json["tags"]) || json["tags"].holds("Damage");
    let is_doubtful = |it: &Listed| {
        !it.remark.is_empty() || (it.amount.is_damage() && (is_with_weapon || !is_for_damage))
    };
    let has_doubts = listed.iter().any(is_doubtful);
    if let [test] = tests[..] {
        spell.rolls.push(Roll {
            test: Some(test),
            is_doubtful: has_doubts || listed.len() > 1,
            amounts: listed.into_iter().map(|it| it.amount).collect(),
        });
        return;
    }
    let apart =
        |it: Listed| Roll { is_doubtful: is_doubtful(&it), test: None, amounts: vec![it.amount] };
    spell.rolls.extend(tests.into_iter().map(|test| Roll { test: Some(test), ..Roll::default() }));
    spell.rolls.extend(listed.into_iter().map(apart));
}

fn listed_amounts<'a>(json: &'a Value, spell: &mut Spell) -> Vec<Listed<'a>> {
    let mut listed = Vec::new();
    for modifier in json["modifiers"].each() {
        let Some(mut amount) = amount(modifier) else {
            spell.has_more = true;
            continue;
        };
        match growth(json["scaleType"].text(), modifier, amount.dice) {
            Some(growth) => amount.growth = growth,
            None if spell.level == 0 => spell.has_more = true,
            None => spell.grows_otherwise = true,
        }
        // The site still says "every two levels" of some spells that now grow with every level.
        spell.grows_otherwise |= matches!(amount.growth, Growth::Adds { each: 2.., .. });
        let mut remark = modifier["restriction"].text().trim();
        if written::speaks_of_hurt(remark) {
            spell.prose.speaks_of_hurt = true;
            amount.sides_if_hurt = other_die(remark, amount.dice);
            if amount.sides_if_hurt.is_some() {
                remark = "";
            }
        }
        listed.push(Listed { amount, remark });
    }
    join_choices(&mut listed);
    spell.has_more |= listed.len() > MAX_ROLLS;
    listed.truncate(MAX_ROLLS);
    listed
}

/// The sides of a die of another size that a remark names.
fn other_die(remark: &str, usual: Dice) -> Option<i32> {
    let words = remark.split(|c: char| !c.is_ascii_alphanumeric());
    let sides = words.filter_map(Dice::read).filter(|dice| dice.count > 0).map(|dice| dice.sides);
    sides.max().filter(|sides| *sides > usual.sides)
}

/// Makes one amount with a choice of types out of several that differ only in their type.
fn join_choices(listed: &mut Vec<Listed>) {
    let Some(first) = listed.first() else { return };
    let mut types = Vec::new();
    for other in listed.iter() {
        let is_alike = other.amount.dice == first.amount.dice && other.remark == first.remark;
        match &other.amount.effect {
            Effect::Damage(own) if is_alike && !types.contains(&own[0]) => types.push(own[0]),
            _ => return,
        }
    }
    if types.len() >= LEAST_CHOICES {
        listed.truncate(1);
        listed[0].amount.effect = Effect::Damage(types);
    }
}

fn dice(json: &Value, value: &Value) -> Option<Dice> {
    if let Some(text) = json["diceString"].as_str().filter(|text| !text.is_empty()) {
        return Dice::read(text);
    }
    Dice::read(&json["fixedValue"].int().filter(|flat| *flat > 0).or(value.int())?.to_string())
}

fn amount(modifier: &Value) -> Option<Amount> {
    let effect = match (modifier["type"].text(), modifier["subType"].text()) {
        ("damage", kind) => {
            DAMAGE_TYPES.find(kind).map_or(Effect::Roll, |it| Effect::Damage(vec![it]))
        }
        ("bonus", "hit-points") => Effect::Healing,
        ("bonus", "temporary-hit-points") => Effect::TempHp,
        _ => return None,
    };
    let adds_modifier = modifier["usePrimaryStat"] == true;
    let dice = match dice(&modifier["die"], &modifier["fixedValue"]) {
        Some(dice) => dice,
        None if adds_modifier => Dice::default(),
        None => return None,
    };
    Some(Amount { adds_modifier, ..Amount::new(effect, dice) })
}

/// `None` if it grows in a way that is not understood.
fn growth(scale: &str, modifier: &Value, base: Dice) -> Option<Growth> {
    let row = |json: &Value| {
        if json["typeId"] != MORE_POINTS {
            return None;
        }
        json["level"].int().zip(dice(&json["dice"], &json["value"]))
    };
    let mut rows = higher_levels(modifier).map(row).collect::<Option<Vec<_>>>()?;
    rows.sort_by_key(|(level, _)| *level);
    match (scale, &rows[..]) {
        (_, []) => Some(Growth::None),
        ("characterlevel", _) => Some(Growth::Becomes(rows)),
        ("spellscale", &[(each, dice)]) => Growth::adding(dice, each, base),
        _ => None,
    }
}

fn add_conditions(json: &Value, spell: &mut Spell) {
    let is_instant = spell.duration == Duration::Instant;
    let is_alone = json["conditions"].each().count() == 1;
    for condition in json["conditions"].each().take(CORE_CONDITIONS.len()) {
        // The other types end a condition, or keep it off.
        let (Some(name), Some(1)) =
            (by_id(&CORE_CONDITIONS, &condition["conditionId"]), condition["type"].int())
        else {
            spell.has_more = true;
            continue;
        };
        let remark = condition["exception"].text().trim().trim_end_matches('.');
        let ending = ENDINGS.iter().find(|(theirs, _)| theirs.eq_ignore_ascii_case(remark));
        let ends = match ending {
            _ if !is_alone || !is_instant => None,
            Some((_, ours)) => Some(*ours),
            None => (name == "prone" && remark.is_empty()).then_some("until removed"),
        };
        spell.conditions.push(Condition { name, ends });
    }
}
