//! Where bodies wait for a transfer.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::rim::ABREAST;
use crate::level::is_swept;
use crate::navmesh::{Action, NavMesh, PolygonId, Spot, Transfer};

/// In radii: between those who wait on the ground. Those who get off have to get through.
const LOOSE: f32 = 3.6;
const ROWS: u8 = 4;
const FILES: [f32; 5] = [0.0, -1.0, 1.0, -2.0, 2.0];
const MAX_PLACES: usize = 24;

/// Whether no platform ever comes there.
pub(super) fn is_safe(mesh: &NavMesh, polygon: PolygonId) -> bool {
    !mesh.areas_of(polygon).iter().any(|name| is_swept(name))
}

/// In rows behind the `starts` of the lines, each of which comes with the way back. The starts stay free for those
/// who get off onto the ground, and for the one whose turn it is to leap.
pub(super) fn behind(starts: &[(Spot, Vec2)], mesh: &NavMesh, transfer: &Transfer) -> Vec<Vec3> {
    /// Rounding must not rule out the next place.
    const NEARLY: f32 = 0.98;
    let is_ground = transfer.sides[0].platform.is_none();
    let keeps_starts_free = is_ground || transfer.action != Action::Walk;
    let spacing = mesh.metrics.radius * if is_ground { LOOSE } else { ABREAST };
    let mut taken = Vec::from_iter(starts.iter().filter(|_| keeps_starts_free).map(|(start, _)| start.position));
    let first = taken.len();
    for (row, file) in (0..ROWS).flat_map(|row| FILES.map(|file| (f32::from(row + u8::from(is_ground)), file))) {
        for &(start, back) in starts {
            let (origin, travel) = (start.position.xz(), (back * row + back.perp() * file) * spacing);
            let traced = mesh.trace(start.polygon, origin, travel, |portal, _| is_safe(mesh, portal.polygon));
            let place = mesh.spot(traced.polygon, origin + travel).position;
            if traced.share == 1.0 && taken.iter().all(|other| other.distance(place) > NEARLY * spacing) {
                taken.push(place);
            }
        }
    }
    // With no room behind them, the starts will do.
    let places = if taken.len() > first { &taken[first..] } else { &taken[..1] };
    places.iter().copied().take(MAX_PLACES).collect()
}
