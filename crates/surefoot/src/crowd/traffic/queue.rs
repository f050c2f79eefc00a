//! Standing in line for a lane, and merging into it.

use glam::Vec3Swizzles;

use super::FORFEIT_AFTER;
use crate::crowd::{Member, Presence, Scene};

/// Radii between two in a queue. Those who come the other way can walk through a loose one.
const QUEUE_SPACING: f32 = 1.4;
/// What it leaves to one that it merges behind: radii, less this many seconds of that one's way.
const MERGING_GAP: (f32, f32) = (0.25, 0.17);
/// The cosine of the widest angle at which that one counts as ahead.
const AHEAD: f32 = 0.13;
/// A wait is forgotten this many times as fast as it grew.
const FORGETTING: f32 = 4.0;

/// Brakes one that has to wait.
pub(super) fn hold_back(members: &mut [Member], own: usize, scene: &Scene, seconds: f32) {
    let (body, Member { claim, agent, .. }) = (&scene.bodies[own], &members[own]);
    let gate = match claim.granted {
        _ if agent.is_crossing() => None,
        None => Some(claim.lane.core.start),
        Some(_) => (!claim.lane.link.is_empty() && !agent.may_cross).then_some(claim.lane.link.start),
    };
    let room = match gate {
        Some(gate) if claim.is_next => claim.room_before(gate, body.feet),
        Some(gate) => claim.room_before(gate, body.feet).min(room_in_queue(members, own, gate, scene)),
        None if agent.is_hindered && !agent.is_crossing() => room_to_merge(members, own, scene),
        None => f32::INFINITY,
    };
    let Member { claim, agent, .. } = &mut members[own];
    claim.is_held = gate.is_some() && room < body.radius;
    claim.waited =
        (claim.waited + if gate.is_some() || agent.is_hindered { seconds } else { -FORGETTING * seconds }).max(0.0);
    claim.reconsidered = claim.reconsidered.min(claim.waited);
    if room.is_finite() {
        agent.wanted =
            agent.wanted.clamp_length_max(agent.mover().physique.approach_speed(room.max(0.0), 0.0, seconds));
    }
}

fn room_in_queue(members: &[Member], own: usize, gate: usize, scene: &Scene) -> f32 {
    let body = &scene.bodies[own];
    let (spacing, mut room) = (QUEUE_SPACING * body.radius, f32::INFINITY);
    scene.bodies_in(&body.bounds_at(body.feet, spacing + 2.0 * body.radius), |i, other| {
        if members[i].claim.is_held && is_ahead(&members[own], body, other, gate, 0.0) {
            room = room.min(body.gap_at(body.feet, other) - spacing);
        }
    });
    room
}

/// Of two that merge, the nearer goes first.
fn room_to_merge(members: &[Member], own: usize, scene: &Scene) -> f32 {
    let (body, Member { claim, agent, .. }) = (&scene.bodies[own], &members[own]);
    let (gate, mut room) = (claim.lane.core.start, f32::INFINITY);
    if gate > 0 && claim.stalled < FORFEIT_AFTER / 2.0 {
        scene.bodies_in(&body.bounds_at(body.feet, body.radius), |i, other| {
            if members[i].claim.is_granted() && is_ahead(&members[own], body, other, gate, AHEAD) {
                let pace = other.velocity.dot(agent.wanted.normalize_or_zero()).max(0.0);
                room = room.min(body.gap_at(body.feet, other) - MERGING_GAP.0 * body.radius + MERGING_GAP.1 * pace);
            }
        });
    }
    room
}

/// Whether `other` is nearer to the mark `gate`, and within the angle whose `cosine` is given.
fn is_ahead(member: &Member, body: &Presence, other: &Presence, gate: usize, cosine: f32) -> bool {
    let gate = member.claim.lane.marks[gate].feet;
    (other.feet - body.feet).xz().normalize_or_zero().dot(member.agent.wanted.normalize_or_zero()) > cosine
        && other.feet.distance(gate) < body.feet.distance(gate)
}
