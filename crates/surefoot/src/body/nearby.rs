use std::cell::RefCell;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Metrics;
use crate::geometry::{Bounds, Triangle};
use crate::level::{Level, Surface};
use crate::work;

/// The work of finding the triangles near a body, and of moving it among them, for each.
const LOOK_WORK: usize = 60;
const FACET_WORK: usize = 8;

/// A triangle near a body, in coordinates relative to the body, which stay precise far from the origin.
#[derive(Debug, Clone, Copy)]
pub(super) struct Facet {
    pub triangle: Triangle,
    /// Of unit length, and never pointing down: both sides are solid.
    pub normal: Vec3,
    pub bounds: Bounds,
}

impl Facet {
    #[inline]
    fn new(triangle: &Triangle, scaled_normal: Vec3, origin: Vec3) -> Self {
        let (triangle, normal) = (triangle.relative_to(origin), scaled_normal.normalize());
        Self { triangle, normal: if normal.y < 0.0 { -normal } else { normal }, bounds: triangle.bounds() }
    }

    /// Whether it is neither level nor upright.
    pub fn is_slope(&self) -> bool {
        (0.01..0.99).contains(&self.normal.y)
    }

    /// Rise over run along x and z. Not for walls.
    pub fn gradient(&self) -> Vec2 {
        -self.normal.xz() / self.normal.y
    }

    /// The height of its plane. Not for walls.
    pub fn plane_height(&self, point: Vec2) -> f32 {
        let corner = self.triangle.0[0];
        corner.y + self.gradient().dot(point - corner.xz())
    }

    /// False only if, seen from above, it is further than `distance` from `point`.
    pub fn may_be_within(&self, distance: f32, point: Vec2) -> bool {
        let gap = (self.bounds.min.xz() - point).max(point - self.bounds.max.xz()).max(Vec2::ZERO);
        gap.length_squared() <= distance * distance
    }

    pub fn plane_distance(&self, point: Vec3) -> f32 {
        (point - self.triangle.0[0]).dot(self.normal)
    }
}

thread_local! {
    static FACETS: RefCell<Vec<Facet>> = const { RefCell::new(Vec::new()) };
}

/// Lends `work` the triangles that `floors` visits.
pub(super) fn with_floors<R>(
    floors: impl FnOnce(&mut dyn FnMut(&Triangle)),
    origin: Vec3,
    work: impl FnOnce(&[Facet]) -> R,
) -> R {
    FACETS.with_borrow_mut(|facets| {
        facets.clear();
        floors(&mut |floor| facets.push(Facet::new(floor, floor.scaled_normal(), origin)));
        work(facets)
    })
}

/// Lends `work` the triangles that touch `reach`, a box relative to the feet of `body` at `origin`.
pub(super) fn with_facets<R>(
    level: &Level,
    body: &Metrics,
    origin: Vec3,
    reach: Bounds,
    work: impl FnOnce(&[Facet]) -> R,
) -> R {
    FACETS.with_borrow_mut(|facets| {
        facets.clear();
        let (middle, half_size) = (origin + reach.center(), (reach.max - reach.min) / 2.0);
        let bounds = Bounds { min: reach.min + origin, max: reach.max + origin };
        let mut add = |surface: &Surface| {
            let normal = surface.triangle.scaled_normal();
            // The box of a slope or of a turned wall holds mostly air.
            if normal.dot(middle - surface.triangle.0[0]).abs() > normal.abs().dot(half_size) {
                return;
            }
            facets.push(Facet::new(&surface.triangle, normal, origin));
        };
        level.solid_index().surfaces_in(&bounds, &mut add);
        level.parts.surfaces_in(&bounds, |_, surface| add(surface));
        if body.swims_in(level) {
            // On a slope its feet are lower than the ground that it stands by.
            let highest = origin.y + body.step + body.max_grade.min(1.0) * body.foot_radius;
            let planes = body.swim_planes(level, &bounds).filter(|plane| plane.0[0].y <= highest);
            facets.extend(planes.map(|plane| Facet::new(&plane, Vec3::Y, origin)));
        }
        work::count(LOOK_WORK + FACET_WORK * facets.len());
        work(facets)
    })
}
