//! The triangles under a polygon, and the heights that they give it.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{NavMesh, Polygon, PolygonId, Tile};
use crate::body::Metrics;
use crate::geometry::{Bounds, Outline, Triangle, flat};
use crate::level::Level;

/// In metres. A floor that rises less is flush with the one beside it.
const FLUSH: f32 = 0.01;
/// Keeps a triangle of terrain that the bake has just taken for gentle from being left out by rounding.
const SLOPE_LENIENCE: f32 = 0.999;

#[derive(Clone, Copy)]
pub(crate) struct Floors<'a> {
    pub tile: &'a Tile,
    pub polygon: &'a Polygon,
    /// As the tile was baked from it.
    pub level: &'a Level,
    pub body: &'a Metrics,
}

impl NavMesh {
    #[inline]
    pub(crate) fn floors(&self, id: PolygonId) -> Floors<'_> {
        let tile = &self.tiles[id.tile as usize];
        Floors { tile, polygon: &tile.polygons[id.index as usize], level: &self.level, body: &self.metrics }
    }
}

impl Floors<'_> {
    /// The box in which a polygon on terrain looks for its floors.
    pub fn terrain_box(polygon: &Bounds, body: &Metrics) -> Bounds {
        polygon.grown(Vec3::splat(body.foot_radius))
    }

    /// Those that the tile holds.
    #[inline]
    pub fn listed(&self) -> impl Iterator<Item = &Triangle> {
        let indices = &self.tile.floor_indices[self.polygon.floors.start as usize..self.polygon.floors.end as usize];
        indices.iter().map(|&index| &self.tile.floors[index as usize])
    }

    /// Visits those whose boxes come within `reach` of `point`, seen from above. `reach` may be infinite.
    #[inline]
    pub fn each_near(&self, point: Vec2, reach: f32, mut visit: impl FnMut(&Triangle)) {
        if !self.polygon.is_on_terrain {
            return self.listed().filter(|floor| floor.is_boxed_near(point, reach)).for_each(visit);
        }
        let Bounds { min, max } = Self::terrain_box(&self.polygon.bounds, self.body);
        let (low, high) = ((point - reach).max(min.xz()), (point + reach).min(max.xz()));
        let near = Bounds { min: flat::at_height(low, min.y), max: flat::at_height(high, max.y) };
        self.level.solid_index().terrain_in(&near, |floor| {
            let normal = floor.scaled_normal();
            if normal.y >= SLOPE_LENIENCE * self.body.min_normal_y * normal.length() {
                visit(floor);
            }
        });
    }

    /// The height of the polygon's ground: of the highest floor at `point`, or over a crack of the nearest.
    pub fn height(&self, point: Vec2) -> f32 {
        if self.polygon.is_level() {
            return self.polygon.bounds.min.y;
        }
        let mut highest = None::<f32>;
        self.each_near(point, 0.0, |floor| {
            highest = highest.into_iter().chain(floor.height_at(point)).reduce(f32::max)
        });
        let nearest = || Some(self.nearest_rim(point, f32::INFINITY, |_| true)?.y);
        highest.or_else(nearest).unwrap_or(self.polygon.bounds.min.y)
    }

    /// Like `height`. Ground may be carried on over a spot that is too steep or too short to stand on. The height there
    /// is that of the ground round it, and not that of a floor which runs on underneath, more than a step below.
    pub fn standing_height(&self, point: Vec2) -> f32 {
        let (under, reach) = (self.height(point), self.body.foot_radius);
        let highest_step = under + self.body.step + FLUSH;
        if self.polygon.bounds.max.y <= highest_step || self.polygon.is_on_terrain {
            return under;
        }
        let raised = self.nearest_rim(point, reach, |floor| floor.0.iter().all(|corner| corner.y > under + FLUSH));
        raised.filter(|rim| rim.y > highest_step && rim.xz().distance(point) <= reach).map_or(under, |rim| rim.y)
    }

    /// The point of the floors that `count` which is nearest to `point`, seen from above.
    fn nearest_rim(&self, point: Vec2, reach: f32, counts: impl Fn(&Triangle) -> bool) -> Option<Vec3> {
        let (mut nearest, mut least) = (None, f32::INFINITY);
        self.each_near(point, reach, |floor| {
            let rim = counts(floor).then(|| Outline::from(floor).nearest_from_above(point).0);
            if let Some(rim) = rim.filter(|rim| rim.xz().distance_squared(point) < least) {
                (nearest, least) = (Some(rim), rim.xz().distance_squared(point));
            }
        });
        nearest
    }
}
