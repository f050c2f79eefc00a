//! Who gets a lane. All who ask are put in one order, and each gets its lane unless someone before it is against that.

use std::cmp::{Ordering, Reverse};

use super::Traffic;
use super::right_of_way::{Grant, RightOfWay, Ticket};
use crate::crowd::{CrowdView, Member};

/// For this many seconds after the first, others may follow it though someone waits at the other end.
const TURN_LENGTH: f32 = 2.0;
/// A passage stands empty while the turn changes, so a turn is longer by the time that the walk through takes, up to
/// this many seconds.
const LONGEST_WALK: f32 = 3.0;
/// While someone waits at the other end, this many may be on their way to the entrance. More would still be
/// jostling there long after their turn.
const MAX_ENTERING: u32 = 4;
/// One that is blocked for this many seconds with a lane goes to the back of the queue.
const FORFEIT_AFTER: f32 = 4.4;

/// The first part of a claimant's rank. The lower goes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    OnLink(Option<Ticket>),
    Driven,
    /// It is too near its lane to stop, or it makes way for one that is. So is one that is overdue between two links,
    /// or a stream over the same treads would never let it on.
    Committed(Ticket),
    /// It stands in the narrow place already.
    Inside(Seniority),
    Outside(Seniority),
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Seniority {
    is_moved_by_world: bool,
    priority: Reverse<u8>,
    /// The bits of the seconds that it has waited for a link, if it is overdue. Or it might never get a leap that
    /// crosses several streams.
    waited: Reverse<u32>,
    ticket: Option<Ticket>,
}

impl Class {
    fn of(Member { claim, agent, .. }: &Member) -> Self {
        let is_overdue = !claim.lane.link.is_empty() && agent.progress().is_overdue();
        let seniority = Seniority {
            is_moved_by_world: agent.advice().is_none(),
            priority: Reverse(agent.settings().priority),
            waited: Reverse(if is_overdue { agent.progress().stalled().to_bits() } else { 0 }),
            ticket: claim.right.asked(),
        };
        match claim.right.lent().or(claim.right.granted().filter(|_| claim.is_committed)) {
            _ if agent.is_crossing() => Self::OnLink(claim.right.granted()),
            _ if agent.is_driven() => Self::Driven,
            Some(ticket) => Self::Committed(ticket),
            None if claim.lane.core.start == 0 && is_overdue => Self::Committed(claim.right.asked().unwrap_or(0)),
            None if claim.lane.core.start == 0 => Self::Inside(seniority),
            None => Self::Outside(seniority),
        }
    }
}

/// What those who come before a claimant mean for it.
#[derive(Default)]
struct Rivals {
    /// One of them has a lane against its own.
    is_opposed: bool,
    /// One of them waits for such a lane,
    is_awaited: bool,
    /// and has waited for a link so much longer that nobody may set out ahead of it.
    is_long_awaited: bool,
    /// When the first of those who go its way got the lane.
    turn_began: Option<f64>,
    /// How many of those have yet to get to the entrance.
    entering: u32,
}

impl Traffic {
    /// Puts `claimants` in order. One that could still stop has to win its lane afresh.
    pub(super) fn rank(&mut self, members: &mut [Member]) {
        for i in 0..self.claimants.len() {
            let Member { claim, agent, .. } = &mut members[self.claimants[i]];
            let should_move = claim.is_yielding() || (claim.is_granted() && !claim.awaits_link());
            if should_move && agent.progress().blocked() > FORFEIT_AFTER {
                claim.right = RightOfWay::Unneeded;
                agent.unblock();
            }
            if !claim.is_committed && !agent.is_crossing() && !claim.is_yielding() {
                claim.right.take_lane_back();
            }
            claim.right.ask(|| self.draw());
        }
        self.claimants.sort_unstable_by_key(|&i| {
            let Member { claim, agent, .. } = &members[i];
            let distance = claim.distance_to(claim.lane.core.start, agent.mover().position).max(0.0);
            (Class::of(&members[i]), distance.to_bits(), i)
        });
    }

    /// Gives or refuses each claimant its lane.
    pub(super) fn grant_lanes(&mut self, members: &mut [Member], crowd: &CrowdView) {
        let served = self.draw();
        (0..self.claimants.len()).for_each(|rank| self.decide(members, rank, served, crowd));
    }

    /// Those who walk in a stream that is being served share the ticket `served`. So the nearest of them goes first,
    /// and the other end is next.
    fn decide(&mut self, members: &mut [Member], rank: usize, served: Ticket, crowd: &CrowdView) {
        let (rivals, ticket) = (self.rivals(members, rank, crowd), self.draw());
        let Member { claim, agent, .. } = &mut members[self.claimants[rank]];
        let (lane, is_on_foot) = (&claim.lane, claim.lane.link.is_empty());
        let walk = if is_on_foot { lane.core_length() / agent.mover().metrics.speed } else { 0.0 };
        let turn_length = f64::from(TURN_LENGTH + walk.min(LONGEST_WALK));
        let may_follow = rivals.turn_began.is_some_and(|began| self.clock - began < turn_length)
            && rivals.entering < MAX_ENTERING
            && !rivals.is_long_awaited;
        let keeps_lane = claim.is_granted() && (is_on_foot || !rivals.is_long_awaited);
        let has_right = keeps_lane || claim.is_yielding();
        let is_granted = agent.is_crossing()
            || agent.is_driven()
            || (!rivals.is_opposed && (has_right || !rivals.is_awaited || may_follow));
        let stream = (rivals.turn_began.is_some() && is_on_foot && !rivals.is_opposed).then_some(served);
        let right = &mut claim.right;
        if !is_granted {
            claim.is_committed = false;
            match stream.filter(|_| right.lent().is_none() && lane.core.start > 0) {
                Some(served) => *right = RightOfWay::Waiting(served),
                None => right.take_lane_back(),
            }
        } else if right.grant().is_none() {
            right.give_lane(Grant {
                ticket: right.lent().or(stream).or(right.asked()).unwrap_or(ticket),
                turn_began: rivals.turn_began.or(Some(self.clock)),
            });
        }
    }

    fn rivals(&self, members: &[Member], rank: usize, crowd: &CrowdView) -> Rivals {
        let (own, mut rivals) = (self.claimants[rank], Rivals::default());
        let Member { claim, agent, .. } = &members[own];
        self.near(members, &claim.lane.bounds, |other_rank, other| {
            let index = self.claimants[other_rank];
            let comes_first = match crowd.leadership(index, own) {
                Ordering::Greater if other.is_granted() => true,
                Ordering::Less if !members[index].agent.is_crossing() => false,
                _ => other_rank < rank,
            };
            let (lane, theirs) = (&claim.lane, &other.lane);
            let is_known = rivals.is_awaited && !other.is_granted() && theirs.link.is_empty();
            if !comes_first || rivals.is_opposed || is_known {
                return;
            }
            if lane.opposes(theirs, claim.is_yielding() && lane.link.is_empty()) {
                *if other.is_granted() { &mut rivals.is_opposed } else { &mut rivals.is_awaited } = true;
                rivals.is_long_awaited |=
                    !theirs.link.is_empty() && members[index].agent.progress().is_overdue_beside(agent.progress());
            } else if let Some(grant) = other.right.grant()
                && !claim.is_granted()
                && lane.meets(lane.core(), theirs, theirs.core(), |_, _| true)
            {
                let began = grant.turn_began.unwrap_or(f64::MIN);
                rivals.turn_began = Some(rivals.turn_began.map_or(began, |earliest| earliest.min(began)));
                rivals.entering += u32::from(!theirs.is_entered());
            }
        });
        rivals
    }
}
