//! A casting's numbers: the book's, those of a saved roll, and what was typed after the name.

use super::SPELL;
use super::reading::Named;
use crate::dice::Formula;
use crate::framework::{Context, Stop, refuse};
use crate::i18n::{Message, msg};
use crate::reply::Reply;
use crate::rules::format::Word;
use crate::rules::model::{Activity, Dc, Note, Save, Step};
use crate::rules::resolver::Use;
use crate::rules::sheet::{Ability, Sheet, Test};
use crate::rules::vocabulary::{means_healing, telling_words};
use crate::table::{display, offers};

/// After a number, it says that the number is for the attack roll.
const TO_HIT: &str = " to hit";

/// Puts the numbers of a saved roll in place of the book's. The spell's save, if any, stays.
pub fn with_saved(mut spell: Activity, saved: &Formula, caster: &Sheet) -> Result<Activity, Stop> {
    let has_d20 = saved.parts()[0].has_d20();
    let is_rider = |step: &&Step| matches!(step, Step::This(_));
    if !has_d20 && (spell.lasting_damage().is_some() || spell.all_steps().iter().any(is_rider)) {
        return Ok(spell);
    }
    if !has_d20 && spell.first_attack().is_none() {
        spell.rays = None;
    }
    if !spell.affects_targets() {
        // The saved roll takes the place of the book's reminders.
        let reminded = reminded_save(&spell);
        spell.steps.clear();
        if let Some(ability) = reminded
            && !has_d20
        {
            let dc = caster.spell_dc.ok_or_else(|| msg!("spell-needs-dc"))?;
            spell.steps.push(Step::Save(Save {
                test: Test::Save(ability),
                dc: Dc::Fixed(dc.into()),
                is_half: true,
                edges: Vec::new(),
                fail: Vec::new(),
                pass: Vec::new(),
            }));
        }
    }
    let heals = telling_words(&saved.to_string().replace(['[', ']'], " ")).any(means_healing);
    if heals && !has_d20 && spell.formula().is_none() && !spell.has_save() {
        spell.steps.insert(0, Step::Heal(saved.clone().into()));
        return Ok(spell);
    }
    let singles = saved.one_by_one();
    if has_d20 && singles.len() > 1 {
        if singles.iter().any(|single| *single != singles[0]) {
            return refuse(msg!("spell-mixed-attacks"));
        }
        spell.rays = spell.rays.max(u32::try_from(singles.len()).ok());
    }
    Ok(spell.with_formula(if has_d20 { &singles[0] } else { saved }))
}

/// The save of a spell that the book leaves to the table, and only reminds it of.
fn reminded_save(spell: &Activity) -> Option<Ability> {
    spell.steps.iter().find_map(|step| match step {
        Step::Remind(Note::Known { key, values }) if key == "save" => {
            Ability::read(values.first()?)
        }
        _ => None,
    })
}

/// Adds what was typed after an attack spell's name, such as `adv`, to its formula.
pub fn with_keywords(spell: Activity, rest: &str) -> Result<Activity, Stop> {
    const THIS: &str = "spell";
    let Some(own) = spell.formula() else { return Ok(spell) };
    if rest.is_empty() {
        return Ok(spell);
    }
    let rest = rest.strip_suffix(TO_HIT).unwrap_or(rest);
    let this = [(THIS.to_owned(), own)];
    let formula = Formula::parse_known(&format!("{THIS} {rest}"), &this, &Default::default());
    let formula = formula.map_err(|error| Reply::private(error.reason()))?;
    match formula.parts().iter().find_map(|part| part.typed_comment()) {
        Some(word) => refuse(msg!("attack-leftover", word = display::quote(word))),
        None if formula.is_secret() => refuse(msg!("amount-secret")),
        None => Ok(spell.with_formula(&formula)),
    }
}

/// `eldritch blast+4` could be for the attack roll or the damage, so both are offered.
pub fn refuse_bare_number(cx: &mut Context, named: &Named) -> Result<(), Stop> {
    let number = named.rest.replace(' ', "");
    if !number.starts_with('+') || number.parse::<u8>().is_err() {
        return Ok(());
    }
    let formula =
        named.spell.as_ref().and_then(|page| page.activity().formula()).unwrap_or_default();
    let Some((_, kind)) = formula.trim_end_matches(']').rsplit_once('[') else { return Ok(()) };
    let kind = named.choice.as_deref().unwrap_or(kind);
    let offer =
        |text: String, label| offers::button(cx.once(), cx.call_with(SPELL.0.name, text), label);
    let typed = named.text();
    let buttons = [
        offer(format!("{typed} {kind}"), msg!("button-to-damage", number = number.clone())),
        offer(format!("{typed}{TO_HIT}"), msg!("button-to-hit", number = number.clone())),
    ];
    Err(Reply::private(msg!("spell-bare-number", number = number)).buttons(buttons).into())
}

/// What a saved roll under the name of one of the book's spells does not change.
pub fn limits_of_saved(named: &Named, used: &Use) -> Vec<Message> {
    let mut notes = Vec::new();
    if named.saved.is_none() || named.spell.is_none() || used.is_ongoing {
        return notes;
    }
    if used.upcast.is_some() {
        notes.push(msg!("spell-saved-does-not-grow"));
    }
    if used.activity.needs_concentration {
        notes.push(msg!("spell-saved-concentrates"));
    }
    if !notes.is_empty() {
        notes.push(msg!("own-spell-in-place-of-saved"));
    }
    notes
}
