//! Hashes of runs. They must be the same on every platform and for any number of threads.

use std::error::Error;
use std::hash::Hasher;

use surefoot::{Body, Flee, Follow, Level, Mat3, Progress, Random, Solid, Terrain, Vec3, Wander, World};
use surefoot_scene::{Run, Scene};
use twox_hash::XxHash3_64;

type Hashed = Result<u64, Box<dyn Error>>;

/// The runs, in the order in which they are printed.
pub const RUNS: [fn() -> Hashed; 3] = [tour, harbour, melee];

/// For a WebAssembly host, which has no standard output. It gives 0 past the last run.
#[unsafe(no_mangle)]
pub extern "C" fn hash_of_run(index: usize) -> u64 {
    RUNS.get(index).map_or(0, |run| run().expect("the run is valid"))
}

/// Adds the bits of all that a trace shows.
fn record(hasher: &mut XxHash3_64, world: &World) -> surefoot::Result<()> {
    for (agent, pose) in world.poses() {
        hasher.write(pose.position.extend(pose.yaw).to_array().map(f32::to_le_bytes).as_flattened());
        let behavior = world.activity(agent)?.map_or("", |activity| activity.name());
        hasher.write([pose.motion.name(), world.status(agent)?.name(), behavior].concat().as_bytes());
    }
    Ok(())
}

fn tour() -> Hashed {
    play(include_str!("../../scenes/tour.toml"), "tour.toml")
}

/// It has every kind of machine.
fn harbour() -> Hashed {
    play(include_str!("../../scenes/harbour.toml"), "harbour.toml")
}

fn play(text: &str, file: &str) -> Hashed {
    let scene = Scene::parse(text, file)?;
    let (mut run, mut hasher) = (Run::new(&scene, &Progress::default())?, XxHash3_64::new());
    while run.step()? {
        record(&mut hasher, run.world())?;
    }
    Ok(hasher.finish())
}

/// What the tour lacks: terrain, tilted solids, a crowd that is large enough for several threads, and stored bytes.
fn melee() -> Hashed {
    const SIDE: f32 = 48.0;
    let (mut random, mut level, mut hasher) = (Random::new(1), Level::new(), XxHash3_64::new());
    let heights = (0..17 * 17).map(|_| random.unit()).collect();
    level.add_solid(Solid::terrain(Terrain::new(17, heights, Vec3::new(SIDE, 1.2, SIDE)))?)?;
    let place = |random: &mut Random| Vec3::new(random.between(0.0, SIDE), 1.3, random.between(0.0, SIDE));
    let boulder = |random: &mut Random| -> surefoot::Result<Solid> {
        let skew = Mat3::from_cols_array(&std::array::from_fn(|_| random.between(-0.3, 0.3)));
        let solid = Solid::cuboid(Vec3::new(3.0, random.between(0.2, 3.0), 2.0))?.transformed(Mat3::IDENTITY + skew)?;
        Ok(solid.at(place(random)).turned(random.between(0.0, 360.0)))
    };
    for _ in 0..50 {
        level.add_solid(boulder(&mut random)?)?;
    }
    let mut world = World::new(level);
    let (body, mut leader) = (world.add_body(Body::default())?, None);
    hasher.write(&world.navmesh(body)?.to_bytes());
    for index in 0..160 {
        let agent = world.spawn(body, place(&mut random))?;
        match (leader.replace(agent), index % 4) {
            (Some(leader), 1) => world.order(agent, Follow::new(leader))?,
            (Some(leader), 2) => world.set_reaction(agent, Flee::new(leader))?,
            (_, 3) => world.order(agent, Wander::new(10.0))?,
            _ => world.go_to(agent, place(&mut random))?,
        }
    }
    for step in 0..600 {
        if step % 100 == 0 {
            world.level_mut().add_solid(boulder(&mut random)?)?;
        }
        world.step(1.0 / 60.0)?;
        record(&mut hasher, &world)?;
        if step % 50 == 1 {
            hasher.write(&world.snapshot());
        }
    }
    Ok(hasher.finish())
}
