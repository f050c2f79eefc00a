//! Opens portals where the edges of two polygons run along each other, within a tile and between tiles.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use super::{Border, Edge, Floors, NavMesh, PolygonId, Tile};
use crate::body::Metrics;
use crate::level::Level;

/// Ends of edges that miss each other by less than this, in metres, are taken to meet.
const SNAP: f32 = 0.004;

/// A stretch of an edge that leads into another polygon.
pub(crate) struct PortalSpan {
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
    pub fn portal_to(&self, other: &Side, level: &Level, body: &Metrics) -> Option<PortalSpan> {
        let storey_gap = body.storey_gap();
        let [own, theirs] = [self, other].map(|side| &side.tile.polygons[side.polygon.index as usize]);
        if (own.bounds.min.y - theirs.bounds.max.y).max(theirs.bounds.min.y - own.bounds.max.y) > 2.0 * storey_gap {
            return None;
        }
        let (direction, length) = (self.end - self.start).normalize_and_length();
        let along = |point: Vec2| ((point - self.start).dot(direction), point);
        let (from, to) = (along(other.end), along(other.start));
        let from = if from.0 > 0.0 { from } else { (0.0, self.start) };
        let to = if to.0 < length { to } else { (length, self.end) };
        if to.0 - from.0 < SNAP / 8.0 {
            return None;
        }
        let both = own.bounds.union(theirs.bounds);
        let middle = from.1.midpoint(to.1);
        let height = |tile, polygon| Floors { tile, polygon, level, body }.height(middle);
        let is_same_storey = both.max.y - both.min.y < storey_gap
            || (height(self.tile, own) - height(other.tile, theirs)).abs() < storey_gap;
        is_same_storey.then_some(PortalSpan { from, to, across: other.polygon })
    }
}

/// New edges for all the polygons of a tile.
pub(crate) struct Rings {
    edges: Vec<Edge>,
    ranges: Vec<Range<u32>>,
    borders: Vec<Border>,
}

impl Tile {
    /// Cuts edges at the ends of their portals. `find` is given each whole edge and its index. It lists that edge's
    /// portals, or returns false to leave it as it is.
    pub fn cut_rings(&self, slot: u32, mut find: impl FnMut(&Side, usize, &mut Vec<PortalSpan>) -> bool) -> Rings {
        let mut rings =
            Rings { edges: Vec::with_capacity(self.edges.len() + 16), ranges: Vec::new(), borders: Vec::new() };
        let mut portals = Vec::new();
        for index in 0..self.polygons.len() as u32 {
            let first = rings.edges.len() as u32;
            for (edge, side) in self.sides(PolygonId { tile: slot, index }) {
                portals.clear();
                if find(&side, edge, &mut portals) {
                    rings.push_cut_edge(&side, &mut portals);
                } else {
                    rings.edges.push(self.edges[edge]);
                }
            }
            rings.ranges.push(first..rings.edges.len() as u32);
        }
        rings
    }

    /// The edges of a polygon as they were before other tiles cut them, each with the index of its first part.
    fn sides(&self, id: PolygonId) -> impl Iterator<Item = (usize, Side<'_>)> {
        let polygon = &self.polygons[id.index as usize];
        let edges = self.edges_of(polygon);
        edges.iter().enumerate().filter(|(_, edge)| !edge.is_inserted()).map(move |(i, edge)| {
            let end = edges[i + 1..].iter().find(|next| !next.is_inserted()).unwrap_or(&edges[0]).start;
            (polygon.edges.start as usize + i, Side { tile: self, polygon: id, start: edge.start, end })
        })
    }

    pub fn set_rings(&mut self, rings: Rings) {
        (self.edges, self.borders) = (rings.edges, rings.borders.into());
        self.edges.shrink_to_fit();
        self.polygons.iter_mut().zip(rings.ranges).for_each(|(polygon, edges)| polygon.edges = edges);
    }

    /// The axis across which an edge lies on the border of the square, if it does.
    pub fn border_axis(&self, start: Vec2, end: Vec2) -> Option<usize> {
        let (min, max) = (self.square.low(), self.square.high());
        (0..2).find(|&axis| start[axis] == end[axis] && (start[axis] == min[axis] || start[axis] == max[axis]))
    }
}

impl Rings {
    fn push_cut_edge(&mut self, side: &Side, portals: &mut [PortalSpan]) {
        portals.sort_by(|a, b| a.from.0.total_cmp(&b.from.0));
        let (first, island) = (self.edges.len(), side.tile.polygons[side.polygon.index as usize].island);
        let mut push = |start: Vec2, across: Option<PolygonId>| {
            let mut edge = match across {
                None => Edge::wall(start),
                Some(across) if across.tile == side.polygon.tile => Edge::to_polygon(start, across.index),
                Some(across) => {
                    self.borders.push(Border { across, island });
                    Edge::to_border(start, self.borders.len() as u32 - 1)
                }
            };
            edge.set_inserted(self.edges.len() > first);
            self.edges.push(edge);
        };
        let mut reached = (0.0, side.start);
        for portal in portals.iter() {
            if portal.from.0 > reached.0 + SNAP {
                push(reached.1, None);
                reached = portal.from;
            }
            if portal.to.0 > reached.0 {
                push(reached.1, Some(portal.across));
                reached = portal.to;
            }
        }
        if portals.is_empty() || side.start.distance(side.end) > reached.0 + SNAP {
            push(reached.1, None);
        }
    }
}

impl NavMesh {
    /// Joins the tiles in `slots` to the tiles beside them.
    pub(super) fn stitch(&mut self, slots: &[u32]) {
        let stitched = crate::parallel::map(slots, |seams, &slot| self.stitched(slot, seams));
        for (&slot, rings) in slots.iter().zip(stitched) {
            // One that stays as it is stays shared with the old navmesh, and out of snapshots.
            let tile = &mut self.tiles[slot as usize];
            if tile.edges != rings.edges || *tile.borders != rings.borders {
                Arc::make_mut(tile).set_rings(rings);
            }
        }
    }

    /// `seams` is scratch space, for the sides of other tiles that lie on this one's border.
    fn stitched(&self, slot: u32, seams: &mut Vec<(PolygonId, Vec2, Vec2)>) -> Rings {
        let tile = &self.tiles[slot as usize];
        let column = tile.square.column(0.0);
        seams.clear();
        self.polygons_in(&column, |id| {
            if id.tile != slot {
                let sides = self.tiles[id.tile as usize].sides(id).map(|(_, side)| (id, side.start, side.end));
                seams.extend(sides.filter(|seam| tile.border_axis(seam.1, seam.2).is_some()));
            }
        });
        tile.cut_rings(slot, |side, _, portals| {
            let Some(axis) = tile.border_axis(side.start, side.end) else { return false };
            let line = side.start[axis];
            portals.extend(seams.iter().filter(|seam| seam.1[axis] == line && seam.2[axis] == line).filter_map(
                |&(polygon, start, end)| {
                    let theirs = Side { tile: &self.tiles[polygon.tile as usize], polygon, start, end };
                    side.portal_to(&theirs, &self.level, &self.metrics)
                },
            ));
            true
        })
    }
}
