//! Open worlds.

use std::collections::BTreeMap;

use surefoot::{Chunk, ChunkBaker, ChunkIndex, Progress};
use wasm_bindgen::prelude::*;

use super::World;
use crate::js::{Read, Result, ToJs, ts};
use crate::values::BakedChunk;

#[wasm_bindgen]
impl World {
    /// The chunks that the level reaches into.
    #[wasm_bindgen(js_name = chunksToBake, unchecked_return_type = "T.ChunkId[]")]
    pub fn chunks_to_bake(&self, baker: ts::ChunkBaker) -> Result<JsValue> {
        Ok(baker.read::<ChunkBaker>("the baker")?.chunks_of(self.0.level())?.to_js())
    }

    /// All that touches this box bears on a chunk, and nothing else does.
    #[wasm_bindgen(js_name = chunkReach, unchecked_return_type = "T.Bounds")]
    pub fn chunk_reach(&self, baker: ts::ChunkBaker, chunk: ts::ChunkId) -> Result<JsValue> {
        Ok(baker.read::<ChunkBaker>("the baker")?.reach(self.0.level(), chunk.read("the chunk")?)?.to_js())
    }

    /// The contents of a chunk's file. The level may be the whole world's, or only what is in the chunk's reach. One
    /// with machines is refused.
    #[wasm_bindgen(js_name = bakeChunk)]
    pub fn bake_chunk(&self, baker: ts::ChunkBaker, chunk: ts::ChunkId) -> Result<Vec<u8>> {
        Ok(baker.read::<ChunkBaker>("the baker")?.bake(self.0.level(), chunk.read("the chunk")?)?)
    }

    /// Whether `bytes` are what `bakeChunk` would give. It takes a small part of a bake's time.
    #[wasm_bindgen(js_name = isChunkCurrent)]
    pub fn is_chunk_current(&self, baker: ts::ChunkBaker, chunk: ts::ChunkId, bytes: ts::Bytes) -> Result<bool> {
        Ok(baker.read::<ChunkBaker>("the baker")?.is_current(
            self.0.level(),
            chunk.read("the chunk")?,
            &bytes.read_bytes("bytes")?,
        )?)
    }

    /// Puts a chunk into a streamed world. Returns true if its bytes come from a release that bakes differently.
    #[wasm_bindgen(js_name = loadChunk)]
    pub fn load_chunk(&mut self, chunk: ts::ChunkId, bytes: ts::Bytes) -> Result<bool> {
        let chunk = Chunk::from_bytes(chunk.read("the chunk")?, &bytes.read_bytes("bytes")?)?;
        Ok(self.0.load_chunk(&chunk).map(|()| chunk.needs_bake())?)
    }

    /// Takes a chunk out. The agents in it are kept as they are until it is back.
    #[wasm_bindgen(js_name = unloadChunk)]
    pub fn unload_chunk(&mut self, chunk: ts::ChunkId) -> Result<()> {
        Ok(self.0.unload_chunk(chunk.read("the chunk")?)?)
    }

    /// All the chunks that a streamed world has.
    #[wasm_bindgen(unchecked_return_type = "T.ChunkId[]")]
    pub fn chunks(&self) -> Result<JsValue> {
        Ok(Vec::from_iter(self.index()?.chunks()).to_js())
    }

    /// Those that are loaded.
    #[wasm_bindgen(js_name = loadedChunks, unchecked_return_type = "T.ChunkId[]")]
    pub fn loaded_chunks(&self) -> Result<JsValue> {
        Ok(Vec::from_iter(self.0.level().loaded_chunks()).to_js())
    }

    /// The bodies that the chunks were baked for, to add.
    #[wasm_bindgen(js_name = chunkBodies, unchecked_return_type = "T.Body[]")]
    pub fn chunk_bodies(&self) -> Result<JsValue> {
        Ok(self.index()?.bodies().to_vec().to_js())
    }

    /// The chunk that `point` lies in, if the world has one there.
    #[wasm_bindgen(js_name = chunkAt, unchecked_return_type = "T.ChunkId | null")]
    pub fn chunk_at(&self, point: ts::Point) -> Result<JsValue> {
        Ok(self.index()?.chunk_at(point.read("point")?).to_js())
    }

    /// Where a chunk lies. The box has no top or bottom to speak of.
    #[wasm_bindgen(js_name = chunkBounds, unchecked_return_type = "T.Bounds")]
    pub fn chunk_bounds(&self, chunk: ts::ChunkId) -> Result<JsValue> {
        Ok(self.index()?.bounds_of(chunk.read("the chunk")?).to_js())
    }

    /// The chunk that an agent waits for.
    #[wasm_bindgen(js_name = wantedChunk, unchecked_return_type = "T.ChunkId | null")]
    pub fn wanted_chunk(&self, agent: ts::AgentId) -> Result<JsValue> {
        Ok(self.0.wanted_chunk(agent.id()?)?.to_js())
    }

    /// A way in outline, whether or not the ground between is loaded. The chunk of `from` must be.
    #[wasm_bindgen(js_name = longPath, unchecked_return_type = "T.LongPath")]
    pub fn long_path(&self, body: ts::BodyId, from: ts::Point, to: ts::Point) -> Result<JsValue> {
        Ok(self.navmesh(&body)?.long_path(from.read("from")?, to.read("to")?)?.to_js())
    }
}

impl World {
    fn index(&self) -> Result<&ChunkIndex> {
        self.1.as_ref().ok_or_else(|| JsValue::from(JsError::new("the world is not streamed")).into())
    }
}

/// The contents of the index of all a world's chunks. An `earlier` one spares the work for those that have not changed.
#[wasm_bindgen(js_name = makeChunkIndex)]
pub fn make_chunk_index(files: ts::ChunkFiles, earlier: Option<ts::Bytes>) -> Result<Vec<u8>> {
    let files =
        BTreeMap::from_iter(files.read::<Vec<_>>("the files")?.into_iter().map(|BakedChunk(id, bytes)| (id, bytes)));
    let (chunks, earlier) =
        (Vec::from_iter(files.keys().copied()), earlier.map(|it| it.read_bytes("earlier")).transpose()?);
    Ok(ChunkIndex::make(&chunks, |id| files.get(&id).cloned(), earlier.as_deref(), &Progress::default())?)
}

/// Keeps the chunks round chosen agents or markers loaded, and no others. You do the fetching.
#[wasm_bindgen]
pub struct ChunkLoader(surefoot::ChunkLoader);

#[wasm_bindgen]
impl ChunkLoader {
    /// It keeps all chunks that come within `radius` of anyone that it follows.
    #[wasm_bindgen(constructor)]
    pub fn new(radius: ts::Number) -> Result<Self> {
        Ok(Self(surefoot::ChunkLoader::new(radius.read("radius")?)?))
    }

    /// Adds an agent or a marker. One that leaves the world is forgotten.
    pub fn follow(&mut self, agent: ts::AgentId) -> Result<()> {
        agent.id().map(|agent| self.0.follow(agent))
    }

    /// Stops keeping chunks loaded for one.
    pub fn forget(&mut self, agent: ts::AgentId) -> Result<()> {
        agent.id().map(|agent| self.0.forget(agent))
    }

    /// Unloads the chunks that nobody needs, and gives those to load, the nearest first. It names each until it is
    /// loaded.
    #[wasm_bindgen(unchecked_return_type = "T.ChunkId[]")]
    pub fn update(&mut self, world: &mut World) -> Result<JsValue> {
        Ok(self.0.update(&mut world.0)?.to_js())
    }
}
