//! From a plan to what the resolver is given: who pays what, and who is aimed at.

use super::free_button;
use super::plan::{AND, MAX_ATTACKS, Plan, Planned};
use crate::framework::{Context, Stop, refuse};
use crate::i18n::msg;
use crate::ids::CreatureId;
use crate::reply::{Line, Reply};
use crate::rules::caster::Caster;
use crate::rules::model::{Activity, Cost, Step};
use crate::rules::resolver::Use;
use crate::table::display;
use crate::table::play::actions;
use crate::table::view::counters;

/// A plan that its actor can pay for.
pub struct Paid {
    actor: CreatureId,
    plan: Plan,
    pub costs: Vec<Cost>,
    /// The action still lasts from an earlier use, and so costs nothing.
    is_ongoing: bool,
}

impl Paid {
    /// Works out the costs. A Multiattack goes on without a part that is spent, and `notes` says
    /// so. Anything else that cannot be paid for is refused.
    pub fn of(
        cx: &mut Context,
        actor: CreatureId,
        mut plan: Plan,
        targets: &[CreatureId],
        is_free: bool,
        notes: &mut Vec<Line>,
    ) -> Result<Self, Stop> {
        let named = plan.named.activity.clone();
        let is_ongoing = named.repeats && cx.creature(actor)?.concentrates_on(&named.name);
        if is_free || is_ongoing {
            offer_areas(&mut plan, targets);
            return Ok(Self { actor, plan, costs: Vec::new(), is_ongoing });
        }
        let caster = Caster::of(cx, actor)?;
        let spent = |name: &str| msg!("attack-spent", name = display::action(name));
        if named.makes_several() {
            for part in plan.uses.extract_if(.., |it| caster.afford(&[&it.own]).is_err()) {
                notes.push(Line::aside(spent(&part.own.name)));
            }
        }
        offer_areas(&mut plan, targets);
        let mut activities: Vec<&Activity> = plan.uses.iter().map(|it| &*it.own).collect();
        if !named.makes.is_empty() && !plan.uses.iter().any(|it| it.own.is(&named)) {
            activities.push(&named);
        }
        activities.extend(plan.on_hit.iter().map(|it| &**it));
        if let Err(name) = caster.afford(&activities) {
            let cause = match activities.iter().find(|it| it.name == name) {
                Some(unpaid) if !actor.is_monster() => {
                    counters::lack(&caster.profile, &caster.creature, unpaid)
                }
                _ => spent(&name),
            };
            return Err(Reply::private(cause).buttons([free_button(cx)?]).into());
        }
        // A feature that is added to a hit is paid for only once an attack hits.
        activities.truncate(activities.len() - plan.on_hit.len());
        let costs = caster.afford(&activities).unwrap_or_default();
        Ok(Self { actor, plan, costs, is_ongoing })
    }

    /// Aims all but the attacks, which [`all`] spreads later. The first use bears all the costs.
    fn into_uses(self, targets: &[CreatureId]) -> Vec<Use> {
        let Self { actor, plan, costs, is_ongoing } = self;
        let named = &plan.named.activity;
        // A part that is no attack prefers the targets for whom no attack is left.
        let attacks = plan.attacks();
        let (attacked, others) = targets.split_at(attacks.min(targets.len()));
        let mut uses = Vec::new();
        for Planned { own, activity } in plan.uses {
            let mut used = Use { takes: None, ..Use::new(actor, activity.clone(), Vec::new()) };
            if own.is(named) {
                used.is_ongoing = is_ongoing;
                used.undoes = plan.undoes;
                used.condition.clone_from(&plan.named.condition);
                used.choice.clone_from(&plan.named.choice);
            }
            if activity.first_attack().is_some() {
                used.riders = activity.name.split(AND).skip(1).map(str::to_owned).collect();
                used.on_hit.clone_from(&plan.on_hit);
            } else if activity.is_on_self() {
                used.targets = vec![actor];
            } else if named.makes.is_empty() {
                used.targets = targets.to_vec();
            } else if activity.affects_targets() {
                let most = activity.most_targets().map_or(usize::MAX, |most| most as usize);
                used.targets = others.iter().chain(attacked).copied().take(most).collect();
            }
            uses.push(used);
        }
        if !plan.offered.is_empty() {
            let steps = plan.offered.into_iter().map(Step::Offer).collect();
            let offering = Activity { name: named.name.clone(), steps, ..Activity::default() };
            uses.push(Use { takes: None, ..Use::new(actor, offering.into(), Vec::new()) });
        }
        if let Some(first) = uses.first_mut() {
            first.costs = costs;
            first.takes = Some(named.timing);
        }
        uses
    }
}

/// A part of a Multiattack that reaches any number of creatures gets a button, which asks for its
/// own targets. It stays a part if more targets were named than the attacks can take.
fn offer_areas(plan: &mut Plan, targets: &[CreatureId]) {
    let attacks = plan.attacks();
    if !plan.named.activity.makes_several() || attacks == 0 || targets.len() > attacks {
        return;
    }
    let is_area = |part: &mut Planned| {
        let own = &part.own;
        own.first_attack().is_none()
            && own.has_save()
            && own.most_targets().is_none()
            && (own.area.is_some() || own.range.is_some())
    };
    let areas = plan.uses.extract_if(.., is_area);
    plan.offered.extend(areas.map(|part| part.own.name.clone()));
}

/// Attack rolls are spread over the targets, and anything else is used on them all.
pub fn all(
    cx: &mut Context,
    paid: Vec<Paid>,
    who: &str,
    targets: &[CreatureId],
) -> Result<Vec<Use>, Stop> {
    let is_multiattack = paid.iter().any(|it| it.plan.named.activity.makes_several());
    let mut uses: Vec<_> = paid.into_iter().flat_map(|it| it.into_uses(targets)).collect();
    let attacks: Vec<_> =
        (0..uses.len()).filter(|&at| uses[at].activity.first_attack().is_some()).collect();
    let mut count = attacks.len();
    if count > 0 && !is_multiattack {
        count = count.max(targets.len());
    }
    if count > 3 * MAX_ATTACKS {
        return refuse(msg!("attack-too-many", most = 3 * MAX_ATTACKS));
    }
    for (number, target) in actions::spread(cx, who, targets, count)?.into_iter().enumerate() {
        let attack = &mut uses[attacks[number % attacks.len()]];
        if number < attacks.len() {
            attack.targets = vec![target];
        } else {
            let more = Use { targets: vec![target], costs: Vec::new(), ..attack.clone() };
            uses.push(more);
        }
    }
    Ok(uses)
}
