//! Loads a forged chunk or a forged index, and uses it if it is taken.

#![no_main]

use std::collections::BTreeMap;
use std::sync::LazyLock;

use surefoot::{Body, Chunk, ChunkBaker, ChunkId, ChunkIndex, Level, Progress, Vec3, World};
use surefoot_fuzz::forge;
use surefoot_scene::Scene;

struct Baked {
    chunks: BTreeMap<ChunkId, Vec<u8>>,
    index: Vec<u8>,
    start: Vec3,
}

static BAKED: LazyLock<Baked> = LazyLock::new(|| {
    let scene = Scene::parse(include_str!("../../scenes/courtyard.toml"), "courtyard.toml").unwrap();
    let baker = ChunkBaker::new(16, &[Body::default()]).unwrap();
    let ids = baker.chunks_of(&scene.level).unwrap();
    let chunks = BTreeMap::from_iter(ids.iter().map(|&id| (id, baker.bake(&scene.level, id).unwrap())));
    let index = ChunkIndex::make(&ids, |id| chunks.get(&id).cloned(), None, &Progress::default()).unwrap();
    Baked { chunks, index, start: scene.start().unwrap() }
});

libfuzzer_sys::fuzz_target!(|edits: &[u8]| {
    let Baked { chunks, index, start } = &*BAKED;
    // The last place is the index's.
    let forged = edits.len() % (chunks.len() + 1);
    let read = |place: usize, bytes: &[u8]| if place == forged { forge(bytes, edits) } else { bytes.to_vec() };
    let Ok(index) = ChunkIndex::from_bytes(&read(chunks.len(), index)) else { return };
    let mut world = World::new(Level::streamed(&index));
    let Ok(body) = world.add_body(Body::default()) else { return };
    for &id in chunks.keys() {
        let agent = world.spawn(body, *start).unwrap();
        world.go_to(agent, Vec3::new(id.x as f32 + 0.5, 0.0, id.z as f32 + 0.5) * 16.0).unwrap();
    }
    for (place, (&id, bytes)) in chunks.iter().enumerate() {
        let _ = Chunk::from_bytes(id, &read(place, bytes)).and_then(|chunk| world.load_chunk(&chunk));
        world.step(0.2).unwrap();
    }
});
