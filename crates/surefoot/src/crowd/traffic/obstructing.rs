//! Who is in the way of a lane that has been granted, or about to be.

use glam::{Vec3, Vec3Swizzles};

use crate::crowd::{CrowdView, Member, Presence};
use crate::geometry::flat;

/// Blocked for this many seconds, it has even those make way that go its own way.
pub(super) const IMPATIENT_AFTER: f32 = 1.7;
/// One that has been blocked for this many seconds is in the way, whichever way it goes.
const AT_ODDS_AFTER: f32 = 3.7;
/// At a ladder it waits this many seconds for a gap between those who walk past, before they have to keep off.
const GAP_WAIT: f32 = 1.0;
/// One that would be on another's link within this many seconds stops.
const LOOKOUT: f32 = 0.35;

/// Stops those that are about to walk onto the link of member `own`, or under its leap.
pub(super) fn keep_out(members: &mut [Member], own: usize, crowd: &CrowdView) {
    if !needs_link_clear(&members[own]) {
        return;
    }
    let margin = Vec3::splat(4.0 * crowd.largest_radius);
    crowd.bodies_in(&members[own].claim.lane.bounds.grown(margin), |i, body| {
        let (lane, agent) = (&members[own].claim.lane, &members[i].agent);
        let is_under = |feet: Vec3| lane.touched_by(feet, body, 0.0).any(|mark| lane.link.contains(&mark));
        let travel = (agent.steering().wanted * LOOKOUT).clamp_length_max(agent.steering().room_ahead);
        let soon = |share: f32| body.feet + flat::at_height(travel * share, 0.0);
        let has_to_wait = i != own && body.is_walking && !may_cross_first(&members[i], &members[own]);
        if has_to_wait && !is_under(body.feet) && (is_under(soon(0.5)) || is_under(soon(1.0))) {
            members[i].agent.halt();
        }
    });
}

fn needs_link_clear(member: &Member) -> bool {
    member.claim.is_next() && (!member.claim.lane.is_rail || member.agent.progress().blocked() > GAP_WAIT)
}

/// Whether a walker with no lane has been kept off its way for so long that `owner` lets it by.
fn may_cross_first(walker: &Member, owner: &Member) -> bool {
    !walker.claim.needs_lane()
        && walker.agent.progress().is_overdue()
        && !owner.agent.is_crossing()
        && owner.agent.progress().stalled() < IMPATIENT_AFTER
}

/// The mark of `owner`'s lane that `other` has to get off, if any.
pub(super) fn obstructed_mark(owner: &Member, other: &Member, own_body: &Presence, body: &Presence) -> Option<usize> {
    let (claim, lane) = (&owner.claim, &owner.claim.lane);
    let hangs = lane.is_rail && owner.agent.is_crossing() && owner.agent.velocity() == Vec3::ZERO;
    if let Some(theirs) = other.agent.link() {
        let is_oncoming =
            owner.agent.link().is_some_and(|own| (own.end() - own.start()).dot(theirs.end() - theirs.start()) < 0.0);
        let is_met = is_oncoming && other.claim.lane.is_rail && own_body.gap_at(own_body.feet, body) < own_body.radius;
        return (hangs && is_met).then_some(0);
    }
    // One that is making way already need only choose another refuge, if its own is in the lane.
    // But a leap does not wait for one that has to wait for a lane itself.
    let gets_out = other.claim.is_yielding() && !(other.claim.is_held && owner.agent.is_crossing());
    let feet = other.agent.refuge().filter(|_| gets_out).unwrap_or(body.feet);
    let is_ahead = |mark: &usize| *mark > 0 || (feet - own_body.feet).dot(lane.marks[0].heading) > 0.0;
    let mut touched = lane.touched_by(feet, body, 0.0).filter(is_ahead);
    let is_near_core = |mark: &usize| (lane.core.start.saturating_sub(1)..=lane.core.end).contains(mark);
    let is_held_up = owner.agent.progress().blocked() > IMPATIENT_AFTER && (claim.is_next() || !claim.is_held);
    if other.claim.is_yielding() {
        let comes_first =
            claim.right.granted() < other.claim.right.lent() || claim.is_next() || owner.agent.is_driven();
        return touched.next().filter(|_| comes_first);
    }
    // One that hangs on a ladder can neither go round nor back off.
    if hangs {
        return touched.find(|mark| lane.link.contains(mark));
    }
    if other.claim.is_granted() && !owner.agent.is_driven() {
        let bars_take_off = |mark: usize| claim.is_next() && other.claim.is_held && mark <= lane.link.start + 1;
        let is_at_odds = |mark: usize| {
            other.agent.steering().wanted.dot(lane.marks[mark].heading.xz()) < 0.0
                || other.agent.progress().blocked() > AT_ODDS_AFTER
        };
        return touched.find(|&mark| {
            bars_take_off(mark)
                || (is_held_up
                    && claim.right.granted() < other.claim.right.granted()
                    && is_at_odds(mark)
                    && lane.core.contains(&mark))
        });
    }
    if other.claim.needs_lane() || other.rest_spot.stands_by() && other.agent.has_way() {
        return touched.find(is_near_core);
    }
    if !other.agent.has_way() {
        // One that waits for its link to be clear does not walk on to nudge anyone aside.
        let is_in_the_way =
            |mark: &usize| is_near_core(mark) || (claim.is_next() && claim.is_held && *mark < lane.link.start);
        return touched.find(is_in_the_way).filter(|_| !other.rest_spot.rests_at_goal_of(&owner.agent, own_body, body));
    }
    if may_cross_first(other, owner) {
        return None;
    }
    touched.find(|&mark| {
        let is_under_leap = needs_link_clear(owner) && lane.link.contains(&mark);
        is_under_leap
            || lane.marks[mark].is_tight && other.agent.steering().wanted.dot(lane.marks[mark].heading.xz()) < 0.0
    })
}
