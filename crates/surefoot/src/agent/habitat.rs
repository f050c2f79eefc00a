//! One body's navmesh, kept up with the level.

use std::sync::Arc;

use slotmap::SlotMap;

use super::{BodyId, Surroundings};
use crate::bake::{Progress, Rebake, Renewal};
use crate::geometry::Bounds;
use crate::level::Level;
use crate::navmesh::NavMesh;

pub(crate) type Habitats = SlotMap<BodyId, Habitat>;

#[derive(Debug, Clone)]
pub(crate) struct Habitat {
    pub mesh: NavMesh,
    rebake: Option<Rebake>,
    /// The level, if it has been edited since `rebake` began. A rebake is never restarted, or a solid that moves in
    /// every step would hold it up for ever.
    newest: Option<Arc<Level>>,
    unsettled: Vec<Bounds>,
}

impl Habitat {
    pub fn new(mesh: NavMesh) -> Self {
        Self { mesh, rebake: None, newest: None, unsettled: Vec::new() }
    }

    pub fn around<'a>(&'a self, level: &'a Level) -> Surroundings<'a> {
        Surroundings { level, mesh: &self.mesh, unsettled: &self.unsettled }
    }

    pub fn is_up_to_date(&self) -> bool {
        self.rebake.is_none() && self.newest.is_none()
    }

    pub fn note_edits(&mut self, level: &Arc<Level>) {
        // What was added and is gone again stays listed, since bodies may have come to stand on it.
        for change in level.changes_since(&self.mesh.level).solids {
            if !self.unsettled.contains(&change) {
                self.unsettled.push(change);
            }
        }
        self.newest = Some(Arc::clone(level));
    }

    /// Rebuilds up to `tiles`, and returns whether a new navmesh is ready.
    pub fn rebuild(&mut self, tiles: usize) -> bool {
        if self.rebake.is_none() {
            self.rebake = self.newest.take().and_then(|level| Rebake::new(&self.mesh, &level));
        }
        if self.rebake.is_none() {
            self.unsettled.clear();
        }
        self.rebake.as_mut().is_some_and(|rebake| rebake.advance(tiles, &Progress::default()))
    }

    pub fn take_new_mesh(&mut self) -> Option<Renewal> {
        let renewal;
        (self.mesh, renewal) = self.rebake.take()?.finish();
        self.unsettled = self.newest.as_ref().map_or(Vec::new(), |level| level.changes_since(&self.mesh.level).solids);
        Some(renewal)
    }
}
