//! Prints the model as the text that reads back to it.

use std::fmt::{self, Display, Formatter};

use super::Word;
use super::read_terms::UNITS;
use crate::dice::Formula;
use crate::rules::action::Repeat;
use crate::rules::model::{
    Activity, Adjustment, Amount, Attack, Clause, Dc, Effect, Ends, Limit, Modifier, Modifiers,
    Note, Predicate, Role, Save, Stat, State, Status, Step, Targets, Term,
};
use crate::rules::model::{Cast, Counts, Escape, Form, Twist};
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
            let when = suffix(trigger.when.as_ref());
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

fn test_key(test: Test) -> &'static str {
    if let Test::Skill(skill) = test { skill.key() } else { test.ability().key() }
}

/// A saved roll's comment may have line breaks.
fn one_line(formula: &Formula) -> String {
    formula.to_string().replace(['\n', '\r'], " ")
}

fn duration(rounds: u32) -> String {
    let unit = UNITS.iter().find(|(_, length)| rounds.is_multiple_of(*length));
    let (name, length) = unit.unwrap_or(&("round", 1));
    let count = rounds / length;
    format!("{count} {name}{}", if count == 1 { "" } else { "s" })
}

fn suffix(when: Option<&Predicate>) -> String {
    when.map(|test| format!(" if {test}")).unwrap_or_default()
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

impl Display for Ends {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::After(rounds) => write!(out, "for {}", duration(*rounds)),
            other => out.write_str(other.word()),
        }
    }
}

impl Display for Amount {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dice(damage) => out.write_str(&one_line(&damage.formula)),
            Self::Exact(hit) => {
                write!(out, "exactly {}", serde_json::to_string(hit).map_err(|_| fmt::Error)?)
            }
            Self::Taken => out.write_str("taken"),
            Self::TakenOf(kind) => write!(out, "taken {}", kind.0),
            Self::Regained => out.write_str("regained"),
            Self::All => out.write_str("all"),
            Self::UpToHalf(hp) => write!(out, "{hp} up to half"),
            Self::HalfTaken => out.write_str("half taken"),
        }
    }
}

impl Display for Term {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let sign = if self.is_penalty { '-' } else { '+' };
        write!(out, "{sign}{}", one_line(&self.formula).replace(", ", ","))
    }
}

impl Display for Modifiers {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let each: Vec<_> = self.0.iter().map(ToString::to_string).collect();
        out.write_str(&each.join(", "))
    }
}

impl Display for Modifier {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let counts = match self.counts {
            Counts::Always => "",
            Counts::Next => "next ",
            Counts::OnceATurn => "once ",
        };
        write!(out, "{counts}{}{}", self.effect, suffix(self.when.as_ref()))
    }
}

impl Display for Effect {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::On(ability, stat, adjustment) => {
                if let Some(ability) = ability {
                    write!(out, "{} ", ability.key())?;
                }
                let stat = if let Stat::Skill(skill) = stat { skill.key() } else { stat.word() };
                match adjustment {
                    Adjustment::Bonus(term) => write!(out, "{stat} {term}"),
                    Adjustment::AtLeast(least) => write!(out, "{stat} at least {least}"),
                    Adjustment::OfType(kind) => write!(out, "{stat} as {}", kind.0),
                    Adjustment::Base(base) => write!(out, "{stat} base {base}"),
                    Adjustment::Exactly(ac) => write!(out, "{stat} exactly {ac}"),
                    Adjustment::CriticalFrom(face) => write!(out, "{stat} crit {face}"),
                    Adjustment::RerollUpTo(face) => write!(out, "{stat} reroll {face}"),
                    Adjustment::FurtherDice(count) => write!(out, "{stat} dice {count}"),
                    Adjustment::LeastFace(face) => write!(out, "{stat} min {face}"),
                    other => write!(out, "{stat} {}", other.word()),
                }
            }
            Self::Defense(defense, kind) => {
                write!(out, "{} {}", defense.word(), kind.as_ref().map_or("all", |kind| &kind.0))
            }
            Self::Absorb(kind) => write!(out, "absorb {}", kind.0),
            Self::Reduce(kind, dice) => write!(out, "reduce {} {}", kind.0, one_line(dice)),
            Self::Immunity(condition) => write!(out, "immune to {condition}"),
            Self::MagicalAttacks => out.write_str("magical attacks"),
            Self::Attacks(count) => write!(out, "attacks {count}"),
            Self::Cannot(barred) => write!(out, "cannot {}", barred.word()),
        }
    }
}

impl Display for Predicate {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let all = |clauses: &Vec<Clause>| {
            clauses.iter().map(ToString::to_string).collect::<Vec<_>>().join(" and ")
        };
        out.write_str(&self.0.iter().map(all).collect::<Vec<_>>().join(" or "))
    }
}

impl Display for Clause {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Not(clause) => write!(out, "not {clause}"),
            Self::Is(role, state) => {
                let verb = if *role == Role::You { "are" } else { "is" };
                write!(out, "{} {verb} {state}", role.word())
            }
            Self::Has(role, condition, from) => {
                let verb = if *role == Role::You { "have" } else { "has" };
                write!(out, "{} {verb} {condition}", role.word())?;
                from.map_or(Ok(()), |from| write!(out, " from {}", from.word()))
            }
            Self::Roll(quality) => out.write_str(quality.word()),
            Self::Dealt(kind) => write!(out, "dealt {}", kind.0),
            Self::Against(condition) => write!(out, "against {condition}"),
            Self::Level(level) => write!(out, "level {level}"),
            Self::With(tag) => write!(out, "with {tag}"),
            Self::NoneLeft(counter) => write!(out, "no {counter} left"),
            Self::AllLeft(counter) => write!(out, "all {counter} left"),
            Self::Held(bonus) => write!(out, "held {bonus}"),
            Self::Keeping(spell) => write!(out, "keeping {spell}"),
            Self::Again => out.write_str("again"),
            Self::Choosing(choice) => write!(out, "choosing {choice}"),
            Self::RolledAtMost(most) => write!(out, "rolled at most {most}"),
            Self::Holding(count, kind) => write!(out, "holding {count} {kind}"),
            Self::FailedBy(margin) => write!(out, "failed by {margin}"),
            Self::Tally(least) => write!(out, "tally {least}"),
            Self::Slot(most) => write!(out, "slot up to {most}"),
            Self::SpellOf(class) => write!(out, "{class} spell"),
            Self::SpellAtMost(level) => write!(out, "spell up to level {level}"),
            Self::Fact(fact) => out.write_str(fact.word()),
        }
    }
}

impl Display for State {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::HpAtMost(hp) => write!(out, "at most {hp} hp"),
            Self::RatingAtMost(rating) => write!(out, "at most cr {rating}"),
            Self::ScoreAtMost(ability, score) => write!(out, "at most {score} {}", ability.key()),
            Self::SizeAtMost(size) => write!(out, "at most {}", size.word()),
            Self::OfType(kind) => out.write_str(kind),
            Self::ImmuneTo(condition) => write!(out, "immune to {condition}"),
            other => out.write_str(other.word()),
        }
    }
}

impl Display for Note {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Own(text) => write!(out, "\"{text}\""),
            Self::Known { key, values } if values.is_empty() => out.write_str(key),
            Self::Known { key, values } => write!(out, "{key} {}", values.join(" ")),
        }
    }
}

impl Display for Repeat {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.count, self.name)
    }
}

impl Display for Cast {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(&self.spell)?;
        self.level.map_or(Ok(()), |level| write!(out, " {level}"))?;
        self.twists.iter().try_for_each(|twist| match twist {
            Twist::Lasts(rounds) => write!(out, " ({})", duration(*rounds)),
            other => write!(out, " ({})", other.word()),
        })
    }
}

impl Display for Escape {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Some(dc) = self.dc else { return out.write_str("by contest") };
        write!(out, "{dc}")?;
        self.check.map_or(Ok(()), |check| write!(out, " {}", test_key(check)))
    }
}

impl Display for Form {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let mind = if self.keeps_mind { " with own mind" } else { "" };
        let joint = if self.keeps_mind { "and" } else { "with" };
        write!(out, "{}{mind}", self.monster)?;
        if self.has_hp { write!(out, " {joint} its hp") } else { Ok(()) }
    }
}
