//! `/character edit`.

use super::view::{self, ONE};
use super::{choosing, stored};
use crate::framework::{Args, Command, CommandResult, Context, Optional, Required, refuse};
use crate::i18n::{Message, Text, msg};
use crate::records::{ChangeKind, NotLoaded};
use crate::reply::Choice;
use crate::rules::character::Stat;
use crate::rules::sheet::{MAX_LEVEL, Sheet};
use crate::table::display::unslashed;
use crate::table::input::{suggest, who};
use crate::table::play::edit::CreatureEdit;
use crate::table::play::news;
use crate::table::state::access::Reach;
use crate::table::state::characters::Target;
use crate::table::view::levels::new_level;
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
        "/character edit rules trait Keen Edge; attack crit 19",
    ],
    run: edit,
};

fn edit(cx: &mut Context, args: &Args) -> CommandResult {
    let target = who::actor(cx, args, &ONE)?;
    let typed = args.required(&WHAT);
    change(cx, target, |sheet| sheet.edited(&typed))
}

pub fn change(
    cx: &mut Context,
    target: Target,
    make: impl FnOnce(&Sheet) -> Result<Sheet, Message>,
) -> CommandResult {
    let before = stored::current(cx, target.id)?;
    let after = make(&before)?;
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
    // The small print would only say that a sheet changed, so the list of changes replaces it.
    reply.lines.truncate(1);
    let choices = choosing::buttons(target.id, &before, &after);
    reply.buttons.splice(..0, choices);
    let written = written(&before, &after);
    let has_new_xp = after.traits.xp != before.traits.xp;
    reply = reply.lines(view::changes(&Sheet { name, ..before }, &after));
    if has_new_xp && let Some((news, button)) = new_level(target.id, cx.label(target.id)?, &after) {
        reply = reply.line(news);
        reply.buttons.insert(0, button);
    }
    Ok(reply.lines(written).lines(news::of_features(cx, target.id)?).into())
}

/// The entries of its rules that have come, changed or gone.
fn written(before: &Sheet, after: &Sheet) -> Vec<Message> {
    let new = after.rules_beyond(before);
    let mut gone = before.rules_beyond(after);
    gone.retain(|name| !new.contains(name));
    let mut lines = Vec::new();
    for (line, names) in [(msg!("own-rules-written"), new), (msg!("own-rules-removed"), gone)] {
        if !names.is_empty() {
            lines.push(line.with("list", Text::join(names.into_iter().map(unslashed), ", ")));
        }
    }
    lines
}

/// What was typed comes first, and then the changes that fit the last item of its list.
fn suggest_changes(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    let sheet = stored::for_suggestions(cx)?.map(|(sheet, _)| sheet).unwrap_or_default();
    let (listed, last) = suggest::split_last(typed);
    let mut changes = numbers_to_change(&sheet);
    if !last.trim().is_empty() {
        changes.extend(sheet.typed_choices());
    }
    if sheet.level.is_some() {
        changes.push(format!("edition {}", sheet.edition.other()).into());
    }
    let mut choices = vec![Choice::verbatim(typed)];
    for change in changes {
        let change = change.plain(cx.request.locale);
        if suggest::matches(&change, last) {
            choices.push(Choice::verbatim(&format!("{listed}{change}")));
        }
    }
    Ok(choices)
}

/// The next level, and each of a sheet's numbers as it is now.
fn numbers_to_change(sheet: &Sheet) -> Vec<Text> {
    let mut changes = Vec::new();
    if let Some(level) = sheet.level
        && level < MAX_LEVEL
    {
        changes.push(Text::from(msg!("sheet-level")).then(" ").then(level + 1));
    }
    if !sheet.is_bare() {
        let stats = Stat::all().filter(|stat| !matches!(stat, Stat::Slots(_) | Stat::PactSlots));
        changes.extend(stats.filter_map(|stat| view::stat(sheet, stat)));
    }
    changes
}
