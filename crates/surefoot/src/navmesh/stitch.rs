//! Opens portals where the edges of two polygons run along each other, within a tile and between tiles.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use super::{Edge, NavMesh, PolygonId, Tile};

/// Ends of edges that miss each other by less than this, in metres, are taken to meet.
const SNAP: f32 = 0.004;

/// A stretch of an edge that leads into another polygon.
pub(crate) struct Portal {
    /// Metres along the edge, and the points there.
    from: (f32, Vec2),
    to: (f32, Vec2),
    across: PolygonId,
}

/// An edge with the polygon that it belongs to.
#[derive(Clone, Copy)]
pub(crate) struct Side<'a> {
    pub tile: &'a Tile,
    pub polygon: PolygonId,
    pub start: Vec2,
    pub end: Vec2,
}

impl Side<'_> {
    /// Where `other`, which lies on the same line, runs the opposite way on the same storey.
    pub fn portal_to(&self, other: &Side, storey_gap: f32) -> Option<Portal> {
        let (direction, length) = (self.end - self.start).normalize_and_length();
        let along = |point: Vec2| ((point - self.start).dot(direction), point);
        let (from, to) = (along(other.end), along(other.start));
        let from = if from.0 > 0.0 { from } else { (0.0, self.start) };
        let to = if to.0 < length { to } else { (length, self.end) };
        if to.0 - from.0 < SNAP / 8.0 {
            return None;
        }
        let [own, theirs] = [self, other].map(|side| &side.tile.polygons[side.polygon.index as usize]);
        let both = own.bounds.union(theirs.bounds);
        let middle = from.1.midpoint(to.1);
        let is_same_storey = both.max.y - both.min.y < storey_gap
            || (self.tile.height(own, middle) - other.tile.height(theirs, middle)).abs() < storey_gap;
        is_same_storey.then_some(Portal { from, to, across: other.polygon })
    }
}

/// New edges for all the polygons of a tile.
pub(crate) struct Rings {
    edges: Vec<Edge>,
    ranges: Vec<Range<u32>>,
}

impl Tile {
    /// Cuts edges at the ends of their portals. `find` is given each whole edge and its index. It lists that edge's
    /// portals, or returns false to leave it as it is.
    pub fn cut_rings(&self, slot: u32, mut find: impl FnMut(&Side, usize, &mut Vec<Portal>) -> bool) -> Rings {
        let mut rings = Rings { edges: Vec::with_capacity(self.edges.len() + 16), ranges: Vec::new() };
        let mut portals = Vec::new();
        for (index, polygon) in (0..).zip(&self.polygons) {
            let first = rings.edges.len() as u32;
            let edges = self.edges_of(polygon);
            for (i, edge) in edges.iter().enumerate().filter(|(_, edge)| !edge.is_inserted) {
                let end = edges[i + 1..].iter().find(|next| !next.is_inserted).unwrap_or(&edges[0]).start;
                let side = Side { tile: self, polygon: PolygonId { tile: slot, index }, start: edge.start, end };
                portals.clear();
                if find(&side, polygon.edges.start as usize + i, &mut portals) {
                    push_cut_edge(&side, &mut portals, &mut rings.edges);
                } else {
                    rings.edges.push(*edge);
                }
            }
            rings.ranges.push(first..rings.edges.len() as u32);
        }
        rings
    }

    pub fn set_rings(&mut self, rings: Rings) {
        self.edges = rings.edges;
        self.polygons.iter_mut().zip(rings.ranges).for_each(|(polygon, edges)| polygon.edges = edges);
    }

    /// The axis across which an edge lies on the border of the square, if it does.
    pub fn border_axis(&self, start: Vec2, end: Vec2) -> Option<usize> {
        let (min, max) = (self.square.low(), self.square.high());
        (0..2).find(|&axis| start[axis] == end[axis] && (start[axis] == min[axis] || start[axis] == max[axis]))
    }
}

fn push_cut_edge(side: &Side, portals: &mut [Portal], edges: &mut Vec<Edge>) {
    portals.sort_by(|a, b| a.from.0.total_cmp(&b.from.0));
    let first = edges.len();
    let mut push =
        |start: Vec2, across: PolygonId| edges.push(Edge { start, across, is_inserted: edges.len() > first });
    let mut reached = (0.0, side.start);
    for portal in portals.iter() {
        if portal.from.0 > reached.0 + SNAP {
            push(reached.1, PolygonId::NONE);
            reached = portal.from;
        }
        if portal.to.0 > reached.0 {
            push(reached.1, portal.across);
            reached = portal.to;
        }
    }
    if portals.is_empty() || side.start.distance(side.end) > reached.0 + SNAP {
        push(reached.1, PolygonId::NONE);
    }
}

impl NavMesh {
    /// Joins the tiles in `slots` to the tiles beside them.
    pub(super) fn stitch(&mut self, slots: &[u32]) {
        let stitched = crate::parallel::map(slots, |neighbours, &slot| self.stitched(slot, neighbours));
        for (&slot, (rings, crossings)) in slots.iter().zip(stitched) {
            let tile = Arc::make_mut(&mut self.tiles[slot as usize]);
            tile.set_rings(rings);
            tile.crossings = crossings;
        }
    }

    fn stitched(&self, slot: u32, neighbours: &mut Vec<u32>) -> (Rings, Vec<(u32, u32, u32)>) {
        let tile = &self.tiles[slot as usize];
        neighbours.clear();
        self.tiles_in(&tile.square.column(0.0), |other, _| neighbours.extend((other != slot).then_some(other)));
        let mut crossings = Vec::new();
        let rings = tile.cut_rings(slot, |side, _, portals| {
            let Some(axis) = tile.border_axis(side.start, side.end) else { return false };
            let line = side.start[axis];
            for &other_slot in neighbours.iter() {
                let other = &self.tiles[other_slot as usize];
                if other.square.low()[axis] != line && other.square.high()[axis] != line {
                    continue;
                }
                for &(index, start, end) in
                    other.seams.iter().filter(|seam| seam.1[axis] == line && seam.2[axis] == line)
                {
                    let theirs = Side { tile: other, polygon: PolygonId { tile: other_slot, index }, start, end };
                    if let Some(portal) = side.portal_to(&theirs, self.physique.storey_gap()) {
                        portals.push(portal);
                        let own_island = tile.polygons[side.polygon.index as usize].island;
                        crossings.push((own_island, other_slot, other.polygons[index as usize].island));
                    }
                }
            }
            true
        });
        crossings.sort_unstable();
        crossings.dedup();
        (rings, crossings)
    }
}
