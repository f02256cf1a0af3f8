//! Prints activities and statuses as the lines that read back to them.

use std::fmt::{self, Display, Formatter};

use super::Word;
use super::write_terms::{duration, if_suffix, one_line, test_key};
use crate::rules::model::{Activity, Attack, Dc, Limit, Role, Save, Status, Step, Targets};
use crate::rules::sheet::Test;

/// Writes lines at one depth.
struct Block<'a, 'f> {
    out: &'a mut Formatter<'f>,
    depth: usize,
}

impl<'f> Block<'_, 'f> {
    fn line(&mut self, text: impl Display) -> fmt::Result {
        writeln!(self.out, "{:indent$}{text}", "", indent = 2 * self.depth)
    }

    fn optional(&mut self, word: &str, value: Option<impl Display>) -> fmt::Result {
        value.map_or(Ok(()), |value| self.line(format_args!("{word} {value}")))
    }

    fn flag(&mut self, text: &str, is_set: bool) -> fmt::Result {
        if is_set { self.line(text) } else { Ok(()) }
    }

    fn list(&mut self, word: &str, between: &str, items: &[impl Display]) -> fmt::Result {
        let items: Vec<_> = items.iter().map(ToString::to_string).collect();
        self.optional(word, (!items.is_empty()).then(|| items.join(between)))
    }

    fn activity(&mut self, activity: &Activity) -> fmt::Result {
        let kind = if activity.level.is_some() { "spell" } else { "action" };
        self.line(format_args!("{kind} {}", activity.name.replace(['\n', '\r'], " ")))?;
        self.inner().describe(activity)?;
        self.inner().steps(&activity.steps)
    }

    fn inner(&mut self) -> Block<'_, 'f> {
        Block { out: self.out, depth: self.depth + 1 }
    }

    fn describe(&mut self, activity: &Activity) -> fmt::Result {
        self.optional("level", activity.level)?;
        if activity.timing != Default::default() {
            self.line(format_args!("time {}", activity.timing.word()))?;
        }
        self.optional("time", activity.takes.map(duration))?;
        self.optional("reach", activity.reach)?;
        self.optional("range", activity.range)?;
        self.optional(
            "area",
            activity.area.as_ref().map(|it| format!("{} {}", it.shape, it.feet)),
        )?;
        match activity.targets {
            Targets::Any => {}
            Targets::AtMost(most) => self.line(format_args!("targets {most}"))?,
            Targets::You => self.line("targets you")?,
        }
        self.optional("rays", activity.rays)?;
        self.optional("lasts", activity.lasts.map(duration))?;
        self.flag("concentration", activity.needs_concentration)?;
        self.flag("ritual", activity.is_ritual)?;
        self.list("components", " ", &activity.components)?;
        self.list("tags", ", ", &activity.tags)?;
        self.flag("zone", activity.is_zone)?;
        match activity.repeat_timing {
            Some(timing) => self.line(format_args!("repeats {}", timing.word()))?,
            None => self.flag("repeats", activity.repeats && !activity.is_zone)?,
        }
        let choice = |name: &String| match activity.level_of_choice(name) {
            Some(level) => format!("{name} from level {level}"),
            None => name.clone(),
        };
        self.list("choose", ", ", &activity.choices.iter().map(choice).collect::<Vec<_>>())?;
        self.optional("pool", activity.pool.as_deref().map(one_line))?;
        self.optional("explodes", activity.most_extra_dice)?;
        match activity.limit {
            None => {}
            Some(Limit::PerDay(uses)) => self.line(format_args!("uses {uses} per day"))?,
            Some(Limit::PerRest(uses)) => self.line(format_args!("uses {uses} per rest"))?,
            Some(Limit::PerRound(uses)) => self.line(format_args!("uses {uses} per round"))?,
            Some(Limit::PerTurn(uses)) => self.line(format_args!("uses {uses} per turn"))?,
            Some(Limit::Recharge(face)) => self.line(format_args!("recharge {face}"))?,
        }
        self.optional("amount", activity.most_amount)?;
        self.optional("lair", activity.lair_uses)?;
        self.optional("challenge", activity.challenge.as_ref())?;
        for cost in &activity.costs {
            self.line(format_args!("costs {} {}", cost.amount, cost.counter))?;
        }
        for way in &activity.makes {
            self.list("makes", ", ", way)?;
        }
        self.list("casts", ", ", &activity.casts)?;
        self.optional("needs", activity.needs.as_ref())?;
        self.optional("when", activity.answers.map(|occasion| occasion.word()))?;
        if let Some((class, level)) = &activity.known_by {
            self.line(format_args!("known by {class} {level}"))?;
        }
        self.flag("known by anyone", activity.is_for_anyone)?;
        self.flag("free on failure", activity.is_free_on_failure)?;
        self.flag("partly", activity.is_partial)
    }

    fn steps(&mut self, steps: &[Step]) -> fmt::Result {
        for step in steps {
            self.line(head(step))?;
            if let Step::Give(gift) = step {
                self.inner().status(&gift.status)?;
            }
            let [then, otherwise] = step.blocks();
            self.inner().steps(then)?;
            self.flag("else", !otherwise.is_empty())?;
            self.inner().steps(otherwise)?;
        }
        Ok(())
    }

    fn status(&mut self, status: &Status) -> fmt::Result {
        self.flag("quiet", status.is_quiet)?;
        self.flag("comes with use", status.comes_with_use)?;
        self.optional("lasts", status.lasts_at_most.map(duration))?;
        self.optional("starts at level", status.first_level)?;
        self.optional("usually", status.usual_end)?;
        let aura = if status.lasts_while_conscious { "aura while conscious" } else { "aura" };
        self.flag(aura, status.is_aura)?;
        self.optional("escape", status.escape)?;
        self.optional("form", status.form.as_ref())?;
        for note in &status.left {
            self.line(format_args!("leave {note}"))?;
        }
        for action in &status.actions {
            self.activity(action)?;
        }
        for included in &status.includes {
            self.line(format_args!("like {included}"))?;
        }
        for (role, condition) in &status.ended_by {
            let whose = if *role == Role::Source { "source " } else { "" };
            self.line(format_args!("ends when {whose}{condition}"))?;
        }
        for modifier in &status.modifiers {
            self.line(modifier)?;
        }
        for trigger in &status.triggers {
            let once = if trigger.is_once_a_turn { "once " } else { "" };
            let when = if_suffix(trigger.when.as_ref());
            self.line(format_args!("{once}on {}{when}", trigger.on.word()))?;
            self.inner().steps(&trigger.steps)?;
        }
        Ok(())
    }
}

fn head(step: &Step) -> String {
    match step {
        Step::Attack(attack) => attack_head(attack),
        Step::Save(save) => {
            let edges = save.edges.iter().map(|edge| edge.to_string().replacen("save", ",", 1));
            save_head(save) + &edges.collect::<String>()
        }
        Step::Damage(amount) => format!("damage {amount}"),
        Step::Heal(amount) => format!("heal {amount}"),
        Step::TempHp(amount) => format!("temp {amount}"),
        Step::Revive(amount) => format!("revive {amount}"),
        Step::Drain(amount) => format!("drain {amount}"),
        Step::Tally(amount) => format!("tally {amount}"),
        Step::Stabilize => "stabilize".to_owned(),
        Step::ShortRest => "short rest".to_owned(),
        Step::Kill => "kill".to_owned(),
        Step::Give(gift) => match gift.ends {
            Some(ends) => format!("give {}, {ends}", gift.status.name),
            None => format!("give {}", gift.status.name),
        },
        Step::End(condition, None) => format!("end {condition}"),
        Step::End(condition, Some(from)) => format!("end {condition} from {}", from.word()),
        Step::EndFrom(conditions, test) => format!("end {} if {test}", conditions.join(", ")),
        Step::Ease(condition) => format!("ease {condition}"),
        Step::Dispel { level, bonus } => format!("dispel {level} {bonus:+}"),
        Step::Counter => "counter".to_owned(),
        Step::CounterUpTo { level, bonus } => format!("counter up to {level} {bonus:+}"),
        Step::Summon(summoned) => format!("summon {summoned}"),
        Step::Roll(formula) => format!("roll {}", one_line(formula)),
        Step::EndThis => "end this".to_owned(),
        Step::Refill(cost) => format!("refill {} {}", cost.amount, cost.counter),
        Step::Spend(cost) => format!("spend {} {}", cost.amount, cost.counter),
        Step::Regain(cost) => format!("regain {} {}", cost.amount, cost.counter),
        Step::If { test, .. } => format!("if {test}"),
        Step::To(role, _) => format!("to {}", role.word()),
        Step::This(modifier) => format!("this {modifier}"),
        Step::Offer(activity) => format!("offer {activity}"),
        Step::Remind(note) => format!("remind {note}"),
        Step::Leave(note) => format!("leave {note}"),
    }
}

fn attack_head(attack: &Attack) -> String {
    let mut words = vec!["attack".to_owned(), attack.distance.word().to_owned()];
    words.extend(attack.ability.map(|ability| ability.key().to_owned()));
    words.extend(attack.ac.map(|ac| format!("ac {ac}")));
    words.push(one_line(&attack.roll));
    words.join(" ")
}

fn save_head(save: &Save) -> String {
    let word = if let Test::Save(_) = save.test { "save" } else { "check" };
    let test = test_key(save.test);
    let half = if save.is_half { " half" } else { "" };
    match &save.dc {
        Dc::Fixed(dc) => format!("{word} {test} {dc}{half}"),
        Dc::Rolled => format!("{word} {test} rolled{half}"),
        Dc::PlusDamage(dc) => format!("{word} {test} {dc} plus damage{half}"),
        Dc::Contest(other) => format!("contest {}", test_key(*other)),
        Dc::Typed(typed) if typed.is_empty() => format!("{word} {test}{half}"),
        Dc::Typed(typed) => format!("{word} {test}{half} with {typed}"),
    }
}

impl Display for Activity {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        Block { out, depth: 0 }.activity(self)
    }
}

impl Display for Status {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, "condition {}", self.name)?;
        Block { out, depth: 1 }.status(self)
    }
}
