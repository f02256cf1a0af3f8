//! What the text of `action` asks for.

use super::plan::{MAX_ATTACKS, Plan};
use super::{ACTION, formulas, named};
use crate::dice;
use crate::framework::{Context, Stop, is_accepted, refuse};
use crate::i18n::{Locale, Text, fold, msg};
use crate::ids::CreatureId;
use crate::records::NotLoaded;
use crate::rules::action::Make;
use crate::rules::book;
use crate::rules::model::Occasion;
use crate::rules::profile::Profile;
use crate::rules::resolver::{Participant, Usable};
use crate::table::display;
use crate::table::input::formula::Named;
use crate::table::input::names::{self, REPEAT};
use crate::table::input::who;
use crate::table::offers;
use crate::table::play::actions;

/// What a member typed, with whole names, and with the targets split off.
pub struct Typed {
    pub plan: Plan,
    pub action: String,
    pub who: Option<String>,
}

/// Reads the option `action`. A refusal offers it with a misspelt name put right, if that helps.
pub fn read_typed(
    cx: &mut Context,
    actor: CreatureId,
    typed: &str,
    who: Option<String>,
) -> Result<Typed, Stop> {
    // Both are asked for before either can stop the command, so that they are loaded together.
    let profile = cx.profile(actor);
    let saved = cx.saved_rolls(actor)?;
    let profile = profile?;
    // A menu gives a whole name, which need not be compared with all the others.
    let (_, once) = take_count(typed);
    if profile.activity(once).is_some() && saved.is_empty() {
        return Ok(Typed { plan: read(cx, actor, typed)?, action: typed.to_owned(), who });
    }
    let names = Names { all: all_names(cx, actor)?, likely: attack_names(cx, actor, &profile)? };
    let attempt = |cx: &mut Context, typed: &str| {
        let whole = names.complete(cx, typed)?;
        read_with_targets(cx, actor, whole, who.clone())
    };
    let result = attempt(cx, typed);
    if matches!(result, Err(Stop::Refusal(_)))
        && let Some(reordered) = names.with_make_after_name(cx, typed)
    {
        match attempt(cx, &reordered) {
            Ok(read) if read.plan.make != Make::default() => return Ok(read),
            Err(Stop::NotLoaded) => return Err(Stop::NotLoaded),
            _ => {}
        }
    }
    let mut refusal = match result {
        Err(Stop::Refusal(refusal)) if refusal.buttons.is_empty() => refusal,
        result => return result,
    };
    if let Some(spell) = added_smite(cx, typed)? {
        return refuse(msg!("attack-smite-after", spell = display::action(&spell)));
    }
    if let Some(mended) = names::respell(&names.all, typed)
        && is_accepted(attempt(cx, &mended))?
    {
        let call = cx.call_with(ACTION.0.name, &mended);
        refusal.buttons.push(offers::button(cx.once(), call, mended));
    }
    Err(Stop::Refusal(refusal))
}

/// The spell after a `+`, if it is one that is cast on a hit, as in `sword+divine smite`.
fn added_smite(cx: &mut Context, typed: &str) -> Result<Option<String>, NotLoaded> {
    let spellbook = cx.spellbook()?;
    let names = typed.split('+').skip(1).flat_map(|added| names::runs(added.trim_start()));
    let mut spells = names.filter_map(|(name, _)| spellbook.spell(name));
    let smite = spells.find(|page| page.activity().answers == Some(Occasion::Hitting));
    Ok(smite.map(|page| page.name().to_owned()))
}

/// The names that a part of a name may stand for.
struct Names {
    all: Vec<String>,
    /// These are tried first, so that `s` is a sword before it is Second Wind or a shove.
    likely: Vec<String>,
}

impl Names {
    fn complete(&self, cx: &Context, typed: &str) -> Result<String, Stop> {
        let runs = names::runs(typed);
        let is_whole = |name: &String| runs.iter().any(|(run, _)| fold(run) == fold(name));
        let mut whole = typed.to_owned();
        if !self.all.iter().any(is_whole) {
            whole = names::complete(cx, ACTION.0.name, self.likely.clone(), typed)?;
        }
        names::complete(cx, ACTION.0.name, self.all.clone(), &whole)
    }

    /// `Dagger silvered adv` for `silver dagger adv`. `None` if no such word comes before a name.
    fn with_make_after_name(&self, cx: &Context, typed: &str) -> Option<String> {
        let (_, mut rest) = take_count(typed);
        let count = &typed[..typed.len() - rest.len()];
        let mut make = Make::default();
        while let Some((word, after)) = rest.split_once(' ')
            && make.take(word).is_empty()
        {
            rest = after;
        }
        if make == Make::default() {
            return None;
        }
        let whole = self.complete(cx, rest).ok()?;
        let leading = self.all.iter().filter(|name| whole.starts_with(*name));
        let name = leading.max_by_key(|name| name.len())?;
        // After the name, a short form such as `silver` could be read as a silver dragon.
        let words = Text::join(make.names(), " ").plain(Locale::ENGLISH);
        Some(format!("{count}{name} {words}{}", &whole[name.len()..]))
    }
}

/// Without the option `who`, the text may end in its targets.
fn read_with_targets(
    cx: &mut Context,
    actor: CreatureId,
    text: String,
    who: Option<String>,
) -> Result<Typed, Stop> {
    let refusal = match read(cx, actor, &text) {
        Ok(plan) => return Ok(Typed { plan, action: text, who }),
        Err(Stop::Refusal(refusal)) if who.is_none() => refusal,
        Err(other) => return Err(other),
    };
    let split = who::split_off(cx, &text, |cx, start| is_accepted(read(cx, actor, start)))?;
    let (action, who) = split.ok_or(Stop::Refusal(refusal))?;
    let plan = read(cx, actor, action)?;
    Ok(Typed { plan, action: action.to_owned(), who: Some(who.to_owned()) })
}

/// The names of a creature's attacks, and of what can be added to them.
fn attack_names(
    cx: &mut Context,
    actor: CreatureId,
    profile: &Profile,
) -> Result<Vec<String>, NotLoaded> {
    let mut names = riders_and_saved(cx, actor)?;
    let attacks = profile.activities().iter().filter(|it| {
        it.first_attack().is_some()
            || it.answers == Some(Occasion::Hitting)
            || profile.actions.iter().any(|action| action.name == it.name)
    });
    names.extend(attacks.map(|it| it.name.clone()));
    Ok(names)
}

fn riders_and_saved(cx: &mut Context, actor: CreatureId) -> Result<Vec<String>, NotLoaded> {
    let mut all = cx.saved_rolls(actor)?;
    all.extend(
        actions::riders(cx, actor)?.into_iter().filter(|(name, _)| !dice::is_reserved(name)),
    );
    Ok(all.into_iter().map(|(name, _)| name).collect())
}

/// The names of all that a creature can use, other than its spells.
pub fn all_names(cx: &mut Context, actor: CreatureId) -> Result<Vec<String>, NotLoaded> {
    let usable = cx.participant(actor)?.usable();
    let own = usable.iter().map(|it| it.activity.name.clone());
    let common = book::common_action_names().map(str::to_owned);
    let mut names = Vec::new();
    for name in own.chain(riders_and_saved(cx, actor)?).chain(common) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    Ok(names)
}

/// Reads a text whose names are whole, and which has no targets.
pub fn read(cx: &mut Context, actor: CreatureId, text: &str) -> Result<Plan, Stop> {
    let user = cx.participant(actor)?;
    let saved = cx.saved_rolls(actor)?;
    let (times, once) = take_count(text);
    let mut plan = match leading_action(&user, &saved, once) {
        Some(action) => {
            let rest = &once[action.activity.name.len()..];
            named::plan(cx, &user, action, rest)?
        }
        None => formulas::written(cx, &user, once)?,
    };
    if times == 0 || plan.uses.len() * times > MAX_ATTACKS {
        return refuse(msg!("attack-too-many", most = MAX_ATTACKS));
    }
    plan.uses = (0..times).flat_map(|_| plan.uses.clone()).collect();
    Ok(plan)
}

/// Splits `2x claw` into 2 and `claw`. Without a count it is 1.
fn take_count(text: &str) -> (usize, &str) {
    match REPEAT.captures(text) {
        Some(found) => (found[1].parse().unwrap_or(1), &text[found[0].len()..]),
        None => (1, text),
    }
}

/// The action with the longest name that the text starts with. `None` if a saved roll's name is as
/// long, since a member's own roll takes the place of the sheet's.
fn leading_action(user: &Participant, saved: &Named, text: &str) -> Option<Usable> {
    let starts = |name: &str| {
        text.strip_prefix(name).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
    };
    let is_saved = |name: &str| saved.iter().any(|(saved, _)| fold(saved) == fold(name));
    let common = || {
        let page = book::common_actions(user.edition).iter().find(|page| starts(page.name()))?;
        user.common_action(page.name())
    };
    let mut own = user.usable();
    own.retain(|it| starts(&it.activity.name) && !is_saved(&it.activity.name));
    let found = own.into_iter().rev().max_by_key(|it| it.activity.name.len()).or_else(common)?;
    let length = found.activity.name.len();
    if saved.iter().any(|(name, _)| starts(name) && name.len() >= length) {
        return None;
    }
    Some(found)
}
