//! Gets others out of a lane that has been granted.

use glam::Vec3Swizzles;

use super::lane::Lane;
use super::obstructing::{IMPATIENT_AFTER, keep_out, obstructed_mark};
use super::{Ticket, Traffic, jams};
use crate::crowd::{CrowdView, Member, Presence};
use crate::navmesh::NavMesh;
use crate::path::Obstruction;

/// Seconds between two searches for a refuge, and for another way.
const REFUGE_COOLDOWN: f32 = 0.3;
const DETOUR_COOLDOWN: f32 = 1.0;
/// The longest detour, in seconds, round one that would make way but has nowhere to go.
const CORNERED_DELAY: f32 = 10.0;
/// One that has hung on a ladder for this many seconds, before someone who does not make way, turns back.
const RETREATS_AFTER: f32 = 1.5;
/// One on its way back to its place stops this many seconds, and a radius, short of one who rests in between.
const STOPPING_TIME: f32 = 0.3;

impl Traffic {
    pub(super) fn clear_lane(&mut self, members: &mut [Member], rank: usize, crowd: &CrowdView) {
        let own = self.claimants[rank];
        let Some(ticket) = members[own].claim.right.granted().filter(|_| members[own].claim.is_committed) else {
            return;
        };
        let mut in_the_way = std::mem::take(&mut self.in_the_way);
        in_the_way.clear();
        crowd.bodies_in(&members[own].claim.lane.bounds, |i, body| {
            if i != own {
                in_the_way.extend(
                    obstructed_mark(&members[own], &members[i], &crowd.bodies[own], body).map(|mark| (i, mark)),
                );
            }
        });
        keep_out(members, own, crowd);
        for &(other, mark) in &in_the_way {
            let can_make_way = members[other].agent.can_make_way() && !crowd.follows(own, other);
            let rests = !members[other].agent.has_way() || members[other].rest_spot.is_returning();
            if rests && members[own].rest_spot.is_returning() {
                stop_short(&mut members[own], &crowd.bodies[own], &crowd.bodies[other]);
            } else if can_leave_first(members, other, own, crowd) {
                members[other].claim.right.go_before(ticket);
                members[other].claim.is_committed = true;
            } else if !((can_make_way && self.make_way(members, other, own, ticket, crowd))
                || members[own].agent.is_driven())
            {
                retreat(members, own, other, crowd);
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
        let is_asker_driven = members[asker].agent.is_driven();
        let member = &mut members[own];
        // One that has to get out past the asker, or by a link, goes first: on its own way, if it has one.
        let goes_first = refuge.is_past_asker || refuge.plan.leg.link.is_some();
        // A player cannot be asked to back out.
        if refuge.is_past_asker && is_asker_driven {
            return false;
        }
        if goes_first
            && !is_asker_driven
            && !is_asker_inside
            && member.claim.needs_lane()
            && member.agent.refuge().is_none()
        {
            member.claim.right.go_before(ticket);
            return true;
        }
        member.claim.right.start_yielding(if goes_first { ticket - 1 } else { ticket + 1 });
        member.rest_spot.leave(member.agent.mover().position);
        member.agent.step_aside(refuge.plan);
        true
    }
}

/// Whether member `own`, which is in the way of `asker` on a tread or a post, is soonest out of it by going on. To
/// make way there, it would have to get into the way of others.
fn can_leave_first(members: &[Member], own: usize, asker: usize, crowd: &CrowdView) -> bool {
    let (claim, other) = (&members[own].claim, &members[asker]);
    let (lane, body) = (&claim.lane, &crowd.bodies[asker]);
    let is_among_links =
        lane.is_needed() && lane.is_entered() && !(lane.link.is_empty() && other.claim.lane.link.is_empty());
    let can_wait = !other.agent.is_crossing() && !other.agent.is_driven() && !other.agent.progress().is_overdue();
    is_among_links
        && can_wait
        && !claim.is_yielding()
        && !crowd.follows(own, asker)
        && !lane.touched_by(body.feet, body, 0.0).any(|mark| mark > 0 && mark < lane.core.end)
}

/// Ends the return of `member` to its place, once it is as near to that as `other` lets it get.
fn stop_short(member: &mut Member, body: &Presence, other: &Presence) {
    if body.gap_at(body.feet, other) < body.radius + STOPPING_TIME * body.velocity.length() {
        member.agent.stop_stepping_aside();
        member.rest_spot.stay();
    }
}

/// Turns member `own` back on its ladder, if `other` comes the other way there or stays at the end.
fn retreat(members: &mut [Member], own: usize, other: usize, crowd: &CrowdView) {
    let (level, is_met) = (crowd.around(&members[own]).level, members[other].agent.is_crossing());
    let Member { claim, agent, .. } = &mut members[own];
    let turns = match (is_met, claim.is_retreating) {
        (true, false) => true,
        // The other has turned back too.
        (true, true) => agent.progress().is_overdue(),
        (false, false) => crowd.stays_for(other, own) && agent.progress().stalled() > RETREATS_AFTER,
        (false, true) => false,
    };
    if turns {
        claim.is_retreating = agent.retreat(level);
    }
}

/// `other` is in the lane, and does not make way.
fn go_round(members: &mut [Member], own: usize, ticket: Ticket, other: usize, mark: usize, crowd: &CrowdView) {
    let (mesh, body) = (crowd.around(&members[own]).mesh, &crowd.bodies[other]);
    let Member { claim, agent, .. } = &mut members[other];
    if claim.needs_lane() && !claim.is_granted() && agent.progress().blocked() < IMPATIENT_AFTER {
        claim.right.go_before(ticket);
        return;
    }
    let Member { claim, agent, .. } = &mut members[own];
    if claim.cooldown > 0.0 || body.velocity.length() > body.radius {
        return;
    }
    let (obstruction, is_shut) = obstruction(mesh, &claim.lane, mark, body);
    if (is_shut && body.is_fixture) || agent.progress().blocked() > IMPATIENT_AFTER {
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
            delay: if body.is_fixture { Obstruction::FIXTURE_DELAY } else { CORNERED_DELAY },
            ..line
        },
        is_shut,
    )
}
