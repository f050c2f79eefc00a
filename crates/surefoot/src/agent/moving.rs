//! One slice of an agent's time: it steers, moves, and reports.

use glam::{Vec2, Vec3};

use super::journey::{Intent, Manner, Need, passing};
use super::{Agent, Crossing, Foothold, Mode, Surroundings, Task};
use crate::body::Motion;
use crate::moves::Outcome;
use crate::report::{EventKind, Status};

impl Agent {
    /// Chooses the velocity that it wants, or sets out on a link.
    pub fn steer(&mut self, around: Surroundings, seconds: f32) {
        /// Waiting in a queue, and being hindered, wear out its patience at these rates.
        const PATIENCE_SPENT: [f32; 2] = [0.1, 0.35];
        let limit = self.style().speed_limit;
        self.wanted = if let Task::Drive(velocity) = self.task { velocity.clamp_length_max(limit) } else { Vec2::ZERO };
        let pace = (limit / self.mover.metrics.speed).min(1.0);
        let is_aside = self.aside.is_some();
        let (Mode::Free, Some(journey), Some(foothold)) =
            (&self.mode, self.aside.as_mut().or(self.journey.as_mut()), self.foothold)
        else {
            return;
        };
        // Or it would sleep through the slice in which its journey ends, and never report that.
        self.is_still &= journey.is_over();
        let has_excuse = [self.is_waiting && !is_aside, self.is_hindered].iter().position(|&holds| holds);
        if !journey.watch_progress(
            &self.mover,
            seconds * has_excuse.map_or(1.0, |excuse| PATIENCE_SPENT[excuse]).min(2.0 * pace),
        ) {
            match has_excuse {
                _ if is_aside => self.aside = None,
                Some(_) => journey.need = Need::Plan,
                None => self.lose_way(),
            }
        } else if foothold.is_aboard {
            let is_rough = self.advice.is_some();
            let manner =
                Manner { takeover: self.takeover, may_cross: self.may_cross, is_hindered: self.is_hindered, is_rough };
            match journey.steer(&self.mover, foothold.polygon, manner, around, seconds) {
                Intent::Walk(course) => {
                    // It makes way at its full speed.
                    self.wanted = if is_aside { course.velocity } else { course.velocity.clamp_length_max(limit) };
                    self.room_ahead = course.room_ahead;
                }
                Intent::Cross(link) => {
                    self.foothold = None;
                    self.mode = Mode::Crossing(Crossing::begin(link, self.takeover, &mut self.mover, &mut self.events));
                    let interrupted = self.journey.as_mut().filter(|journey| is_aside && !journey.is_over());
                    interrupted.into_iter().for_each(|journey| journey.adopt(None, Need::Plan));
                }
            }
        } else if !journey.is_over() {
            self.wanted = foothold.boarding_velocity(&self.mover, around.mesh, seconds);
        }
        self.aside.take_if(|aside| aside.is_over());
    }

    /// On a ladder or a straight link, it hangs on while it `is_barred`.
    pub fn advance(&mut self, around: Surroundings, is_barred: bool, seconds: f32) {
        let before = self.mover.clone();
        let mut facing = None;
        match &mut self.mode {
            _ if self.advice.is_some() => self.advise(around, is_barred, seconds),
            Mode::Free => self.move_freely(around, seconds),
            Mode::Crossing(_) if is_barred => self.mover.velocity = Vec3::ZERO,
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
        self.posture.turn(&self.mover, facing, self.style().gaze, seconds);
        self.posture.smooth_steps(&before, &self.mover, seconds);
        if matches!(before.motion(), Motion::Jump | Motion::Fall) && self.mover.motion() == Motion::Ground {
            self.events.push(EventKind::Landed { speed: -before.velocity().y.min(0.0) });
        }
        self.is_still = self.wanted == Vec2::ZERO
            && self.mover.velocity == Vec3::ZERO
            && self.mover.ground_normal().is_some()
            && self.posture.step_lag == 0.0
            && self.posture.yaw_rate == 0.0
            && matches!(self.mode, Mode::Free);
        (self.pushed, self.slice) = (Vec2::ZERO, seconds);
        self.report_status();
    }

    fn move_freely(&mut self, around: Surroundings, seconds: f32) {
        let is_grounded = self.mover.motion() == Motion::Ground;
        match &mut self.foothold {
            // In the air it has no way to steer along, and holds its course.
            _ if !is_grounded && self.journey.is_some() => self.mover.coast(around.level, seconds),
            Some(foothold) if is_grounded && !matches!(self.task, Task::Drive(_)) => {
                self.mover.accelerate(self.wanted, seconds);
                if self.mover.velocity != Vec3::ZERO {
                    foothold.stride(&mut self.mover, around, seconds, passing([&mut self.journey, &mut self.aside]));
                }
            }
            _ => {
                self.foothold = None;
                self.mover.drive(around.level, self.wanted, seconds);
            }
        }
        if self.mover.motion() != Motion::Ground {
            self.lose_way();
        }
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
        let Some(status) = self.journey.as_ref().map(|journey| journey.status()) else { return };
        if status == Status::Arrived && self.goal_index + 1 < self.task.goals().len() {
            self.events.push(EventKind::Passed { index: self.goal_index });
            self.goal_index += 1;
            self.head_for_goal();
        } else if std::mem::replace(&mut self.status, status) != status
            && !(self.hides_arrival && status == Status::Arrived)
        {
            self.events.extend(EventKind::of_becoming(status));
        }
    }
}
