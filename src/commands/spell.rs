//! `/spell`: a table's own spells.

use crate::framework::{
    Args, Call, Command, CommandResult, Context, Control, Feature, Field, FromFile, Lines,
    MAX_CHOICE_LENGTH, On, Optional, Required, Uploaded, control, refuse,
};
use crate::i18n::{Message, Text, msg};
use crate::ids::RequestId;
use crate::records::{self, MAX_OWN_SPELLS, NotLoaded, PendingSpells};
use crate::reply::{Choice, Delivery, Entry, Line, Menu, Reply};
use crate::rules::book::{self, Page};
use crate::rules::homebrew::{self, OwnSpell, Spells, export};
use crate::rules::terms::excerpt;
use crate::table::controls::{Guard, Pick};
use crate::table::display::unslashed;
use crate::table::input::suggest;
use crate::table::offers;
use crate::table::state::{access, own_spells};
use crate::table::view::card::{self, Card};

pub const FEATURE: Feature =
    Feature { commands: &[IMPORT, LIST, REMOVE], controls: &[&On(confirm)] };

/// A preview lists this many of the sentences that were not read. The card has them all.
const MAX_UNREAD: usize = 10;

const TEXT: Optional<Lines> = Optional::new("text", "option-own-spell-text");
const FILE: Optional<Uploaded<SpellFile>> = Optional::new("file", "option-own-spell-file");
const NAME: Required<String> =
    Optional::new("name", "option-own-spell").suggesting(suggest_own).required();

const IMPORT: Command = Command {
    path: "spell import",
    params: &[TEXT.0, FILE.0],
    examples: &[
        "/spell import text:spell Frost Lash; level 1; save con {dc} half; > damage {3+up}d6[cold]",
    ],
    run: preview,
};

const LIST: Command =
    Command { path: "spell list", params: &[], examples: &["/spell list"], run: list };

const REMOVE: Command = Command {
    path: "spell remove",
    params: &[NAME.0],
    examples: &["/spell remove Frost Lash"],
    run: remove,
};

control! {
    struct ConfirmSpells("spell-import", "button-confirm", Good) { request: RequestId }
}

struct SpellFile(Result<Spells, Message>);

impl FromFile for SpellFile {
    fn parse(bytes: &[u8]) -> Self {
        Self(homebrew::read_spell_file(bytes))
    }
}

fn suggest_own(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    Ok(suggest::names(cx.spellbook()?.own.iter().map(Page::name), typed))
}

fn names<'p>(pages: impl IntoIterator<Item = &'p Page>) -> Text {
    Text::join(pages.into_iter().map(|page| unslashed(page.name())), ", ")
}

fn preview(cx: &mut Context, args: &Args) -> CommandResult {
    access::need_gm(cx)?;
    let Spells { spells, unread } = match (args.get(&TEXT), args.get(&FILE)) {
        (Some(Lines(text)), None) => homebrew::read_spells(&text)?,
        (None, Some(Uploaded(file))) => file.0.clone()?,
        _ => return refuse(msg!("own-spell-text-or-file")),
    };
    let spellbook = cx.spellbook()?;
    let pages = || spells.iter().map(|spell| &spell.page);
    let mut reply = Reply::default().lines(match &spells[..] {
        [only] => Card::of_own_spell(&only.page, spellbook.edition, None).whole(),
        _ => vec![Text::from("✨ ").then(names(pages())).into()],
    });
    if !unread.is_empty() {
        let listed = unread.iter().take(MAX_UNREAD);
        reply = reply
            .line(msg!("own-spell-unread", count = unread.len()))
            .lines(listed.map(|it| Line::aside(Text::from("• ").then(unslashed(&excerpt(it))))));
    }
    let (replacing, new): (Vec<_>, Vec<_>) =
        pages().partition(|page| spellbook.own_spell(page.name()).is_some());
    let shadowing = new.into_iter().filter(|page| book::spell_name(page.name()).is_some());
    for (note, list) in [
        (msg!("own-spell-replaces"), names(replacing)),
        (msg!("own-spell-shadows"), names(shadowing)),
    ] {
        if !list.is_empty() {
            reply = reply.line(note.with("list", list));
        }
    }
    let owner = cx.me();
    let request = cx.request.id;
    let pending = PendingSpells { owner, request, spells };
    cx.store.put(&records::pending_spells(cx.scope(), owner), pending)?;
    Ok(reply.line(msg!("own-spell-ask")).buttons([ConfirmSpells { request }.button()]).into())
}

fn confirm(cx: &mut Context, ConfirmSpells { request }: ConfirmSpells) -> CommandResult {
    access::need_gm(cx)?;
    let pending = cx.store.update(&records::pending_spells(cx.scope(), cx.me()), std::mem::take)?;
    if pending.request != request || pending.owner != cx.me() {
        return refuse(msg!("own-spell-expired"));
    }
    let mut replaced = Vec::new();
    for spell in &pending.spells {
        replaced.extend(own_spells::store(cx, spell.clone())?.filter(|earlier| earlier != spell));
    }
    let list = names(pending.spells.iter().map(|spell| &spell.page));
    let mut reply = Reply::new(Delivery::InPlace)
        .line(msg!("own-spell-saved", list = list))
        .line(Line::aside(msg!("own-spell-how-to-know")));
    if let [only] = &pending.spells[..] {
        let name = only.page.name();
        let removal = Call::new(REMOVE.path).with(NAME.0.name, name);
        reply = reply.buttons([
            card::about(cx.played_by(cx.me())?, name),
            offers::button(cx.once(), removal, msg!("button-remove-spell")),
        ]);
    }
    Ok(with_copy(reply, &replaced).into())
}

/// What is replaced or removed comes back as a file, so that a slip loses nothing.
fn with_copy(reply: Reply, spells: &[OwnSpell]) -> Reply {
    if spells.is_empty() {
        return reply;
    }
    let rules: Vec<_> = spells.iter().map(export::own_spell).collect();
    let file = card::rules_file(names(spells.iter().map(|it| &it.page)), rules.join("\n"));
    Reply { file: Some(file), ..reply.line(Line::aside(msg!("own-spell-copy"))) }
}

fn list(cx: &mut Context, _: &Args) -> CommandResult {
    let mut pages = cx.spellbook()?.own;
    if pages.is_empty() {
        return Ok(Reply::private(msg!("own-spell-none")).into());
    }
    pages.sort_by_key(|page| page.activity().level);
    let mut reply =
        Reply::private(msg!("own-spell-heading", count = pages.len(), most = MAX_OWN_SPELLS));
    for same in pages.chunk_by(|one, other| one.activity().level == other.activity().level) {
        let level = match same[0].activity().level {
            Some(level @ 1..) => msg!("button-level", level = level),
            _ => msg!("spell-cantrip"),
        };
        reply = reply.line(msg!("status-line", name = level, state = names(same)));
    }
    let entry = |page: &Page| {
        Entry::new(unslashed(page.name()), Call::new("lookup").with("name", page.name()).write())
    };
    let mut entries: Vec<_> = pages.iter().map(entry).collect();
    entries.retain(|entry| entry.value.chars().count() <= MAX_CHOICE_LENGTH);
    let menu = |page, entries| Menu {
        prompt: msg!("menu-card-part").into(),
        ..Pick { guard: Guard::Always, page }.menu(entries)
    };
    Ok(reply.menus(offers::pages(&entries, menu)).into())
}

fn remove(cx: &mut Context, args: &Args) -> CommandResult {
    access::need_gm(cx)?;
    let typed = args.required(&NAME);
    let Some(spell) = own_spells::remove(cx, &typed)? else {
        return refuse(msg!("own-spell-not-own", typed = excerpt(&typed)));
    };
    let removed = msg!("own-spell-removed", name = unslashed(spell.page.name()));
    Ok(with_copy(Reply::private(removed), &[spell]).into())
}
