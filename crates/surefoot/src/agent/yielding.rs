//! What the crowd may do to an agent.

use glam::{Vec2, Vec3};

use super::journey::{Journey, Need};
use super::{Agent, Mode, Surroundings, Task};
use crate::body::Motion;
use crate::moves::Outcome;
use crate::path::{Obstruction, Plan};

impl Agent {
    /// Whether a push cannot move it at all.
    pub fn is_held_fast(&self) -> bool {
        match &self.mode {
            _ if self.advice.is_some() => true,
            Mode::Free | Mode::FallenOut => false,
            Mode::Crossing(crossing) => !crossing.is_flight(),
            Mode::Buried(_) | Mode::Escaping(_) => true,
        }
    }

    pub fn can_make_way(&self) -> bool {
        self.settings.is_pushable
            && !self.settings.is_paused
            && self.recovery.is_none()
            && !self.is_held_fast()
            && !matches!(self.task, Task::Drive(_))
    }

    /// Follows `plan`, which starts at its `spot`, before it goes on with its order.
    pub fn step_aside(&mut self, plan: Plan) {
        let mut aside = Journey::new(plan.end());
        aside.adopt(Some(plan), Need::Nothing);
        (self.aside, self.revisions.way) = (Some(aside), self.revisions.way.wrapping_add(1));
    }

    /// Makes it stand for this slice.
    pub fn halt(&mut self) {
        self.swerve(Vec2::ZERO);
    }

    /// Gives it another velocity for this slice, because someone is in its way.
    pub fn swerve(&mut self, velocity: Vec2) {
        (self.steering.wanted, self.steering.is_hindered) = (velocity, true);
    }

    /// Nobody is in its way, as far as is known.
    pub fn clear_hindrance(&mut self) {
        self.steering.is_hindered = false;
    }

    /// Slows it for this slice, so that it can stop within `room` metres.
    pub fn brake_within(&mut self, room: f32, seconds: f32) {
        let speed = self.mover.metrics.approach_speed(room.max(0.0), 0.0, seconds);
        self.steering.wanted = self.steering.wanted.clamp_length_max(speed);
    }

    /// Its time of being blocked starts afresh, since it has gone to the back of a queue.
    pub fn unblock(&mut self) {
        self.progress.unblock();
    }

    /// Ends its journey where it is.
    pub fn settle(&mut self) {
        (self.steering.wanted, self.is_still) = (Vec2::ZERO, false);
        self.journey.iter_mut().for_each(|journey| journey.adopt(None, journey.need));
    }

    pub fn plan_round(&mut self, obstruction: Obstruction) {
        if let Some(journey) = self.journey.as_mut().filter(|_| self.aside.is_none()) {
            journey.shun(obstruction);
        }
    }

    /// Moves it sideways, but neither into a wall nor off a ledge.
    pub fn shove(&mut self, around: Surroundings, travel: Vec2) {
        /// In radii. A run-up that is knocked further is given up.
        const KNOCK: f32 = 0.02;
        let before = self.mover.position;
        let is_grounded = self.mover.motion() == Motion::Ground;
        match &mut self.foothold {
            Some(foothold) if is_grounded => {
                let journeys = [&mut self.journey, &mut self.aside];
                foothold.shift(&mut self.mover, around, travel, super::journey::passing(journeys));
            }
            _ => self.mover.shift(around.level, travel),
        }
        let moved = self.mover.position - before;
        if is_grounded && self.is_crossing() && travel.length() > KNOCK * self.mover.metrics.radius {
            self.mover.velocity = Vec3::ZERO;
            self.conclude(Outcome::Failed, around);
        }
        (self.steering.pushed, self.is_still) = (self.steering.pushed + Vec2::new(moved.x, moved.z), false);
    }
}
