//! What an activity's user picks of its `choose` line: one of its words, or a monster.

use super::names;
use crate::framework::{Call, Context, Control, Field};
use crate::i18n::{Locale, Message, Text, msg};
use crate::records::NotLoaded;
use crate::reply::{Entry, Menu, Reply};
use crate::rules::action::{Movement, Size};
use crate::rules::edition::{ByEdition, Edition};
use crate::rules::format::Word as _;
use crate::rules::model::{Activity, rating_value};
use crate::rules::monsters;
use crate::rules::sheet::{Ability, Skill, Test};
use crate::rules::terms::{self, spelling};
use crate::table::controls::Pick;
use crate::table::display;
use crate::table::offers::{self, MAX_OFFERS};

struct Monster {
    name: &'static str,
    creature_type: String,
    rating: String,
    flies: bool,
    swims: bool,
    size: Option<Size>,
}

/// The monsters that can be chosen, the strongest first.
static MONSTERS: ByEdition<Vec<Monster>> = ByEdition::new(|edition| {
    let read = |name| {
        let traits = monsters::find(edition, name)?.traits;
        let flies = traits.other_speeds.contains_key(&Movement::Fly);
        Some(Monster {
            name,
            creature_type: traits.creature_type?,
            rating: traits.cr?,
            flies,
            swims: traits.other_speeds.contains_key(&Movement::Swim),
            size: traits.size,
        })
    };
    let mut all: Vec<_> = monsters::names_of(edition).filter_map(read).collect();
    all.sort_by(|one, other| value(&other.rating).total_cmp(&value(&one.rating)));
    all
});

fn value(rating: &str) -> f64 {
    rating_value(rating).unwrap_or_default()
}

fn monster(edition: Edition, activity: &Activity, choice: &str) -> Option<&'static Monster> {
    activity.chosen_type()?;
    MONSTERS.of(edition).iter().find(|it| it.name == choice)
}

/// All that can be chosen. Monsters are not yet narrowed down by their challenge rating.
pub fn options(edition: Edition, activity: &Activity) -> Vec<&str> {
    let Some(wanted) = activity.chosen_type() else {
        return activity.choices.iter().map(String::as_str).collect();
    };
    let fitting =
        MONSTERS.of(edition).iter().filter(|it| wanted == "creature" || it.creature_type == wanted);
    fitting.map(|it| it.name).collect()
}

/// Whether a tag such as `no undead` or `no huge` rules this monster out.
pub fn is_barred(edition: Edition, activity: &Activity, choice: &str) -> bool {
    monster(edition, activity, choice).is_some_and(|it| {
        let size = it.size.map(|size| size.word());
        let types = activity.either_type();
        let is_of_other_type =
            types.is_some_and(|types| !types.contains(&it.creature_type.as_str()));
        activity.barred_forms().any(|word| word == it.creature_type || Some(word) == size)
            || is_of_other_type
    })
}

/// False for a monster that is barred, is above the challenge rating, or flies or swims where none may.
pub fn is_allowed(edition: Edition, activity: &Activity, choice: &str) -> bool {
    let Some(chosen) = monster(edition, activity, choice) else { return true };
    let moves_wrongly = chosen.flies && activity.has_tag("no fliers")
        || chosen.swims && activity.has_tag("no swimmers");
    let most = activity.challenge.as_deref();
    !moves_wrongly
        && !is_barred(edition, activity, choice)
        && most.is_none_or(|most| value(&chosen.rating) <= value(most))
}

/// Whether the activity lets its user pick this monster.
pub fn is_form_of(edition: Edition, activity: &Activity, name: &str) -> bool {
    activity.chosen_type().is_some()
        && options(edition, activity).contains(&name)
        && is_allowed(edition, activity, name)
}

/// The choice that a text starts with, in any language or by a part of its name, and what follows.
pub fn read<'t>(edition: Edition, activity: &Activity, text: &'t str) -> Option<(String, &'t str)> {
    let options = options(edition, activity);
    let runs = names::runs(text.trim_start());
    for fits in [is_whole_name, names::is_part_of] {
        for (run, rest) in runs.iter().rev() {
            let fitting: Vec<_> = options.iter().filter(|option| fits(run, option)).collect();
            if let [only] = fitting[..] {
                return Some(((*only).to_owned(), rest));
            }
        }
    }
    None
}

/// Refuses a text that names a monster of another type than the form that its user takes.
pub fn check_type(edition: Edition, activity: &Activity, text: &str) -> Result<(), Message> {
    if activity.chosen_type().is_none() || !activity.is_on_self() {
        return Ok(());
    }
    let typed = spelling(text.trim());
    let Some(named) = MONSTERS.of(edition).iter().find(|it| spelling(it.name) == typed) else {
        return Ok(());
    };
    Err(msg!("act-other-type", name = display::action(&activity.name), form = label(named.name)))
}

fn is_whole_name(typed: &str, option: &str) -> bool {
    let mut known = Locale::all().map(|locale| label(option).plain(locale));
    spelling(typed) == spelling(option) || known.any(|it| spelling(&it) == spelling(typed))
}

/// In the reader's language, if it is a word of the game.
pub fn label(choice: &str) -> Text {
    if choice == "push" {
        return msg!("choice-push").into();
    }
    let ability = Ability::ALL.into_iter().find(|it| it.key() == choice).map(Ability::name);
    let skill = Skill::all().find(|it| it.key() == choice).map(|it| Test::Skill(it).name());
    ability.or(skill).unwrap_or_else(|| terms::show(choice))
}

/// The private step that asks for it. `call` gives the command with one choice in it.
pub fn ask(
    cx: &mut Context,
    activity: &Activity,
    title: Text,
    call: impl Fn(&str) -> Call,
) -> Result<Reply, NotLoaded> {
    let guard = cx.guard()?;
    let edition = cx.edition()?;
    let mut options = options(edition, activity);
    options.retain(|option| is_allowed(edition, activity, option));
    let is_type =
        |option: &&str| *option == "normal" || terms::DAMAGE_TYPES.display(option).is_some();
    let question =
        if options.iter().all(is_type) { msg!("spell-choose-type") } else { msg!("spell-choose") };
    let reply = Reply::private(title).line(question).step();
    if options.len() <= 2 * MAX_OFFERS {
        let button = |option: &str| offers::button(guard, call(option), label(option));
        return Ok(reply.buttons(options.into_iter().map(button)));
    }
    let entry = |option: &str| {
        let rating = monster(edition, activity, option)
            .map(|it| msg!("statblock-cr", cr = it.rating.clone()));
        Entry { detail: rating.into(), ..Entry::new(label(option), call(option).write()) }
    };
    let entries: Vec<_> = options.into_iter().map(entry).collect();
    Ok(reply.menus(offers::pages(&entries, |page, entries| Menu {
        prompt: msg!("menu-choice").into(),
        ..Pick { guard, page }.menu(entries)
    })))
}
