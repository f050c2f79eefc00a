//! One slice of an agent's time: it steers, moves, and reports.

use glam::{Vec2, Vec3};

use super::crossing::Outcome;
use super::journey::{Intent, Need};
use super::{Agent, Crossing, EventKind, Foothold, Mode, Order, Status, Surroundings};
use crate::body::Motion;

impl Agent {
    /// Chooses the velocity that it wants, or sets out on a link.
    pub fn steer(&mut self, around: Surroundings, seconds: f32) {
        self.wanted = if let Order::Drive(velocity) = self.order { velocity } else { Vec2::ZERO };
        let (Mode::Free, Some(journey), Some(foothold)) = (&self.mode, &mut self.journey, self.foothold) else {
            return;
        };
        if !journey.watch_progress(&self.mover, seconds) {
            self.lose_way();
        } else if foothold.is_aboard {
            match journey.steer(&self.mover, foothold.polygon, self.takeover, around, seconds) {
                Intent::Walk(velocity) => self.wanted = velocity,
                Intent::Cross(link) => {
                    self.foothold = None;
                    self.mode = Mode::Crossing(Crossing::begin(link, self.takeover, &mut self.mover, &mut self.events));
                }
            }
        } else if !journey.is_over() {
            self.wanted = foothold.boarding_velocity(&self.mover, around.mesh, seconds);
        }
    }

    pub fn advance(&mut self, around: Surroundings, seconds: f32) {
        let before = self.mover.clone();
        let mut facing = None;
        match &mut self.mode {
            Mode::Free => self.move_freely(around, seconds),
            Mode::Crossing(crossing) => {
                facing = crossing.facing();
                match crossing.advance(&mut self.mover, around, seconds, &mut self.events) {
                    Outcome::UnderWay => {}
                    Outcome::Across => self.leave_link(around),
                    Outcome::Failed => {
                        self.mode = Mode::Free;
                        self.lose_way();
                    }
                }
            }
            Mode::Buried(_) => {}
            Mode::Escaping(rail) => {
                if rail.carry(&mut self.mover, Motion::Ground, seconds, |_| before.physique.speed) {
                    (self.mover.velocity, self.mode) = (Vec3::ZERO, Mode::Free);
                    self.mover.release(around.level);
                    self.feel_edits(around);
                }
            }
        }
        self.posture.turn(&self.mover, facing, seconds);
        self.posture.smooth_steps(&before, &self.mover, seconds);
        if matches!(before.motion(), Motion::Jump | Motion::Fall) && self.mover.motion() == Motion::Ground {
            self.events.push(EventKind::Landed { speed: -before.velocity().y.min(0.0) });
        }
        self.report_status();
    }

    fn move_freely(&mut self, around: Surroundings, seconds: f32) {
        let is_grounded = self.mover.motion() == Motion::Ground;
        match (&mut self.foothold, &mut self.journey) {
            // In the air it has no way to steer along, and holds its course.
            (_, Some(_)) if !is_grounded => self.mover.coast(around.level, seconds),
            (Some(foothold), journey) if is_grounded && !matches!(self.order, Order::Drive(_)) => {
                self.mover.accelerate(self.wanted, seconds);
                if self.mover.velocity != Vec3::ZERO {
                    let passed = |gate, from| journey.iter_mut().for_each(|journey| journey.pass(gate, from));
                    foothold.stride(&mut self.mover, around, seconds, passed);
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

    /// Takes up the plan again, at the end of a link.
    pub(super) fn leave_link(&mut self, around: Surroundings) {
        self.mode = Mode::Free;
        let Some(journey) = self.journey.as_mut() else { return };
        if journey.need == Need::WayBack {
            journey.need = Need::Nothing;
        }
        self.foothold = journey.plan.as_mut().map(|plan| {
            Foothold::traced(plan.start, &self.mover, around.mesh, |gate, from| plan.leg.corridor.pass(gate, from))
        });
        self.feel_edits(around);
    }

    fn report_status(&mut self) {
        let Some(status) = self.journey.as_ref().map(|journey| journey.status()) else { return };
        if status == Status::Arrived && self.goal_index + 1 < self.order.goals().len() {
            self.events.push(EventKind::Passed { index: self.goal_index });
            self.goal_index += 1;
            self.head_for_goal();
        } else if std::mem::replace(&mut self.status, status) != status {
            self.events.extend(EventKind::of_becoming(status));
        }
    }
}
