//! An agent that a blow has thrown. It keeps its order and its facing, and plans again once it has its footing.

use glam::Vec3;

use super::{Agent, Mode, Surroundings};
use crate::body::Motion;

impl Agent {
    /// Returns false, and does nothing, if the host moves it or it is passing through something.
    pub fn add_impulse(&mut self, around: Surroundings, impulse: Vec3) -> bool {
        let is_loose = match &self.mode {
            _ if self.advice.is_some() || self.is_parked() => false,
            Mode::Free | Mode::FallenOut => true,
            Mode::Crossing(crossing) => !crossing.is_hosted() && self.mover.basic_motion() != Motion::Link,
            Mode::Buried(_) | Mode::Escaping(_) => false,
        };
        if is_loose {
            if !self.let_go(around) && !matches!(self.mode, Mode::FallenOut) {
                self.start_afresh();
            }
            self.mover.throw(impulse);
        }
        is_loose
    }

    /// It has stopped skidding.
    pub(super) fn recover_from_throw(&mut self) {
        self.lose_way();
        self.return_to_goal();
    }
}
