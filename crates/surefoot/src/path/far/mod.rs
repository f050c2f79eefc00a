//! Ways over ground that is not loaded.

mod search;
mod spread;
mod way;

use glam::{Vec3, Vec3Swizzles};

use search::{GateSearch, GateWay};
pub(crate) use spread::Spread;
pub(crate) use way::{FarWay, Stretch};

use super::{Path, PathOptions, Plan};
use crate::chunk_id::ChunkId;
use crate::error::{ChunkFault, Result, check_point};
use crate::geometry::Bounds;
use crate::navmesh::{NavMesh, Spot};

/// A way over ground that is not loaded is taken in place of one that is, if it costs less than this share of that.
const WORTHWHILE_SHARE: f32 = 0.97;

/// Whether a [`LongPath`] gets there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reachability {
    /// It does.
    Yes,
    /// The index has a way, but the goal's chunk is not loaded, or an edit or a cost may shut the way in another that
    /// is not. Loading those settles it.
    Likely,
    /// Neither the index nor the loaded ground has a way.
    No,
}

/// A way through an open world, in outline. See [`NavMesh::long_path`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct LongPath {
    /// Whether it gets there. With `No`, the rest is empty.
    pub reachability: Reachability,
    /// In metres seen from above, times the costs of the ground and the links.
    pub cost: f32,
    /// The start, points on the way, and the goal. They are far apart, and the way between two need not be straight.
    pub points: Vec<Vec3>,
    /// Those that the points lie in, in their order.
    pub chunks: Vec<ChunkId>,
}

impl NavMesh {
    /// The way from `from` to `to` in a [streamed](crate::Level::streamed) level, whether or not the ground between is
    /// loaded. The chunk of `from` must be. All other queries know only the loaded ground.
    pub fn long_path(&self, from: Vec3, to: Vec3) -> Result<LongPath> {
        const NONE: LongPath =
            LongPath { reachability: Reachability::No, cost: 0.0, points: Vec::new(), chunks: Vec::new() };
        check_point("from", from)?;
        check_point("to", to)?;
        if let Some(chunk) = self.level.chunks.lacking_at(from) {
            return Err(ChunkFault::NotLoaded.of(chunk));
        }
        let Some(start) = self.locate(from) else { return Ok(NONE) };
        let near = self.reaches_on_loaded_ground(start, to).then(|| self.plan(start, to, false));
        let graph = self.gates().filter(|_| near.as_ref().is_none_or(|near| self.may_be_outdone(from, to, near.cost)));
        let far = graph.and_then(|graph| {
            let mut search = GateSearch::new(self, graph, Vec::new());
            let way = search
                .find(start, to, None)
                .filter(|way| near.as_ref().is_none_or(|near| self.outdoes(way, near.cost)))?;
            let gates = || way.gates.iter().map(|&gate| graph.gates[gate as usize]);
            let mut chunks = Vec::from_iter(gates().map(|gate| gate.chunk));
            chunks.dedup();
            let is_sure =
                way.knows_goal && !chunks.iter().any(|&id| self.level.chunks.lacks(id) && search.is_altered(id));
            let end = self.locate(to).filter(|_| way.knows_goal).map_or(to, |end| end.position);
            let mut points =
                Vec::from_iter([start.position].into_iter().chain(gates().map(|gate| gate.position)).chain([end]));
            points.dedup();
            let reachability = if is_sure { Reachability::Yes } else { Reachability::Likely };
            Some(LongPath { reachability, cost: way.cost, points, chunks })
        });
        let outline = |near: Plan| {
            let waypoints = Path::along(self, &near, &PathOptions::default()).waypoints;
            let points = Vec::from_iter(waypoints.iter().map(|waypoint| waypoint.position));
            let sizes = self.level.chunks.grid.iter().map(|grid| grid.size);
            let mut chunks =
                Vec::from_iter(sizes.flat_map(|size| points.iter().map(move |point| ChunkId::at(point.xz(), size))));
            chunks.dedup();
            LongPath { reachability: Reachability::Yes, cost: near.cost, points, chunks }
        };
        Ok(far.or_else(|| near.map(outline)).unwrap_or(NONE))
    }

    fn reaches_on_loaded_ground(&self, start: Spot, goal: Vec3) -> bool {
        self.level.chunks.lacking_at(goal).is_none()
            && self.locate(goal).is_some_and(|end| self.reach_from(start.polygon).holds(end.polygon))
    }

    /// Whether a way by a chunk that is not loaded could be worth taking in place of one of `cost`.
    fn may_be_outdone(&self, from: Vec3, to: Vec3, cost: f32) -> bool {
        /// In chunks. It looks no further, or a very dear way would have it look at a whole world.
        const FURTHEST: f32 = 16.0;
        let Some(size) = self.level.chunks.grid.as_ref().map(|grid| grid.size) else { return false };
        let around = Bounds::around([from.midpoint(to)]).grown(Vec3::splat((cost / 2.0).min(FURTHEST * size as f32)));
        ChunkId::all_in(&around, size).any(|id| {
            id.distance(size, from) + id.distance(size, to) < WORTHWHILE_SHARE * cost && self.level.chunks.lacks(id)
        })
    }

    fn outdoes(&self, way: &GateWay, cost: f32) -> bool {
        let is_unloaded =
            |&gate: &u32| self.gates().is_some_and(|it| self.level.chunks.lacks(it.gates[gate as usize].chunk));
        way.cost < WORTHWHILE_SHARE * cost && way.gates.iter().any(is_unloaded)
    }
}
