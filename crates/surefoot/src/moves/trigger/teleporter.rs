//! Walking into a teleporter. The world does the rest, for it knows who stands at the exit.

use std::sync::Arc;

use glam::Vec3;

use super::{LONGEST_WALK, advice, approaches, toward};
use crate::body::{FIXED_SLICE, Metrics, Motion, Mover};
use crate::level::{Installed, Level, MachineId};
use crate::moves::{Outcome, Performer, Span, Stage};
use crate::navmesh::{Attachment, Connection, Flaw, NavMesh, Spot, Technique, Teleport};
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
    let end =
        exit.and_then(|exit| mesh.locate(exit).filter(|end| exit.y - end.position.y <= body.max_drop.max(body.height)));
    let link = |(from, entry): (Spot, Vec3)| {
        let (teleport, mut mover) = (Teleport { entry }, Mover::placed(level, *body, from.position));
        let mut slices = (0..(LONGEST_WALK / FIXED_SLICE) as u32).map_while(|_| {
            mover.drive(level, toward(entry, &mover), FIXED_SLICE);
            let is_thrown = mover.meet_pad(level).is_some();
            let has_fallen = from.position.y - mover.position.y > body.max_drop.max(body.step);
            (!is_thrown && !has_fallen).then(|| mover.teleporter(level, |_| true))
        });
        let (touched, _) = slices.find_map(|touched| touched)?;
        Some(Arc::new(Connection::new(from, end?, Technique::Teleport(teleport)))).filter(|_| touched == id)
    };
    let links = Vec::from_iter(approaches(mesh, &block).into_iter().filter_map(link));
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

    fn begin(&self, _: &Arc<Connection>, _: &mut Mover, _: &mut Vec<EventKind>) -> Stage {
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
        mover.drive(level, toward(self.entry, mover), seconds);
        if mover.position.y < level.bottom() { Outcome::Failed } else { Self::judge(stage, mover, seconds) }
    }

    fn advise(&self, stage: &mut Stage, mover: &Mover, _: f32, seconds: f32) -> (Advice, Outcome) {
        (advice(toward(self.entry, mover)), Self::judge(stage, mover, seconds))
    }

    fn span(&self, _: &Connection, _: &NavMesh) -> Span<'_> {
        Span::Entrance
    }

    fn track(&self, _: &Connection, _: &NavMesh) -> Vec<Vec3> {
        vec![self.entry]
    }
}
