use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

use super::{PlacedSolid, SolidId, Surface};
use crate::geometry::{Bounds, Tree, Triangle};
use crate::work;

const RAY_WORK: usize = 50;

/// All the solids of a level at one moment, indexed by place.
#[derive(Debug)]
pub(crate) struct SolidIndex {
    pub(super) solids: Vec<(SolidId, Arc<PlacedSolid>)>,
    pub(super) tree: Tree,
}

impl SolidIndex {
    pub(super) fn new<'a>(solids: impl Iterator<Item = (SolidId, &'a Arc<PlacedSolid>)>) -> Self {
        let filled = solids.filter(|(_, placed)| !placed.surfaces.is_empty());
        let solids: Vec<_> = filled.map(|(id, placed)| (id, Arc::clone(placed))).collect();
        let boxes: Vec<Bounds> = solids.iter().map(|(_, placed)| placed.tree.bounds()).collect();
        Self { tree: Tree::new(&boxes), solids }
    }

    /// The height of the lowest surface. It is infinite if there is none.
    pub fn bottom(&self) -> f32 {
        if self.solids.is_empty() { f32::INFINITY } else { self.tree.bounds().min.y }
    }

    /// Visits the surfaces whose boxes touch `bounds`.
    #[inline]
    pub fn surfaces_in(&self, bounds: &Bounds, mut visit: impl FnMut(&Surface)) {
        self.any_surface_in(bounds, |surface| {
            visit(surface);
            false
        });
    }

    /// Like `surfaces_in`, but stops at the first surface that is `wanted`.
    #[inline]
    pub fn any_surface_in(&self, bounds: &Bounds, mut wanted: impl FnMut(&Surface) -> bool) -> bool {
        self.tree.any_overlapping(bounds, |i| {
            let placed = &self.solids[i].1;
            placed.tree.any_overlapping(bounds, |i| wanted(&placed.surfaces[i]))
        })
    }

    /// Visits the triangles of terrains whose boxes touch `bounds`, but not the walls of their masks.
    #[inline]
    pub fn terrain_in(&self, bounds: &Bounds, mut visit: impl FnMut(&Triangle)) {
        self.terrains_in(bounds, |placed| {
            placed.tree.overlapping(bounds, |i| {
                if !placed.surfaces[i].is_barrier {
                    visit(&placed.surfaces[i].triangle);
                }
            });
        });
    }

    /// How many terrains have a box that touches `bounds`.
    pub fn terrain_count_in(&self, bounds: &Bounds) -> usize {
        let mut count = 0;
        self.terrains_in(bounds, |_| count += 1);
        count
    }

    #[inline]
    fn terrains_in(&self, bounds: &Bounds, mut visit: impl FnMut(&PlacedSolid)) {
        self.tree.overlapping(bounds, |i| {
            if self.solids[i].1.solid.shape.is_terrain {
                visit(&self.solids[i].1);
            }
        });
    }

    /// Whether any surface, a barrier included, crosses the line.
    pub fn is_blocked(&self, from: Vec3, to: Vec3) -> bool {
        self.is_crossed(from, to, |_| true)
    }

    /// Whether any surface that can be seen crosses the line.
    pub fn hides(&self, from: Vec3, to: Vec3) -> bool {
        self.is_crossed(from, to, |surface| !surface.is_barrier)
    }

    fn is_crossed(&self, from: Vec3, to: Vec3, counts: impl Fn(&Surface) -> bool) -> bool {
        let (start, travel) = (Bounds { min: from, max: from }, to - from);
        let mut limit = 1.0;
        work::count(RAY_WORK);
        self.tree.along(&start, travel, &mut limit, |i, limit| {
            let placed = &self.solids[i].1;
            placed.tree.along(&start, travel, limit, |i, limit| {
                if counts(&placed.surfaces[i]) && placed.surfaces[i].triangle.ray_share(from, travel).is_some() {
                    // No box is this near, so the search ends.
                    *limit = -1.0;
                }
            });
        });
        limit < 0.0
    }

    /// Whether `point` is inside a closed solid, or on walled-off terrain.
    pub fn is_inside_solid(&self, point: Vec3) -> bool {
        self.tree.any_overlapping(&Bounds { min: point, max: point }, |i| self.solids[i].1.contains(point))
    }

    /// The height of the first surface under `point` that faces up.
    pub fn floor_under(&self, point: Vec3) -> Option<f32> {
        let mut highest = None::<f32>;
        self.surfaces_in(&Bounds { min: point.with_y(f32::MIN), max: point }, |surface| {
            let height = surface.triangle.height_at(point.xz()).filter(|&height| height <= point.y);
            if height > highest && surface.triangle.scaled_normal().y > 0.0 {
                highest = height;
            }
        });
        highest
    }
}
