//! Tiles, polygons and links: data and look-ups.

mod chunks;
mod cost_names;
mod difference;
mod edit;
mod filter;
mod floors;
mod found;
mod gates;
mod landmarks;
mod links;
mod locate;
mod postures;
mod regions;
mod shortcuts;
mod stitch;
mod storage;
mod summary;
mod survey;
mod technique;
mod tile;
mod trace;
mod transit;
mod triggers;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use chunks::{ByBody, ChunkTile};
pub(crate) use difference::Difference;
use filter::Filter;
pub(crate) use floors::Floors;
pub(crate) use found::{FoundLinks, LedgeSurvey, Rehearsal};
pub(crate) use gates::{Destination, GATE_SPACING, GateGraph, Hop, LANDMARKS, Section, StoredGates};
pub(crate) use landmarks::{Distances, GoalDistances, Landmarks};
use links::Links;
pub(crate) use links::{Attachment, PassedAreas};
pub use links::{Connection, Flaw, Placed};
pub(crate) use locate::Spot;
pub(crate) use postures::{CROUCH, DEEP_WATER, SWIM};
pub(crate) use regions::Reach;
use regions::Regions;
pub(crate) use shortcuts::Shortcuts;
pub(crate) use stitch::Side;
pub use summary::{Patch, Summary};
pub use survey::{Access, Region};
pub use technique::Action;
pub(crate) use technique::{Climb, Leap, Mantle, Ride, Technique};
pub(crate) use tile::{Border, Edge, Polygon, PolygonId, Square, Tile};
pub use trace::GroundRay;
pub(crate) use trace::Portal;
pub(crate) use transit::{Deck, Forecast, Itinerary, Line, Transfer, TransferSide, Transit, duration, itineraries};
pub(crate) use triggers::{Entry, Launch, Piloting, Teleport};

use crate::body::{Body, Metrics};
use crate::geometry::{Bounds, Tree};
use crate::level::{Ladder, Level, Link};
use crate::work;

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
    /// Those that have no id: they were detected, or belong to a chunk.
    pub(crate) detected_ladders: Vec<(Ladder, Attachment)>,
    pub(crate) chunk_links: Vec<(Link, Attachment)>,
    pub(crate) transit: Arc<Transit>,
    tree: Arc<Tree>,
    /// The slot of each item of `tree`, in the order of their squares.
    tree_slots: Vec<u32>,
    pub(crate) links: Arc<Links>,
    pub(crate) landmarks: Arc<Landmarks>,
    regions: Regions,
    filter: Filter,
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
            chunk_links: Vec::new(),
            transit: Arc::default(),
            tree: Arc::default(),
            tree_slots: Vec::new(),
            links: Arc::new(Links::new(Vec::new(), 0)),
            landmarks: Arc::default(),
            regions: Regions::default(),
            filter: Filter::default(),
            was_rebaked: false,
        }
    }

    /// The body that it was baked for.
    pub fn body(&self) -> &Body {
        &self.body
    }

    /// Whether a bake for `body` would give the same ground and links.
    pub(crate) fn serves(&self, body: &Body) -> bool {
        // Pads and platforms are proven with the speeds even of a body that does not leap.
        let speeds = |body: &Body| (body.speed, body.air_speed, body.acceleration);
        self.body.bakes_like(body) && (!self.level.has_machines() || speeds(&self.body) == speeds(body))
    }

    #[inline]
    pub(crate) fn polygon(&self, id: PolygonId) -> &Polygon {
        &self.tiles[id.tile as usize].polygons[id.index as usize]
    }

    #[inline]
    pub(crate) fn edges(&self, id: PolygonId) -> &[Edge] {
        self.tiles[id.tile as usize].edges_of(self.polygon(id))
    }

    /// The names of all the areas that a polygon is in.
    pub(crate) fn areas_of(&self, id: PolygonId) -> &[Arc<str>] {
        self.tiles[id.tile as usize].areas.get(self.polygon(id).area as usize).map_or(&[], |names| names)
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.tree.bounds()
    }

    pub(crate) fn tiles_in(&self, bounds: &Bounds, mut visit: impl FnMut(u32, &Tile)) {
        self.tree.overlapping(bounds, |item| visit(self.tree_slots[item], &self.tiles[self.tree_slots[item] as usize]));
    }

    /// Forbidden ones too.
    pub(crate) fn polygons_in(&self, bounds: &Bounds, mut visit: impl FnMut(PolygonId)) {
        self.tiles_in(bounds, |slot, tile| {
            work::count(tile.polygons.len() / 4);
            let touching = (0..).zip(&tile.polygons).filter(|(_, polygon)| polygon.bounds.overlaps(bounds));
            touching.for_each(|(index, _)| visit(PolygonId { tile: slot, index }));
        });
    }
}

/// The running total before each count, and last the sum of all.
pub(crate) fn starts(counts: impl Iterator<Item = u32>) -> Vec<u32> {
    let totals = counts.scan(0, |total, count| {
        *total += count;
        Some(*total)
    });
    std::iter::once(0).chain(totals).collect()
}
