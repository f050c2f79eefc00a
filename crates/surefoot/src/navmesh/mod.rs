//! Tiles and polygons: data and look-ups.

mod locate;
mod regions;
mod stitch;
mod summary;
mod tile;
mod trace;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use locate::Spot;
use regions::Regions;
pub(crate) use stitch::Side;
pub use summary::{Patch, Summary};
pub(crate) use tile::{Edge, Polygon, PolygonId, Square, Tile};
pub(crate) use trace::Gate;
pub use trace::GroundRay;

use crate::body::{Body, Physique};
use crate::geometry::{Bounds, Tree};
use crate::level::Scenery;

/// Where one body can go in one level. Make it with [`NavMesh::bake`].
///
/// Queries take `&self`, and may run on many threads at once.
#[derive(Debug, Clone)]
pub struct NavMesh {
    body: Body,
    pub(crate) physique: Physique,
    pub(crate) scenery: Arc<Scenery>,
    /// By slot. A free slot holds an empty tile.
    pub(crate) tiles: Vec<Tile>,
    slots: BTreeMap<Square, u32>,
    tree: Tree,
    /// The slot of each item of `tree`.
    tree_slots: Vec<u32>,
    regions: Regions,
    /// Numbers all edges, for a search's tables: where each tile's start, and last how many there are.
    pub(crate) first_edge: Vec<u32>,
    /// The lowest factor on length anywhere, which keeps a search's estimate from overshooting.
    pub(crate) least_cost: f32,
    /// Whether any ground has a factor other than 1.
    pub(crate) has_costs: bool,
}

impl NavMesh {
    pub(crate) fn new(body: Body, physique: Physique, scenery: Arc<Scenery>, tiles: Vec<Tile>) -> Self {
        let mut mesh = Self {
            body,
            physique,
            scenery,
            tiles: Vec::new(),
            slots: BTreeMap::new(),
            tree: Tree::default(),
            tree_slots: Vec::new(),
            regions: Regions::default(),
            first_edge: Vec::new(),
            least_cost: 1.0,
            has_costs: false,
        };
        for mut tile in tiles.into_iter().filter(|tile| !tile.polygons.is_empty()) {
            let slot = mesh.tiles.len() as u32;
            tile.edges.iter_mut().filter(|edge| !edge.is_wall()).for_each(|edge| edge.across.tile = slot);
            mesh.least_cost = tile.polygons.iter().map(|polygon| polygon.cost).fold(mesh.least_cost, f32::min);
            mesh.has_costs |= tile.polygons.iter().any(|polygon| polygon.cost != 1.0);
            mesh.slots.insert(tile.square, slot);
            mesh.tiles.push(tile);
        }
        mesh.tree_slots = mesh.slots.values().copied().collect();
        let boxes: Vec<Bounds> = mesh.tree_slots.iter().map(|&slot| mesh.tiles[slot as usize].bounds).collect();
        mesh.tree = Tree::new(&boxes);
        mesh.stitch(&mesh.tree_slots.clone());
        mesh.regions = Regions::new(&mesh.tiles);
        mesh.first_edge = starts(mesh.tiles.iter().map(|tile| tile.edges.len() as u32));
        mesh
    }

    /// The body that it was baked for.
    pub fn body(&self) -> &Body {
        &self.body
    }

    #[inline]
    pub(crate) fn polygon(&self, id: PolygonId) -> &Polygon {
        &self.tiles[id.tile as usize].polygons[id.index as usize]
    }

    #[inline]
    pub(crate) fn edges(&self, id: PolygonId) -> &[Edge] {
        self.tiles[id.tile as usize].edges_of(self.polygon(id))
    }

    pub(crate) fn area_name(&self, id: PolygonId) -> Option<&Arc<str>> {
        self.tiles[id.tile as usize].area_names.get(self.polygon(id).area as usize)
    }

    pub(crate) fn tiles_in(&self, bounds: &Bounds, mut visit: impl FnMut(u32, &Tile)) {
        self.tree.overlapping(bounds, |item| visit(self.tree_slots[item], &self.tiles[self.tree_slots[item] as usize]));
    }

    pub(crate) fn polygons_in(&self, bounds: &Bounds, mut visit: impl FnMut(PolygonId)) {
        self.tiles_in(bounds, |slot, tile| {
            let touching = (0..).zip(&tile.polygons).filter(|(_, polygon)| polygon.bounds.overlaps(bounds));
            touching.for_each(|(index, _)| visit(PolygonId { tile: slot, index }));
        });
    }
}

/// The running total before each count, and last the sum of all.
fn starts(counts: impl Iterator<Item = u32>) -> Vec<u32> {
    let totals = counts.scan(0, |total, count| {
        *total += count;
        Some(*total)
    });
    std::iter::once(0).chain(totals).collect()
}
