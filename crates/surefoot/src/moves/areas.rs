//! The boxes that a move passes through, so that costs can forbid it without a bake.

use std::sync::Arc;

use glam::Vec3;

use crate::geometry::Bounds;
use crate::navmesh::NavMesh;

/// The names of the areas that a body goes through while its `feet` follow a line.
pub(super) fn pierced<'a>(mesh: &'a NavMesh, feet: &'a [Vec3]) -> impl Iterator<Item = Arc<str>> + 'a {
    let around = Bounds::around(feet.iter().copied()).grown(Vec3::Y * mesh.metrics.height);
    let placed = mesh.level.placed_areas().map(|area| (area, Vec3::Y * mesh.metrics.height / 2.0));
    // A zone holds the places of the feet at which the body touches its machine.
    let zones = mesh.level.zones.iter().map(|zone| (zone, Vec3::ZERO));
    let near = placed.chain(zones).filter(move |(area, _)| area.bounds().overlaps(&around));
    near.filter(|&(area, lift)| feet.windows(2).any(|pair| area.is_pierced(pair[0] + lift, pair[1] + lift)))
        .map(|(area, _)| Arc::clone(&area.name))
}
