//! What creatures can use in answer to a roll: reactions, features, spells and Legendary Resistance.

use crate::framework::{Call, Context, Control, Short, Stop};
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::records::{NotLoaded, Resolution};
use crate::reply::Button;
use crate::rules::action::Timing;
use crate::rules::answering::{Made, ac_bonus, leads_on, modifiers};
use crate::rules::book::{Page, Spellbook};
use crate::rules::caster::Caster;
use crate::rules::effects;
use crate::rules::format::Word as _;
use crate::rules::model::{Activity, Cost, Occasion, Step, tags};
use crate::rules::resolver::{
    Amendment, Answered, Deed, Event, Happening, Participant, Roll, RollKind, Scene, Use,
    hindrance, is_answer_to,
};
use crate::rules::terms::condition_key;
use crate::table::controls::Answer;
use crate::table::input::choice;
use crate::table::state::scene::Run;
use crate::table::{display, offers};

const MAX_BUTTONS: usize = 5;

/// An amendment as a menu offers it. Its key and its value are released, and must not change.
pub struct Choice {
    pub amendment: Amendment,
    /// Of those with one key, a roll takes one.
    pub(super) key: String,
    pub value: String,
    pub name: Text,
    pub detail: Text,
    /// It takes a slot of this level, and none is left.
    pub(super) lacks_slot: Option<u8>,
    /// Its user's sheet does not have it.
    is_unlisted: bool,
}

impl Choice {
    pub(super) fn new(amendment: Amendment, key: &str, name: impl Into<Text>) -> Self {
        Self {
            amendment,
            key: key.to_owned(),
            value: key.to_owned(),
            name: name.into(),
            detail: Text::default(),
            lacks_slot: None,
            is_unlisted: false,
        }
    }

    pub(super) fn detailed(self, detail: impl Into<Text>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    /// An activity that is used in answer to a roll on `target`.
    pub fn reaction(mut used: Use, target: CreatureId, slot: Option<u8>) -> Self {
        let activity = used.activity.clone();
        let picked = used.choice.clone();
        let name = &activity.name;
        let shown = display::action(name);
        used.targets =
            Vec::from_iter(if activity.is_on_self() { used.actor } else { Some(target) });
        let amendment = Amendment::React(Box::new(used));
        match (activity.answers, slot, picked) {
            // A hit takes one spell, of whichever level.
            (Some(Occasion::Hitting), Some(level), _) => {
                let label = msg!("amend-smite", spell = shown, level = level);
                Self { value: format!("{name} {level}"), ..Self::new(amendment, "smite", label) }
            }
            (.., Some(picked)) => {
                let label = Text::join([shown, choice::label(&picked)], ": ");
                Self { value: format!("{name} {picked}"), ..Self::new(amendment, name, label) }
            }
            // It stands beside the smites that take a slot.
            (Some(Occasion::Hitting), ..)
                if activity.timing == Timing::Bonus && activity.limit.is_some() =>
            {
                let label = msg!("amend-no-slot", name = shown);
                Self { value: name.clone(), ..Self::new(amendment, name, label) }
            }
            _ => {
                let key = if activity.has_tag(tags::ANY_SLOT) { "smite" } else { name };
                let changes: Vec<_> = modifiers(&activity).into_iter().cloned().collect();
                Self { value: name.clone(), ..Self::new(amendment, key, shown) }
                    .detailed(effects::list(&changes))
            }
        }
    }

    pub fn is_used(&self, record: &Resolution, roll: usize) -> bool {
        record.is_amended_by(roll, &self.key)
    }

    pub fn as_use(&self) -> Option<&Use> {
        if let Amendment::React(used) = &self.amendment { Some(used) } else { None }
    }
}

/// A roll that has been made.
pub struct Answerable<'r> {
    pub record: &'r Resolution,
    pub run: &'r Run,
    pub event: &'r Event,
    pub roll: &'r Roll,
}

impl Answerable<'_> {
    /// What called for it.
    pub fn used(&self) -> Option<&Use> {
        self.record.deeds.get(self.event.deed).and_then(Deed::as_use)
    }

    /// Its target, if it is an attack, and its roller.
    fn parties(&self) -> Vec<CreatureId> {
        let mut parties = vec![self.event.creature, self.roll.roller];
        parties.dedup();
        parties
    }

    /// Its parties, and all others in the fight.
    pub fn present(&self, cx: &mut Context) -> Result<Vec<CreatureId>, NotLoaded> {
        let mut all = self.parties();
        let fighters = cx.read_fight(|fight| Some(fight.creatures().collect::<Vec<_>>()))?;
        for id in fighters.unwrap_or_default() {
            if !all.contains(&id) {
                all.push(id);
            }
        }
        cx.prefetch_with_sheets(&all)?;
        Ok(all)
    }

    /// Its parties, and those who have something for another's roll.
    fn answerers(&self, cx: &mut Context) -> Result<Vec<CreatureId>, NotLoaded> {
        let mut all = self.parties();
        all.retain(|id| self.run.scene.find(*id).is_some());
        if cx.is_hidden(self.roll.roller)? {
            return Ok(all);
        }
        let mut others = bystanders(cx)?;
        if self.roll.is_hit() {
            others.extend(guardians(cx)?);
        }
        for id in others {
            if !all.contains(&id) {
                all.push(id);
            }
        }
        Ok(all)
    }

    fn made(&self) -> Made<'_> {
        let Run { scene, outcome, .. } = self.run;
        Made { scene, outcome, event: self.event, roll: self.roll, used: self.used() }
    }

    pub fn can_be_answered(&self, cx: &mut Context) -> Result<bool, Stop> {
        for id in self.answerers(cx)? {
            if !self.open_to(cx, id)?.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// What a creature has left that fits it.
    pub fn open_to(&self, cx: &mut Context, id: CreatureId) -> Result<Vec<Choice>, Stop> {
        let answerer = cx.answerer(self.run, id)?;
        let mut found = Vec::new();
        for (occasion, other) in self.made().occasions(&answerer) {
            let mut fitting = self.features(&answerer, occasion, other);
            fitting.extend(self.spells(cx, &answerer, occasion, other)?);
            if fitting.is_empty() {
                continue;
            }
            let scene = self.scene_with(&answerer);
            let answered =
                Answered { roll: self.roll, used: self.used(), answers: &self.run.answers };
            fitting.retain(|choice| {
                let fits = |used: &Use| {
                    is_answer_to(&scene, id, other, &used.activity, &answered)
                        && !self.is_pointless(used)
                        && !self.is_second_of_its_kind(used)
                };
                !choice.is_used(self.record, self.roll.answer) && choice.as_use().is_some_and(fits)
            });
            found.extend(fitting);
        }
        // A menu may have to leave out the last.
        found.sort_by_key(|it| it.as_use().is_some_and(|used| used.choice.is_some()));
        Ok(found)
    }

    /// As it was before the roll.
    fn scene_with(&self, answerer: &Participant) -> Scene {
        let mut scene = self.run.scene_before();
        if scene.find(answerer.id).is_none() {
            scene.creatures.push(answerer.clone());
        }
        scene
    }

    /// What is counted by the turn is counted by the roll's, which may have passed.
    fn costs(&self, answerer: &Participant, activity: &Activity) -> Option<Vec<Cost>> {
        let turn = self.run.scene.turn_began;
        if let Some(then) = self.run.after(answerer.id) {
            answerer.profile.afford(then, &[activity], turn).ok()?;
        }
        answerer.profile.afford(&answerer.creature, &[activity], turn).ok()
    }

    fn features(
        &self,
        answerer: &Participant,
        occasion: Occasion,
        other: CreatureId,
    ) -> Vec<Choice> {
        let mut found = Vec::new();
        for usable in answerer.usable() {
            if usable.activity.answers != Some(occasion) || usable.activity.only_casts() {
                continue;
            }
            let choices = usable.activity.choices.iter();
            let mut ways: Vec<_> =
                choices.filter_map(|it| answerer.choosing(&usable, Some(it), None).ok()).collect();
            if ways.is_empty() {
                ways.push(usable);
            }
            for way in ways {
                if let Some(costs) = self.costs(answerer, &way.activity) {
                    found.push(Choice::reaction(
                        Use { costs, ..answerer.using(&way) },
                        other,
                        None,
                    ));
                }
            }
        }
        found
    }

    fn spells(
        &self,
        cx: &mut Context,
        answerer: &Participant,
        occasion: Occasion,
        other: CreatureId,
    ) -> Result<Vec<Choice>, NotLoaded> {
        let profile = &answerer.profile;
        let spellbook = cx.spellbook()?.and(profile.own_spells());
        let known = profile.known_spells(&spellbook);
        let mut pages = known.clone();
        let casts = profile.activities().iter().flat_map(|it| &it.casts);
        pages.extend(casts.filter_map(|cast| spellbook.spell(&cast.spell)));
        // A character's sheet may not list its spells.
        if !answerer.id.is_monster() || profile.is_blank() {
            pages.extend(spellbook.for_anyone());
        }
        pages.retain(|page| page.activity().answers == Some(occasion));
        pages.sort_by_key(|page| page.name());
        pages.dedup_by_key(|page| page.name());

        let mut found = Vec::new();
        for page in pages {
            let caster = Caster::answering(cx, answerer)?;
            let by_action = self.cast_by_action(&caster, answerer, page, other);
            if by_action.is_some()
                || answerer.id.is_monster() && caster.slots().is_empty() && !profile.is_blank()
            {
                found.extend(by_action.or_else(|| cast_innately(&caster, page, other)));
                continue;
            }
            let least = page.activity().level.unwrap_or_default();
            if let Some(used) = caster.for_free(page) {
                found.push(Choice::reaction(used, other, Some(least)));
                if occasion != Occasion::Hitting {
                    continue;
                }
            }
            let mut levels = caster.levels_left(least);
            let lacks_slot = (levels.is_empty() && !caster.slots().is_empty()).then_some(least);
            if occasion != Occasion::Hitting {
                levels = vec![levels.first().copied().unwrap_or(least)];
            }
            let is_unlisted = known.iter().all(|it| it.name() != page.name());
            for level in levels {
                let Ok(mut used) = caster.casting(page, level, None) else { continue };
                used.costs.extend(caster.slot_for(level).map(|slots| slots.cost()));
                found.push(Choice {
                    lacks_slot,
                    is_unlisted,
                    ..Choice::reaction(used, other, Some(level))
                });
            }
        }
        Ok(found)
    }

    /// With no slot, at the cost of a monster's action that casts it.
    fn cast_by_action(
        &self,
        caster: &Caster,
        answerer: &Participant,
        page: &Page,
        other: CreatureId,
    ) -> Option<Choice> {
        if !answerer.id.is_monster() {
            return None;
        }
        let (activity, cast) = casting_action(answerer, page)?;
        let mut used = caster.casting(page, cast.unwrap_or_default(), None).ok()?;
        used.costs = self.costs(answerer, activity)?;
        match caster.daily_uses(page.name()) {
            Some(daily) if !daily.is_left => return None,
            Some(daily) => used.costs.push(daily.cost),
            None => {}
        }
        Some(Choice::reaction(used, other, None))
    }

    /// A second bonus action or reaction on one roll, as a smite with a slot on top of the free one.
    fn is_second_of_its_kind(&self, used: &Use) -> bool {
        let timing = used.activity.timing;
        let is_alike = |it: &Use| it.actor == used.actor && it.activity.timing == timing;
        let mut made = self.run.answers.rolls[self.roll.answer].amendments.iter();
        matches!(timing, Timing::Bonus | Timing::Reaction)
            && made.any(|it| matches!(it, Amendment::React(earlier) if is_alike(earlier)))
    }

    /// It has all that this would give it, or this raises an AC that a natural 20 ignores.
    fn is_pointless(&self, used: &Use) -> bool {
        let activity = &used.activity;
        let user = used.actor.and_then(|id| self.run.scene.find(id));
        let has = |step: &Step| match (step, user) {
            (Step::Give(gift), Some(user)) => user.has(&condition_key(&gift.status.name)),
            _ => false,
        };
        activity.is_on_self() && activity.steps.iter().all(has)
            || self.roll.is_sure_hit() && ac_bonus(activity).is_some() && !leads_on(activity)
    }

    /// A failed save that brought only conditions to which its roller is immune.
    fn is_harmless_failure(&self) -> bool {
        let events = self.run.outcome.events.iter();
        let own = events.filter(|it| it.deed == self.event.deed && it.creature == self.roll.roller);
        let later = own.skip_while(|it| !std::ptr::eq(*it, self.event)).skip(1);
        let mut effects = later.filter(|it| !matches!(it.what, Happening::Guessed(_))).peekable();
        self.roll.success == Some(false)
            && effects.peek().is_some()
            && effects.all(|it| matches!(it.what, Happening::Immune { .. }))
    }

    /// Whether it could change what came of the roll, and its user is free to use it.
    pub fn is_useful(&self, answerer: &Participant, choice: &Choice) -> bool {
        let Some(used) = choice.as_use() else { return false };
        let activity = &used.activity;
        let is_target_down = self.run.after(self.event.creature).is_some_and(|it| it.is_down());
        let would_matter = match (ac_bonus(activity), self.roll.ac) {
            (Some(bonus), Some(ac)) => self.roll.total < ac + bonus || leads_on(activity),
            _ if activity.answers == Some(Occasion::Hitting) => !is_target_down,
            _ if self.is_harmless_failure() => false,
            _ if self.roll.success.is_some() => true,
            // With no DC, only its roller knows whether it was enough.
            _ => self.roll.kind != RollKind::Attack && self.roll.roller == answerer.id,
        };
        let timing = activity.timing;
        would_matter
            && choice.lacks_slot.is_none()
            && (timing == Timing::Action
                || !answerer.creature.has_taken(timing, self.run.scene.turn_began))
            && hindrance(&self.scene_with(answerer), answerer.id, activity, &used.targets).is_none()
    }
}

/// The fight's characters whose sheets can answer a roll that they have no part in.
fn bystanders(cx: &mut Context) -> Result<Vec<CreatureId>, NotLoaded> {
    let fighters = cx.read_fight(|fight| Some(fight.creatures().collect::<Vec<_>>()))?;
    let mut characters = fighters.unwrap_or_default();
    characters.retain(|id| !id.is_monster());
    cx.prefetch_sheets(characters.iter().copied())?;
    let mut found = Vec::new();
    for id in characters {
        let profile = cx.stored_profile(id)?;
        let mut occasions = profile.activities().iter().filter_map(|it| it.answers);
        if occasions
            .any(|it| matches!(it, Occasion::AllyFails | Occasion::AllyHit | Occasion::FoeSucceeds))
        {
            found.push(id);
        }
    }
    Ok(found)
}

/// The fight's monsters that can answer a hit on another.
fn guardians(cx: &mut Context) -> Result<Vec<CreatureId>, NotLoaded> {
    let fighters = cx.read_fight(|fight| Some(fight.creatures().collect::<Vec<_>>()))?;
    let mut monsters = fighters.unwrap_or_default();
    monsters.retain(|id| id.is_monster());
    cx.prefetch_sheets(monsters.iter().copied())?;
    let mut found = Vec::new();
    for id in monsters {
        // Reading all of every sheet's actions would slow each hit.
        if cx.stored_profile(id)?.traits.rules.contains(Occasion::AllyHit.word()) {
            found.push(id);
        }
    }
    Ok(found)
}

/// Whether anything could change a creature's death save once it is rolled.
pub fn reach_death_save(cx: &mut Context, id: CreatureId) -> Result<bool, NotLoaded> {
    let own = cx.participant(id)?.usable();
    let mut occasions = own.iter().filter_map(|it| it.activity.answers);
    if occasions.any(|it| matches!(it, Occasion::FailingSave | Occasion::FailingRoll)) {
        return Ok(true);
    }
    let mut scene = cx.scene(&[id], cx.request.id)?;
    cx.add_auras(&mut scene)?;
    Ok(scene.auras.iter().chain(&bystanders(cx)?).any(|other| *other != id))
}

/// All that a creature could ever use in answer to a roll. A caster whose sheet lists no spells is
/// taken to have the reactions that anyone may cast.
pub fn all_of(answerer: &Participant, spellbook: &Spellbook, has_slots: bool) -> Vec<Activity> {
    let mut all: Vec<_> =
        answerer.usable().iter().map(|it| Activity::clone(&it.activity)).collect();
    let known = answerer.profile.known_spells(spellbook);
    all.extend(known.iter().map(|page| Activity::clone(page.activity())));
    if has_slots && answerer.profile.sheet().spells.is_empty() {
        let spells = spellbook.for_anyone().map(|page| Activity::clone(page.activity()));
        all.extend(spells.filter(|it| it.timing == Timing::Reaction));
    }
    all.retain(|it| {
        it.answers.is_some_and(|it| it != Occasion::SpellCast) && it.choices.is_empty()
    });
    all.sort_by(|one, other| one.name.cmp(&other.name));
    all.dedup_by(|one, other| one.name == other.name);
    all
}

/// The action that casts a spell, and the level that it names.
fn casting_action<'p>(caster: &'p Participant, page: &Page) -> Option<(&'p Activity, Option<u8>)> {
    caster.profile.activities().iter().find_map(|activity| {
        let cast = activity.casts.iter().find(|it| it.spell == page.name())?;
        Some((&**activity, cast.level))
    })
}

/// For a monster whose stat block only lists the spell.
fn cast_innately(caster: &Caster, page: &Page, other: CreatureId) -> Option<Choice> {
    let is_cast_by_action = caster
        .profile
        .activities()
        .iter()
        .flat_map(|it| &it.casts)
        .any(|it| it.spell == page.name());
    let daily = caster.daily_uses(page.name());
    if is_cast_by_action || daily.as_ref().is_some_and(|it| !it.is_left) {
        return None;
    }
    let mut used = caster.casting(page, 0, None).ok()?;
    used.costs.extend(daily.map(|it| it.cost));
    Some(Choice::reaction(used, other, None))
}

/// For an answer with a choice, which it asks for.
fn asking_button(cx: &mut Context, id: CreatureId, name: &str) -> Result<Button, NotLoaded> {
    let call = Call::new("act").with("what", name).with("as", cx.handle(id)?);
    Ok(offers::button(cx.guard()?, call, display::action(name).then("…")))
}

/// For the answers that would change a result: each once, for the first roll that it fits.
pub fn buttons(cx: &mut Context, record: &Resolution, run: &Run) -> Result<Vec<Button>, Stop> {
    let resolution = Short(record.id.0);
    let mut offered: Vec<(CreatureId, String, Button)> = Vec::new();
    for (event, roll) in run.outcome.rolls() {
        let answerable = Answerable { record, run, event, roll };
        for id in answerable.answerers(cx)? {
            if offered.len() >= MAX_BUTTONS || cx.is_hidden(id)? {
                continue;
            }
            for choice in answerable.open_to(cx, id)? {
                let is_new = offered.iter().all(|(by, key, _)| *by != id || *key != choice.key);
                if is_new
                    && !choice.is_unlisted
                    && answerable.is_useful(&cx.answerer(run, id)?, &choice)
                {
                    let button = match choice.as_use().filter(|used| used.choice.is_some()) {
                        Some(used) => asking_button(cx, id, &used.activity.name)?,
                        None => Answer { resolution, roll: roll.answer, value: choice.value }
                            .button()
                            .labelled(choice.name),
                    };
                    offered.push((id, choice.key, button));
                }
            }
        }
    }
    let mut buttons = Vec::new();
    for (id, key, button) in offered.iter().take(MAX_BUTTONS) {
        let mut button = button.clone();
        if offered.iter().any(|(by, other, _)| by != id && other == key) {
            button.label.push_after(" · ", cx.label(*id)?);
        }
        buttons.push(button);
    }
    Ok(buttons)
}
