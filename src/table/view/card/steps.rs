//! What an activity does, worded from the steps that the resolver takes.

use super::facts;
use super::outline::Phrase;
use super::predicates::Voice;
use super::words::{self, either, name, times, word};
use crate::i18n::{Text, msg};
use crate::rules::action::Repeat;
use crate::rules::creature::CONCENTRATING;
use crate::rules::edition::Edition;
use crate::rules::format::{Values, Word as _};
use crate::rules::model::{
    Activity, Adjustment, Amount, Attack, Clause, Dc, Distance, Effect, Modifier, Note, Predicate,
    Quality, Save, Stat, Step, Twist, tags,
};
use crate::table::display::remarked;
use crate::table::view::events;

/// Which DCs and bonuses to hit are told.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Difficulties {
    All,
    /// No bonus to hit, and no DC of this number, which is only that of an example's caster.
    AllBut(i64),
    None,
}

/// Words the rules of one card.
pub struct Wording<'v> {
    /// For the book's conditions that the rules give.
    pub values: Values<'v>,
    pub edition: Edition,
    pub difficulties: Difficulties,
    /// What it calls the creatures of a condition.
    pub bearer: Voice,
    /// Its amount is the HP of the monster that is chosen.
    pub takes_form_hp: bool,
    /// The conditions that were named and not explained.
    pub mentioned: Vec<String>,
    /// The conditions that were explained, each only once.
    pub explained: Vec<String>,
    /// The conditions that the activity's `needs` ask for, which are told even if they are quiet.
    pub needed: Vec<String>,
    /// The spell's choices that the steps now being worded apply to.
    pub choices: Vec<String>,
}

impl<'v> Wording<'v> {
    pub fn new(values: Values<'v>) -> Self {
        Self {
            edition: values.edition(),
            values,
            difficulties: Difficulties::All,
            bearer: Voice::Bearer,
            takes_form_hp: false,
            mentioned: Vec::new(),
            explained: Vec::new(),
            needed: Vec::new(),
            choices: Vec::new(),
        }
    }

    pub fn activity(&mut self, activity: &Activity) -> Vec<Phrase> {
        let voice = if activity.level.is_some() { Voice::Caster } else { Voice::User };
        if voice == Voice::Caster {
            self.bearer = Voice::UnderSpell;
            self.choices.clone_from(&activity.choices);
        }
        self.needed.extend(activity.needs.iter().flat_map(Predicate::conditions).cloned());
        let needs = activity.needs.as_ref().map(|test| voice.need(test));
        let made = |it: &Repeat| times(it.count.into(), name(&it.name));
        let ways = activity.makes.iter().map(|way| Text::join(way.iter().map(made), " + "));
        let spells = activity.casts.iter().map(|cast| {
            let level = cast.level.map(|level| msg!("statblock-level", level = level).into());
            let twists = cast.twists.iter().map(|twist| match twist {
                Twist::Lasts(rounds) => words::length(*rounds),
                other => words::fixed("card-twist", other.word()),
            });
            remarked(name(&cast.spell), level.into_iter().chain(twists))
        });
        let casts = if activity.has_tag(tags::USUAL_COST) {
            msg!("card-casts-as-usual")
        } else {
            msg!("card-casts")
        };
        let opening = [
            facts::choice(activity),
            activity.pool.as_ref().map(|dice| msg!("card-pool", dice = dice.to_string()).into()),
            needs,
            (!activity.makes.is_empty()).then(|| either(ways)),
            (!activity.casts.is_empty()).then(|| casts.with("list", either(spells)).into()),
        ];
        let mut phrases: Vec<_> = opening.into_iter().flatten().map(Phrase::plain).collect();
        phrases.extend(self.steps(&activity.steps, voice));
        phrases.extend(facts::of_later_uses(activity).into_iter().map(Phrase::plain));
        phrases.extend(activity.is_partial.then(|| Phrase::plain(left(msg!("card-more")))));
        phrases
    }

    /// An activity among others, under its name.
    pub fn named_activity(&mut self, activity: &Activity) -> Phrase {
        let heading = remarked(name(&activity.name), facts::of_action(activity));
        Phrase::heading(heading, self.activity(activity))
    }

    pub fn steps(&mut self, steps: &[Step], voice: Voice) -> Vec<Phrase> {
        // Ending a condition only to give it anew is not worth telling.
        let is_renewed = |step: &Step| {
            let Step::End(ended, None) = step else { return false };
            let mut all = Step::flatten(steps).into_iter();
            all.any(|it| matches!(it, Step::Give(gift) if gift.status.name == *ended))
        };
        let told: Vec<_> = steps.iter().filter(|step| !is_renewed(step)).collect();
        let mut phrases = Vec::new();
        for alike in told.chunk_by(|one, next| are_alike(one, next)) {
            if let Some((_, change)) = d20_change(alike[0]) {
                let rolls = alike.iter().filter_map(|it| d20_change(it));
                let rolls = either(rolls.map(|(roll, _)| words::fixed("effect-word", roll.word())));
                let effect = Text::join([rolls, change.text()], " ");
                phrases.push(Phrase::plain(msg!("card-this", effect = effect)));
            } else if alike.len() > 1 {
                let list = words::all(alike.iter().filter_map(|it| ended(it)).map(word));
                phrases.push(Phrase::plain(msg!("card-ends", list = list)));
            } else {
                phrases.extend(self.step(alike[0], voice));
            }
        }
        phrases
    }

    fn step(&mut self, step: &Step, voice: Voice) -> Vec<Phrase> {
        let message = match step {
            Step::Attack(attack) => return self.attack(attack, voice),
            Step::Save(save) => return self.save(save, None, voice),
            Step::Give(gift) => return self.gift(gift, voice),
            Step::If { test, then, otherwise } => return self.fork(test, then, otherwise, voice),
            // The arithmetic of a recovery may leave nothing for its last step.
            Step::Regain(cost) if cost.amount == 0 || cost.counter == "slot 0" => {
                return Vec::new();
            }
            Step::To(role, steps) => {
                return self.branch(msg!("card-to", who = voice.role(*role)).into(), steps, voice);
            }
            Step::Damage(Amount::Dice(damage)) => {
                return vec![Phrase::plain(words::damage(&damage.formula.to_string()))];
            }
            Step::Remind(note) => {
                return vec![Phrase::plain(Text::from("📝 ").then(events::note(note)))];
            }
            Step::Leave(note) => return vec![leave(note)],
            Step::Damage(other) => msg!("card-damage", amount = amount(other)),
            Step::Heal(healed) => msg!("card-heals", amount = amount(healed)),
            Step::TempHp(_) if self.takes_form_hp => msg!("card-form-hp"),
            Step::TempHp(temp) => msg!("card-temp", amount = amount(temp)),
            Step::Revive(hp) => msg!("card-revives", amount = amount(hp)),
            Step::Drain(drained) => msg!("card-drains", amount = amount(drained)),
            Step::Tally(counted) => msg!("card-tallies", amount = amount(counted)),
            Step::Stabilize => msg!("card-stabilizes"),
            Step::Kill => msg!("card-kills"),
            Step::End(condition, _) if condition == CONCENTRATING => msg!("card-breaks"),
            Step::End(condition, _) => msg!("card-ends", list = word(condition)),
            Step::EndFrom(conditions, test) => {
                let list = words::all(conditions.iter().map(|it| word(it)));
                let ends = msg!("card-ends", list = list).into();
                return vec![Phrase::plain(remarked(ends, [voice.test(test)]))];
            }
            Step::EndThis => msg!("card-ends-this"),
            Step::Ease(condition) => msg!("card-eases", condition = word(condition)),
            Step::Dispel { level, bonus } => {
                msg!("card-dispels", level = *level, bonus = format!("{bonus:+}"))
            }
            Step::Counter => msg!("card-counters"),
            Step::CounterUpTo { level, bonus } => {
                msg!("card-counters-up-to", level = *level, bonus = format!("{bonus:+}"))
            }
            Step::ShortRest => msg!("card-short-rest"),
            Step::Summon(summoned) => return vec![self.summons(summoned)],
            Step::Roll(formula) => msg!("card-rolls", dice = words::dice(&formula.to_string())),
            Step::Regain(cost) => msg!("card-regains", cost = words::cost(cost)),
            Step::Spend(cost) => msg!("card-spends", cost = words::cost(cost)),
            Step::Refill(cost) => msg!("card-refills", cost = words::cost(cost)),
            Step::This(modifier) => msg!("card-this", effect = voice.modifier(modifier)),
            Step::Offer(activity) => msg!("card-offers", name = name(activity)),
        };
        vec![Phrase::plain(message)]
    }

    /// Two ways that differ only in a save are told as one.
    fn fork(
        &mut self,
        test: &Predicate,
        then: &[Step],
        otherwise: &[Step],
        voice: Voice,
    ) -> Vec<Phrase> {
        let clauses = test.0.concat();
        if let [Clause::Choosing(choice)] = &clauses[..] {
            self.choices = vec![choice.clone()];
        }
        let is_later_use = clauses == [Clause::Again];
        let test = voice.test(test);
        match (then, otherwise) {
            (_, [Step::Save(save)])
                if save.fail == then && save.pass.is_empty() && !is_later_use =>
            {
                self.save(save, Some(msg!("card-no-save", test = test).into()), voice)
            }
            ([Step::Save(other)], [Step::Save(save)])
                if *save == (Save { test: save.test, ..other.clone() }) =>
            {
                self.save(save, Some(Text::join([other.test.name(), test], " ")), voice)
            }
            (_, [Step::If { test: next, then: second, otherwise: last }]) => {
                let mut phrases = self.branch(test, then, voice);
                let mut others = self.fork(next, second, last, voice);
                if let Some(first) = others.first_mut() {
                    first.text =
                        Text::join([msg!("card-otherwise").into(), first.text.clone()], ", ");
                }
                phrases.extend(others);
                phrases
            }
            _ => {
                let mut phrases = self.branch(test, then, voice);
                phrases.extend(self.branch(msg!("card-otherwise").into(), otherwise, voice));
                phrases
            }
        }
    }

    /// `text` with these steps under it, or nothing if they have nothing to tell.
    pub fn branch(&mut self, text: Text, steps: &[Step], voice: Voice) -> Vec<Phrase> {
        let under = self.steps(steps, voice);
        if under.is_empty() { Vec::new() } else { vec![Phrase::leading_to(text, under)] }
    }

    fn attack(&mut self, attack: &Attack, voice: Voice) -> Vec<Phrase> {
        let kind = match attack.distance {
            Distance::Melee => msg!("card-melee"),
            Distance::Ranged => msg!("card-ranged"),
        };
        let roll = words::dice(&attack.roll.to_string());
        let roll = (self.difficulties == Difficulties::All).then(|| roll.into());
        let hits = msg!("card-hits", attack = remarked(kind.into(), roll));
        let mut phrases = vec![Phrase::leading_to(hits, self.steps(&attack.hit, voice))];
        phrases.extend(self.branch(msg!("card-misses").into(), &attack.miss, voice));
        phrases
    }

    fn save(&mut self, save: &Save, exception: Option<Text>, voice: Voice) -> Vec<Phrase> {
        let dc = match &save.dc {
            Dc::Fixed(dc) => self.dc(*dc),
            Dc::Rolled => Some(msg!("card-against-rolled").into()),
            Dc::PlusDamage(dc) => Some(msg!("card-dc-plus-damage", dc = *dc).into()),
            Dc::Contest(other) => Some(msg!("card-contest", check = other.name()).into()),
            Dc::Typed(typed) if typed.is_empty() => None,
            Dc::Typed(typed) => Some(typed.clone().into()),
        };
        let edges = save.edges.iter().map(|edge| voice.edge(edge));
        let test = match save.dc {
            Dc::Contest(_) => msg!("card-either-check").into(),
            _ => save.test.name(),
        };
        let roll = remarked(test, dc.into_iter().chain(edges).chain(exception));
        let failure = self.steps(&save.fail, voice);
        let mut success = Vec::from_iter(save.is_half.then(|| Phrase::plain(msg!("card-half"))));
        success.extend(self.steps(&save.pass, voice));
        if failure.is_empty() && success.is_empty() {
            return vec![Phrase::plain(roll)];
        }
        if failure.is_empty() {
            return vec![Phrase::leading_to(msg!("card-passes", roll = roll), success)];
        }
        let mut phrases = vec![Phrase::leading_to(msg!("card-fails", roll = roll), failure)];
        if !success.is_empty() {
            let heading = if save.fail.iter().any(brings_a_save) {
                msg!("card-first-success")
            } else {
                msg!("card-success")
            };
            phrases.push(Phrase::leading_to(heading, success));
        }
        phrases
    }

    pub fn dc(&self, dc: i64) -> Option<Text> {
        let is_told = match self.difficulties {
            Difficulties::All => true,
            Difficulties::AllBut(hidden) => dc != hidden,
            Difficulties::None => false,
        };
        is_told.then(|| msg!("statblock-dc", dc = dc).into())
    }
}

/// What the bot does not apply.
pub fn leave(note: &Note) -> Phrase {
    Phrase::plain(left(events::note(note)))
}

fn left(text: impl Into<Text>) -> Text {
    Text::from("✋ ").then(text)
}

fn brings_a_save(step: &Step) -> bool {
    let Step::Give(gift) = step else { return false };
    gift.status.triggers.iter().flat_map(|it| &it.steps).any(|it| matches!(it, Step::Save(_)))
}

/// Whether two steps share a phrase.
fn are_alike(one: &Step, next: &Step) -> bool {
    match (d20_change(one), d20_change(next)) {
        (Some((_, one)), Some((_, next))) => one == next,
        _ => ended(one).is_some() && ended(next).is_some(),
    }
}

/// A change to the d20 that is answered, whose test asks only for the kind of roll that it names.
fn d20_change(step: &Step) -> Option<(Stat, &Adjustment)> {
    let Step::This(Modifier { effect: Effect::On(None, roll, change), when, .. }) = step else {
        return None;
    };
    let asks_kind = |clause: &Clause| {
        let clause = if let Clause::Not(negated) = clause { negated } else { clause };
        matches!(
            clause,
            Clause::Roll(Quality::AttackRoll | Quality::SavingThrow | Quality::AbilityCheck)
        )
    };
    let is_d20 = matches!(roll, Stat::Attack | Stat::Save | Stat::Check);
    (is_d20 && when.iter().flat_map(|it| &it.0).flatten().all(asks_kind)).then_some((*roll, change))
}

fn ended(step: &Step) -> Option<&str> {
    match step {
        Step::End(condition, _) if condition != CONCENTRATING => Some(condition),
        _ => None,
    }
}

fn amount(amount: &Amount) -> Text {
    match amount {
        Amount::Dice(dice) => words::dice(&dice.formula.to_string()).into(),
        Amount::Exact(hit) => hit.total().into(),
        Amount::Taken => msg!("card-taken").into(),
        Amount::HalfTaken => msg!("card-half-taken").into(),
        Amount::TakenOf(kind) => remarked(msg!("card-taken").into(), [word(&kind.0)]),
        Amount::UpToHalf(most) => msg!("card-up-to-half", most = *most).into(),
        Amount::Regained => msg!("card-regained").into(),
        Amount::All => msg!("card-all-hp").into(),
    }
}
