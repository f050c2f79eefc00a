//! Which ground is joined to which, known without a search.

use super::{NavMesh, PolygonId, Tile};
use crate::geometry::DisjointSets;

/// A region is ground that is all joined on foot.
#[derive(Debug, Clone, Default)]
pub(super) struct Regions {
    /// Where each tile's islands start in `of_island`.
    first_island: Vec<u32>,
    of_island: Vec<u32>,
    pub count: usize,
}

impl Regions {
    pub fn new(tiles: &[Tile]) -> Self {
        let first_island = super::starts(tiles.iter().map(|tile| tile.island_count));
        let mut sets = DisjointSets::new(first_island[tiles.len()] as usize);
        for (tile, first) in tiles.iter().zip(&first_island) {
            for &(island, other_tile, other_island) in &tile.crossings {
                sets.join(first + island, first_island[other_tile as usize] + other_island);
            }
        }
        let (of_island, count) = sets.into_labels();
        Self { first_island, of_island, count }
    }
}

impl NavMesh {
    pub(crate) fn region(&self, id: PolygonId) -> u32 {
        self.regions.of_island[(self.regions.first_island[id.tile as usize] + self.polygon(id).island) as usize]
    }

    /// A test for whether a polygon can be reached from `start`.
    pub(crate) fn reachable_from(&self, start: PolygonId) -> impl Fn(PolygonId) -> bool + '_ {
        let region = self.region(start);
        move |id| self.region(id) == region
    }
}
