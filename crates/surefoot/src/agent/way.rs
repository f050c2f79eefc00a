//! What others read of an agent: how it moves, and where it is going.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Agent, Foothold, Journey, Mode, Steering};
use crate::body::Body;
use crate::geometry::flat;
use crate::navmesh::{Connection, NavMesh, PolygonId, Spot};
use crate::path::Plan;

/// Where an agent is going, from where it is.
pub(crate) struct Way<'a> {
    pub crossing: Option<&'a Connection>,
    /// With the spot from which it goes on.
    pub plan: Option<(&'a Plan, Spot)>,
}

impl Agent {
    pub fn steering(&self) -> &Steering {
        &self.steering
    }

    /// The way that it wants to go, of unit length, or zero. Of one that the host moves, the way that it does go.
    pub fn heading(&self) -> Vec2 {
        let is_hosted = self.advice.is_some() && !self.has_way();
        let moves = self.mover.velocity.xz().length() > self.mover.metrics.radius;
        if is_hosted && moves { self.mover.velocity.xz() } else { self.steering.wanted }.normalize_or_zero()
    }

    /// Pushes included.
    pub fn velocity(&self) -> Vec3 {
        // In the shortest of steps a push would be infinitely fast.
        let pushed = self.steering.pushed / self.steering.seconds;
        self.mover.velocity
            + flat::at_height(pushed.clamp(Vec2::splat(-Body::FASTEST), Vec2::splat(Body::FASTEST)), 0.0)
    }

    /// Changes with its order, and when it is warped.
    pub fn order_revision(&self) -> u32 {
        self.revisions.order
    }

    /// Changes with its way.
    pub fn way_revision(&self) -> u32 {
        let changes =
            [&self.journey, &self.aside].map(|journey| journey.as_ref().map_or(0, |journey| journey.revision));
        let state = u32::from(self.aside.is_some()) + 2 * u32::from(self.is_crossing());
        self.revisions
            .order
            .wrapping_add(self.revisions.way << 8)
            .wrapping_add(changes[0] << 16)
            .wrapping_add(changes[1] << 24)
            ^ (state << 30)
    }

    /// The one that it follows now.
    fn plan(&self) -> Option<&Plan> {
        self.aside
            .as_ref()
            .or(self.journey.as_ref())?
            .plan
            .as_ref()
            .filter(|_| !self.settings.is_paused && self.rider.is_none())
    }

    /// Those that are still ahead on the way to its goal.
    pub(super) fn planned_links(&self) -> impl Iterator<Item = &Connection> {
        self.journey.iter().flat_map(|journey| &journey.plan).flat_map(Plan::legs).filter_map(|leg| leg.link.as_deref())
    }

    pub fn has_way(&self) -> bool {
        self.plan().is_some() || self.is_crossing()
    }

    /// The one that it follows now.
    pub fn way(&self, mesh: &NavMesh) -> Way<'_> {
        self.way_along(self.plan(), mesh)
    }

    /// The one to its goal, even while it is paused or steps aside.
    pub fn way_to_goal(&self, mesh: &NavMesh) -> Way<'_> {
        self.way_along(self.journey.as_ref().and_then(|journey| journey.plan.as_ref()), mesh)
    }

    fn way_along<'a>(&'a self, plan: Option<&'a Plan>, mesh: &NavMesh) -> Way<'a> {
        match &self.mode {
            Mode::Crossing(crossing) => {
                Way { crossing: Some(&crossing.link), plan: plan.map(|plan| (plan, plan.start)) }
            }
            _ => Way { crossing: None, plan: plan.zip(self.foothold.map(|foothold| foothold.spot(&self.mover, mesh))) },
        }
    }

    /// The one that it is on.
    pub fn link(&self) -> Option<&Connection> {
        if let Mode::Crossing(crossing) = &self.mode { Some(&crossing.link) } else { None }
    }

    pub fn is_crossing(&self) -> bool {
        matches!(self.mode, Mode::Crossing(_))
    }

    /// Whether it is on a link or a ride, and so counts as being at the end of that.
    pub fn is_in_transit(&self) -> bool {
        self.is_crossing() || self.ride_end().is_some()
    }

    /// Whether a step would change nothing about it.
    pub fn is_asleep(&self) -> bool {
        self.is_parked()
            || (self.is_still && self.aside.is_none() && self.journey.as_ref().is_none_or(Journey::is_over))
    }

    /// Whether it has walked all the way that there is to its goal.
    pub fn has_ended_journey(&self) -> bool {
        self.journey.as_ref().is_some_and(Journey::has_ended)
    }

    /// The polygon that it walks in.
    pub fn polygon(&self) -> Option<PolygonId> {
        self.foothold.filter(|foothold| foothold.is_aboard).map(|foothold| foothold.polygon)
    }

    pub fn spot(&mut self, mesh: &NavMesh) -> Option<Spot> {
        self.foothold = self.foothold.or_else(|| Foothold::find(&self.mover, mesh));
        self.foothold.map(|foothold| foothold.spot(&self.mover, mesh))
    }

    /// The end of the plan for its order.
    pub fn destination(&self) -> Option<Vec3> {
        self.journey.as_ref()?.plan.as_ref().map(Plan::end)
    }

    pub fn is_on_last_leg(&self) -> bool {
        !self.is_crossing() && self.plan().is_some_and(|plan| plan.leg.link.is_none())
    }

    pub fn is_at_last_goal(&self) -> bool {
        self.goal_index + 1 == self.task.goals().len()
    }

    /// Where it is going instead, for now.
    pub fn refuge(&self) -> Option<Vec3> {
        self.aside.as_ref().map(|aside| aside.goal)
    }

    /// Where a ladder or a straight link is about to take it.
    pub fn next_on_rail(&self, seconds: f32) -> Option<Vec3> {
        let Mode::Crossing(crossing) = &self.mode else { return None };
        let body = &self.mover.metrics;
        let ahead = body.radius / 8.0 + body.speed.max(body.climb_speed) * seconds;
        crossing.further_on_rail(&self.mover, ahead)
    }
}
