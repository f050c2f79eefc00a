//! An agent whose body the host moves. It plans, queues and avoids as any other, and says what it would do.

use glam::{Vec2, Vec3};

use super::journey::passing;
use super::{Agent, Foothold, Mode, Surroundings};
use crate::body::Motion;
use crate::error::Result;
use crate::geometry::flat;
use crate::moves::Outcome;
use crate::report::{Advice, Cue};

/// Who moves an agent's body.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
#[non_exhaustive]
pub enum Control {
    /// The world does.
    #[default]
    World,
    /// The host does, and [reports](crate::World::report) where it went. It is solid to the others, who avoid it and
    /// never push it. Given an order, it has [`Advice`] for the host's own controller.
    Host,
}

impl Agent {
    pub fn set_control(&mut self, control: Control, around: Surroundings) {
        if (control == Control::Host) != self.advice.is_some() {
            self.advice = (control == Control::Host).then(Advice::default);
            (self.aside, self.recovery, self.is_still) = (None, None, false);
            if control == Control::World {
                self.mode = Mode::Free;
                self.take_back_body(around);
                self.lose_way();
            }
        }
    }

    /// One that the host has reported in the air flies on as if it were thrown.
    fn take_back_body(&mut self, around: Surroundings) {
        let (velocity, is_flying) =
            (self.mover.velocity, matches!(self.mover.basic_motion(), Motion::Jump | Motion::Fall));
        self.mover.release(around.level);
        if is_flying {
            self.mover.resume_flight(velocity);
        }
    }

    pub fn advice(&self) -> Option<Advice> {
        self.advice
    }

    pub fn report(&mut self, around: Surroundings, position: Vec3, velocity: Vec3, motion: Motion) -> Result<()> {
        if self.advice.is_none() {
            self.hosted_end()?;
        }
        self.note_hosted_teleport(position);
        let start = self.foothold.map(|foothold| foothold.spot(&self.mover, around.mesh));
        self.mover.carry(position, velocity, motion);
        self.is_still = false;
        if self.advice.is_some() {
            self.mover.assume_crouch(motion == Motion::Crouch);
        }
        if self.advice.is_some() && matches!(motion, Motion::Ground | Motion::Crouch | Motion::Swim) {
            self.mover.release(around.level);
            self.mover.stand_on_level_ground(position);
            self.mover.is_swimming = motion == Motion::Swim;
        }
        let Some(start) = start else { return Ok(()) };
        let passed = passing([&mut self.journey, &mut self.aside]);
        let traced = Foothold::traced(start, &self.mover, around.mesh, passed);
        // Another controller cuts corners, and is in the air for a moment at each step down.
        let body = &self.mover.metrics;
        let is_near = traced.spot(&self.mover, around.mesh).position.distance(position) < body.radius + body.step;
        self.foothold = Some(Foothold { is_aboard: true, ..traced });
        if !is_near {
            self.lose_way();
        }
        Ok(())
    }

    /// Takes the place of moving.
    pub(super) fn advise(&mut self, around: Surroundings, is_barred: bool, seconds: f32) {
        let mut advice = Advice { velocity: flat::at_height(self.steering.wanted, 0.0), cue: self.riding_cue() };
        if let Mode::Crossing(crossing) = &mut self.mode {
            let outcome;
            (advice, outcome) = crossing.advise(&self.mover, around.level.gravity(), seconds);
            advice.velocity *= if is_barred { 0.0 } else { 1.0 };
            if !matches!(outcome, Outcome::UnderWay) {
                self.conclude(outcome, around);
                advice = Advice {
                    velocity: flat::at_height(Vec2::new(advice.velocity.x, advice.velocity.z), 0.0),
                    cue: None,
                };
            }
        }
        if advice.cue.is_none() && around.mesh.metrics.can_crouch() && self.wants_to_crouch(around.mesh, seconds) {
            advice.cue = Some(Cue::Crouch);
        }
        self.advice = Some(advice);
    }
}
