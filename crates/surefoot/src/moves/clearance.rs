//! What is in the way of a body that is carried along a line: on a ladder, or onto a ledge.

use glam::{Vec3, Vec3Swizzles};

use crate::geometry::{Bounds, Outline};
use crate::navmesh::NavMesh;

/// How far to each side of their line the feet are kept clear, in metres.
const FOOT_WIDTH: f32 = 0.02;

/// Visits the parts of the level that the feet pass over or under between two points, within two `heights`.
pub(super) fn section(mesh: &NavMesh, [from, to]: [Vec3; 2], heights: [f32; 2], mut visit: impl FnMut(Outline)) {
    let (heading, length) = (to - from).xz().normalize_and_length();
    let around = Bounds::around([from.with_y(heights[0]), to.with_y(heights[1])]).grown(Vec3::splat(FOOT_WIDTH));
    mesh.level.solid_index().surfaces_in(&around, |surface| {
        let mut part = Outline::from(&surface.triangle);
        let (along, aside) = (|at: Vec3| (at - from).xz().dot(heading), |at: Vec3| (at - from).xz().perp_dot(heading));
        let is_in_the_way = part.keep(along)
            && part.keep(|at| length - along(at))
            && part.keep(|at| FOOT_WIDTH - aside(at))
            && part.keep(|at| FOOT_WIDTH + aside(at))
            && part.keep(|at| heights[1] - at.y);
        if is_in_the_way {
            visit(part);
        }
    });
}

/// Whether the body can go along a line of feet, from a place where it is known to fit.
pub(super) fn fits(mesh: &NavMesh, line: &[Vec3]) -> bool {
    /// Lets it brush the wall that it climbs, in metres.
    const BRUSH: f32 = 0.005;
    let body = &mesh.metrics;
    line.windows(2).all(|pair| {
        let capsule = body.capsule(pair[0], -BRUSH);
        mesh.level.sweep(capsule, pair[1] - pair[0]) == Ok(None)
    })
}
