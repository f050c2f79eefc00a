//! One slice of an agent's time: it steers, moves, and reports.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::journey::{Conditions, Intent, Need, passing};
use super::progress::Effort;
use super::{Agent, Crossing, Ending, Foothold, Mode, Surroundings, Task};
use crate::body::{Motion, Mover};
use crate::moves::Outcome;
use crate::report::{EventKind, Status};

/// Seconds for which it is blocked before it plans again: when nobody is in its way, and when someone is.
const PATIENCE: f32 = 1.0;
const PATIENCE_AMONG_OTHERS: f32 = 3.0;

/// What the right of way allows an agent in one slice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Clearance {
    /// It stands in a queue, and has no lane yet.
    Queue,
    /// It stands until someone has passed, or until its link is free.
    Hold,
    /// It may walk, but not set out on a link.
    Walk,
    /// It may take its next link too.
    Cross,
}

impl Agent {
    /// Chooses the velocity that it wants, or sets out on a link.
    pub fn steer(&mut self, around: Surroundings, clearance: Clearance, seconds: f32) {
        if self.is_parked() {
            return;
        }
        self.fit_mover(&around.mesh.metrics);
        self.steering.line_up = None;
        self.steering.wanted = match self.task {
            Task::Drive(velocity) if !self.settings.is_paused => velocity.clamp_length_max(self.speed_limit()),
            _ => Vec2::ZERO,
        };
        let mut awaits_machine = false;
        if self.rider.is_some() {
            self.steer_as_rider(around, seconds);
            awaits_machine = self.deck_walk().is_none();
        } else if !self.settings.is_paused && matches!(self.mode, Mode::Free) {
            self.follow_way(around, clearance == Clearance::Cross && self.has_height_for_link(around.mesh), seconds);
            self.take_hold(around, seconds);
            awaits_machine = self.is_near_machine && self.has_way() && self.heed_machines(around, seconds);
        }
        self.choose_height(around, seconds);
        self.watch_progress(clearance, awaits_machine, seconds);
    }

    fn follow_way(&mut self, around: Surroundings, may_cross: bool, seconds: f32) {
        // It makes way at its full speed.
        let (is_aside, limit) = if self.aside.is_some() { (true, f32::INFINITY) } else { (false, self.speed_limit()) };
        let (link_speed, onward) = (self.link_speed(), self.onward().filter(|_| !is_aside));
        if link_speed.is_finite() {
            self.slow_link(around.mesh);
        }
        let (Some(journey), Some(foothold)) = (self.aside.as_mut().or(self.journey.as_mut()), self.foothold) else {
            return;
        };
        // Or it would sleep through the slice in which its journey ends, and never report that.
        self.is_still &= journey.is_over();
        if foothold.is_aboard {
            let conditions = Conditions {
                settings: &self.settings,
                may_cross,
                is_hindered: self.steering.is_hindered,
                is_rough: self.advice.is_some(),
                is_blocked: self.progress.blocked() > PATIENCE / 2.0 || self.progress.is_overdue(),
                yaw: self.posture.yaw,
                speed_limit: limit,
                link_speed,
                onward,
            };
            match journey.steer(&self.mover, foothold.polygon, conditions, around, seconds) {
                Intent::Walk(course) => {
                    self.steering.wanted = course.velocity.clamp_length_max(limit);
                    self.steering.room_ahead = course.room_ahead;
                }
                Intent::LineUp(heading) => self.steering.line_up = Some(heading),
                Intent::Cross(link, run_up_start) => {
                    // It is within millimetres of there. From the very spot, the leap goes exactly as it was proven.
                    if let Some(start) = run_up_start {
                        self.mover = Mover::placed(around.level, self.mover.metrics, start);
                    }
                    let crossing = Crossing::begin(link, self.settings.takeover, &mut self.mover, &mut self.events);
                    (self.mode, self.foothold) = (Mode::Crossing(crossing), None);
                    self.fit_mover(&around.mesh.metrics);
                    let interrupted = self.journey.as_mut().filter(|journey| is_aside && !journey.is_over());
                    interrupted.into_iter().for_each(|journey| journey.adopt(None, Need::Plan));
                }
            }
        } else if !journey.is_over() {
            self.steering.wanted = foothold.boarding_velocity(&self.mover, around.mesh, seconds);
        }
        self.aside.take_if(|aside| aside.plan.is_none());
    }

    /// The speed that it can be expected to keep up, in m/s.
    fn pace(&self) -> f32 {
        let (body, limit) =
            (&self.mover.metrics, if self.aside.is_some() { f32::INFINITY } else { self.speed_limit() });
        let speed = if self.mover.basic_motion() == Motion::Climb { body.climb_speed } else { body.speed.min(limit) };
        // From rest, it averages half of the speed that it gains.
        speed.min(body.acceleration * PATIENCE / 2.0)
    }

    fn watch_progress(&mut self, clearance: Clearance, awaits_machine: bool, seconds: f32) {
        let body = &self.mover.metrics;
        let pace = self.pace();
        let has_goal = self.aside.is_some() || self.journey.as_ref().is_some_and(|journey| !journey.is_over());
        let heading = self.steering.wanted.normalize_or_zero();
        let effort = match () {
            () if !has_goal || pace == 0.0 || self.settings.is_paused || self.hosted_link().is_some() => {
                Effort::Resting
            }
            () if awaits_machine => Effort::Resting,
            () if (!self.has_way() && self.rider.is_none()) || self.is_crossing() || self.is_pivoting() => {
                Effort::Waiting
            }
            // One that makes way does not queue for that. It looks for another refuge instead.
            () if clearance == Clearance::Queue && self.aside.is_none() => Effort::Waiting,
            () if self.steering.is_hindered => Effort::Dodging(heading),
            () => Effort::Walking,
        };
        self.progress.observe(self.mover.position, effort, body.radius, pace, seconds);

        let is_held = matches!(clearance, Clearance::Queue | Clearance::Hold) && self.aside.is_none();
        let patience = match () {
            () if is_held => f32::INFINITY,
            () if self.steering.is_hindered => PATIENCE_AMONG_OTHERS,
            () => PATIENCE,
        };
        if self.progress.is_retry_due(patience, seconds)
            && matches!(self.mode, Mode::Free)
            && self.aside.take().is_none()
        {
            // With nobody in its way, it may not be where it takes itself to be, or not get onto the navmesh from
            // there.
            if patience != PATIENCE || self.recovery.is_some() {
                self.plan_again();
            } else if self.foothold.is_none_or(|foothold| foothold.is_aboard) || !self.begin_recovery() {
                self.lose_way();
            }
        }
    }

    /// On a ladder or a straight link, it hangs on while it `is_barred`. From a ledge it lets go.
    pub fn advance(&mut self, around: Surroundings, is_barred: bool, seconds: f32) {
        if is_barred && self.mover.basic_motion() == Motion::Mantle {
            self.let_go(around);
        }
        let is_barred = self.hangs_by_stick(around) || is_barred;
        let turns_first = self.goes_where_it_faces();
        if turns_first {
            self.turn_and_align(around, seconds);
        }
        let before = self.mover.clone();
        let mut facing = None;
        match &mut self.mode {
            _ if self.advice.is_some() => self.advise(around, is_barred, seconds),
            Mode::Free | Mode::FallenOut => self.move_freely(around, seconds),
            Mode::Crossing(crossing) if is_barred => {
                facing = crossing.facing();
                self.mover.velocity = Vec3::ZERO;
            }
            Mode::Crossing(crossing) => {
                facing = crossing.facing();
                let outcome = crossing.advance(&mut self.mover, around.level, seconds, &mut self.events);
                self.conclude(outcome, around);
            }
            Mode::Buried(_) => {}
            Mode::Escaping(rail) => {
                if rail.carry(&mut self.mover, Motion::Ground, seconds, |_| before.metrics.speed) {
                    (self.mover.velocity, self.mode) = (Vec3::ZERO, Mode::Free);
                    self.mover.release(around.level);
                    self.feel_edits(around);
                }
            }
        }
        if self.advice.is_none() {
            self.mover.feel_water(around.level);
        }
        if before.is_thrown() {
            self.keep_facing(seconds);
            if !self.mover.is_thrown() {
                self.recover_from_throw();
            }
        } else if !turns_first {
            self.turn(facing, seconds);
        }
        self.posture.smooth_steps(&before, &self.mover, seconds);
        if matches!(before.basic_motion(), Motion::Jump | Motion::Fall) && self.mover.basic_motion() == Motion::Ground {
            self.events.push(EventKind::Landed { speed: -before.velocity().y.min(0.0) });
        }
        self.is_still = self.steering.wanted == Vec2::ZERO
            && self.mover.velocity == Vec3::ZERO
            && self.mover.ground_normal().is_some()
            && self.posture.step_lag == 0.0
            && self.posture.yaw_rate == 0.0
            && !before.is_thrown()
            && matches!(self.mode, Mode::Free);
        (self.steering.pushed, self.steering.seconds) = (Vec2::ZERO, seconds);
        self.report_status();
    }

    fn move_freely(&mut self, around: Surroundings, seconds: f32) {
        if self.rider.is_some() && self.move_as_rider(around, seconds) {
            return;
        }
        if self.follow_recovery(around, seconds) {
            return;
        }
        if self.thread_gap(around, seconds) {
            return;
        }
        let (is_grounded, velocity) = (self.mover.basic_motion() == Motion::Ground, self.mover.velocity.xz());
        self.jump_velocity.take_if(|_| is_grounded);
        let is_walking = is_grounded && !self.mover.is_thrown() && !matches!(self.task, Task::Drive(_));
        match &mut self.foothold {
            // In the air it has no way to steer along, and holds its course.
            _ if !is_grounded && self.journey.is_some() => {
                match self.jump_velocity {
                    Some(wanted) => self.mover.drive(around.level, wanted, seconds),
                    None => self.mover.coast(around.level, seconds),
                }
                self.report_wall(velocity, velocity, around);
            }
            Some(foothold) if is_walking => {
                self.mover.accelerate(self.steering.wanted, seconds);
                if self.mover.velocity != Vec3::ZERO {
                    foothold.stride(&mut self.mover, around, seconds, passing([&mut self.journey, &mut self.aside]));
                }
            }
            _ => {
                self.foothold = None;
                self.mover.drive(around.level, self.steering.wanted, seconds);
                let unchecked = velocity.move_towards(self.steering.wanted, self.mover.metrics.acceleration * seconds);
                self.report_wall(velocity, unchecked, around);
            }
        }
        if self.mover.basic_motion() != Motion::Ground {
            self.fall(around);
        } else if matches!(self.mode, Mode::FallenOut) {
            self.mode = Mode::Free;
            self.lose_way();
        }
    }

    /// Tells the host if a wall has checked it. Its velocity was `old`, and would else be `unchecked` now. One that
    /// walks on the navmesh only brushes walls.
    fn report_wall(&mut self, old: Vec2, unchecked: Vec2, around: Surroundings) {
        /// In m/s. Less is a brush.
        const SOFTEST_HIT: f32 = 1.0;
        let (lost, body) = (unchecked - self.mover.velocity.xz(), &self.mover.metrics);
        if lost.length_squared() < SOFTEST_HIT * SOFTEST_HIT {
            return;
        }
        let Some(hit) = self.mover.wall_ahead(around.level, lost.normalize() * body.radius / 2.0) else { return };
        let speed = (self.mover.velocity.xz() - old).dot(hit.normal.xz().normalize_or_zero());
        if speed >= SOFTEST_HIT {
            self.events.push(EventKind::HitWall { point: hit.point, normal: hit.normal, speed, solid: hit.solid });
        }
    }

    /// One that gets nowhere with nobody in its way before a fine gap keeps missing that. It then creeps along
    /// the very string of its plan. Returns whether it has.
    fn thread_gap(&mut self, around: Surroundings, seconds: f32) -> bool {
        /// In m/s. Up to this speed nobody sees that it turns without a curve.
        const CREEPING: f32 = 1.0;
        let (body, wanted) = (&self.mover.metrics, self.steering.wanted.length());
        if wanted == 0.0 || self.steering.is_hindered || self.progress.blocked() < PATIENCE / 3.0 {
            return false;
        }
        let (change, speed) = (body.acceleration * seconds, self.mover.velocity.length());
        let is_free =
            speed <= CREEPING + change && self.aside.is_none() && !around.has_unknown_solids(&self.mover, seconds);
        let foothold = self.foothold.as_mut().filter(|foothold| foothold.is_aboard && is_free);
        let (Some(foothold), Some(plan)) = (foothold, self.journey.as_mut().and_then(|journey| journey.plan.as_mut()))
        else {
            return false;
        };
        if !plan.leg.corridor.has_fine_portal_ahead() {
            return false;
        }
        let speed = wanted.min(CREEPING).clamp(speed - change, speed + change);
        foothold.thread(&mut self.mover, around, &mut plan.leg.corridor, speed, seconds);
        true
    }

    /// It is in the air, and on no link.
    fn fall(&mut self, around: Surroundings) {
        let (crown, bottom) = (self.mover.position.y + self.mover.metrics.height, around.level.bottom());
        if crown >= bottom || self.mover.velocity.y > 0.0 {
            return self.lose_way();
        }
        if !matches!(std::mem::replace(&mut self.mode, Mode::FallenOut), Mode::FallenOut) {
            self.events.push(EventKind::FellOut);
        }
        self.recovery = None;
        self.give_up();
    }

    /// Takes up the plan again, once a crossing is over.
    pub(super) fn conclude(&mut self, outcome: Outcome, around: Surroundings) {
        if matches!(outcome, Outcome::UnderWay) {
            return;
        }
        if let (Outcome::Failed, Mode::Crossing(crossing), Some(journey)) = (&outcome, &self.mode, &mut self.journey) {
            journey.note_failure(crossing.link.start());
        }
        (self.mode, self.is_still) = (Mode::Free, false);
        self.fit_mover(&around.mesh.metrics);
        let (Outcome::Across, Some(journey)) = (outcome, self.aside.as_mut().or(self.journey.as_mut())) else {
            return self.lose_way();
        };
        if journey.need == Need::WayBack {
            journey.need = Need::Nothing;
        }
        self.foothold = journey.plan.as_mut().map(|plan| {
            Foothold::traced(plan.start, &self.mover, around.mesh, |portal, from| plan.leg.corridor.pass(portal, from))
        });
        self.feel_edits(around);
    }

    fn report_status(&mut self) {
        if self.journey.as_ref().is_some_and(|journey| journey.has_arrived()) {
            let place = self.place_by_goal();
            self.journey.iter_mut().for_each(|journey| journey.ended_at = journey.ended_at.or(Some(place)));
            // One that others have pushed keeps its foothold, and the crowd sends it back. Here the level has moved it.
            if self.foothold.is_none() && self.is_still && self.advice.is_none() {
                self.return_to_goal();
            }
        }
        let Some(status) = self.journey.as_ref().map(|journey| journey.status(&self.progress)) else { return };
        if status == Status::Arrived && self.goal_index + 1 < self.task.goals().len() {
            self.events.push(EventKind::Passed { index: self.goal_index });
            self.goal_index += 1;
            self.head_for_goal();
        } else if let (Status::Arrived, Ending::RunThrough { index, onward }) = (status, self.guidance.ending) {
            self.events.push(EventKind::Passed { index });
            self.guidance.ending = Ending::Stop;
            self.set_task(Task::GoTo(onward));
        } else if std::mem::replace(&mut self.status, status) != status
            && !(self.hides_arrival && status == Status::Arrived)
        {
            self.events.extend(EventKind::of_becoming(status));
        }
    }
}
