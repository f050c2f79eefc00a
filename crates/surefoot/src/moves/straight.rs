//! Straight links: in a line at walking speed, through anything.

use std::sync::Arc;

use glam::Vec2;

use super::{Outcome, Performer, Rail, Span, Stage};
use crate::body::{Metrics, Motion, Mover};
use crate::level::Level;
use crate::navmesh::{Connection, NavMesh, Spot, Technique};
use crate::report::{Advice, Cue, EventKind, Upcoming};

pub(super) struct Straight;

impl Performer for Straight {
    fn entry_speed(&self, body: &Metrics) -> f32 {
        body.speed
    }

    fn begin(&self, link: &Arc<Connection>, mover: &mut Mover, events: &mut Vec<EventKind>) -> Stage {
        events.push(EventKind::LinkEntered { connection: Arc::clone(link) });
        Stage::Rail(Rail::straight(mover.position, link.end()))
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
        let body = &mover.metrics;
        // It comes off slowly enough to turn a right angle.
        let limit =
            body.approach_speed(rail.distances(mover.position)[1], body.turning_speed(Vec2::X, Vec2::Y), seconds);
        let speed = limit.min(mover.velocity.length() + body.acceleration * seconds);
        if !rail.carry(mover, Motion::Link, seconds, |_| speed) {
            return Outcome::UnderWay;
        }
        mover.release(level);
        events.push(EventKind::LinkLeft);
        Outcome::Across
    }

    fn advise(&self, stage: &mut Stage, mover: &Mover, _: f32, seconds: f32) -> (Advice, Outcome) {
        let Stage::Rail(rail) = stage else { return (Advice::default(), Outcome::Failed) };
        match rail.guide(mover, seconds) {
            Some(heading) => {
                (Advice { velocity: heading * mover.metrics.speed, cue: Some(Cue::Cross) }, Outcome::UnderWay)
            }
            None => (Advice::default(), Outcome::Across),
        }
    }

    fn between(&self, [from, to]: [Spot; 2], _: &NavMesh, _: f32) -> Option<Connection> {
        Some(Connection::new(from, to, Technique::Straight))
    }

    fn upcoming(&self, _: &Connection, stage: &Stage, mover: &Mover, _: &Level) -> Option<Upcoming> {
        let Stage::Rail(rail) = stage else { return None };
        Some(rail.landing(mover.position, |_| mover.metrics.speed))
    }

    fn span(&self, _: &Connection, _: &NavMesh) -> Span<'_> {
        Span::Line { via: &[] }
    }
}
