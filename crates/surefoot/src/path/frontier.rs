//! A* over portals and links, in one direction. A node is costed by the taut string that leads to it, not by the
//! midpoints of edges, so the corridor that wins is the one with the shortest path.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};
use rustc_hash::FxHashMap;

use super::Obstruction;
use super::plan::Crossing;
use super::strings::{Funnel, Strings};
use crate::geometry::flat;
use crate::navmesh::{Gate, NavMesh, PolygonId, Spot};

/// A second way to a portal is followed up only if one of its scores is better by this share of its estimate.
/// Without it, ways that differ by millimetres double the work.
const WORTHWHILE: Vec4 = Vec4::new(0.002, 0.002, 0.002, 0.0004);
/// Marks an entry of the queue that ends at the target.
const FINISHED: u32 = 1 << 31;
const NONE: u32 = u32::MAX;

/// One way into a polygon.
#[derive(Debug, Clone, Copy)]
struct Node {
    /// The costs to one end, the middle and the other end of its portal, and the estimate for the whole way.
    scores: Vec4,
    polygon: PolygonId,
    funnel: Funnel,
    parent: u32,
    /// Into `Frontier::records`.
    record: u32,
    /// The link that it came by, if it did not walk.
    link: u32,
}

pub(super) enum Outcome {
    Searching,
    /// With the last node, and the cost.
    Found(u32, f32),
    Exhausted,
}

#[derive(Debug, Clone)]
pub(super) struct Frontier {
    /// It starts at the goal, and takes links against their direction.
    is_backward: bool,
    target: (PolygonId, Vec2),
    obstructions: Vec<Obstruction>,
    /// Those on the polygon in hand.
    nearby: Vec<Obstruction>,
    strings: Strings,
    nodes: Vec<Node>,
    /// The bits of an estimate, then a node.
    queue: BinaryHeap<Reverse<u64>>,
    /// The best scores so far at each portal, whichever way it was crossed, and at each link.
    records: Vec<Vec4>,
    record_of: FxHashMap<(u64, u64), u32>,
    /// The highest estimate so far. No way is cheaper.
    pub bound: f32,
}

impl Frontier {
    pub fn new(is_backward: bool) -> Self {
        Self {
            is_backward,
            target: (PolygonId::NONE, Vec2::ZERO),
            obstructions: Vec::new(),
            nearby: Vec::new(),
            strings: Strings::default(),
            nodes: Vec::new(),
            queue: BinaryHeap::new(),
            records: Vec::new(),
            record_of: FxHashMap::default(),
            bound: 0.0,
        }
    }

    pub fn begin(&mut self, origin: Spot, target: Spot, obstructions: [&[Obstruction]; 2]) {
        self.obstructions.clear();
        self.obstructions.extend(obstructions.into_iter().flatten());
        self.strings.clear();
        self.nodes.clear();
        self.queue.clear();
        self.records.clear();
        self.record_of.clear();
        (self.target, self.bound) = ((target.polygon, target.position.xz()), 0.0);
        let funnel = self.strings.start(origin.position.xz(), 0.0);
        self.push(Node { scores: Vec4::ZERO, polygon: origin.polygon, funnel, parent: NONE, record: NONE, link: NONE });
    }

    fn push(&mut self, node: Node) {
        self.enqueue(self.nodes.len() as u32, node.scores.w);
        self.nodes.push(node);
    }

    fn enqueue(&mut self, entry: u32, estimate: f32) {
        // Of equal estimates the newest goes first, so a free straight line is walked without looking aside.
        self.queue.push(Reverse(u64::from(estimate.to_bits()) << 32 | u64::from(!entry)));
    }

    /// Looks at up to `count` nodes.
    pub fn advance(&mut self, mesh: &NavMesh, count: u32) -> Outcome {
        for _ in 0..count {
            let Some(Reverse(key)) = self.queue.pop() else { return Outcome::Exhausted };
            let (estimate, index) = (f32::from_bits((key >> 32) as u32), !(key as u32));
            if index & FINISHED != 0 {
                return Outcome::Found(index ^ FINISHED, estimate);
            }
            self.bound = self.bound.max(estimate);
            let node = self.nodes[index as usize];
            if self.records.get(node.record as usize).is_some_and(|&best| node.scores.cmpgt(best).all()) {
                continue;
            }
            self.nearby.clear();
            let ground = &mesh.polygon(node.polygon).bounds;
            self.nearby.extend(self.obstructions.iter().filter(|obstruction| obstruction.is_on(ground)));
            if node.polygon == self.target.0 {
                let total = self.strings.cost_to(node.funnel, self.target.1, mesh.polygon(node.polygon).cost)
                    + self.toll(mesh, &node, self.target.1);
                if total <= estimate * (1.0 + WORTHWHILE.w) {
                    return Outcome::Found(index, total);
                }
                self.enqueue(index | FINISHED, total);
            }
            self.cross_portals(mesh, index, &node);
            self.cross_links(mesh, index, &node);
        }
        Outcome::Searching
    }

    fn cross_portals(&mut self, mesh: &NavMesh, parent: u32, node: &Node) {
        let cost = mesh.polygon(node.polygon).cost;
        let walked_from = self.nodes.get(node.parent as usize).filter(|_| node.link == NONE);
        let came_from = walked_from.map_or(PolygonId::NONE, |parent| parent.polygon);
        let mut shared_knot = None;
        for (edge, next) in flat::ring(mesh.edges(node.polygon)) {
            if edge.is_wall() || edge.across == came_from {
                shared_knot = None;
                continue;
            }
            let right = shared_knot.unwrap_or_else(|| self.strings.extend(node.funnel, edge.start, cost));
            let left = self.strings.extend(node.funnel, next.start, cost);
            shared_knot = Some(left);
            let mut funnel = self.strings.funnel(left, right);
            let middle = edge.start.midpoint(next.start);
            let (to_middle, toll) = (self.strings.cost_to(funnel, middle, cost), self.toll(mesh, node, middle));
            let onward_cost = if mesh.has_costs { mesh.polygon(edge.across).cost } else { cost };
            if onward_cost != cost {
                funnel = self.refracted(funnel, cost, onward_cost);
            }
            if toll > 0.0 {
                funnel = self.strings.pinned(funnel, middle, to_middle + toll, onward_cost);
            }
            let estimate = self.strings.cost_to(funnel, self.target_beyond(next.start, edge.start), mesh.least_cost());
            let scores =
                (Vec3::new(self.strings.cost(left), to_middle, self.strings.cost(right)) + toll).extend(estimate);
            let (near, far) = (node.polygon.bits(), edge.across.bits());
            let (key, scores) = if near < far { ((near, far), scores) } else { ((far, near), scores.zyxw()) };
            if let Some(record) = self.beat_record(key, scores) {
                self.push(Node { scores, polygon: edge.across, funnel, parent, record, link: NONE });
            }
        }
    }

    fn cross_links(&mut self, mesh: &NavMesh, parent: u32, node: &Node) {
        for (index, link) in mesh.links.at(node.polygon, self.is_backward) {
            let (near, far) = if self.is_backward { (link.to, link.from) } else { (link.from, link.to) };
            let covering = self
                .obstructions
                .iter()
                .filter(|obstruction| obstruction.covers(link.start()) || obstruction.covers(link.end()));
            let toll = covering
                .map(|obstruction| obstruction.delay * mesh.physique.speed)
                .fold(self.toll(mesh, node, near.position.xz()), f32::max);
            let cost = self.strings.cost_to(node.funnel, near.position.xz(), mesh.polygon(node.polygon).cost)
                + link.cost()
                + toll;
            let scores = Vec4::splat(cost + mesh.least_cost() * far.position.xz().distance(self.target.1));
            if let Some(record) = self.beat_record((u64::MAX, index.into()), scores) {
                let funnel = self.strings.start(far.position.xz(), cost);
                self.push(Node { scores, polygon: far.polygon, funnel, parent, record, link: index });
            }
        }
    }

    /// What obstructions add to a walk from where `node` enters its polygon to `exit`.
    #[inline]
    fn toll(&self, mesh: &NavMesh, node: &Node, exit: Vec2) -> f32 {
        let entry = || self.strings.place(node.funnel.left).midpoint(self.strings.place(node.funnel.right));
        let barring = self.nearby.iter().filter(|obstruction| obstruction.bars(entry(), exit));
        barring.fold(0.0, |sum, obstruction| sum + obstruction.delay * mesh.physique.speed)
    }

    /// The target, mirrored if it lies behind the portal: the way there by the portal is as long either way.
    fn target_beyond(&self, left: Vec2, right: Vec2) -> Vec2 {
        let onward = (right - left).perp();
        let behind = onward.dot(self.target.1 - left).min(0.0);
        self.target.1 - onward * (2.0 * behind / onward.length_squared().max(f32::MIN_POSITIVE))
    }

    /// A string bends where the cost changes, as light does. Pins it to the best point of the portal.
    fn refracted(&mut self, funnel: Funnel, cost: f32, onward_cost: f32) -> Funnel {
        const ROUNDS: usize = 16;
        let (left, right) = (self.strings.place(funnel.left), self.strings.place(funnel.right));
        let total = |share: f32| {
            let point = left.lerp(right, share);
            self.strings.cost_to(funnel, point, cost) + onward_cost * point.distance(self.target.1)
        };
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..ROUNDS {
            let (a, b) = (0.55 * low + 0.45 * high, 0.45 * low + 0.55 * high);
            (low, high) = if total(a) < total(b) { (low, b) } else { (a, high) };
        }
        let pin = left.lerp(right, (low + high) / 2.0);
        self.strings.pinned(funnel, pin, self.strings.cost_to(funnel, pin, cost), onward_cost)
    }

    #[inline]
    fn beat_record(&mut self, key: (u64, u64), scores: Vec4) -> Option<u32> {
        let record = *self.record_of.entry(key).or_insert_with(|| {
            self.records.push(Vec4::INFINITY);
            self.records.len() as u32 - 1
        });
        let best = &mut self.records[record as usize];
        (scores + WORTHWHILE * scores.w).cmplt(*best).any().then(|| {
            *best = best.min(scores);
            record
        })
    }

    /// What is crossed between the start and the goal, the last first.
    pub fn crossings(&self, last: u32) -> Vec<Crossing> {
        let way_back =
            std::iter::successors(self.nodes.get(last as usize), |node| self.nodes.get(node.parent as usize));
        let crossing = |node: &Node| {
            let parent = self.nodes.get(node.parent as usize)?;
            let (left, right) = (self.strings.place(node.funnel.left), self.strings.place(node.funnel.right));
            Some(match node.link {
                NONE if self.is_backward => Crossing::Gate(Gate { polygon: parent.polygon, left: right, right: left }),
                NONE => Crossing::Gate(Gate { polygon: node.polygon, left, right }),
                link => Crossing::Link(link),
            })
        };
        let mut crossings: Vec<Crossing> = way_back.filter_map(crossing).collect();
        if self.is_backward {
            crossings.reverse();
        }
        crossings
    }
}
