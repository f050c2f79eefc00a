use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Solid, shells};
use crate::error::{Result, check_point};
use crate::geometry::{Bounds, Tree, Triangle};
use crate::parallel;

/// Twice the area, in m², under which a triangle has no direction to speak of.
const DEGENERATE: f32 = 1e-9;

/// A triangle of the level.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Surface {
    pub triangle: Triangle,
    /// The closed shell that it is part of, within its solid.
    pub(super) shell: u32,
    /// Stops bodies, but not rays.
    pub is_barrier: bool,
}

impl Surface {
    pub(super) fn moved(&self, to: impl Fn(Vec3) -> Vec3) -> Self {
        Self { triangle: Triangle(self.triangle.0.map(to)), ..*self }
    }
}

/// A solid as it stands in the level, ready for queries.
#[derive(Debug)]
pub(super) struct PlacedSolid {
    pub solid: Solid,
    pub surfaces: Vec<Surface>,
    pub tree: Tree,
    /// Of all but the barriers.
    pub visible_bounds: Bounds,
    pub degenerate_count: usize,
    /// For a chunk's part of a solid: only within this does it have all the triangles above and below a point.
    pub whole_in: Option<Bounds>,
}

impl PlacedSolid {
    pub fn new(solid: Solid) -> Result<Self> {
        solid.placement.check()?;
        let shape = &*solid.shape;
        let to_world = solid.placement.to_world();
        let first_barrier = shape.visible_count();
        let build = || {
            let (mut surfaces, mut boxes) = (Vec::with_capacity(first_barrier), Vec::with_capacity(first_barrier));
            let mut visible_bounds = Bounds::EMPTY;
            for (i, indices) in shape.triangles.iter().enumerate() {
                let triangle = Triangle(indices.map(|index| to_world(shape.vertices[index as usize])));
                if i < first_barrier {
                    visible_bounds = visible_bounds.union(triangle.bounds());
                }
                if Self::has_area(&triangle) {
                    // `shell` holds the triangle's index until the shells are known.
                    surfaces.push(Surface { triangle, shell: i as u32, is_barrier: i >= first_barrier });
                    boxes.push(triangle.bounds());
                }
            }
            (surfaces, Tree::new(&boxes), visible_bounds)
        };
        let find_shells = || (!shape.is_terrain).then(|| shells::find(&shape.vertices, &shape.triangles));
        let ((mut surfaces, tree, visible_bounds), shells) = parallel::join(first_barrier, build, find_shells);
        if !visible_bounds.is_empty() {
            check_point("a placed vertex", visible_bounds.min)?;
            check_point("a placed vertex", visible_bounds.max)?;
        }
        for surface in &mut surfaces {
            surface.shell = shells.as_ref().map_or(shells::OPEN, |shells| shells[surface.shell as usize]);
        }
        let degenerate_count = shape.triangles.len() - surfaces.len();
        let mut placed = Self { solid, surfaces, tree, visible_bounds, degenerate_count, whole_in: None };
        placed.turn_up_inverted_floors();
        Ok(placed)
    }

    pub fn has_area(triangle: &Triangle) -> bool {
        triangle.scaled_normal().length_squared() > DEGENERATE * DEGENERATE
    }

    pub fn triangle_count(&self) -> usize {
        self.solid.shape.visible_count()
    }

    /// An open sheet that faces down with nothing beneath is no ceiling: it is a floor wound the wrong way.
    fn turn_up_inverted_floors(&mut self) {
        /// Keeps a triangle from finding itself.
        const BENEATH: f32 = 0.01;
        for i in 0..self.surfaces.len() {
            let Surface { triangle, shell, .. } = self.surfaces[i];
            if shell == shells::OPEN && triangle.scaled_normal().normalize().y < -0.1 {
                let bounds = triangle.bounds();
                let below = Bounds { min: bounds.min.with_y(f32::MIN), max: bounds.max };
                // The middle of either will do: a ceiling may reach out over the void, or lie over many small floors.
                let has_floor = self.tree.any_overlapping(&below, |other| {
                    let other = &self.surfaces[other].triangle;
                    let heights = |point: Vec2| other.height_at(point).zip(triangle.height_at(point));
                    let mut shared =
                        [triangle.center(), other.center()].into_iter().filter_map(|middle| heights(middle.xz()));
                    shared.any(|(theirs, own)| theirs < own - BENEATH)
                });
                if !has_floor {
                    self.surfaces[i].triangle = triangle.flipped();
                }
            }
        }
    }

    /// Whether `point` is inside a closed shell, or on walled-off terrain.
    pub fn contains(&self, point: Vec3) -> bool {
        if self.whole_in.is_some_and(|column| column.distance_squared(point) > 0.0) {
            return false;
        }
        if let Some(mask) = &self.solid.shape.mask {
            return mask.shuts_out(self.solid.placement.to_local(point).xz());
        }
        // Going up from the inside, a shell is left once more than it is entered.
        let mut crossings: Vec<(u32, i32)> = Vec::new();
        self.tree.overlapping(&Bounds { min: point, max: point.with_y(f32::MAX) }, |i| {
            let Surface { triangle, shell, .. } = self.surfaces[i];
            if shell != shells::OPEN && triangle.height_at(point.xz()).is_some_and(|y| y > point.y) {
                crossings.push((shell, if triangle.scaled_normal().y > 0.0 { 1 } else { -1 }));
            }
        });
        crossings.sort_unstable();
        crossings.chunk_by(|a, b| a.0 == b.0).any(|shell| shell.iter().map(|crossing| crossing.1).sum::<i32>() > 0)
    }
}
