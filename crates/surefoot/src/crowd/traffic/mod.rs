//! Right of way, where avoidance cannot help: in doors and corridors, on ladders and jumps, and in a crush.
//!
//! An agent claims a lane through the next such place. Lanes that do not oppose each other are granted in the order
//! of their tickets, worked out afresh in each step. Whoever is in a granted lane makes way, and does so on the
//! ticket of the one that it makes way for, so that those behind it back out too.

mod abreast;
mod claim;
mod clearing;
mod granting;
mod jams;
mod landing;
mod lane;
mod obstructing;
mod queue;
mod refuge;
mod right_of_way;
mod turns;

pub(super) use claim::Claim;
use glam::Vec3;
use right_of_way::{LinkTurn, Ticket};

use super::{CrowdView, Member, Presence};
use crate::geometry::{Bounds, Tree};
use crate::path::Obstruction;
use crate::store::stored;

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
    choice: abreast::Choice,
    jams: Vec<Obstruction>,
    next_survey: f64,
}

stored!(Traffic { clock, last_ticket, jams, next_survey; claimants, tree, boxes, keys, near_link, in_the_way, choice });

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
        self.index_lanes(members);
        if (0..self.claimants.len()).filter(|&rank| self.choose_place(members, rank, crowd)).count() > 0 {
            self.claimants.retain(|&i| members[i].claim.needs_lane());
            self.index_lanes(members);
        }
        self.grant_lanes(members, crowd);
        self.give_turns(members, crowd);
        (0..self.claimants.len()).for_each(|rank| self.clear_lane(members, rank, crowd));
        self.claimants.iter().for_each(|&i| queue::hold_back(members, i, crowd, seconds));
        self.survey_jams(members, crowd);
    }

    fn index_lanes(&mut self, members: &[Member]) {
        self.boxes.clear();
        self.boxes.extend(self.claimants.iter().map(|&i| members[i].claim.lane.bounds));
        self.tree.rebuild(&self.boxes, &mut self.keys);
    }

    fn draw(&mut self) -> Ticket {
        self.last_ticket += TICKET_SPACING;
        self.last_ticket
    }

    /// Calls `visit` with the rank of each claim whose lane comes near `bounds`.
    fn near<'a>(&self, members: &'a [Member], bounds: &Bounds, mut visit: impl FnMut(usize, &'a Claim)) {
        self.tree.overlapping(bounds, |rank| visit(rank, &members[self.claimants[rank]].claim));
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
