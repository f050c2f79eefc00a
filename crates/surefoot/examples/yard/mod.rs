//! What the examples share: a small level, and a loop that tells what happens.

use surefoot::{AgentId, Body, EventKind, Level, Result, Solid, Vec3, World};

const TICKS_A_SECOND: u32 = 60;
const TICK: f32 = 1.0 / TICKS_A_SECOND as f32;

/// A floor 40 m square round the origin, with a wall along x = 0 from z = -6 to 6.
pub fn world() -> Result<World> {
    let mut level = Level::new();
    level.add_solid(Solid::cuboid(Vec3::new(40.0, 1.0, 40.0))?.at(Vec3::new(0.0, -0.5, 0.0)))?;
    level.add_solid(Solid::cuboid(Vec3::new(0.4, 3.0, 12.0))?.at(Vec3::new(0.0, 1.5, 0.0)))?;
    Ok(World::new(level))
}

/// A point on the floor.
pub fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

/// Adds a character with a top speed, in m/s.
pub fn spawn(world: &mut World, position: Vec3, speed: f32) -> Result<AgentId> {
    let body = world.add_body(Body::default().with_speed(speed))?;
    world.spawn(body, position)
}

/// Steps the world. Prints one agent's events, and once a second where it is and what it does.
pub fn watch(world: &mut World, agent: AgentId, seconds: f32) -> Result<()> {
    for _ in 0..(seconds / TICK).round() as u32 {
        world.step(TICK)?;
        let time = world.time();
        for event in world.events().iter().filter(|event| event.agent == agent) {
            match event.kind {
                EventKind::Noticed { .. } => println!("{time:5.1} s  notices the player"),
                EventKind::Lost { .. } => println!("{time:5.1} s  loses the player"),
                EventKind::Passed { index, .. } => println!("{time:5.1} s  reaches point {index}"),
                _ => {}
            }
        }
        if ((time / f64::from(TICK)).round() as u32).is_multiple_of(TICKS_A_SECOND) {
            let pose = world.pose(agent)?;
            let (Vec3 { x, z, .. }, speed) = (pose.position, pose.velocity.length());
            let doing = world.activity(agent)?.map_or(world.status(agent)?.name(), |activity| activity.name());
            println!("{time:5.1} s  {doing:7} at ({x:5.1}, {z:5.1}), {speed:.1} m/s");
        }
    }
    Ok(())
}
