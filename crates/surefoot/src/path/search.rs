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
    is_obstructed: bool,
}

impl Default for Search {
    fn default() -> Self {
        let frontiers = [false, true].map(Frontier::new);
        Self { frontiers, turn: 0, start: Spot::NOWHERE, end: Spot::NOWHERE, ends_at_goal: false, is_obstructed: false }
    }
}

impl Search {
    /// Starts toward `goal`, or if that is out of reach, toward the nearest place that is not.
    pub fn begin(&mut self, mesh: &NavMesh, start: Spot, goal: Vec3, obstructions: &[Obstruction]) {
        let reach = mesh.reach_from(start.polygon);
        let reached = mesh.locate(goal).filter(|spot| reach.holds(spot.polygon));
        let end = reached.or_else(|| mesh.nearest(goal, f32::INFINITY, |id| reach.holds(id))).unwrap_or(start);
        (self.turn, self.start, self.end, self.ends_at_goal) = (0, start, end, reached.is_some());
        self.set_out(obstructions);
    }

    fn set_out(&mut self, obstructions: &[Obstruction]) {
        self.is_obstructed = !obstructions.is_empty();
        self.frontiers[0].begin(self.start, self.end, obstructions);
        self.frontiers[1].begin(self.end, self.start, obstructions);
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
            // With no way round, it goes up to those in its way and waits.
            Outcome::Exhausted if self.is_obstructed => {
                self.set_out(&[]);
                None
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
            search.begin(self, start, goal, &[]);
            loop {
                if let Some(plan) = search.advance(self) {
                    return plan;
                }
            }
        })
    }
}
