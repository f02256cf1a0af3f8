//! A file's spell or feature in the rule format.

use super::plan::Plan;
use super::{
    Amount, Area, Casting, Condition, Duration, Effect, Feature, Length, Range, Roll, Spell,
};
use super::{Success, Targets, Test, Time};
use crate::i18n::fold;
use crate::rules::action::Timing;
use crate::rules::character::FROM_FILE;
use crate::rules::format::Word;
use crate::rules::model::tags;
use crate::rules::prose::is_known_condition;
use crate::rules::sheet::Ability;

struct Writer {
    text: String,
    casting: Casting,
    /// The value by which amounts grow.
    steps: &'static str,
}

pub fn of_spell(plan: &Plan) -> String {
    let spell = &plan.spell;
    let steps = if spell.level == 0 { "tier" } else { "up" };
    let mut out = Writer { text: format!("spell {}\n", spell.name), casting: spell.casting, steps };
    out.describe(plan);
    if let Some(rider) = &plan.rider {
        out.line(1, &format!("this damage +{}", out.typed(rider)));
    }
    let is_tested = plan.made.iter().any(|roll| roll.test.is_some());
    for roll in &plan.made {
        out.roll(1, roll, &spell.conditions);
    }
    if !is_tested {
        spell.conditions.iter().for_each(|condition| out.may_give(1, condition));
    }
    out.offers(spell, &plan.offered);
    if spell.grows_otherwise && spell.level > 0 {
        out.line(1, "{up | 1: leave file-higher}");
    }
    if plan.made.is_empty() && plan.offered.is_empty() && plan.rider.is_none() {
        out.line(1, &format!("{FROM_FILE}-none"));
    } else if spell.has_more {
        out.line(1, &format!("{FROM_FILE}-more"));
    } else {
        out.line(1, FROM_FILE);
    }
    out.text
}

pub fn of_feature(name: &str, feature: &Feature) -> String {
    let mut out =
        Writer { text: format!("action {name}\n"), casting: feature.casting, steps: "up" };
    out.time(Time::Part(feature.timing));
    out.roll(1, &Roll { test: feature.roll.test, ..Roll::default() }, &[]);
    feature.roll.amounts.iter().for_each(|amount| out.amount(1, amount));
    out.line(1, FROM_FILE);
    out.text
}

/// What tells one of a spell's buttons from the others.
fn label(roll: &Roll) -> String {
    match (roll.test, roll.amounts.first().map(|amount| &amount.effect)) {
        (_, Some(Effect::Damage(types))) if types.len() == 1 => types[0].to_owned(),
        (_, Some(Effect::Damage(_))) => "damage".to_owned(),
        (_, Some(Effect::Healing)) => "healing".to_owned(),
        (_, Some(Effect::TempHp)) => "temp HP".to_owned(),
        (Some(Test::Attack(_)), _) => "attack".to_owned(),
        (Some(Test::Save(..)), _) => "save".to_owned(),
        (None, _) => "roll".to_owned(),
    }
}

impl Writer {
    fn line(&mut self, depth: usize, line: &str) {
        self.text += &format!("{}{line}\n", "  ".repeat(depth));
    }

    fn time(&mut self, time: Time) {
        match time {
            Time::Part(Timing::Action) => {}
            Time::Part(timing) => self.line(1, &format!("time {}", timing.word())),
            Time::Long(Length { count, unit }) => self.line(1, &format!("time {count} {unit}")),
        }
    }

    fn describe(&mut self, plan: &Plan) {
        let spell = &plan.spell;
        let mut tags = Vec::from_iter(spell.school);
        self.line(1, &format!("level {}", spell.level));
        self.time(spell.time);
        match spell.range {
            Range::Caster => {}
            Range::Touch => self.line(1, "reach 5"),
            Range::Feet(feet) => self.line(1, &format!("range {feet}")),
            Range::Sight => tags.push("sight range"),
            Range::Any => tags.push("any range"),
            Range::Special => tags.push("special range"),
        }
        if let Some(Area { shape, feet }) = spell.area {
            self.line(1, &format!("area {shape} {feet}"));
        }
        self.targets(plan);
        match spell.duration {
            Duration::Instant => {}
            Duration::For(Length { count, unit }) => self.line(1, &format!("lasts {count} {unit}")),
            Duration::UntilDispelled => tags.push(tags::UNTIL_DISPELLED),
            Duration::Special => tags.push("special duration"),
        }
        if spell.needs_concentration {
            self.line(1, "concentration");
            // Its lasting effects are not read, so concentration must go on though nobody bears any.
            tags.push(tags::LINGERS);
        }
        if spell.is_ritual {
            self.line(1, "ritual");
        }
        if !spell.components.is_empty() {
            self.line(1, &format!("components {}", spell.components.join(" ")));
        }
        if !tags.is_empty() {
            self.line(1, &format!("tags {}", tags.join(", ")));
        }
        let choices = spell.amounts().find_map(|amount| match &amount.effect {
            Effect::Damage(types) if types.len() > 1 => Some(types.join(", ")),
            _ => None,
        });
        if let Some(choices) = choices {
            self.line(1, &format!("choose {choices}"));
        }
        if plan.rider.is_some() {
            self.line(1, "when hitting");
            self.line(1, "needs melee and not spell");
        }
    }

    fn targets(&mut self, plan: &Plan) {
        let spell = &plan.spell;
        let only_helps = !plan.made.is_empty() && plan.made.iter().all(|roll| roll.test.is_none());
        match spell.targets {
            _ if plan.rider.is_some() => self.line(1, "targets 1"),
            _ if only_helps && spell.is_on_caster() => self.line(1, "targets you"),
            _ if spell.area.is_some() => {}
            // A file may leave out that a higher slot adds targets.
            Some(Targets { count, more_per_level: 0 })
                if spell.level == 0 || !spell.grows_otherwise =>
            {
                self.line(1, &format!("targets {count}"));
            }
            Some(Targets { count, more_per_level: more @ 1.. }) => {
                self.line(1, &format!("targets {{{count}+{more}*{}}}", self.steps));
            }
            _ => {}
        }
    }

    /// Each is an action that the caster has while the spell lasts.
    fn offers(&mut self, spell: &Spell, rolls: &[Roll]) {
        if rolls.is_empty() {
            return;
        }
        let name = spell.name.replace(['{', '}', ','], "");
        let mut holder = fold(&name);
        if is_known_condition(&holder) {
            holder += " rolls";
        }
        self.line(1, "to you");
        if spell.is_brief() {
            let is_instant = spell.duration == Duration::Instant;
            let ends = if is_instant { "this turn" } else { "your next turn" };
            self.line(2, &format!("give {holder}, until {ends} ends"));
            self.line(3, "quiet");
        } else {
            self.line(2, &format!("give {holder}"));
        }
        let mut names = Vec::new();
        for (number, roll) in (1..).zip(rolls) {
            let mut action = format!("{name:.32} ({})", self.label_among(roll, rolls));
            if names.contains(&action) {
                action += &format!(" {number}");
            }
            self.line(3, &format!("action {action}"));
            self.line(4, "time free");
            self.line(4, "tags magical");
            self.roll(4, roll, &[]);
            names.push(action);
        }
        names.iter().for_each(|action| self.line(2, &format!("offer {action}")));
        self.line(1, "leave file-later");
    }

    /// Where two have the same label, their dice or their abilities tell them apart.
    fn label_among(&self, roll: &Roll, rolls: &[Roll]) -> String {
        let own = label(roll);
        match (roll.test, roll.amounts.first()) {
            _ if rolls.iter().filter(|it| label(it) == own).count() == 1 => own,
            (_, Some(amount)) => format!("{} {own}", self.dice(amount)),
            (Some(Test::Save(ability, _)), None) => format!("{} {own}", ability.key()),
            _ => own,
        }
    }

    fn roll(&mut self, depth: usize, roll: &Roll, conditions: &[Condition]) {
        let Some(test) = roll.test else {
            return roll.amounts.iter().for_each(|amount| self.amount(depth, amount));
        };
        let line = match test {
            Test::Attack(distance) => format!("attack {} {}", distance.word(), self.attack()),
            Test::Save(ability, Success::Half) if !roll.amounts.is_empty() => {
                format!("save {} {} half", ability.key(), self.dc())
            }
            Test::Save(ability, _) => format!("save {} {}", ability.key(), self.dc()),
        };
        self.line(depth, &line);
        roll.amounts.iter().for_each(|amount| self.amount(depth + 1, amount));
        for condition in conditions {
            match (test, condition.ends) {
                (Test::Save(..), Some(ends)) => {
                    self.line(depth + 1, &format!("give {}, {ends}", condition.name));
                }
                _ => self.may_give(depth + 1, condition),
            }
        }
        if matches!(test, Test::Save(_, Success::Unknown)) && !roll.amounts.is_empty() {
            let dice: Vec<_> = roll.amounts.iter().map(|amount| self.dice(amount)).collect();
            self.line(depth, "else");
            self.line(depth + 1, &format!("leave file-half {}", dice.join("+")));
        }
    }

    fn may_give(&mut self, depth: usize, condition: &Condition) {
        self.line(depth, &format!("leave file-condition {}", condition.name));
    }

    fn amount(&mut self, depth: usize, amount: &Amount) {
        let step = match amount.effect {
            Effect::Damage(_) => "damage",
            Effect::Healing => "heal",
            Effect::TempHp => "temp",
            Effect::Roll => "roll",
        };
        let usual = format!("{step} {}", self.typed(amount));
        let Some(sides) = amount.sides_if_hurt else { return self.line(depth, &usual) };
        self.line(depth, "if target is hurt");
        self.line(depth + 1, &format!("{step} {}", self.typed(&amount.with_sides(sides))));
        self.line(depth, "else");
        self.line(depth + 1, &usual);
    }

    fn dice(&self, amount: &Amount) -> String {
        amount.written(self.steps, self.casting.ability.map_or("mod", Ability::key))
    }

    fn typed(&self, amount: &Amount) -> String {
        let dice = self.dice(amount);
        match &amount.effect {
            Effect::Damage(types) if types.len() > 1 => format!("{dice}[{{choice}}]"),
            Effect::Damage(types) => format!("{dice}[{}]", types.concat()),
            _ => dice,
        }
    }

    fn dc(&self) -> String {
        match self.casting {
            Casting { dc: Some(dc), .. } => dc.to_string(),
            Casting { ability: Some(ability), .. } => format!("{{8+prof+{}}}", ability.key()),
            _ => "{dc}".to_owned(),
        }
    }

    fn attack(&self) -> String {
        match self.casting {
            Casting { attack: Some(bonus), .. } => format!("{bonus:+}"),
            Casting { ability: Some(ability), .. } => format!("{{+prof+{}}}", ability.key()),
            _ => "{+attack}".to_owned(),
        }
    }
}
