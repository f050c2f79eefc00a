//! Where a rebaked navmesh differs from the one before it. Most polygons of a rebaked tile come out as they were, but
//! under other ids.

use std::sync::Arc;

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::{Connection, FoundLinks, NavMesh, PolygonId, Spot, Square};
use crate::geometry::{Bounds, Tree};
use crate::level::Changes;

/// In metres. A polygon that differs bears on those that touch it.
const TOUCHING: f32 = 0.01;

#[derive(Debug)]
pub(crate) struct Difference {
    old: Arc<NavMesh>,
    /// Where solids were, or now are.
    solids: Tree,
    /// Those, the changed areas, and the polygons that only one of the two has.
    ground: Tree,
    /// By old id, for the polygons of rebaked tiles: the new id, if there is one.
    new_ids: FxHashMap<u64, Option<PolygonId>>,
}

impl Difference {
    /// `slots` are those whose polygons are gone or new.
    pub fn new(old: &Arc<NavMesh>, new: &NavMesh, changes: &Changes, slots: &[u32]) -> Self {
        let [old_ids, mut new_ids] = [&**old, new].map(|mesh| ids_in(mesh, slots));
        let place = |mesh: &NavMesh, id| {
            let Bounds { min, max } = mesh.polygon(id).bounds;
            [min, max].map(|corner| corner.to_array().map(f32::to_bits))
        };
        let by_place = FxHashMap::from_iter(new_ids.iter().map(|&id| (place(new, id), id)));
        let twin = |id| by_place.get(&place(old, id)).copied().filter(|&twin| are_alike((old, id), (new, twin)));
        let twins = Vec::from_iter(old_ids.iter().map(|&id| (id, twin(id))));
        let mut kept = Vec::from_iter(twins.iter().filter_map(|&(_, twin)| twin));
        kept.sort_unstable();
        new_ids.retain(|id| kept.binary_search(id).is_err());

        let gone = twins.iter().filter(|(_, twin)| twin.is_none()).map(|&(id, _)| old.polygon(id));
        let margin = Vec3::splat(TOUCHING).with_y(new.metrics.storey_gap());
        let polygons =
            gone.chain(new_ids.iter().map(|&id| new.polygon(id))).map(|polygon| polygon.bounds.grown(margin));
        let ground = Vec::from_iter(polygons.chain(changes.solids.iter().chain(&changes.areas).copied()));
        Self {
            old: Arc::clone(old),
            solids: Tree::new(&changes.solids),
            ground: Tree::new(&ground),
            new_ids: twins.into_iter().map(|(id, twin)| (id.bits(), twin)).collect(),
        }
    }

    pub fn has_solids_in(&self, bounds: &Bounds) -> bool {
        self.solids.any_overlapping(bounds, |_| true)
    }

    pub fn has_anything_in(&self, bounds: &Bounds) -> bool {
        self.ground.any_overlapping(bounds, |_| true)
    }

    /// What was found in the tile of this square, if there was such a tile.
    pub fn found_in(&self, square: Square) -> Option<&FoundLinks> {
        self.old.slot_of(square).map(|slot| &*self.old.found_links[slot as usize]).filter(|found| !found.is_from_chunk)
    }

    /// An old link on the new polygons, if they are as they were.
    pub fn carry_over(&self, link: &Arc<Connection>) -> Option<Arc<Connection>> {
        let renamed = |end: Spot| {
            let polygon = self.new_ids.get(&end.polygon.bits()).copied().unwrap_or(Some(end.polygon))?;
            Some(Spot { polygon, ..end })
        };
        let (from, to) = (renamed(link.from)?, renamed(link.to)?);
        let is_same = (from, to) == (link.from, link.to);
        Some(if is_same { Arc::clone(link) } else { Arc::new(Connection { from, to, ..(**link).clone() }) })
    }
}

fn ids_in(mesh: &NavMesh, slots: &[u32]) -> Vec<PolygonId> {
    let count = |slot: u32| mesh.tiles.get(slot as usize).map_or(0, |tile| tile.polygons.len() as u32);
    slots.iter().flat_map(|&tile| (0..count(tile)).map(move |index| PolygonId { tile, index })).collect()
}

/// Whether they have the same edges, listed floors and areas. Terrain that has changed is among the changed solids.
fn are_alike(a: (&NavMesh, PolygonId), b: (&NavMesh, PolygonId)) -> bool {
    let [(a_edges, a_floors, a_areas), (b_edges, b_floors, b_areas)] = [a, b].map(|(mesh, id)| {
        let edges = mesh.edges(id).iter().map(|edge| (edge.start, edge.is_wall()));
        (edges, mesh.floors(id), mesh.areas_of(id))
    });
    a_edges.eq(b_edges) && a_floors.listed().eq(b_floors.listed()) && a_areas == b_areas
}
