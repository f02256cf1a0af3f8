//! What the options of `/cast` say: the spell, what it is cast with, and its targets.

use super::payment::RITUAL;
use super::{SPELL, WITH, choosing, numbers, searching, twinning};
use crate::dice::Formula;
use crate::framework::{Args, Context, Stop};
use crate::i18n::msg;
use crate::reply::Reply;
use crate::rules::book::{Page, Spellbook};
use crate::rules::caster::Caster;
use crate::table::display;
use crate::table::input::who::{self, WHO};

/// After this, the label of a choice in autocomplete tells the slots that are left.
pub const SLOTS_LEFT: &str = " · ";

pub struct Named {
    pub name: String,
    /// `None` for a saved roll that is no spell of the book.
    pub spell: Option<Page>,
    pub choice: Option<String>,
    /// The action of the caster's that casts it.
    pub feature: Option<String>,
    pub is_ritual: bool,
    /// The saved roll of that name, which has the numbers in place of the SRD.
    pub saved: Option<Formula>,
    /// What was typed after the name and the choice.
    pub rest: String,
}

impl Named {
    pub fn new(spellbook: &Spellbook, name: &str, rest: &str) -> Self {
        let mut named = Self {
            name: name.to_owned(),
            spell: spellbook.spell(name).cloned(),
            choice: None,
            feature: None,
            is_ritual: false,
            saved: None,
            rest: rest.to_owned(),
        };
        choosing::take_from_text(spellbook, &mut named);
        named
    }

    /// The text of `spell` that would be read as this.
    pub fn text(&self) -> String {
        let ritual = if self.is_ritual { RITUAL } else { "" };
        let parts = [&self.name, self.choice.as_deref().unwrap_or_default(), ritual, &self.rest];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
    }
}

/// Discord's clients have been known to send a choice's label instead of its value.
pub fn without_label(typed: &str) -> &str {
    typed.split(SLOTS_LEFT).next().unwrap_or(typed)
}

/// The spell, and the targets that `who` or the rest of the text names.
pub fn with_options(
    cx: &mut Context,
    caster: &Caster,
    args: &Args,
) -> Result<(Named, Option<String>), Stop> {
    let typed = args.required(&SPELL);
    let mut named = searching::spell(cx, caster, &typed)?;
    let mut who = args.get(&WHO);
    let takes_keywords = named.saved.as_ref().is_some_and(|saved| saved.parts()[0].has_d20())
        || named.spell.as_ref().is_some_and(|spell| spell.activity().first_attack().is_some());
    if who.is_none() && !named.rest.is_empty() {
        let text = format!(" {}", named.rest);
        let is_start = |_: &mut Context, start: &str| Ok(start.is_empty() || takes_keywords);
        if let Some((keywords, targets)) = who::split_off(cx, &text, is_start)? {
            named.rest = keywords.to_owned();
            cx.call = Some(cx.call_with(SPELL.0.name, named.text()).with(WHO.0.name, targets));
            who = Some(targets.to_owned());
        }
    }
    if !named.rest.is_empty() && !takes_keywords {
        let cause = msg!("attack-leftover", word = display::quote(&named.rest));
        return Err(Reply::private(cause).buttons(searching::respelt(cx, caster, &typed)?).into());
    }
    numbers::refuse_bare_number(cx, &named)?;
    if let Some(with) = args.get(&WITH)
        && !twinning::is_named(caster, &with)
    {
        choosing::take_from_option(cx, caster, &mut named, &with)?;
    }
    Ok((named, who))
}
