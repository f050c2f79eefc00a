//! Going into a teleporter. The world does the rest, for it knows who stands at the exit.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::entrance::{Entrance, entrances};
use super::{LONGEST_WALK, advice, landing_after};
use crate::body::{Metrics, Motion, Mover};
use crate::level::{Installed, Level, MachineId};
use crate::moves::{Arrival, Outcome, Performer, Readiness, Span, Stage};
use crate::navmesh::{Attachment, Connection, Flaw, NavMesh, Technique, Teleport};
use crate::report::{Advice, EventKind};

/// `level` has the triggers at work.
pub(crate) fn attach_teleporter(
    mesh: &NavMesh,
    level: &Level,
    id: MachineId,
    installed: &Installed,
    to: Vec3,
) -> Attachment {
    let (body, block) = (&mesh.metrics, installed.block());
    let exit = body.exit(level, to, |_| true);
    let is_walled = !body.fits(level, Mover::placed(level, *body, to).position);
    let end = exit.and_then(|exit| landing_after(exit, mesh, level));
    let link = |Entrance { from, entry, areas }| {
        Some(Arc::new(Connection { areas, ..Connection::new(from, end?, Technique::Teleport(Teleport { entry })) }))
    };
    let links = Vec::from_iter(entrances(mesh, level, id, &block).into_iter().filter_map(link));
    let flaw = match end {
        _ if is_walled => Some(Flaw::BlockedExit(to)),
        None => Some(Flaw::NoGround(to)),
        Some(_) => links.is_empty().then_some(Flaw::NoGround(block.frame.position)),
    };
    Attachment { links, flaw }
}

impl Teleport {
    fn judge(stage: &mut Stage, mover: &Mover, seconds: f32) -> Outcome {
        let Stage::Entering(on_foot) = stage else { return Outcome::Failed };
        *on_foot += seconds;
        if *on_foot > LONGEST_WALK && mover.basic_motion() == Motion::Ground {
            Outcome::Failed
        } else {
            Outcome::UnderWay
        }
    }
}

impl Performer for Teleport {
    fn entry_speed(&self, body: &Metrics) -> f32 {
        body.speed
    }

    /// It tries a leap from where it is, and otherwise stops at the very spot from which that was proven.
    fn readiness(&self, link: &Connection, arrival: &Arrival) -> Readiness {
        let is_leap = self.entry.upward_speed > 0.0 || link.start().y > self.entry.point.y;
        match arrival.is_at_start() {
            false => Readiness::NotYet,
            true if is_leap && self.entry.rehearse(arrival.mover, arrival.level).is_none() => {
                Readiness::NeedsRunUp(Vec2::ZERO)
            }
            true => Readiness::Ready,
        }
    }

    fn begin(&self, _: &Arc<Connection>, mover: &mut Mover, _: &mut Vec<EventKind>) -> Stage {
        self.entry.begin(mover);
        Stage::Entering(0.0)
    }

    fn advance(
        &self,
        stage: &mut Stage,
        mover: &mut Mover,
        level: &Level,
        seconds: f32,
        _: &mut Vec<EventKind>,
    ) -> Outcome {
        mover.drive(level, self.entry.wanted(mover, seconds), seconds);
        if mover.position.y < level.bottom() { Outcome::Failed } else { Self::judge(stage, mover, seconds) }
    }

    fn advise(&self, stage: &mut Stage, mover: &Mover, _: f32, seconds: f32) -> (Advice, Outcome) {
        (advice(self.entry.wanted(mover, seconds), self.entry.cue(mover)), Self::judge(stage, mover, seconds))
    }

    fn span(&self, _: &Connection, _: &NavMesh) -> Span<'_> {
        Span::Entrance
    }

    fn track(&self, _: &Connection, _: &NavMesh) -> Vec<Vec3> {
        vec![self.entry.point]
    }
}
