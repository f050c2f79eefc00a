//! What the crowd may do to an agent.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::journey::{Journey, Need};
use super::{Agent, Foothold, Mode, Surroundings, Task};
use crate::body::{Motion, Mover};
use crate::level::Level;
use crate::moves::Outcome;
use crate::path::{Obstruction, Plan};
use crate::report::AgentId;

impl Agent {
    /// Whether a push cannot move it at all.
    pub fn is_held_fast(&self) -> bool {
        match &self.mode {
            _ if self.advice.is_some() || self.is_parked() => true,
            Mode::Free | Mode::FallenOut => false,
            Mode::Crossing(crossing) => !crossing.is_flight(),
            Mode::Buried(_) | Mode::Escaping(_) => true,
        }
    }

    /// Whether a player or the host steers it, with no plan that says where to.
    pub fn is_driven(&self) -> bool {
        matches!(self.task, Task::Drive(_)) || (self.advice.is_some() && !self.has_way())
    }

    /// The one that it follows.
    pub fn leader(&self) -> Option<AgentId> {
        self.guidance.leader
    }

    pub fn can_make_way(&self) -> bool {
        self.settings.is_pushable
            && !self.settings.is_paused
            && self.recovery.is_none()
            && self.rider.is_none()
            && !self.mover.is_thrown()
            && self.aboard().is_none()
            && !self.is_held_fast()
            && !matches!(self.task, Task::Drive(_))
    }

    /// Follows `plan`, which starts at its `spot`, before it goes on with its order.
    pub fn step_aside(&mut self, plan: Plan) {
        let mut aside = Journey::new(plan.end());
        aside.adopt(Some(plan), Need::Nothing);
        (self.aside, self.revisions.way) = (Some(aside), self.revisions.way.wrapping_add(1));
    }

    /// Gives up the way that `step_aside` gave it.
    pub fn stop_stepping_aside(&mut self) {
        if !self.is_crossing() {
            self.aside = None;
        }
    }

    /// Has it walk by `points`, the last first, before it goes on along its plan.
    pub fn go_by(&mut self, points: Vec<Vec2>) {
        if let Some(journey) = self.aside.as_mut().or(self.journey.as_mut()) {
            journey.bypass = points;
        }
    }

    /// Whether it has any of those points left.
    pub fn is_bypassing(&self) -> bool {
        self.aside.as_ref().or(self.journey.as_ref()).is_some_and(|journey| !journey.bypass.is_empty())
    }

    /// Makes for the end of its ladder that it came from. Returns whether it can.
    pub fn retreat(&mut self, level: &Level) -> bool {
        let Mode::Crossing(crossing) = &mut self.mode else { return false };
        let has_turned = crossing.distances(&self.mover).is_some() && crossing.turn_back(&self.mover, level);
        if has_turned {
            self.lose_way();
        }
        has_turned
    }

    /// Makes it stand for this slice.
    pub fn halt(&mut self) {
        self.swerve(Vec2::ZERO);
    }

    /// Gives it another velocity for this slice, because someone is in its way.
    pub fn swerve(&mut self, velocity: Vec2) {
        (self.steering.wanted, self.steering.is_hindered) = (velocity, true);
    }

    /// Gives it another velocity for this slice, which takes it on as well as its own.
    pub fn veer(&mut self, velocity: Vec2) {
        self.steering.wanted = velocity;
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

    /// Takes it back to `feet`, where it was at the start of this slice, as far as it has moved sideways.
    pub fn put_back(&mut self, around: Surroundings, feet: Vec3) {
        /// In radii. What is left after a shove that nothing has stopped is far less.
        const MISS: f32 = 0.004;
        self.shove(around, (feet - self.mover.position).xz());
        // It may have come round a corner, or onto the navmesh, by a way that a shove does not take backward.
        let (miss, body) = (feet - self.mover.position, self.mover.metrics);
        let has_walked = self.mover.basic_motion() == Motion::Ground && !self.is_crossing() && miss.y.abs() < body.step;
        if has_walked && miss.xz().length() > MISS * body.radius {
            let start = self.foothold.map(|foothold| foothold.spot(&self.mover, around.mesh));
            let was_thrown = std::mem::replace(&mut self.mover, Mover::placed(around.level, body, feet)).is_thrown();
            if was_thrown {
                return self.recover_from_throw();
            }
            let passed = super::journey::passing([&mut self.journey, &mut self.aside]);
            self.foothold = start.map(|start| Foothold::traced(start, &self.mover, around.mesh, passed));
        }
    }

    /// Moves it sideways, but neither into a wall nor off a ledge.
    pub fn shove(&mut self, around: Surroundings, travel: Vec2) {
        /// In radii. A run-up that is knocked further is given up.
        const KNOCK: f32 = 0.02;
        let before = self.mover.position;
        let is_grounded = self.mover.basic_motion() == Motion::Ground;
        match &mut self.foothold {
            Some(foothold) if is_grounded => {
                let journeys = [&mut self.journey, &mut self.aside];
                foothold.shift(&mut self.mover, around, travel, super::journey::passing(journeys));
            }
            _ => self.mover.shift(around.level, self.along_deck(around, travel)),
        }
        let moved = self.mover.position - before;
        if is_grounded && self.is_crossing() && travel.length() > KNOCK * self.mover.metrics.radius {
            self.mover.velocity = Vec3::ZERO;
            self.conclude(Outcome::Failed, around);
        }
        (self.steering.pushed, self.is_still) = (self.steering.pushed + Vec2::new(moved.x, moved.z), false);
    }
}
