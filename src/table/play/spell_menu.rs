//! A caster's spells as the entries of a menu.

use std::cmp::Reverse;

use crate::framework::{Call, Context, Field};
use crate::i18n::{Text, msg};
use crate::records::{ChangeKind, NotLoaded};
use crate::reply::Entry;
use crate::rules::action::Timing;
use crate::rules::book::Page;
use crate::rules::caster::Caster;
use crate::rules::creature::CONCENTRATING;
use crate::rules::model::{Activity, Automation, Note, Occasion, Step};
use crate::table::display;
use crate::table::input::who::{AS, WHO};
use crate::table::view::{counters, rolls};

/// The most spells besides those in effect and the recent ones. It leaves room for a sheet's
/// actions, and for those that anyone has.
const MAX_LISTED: usize = 9;
const MAX_RECENT: usize = 2;

/// The spells in the menu of a turn.
#[derive(Default)]
pub struct SpellMenu {
    /// The spells that the caster has in effect, and those that it last cast.
    pub first: Vec<Entry>,
    pub others: Vec<Entry>,
    /// The entry that opens a menu of all its spells.
    pub more: Option<Entry>,
    /// The names of the spells that an entry casts anew.
    castable: Vec<String>,
}

impl SpellMenu {
    pub fn of(cx: &mut Context, caster: &Caster) -> Result<Self, NotLoaded> {
        let handle = cx.handle(caster.id)?;
        let mut menu = Self::default();
        let mut shown = Vec::new();
        let in_effect = caster.in_effect(cx)?;
        for spell in &in_effect {
            let name = spell.page.name();
            let label = Text::from("🔁 ").then(display::action(name));
            let again = Entry::new(label, casting(name, &handle).write());
            menu.first.push(Entry { detail: msg!("spell-ongoing").into(), ..again });
            shown.push(name);
        }
        if let Some((held, _)) = caster.held()
            && !shown.contains(&held.name())
        {
            let call =
                Call::new("condition remove").with("name", CONCENTRATING).with(WHO.0.name, &handle);
            let label = msg!("spell-stop", spell = display::action(held.name()));
            menu.first.push(Entry::new(label, call.write()));
            shown.push(held.name());
        }
        let is_open = |page: &Page, shown: &[&str]| {
            !shown.contains(&page.name())
                && is_for_a_turn(page.activity())
                && caster.can_pay(page)
                && !caster.is_only_legendary(page)
        };
        let known = caster.known_spells();
        if known.is_empty() && caster.slots().is_empty() {
            return Ok(menu);
        }
        for page in recent(cx, caster)? {
            if is_open(page, &shown) {
                menu.first.push(entry(caster, page, &handle));
                menu.castable.push(page.name().to_owned());
                shown.push(page.name());
            }
        }

        let listed = pick(known.iter().copied().filter(|page| is_open(page, &shown)).collect());
        shown.extend(listed.iter().map(|page| page.name()));
        menu.castable.extend(listed.iter().map(|page| page.name().to_owned()));
        menu.others = listed.into_iter().map(|page| entry(caster, page, &handle)).collect();
        if known.iter().any(|page| !shown.contains(&page.name())) {
            menu.more = Some(Entry::new(msg!("spell-more"), casting("", &handle).write()));
        }
        Ok(menu)
    }

    pub fn casts(&self, spell: &str) -> bool {
        self.castable.iter().any(|name| name == spell)
    }
}

/// An entry for each spell that a caster knows, but for those that are cast on a hit.
pub fn all(cx: &mut Context, caster: &Caster) -> Result<Vec<Entry>, NotLoaded> {
    let handle = cx.handle(caster.id)?;
    let mut known = caster.known_spells();
    known.retain(|page| page.activity().answers != Some(Occasion::Hitting));
    Ok(known.into_iter().map(|page| entry(caster, page, &handle)).collect())
}

fn casting(spell: &str, handle: &str) -> Call {
    Call::new("cast").with("spell", spell).with(AS.0.name, handle)
}

/// `Level 3 · 8d6[fire] · concentration`
fn entry(caster: &Caster, page: &Page, handle: &str) -> Entry {
    let spell = page.activity();
    let cheapest = caster.at_least_cost(page);
    let mut level = spell.level;
    let mut timing = spell.timing;
    // A stat block may say that a spell is cast at a higher level, or as a bonus action.
    if let Some(used) = &cheapest
        && caster.id.is_monster()
    {
        level = used.upcast.or(level);
        timing = used.takes.unwrap_or(timing);
    }
    let mut detail = Text::from(match level {
        Some(level @ 1..) => msg!("button-level", level = level),
        _ => msg!("spell-cantrip"),
    });
    if timing != Timing::Action {
        detail.push_after(" · ", counters::timing(timing));
    }
    if let Some(used) = cheapest
        && spell.choices.is_empty()
    {
        detail.push_after(" · ", used.activity.formula().as_deref().map(rolls::with_types));
    }
    detail.push_after(" · ", spell.needs_concentration.then(|| msg!("spell-concentrates")));
    let label = Text::from("✨ ").then(display::action(&spell.name));
    Entry { detail, ..Entry::new(label, casting(&spell.name, handle).write()) }
}

/// Whether a spell is cast in one's own turn, and does something in a fight.
fn is_for_a_turn(spell: &Activity) -> bool {
    let is_only_a_dc =
        |step: &Step| matches!(step, Step::Remind(Note::Known { key, .. }) if key == "save");
    spell.takes.is_none()
        && spell.answers.is_none()
        && spell.timing != Timing::Reaction
        && !spell.steps.iter().all(is_only_a_dc)
}

/// The spells that it has last cast, the latest first.
fn recent<'c>(cx: &mut Context, caster: &'c Caster) -> Result<Vec<&'c Page>, NotLoaded> {
    let mut found: Vec<&Page> = Vec::new();
    let name = cx.name(caster.id)?;
    for change in cx.whole_record(caster.id)?.history.iter().rev() {
        // A history also has what others cast on it.
        let is_own = match &change.monster {
            Some(monster) => *monster == name,
            None => change.by.as_ref().is_some_and(|by| Some(by.id) == caster.id.player()),
        };
        if change.kind == ChangeKind::Spell
            && is_own
            && !change.undone
            && let Some(page) = change.reason.as_deref().and_then(|it| caster.spellbook.spell(it))
            && found.iter().all(|it| it.name() != page.name())
        {
            found.push(page);
        }
    }
    found.truncate(MAX_RECENT);
    Ok(found)
}

/// Picks the likeliest spell of each level, then the next of each, until the menu is full. The
/// result is sorted from the highest level down.
fn pick(mut spells: Vec<&Page>) -> Vec<&Page> {
    spells.sort_by_cached_key(|page| {
        let spell = page.activity();
        (Reverse(spell.level), spell.automation() == Automation::Manual, spell.formula().is_none())
    });
    let levels = spells.chunk_by(|one, next| one.activity().level == next.activity().level);
    let mut ranked: Vec<_> = levels.flat_map(|level| level.iter().copied().enumerate()).collect();
    ranked.sort_by_key(|(rank, page)| (*rank, page.activity().level != Some(0)));
    ranked.truncate(MAX_LISTED);
    ranked.sort_by_key(|(_, page)| Reverse(page.activity().level));
    ranked.into_iter().map(|(_, page)| page).collect()
}
