//! Baking an open world in chunks.

use std::collections::BTreeMap;
use std::mem::MaybeUninit;

use surefoot::{ChunkBaker, ChunkId, ChunkIndex, Progress};

use super::bodies::{SurefootBody, read_body};
use super::saving::SurefootBytes;
use crate::boundary::*;

/// How an open world is baked. The level of the world that a call takes may be all of it, or only what is near a chunk.
#[repr(C)]
pub struct SurefootChunkBaker {
    /// The chunks will serve only these.
    pub bodies: *const SurefootBody,
    pub body_count: usize,
    /// The width of a chunk: a power of two.
    pub size: u32,
    pub reserved: [u32; 7],
}

/// With no bodies and no size.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_chunk_baker_default() -> SurefootChunkBaker {
    SurefootChunkBaker { bodies: std::ptr::null(), body_count: 0, size: 0, reserved: Default::default() }
}

unsafe fn read_baker(baker: Option<&SurefootChunkBaker>) -> Outcome<ChunkBaker> {
    let given = required("baker", baker)?;
    check_reserved("baker", &given.reserved)?;
    let bodies = unsafe { items("bodies", given.bodies, given.body_count) }?.iter();
    Ok(ChunkBaker::new(given.size, &bodies.map(|body| unsafe { read_body(Some(body)) }).collect::<Outcome<Vec<_>>>()?)?)
}

/// Lists the chunks that the level reaches into.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_chunks_to_bake(
    world: SurefootWorld,
    baker: Option<&SurefootChunkBaker>,
    chunks: *mut SurefootChunkId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> SurefootResult {
    world.read(|world| unsafe {
        give_all(("chunks", chunks, capacity), count, read_baker(baker)?.chunks_of(world.level())?)
    })
}

/// All that touches this box bears on a chunk, and nothing else does. Of the level, only its gravity is read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_chunk_reach(
    world: SurefootWorld,
    baker: Option<&SurefootChunkBaker>,
    chunk: SurefootChunkId,
    reach: Option<&mut MaybeUninit<SurefootBounds>>,
) -> SurefootResult {
    world.read(|world| {
        give("reach", reach, || Ok(unsafe { read_baker(baker) }?.reach(world.level(), chunk.into())?.into()))
    })
}

/// Bakes the contents of a chunk's file. A level with machines is refused: add those to the streamed world instead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_bake_chunk(
    world: SurefootWorld,
    baker: Option<&SurefootChunkBaker>,
    chunk: SurefootChunkId,
    bytes: Option<&mut MaybeUninit<SurefootBytes>>,
) -> SurefootResult {
    world.read(|world| {
        give("bytes", bytes, || Ok(unsafe { read_baker(baker) }?.bake(world.level(), chunk.into())?.into()))
    })
}

/// Whether some bytes are what `surefoot_bake_chunk` would give. It takes a small part of a bake's time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_is_chunk_current(
    world: SurefootWorld,
    baker: Option<&SurefootChunkBaker>,
    chunk: SurefootChunkId,
    data: *const u8,
    size: usize,
    is_current: Option<&mut MaybeUninit<bool>>,
) -> SurefootResult {
    world.read(|world| {
        let (baker, bytes) = unsafe { (read_baker(baker)?, items("data", data, size)?) };
        give("is_current", is_current, || Ok(baker.is_current(world.level(), chunk.into(), bytes)?))
    })
}

/// The bytes of a baked chunk. For a large world, map its files into memory.
#[repr(C)]
pub struct SurefootChunkFile {
    pub data: *const u8,
    pub size: usize,
    pub chunk: SurefootChunkId,
}

/// Makes the index of all a world's chunks. An earlier one, which may be empty, spares the work for unchanged chunks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_make_chunk_index(
    files: *const SurefootChunkFile,
    file_count: usize,
    earlier: *const u8,
    earlier_size: usize,
    bytes: Option<&mut MaybeUninit<SurefootBytes>>,
) -> SurefootResult {
    attempt(|| {
        let contents =
            |file: &SurefootChunkFile| Ok((file.chunk.into(), unsafe { items("data", file.data, file.size) }?));
        let files: BTreeMap<ChunkId, &[u8]> =
            unsafe { items("files", files, file_count) }?.iter().map(contents).collect::<Outcome<_>>()?;
        let earlier = Some(unsafe { items("earlier", earlier, earlier_size) }?).filter(|bytes| !bytes.is_empty());
        let (chunks, read) = (Vec::from_iter(files.keys().copied()), |id| files.get(&id).map(|bytes| bytes.to_vec()));
        give("bytes", bytes, || Ok(ChunkIndex::make(&chunks, read, earlier, &Progress::default())?.into()))
    })
}
