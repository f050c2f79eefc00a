//! Carries a body up or down a ladder.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

use crate::body::{Metrics, Motion, Mover};
use crate::level::Level;
use crate::moves::{Outcome, Performer, Rail, Span, Stage};
use crate::navmesh::{Climb, Connection, NavMesh};
use crate::report::{Advice, Cue, EventKind, Upcoming};

impl Performer for Climb {
    fn entry_speed(&self, body: &Metrics) -> f32 {
        mounting_speed(body)
    }

    fn begin(&self, link: &Arc<Connection>, mover: &mut Mover, events: &mut Vec<EventKind>) -> Stage {
        events.push(EventKind::ClimbStarted { rise: link.end().y - link.start().y });
        Stage::Rail(Rail::new(mover.position, link.start(), self.via, link.end()))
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
        let body = mover.metrics;
        if !rail.is_open(mover, level, (body.climb_speed + mounting_speed(&body)) * seconds) {
            mover.velocity = Vec3::ZERO;
            return Outcome::UnderWay;
        }
        if !rail.carry(mover, Motion::Climb, seconds, |heading| climbing_speed(&body, heading)) {
            return Outcome::UnderWay;
        }
        mover.release(level);
        events.push(EventKind::ClimbEnded);
        Outcome::Across
    }

    fn advise(&self, stage: &mut Stage, mover: &Mover, _: f32, seconds: f32) -> (Advice, Outcome) {
        let Stage::Rail(rail) = stage else { return (Advice::default(), Outcome::Failed) };
        let Some(heading) = rail.guide(mover, seconds) else { return (Advice::default(), Outcome::Across) };
        let velocity = heading * climbing_speed(&mover.metrics, heading);
        (Advice { velocity, cue: Some(Cue::Climb { yaw: self.yaw }) }, Outcome::UnderWay)
    }

    fn is_reversible(&self) -> bool {
        true
    }

    fn facing(&self) -> Option<f32> {
        Some(self.yaw)
    }

    fn upcoming(&self, _: &Connection, stage: &Stage, mover: &Mover, _: &Level) -> Option<Upcoming> {
        let Stage::Rail(rail) = stage else { return None };
        Some(rail.landing(mover.position, |heading| climbing_speed(&mover.metrics, heading)))
    }

    fn span(&self, _: &Connection, _: &NavMesh) -> Span<'_> {
        Span::Line { via: &self.via }
    }
}

/// Along the unit vector `heading`, in m/s.
fn climbing_speed(body: &Metrics, heading: Vec3) -> f32 {
    (body.climb_speed / heading.y.abs()).min(mounting_speed(body) / heading.xz().length())
}

/// How fast it gets on and off a ladder.
fn mounting_speed(body: &Metrics) -> f32 {
    body.speed.min(1.5 * body.climb_speed)
}
