//! A folder of baked chunks: `X_Z.chunk` for each, and `chunks.index`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use surefoot::ChunkId;

use crate::navmesh_file;

const EXTENSION: &str = "chunk";

pub struct ChunkFolder(PathBuf);

impl ChunkFolder {
    pub fn create(path: &Path) -> Result<Self> {
        std::fs::create_dir_all(path).with_context(|| format!("{} cannot be a folder of chunks", path.display()))?;
        Ok(Self(path.to_owned()))
    }

    pub fn chunk_file(&self, id: ChunkId) -> PathBuf {
        self.0.join(format!("{id}.{EXTENSION}"))
    }

    pub fn index_file(&self) -> PathBuf {
        self.0.join("chunks.index")
    }

    /// `None` if it is not there, or cannot be read.
    pub fn read(&self, id: ChunkId) -> Option<Vec<u8>> {
        navmesh_file::read(&self.chunk_file(id)).ok()
    }

    /// Deletes the files of chunks other than these, and gives their number. It leaves all else alone.
    pub fn keep_only(&self, ids: &[ChunkId]) -> Result<usize> {
        let (wanted, mut count) = (BTreeSet::from_iter(ids), 0);
        for entry in std::fs::read_dir(&self.0).with_context(|| self.0.display().to_string())? {
            let file = entry?.path();
            let id = || {
                let (x, z) = file.file_stem()?.to_str()?.split_once('_')?;
                Some(ChunkId { x: x.parse().ok()?, z: z.parse().ok()? }).filter(|&id| self.chunk_file(id) == file)
            };
            let is_chunk = |id| self.read(id).is_some_and(|bytes| surefoot::Chunk::from_bytes(id, &bytes).is_ok());
            if id().is_some_and(|id| !wanted.contains(&id) && is_chunk(id)) {
                std::fs::remove_file(&file).with_context(|| file.display().to_string())?;
                count += 1;
            }
        }
        Ok(count)
    }
}
