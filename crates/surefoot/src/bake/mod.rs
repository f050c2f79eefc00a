//! Level and body to navmesh.

mod ground;
mod progress;
mod tiling;

use std::sync::Arc;

pub use progress::Progress;

use crate::body::{Body, Physique};
use crate::error::Result;
use crate::level::Level;
use crate::navmesh::NavMesh;
use crate::parallel;

impl NavMesh {
    /// Finds where `body` can go in `level`. There is nothing to tune: the outlines come from the triangles.
    pub fn bake(level: &Level, body: &Body) -> Result<Self> {
        Self::bake_with_progress(level, body, &Progress::default())
    }

    /// Like [`bake`](Self::bake), and keeps `progress` up to date for another thread to read.
    pub fn bake_with_progress(level: &Level, body: &Body, progress: &Progress) -> Result<Self> {
        let rules = ground::Rules::new(Physique::new(body)?);
        let scenery = Arc::clone(level.scenery());
        let squares = tiling::squares(&scenery, &rules);
        progress.expect(squares.len());
        let tiles = parallel::map(&squares, |baker: &mut ground::TileBaker, &square| {
            let tile = baker.bake(level, body, &rules, square);
            progress.advance();
            tile
        });
        Ok(Self::new(body.clone(), rules.physique, scenery, tiles))
    }
}
