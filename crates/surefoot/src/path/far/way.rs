//! The way of one traveller over gates, which it walks stretch by stretch as chunks are loaded.
//!
//! It keeps to a way while that holds. What it knows changes as chunks come and go, so searching afresh each time
//! could send it to and fro.

use glam::{Vec3, Vec3Swizzles};

use super::GateSearch;
use crate::chunk_id::ChunkId;
use crate::navmesh::{GateGraph, NavMesh, Spot};
use crate::store::stored;

#[derive(Debug, Clone, Default)]
enum Choice {
    #[default]
    Open,
    /// There is a way on loaded ground, of this cost. One by the index may be better.
    Doubted(f32),
    /// None by the index is better than that on loaded ground.
    Loaded,
    /// `gates` are those that are left, the next last. It is for a goal in this chunk, as that was known or not.
    Gates { gates: Vec<u32>, goal_chunk: ChunkId, knows_goal: bool },
}

stored!(enum Choice { 0 => Open, 1 => Doubted(cost), 2 => Loaded, 3 => Gates { gates, goal_chunk, knows_goal } });

/// What it knows of the ways to its goal within that one's chunk.
#[derive(Debug, Clone, Default)]
enum Approach {
    #[default]
    Unneeded,
    /// It has had to guess. It will learn better once the chunk is loaded, or the same guess would fool it again.
    Guessed,
    /// The gates that lead to this goal, with their costs.
    Known(Vec3, Vec<(u32, f32)>),
}

stored!(enum Approach { 0 => Unneeded, 1 => Guessed, 2 => Known(goal, hops) });

#[derive(Debug, Clone, Default)]
pub(crate) struct FarWay {
    choice: Choice,
    approach: Approach,
    /// The hops that it has found shut.
    shut: Vec<(u32, u32)>,
}

stored!(FarWay { choice, approach, shut });

/// As much of a way as is loaded.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Stretch {
    pub end: Vec3,
    /// The chunk in which the way goes on from there.
    pub next_chunk: ChunkId,
}

stored!(Stretch { end, next_chunk } if |stretch| stretch.end.is_finite());

impl FarWay {
    /// `None` if it should search the loaded ground for the goal itself. Adds its `work`, in polygons.
    pub fn next_stretch(&mut self, mesh: &NavMesh, start: Spot, goal: Vec3, work: &mut u64) -> Option<Stretch> {
        let graph = mesh.gates()?;
        let (is_near, chunk) = (mesh.reaches_on_loaded_ground(start, goal), ChunkId::at(goal.xz(), graph.chunk_size));
        self.learn_approach(mesh, graph, goal, work);
        if let Choice::Gates { gates, goal_chunk, knows_goal } = &mut self.choice {
            let holds = *goal_chunk == chunk && (*knows_goal || mesh.level.chunks.lacks(chunk));
            match holds.then(|| advance(gates, mesh, graph, start)).flatten() {
                None => self.choice = Choice::Open,
                stretch => return stretch,
            }
        }
        let rival = match self.choice {
            Choice::Doubted(cost) if is_near => Some(cost),
            _ if is_near => return None,
            _ => None,
        };
        let mut search = GateSearch::new(mesh, graph, std::mem::take(&mut self.shut));
        let known = if let Approach::Known(_, hops) = &self.approach { Some(&hops[..]) } else { None };
        let way = search.find(start, goal, known).filter(|way| rival.is_none_or(|cost| mesh.outdoes(way, cost)));
        (self.shut, *work) = (search.shut, *work + search.work);
        self.choice = if is_near { Choice::Loaded } else { Choice::Open };
        let mut way = way?;
        way.gates.reverse();
        let stretch = advance(&mut way.gates, mesh, graph, start)?;
        self.choice = Choice::Gates { gates: way.gates, goal_chunk: chunk, knows_goal: way.knows_goal };
        Some(stretch)
    }

    fn learn_approach(&mut self, mesh: &NavMesh, graph: &GateGraph, goal: Vec3, work: &mut u64) {
        if matches!(self.approach, Approach::Known(known, _) if known.distance(goal) > mesh.goal_reach()) {
            self.approach = Approach::Unneeded;
        }
        match (&self.approach, mesh.level.chunks.lacking_at(goal)) {
            (Approach::Unneeded, Some(_)) => self.approach = Approach::Guessed,
            (Approach::Guessed, None) => {
                let mut search = GateSearch::new(mesh, graph, Vec::new());
                self.approach = Approach::Known(goal, search.last_hops(goal));
                *work += search.work;
            }
            _ => {}
        }
    }

    /// A way of `cost` has been found on loaded ground. Returns whether it wants another look.
    pub fn doubts(&mut self, mesh: &NavMesh, [from, to]: [Vec3; 2], cost: f32) -> bool {
        let is_doubted = matches!(self.choice, Choice::Open) && mesh.may_be_outdone(from, to, cost);
        if is_doubted {
            self.choice = Choice::Doubted(cost);
        }
        is_doubted
    }

    /// From the end of its stretch to `goal`, in straight lines from gate to gate.
    pub fn length_beyond(&self, mesh: &NavMesh, goal: Vec3) -> f32 {
        let (Choice::Gates { gates, .. }, Some(graph)) = (&self.choice, mesh.gates()) else { return 0.0 };
        let points = gates.iter().filter_map(|&gate| Some(graph.gates.get(gate as usize)?.position));
        points.fold((0.0, goal), |(length, last), point| (length + last.distance(point), point)).0
    }
}

/// Passes over the `gates` that are loaded, but the last of them. `None` if there is no way to that, or none is left
/// beyond it.
fn advance(gates: &mut Vec<u32>, mesh: &NavMesh, graph: &GateGraph, start: Spot) -> Option<Stretch> {
    let gate = |number: &u32| graph.gates.get(*number as usize);
    let unloaded = gates.iter().rposition(|it| gate(it).is_some_and(|gate| mesh.level.chunks.lacks(gate.chunk)))?;
    gates.truncate(unloaded + 2);
    let (next_chunk, last) = (gate(&gates[unloaded])?.chunk, gate(gates.get(unloaded + 1)?)?);
    let end = mesh.gate_spot(last.position, last.chunk, graph.chunk_size)?;
    mesh.reach_from(start.polygon).holds(end.polygon).then_some(Stretch { end: end.position, next_chunk })
}
