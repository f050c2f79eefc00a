//! Standing in line for a lane, and merging into it.

use glam::Vec3Swizzles;

use super::{FORFEIT_AFTER, LinkTurn};
use crate::crowd::{CrowdView, Member, Presence};

/// Radii between two in a queue. Those who come the other way can walk through a loose one.
const QUEUE_SPACING: f32 = 1.4;
/// Radii that it leaves to one that it merges behind.
const MERGING_GAP: f32 = 0.25;
/// That gap shrinks by as far as the one ahead walks in this time.
const MERGING_SECONDS: f32 = 0.17;
/// The cosine of the widest angle at which that one counts as ahead.
const AHEAD: f32 = 0.13;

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
        None if agent.steering().is_hindered && !agent.is_crossing() => room_to_merge(members, own, crowd),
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
        if members[i].claim.is_held && is_ahead(&members[own], body, other, stop_mark, 0.0) {
            room = room.min(body.gap_at(body.feet, other) - spacing);
        }
    });
    room
}

/// Of two that merge, the nearer goes first.
fn room_to_merge(members: &[Member], own: usize, crowd: &CrowdView) -> f32 {
    let (body, Member { claim, agent, .. }) = (&crowd.bodies[own], &members[own]);
    let (stop_mark, mut room) = (claim.lane.core.start, f32::INFINITY);
    if stop_mark > 0 && agent.progress().blocked() < FORFEIT_AFTER / 2.0 {
        crowd.bodies_in(&body.bounds_at(body.feet, body.radius), |i, other| {
            if members[i].claim.is_granted() && is_ahead(&members[own], body, other, stop_mark, AHEAD) {
                let pace = other.velocity.dot(agent.steering().wanted.normalize_or_zero()).max(0.0);
                room = room.min(body.gap_at(body.feet, other) - MERGING_GAP * body.radius + MERGING_SECONDS * pace);
            }
        });
    }
    room
}

/// Whether `other` is nearer to the mark `stop_mark`, and within the angle whose `cosine` is given.
fn is_ahead(member: &Member, body: &Presence, other: &Presence, stop_mark: usize, cosine: f32) -> bool {
    let stop_mark = member.claim.lane.marks[stop_mark].feet;
    (other.feet - body.feet).xz().normalize_or_zero().dot(member.agent.steering().wanted.normalize_or_zero()) > cosine
        && other.feet.distance(stop_mark) < body.feet.distance(stop_mark)
}
