use std::ops::Range;
use std::sync::Arc;

use glam::{IVec2, Vec2};

use crate::error::is_near_bounds;
use crate::geometry::{Bounds, Triangle, flat};
use crate::store::{Read, Reader, Stored, Writer, require, stored};

/// A square of the ground plane, in whole metres. Its size is a power of two, and divides its coordinates.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub(crate) struct Square {
    pub x: i32,
    pub z: i32,
    pub size: i32,
}

stored!(Square { x, z, size } if |square| {
    (0..=Square::LARGEST).contains(&square.size) && is_near_bounds(flat::at_height(square.low(), 0.0))
});

impl Square {
    pub const LARGEST: i32 = 1024;

    pub fn low(&self) -> Vec2 {
        IVec2::new(self.x, self.z).as_vec2()
    }

    pub fn high(&self) -> Vec2 {
        self.low() + self.size as f32
    }

    /// Whether they share more than a border.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.low().cmplt(other.high()).all() && other.low().cmplt(self.high()).all()
    }

    /// Whether they share a border, and no more.
    pub fn adjoins(&self, other: &Self) -> bool {
        self.column(0.0).overlaps(&other.column(0.0)) && !self.overlaps(other)
    }

    pub fn quarters(&self) -> [Self; 4] {
        let size = self.size / 2;
        [(0, 0), (size, 0), (0, size), (size, size)].map(|(x, z)| Self { x: self.x + x, z: self.z + z, size })
    }

    pub fn column(&self, margin: f32) -> Bounds {
        Bounds::column(self.low() - margin, self.high() + margin)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PolygonId {
    pub tile: u32,
    pub index: u32,
}

stored!(PolygonId { tile, index });

impl Default for PolygonId {
    fn default() -> Self {
        Self::NONE
    }
}

impl PolygonId {
    pub const NONE: Self = Self { tile: u32::MAX, index: u32::MAX };

    pub fn bits(self) -> u64 {
        u64::from(self.tile) << 32 | u64::from(self.index)
    }
}

/// A side of a polygon, which ends where the next one starts. It is all wall, or all portal to one neighbour.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Edge {
    pub start: Vec2,
    /// The index of a polygon of its tile, or with `FOREIGN` of a border, or `WALL`; and perhaps `INSERTED`.
    beyond: u32,
}

impl Edge {
    const WALL: u32 = Self::FOREIGN - 1;
    const FOREIGN: u32 = 1 << 30;
    const INSERTED: u32 = 1 << 31;

    pub fn wall(start: Vec2) -> Self {
        Self { start, beyond: Self::WALL }
    }

    pub fn to_polygon(start: Vec2, index: u32) -> Self {
        Self { start, beyond: index }
    }

    pub fn to_border(start: Vec2, index: u32) -> Self {
        Self { start, beyond: index | Self::FOREIGN }
    }

    pub fn is_wall(&self) -> bool {
        self.beyond & !Self::INSERTED == Self::WALL
    }

    /// Whether its start is there only because the next tile has a corner there.
    pub fn is_inserted(&self) -> bool {
        self.beyond & Self::INSERTED != 0
    }

    pub fn set_inserted(&mut self, is_inserted: bool) {
        self.beyond = self.beyond & !Self::INSERTED | if is_inserted { Self::INSERTED } else { 0 };
    }
}

/// After its start: 0 for a wall, or else twice the index of its polygon plus 1, or of its border plus 2.
impl Stored for Edge {
    fn write(&self, writer: &mut Writer) {
        let beyond = 2 * (self.beyond & Self::WALL) + 1 + u32::from(self.beyond & Self::FOREIGN != 0);
        writer.put(&(self.start, if self.is_wall() { 0 } else { beyond }, self.is_inserted()));
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        let (start, beyond, is_inserted): (Vec2, u32, bool) = reader.take()?;
        let mut edge = match beyond {
            0 => Self::wall(start),
            _ if beyond % 2 == 1 => Self::to_polygon(start, beyond / 2),
            _ => Self::to_border(start, beyond / 2 - 1),
        };
        edge.set_inserted(is_inserted);
        require(beyond < Self::WALL).map(|()| edge)
    }
}

/// A portal into another tile.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Border {
    pub across: PolygonId,
    /// On this side.
    pub island: u32,
}

stored!(Border { across, island });

/// Ground where the body's centre may be. Seen from above it is convex, with its inside left of its edges.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Polygon {
    pub edges: Range<u32>,
    /// Into `Tile::floor_indices`. Empty for level ground, on which the feet are at `bounds.min.y`, and on terrain.
    pub floors: Range<u32>,
    /// Its floors are all of one terrain, and are looked up in the level. Copies would be most of the navmesh.
    pub is_on_terrain: bool,
    pub bounds: Bounds,
    /// Into `Tile::areas`; past its end for ground without a name.
    pub area: u16,
    /// Nothing but its floors bears on how a body stands here.
    pub is_smooth: bool,
    /// Polygons of a tile that are joined within that tile share this.
    pub island: u32,
}

stored!(Polygon { edges, floors, is_on_terrain, bounds, area, is_smooth, island });

impl Polygon {
    pub fn is_level(&self) -> bool {
        self.floors.is_empty() && !self.is_on_terrain
    }
}

/// All the storeys of one square.
#[derive(Debug, Clone, Default)]
pub(crate) struct Tile {
    pub square: Square,
    pub bounds: Bounds,
    pub polygons: Vec<Polygon>,
    pub edges: Vec<Edge>,
    /// The triangles under the polygons that are neither level nor on terrain: the level's own, or their proxies.
    pub floors: Vec<Triangle>,
    pub floor_indices: Vec<u32>,
    /// Each set of areas that some polygon is in, by their names. Boxes come first.
    pub areas: Box<[Box<[Arc<str>]>]>,
    pub island_count: u32,
    pub borders: Box<[Border]>,
    /// It is as a chunk has it, but for its portals into other tiles.
    pub is_from_chunk: bool,
}

stored!(Tile {
    square, bounds, polygons, edges, floors, floor_indices, areas, island_count, borders; is_from_chunk
} if Tile::is_sound);

impl Tile {
    /// What an edge leads to; for a wall, nothing that exists. The tile is in `slot`.
    #[inline]
    pub fn across(&self, slot: u32, edge: Edge) -> PolygonId {
        let index = edge.beyond & Edge::WALL;
        if edge.beyond & Edge::FOREIGN == 0 {
            PolygonId { tile: slot, index }
        } else {
            self.borders[index as usize].across
        }
    }

    #[inline]
    pub fn edges_of(&self, polygon: &Polygon) -> &[Edge] {
        &self.edges[polygon.edges.start as usize..polygon.edges.end as usize]
    }

    /// The point of a polygon that is nearest to `point`, seen from above.
    pub fn clamp(&self, polygon: &Polygon, point: Vec2) -> Vec2 {
        /// In metres. Of edges in one line, rounding can put a point outside one and just inside the next.
        const ROUNDING: f32 = 0.01;
        let (mut nearest, mut least, mut is_outside) = (point, f32::INFINITY, false);
        for (edge, next) in flat::ring(self.edges_of(polygon)) {
            let along = next.start - edge.start;
            let inside = along.perp_dot(point - edge.start);
            if inside < 0.0 || inside * inside < ROUNDING * ROUNDING * along.length_squared() {
                is_outside |= inside < 0.0;
                let on_edge = flat::nearest_on_segment(point, edge.start, next.start);
                if on_edge.distance_squared(point) < least {
                    (nearest, least) = (on_edge, on_edge.distance_squared(point));
                }
            }
        }
        if is_outside { nearest } else { point }
    }

    /// The triangles of a fan that covers a polygon, each with twice its area.
    pub fn fan(&self, polygon: &Polygon) -> impl Iterator<Item = ([Vec2; 3], f32)> + '_ {
        let edges = self.edges_of(polygon);
        edges[1..].windows(2).map(|pair| {
            let [a, b, c] = [edges[0].start, pair[0].start, pair[1].start];
            ([a, b, c], (b - a).perp_dot(c - a).max(0.0))
        })
    }

    pub fn area_of(&self, polygon: &Polygon) -> f32 {
        self.fan(polygon).map(|(_, doubled)| doubled).sum::<f32>() / 2.0
    }

    /// Whether all that it refers to within itself is there, and lies in its square.
    fn is_sound(&self) -> bool {
        let is_inside =
            |point: Vec2| point.cmpge(self.square.low() - 1.0).all() && point.cmple(self.square.high() + 1.0).all();
        let is_edge_sound = |(edge, next): (Edge, Edge)| {
            let index = (edge.beyond & Edge::WALL) as usize;
            is_inside(edge.start)
                && match edge.beyond & Edge::FOREIGN {
                    0 => edge.is_wall() || index < self.polygons.len(),
                    _ => index < self.borders.len() && self.border_axis(edge.start, next.start).is_some(),
                }
        };
        let is_polygon_sound = |polygon: &Polygon| {
            polygon.edges.len() >= 3
                && polygon.edges.end as usize <= self.edges.len()
                && polygon.floors.end as usize <= self.floor_indices.len()
                && polygon.island < self.island_count
                && [polygon.bounds.min, polygon.bounds.max].into_iter().all(is_near_bounds)
                && self.bounds.union(polygon.bounds) == self.bounds
                && flat::ring(self.edges_of(polygon)).all(is_edge_sound)
        };
        self.island_count as usize <= self.polygons.len()
            && self.polygons.iter().all(is_polygon_sound)
            && self.borders.iter().all(|border| border.island < self.island_count)
            && self.floor_indices.iter().all(|&index| (index as usize) < self.floors.len())
            && self.floors.iter().flat_map(|floor| floor.0).all(is_near_bounds)
    }

    /// Bytes on the heap.
    pub fn memory(&self) -> usize {
        size_of_val(&*self.polygons)
            + size_of_val(&*self.edges)
            + size_of_val(&*self.floors)
            + size_of_val(&*self.floor_indices)
            + size_of_val(&*self.borders)
    }
}
