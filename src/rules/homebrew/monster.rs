//! A monster with entries in the rule format. They follow a stat block, or a `monster` entry that
//! names another monster to start from.

use super::spelling;
use super::written::{self, OF_A_SHEET, at_line};
use crate::i18n::{Message, Text, msg};
use crate::rules::action::{Action, Feature, Save, Timing};
use crate::rules::book;
use crate::rules::character::{damage, name};
use crate::rules::format::{self, EntryKind, Problem, Values};
use crate::rules::import::{self, LeftOut};
use crate::rules::model::{Activity, Dc, Limit, Step};
use crate::rules::monsters::{self, Imported};
use crate::rules::profile::Profile;
use crate::rules::sheet::{MAX_ACTIONS, MAX_BONUS, MAX_HP, Sheet, Test};
use crate::rules::terms::excerpt;

const REGENERATION: &str = "Regeneration";

/// What `/monster import` was given.
#[derive(Clone)]
pub enum Brought {
    Whole(Box<Imported>),
    Like(Variant),
}

/// A monster that starts from another.
#[derive(Clone, Default)]
pub struct Variant {
    name: String,
    /// The name of the other.
    pub like: String,
    ac: Option<i32>,
    hp: Option<u32>,
    /// Names of the other's entries, each with the number of its line.
    without: Vec<(usize, String)>,
    /// With blank lines in place of the `monster` entry, so that each line keeps its number.
    rules: String,
}

pub fn read_file(bytes: &[u8]) -> Result<Brought, Message> {
    match import::text(bytes) {
        Ok(text) => read_text(&text),
        Err(_) => monsters::read_file(bytes).map(|it| Brought::Whole(it.into())),
    }
}

pub fn read_text(text: &str) -> Result<Brought, Message> {
    if spelling::is_rules(text) {
        let rules = spelling::unfolded(text)?;
        if spelling::without_comments(&rules).starts_with("monster ") {
            return variant(&rules).map(Brought::Like);
        }
        return stat_block(text).map_err(|_| msg!("own-monster-no-head"));
    }
    let first_entry = pattern!(
        r"(?:\n|; *|  )((?:action|trait|spell) [^\s\p{Ll}][^\n.:;]{0,60}?(?:\r?\n[ \t]+|; *|   )[a-z])"
    );
    if pattern!(r#"^[\[\s]*\{\s*""#).is_match(spelling::bare(text)) {
        return stat_block(text);
    }
    let start = first_entry.captures(text).and_then(|found| found.get(1));
    let Some(start) = start else { return stat_block(text) };
    let (block, rules) = text.split_at(start.start());
    let mut imported = monsters::read_text(block.trim_end_matches([';', ' ']))?;
    let rules = "\n".repeat(block.matches('\n').count()) + &spelling::unfolded(rules)?;
    imported.warnings.extend(add_rules(&mut imported.sheet, &rules)?);
    Ok(Brought::Whole(imported.into()))
}

fn stat_block(text: &str) -> Result<Brought, Message> {
    monsters::read_text(text).map(|imported| Brought::Whole(imported.into()))
}

fn variant(text: &str) -> Result<Variant, Message> {
    let mut variant = Variant::default();
    let mut is_past_head = false;
    for (number, line) in (1..).zip(text.lines()) {
        let is_blank = spelling::is_blank(line);
        is_past_head |= !is_blank && !line.starts_with(' ') && !variant.name.is_empty();
        if !is_blank && !is_past_head {
            variant.describe(number, line.trim()).map_err(|problem| at_line(number, problem))?;
        }
        if is_past_head {
            variant.rules += line;
        }
        variant.rules.push('\n');
    }
    if variant.like.is_empty() { Err(msg!("own-monster-no-head")) } else { Ok(variant) }
}

impl Variant {
    fn describe(&mut self, number: usize, line: &str) -> Result<(), Message> {
        let unknown = || Problem::Unknown(line.to_owned()).message();
        let within = |text: &str, most: u32| match text.parse() {
            Ok(value) if value > most => Err(Problem::TooLarge(most).message()),
            Ok(value @ 1..) => Ok(value),
            _ => Err(unknown()),
        };
        match line.split_once(' ').ok_or_else(unknown)? {
            ("monster", typed) => self.name = name::checked(typed)?,
            ("like", typed) => self.like = name::checked(typed)?,
            ("ac", ac) => self.ac = Some(within(ac, MAX_BONUS.unsigned_abs())?.cast_signed()),
            ("hp", hp) => self.hp = Some(within(hp, MAX_HP)?),
            ("without", names) => {
                self.without.extend(names.split(',').map(|it| (number, it.trim().to_owned())));
            }
            _ => return Err(unknown()),
        }
        Ok(())
    }

    /// `sheet` is that of the monster that it is like.
    pub fn made_from(&self, mut sheet: Sheet) -> Result<Imported, Message> {
        sheet.name.clone_from(&self.name);
        sheet.ac = self.ac.or(sheet.ac);
        sheet.max_hp = self.hp.unwrap_or(sheet.max_hp);
        for (line, name) in &self.without {
            let before = sheet.clone();
            unlist(&mut sheet, name);
            sheet.drop_rules(name);
            if sheet == before {
                return Err(at_line(*line, msg!("edit-not-listed", typed = excerpt(name))));
            }
        }
        let warnings = add_rules(&mut sheet, &self.rules)?;
        Ok(Imported { sheet, warnings, left_out: LeftOut::default() })
    }
}

/// Takes an entry off the lists that the stat block shows.
fn unlist(sheet: &mut Sheet, name: &str) {
    sheet.actions.retain(|action| !name::same(&action.name, name));
    sheet.traits.features.retain(|feature| !name::same(&feature.name, name));
    if name::same(name, REGENERATION) {
        sheet.traits.regeneration = None;
        sheet.traits.regenerates_at_zero = false;
        sheet.traits.regeneration_stopped_by.clear();
    }
}

/// Returns a warning for each action that is made of one that the monster lacks.
fn add_rules(sheet: &mut Sheet, text: &str) -> Result<Vec<Text>, Message> {
    let rules = written::read(text, &Values::of(sheet), &OF_A_SHEET)?;
    let before = Profile::from(sheet.clone());
    written::put(sheet, &rules)?;
    let after = Profile::from(sheet.clone());
    for entry in format::entries(&rules).unwrap_or_default() {
        let name = entry.name;
        let is_listed = sheet.actions.iter().any(|it| it.name == name)
            || sheet.traits.features.iter().any(|it| it.name == name);
        // A trait of that name which does not heal only adds to the stat block's regeneration.
        let is_new_regeneration = name == REGENERATION && entry.has_line("heal");
        match (entry.kind, after.activity(name)) {
            (EntryKind::Action, Some(now)) if before.activity(name) != Some(now) => {
                list(sheet, now);
            }
            (EntryKind::Trait, _) if !is_listed || is_new_regeneration => {
                unlist(sheet, name);
                let name = name.to_owned();
                let listed = Feature { name, timing: Timing::Trait, ..Feature::default() };
                sheet.traits.features.push(listed);
            }
            _ => {}
        }
    }
    if sheet.actions.len().max(sheet.traits.features.len()) > MAX_ACTIONS {
        return Err(msg!("sheet-list-full", most = MAX_ACTIONS));
    }
    Ok(lacking(&Profile::from(sheet.clone())))
}

fn lacking(profile: &Profile) -> Vec<Text> {
    let mut warnings = Vec::new();
    for activity in profile.activities() {
        for made in activity.makes.iter().flatten() {
            let is_spell = book::spell_name(&made.name).is_some() || profile.lists(&made.name);
            let warning =
                msg!("own-monster-lacks", name = activity.name.clone(), part = made.name.clone());
            let warning = Text::from(warning);
            if profile.activity(&made.name).is_none() && !is_spell && !warnings.contains(&warning) {
                warnings.push(warning);
            }
        }
    }
    warnings
}

/// Has the stat block show a written action's own numbers.
fn list(sheet: &mut Sheet, activity: &Activity) {
    let mut action = summary(activity);
    let has_roll = action.attack.is_some() || action.save.is_some();
    let is_other_action =
        |part: &str| part != activity.name && sheet.actions.iter().any(|it| it.name == part);
    if !has_roll
        && let Some(way) = activity.makes.first()
        && way.iter().all(|it| is_other_action(&it.name))
    {
        action.makes.clone_from(way);
    }
    for cast in &activity.casts {
        if !sheet.lists(&cast.spell) {
            sheet.spells.push(cast.spell.clone());
        }
    }
    let place = sheet.actions.iter().position(|it| name::same(&it.name, &action.name));
    unlist(sheet, &action.name);
    if has_roll || !action.makes.is_empty() {
        sheet.actions.insert(place.unwrap_or(sheet.actions.len()), action);
    } else {
        let Action { name, timing, recharge, per_day, .. } = action;
        sheet.traits.features.push(Feature { name, timing, recharge, per_day });
    }
}

/// Its limit, and its first roll with the damage of that, as far as an [`Action`] can hold them.
fn summary(activity: &Activity) -> Action {
    let mut action =
        Action { name: activity.name.clone(), timing: activity.timing, ..Action::default() };
    match activity.limit {
        Some(Limit::Recharge(face)) => action.recharge = Some(face.min(6)),
        Some(Limit::PerDay(uses)) => action.per_day = uses.try_into().ok(),
        _ => {}
    }
    for step in &activity.steps {
        match step {
            Step::Attack(attack) => {
                let roll = attack.roll.to_string();
                let Some((_, bonus)) = roll.split_once("d20") else { continue };
                action.attack = if bonus.is_empty() { Some(0) } else { bonus.parse().ok() };
                action.damage = damage_of(&attack.hit);
                break;
            }
            Step::Save(save) => {
                let (Test::Save(ability), &Dc::Fixed(dc @ 0..=99)) = (save.test, &save.dc) else {
                    continue;
                };
                action.save = Some(Save { ability, dc: dc as i32, half: save.is_half });
                action.damage = damage_of(&save.fail);
                break;
            }
            _ => {}
        }
    }
    action
}

fn damage_of(steps: &[Step]) -> Option<String> {
    let amounts = steps.iter().filter_map(|step| match step {
        Step::Damage(damage) => Some(damage.to_string()),
        _ => None,
    });
    damage::checked(&amounts.collect::<Vec<_>>().join("+")).ok()
}
