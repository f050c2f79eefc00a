//! A* over portals. A node is costed by the taut string that leads to it, not by the midpoints of edges, so the
//! corridor that wins is the one with the shortest path.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Corridor;
use super::strings::{Funnel, Strings};
use crate::geometry::flat;
use crate::navmesh::{Gate, NavMesh, PolygonId, Spot};

/// A second way to a portal is followed up only if it saves this much, in metres.
const WORTHWHILE: f32 = 0.002;
/// Marks an entry of the queue that ends at the goal.
const FINISHED: u32 = 1 << 31;
const NO_NODE: u32 = u32::MAX;

/// One way into a polygon.
#[derive(Clone, Copy)]
struct Node {
    polygon: PolygonId,
    funnel: Funnel,
    parent: u32,
    /// Where its portal is in `Search::records`.
    record: u32,
}

/// The best that this search has seen at one portal: the cost to each end, and the estimate for the whole way.
#[derive(Clone, Copy, Default)]
struct Record {
    search: u32,
    best: [f32; 3],
}

#[derive(Default)]
struct Search {
    strings: Strings,
    nodes: Vec<Node>,
    /// The bits of an estimate, then a node.
    queue: BinaryHeap<Reverse<u64>>,
    records: Vec<Record>,
    /// Tells this search's records from those of earlier ones, which spares clearing them.
    serial: u32,
    goal: Vec2,
}

pub(super) fn find(mesh: &NavMesh, start: Spot, goal: Spot) -> Option<Corridor> {
    thread_local! {
        static SEARCH: RefCell<Search> = RefCell::default();
    }
    SEARCH.with_borrow_mut(|search| {
        search.begin(mesh, start, goal);
        search.run(mesh, goal.polygon).map(|last| search.corridor(last, goal))
    })
}

impl Search {
    fn begin(&mut self, mesh: &NavMesh, start: Spot, goal: Spot) {
        self.serial = self.serial.checked_add(1).unwrap_or_else(|| {
            self.records.clear();
            1
        });
        let portals = mesh.first_edge[mesh.tiles.len()] as usize;
        self.records.resize(portals.max(self.records.len()), Record::default());
        self.strings.clear();
        self.nodes.clear();
        self.queue.clear();
        self.goal = goal.position.xz();
        let funnel = self.strings.start(start.position.xz(), 0.0);
        self.push(Node { polygon: start.polygon, funnel, parent: NO_NODE, record: NO_NODE }, 0.0);
    }

    fn push(&mut self, node: Node, estimate: f32) {
        self.enqueue(self.nodes.len() as u32, estimate);
        self.nodes.push(node);
    }

    fn enqueue(&mut self, entry: u32, estimate: f32) {
        // Of equal estimates the newest goes first, so a free straight line is walked without looking aside.
        self.queue.push(Reverse(u64::from(estimate.to_bits()) << 32 | u64::from(!entry)));
    }

    fn run(&mut self, mesh: &NavMesh, goal: PolygonId) -> Option<u32> {
        while let Some(Reverse(key)) = self.queue.pop() {
            let (estimate, index) = (f32::from_bits((key >> 32) as u32), !(key as u32));
            if index & FINISHED != 0 {
                return Some(index ^ FINISHED);
            }
            let node = self.nodes[index as usize];
            if self.is_outdone(&node, estimate) {
                continue;
            }
            if node.polygon == goal {
                let total = self.strings.cost_to(node.funnel, self.goal, mesh.polygon(goal).cost);
                if total <= estimate + WORTHWHILE {
                    return Some(index);
                }
                self.enqueue(index | FINISHED, total);
            }
            self.expand(mesh, index, &node);
        }
        None
    }

    fn scores(&self, funnel: Funnel, estimate: f32) -> Vec3 {
        Vec3::new(self.strings.cost(funnel.left), self.strings.cost(funnel.right), estimate)
    }

    /// Whether better ways to the node's portal were found while it waited.
    fn is_outdone(&self, node: &Node, estimate: f32) -> bool {
        let scores = self.scores(node.funnel, estimate);
        self.records.get(node.record as usize).is_some_and(|record| scores.cmpgt(record.best.into()).all())
    }

    fn expand(&mut self, mesh: &NavMesh, index: u32, node: &Node) {
        let polygon = mesh.polygon(node.polygon);
        let came_from = self.nodes.get(node.parent as usize).map_or(PolygonId::NONE, |parent| parent.polygon);
        let first_record = mesh.first_edge[node.polygon.tile as usize] + polygon.edges.start;
        let mut shared_knot = None;
        for (record, (edge, next)) in (first_record..).zip(flat::ring(mesh.edges(node.polygon))) {
            if edge.is_wall() || edge.across == came_from {
                shared_knot = None;
                continue;
            }
            let right = shared_knot.unwrap_or_else(|| self.strings.extend(node.funnel, edge.start, polygon.cost));
            let left = self.strings.extend(node.funnel, next.start, polygon.cost);
            shared_knot = Some(left);
            let mut funnel = self.strings.funnel(left, right);
            let onward_cost = if mesh.has_costs { mesh.polygon(edge.across).cost } else { polygon.cost };
            let estimate = if onward_cost == polygon.cost {
                self.strings.cost_to(funnel, self.goal_beyond(next.start, edge.start), mesh.least_cost)
            } else {
                funnel = self.refracted(funnel, polygon.cost, onward_cost);
                self.strings.cost_to(funnel, self.goal, mesh.least_cost)
            };
            if self.improves(record, self.scores(funnel, estimate)) {
                self.push(Node { polygon: edge.across, funnel, parent: index, record }, estimate);
            }
        }
    }

    /// The goal, mirrored if it lies behind the portal: the way there by the portal is as long either way.
    fn goal_beyond(&self, left: Vec2, right: Vec2) -> Vec2 {
        let onward = (right - left).perp();
        let ahead = onward.dot(self.goal - left);
        if ahead >= 0.0 { self.goal } else { self.goal - onward * (2.0 * ahead / onward.length_squared()) }
    }

    /// A string bends where the cost changes, as light does. Pins it to the best point of the portal.
    fn refracted(&mut self, funnel: Funnel, cost: f32, onward_cost: f32) -> Funnel {
        const ROUNDS: usize = 16;
        let (left, right) = (self.strings.place(funnel.left), self.strings.place(funnel.right));
        let total = |share: f32| {
            let point = left.lerp(right, share);
            self.strings.cost_to(funnel, point, cost) + onward_cost * point.distance(self.goal)
        };
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..ROUNDS {
            let (a, b) = (0.55 * low + 0.45 * high, 0.45 * low + 0.55 * high);
            (low, high) = if total(a) < total(b) { (low, b) } else { (a, high) };
        }
        let pin = left.lerp(right, (low + high) / 2.0);
        self.strings.start(pin, self.strings.cost_to(funnel, pin, cost))
    }

    fn improves(&mut self, record: u32, scores: Vec3) -> bool {
        let record = &mut self.records[record as usize];
        let best = if record.search == self.serial { record.best.into() } else { Vec3::INFINITY };
        let improves = (scores + WORTHWHILE).cmplt(best).any();
        if improves {
            *record = Record { search: self.serial, best: best.min(scores).into() };
        }
        improves
    }

    fn corridor(&self, last: u32, goal: Spot) -> Corridor {
        let way_back =
            std::iter::successors(self.nodes.get(last as usize), |node| self.nodes.get(node.parent as usize));
        let gate = |node: &Node| Gate {
            polygon: node.polygon,
            left: self.strings.place(node.funnel.left),
            right: self.strings.place(node.funnel.right),
        };
        Corridor::new(way_back.filter(|node| node.parent != NO_NODE).map(gate).collect(), goal)
    }
}
