//! What a condition or a trait does, worded from its modifiers and triggers.

use super::outline::Phrase;
use super::predicates::Voice;
use super::steps::{Wording, leave};
use super::words::{self, either, fixed, length, word};
use crate::i18n::{Text, msg};
use crate::rules::book;
use crate::rules::format::{EntryKind, Word as _};
use crate::rules::lookup::CORE_CONDITIONS;
use crate::rules::model::{
    Adjustment, Clause, Counts, Edge, Effect, Ends, Escape, Gift, Modifier, Role, Stat, Status,
};
use crate::rules::sheet::{Skill, Test};
use crate::rules::terms::condition_key;
use crate::table::display::remarked;

impl Wording<'_> {
    pub fn gift(&mut self, gift: &Gift, voice: Voice) -> Vec<Phrase> {
        let key = condition_key(&gift.status.name);
        let mut under = self.explain(&key);
        under.extend(self.status(&gift.status));
        let is_quiet = gift.status.is_quiet
            || book::condition(self.edition, &key).is_some_and(|it| it.is_quiet);
        if is_quiet && under.is_empty() && !self.needed.contains(&key) {
            return Vec::new();
        }
        let heading = remarked(word(&gift.status.name), gift.ends.map(|it| voice.ends(it)));
        vec![Phrase::heading(heading, under)]
    }

    /// What the book has for a condition. Those that every table knows are only named.
    fn explain(&mut self, key: &str) -> Vec<Phrase> {
        let is_core = CORE_CONDITIONS.contains(&key);
        let seen = if is_core { &mut self.mentioned } else { &mut self.explained };
        if seen.iter().any(|it| it == key) {
            return Vec::new();
        }
        seen.push(key.to_owned());
        if is_core {
            return Vec::new();
        }
        let page = book::find(self.edition, EntryKind::Condition, key);
        let status = page.and_then(|page| {
            let first_level =
                book::condition(self.edition, key).and_then(|it| it.first_level).unwrap_or(1);
            page.entry().status(&self.values.clone().with("stacks", first_level)).ok()
        });
        status.map(|status| self.status(&status)).unwrap_or_default()
    }

    pub fn status(&mut self, status: &Status) -> Vec<Phrase> {
        let voice = self.bearer;
        let mut phrases = Vec::new();
        if let Some(level) = status.first_level.filter(|level| *level > 1) {
            phrases.push(Phrase::plain(msg!("card-first-level", level = level)));
        }
        for included in &status.includes {
            phrases.push(Phrase::heading(word(included), self.explain(included)));
        }
        if let Some(form) = &status.form {
            let mind = form.keeps_mind.then(|| msg!("card-own-mind").into());
            let text = msg!("card-form", monster = word(&form.monster));
            phrases.push(Phrase::plain(remarked(text.into(), mind)));
            phrases.extend(form.has_hp.then(|| Phrase::plain(msg!("card-form-own-hp"))));
        }
        phrases.extend(modifiers(&status.modifiers, voice).into_iter().map(Phrase::plain));
        if status.lasts_while_conscious {
            phrases.push(Phrase::plain(msg!("card-aura-while-conscious")));
        } else if status.is_aura {
            phrases.push(Phrase::plain(msg!("card-aura")));
        }
        phrases.extend(status.escape.map(|escape| self.escape(escape)));
        for (role, condition) in &status.ended_by {
            let text = msg!("card-ended-by", who = voice.role(*role), value = word(condition));
            phrases.push(Phrase::plain(text));
        }
        phrases.extend(status.left.iter().map(leave));
        phrases.extend(self.triggers(status));
        phrases.extend(status.actions.iter().map(|action| self.named_activity(action)));
        phrases
    }

    fn escape(&self, escape: Escape) -> Phrase {
        let check = escape.check.map_or_else(|| msg!("card-either-check").into(), |it| it.name());
        let against = match escape.dc {
            Some(dc) => self.dc(dc),
            None => Some(msg!("card-contest", check = Test::Skill(Skill::Athletics).name()).into()),
        };
        Phrase::plain(msg!("card-escape", check = remarked(check, against)))
    }

    /// Moments with the same steps are told together.
    fn triggers(&mut self, status: &Status) -> Vec<Phrase> {
        let voice = self.bearer;
        let mut phrases = Vec::new();
        let triggers = status.triggers.chunk_by(|one, next| {
            one.steps == next.steps
                && one.when == next.when
                && one.is_once_a_turn == next.is_once_a_turn
        });
        for alike in triggers {
            let first = &alike[0];
            let moments = either(alike.iter().map(|it| fixed("card-on", it.on.word())));
            let once = first.is_once_a_turn.then(|| msg!("card-once-a-turn").into());
            let test = first.when.as_ref().map(|test| voice.test(test));
            let text = remarked(moments, once.into_iter().chain(test));
            phrases.extend(self.branch(text, &first.steps, voice));
        }
        phrases
    }
}

impl Voice {
    pub fn modifier(self, modifier: &Modifier) -> Text {
        remarked(effect(modifier), modifier.when.as_ref().map(|test| self.test(test)))
    }

    /// A change to a save that has just been named.
    pub fn edge(self, edge: &Modifier) -> Text {
        let Effect::On(_, _, adjustment) = &edge.effect else { return self.modifier(edge) };
        Text::join([adjustment.text(), edge.when.as_ref().map(|it| self.test(it)).into()], " ")
    }

    fn ends(self, ends: Ends) -> Text {
        let whose = |role| match role {
            Role::Source => self.role(Role::You),
            _ => Self::Bearer.role(Role::You),
        };
        match ends {
            Ends::After(rounds) => length(rounds),
            Ends::NextTurn(role, Edge::Start) => msg!("card-until-start", who = whose(role)).into(),
            Ends::NextTurn(role, Edge::End) => msg!("card-until-end", who = whose(role)).into(),
            Ends::ThisTurn => msg!("card-this-turn").into(),
            Ends::WhenRemoved => Text::default(),
        }
    }
}

/// Modifiers with the same test share a phrase.
fn modifiers(all: &[Modifier], voice: Voice) -> Vec<Text> {
    let mut texts = Vec::new();
    for alike in all.chunk_by(|one, next| one.when == next.when) {
        if let [only] = alike
            && let Some(effect) = for_chosen_ability(only)
        {
            let text = remarked(effect, [msg!("card-chosen-ability").into()]);
            if !texts.contains(&text) {
                texts.push(text);
            }
            continue;
        }
        let effects = effects(alike);
        match &alike[0].when {
            Some(test) if !effects.is_empty() => {
                texts.push(remarked(Text::join(effects, ", "), [voice.test(test)]));
            }
            _ => texts.extend(effects),
        }
    }
    texts
}

/// Its effect without the ability, if it counts only where that ability was chosen.
fn for_chosen_ability(modifier: &Modifier) -> Option<Text> {
    let Effect::On(Some(ability), stat, change) = &modifier.effect else { return None };
    let is_chosen = modifier.when.as_ref()?.0 == [[Clause::Choosing(ability.key().to_owned())]];
    is_chosen.then(|| Modifier::from(Effect::On(None, *stat, change.clone())).text())
}

/// Defenses of one kind share a phrase: `resist acid, cold and fire`.
fn effects(modifiers: &[Modifier]) -> Vec<Text> {
    let defense = |modifier: &Modifier| match &modifier.effect {
        Effect::Defense(defense, Some(kind)) if modifier.counts == Counts::Always => {
            Some((*defense, word(&kind.0)))
        }
        _ => None,
    };
    let alike = modifiers.chunk_by(|one, next| {
        defense(one).zip(defense(next)).is_some_and(|(one, next)| one.0 == next.0)
    });
    let texts = alike.map(|alike| {
        let further = alike[1..].iter().filter_map(defense).map(|(_, kind)| kind);
        words::all([effect(&alike[0])].into_iter().chain(further))
    });
    texts.filter(|text| !text.is_empty()).collect()
}

/// A modifier in the words of a roll's reply, unless those would be unclear with no roll to look
/// at.
fn effect(modifier: &Modifier) -> Text {
    let text = match &modifier.effect {
        Effect::On(None, Stat::Attacked, change) if modifier.counts == Counts::Next => {
            msg!("card-next-attacked", change = change.text())
        }
        Effect::On(.., Adjustment::Bonus(term)) if term.number() == Some(0) => {
            return Text::default();
        }
        _ if modifier.counts != Counts::Always => return modifier.text(),
        Effect::On(None, Stat::Attacked, change) => msg!("card-attacked", change = change.text()),
        Effect::On(None, Stat::Damaged, change) => msg!("card-damaged", change = change.text()),
        Effect::Immunity(condition) => msg!("card-immune", condition = word(condition)),
        _ => return modifier.text(),
    };
    text.into()
}
