//! Which ground can be reached from which, known without a search of the polygons.

use std::cell::OnceCell;
use std::sync::Arc;

use super::{Border, Links, NavMesh, PolygonId, Tile};
use crate::geometry::DisjointSets;

/// A region is ground that is all joined on foot.
#[derive(Debug, Clone, Default)]
pub(super) struct Regions {
    /// Where each tile's islands start in `of_island`.
    first_island: Vec<u32>,
    of_island: Vec<u32>,
    pub count: usize,
    /// From which region a link leads to which, sorted.
    exits: Vec<(u32, u32)>,
}

impl Regions {
    pub fn new(tiles: &[Arc<Tile>], links: &Links) -> Self {
        let first_island = super::starts(tiles.iter().map(|tile| tile.island_count));
        let mut sets = DisjointSets::new(first_island[tiles.len()] as usize);
        for (tile, first) in tiles.iter().zip(&first_island) {
            for &Border { across, island } in &tile.borders {
                let other_island = tiles[across.tile as usize].polygons[across.index as usize].island;
                sets.join(first + island, first_island[across.tile as usize] + other_island);
            }
        }
        let (of_island, count) = sets.into_labels();
        let mut regions = Self { first_island, of_island, count, exits: Vec::new() };
        let joined =
            links.iter().map(|link| (regions.of(tiles, link.from.polygon), regions.of(tiles, link.to.polygon)));
        regions.exits = joined.filter(|(from, to)| from != to).collect();
        regions.exits.sort_unstable();
        regions.exits.dedup();
        regions
    }

    pub fn memory(&self) -> usize {
        size_of_val(&*self.first_island) + size_of_val(&*self.of_island) + size_of_val(&*self.exits)
    }

    fn of(&self, tiles: &[Arc<Tile>], id: PolygonId) -> u32 {
        let island = tiles[id.tile as usize].polygons[id.index as usize].island;
        self.of_island[(self.first_island[id.tile as usize] + island) as usize]
    }

    /// By region: whether a chain of the sorted `exits` leads there.
    fn flood(&self, exits: &[(u32, u32)], start: u32) -> Vec<bool> {
        let (mut is_reached, mut open) = (vec![false; self.count], vec![start]);
        is_reached[start as usize] = true;
        while let Some(region) = open.pop() {
            let exits = exits[exits.partition_point(|exit| exit.0 < region)..].iter();
            let onward = exits.take_while(|exit| exit.0 == region).map(|exit| exit.1);
            open.extend(onward.filter(|&next| !std::mem::replace(&mut is_reached[next as usize], true)));
        }
        is_reached
    }
}

/// All that can be reached from one polygon.
pub(crate) struct Reach<'a> {
    mesh: &'a NavMesh,
    home: u32,
    /// By region. Most goals are in the home region, so this is seldom needed.
    by_links: OnceCell<Vec<bool>>,
}

impl Reach<'_> {
    pub fn holds(&self, id: PolygonId) -> bool {
        let region = self.mesh.region(id);
        region == self.home
            || self.by_links.get_or_init(|| self.mesh.regions.flood(&self.mesh.regions.exits, self.home))
                [region as usize]
    }
}

impl NavMesh {
    pub(crate) fn region(&self, id: PolygonId) -> u32 {
        self.regions.of(&self.tiles, id)
    }

    /// By region.
    pub(crate) fn regions_leading_to(&self, goal: PolygonId) -> Vec<bool> {
        let mut entrances: Vec<(u32, u32)> = self.regions.exits.iter().map(|&(from, to)| (to, from)).collect();
        entrances.sort_unstable();
        self.regions.flood(&entrances, self.region(goal))
    }

    pub(crate) fn reach_from(&self, start: PolygonId) -> Reach<'_> {
        Reach { mesh: self, home: self.region(start), by_links: OnceCell::new() }
    }
}
