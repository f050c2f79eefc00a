//! Ground on which a body crouches, swims or is out of its depth. The bake names it as it does an area, so costs,
//! searches and drawings need no other rules for it.

use std::borrow::Cow;

use super::{Connection, NavMesh, PolygonId};
use crate::body::Metrics;

pub(crate) const CROUCH: &str = "crouch";
pub(crate) const SWIM: &str = "swim";
/// The bed under water that is too deep to wade. Only the navmesh of a body that cannot swim has it.
pub(crate) const DEEP_WATER: &str = "deep water";

impl NavMesh {
    /// The cost of such ground for a body that gives it none: as much as the run that would take as long.
    pub(super) fn posture_cost(&self, name: &str) -> Option<f32> {
        let body = &self.metrics;
        match name {
            CROUCH if body.can_crouch() => Some(1.0 / Metrics::CROUCHED_PACE),
            SWIM if body.swims_in(&self.level) => Some(body.speed / body.swim_speed),
            DEEP_WATER if self.level.has_water() => Some(f32::INFINITY),
            _ => None,
        }
    }

    /// Whether the body has to crouch on a polygon.
    #[inline]
    pub(crate) fn is_low(&self, id: PolygonId) -> bool {
        self.metrics.can_crouch() && self.areas_of(id).iter().any(|name| &**name == CROUCH)
    }

    /// Whether the body takes a link crouched.
    pub(crate) fn crouches_on(&self, link: &Connection) -> bool {
        self.metrics.can_crouch() && link.areas.iter().any(|name| &**name == CROUCH)
    }

    /// The measures that the body takes a link with.
    pub(crate) fn metrics_on(&self, link: &Connection) -> Metrics {
        self.metrics.posed(self.crouches_on(link))
    }

    /// For the bake: without the ground on which the body cannot stand upright.
    pub(crate) fn upright(&self) -> Cow<'_, Self> {
        match self.metrics.can_crouch() {
            true => Cow::Owned(self.with_ground_costs(self.costs().clone().forbidding(CROUCH))),
            false => Cow::Borrowed(self),
        }
    }

    /// For the bake: the same ground for the body as it crouches, if it can. It does not jump then.
    pub(crate) fn crouched(&self) -> Option<Self> {
        (self.metrics.can_crouch() && !self.forbids(CROUCH)).then(|| {
            let mut mesh = self.clone();
            mesh.metrics = self.metrics.posed(true);
            mesh.metrics.jump_height = 0.0;
            mesh
        })
    }
}
