//! Works out one chunk's section of the index: what leads where between its gates, and from them to its ground.

use std::collections::BTreeMap;

use glam::Vec3;

use crate::chunk_id::ChunkId;
use crate::navmesh::{Destination, Hop, NavMesh, Section, Spot};
use crate::path::Spread;

/// A hop is left out if two shorter ones cost at most this many times as much.
const NEEDLESS: f32 = 1.003;

/// `mesh` has this chunk alone. A gate that is on no ground gets no hops.
pub(super) fn measure(mesh: &NavMesh, chunk: ChunkId, size: u32, gates: &[Vec3], digest: u64) -> Section {
    let (spots, mut spread) = (Vec::from_iter(gates.iter().map(|&gate| mesh.locate(gate))), Spread::default());
    let costs = Vec::from_iter(spots.iter().map(|spot| match spot {
        Some(spot) => spread.costs(mesh, size, *spot, false, &spots),
        None => vec![f32::INFINITY; gates.len()],
    }));
    let hops_from = |from: usize| {
        let is_needless = |to: usize| {
            let direct = costs[from][to];
            let mut halves = (0..gates.len()).map(|via| (costs[from][via], costs[via][to]));
            halves.any(|(first, second)| first.max(second) < direct && first + second <= NEEDLESS * direct)
        };
        let others = (0..gates.len()).filter(|&to| to != from && costs[from][to].is_finite() && !is_needless(to));
        others.map(|to| Hop::new(to as u32, costs[from][to])).collect()
    };
    Section {
        digest,
        gates: gates.iter().zip(&spots).map(|(&gate, spot)| spot.map_or(gate, |spot| spot.position)).collect(),
        hops: (0..gates.len()).map(hops_from).collect(),
        destinations: destinations(mesh, chunk, size, &spots),
    }
}

fn destinations(mesh: &NavMesh, chunk: ChunkId, size: u32, gates: &[Option<Spot>]) -> Vec<Destination> {
    let reaches =
        Vec::from_iter((0..).zip(gates).filter_map(|(gate, &spot)| Some((gate, mesh.reach_from(spot?.polygon)))));
    let (mut gates_of_region, mut found) = (BTreeMap::new(), BTreeMap::new());
    for id in mesh.polygon_ids() {
        let leading = || Vec::from_iter(reaches.iter().filter(|(_, reach)| reach.holds(id)).map(|&(gate, _)| gate));
        let gates: &Vec<u32> = gates_of_region.entry(mesh.region(id)).or_insert_with(leading);
        if !gates.is_empty() {
            let destination = found.entry(gates.clone()).or_insert_with(|| Destination::new(gates.clone()));
            destination.add(&mesh.polygon(id).bounds, &chunk.column(size, 0.0));
        }
    }
    found.into_values().collect()
}
