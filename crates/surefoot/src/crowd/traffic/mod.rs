//! Right of way, where avoidance cannot help: in doors and corridors, on ladders and jumps, and in a crush.
//!
//! An agent claims a lane through the next such place. Lanes that do not oppose each other are granted in the order
//! of their tickets, worked out afresh in each step. Whoever is in a granted lane makes way, and does so on the
//! ticket of the one that it makes way for, so that those behind it back out too.

mod claim;
mod clearing;
mod jams;
mod lane;
mod queue;
mod refuge;

pub(super) use claim::Claim;
use claim::Ticket;
use glam::Vec3;

use super::{CrowdView, Member, Presence};
use crate::geometry::{Bounds, Tree};
use crate::path::Obstruction;
use crate::store::stored;

/// For this many seconds after the first, others may follow it though someone waits at the other end.
const TURN_LENGTH: f64 = 2.8;
/// One that gets nowhere for this many seconds with a lane goes to the back of the queue.
const FORFEIT_AFTER: f32 = 4.4;
/// Leaves room between tickets for those that are lent.
const TICKET_SPACING: Ticket = 1024;

#[derive(Debug, Clone, Default)]
pub(super) struct Traffic {
    /// In seconds.
    clock: f64,
    last_ticket: Ticket,
    /// The members that need a lane, the first in rank first.
    claimants: Vec<usize>,
    /// Of their lanes.
    tree: Tree,
    boxes: Vec<Bounds>,
    keys: Vec<u64>,
    /// Places in `claimants`.
    near_link: Vec<usize>,
    in_the_way: Vec<(usize, usize)>,
    jams: Vec<Obstruction>,
    next_survey: f64,
}

stored!(Traffic { clock, last_ticket, jams, next_survey; claimants, tree, boxes, keys, near_link, in_the_way });

impl Traffic {
    pub fn direct(
        &mut self,
        members: &mut [Member],
        needy: impl Iterator<Item = usize>,
        crowd: &CrowdView,
        seconds: f32,
    ) {
        self.clock += f64::from(seconds);
        self.claimants.clear();
        self.claimants.extend(needy);
        self.rank(members);
        self.boxes.clear();
        self.boxes.extend(self.claimants.iter().map(|&i| members[i].claim.lane.bounds));
        self.tree.rebuild(&self.boxes, &mut self.keys);
        (0..self.claimants.len()).for_each(|rank| self.decide(members, rank));
        self.give_turns(members, crowd);
        (0..self.claimants.len()).for_each(|rank| self.clear_lane(members, rank, crowd));
        self.claimants.iter().for_each(|&i| queue::hold_back(members, i, crowd, seconds));
        self.survey_jams(members, crowd);
    }

    fn draw(&mut self) -> Ticket {
        self.last_ticket += TICKET_SPACING;
        self.last_ticket
    }

    fn rank(&mut self, members: &mut [Member]) {
        for i in 0..self.claimants.len() {
            let Member { claim, agent, .. } = &mut members[self.claimants[i]];
            if claim.stalled > FORFEIT_AFTER && !agent.is_crossing() {
                (claim.asked, claim.granted, claim.lent, claim.stalled) = (None, None, None, 0.0);
            }
            if claim.granted.is_none() && claim.asked.is_none() {
                claim.asked = Some(self.draw());
            }
        }
        self.claimants.sort_unstable_by_key(|&i| {
            let Member { claim, agent, .. } = &members[i];
            let standing = match claim.lent.or(claim.granted) {
                _ if agent.is_crossing() => (0, 0, claim.granted),
                Some(ticket) => (1, 0, Some(ticket)),
                None => (if claim.lane.core.start == 0 { 2 } else { 3 }, !agent.solidity.priority, claim.asked),
            };
            (standing, i)
        });
    }

    /// Calls `visit` with the rank of each claim whose lane comes near `bounds`.
    fn near<'a>(&self, members: &'a [Member], bounds: &Bounds, mut visit: impl FnMut(usize, &'a Claim)) {
        self.tree.overlapping(bounds, |rank| visit(rank, &members[self.claimants[rank]].claim));
    }

    fn decide(&mut self, members: &mut [Member], rank: usize) {
        let Member { claim, agent, .. } = &members[self.claimants[rank]];
        let (mut is_opposed, mut is_awaited, mut turn_began) = (false, false, None::<f64>);
        self.near(members, &claim.lane.bounds, |other_rank, other| {
            if other_rank >= rank || is_opposed {
                return;
            }
            let (own, theirs) = (&claim.lane, &other.lane);
            if own.opposes(theirs, claim.lent.is_some() && own.link.is_empty()) {
                *if other.granted.is_some() { &mut is_opposed } else { &mut is_awaited } = true;
            } else if claim.granted.is_none()
                && other.granted.is_some()
                && own.meets(own.core(), theirs, theirs.core(), |_, _| true)
            {
                turn_began = Some(turn_began.map_or(other.turn_began, |began| began.min(other.turn_began)));
            }
        });
        let may_follow = turn_began.is_some_and(|began| self.clock - began < TURN_LENGTH);
        let has_right = claim.granted.is_some() || claim.lent.is_some();
        let is_granted = agent.is_crossing() || (!is_opposed && (has_right || !is_awaited || may_follow));
        let ticket = self.draw();
        let claim = &mut members[self.claimants[rank]].claim;
        if !is_granted {
            claim.asked = claim.asked.or(claim.granted.take());
            claim.granted = None;
        } else if claim.granted.is_none() {
            (claim.granted, claim.turn_began) = (claim.lent.or(Some(ticket)), turn_began.unwrap_or(self.clock));
            claim.asked = claim.asked.filter(|_| claim.lent.is_some());
        }
    }

    /// Of those that have a lane over one link, the nearest goes next.
    fn give_turns(&mut self, members: &mut [Member], crowd: &CrowdView) {
        let mut near_link = std::mem::take(&mut self.near_link);
        near_link.clear();
        near_link.extend(
            (0..self.claimants.len()).filter(|&rank| !members[self.claimants[rank]].claim.lane.link.is_empty()),
        );
        near_link.sort_unstable_by_key(|&rank| {
            let Member { claim, agent, .. } = &members[self.claimants[rank]];
            let distance = claim.distance_to(claim.lane.link.start, agent.mover().position).max(0.0);
            let head_start = if claim.is_next { 2.0 * claim.lane.radius } else { 0.0 };
            (!agent.is_crossing(), (distance + 2.0 * claim.lane.radius - head_start).to_bits(), rank)
        });
        near_link.iter().for_each(|&rank| members[self.claimants[rank]].claim.is_next = false);
        for &rank in &near_link {
            let Member { claim, agent, .. } = &members[self.claimants[rank]];
            let (lane, mut is_next, mut is_followed) = (&claim.lane, claim.granted.is_some(), false);
            self.tree.overlapping(&lane.bounds, |other_rank| {
                let other = &members[self.claimants[other_rank]];
                let theirs = &other.claim.lane;
                let may_share = lane.is_rail && theirs.is_rail && other.agent.is_crossing();
                is_followed |= may_share && other_rank != rank;
                // One that waits for this one to leave its landing must let it.
                let is_awaiting_it = || {
                    let body = &crowd.bodies[self.claimants[rank]];
                    !other.agent.may_cross
                        && theirs.touched_by(body.feet, body, 0.0).any(|mark| mark + 1 == theirs.link.end)
                };
                is_next &= !other.claim.is_next
                    || may_share
                    || !lane.meets(lane.link(), theirs, theirs.link(), |_, _| true)
                    || is_awaiting_it();
            });
            let is_next = is_next || agent.is_crossing();
            let is_clear = is_next && is_link_clear(members, self.claimants[rank], crowd);
            let member = &mut members[self.claimants[rank]];
            (member.claim.is_next, member.agent.may_cross, member.agent.shares_link) = (is_next, is_clear, is_followed);
        }
        self.near_link = near_link;
    }

    /// Whether a body could stand at `feet` without being in any lane but its own that `counts`.
    pub fn is_free(
        &self,
        members: &[Member],
        own: usize,
        feet: Vec3,
        body: &Presence,
        margin: f32,
        counts: fn(&Claim) -> bool,
    ) -> bool {
        !self.tree.any_overlapping(&body.bounds_at(feet, margin), |rank| {
            let claim = &members[self.claimants[rank]].claim;
            self.claimants[rank] != own && counts(claim) && claim.lane.touched_by(feet, body, margin).next().is_some()
        })
    }
}

/// Whether nobody is on a member's link, but for those well ahead on a ladder or a rope.
fn is_link_clear(members: &[Member], own: usize, crowd: &CrowdView) -> bool {
    let (lane, feet) = (&members[own].claim.lane, crowd.bodies[own].feet);
    let mut is_clear = true;
    crowd.bodies_in(&lane.bounds, |i, body| {
        let is_behind =
            (body.feet - feet).dot(lane.marks[0].heading) < 0.0 && (body.feet.y - feet.y).abs() < body.radius;
        let is_ahead_on_rail = lane.is_rail && members[i].agent.is_crossing() && members[i].claim.lane.is_rail;
        let mut touched = lane.touched_by(body.feet, body, 0.0).filter(|&mark| mark < lane.link.end);
        let is_at_start = |mark: usize| lane.marks[mark].along - lane.link()[0].along < lane.radius;
        is_clear &= i == own || !touched.any(|mark| if is_at_start(mark) { !is_behind } else { !is_ahead_on_rail });
    });
    is_clear
}
