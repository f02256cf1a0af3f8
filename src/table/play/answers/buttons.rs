//! The buttons for the answers that would change a result.

use super::{Answerable, Choice};
use crate::framework::{Call, Context, Control, Short, Stop};
use crate::ids::CreatureId;
use crate::records::{NotLoaded, Resolution};
use crate::reply::Button;
use crate::table::controls::Answer;
use crate::table::state::scene::Run;
use crate::table::{display, offers};

const MAX_BUTTONS: usize = 5;

struct Offered {
    by: CreatureId,
    /// That of its [`Choice`].
    key: String,
    button: Button,
}

/// Each answer is offered once, for the first roll that it fits.
pub fn buttons(cx: &mut Context, record: &Resolution, run: &Run) -> Result<Vec<Button>, Stop> {
    let mut offered: Vec<Offered> = Vec::new();
    for (event, roll) in run.outcome.rolls() {
        let answerable = Answerable { record, run, event, roll };
        for by in answerable.answerers(cx)? {
            if offered.len() >= MAX_BUTTONS || cx.is_hidden(by)? {
                continue;
            }
            for choice in answerable.open_to(cx, by)? {
                let is_new = offered.iter().all(|it| it.by != by || it.key != choice.key);
                if is_new
                    && !choice.is_unlisted
                    && answerable.is_useful(&cx.answerer(run, by)?, &choice)
                {
                    let button = button(cx, &answerable, by, &choice)?;
                    offered.push(Offered { by, key: choice.key, button });
                }
            }
        }
    }

    let mut buttons = Vec::new();
    for one in offered.iter().take(MAX_BUTTONS) {
        let mut button = one.button.clone();
        if offered.iter().any(|other| other.by != one.by && other.key == one.key) {
            button.label.push_after(" · ", cx.label(one.by)?);
        }
        buttons.push(button);
    }
    Ok(buttons)
}

/// An answer that has variants gets one button, which asks for the variant.
fn button(
    cx: &mut Context,
    answerable: &Answerable,
    by: CreatureId,
    choice: &Choice,
) -> Result<Button, NotLoaded> {
    if let Some(used) = choice.as_use()
        && used.choice.is_some()
    {
        let name = &used.activity.name;
        let call = Call::new("act").with("what", name).with("as", cx.handle(by)?);
        return Ok(offers::button(cx.guard()?, call, display::action(name).then("…")));
    }
    let resolution = Short(answerable.record.id.0);
    let answer = Answer { resolution, roll: answerable.roll.answer, value: choice.value.clone() };
    Ok(answer.button().labelled(choice.name.clone()))
}
