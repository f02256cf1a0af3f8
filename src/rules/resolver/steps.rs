//! Using an activity, and taking its steps.

use super::Participant;
use super::damage::split_damage;
use super::frame::Frame;
use super::frame::Only;
use super::judge::{TALLY, TEMP_HP};
use super::lapses::Hold;
use super::{Failure, Happening, Purpose, Question, Resolver, StepId, Use, is_barred};
use crate::dice::Formula;
use crate::ids::CreatureId;
use crate::rules::action::Timing;
use crate::rules::creature::{
    Condition, DEATH, DRAINED, IN_ZONE, VANISHED, kind_of, turn_key, zone_key,
};
use crate::rules::format::Word as _;
use crate::rules::model::Topics;
use crate::rules::model::{Activity, Predicate};
use crate::rules::model::{Amount, Barred, Dc, Effect, Moment, Role, Step};
use crate::rules::model::{Edge, Ends, Gift, Note, Stat, tags};
use crate::rules::terms::condition_key;

impl Resolver<'_> {
    pub(super) fn use_activity(&mut self, used: &Use) -> Result<(), Failure> {
        let activity = &used.activity;
        let you = used.actor.and_then(|actor| self.scene.place_of(actor));
        let granting = self.granting(used);
        let frame = Frame {
            id: StepId::of_deed(self.deed),
            you,
            source: used.actor,
            is_shared: activity.rays.is_none(),
            used: Some(used),
            condition: used.condition.as_deref().zip(granting.as_ref()),
            ..Frame::default()
        };
        let frame = frame.for_own_roll();
        self.pay(&frame, used);
        if self.is_answered_away(&frame, used)? {
            return Ok(());
        }
        self.begin(&frame, used)?;
        if std::mem::take(&mut self.is_countered) {
            self.fumble(&frame);
            return Ok(());
        }
        if let Some(at) = you
            && used.targets.is_empty()
        {
            let mut own = activity.steps.clone();
            own.retain(|step| !step.affects_target());
            return self.take_steps(&Frame { recipient: at, ..frame }, 0, &own);
        }
        let beyond_pool = self.beyond_pool(&frame, used)?;
        let mut turned_away = Vec::new();
        for (number, &target) in used.targets.iter().enumerate() {
            let Some(at) = self.scene.place_of(target) else { continue };
            let frame = Frame { target: Some(at), recipient: at, number, ..frame };
            if self.answers.unwilling.contains(&target) && activity.needs_consent(used.is_ongoing) {
                self.outcome.questions.push(Question::Consent { target });
            } else if you != Some(at)
                && !activity.has_tag(tags::ANY_TARGET)
                && let Some(cause) = self.judge().barring(&frame, at, you, Barred::BeingTargeted)
            {
                self.tell(at, Happening::Prevented(cause));
            } else if activity.answers.is_none()
                && activity.needs.as_ref().is_some_and(|it| !self.judge().holds(&frame, it))
            {
                self.tell(at, Happening::Unaffected);
            } else if beyond_pool.contains(&target) {
                self.tell(at, Happening::BeyondPool);
            } else {
                // Each attack is aimed by itself, but the darts at one target are aimed together.
                let is_aimed =
                    !used.targets[..number].contains(&target) || activity.first_attack().is_some();
                if is_aimed && self.is_turned_away(&frame, activity)? {
                    turned_away.push(number);
                }
                let is_lost =
                    |&lost: &usize| lost == number || !is_aimed && used.targets[lost] == target;
                if turned_away.iter().any(is_lost) {
                    continue;
                }
                self.last_wound = None;
                self.take_steps(&frame, 0, &activity.steps)?;
                if std::mem::take(&mut self.is_countered) {
                    self.tell(at, Happening::Countered);
                }
                self.fire_other_harm(&frame, activity)?;
                // A casting that only sets up later strikes is not one of them.
                let has_struck = activity.is_zone || used.is_ongoing || self.last_wound.is_some();
                if activity.counts_strikes() && has_struck && you != Some(at) {
                    self.note_in_zone(&frame, used)?;
                }
            }
        }
        if let (Some(holder), Some(held)) = (used.actor, self.concentration_on(&frame)) {
            self.loosened.push(Hold { holder, since: held.since });
        }
        Ok(())
    }

    /// So that its next turn offers the zone, and this one does not again.
    fn note_in_zone(&mut self, frame: &Frame, used: &Use) -> Result<(), Failure> {
        if self.scene.turn.is_none() {
            return Ok(());
        }
        let struck = zone_key(&used.activity.name, self.scene.turn_began);
        self.scene.creatures[frame.recipient].creature.set_spent(&struck, 1);
        let ends = Some(Ends::NextTurn(Role::Target, Edge::End));
        self.give(frame, &Gift { ends, ..Gift::named(IN_ZONE) })
    }

    /// Whether a status of the target's makes what is aimed at it fail.
    fn is_turned_away(&mut self, frame: &Frame, activity: &Activity) -> Result<bool, Failure> {
        let at = frame.recipient;
        let moments = Topics::moment(Moment::AimedAt) | Topics::moment(Moment::Targeted);
        if !self.scene.creatures[at].may_have(moments) {
            return Ok(false);
        }
        let attack = activity.first_attack();
        let hurts = || activity.all_steps().iter().any(|step| matches!(step, Step::Damage(_)));
        if frame.you == Some(at) || attack.is_none() && activity.area.is_some() {
            return Ok(false);
        }
        let mut frame = *frame;
        frame.roll.distance = attack.map(|attack| attack.distance);
        let could_hurt = attack.is_some() || hurts();
        if could_hurt {
            self.fire(&frame, at, Moment::AimedAt, frame.you)?;
        }
        let target = &self.scene.creatures[at];
        let is_by_foe =
            frame.you.is_some_and(|you| self.scene.creatures[you].is_foe != target.is_foe);
        if could_hurt || is_by_foe && activity.is_hostile() {
            self.fire(&frame, at, Moment::Targeted, frame.you)?;
        }
        Ok(std::mem::take(&mut self.is_countered))
    }

    /// After something harmful that dealt no damage. What it has given itself takes no notice.
    fn fire_other_harm(&mut self, frame: &Frame, activity: &Activity) -> Result<(), Failure> {
        let at = frame.recipient;
        let target = &self.scene.creatures[at];
        let is_settled = self.outcome.questions.iter().all(|it| it.creature() != target.id);
        if !target.may_have(Topics::moment(Moment::OtherHarm))
            || frame.you == Some(at)
            || self.last_wound.is_some()
            || !is_settled
            || !activity.is_hostile()
        {
            return Ok(());
        }
        let mut others = target.creature.conditions.0.clone();
        others.retain(|_, it| it.origin.as_deref() != Some(activity.origin()));
        let is_other = |key: Option<&str>| key.is_none_or(|key| others.contains_key(key));
        self.fire_where(frame, at, Moment::OtherHarm, frame.you, is_other)
    }

    /// The condition that a use's activity comes from.
    pub(super) fn granting(&self, used: &Use) -> Option<Condition> {
        let user = self.scene.find(used.actor?)?;
        user.creature.conditions.0.get(used.condition.as_ref()?).cloned()
    }

    /// Spends its costs, and notes what it takes of its user's turn.
    pub(super) fn pay(&mut self, frame: &Frame, used: &Use) {
        let Some(at) = frame.you else { return };
        for cost in &used.costs {
            self.spend(at, &cost.counter, cost.amount.into());
            self.tell(at, Happening::Spent(cost.clone()));
        }
        let creature = &mut self.scene.creatures[at].creature;
        if used.costs.is_empty()
            && let Some(waiver) = used.activity.waiver(creature)
        {
            // Where no turns are taken, each use is a turn of its own.
            if self.scene.turn.is_some() {
                creature.conditions.0.retain(|key, _| kind_of(key) != waiver);
            }
            self.tell(at, Happening::Reminded(Note::plain("cost-waived")));
        }
        let user = &mut self.scene.creatures[at];
        for timing in used.timings() {
            // Nothing shows a monster's action, so an attack writes to it only if it is its last.
            let is_shown = timing == Timing::Reaction
                || !user.id.is_monster()
                || !user.creature.conditions.is_empty() && is_barred(user, Barred::AttackingTwice);
            // Further attacks are taken to be those of the same action.
            let is_same_action = timing == Timing::Action
                && used.activity.level.is_none()
                && used.activity.first_attack().is_some()
                && user.creature.has_taken(timing, self.scene.turn_began);
            if is_shown && !is_same_action && self.scene.turn.is_some() {
                user.creature.note_taken(timing, self.scene.turn_began);
            }
        }
    }

    /// Begins its concentration, or else notes that it can be repeated.
    pub(super) fn begin(&mut self, frame: &Frame, used: &Use) -> Result<(), Failure> {
        let Some(at) = frame.you else { return Ok(()) };
        let activity = &used.activity;
        if self.scene.creatures[at].may_have(Topics::moment(Moment::Acting))
            && activity.first_attack().is_none()
            && used.timings().any(|it| matches!(it, Timing::Action | Timing::Reaction))
        {
            self.fire(&frame.for_own_roll(), at, Moment::Acting, None)?;
        }
        if used.is_ongoing {
            if activity.repeats && activity.has_tag(tags::ONLY_ONE) {
                self.end_earlier(
                    frame,
                    used,
                    &[&used.targets[..], used.actor.as_slice()].concat(),
                )?;
            }
            return Ok(());
        }
        if activity.level.is_some() {
            self.fire(&frame.for_own_roll(), at, Moment::Casting, None)?;
        }
        if self.is_countered {
            return Ok(());
        }
        if activity.has_tag(tags::ONLY_ONE) {
            self.end_earlier(frame, used, &[])?;
        }
        let lasts = activity.lasts.is_some() || activity.has_tag(tags::UNTIL_DISPELLED);
        if activity.needs_concentration {
            self.begin_concentration(frame, at, used)?;
        } else if activity.repeats && lasts {
            self.give(&Frame { recipient: at, ..*frame }, &Gift::named(&activity.name))?;
        }
        Ok(())
    }

    /// Ends what earlier uses of an activity gave to any but these.
    fn end_earlier(
        &mut self,
        frame: &Frame,
        used: &Use,
        kept: &[CreatureId],
    ) -> Result<(), Failure> {
        let is_earlier = |key: &str, it: &Condition| {
            kind_of(key) != VANISHED
                && it.source == used.actor
                && it.origin.as_deref() == Some(used.activity.origin())
        };
        for bearer in 0..self.scene.creatures.len() {
            if !kept.contains(&self.scene.creatures[bearer].id) {
                self.remove_where(frame, bearer, is_earlier)?;
            }
        }
        Ok(())
    }

    /// With the tag `one bearer`, a condition that has taken hold ends on whoever had it before.
    fn take_from_others(&mut self, frame: &Frame, gift: &Gift) -> Result<(), Failure> {
        let Some(used) = frame.used else { return Ok(()) };
        if !used.activity.has_tag(tags::ONE_BEARER) || gift.status.is_quiet {
            return Ok(());
        }
        let kind = condition_key(&gift.status.name);
        let is_same = |key: &str, it: &Condition| {
            kind_of(key) == kind
                && it.source == used.actor
                && it.origin.as_deref() == Some(used.activity.origin())
        };
        let held = &self.scene.creatures[frame.recipient].creature.conditions.0;
        if !held.iter().any(|(key, it)| is_same(key, it)) {
            return Ok(());
        }
        for bearer in 0..self.scene.creatures.len() {
            if bearer != frame.recipient {
                self.remove_where(frame, bearer, is_same)?;
            }
        }
        Ok(())
    }

    /// `block` tells the blocks under one step apart.
    pub(super) fn take_steps(
        &mut self,
        frame: &Frame,
        block: usize,
        steps: &[Step],
    ) -> Result<(), Failure> {
        self.take_steps_from(frame, block, 0, steps)
    }

    /// For the rest of a block, whose first step has this index.
    pub(super) fn take_steps_from(
        &mut self,
        frame: &Frame,
        block: usize,
        mut index: usize,
        mut steps: &[Step],
    ) -> Result<(), Failure> {
        while let Some((step, rest)) = steps.split_first() {
            self.steps_left = self.steps_left.checked_sub(1).ok_or(Failure::TooManySteps)?;
            let frame = frame.step(block, index);
            let (damage, after_damage) = split_damage(steps);
            if frame.only.is_some_and(|only| !only.takes(step)) {
                index += 1;
                steps = rest;
            } else if damage.is_empty() || frame.only == Some(Only::ThisSteps) {
                self.take_step(&frame, step)?;
                index += 1;
                steps = rest;
            } else {
                let extras = self.own_extras(&frame, Stat::SaveDamage);
                if let Some(hit) = self.roll_damage(&frame, damage, extras)? {
                    self.hurt(&frame, frame.recipient, &hit, false)?;
                }
                index += damage.len();
                steps = after_damage;
            }
        }
        Ok(())
    }

    fn take_step(&mut self, frame: &Frame, step: &Step) -> Result<(), Failure> {
        let at = frame.recipient;
        match step {
            Step::Attack(attack) => self.attack(frame, attack)?,
            Step::Save(save) => self.save(frame, save)?,
            // It is rolled together with its neighbours, before it gets here.
            Step::Damage(_) => {}
            Step::Heal(amount) => {
                let mut extras = self.own_extras(frame, Stat::Healing);
                extras.extend(self.adjustments(frame, at, frame.opponent(), &[Stat::Healed], None));
                let amounts = [(StepId::default(), amount)];
                let cap = if let Amount::UpToHalf(most) = amount { Some(*most) } else { None };
                let amount = self.roll_amount(frame, Purpose::Healing, &amounts, extras)?.total();
                if let Some(taken) = frame.used.and_then(|used| used.undoes) {
                    self.take_back(at, taken, amount);
                    return Ok(());
                }
                let before = self.scene.creatures[at].creature.vitals.health();
                self.heal(frame, at, amount);
                self.credit(frame, at, frame.you);
                let gained = self.scene.creatures[at].creature.vitals.health() - before;
                self.keep_unused(frame, cap.map_or(amount, f64::from) - gained);
                if gained > 0.0 {
                    self.fire(frame, at, Moment::Healed, frame.opponent())?;
                    self.fire_for_summons(frame, at, Moment::SummonerHealed)?;
                    if let Some(healer) = frame.you.filter(|you| *you != at) {
                        self.fire(frame, healer, Moment::Healing, Some(at))?;
                    }
                }
            }
            Step::Revive(amount) => {
                let amount = self.roll_total(frame, Purpose::Healing, amount)?;
                self.raise(at, amount);
                self.credit(frame, at, frame.you);
            }
            Step::TempHp(amount) => {
                let amount = self.roll_total(frame, Purpose::TempHp, amount)?;
                self.give_temp_hp(frame, at, amount);
            }
            Step::Drain(amount) => {
                if !self.is_kept_off(frame, at, DRAINED, frame.opponent()) {
                    let amount = self.roll_total(frame, Purpose::Drain, amount)?;
                    self.drain(frame, amount)?;
                }
            }
            Step::Tally(amount) => {
                let told = self.outcome.events.len();
                let amount = self.roll_total(frame, Purpose::Chance, amount)?;
                // The count is nothing that the table needs to read.
                self.outcome.events.truncate(told);
                self.spend(at, &turn_key(TALLY, self.scene.turn_began), amount as i64);
            }
            Step::Stabilize => {
                self.scene.creatures[at].creature.vitals.stabilize();
                self.tell(at, Happening::Stabilized);
            }
            Step::ShortRest => self.regain_by_short_rest(at),
            Step::Kill => self.kill(frame)?,
            Step::Give(gift) => {
                self.give(frame, gift)?;
                self.take_from_others(frame, gift)?;
            }
            Step::End(kind, _) if kind == TEMP_HP => self.end_temp_hp(frame),
            Step::End(kind, from) => {
                let giver = from.and_then(|role| frame.id_of(role, self.scene));
                let is_theirs =
                    |it: &Condition| giver.is_none() || it.source.is_none() || it.source == giver;
                // A cure for blindness gets nobody out of the stomach that blinds and restrains them.
                let is_cured = |key: &str, it: &Condition| {
                    kind_of(key) == kind
                        || it.rules.as_ref().is_some_and(|own| own.includes == [kind.as_str()])
                };
                self.remove_where(frame, at, |key, it| is_cured(key, it) && is_theirs(it))?;
            }
            Step::EndFrom(kinds, test) => self.end_from(frame, kinds, test)?,
            Step::Ease(kind) => {
                self.ease(frame, at, kind)?;
                self.tell(at, Happening::Given(kind.clone()));
            }
            Step::Dispel { level, bonus } => self.dispel(frame, *level, *bonus)?,
            Step::Counter => self.is_countered = true,
            Step::CounterUpTo { level, bonus } => self.counter_up_to(frame, *level, *bonus)?,
            Step::Summon(summoned) => self.summon(frame, summoned)?,
            Step::Roll(formula) => {
                let own = Frame { is_shared: false, recipient: self.roller(frame), ..*frame };
                let amount = Amount::from(Formula::clone(formula));
                self.last_roll = self.roll_total(&own, Purpose::Chance, &amount)? as i64;
            }
            Step::EndThis => {
                if let (Some(bearer), Some((key, _))) = (frame.you, frame.condition) {
                    self.remove(frame, bearer, key)?;
                }
            }
            Step::Refill(cost) => {
                let Participant { profile, creature, .. } = &self.scene.creatures[at];
                let lacking = cost.amount.saturating_sub(profile.left(creature, &cost.counter));
                self.spend(at, &cost.counter, -i64::from(lacking));
            }
            Step::Spend(cost) => self.spend(at, &cost.counter, cost.amount.into()),
            Step::Regain(cost) if cost.counter == Timing::Action.word() => {
                let action = turn_key(&cost.counter, self.scene.turn_began);
                self.spend(at, &action, -i64::from(cost.amount));
            }
            Step::Regain(cost) => self.spend(at, &cost.counter, -i64::from(cost.amount)),
            Step::If { test, then, otherwise } => {
                if self.judge().holds(frame, test) {
                    self.take_steps(frame, 0, then)?
                } else {
                    self.take_steps(frame, 1, otherwise)?
                }
            }
            Step::To(role, steps) => self.redirect(frame, *role, steps)?,
            Step::This(modifier) => self.change_answered_roll(frame, modifier),
            Step::Offer(name) => self.offer(frame, name),
            Step::Remind(note) | Step::Leave(note) => {
                self.tell(at, Happening::Reminded(note.clone()))
            }
        }
        Ok(())
    }

    /// Puts healing that had no room back into its pool. For a foe that would tell its HP.
    fn keep_unused(&mut self, frame: &Frame, unused: f64) {
        let (Some(you), Some(used)) = (frame.you, frame.used) else { return };
        let pool = used.activity.tags.iter().find_map(|tag| tag.strip_prefix(tags::HEALS_FROM));
        let Some(pool) = pool else { return };
        let unused = unused as i64;
        if unused < 1 || self.scene.creatures[frame.recipient].is_foe {
            return;
        }
        self.spend(you, pool, -unused);
        let Participant { profile, creature, .. } = &self.scene.creatures[you];
        let values = vec![unused.to_string(), profile.left(creature, pool).to_string()];
        self.tell(you, Happening::Reminded(Note::Known { key: "healing-kept".to_owned(), values }));
    }

    /// Whose a `roll` step is. One that sets a DC belongs to the other side of that contest.
    fn roller(&self, frame: &Frame) -> usize {
        let is_contest = |step: &&Step| matches!(step, Step::Save(it) if it.dc == Dc::Rolled);
        if !frame.used.is_some_and(|used| used.activity.all_steps().iter().any(is_contest)) {
            return frame.recipient;
        }
        let holder = frame.condition.and_then(|(_, it)| self.scene.place_of(it.source?));
        holder.or(frame.you).unwrap_or(frame.recipient)
    }

    pub(super) fn roll_total(
        &mut self,
        frame: &Frame,
        why: Purpose,
        amount: &Amount,
    ) -> Result<f64, Failure> {
        Ok(self.roll_amount(frame, why, &[(StepId::default(), amount)], Vec::new())?.total())
    }

    /// An action that a condition gives is its bearer's, for as long as it has uses.
    fn offer(&mut self, frame: &Frame, name: &str) {
        let recipient = &self.scene.creatures[frame.recipient];
        let Participant { profile, creature, .. } = recipient;
        let user = match recipient.given_action(name) {
            None if frame.condition.is_none()
                && frame.used.is_none()
                && frame.you.is_some_and(|you| self.scene.creatures[you].is_away()) =>
            {
                return;
            }
            None => frame.you.unwrap_or(frame.recipient),
            Some(given) if profile.afford(creature, &[given], self.scene.turn_began).is_ok() => {
                frame.recipient
            }
            Some(_) => return,
        };
        self.tell(user, Happening::Offered(name.to_owned()));
    }

    /// A condition whose source is not known ends too.
    fn end_from(
        &mut self,
        frame: &Frame,
        kinds: &[String],
        test: &Predicate,
    ) -> Result<(), Failure> {
        let at = frame.recipient;
        for (key, condition) in self.scene.creatures[at].creature.conditions.0.clone() {
            let source = condition.source.filter(|it| self.scene.find(*it).is_some());
            if kinds.iter().any(|kind| condition.counts_as(&key, kind))
                && (source.is_none() || self.judge().holds(&Frame { source, ..*frame }, test))
            {
                self.remove(frame, at, &key)?;
            }
        }
        Ok(())
    }

    /// Unless it is `immune to death`.
    fn kill(&mut self, frame: &Frame) -> Result<(), Failure> {
        let at = frame.recipient;
        let wards = |effect: &Effect| matches!(effect, Effect::Immunity(kind) if kind == DEATH);
        let Some(ward) = self.judge().counting(frame, at, frame.opponent(), wards).pop() else {
            self.tell(at, Happening::Killed);
            return self.change_vitals(frame, at, |vitals| vitals.kill());
        };
        self.use_up(at, ward.spends.as_ref());
        self.tell(at, Happening::Prevented(ward.cause));
        Ok(())
    }

    fn redirect(&mut self, frame: &Frame, role: Role, steps: &[Step]) -> Result<(), Failure> {
        let Some(recipient) = frame.place_of(role, self.scene) else { return Ok(()) };
        self.take_steps(&Frame { recipient, is_shared: false, ..*frame }, 0, steps)
    }

    /// Below 0 it gives uses back.
    pub(super) fn spend(&mut self, at: usize, counter: &str, amount: i64) {
        let Participant { creature, profile, .. } = &mut self.scene.creatures[at];
        let counter = profile.own_key(counter);
        let spent = i64::from(creature.spent(counter)) + amount;
        creature.set_spent(counter, u32::try_from(spent).unwrap_or_default());
    }
}
