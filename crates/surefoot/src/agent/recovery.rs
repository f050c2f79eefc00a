//! An agent that has come to rest where no way on the navmesh starts, and looks for one by trial.

use glam::Vec3;

use super::journey::Need;
use super::{Agent, Mode, Surroundings};
use crate::body::Motion;
use crate::moves::{Found, RecoverySearch, Script};
use crate::navmesh::Action;
use crate::report::EventKind;
use crate::store::stored;

#[derive(Debug, Clone)]
pub(super) enum Recovery {
    /// It comes to rest first.
    Braking,
    Searching(Box<RecoverySearch>),
    Following(Box<Script>),
}

stored!(enum Recovery { 0 => Braking, 1 => Searching(search), 2 => Following(script) });

impl Agent {
    /// Returns false if the host moves it, whose controller it cannot try out.
    pub(super) fn begin_recovery(&mut self) -> bool {
        if self.advice.is_none() {
            self.lose_way();
            self.recovery = Some(Recovery::Braking);
        }
        self.advice.is_none()
    }

    pub fn seeks_recovery(&self) -> bool {
        matches!(self.recovery, Some(Recovery::Braking | Recovery::Searching(_))) && !self.settings.is_paused
    }

    /// Searches on, and takes the mover's slices that this has tried off `slices`.
    pub fn seek_recovery(&mut self, around: Surroundings, slices: &mut u64) {
        let (Mode::Free, Some(journey)) = (&self.mode, &mut self.journey) else { return self.recovery = None };
        let is_at_rest = self.mover.velocity == Vec3::ZERO && self.mover.basic_motion() == Motion::Ground;
        match &mut self.recovery {
            Some(Recovery::Searching(search)) if search.starts_at(&self.mover) => {
                match search.advance(&self.mover, around.level, around.mesh, journey.goal, slices) {
                    Found::NotYet => {}
                    Found::Way(script) => self.recovery = Some(Recovery::Following(script)),
                    Found::Nothing => {
                        // If it is on the navmesh, it still goes as near to its goal as it can.
                        let is_aboard =
                            super::Foothold::find(&self.mover, around.mesh).is_some_and(|found| found.is_aboard);
                        journey.adopt(None, if is_aboard { Need::Plan } else { Need::Nothing });
                        (journey.is_reachable, self.recovery, self.is_still) = (false, None, false);
                    }
                }
            }
            _ if is_at_rest => self.recovery = Some(Recovery::Searching(Box::new(RecoverySearch::new(&self.mover)))),
            _ => self.recovery = Some(Recovery::Braking),
        }
    }

    /// Returns false if it has no way out to follow.
    pub(super) fn follow_recovery(&mut self, around: Surroundings, seconds: f32) -> bool {
        let Some(Recovery::Following(script)) = &mut self.recovery else { return false };
        let was_grounded = self.mover.basic_motion() == Motion::Ground;
        // Like a leap, a flight outlasts its order.
        let is_wanted = !was_grounded || (self.journey.is_some() && !self.settings.is_paused);
        if !(is_wanted && script.goes_on(&self.mover)) {
            self.recovery = None;
            self.lose_way();
            return false;
        }
        script.advance(&mut self.mover, around.level, seconds);
        self.foothold = None;
        if was_grounded && self.mover.basic_motion() == Motion::Jump {
            let flight_time = 2.0 * self.mover.velocity.y / around.level.gravity();
            self.events.push(EventKind::TookOff { action: Action::Jump, flight_time });
        }
        true
    }
}
