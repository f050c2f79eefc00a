//! Rides: from the ground over one platform or several, and back to the ground.
//!
//! A search sees a ride as one link, whose cost depends on the time. An agent does not take it as one, since it may be
//! put on a platform, or be given another goal there. It takes one transfer after another.

mod finder;
mod links;
mod passing;
mod places;
mod rim;

use std::sync::Arc;

pub(crate) use finder::{find_transfers, survey as survey_platform, transfers_ahead};
use glam::Vec3;
pub(crate) use links::link_rides;
pub(crate) use passing::Passing;
pub(crate) use places::leave_room;

use super::{Arrival, Outcome, Performer, Readiness, Span, Stage};
use crate::body::{Metrics, Mover};
use crate::level::Level;
use crate::navmesh::{Connection, NavMesh, Ride};
use crate::report::EventKind;

impl Performer for Ride {
    fn entry_speed(&self, _: &Metrics) -> f32 {
        0.0
    }

    fn readiness(&self, _: &Connection, _: &Arrival) -> Readiness {
        Readiness::NotYet
    }

    fn begin(&self, _: &Arc<Connection>, _: &mut Mover, _: &mut Vec<EventKind>) -> Stage {
        Stage::Hosted
    }

    fn advance(&self, _: &mut Stage, _: &mut Mover, _: &Level, _: f32, _: &mut Vec<EventKind>) -> Outcome {
        Outcome::Failed
    }

    fn advise(&self, _: &mut Stage, _: &Mover, _: f32, _: f32) -> (crate::report::Advice, Outcome) {
        (Default::default(), Outcome::Failed)
    }

    fn span(&self, _: &Connection, _: &NavMesh) -> Span<'_> {
        Span::Ends
    }

    fn track(&self, _: &Connection, _: &NavMesh) -> Vec<Vec3> {
        self.itinerary.iter().flat_map(|transfer| transfer.shown).collect()
    }
}
