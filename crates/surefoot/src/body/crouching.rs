//! Ducking, and standing up again.

use glam::Vec3;

use super::nearby::with_facets;
use super::{Metrics, Mover};
use crate::level::Level;
use crate::store::stored;

/// In metres. The level may reach this far into a body that stands up, as it does into one that leans on a wall.
const TOUCHING: f32 = 0.004;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Crouch {
    Upright,
    Held,
    /// It stands up as soon as there is room.
    Ending,
}

stored!(enum Crouch { 0 => Upright, 1 => Held, 2 => Ending });

impl Mover {
    /// Ducks to the body's [`crouch_height`](crate::Body::crouch_height), or else stands up as soon as there is room.
    /// A body that cannot crouch stays upright, and so does one that swims.
    pub fn set_crouching(&mut self, level: &Level, is_wanted: bool) {
        self.duck(level, is_wanted && !self.is_swimming);
    }

    /// The same, in water too: low ground may begin at the very edge of that.
    pub(crate) fn duck(&mut self, level: &Level, is_wanted: bool) {
        match self.crouch {
            _ if is_wanted && self.metrics.can_crouch() => self.change_height(level, Crouch::Held),
            Crouch::Upright => {}
            Crouch::Held | Crouch::Ending => {
                self.crouch = Crouch::Ending;
                self.stand_up(level);
            }
        }
    }

    pub(crate) fn is_crouched(&self) -> bool {
        self.crouch != Crouch::Upright
    }

    /// Stands up where the caller knows that there is room.
    pub(crate) fn stand_up_freely(&mut self, level: &Level) {
        self.change_height(level, Crouch::Upright);
    }

    /// For a body that the host moves, and has found room for.
    pub(crate) fn assume_crouch(&mut self, is_crouched: bool) {
        self.crouch = if is_crouched { Crouch::Held } else { Crouch::Upright };
        self.set_metrics(self.metrics);
    }

    /// Takes on the measures of a body, and stays crouched if it is and that one can.
    pub(crate) fn set_metrics(&mut self, body: Metrics) {
        self.crouch = if body.can_crouch() { self.crouch } else { Crouch::Upright };
        self.metrics = body.posed(self.is_crouched());
    }

    /// Ducks where only that leaves it room, and stands up again as soon as it can.
    pub(crate) fn duck_if_needed(&mut self, level: &Level) {
        if self.crouch == Crouch::Upright && self.metrics.can_crouch() && !self.has_room(level) {
            let mut ducked = self.clone();
            ducked.change_height(level, Crouch::Ending);
            if !ducked.is_buried(level) {
                *self = ducked;
            }
        }
    }

    /// Returns whether it is upright now.
    pub(super) fn stand_up(&mut self, level: &Level) -> bool {
        if self.is_crouched() {
            let mut upright = self.clone();
            upright.change_height(level, Crouch::Upright);
            if upright.has_room(level) {
                *self = upright;
            }
        }
        !self.is_crouched()
    }

    fn change_height(&mut self, level: &Level, crouch: Crouch) {
        let was_crouched = self.is_crouched();
        self.crouch = crouch;
        self.set_metrics(self.metrics);
        // A short capsule may rest on a step that a tall one floats over.
        if was_crouched != self.is_crouched()
            && self.footing.is_some()
            && let Some((feet, footing)) = self.metrics.stand(level, self.ground_position(), self.position.y)
        {
            self.land(self.position.with_y(feet), footing);
        }
    }

    fn has_room(&self, level: &Level) -> bool {
        let body = &self.metrics;
        let crown = [body.hip, body.height].map(|height| self.position + Vec3::Y * (height - TOUCHING));
        with_facets(level, body, self.position, body.reach(0.0), |facets| body.overlap(facets) < TOUCHING)
            && !level.solid_index().is_blocked(crown[0], crown[1])
    }
}
