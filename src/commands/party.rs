//! `/party` and `/rest`.

use crate::framework::{
    Args, Command, CommandResult, Context, Control, Feature, On, Optional, Stop, control,
};
use crate::i18n::{Text, msg};
use crate::records::{self, ChangeKind};
use crate::reply::{Delivery, Reply};
use crate::rules::resolver::{Rest, passive_score};
use crate::rules::sheet::Skill;
use crate::table::input::who::{self, WHO};
use crate::table::play::edit::{self, CreatureEdit};
use crate::table::state::access::{self, Reach};
use crate::table::state::characters::Target;
use crate::table::view::report::{Notes, Report};

const REMOVE: Optional<String> =
    Optional::new("remove", "option-remove").taking_mentions().suggesting(who::suggest);

pub const FEATURE: Feature = Feature {
    commands: &[PARTY, REST],
    controls: &[&On(|cx, Refresh {}| board(cx, Delivery::InPlace))],
};

const PARTY: Command =
    Command { path: "party", params: &[REMOVE.0], examples: &["/party"], run: party };

const REST: Command =
    Command { path: "rest", params: &[WHO.0], examples: &["/rest who:party"], run: rest };

control! {
    struct Refresh("party", "button-refresh", Quiet) {}
}

fn party(cx: &mut Context, args: &Args) -> CommandResult {
    let Some(typed) = args.get(&REMOVE) else { return board(cx, Delivery::Public) };
    let targets = who::resolve(cx, &REMOVE.0, &typed)?;
    let place = cx.here()?;
    access::authorize(cx, &targets, Reach::Themselves)?;
    for target in &targets {
        let absent = || msg!("party-not-in", name = target.label());
        let user = target.id.player().ok_or_else(absent)?;
        cx.store.update(&records::seat(place, user), Option::take)?.ok_or_else(absent)?;
    }
    let names = Text::join(targets.iter().map(|target| target.label()), ", ");
    Ok(Reply::public(msg!("party-removed", names = names)).into())
}

fn board(cx: &mut Context, delivery: Delivery) -> CommandResult {
    let party = cx.party()?;
    cx.prefetch(party.iter().copied())?;
    let party = cx.targets_by_name(&party)?;
    let heading = if party.is_empty() { msg!("party-empty") } else { msg!("party-heading") };
    let mut report = Report::new(delivery, "");
    for member in &party {
        report.add(cx, member.id, None, Notes::default())?;
    }
    let mut reply = report.finish(cx, [Refresh {}.button()])?;
    reply.lines.insert(0, heading.into());
    if delivery == Delivery::Public && access::is_gm(cx)? {
        let passive = passive_scores(cx, &party)?;
        if !passive.is_empty() {
            reply = reply.then(Reply::private(msg!("party-passive")).lines(passive), None);
        }
    }
    Ok(reply.into())
}

/// A line for each who has a sheet.
fn passive_scores(cx: &mut Context, party: &[Target]) -> Result<Vec<Text>, Stop> {
    let ids: Vec<_> = party.iter().map(|it| it.id).collect();
    let scene = cx.scene(&ids, cx.request.id)?;
    let line = |member: &Target| {
        let score = |skill: Skill| {
            Some(skill.name().then(" ").then(passive_score(&scene, member.id, skill)?))
        };
        let scores = Text::join([score(Skill::Perception)?, score(Skill::Insight)?], " · ");
        Some(msg!("status-line", name = member.label(), state = scores).into())
    };
    Ok(party.iter().filter_map(line).collect())
}

fn rest(cx: &mut Context, args: &Args) -> CommandResult {
    let targets = who::targets(cx, args)?;
    let edit = CreatureEdit::new(ChangeKind::Rest, Reach::Themselves);
    let reply =
        edit.run(cx, &targets, |cx, change, target| edit::rest(cx, change, target, Rest::Long))?;
    Ok(reply.into())
}
