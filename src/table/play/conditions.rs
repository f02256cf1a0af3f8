//! Putting conditions on creatures, and what their effects do to a roll.

use crate::dice::{self, Formula, RollType};
use crate::framework::{Context, Stop, refuse};
use crate::health::{CONCENTRATING, Condition, EXHAUSTION};
use crate::i18n::{Message, Text, fold, msg};
use crate::ids::CreatureId;
use crate::records::NotLoaded;
use crate::rules::effects::{self, Effect, MAX_EXHAUSTION, Modifier, Stat};
use crate::rules::sheet::Ability;
use crate::rules::terms::CONDITIONS;
use crate::table::state::change::{self, Change};
use crate::table::state::characters;
use crate::table::view::report::Notes;
use crate::table::view::status;

const MAX_CONDITIONS: usize = 20;

/// What a condition is known by, in any spelling or language.
pub fn key_of(name: &str) -> String {
    CONDITIONS.find(name).map_or_else(|| fold(name), str::to_owned)
}

/// Without an effect of its own it gets the one that the rules know for its name.
pub fn give(
    cx: &mut Context,
    change: &mut Change,
    id: CreatureId,
    mut condition: Condition,
) -> Result<Notes, Stop> {
    let key = key_of(&condition.name);
    let sheet = cx.sheet(id)?.unwrap_or_default();
    let was = cx.record(id)?.creature.conditions.0.remove(&key);
    if key == EXHAUSTION {
        let level = |it: &Condition| it.detail.as_ref()?.parse::<u32>().ok();
        let next = was.as_ref().map_or(1, |was| level(was).unwrap_or(1) + 1);
        let level = level(&condition).unwrap_or(next).clamp(1, MAX_EXHAUSTION);
        condition.detail = Some(level.to_string());
        condition.effect.get_or_insert_with(|| effects::exhaustion(level));
    }
    condition.effect = condition.effect.or_else(|| effects::known(&key, sheet.level.unwrap_or(1)));
    condition.since = (key == CONCENTRATING).then_some(change.id);
    condition.by = (id.player() != Some(cx.me())).then(|| cx.me());
    if let Some(other) = condition.counts_turns_of
        && (other == id || !characters::exists(cx, other)?)
    {
        condition.counts_turns_of = None;
    }
    for source in [condition.held_by, condition.counts_turns_of].into_iter().flatten() {
        change::tie(cx, source, id)?;
    }
    let is_own_turn = cx.has_turn(id)?;
    let ending =
        match condition.rounds.filter(|_| is_own_turn && condition.counts_turns_of.is_none()) {
            Some(1) if condition.counts_at_start => Some(msg!("condition-ends-next-start")),
            Some(1) => Some(msg!("condition-ends-this-turn")),
            Some(_) if !condition.counts_at_start => Some(msg!("condition-counts-this-turn")),
            _ => None,
        };
    let listed = condition.effect.iter().flat_map(|text| effects::parse(text)).flatten();
    let listed = Text::join(listed.collect::<Vec<_>>().iter().map(Effect::text), ", ");
    let notes = Notes {
        news: status::condition(&key, &condition),
        open: Text::join([listed, ending.into()], " · "),
        for_gm: sheet.condition_immunities.contains(&key).then(|| msg!("condition-immune")).into(),
        condition: Some(key.clone()),
        ..Notes::default()
    };
    let name = cx.label(id)?;
    change.edit(cx, id, |_, creature| {
        creature.conditions.0.insert(key, condition);
        if creature.conditions.0.len() > MAX_CONDITIONS {
            return refuse(msg!("condition-too-many", name = name, most = MAX_CONDITIONS));
        }
        Ok(notes)
    })
}

/// What effects do to one roll.
#[derive(Clone, Default)]
pub struct Applied {
    /// Terms with their signs, to be put after the roll's own.
    pub bonus: String,
    has_advantage: bool,
    has_disadvantage: bool,
    pub fails: bool,
    /// `blessed +1d4`, for each.
    pub names: Vec<Text>,
    pub reminders: Vec<Message>,
}

impl Applied {
    /// Adds those of a creature on a roll that uses this ability.
    pub fn add(
        &mut self,
        cx: &mut Context,
        id: CreatureId,
        stat: Stat,
        ability: Option<Ability>,
    ) -> Result<(), NotLoaded> {
        let creature = cx.record(id)?.creature;
        for (key, modifier) in effects::on(&creature, stat, ability) {
            let name = status::condition_name(
                key,
                creature.conditions.0.get(key).unwrap_or(&Condition::default()),
            );
            match &modifier {
                Modifier::Bonus(term) => self.bonus.push_str(term),
                Modifier::Advantage => self.has_advantage = true,
                Modifier::Disadvantage => self.has_disadvantage = true,
                Modifier::Fail => self.fails = true,
                Modifier::Remind => {
                    self.reminders.push(reminder(key, name).with("name", cx.label(id)?));
                    continue;
                }
            }
            let name = match stat {
                Stat::Attacked | Stat::Ac => msg!("effect-of-target", condition = name).into(),
                _ => name,
            };
            self.names.push(name.then(" ").then(modifier.text()));
        }
        Ok(())
    }

    /// Puts them on a formula's d20, and returns whether it has any advantage, and any disadvantage.
    pub fn apply(&self, formula: &mut Formula) -> Result<(bool, bool), Message> {
        let typed = mode_of(formula);
        let modes = (
            self.has_advantage || typed == RollType::Advantage,
            self.has_disadvantage || typed == RollType::Disadvantage,
        );
        set_modes(formula, modes)?;
        if !self.bonus.is_empty() {
            formula.add_bonus(&self.bonus).map_err(too_long)?;
        }
        Ok(modes)
    }

    pub fn text(&self) -> Text {
        Text::join(self.names.iter().cloned(), ", ")
    }
}

/// A formula that could be rolled can only grow too large.
pub fn too_long(_: dice::Error) -> Message {
    msg!("roll-too-long")
}

pub fn mode_of(formula: &Formula) -> RollType {
    let parts = formula.parts();
    parts
        .iter()
        .find(|part| part.has_d20())
        .or(parts.first())
        .map(|part| part.mode())
        .unwrap_or_default()
}

/// Any advantage and any disadvantage cancel, however many there are of each.
pub fn set_modes(formula: &mut Formula, modes: (bool, bool)) -> Result<(), Message> {
    use RollType::{Advantage, Disadvantage, Normal};
    let missing = match (mode_of(formula), modes) {
        (Normal, (true, false)) | (Disadvantage, (true, _)) => Advantage,
        (Normal, (false, true)) | (Advantage, (_, true)) => Disadvantage,
        _ => return Ok(()),
    };
    formula.add_mode(missing).map_err(too_long)
}

fn reminder(key: &str, name: Text) -> Message {
    match key {
        "frightened" | "grappled" | "invisible" | "prone" => Message::new(format!("remind-{key}")),
        "paralyzed" | "unconscious" => msg!("remind-paralyzed"),
        "guiding bolt" => msg!("remind-guiding-bolt"),
        "mocked" => msg!("remind-mocked"),
        _ => msg!("remind-other", condition = name),
    }
}
