//! Standing in line for a lane.

use glam::Vec3Swizzles;

use super::LinkTurn;
use crate::crowd::{CrowdView, Member, Presence};

/// Radii between two in a queue. Those who come the other way can walk through a loose one.
const QUEUE_SPACING: f32 = 1.4;

/// Brakes one that has to wait.
pub(super) fn hold_back(members: &mut [Member], own: usize, crowd: &CrowdView, seconds: f32) {
    let (body, Member { claim, agent, .. }) = (&crowd.bodies[own], &members[own]);
    let stop_mark = match claim.right.grant() {
        _ if agent.is_crossing() => None,
        None => Some(claim.lane.core.start),
        Some(_) => (!claim.lane.link.is_empty() && claim.link_turn != LinkTurn::Now).then_some(claim.lane.link.start),
    };
    let room = match stop_mark {
        Some(stop_mark) if claim.is_next() => claim.room_before(stop_mark, body.feet),
        Some(stop_mark) => claim.room_before(stop_mark, body.feet).min(room_in_queue(members, own, stop_mark, crowd)),
        None => f32::INFINITY,
    };
    let Member { claim, agent, .. } = &mut members[own];
    claim.is_held = stop_mark.is_some() && room < body.radius;
    if room.is_finite() {
        agent.brake_within(room, seconds);
    }
}

fn room_in_queue(members: &[Member], own: usize, stop_mark: usize, crowd: &CrowdView) -> f32 {
    let body = &crowd.bodies[own];
    let (spacing, mut room) = (QUEUE_SPACING * body.radius, f32::INFINITY);
    crowd.bodies_in(&body.bounds_at(body.feet, spacing + 2.0 * body.radius), |i, other| {
        if members[i].claim.is_held && is_ahead(&members[own], body, other, stop_mark) {
            room = room.min(body.gap_at(body.feet, other) - spacing);
        }
    });
    room
}

/// Whether `other` is nearer to the mark `stop_mark`, and in front.
fn is_ahead(member: &Member, body: &Presence, other: &Presence, stop_mark: usize) -> bool {
    let stop_mark = member.claim.lane.marks[stop_mark].feet;
    (other.feet - body.feet).xz().normalize_or_zero().dot(member.agent.steering().wanted.normalize_or_zero()) > 0.0
        && other.feet.distance(stop_mark) < body.feet.distance(stop_mark)
}
