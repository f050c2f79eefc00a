//! Which ground can be reached from which, known without a search of the polygons.

use std::cell::OnceCell;

use super::{Border, NavMesh, PolygonId};
use crate::geometry::DisjointSets;

/// A region is ground that is all joined on foot. Forbidden ground makes regions of its own, which can only be left.
#[derive(Debug, Clone, Default)]
pub(super) struct Regions {
    /// Where each tile's parts start in `of_part`. A part is an island, or a polygon if the tile `is_split`.
    first_part: Vec<u32>,
    /// By slot: whether forbidden ground may cut its islands.
    is_split: Vec<bool>,
    of_part: Vec<u32>,
    /// Of those that are not forbidden, which come first.
    pub open_count: usize,
    count: usize,
    /// From which region a link or a way out leads to which, sorted.
    exits: Vec<(u32, u32)>,
}

impl Regions {
    pub fn new(mesh: &NavMesh) -> Self {
        let is_split = Vec::from_iter((0..mesh.tiles.len() as u32).map(|slot| mesh.hides_ground_in(slot)));
        let counts = mesh.tiles.iter().zip(&is_split);
        let counts =
            counts.map(|(tile, &is_split)| if is_split { tile.polygons.len() as u32 } else { tile.island_count });
        let mut regions = Self { first_part: super::starts(counts), is_split, ..Self::default() };
        let mut sets = DisjointSets::new(regions.first_part[mesh.tiles.len()] as usize);
        let (mut forbidden, mut ways_out) = (Vec::new(), Vec::new());
        for (slot, tile) in (0..).zip(&mesh.tiles) {
            if !regions.is_split[slot as usize] {
                for &Border { across, island } in tile.borders.iter().filter(|border| mesh.is_open(border.across)) {
                    sets.join(regions.first_part[slot as usize] + island, regions.part(mesh, across));
                }
                continue;
            }
            for id in (0..tile.polygons.len() as u32).map(|index| PolygonId { tile: slot, index }) {
                forbidden.extend((!mesh.is_open(id)).then_some(id));
                for across in mesh.edges(id).iter().filter_map(|&edge| mesh.passage(id, edge)) {
                    if mesh.is_open(across) == mesh.is_open(id) {
                        sets.join(regions.part(mesh, id), regions.part(mesh, across));
                    } else {
                        ways_out.push((id, across));
                    }
                }
            }
        }
        (regions.of_part, regions.count) = sets.into_labels();
        regions.put_last(mesh, &forbidden);
        let joined = mesh.allowed_links().map(|link| (link.from.polygon, link.to.polygon)).chain(ways_out);
        let joined = joined.map(|(from, to)| (regions.of(mesh, from), regions.of(mesh, to)));
        regions.exits = joined.filter(|(from, to)| from != to).collect();
        regions.exits.sort_unstable();
        regions.exits.dedup();
        regions
    }

    /// Numbers the regions again, so that those with the `forbidden` polygons come after all others.
    fn put_last(&mut self, mesh: &NavMesh, forbidden: &[PolygonId]) {
        let mut is_open = vec![true; self.count];
        forbidden.iter().for_each(|&id| is_open[self.of(mesh, id) as usize] = false);
        let open_before = super::starts(is_open.iter().map(|&is_open| u32::from(is_open)));
        self.open_count = open_before[self.count] as usize;
        for region in &mut self.of_part {
            let before = open_before[*region as usize];
            *region = if is_open[*region as usize] { before } else { self.open_count as u32 + *region - before };
        }
    }

    pub fn memory(&self) -> usize {
        size_of_val(&*self.first_part) + self.is_split.len() + size_of_val(&*self.of_part) + size_of_val(&*self.exits)
    }

    fn part(&self, mesh: &NavMesh, id: PolygonId) -> u32 {
        self.first_part[id.tile as usize]
            + if self.is_split[id.tile as usize] { id.index } else { mesh.polygon(id).island }
    }

    fn of(&self, mesh: &NavMesh, id: PolygonId) -> u32 {
        self.of_part[self.part(mesh, id) as usize]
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
        self.regions.of(self, id)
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
