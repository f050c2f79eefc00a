//! Bakes the ground and the links of one chunk. The tiles round it are baked too, for the links that lead there, and
//! come out as they do in their own chunks.

use std::sync::Arc;

use super::ground::{Rules, TileBaker};
use super::{attach, tiling};
use crate::body::{Body, Metrics};
use crate::chunk_id::ChunkId;
use crate::error::Result;
use crate::level::Level;
use crate::moves::{self, LinkFinder, Views};
use crate::navmesh::{ChunkTile, NavMesh, Tile};
use crate::{parallel, work};

/// How far round a chunk things bear on it, in metres.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Margins {
    /// What its own tiles, and bodies at its seams, need of the level.
    pub kept: f32,
    /// The ground that its links may read.
    ground: f32,
    /// What the tiles of that ground need of the level.
    pub read: f32,
}

impl Margins {
    /// `level` is only read for its settings.
    pub fn of(level: &Level, body: &Body, chunk_size: u32) -> Result<Self> {
        let mut mesh = NavMesh::empty(body.clone(), Metrics::new(body)?);
        mesh.level = Arc::new(level.with_only(Default::default()));
        let (tile, kept) =
            (NavMesh::largest_chunk_tile(chunk_size) as f32, Rules::new(mesh.metrics).margin + 2.0 * body.radius);
        let ground = moves::search_margin(&mesh).max(moves::attachment_margin(&mesh));
        Ok(Self { kept, ground, read: (ground / tile).ceil() * tile + kept })
    }

    pub fn max(self, other: Self) -> Self {
        Self { kept: self.kept.max(other.kept), ground: self.ground.max(other.ground), read: self.read.max(other.read) }
    }
}

/// Gives the chunk's tiles, and a navmesh of them and the ground round them. `level` has all that is to be read.
pub(crate) fn bake_chunk(level: &Arc<Level>, body: &Body, id: ChunkId, size: u32) -> Result<(Vec<ChunkTile>, NavMesh)> {
    let mut mesh = NavMesh::empty(body.clone(), Metrics::new(body)?);
    mesh.level = Arc::clone(level);
    let (rules, ground) = (Rules::new(mesh.metrics), id.column(size, Margins::of(level, body, size)?.ground));
    let largest = NavMesh::largest_chunk_tile(size);
    let squares = tiling::squares_in(level.solid_index(), &[ground], &rules, (largest, 0.0), |_| true, |_| true);
    let tiles =
        parallel::map(&squares, |baker: &mut TileBaker, &square| work::finish(baker.bake(level, &rules, square)));
    let is_own = |tile: &&Tile| !tile.polygons.is_empty() && ChunkId::at(tile.square.low(), size) == id;
    let own = Vec::from_iter(tiles.iter().filter(is_own).cloned());
    mesh.replace_tiles(&squares, tiles);
    let slots = Vec::from_iter(own.iter().filter_map(|tile| mesh.slot_of(tile.square)));
    let views = Views::of(&mesh);
    let found = parallel::map(&slots, |finder: &mut LinkFinder, &slot| work::finish(finder.find(&views, slot, None)));
    let own = own.into_iter().zip(&found).map(|(tile, found)| ChunkTile::new(tile, found, &mesh)).collect();
    slots.into_iter().zip(found).for_each(|(slot, found)| mesh.found_links[slot as usize] = Arc::new(found));
    attach::attach_all(&mut mesh, &Level::new(), &[], |_| true);
    mesh.index_links();
    Ok((own, mesh))
}
