//! Two searches race, one from each end. The way out of a building is found quickly, but the way into it only after
//! flooding the streets round it, so the better end is often ten times faster.

use std::cell::RefCell;

use glam::Vec3;

use super::frontier::{Frontier, Outcome};
use super::{Obstruction, Plan};
use crate::navmesh::{NavMesh, Spot};

/// Nodes in one turn.
pub(crate) const TURN: u32 = 24;
/// The search whose bound is lower gets only one turn in this many.
const TRAILING_SHARE: u32 = 6;

#[derive(Debug, Clone)]
pub(crate) struct Search {
    /// Forward, and backward.
    frontiers: [Frontier; 2],
    turn: u32,
    start: Spot,
    end: Spot,
    ends_at_goal: bool,
}

impl Default for Search {
    fn default() -> Self {
        let frontiers = [false, true].map(Frontier::new);
        Self { frontiers, turn: 0, start: Spot::NOWHERE, end: Spot::NOWHERE, ends_at_goal: false }
    }
}

impl Search {
    /// Starts toward `goal`, or if that is out of reach, toward the nearest place that is not.
    pub fn begin(&mut self, mesh: &NavMesh, start: Spot, goal: Vec3, obstructions: [&[Obstruction]; 2]) {
        let reach = mesh.reach_from(start.polygon);
        let reached = mesh.locate(goal).filter(|spot| reach.holds(spot.polygon));
        let end = reached.or_else(|| mesh.nearest(goal, f32::INFINITY, |id| reach.holds(id))).unwrap_or(start);
        (self.turn, self.start, self.end, self.ends_at_goal) = (0, start, end, reached.is_some());
        self.frontiers[0].begin(start, end, obstructions);
        self.frontiers[1].begin(end, start, obstructions);
    }

    /// Takes one turn, and gives the plan once there is one.
    pub fn advance(&mut self, mesh: &NavMesh) -> Option<Plan> {
        let leader = usize::from(self.frontiers[1].bound > self.frontiers[0].bound);
        let frontier = &mut self.frontiers[leader ^ usize::from(self.turn % TRAILING_SHARE == 1)];
        self.turn += 1;
        match frontier.advance(mesh, TURN) {
            Outcome::Searching => None,
            Outcome::Found(last, cost) => {
                Some(Plan::new(mesh, &frontier.crossings(last), [self.start, self.end], cost, self.ends_at_goal))
            }
            Outcome::Exhausted => Some(Plan::new(mesh, &[], [self.start; 2], 0.0, false)),
        }
    }
}

impl NavMesh {
    pub(crate) fn plan(&self, start: Spot, goal: Vec3) -> Plan {
        thread_local! {
            static SEARCH: RefCell<Search> = RefCell::default();
        }
        SEARCH.with_borrow_mut(|search| {
            search.begin(self, start, goal, [&[]; 2]);
            loop {
                if let Some(plan) = search.advance(self) {
                    return plan;
                }
            }
        })
    }
}
