//! Carries a body onto a ledge, or over a fence.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Mantler;
use crate::body::{Metrics, Motion, Mover};
use crate::geometry::flat;
use crate::level::Level;
use crate::moves::{Arrival, Outcome, Performer, Rail, Readiness, Span, Stage};
use crate::navmesh::{Connection, Mantle, NavMesh, Spot};
use crate::report::{Advice, Cue, EventKind, Upcoming};

/// Along its line, in m/s.
pub(super) fn pace(body: &Metrics) -> f32 {
    /// In body heights a second.
    const FASTEST: f32 = 1.8;
    body.speed.min(FASTEST * body.height)
}

impl Mantle {
    fn heading(&self) -> Vec2 {
        (self.via[4] - self.via[0]).xz().normalize_or_zero()
    }
}

impl Performer for Mantle {
    fn entry_speed(&self, body: &Metrics) -> f32 {
        pace(body) / 2.0
    }

    /// Only a swimmer gets as high as a link out of water may lead.
    fn readiness(&self, link: &Connection, arrival: &Arrival) -> Readiness {
        let is_as_proven =
            || arrival.mover.is_swimming || !arrival.mover.metrics.is_afloat(arrival.level, link.start());
        if arrival.has_reached || (arrival.is_at_start() && is_as_proven()) {
            Readiness::Ready
        } else {
            Readiness::NotYet
        }
    }

    fn begin(&self, link: &Arc<Connection>, mover: &mut Mover, events: &mut Vec<EventKind>) -> Stage {
        // On a slope, a body may rest higher than the ground under its middle.
        let (lifted, mut via) = (|point: Vec3| point.with_y(point.y.max(mover.position.y)), self.via);
        via[0] = lifted(via[0]);
        let rail = Rail::through(mover.position, lifted(link.start()), via);
        let seconds = rail.landing(mover.position, |_| pace(&mover.metrics)).seconds;
        events.push(EventKind::MantleStarted { action: link.action(), edge: self.via[1], seconds });
        Stage::Rail(rail)
    }

    fn advance(
        &self,
        stage: &mut Stage,
        mover: &mut Mover,
        level: &Level,
        seconds: f32,
        events: &mut Vec<EventKind>,
    ) -> Outcome {
        let Stage::Rail(rail) = stage else { return Outcome::Failed };
        let (speed, is_open) = (pace(&mover.metrics), rail.is_open(mover, level, pace(&mover.metrics) * seconds));
        if is_open && !rail.carry(mover, Motion::Mantle, seconds, |_| speed) {
            return Outcome::UnderWay;
        }
        // One that falls from here falls straight down. On top, it must be able to stop before the far edge.
        let room = if is_open && !self.is_vault { mover.metrics.ledge_margin } else { 0.0 };
        mover.velocity = mover.velocity.clamp_length_max((2.0 * mover.metrics.acceleration * room).sqrt());
        mover.release(level);
        events.push(EventKind::MantleEnded);
        if is_open { Outcome::Across } else { Outcome::Failed }
    }

    fn advise(&self, stage: &mut Stage, mover: &Mover, _: f32, seconds: f32) -> (Advice, Outcome) {
        let Stage::Rail(rail) = stage else { return (Advice::default(), Outcome::Failed) };
        let Some(heading) = rail.guide(mover, seconds) else { return (Advice::default(), Outcome::Across) };
        let cue = Some(Cue::Mantle { yaw: flat::yaw_of(self.heading()) });
        (Advice { velocity: heading * pace(&mover.metrics), cue }, Outcome::UnderWay)
    }

    fn facing(&self) -> Option<f32> {
        Some(flat::yaw_of(self.heading()))
    }

    fn between(&self, [from, to]: [Spot; 2], mesh: &NavMesh, _: f32) -> Option<Connection> {
        Mantler::new(mesh).prove(from, to)
    }

    fn upcoming(&self, _: &Connection, stage: &Stage, mover: &Mover, _: &Level) -> Option<Upcoming> {
        let Stage::Rail(rail) = stage else { return None };
        Some(rail.landing(mover.position, |_| pace(&mover.metrics)))
    }

    fn span(&self, _: &Connection, _: &NavMesh) -> Span<'_> {
        Span::Arc { heading: self.heading(), apex: self.via[1].y, run_up: 0.0, skid: 0.0 }
    }

    fn track(&self, _: &Connection, _: &NavMesh) -> Vec<Vec3> {
        self.via.to_vec()
    }
}
