//! Playing in an open world, whose chunks come and go.

use std::mem::MaybeUninit;

use surefoot::{Chunk, ChunkIndex, ChunkLoader, Reachability};

use crate::boundary::*;

/// Makes a world from the bytes of an index, with none of its chunks loaded. Add the bodies that they were baked for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_world_create_streamed(
    index: *const u8,
    size: usize,
    world: Option<&mut MaybeUninit<SurefootWorld>>,
) -> SurefootResult {
    attempt(|| {
        give("world", world, || {
            Ok(SurefootWorld::new(Some(ChunkIndex::from_bytes(unsafe { items("index", index, size) }?)?)))
        })
    })
}

/// Puts a chunk into a streamed world. The slow part does not hold the world, so call it from the thread that read the
/// file. `needs_bake` may be NULL, and is true if the bytes come from a release that bakes differently.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_load_chunk(
    world: SurefootWorld,
    chunk: SurefootChunkId,
    data: *const u8,
    size: usize,
    needs_bake: Option<&mut MaybeUninit<bool>>,
) -> SurefootResult {
    let mut read = None;
    let result = attempt(|| {
        read = Some(Chunk::from_bytes(chunk.into(), unsafe { items("data", data, size) }?)?);
        Ok(())
    });
    let Some(chunk) = read else { return result };
    world.change(|world| offer(needs_bake, world.load_chunk(&chunk).map(|()| chunk.needs_bake())?))
}

/// Takes a chunk out. The agents in it are kept as they are until it is back.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_unload_chunk(world: SurefootWorld, chunk: SurefootChunkId) -> SurefootResult {
    world.change(|world| Ok(world.unload_chunk(chunk.into())?))
}

/// Lists all the chunks that a streamed world has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_read_chunks(
    world: SurefootWorld,
    chunks: *mut SurefootChunkId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> SurefootResult {
    attempt(|| unsafe { give_all(("chunks", chunks, capacity), count, world.index()?.chunks()) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_read_loaded_chunks(
    world: SurefootWorld,
    chunks: *mut SurefootChunkId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> SurefootResult {
    world.read(|world| unsafe { give_all(("chunks", chunks, capacity), count, world.level().loaded_chunks()) })
}

/// The chunk that a point lies in, if the world has one there.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_chunk_at(
    world: SurefootWorld,
    point: SurefootVec3,
    chunk: Option<&mut MaybeUninit<SurefootChunkId>>,
    found: Option<&mut MaybeUninit<bool>>,
) -> SurefootResult {
    attempt(|| answer(("chunk", chunk), found, world.index()?.chunk_at(point.into()).map(Into::into)))
}

/// Where a chunk lies. The box has no top or bottom to speak of.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_chunk_bounds(
    world: SurefootWorld,
    chunk: SurefootChunkId,
    bounds: Option<&mut MaybeUninit<SurefootBounds>>,
) -> SurefootResult {
    attempt(|| give("bounds", bounds, || Ok(world.index()?.bounds_of(chunk.into()).into())))
}

/// Adds the bodies that the chunks were baked for, in their order. It adds none unless all their ids fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_add_chunk_bodies(
    world: SurefootWorld,
    ids: *mut SurefootBodyId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> SurefootResult {
    world.change(|inner| {
        let (bodies, places) = (world.index()?.bodies(), unsafe { room("ids", ids, capacity) }?);
        give("count", count, || {
            for (body, place) in bodies.iter().zip(places).filter(|_| bodies.len() <= capacity) {
                place.write(inner.add_body(body.clone())?.into());
            }
            Ok(bodies.len())
        })
    })
}

/// The chunk that an agent waits for.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_wanted_chunk(
    world: SurefootWorld,
    agent: SurefootAgentId,
    chunk: Option<&mut MaybeUninit<SurefootChunkId>>,
    found: Option<&mut MaybeUninit<bool>>,
) -> SurefootResult {
    world.read(|world| answer(("chunk", chunk), found, world.wanted_chunk(agent.into())?.map(Into::into)))
}

/// Whether a long path gets there.
#[repr(u32)]
pub enum SurefootReachability {
    No = 0,
    /// The index has a way, but chunks that are not loaded may shut it.
    Likely = 1,
    Yes = 2,
}

#[repr(C)]
pub struct SurefootLongPath {
    /// In all, whether or not they fitted.
    pub point_count: usize,
    pub reachability: SurefootReachability,
    /// Its length seen from above, times the costs of the ground and the links.
    pub cost: f32,
    pub reserved: [u32; 4],
}

/// Finds a way in outline, whether or not the ground between is loaded. The chunk of `from` must be. The points are
/// far apart, and `surefoot_chunk_at` tells which chunks they lie in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_find_long_path(
    world: SurefootWorld,
    body: SurefootBodyId,
    from: SurefootVec3,
    to: SurefootVec3,
    points: *mut SurefootVec3,
    capacity: usize,
    path: Option<&mut MaybeUninit<SurefootLongPath>>,
) -> SurefootResult {
    world.read(|world| {
        let found = world.navmesh(body.into())?.long_path(from.into(), to.into())?;
        let reachability = match found.reachability {
            Reachability::No => SurefootReachability::No,
            Reachability::Yes => SurefootReachability::Yes,
            _ => SurefootReachability::Likely,
        };
        give("path", path, || {
            let point_count =
                fill(unsafe { room("points", points, capacity) }?, found.points.iter().map(|&at| at.into()));
            Ok(SurefootLongPath { point_count, reachability, cost: found.cost, reserved: Default::default() })
        })
    })
}

/// Makes a loader that keeps all chunks within `radius` of anyone that it follows.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_loader_create(
    radius: f32,
    loader: Option<&mut MaybeUninit<SurefootLoader>>,
) -> SurefootResult {
    attempt(|| give("loader", loader, || Ok(SurefootLoader::new(ChunkLoader::new(radius)?))))
}

/// Frees a loader, which no thread may be using. `loader` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_loader_destroy(loader: SurefootLoader) {
    unsafe { loader.free() }
}

/// Adds an agent or a marker. One that leaves the world is forgotten.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_loader_follow(loader: SurefootLoader, agent: SurefootAgentId) -> SurefootResult {
    attempt(|| loader.lock().map(|mut loader| loader.follow(agent.into())))
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_loader_forget(loader: SurefootLoader, agent: SurefootAgentId) -> SurefootResult {
    attempt(|| loader.lock().map(|mut loader| loader.forget(agent.into())))
}

/// Unloads the chunks that nobody needs, and lists those to load, the nearest first. It lists each until it is loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_loader_update(
    world: SurefootWorld,
    loader: SurefootLoader,
    chunks: *mut SurefootChunkId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> SurefootResult {
    world.change(|world| {
        let places = unsafe { room("chunks", chunks, capacity) }?;
        give("count", count, || Ok(fill(places, loader.lock()?.update(world)?.into_iter().map(Into::into))))
    })
}
