//! What still waits of a resolution that is too old to be resolved again.

use crate::framework::Context;
use crate::i18n::msg;
use crate::ids::CreatureId;
use crate::records::Resolution;
use crate::reply::Line;
use crate::rules::model::{Activity, Step};
use crate::rules::resolver::{Answers, Deed, Question, Use};

/// A new resolution that has only the targets who are still waited for. They keep their places in
/// the list, so an area keeps the damage that was rolled. `None` unless the old one is a single
/// use.
pub fn of(cx: &Context, old: &Resolution) -> Option<Resolution> {
    let [Deed::Use(used)] = &old.deeds[..] else { return None };
    let mut used = Use { costs: Vec::new(), takes: None, is_ongoing: true, ..used.clone() };
    for target in &mut used.targets {
        if old.questions.iter().all(|it| it.creature() != *target) {
            *target = CreatureId::NOBODY;
        }
    }
    // What came before a save has been done.
    if let Some(&Question::Roll { test, .. }) = old.questions.first()
        && !matches!(used.activity.steps.first(), Some(Step::Save(_)))
    {
        let is_it = |step: &&Step| matches!(step, Step::Save(save) if Some(save.test) == test);
        let steps = vec![used.activity.all_steps().into_iter().find(is_it)?.clone()];
        used.activity = Activity { steps, ..Activity::clone(&used.activity) }.into();
    }
    let Answers { rolls, unwilling, .. } = old.answers.clone();
    Some(Resolution {
        id: cx.request.id,
        author: old.author,
        began: cx.now,
        actor: old.actor,
        title: old.title.clone(),
        notes: vec![Line::aside(msg!("resolution-continued"))],
        deeds: vec![Deed::Use(used)],
        answers: Answers { rolls, unwilling, ..Answers::default() },
        notified: old.notified.clone(),
        is_change: true,
        ..Resolution::default()
    })
}
