//! The way to one goal: following a plan up to each link.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::steering::{Course, Exit, Walker};
use super::{ProgressMonitor, Settings, Surroundings, steering};
use crate::body::Mover;
use crate::chunk_id::ChunkId;
use crate::geometry::flat;
use crate::moves::{self, Arrival, Readiness};
use crate::navmesh::{Action, Connection, NavMesh, PolygonId, Portal};
use crate::path::{FarWay, Leg, Obstruction, Plan};
use crate::report::Status;
use crate::store::stored;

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
    /// It stands at the start of a link, and has to face this way first.
    LineUp(Vec2),
    /// With the place from which the link was proven, if it has come to rest there.
    Cross(Arc<Connection>, Option<Vec3>),
}

/// What bears on how a plan is followed in one slice.
#[derive(Clone, Copy)]
pub(super) struct Conditions<'a> {
    pub settings: &'a Settings,
    pub may_cross: bool,
    pub is_hindered: bool,
    /// The host's controller moves it, which cannot be expected to stop on a spot.
    pub is_rough: bool,
    /// It has got nowhere for a while, and keeps to the very string.
    pub is_blocked: bool,
    /// In degrees.
    pub yaw: f32,
    /// In m/s: on foot, and on a link that needs no more.
    pub speed_limit: f32,
    pub link_speed: f32,
    /// The goal that it goes on to without stopping.
    pub onward: Option<Vec3>,
}

impl Conditions<'_> {
    /// The heading that a body which cannot sidestep has yet to turn to, before it sets out on `link`.
    fn turn_before(&self, link: &Connection, mover: &Mover) -> Option<Vec2> {
        /// The sine of the angle that it may be off.
        const ASIDE: f32 = 0.12;
        let heading = (!mover.metrics.sidesteps).then(|| (link.aim() - link.start()).xz().try_normalize())??;
        let offset = (link.start() - mover.position).xz();
        let is_beside = offset.perp_dot(heading).abs() > ASIDE * offset.length().max(mover.metrics.radius);
        let is_askew = flat::across(flat::heading(self.yaw), heading) > ASIDE;
        (link.action() != Action::Climb && (is_askew || (is_beside && mover.velocity.length() > mover.metrics.radius)))
            .then_some(heading)
    }

    fn course(&self, leg: &Leg, exit: Option<Exit>, mover: &Mover, at: (&NavMesh, PolygonId), seconds: f32) -> Course {
        /// Ground counts as on its way up to this many portals ahead.
        const AHEAD: usize = 4;
        let (body, position, (mesh, polygon)) = (&mover.metrics, mover.position.xz(), at);
        if body.follows_string() || self.is_blocked {
            return steering::follow(&leg.corridor, body, position, exit, None, seconds);
        }
        let (heading, speed) = mover.velocity.xz().normalize_and_length();
        let heading = if body.sidesteps && speed > 0.0 { heading } else { flat::heading(self.yaw) };
        let costs = leg.corridor.portals().take(AHEAD).map(|portal| mesh.cost(portal.polygon));
        let dearest = costs.fold(mesh.cost(polygon), f32::max);
        Walker { mesh, body, polygon, position, heading, speed, dearest }.follow(
            &leg.corridor,
            exit,
            self.speed_limit,
            seconds,
        )
    }
}

#[derive(Debug, Clone)]
pub(super) struct Journey {
    pub goal: Vec3,
    /// During a crossing it starts at the far end.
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
    /// Where it stood when it had walked all the way.
    pub ended_at: Option<Vec3>,
    /// The start of the last link that it failed to cross.
    failed_at: Option<Vec3>,
    /// For how many of the next links it has chosen where to take them.
    pub aligned: usize,
    /// It has tried to take its next link more slowly than that was baked.
    pub has_slowed_link: bool,
    /// Points off its plan that it walks by first, to get round someone. The next one is last.
    pub bypass: Vec<Vec2>,
    /// `None` unless the level is streamed.
    pub far_way: Option<Box<FarWay>>,
    /// Its plan ends where the way goes on in this chunk, which is not loaded.
    pub next_chunk: Option<ChunkId>,
}

stored!(Journey {
    goal, plan, need, is_reachable, revision, drift, obstructions, is_backing_up, ended_at, failed_at, aligned,
    has_slowed_link, bypass, far_way, next_chunk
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
            ended_at: None,
            failed_at: None,
            aligned: 0,
            has_slowed_link: false,
            bypass: Vec::new(),
            far_way: None,
            next_chunk: None,
        }
    }

    /// Whether `goal` is so near to its own that its plan may serve until a new one comes.
    pub fn is_near(&self, goal: Vec3, position: Vec3) -> bool {
        const NEAR_SHARE: f32 = 0.25;
        goal.distance(self.goal) <= NEAR_SHARE * goal.distance(position)
    }

    pub fn adopt(&mut self, plan: Option<Plan>, need: Need) {
        (self.plan, self.need, self.is_backing_up, self.aligned) = (plan, need, false, 0);
        (self.revision, self.ended_at, self.has_slowed_link) = (self.revision.wrapping_add(1), None, false);
        self.bypass.clear();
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

    /// After a failure it keeps to the link that the bake has proven, unless it has to get by others.
    pub fn may_move_links(&self) -> bool {
        self.failed_at.is_none() || self.aligned > 0
    }

    /// The link after leg `index` has been moved.
    pub fn note_moved_link(&mut self, index: usize) {
        (self.is_backing_up, self.revision) = (self.is_backing_up && index > 0, self.revision.wrapping_add(1));
    }

    /// Whether a link has failed since this was last asked.
    pub fn take_failure(&mut self) -> bool {
        self.failed_at.take().is_some()
    }

    /// Whether it has walked all the way that there is.
    pub fn is_over(&self) -> bool {
        self.plan.is_none() && self.need == Need::Nothing
    }

    /// Whether there will be no more of it once a chunk is loaded either.
    pub fn has_ended(&self) -> bool {
        self.is_over() && self.next_chunk.is_none()
    }

    pub fn has_arrived(&self) -> bool {
        self.is_reachable && self.has_ended()
    }

    pub fn status(&self, progress: &ProgressMonitor) -> Status {
        match () {
            () if !self.is_reachable => Status::Unreachable,
            () if self.has_ended() => Status::Arrived,
            () if progress.is_stuck() => Status::Stuck,
            () => Status::Moving,
        }
    }

    pub fn steer(
        &mut self,
        mover: &Mover,
        polygon: PolygonId,
        conditions: Conditions,
        around: Surroundings,
        seconds: f32,
    ) -> Intent {
        let Some(plan) = &mut self.plan else { return Intent::Walk(Course::STAND) };
        let (body, position, leg) = (&mover.metrics, mover.position.xz(), &mut plan.leg);
        let is_cut_off = leg.corridor.straighten(around.mesh, polygon, position);
        leg.corridor.look_ahead(position);
        self.bypass.pop_if(|point| point.distance(position) < body.radius);
        if let Some((&point, later)) = self.bypass.split_last() {
            let after = later.last().copied().unwrap_or(leg.corridor.end.position.xz());
            return Intent::Walk(steering::pass_by(point, after, body, position, seconds));
        }
        let to_end = leg.corridor.end.position.xz() - position;
        let is_near_end = to_end.length() < body.braking_distance(body.speed) + body.speed * seconds + body.radius;
        // Short of a goal that is out of reach it stops, to say so.
        let onward = conditions.onward.filter(|_| is_near_end && plan.is_complete && self.need == Need::Nothing);
        let exit = match leg.link.as_deref() {
            Some(link)
                if conditions.may_cross && !self.is_backing_up && conditions.turn_before(link, mover).is_none() =>
            {
                let heading = (link.aim() - link.start()).xz().normalize_or_zero();
                Some(Exit { heading, top_speed: moves::of(link).entry_speed(body), least_speed: 0.0 })
            }
            Some(_) => None,
            None => {
                onward.map(|goal| Exit::toward(goal, leg.corridor.end, to_end.normalize_or_zero(), body, around.mesh))
            }
        };
        let course = conditions.course(leg, exit, mover, (around.mesh, polygon), seconds);
        // It has run past a gap too fine to hit. From where it is now there is often a better way than back.
        let has_overshot = is_cut_off && course.velocity.dot(mover.velocity.xz()) < 0.0;
        if has_overshot && !conditions.is_hindered && self.need == Need::Nothing {
            self.need = Need::Plan;
        }
        let Some(distance) = course.straight_to_end else { return Intent::Walk(course) };
        let is_there =
            steering::has_reached(mover, distance, seconds) || (conditions.is_rough && distance < body.radius / 4.0);
        // It passes a point in the slice that ends nearest to it. Where others go by the same one, near is good enough.
        let passing_distance =
            (1.5 * mover.velocity.length() * seconds).max(body.radius * f32::from(conditions.is_hindered));
        let is_ready = match leg.link.as_deref() {
            None if is_there => {
                self.adopt(None, self.need);
                return Intent::Walk(Course::STAND);
            }
            None if onward.is_some() && distance <= passing_distance => {
                self.adopt(None, self.need);
                return Intent::Walk(Course {
                    velocity: to_end.normalize_or_zero() * course.velocity.length(),
                    ..course
                });
            }
            None => false,
            Some(_) if !conditions.may_cross => false,
            Some(_) if self.is_backing_up => is_there,
            Some(link) => {
                let Surroundings { level, mesh, .. } = around;
                let (needed, mut adjusted) = (link.technique.needed_speed(), None);
                if needed.max(conditions.link_speed) != conditions.settings.top_speed || mover.is_swimming {
                    let top_speed = needed.max(conditions.link_speed);
                    adjusted.insert(mover.clone()).metrics =
                        conditions.settings.applied_to(mesh.metrics_on(link), top_speed);
                }
                let arrival = Arrival {
                    mover: adjusted.as_ref().unwrap_or(mover),
                    level,
                    mesh,
                    distance,
                    has_reached: is_there,
                    is_lined_up: conditions.turn_before(link, mover).is_none(),
                    seconds,
                };
                match conditions.settings.takeover.performer(link).readiness(link, &arrival) {
                    Readiness::NotYet => false,
                    Readiness::Ready => true,
                    Readiness::NeedsRunUp(offset) => {
                        leg.corridor.move_end(mesh, polygon, offset);
                        (self.is_backing_up, self.revision) = (true, self.revision.wrapping_add(1));
                        return self.steer(mover, polygon, conditions, around, seconds);
                    }
                }
            }
        };
        let link = leg.link.clone().filter(|_| is_ready);
        if let Some(heading) = link.as_ref().and_then(|link| conditions.turn_before(link, mover)) {
            return Intent::LineUp(heading);
        }
        match link {
            Some(link) => {
                let run_up_start = (self.is_backing_up && !conditions.is_rough).then_some(leg.corridor.end.position);
                plan.finish_leg();
                (self.is_backing_up, self.has_slowed_link, self.aligned) =
                    (false, false, self.aligned.saturating_sub(1));
                Intent::Cross(link, run_up_start)
            }
            None => Intent::Walk(course),
        }
    }
}

/// Tells the plans of these journeys of each portal that the agent passes, and of the polygon before it.
pub(super) fn passing(mut journeys: [&mut Option<Journey>; 2]) -> impl FnMut(Portal, PolygonId) {
    move |portal, from| {
        let plans = journeys.iter_mut().filter_map(|journey| journey.as_mut()?.plan.as_mut());
        plans.for_each(|plan| plan.leg.corridor.pass(portal, from));
    }
}
