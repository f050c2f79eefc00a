//! The triangles in and round one tile, in coordinates relative to its centre.

use glam::{Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::Rules;
use super::convex::Vertex;
use super::detail::{self, Source};
use crate::geometry::{Bounds, Outline, Tree, Triangle, flat};
use crate::level::{Area, AreaShape, Level};
use crate::navmesh::Square;
use crate::work;

/// A surface that is not upright.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Plane {
    pub gradient: Vec2,
    /// At the origin.
    pub height: f32,
}

impl Plane {
    pub fn through(point: Vec3, gradient: Vec2) -> Self {
        Self { gradient, height: point.y - gradient.dot(point.xz()) }
    }

    #[inline]
    pub fn at(&self, point: Vec2) -> f32 {
        self.height + self.gradient.dot(point)
    }

    #[inline]
    pub fn rise_of(&self, point: Vec3) -> f32 {
        point.y - self.at(point.xz())
    }

    /// Of a polygon that lies in it.
    pub fn bounds_of(&self, corners: &[Vertex]) -> Bounds {
        Bounds::around(corners.iter().map(|corner| corner.at.as_vec2()).map(|at| flat::at_height(at, self.at(at))))
    }
}

pub(super) struct Face {
    /// For ground, its inside is left of its edges.
    pub triangle: Triangle,
    /// `Some` if it is gentle enough to stand on, whichever way it faces.
    pub plane: Option<Plane>,
    pub is_ground: bool,
    pub is_upright: bool,
    /// The true surface is within this many metres of it.
    pub slack: f32,
    /// For each edge of ground, the number that it shares with the ground across it.
    pub shared_lines: [Option<u32>; 3],
}

#[derive(Default)]
pub(super) struct TileInput {
    pub square: Square,
    pub origin: Vec3,
    pub half_size: f32,
    pub faces: Vec<Face>,
    /// The faces from this one on are of swim planes.
    pub first_swim_plane: usize,
    /// The same triangles in the level's coordinates.
    pub originals: Vec<Triangle>,
    pub boxes: Vec<Bounds>,
    pub tree: Tree,
    unpaired: FxHashMap<[u32; 6], (u32, u8)>,
}

impl TileInput {
    pub async fn gather(&mut self, level: &Level, rules: &Rules, square: Square) {
        self.square = square;
        self.origin = flat::at_height(square.low().midpoint(square.high()), 0.0);
        self.half_size = square.size as f32 / 2.0;
        let column = square.column(rules.margin);
        // An area's own triangles have to be found among the floors.
        let surfaces = level.areas().filter(|area| matches!(area.shape, AreaShape::Surface(_)));
        let marked = surfaces.flat_map(|area| area.triangles_in(column));
        let marked = Tree::new(&Vec::from_iter(marked.map(|facet| facet.bounds().grown(Vec3::splat(Area::REACH)))));
        let must_stay = |triangle: &Triangle| marked.any_overlapping(&Bounds::around([triangle.center()]), |_| true);
        let mut sources = detail::simplify(&distinct_triangles(level, &column).await, rules, must_stay).await;
        detail::demote_litter(&mut sources, rules, must_stay);
        self.first_swim_plane = sources.len();
        let mut planes = Vec::from_iter(rules.metrics.swim_planes(level, &column));
        planes.sort_unstable_by_key(Triangle::bits);
        planes.dedup();
        sources.extend(planes.into_iter().map(|triangle| Source {
            triangle,
            slack: 0.0,
            may_be_ground: true,
            is_proxy: false,
        }));
        work::count(20 * sources.len());
        work::pause().await;
        self.originals.clear();
        self.originals.extend(sources.iter().map(|source| source.triangle));
        self.faces.clear();
        self.faces.extend(sources.iter().map(|source| Face::new(source, self.origin, rules)));
        self.boxes.clear();
        self.boxes.extend(self.faces.iter().map(|face| face.triangle.bounds()));
        self.tree = Tree::new(&self.boxes);
        self.pair_edges();
    }

    /// Numbers of lines under this are taken by shared edges.
    pub fn first_free_line(&self) -> u32 {
        3 * self.faces.len() as u32
    }

    /// The tile, grown by `margin`.
    pub fn window(&self, margin: f32) -> Bounds {
        Bounds::column(Vec2::splat(-self.half_size - margin), Vec2::splat(self.half_size + margin))
    }

    fn pair_edges(&mut self) {
        // Adding zero turns -0 into 0.
        let key = |a: Vec3, b: Vec3| [a.x, a.y, a.z, b.x, b.y, b.z].map(|value| (value + 0.0).to_bits());
        self.unpaired.clear();
        for index in 0..self.faces.len() {
            if !self.faces[index].is_ground {
                continue;
            }
            let corners = self.faces[index].triangle.0;
            for (side, (a, b)) in flat::ring(&corners).enumerate() {
                if let Some((other, other_side)) = self.unpaired.remove(&key(b, a)) {
                    let line = Some((3 * index + side) as u32);
                    self.faces[index].shared_lines[side] = line;
                    self.faces[other as usize].shared_lines[other_side as usize] = line;
                } else {
                    self.unpaired.insert(key(a, b), (index as u32, side as u8));
                }
            }
        }
    }
}

/// The triangles in `column`, without doubles, in an order that does not depend on how the level was put together.
async fn distinct_triangles(level: &Level, column: &Bounds) -> Vec<Triangle> {
    let mut found = Vec::new();
    level.solid_index().surfaces_in(column, |surface| found.push(surface.triangle));
    work::count(3 * found.len());
    work::pause().await;
    // Short keys sort quickly, and nearly always decide.
    let key = |triangle: &Triangle| {
        let sum = triangle.0[0] + triangle.0[1] + triangle.0[2];
        u64::from(sum.x.to_bits() >> 14) << 46
            | u64::from(sum.z.to_bits() >> 4) << 18
            | u64::from(sum.y.to_bits() >> 14)
    };
    let bits = |index: u32| found[index as usize].bits();
    let mut order: Vec<(u64, u32)> = found.iter().map(key).zip(0..).collect();
    order.sort_unstable_by_key(|entry| entry.0);
    order.chunk_by_mut(|a, b| a.0 == b.0).for_each(|tied| tied.sort_unstable_by_key(|entry| bits(entry.1)));
    order.dedup_by(|a, b| a.0 == b.0 && bits(a.1) == bits(b.1));
    work::count(4 * found.len());
    work::pause().await;
    order.iter().map(|entry| found[entry.1 as usize]).collect()
}

impl Face {
    /// The part that is from `low` to `high` above a floor.
    #[inline]
    pub fn part_between(&self, floor: &Plane, low: f32, high: f32) -> Option<Outline> {
        let (mut part, rises) =
            (Outline::from(&self.triangle), Vec3::from(self.triangle.0.map(|corner| floor.rise_of(corner))));
        let is_left = (rises.min_element() >= low || part.keep(|corner| floor.rise_of(corner) - low))
            && (rises.max_element() <= high || part.keep(|corner| high - floor.rise_of(corner)));
        is_left.then_some(part)
    }

    fn new(source: &Source, origin: Vec3, rules: &Rules) -> Self {
        let original = &source.triangle;
        let normal = original.scaled_normal().normalize();
        let is_ground = source.may_be_ground && rules.is_gentle(normal);
        let triangle = if is_ground { original.flipped() } else { *original }.relative_to(origin);
        let plane = rules.is_gentle(normal.abs()).then(|| Plane::through(triangle.0[0], -normal.xz() / normal.y));
        Self {
            triangle,
            plane,
            is_ground,
            is_upright: normal.y.abs() < 0.01,
            slack: source.slack,
            shared_lines: [None; 3],
        }
    }
}
