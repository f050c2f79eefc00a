//! Two searches race, one from each end. The way out of a building is found quickly, but the way into it only after
//! flooding the streets round it, so the better end is often ten times faster. From one building to another both would
//! flood, so on a long way they may also meet. Landmarks know about buildings, so with them one search is enough.

use std::cell::RefCell;

use glam::{Vec3, Vec3Swizzles};

use super::frontier::{Frontier, SearchState};
use super::plan::Transition;
use super::records::Records;
use super::{Hindrances, Plan};
use crate::geometry::flat;
use crate::navmesh::{NavMesh, Spot};

/// Nodes in one turn.
pub(crate) const TURN: u32 = 24;
/// The search whose bound is lower gets only one turn in this many.
const TRAILING_SHARE: u32 = 4;
/// They may meet on a way whose ends are this many metres apart.
const LONG_WAY: f32 = 50.0;
/// A meeting will do if it costs at most this many times what the two halves are known to cost.
const GOOD_MEETING: f32 = 1.01;

#[derive(Debug, Clone)]
pub(crate) struct Search {
    /// Forward, and backward.
    frontiers: [Frontier; 2],
    records: Records,
    /// The cheapest way so far that joins the two: its cost, and the last node of each.
    meeting: Option<(f32, [u32; 2])>,
    /// Set before it begins: it takes no short cuts in its work.
    is_exact: bool,
    turn: u32,
    start: Spot,
    end: Spot,
    ends_at_goal: bool,
}

impl Default for Search {
    fn default() -> Self {
        let frontiers = [false, true].map(Frontier::new);
        Self {
            frontiers,
            records: Records::default(),
            meeting: None,
            is_exact: false,
            turn: 0,
            start: Spot::NOWHERE,
            end: Spot::NOWHERE,
            ends_at_goal: false,
        }
    }
}

impl Search {
    /// Starts toward `goal`, or if that is out of reach, toward the nearest place that is not, and from which there
    /// is a way back.
    pub fn begin(&mut self, mesh: &NavMesh, start: Spot, goal: Vec3, hindrances: &Hindrances) {
        let reach = mesh.reach_from(start.polygon);
        let reached = mesh.locate(goal).filter(|spot| reach.holds(spot.polygon));
        let nearest = || {
            // Nobody wants to get back to forbidden ground.
            let leads_back = mesh.is_open(start.polygon).then(|| mesh.regions_leading_to(start.polygon));
            let is_safe = |id| leads_back.as_ref().is_none_or(|leads_back| leads_back[mesh.region(id) as usize]);
            mesh.nearest(goal, f32::INFINITY, |id| is_safe(id) && reach.holds(id))
        };
        let end = reached.or_else(nearest).unwrap_or(start);
        (self.turn, self.start, self.end, self.ends_at_goal) = (0, start, end, reached.is_some());
        self.records.begin(self.is_exact);
        self.meeting = None;
        for (frontier, ends) in self.frontiers.iter_mut().zip([[start, end], [end, start]]) {
            frontier.hindrances.set(&hindrances.obstructions, hindrances.top_speed);
            frontier.hindrances.clock = hindrances.clock;
            frontier.begin(mesh, ends, self.is_exact);
        }
    }

    /// With its start and its goal, these are enough to repeat it: the turns so far, and what it goes round.
    pub fn history(&self) -> (u32, Hindrances) {
        (self.turn, self.frontiers[0].hindrances.clone())
    }

    /// Takes one turn, and gives the plan once there is one.
    pub fn advance(&mut self, mesh: &NavMesh) -> Option<Plan> {
        let leader = usize::from(self.frontiers[1].bound > self.frontiers[0].bound);
        let side = leader ^ usize::from(self.turn % TRAILING_SHARE == 1);
        // Ways lead only out of forbidden ground, so a search from the goal would never find a start on it.
        let is_race = mesh.is_open(self.start.polygon) && !self.frontiers[0].estimate.has_landmarks();
        let frontier = &mut self.frontiers[if is_race { side } else { 0 }];
        self.turn += 1;
        match frontier.advance(mesh, &mut self.records, TURN) {
            SearchState::Searching => self.meet(mesh),
            SearchState::Found(last, cost) => {
                let frontier = &self.frontiers[if is_race { side } else { 0 }];
                Some(self.plan(mesh, cost, |pinned| frontier.transitions(mesh, last, pinned)))
            }
            SearchState::Exhausted => Some(Plan::new(mesh, &[], [self.start; 2], 0.0, false)),
        }
    }

    /// The walk toward what looks best so far, short of any link.
    pub fn first_stretch(&self, mesh: &NavMesh) -> Option<Plan> {
        let transitions = self.frontiers[0].transitions(mesh, self.frontiers[0].next()?, false);
        let first_link = transitions.iter().rposition(|transition| matches!(transition, Transition::Link(_)));
        let walk = &transitions[first_link.map_or(0, |link| link + 1)..];
        let Transition::Portal(portal) = walk.first()? else { return None };
        let end =
            mesh.spot(portal.polygon, flat::nearest_on_segment(self.end.position.xz(), portal.left, portal.right));
        Some(Plan::new(mesh, walk, [self.start, end], 0.0, false))
    }

    fn meet(&mut self, mesh: &NavMesh) -> Option<Plan> {
        let [forward, backward] = &self.frontiers;
        let joined = self.records.meetings.drain(..).filter_map(|nodes| forward.join(backward, nodes));
        self.meeting = self.meeting.into_iter().chain(joined).min_by(|a, b| a.0.total_cmp(&b.0));
        let (cost, [last, next]) = self.meeting?;
        let distance = self.start.position.xz().distance(self.end.position.xz());
        let straight = forward.estimate.from(self.start.position.xz());
        let detours = [forward, backward].map(|frontier| frontier.early_bound() - straight);
        // A detour that is longer than the way itself may be one and the same for both.
        let are_apart = distance > LONG_WAY && detours[0].max(detours[1]) < straight;
        (are_apart && !self.is_exact && cost <= GOOD_MEETING * (straight + detours[0] + detours[1])).then(|| {
            self.plan(mesh, cost, |pinned| {
                [backward.transitions(mesh, next, pinned), forward.transitions(mesh, last, pinned)].concat()
            })
        })
    }

    /// A taut string knows no costs, and may run along dear ground that the search only crossed. Then it is pinned.
    fn plan(&self, mesh: &NavMesh, cost: f32, transitions: impl Fn(bool) -> Vec<Transition>) -> Plan {
        /// The taut one is kept while it costs at most this many times as much.
        const TOLERATED: f32 = 1.05;
        let plan =
            |pinned: bool| Plan::new(mesh, &transitions(pinned), [self.start, self.end], cost, self.ends_at_goal);
        let taut = plan(false);
        if !taut.has_uneven_costs(mesh) {
            return taut;
        }
        let pinned = plan(true);
        if taut.walking_cost(mesh) > TOLERATED * pinned.walking_cost(mesh) { pinned } else { taut }
    }
}

impl NavMesh {
    pub(crate) fn plan(&self, start: Spot, goal: Vec3, is_exact: bool) -> Plan {
        thread_local! {
            static SEARCH: RefCell<Search> = RefCell::default();
        }
        SEARCH.with_borrow_mut(|search| {
            search.is_exact = is_exact;
            search.begin(self, start, goal, &Hindrances::default());
            loop {
                if let Some(plan) = search.advance(self) {
                    return plan;
                }
            }
        })
    }
}
