//! Where bodies wait for a transfer.

use std::sync::Arc;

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

/// Takes out the places of `transfer` on which a body would keep others from coming, who may be the ones that it waits
/// for: where they land, and on a deck between decks, where they have to wait.
pub(crate) fn leave_room(transfer: &Arc<Transfer>, all: &[Arc<Transfer>], radius: f32) -> Arc<Transfer> {
    let side = &transfer.sides[0];
    let landings = all.iter().filter(|other| other.action != Action::Walk && other.sides[1].is_on(side));
    let exits = all.iter().filter(|other| side.platform.is_some() && other.sides[0].is_on(side));
    let is_between_decks = exits.clone().any(|exit| exit.sides[1].platform.is_some());
    let is_fair = |place: &Vec3| {
        let is_theirs = |exit: &Arc<Transfer>| place.distance(exit.start()) + radius < place.distance(transfer.start());
        let is_across = |exit: &&Arc<Transfer>| exit.start().distance(transfer.start()) > ABREAST * radius;
        landings.clone().all(|landing| landing.end().distance(*place) > 2.0 * radius)
            && !(is_between_decks && exits.clone().filter(is_across).any(is_theirs))
    };
    let places = Vec::from_iter(transfer.places.iter().copied().filter(is_fair));
    match places.is_empty() || places.len() == transfer.places.len() {
        true => Arc::clone(transfer),
        false => Arc::new(Transfer { places, ..Transfer::clone(transfer) }),
    }
}
