//! The way to one goal: following a plan up to each link, and noticing when that fails.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Status, Surroundings, Takeover, crossing, steering};
use crate::body::{Leap, Mover};
use crate::navmesh::{Connection, Gate, PolygonId, Technique};
use crate::path::Plan;

/// Seconds without progress after which it plans again.
const PATIENCE: f32 = 1.0;
/// Shorter slices, in seconds, would make a rehearsal dear and no truer.
const SHORTEST_REHEARSAL_SLICE: f32 = 1.0 / 241.0;

/// What it needs from the planner.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    Nothing,
    /// It goes on along the one that it has, if any, until that comes.
    Plan,
    /// On a ladder: a plan from the end that it came from, to compare.
    WayBack,
}

pub(super) enum Intent {
    Walk(Vec2),
    Cross(Arc<Connection>),
}

#[derive(Debug, Clone)]
pub(super) struct Journey {
    pub goal: Vec3,
    /// During a crossing, it starts at the far end.
    pub plan: Option<Plan>,
    pub need: Need,
    pub is_reachable: bool,
    /// The plan's first leg has been cut short, to end where the run-up for its link begins.
    is_backing_up: bool,
    /// Where it last made progress, and how many seconds ago.
    milestone: (Vec3, f32),
    /// Plans made since it last made progress.
    retries: u32,
    shortcut: Vec<Gate>,
}

impl Journey {
    pub fn new(goal: Vec3) -> Self {
        Self {
            goal,
            plan: None,
            need: Need::Plan,
            is_reachable: true,
            is_backing_up: false,
            milestone: (Vec3::INFINITY, 0.0),
            retries: 0,
            shortcut: Vec::new(),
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

    pub fn pass(&mut self, gate: Gate, from: PolygonId) {
        if let Some(plan) = &mut self.plan {
            plan.leg.corridor.pass(gate, from);
        }
    }

    pub fn steer(
        &mut self,
        mover: &Mover,
        polygon: PolygonId,
        takeover: Takeover,
        around: Surroundings,
        seconds: f32,
    ) -> Intent {
        let Some(plan) = &mut self.plan else { return Intent::Walk(Vec2::ZERO) };
        let (body, position, leg) = (&mover.physique, mover.position.xz(), &mut plan.leg);
        leg.corridor.straighten(around.mesh, polygon, position, &mut self.shortcut);
        let entry = leg.link.as_ref().filter(|_| !self.is_backing_up).map(|link| crossing::entry(link, body));
        let course = steering::follow(&leg.corridor, body, position, entry, seconds);
        let Some(distance) = course.straight_to_end else { return Intent::Walk(course.velocity) };
        let is_there = steering::has_reached(mover, distance, seconds);
        let speed = mover.velocity.length();
        let is_ready = match leg.link.as_deref() {
            None if is_there => {
                self.plan = None;
                return Intent::Walk(Vec2::ZERO);
            }
            None => false,
            Some(_) if self.is_backing_up => is_there,
            Some(link @ Connection { technique: Technique::Leap(leap), .. }) if !takeover.covers(link) => {
                let is_due = is_due(leap, mover, distance, seconds);
                self.is_backing_up = is_due && !holds(leap, link, mover, around, seconds);
                if self.is_backing_up {
                    leg.corridor.move_end(around.mesh, polygon, leap.heading * -leap.run_up);
                    return self.steer(mover, polygon, takeover, around, seconds);
                }
                is_due
            }
            Some(_) => is_there || distance <= speed * seconds,
        };
        match leg.link.clone().filter(|_| is_ready) {
            Some(link) => {
                plan.finish_leg();
                (self.is_backing_up, self.milestone.1) = (false, 0.0);
                Intent::Cross(link)
            }
            None => Intent::Walk(course.velocity),
        }
    }

    /// Returns false if it has got nowhere for too long.
    pub fn watch_progress(&mut self, mover: &Mover, seconds: f32) -> bool {
        let body = &mover.physique;
        // A body that starts from rest covers four times this within its patience.
        let progress = (body.speed.min(body.acceleration * PATIENCE / 2.0) * PATIENCE / 4.0).min(body.radius);
        if self.is_over() || mover.position.distance_squared(self.milestone.0) > progress * progress {
            (self.milestone, self.retries) = ((mover.position, 0.0), 0);
        } else if self.plan.is_some() {
            self.milestone.1 += seconds;
        }
        let has_stalled = self.milestone.1 > PATIENCE;
        if has_stalled {
            (self.milestone.1, self.retries) = (0.0, self.retries + 1);
        }
        !has_stalled
    }
}

/// Whether this is the last moment to choose between leaping as it runs, and stopping for a proper run-up.
fn is_due(leap: &Leap, mover: &Mover, distance: f32, seconds: f32) -> bool {
    let (body, speed) = (&mover.physique, mover.velocity.length());
    let is_before_it = (leap.take_off - mover.position).xz().dot(leap.heading) > 0.0;
    let last_moment = if is_before_it { body.braking_distance(speed) + leap.run_up } else { 0.0 };
    distance <= last_moment + speed * seconds + body.radius / 8.0
}

/// Whether a leap from the body's present course works. Come at it askew, and it lands askew, with less room to stop.
fn holds(leap: &Leap, link: &Connection, mover: &Mover, around: Surroundings, seconds: f32) -> bool {
    leap.rehearse(mover, around.level, seconds.max(SHORTEST_REHEARSAL_SLICE)).is_some_and(|landed| {
        let (body, (heading, speed)) = (&landed.physique, landed.velocity.xz().normalize_and_length());
        let skid = (landed.position - link.end()).xz() + heading * body.braking_distance(speed);
        skid.length() - around.mesh.slide(link.to, skid).1 <= body.ledge_margin.min(body.radius)
    })
}
