//! Random places that can be reached.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::error::{Result, check_point, check_range};
use crate::geometry::{Bounds, Outline, flat};
use crate::navmesh::{NavMesh, PolygonId};
use crate::random::Random;

/// Tries before settling for the start. A disc fills most of its square, so nearly every try succeeds.
const MAX_TRIES: usize = 64;

impl NavMesh {
    /// A place that can be reached from `from` and lies within `radius` of it, seen from above. All such ground is
    /// equally likely. `radius` may be infinite. `None` if `from` is on no walkable ground.
    pub fn random_point(&self, from: Vec3, radius: f32, random: &mut Random) -> Result<Option<Vec3>> {
        check_point("from", from)?;
        check_range("radius", radius, 0.0, f32::INFINITY)?;
        let Some(start) = self.locate(from) else { return Ok(None) };
        let (center, radius) = (start.position.xz(), radius.min(4.0 * crate::MAX_COORDINATE));
        let reach = self.reach_from(start.polygon);

        // Each triangle of the ground within the disc's square, after the running total of their areas.
        let mut triangles: Vec<(f64, PolygonId, [Vec2; 3])> = Vec::new();
        let mut total = 0.0;
        self.polygons_in(&Bounds::column(center - radius, center + radius), |id| {
            for (corners, _) in self.tiles[id.tile as usize].fan(self.polygon(id)).filter(|_| reach.holds(id)) {
                let mut part = Outline::new(&corners.map(|corner| flat::at_height(corner, 0.0)));
                let sides = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
                if sides.iter().all(|side| part.keep(|corner| radius - side.dot(corner.xz() - center))) {
                    for pair in part.corners()[1..].windows(2) {
                        let [a, b, c] = [part.corners()[0], pair[0], pair[1]].map(Vec3::xz);
                        total += f64::from((b - a).perp_dot(c - a).abs());
                        triangles.push((total, id, [a, b, c]));
                    }
                }
            }
        });
        let draw = |_| {
            let drawn = f64::from(random.unit()) * total;
            let &(_, id, [a, b, c]) = triangles.get(triangles.partition_point(|triangle| triangle.0 < drawn))?;
            let point = a.lerp(b.lerp(c, random.unit()), random.unit().sqrt());
            (point.distance(center) <= radius).then(|| self.spot(id, point))
        };
        Ok(Some((0..MAX_TRIES).find_map(draw).unwrap_or(start).position))
    }
}
