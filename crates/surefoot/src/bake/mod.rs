//! Level and body to navmesh: ground first, then links.

mod attach;
mod chunk;
mod file;
mod ground;
mod machines;
mod progress;
mod rebake;
mod streaming;
mod tiling;

use std::sync::Arc;

pub(crate) use attach::unplaced_ladders;
pub(crate) use chunk::{Margins, bake_chunk};
pub(crate) use file::BAKE_REVISION;
pub use progress::Progress;
pub(crate) use rebake::{Rebake, RebakeDiff};

use crate::body::{Body, Costs, Metrics};
use crate::error::{Refusal, Result};
use crate::level::Level;
use crate::navmesh::NavMesh;

impl NavMesh {
    /// Finds where `body` can go in `level`. There is nothing to tune: the outlines come from the triangles, and
    /// each jump and drop is flown by the [`Mover`](crate::Mover) before it is kept.
    ///
    /// Of a [streamed](Level::streamed) level it joins the chunks that are loaded, and bakes only what edits touch. The
    /// chunks must have been baked for this body.
    pub fn bake(level: &Level, body: &Body) -> Result<Self> {
        Self::bake_with_progress(level, body, &Progress::default())
    }

    /// Like [`bake`](Self::bake), and keeps `progress` up to date for another thread to read.
    pub fn bake_with_progress(level: &Level, body: &Body, progress: &Progress) -> Result<Self> {
        let mut mesh = Self::empty(body.clone(), Metrics::new(body)?);
        if level.is_streamed() && mesh.gates_in(level).is_none() {
            return Err(Refusal::OtherBody.into());
        }
        mesh.rebake(level, progress);
        Ok(mesh)
    }

    /// Catches up with edits to the level. It rebuilds only what they touch, and the result equals a fresh bake.
    /// A [`World`](crate::World) does this by itself.
    pub fn update(&mut self, level: &Level) {
        // The bake is for the body alone.
        let costs = self.costs().clone();
        self.set_costs(Costs::NONE);
        self.rebake(level, &Progress::default());
        self.set_costs(&costs);
    }

    fn rebake(&mut self, level: &Level, progress: &Progress) {
        if let Some(mut rebake) = Rebake::new(&Arc::new(self.clone()), &level.shared()) {
            rebake.complete(progress);
            *self = rebake.finish().0;
        }
    }
}
