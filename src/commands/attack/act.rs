//! `/act`, which finds a name among all that a creature has, and then goes on as `/attack` or `/cast`.

use super::{ACTION, FREE, answering, perform, potion, reading, suggesting};
use crate::commands::FEATURES;
use crate::framework::{Args, Command, CommandResult, Context, Optional, Required, refuse};
use crate::i18n::{Locale, msg};
use crate::ids::CreatureId;
use crate::records::NotLoaded;
use crate::rules::book;
use crate::rules::caster::Caster;
use crate::rules::model::Occasion;
use crate::rules::resolver::ESCAPE;
use crate::rules::terms::spelling;
use crate::table::display;
use crate::table::input::names;
use crate::table::input::who::{AS, WHO};
use crate::table::play::actions::{self, ANYWAY};
use crate::table::play::panel;

pub const WHAT: Required<String> =
    Optional::new("what", "option-act").suggesting(suggesting::act).required();

pub const ACT: Command = Command {
    path: "act",
    params: &[WHAT.0, WHO.described("option-targets").0, AS.0, FREE.0, ANYWAY.0],
    examples: &["/act dodge", "/act shove prone who:Goblin 1"],
    run: act,
};

fn act(cx: &mut Context, args: &Args) -> CommandResult {
    let actors = actions::actors(cx, args)?;
    let actor = actors[0].id;
    let typed = in_english(args.required(&WHAT).trim());
    if typed.is_empty() {
        return Ok(panel::of_group(cx, &[actor])?.step().into());
    }
    if let Some(asked) = potion::asked(cx, actor, &typed)? {
        return potion::drink(cx, args, &actors, &asked);
    }
    if let Some(name) = reaction_of_own_form(cx, actor, &typed)?
        && let Some(reply) = answering::latest(cx, args, actor, &name, None)?
    {
        return Ok(reply.into());
    }

    let own = reading::all_names(cx, actor)?;
    let caster = Caster::of(cx, actor)?;
    let spells = caster.known_spells().into_iter().map(|page| page.name().to_owned());
    let all: Vec<_> = own.iter().cloned().chain(spells).collect();
    let what = match caster.spellbook.spell(&typed) {
        Some(page) if own.iter().all(|name| spelling(name) != spelling(&typed)) => {
            page.name().to_owned()
        }
        _ => names::complete(cx, WHAT.0.name, all.clone(), &typed)?,
    };
    let leading = all.iter().filter(|name| what.starts_with(*name));
    let named = leading.max_by_key(|name| name.len()).unwrap_or(&what);
    let call = cx.call.clone().unwrap_or_default().without(WHAT.0.name);

    if let Some(spell) = caster.spellbook.spell(named)
        && own.iter().all(|name| name != spell.name())
    {
        // `/cast` finds the hit or the spell that these two kinds answer.
        let answers = spell.activity().answers;
        if answers.is_some_and(|it| !matches!(it, Occasion::Hitting | Occasion::SpellCast))
            && let Some(reply) = answering::latest(cx, args, actor, named, None)?
        {
            return Ok(reply.into());
        }
        let cast = call.to("cast").without(FREE.0.name);
        return cast.with("spell", what).run(&FEATURES, cx);
    }
    let is_written = what.contains(|c: char| c.is_ascii_digit());
    if !all.contains(named) && !is_written && names::respell(&own, &what).is_none() {
        let typed = display::quote(&typed);
        return refuse(msg!("act-unknown", name = actors[0].label(), typed = typed));
    }
    cx.call = Some(call.to("attack").with(ACTION.0.name, &what));
    let typed = reading::read_typed(cx, actor, &what, args.get(&WHO))?;
    perform(cx, args, actors, typed)
}

/// The name of a reaction on a transformed creature's own sheet. It may still answer the roll that
/// transformed it.
fn reaction_of_own_form(
    cx: &mut Context,
    actor: CreatureId,
    typed: &str,
) -> Result<Option<String>, NotLoaded> {
    if cx.creature(actor)?.form().is_none() {
        return Ok(None);
    }
    let own = cx.stored_profile(actor)?;
    let mut answers = own.activities().iter().filter(|it| it.answers.is_some());
    let found = answers.find(|it| spelling(&it.name) == spelling(typed));
    Ok(found.map(|it| it.name.clone()))
}

/// Puts the English name in place of a translated one, for the actions that anyone can take.
fn in_english(typed: &str) -> String {
    let common = book::common_action_names();
    for name in common.chain([ESCAPE]) {
        for shown in Locale::all().map(|locale| spelling(&display::action(name).plain(locale))) {
            if let Some((_, rest)) =
                names::runs(typed).into_iter().find(|(run, _)| spelling(run) == shown)
            {
                return format!("{name}{rest}");
            }
        }
    }
    typed.to_owned()
}
