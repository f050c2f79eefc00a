//! What differs between two states of a level. Comparing them, rather than logging edits, makes an edit that is
//! undone cost nothing.

use std::sync::Arc;

use super::{Ladder, Level, Link, PlacedSolid};
use crate::arena::{Arena, Id};
use crate::chunk_id::ChunkId;
use crate::geometry::{Bounds, Triangle};
use crate::store::stored;

#[derive(Debug, Clone, Default)]
pub(crate) struct Changes {
    /// Where solids or water were, or now are.
    pub solids: Vec<Bounds>,
    pub areas: Vec<Bounds>,
    /// Gravity or a setting of the bake differs, so no link can be trusted.
    pub voids_links: bool,
    /// Where placed links, ladders and machines were, or now are.
    pub placed: Vec<Bounds>,
    /// Those that were loaded or unloaded.
    pub chunks: Vec<ChunkId>,
}

stored!(Changes { solids, areas, voids_links, placed, chunks });

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.solids.is_empty()
            && self.areas.is_empty()
            && !self.voids_links
            && self.placed.is_empty()
            && self.chunks.is_empty()
    }
}

fn is_same(a: &Arc<PlacedSolid>, b: &Arc<PlacedSolid>) -> bool {
    Arc::ptr_eq(a, b) || a.solid.is_like(&b.solid)
}

impl Level {
    /// Those of the solids that only one of the two has.
    pub(crate) fn differing_triangles<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Triangle> {
        differing(&self.solids, &other.solids, is_same)
            .flat_map(|placed| &placed.surfaces)
            .map(|surface| &surface.triangle)
    }

    pub(crate) fn changes_since(&self, old: &Self) -> Changes {
        let solids = differing(&self.solids, &old.solids, is_same).map(|placed| placed.tree.bounds());
        let waters = differing(&self.waters, &old.waters, PartialEq::eq).map(|water| water.bounds);
        let links = differing(&self.links, &old.links, PartialEq::eq).map(Link::bounds);
        let ladders = differing(&self.ladders, &old.ladders, PartialEq::eq).map(Ladder::bounds);
        let machines = differing(&self.machines, &old.machines, |a, b| a.digest == b.digest);
        let machines = Vec::from_iter(machines.map(|installed| installed.range));
        let zones = [(self, old), (old, self)].into_iter().filter(|_| !machines.is_empty());
        let zones = zones.flat_map(|(own, other)| own.zones.iter().filter(|zone| !other.zones.contains(zone)));
        Changes {
            solids: solids.filter(|bounds| !bounds.is_empty()).chain(waters).collect(),
            areas: differing(&self.areas, &old.areas, PartialEq::eq).chain(zones).map(|area| area.bounds()).collect(),
            voids_links: self.settings() != old.settings() || !self.chunks.has_grid_of(&old.chunks),
            chunks: self.chunks.differing(&old.chunks).collect(),
            placed: links.chain(ladders).chain(machines).collect(),
        }
    }
}

/// The items of either map that the other does not have.
fn differing<'a, K: Id, T>(
    a: &'a Arena<K, T>,
    b: &'a Arena<K, T>,
    is_same: fn(&T, &T) -> bool,
) -> impl Iterator<Item = &'a T> {
    [(a, b), (b, a)].into_iter().flat_map(move |(own, other)| {
        own.iter()
            .filter(move |(id, item)| !other.get(*id).is_some_and(|twin| is_same(item, twin)))
            .map(|(_, item)| item)
    })
}
