//! An activity that affects as many HP of creatures as it rolls, from the weakest up.

use super::frame::Frame;
use super::{Failure, Purpose, Resolver, Use};
use crate::dice::Formula;
use crate::ids::CreatureId;
use crate::rules::model::Barred;

impl Resolver<'_> {
    /// The targets that its pool runs out before. One who could not be affected takes none of it.
    pub(super) fn beyond_pool(
        &mut self,
        frame: &Frame,
        used: &Use,
    ) -> Result<Vec<CreatureId>, Failure> {
        let Some(pool) = &used.activity.pool else { return Ok(Vec::new()) };
        let mut open = Vec::new();
        for (number, &id) in used.targets.iter().enumerate() {
            let Some(at) = self.scene.place_of(id) else { continue };
            let frame = frame.for_target(at, number);
            let mut judge = self.judge();
            if judge.barring(&frame, at, frame.you, Barred::BeingTargeted).is_none()
                && judge.allows(&frame, used.activity.needs.as_ref())
            {
                open.push((id, self.scene.creatures[at].creature.vitals.health()));
            }
        }
        open.sort_by(|(_, one), (_, other)| one.total_cmp(other));

        let recipient = frame.you.unwrap_or_default();
        let own = Frame { id: frame.id.named("pool"), recipient, ..*frame };
        let mut left = self.roll_total(&own, Purpose::HpPool, &Formula::clone(pool).into())?;
        let mut beyond = Vec::new();
        for (id, hp) in open {
            left -= hp;
            if left < 0.0 {
                beyond.push(id);
            }
        }
        Ok(beyond)
    }
}
