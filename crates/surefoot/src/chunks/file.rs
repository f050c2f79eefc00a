//! A chunk's file. Every release reads its header and its geometry; the rest is good for one revision of the bake.

use std::sync::Arc;

use super::crossings::Crossings;
use crate::bake::BAKE_REVISION;
use crate::body::Body;
use crate::chunk_id::ChunkId;
use crate::error::{ChunkFault, Result, is_near_bounds};
use crate::level::{Excerpt, Level, LoadedChunk};
use crate::navmesh::{ByBody, ChunkTile, NavMesh, Square};
use crate::store::{Format, Read, Reader, record, require};

/// In metres.
pub(super) const SMALLEST: u32 = 16;

pub(super) fn is_chunk_size(size: u32) -> bool {
    size.is_power_of_two() && (SMALLEST..=Square::LARGEST as u32).contains(&size)
}

/// Whether it lies where a level can.
pub(super) fn is_in_range(id: ChunkId, size: u32) -> bool {
    id.column(size, 0.0).footprint().into_iter().all(is_near_bounds)
}

/// What all the chunks of a world have in common.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Recipe {
    pub size: u32,
    pub gravity: f32,
    pub auto_links: bool,
    pub bodies: Vec<Body>,
}

record!(Recipe { 1 => size, 2 => gravity, 3 => auto_links, 4 => bodies } if |recipe| {
    is_chunk_size(recipe.size) && Level::new().set_gravity(recipe.gravity).is_ok()
});

#[derive(Debug, PartialEq)]
pub(super) struct Header {
    pub id: ChunkId,
    pub recipe: Recipe,
    /// Of all that it was baked from.
    pub digest: u64,
    pub bake_revision: u32,
}

record!(Header { 1 => id, 2 => recipe, 3 => digest, 4 => bake_revision } if |header| {
    is_in_range(header.id, header.recipe.size)
});

/// The last two have an entry for each body.
pub(super) fn write(header: &Header, kept: &Excerpt, crossings: &[Crossings], tiles: &[Vec<ChunkTile>]) -> Vec<u8> {
    Format::CHUNK.seal(0, |writer| {
        writer.durable(|writer| writer.put(header));
        writer.durable(|writer| writer.put(kept));
        writer.put_all(crossings.iter());
        writer.put_all(tiles.iter());
    })
}

pub(super) struct Opened<'a> {
    pub header: Header,
    excerpt: &'a [u8],
    /// At the crossings.
    rest: Reader<'a>,
}

pub(super) fn open(id: ChunkId, bytes: &[u8]) -> Result<Opened<'_>> {
    let read = || {
        let envelope = Format::CHUNK.open(bytes)?;
        require(envelope.rest.is_empty())?;
        let mut rest = Reader::new(envelope.contents);
        let header: Header = Reader::durable(rest.take_durable()?, None).take()?;
        Ok(Opened { header, excerpt: rest.take_durable()?, rest })
    };
    match read() {
        Ok(opened) if opened.header.id == id => Ok(opened),
        Ok(opened) => Err(ChunkFault::Other(opened.header.id).of(id)),
        Err(refusal) => Err(ChunkFault::Unreadable(refusal).of(id)),
    }
}

impl Opened<'_> {
    /// For each body. Only for the present revision of the bake.
    pub fn take_crossings(&mut self) -> Read<Vec<Crossings>> {
        let crossings: Vec<Crossings> = self.rest.take()?;
        require(crossings.len() == self.header.recipe.bodies.len()).map(|()| crossings)
    }

    fn take_tiles(&mut self) -> Read<ByBody<Vec<ChunkTile>>> {
        self.take_crossings()?;
        let (mut tiles, Header { id, recipe, .. }): (Vec<Vec<ChunkTile>>, _) = (self.rest.take()?, &self.header);
        self.rest.finish()?;
        for own in &mut tiles {
            require(own.is_sorted_by(|a, b| a.tile.square < b.tile.square))?;
            for ChunkTile { tile, .. } in own {
                let fits = (1..=NavMesh::largest_chunk_tile(recipe.size)).contains(&tile.square.size);
                require(fits && ChunkId::at(tile.square.low(), recipe.size) == *id && tile.borders.is_empty())?;
                tile.is_from_chunk = true;
            }
        }
        Ok(recipe.bodies.iter().cloned().zip(tiles).collect())
    }
}

/// One chunk of an open world, ready to be [loaded](crate::World::load_chunk). Clones share their contents.
#[derive(Debug, Clone)]
pub struct Chunk {
    id: ChunkId,
    digest: u64,
    needs_bake: bool,
    pub(super) contents: Arc<LoadedChunk>,
}

impl Chunk {
    /// Reads what [`ChunkBaker::bake`](crate::ChunkBaker::bake) gave for chunk `id`. This is the slow part of loading,
    /// and any thread may do it. Every later release reads the bytes, on any platform.
    pub fn from_bytes(id: ChunkId, bytes: &[u8]) -> Result<Self> {
        let mut opened = open(id, bytes)?;
        let needs_bake = opened.header.bake_revision != BAKE_REVISION;
        let mut read = || {
            let excerpt: Excerpt = Reader::durable(opened.excerpt, None).take()?;
            let tiles = if needs_bake { Vec::new() } else { opened.take_tiles()? };
            Ok(Arc::new(LoadedChunk { scenery: excerpt.into(), baked: Arc::new(tiles) }))
        };
        let contents = read().map_err(|refusal| ChunkFault::Unreadable(refusal).of(id))?;
        Ok(Self { id, digest: opened.header.digest, needs_bake, contents })
    }

    /// Which it is.
    pub fn id(&self) -> ChunkId {
        self.id
    }

    /// Whether it comes from a release that bakes differently. It is then baked from its geometry after it is loaded,
    /// as an edit is. Bake the world again to make loading quick.
    pub fn needs_bake(&self) -> bool {
        self.needs_bake
    }
}

impl Level {
    /// Puts a chunk into a [streamed](Self::streamed) level. One that is loaded already stays as it is.
    pub fn load_chunk(&mut self, chunk: &Chunk) -> Result<()> {
        if self.chunks.grid.as_ref().and_then(|grid| grid.digests.get(&chunk.id)) != Some(&chunk.digest) {
            return Err(ChunkFault::Stale.of(chunk.id));
        }
        if self.chunks.lacks(chunk.id) {
            self.change_chunks(|chunks| drop(chunks.loaded.insert(chunk.id, Arc::clone(&chunk.contents))));
        }
        Ok(())
    }
}
