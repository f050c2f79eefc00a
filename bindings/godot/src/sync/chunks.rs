//! An open world, from the folder that `surefoot bake --chunk-size` writes.

use godot::classes::FileAccess;
use godot::prelude::*;
use surefoot::{AgentId, Chunk, ChunkId, ChunkIndex, ChunkLoader, Level, Result, World};

pub struct Streamer {
    folder: GString,
    loader: ChunkLoader,
    /// Each is reported once, and not read again.
    refused: Vec<ChunkId>,
}

impl Streamer {
    pub fn open(index_file: &GString, radius: f32) -> Result<(Self, Level)> {
        let index = ChunkIndex::from_bytes(FileAccess::get_file_as_bytes(index_file).as_slice())?;
        let streamer =
            Self { folder: index_file.get_base_dir(), loader: ChunkLoader::new(radius)?, refused: Vec::new() };
        Ok((streamer, Level::streamed(&index)))
    }

    /// Reads one chunk at most. Each agent comes with whether chunks are loaded round it.
    pub fn update(&mut self, world: &mut World, agents: impl Iterator<Item = (AgentId, bool)>) -> Result<()> {
        for (agent, loads_chunks) in agents {
            if loads_chunks { self.loader.follow(agent) } else { self.loader.forget(agent) }
        }
        let Some(id) = self.loader.update(world)?.into_iter().find(|id| !self.refused.contains(id)) else {
            return Ok(());
        };
        let bytes = FileAccess::get_file_as_bytes(&self.folder.path_join(&format!("{id}.chunk")));
        Chunk::from_bytes(id, bytes.as_slice())
            .and_then(|chunk| world.load_chunk(&chunk))
            .inspect_err(|_| self.refused.push(id))
    }
}
