//! `/character import` and `/character export`.

use super::view::{self, ONE};
use super::{editing, stored};
use crate::framework::{
    Args, Call, Command, CommandResult, Context, Control, FromFile, Optional, Required, Uploaded,
    control, refuse,
};
use crate::health::Keep;
use crate::i18n::{Message, Text, fold, msg};
use crate::ids::{CreatureId, RequestId};
use crate::records::{self, Dealing, Holder, NotLoaded, PendingImport};
use crate::reply::{Button, Delivery, File, Line, Reply};
use crate::rules::creature::Creature;
use crate::rules::homebrew::spelling;
use crate::rules::import::{self, Imported};
use crate::rules::purse::Goods;
use crate::rules::sheet::Sheet;
use crate::table::controls::Guard;
use crate::table::input::who;
use crate::table::offers;
use crate::table::state::purses::Ledger;
use crate::table::state::{access, characters};
use crate::table::view::imports;

enum CharacterFile {
    Sheet(Box<Result<Imported, Message>>),
    /// Entries in the rule format, for the character that the member plays.
    Rules(String),
}

impl FromFile for CharacterFile {
    fn parse(bytes: &[u8]) -> Self {
        match import::text(bytes) {
            Ok(text) if spelling::is_rules(&text) => Self::Rules(text.into_owned()),
            _ => Self::Sheet(import::read(bytes).into()),
        }
    }
}

const FILE: Required<Uploaded<CharacterFile>> =
    Optional::new("file", "option-character-file").required();

pub const IMPORT: Command = Command {
    path: "character import",
    params: &[FILE.0],
    examples: &["/character import file:korga.json"],
    run: preview,
};

pub const EXPORT: Command = Command {
    path: "character export",
    params: &[ONE.0],
    examples: &["/character export"],
    run: export,
};

control! {
    pub struct ConfirmImport("import", "button-confirm", Good) { request: RequestId }
}

/// One of the caller's characters that a file is a new version of.
struct Update {
    id: CreatureId,
    before: Sheet,
    after: Sheet,
}

/// The caller's character that has this name, or else the one that had it before it was renamed.
fn namesake(cx: &mut Context, name: &str) -> Result<Option<CreatureId>, NotLoaded> {
    let own = characters::list(cx, cx.me())?;
    let name = fold(name);
    cx.prefetch_sheets(own.iter().map(|it| it.id))?;
    if let Some(same) = own.iter().rfind(|it| fold(&it.name) == name) {
        return Ok(Some(same.id));
    }
    for target in &own {
        let former = cx.sheet(target.id)?.and_then(|sheet| sheet.corrections.former_name);
        if former.is_some_and(|former| fold(&former) == name) {
            return Ok(Some(target.id));
        }
    }
    Ok(None)
}

fn update(cx: &mut Context, file: &Sheet, is_export: bool) -> Result<Option<Update>, NotLoaded> {
    let Some(id) = namesake(cx, &file.name)? else { return Ok(None) };
    let stored = cx.sheet(id)?.unwrap_or_default();
    let before = stored::current(cx, id)?;
    let mut after = file.clone().with_corrections_of(&stored);
    if is_export {
        after.note_edited_entries(&stored);
    } else {
        after.keep_edited_entries(&stored);
    }
    // What `/hp` has added or taken away since is a correction too.
    for (list, was, now) in [
        (&mut after.defenses.resist, &stored.defenses.resist, &before.defenses.resist),
        (&mut after.defenses.vulnerable, &stored.defenses.vulnerable, &before.defenses.vulnerable),
        (&mut after.defenses.immune, &stored.defenses.immune, &before.defenses.immune),
    ] {
        list.retain(|kind| now.contains(kind) || !was.contains(kind));
        list.extend(now.difference(was).cloned());
    }
    Ok(Some(Update { id, before, after }))
}

/// What is said of a character whose edition is not the table's, and the GM's way to change that.
struct Mismatch {
    line: Text,
    switch: Button,
    /// Nobody has set the table's edition.
    is_undecided: bool,
}

impl Mismatch {
    fn of(cx: &mut Context, sheet: &Sheet) -> Result<Option<Self>, NotLoaded> {
        let table = cx.table_edition()?;
        if sheet.level.is_none() || sheet.edition == table {
            return Ok(None);
        }
        let own = sheet.edition.year();
        let name = view::name(sheet);
        let line = msg!("import-other-edition", name = name, own = own, table = table.year());
        let place = cx.place();
        let of_channel = cx.store.read(&records::table(place.scope), |it| it.of_channel(place))?;
        let mut call = Call::new("table").with("edition", own);
        if of_channel.edition.is_some() || of_channel.gm.is_some() || of_channel.role.is_some() {
            call = call.with("here", true);
        }
        let switch = offers::button(Guard::Always, call, msg!("button-switch-edition", year = own));
        let of_server = cx.store.read(&records::table(place.scope), |it| it.server.edition)?;
        let is_undecided = of_channel.edition.or(of_server).is_none();
        Ok(Some(Self { line: Text::from("⚠️ ").then(line), switch, is_undecided }))
    }
}

/// What becomes of a file's coins and potions, if it has any. `id` is `None` for a new character.
fn belongings(
    cx: &mut Context,
    id: Option<CreatureId>,
    goods: &Goods,
) -> Result<Option<Line>, NotLoaded> {
    if goods.is_empty() {
        return Ok(None);
    }
    if let Some(id) = id
        && cx.purse(Holder::Character(id))?.is_imported
    {
        return Ok(Some(Line::aside(msg!("loot-import-kept"))));
    }
    Ok(Some(Line::aside(msg!("loot-import", goods = goods.text()))))
}

fn preview(cx: &mut Context, args: &Args) -> CommandResult {
    let Imported { sheet, left_out, is_export, goods } = match &*args.file(&FILE)? {
        CharacterFile::Sheet(read) => Result::clone(read)?,
        CharacterFile::Rules(text) => {
            let target = cx.my_character()?;
            return editing::change(cx, target, |sheet| sheet.with_rules(text));
        }
    };
    let update = update(cx, &sheet, is_export)?;
    let shown = update.as_ref().map_or(&sheet, |update| &update.after);
    let mut creature = match &update {
        Some(update) => cx.record(update.id)?.creature,
        None => Creature::default(),
    };
    creature.vitals.set_max_health(shown.max_hp.into(), Keep::Damage);
    let mut reply = Reply::default().lines(view::lines(view::name(shown), shown, &creature));
    reply = imports::with_whole_list(
        reply.lines(imports::left_out(&left_out)),
        &left_out,
        cx.request.locale,
    );
    let mismatch = Mismatch::of(cx, shown)?;
    reply = reply.lines(mismatch.as_ref().map(|it| it.line.clone()));
    let switch = if access::is_gm(cx)? { mismatch.map(|it| it.switch) } else { None };
    reply = reply.lines(belongings(cx, update.as_ref().map(|it| it.id), &goods)?);
    reply = match &update {
        None => reply.line(msg!("import-ask-new", name = view::name(shown))),
        Some(Update { before, after, .. }) => {
            let kept = Text::join(after.changes_from(&sheet), " · ");
            let kept = (!kept.is_empty()).then(|| Line::aside(msg!("import-kept", list = kept)));
            let before = Sheet { name: after.name.clone(), ..before.clone() };
            reply
                .lines(kept)
                .line(msg!("import-ask-update", name = view::name(shown)))
                .lines(view::changes(&before, after))
        }
    };
    let owner = cx.me();
    let request = cx.request.id;
    let pending = PendingImport { owner, request, sheet: Box::new(sheet), is_export, goods };
    cx.store.put(&records::pending_import(cx.scope(), owner), pending)?;
    Ok(reply.buttons([ConfirmImport { request }.button()]).buttons(switch).into())
}

pub fn confirm(cx: &mut Context, ConfirmImport { request }: ConfirmImport) -> CommandResult {
    let pending = cx.store.update(&records::pending_import(cx.scope(), cx.me()), std::mem::take)?;
    if pending.request != request || pending.owner != cx.me() {
        return refuse(msg!("import-expired"));
    }
    let (id, sheet, done) = match update(cx, &pending.sheet, pending.is_export)? {
        Some(Update { id, after, .. }) => (id, after, msg!("import-updated")),
        None => (characters::create(cx)?, *pending.sheet, msg!("import-made")),
    };
    let had = cx.sheet(id)?.filter(|it| !it.is_bare()).map(|it| it.edition);
    let undo = stored::save(cx, id, &sheet)?;
    let mut lines = view::lines(cx.label(id)?, &sheet, &cx.record(id)?.creature);
    lines.extend(belongings(cx, Some(id), &pending.goods)?);
    let holder = Holder::Character(id);
    if !pending.goods.is_empty() && !cx.purse(holder)?.is_imported {
        let mut ledger = Ledger::new(Dealing::Import, None);
        ledger.add(cx, holder, &pending.goods)?;
        ledger.finish(cx)?;
    }
    let done = done.with("name", view::name(&sheet));
    let mut reply = Reply::new(Delivery::InPlace).lines(lines).line(done).buttons([undo]);
    match Mismatch::of(cx, &sheet)? {
        Some(Mismatch { switch, .. }) if access::is_gm(cx)? => {
            reply = reply.lines(view::other_edition(cx, &sheet)?).buttons([switch]);
        }
        // The GM does not see a player's import.
        Some(Mismatch { line, switch, is_undecided: true }) if had != Some(sheet.edition) => {
            reply = reply.then(Reply::new(Delivery::Public).line(line).buttons([switch]), None);
        }
        _ => reply = reply.lines(view::other_edition(cx, &sheet)?),
    }
    Ok(reply.into())
}

fn export(cx: &mut Context, args: &Args) -> CommandResult {
    let target = who::actor(cx, args, &ONE)?;
    let sheet = Sheet { name: target.name.clone(), ..stored::need(cx, &target)? };
    let mut bytes = serde_json::to_vec_pretty(&sheet).unwrap_or_default();
    bytes.push(b'\n');
    let about = msg!("character-exported", name = target.label());
    let file = File {
        name: "character.json",
        bytes,
        description: about.clone().into(),
        as_text: String::new(),
    };
    Ok(Reply { file: Some(file), ..Reply::private(about) }.into())
}
