//! `/hp deathsave`, its button, and `/hp stabilize`.

use crate::dice::RollType;
use crate::framework::{Args, Call, CommandResult, Context, Control, Stop};
use crate::health::DeathSave;
use crate::i18n::{Message, msg};
use crate::ids::CreatureId;
use crate::records::{ChangeKind, NotLoaded, Rules};
use crate::reply::Reply;
use crate::rules::resolver::{Deed, Edit, Happening};
use crate::table::controls::RollDeathSave;
use crate::table::input::options::MODE;
use crate::table::input::who;
use crate::table::play::answers;
use crate::table::play::edit::{self, CreatureEdit};
use crate::table::play::resolving::Resolving;
use crate::table::state::access::{self, Reach};
use crate::table::state::characters::Target;
use crate::table::view::report::Notes;
use crate::table::view::{rolling, rolls};
use crate::table::{display, offers};

pub fn death_save(cx: &mut Context, args: &Args) -> CommandResult {
    let targets = who::targets(cx, args)?;
    roll_saves(cx, &targets, args.get(&MODE).unwrap_or_default())
}

/// A button shown before the last save, as in a double tap, must not roll another.
pub fn press_death_save(cx: &mut Context, pressed: RollDeathSave) -> CommandResult {
    let targets = [cx.target(pressed.creature)?];
    access::authorize(cx, &targets, Reach::Themselves)?;
    let id = targets[0].id;
    let life = cx.record(id)?.creature.vitals.life(cx.mortality(id)?);
    match RollDeathSave::due(id, life) {
        Some(current) if current != pressed => {
            let is_fighting = cx.takes_turns(id)?;
            let refusal =
                if is_fighting { msg!("save-once-a-turn") } else { msg!("save-outdated") };
            Err(Reply::private(refusal).buttons((!is_fighting).then(|| current.button())).into())
        }
        _ => roll_saves(cx, &targets, RollType::Normal),
    }
}

/// Each creature rolls for its own life.
fn roll_saves(cx: &mut Context, targets: &[Target], mode: RollType) -> CommandResult {
    need_fifth_edition(cx)?;
    if let [target] = targets
        && is_dying(cx, target.id)?
        && answers::reach_death_save(cx, target.id)?
    {
        return roll_answerable(cx, target, mode);
    }
    let edit = CreatureEdit::new(ChangeKind::DeathSave, Reach::Themselves);
    let reply = edit.run(cx, targets, |cx, change, target| {
        if !is_dying(cx, target.id)? {
            return edit::skip_or_refuse(target, msg!("unfit-not-dying"));
        }
        let run = change.apply(cx, target.id, Edit::DeathSave(mode))?;
        run.count_luck(cx);
        let mut notes = Notes::default();
        for event in &run.outcome.events {
            match &event.what {
                Happening::Rolled(roll) => {
                    notes.news = rolls::total(roll).map(rolling::bold).into();
                    if mode != RollType::Normal || !roll.effects.is_empty() {
                        notes.open = rolls::test_details(&run.answers, roll);
                    }
                }
                Happening::DeathSave(save) => notes.news.push_after(" ", verdict(*save)),
                _ => {}
            }
        }
        Ok(notes)
    });
    Ok(reply?.into())
}

/// Rolls it as a resolution, so that it can be answered and its guesses corrected.
fn roll_answerable(cx: &mut Context, target: &Target, mode: RollType) -> CommandResult {
    access::authorize(cx, std::slice::from_ref(target), Reach::Themselves)?;
    let kind = ChangeKind::DeathSave;
    let mut resolving = Resolving::new(cx, Some(kind), display::title(kind));
    resolving.record.deeds.push(Deed::Edit(target.id, Edit::DeathSave(mode)));
    Ok(resolving.post(cx)?.into())
}

fn verdict(save: DeathSave) -> Message {
    match save {
        DeathSave::NaturalOne => msg!("save-natural-one"),
        DeathSave::Failure => msg!("roll-failure"),
        DeathSave::Success => msg!("roll-success"),
        DeathSave::NaturalTwenty => msg!("save-natural-twenty"),
    }
}

fn is_dying(cx: &mut Context, id: CreatureId) -> Result<bool, NotLoaded> {
    Ok(cx.creature(id)?.vitals.is_dying(cx.mortality(id)?))
}

pub fn stabilize(cx: &mut Context, args: &Args) -> CommandResult {
    need_fifth_edition(cx)?;
    let targets = who::targets(cx, args)?;
    let edit = CreatureEdit::new(ChangeKind::Stabilize, Reach::Anyone);
    let reply = edit.run(cx, &targets, |cx, change, target| {
        if !is_dying(cx, target.id)? {
            return edit::skip_or_refuse(target, msg!("unfit-not-dying"));
        }
        edit::make(cx, change, target.id, Edit::Stabilize)
    });
    Ok(reply?.into())
}

fn need_fifth_edition(cx: &mut Context) -> Result<(), Stop> {
    if cx.rules()? == Rules::FifthEdition {
        return Ok(());
    }
    let call = Call::new("table").with("rules", "5e");
    let offer =
        access::is_server_gm(cx)?.then(|| offers::button(cx.once(), call, msg!("button-use-5e")));
    Err(Reply::private(msg!("save-needs-5e")).buttons(offer).into())
}
