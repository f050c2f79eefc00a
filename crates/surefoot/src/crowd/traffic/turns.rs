//! Who sets out on a link next, of those that have a lane over it.

use super::{LinkTurn, Traffic};
use crate::crowd::{CrowdView, Member};

/// In radii: another has to be this much nearer to take the turn of the one that is next.
const HEAD_START: f32 = 2.0;

impl Traffic {
    /// The nearest goes next.
    pub(super) fn give_turns(&mut self, members: &mut [Member], crowd: &CrowdView) {
        let mut near_link = std::mem::take(&mut self.near_link);
        near_link.clear();
        near_link.extend(
            (0..self.claimants.len()).filter(|&rank| !members[self.claimants[rank]].claim.lane.link.is_empty()),
        );
        near_link.sort_unstable_by_key(|&rank| {
            let Member { claim, agent, .. } = &members[self.claimants[rank]];
            let distance = claim.distance_to(claim.lane.link.start, agent.mover().position).max(0.0);
            let handicap = if claim.is_next() { 0.0 } else { HEAD_START * claim.lane.radius };
            (!agent.is_crossing(), (distance + handicap).to_bits(), rank)
        });
        near_link.iter().for_each(|&rank| members[self.claimants[rank]].claim.link_turn = LinkTurn::Later);
        for &rank in &near_link {
            let Member { claim, agent, .. } = &members[self.claimants[rank]];
            let (lane, mut is_next, mut is_followed) = (&claim.lane, claim.is_granted(), false);
            self.tree.overlapping(&lane.bounds, |other_rank| {
                let other = &members[self.claimants[other_rank]];
                let theirs = &other.claim.lane;
                let may_share = lane.is_rail && theirs.is_rail && other.agent.is_crossing();
                is_followed |= may_share && other_rank != rank;
                // One that waits for this one to leave its landing, or to make way, must let it.
                let is_awaiting_it = || {
                    let body = &crowd.bodies[self.claimants[rank]];
                    other.claim.link_turn != LinkTurn::Now
                        && theirs.touched_by(body.feet, body, 0.0).any(|mark| {
                            mark + 1 == theirs.link.end || claim.is_yielding() && theirs.link.contains(&mark)
                        })
                };
                is_next &= !other.claim.is_next()
                    || may_share
                    || !lane.meets(lane.link(), theirs, theirs.link(), |_, _| true)
                    || is_awaiting_it();
            });
            let turn = match is_next || agent.is_crossing() {
                true if is_link_clear(members, self.claimants[rank], crowd) => LinkTurn::Now,
                true => LinkTurn::Next,
                false => LinkTurn::Later,
            };
            let claim = &mut members[self.claimants[rank]].claim;
            (claim.link_turn, claim.shares_link) = (turn, is_followed);
        }
        self.near_link = near_link;
    }
}

/// Whether nobody is on a member's link, but for those well ahead on a ladder or a rope.
fn is_link_clear(members: &[Member], own: usize, crowd: &CrowdView) -> bool {
    let (lane, feet) = (&members[own].claim.lane, crowd.bodies[own].feet);
    let way = lane.marks[lane.link.end - 1].feet - lane.marks[lane.link.start].feet;
    // One that is in a leap takes its leave to the next, if it lands where that begins.
    let last_flown = lane.marks.iter().rposition(|mark| mark.is_in_flight).filter(|_| members[own].agent.is_crossing());
    let (end, mut is_clear) = (last_flown.map_or(0, |last| last + 1).max(lane.link.end), true);
    crowd.bodies_in(&lane.bounds, |i, body| {
        let is_behind =
            (body.feet - feet).dot(lane.marks[0].heading) < 0.0 && (body.feet.y - feet.y).abs() < body.radius;
        let is_ahead_on_rail = lane.is_rail
            && members[i].claim.lane.is_rail
            && members[i].agent.link().is_some_and(|link| (link.end() - link.start()).dot(way) > 0.0);
        let mut touched = lane.touched_by(body.feet, body, 0.0).filter(|&mark| mark < end);
        let is_at_start = |mark: usize| lane.marks[mark].along - lane.link()[0].along < lane.radius;
        is_clear &= i == own || !touched.any(|mark| if is_at_start(mark) { !is_behind } else { !is_ahead_on_rail });
    });
    is_clear
}
