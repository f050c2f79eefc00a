//! Loading and unloading the chunks of a streamed level.

use std::sync::Arc;

use super::{AgentId, World};
use crate::chunk_id::ChunkId;
use crate::chunks::Chunk;
use crate::error::Result;
use crate::level::{Chunks, Level};

impl World {
    /// Puts a chunk into a [streamed](crate::Level::streamed) level. Rays meet it at once. Navmeshes take it in within
    /// the [`Budget`](crate::Budget), and then the agents that wait for it go on.
    pub fn load_chunk(&mut self, chunk: &Chunk) -> Result<()> {
        self.edit_chunks(|level| level.load_chunk(chunk))
    }

    /// Takes a chunk out. The agents in it are kept as they are until it is back: they neither move nor think.
    pub fn unload_chunk(&mut self, id: ChunkId) -> Result<()> {
        self.edit_chunks(|level| level.unload_chunk(id))
    }

    fn edit_chunks(&mut self, edit: impl FnOnce(&mut Level) -> Result<()>) -> Result<()> {
        let mut level = Level::clone(&self.level);
        edit(&mut level)?;
        (self.level, self.is_edited) = (Arc::new(level), true);
        Ok(())
    }

    /// The chunk that an agent waits for, as [`ChunkWanted`](crate::EventKind::ChunkWanted) has told.
    pub fn wanted_chunk(&self, agent: AgentId) -> Result<Option<ChunkId>> {
        self.agent(agent).map(|agent| agent.wanted_chunk())
    }

    pub(super) fn note_chunks(&mut self) {
        // A level that takes the place of a streamed one has to wake those who were parked.
        if self.level.is_streamed() || self.origin.get().is_some_and(|origin| origin.root.is_streamed()) {
            for member in self.members.values_mut() {
                member.agent.note_chunks(member.mesh_key.around(&self.meshes, &self.level));
            }
        }
    }

    /// Those that are loaded, and those that a navmesh or an agent has not let go of yet.
    pub(super) fn chunks_at_hand(&self) -> Chunks {
        let mut chunks = self.level.chunks.clone();
        let of_agents = self.members.iter().filter_map(|(_, member)| member.agent.former_level());
        for level in self.meshes.values().flat_map(|live_mesh| live_mesh.levels()).chain(of_agents) {
            if level.chunks.has_grid_of(&chunks) {
                chunks.loaded.extend(level.chunks.loaded.clone());
            }
        }
        chunks
    }
}
