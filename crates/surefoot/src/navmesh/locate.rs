//! From points in space to spots on the navmesh.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{NavMesh, PolygonId};
use crate::error::{Result, check_point, is_near_bounds};
use crate::geometry::flat;
use crate::store::record;

/// How much further than its radius, in metres, a body may stop from a point and still be there.
const GOAL_REACH: f32 = 0.5;

/// In metres: less than anyone sees, and more than the gap between a wall's contact and its navmesh.
const ABOARD: f32 = 0.015;

/// A point on the navmesh.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Spot {
    pub polygon: PolygonId,
    pub position: Vec3,
}

record!(Spot { 1 => position; replay polygon } if |spot| is_near_bounds(spot.position));

impl Spot {
    pub const NOWHERE: Self = Self { polygon: PolygonId::NONE, position: Vec3::ZERO };
}

impl NavMesh {
    /// The place on the navmesh that is nearest to `point`, if there is one within `max_distance`, which may be
    /// infinite.
    pub fn nearest_point(&self, point: Vec3, max_distance: f32) -> Result<Option<Vec3>> {
        check_point("point", point)?;
        crate::error::check_range("max_distance", max_distance, 0.0, f32::INFINITY)?;
        Ok(self.nearest(point, max_distance, |_| true).map(|spot| spot.position))
    }

    /// Where the body stands when it is sent to `point`: on the highest ground that is at most a step above the
    /// point, or else on the nearest within its radius plus 0.5 m.
    pub fn ground_at(&self, point: Vec3) -> Result<Option<Vec3>> {
        check_point("point", point)?;
        Ok(self.locate(point).map(|spot| spot.position))
    }

    /// The name of the [`Area`](crate::Area) that the ground at `point` belongs to.
    pub fn area_at(&self, point: Vec3) -> Result<Option<&str>> {
        check_point("point", point)?;
        Ok(self.locate(point).and_then(|spot| self.area_name(spot.polygon)).map(|name| &**name))
    }

    /// In metres. Ground that is further from a point, and not under it, is not that of the point.
    pub(crate) fn goal_reach(&self) -> f32 {
        self.metrics.radius + GOAL_REACH
    }

    pub(crate) fn locate(&self, point: Vec3) -> Option<Spot> {
        let reach = self.goal_reach();
        let on_floor = || self.nearest(point.with_y(self.floor_under(point)?), reach, |_| true);
        // A spot is its own place, even at a brink where the floor under it is far down.
        self.nearest(point, ABOARD, |_| true).or_else(on_floor).or_else(|| self.nearest(point, reach, |_| true))
    }

    /// The height at which a body that is let go at `point` comes to stand or to float.
    /// It does not fall through a crack.
    fn floor_under(&self, point: Vec3) -> Option<f32> {
        let body = &self.metrics;
        let floor_at = |offset: Vec3| body.floor_under(&self.level, point + offset + Vec3::Y * body.step);
        let under = floor_at(Vec3::ZERO);
        if under.is_some_and(|height| point.y - height <= body.step) {
            return under;
        }
        let bridges =
            [Vec3::X, Vec3::Z].map(|side| side * body.radius).map(|side| Some(floor_at(side)?.min(floor_at(-side)?)));
        bridges.into_iter().chain([under]).flatten().reduce(f32::max)
    }

    /// The ground that a body with its feet at `feet` stands on, or can step onto.
    pub(crate) fn beside(&self, feet: Vec3) -> Option<Spot> {
        let nearest = self.nearest(feet, self.stepping_reach(), |_| true)?;
        // Beside a step the navmesh is at the height of the step, and the feet are not.
        let is_beside = nearest.position.xz().distance(feet.xz()) >= ABOARD;
        is_beside.then(|| self.under(feet, |_| true)).flatten().or(Some(nearest))
    }

    /// The ground that a body with its feet at `feet` stands on.
    pub(crate) fn under(&self, feet: Vec3, accepts: impl Fn(PolygonId) -> bool) -> Option<Spot> {
        self.nearest(feet, self.metrics.storey_gap(), |id| accepts(id) && self.is_aboard(id, feet))
    }

    /// Like `beside`, but on forbidden ground.
    pub(crate) fn forbidden_beside(&self, feet: Vec3) -> Option<Spot> {
        self.filter.hides_ground.then(|| self.nearest_of_all(feet, self.stepping_reach(), |id| !self.is_open(id)))?
    }

    fn stepping_reach(&self) -> f32 {
        2.0 * self.metrics.radius + self.metrics.ledge_margin + self.metrics.step
    }

    pub(crate) fn nearest(&self, point: Vec3, max_distance: f32, accepts: impl Fn(PolygonId) -> bool) -> Option<Spot> {
        self.nearest_of_all(point, max_distance, |id| self.is_open(id) && accepts(id))
    }

    /// Where a link that has been set out on comes down, even if that ground has been forbidden or rebuilt since.
    pub(crate) fn landing(&self, end: Vec3) -> Option<Spot> {
        self.nearest_of_all(end, self.metrics.radius, |_| true)
    }

    fn nearest_of_all(&self, point: Vec3, max_distance: f32, accepts: impl Fn(PolygonId) -> bool) -> Option<Spot> {
        let mut nearest: Option<Spot> = None;
        self.tree.around(point, &mut (max_distance * max_distance), |item, limit| {
            let slot = self.tree_slots[item];
            let tile = &self.tiles[slot as usize];
            for (index, polygon) in (0..).zip(&tile.polygons) {
                let id = PolygonId { tile: slot, index };
                if polygon.bounds.distance_squared(point) > *limit || !accepts(id) {
                    continue;
                }
                let place = tile.clamp(polygon, point.xz());
                if place.distance_squared(point.xz()) > *limit {
                    continue;
                }
                let position = flat::at_height(place, self.floors(id).standing_height(place));
                let distance = position.distance_squared(point);
                if distance < *limit || (distance == *limit && nearest.is_none()) {
                    (nearest, *limit) = (Some(Spot { polygon: id, position }), distance);
                }
            }
        });
        nearest
    }

    /// Whether a body with its feet at `feet` stands on a polygon, rather than beside, over or under it.
    pub(crate) fn is_aboard(&self, id: PolygonId, feet: Vec3) -> bool {
        let offset = self.nearest_in(id, feet.xz()).position - feet;
        offset.xz().length() < ABOARD && offset.y.abs() < self.metrics.storey_gap()
    }

    /// Whether it stands on ground that a straight walk from `start` leads to.
    pub(crate) fn is_aboard_near(&self, start: Spot, feet: Vec3) -> bool {
        self.is_aboard(
            self.trace(start.polygon, start.position.xz(), (feet - start.position).xz(), |_, _| true).polygon,
            feet,
        )
    }

    /// The spot of one polygon that is nearest to `point`.
    pub(crate) fn nearest_in(&self, id: PolygonId, point: Vec2) -> Spot {
        self.spot(id, self.tiles[id.tile as usize].clamp(self.polygon(id), point))
    }

    pub(crate) fn spot(&self, id: PolygonId, point: Vec2) -> Spot {
        Spot { polygon: id, position: flat::at_height(point, self.floors(id).standing_height(point)) }
    }
}
