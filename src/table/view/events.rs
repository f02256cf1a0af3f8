//! What happened to one creature, for the small print of its line. [`Notes`] keeps apart what only
//! those who know its numbers may read.

use super::report::Notes;
use super::{rolling, rolls, status};
use crate::health::{DamageStep, Wound};
use crate::i18n::{Message, Text, msg};
use crate::ids::CreatureId;
use crate::rules::action::Repeat;
use crate::rules::creature::{CONCENTRATING, Condition, kind_of};
use crate::rules::format::Word;
use crate::rules::model::Note;
use crate::rules::resolver::{Cause, Guess, Happening, MAX_CONDITIONS, RollKind};
use crate::rules::sheet::{Ability, Test};
use crate::rules::terms::{self, CONDITIONS, DAMAGE_TYPES};
use crate::rules::{book, effects};
use crate::table::display::{self, points, remarked};
use crate::table::state::change;
use crate::table::state::scene::Run;

/// The notes of an edit. They include its rolls, which have no lines of their own.
pub fn of_edit(run: &Run, id: CreatureId) -> Notes {
    let mut notes = Notes::default();
    let mut trigger = None;
    for event in run.outcome.events.iter().filter(|event| event.creature == id) {
        let mut more = effect(run, id, &event.what);
        match &event.what {
            Happening::Triggered(cause) => trigger = Some(cause),
            Happening::Rolled(roll) if roll.kind != RollKind::DeathSave => {
                more.open = rolls::test_icon(roll).trim_end().into();
                let total = rolls::total(roll).map(rolling::bold);
                let details = rolls::test_details(&run.answers, roll);
                more.numbers = Text::join([total.into(), details], " ");
            }
            Happening::Amount(roll) => more.numbers = rolls::amount(roll),
            Happening::Reminded(it) => more.open = Text::from("📌 ").then(note(it)),
            Happening::Guessed(at) => more.open = guess(&run.answers.guesses[*at]).into(),
            Happening::Offered(name) => {
                trigger.take_if(|cause| cause.name == *name);
                more.open = msg!("rule-now-use", name = display::action(name)).into()
            }
            _ => {}
        }
        if !more.open.is_empty() || !more.news.is_empty() {
            more.open = Text::join([trigger.take().map(status::cause).into(), more.open], " ");
        }
        notes.absorb(more);
    }
    with_immunities(run, id, notes)
}

/// The notes of the other creatures to whom an edit has brought damage, a condition or a reminder.
pub fn of_others(run: &Run, id: CreatureId) -> Vec<(CreatureId, Notes)> {
    let is_news = |other: CreatureId, what: &Happening| match what {
        Happening::Hurt { .. } | Happening::Reminded(_) => true,
        Happening::Given(_) => !effect(run, other, what).news.is_empty(),
        _ => false,
    };
    let has_news = |other: &CreatureId| {
        run.outcome.events.iter().any(|it| it.creature == *other && is_news(*other, &it.what))
    };
    let others = run.scene.creatures.iter().map(|it| it.id).filter(|other| *other != id);
    others.filter(has_news).map(|other| (other, of_edit(run, other))).collect()
}

/// Adds a note for a monster's GM about the damage types that did nothing to it.
pub fn with_immunities(run: &Run, id: CreatureId, mut notes: Notes) -> Notes {
    let cancelled = status::immunity(&change::cancelled(run, id));
    notes.for_gm = Text::join([cancelled.into(), notes.for_gm], " · ");
    notes
}

/// What an event did to its creature. Nothing for one that did nothing to it, such as a roll.
pub fn effect(run: &Run, id: CreatureId, what: &Happening) -> Notes {
    let mut notes = Notes::default();
    match what {
        Happening::Hurt { wound, defenses, concentration_dc, .. } => {
            let dc = Text::from(concentration_dc.map(|dc| msg!("damage-concentration", dc = dc)));
            notes.numbers = Text::join([steps(wound, defenses), dc.clone()], " · ");
            // Whether a monster has to save would tell whether it took any damage.
            if id.is_monster() || concentration_dc.is_some() {
                notes.concentration = Some(run.scene.change);
            }
            if concentration_dc.is_some() && !id.is_monster() {
                notes.condition = Some(CONCENTRATING.to_owned());
            }
            notes.for_gm = dc;
        }
        Happening::TempHp { had } if *had > 0.0 => {
            notes.numbers = msg!("temp-higher-stays", had = points(*had)).into();
        }
        Happening::CalledByTrait { test, dc } => {
            let dc = dc.map(|dc| msg!("resolution-dc", dc = dc));
            notes.open = Text::join([test.name(), dc.into()], " · ");
        }
        Happening::Unaffected => notes.open = msg!("resolution-unaffected").into(),
        Happening::BeyondPool => notes.open = msg!("resolution-beyond-pool").into(),
        Happening::Countered => notes.news = msg!("resolution-countered").into(),
        Happening::Fumbled => notes.news = msg!("resolution-fumbled").into(),
        Happening::NothingToDispel => notes.open = msg!("resolution-nothing-to-dispel").into(),
        Happening::Summoned(Repeat { name, count }) => {
            notes.news =
                msg!("resolution-summoned", name = terms::show(name), count = *count).into();
        }
        Happening::BeyondHealing => notes.open = msg!("resolution-beyond-healing").into(),
        Happening::Prevented(cause) => {
            notes.open = msg!("resolution-prevented", condition = status::cause(cause)).into();
        }
        Happening::Given(key) => {
            if let Some(condition) = run.after(id).and_then(|it| it.conditions.0.get(key)) {
                notes = given(run, id, kind_of(key), condition);
            }
        }
        Happening::Immune { kind, cause } => {
            let condition = status::cause(&Cause {
                name: kind.clone(),
                kind: kind.clone(),
                ..Cause::default()
            });
            let immune = Text::from(msg!("effect-immunity", condition = condition));
            match cause {
                Some(cause) => notes.open = remarked(immune, [status::cause(cause)]),
                None => {
                    notes.numbers = immune.clone();
                    notes.for_gm = immune;
                }
            }
        }
        Happening::TooManyConditions => {
            notes.open = msg!("resolution-too-many-conditions", most = MAX_CONDITIONS).into();
        }
        _ => {}
    }
    notes
}

fn given(run: &Run, id: CreatureId, kind: &str, condition: &Condition) -> Notes {
    if condition.is_quiet(kind) {
        return Notes::default();
    }
    let of_book = book::condition(condition.edition, kind).map(|status| &status.modifiers[..]);
    let first = condition.effect.as_ref().map(|own| &own.0[..]).or(of_book);
    let more = condition.rules.as_ref().map(|status| &status.modifiers[..]);
    let listed = Text::join(first.into_iter().chain(more).map(effects::list), ", ");

    let has_turn = run.scene.turn.iter().flatten().any(|acting| *acting == id);
    let counts_now = has_turn && condition.counts_turns_of.is_none() && condition.source.is_none();
    let ending = match condition.rounds {
        _ if !counts_now => None,
        Some(1) if condition.counts_at_start => Some(msg!("condition-ends-next-start")),
        Some(1) => Some(msg!("condition-ends-this-turn")),
        Some(_) if !condition.counts_at_start => Some(msg!("condition-counts-this-turn")),
        _ => None,
    };
    let is_immune =
        run.scene.find(id).is_some_and(|it| it.profile.condition_immunities.contains(kind));
    Notes {
        news: status::condition(kind, condition),
        open: Text::join([listed, ending.into()], " · "),
        for_gm: is_immune.then(|| msg!("condition-immune")).into(),
        condition: Some(kind.to_owned()),
        ..Notes::default()
    }
}

/// `saved: 13 · resistant: 6 · 4 taken by temp HP`
fn steps(wound: &Wound, defenses: &[Cause]) -> Text {
    let mut parts = Vec::new();
    for portion in &wound.portions {
        for &(step, left) in &portion.steps {
            let name = Text::from(match step {
                DamageStep::Saved => msg!("step-saved"),
                DamageStep::Immune => msg!("step-immune"),
                DamageStep::Resistant => msg!("step-resistant"),
                DamageStep::Vulnerable => msg!("step-vulnerable"),
            });
            let mut why = Text::default();
            if wound.portions.len() > 1 {
                why.push(portion.kind.as_ref().map(display::damage_type));
            }
            if step != DamageStep::Saved {
                why.push_after(", ", Text::join(defenses.iter().map(status::cause), ", "));
            }
            parts.push(msg!("status-line", name = remarked(name, [why]), state = points(left)));
        }
    }
    let loss = wound.loss;
    if loss.from_temp > 0.0 {
        parts.push(msg!("damage-from-temp", amount = points(loss.from_temp)));
    }
    parts.extend(loss.carried_over.map(|it| msg!("damage-carried-over", amount = points(it))));
    if loss.failures > 0 {
        parts.push(msg!("damage-failures", count = loss.failures));
    }
    if loss.kills_outright {
        parts.push(msg!("damage-massive"));
    }
    Text::join(parts, " · ")
}

/// What the table has to do. A value that is a word of the game is put in the reader's language.
pub fn note(note: &Note) -> Text {
    let (key, values) = match note {
        Note::Own(words) => return display::unslashed(words).into(),
        Note::Known { key, values } => (key, values),
    };
    let word = |value: &String| {
        let save = Ability::read(value).map(|ability| Test::Save(ability).name());
        let term = DAMAGE_TYPES.display(value).or_else(|| CONDITIONS.display(value));
        save.or(term).unwrap_or_else(|| value.clone().into())
    };
    let mut message = Message::new(format!("note-{key}"));
    for (name, value) in ["a", "b", "c"].into_iter().zip(values) {
        message = message.with(name, word(value));
    }
    message.into()
}

/// `within 5 feet`
pub fn guess(guess: &Guess) -> Message {
    let answer = if guess.is_true { "yes" } else { "no" };
    Message::new(format!("fact-{}-{answer}", guess.fact.word().replace(' ', "-")))
}
