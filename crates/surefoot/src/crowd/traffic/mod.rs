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
mod right_of_way;

pub(super) use claim::Claim;
use glam::Vec3;
use right_of_way::{Grant, LinkTurn, RightOfWay, Ticket};

use super::{CrowdView, Member, Presence};
use crate::geometry::{Bounds, Tree};
use crate::path::Obstruction;
use crate::store::stored;

/// For this many seconds after the first, others may follow it though someone waits at the other end.
const TURN_LENGTH: f64 = 2.8;
/// One that is blocked for this many seconds with a lane goes to the back of the queue.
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
            if agent.progress().blocked() > FORFEIT_AFTER {
                claim.right = RightOfWay::Unneeded;
                agent.unblock();
            }
            claim.right.ask(|| self.draw());
        }
        self.claimants.sort_unstable_by_key(|&i| {
            let Member { claim, agent, .. } = &members[i];
            let standing = match claim.right.lent().or(claim.right.granted()) {
                _ if agent.is_crossing() => (0, 0, claim.right.granted()),
                Some(ticket) => (1, 0, Some(ticket)),
                None => {
                    (if claim.lane.core.start == 0 { 2 } else { 3 }, !agent.settings().priority, claim.right.asked())
                }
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
            if own.opposes(theirs, claim.right.lent().is_some() && own.link.is_empty()) {
                *if other.is_granted() { &mut is_opposed } else { &mut is_awaited } = true;
            } else if let Some(grant) = other.right.grant()
                && !claim.is_granted()
                && own.meets(own.core(), theirs, theirs.core(), |_, _| true)
            {
                let began = grant.turn_began.unwrap_or(f64::MIN);
                turn_began = Some(turn_began.map_or(began, |earliest| earliest.min(began)));
            }
        });
        let may_follow = turn_began.is_some_and(|began| self.clock - began < TURN_LENGTH);
        let has_right = claim.is_granted() || claim.right.lent().is_some();
        let is_granted = agent.is_crossing() || (!is_opposed && (has_right || !is_awaited || may_follow));
        let ticket = self.draw();
        let right = &mut members[self.claimants[rank]].claim.right;
        if !is_granted {
            right.take_lane_back();
        } else if right.grant().is_none() {
            right.give_lane(Grant {
                ticket: right.lent().unwrap_or(ticket),
                turn_began: turn_began.or(Some(self.clock)),
            });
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
            let head_start = if claim.is_next() { 2.0 * claim.lane.radius } else { 0.0 };
            (!agent.is_crossing(), (distance + 2.0 * claim.lane.radius - head_start).to_bits(), rank)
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
                // One that waits for this one to leave its landing must let it.
                let is_awaiting_it = || {
                    let body = &crowd.bodies[self.claimants[rank]];
                    other.claim.link_turn != LinkTurn::Now
                        && theirs.touched_by(body.feet, body, 0.0).any(|mark| mark + 1 == theirs.link.end)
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
