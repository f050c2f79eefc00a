//! The index of an open world for one body: gates, which are the places where a way passes from chunk to chunk, and
//! what it costs to get from each to those near it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::Range;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{NavMesh, Spot};
use crate::chunk_id::ChunkId;
use crate::error::is_near_bounds;
use crate::geometry::{Bounds, DisjointSets, flat};
use crate::parallel;
use crate::store::{record, stored};

/// In metres: the most seam that one gate stands for.
pub(crate) const GATE_SPACING: f32 = 32.0;
/// Costs are stored in whole multiples of this.
const COST_UNIT: f32 = 1.0 / 16.0;
/// How many gates know their cost to all others. A multiple of four, since estimates take four at a time.
pub(crate) const LANDMARKS: usize = 16;

/// The way from one gate to another.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Hop {
    pub to: u32,
    units: u32,
}

stored!(fixed Hop { to, units });

impl Hop {
    pub fn new(to: u32, cost: f32) -> Self {
        Self { to, units: (cost / COST_UNIT).ceil() as u32 }
    }

    #[inline]
    pub fn cost(self) -> f32 {
        self.units as f32 * COST_UNIT
    }
}

/// Roughly where the ground of a chunk lies that is reached from the same gates.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Destination {
    /// Numbered within the chunk.
    pub gates: Vec<u32>,
    /// A bit for each cell of the chunk that it touches, in rows along X.
    cells: [u16; Self::SIDE],
    lowest: f32,
}

record!(Destination { 1 => gates, 2 => cells, 3 => lowest });

impl Destination {
    /// In cells.
    const SIDE: usize = u16::BITS as usize;

    pub fn new(gates: Vec<u32>) -> Self {
        Self { gates, cells: [0; Self::SIDE], lowest: f32::INFINITY }
    }

    /// The rows that `bounds` touches in the chunk of `column`, and the bits in each.
    fn cells_of(bounds: &Bounds, column: &Bounds) -> (Range<usize>, u16) {
        let share = |corner: Vec3| (corner - column.min).xz() / (column.max - column.min).xz();
        let cell =
            |corner: Vec3| (share(corner) * Self::SIDE as f32).clamp(Vec2::ZERO, Vec2::splat(Self::SIDE as f32 - 1.0));
        let [low, high] = [bounds.min, bounds.max].map(|corner| cell(corner).as_uvec2());
        (low.y as usize..high.y as usize + 1, (low.x..=high.x).fold(0, |bits, x| bits | 1 << x))
    }

    pub fn add(&mut self, ground: &Bounds, column: &Bounds) {
        let (rows, bits) = Self::cells_of(ground, column);
        self.cells[rows].iter_mut().for_each(|row| *row |= bits);
        self.lowest = self.lowest.min(ground.min.y);
    }

    /// Whether any of it may lie in or under `bounds`.
    pub fn may_touch(&self, bounds: &Bounds, column: &Bounds) -> bool {
        let (rows, bits) = Self::cells_of(bounds, column);
        self.lowest <= bounds.max.y && self.cells[rows].iter().any(|row| row & bits != 0)
    }
}

/// The gates of one chunk.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Section {
    /// A hash of all that it was worked out from.
    pub digest: u64,
    pub gates: Vec<Vec3>,
    /// For each gate: to the others, numbered within the chunk, by ways that stay in it.
    pub hops: Vec<Vec<Hop>>,
    pub destinations: Vec<Destination>,
}

record!(Section { 1 => digest, 2 => gates, 3 => hops, 4 => destinations } if |section| {
    let hops = section.hops.iter().flatten().map(|hop| &hop.to);
    let mut numbers = hops.chain(section.destinations.iter().flat_map(|destination| &destination.gates));
    section.hops.len() == section.gates.len()
        && section.gates.iter().all(|&gate| is_near_bounds(gate))
        && numbers.all(|&gate| (gate as usize) < section.gates.len())
});

/// The index as it is stored.
#[derive(Debug, Default)]
pub(crate) struct StoredGates {
    pub sections: BTreeMap<ChunkId, Section>,
    /// From chunk to chunk, by the gate that each starts at. Gates are numbered through all sections.
    pub crossings: Vec<(u32, Hop)>,
}

record!(StoredGates { 1 => sections, 2 => crossings } if |stored| {
    let count: usize = stored.sections.values().map(|section| section.gates.len()).sum();
    stored.crossings.iter().all(|(from, hop)| (*from.max(&hop.to) as usize) < count)
});

#[derive(Debug, Clone, Copy)]
pub(crate) struct Gate {
    pub position: Vec3,
    pub chunk: ChunkId,
    first_hop: u32,
}

#[derive(Debug)]
pub(crate) struct GateGraph {
    pub chunk_size: u32,
    pub gates: Vec<Gate>,
    hops: Vec<Hop>,
    sections: BTreeMap<ChunkId, (Range<u32>, Vec<Destination>)>,
    /// For each gate, the cost of getting there from each landmark.
    pub from_landmarks: Vec<[f32; LANDMARKS]>,
}

impl GateGraph {
    pub fn new(StoredGates { sections, mut crossings }: StoredGates, chunk_size: u32) -> Self {
        let (gates, hops, from_landmarks) = (Vec::new(), Vec::new(), Vec::new());
        let mut graph = Self { chunk_size, gates, hops, sections: BTreeMap::new(), from_landmarks };
        crossings.sort_by_key(|crossing| crossing.0);
        let mut crossings = crossings.into_iter().peekable();
        for (chunk, section) in sections {
            let first = graph.gates.len() as u32;
            for (position, hops) in section.gates.into_iter().zip(section.hops) {
                let gate = graph.gates.len() as u32;
                graph.gates.push(Gate { position, chunk, first_hop: graph.hops.len() as u32 });
                graph.hops.extend(hops.into_iter().map(|hop| Hop { to: first + hop.to, ..hop }));
                graph.hops.extend(std::iter::from_fn(|| crossings.next_if(|it| it.0 == gate).map(|it| it.1)));
            }
            graph.sections.insert(chunk, (first..graph.gates.len() as u32, section.destinations));
        }
        graph.hops.shrink_to_fit();
        graph.from_landmarks = graph.measure_landmarks();
        graph
    }

    #[inline]
    pub fn hops_from(&self, gate: u32) -> &[Hop] {
        let end = self.gates.get(gate as usize + 1).map_or(self.hops.len(), |next| next.first_hop as usize);
        &self.hops[self.gates[gate as usize].first_hop as usize..end]
    }

    pub fn gates_of(&self, chunk: ChunkId) -> Range<u32> {
        self.sections.get(&chunk).map_or(0..0, |section| section.0.clone())
    }

    pub fn destinations_of(&self, chunk: ChunkId) -> &[Destination] {
        self.sections.get(&chunk).map_or(&[], |section| &section.1)
    }

    /// Landmarks stand round the rim of the largest part of the world, each at the gate that is furthest in one
    /// direction.
    fn measure_landmarks(&self) -> Vec<[f32; LANDMARKS]> {
        let mut parts = DisjointSets::new(self.gates.len());
        for gate in 0..self.gates.len() as u32 {
            // A gate from which there is no way back would tell little.
            let leads_back = |hop: &&Hop| self.hops_from(hop.to).iter().any(|back| back.to == gate);
            self.hops_from(gate).iter().filter(leads_back).for_each(|hop| parts.join(gate, hop.to));
        }
        let (parts, count) = parts.into_labels();
        let mut sizes = vec![0_u32; count];
        parts.iter().for_each(|&part| sizes[part as usize] += 1);
        let Some(largest) = (0..count as u32).max_by_key(|&part| sizes[part as usize]) else { return Vec::new() };
        let costs = parallel::map(&Vec::from_iter(0..LANDMARKS), |(), &landmark| {
            let heading = flat::heading(360.0 * landmark as f32 / LANDMARKS as f32);
            let along = |gate: &usize| self.gates[*gate].position.xz().dot(heading);
            let members = (0..self.gates.len()).filter(|&gate| parts[gate] == largest);
            self.costs_from(members.max_by(|a, b| along(a).total_cmp(&along(b))).unwrap_or(0))
        });
        (0..self.gates.len()).map(|gate| std::array::from_fn(|landmark| costs[landmark][gate])).collect()
    }

    fn costs_from(&self, start: usize) -> Vec<f32> {
        let (mut costs, mut queue) =
            (vec![f32::INFINITY; self.gates.len()], BinaryHeap::from([Reverse((0, start as u32))]));
        costs[start] = 0.0;
        while let Some(Reverse((bits, gate))) = queue.pop() {
            let cost = f32::from_bits(bits);
            if cost > costs[gate as usize] {
                continue;
            }
            for hop in self.hops_from(gate) {
                if cost + hop.cost() < costs[hop.to as usize] {
                    costs[hop.to as usize] = cost + hop.cost();
                    queue.push(Reverse(((cost + hop.cost()).to_bits(), hop.to)));
                }
            }
        }
        costs
    }
}

impl NavMesh {
    /// The ground of a gate at `point`, in a chunk that is loaded. If an edit has taken that, it is the nearest at
    /// about that height: the gate stands for a long stretch of seam.
    pub(crate) fn gate_spot(&self, point: Vec3, chunk: ChunkId, size: u32) -> Option<Spot> {
        /// In metres.
        const ROUNDING: f32 = 0.01;
        self.nearest(point, ROUNDING, |id| self.chunk_of(id, size) == chunk).or_else(|| {
            self.nearest(point, GATE_SPACING / 2.0, |id| {
                self.chunk_of(id, size) == chunk && {
                    let offset = self.nearest_in(id, point.xz()).position - point;
                    offset.y.abs() <= self.metrics.step + offset.xz().length()
                }
            })
        })
    }
}
