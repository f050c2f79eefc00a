//! Carries a plan over to a navmesh that has been rebuilt, by laying its string on the new ground. It takes no search.

use std::sync::Arc;

use glam::{Vec2, Vec3Swizzles};

use super::plan::Transition;
use super::{Corridor, Plan};
use crate::geometry::Bounds;
use crate::navmesh::{Connection, NavMesh, Spot};

/// How far the string is lifted off each corner, in metres, so that rounding does not snag it there.
const BERTH: f32 = 0.01;

impl Plan {
    /// Whether it runs through any of the sorted tile `slots`, or by a link that `mesh` does not have.
    pub fn is_touched(&self, mesh: &NavMesh, slots: &[u32]) -> bool {
        let is_renewed = |tile: u32| slots.binary_search(&tile).is_ok();
        self.legs().any(|leg| {
            leg.corridor.polygons().any(|polygon| is_renewed(polygon.tile))
                || leg
                    .link
                    .as_ref()
                    .is_some_and(|link| is_renewed(link.to.polygon.tile) || mesh.twin_of(link, link.from).is_none())
        })
    }

    /// The same way from `start`, as far as it still holds. If that is not to the end, also gives where it fails.
    pub fn repaired(&self, mesh: &NavMesh, start: Spot) -> (Self, Option<Bounds>) {
        let (mut transitions, mut reached, mut failure) = (Vec::new(), start, None);
        for leg in self.legs() {
            if !lay(mesh, &leg.corridor, &mut reached, &mut transitions) {
                failure = Some(Bounds::around([reached.position]));
                break;
            }
            let Some(link) = &leg.link else { break };
            let Some((index, twin)) = mesh.twin_of(link, reached) else {
                failure = Some(Bounds::around([link.start(), link.end()]));
                break;
            };
            transitions.push(Transition::Link(index));
            reached = twin.to;
        }
        transitions.reverse();
        (Self::new(mesh, &transitions, [start, reached], self.cost, self.is_complete), failure)
    }
}

/// Walks from `reached` along the string of `corridor`, and returns whether it got to the end.
fn lay(mesh: &NavMesh, corridor: &Corridor, reached: &mut Spot, transitions: &mut Vec<Transition>) -> bool {
    let mut corners = corridor.corners(reached.position.xz()).peekable();
    while let Some(corner) = corners.next() {
        let from = reached.position.xz();
        let onward = corners.peek().map_or(Vec2::ZERO, |next| (next.at - corner.at).normalize_or_zero());
        let outward = -corner.side * ((corner.at - from).normalize_or_zero() + onward).normalize_or_zero().perp();
        let travel = corner.at + outward * BERTH - from;
        let traced = mesh.trace(reached.polygon, from, travel, |portal, _| {
            transitions.push(Transition::Portal(portal));
            true
        });
        *reached = mesh.nearest_in(traced.polygon, from + travel * traced.share);
        if travel.length() * (1.0 - traced.share) > 2.0 * BERTH {
            return false;
        }
    }
    (reached.position.y - corridor.end.position.y).abs() <= mesh.metrics.step
}

impl NavMesh {
    fn twin_of(&self, link: &Connection, start: Spot) -> Option<(u32, &Arc<Connection>)> {
        self.links_at(start.polygon, false).find(|(_, twin)| twin.is_like(link))
    }
}
