//! Gets others out of a lane that has been granted.

use glam::{Vec3, Vec3Swizzles};

use super::lane::Lane;
use super::{Traffic, jams};
use crate::crowd::{CrowdView, Member, Presence};
use crate::geometry::flat;
use crate::navmesh::NavMesh;
use crate::path::Obstruction;

/// Held up for this many seconds, it has even those make way that go its own way.
const IMPATIENT_AFTER: f32 = 1.7;
/// One that has got nowhere for this many seconds is in the way, whichever way it goes.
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
        if members[own].claim.granted.is_none() {
            return;
        }
        let mut in_the_way = std::mem::take(&mut self.in_the_way);
        in_the_way.clear();
        crowd.bodies_in(&members[own].claim.lane.bounds, |i, body| {
            if i != own {
                in_the_way.extend(
                    obstructed_mark(&members[own], &members[i], &crowd.bodies[own], body).map(|mark| (i, mark)),
                );
            }
        });
        if members[own].claim.is_next && !members[own].claim.lane.is_rail {
            keep_out(members, own, crowd);
        }
        for &(other, mark) in &in_the_way {
            if !(members[other].agent.can_make_way() && self.make_way(members, other, own, crowd)) {
                go_round(members, own, other, mark, crowd);
            }
        }
        self.in_the_way = in_the_way;
    }

    /// Returns false if there is nowhere for it to go.
    fn make_way(&self, members: &mut [Member], own: usize, asker: usize, crowd: &CrowdView) -> bool {
        if members[own].claim.cooldown > 0.0 {
            return true;
        }
        members[own].claim.cooldown = REFUGE_COOLDOWN;
        let mesh = crowd.around(&members[own]).mesh;
        let refuge =
            members[own].agent.spot(mesh).and_then(|start| self.find_refuge(members, own, asker, start, crowd));
        let Some(refuge) = refuge else { return false };
        let (ticket, is_asker_inside) = (members[asker].claim.granted, members[asker].claim.lane.core.start == 0);
        let member = &mut members[own];
        // One that has to get out past the asker, or by a link, goes first: on its own way, if it has one.
        let goes_first = refuge.is_past_asker || refuge.plan.leg.link.is_some();
        if goes_first && !is_asker_inside && member.claim.needs_lane() && member.agent.refuge().is_none() {
            member.claim.granted = ticket.map(|ticket| ticket - 1);
            return true;
        }
        member.claim.lent = ticket.map(|ticket| if goes_first { ticket - 1 } else { ticket + 1 });
        member.claim.asked = member.claim.asked.or(member.claim.granted);
        member.claim.granted = None;
        member.place.leave(member.agent.mover().position);
        member.agent.step_aside(refuge.plan);
        true
    }
}

/// Stops those that are about to walk under a leap.
fn keep_out(members: &mut [Member], own: usize, crowd: &CrowdView) {
    let margin = Vec3::splat(4.0 * crowd.largest.0);
    crowd.bodies_in(&members[own].claim.lane.bounds.grown(margin), |i, body| {
        let (lane, agent) = (&members[own].claim.lane, &members[i].agent);
        let is_under = |feet: Vec3| lane.touched_by(feet, body, 0.0).any(|mark| lane.link.contains(&mark));
        let travel = (agent.wanted * LOOKOUT).clamp_length_max(agent.room_ahead);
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
    let feet = other.agent.refuge().filter(|_| other.claim.lent.is_some()).unwrap_or(body.feet);
    let is_ahead = |mark: &usize| *mark > 0 || (feet - own_body.feet).dot(lane.marks[0].heading) > 0.0;
    let mut touched = lane.touched_by(feet, body, 0.0).filter(is_ahead);
    let is_near_core = |mark: &usize| (lane.core.start.saturating_sub(1)..=lane.core.end).contains(mark);
    let is_held_up = claim.stalled > IMPATIENT_AFTER && (claim.is_next || !claim.is_held);
    if other.claim.lent.is_some() && other.agent.refuge().is_some() {
        return touched.next().filter(|_| claim.granted < other.claim.lent || claim.is_next);
    }
    // One that hangs on a ladder can neither go round nor back off.
    if lane.is_rail && owner.agent.is_crossing() && owner.agent.velocity() == Vec3::ZERO {
        return touched.find(|mark| lane.link.contains(mark));
    }
    if other.claim.granted.is_some() {
        let bars_take_off = |mark: usize| claim.is_next && other.claim.is_held && mark <= lane.link.start + 1;
        let is_at_odds = |mark: usize| {
            other.agent.wanted.dot(lane.marks[mark].heading.xz()) < 0.0 || other.claim.stalled > AT_ODDS_AFTER
        };
        return touched.find(|&mark| {
            bars_take_off(mark) || (is_held_up && claim.granted < other.claim.granted && is_at_odds(mark))
        });
    }
    if other.claim.needs_lane() || other.place.stands_by() && other.agent.has_way() {
        return touched.next();
    }
    if !other.agent.has_way() {
        return touched.find(is_near_core).filter(|_| !other.place.rests_at_goal_of(&owner.agent, own_body, body));
    }
    touched.find(|&mark| {
        let is_under_leap = claim.is_next && !lane.is_rail && lane.link.contains(&mark);
        is_under_leap || lane.marks[mark].is_tight && other.agent.wanted.dot(lane.marks[mark].heading.xz()) < 0.0
    })
}

/// `other` is in the lane, and does not make way.
fn go_round(members: &mut [Member], own: usize, other: usize, mark: usize, crowd: &CrowdView) {
    let (ticket, body) = (members[own].claim.granted, &crowd.bodies[other]);
    let blocker = &mut members[other].claim;
    if blocker.needs_lane() && blocker.granted.is_none() && blocker.stalled < IMPATIENT_AFTER {
        blocker.granted = ticket.map(|ticket| ticket - 1);
        return;
    }
    let mesh = crowd.around(&members[own]).mesh;
    let Member { claim, agent, .. } = &mut members[own];
    if claim.cooldown > 0.0 || body.velocity.length() > body.radius {
        return;
    }
    let (obstruction, is_shut) = obstruction(mesh, &claim.lane, mark, body);
    if (is_shut && !body.is_pushable()) || claim.stalled > IMPATIENT_AFTER {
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
