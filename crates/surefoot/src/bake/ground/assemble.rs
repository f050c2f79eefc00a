//! Gathers convex polygons into a tile: their floors, their areas, and the portals between them.

use std::sync::Arc;

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Rules;
use super::areas::{self, AreaPart, Zone};
use super::carve::{Ground, Piece};
use super::convex::{self, Cutter, Vertex};
use super::coverage::Underfoot;
use super::input::TileInput;
use super::partition::RingVertex;
use super::postures::{self, Stance};
use super::rules::{FLUSH, MAX_GAIN, UNITS};
use super::sheets::Sheet;
use crate::geometry::{Bounds, DisjointSets, flat};
use crate::level::Level;
use crate::navmesh::{Edge, Floors, Polygon, PolygonId, Side, Tile};

/// The line of an edge that has no neighbour within the tile.
const OUTER: u32 = u32::MAX;

pub(super) struct Assembly<'a> {
    level: &'a Level,
    rules: &'a Rules,
    input: &'a TileInput,
    zones: Vec<Zone>,
    tile: Tile,
    /// Becomes `tile.areas`.
    area_sets: Vec<Box<[Arc<str>]>>,
    /// The line of each of the tile's edges.
    lines: Vec<u32>,
    next_line: u32,
    /// The lines along which sheets were cut, by axis and coordinate.
    seam_lines: FxHashMap<(usize, i32), u32>,
    /// Where each face is in `tile.floors`.
    floor_of_face: FxHashMap<u32, u32>,
    /// The triangles of terrain in and round the tile.
    terrain: FxHashSet<[[u32; 3]; 3]>,
    cutter: Cutter,
}

impl<'a> Assembly<'a> {
    pub fn new(level: &'a Level, rules: &'a Rules, input: &'a TileInput, next_line: u32) -> Self {
        let zones = areas::zones(level, input);
        let mut terrain = FxHashSet::default();
        level
            .solid_index()
            .terrain_in(&input.square.column(rules.margin), |triangle| terrain.extend([triangle.bits()]));
        Self {
            level,
            rules,
            input,
            zones,
            tile: Tile { square: input.square, ..Tile::default() },
            area_sets: Vec::new(),
            lines: Vec::new(),
            next_line,
            seam_lines: FxHashMap::default(),
            floor_of_face: FxHashMap::default(),
            terrain,
            cutter: Cutter::default(),
        }
    }

    /// Adds the polygons of one connected shape, unless it is inside a solid or a hill.
    pub fn add(&mut self, polygons: Vec<Vec<RingVertex>>, ground: &Ground, sheet: &Sheet) {
        let first_diagonal = self.next_line;
        let diagonals = polygons.iter().flatten().filter_map(|vertex| vertex.diagonal);
        self.next_line += diagonals.max().map_or(0, |last| last + 1);
        let polygons: Vec<Vec<Vertex>> =
            polygons.iter().map(|ring| self.with_lines(ring, first_diagonal, sheet)).collect();
        let size = |corners: &&Vec<Vertex>| flat::ring(corners).map(|(a, b)| a.at.perp_dot(b.at)).sum::<f64>();
        let Some(largest) = polygons.iter().max_by(|a, b| size(a).total_cmp(&size(b))) else { return };

        let middle = convex::middle(largest).as_vec2();
        let pieces = self.pieces_under(largest, ground, sheet);
        let chest = height_among(&pieces, ground, middle) + self.rules.metrics.storey_gap();
        if pieces.is_empty()
            || self.level.solid_index().is_inside_solid(self.input.origin + flat::at_height(middle, chest))
            || postures::is_under_terrain(&pieces, self.level, self.input.origin + flat::at_height(middle, chest))
        {
            return;
        }
        for corners in polygons {
            let pieces = self.pieces_under(&corners, ground, sheet);
            if pieces.iter().all(|piece| piece.stance == Stance::Upright) {
                self.add_polygon((corners, Vec::new()), &pieces, ground);
                continue;
            }
            let underfoot = Underfoot { pieces: &pieces, ground, input: self.input };
            for part in postures::split(corners, &underfoot, &mut self.next_line) {
                let pieces = postures::bearing(&part, self.pieces_under(&part.0, ground, sheet));
                self.add_polygon(part, &pieces, ground);
            }
        }
    }

    fn add_polygon(&mut self, polygon: AreaPart, pieces: &[&Piece], ground: &Ground) {
        let Some(first) = pieces.first() else { return };
        let is_on_first = |piece: &&Piece| {
            let at = piece.bounds.center().xz();
            piece.plane.gradient.distance(first.plane.gradient) < 1e-3
                && (piece.plane.at(at) - first.plane.at(at)).abs() < FLUSH
        };
        let plane = pieces.iter().all(is_on_first).then_some(first.plane);
        let height = |point: Vec2| height_among(pieces, ground, point);
        let underfoot = Underfoot { pieces, ground, input: self.input };
        for (part, names) in areas::split(polygon, &self.zones, &underfoot, plane, height, &mut self.next_line) {
            self.push_polygon(&part, &names, pieces);
        }
    }

    fn with_lines(&mut self, ring: &[RingVertex], first_diagonal: u32, sheet: &Sheet) -> Vec<Vertex> {
        let corner = |(vertex, next): (RingVertex, RingVertex)| {
            let is_seam = |&axis: &usize| {
                vertex.at[axis] == next.at[axis] && [sheet.min[axis], sheet.max[axis]].contains(&vertex.at[axis])
            };
            let line = match (vertex.diagonal, (0..2).find(is_seam)) {
                (Some(diagonal), _) => first_diagonal + diagonal,
                (None, Some(axis)) => *self.seam_lines.entry((axis, vertex.at[axis])).or_insert_with(|| {
                    self.next_line += 1;
                    self.next_line - 1
                }),
                (None, None) => OUTER,
            };
            Vertex { at: vertex.at.as_dvec2() / UNITS, line }
        };
        flat::ring(ring).map(corner).collect()
    }

    /// The pieces that a polygon was fused from. Those that it barely touches count only if there are no others.
    fn pieces_under<'g>(&mut self, corners: &[Vertex], ground: &'g Ground, sheet: &Sheet) -> Vec<&'g Piece> {
        let (min, max) = convex::extent(corners);
        let column = Bounds::column(min - 0.01, max + 0.01);
        let mut pieces = Vec::new();
        let all = sheet.pieces.iter().map(|&piece| &ground.pieces[piece as usize]);
        let near = all.filter(|piece| piece.bounds.overlaps(&column));
        for margin in [-MAX_GAIN, 2.0 * MAX_GAIN] {
            let sides: Vec<_> = convex::sides(corners, margin).collect();
            pieces.extend(
                near.clone().filter(|piece| self.cutter.intersect(ground.corners_of(piece), sides.iter().copied())),
            );
            if !pieces.is_empty() {
                break;
            }
        }
        // The margin takes a long way off a sharp tip, which may lie on quite another floor.
        for (i, tip) in corners.iter().enumerate() {
            let [before, after] = [i + corners.len() - 1, i + 1].map(|i| corners[i % corners.len()].at - tip.at);
            let is_sharp = before.dot(after) > before.perp_dot(after).abs();
            let holds_tip = |piece: &&Piece| {
                convex::sides(ground.corners_of(piece), 2.0 * MAX_GAIN)
                    .all(|side| side.normal.dot(tip.at) <= side.offset)
            };
            if is_sharp && !pieces.iter().any(holds_tip) {
                pieces.extend(near.clone().filter(holds_tip));
            }
        }
        pieces
    }

    fn push_polygon(&mut self, corners: &[Vertex], names: &[Arc<str>], pieces: &[&Piece]) {
        /// Ground that varies by less than this, in metres, is level.
        const LEVEL: f32 = 0.002;
        let place = |at: DVec2| (at + self.input.origin.xz().as_dvec2()).as_vec2();
        let distinct = || flat::ring(corners).filter(|(a, b)| place(a.at) != place(b.at)).map(|(corner, _)| corner);
        if distinct().count() < 3 {
            return;
        }
        let area = self.area_set(names);
        let tile = &mut self.tile;
        let first_edge = tile.edges.len() as u32;
        tile.edges.extend(distinct().map(|corner| Edge::wall(place(corner.at))));
        self.lines.extend(distinct().map(|corner| corner.line));

        let heights = pieces.iter().fold(Bounds::EMPTY, |all, piece| all.union(piece.bounds));
        let mut bounds = Bounds::around(distinct().map(|corner| flat::at_height(place(corner.at), heights.max.y)));
        let first_floor = tile.floor_indices.len() as u32;
        let is_smooth = self.rules.metrics.floats_clear() && !pieces.iter().any(|piece| piece.is_rough);
        let mut is_on_terrain = false;
        if !(is_smooth && heights.max.y - heights.min.y < LEVEL) {
            bounds = bounds.union(Bounds { min: bounds.min.with_y(heights.min.y), max: Vec3::MIN });
            let mut faces: Vec<u32> = pieces.iter().map(|piece| piece.face).collect();
            faces.sort_unstable();
            faces.dedup();
            let is_terrain = |&face: &u32| self.terrain.contains(&self.input.originals[face as usize].bits());
            is_on_terrain = faces.iter().all(is_terrain)
                && self.level.solid_index().terrain_count_in(&Floors::terrain_box(&bounds, &self.rules.metrics)) == 1;
            for face in faces.into_iter().filter(|_| !is_on_terrain) {
                tile.floor_indices.push(*self.floor_of_face.entry(face).or_insert_with(|| {
                    tile.floors.push(self.input.originals[face as usize]);
                    tile.floors.len() as u32 - 1
                }));
            }
        }
        tile.bounds = tile.bounds.union(bounds);
        tile.polygons.push(Polygon {
            edges: first_edge..tile.edges.len() as u32,
            floors: first_floor..tile.floor_indices.len() as u32,
            is_on_terrain,
            bounds,
            area,
            is_smooth,
            island: 0,
        });
    }

    /// The index of a set of areas in the tile.
    fn area_set(&mut self, names: &[Arc<str>]) -> u16 {
        if names.is_empty() {
            return u16::MAX;
        }
        let index = self.area_sets.iter().position(|known| **known == *names).unwrap_or_else(|| {
            self.area_sets.push(names.into());
            self.area_sets.len() - 1
        });
        index.try_into().unwrap_or(u16::MAX)
    }

    pub fn polygon_count(&self) -> usize {
        self.tile.polygons.len()
    }

    pub fn finish(self) -> Tile {
        let mut tile = self.tile;
        let mut sides: Vec<(u32, Side)> = Vec::new();
        for (index, polygon) in (0..).zip(&tile.polygons) {
            for ((edge, next), &line) in
                flat::ring(tile.edges_of(polygon)).zip(&self.lines[polygon.edges.start as usize..])
            {
                let side =
                    Side { tile: &tile, polygon: PolygonId { tile: 0, index }, start: edge.start, end: next.start };
                sides.extend((line != OUTER).then_some((line, side)));
            }
        }
        sides.sort_by_key(|side| side.0);
        let mut islands = DisjointSets::new(tile.polygons.len());
        let rings = tile.cut_rings(0, |side, edge, portals| {
            if tile.border_axis(side.start, side.end).is_some() {
                return false;
            }
            let line = self.lines[edge];
            for (_, other) in
                sides[sides.partition_point(|other| other.0 < line)..].iter().take_while(|other| other.0 == line)
            {
                if let Some(portal) = side.portal_to(other, self.level, &self.rules.metrics) {
                    portals.push(portal);
                    islands.join(side.polygon.index, other.polygon.index);
                }
            }
            !portals.is_empty()
        });
        tile.set_rings(rings);
        tile.edges.iter_mut().for_each(|edge| edge.set_inserted(false));
        let (labels, count) = islands.into_labels();
        tile.polygons.iter_mut().zip(labels).for_each(|(polygon, island)| polygon.island = island);
        tile.polygons.shrink_to_fit();
        tile.floors.shrink_to_fit();
        tile.floor_indices.shrink_to_fit();
        Tile { island_count: count as u32, areas: self.area_sets.into(), ..tile }
    }
}

/// The height at `point` of the piece that it is deepest inside.
fn height_among(pieces: &[&Piece], ground: &Ground, point: Vec2) -> f32 {
    let outside = |piece: &Piece| {
        let lines = convex::sides(ground.corners_of(piece), 0.0);
        lines.map(|line| line.normal.dot(point.as_dvec2()) - line.offset).fold(0.0, f64::max)
    };
    let near = pieces.iter().map(|piece| {
        let gap =
            Bounds::column(piece.bounds.min.xz(), piece.bounds.max.xz()).distance_squared(flat::at_height(point, 0.0));
        (if gap > 0.0 { f64::from(gap.sqrt()) + 1.0 } else { outside(piece) }, piece)
    });
    near.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, piece)| piece.plane.at(point))
}
