//! What every move has to provide, so that an agent can take its links.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::Rail;
use super::leap::Flight;
use super::trigger::Thrown;
use crate::body::{Metrics, Mover};
use crate::level::Level;
use crate::navmesh::{Connection, NavMesh, Spot};
use crate::report::{Advice, EventKind, Upcoming};
use crate::store::stored;

/// Performs one kind of link. Each method is given the link that it belongs to.
pub(crate) trait Performer {
    /// The top speed at which a walker comes to the link's start, in m/s.
    fn entry_speed(&self, body: &Metrics) -> f32;

    /// Whether a walker that heads straight for the link's start should set out now.
    fn readiness(&self, _link: &Connection, arrival: &Arrival) -> Readiness {
        if arrival.is_at_start() { Readiness::Ready } else { Readiness::NotYet }
    }

    fn begin(&self, link: &Arc<Connection>, mover: &mut Mover, events: &mut Vec<EventKind>) -> Stage;

    /// Moves the body on by `seconds`. It fails if `stage` is not of the kind that `begin` gives.
    fn advance(
        &self,
        stage: &mut Stage,
        mover: &mut Mover,
        level: &Level,
        seconds: f32,
        events: &mut Vec<EventKind>,
    ) -> Outcome;

    /// Takes the place of `advance` for a body that the host moves.
    fn advise(&self, stage: &mut Stage, mover: &Mover, gravity: f32, seconds: f32) -> (Advice, Outcome);

    /// Whether the body can still stop, and stay on the navmesh.
    fn can_call_off(&self, _link: &Connection, _stage: &Stage, _mover: &Mover) -> bool {
        false
    }

    /// Whether a body that is half way may go back.
    fn is_reversible(&self) -> bool {
        false
    }

    /// The yaw that it holds the body to, in degrees.
    fn facing(&self) -> Option<f32> {
        None
    }

    /// The same move between two other spots, if the body manages that. It is within `top_speed` if it can be.
    fn between(&self, _ends: [Spot; 2], _mesh: &NavMesh, _top_speed: f32) -> Option<Connection> {
        None
    }

    /// How far its start and its end can slide, for it to take as little speed as it can.
    fn shortening(&self, _link: &Connection, _mesh: &NavMesh) -> [Vec2; 2] {
        [Vec2::ZERO; 2]
    }

    /// Where the move is first seen, and the seconds to there from the link's start.
    fn outset(&self, link: &Connection, _mesh: &NavMesh) -> (Vec3, f32) {
        (link.start(), 0.0)
    }

    /// What comes next for a body that is on the link.
    fn upcoming(&self, _link: &Connection, _stage: &Stage, _mover: &Mover, _level: &Level) -> Option<Upcoming> {
        None
    }

    fn span(&self, link: &Connection, mesh: &NavMesh) -> Span<'_>;

    /// The places that the feet pass between the link's ends, for drawing.
    fn track(&self, link: &Connection, mesh: &NavMesh) -> Vec<Vec3> {
        if let Span::Line { via } = self.span(link, mesh) { via.to_vec() } else { Vec::new() }
    }
}

/// A walker with no corner between it and the start of a link.
pub(crate) struct Arrival<'a> {
    pub mover: &'a Mover,
    pub level: &'a Level,
    pub mesh: &'a NavMesh,
    /// To the start, in metres.
    pub distance: f32,
    /// Whether it can stop there at once.
    pub has_reached: bool,
    /// Otherwise it cannot sidestep, and has to stop and turn before it sets out.
    pub is_lined_up: bool,
    /// The length of the slice.
    pub seconds: f32,
}

impl Arrival<'_> {
    /// Whether it stands there, or passes it in this slice.
    pub fn is_at_start(&self) -> bool {
        self.has_reached || (self.is_lined_up && self.distance <= self.mover.velocity.length() * self.seconds)
    }
}

pub(crate) enum Readiness {
    NotYet,
    Ready,
    /// It would fail from here. It has to walk to the place that is this far from the link's start, and set out there.
    NeedsRunUp(Vec2),
}

/// How far a body has got on a link.
#[derive(Debug, Clone)]
pub(crate) enum Stage {
    /// It runs and flies, under gravity.
    Flight(Flight),
    /// It is carried along a line.
    Rail(Rail),
    /// The host moves it.
    Hosted,
    /// It walks onto a pad, and flies.
    Thrown(Thrown),
    /// It has walked toward a teleporter for this many seconds.
    Entering(f32),
}

stored!(enum Stage { 0 => Flight(flight), 1 => Rail(rail), 2 => Hosted, 3 => Thrown(thrown), 4 => Entering(seconds) });

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) enum Outcome {
    #[default]
    UnderWay,
    Across,
    Failed,
}

stored!(enum Outcome { 0 => UnderWay, 1 => Across, 2 => Failed });

/// The room that a crossing takes, which others have to keep out of.
pub(crate) enum Span<'a> {
    /// One body at a time flies from start to end.
    Arc {
        heading: Vec2,
        /// The height that the feet rise to.
        apex: f32,
        /// The metres of ground that it needs before the start, and after the end.
        run_up: f32,
        skid: f32,
    },
    /// Bodies follow each other from start to end, by way of these points.
    Line { via: &'a [Vec3] },
    /// Nothing is known of the way between the ends.
    Ends,
    /// The body is gone as soon as it is in, and room is found for it at the far end.
    Entrance,
}
