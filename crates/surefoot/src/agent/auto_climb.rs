//! A driven agent that climbs the ladders and mantles the ledges that it is driven at.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Agent, Crossing, Mode, Surroundings, Task};
use crate::body::Motion;
use crate::moves::Mantler;
use crate::moves::stick::{self, Climbing};
use crate::navmesh::Connection;
use crate::report::EventKind;

impl Agent {
    /// The direction of the stick, or zero, if that makes it climb.
    fn climbing_stick(&self) -> Option<Vec2> {
        let Task::Drive(velocity) = self.task else { return None };
        let stick = if self.settings.is_paused { Vec2::ZERO } else { velocity.normalize_or_zero() };
        (self.settings.auto_climb && self.advice.is_none()).then_some(stick)
    }

    /// Takes hold of what is ahead, from the ground or in a jump. One that falls has let go, or has been thrown.
    pub(super) fn take_hold(&mut self, around: Surroundings, seconds: f32) {
        let Some(stick) = self.climbing_stick().filter(|&stick| stick != Vec2::ZERO) else { return };
        let is_able = matches!(self.mover.motion(), Motion::Ground | Motion::Jump | Motion::Swim)
            && self.mover.basic_motion() != Motion::Fall
            && !self.mover.is_thrown();
        if !(is_able && matches!(self.mode, Mode::Free)) {
            return;
        }
        let (takeover, Self { mover, events, .. }) = (self.settings.takeover, &mut *self);
        let ladder = stick::mount(around.mesh, mover, stick)
            .filter(|(_, rail)| rail.is_open(mover, around.level, 2.0 * mover.metrics.height));
        let crossing = match ladder {
            Some((link, rail)) => Crossing::begin(link, takeover, mover, events).along(rail),
            None => {
                let Some(link) = self.ledge_ahead(around, stick, seconds) else { return };
                Crossing::begin(Arc::new(link), takeover, &mut self.mover, &mut self.events)
            }
        };
        (self.mode, self.foothold) = (Mode::Crossing(crossing), None);
        self.fit_mover(&around.mesh.metrics);
    }

    fn ledge_ahead(&self, around: Surroundings, stick: Vec2, seconds: f32) -> Option<Connection> {
        /// The cosine of the widest angle at which it takes on a wall, rather than slide along it.
        const HEAD_ON: f32 = 0.7;
        /// In radii, besides its next stride: how near the wall is.
        const NEAR: f32 = 0.1;
        let (mover, mantler) = (&self.mover, Mantler::suits(around.mesh).then(|| Mantler::new(around.mesh))?);
        let reach = NEAR * mover.metrics.radius + mover.velocity.xz().length() * seconds;
        let wall = mover.wall_ahead(around.level, stick * reach.min(mover.metrics.radius / 2.0))?;
        let heading = (-wall.normal.xz()).try_normalize().filter(|heading| heading.dot(stick) > HEAD_ON)?;
        mantler.ahead(mover.position, heading)
    }

    /// Lets the stick steer it on a ladder. Returns whether it stays where it is in this slice.
    pub(super) fn hangs_by_stick(&mut self, around: Surroundings) -> bool {
        let (Some(stick), Mode::Crossing(crossing)) = (self.climbing_stick(), &mut self.mode) else { return false };
        let Some(rail) = crossing.rail() else { return false };
        match stick::steer(around.mesh, &crossing.link, rail, &self.mover, stick) {
            Climbing::GoesOn => return false,
            Climbing::Hangs => return true,
            Climbing::TurnsBack => drop(crossing.turn_back(&self.mover, around.level)),
            Climbing::Changes(link, rail) => *crossing = Crossing::on_rail(link, rail),
        }
        self.revisions.way = self.revisions.way.wrapping_add(1);
        true
    }

    /// Lets go of its ladder or its ledge, and returns whether it was on one.
    pub fn let_go(&mut self, around: Surroundings) -> bool {
        let event = match self.mover.basic_motion() {
            _ if self.advice.is_some() || self.hosted_link().is_some() => return false,
            Motion::Climb => EventKind::ClimbEnded,
            Motion::Mantle => EventKind::MantleEnded,
            _ => return false,
        };
        self.events.push(event);
        self.mover.velocity = Vec3::ZERO;
        self.mover.release(around.level);
        self.start_afresh();
        true
    }
}
