use glam::Vec3;

use crate::body::Mover;
use crate::geometry::Bounds;
use crate::level::Level;
use crate::navmesh::NavMesh;

/// What an agent reads while it moves.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub level: &'a Level,
    pub mesh: &'a NavMesh,
    /// Where the level's solids have changed since `mesh` was baked.
    pub unsettled: &'a [Bounds],
}

impl Surroundings<'_> {
    /// A body at rest at `position`. It crouches if it has to.
    pub(super) fn place(&self, position: Vec3) -> Mover {
        let mut mover = Mover::placed(self.level, self.mesh.metrics, position);
        mover.duck_if_needed(self.level);
        mover
    }

    /// Whether, within `seconds`, the body can meet something that the navmesh does not know.
    pub(super) fn is_unsettled(&self, mover: &Mover, seconds: f32) -> bool {
        self.unsettled.iter().any(|change| change.overlaps(&mover.reach(seconds)))
    }

    /// Likewise, or a platform or a door.
    pub(super) fn has_unknown_solids(&self, mover: &Mover, seconds: f32) -> bool {
        self.is_unsettled(mover, seconds)
            || (!self.level.parts.is_empty() && self.level.parts.has_solid_in(&mover.reach(seconds)))
    }
}
