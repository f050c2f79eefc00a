//! The nearest place where an agent is out of everyone's way.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::lane::Mark;
use super::{Claim, Traffic};
use crate::crowd::{CrowdView, Member};
use crate::geometry::{Bounds, flat};
use crate::navmesh::Spot;
use crate::path::Plan;

/// How far from where a polygon is entered places are tried, in radii.
const RINGS: [f32; 5] = [0.75, 1.5, 2.5, 4.0, 7.0];
const DIRECTIONS: usize = 8;
/// Room to spare beside a lane, in radii.
const MARGIN: f32 = 0.25;
/// Costs in metres: of a place where someone stands, and of a way past the asker, who would have to back out.
const TAKEN: f32 = 1.0;
const PAST_ASKER: f32 = 100.0;
/// Added for each metre: back the way that it came, and through a lane that someone has.
const BACKWARD: f32 = 0.8;
const THROUGH_LANE: f32 = 7.5;

pub(super) struct Refuge {
    pub plan: Plan,
    pub is_past_asker: bool,
}

impl Traffic {
    pub(super) fn find_refuge(
        &self,
        members: &[Member],
        own: usize,
        asker: usize,
        start: Spot,
        crowd: &CrowdView,
    ) -> Option<Refuge> {
        let (mesh, body, other) = (crowd.around(&members[own]).mesh, &crowd.bodies[own], &crowd.bodies[asker]);
        let onward = members[own].agent.steering().wanted;
        let toll = |from: Vec3, to: Vec3| {
            let share = flat::nearest_share(other.feet.xz(), from.xz(), to.xz());
            let is_past = share > 0.0 && body.gap_at(from.lerp(to, share), other) < -MARGIN * body.radius;
            let is_back = (to - from).xz().dot(onward) < 0.0;
            let mut toll = if is_back { BACKWARD * from.distance(to) } else { 0.0 };
            self.near(members, &Bounds::around([from, to]), |_, claim| {
                let is_crossed = |mark: &Mark| {
                    flat::nearest_on_segment(mark.feet.xz(), from.xz(), to.xz()).distance(mark.feet.xz()) < body.radius
                };
                if claim.is_granted() && claim.lane.core().iter().any(is_crossed) {
                    toll = toll.max(THROUGH_LANE * from.distance(to));
                }
            });
            toll + if is_past { PAST_ASKER } else { 0.0 }
        };
        // A leap that has begun does not wait. Any place beside it will do that can be walked to.
        let is_urgent = members[asker].agent.is_crossing() && !members[asker].claim.lane.is_rail;
        let is_free = |feet: Vec3| {
            if is_urgent {
                return members[asker].claim.lane.touched_by(feet, body, MARGIN * body.radius).next().is_none();
            }
            body.gap_at(feet, other) > 0.0
                && self.is_free(members, own, feet, body, MARGIN * body.radius, Claim::is_granted)
        };
        let crowding = |feet: Vec3| {
            let mut cost = 0.0;
            crowd.bodies_in(&body.bounds_at(feet, 2.0 * body.radius), |i, other| {
                let is_taken =
                    i != own && other.gap_at(members[i].agent.refuge().unwrap_or(other.feet), &body.at(feet)) < 0.0;
                cost += if is_taken { TAKEN } else { 0.0 };
            });
            cost
        };
        let heading = members[asker].claim.lane.marks[0].heading.xz().normalize_or(Vec2::X);
        let beyond_lane = members[asker].claim.lane.marks.last().into_iter().flat_map(|last| {
            RINGS.map(|ring| last.feet.xz() + last.heading.xz() * (other.radius + (0.75 + ring) * body.radius))
        });
        let choose = |entry: Spot| {
            let turn = flat::heading(360.0 / DIRECTIONS as f32);
            let directions =
                std::iter::successors(Some(heading.perp()), |&last| Some(turn.rotate(last))).take(DIRECTIONS);
            let ringed =
                RINGS.iter().flat_map(|ring| directions.clone().map(move |direction| direction * (ring * body.radius)));
            let corners = mesh.edges(entry.polygon).iter().flat_map(|edge| {
                [entry.position.xz().move_towards(edge.start, RINGS[RINGS.len() - 1] * body.radius), edge.start]
            });
            let mut best: Option<(Spot, f32)> = None;
            for point in ringed.map(|offset| entry.position.xz() + offset).chain(corners).chain(beyond_lane.clone()) {
                let place = mesh.nearest_in(entry.polygon, point);
                let cost = entry.position.distance(place.position) + toll(entry.position, place.position);
                if best.is_none_or(|best| cost < best.1) && is_free(place.position) {
                    let cost = cost + crowding(place.position);
                    best = best.filter(|best| best.1 <= cost).or(Some((place, cost)));
                }
            }
            best
        };
        mesh.best_near(start, !is_urgent, toll, choose)
            .map(|plan| Refuge { is_past_asker: plan.cost >= PAST_ASKER, plan })
    }
}
