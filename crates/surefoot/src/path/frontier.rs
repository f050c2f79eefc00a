//! A* over portals and links, in one direction. A node is costed by the taut string that leads to it, not by the
//! midpoints of edges, so the corridor that wins is the one with the shortest path.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

use super::Hindrances;
use super::Obstruction;
use super::estimate::Estimate;
use super::plan::Transition;
use super::records::{NONE, Records, WORTHWHILE};
use crate::geometry::{Funnel, Funnels, flat};
use crate::navmesh::{NavMesh, PolygonId, Portal, Spot};

/// Each metre that a node is from the target puts it back by this in the queue. Of the many ways across a town that
/// are nearly as short, one is then followed to its end.
const GREED: f32 = 0.05;
/// In metres. Nearer to the target than this, the search is exact.
const GREED_FROM: f32 = 20.0;
/// In radii: the walk that ducking costs, and standing up again. Without it a way would graze low ground for nothing.
const DUCKING: f32 = 1.0;
/// Marks an entry of the queue that ends at the target.
const FINISHED: u32 = 1 << 31;

/// One way into a polygon.
#[derive(Debug, Clone, Copy)]
struct SearchNode {
    /// The costs to one end, the middle and the other end of its portal, and the estimate for the whole way.
    scores: Vec4,
    polygon: PolygonId,
    funnel: Funnel,
    parent: u32,
    /// Into the `Records`.
    record: u32,
    /// The link that it came by, if it did not walk.
    link: u32,
}

pub(super) enum SearchState {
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
    pub estimate: Estimate,
    pub hindrances: Hindrances,
    /// The obstructions on the polygon in hand.
    nearby: Vec<Obstruction>,
    funnels: Funnels,
    nodes: Vec<SearchNode>,
    /// The bits of an estimate, then a node.
    queue: BinaryHeap<Reverse<u64>>,
    greed: f32,
    /// The highest estimate so far. No way is much cheaper.
    pub bound: f32,
    /// How far from the target half way is, and `bound` when it first got there.
    halfway: (f32, Option<f32>),
}

impl Frontier {
    pub fn new(is_backward: bool) -> Self {
        Self {
            is_backward,
            target: (PolygonId::NONE, Vec2::ZERO),
            estimate: Estimate::default(),
            hindrances: Hindrances::default(),
            nearby: Vec::new(),
            funnels: Funnels::default(),
            nodes: Vec::new(),
            queue: BinaryHeap::new(),
            greed: 0.0,
            bound: 0.0,
            halfway: (0.0, None),
        }
    }

    pub fn begin(&mut self, mesh: &NavMesh, [origin, target]: [Spot; 2], is_exact: bool) {
        // What landmarks tell may be a little too much.
        let goal_distances = mesh.landmarks.of_goal(mesh, target).filter(|_| !is_exact && !self.is_backward);
        self.estimate.aim(mesh.shortcuts(), target.position.xz(), self.is_backward, goal_distances);
        self.funnels.clear();
        self.nodes.clear();
        self.queue.clear();
        self.greed = if is_exact { 0.0 } else { GREED };
        self.halfway = (origin.position.xz().distance(target.position.xz()) / 2.0, None);
        (self.target, self.bound) = ((target.polygon, target.position.xz()), 0.0);
        let funnel = self.funnels.start(origin.position.xz(), 0.0);
        self.push(
            SearchNode { scores: Vec4::ZERO, polygon: origin.polygon, funnel, parent: NONE, record: NONE, link: NONE },
            self.estimate.metres_from(origin.position.xz(), None),
        );
    }

    fn side(&self) -> usize {
        usize::from(self.is_backward)
    }

    /// What its own half of the way is known to cost, with a straight line for the rest.
    pub fn early_bound(&self) -> f32 {
        self.halfway.1.unwrap_or(self.bound)
    }

    /// `rest` is about how many metres it has to go.
    fn push(&mut self, node: SearchNode, rest: f32) {
        if rest < self.halfway.0 {
            self.halfway.1.get_or_insert(self.bound);
        }
        self.enqueue(self.nodes.len() as u32, node.scores.w + self.greed * (rest - GREED_FROM).max(0.0));
        self.nodes.push(node);
    }

    fn enqueue(&mut self, entry: u32, estimate: f32) {
        // Of equal estimates the newest goes first, so a free straight line is walked without looking aside.
        self.queue.push(Reverse(u64::from(estimate.to_bits()) << 32 | u64::from(!entry)));
    }

    /// The node that it would look at next.
    pub fn next(&self) -> Option<u32> {
        self.queue.peek().map(|&Reverse(key)| !(key as u32) & !FINISHED)
    }

    /// Looks at up to `count` nodes.
    pub fn advance(&mut self, mesh: &NavMesh, records: &mut Records, count: u32) -> SearchState {
        for _ in 0..count {
            let Some(Reverse(key)) = self.queue.pop() else { return SearchState::Exhausted };
            let (estimate, index) = (f32::from_bits((key >> 32) as u32), !(key as u32));
            if index & FINISHED != 0 {
                return SearchState::Found(index ^ FINISHED, estimate);
            }
            let node = self.nodes[index as usize];
            self.bound = self.bound.max(node.scores.w);
            if records.has_outdone(node.record, self.side(), node.scores) {
                continue;
            }
            self.nearby.clear();
            let ground = &mesh.polygon(node.polygon).bounds;
            self.nearby.extend(self.hindrances.obstructions.iter().filter(|obstruction| obstruction.is_on(ground)));
            if node.polygon == self.target.0 {
                let total = self.funnels.cost_to(node.funnel, self.target.1, mesh.cost(node.polygon))
                    + self.toll(mesh, &node, self.target.1);
                if total <= node.scores.w * (1.0 + WORTHWHILE.w) {
                    return SearchState::Found(index, total);
                }
                self.enqueue(index | FINISHED, total);
            }
            self.cross_portals(mesh, records, index, &node);
            self.cross_links(mesh, records, index, &node);
        }
        SearchState::Searching
    }

    fn cross_portals(&mut self, mesh: &NavMesh, records: &mut Records, parent: u32, node: &SearchNode) {
        let cost = mesh.cost(node.polygon);
        let walked_from = self.nodes.get(node.parent as usize).filter(|_| node.link == NONE);
        let came_from = walked_from.map_or(PolygonId::NONE, |parent| parent.polygon);
        let mut shared_bend = None;
        let corners = self.estimate.has_landmarks().then(|| mesh.landmarks.of_corners(mesh, node.polygon));
        for (index, (edge, next)) in flat::ring(mesh.edges(node.polygon)).enumerate() {
            let Some(across) = mesh.passage(node.polygon, edge).filter(|&across| across != came_from) else {
                shared_bend = None;
                continue;
            };
            let right = shared_bend.unwrap_or_else(|| self.funnels.extend(node.funnel, edge.start, cost));
            let left = self.funnels.extend(node.funnel, next.start, cost);
            shared_bend = Some(left);
            let mut funnel = self.funnels.funnel(left, right);
            let middle = edge.start.midpoint(next.start);
            let (to_middle, toll) = (self.funnels.cost_to(funnel, middle, cost), self.toll(mesh, node, middle));
            let onward_cost = mesh.cost(across);
            let mut ducking = 0.0;
            if onward_cost != cost {
                ducking = DUCKING * mesh.metrics.radius * f32::from(mesh.is_low(across) != mesh.is_low(node.polygon));
                funnel = self.refracted(funnel, [cost, onward_cost], ducking);
            }
            if toll > 0.0 {
                funnel = self.funnels.pinned(funnel, middle, to_middle + toll + ducking, onward_cost);
            }
            let costs = Vec3::new(self.funnels.cost(left), to_middle, self.funnels.cost(right)) + toll + ducking;
            let ends = corners.map(|corners| [corners.get(index + 1).unwrap_or(&corners[0]), &corners[index]]);
            let (estimate, rest) = self.estimate.through_portal(&self.funnels, funnel, costs, ends);
            let scores = costs.extend(estimate);
            let (near, far) = (node.polygon.bits(), across.bits());
            let (key, scores) = if near < far { ((near, far), scores) } else { ((far, near), scores.zyxw()) };
            if let Some(record) = records.beat(key, self.side(), self.nodes.len() as u32, scores) {
                self.push(SearchNode { scores, polygon: across, funnel, parent, record, link: NONE }, rest);
            }
        }
    }

    fn cross_links(&mut self, mesh: &NavMesh, records: &mut Records, parent: u32, node: &SearchNode) {
        for (index, link) in mesh.links_at(node.polygon, self.is_backward) {
            let (near, far) = if self.is_backward { (link.to, link.from) } else { (link.from, link.to) };
            let covering = self
                .hindrances
                .obstructions
                .iter()
                .filter(|obstruction| obstruction.covers(link.start()) || obstruction.covers(link.end()));
            let toll = covering
                .map(|obstruction| obstruction.delay * mesh.metrics.speed)
                .fold(self.toll(mesh, node, near.position.xz()), f32::max);
            let so_far = self.funnels.cost_to(node.funnel, near.position.xz(), mesh.cost(node.polygon));
            // A search from the goal can only guess when the body gets to the link.
            let before = if self.is_backward { self.target.1.distance(far.position.xz()) } else { so_far };
            let cost = so_far
                + self.hindrances.cost_of(mesh, index, link, before)
                + toll
                + self.hindrances.toll_for_speed(link);
            let distances = self.estimate.has_landmarks().then(|| mesh.landmarks.of_link_end(index));
            let rest = self.estimate.metres_from(far.position.xz(), distances);
            let scores = Vec4::splat(cost + rest * self.estimate.least_cost);
            if let Some(record) = records.beat((u64::MAX, index.into()), self.side(), self.nodes.len() as u32, scores) {
                let funnel = self.funnels.start(far.position.xz(), cost);
                self.push(SearchNode { scores, polygon: far.polygon, funnel, parent, record, link: index }, rest);
            }
        }
    }

    /// What obstructions add to a walk from where `node` enters its polygon to `exit`.
    #[inline]
    fn toll(&self, mesh: &NavMesh, node: &SearchNode, exit: Vec2) -> f32 {
        let entry = || self.funnels.place(node.funnel.left).midpoint(self.funnels.place(node.funnel.right));
        let barring = self.nearby.iter().filter(|obstruction| obstruction.bars(entry(), exit));
        barring.fold(0.0, |sum, obstruction| sum + obstruction.delay * mesh.metrics.speed)
    }

    /// A string bends where the cost changes, as light does. Pins it to the best point of the portal, and adds
    /// `toll` there.
    fn refracted(&mut self, funnel: Funnel, [cost, onward_cost]: [f32; 2], toll: f32) -> Funnel {
        const ROUNDS: usize = 16;
        let (left, right) = (self.funnels.place(funnel.left), self.funnels.place(funnel.right));
        let total = |share: f32| {
            let point = left.lerp(right, share);
            self.funnels.cost_to(funnel, point, cost) + onward_cost * point.distance(self.target.1)
        };
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..ROUNDS {
            let (a, b) = (0.55 * low + 0.45 * high, 0.45 * low + 0.55 * high);
            (low, high) = if total(a) < total(b) { (low, b) } else { (a, high) };
        }
        let pin = left.lerp(right, (low + high) / 2.0);
        self.funnels.pinned(funnel, pin, self.funnels.cost_to(funnel, pin, cost) + toll, onward_cost)
    }

    /// If two nodes cross one portal toward each other: the cost of the way by both, and the last node of each on it.
    pub fn join(&self, backward: &Self, nodes: [u32; 2]) -> Option<(f32, [u32; 2])> {
        let (own, theirs) = (&self.nodes[nodes[0] as usize], &backward.nodes[nodes[1] as usize]);
        let cost = (own.scores + theirs.scores).xyz().min_element();
        (own.link == NONE && own.polygon != theirs.polygon).then_some((cost, [nodes[0], theirs.parent]))
    }

    /// What is crossed between the start and the goal, the last first. If they are `pinned`, the portals at which
    /// the cost changes are narrowed to where the search bent its string.
    pub fn transitions(&self, mesh: &NavMesh, last: u32, pinned: bool) -> Vec<Transition> {
        let way_back =
            std::iter::successors(self.nodes.get(last as usize), |node| self.nodes.get(node.parent as usize));
        let transition = |node: &SearchNode| {
            let parent = self.nodes.get(node.parent as usize)?;
            let (left, right) = (self.funnels.place(node.funnel.left), self.funnels.place(node.funnel.right));
            // A walker would cut across forbidden ground to the best end of a wide portal.
            let is_narrowed = (!mesh.is_open(parent.polygon) && mesh.is_open(node.polygon))
                || (pinned && mesh.cost(parent.polygon) != mesh.cost(node.polygon));
            let pin = self.funnels.place(node.funnel.apex);
            let [left, right] =
                [left, right].map(|end| if is_narrowed { pin.move_towards(end, mesh.metrics.radius) } else { end });
            Some(match node.link {
                NONE if self.is_backward => {
                    Transition::Portal(Portal { polygon: parent.polygon, left: right, right: left })
                }
                NONE => Transition::Portal(Portal { polygon: node.polygon, left, right }),
                link => Transition::Link(link),
            })
        };
        let mut transitions: Vec<Transition> = way_back.filter_map(transition).collect();
        if self.is_backward {
            transitions.reverse();
        }
        transitions
    }
}
