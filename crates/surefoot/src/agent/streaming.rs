//! An agent in a streamed level: it waits where its way goes on over ground that is not loaded, and is kept as it is
//! while the ground under it is not.

use glam::Vec3;

use super::{Agent, Mode, Surroundings};
use crate::body::Motion;
use crate::chunk_id::ChunkId;
use crate::level::Level;
use crate::navmesh::NavMesh;
use crate::report::EventKind;
use crate::store::stored;

/// In metres. One that stands on a seam is on the ground of both chunks.
const SEAM: f32 = 0.05;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) enum Want {
    #[default]
    Nothing,
    /// It has come to where its way goes on in this chunk.
    Onward(ChunkId),
    /// It is in this chunk, and is parked.
    Ground(ChunkId),
}

stored!(enum Want { 0 => Nothing, 1 => Onward(chunk), 2 => Ground(chunk) });

impl Agent {
    /// Whether its ground is not loaded. Nothing moves it then, and it does not think.
    #[inline]
    pub fn is_parked(&self) -> bool {
        matches!(self.want, Want::Ground(_))
    }

    /// Whether no time passes for its behaviour.
    pub fn is_frozen(&self) -> bool {
        self.settings.is_paused || self.is_parked()
    }

    pub fn wanted_chunk(&self) -> Option<ChunkId> {
        match self.want {
            Want::Nothing => None,
            Want::Onward(chunk) | Want::Ground(chunk) => Some(chunk),
        }
    }

    /// Before each slice.
    pub fn note_chunks(&mut self, around: Surroundings) {
        let lacking = |offset: Vec3| {
            let point = self.mover.position + offset * SEAM;
            around.level.chunks.lacking_at(point).or_else(|| around.mesh.level.chunks.lacking_at(point))
        };
        let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].map(|(x, z)| Vec3::new(x, 0.0, z));
        let ground = lacking(Vec3::ZERO).filter(|_| corners.into_iter().all(|corner| lacking(corner).is_some()));
        let onward = self.journey.as_ref().and_then(|journey| {
            journey.next_chunk.filter(|&chunk| journey.is_over() || self.want == Want::Onward(chunk))
        });
        let (was_parked, wanted) = (self.is_parked(), self.wanted_chunk());
        self.want = ground.map(Want::Ground).or(onward.map(Want::Onward)).unwrap_or_default();
        self.events.extend(
            self.wanted_chunk().filter(|&chunk| Some(chunk) != wanted).map(|chunk| EventKind::ChunkWanted { chunk }),
        );
        match (was_parked, self.is_parked()) {
            (false, true) => self.park(),
            (true, false) => self.wake(around),
            _ => {}
        }
    }

    fn park(&mut self) {
        if matches!(self.mode, Mode::Free) && self.mover.basic_motion() == Motion::Ground {
            self.mover.velocity = Vec3::ZERO;
            self.lose_way();
        }
        (self.steering, self.posture.yaw_rate, self.recovery) = (Default::default(), 0.0, None);
    }

    fn wake(&mut self, around: Surroundings) {
        if self.awaits_placing() {
            self.mover = around.place(self.mover.position);
            self.fit_mover(&around.mesh.metrics);
        }
        if !self.is_crossing() {
            self.lose_way();
        }
        self.take_stance(around);
    }

    /// Whether it may have been put where it is before there was any ground to stand on.
    pub(super) fn awaits_placing(&self) -> bool {
        matches!(self.mode, Mode::Free)
            && self.advice.is_none()
            && self.mover.basic_motion() == Motion::Fall
            && self.mover.velocity == Vec3::ZERO
    }

    /// The state of the level from before it was buried, if it is.
    pub fn former_level(&self) -> Option<&Level> {
        if let Mode::Buried(level) = &self.mode { Some(level) } else { None }
    }

    /// The metres of its way that lie beyond its plan.
    pub fn length_beyond_plan(&self, mesh: &NavMesh) -> f32 {
        let journey = self.journey.as_ref().filter(|journey| journey.next_chunk.is_some());
        journey.and_then(|journey| Some(journey.far_way.as_ref()?.length_beyond(mesh, journey.goal))).unwrap_or(0.0)
    }
}
