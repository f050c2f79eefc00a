//! Chooses the chunks that are to be loaded.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;

use super::{AgentId, World};
use crate::chunk_id::ChunkId;
use crate::error::{Result, check_range};
use crate::geometry::Bounds;

/// In chunks: one is unloaded only this much further away than it is loaded, so that walking along a seam does not load
/// the same one again and again.
const LEEWAY: f32 = 0.25;
/// In metres.
const WIDEST: f32 = 10_000.0;

/// Keeps the chunks round chosen agents or markers loaded, and no others. The host does the reading.
#[derive(Debug, Clone)]
pub struct ChunkLoader {
    radius: f32,
    /// Each with the chunk that it has last waited for. Beyond a long link, that lies far from it.
    followed: BTreeMap<AgentId, Option<ChunkId>>,
}

impl ChunkLoader {
    /// It keeps all chunks that come within `radius` metres of anyone that it follows, which is at most 10 km.
    pub fn new(radius: f32) -> Result<Self> {
        check_range("radius", radius, 0.0, WIDEST).map(|()| Self { radius, followed: BTreeMap::new() })
    }

    /// Adds an agent or a marker. One that leaves the world is forgotten.
    pub fn follow(&mut self, agent: AgentId) {
        self.followed.entry(agent).or_default();
    }

    /// Stops keeping chunks loaded for one.
    pub fn forget(&mut self, agent: AgentId) {
        self.followed.remove(&agent);
    }

    /// Unloads the chunks that nobody needs, and gives those that the host should [load](World::load_chunk), the
    /// nearest first. It names each again in every call until it is loaded, so the host may take its time.
    pub fn update(&mut self, world: &mut World) -> Result<Vec<ChunkId>> {
        let Some(size) = world.level.chunks.grid.as_ref().map(|grid| grid.size) else { return Ok(Vec::new()) };
        self.followed.retain(|&agent, _| world.position_of(agent).is_ok());
        let (mut kept, mut needed) = (BTreeSet::new(), Vec::new());
        for (&agent, awaited) in &mut self.followed {
            let (position, reach) = (world.position_of(agent)?, self.radius + LEEWAY * size as f32);
            let wanted = world.wanted_chunk(agent).ok().flatten();
            *awaited = wanted.or(awaited.filter(|chunk| chunk.distance(size, position) > 0.0));
            let around = ChunkId::all_in(&Bounds::around([position]).grown(Vec3::splat(reach)), size);
            for (distance, id) in around.map(|id| (id.distance(size, position), id)).chain(awaited.map(|id| (0.0, id)))
            {
                kept.extend((distance <= reach).then_some(id));
                needed.extend(
                    (distance <= self.radius && world.level.chunks.lacks(id)).then_some((distance.to_bits(), id)),
                );
            }
        }
        let spare = Vec::from_iter(world.level.loaded_chunks().filter(|id| !kept.contains(id)));
        spare.into_iter().try_for_each(|id| world.unload_chunk(id))?;
        needed.sort_unstable();
        let mut named = BTreeSet::new();
        Ok(needed.into_iter().map(|(_, id)| id).filter(|&id| named.insert(id)).collect())
    }
}
