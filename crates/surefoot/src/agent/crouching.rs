//! When an agent ducks, and when it stands up.

use glam::{Vec2, Vec3Swizzles};

use super::{Agent, Mode, Surroundings};
use crate::body::{Metrics, Motion};
use crate::geometry::flat;
use crate::navmesh::NavMesh;

/// Low ground counts as on its way up to this many portals ahead.
const AHEAD: usize = 24;
/// In radii. This near to where it sets out on a link, it takes the height that the link was proven with.
const NEAR_LINK: f32 = 2.0;
/// In metres. This near to there, it no longer matters which polygon it is in.
const AT_LINK: f32 = 0.02;

impl Agent {
    /// After it has steered. A link keeps it at the height that it set out with.
    pub(super) fn choose_height(&mut self, around: Surroundings, seconds: f32) {
        if !around.mesh.metrics.can_crouch() || self.advice.is_some() || !matches!(self.mode, Mode::Free) {
            return;
        }
        let was_crouched = self.mover.is_crouched();
        let is_grounded = self.mover.basic_motion() == Motion::Ground;
        let is_wanted = is_grounded && self.wants_to_crouch(around.mesh, seconds);
        // The bake has the last word, for it lets the level come a little nearer than the mover's own test does.
        let has_headroom =
            || self.polygon().is_some_and(|id| !around.mesh.is_low(id)) && !around.has_unknown_solids(&self.mover, 0.0);
        if was_crouched && !is_wanted && has_headroom() {
            self.mover.stand_up_freely(around.level);
        } else {
            self.mover.duck(around.level, is_wanted);
        }
        self.fit_mover(&around.mesh.metrics);
        if self.mover.is_crouched() {
            self.steering.wanted = self.steering.wanted.clamp_length_max(self.mover.metrics.speed);
        }
        self.is_still &= was_crouched == self.mover.is_crouched();
    }

    pub(super) fn wants_to_crouch(&self, mesh: &NavMesh, seconds: f32) -> bool {
        let way = self.way(mesh);
        if let Some(link) = way.crossing {
            return mesh.crouches_on(link);
        }
        let next_link = way.plan.and_then(|(plan, _)| {
            let distance = plan.leg.corridor.end.position.distance(self.mover.ground_position());
            Some((plan.leg.link.as_deref()?, distance)).filter(|_| distance < NEAR_LINK * mesh.metrics.radius)
        });
        match next_link {
            Some((link, distance)) if distance < AT_LINK => mesh.crouches_on(link),
            _ if self.is_by_low_ground(mesh, seconds) => true,
            Some((link, _)) => mesh.crouches_on(link),
            None => self.settings.is_crouching && self.rider.is_none() && !self.mover.is_swimming,
        }
    }

    /// Whether it is on low ground, or has to slow down now for low ground that its way leads over.
    fn is_by_low_ground(&self, mesh: &NavMesh, seconds: f32) -> bool {
        let (Some(foothold), body) = (self.foothold, &mesh.metrics) else { return false };
        let Some((plan, _)) = self.way(mesh).plan.filter(|_| !mesh.is_low(foothold.polygon)) else {
            return mesh.is_low(foothold.polygon);
        };
        let slowing = body.braking_distance(body.speed) - body.braking_distance(Metrics::CROUCHED_PACE * body.speed);
        let (feet, reach) = (self.mover.position.xz(), slowing + body.speed * seconds + body.radius);
        let first_low = plan.leg.corridor.portals().take(AHEAD).find(|portal| mesh.is_low(portal.polygon));
        self.steering.wanted != Vec2::ZERO
            && first_low.is_some_and(|low| flat::nearest_on_segment(feet, low.left, low.right).distance(feet) < reach)
    }

    /// Whether it has the height that its next link was proven with. That of a body which the host moves is the host's
    /// affair.
    pub(super) fn has_height_for_link(&self, mesh: &NavMesh) -> bool {
        let link = || self.way(mesh).plan.and_then(|(plan, _)| plan.leg.link.as_deref());
        !mesh.metrics.can_crouch()
            || self.advice.is_some()
            || link().is_none_or(|link| mesh.crouches_on(link) == self.mover.is_crouched())
    }
}
