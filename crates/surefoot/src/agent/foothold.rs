//! An agent's place on the navmesh. The bake has kept the body clear of the level there, so a stride takes no sweep.

use glam::{Vec2, Vec3Swizzles};

use super::Surroundings;
use crate::body::{Motion, Mover};
use crate::geometry::{Triangle, flat};
use crate::navmesh::{NavMesh, PolygonId, Portal, Spot};
use crate::path::Corridor;
use crate::store::stored;

/// A stride slides along at most this many walls.
const MAX_SLIDES: usize = 3;

#[derive(Debug, Clone, Copy)]
pub(super) struct Foothold {
    pub polygon: PolygonId,
    /// Otherwise it stands beside the polygon, and the mover has to take it there.
    pub is_aboard: bool,
}

stored!(Foothold { polygon, is_aboard });

impl Foothold {
    /// The ground that a body stands on, or can step onto. It is forbidden only if the body is on that, or near no
    /// other.
    pub fn find(mover: &Mover, mesh: &NavMesh) -> Option<Self> {
        let feet =
            (mover.basic_motion() == Motion::Ground && mover.platform().is_none()).then(|| mover.ground_position())?;
        let spots = mesh.beside(feet).into_iter().chain(mesh.forbidden_beside(feet));
        spots.map(|spot| Self::at(spot.polygon, mover, mesh)).min_by_key(|foothold| !foothold.is_aboard)
    }

    /// Where a straight line from `start` to the body ends. `passed` is told each portal, and the polygon before it.
    pub fn traced(start: Spot, mover: &Mover, mesh: &NavMesh, mut passed: impl FnMut(Portal, PolygonId)) -> Self {
        let mut polygon = start.polygon;
        mesh.trace(polygon, start.position.xz(), (mover.position - start.position).xz(), |portal, _| {
            passed(portal, std::mem::replace(&mut polygon, portal.polygon));
            true
        });
        Self::at(polygon, mover, mesh)
    }

    fn at(polygon: PolygonId, mover: &Mover, mesh: &NavMesh) -> Self {
        Self { polygon, is_aboard: mesh.is_aboard(polygon, mover.ground_position()) }
    }

    pub fn spot(&self, mover: &Mover, mesh: &NavMesh) -> Spot {
        mesh.nearest_in(self.polygon, mover.position.xz())
    }

    /// The velocity that takes the body onto its polygon.
    pub fn boarding_velocity(&self, mover: &Mover, mesh: &NavMesh, seconds: f32) -> Vec2 {
        let body = &mover.metrics;
        let (heading, distance) = (self.spot(mover, mesh).position - mover.position).xz().normalize_and_length();
        heading * body.approach_speed(distance + body.radius / 8.0, 0.0, seconds)
    }

    /// Moves at the mover's velocity.
    pub fn stride(
        &mut self,
        mover: &mut Mover,
        around: Surroundings,
        seconds: f32,
        passed: impl FnMut(Portal, PolygonId),
    ) {
        if self.is_aboard && !around.has_unknown_solids(mover, seconds) {
            let travel = self.glide(mover, around, mover.velocity.xz() * seconds, passed);
            mover.velocity = flat::at_height(travel / seconds, 0.0);
        } else {
            let start = self.spot(mover, around.mesh);
            mover.coast(around.level, seconds);
            *self = Self::traced(start, mover, around.mesh, passed);
        }
    }

    /// Moves by `travel` at once, and keeps the mover's velocity.
    pub fn shift(
        &mut self,
        mover: &mut Mover,
        around: Surroundings,
        travel: Vec2,
        passed: impl FnMut(Portal, PolygonId),
    ) {
        if self.is_aboard && around.unsettled.is_empty() && !around.has_unknown_solids(mover, 0.0) {
            self.glide(mover, around, travel, passed);
        } else {
            let start = self.spot(mover, around.mesh);
            mover.shift(around.level, travel);
            *self = Self::traced(start, mover, around.mesh, passed);
        }
    }

    /// Moves by `travel` within the navmesh, and gives the part of `travel` that no wall has taken out.
    fn glide(
        &mut self,
        mover: &mut Mover,
        around: Surroundings,
        mut travel: Vec2,
        mut passed: impl FnMut(Portal, PolygonId),
    ) -> Vec2 {
        let mesh = around.mesh;
        let (mut point, mut left) = (mover.position.xz(), 1.0);
        for _ in 0..MAX_SLIDES {
            let traced = mesh.trace(self.polygon, point, travel * left, |portal, _| {
                // To one that is upright, low ground is a wall.
                let fits = mover.is_crouched() || !mesh.is_low(portal.polygon);
                if fits {
                    passed(portal, std::mem::replace(&mut self.polygon, portal.polygon));
                }
                fits
            });
            point += travel * (left * traced.share);
            let Some(wall) = traced.wall else { break };
            left *= 1.0 - traced.share;
            travel = wall * wall.dot(travel);
        }
        self.stand_at(mover, around, point);
        travel
    }

    /// Moves at `speed` exactly along the string of `corridor`, through a gap that is too fine to steer for.
    pub fn thread(
        &mut self,
        mover: &mut Mover,
        around: Surroundings,
        corridor: &mut Corridor,
        speed: f32,
        seconds: f32,
    ) {
        let point;
        let start = self.spot(mover, around.mesh);
        (self.polygon, point) = corridor.trace_string(around.mesh, start, speed * seconds);
        self.stand_at(mover, around, point);
        mover.velocity = flat::at_height((point - start.position.xz()) / seconds, 0.0);
    }

    fn stand_at(&self, mover: &mut Mover, around: Surroundings, point: Vec2) {
        let mesh = around.mesh;
        // Rounding must not add up to a walk through the wall.
        let (tile, polygon) = (&mesh.tiles[self.polygon.tile as usize], mesh.polygon(self.polygon));
        let point = tile.clamp(polygon, point);
        let floors = |visit: &mut dyn FnMut(&Triangle)| {
            mesh.floors(self.polygon).each_near(point, mesh.metrics.foot_radius, visit)
        };
        // A crouched capsule may rest on a step that an upright one floats over.
        if polygon.is_level() && !mover.is_crouched() {
            mover.stand_on_level_ground(flat::at_height(point, polygon.bounds.min.y));
        } else if !(polygon.is_smooth && !mover.is_crouched() && mover.stand_on(floors, point)) {
            mover.stand_at(around.level, mesh.spot(self.polygon, point).position);
        }
    }
}
