//! Tiles, polygons and links: data and look-ups.

mod edit;
mod links;
mod locate;
mod regions;
mod stitch;
mod storage;
mod summary;
mod survey;
mod technique;
mod tile;
mod trace;

use std::collections::BTreeMap;
use std::sync::Arc;

use links::Links;
pub(crate) use links::{Attachment, FoundLinks};
pub use links::{Connection, Flaw, Placed};
pub(crate) use locate::Spot;
use regions::Regions;
pub(crate) use stitch::Side;
pub use summary::{Patch, Summary};
pub use survey::{Access, Region};
pub use technique::Action;
pub(crate) use technique::{Climb, Leap, Technique};
pub(crate) use tile::{Border, Edge, Named, Polygon, PolygonId, Square, Tile};
pub use trace::GroundRay;
pub(crate) use trace::Portal;

use crate::body::{Body, Metrics};
use crate::geometry::{Bounds, Tree};
use crate::level::{Ladder, Level};

/// Where one body can go in one level. Make it with [`NavMesh::bake`].
///
/// Queries take `&self`, and may run on many threads at once. Clones share their tiles.
#[derive(Debug, Clone)]
pub struct NavMesh {
    body: Body,
    pub(crate) metrics: Metrics,
    /// As it stood when this was baked.
    pub(crate) level: Arc<Level>,
    /// By slot. A free slot holds an empty tile.
    pub(crate) tiles: Vec<Arc<Tile>>,
    /// The links that were found from the ledges of each tile, by slot.
    pub(crate) found_links: Vec<Arc<FoundLinks>>,
    pub(crate) attachments: BTreeMap<Placed, Attachment>,
    pub(crate) detected_ladders: Vec<(Ladder, Attachment)>,
    tree: Tree,
    /// The slot of each item of `tree`, in the order of their squares.
    tree_slots: Vec<u32>,
    pub(crate) links: Links,
    regions: Regions,
    least_ground_cost: f32,
    /// Whether any ground has a factor other than 1.
    pub(crate) has_costs: bool,
    pub(crate) was_rebaked: bool,
}

impl NavMesh {
    pub(crate) fn empty(body: Body, metrics: Metrics) -> Self {
        Self {
            body,
            metrics,
            level: Arc::default(),
            tiles: Vec::new(),
            found_links: Vec::new(),
            attachments: BTreeMap::new(),
            detected_ladders: Vec::new(),
            tree: Tree::default(),
            tree_slots: Vec::new(),
            links: Links::new(Vec::new(), 0),
            regions: Regions::default(),
            least_ground_cost: 1.0,
            has_costs: false,
            was_rebaked: false,
        }
    }

    /// The body that it was baked for.
    pub fn body(&self) -> &Body {
        &self.body
    }

    /// The lowest factor on length anywhere, which keeps a search's estimate from overshooting.
    #[inline]
    pub(crate) fn least_cost(&self) -> f32 {
        self.least_ground_cost.min(self.links.least_factor)
    }

    #[inline]
    pub(crate) fn polygon(&self, id: PolygonId) -> &Polygon {
        &self.tiles[id.tile as usize].polygons[id.index as usize]
    }

    #[inline]
    pub(crate) fn edges(&self, id: PolygonId) -> &[Edge] {
        self.tiles[id.tile as usize].edges_of(self.polygon(id))
    }

    /// What an edge of `id` leads to; for a wall, nothing that exists.
    #[inline]
    pub(crate) fn across(&self, id: PolygonId, edge: Edge) -> PolygonId {
        self.tiles[id.tile as usize].across(id.tile, edge)
    }

    /// The factor on the length of a walk.
    #[inline]
    pub(crate) fn cost(&self, id: PolygonId) -> f32 {
        if self.has_costs { self.tiles[id.tile as usize].cost_of(self.polygon(id)) } else { 1.0 }
    }

    pub(crate) fn area_name(&self, id: PolygonId) -> Option<&Arc<str>> {
        self.tiles[id.tile as usize].areas.get(self.polygon(id).area as usize).map(|area| &area.name)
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
