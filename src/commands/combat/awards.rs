//! Awarding the XP of a fight that has ended, and taking the level that it brings.

use crate::commands::FEATURES;
use crate::framework::{Call, CommandResult, Context, Control, Stop, control, refuse};
use crate::i18n::{Message, Text, msg};
use crate::ids::{Place, RequestId};
use crate::records::{self, ChangeKind, Press, PressKind, Spoils};
use crate::reply::{Entry, Line, Menu, Reply};
use crate::rules::encounter;
use crate::rules::tally::Foe;
use crate::table::controls::LevelUp;
use crate::table::display;
use crate::table::state::change::Change;
use crate::table::state::{access, characters};
use crate::table::view::levels::new_level;

/// With the characters' menu and the buttons, this many menus of foes fill a message.
const MAX_FOE_MENUS: usize = 3;
/// Four rows, which leaves one for Undo.
const MAX_LEVEL_BUTTONS: usize = 20;

control! {
    pub struct AwardXp("award", "button-award-xp", Good) { fight: RequestId }
    /// Opens the menus that say who counts.
    pub struct CountXp("count-xp", "button-count-xp", Quiet) { fight: RequestId }
    /// Page 0 has the characters, and the others have the foes. Picks are places on the page.
    pub struct Overrule("counted", "menu-counted-foes", Quiet) { fight: RequestId, page: usize }
}

/// The spoils of a fight. It refuses unless the caller ran that fight, and it is still over.
fn own_spoils(cx: &mut Context, fight: RequestId) -> Result<Spoils, Stop> {
    let spoils = cx.store.get(&records::spoils(cx.scope(), fight))?;
    let channel = spoils.channel.ok_or_else(|| msg!("award-gone"))?;
    let is_here = [cx.place().channel, cx.place().home().channel].contains(&channel);
    if spoils.gm != Some(cx.me()) && !(is_here && access::is_gm(cx)?) {
        return refuse(msg!("denied-award"));
    }
    let running = records::fight(Place::new(cx.scope(), channel));
    if cx.store.read(&running, |it| it.as_ref().is_some_and(|it| it.id == fight))? {
        return refuse(msg!("award-fight-is-back"));
    }
    Ok(spoils)
}

pub fn award(cx: &mut Context, AwardXp { fight }: AwardXp) -> CommandResult {
    let mut spoils = own_spoils(cx, fight)?;
    let share = spoils.share();
    if share == 0 {
        let cause = if spoils.awards.is_empty() { msg!("award-none") } else { msg!("award-given") };
        return refuse(cause);
    }
    let sharers = spoils.sharers();
    cx.prefetch_with_sheets(&sharers)?;
    let mut change = Change::new(cx, ChangeKind::Xp);
    change.press = Some(Press { roll: fight, kind: PressKind::Award });
    let mut reply = Reply::public(msg!("award-heading", xp = share));
    let mut without = Text::default();
    for id in sharers {
        if !characters::exists_since(cx, id, cx.request.id)? {
            continue;
        }
        let name = cx.label(id)?;
        let mut sheet = cx.sheet(id)?.unwrap_or_default();
        let Some(xp) = encounter::earned(&sheet, share) else {
            without.push_after(", ", name);
            continue;
        };
        sheet.traits.xp = Some(xp);
        let mut state = Text::from(msg!("statblock-xp", xp = xp));
        if let Some((news, button)) = new_level(id, name.clone(), &sheet) {
            state.push_after(" · ", news);
            reply.buttons.push(button);
            reply.pings.extend(id.player());
        }
        reply.lines.push(msg!("status-line", name = name, state = state).into());
        change.set_sheet(cx, id, sheet)?;
    }
    let without = (!without.is_empty()).then(|| msg!("award-no-level", names = without));
    if change.touched.is_empty() {
        return refuse(without.unwrap_or_else(|| msg!("award-none")));
    }
    spoils.awards.push((change.id, spoils.due()));
    cx.store.put(&records::spoils(cx.scope(), fight), spoils)?;
    reply.buttons.truncate(MAX_LEVEL_BUTTONS);
    Ok(reply.lines(without.map(Line::aside)).buttons([change.finish(cx)?]).into())
}

pub fn open(cx: &mut Context, CountXp { fight }: CountXp) -> CommandResult {
    let spoils = own_spoils(cx, fight)?;
    panel(cx, fight, &spoils)
}

pub fn overrule(cx: &mut Context, Overrule { fight, page }: Overrule) -> CommandResult {
    let mut spoils = own_spoils(cx, fight)?;
    let picked = cx.picked();
    let is_picked = |at: usize| picked.contains(&at.to_string());
    match page.checked_sub(1) {
        None => {
            let listed = spoils.characters.iter_mut().take(Menu::MAX_ENTRIES);
            for (at, character) in listed.enumerate() {
                character.has_share = is_picked(at);
            }
        }
        Some(page) => {
            let listed = spoils.foes.chunks_mut(Menu::MAX_ENTRIES).nth(page).into_iter().flatten();
            for (at, foe) in listed.enumerate() {
                foe.is_defeated = is_picked(at);
            }
        }
    }
    cx.store.put(&records::spoils(cx.scope(), fight), spoils.clone())?;
    panel(cx, fight, &spoils)
}

fn panel(cx: &mut Context, fight: RequestId, spoils: &Spoils) -> CommandResult {
    let menu = |page, prompt: Message, entries: Vec<Entry>| Menu {
        prompt: prompt.into(),
        ..Overrule { fight, page }.menu(entries).picking(0, usize::MAX)
    };
    let mut menus = Vec::new();
    for (foes, page) in spoils.foes.chunks(Menu::MAX_ENTRIES).zip(1..=MAX_FOE_MENUS) {
        let entries = foes.iter().enumerate().map(|(at, foe)| {
            let hidden = foe.is_hidden.then(|| msg!("encounter-hidden"));
            let xp = Some(msg!("statblock-xp", xp = foe.total_xp()));
            let detail = Text::join([xp, hidden], " · ");
            Entry {
                detail,
                is_picked: foe.is_defeated,
                ..Entry::new(foe_name(foe), at.to_string())
            }
        });
        menus.push(menu(page, msg!("menu-counted-foes"), entries.collect()));
    }
    cx.prefetch(spoils.characters.iter().map(|it| it.id))?;
    let mut entries = Vec::new();
    for (at, it) in spoils.characters.iter().enumerate() {
        entries.push(Entry {
            is_picked: it.has_share,
            ..Entry::new(cx.label(it.id)?, at.to_string())
        });
    }
    menus.push(menu(0, msg!("menu-sharers"), entries));
    let award = (spoils.share() > 0).then(|| AwardXp { fight }.button());
    let reply = Reply::default().lines(xp_lines(spoils)).line(Line::aside(msg!("award-hint")));
    Ok(reply.menus(menus).buttons(award).step().into())
}

pub fn xp_lines(spoils: &Spoils) -> Vec<Line> {
    let mut total = Text::from("⭐ ").then(msg!("statblock-xp", xp = spoils.xp()));
    if spoils.sharers().len() > 1 && spoils.share() > 0 {
        total.push_after(" · ", msg!("award-each", xp = spoils.share()));
    }
    let awarded = spoils.awarded();
    let awarded = (awarded > 0).then(|| Line::aside(msg!("award-so-far", xp = awarded)));
    [total.into()].into_iter().chain(awarded).collect()
}

pub fn foe_name(foe: &Foe) -> Text {
    let shown = |name| Text::from(display::unslashed(&display::shorten(name, 32)));
    if foe.count > 1 { shown(foe.kind()).then(" ×").then(foe.count) } else { shown(&foe.name) }
}

/// Goes by the XP that the character has now, so that an old button neither lowers a level nor
/// gives one twice.
pub fn level_up(cx: &mut Context, LevelUp { character }: LevelUp) -> CommandResult {
    let name = cx.label(character)?;
    if character.is_monster() || !access::controls(cx, character)? {
        return refuse(msg!("denied-creature", name = name));
    }
    let sheet = cx.sheet(character)?.unwrap_or_default();
    let level = encounter::level_at(sheet.traits.xp.unwrap_or_default());
    if sheet.level.is_none_or(|has| has >= level) {
        return refuse(msg!("award-no-new-level", name = name));
    }
    let edit = Call::new("character edit").with("what", format!("level {level}"));
    edit.with("who", cx.handle(character)?).run(&FEATURES, cx)
}
