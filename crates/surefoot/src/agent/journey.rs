//! The way to one goal: following a plan up to each link, and noticing when that fails.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

use super::steering::Course;
use super::{Surroundings, Takeover, steering};
use crate::body::Mover;
use crate::moves::{self, Approach, Readiness};
use crate::navmesh::{Connection, PolygonId, Portal};
use crate::path::{Obstruction, Plan};
use crate::report::Status;
use crate::store::stored;

/// Seconds without progress after which it plans again.
const PATIENCE: f32 = 1.0;
/// Within this many radii of where it stalled, it is only trying one side and then the other.
const CASTING_ABOUT: f32 = 4.0;

/// What it needs from the planner.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    Nothing,
    /// It goes on along the one that it has, if any, until that comes.
    Plan,
    /// On a ladder: a plan from the end that it came from, to compare.
    WayBack,
}

stored!(enum Need { 0 => Nothing, 1 => Plan, 2 => WayBack });

pub(super) enum Intent {
    Walk(Course),
    Cross(Arc<Connection>),
}

#[derive(Clone, Copy)]
pub(super) struct Manner {
    pub takeover: Takeover,
    pub may_cross: bool,
    pub is_hindered: bool,
    /// The host's controller moves it, which cannot be expected to stop on a spot.
    pub is_rough: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Journey {
    pub goal: Vec3,
    /// During a it starts at the far end.
    pub plan: Option<Plan>,
    pub need: Need,
    pub is_reachable: bool,
    /// Counts changes of `plan`.
    pub revision: u32,
    /// Metres that the end of `plan` has been dragged.
    pub drift: f32,
    /// What its next plan is to go round.
    pub obstructions: Vec<Obstruction>,
    /// The plan's first leg has been cut short, to end where the run-up for its link begins.
    is_backing_up: bool,
    /// Where it last made progress, and how many seconds ago.
    milestone: (Vec3, f32),
    /// Plans made for lack of progress, and where it made the last.
    retries: u32,
    stalled_at: Vec3,
    /// The start of the last link that it failed to cross.
    failed_at: Option<Vec3>,
}

stored!(Journey {
    goal, plan, need, is_reachable, revision, drift, obstructions, is_backing_up, milestone, retries, stalled_at,
    failed_at
} if |journey| journey.goal.is_finite());

impl Journey {
    pub fn new(goal: Vec3) -> Self {
        Self {
            goal,
            plan: None,
            need: Need::Plan,
            is_reachable: true,
            revision: 0,
            drift: 0.0,
            obstructions: Vec::new(),
            is_backing_up: false,
            milestone: (Vec3::INFINITY, 0.0),
            retries: 0,
            stalled_at: Vec3::INFINITY,
            failed_at: None,
        }
    }

    /// Heads for another goal. Where that is close to the old one, the old plan serves until the new one comes.
    pub fn redirect(&mut self, goal: Vec3, position: Vec3) {
        const CLOSE_SHARE: f32 = 0.25;
        if goal.distance(self.goal) > CLOSE_SHARE * goal.distance(position) {
            *self = Self::new(goal);
        }
        (self.goal, self.need) = (goal, Need::Plan);
    }

    pub fn adopt(&mut self, plan: Option<Plan>, need: Need) {
        (self.plan, self.need, self.is_backing_up) = (plan, need, false);
        self.revision = self.revision.wrapping_add(1);
    }

    pub fn shun(&mut self, obstruction: Obstruction) {
        /// It forgets the oldest, so that it tries that way again in the end.
        const REMEMBERED: usize = 4;
        self.obstructions.retain(|known| known.center.distance(obstruction.center) > known.radius);
        self.obstructions.insert(0, obstruction);
        self.obstructions.truncate(REMEMBERED);
        self.need = Need::Plan;
    }

    /// Once may be a push. A link that fails twice running is planned round.
    pub fn note_failure(&mut self, link_start: Vec3) {
        /// The longest detour, in seconds.
        const DELAY: f32 = 60.0;
        /// In metres: it takes in this link, and none beside it.
        const RADIUS: f32 = 0.01;
        if self.failed_at.replace(link_start) == Some(link_start) {
            self.shun(Obstruction { center: link_start, radius: RADIUS, ends: [link_start.xz(); 2], delay: DELAY });
        }
    }

    /// Whether it has walked all the way that there is.
    pub fn is_over(&self) -> bool {
        self.plan.is_none() && self.need == Need::Nothing
    }

    pub fn status(&self) -> Status {
        match () {
            () if !self.is_reachable => Status::Unreachable,
            () if self.is_over() => Status::Arrived,
            () if self.retries > 1 => Status::Stuck,
            () => Status::Moving,
        }
    }

    pub fn steer(
        &mut self,
        mover: &Mover,
        polygon: PolygonId,
        manner: Manner,
        around: Surroundings,
        seconds: f32,
    ) -> Intent {
        let Some(plan) = &mut self.plan else { return Intent::Walk(Course::STAND) };
        let (body, position, leg) = (&mover.metrics, mover.position.xz(), &mut plan.leg);
        let is_cut_off = leg.corridor.straighten(around.mesh, polygon, position);
        leg.corridor.look_ahead(position);
        let entry = leg
            .link
            .as_ref()
            .filter(|_| manner.may_cross && !self.is_backing_up)
            .map(|link| ((link.end() - link.start()).xz().normalize_or_zero(), moves::of(link).entry_speed(body)));
        let course = steering::follow(&leg.corridor, body, position, entry, seconds);
        // It has run past a gap too fine to hit. From where it is now there is often a better way than back.
        let has_overshot = is_cut_off && course.velocity.dot(mover.velocity.xz()) < 0.0;
        if has_overshot && !manner.is_hindered && self.need == Need::Nothing {
            self.need = Need::Plan;
        }
        let Some(distance) = course.straight_to_end else { return Intent::Walk(course) };
        let is_there =
            steering::has_reached(mover, distance, seconds) || (manner.is_rough && distance < body.radius / 4.0);
        let is_ready = match leg.link.as_deref() {
            None if is_there => {
                self.adopt(None, self.need);
                return Intent::Walk(Course::STAND);
            }
            None => false,
            Some(_) if !manner.may_cross => false,
            Some(_) if self.is_backing_up => is_there,
            Some(link) => {
                let Surroundings { level, mesh, .. } = around;
                let approach = Approach { mover, level, mesh, distance, has_reached: is_there, seconds };
                match manner.takeover.performer(link).readiness(link, &approach) {
                    Readiness::NotYet => false,
                    Readiness::Ready => true,
                    Readiness::NeedsRunUp(offset) => {
                        leg.corridor.move_end(mesh, polygon, offset);
                        (self.is_backing_up, self.revision) = (true, self.revision.wrapping_add(1));
                        return self.steer(mover, polygon, manner, around, seconds);
                    }
                }
            }
        };
        match leg.link.clone().filter(|_| is_ready) {
            Some(link) => {
                plan.finish_leg();
                (self.is_backing_up, self.milestone.1) = (false, 0.0);
                Intent::Cross(link)
            }
            None => Intent::Walk(course),
        }
    }

    /// Returns false if it has got nowhere for too long.
    pub fn watch_progress(&mut self, mover: &Mover, seconds: f32) -> bool {
        let body = &mover.metrics;
        // A body that starts from rest covers four times this within its patience.
        let progress = (body.speed.min(body.acceleration * PATIENCE / 2.0) * PATIENCE / 4.0).min(body.radius);
        if self.is_over() || mover.position.distance_squared(self.milestone.0) > progress * progress {
            self.milestone = (mover.position, 0.0);
            if self.is_over() || mover.position.distance(self.stalled_at) > CASTING_ABOUT * body.radius {
                self.retries = 0;
            }
        } else if self.plan.is_some() {
            self.milestone.1 += seconds;
        }
        let has_stalled = self.milestone.1 > PATIENCE;
        if has_stalled {
            (self.milestone.1, self.retries, self.stalled_at) = (0.0, self.retries + 1, mover.position);
        }
        !has_stalled
    }
}

/// Tells the plans of these journeys of each portal that the agent passes, and of the polygon before it.
pub(super) fn passing(mut journeys: [&mut Option<Journey>; 2]) -> impl FnMut(Portal, PolygonId) {
    move |portal, from| {
        let plans = journeys.iter_mut().filter_map(|journey| journey.as_mut()?.plan.as_mut());
        plans.for_each(|plan| plan.leg.corridor.pass(portal, from));
    }
}
