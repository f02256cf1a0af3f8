//! `/character edit`.

use super::view::{self, ONE};
use super::{choosing, stored};
use crate::framework::{Args, Command, CommandResult, Context, Optional, Required, refuse};
use crate::i18n::{Text, msg};
use crate::records::{ChangeKind, NotLoaded};
use crate::reply::Choice;
use crate::rules::character::Stat;
use crate::rules::sheet::{MAX_LEVEL, Sheet};
use crate::table::input::{suggest, who};
use crate::table::play::edit::CreatureEdit;
use crate::table::play::news;
use crate::table::state::access::Reach;
use crate::table::view::report::Notes;

const WHAT: Required<String> =
    Optional::new("what", "option-edit").suggesting(suggest_changes).required();

pub const EDIT: Command = Command {
    path: "character edit",
    params: &[WHAT.0, ONE.0],
    examples: &[
        "/character edit ac 17, dex 16, stealth +9, level 6",
        "/character edit weapon longbow +1, armor chain mail, species halfling",
        "/character edit action Axe +7 1d12+4 slashing",
    ],
    run: edit,
};

fn edit(cx: &mut Context, args: &Args) -> CommandResult {
    let target = who::actor(cx, args, &ONE)?;
    let typed = args.required(&WHAT);
    let before = stored::current(cx, target.id)?;
    let after = before.edited(&typed)?;
    if after == before {
        return refuse(msg!("edit-no-change"));
    }
    let edit = CreatureEdit::new(ChangeKind::Sheet, Reach::Themselves);
    let mut reply = edit.run(cx, std::slice::from_ref(&target), |cx, change, target| {
        stored::put(cx, change, target.id, &after).map(|()| Notes::default())
    })?;
    let name = if before.name.is_empty() && !after.name.is_empty() {
        target.name
    } else {
        before.name.clone()
    };
    // In place of the small print, which would only say that a sheet changed.
    reply.lines.truncate(1);
    let choices = choosing::buttons(target.id, &before, &after);
    reply.buttons.splice(..0, choices);
    let changes = view::changes(&Sheet { name, ..before }, &after);
    Ok(reply.lines(changes).lines(news::of_features(cx, target.id)?).into())
}

/// What was typed, then the next level, and each number as it is now.
fn suggest_changes(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    let sheet = stored::for_suggestions(cx)?.map(|(sheet, _)| sheet).unwrap_or_default();
    let (listed, last) = suggest::split_last(typed);
    let level = sheet.level.filter(|level| *level < MAX_LEVEL);
    let level = level.map(|level| Text::from(msg!("sheet-level")).then(" ").then(level + 1));
    let stats = Stat::all()
        .filter(|stat| !matches!(stat, Stat::Slots(_) | Stat::PactSlots) && !sheet.is_bare());
    let stats = stats
        .filter_map(|stat| Some(stat.name().then(" ").then(stat.written(Some(stat.get(&sheet)?)))));
    let choices = if last.trim().is_empty() { Vec::new() } else { sheet.typed_choices() };
    let edition = sheet.level.map(|_| Text::from(format!("edition {}", sheet.edition.other())));
    let changes = level
        .into_iter()
        .chain(stats)
        .chain(choices)
        .chain(edition)
        .map(|change| change.plain(cx.request.locale));
    let fitting = changes.filter(|change| suggest::matches(change, last));
    let whole = fitting.map(|change| Choice::verbatim(&format!("{listed}{change}")));
    Ok([Choice::verbatim(typed)].into_iter().chain(whole).collect())
}
