//! From what was typed to monsters with their stat blocks.

use super::{MONSTERS, suggesting};
use crate::framework::{Context, Stop, TextRef, refuse};
use crate::i18n::msg;
use crate::records::{NotLoaded, SavedEncounter};
use crate::reply::{Button, Reply};
use crate::rules::encounter::{self, Item, List};
use crate::rules::monsters;
use crate::rules::sheet::Sheet;
use crate::rules::terms::nearest;
use crate::table::input::bestiary;
use crate::table::offers::{self, MAX_OFFERS};
use crate::table::state::{access, collections, own_monsters};

pub struct Encounter {
    /// The name of the saved encounter that this is, or was made from. Empty for any other.
    pub name: String,
    /// With whole names.
    pub list: List,
    /// One for each item of the list.
    sheets: Vec<Sheet>,
}

impl Encounter {
    /// A saved encounter's name, or else a list.
    pub fn typed(cx: &mut Context, typed: &str) -> Result<Self, Stop> {
        let typed = suggesting::without_label(typed);
        if let Some((_, saved)) = collections::find::<SavedEncounter>(cx, &typed)? {
            return Self::listed(cx, saved.name, &saved.monsters);
        }
        if suggesting::ends_in_rating(&typed) {
            let Some(question) = search(cx, &typed)? else {
                return refuse(msg!("encounter-no-such-cr"));
            };
            return Err(question.into());
        }
        match Self::listed(cx, String::new(), &typed) {
            Err(Stop::Refusal(unknown)) if unknown.buttons.is_empty() => {
                let saved = collections::all::<SavedEncounter>(cx, "")?;
                let near = nearest(&typed, saved.iter().map(|it| it.name.as_str()));
                let near = near.map(|name| offer(cx, name.to_owned(), name));
                Err(search(cx, &typed)?.unwrap_or(*unknown).buttons(near).into())
            }
            result => result,
        }
    }

    /// The list that a control was shown with.
    pub fn shown(cx: &mut Context, name: String, list: &TextRef) -> Result<Self, Stop> {
        let list = list.text(cx)?;
        Self::listed(cx, name, &list)
    }

    pub fn listed(cx: &mut Context, name: String, list: &str) -> Result<Self, Stop> {
        let own = own_monsters::names(cx, "")?;
        let typed = List::read(list, &own)?;
        let mut encounter = Self { name, list: List::default(), sheets: Vec::new() };
        for (at, item) in typed.items().iter().enumerate() {
            let srd = monsters::names().map(|name| name as &str);
            let singular =
                encounter::singular(&item.name, own.iter().map(String::as_str).chain(srd));
            let call = cx.call.clone().unwrap_or_else(|| super::showing::call(""));
            let with = |name: &str| call.clone().with(MONSTERS.0.name, renamed(&typed, at, name));
            let sheet = bestiary::find_offering(cx, &singular, msg!("monster-unknown"), with)?;
            // A monster of the other edition is listed with its year, so that the list finds the same
            // stat block when it is read again.
            let edition = bestiary::other_edition(cx, &sheet)?.map(|_| sheet.edition);
            let name = bestiary::as_typed(&singular, &sheet.name);
            let name = monsters::Candidate { name, edition }.to_string();
            encounter.list.add(Item { name, ..item.clone() })?;
            if encounter.list.items().len() > encounter.sheets.len() {
                encounter.sheets.push(sheet);
            }
        }
        Ok(encounter)
    }

    pub fn monsters(&self) -> impl Iterator<Item = (&Item, &Sheet)> {
        self.list.items().iter().zip(&self.sheets)
    }

    pub fn xp(&self) -> u64 {
        self.monsters().filter_map(|(item, sheet)| xp_of(item, sheet)).sum()
    }

    /// How a control refers to a list that its message shows as code.
    pub fn reference(&self) -> TextRef {
        reference(self.list.to_string())
    }
}

/// Asks which monster of a CR or a type is meant, if there are any.
fn search(cx: &mut Context, typed: &str) -> Result<Option<Reply>, NotLoaded> {
    let fitting = suggesting::by_rating(cx, typed)?;
    let offers =
        fitting.iter().take(3 * MAX_OFFERS).map(|(name, list)| offer(cx, name.clone(), list));
    Ok((!fitting.is_empty()).then(|| Reply::private(msg!("encounter-which")).buttons(offers)))
}

fn offer(cx: &Context, label: String, monsters: &str) -> Button {
    offers::button(cx.once(), cx.call_with(MONSTERS.0.name, monsters), label)
}

/// For a control of a message that shows the list as code.
pub fn reference(list: String) -> TextRef {
    if list.contains('`') { TextRef::Inline(list) } else { TextRef::in_message(&list) }
}

/// The XP of all of an item's monsters together.
pub fn xp_of(item: &Item, sheet: &Sheet) -> Option<u64> {
    let each = encounter::worth(sheet, item.placing.is_in_lair)?;
    Some(u64::from(each) * item.count as u64)
}

fn renamed(list: &List, at: usize, name: &str) -> String {
    let mut items = list.items().to_vec();
    items[at].name = name.to_owned();
    written(&items)
}

pub fn written(items: &[Item]) -> String {
    items.iter().map(Item::to_string).collect::<Vec<_>>().join(", ")
}

/// Whoever runs the fight here may plan encounters. Until there is a fight, so may anyone at a
/// table that has named no GM.
pub fn may_plan(cx: &mut Context) -> Result<bool, NotLoaded> {
    let has_fight = cx.read_fight(|_| Some(()))?.is_some();
    Ok(access::runs_here(cx)? || !has_fight && !access::has_named_gm(cx)?)
}
