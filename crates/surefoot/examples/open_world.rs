//! Bakes a world in chunks, and sends a traveller across it with only those near it loaded.

use std::collections::BTreeMap;

use surefoot::{Body, Chunk, ChunkBaker, ChunkIndex, ChunkLoader, Level, Progress, Result, Solid, Status, Vec3, World};

const TICK: f32 = 1.0 / 30.0;

fn main() -> Result<()> {
    // A plain of 512 m, and a ridge with a pass at its far end.
    let mut level = Level::new();
    level.add_solid(Solid::cuboid(Vec3::new(512.0, 1.0, 512.0))?.at(Vec3::new(256.0, -0.5, 256.0)))?;
    level.add_solid(Solid::cuboid(Vec3::new(40.0, 30.0, 480.0))?.at(Vec3::new(256.0, 15.0, 240.0)))?;

    // This is what `surefoot bake --chunk-size 64` does. A game would keep the bytes in files.
    let baker = ChunkBaker::new(64, &[Body::default()])?;
    let ids = baker.chunks_of(&level)?;
    let files = ids.iter().map(|&id| Ok((id, baker.bake(&level, id)?))).collect::<Result<BTreeMap<_, _>>>()?;
    let index = ChunkIndex::make(&ids, |id| files.get(&id).cloned(), None, &Progress::default())?;

    let mut world = World::new(Level::streamed(&ChunkIndex::from_bytes(&index)?));
    let human = world.add_body(Body::default())?;
    let traveller = world.spawn(human, Vec3::new(20.0, 0.0, 20.0))?;
    world.go_to(traveller, Vec3::new(490.0, 0.0, 20.0))?;
    let mut loader = ChunkLoader::new(50.0)?;
    loader.follow(traveller);
    while world.status(traveller)? == Status::Moving {
        for id in loader.update(&mut world)? {
            world.load_chunk(&Chunk::from_bytes(id, &files[&id])?)?;
            let loaded = world.level().loaded_chunks().count();
            println!("{:5.1} s: chunk {id} makes {loaded} of {}", world.time(), ids.len());
        }
        world.step(TICK)?;
    }
    println!("{:5.1} s: {:?} at {:.1}", world.time(), world.status(traveller)?, world.pose(traveller)?.position);
    Ok(())
}
