//! The triangles in and round one tile, in coordinates relative to its centre.

use glam::{Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::Rules;
use crate::geometry::{Bounds, Outline, Tree, Triangle, flat};
use crate::level::SolidIndex;
use crate::navmesh::Square;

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
}

pub(super) struct Face {
    /// For ground, its inside is left of its edges.
    pub triangle: Triangle,
    /// `Some` if it is gentle enough to stand on, whichever way it faces.
    pub plane: Option<Plane>,
    pub is_ground: bool,
    pub is_upright: bool,
    /// For each edge of ground, the number that it shares with the ground across it.
    pub shared_lines: [Option<u32>; 3],
}

#[derive(Default)]
pub(super) struct TileInput {
    pub square: Square,
    pub origin: Vec3,
    pub half_size: f32,
    pub faces: Vec<Face>,
    /// The same triangles in the level's coordinates.
    pub originals: Vec<Triangle>,
    pub boxes: Vec<Bounds>,
    pub tree: Tree,
    unpaired: FxHashMap<[u32; 6], (u32, u8)>,
}

impl TileInput {
    pub fn gather(&mut self, solid_index: &SolidIndex, rules: &Rules, square: Square) {
        self.square = square;
        self.origin = flat::at_height(square.low().midpoint(square.high()), 0.0);
        self.half_size = square.size as f32 / 2.0;
        self.originals.clear();
        solid_index.surfaces_in(&square.column(rules.margin), |surface| self.originals.push(surface.triangle));
        // The result must not depend on the order in which solids were added.
        self.originals.sort_unstable_by_key(|triangle| triangle.0.map(|corner| corner.to_array().map(f32::to_bits)));
        self.faces.clear();
        self.faces.extend(self.originals.iter().map(|triangle| Face::new(triangle, self.origin, rules)));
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

    fn new(original: &Triangle, origin: Vec3, rules: &Rules) -> Self {
        let normal = original.scaled_normal().normalize();
        let is_ground = normal.y >= rules.metrics.min_normal_y;
        let triangle = if is_ground { original.flipped() } else { *original }.relative_to(origin);
        let is_gentle = normal.y.abs() >= rules.metrics.min_normal_y;
        let plane = is_gentle.then(|| Plane::through(triangle.0[0], -normal.xz() / normal.y));
        Self { triangle, plane, is_ground, is_upright: normal.y.abs() < 0.01, shared_lines: [None; 3] }
    }
}
