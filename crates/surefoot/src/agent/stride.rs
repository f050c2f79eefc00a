//! A stride on the navmesh. The bake has already kept the body clear of the level there, so it takes no sweep.

use glam::{Vec2, Vec3Swizzles};

use super::Surroundings;
use crate::body::Mover;
use crate::geometry::flat;
use crate::navmesh::PolygonId;
use crate::path::Corridor;

/// A stride slides along at most this many walls.
const MAX_SLIDES: usize = 3;

/// Moves at the mover's velocity, and gives the polygon that it ends in.
pub(super) fn take(
    mover: &mut Mover,
    around: Surroundings,
    mut polygon: PolygonId,
    corridor: &mut Corridor,
    seconds: f32,
) -> PolygonId {
    let mesh = around.mesh;
    let (mut point, mut velocity, mut left) = (mover.position.xz(), mover.velocity.xz(), seconds);
    for _ in 0..MAX_SLIDES {
        let traced = mesh.trace(polygon, point, velocity * left, |gate, _| {
            corridor.pass(gate, std::mem::replace(&mut polygon, gate.polygon));
            true
        });
        point += velocity * (left * traced.share);
        let Some(wall) = traced.wall else { break };
        left *= 1.0 - traced.share;
        velocity = wall * wall.dot(velocity);
    }
    let ground = mesh.polygon(polygon);
    // Rounding must not add up to a walk through the wall.
    point = mesh.tiles[polygon.tile as usize].clamp(ground, point);
    mover.velocity = flat::at_height(velocity, 0.0);
    if ground.is_level() {
        mover.stand_on_level_ground(flat::at_height(point, ground.bounds.min.y));
    } else {
        mover.stand_at(around.level, mesh.spot(polygon, point).position);
    }
    polygon
}

/// Whether the mover has come to rest within reach of `goal`.
pub(super) fn has_reached(mover: &Mover, goal: Vec2, seconds: f32) -> bool {
    /// In metres, and as a share of the distance from the origin, where an `f32` is coarser.
    const NEAR: (f32, f32) = (0.005, 1e-6);
    let can_stop = mover.velocity.length() <= mover.physique.acceleration * seconds;
    can_stop && mover.position.xz().distance(goal) <= NEAR.0.max(NEAR.1 * goal.abs().max_element())
}
