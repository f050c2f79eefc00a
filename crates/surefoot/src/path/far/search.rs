//! A* over the gates of an open world. The chunks of the start and the goal are searched on their own ground, and hops
//! are checked against the navmesh wherever that is loaded and may differ from what the index knows.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::Spread;
use crate::chunk_id::ChunkId;
use crate::geometry::Bounds;
use crate::navmesh::{GateGraph, LANDMARKS, NavMesh, Reach, Spot};

const NONE: u32 = u32::MAX;
/// Estimates count this many times. Of the many ways that are nearly as cheap, one is then followed to its end.
const GREED: f32 = 1.01;
/// A way that only an edit has opened is taken to be this many times as long as the straight line.
const UNKNOWN_DETOUR: f32 = 2.0;
/// The work of looking at one gate, and of finding its ground, in polygons.
const GATE_WORK: u64 = 2;
const SPOT_WORK: u64 = 20;

pub(crate) struct GateWay {
    /// From one in the chunk of the start to one in that of the goal.
    pub gates: Vec<u32>,
    pub cost: f32,
    /// Whether the goal's chunk is loaded. Otherwise the way only leads to ground near the goal.
    pub knows_goal: bool,
}

pub(crate) struct GateSearch<'a> {
    mesh: &'a NavMesh,
    graph: &'a GateGraph,
    /// Hops that were found shut. It adds to them, and trusts them where it cannot look.
    pub shut: Vec<(u32, u32)>,
    /// In polygons.
    pub work: u64,
    edits: Vec<Bounds>,
    is_altered: FxHashMap<ChunkId, bool>,
    spots: FxHashMap<u32, Option<Spot>>,
    /// By region.
    reaches: FxHashMap<u32, Reach<'a>>,
}

impl<'a> GateSearch<'a> {
    pub fn new(mesh: &'a NavMesh, graph: &'a GateGraph, mut shut: Vec<(u32, u32)>) -> Self {
        let is_unloaded =
            |gate: u32| graph.gates.get(gate as usize).is_some_and(|it| mesh.level.chunks.lacks(it.chunk));
        shut.retain(|&(from, to)| is_unloaded(from) || is_unloaded(to));
        shut.sort_unstable();
        shut.dedup();
        let (is_altered, spots, reaches) = Default::default();
        Self { mesh, graph, shut, work: 0, edits: mesh.level.edited_places(), is_altered, spots, reaches }
    }

    /// Whether an edit, a setting or the costs in use may make a chunk's ways differ from those in the index.
    pub fn is_altered(&mut self, chunk: ChunkId) -> bool {
        let Self { mesh, graph, edits, .. } = self;
        *self.is_altered.entry(chunk).or_insert_with(|| {
            let column = chunk.column(graph.chunk_size, 2.0 * mesh.metrics.radius);
            !mesh.costs().is_empty()
                || !mesh.level.has_settings_of_chunks()
                || edits.iter().any(|it| it.overlaps(&column))
        })
    }

    pub fn find(&mut self, start: Spot, goal: Vec3) -> Option<GateWay> {
        let (graph, knows_goal) = (self.graph, self.mesh.level.chunks.lacking_at(goal).is_none());
        let last_hops =
            if knows_goal { self.gates_near(self.mesh.locate(goal)?, true) } else { self.gates_toward(goal) };
        let to_goal: [f32; LANDMARKS] = std::array::from_fn(|landmark| {
            let by = |&(gate, cost): &(u32, f32)| graph.from_landmarks[gate as usize][landmark] + cost;
            last_hops.iter().map(by).fold(f32::INFINITY, f32::min)
        });
        let first_hops = if last_hops.is_empty() { return None } else { self.gates_near(start, false) };
        let may_differ =
            !self.edits.is_empty() || !self.mesh.costs().is_empty() || !self.mesh.level.has_settings_of_chunks();
        let remembered = self.shut.len();
        // The cost of each gate, and the gate before it.
        let (mut ways, mut queue) = (vec![(f32::INFINITY, NONE); graph.gates.len()], BinaryHeap::new());
        let (mut offers, mut best) = (first_hops, None::<(f32, u32)>);
        let mut parent = NONE;
        loop {
            for (gate, cost) in offers.drain(..) {
                ways[gate as usize] = (cost, parent);
                let estimate = self.estimate(gate, goal, &to_goal, may_differ);
                queue.extend(estimate.map(|rest| Reverse(((cost + GREED * rest).to_bits(), gate, cost.to_bits()))));
            }
            let next = queue.pop().filter(|Reverse((bits, ..))| best.is_none_or(|best| f32::from_bits(*bits) < best.0));
            let Some(Reverse((_, gate, bits))) = next else { break };
            let cost = ways[gate as usize].0;
            if cost.to_bits() != bits {
                continue;
            }
            (parent, self.work) = (gate, self.work + GATE_WORK);
            if let Ok(last) = last_hops.binary_search_by_key(&gate, |hop| hop.0) {
                best =
                    best.filter(|best| best.0 <= cost + last_hops[last].1).or(Some((cost + last_hops[last].1, gate)));
            }
            let hops = graph.hops_from(gate).iter().map(|hop| (hop.to, cost + hop.cost()));
            offers.extend(hops.filter(|&(to, cost)| cost < ways[to as usize].0));
            // A gate keeps its way once it has been looked at.
            ways[gate as usize].0 = f32::NEG_INFINITY;
            if may_differ || remembered > 0 {
                self.check(gate, cost, &mut offers, remembered, &ways);
            }
        }
        let (cost, last) = best?;
        let before = |&gate: &u32| Some(ways[gate as usize].1).filter(|&before| before != NONE);
        let mut gates = Vec::from_iter(std::iter::successors(Some(last), before));
        gates.reverse();
        Some(GateWay { gates, cost, knows_goal })
    }

    /// The least that the rest of the way costs. `None` if there is none.
    #[inline]
    fn estimate(&self, gate: u32, goal: Vec3, to_goal: &[f32; LANDMARKS], may_differ: bool) -> Option<f32> {
        let (from_landmarks, gate) = (&self.graph.from_landmarks[gate as usize], &self.graph.gates[gate as usize]);
        let straight = gate.position.xz().distance(goal.xz());
        // A landmark that reaches neither gives no number, which `max` passes over.
        let least = to_goal.iter().zip(from_landmarks).fold(straight, |least, (goal, gate)| least.max(goal - gate));
        let may_be_opened = || may_differ && !self.mesh.level.chunks.lacks(gate.chunk);
        if least.is_finite() { Some(least) } else { may_be_opened().then_some(straight) }
    }

    /// Takes the hops that are shut out of the `offers` from a gate, and adds those that edits have opened.
    fn check(&mut self, gate: u32, cost: f32, offers: &mut Vec<(u32, f32)>, remembered: usize, ways: &[(f32, u32)]) {
        let (graph, chunks) = (self.graph, &self.mesh.level.chunks);
        let chunk = graph.gates[gate as usize].chunk;
        offers.retain(|&(to, _)| {
            let both = [chunk, graph.gates[to as usize].chunk];
            if both.iter().any(|&chunk| chunks.lacks(chunk)) {
                return self.shut[..remembered].binary_search(&(gate, to)).is_err();
            }
            let is_open = !both.into_iter().any(|chunk| self.is_altered(chunk)) || self.leads_to(gate, to);
            self.shut.extend((!is_open).then_some((gate, to)));
            is_open
        });
        if !chunks.lacks(chunk) && self.is_altered(chunk) {
            for to in graph.gates_of(chunk) {
                let cost = cost
                    + UNKNOWN_DETOUR * graph.gates[gate as usize].position.distance(graph.gates[to as usize].position);
                if ways[to as usize].0 == f32::INFINITY
                    && offers.iter().all(|offer| offer.0 != to)
                    && self.leads_to(gate, to)
                {
                    offers.push((to, cost));
                }
            }
        }
    }

    fn leads_to(&mut self, from: u32, to: u32) -> bool {
        let (Some(from), Some(to), mesh) = (self.spot(from), self.spot(to), self.mesh) else { return false };
        self.reaches.entry(mesh.region(from.polygon)).or_insert_with(|| mesh.reach_from(from.polygon)).holds(to.polygon)
    }

    fn spot(&mut self, number: u32) -> Option<Spot> {
        *self.spots.entry(number).or_insert_with(|| {
            let gate = &self.graph.gates[number as usize];
            self.work += SPOT_WORK;
            self.mesh.gate_spot(gate.position, gate.chunk, self.graph.chunk_size)
        })
    }

    /// The gates of a spot's chunk that it leads to, or that lead to it, in order and with their costs.
    fn gates_near(&mut self, spot: Spot, is_backward: bool) -> Vec<(u32, f32)> {
        let size = self.graph.chunk_size;
        let (gates, mut spread) = (self.graph.gates_of(self.mesh.chunk_of(spot.polygon, size)), Spread::default());
        let targets = Vec::from_iter(gates.clone().map(|gate| self.spot(gate)));
        let costs = spread.costs(self.mesh, size, spot, is_backward, &targets);
        self.work += spread.work();
        gates.zip(costs).filter(|hop| hop.1.is_finite()).collect()
    }

    /// Likewise for a goal that is not loaded: those that lead to any ground near it, with the straight lines.
    fn gates_toward(&self, goal: Vec3) -> Vec<(u32, f32)> {
        let (graph, near) = (self.graph, Bounds::around([goal]).grown(Vec3::splat(self.mesh.goal_reach())));
        let chunk = ChunkId::at(goal.xz(), graph.chunk_size);
        let (first, column) = (graph.gates_of(chunk).start, chunk.column(graph.chunk_size, 0.0));
        let destinations = graph.destinations_of(chunk).iter().filter(|it| it.may_touch(&near, &column));
        let mut gates = Vec::from_iter(destinations.flat_map(|it| &it.gates).map(|gate| first + gate));
        gates.sort_unstable();
        gates.dedup();
        gates.into_iter().map(|gate| (gate, graph.gates[gate as usize].position.xz().distance(goal.xz()))).collect()
    }
}
