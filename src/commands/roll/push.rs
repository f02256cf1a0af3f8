//! The button that pushes another game's roll: Push, or Willpower.

use crate::dice::{self, Faces, Formula, Rolled};
use crate::framework::{CommandResult, Context, Control, Short, control, fits, refuse};
use crate::i18n::{Message, msg};
use crate::ids::RequestId;
use crate::records::{Press, PressKind};
use crate::reply::{Button, Delivery};
use crate::table::input::formula;
use crate::table::state::press_once;

control! {
    pub struct Push("push", "button-push", Main) {
        roll: Short,
        author: Short,
        tries: u32,
        faces: String,
        formula: String
    }
}

/// Rolls, and gives the button if it is one result that can be pushed.
pub fn roll<'f>(
    cx: &mut Context,
    formula: &'f Formula,
    tries: u32,
) -> Result<(Rolled<'f>, Option<Button>), dice::Error> {
    // Whether a blind roll can be pushed would give its result away.
    if !matches!(formula.parts(), [part] if part.is_preset() && part.repeat() == 1)
        || formula.is_blind()
    {
        return Ok((cx.roll(formula)?, None));
    }
    let mut faces = Faces::default();
    let rolled = formula.roll_keeping(&mut faces, &mut cx.dice)?;
    let roll = Short(cx.request.id.0);
    let author = Short(cx.me().0);
    let button = rolled.results()[0].push().and_then(|label| {
        let spellings = [formula.to_string(), formula.without_comments().to_string()];
        let push = |formula| Push { roll, author, tries, faces: faces.to_string(), formula };
        let button = spellings.into_iter().map(|it| push(it).button()).find(|it| fits(&it.id));
        Some(button?.labelled(Message::new(label)))
    });
    Ok((rolled, button))
}

pub fn push(cx: &mut Context, push: Push) -> CommandResult {
    if push.author.0 != cx.me().0 {
        return refuse(msg!("denied-button"));
    }
    let explain = |error| formula::explain(&push.formula, &error);
    let formula = formula::parse_stored(&push.formula).map_err(explain)?.pushed();
    let mut faces: Faces = push.faces.parse().map_err(|_| msg!("outdated-button"))?;
    press_once(cx, Press { roll: RequestId(push.roll.0), kind: PressKind::Push })?;
    let rolled = formula.roll_keeping(&mut faces, &mut cx.dice).map_err(explain)?;
    let name = cx.request.actor.name.clone().into();
    let reply =
        super::show_roll(super::Roller::caller(cx, name, push.tries), &formula, &rolled, |_| None);
    Ok(if reply.delivery == Delivery::Private { reply.step() } else { reply }.into())
}
