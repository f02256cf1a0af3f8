//! `/act potion`: drinking one from one's purse, or giving it to another to drink.

use super::act::WHAT;
use super::{FREE, free_button};
use crate::framework::{Args, Call, CommandResult, Context, Stop, refuse};
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::records::{ChangeKind, Dealing, Holder, NotLoaded};
use crate::reply::{Line, Reply};
use crate::rules::model::{Activity, Barred, Written};
use crate::rules::purse::{Goods, Item, Word, potions};
use crate::rules::resolver::{Use, is_barred};
use crate::table::input::names;
use crate::table::input::who::{self, AS, WHO};
use crate::table::offers;
use crate::table::play::actions::{self, ANYWAY};
use crate::table::play::resolving::Resolving;
use crate::table::state::characters::Target;
use crate::table::state::purses::{self, Ledger};

/// A text that starts with a potion.
pub struct Asked<'t> {
    /// `None` if only the word "potion" was typed.
    name: Option<&'static str>,
    /// Whom it is for.
    rest: &'t str,
}

/// `None` unless the text names a potion. If the actor holds none, an action of that name on its
/// sheet is used instead.
pub fn asked<'t>(
    cx: &mut Context,
    actor: CreatureId,
    typed: &'t str,
) -> Result<Option<Asked<'t>>, NotLoaded> {
    let runs = names::runs(Word::Article.skip(Word::Drink.skip(typed)));
    let found =
        runs.into_iter().rfind(|(run, _)| potions::named(run).is_some() || Word::Potion.is(run));
    let Some((run, rest)) = found else { return Ok(None) };
    let rest = Word::To.skip(Word::Drink.skip(rest.trim()));
    let asked = Asked { name: potions::named(run), rest };
    let own = cx.participant(actor)?.usable();
    let is_own = |part: &str| own.iter().any(|it| names::is_part_of(part, &it.activity.name));
    let is_another = !asked.rest.is_empty() && is_own(typed);
    if is_another || is_own(run) && purses::potions_of(cx, actor)?.is_empty() {
        return Ok(None);
    }
    Ok(Some(asked))
}

pub fn drink(cx: &mut Context, args: &Args, actors: &[Target], asked: &Asked) -> CommandResult {
    let [actor] = actors else { return refuse(msg!("who-only-one", option = AS.0.name)) };
    let mut who = args.get(&WHO);
    if who.is_none() && !asked.rest.is_empty() {
        who = Some(asked.rest.to_owned());
    }
    // `potion of flying` is no healing potion for someone called "of flying".
    if asked.name.is_none() && !asked.rest.is_empty() && !who::could_name(cx, asked.rest)? {
        return refuse(msg!("potion-unknown"));
    }
    let handle = cx.handle(actor.id)?;
    let mut call = cx.call_with(AS.0.name, handle);
    if let Some(who) = &who {
        call = call.with(WHO.0.name, who);
    }
    cx.call = Some(call);
    let held = purses::potions_of(cx, actor.id)?;
    let name = match (asked.name, &held[..]) {
        (Some(name), _) => name,
        (None, []) => potions::names().next().unwrap_or_default(),
        (None, [only]) => only.name.as_str(),
        (None, several) => return Err(which(cx, several)?.into()),
    };
    cx.call = Some(cx.call_with(WHAT.0.name, name));
    let page = potions::all(cx.edition()?).iter().find(|page| page.name() == name);
    let activity = Written::from(page.ok_or_else(|| msg!("potion-unknown"))?.activity().clone());
    let title = Text::from("🧪 ").then(actor.label()).then(" · ").then(potions::label(name));

    let target = match who.as_deref().map(str::trim) {
        None => actor.id,
        Some("") => {
            let menus = actions::target_menus(cx, actor.id, 1, false)?;
            return Ok(Reply::private(title).menus(menus).step().into());
        }
        Some(typed) => match actions::targets(cx, typed)?[..] {
            [one] => one,
            _ => return refuse(msg!("who-only-one", option = WHO.0.name)),
        },
    };
    check(cx, args, actor.id, &activity, target)?;
    let is_from_purse = !actor.id.is_monster() && !args.flag(&FREE);
    let count = held.iter().find(|it| it.name == name).map_or(0, |it| it.count);
    if is_from_purse && count == 0 {
        return Err(none_held(cx, actor, name)?.into());
    }
    if is_from_purse && !args.flag(&ANYWAY) {
        check_heals(cx, target)?;
    }

    let mut resolving = Resolving::new(cx, Some(ChangeKind::Heal), title);
    resolving.set_actor(cx, actor.id)?;
    resolving.set_reason(Some(name.to_owned()));
    if is_from_purse {
        resolving.record.notes.push(Line::aside(msg!("potion-left", count = count - 1)));
    }
    resolving.add(cx, Use::new(actor.id, activity, vec![target]))?;
    actions::reveal(cx, actor.id)?;
    let reply = resolving.post(cx)?;
    if is_from_purse {
        let mut ledger = Ledger::new(Dealing::Potion, None);
        ledger.take(cx, Holder::Character(actor.id), &Goods::one(name))?;
        ledger.finish(cx)?;
    }
    Ok(reply.into())
}

/// No potion is spent by one who cannot act, or on a dead character.
fn check(
    cx: &mut Context,
    args: &Args,
    actor: CreatureId,
    activity: &Activity,
    target: CreatureId,
) -> Result<(), Stop> {
    if !target.is_monster() && cx.creature(target)?.vitals.is_slain(cx.mortality(target)?) {
        return refuse(msg!("unfit-slain", name = cx.label(target)?));
    }
    if args.flag(&ANYWAY) {
        return Ok(());
    }
    actions::check_able(cx, actor, activity, &[target])
}

/// Refuses a potion for a character whom it would not heal.
fn check_heals(cx: &mut Context, target: CreatureId) -> Result<(), Stop> {
    // A refusal would give away a monster's HP.
    if target.is_monster() {
        return Ok(());
    }
    let drinker = cx.participant(target)?;
    let vitals = &drinker.creature.vitals;
    let reason = if is_barred(&drinker, Barred::Healing) {
        msg!("potion-cannot-heal")
    } else if vitals.health() >= vitals.max_health() {
        msg!("potion-full")
    } else {
        return Ok(());
    };
    let reason = reason.with("name", cx.label(target)?);
    Err(actions::anyway(cx, reason)?.into())
}

fn which(cx: &mut Context, held: &[Item]) -> Result<Reply, NotLoaded> {
    let guard = cx.guard()?;
    let offer = |it: &Item| offers::button(guard, cx.call_with(WHAT.0.name, &it.name), it.text());
    Ok(Reply::private(msg!("potion-which")).buttons(held.iter().map(offer)))
}

/// The refusal for an actor who lacks the potion. It offers to go ahead, or to take one from the
/// party's purse.
fn none_held(cx: &mut Context, actor: &Target, name: &str) -> Result<Reply, NotLoaded> {
    let cause = msg!("potion-none", name = actor.label(), potion = potions::label(name));
    let mut reply = Reply::private(cause).buttons([free_button(cx)?]);
    let party = cx.party_holder();
    if cx.goods(party)?.count(name) > 0 && purses::may_take(cx, party)? {
        let take = Call::new("loot give")
            .with("what", name)
            .with("who", purses::handle(Holder::Character(actor.id)))
            .with("from", purses::handle(party));
        reply.buttons.push(offers::button(cx.once(), take, msg!("button-potion-from-party")));
    }
    Ok(reply)
}
