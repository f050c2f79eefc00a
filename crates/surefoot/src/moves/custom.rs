//! Custom links, and any other move that the host has taken over.

use std::sync::Arc;

use glam::Vec3;

use super::{Outcome, Performer, Span, Stage};
use crate::body::{Metrics, Motion, Mover};
use crate::level::Level;
use crate::navmesh::{Action, Connection, NavMesh, Spot, Technique};
use crate::report::{Advice, EventKind};

/// Hands the body to the host, and waits until that has taken it across.
pub(crate) struct HandOver;

impl Performer for HandOver {
    fn entry_speed(&self, _: &Metrics) -> f32 {
        0.0
    }

    fn begin(&self, link: &Arc<Connection>, mover: &mut Mover, events: &mut Vec<EventKind>) -> Stage {
        let motion = match link.action() {
            Action::Jump => Motion::Jump,
            Action::Drop => Motion::Fall,
            Action::Climb => Motion::Climb,
            Action::Mantle | Action::Vault => Motion::Mantle,
            _ => Motion::Link,
        };
        mover.carry(mover.position, Vec3::ZERO, motion);
        events.push(EventKind::HandedOver { connection: Arc::clone(link) });
        Stage::Hosted
    }

    fn advance(&self, stage: &mut Stage, _: &mut Mover, _: &Level, _: f32, _: &mut Vec<EventKind>) -> Outcome {
        if matches!(stage, Stage::Hosted) { Outcome::UnderWay } else { Outcome::Failed }
    }

    fn advise(&self, _: &mut Stage, _: &Mover, _: f32, _: f32) -> (Advice, Outcome) {
        (Advice::default(), Outcome::UnderWay)
    }

    fn between(&self, [from, to]: [Spot; 2], _: &NavMesh, _: f32) -> Option<Connection> {
        Some(Connection::new(from, to, Technique::Custom))
    }

    fn span(&self, _: &Connection, _: &NavMesh) -> Span<'_> {
        Span::Ends
    }
}
