//! Makes links of transfers: one from each place where a body gets on to each where it can get off.

use std::sync::Arc;

use glam::Vec3;

use crate::level::MachineId;
use crate::navmesh::{self, Action, Connection, Itinerary, NavMesh, PassedAreas, Ride, Technique};

/// From one place. Those with the fewest transfers are kept.
const MAX_RIDES: usize = 32;
/// The mean duration of a ride is that of this many, which begin this many seconds apart. Few rounds are in step with
/// that.
const SAMPLES: u8 = 6;
const SAMPLE_SPACING: f64 = 37.3;

/// The rides that begin with getting on `platform`.
pub(crate) fn link_rides(mesh: &NavMesh, platform: MachineId) -> Vec<Arc<Connection>> {
    let transfers = &mesh.transit.transfers;
    let boardings =
        transfers.iter().filter(|transfer| transfer.sides.map(|side| side.platform) == [None, Some(platform)]);
    let rides = boardings.flat_map(|boarding| {
        let onward = navmesh::itineraries(boarding.sides[1], transfers.iter()).into_iter();
        onward.filter_map(|rest| link(mesh, [vec![Arc::clone(boarding)], rest].concat())).take(MAX_RIDES)
    });
    rides.map(Arc::new).collect()
}

fn link(mesh: &NavMesh, itinerary: Itinerary) -> Option<Connection> {
    /// In metres. Nobody rides to ground that is this near, and that it can walk to.
    const NEXT_DOOR: f32 = 6.0;
    let last = itinerary.last().filter(|last| last.sides[1].platform.is_none())?;
    let (from, to) = (mesh.landing(itinerary[0].start())?, mesh.landing(last.end())?);
    let (body, offset) = (&mesh.metrics, to.position - from.position);
    let is_next_door = offset.length() < NEXT_DOOR && offset.y.abs() < body.storey_gap();
    if is_next_door && mesh.region(from.polygon) == mesh.region(to.polygon) {
        return None;
    }
    let durations = (0..SAMPLES)
        .map(|sample| navmesh::duration(&itinerary, &mesh.level, f64::from(sample) * SAMPLE_SPACING, body, body.speed));
    let seconds = durations.sum::<Option<f32>>()? / f32::from(SAMPLES);
    // So costs that forbid a leap forbid the ride, and so does a locked door on the way.
    let leaps =
        itinerary.iter().filter(|transfer| transfer.action != Action::Walk).map(|leap| leap.action.name().into());
    let lines = || itinerary.iter().map(|transfer| transfer.shown.map(|end| end + Vec3::Y * body.step));
    let zones = mesh.level.zones.iter().filter(|zone| lines().any(|[start, end]| zone.is_pierced(start, end)));
    let areas = PassedAreas::new(leaps.chain(zones.map(|zone| Arc::clone(&zone.name))).collect());
    Some(Connection { areas, ..Connection::new(from, to, Technique::Ride(Ride { itinerary, seconds })) })
}
