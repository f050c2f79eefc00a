//! A* over the gates of an open world. The chunks of the start and the goal are searched on their own ground, and hops
//! are checked against the navmesh wherever that is loaded and may differ from what the index knows.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{Vec3, Vec3Swizzles, Vec4};
use rustc_hash::FxHashMap;

use super::Spread;
use crate::chunk_id::ChunkId;
use crate::geometry::Bounds;
use crate::navmesh::{GateGraph, LANDMARKS, NavMesh, Reach, Spot};

const NONE: u32 = u32::MAX;
/// In place of the cost of a gate that has been looked at. No offer beats it, so the gate keeps its way.
const DONE: f32 = f32::NEG_INFINITY;
/// Estimates count this many times. Of the many ways that are nearly as cheap, one is then followed to its end.
const GREED: f32 = 1.025;
/// A way that only an edit has opened is taken to be this many times as long as the straight line.
const UNKNOWN_DETOUR: f32 = 2.0;
/// The work of looking at one gate, and of finding its ground, in polygons.
const GATE_WORK: u64 = 2;
const SPOT_WORK: u64 = 20;
/// That of a usual search within a chunk.
const DETOUR_WORK: u64 = 300;
/// In chunks. On a longer way, it first takes the ways to the first gate and from the last for straight lines. It keeps
/// to that if their detours are at most this share of the whole.
const LONG_WAY: f32 = 6.0;
const TOLERATED_SHARE: f32 = 0.01;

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
    /// How many of those it was given. They are sorted.
    remembered: usize,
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
        Self {
            mesh,
            graph,
            remembered: shut.len(),
            shut,
            work: 0,
            edits: mesh.level.edited_places(),
            is_altered,
            spots,
            reaches,
        }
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

    /// For a goal in a chunk that is loaded: the gates that lead to it, in order and with their costs.
    pub fn last_hops(&mut self, goal: Vec3) -> Vec<(u32, f32)> {
        self.mesh.locate(goal).map(|end| self.gates_near(end, true)).unwrap_or_default()
    }

    /// If the goal's chunk is not loaded, it takes the `known` last hops, or else guesses.
    pub fn find(&mut self, start: Spot, goal: Vec3, known: Option<&[(u32, f32)]>) -> Option<GateWay> {
        let is_gate = |hop: &&(u32, f32)| (hop.0 as usize) < self.graph.gates.len();
        let known = known.map(|hops| Vec::from_iter(hops.iter().filter(is_gate).copied()));
        let unloaded = |search: &Self| known.clone().unwrap_or_else(|| search.gates_toward(goal));
        let end = match self.mesh.level.chunks.lacking_at(goal) {
            Some(_) => None,
            None => Some(self.mesh.locate(goal)?),
        };
        let is_long = start.position.xz().distance(goal.xz()) > LONG_WAY * self.graph.chunk_size as f32;
        if is_long {
            // Searching the two chunks would take longer than all the rest, and seldom changes much.
            let last_hops = end.map(|end| self.gates_in_line(end, true)).unwrap_or_else(|| unloaded(self));
            let first_hops = self.gates_in_line(start, false);
            let mut way = self.search(first_hops, &last_hops, goal)?;
            let (first, last) = (self.spot(way.gates[0])?, way.gates[way.gates.len() - 1]);
            let detours = self.detour(start, first)
                + end.and_then(|end| Some((self.spot(last)?, end))).map_or(0.0, |(last, end)| self.detour(last, end));
            if detours <= TOLERATED_SHARE * way.cost {
                way.cost += detours;
                return Some(way);
            }
        }
        let last_hops = end.map(|end| self.gates_near(end, true)).unwrap_or_else(|| unloaded(self));
        let first_hops = if last_hops.is_empty() { Vec::new() } else { self.gates_near(start, false) };
        self.search(first_hops, &last_hops, goal)
    }

    /// How much more than a straight line the way between two spots costs.
    fn detour(&mut self, from: Spot, to: Spot) -> f32 {
        self.work += DETOUR_WORK;
        let plan = self.mesh.plan(from, to.position, false);
        if plan.is_complete { plan.cost - from.position.xz().distance(to.position.xz()) } else { f32::INFINITY }
    }

    /// The hops are gates with their costs: from the start, and to the goal. The latter are sorted.
    fn search(&mut self, first_hops: Vec<(u32, f32)>, last_hops: &[(u32, f32)], goal: Vec3) -> Option<GateWay> {
        let (graph, knows_goal) = (self.graph, self.mesh.level.chunks.lacking_at(goal).is_none());
        if last_hops.is_empty() {
            return None;
        }
        let to_goal: [f32; LANDMARKS] = std::array::from_fn(|landmark| {
            let by = |&(gate, cost): &(u32, f32)| graph.from_landmarks[gate as usize][landmark] + cost;
            last_hops.iter().map(by).fold(f32::INFINITY, f32::min)
        });
        let may_differ =
            !self.edits.is_empty() || !self.mesh.costs().is_empty() || !self.mesh.level.has_settings_of_chunks();
        // The cost of each gate, and the gate before it.
        let (mut ways, mut queue) = (vec![(f32::INFINITY, NONE); graph.gates.len()], BinaryHeap::new());
        let (mut offers, mut best) = (first_hops, None::<(f32, u32)>);
        let mut parent = NONE;
        loop {
            for (gate, cost) in offers.drain(..) {
                ways[gate as usize] = (cost, parent);
                let estimate = self.estimate(gate, goal, &to_goal, may_differ);
                let key = |rest: f32| Reverse(u64::from((cost + GREED * rest).to_bits()) << 32 | u64::from(gate));
                if let Some(rest) = estimate {
                    queue.push(key(rest));
                }
            }
            let Some(Reverse(key)) = queue.pop() else { break };
            let (estimate, gate) = (f32::from_bits((key >> 32) as u32), key as u32);
            let cost = ways[gate as usize].0;
            if best.is_some_and(|best| best.0 <= estimate) {
                break;
            } else if cost == DONE {
                continue;
            }
            (parent, self.work) = (gate, self.work + GATE_WORK);
            if let Ok(last) = last_hops.binary_search_by_key(&gate, |hop| hop.0) {
                best =
                    best.filter(|best| best.0 <= cost + last_hops[last].1).or(Some((cost + last_hops[last].1, gate)));
            }
            let hops = graph.hops_from(gate).iter().map(|hop| (hop.to, cost + hop.cost()));
            offers.extend(hops.filter(|&(to, cost)| cost < ways[to as usize].0));
            ways[gate as usize].0 = DONE;
            if may_differ || self.remembered > 0 {
                self.check(gate, cost, &mut offers, &ways);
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
        // Four landmarks at a time. One that reaches neither gives no number, which is never the greater.
        let fours = to_goal.chunks_exact(4).zip(from_landmarks.chunks_exact(4));
        let bounds = fours.map(|(goal, gate)| Vec4::from_slice(goal) - Vec4::from_slice(gate));
        let greater = |least: Vec4, bound: Vec4| Vec4::select(bound.cmpgt(least), bound, least);
        let least = bounds.fold(Vec4::splat(straight), greater).max_element();
        let may_be_opened = || may_differ && !self.mesh.level.chunks.lacks(gate.chunk);
        if least.is_finite() { Some(least) } else { may_be_opened().then_some(straight) }
    }

    /// Takes the hops that are shut out of the `offers` from a gate, and adds those that edits have opened.
    fn check(&mut self, gate: u32, cost: f32, offers: &mut Vec<(u32, f32)>, ways: &[(f32, u32)]) {
        let (graph, chunks) = (self.graph, &self.mesh.level.chunks);
        let chunk = graph.gates[gate as usize].chunk;
        offers.retain(|&(to, _)| {
            let both = [chunk, graph.gates[to as usize].chunk];
            if both.iter().any(|&chunk| chunks.lacks(chunk)) {
                return self.shut[..self.remembered].binary_search(&(gate, to)).is_err();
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

    /// Likewise with straight lines for their costs, and by any loaded ground.
    fn gates_in_line(&mut self, spot: Spot, is_backward: bool) -> Vec<(u32, f32)> {
        let (mesh, reach) = (self.mesh, self.mesh.reach_from(spot.polygon));
        let leading = is_backward.then(|| mesh.regions_leading_to(spot.polygon));
        let is_joined = |gate: &Spot| {
            leading.as_ref().map_or_else(|| reach.holds(gate.polygon), |it| it[mesh.region(gate.polygon) as usize])
        };
        let gates = self.graph.gates_of(mesh.chunk_of(spot.polygon, self.graph.chunk_size));
        gates
            .filter_map(|gate| {
                Some((gate, self.spot(gate).filter(is_joined)?.position.xz().distance(spot.position.xz())))
            })
            .collect()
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
