//! The boxes that a move passes through, so that costs can forbid it without a bake.

use std::sync::Arc;

use glam::Vec3;

use crate::geometry::Bounds;
use crate::level::Area;
use crate::navmesh::{DEEP_WATER, NavMesh};

/// The names of the areas that a body goes through while its `feet` follow a line. Water that it cannot swim
/// in is one.
pub(super) fn pierced<'a>(mesh: &'a NavMesh, feet: &'a [Vec3]) -> impl Iterator<Item = Arc<str>> + 'a {
    let around = Bounds::around(feet.iter().copied()).grown(Vec3::Y * mesh.metrics.height);
    let placed = mesh.level.placed_areas().map(|area| (area, Vec3::Y * mesh.metrics.height / 2.0));
    // A zone holds the places of the feet at which the body touches its machine.
    let zones = mesh.level.zones.iter().map(|zone| (zone, Vec3::ZERO));
    let near = placed.chain(zones).filter(move |(area, _)| area.bounds().overlaps(&around));
    let deep = feet.iter().find_map(|&feet| deep_water(mesh, feet));
    near.filter(|&(area, lift)| feet.windows(2).any(|pair| area.is_pierced(pair[0] + lift, pair[1] + lift)))
        .map(|(area, _)| Arc::clone(&area.name))
        .chain(deep)
}

/// The name of deep water, if that is where `feet` are and the body cannot swim.
pub(super) fn deep_water(mesh: &NavMesh, feet: Vec3) -> Option<Arc<str>> {
    let body = &mesh.metrics;
    (body.swim_speed == 0.0 && mesh.level.water_depth(feet) > body.draught + Area::REACH).then(|| DEEP_WATER.into())
}
