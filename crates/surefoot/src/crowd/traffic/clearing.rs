//! Gets others out of a lane that has been granted.

use glam::{Vec3, Vec3Swizzles};

use super::lane::Lane;
use super::{Ticket, Traffic, jams};
use crate::crowd::{CrowdView, Member, Presence};
use crate::geometry::flat;
use crate::navmesh::NavMesh;
use crate::path::Obstruction;

/// Blocked for this many seconds, it has even those make way that go its own way.
const IMPATIENT_AFTER: f32 = 1.7;
/// One that has been blocked for this many seconds is in the way, whichever way it goes.
const AT_ODDS_AFTER: f32 = 3.7;
/// Seconds between two searches for a refuge, and for another way.
const REFUGE_COOLDOWN: f32 = 0.3;
const DETOUR_COOLDOWN: f32 = 1.0;
/// The longest detour, in seconds, round one that cannot be pushed.
const BLOCKED_DELAY: f32 = 200.0;
/// One that would be under a leap within this many seconds stops.
const LOOKOUT: f32 = 0.35;

impl Traffic {
    pub(super) fn clear_lane(&mut self, members: &mut [Member], rank: usize, crowd: &CrowdView) {
        let own = self.claimants[rank];
        let Some(ticket) = members[own].claim.right.granted() else { return };
        let mut in_the_way = std::mem::take(&mut self.in_the_way);
        in_the_way.clear();
        crowd.bodies_in(&members[own].claim.lane.bounds, |i, body| {
            if i != own {
                in_the_way.extend(
                    obstructed_mark(&members[own], &members[i], &crowd.bodies[own], body).map(|mark| (i, mark)),
                );
            }
        });
        if members[own].claim.is_next() && !members[own].claim.lane.is_rail {
            keep_out(members, own, crowd);
        }
        for &(other, mark) in &in_the_way {
            if !(members[other].agent.can_make_way() && self.make_way(members, other, own, ticket, crowd)) {
                go_round(members, own, ticket, other, mark, crowd);
            }
        }
        self.in_the_way = in_the_way;
    }

    /// `ticket` is the asker's. Returns false if there is nowhere for it to go.
    fn make_way(&self, members: &mut [Member], own: usize, asker: usize, ticket: Ticket, crowd: &CrowdView) -> bool {
        if members[own].claim.cooldown > 0.0 {
            return true;
        }
        members[own].claim.cooldown = REFUGE_COOLDOWN;
        let mesh = crowd.around(&members[own]).mesh;
        let refuge =
            members[own].agent.spot(mesh).and_then(|start| self.find_refuge(members, own, asker, start, crowd));
        let Some(refuge) = refuge else { return false };
        let is_asker_inside = members[asker].claim.lane.core.start == 0;
        let member = &mut members[own];
        // One that has to get out past the asker, or by a link, goes first: on its own way, if it has one.
        let goes_first = refuge.is_past_asker || refuge.plan.leg.link.is_some();
        if goes_first && !is_asker_inside && member.claim.needs_lane() && member.agent.refuge().is_none() {
            member.claim.right.go_before(ticket);
            return true;
        }
        member.claim.right.start_yielding(if goes_first { ticket - 1 } else { ticket + 1 });
        member.rest_spot.leave(member.agent.mover().position);
        member.agent.step_aside(refuge.plan);
        true
    }
}

/// Stops those that are about to walk under a leap.
fn keep_out(members: &mut [Member], own: usize, crowd: &CrowdView) {
    let margin = Vec3::splat(4.0 * crowd.largest_radius);
    crowd.bodies_in(&members[own].claim.lane.bounds.grown(margin), |i, body| {
        let (lane, agent) = (&members[own].claim.lane, &members[i].agent);
        let is_under = |feet: Vec3| lane.touched_by(feet, body, 0.0).any(|mark| lane.link.contains(&mark));
        let travel = (agent.steering().wanted * LOOKOUT).clamp_length_max(agent.steering().room_ahead);
        let soon = |share: f32| body.feet + flat::at_height(travel * share, 0.0);
        if i != own && body.is_walking && !is_under(body.feet) && (is_under(soon(0.5)) || is_under(soon(1.0))) {
            members[i].agent.halt();
        }
    });
}

/// The mark of `owner`'s lane that `other` has to get off, if any.
fn obstructed_mark(owner: &Member, other: &Member, own_body: &Presence, body: &Presence) -> Option<usize> {
    let (claim, lane) = (&owner.claim, &owner.claim.lane);
    if other.agent.is_crossing() {
        return None;
    }
    // One that is making way already need only choose another refuge, if its own is in the lane.
    let feet = other.agent.refuge().filter(|_| other.claim.right.lent().is_some()).unwrap_or(body.feet);
    let is_ahead = |mark: &usize| *mark > 0 || (feet - own_body.feet).dot(lane.marks[0].heading) > 0.0;
    let mut touched = lane.touched_by(feet, body, 0.0).filter(is_ahead);
    let is_near_core = |mark: &usize| (lane.core.start.saturating_sub(1)..=lane.core.end).contains(mark);
    let is_held_up = owner.agent.progress().blocked() > IMPATIENT_AFTER && (claim.is_next() || !claim.is_held);
    if other.claim.right.lent().is_some() && other.agent.refuge().is_some() {
        return touched.next().filter(|_| claim.right.granted() < other.claim.right.lent() || claim.is_next());
    }
    // One that hangs on a ladder can neither go round nor back off.
    if lane.is_rail && owner.agent.is_crossing() && owner.agent.velocity() == Vec3::ZERO {
        return touched.find(|mark| lane.link.contains(mark));
    }
    if other.claim.is_granted() {
        let bars_take_off = |mark: usize| claim.is_next() && other.claim.is_held && mark <= lane.link.start + 1;
        let is_at_odds = |mark: usize| {
            other.agent.steering().wanted.dot(lane.marks[mark].heading.xz()) < 0.0
                || other.agent.progress().blocked() > AT_ODDS_AFTER
        };
        return touched.find(|&mark| {
            bars_take_off(mark)
                || (is_held_up && claim.right.granted() < other.claim.right.granted() && is_at_odds(mark))
        });
    }
    if other.claim.needs_lane() || other.rest_spot.stands_by() && other.agent.has_way() {
        return touched.next();
    }
    if !other.agent.has_way() {
        // In the open it first tries to nudge through, for a refuge may be on the far side of a whole group.
        let must_go = claim.pressing <= 0.0 || is_held_up;
        return touched
            .find(is_near_core)
            .filter(|_| must_go && !other.rest_spot.rests_at_goal_of(&owner.agent, own_body, body));
    }
    touched.find(|&mark| {
        let is_under_leap = claim.is_next() && !lane.is_rail && lane.link.contains(&mark);
        is_under_leap
            || lane.marks[mark].is_tight && other.agent.steering().wanted.dot(lane.marks[mark].heading.xz()) < 0.0
    })
}

/// `other` is in the lane, and does not make way.
fn go_round(members: &mut [Member], own: usize, ticket: Ticket, other: usize, mark: usize, crowd: &CrowdView) {
    let (body, Member { claim, agent, .. }) = (&crowd.bodies[other], &mut members[other]);
    if claim.needs_lane() && !claim.is_granted() && agent.progress().blocked() < IMPATIENT_AFTER {
        claim.right.go_before(ticket);
        return;
    }
    let mesh = crowd.around(&members[own]).mesh;
    let Member { claim, agent, .. } = &mut members[own];
    if claim.cooldown > 0.0 || body.velocity.length() > body.radius {
        return;
    }
    let (obstruction, is_shut) = obstruction(mesh, &claim.lane, mark, body);
    if (is_shut && !body.is_pushable()) || agent.progress().blocked() > IMPATIENT_AFTER {
        claim.cooldown = DETOUR_COOLDOWN;
        agent.plan_round(obstruction);
    }
}

/// The line across a lane at a body, and whether the body leaves no room on it.
fn obstruction(mesh: &NavMesh, lane: &Lane, mark: usize, body: &Presence) -> (Obstruction, bool) {
    let radius = lane.radius + body.radius;
    let gap = |i: &usize| lane.marks[*i].feet.distance_squared(body.feet).to_bits();
    let nearest = (mark..lane.marks.len()).min_by_key(gap).unwrap_or(mark);
    let (line, walls) = jams::across(mesh, lane, nearest, radius);
    let is_shut = lane.link.contains(&mark) || walls.iter().all(|wall| wall.distance(body.feet.xz()) < radius);
    (
        Obstruction {
            center: body.feet,
            delay: if body.is_pushable() { BLOCKED_DELAY / 20.0 } else { BLOCKED_DELAY },
            ..line
        },
        is_shut,
    )
}
