//! Places to choose from: random ones that can be reached, and those on a grid.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::error::{Result, check_point, check_range};
use crate::geometry::{Bounds, Outline, flat};
use crate::navmesh::{NavMesh, PolygonId, Spot};
use crate::random::Random;

/// Tries before settling for the start. A disc fills most of its square, so nearly every try succeeds.
const MAX_TRIES: usize = 64;

impl NavMesh {
    /// A place that can be reached from `from` and lies within `radius` of it, seen from above. All such ground is
    /// equally likely. `radius` may be infinite. `None` if `from` is on no walkable ground.
    pub fn random_point(&self, from: Vec3, radius: f32, random: &mut Random) -> Result<Option<Vec3>> {
        Ok(self.random_points(from, radius, 1, random)?.pop())
    }

    /// Like [`random_point`](Self::random_point), but as many as `count`, up to 2²⁴, for little more than the cost of one.
    pub fn random_points(&self, from: Vec3, radius: f32, count: usize, random: &mut Random) -> Result<Vec<Vec3>> {
        check_point("from", from)?;
        check_range("radius", radius, 0.0, f32::INFINITY)?;
        check_range("count", count as f32, 0.0, (1 << 24) as f32)?;
        let Some(start) = self.locate(from) else { return Ok(Vec::new()) };
        Ok(self.random_spots(start, radius, random).take(count).map(|spot| spot.position).collect())
    }

    /// The spots of a polygon on a grid that is fixed in the world, within `radius` of `center` along each axis.
    /// For a polygon that the grid misses, its middle, unless it is a mere scrap.
    pub(crate) fn each_grid_spot(
        &self,
        id: PolygonId,
        center: Vec2,
        radius: f32,
        spacing: f32,
        mut visit: impl FnMut(Spot),
    ) {
        let (tile, polygon) = (&self.tiles[id.tile as usize], self.polygon(id));
        let (low, high) = (polygon.bounds.min.xz().max(center - radius), polygon.bounds.max.xz().min(center + radius));
        let (first, last) = ((low / spacing).ceil().as_ivec2(), (high / spacing).floor().as_ivec2());
        let points =
            (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| IVec2::new(x, z).as_vec2() * spacing));
        let count = points
            .filter(|&point| tile.clamp(polygon, point) == point)
            .map(|point| visit(self.spot(id, point)))
            .count();
        if count == 0 && ((high - low).max_element() > spacing / 2.0 || self.links_at(id, true).next().is_some()) {
            visit(self.nearest_in(id, low.midpoint(high)));
        }
    }

    /// An upper bound, which takes no look at the polygons.
    pub(crate) fn polygon_count_within(&self, center: Spot, radius: f32) -> usize {
        let (center, mut count) = (center.position.xz(), 0);
        self.tiles_in(&Bounds::column(center - radius, center + radius), |_, tile| count += tile.polygons.len());
        count
    }

    /// Draws a point within `radius` of `center`, and gives one of the storeys there, if there is any.
    pub(crate) fn spot_at_random_point(&self, center: Spot, radius: f32, random: &mut Random) -> Option<Spot> {
        let (center, all) = (center.position.xz(), self.bounds());
        let (low, high) = (all.min.xz().max(center - radius), all.max.xz().min(center + radius));
        let (point, mut storeys) = (low + (high - low) * Vec2::new(random.unit(), random.unit()), Vec::new());
        self.polygons_in(&Bounds::column(point, point), |id| {
            let is_over = self.tiles[id.tile as usize].clamp(self.polygon(id), point) == point;
            storeys.extend((is_over && self.is_open(id) && point.distance(center) <= radius).then_some(id));
        });
        storeys.get((random.unit() * storeys.len() as f32) as usize).map(|&id| self.spot(id, point))
    }

    pub(crate) fn random_spots<'a>(
        &'a self,
        start: Spot,
        radius: f32,
        random: &'a mut Random,
    ) -> impl Iterator<Item = Spot> + 'a {
        let (center, radius) = (start.position.xz(), radius.min(4.0 * crate::MAX_COORDINATE));
        let reach = self.reach_from(start.polygon);

        // Each triangle of the ground within the disc's square, after the running total of their areas.
        let mut triangles: Vec<(f64, PolygonId, [Vec2; 3])> = Vec::new();
        let mut total = 0.0;
        self.polygons_in(&Bounds::column(center - radius, center + radius), |id| {
            for (corners, _) in
                self.tiles[id.tile as usize].fan(self.polygon(id)).filter(|_| self.is_open(id) && reach.holds(id))
            {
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
        let mut draw = move |_| {
            let drawn = f64::from(random.unit()) * total;
            let &(_, id, [a, b, c]) = triangles.get(triangles.partition_point(|triangle| triangle.0 < drawn))?;
            let point = a.lerp(b.lerp(c, random.unit()), random.unit().sqrt());
            (point.distance(center) <= radius).then(|| self.spot(id, point))
        };
        std::iter::repeat_with(move || (0..MAX_TRIES).find_map(&mut draw).unwrap_or(start))
    }
}
