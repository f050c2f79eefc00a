//! Landing beside one who stands at the end of a link and will not move.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::agent::Agent;
use crate::crowd::{CrowdView, Presence};
use crate::geometry::flat;
use crate::navmesh::NavMesh;

/// It tries this many places round the other, this many summed radii away.
const PLACES: usize = 8;
const DISTANCE: f32 = 1.1;

/// Moves the end of the next link of `agent`, which is member `own`, if it has to and can. Returns whether it has.
pub(super) fn land_beside(agent: &mut Agent, own: usize, mesh: &NavMesh, crowd: &CrowdView) -> bool {
    let body = &crowd.bodies[own];
    let fixture_at = |feet: Vec3| {
        let mut found: Option<&Presence> = None;
        crowd.bodies_in(&body.bounds_at(feet, 0.0), |i, other| {
            found = found.or((i != own && crowd.stays_for(i, own) && body.gap_at(feet, other) < 0.0).then_some(other));
        });
        found
    };
    let Some(link) = agent.way(mesh).plan.and_then(|(plan, _)| plan.leg.link.clone()) else { return false };
    let Some(fixture) = fixture_at(link.end()) else { return false };
    let (reach, turn) = (body.radius + fixture.radius, flat::heading(90.0 - 360.0 / PLACES as f32));
    let mut way = (link.end() - link.start()).xz().normalize_or(Vec2::X);
    let mut shifts = [(); PLACES].map(|()| {
        way = turn.rotate(way);
        (fixture.feet - link.end()).xz() + way * DISTANCE * reach
    });
    shifts.sort_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    let is_free = |shift: &Vec2| {
        let end = link.ends_after(mesh, [Vec2::ZERO, *shift])[1].position;
        let passing = flat::nearest_on_segment(fixture.feet.xz(), link.start().xz(), end.xz());
        fixture_at(end).is_none() && passing.distance(fixture.feet.xz()) > reach
    };
    shifts.into_iter().filter(is_free).any(|shift| agent.move_link(0, [Vec2::ZERO, shift], mesh))
}
